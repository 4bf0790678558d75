import { readResponseBody } from "../../environment/client.ts";
import type { Fork } from "../../environment/lifecycle/forks.ts";
import { getPublicUrl } from "../../environment/messages.ts";
import type { Handlers } from "./handlers.ts";
import { initEnv } from "./init-env.ts";
import { deleteIfKeyRevoked } from "./maintenance-routes.ts";

/** Each fork in flight holds a copy of the parent's changes in memory. */
const FORK_CONCURRENCY = 4;

export const environmentHandlers = {
  initEnv,

  async listEnvs({ catalogue, environments, owner }, { query }) {
    const failedObjects = await environments.flushPendingObjects();
    const { items, nextCursor } = await catalogue.objects.listEnvironments(owner, query);
    return { environments: items, nextCursor, partial: failedObjects.size > 0 || undefined };
  },

  getEnv: ({ environments }, { params }) => environments.sendCommand(params.id, "getEnv"),

  async deleteEnv(platform, { params }) {
    await platform.environments.delete(params.id).catch((error) => deleteIfKeyRevoked(platform, params.id, error));
    return { environmentId: params.id, status: "deleted" };
  },

  createCheckpoint: ({ environments }, { params, body }) =>
    environments.sendCommand(params.id, "createCheckpoint", body.name ?? null),

  resetEnv: ({ environments }, { params, body }) => environments.sendCommand(params.id, "resetEnv", body),

  playEpisodes: ({ environments }, { params, body }) => environments.sendCommand(params.id, "playEpisodes", body),

  async forkEnv({ environments }, { params, body: { count = 1, ttlSeconds } }) {
    const source = await readResponseBody(environments.sendCommand(params.id, "exportForkSource"));
    const start = { source, ttlSeconds: ttlSeconds || source.instance.ttlSeconds };
    const forks: Fork[] = [];
    while (forks.length < count) {
      const length = Math.min(FORK_CONCURRENCY, count - forks.length);
      const outcomes = await Promise.allSettled(
        Array.from({ length }, () => readResponseBody(environments.create<Fork>(source.templates, start))),
      );
      forks.push(...outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : [])));
      const failed = outcomes.find((outcome) => outcome.status === "rejected");
      if (!failed) continue;
      await Promise.all(forks.map(({ environmentId }) => environments.delete(environmentId)));
      throw failed.reason;
    }
    return { environments: forks };
  },

  advanceClock: ({ environments }, { params, body }) => environments.sendCommand(params.id, "advanceClock", body),

  actAs: ({ environments }, { params, body }) => environments.sendCommand(params.id, "actAs", body),

  getNextQuestion: ({ environments }, { params }) => environments.sendCommand(params.id, "getNextQuestion"),

  replyToQuestion: ({ environments }, { params, body }) => environments.sendCommand(params.id, "replyToQuestion", body),

  setTtl: ({ environments }, { params, body }) => environments.sendCommand(params.id, "setTtl", body.ttlSeconds),

  setFaults: ({ environments }, { params, body }) => environments.sendCommand(params.id, "setFaults", body.faults),

  listRequests: ({ environments }, { params, query }) => environments.sendCommand(params.id, "listRequests", query),

  listEvents: ({ environments }, { params, query, request }) =>
    environments.sendCommand(params.id, "listEvents", query, getPublicUrl(request).origin),

  startDelivery: ({ environments }, { params, body, request }) =>
    environments.sendCommand(params.id, "startDelivery", body, getPublicUrl(request).origin),

  listTables: ({ environments }, { params }) => environments.sendCommand(params.id, "listTables"),

  getTable: ({ environments }, { params, query }) =>
    environments.sendCommand(params.id, "getTable", { ...query, name: params.name }),
} satisfies Partial<Handlers>;

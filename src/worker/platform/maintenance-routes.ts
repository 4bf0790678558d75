import { parseHexId, parseUuid } from "../../catalogue/id-codec.ts";
import { StorageUnavailableError } from "../../catalogue/retry.ts";
import { readResponseBody } from "../../environment/client.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { Handlers, Platform } from "./handlers.ts";

const RUNS_PER_PAGE = 1000;
/** Each costs a subrequest. */
const ENVIRONMENTS_PER_PAGE = 200;

/** Acts as a revoked key, which can no longer clean up after itself. Keys in use stay private even from the admin. */
async function actAsRevokedKey(platform: Platform, keyId: string): Promise<Platform> {
  if (!platform.admin) throw new HttpError(403, "unauthorized: keyId needs the admin key");
  const { id, revokedAt } = await platform.catalogue.keys.get(parseUuid(keyId, "key"));
  if (!revokedAt) throw new HttpError(409, `key ${id} is in use; revoke it first`);
  return { ...platform, owner: id, environments: platform.environments.forOwner(id) };
}

/** Lets the admin delete a revoked key's environment, after its own attempt failed with `error`. Else rethrows that. */
export async function deleteIfKeyRevoked(platform: Platform, environmentId: string, error: unknown): Promise<void> {
  const { admin, catalogue, environments } = platform;
  if (!(admin && error instanceof HttpError && error.status === 403)) throw error;
  const { objectNumber } = catalogue.idCodec.decode(parseHexId(environmentId, "environment"), "environment") as {
    objectNumber: number;
  };
  const owner = await catalogue.objects.findOwner(objectNumber);
  if (!owner || !(await catalogue.keys.get(owner)).revokedAt) throw error;
  await environments.forOwner(owner).delete(environmentId);
}

export const maintenanceHandlers = {
  async deleteRun({ catalogue, environments, owner }, { params }) {
    const id = parseUuid(params.id, "run");
    // The Durable Object goes first, or its next flush would restore the row.
    const wasInObject = await readResponseBody(environments.sendRunCommand(id, "deleteRun")).catch((error: unknown) => {
      if (error instanceof HttpError && error.status === 410) return false;
      throw error;
    });
    if (!wasInObject) await catalogue.results.get(owner, id);
    await catalogue.results.delete(owner, [id]);
    return { id, status: "deleted" };
  },

  async pruneRuns(platform, { body: { keyId, dryRun, ...query } }) {
    const { catalogue, environments, owner } = keyId ? await actAsRevokedKey(platform, keyId) : platform;
    // The catalogue knows which environments have ended only up to the flush, and only for objects that answer it.
    const before = new Date(Math.min(Date.parse(query.before), Date.now())).toISOString();
    const failedObjects = await environments.flushPendingObjects();
    const page = await catalogue.results.listPrunable(owner, { ...query, before, limit: RUNS_PER_PAGE });
    const runIds = page.items.filter(
      (id) => !failedObjects.has(catalogue.idCodec.decode(id, "run")?.objectNumber as number),
    );
    if (!dryRun) await catalogue.results.delete(owner, runIds);
    return { runCount: runIds.length, nextCursor: page.nextCursor };
  },

  pruneOrphans: ({ catalogue }, { body }) => catalogue.garbage.deleteOrphans(body.cursor, body.dryRun ?? false),

  async deleteKeyEnvironments(platform, { params }) {
    const { catalogue, environments, owner } = await actAsRevokedKey(platform, params.id);
    const failedObjects = await environments.flushPendingObjects();
    const { items, nextCursor } = await catalogue.objects.listEnvironments(owner, { limit: ENVIRONMENTS_PER_PAGE });
    const outcomes = await Promise.allSettled(items.map(({ environmentId }) => environments.delete(environmentId)));
    const failure = outcomes.find((outcome) => outcome.status === "rejected");
    if (failure) throw failure.reason;
    if (failedObjects.size > 0)
      throw new StorageUnavailableError(`${failedObjects.size} objects did not respond`, false);
    return { environmentCount: items.length, hasMore: nextCursor !== null };
  },
} satisfies Partial<Handlers>;

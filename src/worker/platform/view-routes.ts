import { readResponseBody, type TypedResponse } from "../../environment/client.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { ViewSource } from "../../protocol/views.ts";
import type { Handlers, Input, Platform } from "./handlers.ts";
import { initEnv } from "./init-env.ts";

/** Covers the first load of a large template. The environment is deleted as soon as it has been read. */
const TEMPORARY_TTL_SECONDS = 120;

/** Calls `read` with `envId`, or with a temporary environment of `templateId`, whose object keeps its loaded tables. */
async function readSource<Body>(
  platform: Platform,
  { envId, templateId }: ViewSource,
  read: (envId: string) => Promise<TypedResponse<Body>>,
): Promise<Body | TypedResponse<Body>> {
  if (!envId === !templateId) throw new HttpError(400, "provide exactly one of envId and templateId");
  if (envId) return read(envId);
  const input = { body: { templateId, ttlSeconds: TEMPORARY_TTL_SECONDS, seed: "view" } } as Input<"initEnv">;
  const { environmentId } = await readResponseBody(initEnv(platform, input));
  return readResponseBody(read(environmentId)).finally(() => platform.environments.delete(environmentId));
}

export const viewHandlers = {
  getView: (platform, { params, query }) =>
    readSource(platform, query, (id) => platform.environments.sendCommand(id, "getView", params.name, query)),

  readFile: (platform, { params: { sha256 }, query }) =>
    readSource(platform, query, (id) =>
      platform.environments.sendCommand(id, "readFile", { sha256, offset: query.offset }),
    ),

  findNames: (platform, { body }) =>
    readSource(platform, body, (id) => platform.environments.sendCommand(id, "findNames", body.references)),
} satisfies Partial<Handlers>;

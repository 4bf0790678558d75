import type { LoggedRequest } from "../../protocol/environments.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import { callPlatform, loadTableShapes } from "../api.ts";
import type { ActivityData } from "./activity-model.ts";

export const POLL_MS = 1000;

export type EnvironmentDetail = ResponseOf<"getEnv">;

export interface LiveActivityData extends ActivityData {
  environment: EnvironmentDetail;
}

/** Loads the current diff and requests of an environment or a run. Only requests newer than `previous` are fetched. */
export async function loadLiveActivity(
  envId: string,
  runId: string | undefined,
  previous: LiveActivityData | undefined,
): Promise<LiveActivityData> {
  const [environment, shapes, requests] = await Promise.all([
    callPlatform("getEnv", { params: { id: envId } }),
    loadTableShapes(),
    appendNewRequests(envId, runId, previous?.requests ?? []),
  ]);
  const { diff } =
    previous?.environment.revision === environment.revision
      ? previous
      : await callPlatform("diffRun", { body: runId ? { runId } : { envId, beforeSuffix: "start" } });
  return {
    environment,
    shapes,
    services: environment.services.map(({ service }) => service),
    diff,
    requests,
    nameSource: { envId, revision: environment.revision },
  };
}

async function appendNewRequests(
  id: string,
  runId: string | undefined,
  known: LoggedRequest[],
): Promise<LoggedRequest[]> {
  const query = { runId, cursor: known.at(-1)?.sequence.toString(), limit: LIMITS.loggedRequests };
  const { requests } = await callPlatform("listRequests", { params: { id }, query });
  return requests.length > 0 ? [...known, ...requests].slice(-LIMITS.loggedRequests) : known;
}

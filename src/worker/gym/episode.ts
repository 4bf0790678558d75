// An episode: an environment and a run of one test. Each trainer's protocol is a thin layer over it.
import { readResponseBody } from "../../environment/client.ts";
import { initEnvRequest } from "../../protocol/environments.ts";
import type { EpisodeOptions } from "../../protocol/gym.ts";
import { HttpError, validate } from "../../protocol/http-error.ts";
import { USER_SERVICE } from "../../protocol/services.ts";
import { formatSystemPrompt, formatTime } from "../../protocol/system-prompt.ts";
import { Toolbox, type ToolboxTarget } from "../mcp/toolbox.ts";
import type { Platform } from "../platform/handlers.ts";
import { initEnv } from "../platform/init-env.ts";
import { readStoredResult } from "../platform/run-routes.ts";

/** All that a session token contains. */
export interface Session extends Pick<ToolboxTarget, "environmentId" | "services" | "toolSet" | "patterns"> {
  owner: string;
  testId: string;
  runId: string;
  expiresAt: number;
}

/** A grade has only the reward, since an explanation or a count of assertions would reveal the spec. */
export type Grade = { reward: number; passed: boolean } | { failure: Failure };

export interface Failure {
  kind: "session_lost" | "session_expired" | "environment_server_failed";
  reason: string;
}

export interface Task {
  instructions: string;
  prompt: string;
}

const DEFAULT_TTL_SECONDS = 3600;

/**
 * Creates the environment and starts the run.
 * @param describesTask Whether to build the system prompt, which costs a request for the user's time zone.
 */
export async function startEpisode(
  platform: Platform,
  request: Request,
  options: EpisodeOptions,
  { agentName, describesTask = false }: { agentName: string; describesTask?: boolean },
): Promise<{ session: Session; task?: Task }> {
  const { catalogue, environments, owner } = platform;
  const { test } = await catalogue.suites.getTest(owner, options.test_id);
  const { seed, clock, tools: patterns, ttl_seconds: ttlSeconds = DEFAULT_TTL_SECONDS } = options;
  const body = validate(initEnvRequest, { testId: test.id, seed, clock, ttlSeconds });
  const environment = await readResponseBody(initEnv(platform, { body }));
  const { environmentId, askUserUrl } = environment;
  const services = environment.services.map(({ service }) => service).concat(askUserUrl ? USER_SERVICE : []);
  const target = {
    environmentId,
    services,
    toolSet: options.tool_set ?? (patterns ? "operations" : "compact"),
    patterns,
  };
  try {
    const toolbox = await openToolbox(platform, request, target);
    let task: Task | undefined;
    if (describesTask) {
      const replicas = environment.services.flatMap(({ service }) =>
        platform.services.manifests.filter(({ name }) => name === service),
      );
      const now = formatTime(environment.clock ?? environment.createdAt, await getTimeZone(toolbox, replicas));
      const input = { replicas, now, askUserUrl, extraInstructions: test.system_prompt };
      task = {
        instructions: formatSystemPrompt(input, target.toolSet === "compact" ? "compact" : "mcp"),
        prompt: test.prompt,
      };
    }
    const { runId } = await readResponseBody(environments.sendCommand(environmentId, "startRun", null, { agentName }));
    return {
      session: { ...target, owner, testId: test.id, runId, expiresAt: Date.parse(environment.expiresAt) },
      task,
    };
  } catch (error) {
    await endEpisode(platform, target);
    throw error;
  }
}

async function getTimeZone(toolbox: Toolbox, manifests: Platform["services"]["manifests"]): Promise<string> {
  const { name, timeZoneRequest } = manifests.find((manifest) => manifest.timeZoneRequest) ?? {};
  if (!name || !timeZoneRequest) return "UTC";
  const response = await toolbox.send(new Request(toolbox.getReplicaUrl(name) + timeZoneRequest.path));
  return (await response.json<Record<string, string>>())[timeZoneRequest.field] ?? "UTC";
}

export function openToolbox(
  { services, bindings, catalogue }: Platform,
  request: Request,
  session: Pick<Session, "environmentId" | "services" | "toolSet" | "patterns">,
): Promise<Toolbox> {
  const objectNumber = catalogue.idCodec.decode(session.environmentId, "environment")?.objectNumber as number;
  return Toolbox.open(services, { ...session, bindings, request, objectNumber });
}

/** Records a failure of the platform, after which the run has no score. It may fail for the same cause. */
export async function abandonEpisode({ environments }: Platform, { runId }: Session): Promise<void> {
  await readResponseBody(environments.sendRunCommand(runId, "abandonRun")).catch(console.error);
}

/** Deletes the environment. One that cannot be deleted expires with its TTL. */
export function endEpisode(
  { environments }: Platform,
  { environmentId }: Pick<Session, "environmentId">,
): Promise<void> {
  return environments.delete(environmentId).catch(console.error);
}

/** Grades the run and deletes its environment. A later call returns the same grade, whatever its `answer`. */
export async function gradeEpisode(platform: Platform, session: Session, answer: string): Promise<Grade> {
  try {
    const grade = await evaluateEpisode(platform, session, answer);
    await endEpisode(platform, session);
    return grade;
  } catch (error) {
    // The environment stays, so that the trainer can try again. The error's message may quote the spec.
    console.error(error);
    return {
      failure: { kind: "environment_server_failed", reason: "the run could not be graded; see the server's log" },
    };
  }
}

async function evaluateEpisode(platform: Platform, session: Session, answer: string): Promise<Grade> {
  const evaluation = platform.environments.sendRunCommand(session.runId, "evaluateRun", {
    answer,
    agentOutcome: "completed",
  });
  const verdict = await readResponseBody(evaluation).catch((error) => {
    // The run has been abandoned, or its environment has ended.
    if (!(error instanceof HttpError && [409, 410].includes(error.status))) throw error;
  });
  if (verdict?.passed) return { reward: verdict.reward, passed: true };

  // A replica's 500 is graded like any other response. A policy could repeat its request to avoid each low reward.
  const { reward, passed, agentOutcome } = await readStoredResult(platform, session.runId);
  if (agentOutcome === "infrastructure_error")
    return { failure: { kind: "environment_server_failed", reason: "the server failed during the episode" } };
  if (reward !== null) return { reward, passed };
  return session.expiresAt <= Date.now()
    ? { failure: { kind: "session_expired", reason: "the session expired before it was graded; raise ttl_seconds" } }
    : { failure: { kind: "session_lost", reason: "the session ended before it was graded" } };
}

import type { QueryOf } from "../protocol/routes.ts";
import type { AgentDiff } from "./client.ts";
import type { Listener, ListenOptions } from "./listen.ts";
import { playSteps, type StepReply } from "./steps.ts";
import type { Diff, EndRunResponse, InitEnvRequest, InitEnvResponse, ResultOf, Spec, Step } from "./types.ts";

/** A user other than the agent's. `service` defaults to the environment's first. */
interface OtherUser {
  service?: string;
  userId: string;
}

/** An environment with an open run. */
export interface OpenEnvironment extends InitEnvResponse, AsyncDisposable {
  runId: string;
  /** The net change since the environment was opened. */
  diff(): Promise<Diff>;
  /**
   * Grades the run by `expectedOutput`, else by the environment's test. The result outlives the environment.
   *
   * @param options `answer` is the agent's final text.
   */
  evaluate(expectedOutput?: Spec, options?: { answer?: string }): Promise<EndRunResponse>;
  /** Sends steps to the replicas as the agent or, with `user`, to one replica as that user. */
  play(steps: readonly Step[], user?: OtherUser): Promise<StepReply[]>;
  /** Returns a replica's URL that acts as another user. */
  actAs(user: OtherUser): Promise<ResultOf<"actAs">>;
  /** Lists a page of the vendors' events, oldest first. */
  listEvents(query?: QueryOf<"listEvents">): Promise<ResultOf<"listEvents">>;
  /** Forwards events to a URL until the listener or the environment is closed. */
  listen(options: ListenOptions): Promise<Listener>;
  /** Deletes the environment. */
  close(): Promise<void>;
}

export async function openEnvironment(client: AgentDiff, request: InitEnvRequest): Promise<OpenEnvironment> {
  const environment = await client.initEnv(request);
  const envId = environment.environmentId;
  const close = async (): Promise<void> => void (await client.deleteEnv(envId));
  const { runId } = await client.startRun({ envId, testId: request.testId }).catch(closeAndRethrow(close));
  const actAs: OpenEnvironment["actAs"] = ({ service = environment.service, userId }) =>
    client.actAs(envId, { service, userId });
  return {
    ...environment,
    runId,
    diff: async () => (await client.diffRun({ runId })).diff,
    evaluate: (expectedOutput, options) => client.evaluateRun({ runId, expectedOutput, answer: options?.answer }),
    play: async (steps, user) => playSteps(user ? { services: [await actAs(user)] } : environment, steps),
    actAs,
    listEvents: (query) => client.listEvents(envId, query),
    listen: (options) => client.listen(envId, options),
    close,
    [Symbol.asyncDispose]: close,
  };
}

export async function withEnvironment<Result>(
  client: AgentDiff,
  request: InitEnvRequest,
  callback: (env: OpenEnvironment) => Result,
): Promise<Awaited<Result>> {
  const env = await openEnvironment(client, request);
  const result = await Promise.resolve(env).then(callback).catch(closeAndRethrow(env.close));
  await env.close();
  return result as Awaited<Result>;
}

/** Rethrows the original error even if `close` fails. An environment that cannot be deleted expires with its TTL. */
function closeAndRethrow(close: () => Promise<void>): (error: unknown) => Promise<never> {
  return async (error) => {
    await Promise.allSettled([close()]);
    throw error;
  };
}

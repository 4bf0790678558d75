import { setTimeout as sleep } from "node:timers/promises";
import { aborted } from "node:util";
import type { AgentOutcome } from "../protocol/runs.ts";
import { Deadline } from "./deadline.ts";
import type { InternalAgent, InternalTask } from "./types.ts";

type GradedOutcome = Exclude<AgentOutcome, "infrastructure_error">;

export type TaskInput = Omit<InternalTask, "signal" | "excuseWait" | "deadline" | "recordStop">;

export interface AgentResult {
  outcome: GradedOutcome;
  answer?: string;
}

interface AgentRunOptions {
  agent: InternalAgent;
  signal: AbortSignal;
  timeoutSeconds: number;
}

/** How long an aborted agent has to end its processes. */
const SHUTDOWN_GRACE_MS = 2000;

/** Keeps `evaluateRun` below the request size limit. A rejection would exclude the trial instead of failing it. */
const MAX_ANSWER_LENGTH = 1_000_000;

/** The errors that the OpenAI Agents SDK and LangChain throw for a failure of the model itself, by name. */
const AGENT_ERRORS = new Map<string, GradedOutcome>([
  ["MaxTurnsExceededError", "turn_limit"],
  ["GraphRecursionError", "turn_limit"],
  ["ModelBehaviorError", "agent_error"],
  ["ModelRefusalError", "agent_error"],
]);

/** Runs the agent until it returns or times out, even if it ignores its signal. Rejects on an infrastructure error. */
export async function runAgent(
  { agent, signal: runSignal, timeoutSeconds }: AgentRunOptions,
  input: TaskInput,
): Promise<AgentResult> {
  runSignal.throwIfAborted();
  using deadline = new Deadline(timeoutSeconds * 1000);
  const signal = AbortSignal.any([runSignal, deadline.signal]);
  let outcome: GradedOutcome = "completed";
  const recordStop = (stopOutcome: GradedOutcome, notice: string): void => {
    outcome = stopOutcome;
    input.log("notice", notice);
  };
  const task = { ...input, signal, deadline, recordStop, excuseWait: (waitMs: number) => deadline.extend(waitMs) };
  const running = Promise.try(agent, task);
  const settled = Promise.allSettled([running]);
  await Promise.race([settled, aborted(signal, task)]);

  if (signal.aborted) {
    const grace = new AbortController();
    await Promise.race([settled, sleep(SHUTDOWN_GRACE_MS, undefined, grace)]).finally(() => grace.abort());
    runSignal.throwIfAborted();
    return { outcome: "timeout" };
  }
  const returned = await running.catch((error) => {
    const errorOutcome = AGENT_ERRORS.get(error?.name);
    if (!errorOutcome) throw error;
    recordStop(errorOutcome, error.message);
  });
  if (deadline.isExpired) return { outcome: "timeout" };
  const answer = typeof returned === "string" || typeof returned === "number" ? String(returned) : "";
  if (answer.length <= MAX_ANSWER_LENGTH) return { outcome, answer };
  input.log("notice", `The answer was not graded: it has over ${MAX_ANSWER_LENGTH} characters`);
  return { outcome };
}

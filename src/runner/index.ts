// The runner's part of the SDK. Its code is loaded on first use, so that importing the SDK stays light.
import type { Comparison, RunSource } from "./compare.ts";
import type { RunOptions, RunReport } from "./types.ts";

export type { AgentOutcome } from "../protocol/runs.ts";
export type { Comparison } from "./compare.ts";
export { RunnerError } from "./errors.ts";
export type { ChatMessage, ChatTool, Transcript, TrialResult } from "./formats.ts";
export type { Estimate } from "./statistics.ts";
export type { Metrics, Summary } from "./summary.ts";
export type { Agent, Progress, RunOptions, RunReport, Task, UserModel, UserModelInput } from "./types.ts";

/**
 * Runs an agent on suites of tests, each trial in a fresh environment, as `agent-diff run` does.
 *
 * @example
 * const { summary } = await runBenchmark({
 *   suites: ["Slack Starter"],
 *   agent: ({ instructions, prompt, signal }) => myAgent(instructions, prompt, signal),
 *   out: "results/my-agent",
 * });
 * console.log(summary.overall.passRate);
 */
export async function runBenchmark(options: RunOptions): Promise<RunReport> {
  return (await import("./run.ts")).runBenchmark(options);
}

/** Compares two runs task by task, as `agent-diff compare` does. Each is a path or a list of results. */
export async function compareRuns(before: RunSource, after: RunSource): Promise<Comparison> {
  return (await import("./compare.ts")).compareRuns(before, after);
}

// The runner's own cost: every public task, with an agent that does nothing.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { readResults } from "../src/runner/output-directory.ts";
import { COMMAND, withTempDirectory } from "../test/support/server-process.ts";
import type { Measurement } from "../test/support/workload.ts";
import { measureMedian, measureTime } from "./timing.ts";

const PUBLIC_SUITES = ["Linear Bench", "Slack Bench v2 (Combined)", "Box Bench v2", "Calendar Bench"];
const AUTOMATION_BENCH_TASKS = "../shared/automationbench/tasks.jsonl";
const RUN_COUNT = 3;

/** The server must have the public benchmark imported. */
export async function measureRunner(serverUrl: string): Promise<Measurement[]> {
  const measurements = [await measureSuites(serverUrl, "Agent-Diff Bench", PUBLIC_SUITES, 224)];
  if (!existsSync(AUTOMATION_BENCH_TASKS)) return measurements;
  await runCommand(serverUrl, "import", AUTOMATION_BENCH_TASKS);
  return [...measurements, await measureSuites(serverUrl, "AutomationBench", ["AutomationBench"], 281)];
}

async function measureSuites(
  serverUrl: string,
  title: string,
  suites: string[],
  taskCount: number,
): Promise<Measurement> {
  const timeRun = async (out: string): Promise<number> => {
    const options = ["--out", out, ...suites.flatMap((suite) => ["--suite", suite])];
    const ms = await measureTime(() => runCommand(serverUrl, "run", "--agent-command", "true", ...options));
    const gradedCount = readResults(out).filter(({ status }) => status !== "error").length;
    if (gradedCount !== taskCount) throw new Error(`the run graded ${gradedCount} tasks, not ${taskCount}`);
    return ms;
  };
  const ms = await measureMedian(RUN_COUNT, () => withTempDirectory(timeRun));
  return { name: `agent-diff run --agent-command true, ${taskCount} tasks of ${title} with reports`, ms };
}

async function runCommand(serverUrl: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(process.execPath, [COMMAND, ...args, "--url", serverUrl]);
}

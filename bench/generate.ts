import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { listProcessTree, withTempDirectory } from "../test/support/server-process.ts";
import { measureTime, printTable } from "./timing.ts";

const TASK_COUNTS = [200, 2000];
const MEMORY_INTERVAL_MS = 2000;
const MS_PER_TICK = 10;

/** Returns the CPU time of this process's descendants that have exited. It needs Linux. */
function readChildCpuMs(): number {
  const [userTicks, systemTicks] = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ").slice(13) ?? [];
  return (Number(userTicks) + Number(systemTicks)) * MS_PER_TICK;
}

async function runGenerate(
  count: number,
  directory: string,
): Promise<{ seconds: number; cpuMs: number; megabytes: number }> {
  const startCpuMs = readChildCpuMs();
  const command = promisify(execFile)(process.execPath, [
    "dist/cli/main.js",
    "generate",
    "--count",
    `${count}`,
    "--out",
    directory,
  ]);
  let megabytes = 0;
  using _timer = setInterval(() => {
    const processes = listProcessTree(command.child.pid as number);
    megabytes = Math.max(
      megabytes,
      processes.reduce((sum, item) => sum + item.megabytes, 0),
    );
  }, MEMORY_INTERVAL_MS);
  const seconds = (await measureTime(() => command)) / 1000;
  return { seconds, cpuMs: (readChildCpuMs() - startCpuMs) / count, megabytes };
}

export async function measureGenerate(): Promise<void> {
  const rows = [];
  let baselineMs: number | undefined;
  for (const count of TASK_COUNTS) {
    const { seconds, cpuMs, megabytes } = await withTempDirectory((directory) => runGenerate(count, directory));
    baselineMs ??= cpuMs;
    rows.push({ tasks: `${count}`, seconds, "CPU ms a task": cpuMs, ratio: cpuMs / baselineMs, "peak MB": megabytes });
  }
  printTable("Generating and verifying tasks of all families", rows);
}

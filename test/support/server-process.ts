import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const COMMAND = "dist/cli/main.js";
const PUBLIC_BENCHMARK = "../shared/agent-diff-bench";

export const hasPublicBenchmark = existsSync(PUBLIC_BENCHMARK);

export interface ServerProcess {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

/** Calls `callback` with a temporary directory, and then removes it. */
export async function withTempDirectory<Result>(callback: (directory: string) => Promise<Result>): Promise<Result> {
  const directory = await mkdtemp(join(tmpdir(), "agent-diff-bench-"));
  try {
    return await callback(directory);
  } finally {
    await rm(directory, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function withServer<Result>(
  starting: Promise<ServerProcess>,
  callback: (server: ServerProcess) => Promise<Result>,
): Promise<Result> {
  const server = await starting;
  try {
    return await callback(server);
  } finally {
    await server.stop();
  }
}

/** Starts `agent-diff serve`, as a user would, optionally under a limit on open files. */
export function startServeCommand(data: string, openFiles?: number): Promise<ServerProcess> {
  const command = [process.execPath, COMMAND, "serve", "--port", "0", "--data", data];
  return startProgram(openFiles ? ["sh", "-c", `ulimit -n ${openFiles} && exec "$@"`, "sh", ...command] : command);
}

/** Starts a program that prints its URL once it is ready. */
export async function startProgram([program = "", ...args]: string[]): Promise<ServerProcess> {
  const child = spawn(program, args, {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, AGENT_DIFF_ADMIN_KEY: "" },
  });
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (url) return { url, pid: child.pid as number, stop: () => stopProgram(child) };
  }
  throw new Error(`${args.join(" ")} ended before it was ready`);
}

async function stopProgram(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.stdout?.resume();
  child.kill();
  await once(child, "exit");
}

export async function importPublicBenchmark(url: string): Promise<void> {
  if (hasPublicBenchmark)
    await promisify(execFile)(process.execPath, [COMMAND, "import", PUBLIC_BENCHMARK, "--url", url]);
}

/** Lists a process and its descendants. */
export function listProcessTree(root: number): { pid: number; name: string; megabytes: number }[] {
  const all = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss=,comm="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, rss, name = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      megabytes: Number(rss) / 1024,
      name,
    }));
  const listDescendants = (pid: number): typeof all =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...listDescendants(child.pid)]);
  return [...all.filter(({ pid }) => pid === root), ...listDescendants(root)];
}

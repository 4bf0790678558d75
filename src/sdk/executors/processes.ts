import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import pidtree from "pidtree";
import { sendSignal, WatchedGroups } from "../../processes/watchdog.ts";
import type { StreamName } from "./output.ts";

export interface ProcessOptions {
  cwd?: string;
  env: NodeJS.ProcessEnv;
  /** Kills the process and all that it started. */
  signal: AbortSignal;
  onOutput(stream: StreamName, chunk: Uint8Array): void;
}

/** How long background jobs may go on writing once the program itself has ended. */
const LINGER_MS = 1000;

/** Runs a program to its end, leaves none of its processes behind, and returns the exit code as a shell would. */
export async function runProcess(command: string[], { cwd, env, signal, onOutput }: ProcessOptions): Promise<number> {
  signal.throwIfAborted();
  using watched = new WatchedGroups();
  // The shell turns a program that cannot be started into exit code 126 or 127.
  const child = spawn("/bin/sh", ["-c", 'exec "$@"', "sh", ...command], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (child.pid) watched.add(child.pid);
  const drained = (["stdout", "stderr"] as const).map((name) => {
    const stream = child[name]?.on("data", (chunk: Buffer) => onOutput(name, chunk));
    return new Promise((resolve) => stream?.on("close", resolve));
  });
  const kill = () => child.pid && void killTree(child.pid);
  signal.addEventListener("abort", kill);
  try {
    const [code, killedBy] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    signal.removeEventListener("abort", kill);
    await Promise.race([Promise.all(drained), sleep(LINGER_MS, undefined, { ref: false })]);
    return code ?? 128 + constants.signals[killedBy];
  } finally {
    signal.removeEventListener("abort", kill);
    if (child.pid) killGroup(child.pid);
    for (const stream of child.stdio) stream?.destroy();
  }
}

/** Kills the group that `leader` leads, and descendants that left it, as `timeout` and `setsid` do. */
export async function killTree(leader: number): Promise<void> {
  if (!sendSignal(-leader, "SIGSTOP")) return;
  // The listing fails where there is no `ps`, or the leader has just ended. The group is killed regardless.
  const descendants = await pidtree(leader).catch(() => []);
  for (const pid of descendants) sendSignal(pid, "SIGKILL");
  killGroup(leader);
}

/** Kills the group that `leader` leads and, on Linux, the other groups of its session, such as `timeout` makes. */
export function killGroup(leader: number): void {
  sendSignal(-leader, "SIGKILL");
  if (!existsSync("/proc/loadavg")) return;
  // Reading every process would cost milliseconds. Its own have higher ids, unless ids have wrapped.
  const newest = Number(readFileSync("/proc/loadavg", "latin1").split(" ")[4]);
  const lowest = newest >= leader ? leader : 0;
  for (const pid of readdirSync("/proc").filter((name) => Number(name) > lowest)) {
    const [group, session] = readProcessGroupAndSession(pid);
    if (group && session === leader) sendSignal(-group, "SIGKILL");
  }
}

/** A process's group and session. In its `stat`, they follow the name in brackets, the state and the parent. */
function readProcessGroupAndSession(pid: string): number[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    return stat.slice(stat.lastIndexOf(")")).split(" ").slice(3, 5).map(Number);
  } catch {
    return []; // It has ended already.
  }
}

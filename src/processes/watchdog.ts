// Kills this process's child process groups when it ends. Exit handlers, which libraries such as execa rely on, do not
// run after SIGKILL or an unhandled signal, so a separate process waits for a pipe from this one to close.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** `$1` contains a directory for each `WatchedGroups`, with an empty file named after each process group id. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is a shell parameter expansion.
const WATCHDOG_SCRIPT = 'read _; for file in "$1"/*/*; do kill -s KILL -- "-${file##*/}"; done; rm -rf "$1"';

let watchedRoot: string | undefined;

/** A set of process groups that are killed if this process ends while they are in it. */
export class WatchedGroups implements Disposable {
  /** Another thread or process adds a group by creating a file here that is named after the group's id. */
  readonly directory: string;

  constructor() {
    watchedRoot ??= startWatchdog();
    this.directory = join(watchedRoot, randomUUID());
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
  }

  add(groupId: number): void {
    writeFileSync(join(this.directory, String(groupId)), "");
  }

  /** Call this when a group is empty, since its id may then be reused. */
  delete(groupId: number): void {
    rmSync(join(this.directory, String(groupId)), { force: true });
  }

  list(): number[] {
    return readdirSync(this.directory)
      .map(Number)
      .filter((groupId) => groupId > 1);
  }

  [Symbol.dispose](): void {
    rmSync(this.directory, { recursive: true, force: true });
  }
}

/** Returns false if the process, or the group for a negative `pid`, no longer exists. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

function startWatchdog(): string {
  const root = mkdtempSync(join(tmpdir(), "agent-diff-watchdog-"));
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG_SCRIPT, "sh", root], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    cwd: "/",
    env: {},
  });
  // It is only a fallback: callers kill their own groups when they finish.
  watchdog.on("error", () => {}).unref();
  (watchdog.stdin as Socket).on("error", () => {}).unref();
  return root;
}

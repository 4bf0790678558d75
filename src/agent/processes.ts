import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { sendSignal, WatchedGroups } from "../processes/watchdog.ts";

/** A query's child processes. Each leads a process group, so that whatever it starts ends with it. */
export class ProcessGroups {
  readonly #children = new Set<ChildProcess>();
  #watched?: WatchedGroups;
  #closed = false;

  spawn(command: string, args: string[], options: SpawnOptions): ChildProcess {
    if (this.#closed) throw new Error("The query has ended");
    this.#watched ??= new WatchedGroups();
    const child = spawn(command, args, { ...options, detached: true });
    if (child.pid === undefined) return child;
    this.#children.add(child);
    this.#watched.add(child.pid);
    child.once("exit", () => this.#removeEmptyGroups());
    return child;
  }

  /** Kills a child's whole group, and waits for the child. */
  async kill(child: ChildProcess): Promise<void> {
    if (!this.#children.delete(child)) return;
    signalGroup(child, "SIGKILL");
    this.#watched?.delete(child.pid as number);
    await waitForExit(child);
    for (const stream of child.stdio) stream?.destroy();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#children].map((child) => this.kill(child)));
    this.#watched?.[Symbol.dispose]();
  }

  #removeEmptyGroups(): void {
    for (const child of this.#children) {
      if (!hasExited(child) || signalGroup(child, 0)) continue;
      this.#children.delete(child);
      this.#watched?.delete(child.pid as number);
    }
  }
}

function hasExited(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

export async function waitForExit(child: ChildProcess): Promise<void> {
  if (child.pid !== undefined && !hasExited(child)) await once(child, "exit");
}

/** Returns whether any process of the group was there to be signalled. */
export function signalGroup(child: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  return child.pid !== undefined && sendSignal(-child.pid, signal);
}

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { WatchedGroups } from "../../processes/watchdog.ts";
import type { ThreadInput, ThreadMessage } from "./guest/messages.ts";
import { killGroup, killTree } from "./processes.ts";
import { transpile } from "./transpile.ts";
import type { Execution, ExitStatus } from "./types.ts";
import { GUEST_DIRECTORY } from "./variables.ts";

const HEAP_MB = 1024;
/** How long a stopped thread is waited for. */
const STOP_MS = 2000;

/** A thread serves one execution. The next one is started in advance, since start-up is most of the cost. */
let idleThread: Worker | undefined;

export async function runTypeScript(packagesFrom: string, execution: Execution): Promise<ExitStatus> {
  const { code, cwd, supportDirectory, env, maxOutputBytes } = execution;
  idleThread ??= startThread();
  const output = await transpile({ code, cwd, packagesFrom: resolve(packagesFrom) });
  if ("problem" in output) {
    execution.onOutput("stderr", Buffer.from(output.problem));
    return { exitCode: 1, error: output.summary };
  }
  const script = join(supportDirectory, "main.mjs");
  writeFileSync(script, output.module);
  using children = new WatchedGroups();
  const threadInput = { script, cwd, env, packagesFrom: resolve(packagesFrom), maxOutputBytes };
  return await runInThread({ ...threadInput, childrenDirectory: children.directory }, children, execution);
}

async function runInThread(
  threadInput: ThreadInput,
  children: WatchedGroups,
  { signal, onOutput }: Execution,
): Promise<ExitStatus> {
  signal.throwIfAborted();
  const thread = idleThread ?? startThread();
  idleThread = startThread();

  let error: string | undefined;
  thread.on("message", (report: ThreadMessage) => {
    if ("error" in report) error = report.error;
    else onOutput(report.stream, report.chunk);
  });
  thread.on("error", (cause) => {
    error = String(cause);
    onOutput("stderr", Buffer.from(`${error}\n`));
  });
  thread.ref();
  thread.postMessage(threadInput);

  const exited = new Promise<number>((done) => thread.once("exit", done));
  const exitCode = await Promise.race([exited, once(signal, "abort").then(() => undefined)]);
  if (exitCode === undefined) await stopThread(thread, children);
  children.list().forEach(killGroup);
  signal.throwIfAborted();
  return { exitCode: exitCode ?? 1, error };
}

/** A thread ends only once a system call that it waits in has returned, as `execSync` does when its child is killed. */
async function stopThread(thread: Worker, children: WatchedGroups): Promise<void> {
  const ended = thread.terminate();
  await Promise.all(children.list().map(killTree));
  await Promise.race([ended, sleep(STOP_MS, undefined, { ref: false })]);
}

function startThread(): Worker {
  const thread = new Worker(new URL("thread.js", GUEST_DIRECTORY), {
    env: {},
    execArgv: [],
    // Left unread, as the thread replaces both. Piping them asks it for data, which fails if it has done so already.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  thread.on("error", () => {
    if (idleThread === thread) idleThread = undefined;
  });
  thread.unref();
  return thread;
}

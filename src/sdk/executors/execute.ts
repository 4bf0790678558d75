import { type Gateway, openGateway } from "./gateway.ts";
import { CappedOutput } from "./output.ts";
import type { Router } from "./routing.ts";
import { createScratchDirectory, removeScratchDirectory } from "./scratch.ts";
import type { Execution, ExecutionResult, ExitStatus } from "./types.ts";
import { prepareVariables } from "./variables.ts";

export interface Job {
  code: string;
  route: Router;
  cwd: string;
  env: Record<string, string>;
  timeoutMs: number;
  maxOutputBytes: number;
  signals: AbortSignal[];
  run(execution: Execution): Promise<ExitStatus>;
}

const MAX_REPORTED_REQUESTS = 5;

/** Runs one execution in any language: sets up its gateway, variables and limits, and builds its result. */
export async function runExecution(job: Job): Promise<ExecutionResult> {
  const { code, cwd, maxOutputBytes } = job;
  const output = { stdout: new CappedOutput(maxOutputBytes), stderr: new CappedOutput(maxOutputBytes) };
  const notes = new Set<string>();
  const supportDirectory = createScratchDirectory();
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), job.timeoutMs);
  const signal = AbortSignal.any([timeout.signal, ...job.signals]);
  let gateway: Gateway | undefined;
  let exitStatus: Partial<ExitStatus>;
  try {
    gateway = await openGateway(job.route, (note) => notes.size < MAX_REPORTED_REQUESTS && notes.add(note));
    const env = { ...prepareVariables({ cwd, supportDirectory, gatewayPort: gateway.port }), ...job.env };
    const onOutput: Execution["onOutput"] = (stream, chunk) => output[stream].write(chunk);
    exitStatus = await job.run({ code, cwd, supportDirectory, env, signal, maxOutputBytes, onOutput });
    signal.throwIfAborted();
  } catch (error) {
    const abortMessage = timeout.signal.aborted
      ? `The execution was stopped at its time limit of ${job.timeoutMs / 1000} s.`
      : "The execution was aborted.";
    const message = signal.aborted ? abortMessage : (error as Error).message;
    exitStatus = { error: message };
    notes.add(message);
  } finally {
    clearTimeout(timer);
    gateway?.close();
    removeScratchDirectory(supportDirectory);
  }

  const stdout = output.stdout.toString();
  const stderr = appendNotes(output.stderr.toString(), notes);
  if (exitStatus.exitCode === 0) return { status: "success", stdout, stderr, exitCode: 0 };
  return {
    status: "error",
    stdout,
    stderr,
    ...exitStatus,
    error: exitStatus.error ?? `Exited with code ${exitStatus.exitCode}`,
  };
}

function appendNotes(stderr: string, notes: Set<string>): string {
  if (notes.size === 0) return stderr;
  return `${[stderr.trimEnd(), ...notes].filter(Boolean).join("\n")}\n`;
}

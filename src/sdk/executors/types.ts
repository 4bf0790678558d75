import type { ProcessOptions } from "./processes.ts";

export type ExecutorLanguage = "typescript" | "bash" | "python";

export interface ExecutionResult {
  status: "success" | "error";
  stdout: string;
  /** What the code wrote there, then the reason for each rejected request and for a stop. */
  stderr: string;
  /** Absent where the code was stopped, or could not be started. */
  exitCode?: number;
  /** Why the status is `error`. */
  error?: string;
}

export interface ExecuteOptions {
  /** The time limit of one execution. Default: 30,000. */
  timeoutMs?: number;
  /** Stops the code. The result then holds the output so far. */
  signal?: AbortSignal;
}

export interface ExecutorOptions extends ExecuteOptions {
  /** How much of stdout, and of stderr, is kept. Default: 1 MB. */
  maxOutputBytes?: number;
  /** Hosts that the code may reach besides the replicas, as `host`, `host:port` or `*.domain`. */
  allowHosts?: readonly string[];
  /** Environment variables to give the code. Of the caller's it gets only those that locate programs and the locale. */
  env?: Record<string, string>;
  /** The working directory. Default: a scratch directory that lasts as long as the executor. */
  cwd?: string;
}

/** What a language is given to run one piece of code. */
export interface Execution extends ProcessOptions {
  code: string;
  cwd: string;
  /** A directory that lasts for this execution, apart from the working directory. */
  supportDirectory: string;
  maxOutputBytes: number;
}

export interface ExitStatus {
  exitCode: number;
  /** The uncaught error, where the language can tell it. */
  error?: string;
}

import { z } from "zod";
import type { BaseExecutorProxy, ExecutionResult, ExecutorLanguage } from "../executors/index.ts";

/** What a tool needs of an executor. */
export type Executor = Pick<BaseExecutorProxy, "language" | "execute">;

export interface ToolOptions {
  /** Default: `execute_typescript`, `execute_bash` or `execute_python`. */
  name?: string;
  /** What the model is told about the tool. */
  description?: string;
}

const USAGE: Record<ExecutorLanguage, string> = {
  typescript: "Runs TypeScript in Node.js, with top-level await. Call APIs with fetch, and print with console.log.",
  bash: "Runs a Bash script. Call APIs with curl.",
  python: "Runs a Python script. Call APIs with requests or urllib, and print what you need to see.",
};

const COMMON =
  "Returns what was printed. Use each service's real URL; authentication is handled for you. " +
  "Files in the working directory last from one call to the next, and variables do not.";

const input = z.object({ code: z.string().describe("The code to run") });

export interface CodeTool {
  name: string;
  description: string;
  input: typeof input;
  run(code: string, signal?: AbortSignal): Promise<string>;
}

/** An executor as a tool, before any framework's wrapping. */
export function createCodeTool(executor: Executor, options: ToolOptions = {}): CodeTool {
  return {
    name: options.name ?? `execute_${executor.language}`,
    description: options.description ?? `${USAGE[executor.language]} ${COMMON}`,
    input,
    run: async (code, signal) => describeResult(await executor.execute(code, { signal })),
  };
}

function describeResult({ status, stdout, stderr, error = "" }: ExecutionResult): string {
  const errors = stderr.trim() === error ? "" : stderr;
  const parts = status === "error" ? [`Error: ${error}`, errors, stdout && `Output:\n${stdout}`] : [stdout, stderr];
  const text = parts.map((part) => part.trimEnd()).filter(Boolean);
  return text.join("\n") || "Code executed successfully (no output)";
}

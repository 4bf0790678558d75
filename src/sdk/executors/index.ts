import { BaseExecutorProxy } from "./base.ts";
import type { Execution, ExecutorOptions, ExitStatus } from "./types.ts";

export type { ExecuteOptions, ExecutionResult, ExecutorLanguage, ExecutorOptions } from "./types.ts";
export { BaseExecutorProxy };

export interface TypeScriptExecutorOptions extends ExecutorOptions {
  /** The directory whose npm packages the code can import. Default: the caller's working directory. */
  packagesFrom?: string;
}

export interface InterpreterOptions extends ExecutorOptions {
  /** The interpreter's name or path. Default: `bash`, or `python3`. */
  interpreter?: string;
}

/**
 * Runs TypeScript in a thread of its own, as Node would run a module.
 *
 * @example
 * const executor = new TypeScriptExecutorProxy(env.environmentId, client.getBaseUrl());
 * const { stdout } = await executor.execute(`
 *   const response = await fetch("https://slack.com/api/conversations.list");
 *   console.log(await response.json());
 * `);
 */
export class TypeScriptExecutorProxy extends BaseExecutorProxy<TypeScriptExecutorOptions> {
  readonly language = "typescript";

  protected async run(execution: Execution): Promise<ExitStatus> {
    const { runTypeScript } = await import("./threads.ts");
    return runTypeScript(this.options.packagesFrom ?? process.cwd(), execution);
  }
}

/**
 * Runs a Bash script.
 *
 * @example
 * await new BashExecutorProxy(env.environmentId).execute("curl https://api.box.com/2.0/users/me");
 */
export class BashExecutorProxy extends BaseExecutorProxy<InterpreterOptions> {
  readonly language = "bash";

  protected async run(execution: Execution): Promise<ExitStatus> {
    const { runBash } = await import("./interpreters.ts");
    return runBash(this.options.interpreter ?? "bash", execution);
  }
}

/**
 * Runs a Python script.
 *
 * @example
 * await new PythonExecutorProxy(env.environmentId).execute(
 *   'import requests; print(requests.get("https://api.box.com/2.0/users/me").json())',
 * );
 */
export class PythonExecutorProxy extends BaseExecutorProxy<InterpreterOptions> {
  readonly language = "python";

  protected async run(execution: Execution): Promise<ExitStatus> {
    const { runPython } = await import("./interpreters.ts");
    return runPython(this.options.interpreter ?? "python3", execution);
  }
}

import {
  type BaseExecutorProxy,
  BashExecutorProxy,
  type ExecutorLanguage,
  PythonExecutorProxy,
  TypeScriptExecutorProxy,
} from "../../sdk/executors/index.ts";
import { RunnerError } from "../errors.ts";
import type { Task } from "../types.ts";

const EXECUTORS = {
  bash: { Executor: BashExecutorProxy, probeCode: "curl --version" },
  python: { Executor: PythonExecutorProxy, probeCode: "import ssl" },
  typescript: { Executor: TypeScriptExecutorProxy, probeCode: "" },
};

/** Returns a function that creates an executor for a task. Its first call checks that the interpreter works. */
export function createExecutorFactory(
  language: ExecutorLanguage,
  maxOutputBytes: number,
): (task: Task) => Promise<BaseExecutorProxy> {
  const { Executor, probeCode } = EXECUTORS[language];
  const create = ({ environment, baseUrl }: Task): BaseExecutorProxy =>
    new Executor(environment.environmentId, baseUrl, { maxOutputBytes });
  // A missing interpreter would otherwise be scored as a model that can do nothing.
  async function probeInterpreter(task: Task): Promise<void> {
    await using executor = create(task);
    const { status, stderr } = await executor.execute(probeCode);
    if (status === "error") throw new RunnerError(`the ${language} executor does not work here: ${stderr.trim()}`);
  }
  let probed: Promise<void> | undefined;
  return async (task) => {
    probed ??= probeInterpreter(task);
    await probed;
    return create(task);
  };
}

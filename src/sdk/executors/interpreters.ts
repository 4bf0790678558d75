import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { runProcess } from "./processes.ts";
import type { Execution, ExitStatus } from "./types.ts";

const PYTHON_PROBE = "import site, sys; print(sys.executable); print(site.getuserbase())";

const probes = new Map<string, Promise<string[]>>();

export async function runBash(interpreter: string, execution: Execution): Promise<ExitStatus> {
  const [path = interpreter] = await probeInterpreter("Bash", interpreter, 'echo "$BASH"');
  return runScript(path, "main.sh", execution);
}

export async function runPython(interpreter: string, execution: Execution): Promise<ExitStatus> {
  const [path = interpreter, userBase] = await probeInterpreter("Python", interpreter, PYTHON_PROBE);
  // The code has a home of its own, and must still find the packages of `pip install --user`.
  return runScript(path, "main.py", { ...execution, env: { PYTHONUSERBASE: userBase, ...execution.env } });
}

async function runScript(interpreter: string, name: string, execution: Execution): Promise<ExitStatus> {
  const script = join(execution.supportDirectory, name);
  writeFileSync(script, execution.code);
  return { exitCode: await runProcess([interpreter, script], execution) };
}

/** Resolves an interpreter's real path once. A version manager's shim is slow, and needs the caller's variables. */
function probeInterpreter(language: string, interpreter: string, code: string): Promise<string[]> {
  const key = [language, interpreter, process.env.PATH].join("\0");
  return probes.getOrInsertComputed(key, () =>
    promisify(execFile)(interpreter, ["-c", code], { timeout: 20_000 }).then(
      ({ stdout }) => stdout.split("\n"),
      (cause) => {
        probes.delete(key);
        const problem =
          cause.code === "ENOENT" ? "was not found" : `did not start (${cause.stderr?.trim() || cause.code})`;
        const advice = `Install ${language}, or give its path as the executor's "interpreter" option.`;
        throw new Error(`The ${language} interpreter "${interpreter}" ${problem}. ${advice}`, { cause });
      },
    ),
  );
}

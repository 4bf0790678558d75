import { execFileSync, spawn } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { BashExecutorProxy } from "../../../dist/sdk/executors/index.js";
import { isRunning } from "./processes.ts";
import { createExecutor, findPythonWithModule, server } from "./support.ts";

// Notes the ids of a child, an orphan and a process in a group of its own.
const FAMILY = "sleep 60 & echo $! >> ids; (sleep 60 & echo $! >> ids); set -m; sleep 60 & echo $! >> ids; wait";

const PROGRAMS = {
  typescript: {
    spin: 'console.log("one"); console.log("two"); for (;;);',
    flood: 'for (let i = 0; i < 20000; i++) console.log("é€".repeat(50)); console.error("done")',
    family: `require("child_process").execFileSync("bash", ["-c", "${FAMILY}"])`,
    variables: "console.log(process.env)",
    write: 'import { writeFileSync } from "node:fs"; writeFileSync("note", "kept")',
    read: 'console.log(await require("fs/promises").readFile("note", "utf8"))',
    exit: 'console.log("before"); process.exit(3)',
  },
  bash: {
    spin: "echo one; echo two; while :; do :; done",
    flood: `yes ${"é€".repeat(50)} | head -n 20000; echo done >&2`,
    family: FAMILY,
    variables: "env",
    write: "printf kept > note",
    read: "cat note && echo",
    exit: "echo before; exit 3",
  },
  python: {
    spin: 'print("one")\nprint("two")\nwhile True: pass',
    flood: 'import sys\nfor i in range(20000): print("é€" * 50)\nprint("done", file=sys.stderr)',
    family: `import subprocess\nsubprocess.run(["bash", "-c", "${FAMILY}"])`,
    variables: "import os\nprint(os.environ)",
    write: 'open("note", "w").write("kept")',
    read: 'print(open("note").read())',
    exit: 'print("before")\nraise SystemExit(3)',
  },
};

const patiently = { timeout: 30_000 };

async function readProcessIds(directory) {
  const read = () => readFileSync(join(directory, "ids"), "utf8").trim().split("\n");
  await expect.poll(() => existsSync(join(directory, "ids")) && read().length, patiently).toBe(3);
  expect(read().filter(isRunning)).toHaveLength(3);
  return read();
}

afterEach(() => vi.unstubAllEnvs());

for (const [language, programs] of Object.entries(PROGRAMS)) {
  describe.skipIf(language === "python" && !findPythonWithModule("urllib"))(language, () => {
    test("reports the exit code", async () => {
      expect(await createExecutor(language).execute(programs.exit)).toEqual({
        status: "error",
        stdout: "before\n",
        stderr: "",
        exitCode: 3,
        error: "Exited with code 3",
      });
    });

    test("stops an endless loop at the time limit, and keeps its output", async () => {
      const error = "The execution was stopped at its time limit of 3 s.";
      const result = await createExecutor(language, { timeoutMs: 3000 }).execute(programs.spin);
      expect(result).toEqual({ status: "error", stdout: "one\ntwo\n", stderr: `${error}\n`, error });
    });

    test("an abort kills the whole process tree", async () => {
      const executor = createExecutor(language);
      const controller = new AbortController();
      const result = executor.execute(programs.family, { signal: controller.signal });
      const family = await readProcessIds(executor.cwd);
      controller.abort();
      expect((await result).error).toBe("The execution was aborted.");
      await expect.poll(() => family.filter(isRunning), patiently).toEqual([]);
    });

    test("an end of its own leaves no process either", async () => {
      const executor = createExecutor(language);
      const code = programs.family.replace("; wait", "").replaceAll("sleep 60", "sleep 60 >/dev/null 2>&1");
      expect((await executor.execute(code)).status).toBe("success");
      const family = readFileSync(join(executor.cwd, "ids"), "utf8").trim().split("\n");
      expect(family).toHaveLength(3);
      await expect.poll(() => family.filter(isRunning), patiently).toEqual([]);
    });

    test("runs nothing once aborted", async () => {
      const executor = createExecutor(language, { signal: AbortSignal.abort() });
      expect((await executor.execute(programs.write)).error).toBe("The execution was aborted.");
      expect(existsSync(join(executor.cwd, "note"))).toBe(false);
    });

    test("cuts long output between characters, and lets the code finish", async () => {
      const result = await createExecutor(language, { maxOutputBytes: 13 }).execute(programs.flood);
      expect(result).toMatchObject({
        status: "success",
        stdout: "é€é€é\n[Output cut at 13 bytes]\n",
        stderr: "done\n",
      });
    });

    test("gets the variables that it is given, and no secret", async () => {
      vi.stubEnv("AGENT_DIFF_API_KEY", "secret-1");
      vi.stubEnv("OPENAI_API_KEY", "secret-2");
      const { stdout } = await createExecutor(language, { env: { GIVEN: "a-gift" } }).execute(programs.variables);
      expect(stdout).toContain("a-gift");
      expect(stdout).not.toMatch(/secret-\d|the-token/);
    });

    test("keeps files in its own scratch directory until it is closed", async () => {
      const executor = createExecutor(language);
      await executor.execute(programs.write);
      expect((await executor.execute(programs.read)).stdout).toBe("kept\n");
      expect((await createExecutor(language).execute(programs.read)).status).toBe("error");
      expect(existsSync("note")).toBe(false);
      await executor.close();
      expect(existsSync(executor.cwd)).toBe(false);
      await expect(executor.execute("")).rejects.toThrow("This executor is closed");
    });
  });
}

test("the time limit holds for TypeScript that is stuck in a system call", async () => {
  const executor = createExecutor("typescript", { timeoutMs: 2000 });
  execFileSync("mkfifo", [join(executor.cwd, "pipe")]);
  expect((await executor.execute('require("fs").readFileSync("pipe")')).error).toContain("time limit");
  closeSync(openSync(join(executor.cwd, "pipe"), "r+"));
});

test("a background job does not outlive its script", async () => {
  const { stdout, status } = await createExecutor("bash").execute("sleep 60 & echo $!");
  expect(status).toBe("success");
  await expect.poll(() => isRunning(stdout.trim()), patiently).toBe(false);
});

test.each([
  ["Bash", "echo $$ > id; exec sleep 60"],
  ["TypeScript", 'require("child_process").execSync("echo $$ > id; exec sleep 60")'],
])("a process of %s does not outlive a caller that is killed", async (name, code) => {
  const { cwd } = createExecutor("bash");
  const program = `
    import { ${name}ExecutorProxy as Executor } from "./dist/sdk/executors/index.js";
    await new Executor("env-1", "${server.url}", { cwd: "${cwd}" }).execute(${JSON.stringify(code)});`;
  const caller = spawn(process.execPath, ["--input-type=module", "-e", program], {
    env: { ...process.env, TMPDIR: cwd },
  });
  const readId = () => existsSync(join(cwd, "id")) && readFileSync(join(cwd, "id"), "utf8").trim();
  await expect.poll(readId, patiently).toBeTruthy();
  caller.kill("SIGKILL");
  await expect.poll(() => isRunning(readId()), patiently).toBe(false);
});

test.each(["bash", "python"])("a missing %s interpreter is named", async (language) => {
  const result = await createExecutor(language, { interpreter: "no-such-program" }).execute("");
  expect(result.status).toBe("error");
  expect(result.stderr).toMatch(/interpreter "no-such-program" was not found\. Install/);
});

test("bad arguments are named", async () => {
  expect(() => new BashExecutorProxy(undefined)).toThrow("needs an environment's id");
  expect(() => createExecutor("bash", { timeoutMs: Infinity })).toThrow("timeoutMs must be from 1 to");
  expect(() => createExecutor("bash", { cwd: "no/such/directory" })).toThrow("cwd must be an existing directory");
  await expect(createExecutor("bash").execute({ code: "" })).rejects.toThrow("takes the code as a string");
});

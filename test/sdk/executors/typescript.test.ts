import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createExecutor, vendor } from "./support.ts";

const run = (code, options) => createExecutor("typescript", options).execute(code);

test.each([
  ["nothing", "", ""],
  [
    "types and enums",
    "enum A { B = 2 } interface C { d: A } const c: C = { d: A.B }; console.log(c satisfies C)",
    "{ d: 2 }\n",
  ],
  ["top-level await", "console.log(await Promise.resolve(1))", "1\n"],
  [
    "a main that is not awaited",
    'async function main() { await new Promise((r) => setTimeout(r, 30)); console.log("late") } main()',
    "late\n",
  ],
  ["a top-level return", 'await 0; console.log("a"); if (true) return; console.log("b")', "a\n"],
  ["a main guard", 'if (require.main === module) console.log("main")', "main\n"],
  [
    "imports of Node's modules",
    'import path from "path"; import { EOL } from "node:os"; console.log(path.sep, EOL.length)',
    "/ 1\n",
  ],
  [
    "imports of npm packages",
    'import { z } from "zod"; console.log(z.string().parse("a"), require("yaml").parse("1"))',
    "a 1\n",
  ],
  [
    "a caught import of a missing package",
    'await import("no-such-package").catch((e) => console.log(e.code))',
    "ERR_MODULE_NOT_FOUND\n",
  ],
  [
    "Node's way of printing",
    'console.info("%d!", 1, new Map([[1, { a: [2n] }]])); process.stdout.write("x")',
    "1! Map(1) { 1 => { a: [ 2n ] } }\nx",
  ],
  [
    "a changed directory",
    'const fs = require("fs"); fs.mkdirSync("a"); process.chdir("a"); fs.writeFileSync("b", ""); console.log(fs.readdirSync(".."), String(require("child_process").execSync("ls")))',
    "[ 'a' ] b\n\n",
  ],
  ["a child's inherited output", 'require("child_process").spawn("echo", ["hi"], { stdio: "inherit" })', "hi\n"],
  ["a home of its own", 'import { homedir } from "os"; console.log(homedir() === process.cwd())', "true\n"],
  ["the caller's process", "console.log(String(process.pid))", `${process.pid}\n`],
])("runs %s", async (_name, code, stdout) => {
  expect(await run(code)).toEqual({ status: "success", stdout, stderr: "", exitCode: 0 });
});

test("imports TypeScript from its working directory", async () => {
  const executor = createExecutor("typescript");
  writeFileSync(join(executor.cwd, "helper.ts"), "export const answer: number = 42;");
  expect((await executor.execute('import { answer } from "./helper"; console.log(answer)')).stdout).toBe("42\n");
});

test("output survives a throw, whose trace has the code's own line", async () => {
  const result = await run('type A = 1;\nconsole.log("out"); console.warn("warned");\nthrow new RangeError("boom")');
  expect(result).toMatchObject({ status: "error", stdout: "out\n", exitCode: 1, error: "RangeError: boom" });
  expect(result.stderr).toMatch(/^warned\nRangeError: boom\n +at .*main\.ts:3:7\)?\n$/);
});

test.each([
  ["a rejection that nothing handles", 'Promise.reject(new Error("lost"))', "Error: lost"],
  ["a throw in a timer", 'setTimeout(() => { throw new Error("late") })', "Error: late"],
  ["a thrown object", "throw { ok: false }", "Uncaught { ok: false }"],
  ["a syntax error", "const a = ;", 'SyntaxError: Unexpected ";"'],
  ["a missing package", 'import a from "no-such-package"; a()', "Cannot find package 'no-such-package'"],
  ["a promise that never settles", "await new Promise(() => {})", "Exited with code 13"],
  ["a signal to its own process", 'process.kill(process.pid, "SIGTERM")', "Exited with code 1"],
  ["a full heap", "const all = []; for (;;) all.push(new Array(1e6).fill(0.5))", "JS heap out of memory"],
])("reports %s", async (_name, code, error) => {
  expect(await run(code)).toMatchObject({ status: "error", error: expect.stringContaining(error) });
});

test("leaves the caller's globals alone, and starts each execution afresh", async () => {
  const globals = () => [fetch, console.log, process.cwd(), process.env.LEFT, globalThis.left, [].left];
  const before = globals();
  const executor = createExecutor("typescript");
  await executor.execute(
    'globalThis.fetch = console.log = globalThis.left = Array.prototype.left = process.env.LEFT = "x"',
  );
  expect(globals()).toEqual(before);
  expect((await executor.execute("console.log(globalThis.left, [].left)")).stdout).toBe("undefined undefined\n");
});

test("50 at once mix neither logs nor environments", async () => {
  const ids = Array.from({ length: 50 }, (_, index) => `env-${index}`);
  const code = (id) => `console.log("${id}"); console.log((await (await globalThis.fetch("${vendor}/x")).json()).url)`;
  const results = await Promise.all(
    ids.map((id) => createExecutor("typescript", { timeoutMs: 100_000 }, id).execute(code(id))),
  );
  expect(results.map(({ stdout }) => stdout)).toEqual(ids.map((id) => `${id}\n/api/env/${id}/services/slack/x\n`));
});

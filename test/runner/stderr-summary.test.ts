import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { summarizeStderr } from "../../src/runner/agents/stderr-summary.ts";
import { createSuite, readResultLines, runSuite } from "./support.ts";

test.each([
  ['console.error("Error: handled"); throw new TypeError("boom\\nsecond line")', /^TypeError: boom$/],
  ['Promise.reject(new Error("outer", { cause: new Error("inner") }))', /^Error: outer$/],
  ['throw "plain text"', /^plain text$/],
  ['require("./missing.js")', /^Error: Cannot find module/],
  ['fs.readFileSync("missing.txt")', /^Error: ENOENT/],
  ['console.error(new Error("logged")); process.exit(1)', /^Error: logged$/],
])("a crash of Node.js is summarised by its error: %s", (code, expected) => {
  expect(summarizeStderr(spawnSync(process.execPath, ["-e", code], { encoding: "utf8" }).stderr)).toMatch(expected);
});

test.each([
  ['Traceback (most recent call last):\n  File "a.py", line 1\n    f()\n    ^^^\nKeyError: 1\n', "KeyError: 1"],
  ["Exception in thread main: boom\n\tat Main.main(Main.java:3)\n", "Exception in thread main: boom"],
  ["panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:4\nexit status 2\n", "panic: boom"],
  ["  indented\n", "indented"],
  ["", ""],
])("other output is summarised by its error: %j", (stderr, expected) => {
  expect(summarizeStderr(stderr)).toBe(expected);
});

test("a trial's notice names the error of a crashed agent", async () => {
  const agent = `${process.execPath} -e 'throw new Error("no model key")'`;
  const { out } = await runSuite(["--suite", await createSuite(), "--limit", "1", "--agent-command", agent]);
  expect(readResultLines(out)[0].notice).toBe("The command exited with code 1: Error: no model key");
});

import { expect, test } from "vitest";
import { runProgram } from "../examples/support.ts";
import { readCodeBlocks } from "../support/docs.ts";

const examples = ["sdk.md", "events.md"].flatMap((page) => readCodeBlocks(page, "ts"));

test.each(examples)("example %$ in the docs prints what its comments say", async (example) => {
  const promised = Array.from(example.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => `${line}\n`);
  expect(promised).not.toEqual([]);
  expect(await runProgram(example)).toBe(promised.join(""));
});

import { expect, test } from "vitest";
import { offlineVariables } from "../examples/offline/index.ts";
import { createTempDirectory, runCommand, startNode } from "../support/command.ts";
import { readCodeBlocks } from "../support/docs.ts";

test("the commands of the guide to evaluating find that the example agent is worse than the reference", async () => {
  const cwd = createTempDirectory({ "agent.mjs": readCodeBlocks("evaluating.md", "js")[0] });
  const outputs = [];
  for (const line of readCodeBlocks("evaluating.md", "sh")[0].trim().split("\n")) {
    const args = Array.from(line.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word).slice(1);
    const { code, stdout, stderr } = await runCommand(args, { cwd, env: offlineVariables });
    expect(code, stderr).toBe(0);
    outputs.push(stdout);
  }
  expect(outputs[0]).toMatch(/slack +\d+ +0\.0%/);
  expect(outputs[0]).not.toContain("exited");
  expect(outputs[1]).toMatch(/slack +\d+ +100\.0%/);
  expect(outputs[2]).toMatch(/better/i);
});

test("the test in the guide to testing an app passes", async () => {
  const [source] = readCodeBlocks("testing-apps.md", "js");
  const args = ["--test-reporter=tap", "--input-type=module", "-e", source];
  const { code, stdout, stderr } = await startNode(args, { env: offlineVariables }).finished;
  expect([code, stdout], stderr).toEqual([0, expect.stringContaining("# pass 1")]);
});

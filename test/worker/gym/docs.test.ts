import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { startServer } from "../../../src/server/index.ts";
import { createTempDirectory, runCommand, startNode } from "../../support/command.ts";
import { readCodeBlocks } from "../../support/docs.ts";
import { playNemoEpisode } from "../../support/trainer.ts";

test("the guide leads from generated tasks to rewards and to examples for fine-tuning", async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const options = { cwd: createTempDirectory(), env: { AGENT_DIFF_BASE_URL: server.url } };
  const readRows = (name) =>
    readFileSync(join(options.cwd, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  for (const line of readCodeBlocks("training.md", "sh").flatMap((block) => block.trim().split("\n"))) {
    const { code, stderr } = await runCommand(line.replace("--count 1000", "--count 10").split(" ").slice(1), options);
    expect(code, stderr).toBe(0);
  }
  writeFileSync(join(options.cwd, "play.mjs"), readCodeBlocks("training.md", "js")[0]);
  expect((await startNode(["play.mjs"], options).finished).stdout).toBe("0 false\n");

  const rows = readRows("train.jsonl");
  expect(readRows("examples.jsonl")).toHaveLength(rows.length);
  const client = new AgentDiff({ baseUrl: server.url });
  for (const row of rows) {
    const { solution, answer } = await client.getTest(row.test_id);
    expect(await playNemoEpisode(server.url, row, { steps: solution, answer }), row.test).toBe(1);
  }
}, 300_000);

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startServer } from "../../dist/server/index.js";
import { AgentDiff } from "../../src/sdk/index.ts";
import { createTempDirectory } from "../support/command.ts";
import { callSlack, GENERAL, postMessage } from "../support/slack.ts";

test("a data directory of format version 1 opens whole, with the runs and results that it had not flushed", async () => {
  const directory = createTempDirectory();
  execFileSync("tar", ["-xzf", join(import.meta.dirname, "fixtures/format-1.tar.gz"), "-C", directory]);
  const { key, testId, results, openRunIds } = JSON.parse(readFileSync(join(directory, "expected.json"), "utf8"));
  await using server = await startServer({ data: join(directory, "data"), adminKey: "another-admin-key-for-the-test" });
  const client = new AgentDiff({ baseUrl: server.url, apiKey: key });

  const readResult = async (runId) => JSON.parse(JSON.stringify(await client.getResultsForRun(runId)));

  // The last result is first read from its Durable Object. The list then flushes it to the catalogue.
  expect(await readResult(results.at(-1).runId)).toMatchObject(results.at(-1));
  const { runs } = await client.listRuns();
  expect(Object.fromEntries(runs.map(({ runId, status }) => [runId, status]))).toMatchObject(
    Object.fromEntries(results.map(({ runId }) => [runId, "passed"])),
  );
  expect(runs).toHaveLength(results.length + openRunIds.length);
  for (const result of results) expect(await readResult(result.runId)).toMatchObject(result);
  for (const runId of openRunIds) expect((await readResult(runId)).status).toBe("abandoned");

  await client.withEnv({ testId }, async ({ environmentUrl, runId }) => {
    const { messages } = await callSlack(environmentUrl, "conversations.history", { channel: GENERAL });
    expect(messages[0].text).toBe("In the template");
    await postMessage(environmentUrl, "After the upgrade");
    expect((await client.evaluateRun({ runId })).passed).toBe(true);
  });
});

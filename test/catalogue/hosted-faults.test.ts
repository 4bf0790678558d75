import { createHash, randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createTempDirectory } from "../support/command.ts";
import { BOX, SLACK, startHostedWorker, uploadToBox } from "../support/hosted.ts";
import { createMessageSpec, createMinimalWorkspace, GENERAL, postMessage } from "../support/slack.ts";

const MB = 1024 * 1024;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

let worker;
let client;
beforeAll(async () => {
  worker = await startHostedWorker();
  client = worker.client;
  await client.health();
});
afterAll(() => worker.dispose());

test.each(["before", "after"])("every write is applied once if its first attempt fails %s commit", async (failOnce) => {
  const name = `retry ${failOnce}`;
  const [objectCount, files] = [await worker.countRows("objects"), await worker.listObjects("files/")];
  await worker.injectFaults({ failOnce });

  const key = await client.createKey({ name });
  const template = await client.createTemplate({ service: "slack", name, tables: createMinimalWorkspace() });
  const suite = await client.createTestSuite({ name, templateService: "slack", templateName: name });
  const item = { name, impersonateUserId: "U1", expectedOutput: createMessageSpec("hello") };
  const [{ id: testId }] = (await client.createTests(suite.id, { tests: [item] })).tests;
  const env = await client.openEnv({ testId });
  await postMessage(env.environmentUrl, "hello");
  await env.evaluate();
  await client.deleteEnv(env.environmentId);
  expect((await client.listRuns({ testId })).runs).toMatchObject([{ runId: env.runId, passed: true }]);
  expect((await client.getResultsForRun(env.runId)).passed).toBe(true);
  expect(await worker.countRows("objects")).toBe(objectCount + 1);
  expect(await worker.countRows("objectCounts WHERE count = (SELECT count(*) FROM objects)")).toBe(1);
  expect((await client.getTestSuite(suite.id)).tests).toHaveLength(1);
  expect((await client.listKeys()).keys.filter((other) => other.name === name)).toMatchObject([{ id: key.id }]);

  const box = await client.initEnv(BOX);
  const download = await uploadToBox(box.environmentUrl, "bytes");
  const [fork] = (await client.forkEnv(box.environmentId)).environments;
  await client.deleteEnv(box.environmentId);
  await client.listEnvs();
  expect(String(await download(fork.environmentUrl))).toBe("bytes");

  await Promise.all([
    client.deleteEnv(fork.environmentId).then(() => client.listEnvs()),
    client.deleteRun(env.runId),
    client.deleteTestSuite(suite.id).then(() => client.deleteTemplate(template.id)),
    client.revokeKey(key.id),
  ]);
  expect(await worker.listObjects("files/")).toHaveLength(files.length);
  expect(await worker.listObjects("results/")).toEqual([]);
});

test("a lasting outage gives a retryable 503 after five attempts, and an overload is not retried", async () => {
  const createKey = () => fetch(`${worker.url}/api/platform/keys`, { method: "POST", body: '{"name":"k"}' });
  const countAttempts = (queries) => queries.filter((query) => query.includes('into "keys"')).length;
  await worker.injectFaults({ error: "D1_ERROR: Network connection lost." });
  const outage = await createKey();
  expect([outage.status, outage.headers.get("retry-after")]).toEqual([503, "1"]);
  expect(countAttempts(await worker.setFaults({ error: "D1_ERROR: D1 DB is overloaded." }))).toBe(5);
  const overload = await createKey();
  expect([overload.status, overload.headers.get("x-should-retry")]).toEqual([503, "false"]);
  expect(countAttempts(await worker.setFaults({}))).toBe(1);
});

test.each([
  [{ retryable: true }, null],
  [{ retryable: true, overloaded: true }, "false"],
])("an object that fails with %j fails its own requests, and lists are marked partial", async (flags, shouldRetry) => {
  await using broken = await client.openEnv(SLACK);
  await client.listEnvs();
  const failingObject = await worker.database
    .prepare("SELECT slot FROM objects WHERE environment ->> 'environmentId' = ?")
    .bind(broken.environmentId)
    .first("slot");
  await using healthy = await client.openEnv(SLACK);
  await worker.injectFaults({ failingObject, objectErrorFlags: flags });
  await worker.database.exec(`UPDATE objects SET pending = true WHERE slot = ${failingObject}`);

  const response = await fetch(`${worker.url}/api/platform/env/${broken.environmentId}`);
  expect([response.status, response.headers.get("x-should-retry")]).toEqual([503, shouldRetry]);
  const runs = expect.arrayContaining([expect.objectContaining({ runId: healthy.runId })]);
  expect(await client.listRuns()).toMatchObject({ runs, partial: true });
  expect(await client.listEnvs()).toMatchObject({ partial: true });
  await worker.setFaults({});
  expect(await client.listRuns()).not.toHaveProperty("partial");
});

test("eight 20 MB uploads, to replicas and to the platform, fit in 128 MB at once", async () => {
  const content = randomBytes(20 * MB);
  const environments = await Promise.all(Array.from({ length: 4 }, () => client.initEnv(BOX)));
  const stageFile = (_, index) => client.stageFile(content.subarray(index));
  const [downloads] = await Promise.all([
    Promise.all(environments.map(({ environmentUrl }) => uploadToBox(environmentUrl, content))),
    Promise.all(environments.map(stageFile)),
  ]);
  const hashes = await Promise.all(downloads.map((download) => download().then(sha256)));
  expect(new Set(hashes)).toEqual(new Set([sha256(content)]));
  expect((await worker.listObjects("files/")).filter(({ key }) => key.includes("."))).toEqual([]);
});

test("24 templates near the size limit fit in 128 MB at once", async () => {
  const messages = Array.from({ length: 30_000 }, (_, index) => ({
    message_id: `${1e9 + index}.000001`,
    channel_id: GENERAL,
    user_id: "U1",
    message_text: `message ${index} `.padEnd(80, "x"),
  }));
  const tables = { ...createMinimalWorkspace(), messages };
  const names = Array.from({ length: 24 }, (_, index) => `large ${index}`);
  const templates = await Promise.all(names.map((name) => client.createTemplate({ service: "slack", name, tables })));
  expect(templates.map(({ name }) => name)).toEqual(names);
});

test("the first start survives lost responses, and a later cold isolate only reads", async () => {
  const data = createTempDirectory();
  const first = await startHostedWorker({ data });
  await first.setFaults({ failOnce: "after" });
  await first.client.health().finally(first.dispose);

  const second = await startHostedWorker({ data });
  onTestFinished(second.dispose);
  expect((await second.client.listTemplates({ versions: "all" })).templates).toContainEqual(
    expect.objectContaining({ name: "slack_default", version: "v1" }),
  );
  expect((await second.setFaults({})).filter((query) => !/^select/i.test(query))).toEqual([]);
});

test("a storage failure during an MCP tool call is an HTTP error, and an injected fault is a tool's result", async () => {
  const faults = [{ kind: "server_error", operation: "users.me" }];
  await using environment = await client.openEnv({ ...BOX, faults });
  const callTool = (name, input) =>
    fetch(environment.mcpUrl, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } }),
    });
  expect(await (await callTool("box_users_me", {})).text()).toContain('"isError":true');
  expect((await callTool("box_files_download", { file_id: "3003" })).status).toBe(200);
  await worker.injectFaults({ readError: "Network connection lost." });
  expect((await callTool("box_files_download", { file_id: "3003" })).status).toBeGreaterThanOrEqual(500);
  await worker.setFaults({});
});

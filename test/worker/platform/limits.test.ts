import { createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../../../dist/server/index.js";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { createTempDirectory } from "../../support/command.ts";
import { callPlatform, openEnvironment, serverUrl } from "../../support/server.ts";
import { createMinimalWorkspace, GENERAL, getAddedTexts, postMessage } from "../../support/slack.ts";

const MB = 1024 * 1024;

let smallQuotaServer;
beforeAll(async () => {
  smallQuotaServer = await startServer({ maxMegabytes: 1 });
});
afterAll(() => smallQuotaServer.close());

/** Announces a body and sends none of it, so a response shows that the server did not wait. */
const sendHeadersOnly = (url, method, bytes) =>
  new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers: { "content-length": bytes } }, async (response) => {
      resolve(Buffer.concat(await response.toArray()).toString());
      outgoing.destroy();
    });
    outgoing.on("error", reject).flushHeaders();
  });

test("a body past its limit is rejected unread, and the limit is named", async () => {
  const { url } = await openEnvironment("box", "box_starter");
  const api = `${serverUrl}/api/platform`;
  expect(await sendHeadersOnly(`${api}/initEnv`, "POST", 9 * MB)).toContain("limit of 8 MB");
  expect(await sendHeadersOnly(`${api}/templates`, "POST", 65 * MB)).toContain("limit of 64 MB");
  expect(await sendHeadersOnly(`${api}/files/${"0".repeat(64)}`, "PUT", 96 * MB)).toContain("limit of 95 MB");
  expect(await sendHeadersOnly(`${url}/2.0/folders`, "POST", 2 * MB)).toContain("limit of 1.5 MB");
  expect(await sendHeadersOnly(`${url}/2.0/files/content`, "POST", 99 * MB)).toContain("limit of 95 MB");
});

test("a body of unknown length is rejected once it passes the limit", async () => {
  const { url } = await openEnvironment("slack", "slack_default");
  const body = new Blob([Buffer.alloc(1.5 * MB + 1, "x")]).stream();
  expect(await (await fetch(`${url}/chat.postMessage`, { method: "POST", body, duplex: "half" })).text()).toContain(
    "limit of 1.5 MB",
  );
});

test("deep nesting and too many rows are rejected", async () => {
  const deep = JSON.parse(`${"[".repeat(100)}${"]".repeat(100)}`);
  expect((await callPlatform("POST", "/initEnv", { deep })).body.detail).toContain("limit of 64 levels");
  const tables = { messages: Array(250_001).fill({}) };
  expect((await callPlatform("POST", "/templates", { service: "slack", name: "huge", tables })).body.detail).toContain(
    "limit of 250000",
  );
});

test("an environment with an exhausted write quota rejects writes, and can still be graded and reset", async () => {
  const client = new AgentDiff({ baseUrl: smallQuotaServer.url });
  await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
  const responses = [];
  while (responses.length < 1000 && responses.at(-1)?.ok !== false)
    responses.push(await postMessage(env.environmentUrl, "x".repeat(4000)));
  expect(JSON.stringify(responses.at(-1))).toContain("limit of 1 MB");
  expect((await client.diffRun({ runId: env.runId })).diff.inserts).toHaveLength(responses.length - 1);
  await client.evaluateRun({
    runId: env.runId,
    expectedOutput: { assertions: [{ diff_type: "added", entity: "messages" }] },
  });
  await client.resetEnv(env.environmentId);
  expect((await postMessage(env.environmentUrl, "after reset")).channel).toBe(GENERAL);

  const tables = { ...createMinimalWorkspace(), padding: ["x".repeat(MB)] };
  await expect(client.createTemplate({ service: "slack", name: "large", tables })).rejects.toThrow("limit of 1 MB");
});

test("resets that keep history have a limit of their own, and scheduled jobs run when the quota is exhausted", async () => {
  const client = new AgentDiff({ baseUrl: smallQuotaServer.url });
  await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
  const { environmentId: id, environmentUrl: url } = env;
  const post_at = Math.ceil(Date.now() / 1000) + 3600;
  const text = "x".repeat(4000);
  await fetch(`${url}/chat.scheduleMessage`, {
    method: "POST",
    body: new URLSearchParams({ channel: GENERAL, text, post_at }),
  });
  const before = await client.createCheckpoint(id);
  while ((await postMessage(url, text)).ok);
  const after = await client.createCheckpoint(id);

  await client.resetEnv(id, { checkpointId: before.checkpointId });
  await expect(client.resetEnv(id, { checkpointId: after.checkpointId })).rejects.toThrow("limit of 1 MB");

  await client.advanceClock(id, { seconds: 7200 });
  expect(getAddedTexts((await client.diffRun({ runId: env.runId })).diff)).toEqual([text]);
  await expect(client.advanceClock(id, { seconds: 1 })).rejects.toThrow("limit of 1 MB");
});

test("a reset that keeps history uses none of the write quota", async () => {
  const client = new AgentDiff({ baseUrl: smallQuotaServer.url });
  await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
  for (let count = 0; count < 20; count += 1) await postMessage(env.environmentUrl, "x".repeat(30_000));
  await client.createCheckpoint(env.environmentId);
  await client.resetEnv(env.environmentId);
  expect((await postMessage(env.environmentUrl, "after reset")).ok).toBe(true);
});

test("one request that rewrites a large row thousands of times is rejected, and changes nothing", async () => {
  await using server = await startServer({ maxMegabytes: 4 });
  const client = new AgentDiff({ baseUrl: server.url });
  const env = await client.initEnv({ templateService: "linear", templateName: "linear_starter" });
  const send = async (query) =>
    (await fetch(`${env.environmentUrl}/graphql`, { method: "POST", body: JSON.stringify({ query }) })).json();
  const input = `teamId: "team-123", title: "Long", description: "${"wor€ ".repeat(49_000)}"`;
  const { id } = (await send(`mutation { issueCreate(input: { ${input} }) { issue { id } } }`)).data.issueCreate.issue;
  const { runId } = await client.startRun({ envId: env.environmentId });
  const createMutation = (at) => `a${at}: issueUpdate(id: "${id}", input: { sortOrder: ${at} }) { success }`;
  const response = await send(`mutation { ${Array.from({ length: 2000 }, (_, at) => createMutation(at)).join(" ")} }`);
  expect(response.errors[0].message).toContain("limit of 4 MB");
  expect((await client.diffRun({ runId })).diff).toEqual({ inserts: [], updates: [], deletes: [] });
});

test("the limit on writes bounds the diff of wide rows, whose names outweigh their values", async () => {
  const client = new AgentDiff({ baseUrl: smallQuotaServer.url });
  await using env = await client.openEnv({ templateService: "linear", templateName: "linear_starter" });
  const query = `mutation { issueBatchCreate(input: { issues: [${'{ teamId: "team-123", title: "x" }'.repeat(50)}] }) { success } }`;
  const create = () => fetch(`${env.environmentUrl}/graphql`, { method: "POST", body: JSON.stringify({ query }) });
  while ((await create()).ok);
  const { length } = JSON.stringify(await client.diffRun({ runId: env.runId }));
  expect(length).toBeGreaterThan(MB / 2);
  expect(length).toBeLessThan(1.1 * MB);
});

test("uploaded bytes are deleted with their last reference, and a hash gives another key no access", async () => {
  const data = createTempDirectory();
  await using server = await startServer({ data, adminKey: "admin" });
  const client = new AgentDiff({ baseUrl: server.url, apiKey: "admin" });
  const isStored = (bytes) =>
    readdirSync(data, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.parentPath.endsWith("blobs"))
      .some(({ parentPath, name }) => readFileSync(join(parentPath, name), { flag: "a+" }).equals(bytes));
  const upload = async ({ environmentUrl }, name, bytes) => {
    const body = new FormData();
    body.append("attributes", JSON.stringify({ name, parent: { id: "0" } }));
    body.append("file", new Blob([bytes]), name);
    return (await fetch(`${environmentUrl}/2.0/files/content`, { method: "POST", body })).json();
  };
  const deleteAndFlush = async ({ environmentId }) => {
    await client.deleteEnv(environmentId);
    await client.listEnvs();
  };

  const [kept, rejected] = [randomBytes(1000), randomBytes(1000)];
  const parent = await client.initEnv({ templateService: "box", templateName: "box_starter" });
  const [{ id }] = (await upload(parent, "a.bin", kept)).entries;
  expect((await upload(parent, "a.bin", rejected)).status).toBe(409);
  const [fork] = (await client.forkEnv(parent.environmentId)).environments;
  await deleteAndFlush(parent);
  await expect.poll(() => [isStored(kept), isStored(rejected)]).toEqual([true, false]);
  expect(Buffer.from(await (await fetch(`${fork.environmentUrl}/2.0/files/${id}/content`)).arrayBuffer())).toEqual(
    kept,
  );

  const sha256 = createHash("sha256").update(kept).digest("hex");
  const otherClient = new AgentDiff({ baseUrl: server.url, apiKey: (await client.createKey({ name: "other" })).key });
  const files = {
    files: [{ file_id: "F1", user_id: "U1" }],
    file_details: [{ file_id: "F1", title: "t", content: { sha256 } }],
  };
  await expect(
    otherClient.createTemplate({ service: "slack", name: "theft", tables: { ...createMinimalWorkspace(), ...files } }),
  ).rejects.toThrow(/have not been uploaded/);

  await deleteAndFlush(fork);
  await expect.poll(() => isStored(kept)).toBe(false);
});

import { randomBytes } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { startServer } from "../../dist/server/index.js";
import { AgentDiff } from "../../src/sdk/index.ts";
import { runConcurrently } from "../support/concurrency.ts";
import { startServeCommand, withServer, withTempDirectory } from "../support/server-process.ts";
import { callSlack, createMessageSpec, GENERAL, getAddedTexts, postMessage } from "../support/slack.ts";

const SLACK = { templateService: "slack", templateName: "slack_default" };
const runInParallel = (length, callback) => Promise.all(Array.from({ length }, (_, index) => callback(index)));

describe("with files for only 32 open objects", () => {
  const withLimitedServer = (data, callback) =>
    withServer(startServeCommand(data, 512), ({ url }) => callback(new AgentDiff({ baseUrl: url })));
  const withNewServer = (callback) => withTempDirectory((data) => withLimitedServer(data, callback));

  test("160 concurrent clients keep their rows, logs and runs", () =>
    withNewServer(async (client) => {
      const results = await runInParallel(160, async () => {
        const env = await client.openEnv(SLACK);
        await env.play([{ method: "POST", path: "/auth.test" }]);
        for (const text of ["one", "two"]) {
          await env.play([{ method: "POST", path: "/chat.postMessage", json: { channel: GENERAL, text } }]);
        }
        await env.evaluate(createMessageSpec("two"));
        return client.getResultsForRun(env.runId);
      });
      for (const { diff, requests } of results)
        expect([getAddedTexts(diff), requests.length]).toEqual([["one", "two"], 3]);
      expect((await client.listRuns({ status: "passed", limit: 200 })).runs).toHaveLength(160);
    }));

  test("a response that is still unread is complete after its object has closed", () =>
    withNewServer(async (client) => {
      const bytes = randomBytes(20 * 1024 * 1024);
      const box = (await client.initEnv({ templateService: "box", templateName: "box_starter" })).environmentUrl;
      const form = new FormData();
      form.append("attributes", JSON.stringify({ name: "large.bin", parent: { id: "0" } }));
      form.append("file", new Blob([bytes]), "large.bin");
      const { entries } = await (await fetch(`${box}/2.0/files/content`, { method: "POST", body: form })).json();
      const download = await fetch(`${box}/2.0/files/${entries[0].id}/content`);

      const { environmentUrl } = await client.initEnv(SLACK);
      for (let count = 0; count < 300; count += 1) await postMessage(environmentUrl, "long ".repeat(7000));
      const history = await fetch(`${environmentUrl}/conversations.history?channel=${GENERAL}&limit=300`);

      await runInParallel(40, () => client.initEnv(SLACK));
      expect(Buffer.from(await download.arrayBuffer()).equals(bytes)).toBe(true);
      expect((await history.json()).messages).toHaveLength(300);
    }));

  test("objects that are all in a delay make the others wait, and cancelled requests block no other", () =>
    withNewServer(async (client) => {
      const faults = [{ kind: "delay", operation: "chat.postMessage", delayMs: 1500 }];
      const urls = [];
      while (urls.length < 70) urls.push((await client.initEnv({ ...SLACK, faults })).environmentUrl);
      const posts = Promise.all(urls.slice(0, 50).map((url) => postMessage(url, "late")));
      await sleep(700);
      const fetchWithTimeout = (url) => fetch(`${url}/auth.test`, { signal: AbortSignal.timeout(200) });
      const outcomes = await Promise.allSettled(urls.slice(50).map(fetchWithTimeout));

      expect(outcomes.some(({ status }) => status === "rejected")).toBe(true);
      expect((await posts).filter(({ ok }) => ok)).toHaveLength(50);
      for (const url of urls.slice(50)) expect((await callSlack(url, "auth.test")).ok).toBe(true);
    }));

  test("a server starts on 100 environments that expired while it was down, and deletes their files without a request", () =>
    withTempDirectory(async (data) => {
      const hasUpload = () =>
        readdirSync(data, { recursive: true }).some(
          (path) => statSync(join(data, path), { throwIfNoEntry: false })?.size === 123_456,
        );
      const expiresAt = await withLimitedServer(data, async (client) => {
        await runConcurrently(99, 8, () => client.initEnv({ ...SLACK, ttlSeconds: 10 }));
        const last = await client.initEnv({ ...SLACK, ttlSeconds: 10 });
        const upload = await callSlack(last.environmentUrl, "files.getUploadURLExternal", {
          filename: "a",
          length: 123_456,
        });
        await fetch(upload.upload_url, { method: "POST", body: randomBytes(123_456) });
        return Date.parse(last.expiresAt);
      });
      expect(hasUpload()).toBe(true);
      await sleep(expiresAt - Date.now());

      await withLimitedServer(data, async (client) => {
        await vi.waitUntil(() => !hasUpload(), { timeout: 60_000, interval: 200 });
        expect((await client.listEnvs()).environments).toEqual([]);
      });
    }));
});

test("queries succeed although their compiled statements total over 512 MB", async () => {
  await using server = await startServer();
  const client = new AgentDiff({ baseUrl: server.url });
  const conditions = ["assignee", "creator", "delegate", "team", "state", "project", "cycle", "projectMilestone"]
    .map((link) => `{ ${link}: { name: { eq: "a" } } }`)
    .concat(["labels", "subscribers"].map((link) => `{ ${link}: { some: { name: { eq: "a" } } } }`));
  const buildListQuery = (number) =>
    `a${number}: issues(filter: { or: [${conditions.filter((_, bit) => (number >> bit) & 1)}] }) { nodes { id } }`;

  // Each environment's 600 statements take about 15 MB.
  const urls = await runInParallel(48, async () => {
    return (await client.initEnv({ templateService: "linear", templateName: "linear_starter" })).environmentUrl;
  });
  for (let first = 400; first < 1000; first += 25) {
    const query = `{ ${Array.from({ length: 25 }, (_, index) => buildListQuery(first + index))} }`;
    const sendQuery = async (url) =>
      (await fetch(`${url}/graphql`, { method: "POST", body: JSON.stringify({ query }) })).json();
    for (const { errors } of await Promise.all(urls.map(sendQuery))) expect(errors).toBeUndefined();
  }
});

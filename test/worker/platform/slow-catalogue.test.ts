import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startHostedWorker } from "../../support/hosted.ts";
import { callPlatform, requestPlatform } from "../../support/server.ts";

let worker;
let url;
let d1;
const api = (method, path, body) => requestPlatform(method, path, body, { url });
const attempt = (method, path, body) => callPlatform(method, path, body, { url });

beforeAll(async () => {
  worker = await startHostedWorker();
  ({ url, database: d1 } = worker);
  await api("GET", "/health");
  // A local D1 is too fast for these races to occur.
  await worker.setFaults({ batchDelayMs: 300 });
});
afterAll(() => worker.dispose());

async function createEnvironmentWithUpload() {
  const env = await api("POST", "/initEnv", { templateService: "box", templateName: "box_starter" });
  const body = new FormData();
  body.append("attributes", JSON.stringify({ name: "a.txt", parent: { id: "0" } }));
  body.append("file", new Blob(["hello"]), "a.txt");
  const response = await (
    await fetch(`${url}${env.environmentUrl}/2.0/files/content`, { method: "POST", body })
  ).json();
  const download = async (other) =>
    (await fetch(`${url}${other.environmentUrl}/2.0/files/${response.entries[0].id}/content`)).text();
  return { id: env.environmentId, download };
}

/** Deletes an environment once the request just sent has read it. The list flushes it, which releases its files. */
async function deleteConcurrently(id) {
  await sleep(100);
  await api("DELETE", `/env/${id}`);
  await api("GET", "/env");
}

async function failWrites(event) {
  await d1.exec(`CREATE TRIGGER outage BEFORE ${event} BEGIN SELECT RAISE(ABORT, 'outage'); END`);
  const restore = () => d1.exec("DROP TRIGGER IF EXISTS outage");
  onTestFinished(restore);
  return restore;
}

const listLiveIds = async () => (await api("GET", "/env")).environments.map(({ environmentId }) => environmentId);

test("a template keeps its files when its environment is deleted while it is saved", async () => {
  const { id, download } = await createEnvironmentWithUpload();
  const saving = attempt("POST", "/templates/from-environment", { environmentId: id, service: "box", name: "saved" });
  await deleteConcurrently(id);
  const { status, body } = await saving;
  if (status === 200) expect(await download(await api("POST", "/initEnv", { templateId: body.id }))).toBe("hello");
  else expect(status).toBe(410);
});

test("a fork whose parent is deleted meanwhile has its files, or is not made", async () => {
  const before = await listLiveIds();
  const { id, download } = await createEnvironmentWithUpload();
  const forking = attempt("POST", `/env/${id}/fork`, {});
  await deleteConcurrently(id);
  const { status, body } = await forking;
  if (status === 201) expect(await download(body.environments[0])).toBe("hello");
  else expect([status, await listLiveIds()]).toEqual([410, before]);
});

test("a fork that cannot reference its files is not left behind", async () => {
  const { id } = await createEnvironmentWithUpload();
  const before = await listLiveIds();
  await failWrites("INSERT ON holds");
  expect((await attempt("POST", `/env/${id}/fork`, {})).status).toBe(500);
  expect(await listLiveIds()).toEqual(before);
});

test("a result survives a failed flush, and a later alarm flushes it", async () => {
  const { environmentId } = await api("POST", "/initEnv", { templateService: "slack", templateName: "slack_default" });
  const restore = await failWrites("INSERT ON runs");
  const { runId } = await api("POST", "/startRun", { envId: environmentId });
  await api("POST", "/evaluateRun", { runId, expectedOutput: { insert: [{ table: "messages" }] } });
  await api("DELETE", `/env/${environmentId}`);
  expect((await api("GET", "/runs")).partial).toBe(true);
  await sleep(3000);
  expect((await api("GET", `/results/${runId}`)).status).toBe("failed");
  await restore();
  const stored = () => d1.prepare("SELECT status FROM runs WHERE id = ?").bind(runId).first("status");
  await expect.poll(stored, { timeout: 60_000, interval: 500 }).toBe("failed");
});

test("an object in steady use flushes its runs without a request waiting for D1, and clears pending when idle", async () => {
  const { environmentId } = await api("POST", "/initEnv", { templateService: "slack", templateName: "slack_default" });
  const restore = await failWrites("UPDATE ON objects");
  const reported = () =>
    d1.prepare("SELECT count(*) AS count FROM runs WHERE environmentId = ?").bind(environmentId).first("count");
  while ((await reported()) === 0) {
    await api("POST", "/startRun", { envId: environmentId });
    await sleep(250);
  }
  await api("POST", "/startRun", { envId: environmentId });
  await restore();
  const pending = () => d1.prepare("SELECT count(*) AS count FROM objects WHERE pending").first("count");
  await expect.poll(pending, { timeout: 60_000, interval: 500 }).toBe(0);
});

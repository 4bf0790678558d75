import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { runCommand } from "../support/command.ts";
import { SLACK, startHostedWorker } from "../support/hosted.ts";
import { createMessageSpec, postMessage } from "../support/slack.ts";

const ADMIN_KEY = "admin";
const spec = createMessageSpec("hello");

let worker;
let admin;
let key;
let client;
beforeAll(async () => {
  worker = await startHostedWorker({ variables: { ADMIN_KEY } });
  admin = worker.client;
});
afterAll(() => worker.dispose());
beforeEach(async () => {
  key = await admin.createKey({ name: crypto.randomUUID() });
  client = new AgentDiff({ baseUrl: worker.url, apiKey: key.key });
});

const listRunIds = async () => (await client.listRuns()).runs.map(({ runId }) => runId);
const sumResultBytes = async () => (await worker.listObjects("results/")).reduce((sum, { size }) => sum + size, 0);
const runCli = (args, apiKey) => runCommand([...args, "--url", worker.url], { env: { AGENT_DIFF_API_KEY: apiKey } });

async function createEvaluatedRun(text = "hello") {
  const env = await client.openEnv(SLACK);
  await postMessage(env.environmentUrl, text);
  await env.evaluate(spec);
  return env;
}

test("re-evaluation frees the replaced result, even when other runs are stored with it", async () => {
  const bytesBefore = await sumResultBytes();
  const env = await client.openEnv(SLACK);
  const sumCurrentBytes = (column, id) =>
    worker.database.prepare(`SELECT sum(length) AS bytes FROM runs WHERE ${column} = ?`).bind(id).first("bytes");
  let firstResultBytes;
  for (let step = 0; step < 6; step += 1) {
    await postMessage(env.environmentUrl, `step ${step}`);
    const { runId } = await client.startRun({ envId: env.environmentId });
    await client.evaluateRun({ runId, expectedOutput: spec });
    await env.evaluate(spec);
    await client.listRuns();
    firstResultBytes ??= await sumCurrentBytes("id", env.runId);
  }
  // Only the first result, which shares its R2 object with another run's, may outlive its replacement.
  const expectedBytes = (await sumCurrentBytes("environmentId", env.environmentId)) + firstResultBytes;
  expect((await sumResultBytes()) - bytesBefore).toBeLessThanOrEqual(expectedBytes);
  expect((await client.getResultsForRun(env.runId)).diff.inserts).toHaveLength(6);
});

test.each(["unflushed", "flushed", "ended"])("deleteRun removes a run that is %s, for good", async (state) => {
  const bytesBefore = await sumResultBytes();
  const env = await createEvaluatedRun();
  if (state === "ended") await client.deleteEnv(env.environmentId);
  if (state !== "unflushed") await client.listRuns();

  await expect(admin.deleteRun(env.runId)).rejects.toMatchObject({ status: 403 });
  expect(await client.deleteRun(env.runId)).toEqual({ id: env.runId, status: "deleted" });
  await client.deleteEnv(env.environmentId);
  expect(await listRunIds()).toEqual([]);
  await expect(client.getResultsForRun(env.runId)).rejects.toMatchObject({ status: 404 });
  await expect(client.deleteRun(env.runId)).rejects.toMatchObject({ status: 404 });
  expect(await sumResultBytes()).toBe(bytesBefore);
});

test("deleting a run leaves the others that share its R2 object", async () => {
  const env = await createEvaluatedRun();
  const { runId } = await client.startRun({ envId: env.environmentId });
  await client.evaluateRun({ runId, expectedOutput: spec });
  await client.listRuns();
  await client.deleteRun(runId);
  expect((await client.getResultsForRun(env.runId)).passed).toBe(true);
});

test("prune deletes only the selected runs of ended environments", async () => {
  const [live, passed, failed] = [
    await createEvaluatedRun(),
    await createEvaluatedRun(),
    await createEvaluatedRun("x"),
  ];
  await Promise.all([passed, failed].map(({ environmentId }) => client.deleteEnv(environmentId)));
  const before = "2999-01-01T00:00:00Z";
  expect((await client.pruneRuns({ before: "2020-01-01T00:00:00Z" })).runCount).toBe(0);
  expect((await client.pruneRuns({ before, dryRun: true })).runCount).toBe(2);
  expect((await admin.pruneRuns({ before })).runCount).toBe(0);
  await expect(client.pruneRuns({ before, dry_run: true })).rejects.toMatchObject({ status: 400 });
  await expect(client.pruneRuns({ before, keyId: key.id })).rejects.toMatchObject({ status: 403 });
  expect((await runCli(["prune"], key.key)).stderr).toContain("choose what to delete");

  expect((await runCli(["prune", "--older-than", "0s", "--status", "failed"], key.key)).stdout).toMatch(
    "Deleted 1 run ",
  );
  expect(await listRunIds()).toEqual([passed.runId, live.runId]);
  await client.pruneRuns({ before });
  expect(await listRunIds()).toEqual([live.runId]);
});

test("the admin can delete a key's environments and runs once it is revoked", async () => {
  const environments = [await createEvaluatedRun(), await createEvaluatedRun(), await createEvaluatedRun()];
  await expect(admin.deleteEnv(environments[0].environmentId)).rejects.toMatchObject({ status: 403 });
  await expect(admin.deleteKeyEnvironments(key.id)).rejects.toMatchObject({ status: 409 });

  await admin.revokeKey(key.id);
  await admin.deleteEnv(environments[0].environmentId);
  const { stdout } = await runCli(["keys", "revoke", key.name, "--delete-environments"], ADMIN_KEY);
  expect(stdout).toContain("Deleted 2 environments");
  for (const env of environments) expect((await postMessage(env.environmentUrl, "x")).error).toContain("deleted");

  const pruned = await runCli(["prune", "--older-than", "0s", "--key", key.name, "--orphans"], ADMIN_KEY);
  expect(pruned.stdout).toMatch(/Deleted 3 runs.*Deleted 0 unreferenced objects/s);
});

test("only unreferenced objects of the catalogue that are over an hour old are orphans", async () => {
  await createEvaluatedRun();
  await client.listRuns();
  const listKeys = async () => (await worker.listObjects()).map(({ key }) => key);
  await worker.bucket.put("unrelated", "x");
  const expectedKeys = await listKeys();
  for (const orphan of ["results/old", "files/old.0", "templates/old"]) await worker.bucket.put(orphan, "12345");
  expect((await admin.pruneOrphans({})).objectCount).toBe(0);

  await worker.injectFaults({ objectAgeMs: 7_200_000 });
  expect((await admin.pruneOrphans({ dryRun: true })).objectCount).toBe(3);
  expect(await admin.pruneOrphans({})).toEqual({ objectCount: 3, byteCount: 15, nextCursor: null });
  expect(await listKeys()).toEqual(expectedKeys);
});

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { findLockOwner } from "../../src/server/data-lock.ts";
import { BOX, SLACK, uploadToBox } from "../support/hosted.ts";
import { hasShared, sharedPath } from "../support/shared.ts";
import { createMessageSpec, createMinimalWorkspace, getAddedTexts, postMessage } from "../support/slack.ts";
import { startS3Server } from "./s3-server.ts";

const ADMIN_KEY = "the-cluster-test-admin-key";

let directory;
let s3;
const processes = [];
let first;
let second;

async function startInstance(name) {
  const data = join(directory, name);
  const args = ["serve", "--port=0", `--data=${data}`, `--cluster=${s3.bucket}`, "--cluster-address=127.0.0.1:0"];
  const env = { PATH: process.env.PATH, ...s3.env, AGENT_DIFF_ADMIN_KEY: ADMIN_KEY };
  const child = spawn(process.execPath, ["dist/cli/main.js", ...args], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  processes.push({ child, exited });
  const failed = exited.then(() => Promise.reject(new Error(`instance ${name} exited`)));
  const url = /http:\S+/.exec(await Promise.race([once(child.stdout, "data"), failed]))[0];
  return { url, data, exited, client: new AgentDiff({ baseUrl: url, apiKey: ADMIN_KEY, maxRetries: 0 }) };
}

/** A replica's URL on another instance. */
const getReplicaUrl = (instance, { environmentUrl }) => instance.url + new URL(environmentUrl).pathname;

beforeAll(async () => {
  directory = mkdtempSync(join(tmpdir(), "agent-diff-cluster-"));
  s3 = await startS3Server(directory);
  // Both migrate and seed the catalogue at once. The first to reach it becomes its leader.
  [first, second] = await Promise.all([startInstance("first"), startInstance("second")]);
});

afterAll(async () => {
  for (const { child } of processes) child.kill();
  await Promise.all(processes.map(({ exited }) => exited));
  await s3?.stop();
  rmSync(directory, { recursive: true, force: true });
});

test("episodes of each built-in suite are played on one instance and graded on the other", async () => {
  const { testSuites } = await first.client.listTestSuites();
  expect(testSuites.length).toBeGreaterThan(3);
  for (const suite of testSuites) {
    const { tests } = await second.client.getTestSuite(suite.id, { expand: true });
    for (const [index, { id: testId, name, solution }] of tests.slice(0, 2).entries()) {
      const [player, grader] = index === 0 ? [first, second] : [second, first];
      await using env = await player.client.openEnv({ testId });
      await env.play(solution);
      expect((await grader.client.evaluateRun({ runId: env.runId })).passed, name).toBe(true);
    }
  }
});

test.runIf(hasShared)("the public benchmark is imported through one instance, and replayed through both", async () => {
  const env = { AGENT_DIFF_API_KEY: ADMIN_KEY };
  const runNode = (...args) => promisify(execFile)(process.execPath, args, { env });
  await runNode("dist/cli/main.js", "import", sharedPath("agent-diff-bench"), "--url", first.url);
  const replay = ({ url }, file) => runNode(sharedPath("tools/replay.mjs"), "--url", url, sharedPath("episodes", file));
  const outputs = await Promise.all([replay(first, "box/wrong.jsonl"), replay(second, "slack/wrong.jsonl")]);
  for (const { stdout } of outputs) expect(stdout).toMatch(/\b([1-9]\d*) of \1 episodes match/);
});

test("a revoked key is rejected by the other instance at once", async () => {
  const { id, key } = await first.client.createKey({ name: "team" });
  const client = new AgentDiff({ baseUrl: second.url, apiKey: key });
  const revocation = first.client.revokeKey(id);
  // Keeps the key in the other instance's cache for as long as possible.
  while (await client.getCaller().catch(() => undefined)) {
    if (await Promise.race([revocation.then(() => true), false])) break;
  }
  await revocation;
  await expect(client.getCaller()).rejects.toMatchObject({ status: 401 });
});

test("a replaced or deleted template takes effect on the other instance at once", async () => {
  const createVersion = (version) => {
    const tables = { ...createMinimalWorkspace(), teams: [{ team_id: "T1", team_name: version }] };
    return first.client.createTemplate({ service: "slack", name: "versioned", version, defaultUser: "U1", tables });
  };
  const readTeamName = async () => {
    await using env = await second.client.openEnv({ templateService: "slack", templateName: "versioned" });
    return (await second.client.getTable(env.environmentId, "teams")).rows[0].team_name;
  };
  await createVersion("v1");
  expect(await readTeamName()).toBe("v1");
  const { id } = await createVersion("v2");
  expect(await readTeamName()).toBe("v2");
  await first.client.deleteTemplate(id);
  expect(await readTeamName()).toBe("v1");
});

test("instances that claim the same idle objects never share one", async () => {
  for (let round = 0; round < 3; round += 1) {
    const instances = Array.from({ length: 12 }, (_, index) => (index % 2 ? first : second));
    const environments = await Promise.all(instances.map(({ client }) => client.openEnv(SLACK)));
    await Promise.all(environments.map((env) => postMessage(env.environmentUrl, env.environmentId)));
    for (const env of environments) expect(getAddedTexts(await env.diff())).toEqual([env.environmentId]);
    // One isolate now has each object as a hint, and the flush offers the same objects to the other through D1.
    const deleter = round % 2 ? first : second;
    await Promise.all(environments.map(({ environmentId }) => deleter.client.deleteEnv(environmentId)));
    expect((await first.client.listEnvs()).environments).toEqual([]);
  }
});

test("after kill -9 of an instance, the other has every acknowledged write, run and result", async () => {
  const box = await first.client.initEnv(BOX);
  const content = Buffer.alloc(3_000_000, "file");
  const download = await uploadToBox(box.environmentUrl, content);
  const environments = [];
  for (let index = 0; index < 8; index += 1) {
    const env = await (index % 2 ? first : second).client.openEnv(SLACK);
    await postMessage(getReplicaUrl(first, env), "graded");
    await first.client.evaluateRun({ runId: env.runId, expectedOutput: createMessageSpec("graded") });
    const { runId: openRunId } = await first.client.startRun({ envId: env.environmentId });
    environments.push({ env, openRunId, acknowledged: [] });
  }

  // The writers run until the kill, which comes in the middle of their requests.
  const { pid } = findLockOwner(first.data);
  const write = async ({ env, acknowledged }, writerIndex) => {
    for (let index = 0; index < 1000; index += 1) {
      const response = await postMessage(getReplicaUrl(first, env), `write ${index}`).catch(() => undefined);
      if (!response?.ok) return;
      acknowledged.push(`write ${index}`);
      if (writerIndex === 0 && index === 10) process.kill(-pid, "SIGKILL");
    }
  };
  await Promise.all(environments.map(write));
  await first.exited;

  const { client } = second;
  const retryUntilTakeover = { timeout: 120_000, interval: 1000 };
  await expect.poll(() => client.listRuns().then(({ partial }) => partial), retryUntilTakeover).toBeUndefined();
  const { runs } = await client.listRuns({ limit: 16 });
  expect(runs.map(({ runId }) => runId).sort()).toEqual(
    environments.flatMap(({ env, openRunId }) => [env.runId, openRunId]).sort(),
  );
  for (const { env, openRunId, acknowledged } of environments) {
    expect((await client.getResultsForRun(env.runId)).passed).toBe(true);
    const texts = getAddedTexts((await client.diffRun({ runId: openRunId })).diff);
    expect(texts.slice(0, acknowledged.length)).toEqual(acknowledged);
    expect(texts.length).toBeLessThanOrEqual(acknowledged.length + 1);
  }
  expect((await download(getReplicaUrl(second, box))).equals(content)).toBe(true);
  expect((await postMessage((await client.initEnv(SLACK)).environmentUrl, "after")).ok).toBe(true);
});

import { expect, onTestFinished, test } from "vitest";
import { createTempDirectory } from "../../support/command.ts";
import { SLACK, startHostedWorker } from "../../support/hosted.ts";
import { getAddedTexts, postMessage } from "../../support/slack.ts";

const POLL_OPTIONS = { timeout: 60_000, interval: 200 };
const LIVE_OBJECTS = "objects WHERE environment IS NOT NULL";

const startEmbeddedWorker = (options) => startHostedWorker({ variables: { EMBEDDED: true }, ...options });

test("an environment of the previous process expires although D1 fails at start", async () => {
  const data = createTempDirectory();
  const previous = await startEmbeddedWorker({ data });
  const { environmentId } = await previous.client.initEnv(SLACK);
  await previous.client.listEnvs();
  await previous.client.setTtl(environmentId, { ttlSeconds: 2 });
  await previous.dispose();

  const worker = await startEmbeddedWorker({ data });
  onTestFinished(() => worker.dispose());
  const faults = { error: "D1_ERROR: D1 DB is overloaded." };
  await worker.setFaults(faults);
  // The first request starts the periodic tasks. This one reads no table, so the first query is theirs.
  await fetch(`${worker.url}/missing`);
  await expect.poll(() => worker.setFaults(faults), POLL_OPTIONS).not.toEqual([]);
  expect(await worker.countRows(LIVE_OBJECTS)).toBe(1);

  await worker.setFaults({});
  await expect.poll(() => worker.countRows(LIVE_OBJECTS), POLL_OPTIONS).toBe(0);
});

test("low memory closes objects, and they reopen with their writes", async () => {
  let isLow = false;
  const worker = await startEmbeddedWorker({ functions: { MEMORY: async () => ({ isLow }) } });
  onTestFinished(() => worker.dispose());
  const countOpenings = async () => (await fetch(`${worker.url}/objects/opened`)).json();
  const environments = [];
  for (let index = 0; index < 34; index += 1) {
    environments.push(await worker.client.openEnv(SLACK));
    await postMessage(environments[index].environmentUrl, `message ${index}`);
  }
  const readAndCountOpenings = async () => {
    for (const [index, environment] of environments.entries())
      expect(getAddedTexts(await environment.diff())).toEqual([`message ${index}`]);
    return countOpenings();
  };
  expect(await readAndCountOpenings()).toBe(environments.length);

  isLow = true;
  await expect.poll(readAndCountOpenings, POLL_OPTIONS).toBeGreaterThan(environments.length);
  await readAndCountOpenings();
});

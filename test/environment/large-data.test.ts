import { expect, onTestFinished, test } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { scenario } from "../support/scenarios/slack.ts";
import { serverUrl } from "../support/server.ts";
import {
  callSlack,
  createMinimalWorkspace,
  createUniqueName,
  GENERAL,
  getAddedTexts,
  postMessage,
} from "../support/slack.ts";

const client = new AgentDiff({ baseUrl: serverUrl });

async function openWithTables(tables) {
  const name = createUniqueName("large");
  await client.createTemplate({ service: "slack", name, tables });
  return client.openEnv({ templateService: "slack", templateName: name });
}

async function createForks(parent, count) {
  const { environments } = await client.forkEnv(parent.environmentId, { count });
  onTestFinished(() => Promise.all(environments.map(({ environmentId }) => client.deleteEnv(environmentId))));
  return environments;
}

const countRows = async ({ environmentId }, tableName) =>
  (await client.listTables(environmentId)).tables.find(({ name }) => name === tableName).rowCount;

test("concurrent first requests load a large table once, in an environment and in its fork", async () => {
  const messages = Array.from({ length: 3500 }, (_, index) => ({
    message_id: `${1_700_000_000 + index}.000100`,
    channel_id: GENERAL,
    user_id: "U1",
    message_text: `Message ${index}`,
  }));
  await using parent = await openWithTables({ ...createMinimalWorkspace(), messages });
  await Promise.all(["a", "b", "c"].map((text) => postMessage(parent.environmentUrl, text)));
  expect((await client.listRequests(parent.environmentId)).requests).toHaveLength(3);

  const [fork] = await createForks(parent, 1);
  await Promise.all(["d", "e"].map((text) => postMessage(fork.environmentUrl, text)));
  const { diff } = await client.diffRun({ runId: fork.runs[0].runId });
  expect(getAddedTexts(diff).toSorted()).toEqual(["a", "b", "c", "d", "e"]);
  expect([await countRows(parent, "messages"), await countRows(fork, "messages")]).toEqual([3503, 3505]);
});

test("a fork with a long change log equals its parent, and an unused one leaves nothing in its object", async () => {
  const { tables, steps } = scenario.createBulkWrite(3000);
  await using parent = await openWithTables(tables);
  await parent.play(steps);
  const [unused] = await createForks(parent, 1);
  await client.deleteEnv(unused.environmentId);

  const [fork] = await createForks(parent, 1);
  const [nested] = await createForks(fork, 1);
  const expected = (await client.diffRun({ runId: parent.runId })).diff;
  expect(expected.inserts.length).toBeGreaterThanOrEqual(3000);
  for (const { runs } of [nested, fork])
    expect((await client.diffRun({ runId: runs[0].runId })).diff).toEqual(expected);

  await client.resetEnv(fork.environmentId);
  expect(await countRows(fork, "channel_members")).toBe(tables.channel_members.length);
  expect((await callSlack(fork.environmentUrl, "conversations.members", { channel: "C0" })).members).toEqual(["U0"]);
});

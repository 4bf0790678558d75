import { expect, test } from "vitest";
import { routes } from "../../src/protocol/routes.ts";
import { callPlatform, openEnvironment, requestPlatform, serverUrl } from "../support/server.ts";
import { callSlack, createMessageSpec, GENERAL, getAddedTexts, postMessage } from "../support/slack.ts";

const CLOCK = "2030-05-06T07:00:00.000Z";
const open = (options) => openEnvironment("slack", "slack_default", { seed: "s", clock: CLOCK, ...options });
const createChannel = async (url) => (await callSlack(url, "conversations.create", { name: "fresh" })).channel;

test("reset goes back and forward between checkpoints, and open runs stay open", async () => {
  const { id, url, diff } = await open();
  const checkpoint = async () => (await requestPlatform("POST", `/env/${id}/checkpoints`, {})).checkpointId;
  const resetTo = async (checkpointId) => {
    await requestPlatform("POST", `/env/${id}/reset`, { checkpointId });
    return getAddedTexts(await diff());
  };
  await postMessage(url, "a");
  const first = await checkpoint();
  await postMessage(url, "b");
  const second = await checkpoint();
  await postMessage(url, "c");

  expect(await resetTo(second)).toEqual(["a", "b"]);
  expect(await resetTo(first)).toEqual(["a"]);
  await postMessage(url, "d");
  expect(await resetTo()).toEqual([]);
  expect(await resetTo(second)).toEqual(["a", "b"]);
  expect(await resetTo(second)).toEqual(["a", "b"]);
  expect(await resetTo()).toEqual([]);
  expect(await resetTo(first)).toEqual(["a"]);
  expect(getAddedTexts((await requestPlatform("POST", "/diffRun", { envId: id, beforeSuffix: "start" })).diff)).toEqual(
    ["a"],
  );
});

test("a run that began after the point of a reset sees the undoing as change", async () => {
  const { id, url } = await open();
  await postMessage(url, "before the run");
  const { runId } = await requestPlatform("POST", "/startRun", { envId: id });
  await requestPlatform("POST", `/env/${id}/reset`);
  expect((await requestPlatform("POST", "/diffRun", { runId })).diff.deletes).toMatchObject([
    { message_text: "before the run" },
  ]);
});

test("reset restores the clock and the id sequence", async () => {
  const { id, url, advanceClock } = await open();
  const first = await createChannel(url);
  await advanceClock(3600);
  expect((await requestPlatform("POST", `/env/${id}/reset`)).now).toBe(CLOCK);
  expect(await createChannel(url)).toEqual(first);
});

test("the seed decides generated ids, and reads and refusals do not use them up", async () => {
  const [one, same, other, unseeded] = [
    await open(),
    await open(),
    await open({ seed: "t" }),
    await open({ seed: null }),
  ];
  await callSlack(same.url, "conversations.list");
  await callSlack(same.url, "conversations.create", { name: "general" });
  const ids = [];
  for (const { url } of [one, same, other, unseeded]) ids.push((await createChannel(url)).id);
  expect(ids[1]).toBe(ids[0]);
  expect(new Set(ids).size).toBe(3);
});

test("forks start from the parent's present, are independent, and are graded from the trunk's start", async () => {
  const trunk = await open();
  await postMessage(trunk.url, "shared");
  const { environments } = routes.forkEnv.response.parse(
    await requestPlatform("POST", `/env/${trunk.id}/fork`, { count: 6 }),
  );
  expect(new Set(environments.map(({ environmentId }) => environmentId)).size).toBe(6);
  const channel = await createChannel(trunk.url);
  await requestPlatform("DELETE", `/env/${trunk.id}`);

  for (const [index, { environmentId, environmentUrl, runs }] of environments.entries()) {
    expect(await createChannel(serverUrl + environmentUrl)).toEqual(channel);
    await postMessage(serverUrl + environmentUrl, `branch ${index}`);
    expect(runs).toMatchObject([{ parentRunId: trunk.runId }]);
    const { runId } = runs[0];
    expect(
      (await requestPlatform("POST", "/evaluateRun", { runId, expectedOutput: createMessageSpec("shared") })).passed,
    ).toBe(true);
    const result = await requestPlatform("GET", `/results/${runId}`);
    expect(getAddedTexts(result.diff)).toEqual(["shared", `branch ${index}`]);
    expect(result.requests.map(({ sequence }) => sequence)).toEqual([1, 2, 3]);
    await requestPlatform("POST", `/env/${environmentId}/reset`);
    expect((await requestPlatform("POST", "/diffRun", { runId })).diff.inserts).toEqual([]);
    await requestPlatform("DELETE", `/env/${environmentId}`);
  }
  expect((await callPlatform("POST", `/env/${(await open()).id}/fork`, { count: 65 })).body.detail).toMatch(
    /limit is 64/,
  );
});

test.each([CLOCK, null])("advancing the clock (%s) makes scheduled things happen", async (clock) => {
  const { id, url, diff, advanceClock } = await open({ clock });
  const start = Date.parse((await requestPlatform("GET", `/env/${id}`)).now);
  await callSlack(url, "chat.scheduleMessage", {
    channel: GENERAL,
    text: "later",
    post_at: Math.floor(start / 1000) + 7200,
  });
  await advanceClock(3600);
  expect(getAddedTexts(await diff())).toEqual([]);
  const to = new Date(start + 7300_000).toISOString();
  expect((await requestPlatform("POST", `/env/${id}/clock`, { to })).now >= to).toBe(true);
  expect(getAddedTexts(await diff())).toEqual(["later"]);
  expect((await callPlatform("POST", `/env/${id}/clock`, { to: "2001-01-01T00:00:00Z" })).body.detail).toMatch(
    /Invalid "to": 2001.* is earlier than/,
  );
  expect((await callPlatform("POST", `/env/${id}/clock`, { seconds: 1e300 })).body.detail).toMatch(/between the years/);
});

import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { playSteps } from "../../src/sdk/steps.ts";
import { client, createSlackStep, deliverPendingEvents, openEnv } from "../support/events.ts";
import { startHostedWorker } from "../support/hosted.ts";
import { callPlatform } from "../support/server.ts";
import { createMinimalWorkspace, createUniqueName, GENERAL } from "../support/slack.ts";

const BOT = "U01AGENBOT9";
const MAYA = { userId: "U02MAYA0001" };
const CLOCK = "2027-03-01T09:00:00Z";

const openSlack = (options) => openEnv("slack", "slack_default", options);
const post = (text) => createSlackStep("chat.postMessage", { channel: GENERAL, text }, { ts: "ts" });
const listTexts = ({ events }) => events.map(({ payload }) => payload.event.text);

const createColleague = (delay) => ({
  service: "slack",
  ...MAYA,
  when: { diff_type: "added", entity: "messages", where: { message_text: "ping" } },
  delay,
  repeat: 20,
  steps: [post("pong {{message_id}}")],
});

test("a mention is an event with no set-up, and reading events changes no diff", async () => {
  const env = await openSlack({ clock: CLOCK });
  await env.play([post(`<@${BOT}> hello`)], MAYA);
  await env.play([post("Hello")]);
  const diff = await env.diff();
  const { events } = await env.listEvents();
  expect(events.map(({ sequence, type }) => `${sequence} ${type}`)).toEqual([
    "1 message",
    "2 app_mention",
    "3 message",
  ]);
  expect(events[1]).toMatchObject({
    service: "slack",
    time: "2027-03-01T09:00:00.000Z",
    payload: { type: "event_callback", event: { user: MAYA.userId, channel: GENERAL, text: `<@${BOT}> hello` } },
  });
  expect(await env.diff()).toEqual(diff);
});

test("a payload has the rows as its write left them, however late it is read", async () => {
  const env = await openSlack();
  const message = { channel: GENERAL, ts: "{{ts}}" };
  await env.play([
    post("first"),
    createSlackStep("chat.update", { ...message, text: "second" }),
    createSlackStep("chat.delete", message),
  ]);
  expect((await env.listEvents()).events.map(({ payload }) => payload.event)).toMatchObject([
    { text: "first" },
    { subtype: "message_changed", message: { text: "second" }, previous_message: { text: "first" } },
    { subtype: "message_deleted", previous_message: { text: "second" } },
  ]);
});

test("pages join to the whole list, and bad parameters are rejected", async () => {
  const env = await openSlack();
  await env.play(["a", "b", "c"].map(post));
  const first = await env.listEvents({ limit: 2 });
  const second = await env.listEvents({ limit: 2, cursor: first.nextCursor });
  expect([listTexts(first), listTexts(second), second.nextCursor]).toEqual([["a", "b"], ["c"], null]);
  await expect(env.listEvents({ cursor: "x" })).rejects.toThrow("invalid cursor");
  await expect(env.listEvents({ service: "box" })).rejects.toThrow("this environment has no box");
  await expect(env.listEvents({ waitSeconds: 61 })).rejects.toThrow("waitSeconds");
  expect((await env.listEvents({ cursor: "3", waitSeconds: 0.05 })).events).toEqual([]);
});

test("a waiting reader sees a write, a colleague's delayed reply and a due job, with no other request", async () => {
  const env = await openSlack({ actors: [createColleague({ seconds: 0.2 })] });
  const waitForTexts = async (cursor) => listTexts(await env.listEvents({ cursor, limit: 1, waitSeconds: 60 }));
  const waiting = [waitForTexts("0"), waitForTexts("1")];
  await env.play([post("ping")]);
  expect(await Promise.all(waiting)).toEqual([["ping"], [expect.stringContaining("pong")]]);

  const post_at = Math.floor(Date.now() / 1000) + 3600;
  await env.play([createSlackStep("chat.scheduleMessage", { channel: GENERAL, text: "later", post_at })]);
  const scheduled = waitForTexts("2");
  await client.advanceClock(env.environmentId, { to: new Date(post_at * 1000 - 200).toISOString() });
  expect(await scheduled).toEqual(["later"]);
});

test("a waiting reader is told when its environment is deleted, and the next environment has no events", async () => {
  const env = await openSlack();
  await env.play([post("a")]);
  await env.listEvents();
  const waiting = callPlatform("GET", `/env/${env.environmentId}/events?cursor=1&waitSeconds=60`);
  await env.close();
  expect((await waiting).status).toBe(410);
  expect((await (await openSlack()).listEvents()).events).toEqual([]);
});

test("a reset or a fork restores which events have been delivered", async () => {
  const env = await openSlack();
  const id = env.environmentId;
  const takeText = async (envId) => (await client.startDelivery(envId)).delivery?.event.payload.event.text;
  await env.play([post("a"), post("b")]);
  expect(await takeText(id)).toBe("a");
  const { checkpointId } = await client.createCheckpoint(id);
  const [fork] = (await client.forkEnv(id)).environments;
  expect([await takeText(id), await takeText(id)]).toEqual(["b", undefined]);
  await client.resetEnv(id, { checkpointId });
  const retry = { sequence: 2, count: 1, failure: "status" };
  expect((await client.startDelivery(id, { retry })).delivery).toBeNull();
  expect([await takeText(id), await takeText(fork.environmentId)]).toEqual(["b", "b"]);
  await client.deleteEnv(fork.environmentId);
});

test("the same actions give the same events and replies after a fork or a reset, whenever events are read", async () => {
  const message = { channel: GENERAL, timestamp: "{{ts}}", ts: "{{ts}}" };
  const actions = {
    ping: (env) => env.play([post("ping")]),
    mention: (env) =>
      env.play([post(`<@${BOT}>`), createSlackStep("reactions.add", { ...message, name: "eyes" })], MAYA),
    edit: (env) => env.play([post("draft"), createSlackStep("chat.update", { ...message, text: "final" })]),
    remove: (env) => env.play([post("oops"), createSlackStep("chat.delete", message)]),
    command: (env) => env.play([createSlackStep("chat.command", { channel: GENERAL, command: "/x" })], MAYA),
    advance: (env) => client.advanceClock(env.environmentId, { seconds: 40 }),
    read: (env) => client.listEvents(env.environmentId),
  };
  const actionList = fc.array(fc.constantFrom(...Object.keys(actions)), { minLength: 2, maxLength: 6 });
  const env = await openSlack({ seed: 7, clock: CLOCK, actors: [createColleague({ seconds: 60, requests: 2 })] });

  async function playEpisode(environment, names) {
    const { environmentId } = environment;
    const play = async (steps, user) =>
      playSteps(
        user ? { services: [await client.actAs(environmentId, { service: "slack", ...user })] } : environment,
        steps,
      );
    for (const name of names) await actions[name]({ environmentId, play });
    const { events } = await client.listEvents(environmentId, { limit: 1000 });
    const { diff } = await client.diffRun({ envId: environmentId, beforeSuffix: "start" });
    return JSON.stringify({ events, diff }).replaceAll(environmentId, "");
  }

  let replyCount = 0;
  const property = fc.asyncProperty(actionList, actionList, actionList, async (prefix, suffix, detour) => {
    const id = env.environmentId;
    await client.resetEnv(id);
    await playEpisode(env, prefix);
    const { checkpointId } = await client.createCheckpoint(id);
    const [fork] = (await client.forkEnv(id)).environments;
    const expected = await playEpisode(env, suffix);
    const end = await client.createCheckpoint(id);
    replyCount += expected.split("pong").length - 1;
    expect(await playEpisode(fork, suffix)).toBe(expected);
    await client.deleteEnv(fork.environmentId);

    await client.resetEnv(id, { checkpointId });
    await playEpisode(env, detour);
    await client.resetEnv(id, { checkpointId: end.checkpointId });
    expect(await playEpisode(env, [])).toBe(expected);
    await client.resetEnv(id);
    const withoutReads = [...prefix, ...suffix].filter((name) => name !== "read");
    expect(await playEpisode(env, withoutReads)).toBe(expected);
  });
  await fc.assert(property, { seed: 22, numRuns: 8 });
  expect(replyCount).toBeGreaterThan(0);
});

test("a hosted server needs the owner's key, delivers events, and stops a full log without stopping writes", async () => {
  const worker = await startHostedWorker({ variables: { ADMIN_KEY: "a".repeat(32), MAX_MEGABYTES: 1 } });
  onTestFinished(() => worker.dispose());
  const env = await worker.client.openEnv({ templateService: "slack", templateName: "slack_default" });
  const path = `/env/${env.environmentId}/events`;
  expect((await callPlatform("GET", path, undefined, { url: worker.url })).status).toBe(401);
  const attachments = Array(40).fill({ text: "x".repeat(2500) });
  const [{ body }] = await env.play([
    createSlackStep("chat.postMessage", { channel: GENERAL, text: "Long", attachments }),
  ]);
  expect(await deliverPendingEvents(env)).toHaveLength(1);

  // A pin is a small row, and its event has the whole message.
  const togglePin = ["add", "remove"].map((verb) =>
    createSlackStep(`pins.${verb}`, { channel: GENERAL, timestamp: body.ts }),
  );
  await env.play(Array(6).fill(togglePin).flat());
  expect((await env.listEvents()).events).toHaveLength(11);
  await expect(env.listEvents({ cursor: "11" })).rejects.toThrow("event log is over the limit of 1 MB");
  await env.play([post("Still writable")]);
});

test("a fork derives its events although that needs a table that it has not loaded", async () => {
  // Only a table of over 500 rows is loaded asynchronously.
  const users = Array.from({ length: 600 }, (_, index) => ({
    user_id: `U${index}`,
    username: `u${index}`,
    email: `u${index}@example.com`,
  }));
  const template = {
    service: "slack",
    name: createUniqueName("large"),
    tables: { ...createMinimalWorkspace(), users },
  };
  const env = await openEnv("slack", (await client.createTemplate(template)).templateName);
  const setStatus = (status_text) => createSlackStep("users.profile.set", { profile: { status_text } });
  await env.play([setStatus("a"), setStatus("b")]);
  const [fork] = (await client.forkEnv(env.environmentId)).environments;
  onTestFinished(() => client.deleteEnv(fork.environmentId));
  const { events } = await client.listEvents(fork.environmentId);
  expect(events.map(({ payload }) => payload.event.user.profile.status_text)).toEqual(["a", "b"]);
});

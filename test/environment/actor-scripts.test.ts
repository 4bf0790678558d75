import * as fc from "fast-check";
import { expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/client.ts";
import { serverUrl } from "../support/server.ts";
import { callSlack, createMessageSpec, createUniqueName, GENERAL, postMessage } from "../support/slack.ts";

const NOOR = "U02NOOR0006";
const CLOCK = "2030-01-01T00:00:00Z";
const SLACK = { templateService: "slack", templateName: "slack_default" };
const client = new AgentDiff({ baseUrl: serverUrl });
const openSlack = (...actors) => client.openEnv({ ...SLACK, seed: 1, clock: CLOCK, actors });
const matchMessage = (text) => ({
  diff_type: "added",
  entity: "messages",
  where: { message_text: { contains: text } },
});
const createPostStep = (json) => ({
  method: "POST",
  path: "/api/chat.postMessage",
  json: { channel: GENERAL, ...json },
});
const createScript = (trigger, text, options = {}) => ({
  service: "slack",
  userId: NOOR,
  when: matchMessage(trigger),
  steps: [createPostStep({ text })],
  ...options,
});

/** Sends one request as the agent, and returns the new messages of the channel, oldest first. */
async function listMessages({ environmentUrl }) {
  const oldest = Date.parse(CLOCK) / 1000 - 1;
  return (await callSlack(environmentUrl, "conversations.history", { channel: GENERAL, oldest })).messages.toReversed();
}
const listTexts = async (env) => (await listMessages(env)).map(({ text }) => text);

test("a colleague replies with the triggering row's values, and is not graded as the agent", async () => {
  const steps = [
    { ...createPostStep({ thread_ts: "{{message_id}}", text: "Re: {{message_text}}" }), save: { ts: "ts" } },
    {
      method: "POST",
      path: "/api/reactions.add",
      json: { channel: "{{channel_id}}", timestamp: "{{ts}}", name: "tada" },
    },
  ];
  await using env = await openSlack(createScript("approve", "", { steps }));
  const question = 'Can you "approve" {{ts}}?';
  const { ts } = await postMessage(env.environmentUrl, question);
  const { messages } = await callSlack(env.environmentUrl, "conversations.replies", { channel: GENERAL, ts });
  expect(messages.slice(1)).toMatchObject([{ user: NOOR, text: `Re: ${question}`, reactions: [{ name: "tada" }] }]);
  expect(await env.evaluate({ closedWorld: true, ...createMessageSpec(question) })).toMatchObject({ reward: 1 });
});

test("a delay counts the agent's requests, or clock time, and a script can run at a time", async () => {
  await using env = await openSlack(
    createScript("ping", "after an hour", { delay: { seconds: 3600 } }),
    createScript("ping", "after two requests", { delay: { requests: 2 } }),
    createScript("", "at half past", { when: "2030-01-01T00:30:00Z" }),
  );
  await postMessage(env.environmentUrl, "ping");
  expect([await listTexts(env), await listTexts(env)]).toEqual([["ping"], ["ping"]]);
  expect(await listTexts(env)).toEqual(["ping", "after two requests"]);
  await client.advanceClock(env.environmentId, { seconds: 3600 });
  expect((await listTexts(env)).slice(2)).toEqual(["at half past", "after an hour"]);
});

test("repeat bounds a script, also one that triggers itself", async () => {
  const when = { ...matchMessage("echo"), actor: "any" };
  await using env = await openSlack(createScript("", "echo", { when, repeat: 3 }), createScript("echo", "once"));
  await postMessage(env.environmentUrl, "echo");
  await postMessage(env.environmentUrl, "echo");
  expect(await listTexts(env)).toEqual(["echo", "echo", "once", "echo", "echo", "echo"]);
});

test("a rejected step ends its script and is logged, and a row's text stays in its path segment", async () => {
  const steps = [{ method: "POST", path: "/api/{{message_text}}" }, createPostStep({ text: "unreachable" })];
  await using env = await openSlack(createScript("chat", "", { steps }));
  const text = `chat.postMessage?channel=${GENERAL}&text=injected`;
  await postMessage(env.environmentUrl, text);
  expect(await listTexts(env)).toHaveLength(1);
  expect((await client.listRequests(env.environmentId)).requests[1]).toMatchObject({
    actor: `user:${NOOR}`,
    refused: true,
  });
});

test("a test's actors apply to its environments", async () => {
  const tests = [{ name: "ask", actors: [createScript("ping", "pong")], ...createMessageSpec("ping") }];
  const { id } = await client.createTestSuite({ name: createUniqueName("actors"), ...SLACK, tests });
  const [{ id: testId }] = (await client.getTestSuite(id, { expand: true })).tests;
  await using env = await client.openEnv({ testId, clock: CLOCK });
  await postMessage(env.environmentUrl, "ping");
  expect(await listTexts(env)).toEqual(["ping", "pong"]);
});

test("a script runs in a service other than its trigger's", async () => {
  const linear = { templateService: "linear", templateName: "linear_default" };
  const when = { diff_type: "changed", entity: "linear.issues", expected_changes: { title: { to: "Renamed" } } };
  const actors = [createScript("", "{{identifier}} is now {{title}}", { when })];
  await using env = await client.openEnv({ templates: [SLACK, linear], clock: CLOCK, actors });
  const queryLinear = async (query) => {
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query }),
    };
    return (await (await fetch(`${env.services[1].url}/graphql`, request)).json()).data;
  };
  const [issue] = (await queryLinear("{ issues { nodes { id identifier } } }")).issues.nodes;
  await queryLinear(
    `mutation { issueUpdate(id: "${issue.id}", input: { title: "Renamed", priority: 1 }) { success } }`,
  );
  expect(await listTexts(env)).toEqual([`${issue.identifier} is now Renamed`]);
});

test.for([
  [{ userId: "U0NOBODY" }, /no user with the userId "U0NOBODY"/],
  [{ service: "box" }, /actors\[0\]\.service: the environment has no box/],
  [{ when: { diff_type: "added", entity: "mesages" } }, /actors\[0\]\.when.*messages/],
  [{ when: { diff_type: "exists", entity: "messages" } }, /expected "added", "changed" or "removed"/],
  [{ when: { ...matchMessage("a"), expected_count: 2 } }, /a trigger matches single rows/],
  [{ when: CLOCK, repeat: 2 }, /takes no delay or repeat/],
  [{ when: "noon" }, /actors\[0\]\.when/],
])("an invalid script is rejected: %j", async ([options, message]) => {
  await expect(openSlack(createScript("a", "b", options))).rejects.toThrow(message);
});

test("a fork, and a reset to a checkpoint, continue with the same replies", async () => {
  const actions = fc.array(fc.constantFrom("ping", "other", "read", "wait"), { maxLength: 5 });
  async function play(env, list) {
    for (const action of list) {
      if (action === "read") await listMessages(env);
      else if (action === "wait") await client.advanceClock(env.environmentId, { seconds: 40 });
      else await postMessage(env.environmentUrl, action);
    }
    return (await listMessages(env)).map(({ ts, user, text }) => [ts, user, text]);
  }
  const property = fc.asyncProperty(actions, actions, async (prefix, suffix) => {
    await using env = await openSlack(
      createScript("ping", "pong {{message_id}}", { delay: { requests: 2 }, repeat: 2 }),
      createScript("ping", "late", { delay: { seconds: 60 } }),
    );
    const start = await play(env, ["ping", ...prefix]);
    const { checkpointId } = await client.createCheckpoint(env.environmentId);
    const [fork] = (await client.forkEnv(env.environmentId)).environments;
    const rest = [...suffix, "wait", "wait", "read"];
    const expected = await play(env, rest);
    expect(expected.map(([, , text]) => text)).toContain("late");
    expect(await play(fork, rest)).toEqual(expected);
    await client.resetEnv(env.environmentId, { checkpointId });
    expect(await play(env, rest)).toEqual(expected);
    await client.resetEnv(env.environmentId);
    expect(await play(env, ["ping", ...prefix])).toEqual(start);
    await client.deleteEnv(fork.environmentId);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

import { expect, it } from "vitest";
import { client } from "./benchmark.ts";

const template = { templateService: "slack", templateName: "slack_default" };
const GENERAL = "C01GENERAL99";
const call = (method, json) => ({ method: "POST", path: `/api/${method}`, json });
const exists = (entity, where, fields) => ({ diff_type: "exists", entity, where, ...fields });
const grade = (steps, spec) =>
  client.withEnv(template, async (env) => {
    await env.play(steps);
    return env.evaluate(spec);
  });

const hasGeneral = exists("channels", { channel_name: { i_eq: "GENERAL" } });
const isAnnounced = {
  all_of: [
    exists("channels", { channel_name: "liftoff" }, { id: "channel" }),
    exists("messages", { channel_id: { ref: "channel.channel_id" }, text: "Go" }),
  ],
};
const createChannel = { ...call("conversations.create", { name: "liftoff" }), save: { id: "channel.id" } };
const announce = [createChannel, call("chat.postMessage", { channel: "{{id}}", text: "Go" })];

it("treats what holds at the start as a guard, which earns an idle agent no reward", async () => {
  const assertions = [hasGeneral, isAnnounced];
  expect(await grade([], { assertions })).toMatchObject({
    reward: 0,
    score: { passed: 1, total: 2 },
    assertions: [{ guard: true, passed: true }, { guard: false }],
  });
  expect((await grade([], { assertions, scoreGuards: false })).score).toEqual({ passed: 0, total: 1, percent: 0 });
  expect(await grade(announce, { assertions })).toMatchObject({ passed: true, reward: 1 });
});

it("passes all_of only if every member passes", async () => {
  const steps = [createChannel, call("chat.postMessage", { channel: GENERAL, text: "Go" })];
  const verdict = await grade(steps, { assertions: [isAnnounced] });
  expect(verdict).toMatchObject({
    passed: false,
    assertions: [{ explanation: expect.stringContaining("channel_id") }],
  });
});

it("counts a broken guard in the score, and previews the stored result alike", async () => {
  const spec = { scoreGuards: false, assertions: [exists("channels", { channel_name: "random" }), isAnnounced] };
  const list = { path: "/api/conversations.list", save: { random: "channels.[name=random].id" } };
  const verdict = await grade(
    [list, call("conversations.rename", { channel: "{{random}}", name: "other" }), ...announce],
    spec,
  );
  expect(verdict).toMatchObject({ reward: 0, score: { passed: 1, total: 2 }, rewardBreakdown: { zeroedBy: "guard" } });
  expect((await client.previewRun(verdict.runId, { expectedOutput: spec })).score).toEqual(verdict.score);
});

it("in a closed world, accounts only for the rows that did not match before", async () => {
  const setTopic = [call("conversations.setTopic", { channel: GENERAL, topic: "Go" })];
  const hasTopic = exists("channels", { channel_id: GENERAL, topic_text: "Go" });
  expect((await grade(setTopic, { assertions: [hasTopic] })).sideEffects.updates).toEqual([]);
  expect((await grade(setTopic, { assertions: [hasGeneral] })).sideEffects.updates).toHaveLength(1);
});

it("applies some to each item of a list", async () => {
  const blocks = [{ type: "divider", block_id: "rule" }];
  const assertions = [{ eq: blocks[0] }, { contains: "ruler" }].map((some) => exists("messages", { blocks: { some } }));
  const verdict = await grade([call("chat.postMessage", { channel: GENERAL, blocks })], { assertions });
  expect(verdict.assertions.map(({ passed }) => passed)).toEqual([true, false]);
});

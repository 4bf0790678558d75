import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { AgentDiff } from "../../src/sdk/client.ts";
import { playSteps } from "../../src/sdk/steps.ts";
import { serverUrl } from "../support/server.ts";
import { GENERAL } from "../support/slack.ts";

const client = new AgentDiff({ baseUrl: serverUrl });
const callMethod = (method, form, options) => ({
  method: "POST",
  path: `/api/${method}`,
  form: { channel: GENERAL, ...form },
  ...options,
});
const matchMessage = (text) => ({ diff_type: "added", entity: "messages", where: { text } });
const post = (text) => callMethod("chat.postMessage", { text }, { save: { ts: "ts" } });
const expectedOutput = {
  closedWorld: true,
  assertions: [{ ...matchMessage("ping"), expected_count: 1 }],
  requests: [
    { operation: "conversations.history", expected_count: 1 },
    { operation: "ask_user", expected_count: { max: 1 } },
  ],
};
const sequences = [
  [post("ping")],
  [callMethod("conversations.history")],
  [post("noise"), callMethod("chat.delete", { ts: "{{ts}}" })],
  [callMethod("chat.delete", { ts: "1.000000" }), post("unreachable")],
  [{ service: "user", method: "POST", path: "/ask_user", json: { question: "Where?" } }],
];

async function createEnvironment() {
  const reply = {
    service: "slack",
    userId: "U02NOOR0006",
    when: matchMessage("ping"),
    delay: { requests: 1 },
    steps: [post("pong")],
  };
  const environment = await client.initEnv({
    ...{ templateService: "slack", templateName: "slack_default", seed: 1, clock: "2030-01-01T00:00:00Z" },
    ...{ actors: [reply], user: { facts: ["In #general."] } },
  });
  onTestFinished(() => client.deleteEnv(environment.environmentId));
  return environment;
}

test("episodes have the verdicts and diffs of the same requests sent one by one", async () => {
  const [played, sent] = [await createEnvironment(), await createEnvironment()];
  const indexLists = await fc.sample(fc.array(fc.nat(sequences.length - 1), { maxLength: 4 }), {
    seed: 1,
    numRuns: 30,
  });
  const episodes = [[0, 1], ...indexLists.sort()].map((indexes) => ({ sequences: indexes, trace: true }));
  const results = await client.playEpisodes(played.environmentId, { expectedOutput, sequences, episodes });
  expect(results.episodes[0]).toMatchObject({ passed: true, reward: 1 });

  const envId = sent.environmentId;
  // A request's sequence number counts the requests before a reset too.
  const normalize = ({ passed, reward, sideEffects, transientEffects, score }) => ({
    passed,
    reward,
    sideEffects,
    transientEffects,
    score,
  });
  for (const [index, episode] of episodes.entries()) {
    await client.resetEnv(envId);
    const errors = [];
    for (const sequenceIndex of episode.sequences)
      await playSteps(sent, sequences[sequenceIndex]).catch(({ message }) => errors.push(message));
    const verdict = await client.checkSpec({ services: ["slack"], expectedOutput, envId });
    const { diff } = await client.diffRun({ envId, beforeSuffix: "start" });
    const { details, errors: playedErrors } = results.episodes[index];
    expect([normalize(details.verdict), details.diff, playedErrors], `${episode.sequences}`).toEqual([
      normalize(verdict),
      diff,
      errors,
    ]);
  }
  const { diff } = await client.diffRun({ envId: played.environmentId, beforeSuffix: "start" });
  expect(diff).toEqual({ inserts: [], updates: [], deletes: [] });
  expect((await client.listRequests(played.environmentId)).requests).toEqual([]);
});

test("an invalid request, or an environment with a run, is rejected and keeps its writes", async () => {
  const environment = await createEnvironment();
  const envId = environment.environmentId;
  await playSteps(environment, [post("kept")]);
  const play = (request) =>
    client.playEpisodes(envId, { expectedOutput, sequences, episodes: [{ sequences: [0] }], ...request });
  await expect(play({ episodes: [{ sequences: [9] }] })).rejects.toThrow("sequences[9]");
  await expect(play({ episodes: [{ sequences: Array(20_000).fill(0) }] })).rejects.toThrow("limit of 20000");
  await expect(play({ expectedOutput: { assertions: [{ diff_type: "added", entity: "nothing" }] } })).rejects.toThrow(
    "nothing",
  );
  await client.startRun({ envId });
  await expect(play({})).rejects.toMatchObject({ status: 409 });
  const { diff } = await client.diffRun({ envId, beforeSuffix: "start" });
  expect(diff.inserts).toContainEqual(expect.objectContaining({ message_text: "kept" }));
});

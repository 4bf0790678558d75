// What is graded besides the net change: actors, resets, requests and the answer.
import { describe, expect, it } from "vitest";
import { client } from "./benchmark.ts";
import {
  BOX,
  deleteMessage,
  expectAdded,
  GENERAL,
  gradeClosed,
  LINEAR,
  post,
  postMessage,
  SLACK,
  sendGraphql,
} from "./steps.ts";

const greeting = { closedWorld: true, assertions: [expectAdded("messages", { text: "Hello" })] };
const forbiddenDelete = {
  ...post("/chat.delete", { channel: GENERAL, padding: "x".repeat(9000), ts: "1.000001" }),
  ok: false,
};

it("does not blame the agent for scheduled changes, and grades them for another actor", async () => {
  await client.withEnv(LINEAR, async (env) => {
    await client.advanceClock(env.environmentId, { seconds: 15 * 24 * 3600 });
    expect((await env.diff()).updates.length).toBeGreaterThan(0);
    const gradeCycles = (diff_type, actor) =>
      env.evaluate({ closedWorld: true, assertions: [{ diff_type, entity: "cycles", actor }], strict: false });
    expect((await gradeCycles("unchanged", undefined)).failures).toEqual([]);
    expect((await gradeCycles("changed", undefined)).reward).toBe(0);
    expect((await gradeCycles("changed", "system")).failures).toEqual([]);
  });
});

describe("a reset", () => {
  const spec = { ...greeting, requests: [{ operation: "chat.delete", expected_count: 0 }] };

  it.each([false, true])(
    "undoes writes and requests without a transient effect (later checkpoint: %s)",
    async (hasCheckpoint) => {
      await client.withEnv(SLACK, async (env) => {
        await env.play([postMessage("Junk"), deleteMessage, postMessage("Left")]);
        if (hasCheckpoint) await client.createCheckpoint(env.environmentId);
        await client.resetEnv(env.environmentId);
        await env.play([postMessage("Hello")]);
        expect(await env.evaluate(spec)).toMatchObject({ failures: [], reward: 1 });
      });
    },
  );

  it("to a checkpoint brings back what happened before it, also in a fork", async () => {
    await client.withEnv(SLACK, async (env) => {
      await env.play([postMessage("Junk"), deleteMessage, postMessage("Hello")]);
      const { checkpointId } = await client.createCheckpoint(env.environmentId);
      await client.resetEnv(env.environmentId);
      await env.play([postMessage("Other")]);
      await client.resetEnv(env.environmentId, { checkpointId });
      const [fork] = (await client.forkEnv(env.environmentId)).environments;
      for (const runId of [env.runId, fork.runs[0].runId]) {
        expect((await client.evaluateRun({ runId, expectedOutput: greeting })).reward).toBe(0.9);
        expect((await client.evaluateRun({ runId, expectedOutput: spec })).assertions[1].matches).toBe(1);
      }
      await client.deleteEnv(fork.environmentId);
    });
  });
});

describe("requests", () => {
  const read = { path: "/conversations.history", query: { channel: GENERAL } };

  it("must come in order", async () => {
    const requests = [
      { id: "read", operation: "conversations.history", where: { "arguments.channel": GENERAL } },
      { operation: "chat.*", after: "read" },
    ];
    expect((await gradeClosed(SLACK, { ...greeting, requests }, [read, postMessage("Hello")])).reward).toBe(1);
    const { failures } = await gradeClosed(SLACK, { ...greeting, requests }, [postMessage("Hello"), read]);
    expect(failures).toEqual([expect.stringMatching(/^assertion#3 .*came before request 1 \(chat.postMessage/)]);
  });

  it("count a rejected call after the log has dropped it", async () => {
    const requests = [
      { operation: "chat.delete", where: { "arguments.ts": "1.000001" }, expected_count: 0 },
      { operation: "api.test", expected_count: 1010 },
    ];
    const verdict = await gradeClosed(SLACK, { requests }, [
      forbiddenDelete,
      ...Array(1010).fill({ path: "/api.test" }),
    ]);
    expect(verdict).toMatchObject({ reward: 0, assertions: [{ passed: false, request: 1 }, { passed: true }] });
  });

  it("have the parameters of a path, which a query cannot mask", async () => {
    const requests = [
      { operation: "folders.*", where: { method: "DELETE", "arguments.folder_id": "404" }, expected_count: 0 },
    ];
    const { passed } = await gradeClosed(BOX, { requests }, [
      { method: "DELETE", path: "/2.0/folders/404", query: { folder_id: "1" }, ok: false },
    ]);
    expect(passed).toBe(false);
  });

  it("include each root field of a GraphQL document", async () => {
    const query =
      'mutation($id: String = "NO-2") { a: issueDelete(id: "NO-1") { success } ... { b: issueDelete(id: $id) { success } } }';
    const requests = ["NO-1", "NO-2"].map((id) => ({
      operation: "issueDelete",
      where: { "arguments.id": id },
      expected_count: 1,
    }));
    expect((await gradeClosed(LINEAR, { requests }, [{ ...sendGraphql(query), ok: false }])).failures).toEqual([]);
  });

  it.each([
    'mutation { issueDelete(id: "ENG-1") { unknownField } }',
    'mutation { ...F } fragment F on Mutation { ...F issueDelete(id: "ENG-1") { success } }',
    'query A { viewer { id } } mutation B { issueDelete(id: "ENG-1") { success } }',
    'mutation { issueDelete(id: "ENG-1") { success }',
  ])("include the mutation of the invalid document %s", async (query) => {
    const requests = [{ operation: "issueDelete", expected_count: 0 }];
    const verdict = await gradeClosed(LINEAR, { requests }, [{ ...sendGraphql(query), ok: false }]);
    expect(verdict).toMatchObject({ reward: 0, assertions: [{ matches: 1 }] });
  });

  it("exclude a skipped field", async () => {
    const query =
      '{ viewer { id } issue(id: "ENG-1") @skip(if: true) { id } ... @include(if: false) { issues { nodes { id } } } }';
    const { assertions } = await gradeClosed(LINEAR, { requests: [{ operation: "issue*" }] }, [sendGraphql(query)]);
    expect(assertions[0].matches).toBe(0);
  });

  it("are refused one root field at a time", async () => {
    const fields = ["ENG-1", "NO-1", "ENG-2"].map((id, index) => `f${index}: issueDelete(id: "${id}") { success }`);
    const requests = [{ operation: "issueDelete", where: { refused: false } }];
    const steps = [{ ...sendGraphql(`mutation { ${fields.join(" ")} }`), ok: false }];
    const { assertions, sideEffects } = await gradeClosed(LINEAR, { requests }, steps);
    expect([assertions[0].matches, sideEffects.updates.length]).toEqual([1, 1]);
  });

  it.each([
    [{ operation: "chat.delet" }, 'did you mean "chat.delete"'],
    [{ operation: "chat.delete", where: { channel: GENERAL } }, 'write "arguments.channel"'],
    [{ operation: "chat.delete", after: "read" }, 'no earlier entry of requests has the id "read"'],
  ])("reject the invalid entry %j", async (entry, message) => {
    await expect(gradeClosed(SLACK, { requests: [entry] }, [])).rejects.toThrow(message);
  });
});

it("explains a failure by the rejected request, and not by another assertion's row", async () => {
  const assertions = ["Hello", "Goodbye"].map((text) => expectAdded("messages", { text }));
  const verdict = await gradeClosed(SLACK, { assertions }, [
    postMessage("Hello"),
    { ...post("/chat.postMessage", { channel: "C404", text: "Goodbye" }), ok: false },
  ]);
  expect(verdict.assertions[1]).toMatchObject({
    request: 2,
    explanation: expect.stringMatching(/^no other row .*channel_not_found/),
  });
  expect(verdict.assertions[1].nearest).toBeUndefined();
});

it("previews a run as it grades it, while it is open and after its environment is deleted", async () => {
  const expectedOutput = { ...greeting, answer: { only_number: 2 }, requests: [{ operation: "chat.delete" }] };
  const { runId, verdict } = await client.withEnv(SLACK, async ({ runId, play }) => {
    await play([postMessage("Junk"), deleteMessage, postMessage("Hello")]);
    const preview = await client.previewRun(runId, { expectedOutput, answer: "Two" });
    expect(await client.evaluateRun({ runId, expectedOutput, answer: "Two" })).toMatchObject(preview);
    return { runId, verdict: preview };
  });
  expect(verdict).toMatchObject({ passed: true, score: { total: 3 }, transientEffects: [{ type: "added" }] });
  expect(await client.previewRun(runId, { expectedOutput })).toEqual(verdict);
  expect(await client.getResultsForRun(runId)).toMatchObject({ ...verdict, answer: "Two" });
});

import { expect, it } from "vitest";
import { toDiffReferences, toRunResult } from "../../src/environment/runs/stored-result.ts";
import { client } from "./benchmark.ts";

const template = { templateService: "slack", templateName: "slack_default" };
const post = (text) => ({ method: "POST", path: "/api/chat.postMessage", json: { channel: "C01GENERAL99", text } });
const greets = (column) => ({
  diff_type: "added",
  entity: "messages",
  where: { [column]: "Hello" },
  expected_count: 1,
});

it("stores the explanations, side effects and reward that it returns", async () => {
  const {
    runId,
    status: _,
    ...verdict
  } = await client.withEnv(template, async (env) => {
    await env.play([post("Helo"), post("Spam")]);
    return env.evaluate({ closedWorld: true, assertions: [greets("text")] });
  });
  expect(verdict).toMatchObject({
    reward: 0,
    assertions: [{ explanation: expect.stringContaining('message_text: expected "Hello", found "Helo"') }],
    attempts: [{ assertion: 1, row: { message_text: "Helo" } }],
    sideEffects: { inserts: [{ message_text: "Spam" }] },
  });
  expect(await client.getResultsForRun(runId)).toMatchObject(verdict);
});

it("rejects a misspelled column when a spec is saved and when it is evaluated", async () => {
  const expectedOutput = { assertions: [greets("txet")] };
  const validationError = { status: 400, message: expect.stringContaining('did you mean "text"?') };
  const tests = [{ name: "Greets", prompt: "Say hello", expectedOutput }];
  await expect(client.createTestSuite({ name: "Misspelt", ...template, tests })).rejects.toMatchObject(validationError);
  await expect(client.withEnv(template, (env) => env.evaluate(expectedOutput))).rejects.toMatchObject(validationError);
});

it("opens a result in format version 1, and resolves references into the diff", () => {
  const row = { __table__: "messages", message_id: "1" };
  const diff = { inserts: [{ __table__: "messages", message_id: "0" }, row], updates: [], deletes: [] };
  const version1 = { reward: 0, diff, sideEffects: { ...diff, inserts: [row] } };
  const expected = { ...version1, answer: null, rewardBreakdown: null, attempts: [], transientEffects: [] };
  const references = toDiffReferences(version1.sideEffects, diff);
  expect(references.inserts).toEqual([1]);
  expect(toRunResult(version1)).toMatchObject(expected);
  expect(toRunResult({ ...version1, sideEffects: references })).toMatchObject(expected);
});

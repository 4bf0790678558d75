import { randomUUID } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { routes } from "../../src/protocol/routes.ts";
import { AgentDiff, ApiError, playSteps, StepError } from "../../src/sdk/index.ts";
import { createMessageAssertion, createTemplate, createPostStep as postTo } from "../cli/fixtures.ts";
import { serverUrl } from "../support/server.ts";

const client = new AgentDiff({ baseUrl: serverUrl });
const slack = { templateService: "slack", templateName: "slack_default" };
const post = (text, channel = "C01GENERAL99") => postTo(text, channel);

async function openEnvironment(request = slack) {
  const env = await client.openEnv(request);
  onTestFinished(env.close);
  return env;
}

test("has a method for each route", () => {
  expect(Object.keys(routes).filter((name) => typeof client[name] !== "function")).toEqual([]);
});

test("gives absolute URLs and Dates, and leaves rows as they came", async () => {
  const env = await openEnvironment();
  const { environments: forks } = await client.forkEnv(env.environmentId);
  onTestFinished(() => client.deleteEnv(forks[0].environmentId));
  for (const info of [env, forks[0], await client.getEnv(env.environmentId)]) {
    expect(info.environmentUrl).toBe(`${serverUrl}/api/env/${info.environmentId}/services/slack`);
    expect(info.services[0].url).toBe(info.environmentUrl);
    expect(info.mcpUrl).toBe(`${serverUrl}/api/env/${info.environmentId}/mcp`);
    expect(info.expiresAt.getTime()).toBeGreaterThan(Date.now());
  }

  await env.play([post("hello")]);
  await env.evaluate({ assertions: [createMessageAssertion("hello")] });
  const result = await client.getResultsForRun(env.runId);
  expect(result).toMatchObject({ passed: true, createdAt: expect.any(Date), evaluatedAt: expect.any(Date) });
  expect(result.diff.inserts[0].created_at).toBeTypeOf("string");
  expect(result.diff.inserts[0]).not.toHaveProperty("createdAt");
});

test("checkpoints, the clock, faults, the log and tables", async () => {
  const env = await openEnvironment({ ...slack, clock: "2030-01-01T00:00:00Z" });
  const id = env.environmentId;
  const { checkpointId } = await client.createCheckpoint(id);
  await env.play([post("undone")]);
  expect((await client.listRequests(id)).requests).toMatchObject([{ operation: "chat.postMessage" }]);
  await client.resetEnv(id, { checkpointId });
  expect((await env.diff()).inserts).toEqual([]);

  expect((await client.advanceClock(id, { to: "2030-02-01T00:00:00Z" })).now).toMatch(/^2030-02-01/);
  await client.setFaults(id, { faults: [{ kind: "rate_limit" }] });
  expect(await env.play([{ ...post("limited"), ok: false }])).toMatchObject([{ status: 429 }]);
  expect((await client.listTables(id)).tables.map(({ name }) => name)).toContain("users");
  expect((await client.getTable(id, "users", { limit: 1 })).rows).toHaveLength(1);
});

test("templates are made, saved from an environment, read and deleted", async () => {
  const made = await client.createTemplate(createTemplate(randomUUID()));
  const env = await openEnvironment({ templateId: made.id });
  await env.play([post("kept", "C1")]);
  const { environmentId } = env;
  const saved = await client.createTemplateFromEnvironment({ environmentId, service: "slack", name: randomUUID() });
  expect(await client.getTemplate(saved.id)).toMatchObject({ rowCounts: { messages: 2 }, createdAt: expect.any(Date) });
  for (const { id } of [made, saved]) await client.deleteTemplate(id);
  await expect(client.getTemplate(made.id)).rejects.toMatchObject({
    status: 404,
    detail: `template not found: ${made.id}`,
  });
});

describe("a run with no test", () => {
  const item = (text) => ({
    name: text,
    description: `Say ${text}`,
    expectedOutput: { assertions: [createMessageAssertion(text)] },
  });

  test("is graded by the one test that this client made for its template", async () => {
    const author = new AgentDiff({ baseUrl: serverUrl });
    const { suiteId } = await author.createTestSuite({ name: randomUUID(), ...slack, tests: [item("hello")] });
    onTestFinished(() => author.deleteTestSuite(suiteId));
    const { runId, play } = await openEnvironment();
    await play([post("hello")]);
    await expect(client.evaluateRun({ runId })).rejects.toThrow(/expectedOutput/);

    const { tests } = await author.createTests(suiteId, { tests: [item("goodbye")] });
    await expect(author.evaluateRun({ runId })).rejects.toThrow(ApiError);
    await author.deleteTest(tests[0].id);
    expect((await author.evaluateRun({ runId })).passed).toBe(true);

    const prompts = await author.getTestSuite(suiteId);
    expect(prompts).toEqual({ tests: [{ id: expect.any(String), prompt: "Say hello" }] });
    const dated = { createdAt: expect.any(Date), updatedAt: expect.any(Date) };
    expect(await author.getTestSuite({ suiteId, expand: true })).toMatchObject({ ...dated, tests: [dated] });
    expect((await author.listTestSuites({ suiteId })).testSuites).toMatchObject([{ id: suiteId }]);
  });
});

test("an open environment is deleted however its work ends", async () => {
  const ids = [await client.withEnv(slack, (env) => env.environmentId)];
  const failing = client.withEnv(slack, (env) => {
    ids.push(env.environmentId);
    throw new Error("the agent crashed");
  });
  await expect(failing).rejects.toThrow("the agent crashed");
  {
    await using env = await client.openEnv(slack);
    ids.push(env.environmentId);
  }
  for (const id of ids) await expect(client.getEnv(id)).rejects.toThrow(ApiError);
});

describe("playSteps", () => {
  test("sends each kind of body, and passes saved values on", async () => {
    const env = await openEnvironment();
    const method = { method: "POST", path: "/api/chat.postMessage" };
    const replies = await playSteps(env, [
      { path: "/api/conversations.list", save: { id: "channels.[name=general].id" }, sees: ["an episode's key"] },
      { ...method, json: { channel: "{{id}}", text: "json $& {{unsaved}}" } },
      { ...method, form: { channel: "{{id}}", text: "form & more" } },
      { ...method, query: { channel: "{{id}}" }, multipart: [{ name: "text", text: "multipart" }] },
      { ...method, headers: { "Content-Type": "application/json" }, body: '{"channel":"{{id}}","text":"bödy"}' },
    ]);
    const texts = replies.slice(1).map(({ body }) => body.message.text);
    expect(texts).toEqual([
      expect.stringMatching(/^json \$&.* {{unsaved}}$/),
      expect.stringMatching(/^form &/),
      "multipart",
      "bödy",
    ]);
  });

  test.each([
    [post("a", "C404"), /^step 2 \(POST \/api\/chat.postMessage\) was refused: 200 .*channel_not_found/],
    [{ ...post("a"), ok: false }, /should have been refused/],
    [{ ...post("a"), save: { id: "message.nothing" } }, /nothing at message.nothing/],
    [{ ...post("a"), service: "box" }, /must name its `service` as one of: slack/],
    [{ ...post("a"), form: {} }, /only one of/],
    [{ path: "/../../../../platform/health" }, /stays in the replica/],
  ])("stops at a step that goes wrong: %#", async (step, message) => {
    const env = await openEnvironment();
    const error = await env.play([{ ...post("a", "C404"), ok: null }, step, post("never")]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(StepError);
    expect(error.message).toMatch(message);
    expect(JSON.stringify(await env.diff())).not.toContain("never");
  });
});

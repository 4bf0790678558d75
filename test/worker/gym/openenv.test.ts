import { once } from "node:events";
import { expect, test } from "vitest";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { serverUrl } from "../../support/server.ts";
import { connectOpenEnv } from "../../support/trainer.ts";
import { createTask, POST, SECRET } from "./support.ts";

const client = new AgentDiff({ baseUrl: serverUrl });
const { suite, test_id } = await createTask(client);

function sendHttp(path, body, cookie = "") {
  const method = body ? "POST" : "GET";
  return fetch(`${serverUrl}/api/gym/openenv${path}`, { method, body: JSON.stringify(body), headers: { cookie } });
}
const requestJson = async (...args) => (await sendHttp(...args)).json();

test("an episode reveals only its prompt, its tools and its reward", async () => {
  using env = await connectOpenEnv(serverUrl);
  const { data } = await env.send("reset", { suite, seed: 7, episode_id: "first" });
  expect(data).toMatchObject({ observation: { prompt: "Post the word." }, reward: null, done: false });
  expect(data.observation.available_tools.map(({ name }) => name)).toEqual([
    "search_operations",
    "send_request",
    "finish",
  ]);
  expect((await env.callTool("send_reqest", {})).observation.error.error_type).toBe("tool_not_found");
  expect((await env.send("step", { type: "guess" })).data).toMatchObject({
    done: false,
    observation: { error: { error_type: "invalid_args" } },
  });
  const finished = await env.callTool("finish", { answer: "no" });
  expect(finished).toMatchObject({ reward: 0, done: true });
  expect(JSON.stringify([data, finished])).not.toContain(SECRET);
  expect((await env.send("state")).data).toEqual({ episode_id: "first", step_count: 3 });
  expect((await env.callTool("finish", { answer: SECRET })).code).toBe("SESSION_ERROR");
});

test("an invalid message gets its error code, and the session continues", async () => {
  using env = await connectOpenEnv(serverUrl);
  env.socket.send("{");
  expect(JSON.parse((await once(env.socket, "message"))[0].data).data.code).toBe("INVALID_JSON");
  expect((await env.send("jump")).data.code).toBe("UNKNOWN_TYPE");
  expect((await env.send("reset", {})).data).toEqual({
    code: "VALIDATION_ERROR",
    message: expect.stringContaining("test_id"),
  });
  expect((await env.send("reset", { suite, index: 1 })).data.message).toContain("has 1 tests");
  expect((await env.send("step", { type: "list_tools" })).data.observation.tools).toHaveLength(3);
});

test("no action causes a protocol error, for which a trainer would discard the episode", async () => {
  using env = await connectOpenEnv(serverUrl);
  await env.send("reset", { test_id });
  const json = JSON.parse(`${'{"a":'.repeat(100)}1${"}".repeat(100)}`);
  const tool_name = "send_request";
  for (const action of [[], "text", { tool_name, arguments: null }, { tool_name, arguments: { path: "/", json } }])
    expect(await env.send("step", action)).toMatchObject({ type: "observation", data: { reward: 0, done: false } });
  const params = { name: tool_name, arguments: "text" };
  expect((await env.send("mcp", { id: 1, method: "tools/call", params })).data.result.isError).toBe(true);
});

test("the catalogue lists the tools, and a task needs its index", async () => {
  expect((await requestJson("/agent_diff/tools")).tools.at(-1)).toMatchObject({ name: "finish", input_schema: {} });
  expect((await requestJson("/agent_diff/task", { split: suite })).detail).toBe("index is required");
});

test("a lost environment is an error and not a reward, and a disconnection deletes the environment", async () => {
  using env = await connectOpenEnv(serverUrl);
  const resetEpisode = async () => {
    await env.send("reset", { test_id });
    return (await env.send("state")).data.episode_id;
  };
  await client.deleteEnv((await client.getResultsForRun(await resetEpisode())).environmentId);
  expect(await env.callTool("finish", {})).toEqual({
    code: "EXECUTION_ERROR",
    message: expect.stringContaining("session_lost"),
  });
  const runId = await resetEpisode();
  env.socket.close();
  await expect.poll(async () => (await client.getResultsForRun(runId)).status, { timeout: 20_000 }).toBe("abandoned");
});

test("an episode runs over HTTP with a cookie", async () => {
  const cookie = (await sendHttp("/reset", { test_id })).headers.getSetCookie()[0].split(";")[0];
  const step = (tool_name, input) =>
    requestJson("/step", { action: { type: "call_tool", tool_name, arguments: input } }, cookie);
  await step("send_request", POST);
  expect(await step("finish", { answer: SECRET })).toMatchObject({ reward: 1, done: true });
});

test("JSON-RPC over HTTP shares the session of a WebSocket", async () => {
  const call = async (method, params) => (await requestJson("/mcp", { jsonrpc: "2.0", id: 1, method, params })).result;
  const { session_id } = await call("openenv/session/create");
  using env = await connectOpenEnv(serverUrl, `?session_id=${session_id}`);
  await env.send("reset", { test_id });
  await call("tools/call", { session_id, name: "send_request", arguments: POST });
  expect((await env.callTool("finish", { answer: SECRET })).reward).toBe(1);
  expect(await requestJson("/mcp", {})).toMatchObject({ jsonrpc: "2.0", error: { code: -32600 } });
});

test("the catalogue lists a suite's tasks as arguments of reset", async () => {
  expect(await requestJson("/agent_diff/splits")).toContainEqual({ name: suite, type: "validation" });
  expect(await requestJson("/agent_diff/num_tasks", { split: suite })).toEqual({ num_tasks: 1 });
  expect(await requestJson("/agent_diff/task", { split: suite, index: 0 })).toEqual({ task: { test_id, tags: {} } });
  expect((await requestJson("/agent_diff/task_range", { split: suite, start: -1 })).tasks).toHaveLength(1);
  expect(Object.keys(await requestJson("/schema"))).toEqual(["action", "observation", "state"]);
});

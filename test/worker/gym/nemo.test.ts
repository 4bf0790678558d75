import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { startServer } from "../../../src/server/index.ts";
import { runCommand } from "../../support/command.ts";
import { createResponse, createTypedSeed, NemoClient } from "../../support/trainer.ts";
import { createTask, POST, SECRET } from "./support.ts";

const ADMIN_KEY = "an-admin-key-that-is-long-enough-for-the-server";
const server = await startServer({ adminKey: ADMIN_KEY });
const client = new AgentDiff({ baseUrl: server.url, apiKey: ADMIN_KEY });
afterAll(server.close);

const KEY = { "x-api-key": ADMIN_KEY };
const { suite, test_id } = await createTask(client, {
  user: { replies: [{ reply: "Try again" }] },
  clock: "2027-03-01T09:00:00Z",
});

async function seedSession(body = { test_id }) {
  const gym = new NemoClient(server.url);
  const seeded = await gym.post("seed_session", body, KEY);
  expect(seeded.status, seeded.text).toBe(200);
  const verify = async (answer, headers) =>
    gym.post("verify", { test_id, response: createResponse(answer) }, { ...KEY, ...headers });
  return { gym, seeded: seeded.json(), verify };
}

async function exportRow(...args) {
  const command = ["export", "--format", "nemo-gym", "--suite", suite, "--url", server.url, ...args];
  return JSON.parse((await runCommand(command, { env: { AGENT_DIFF_API_KEY: ADMIN_KEY } })).stdout);
}

test("neither a row nor a failed verification reveals the spec", async () => {
  const row = await exportRow();
  const { input, tools } = row.responses_create_params;
  expect(tools.map(({ name }) => name)).toEqual(["search_operations", "send_request", "ask_user"]);
  expect(input).toMatchObject([
    { role: "system", content: expect.stringContaining("March 1, 2027") },
    { role: "user", content: "Post the word." },
  ]);
  const { gym } = await seedSession(row);
  expect((await gym.post("ask_user", { question: "Which?" })).text).toContain("Try again");
  const response = createResponse("no");
  const verified = (await gym.post("verify", { ...row, response }, KEY)).json();
  expect(verified).toEqual({
    ...row,
    response,
    reward: 0,
    passed: false,
    mask_sample: false,
    run_id: expect.any(String),
  });
  expect(JSON.stringify(verified)).not.toContain(SECRET);
});

test("a row with a tool for each operation is played with those tools", async () => {
  const row = await exportRow("--tools", "slack_chat_post*");
  expect(row.responses_create_params.tools.map(({ name }) => name)).toContain("slack_chat_postMessage");
  const { gym, verify } = await seedSession(row);
  expect((await gym.post("send_request", POST)).text).toContain("no tool is named");
  await gym.post("slack_chat_postMessage", POST.json);
  expect((await verify(SECRET)).json().reward).toBe(1);
});

test("the first verification is final", async () => {
  const { gym, verify } = await seedSession();
  await gym.post("send_request", POST);
  const { reward } = (await verify("a guess")).json();
  expect(reward).toBeLessThan(1);
  expect((await verify(SECRET)).json()).toMatchObject({ reward, mask_sample: false });
});

test("no tool call turns a zero into a masked sample", async () => {
  const { gym, verify } = await seedSession();
  for (const name of ["close_session", "seed_session", "verify", "mcp", "no/such", "search_operations"])
    await gym.post(name, {}, KEY);
  const requests = [
    { path: "/../../../../platform/testSuites" },
    { path: `${server.url}/api/platform/testSuites` },
    { ...POST, method: "GET" },
    { ...POST, method: "NOT A METHOD" },
    { ...POST, headers: { "bad name": "x" } },
    { path: "/api/auth.test", service: "user" },
    [],
  ];
  for (const request of requests) {
    const { status, text } = await gym.post("send_request", request);
    expect([status, text]).toEqual([200, expect.not.stringContaining('"status"')]);
  }
  const headers = { upgrade: "websocket", "content-length": "99999", "content-encoding": "gzip" };
  expect((await gym.post("send_request", { path: "/api/auth.test", headers })).json().body.ok).toBe(true);
  expect((await verify("")).json()).toMatchObject({ reward: 0, mask_sample: false });
});

test("an expired session is masked, and is an HTTP error for a client that ignores the mask", async () => {
  const { gym, verify } = await seedSession({ test_id, ttl_seconds: 1 });
  await expect
    .poll(async () => (await gym.post("send_request", { path: "/api/auth.test" })).text, { timeout: 20_000 })
    .toContain("expired");
  expect((await verify(SECRET)).json()).toMatchObject({ mask_sample: true, failure_kind: "session_expired" });
  expect((await verify(SECRET, { "user-agent": "python-httpx/0.28.1" })).status).toBe(503);
});

test("a typed session is seeded once, serves MCP, and cannot be seeded after it is closed", async () => {
  const seed = createTypedSeed({ test_id });
  const { seeded } = await seedSession(seed);
  expect((await seedSession(seed)).seeded).toEqual(seeded);
  const { url_path, headers } = seeded.resources_tools;
  const mcp = new Client({ name: "test", version: "1" });
  onTestFinished(() => mcp.close());
  await mcp.connect(
    new StreamableHTTPClientTransport(new URL(`${server.url}/api/gym/nemo${url_path}`), { requestInit: { headers } }),
  );
  await mcp.callTool({ name: "send_request", arguments: POST });

  const post = (path, body) => new NemoClient(server.url).post(path, body, KEY);
  const { resources_session_id, episode_id, task_id } = seed;
  expect((await post("seed_session", { ...seed, extra: 1 })).status).toBe(400);
  const verification_input = { response: createResponse(SECRET) };
  expect((await post("verify", { episode_id, task_id, verification_input })).json().reward).toBe(1);
  expect((await post("close_session", { resources_session_id, episode_id })).json()).toEqual({ resources_session_id });
  expect((await post("seed_session", seed)).status).toBe(409);
});

test("only a tool call needs no key, and a key may be a URL's password", async () => {
  const { gym } = await seedSession();
  const body = { test_id, response: createResponse() };
  for (const path of ["seed_session", "verify"]) expect((await gym.post(path, body)).status).toBe(401);
  const { key } = await client.createKey({ name: "other" });
  expect((await gym.post("verify", body, { "x-api-key": key })).status).toBe(403);
  expect((await gym.post("verify", body, { authorization: `Basic ${btoa(`trainer:${ADMIN_KEY}`)}` })).status).toBe(200);
  gym.cookie = gym.cookie.replace("=e", "=f");
  expect((await gym.post("send_request", POST)).status).toBe(401);
});

test("the mean reward excludes masked samples", async () => {
  const verify_responses = [{ reward: 1 }, { reward: 0.5 }, { reward: 0, mask_sample: true }];
  const metrics = (await new NemoClient(server.url).post("aggregate_metrics", { verify_responses }, KEY)).json();
  expect(metrics.key_metrics).toEqual({ "mean/reward": 0.75, masked_count: 1 });
});

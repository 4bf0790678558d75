import { join } from "node:path";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { createSdkMcpServer, createToolBlocker, tool } from "../../src/agent/index.ts";
import {
  createTextResult,
  createToolCall,
  createToolCalls,
  getProjectPath,
  isRunning,
  mock,
  readProjectFile,
  runQuery,
  runTool,
  scriptResponses,
  startHttpServer,
  startQuery,
  waitUntil,
} from "./harness.ts";
import { createServer } from "./mcp-server.mjs";

const program = join(import.meta.dirname, "mcp-server.mjs");
const stdio = { command: process.execPath, args: [program] };
const headers = { authorization: "Bearer token" };
const withDbServer = (db) => ({ mcpServers: { db }, allowedTools: ["mcp__db"] });

const requireToken = (handler) =>
  startHttpServer((request, response) =>
    request.headers.authorization === headers.authorization
      ? handler(request, response)
      : response.writeHead(403).end(),
  );

async function startHttpMcpServer() {
  const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => "session" });
  await createServer().connect(transport);
  const url = await requireToken(async (request, response) => {
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const answer = await transport.handleRequest(
      new Request(url, { method: request.method, headers: request.headers, body }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders();
    for await (const chunk of answer.body ?? []) response.write(chunk);
    response.end();
  });
  return { type: "http", url, headers };
}

/** The server library no longer has this transport, so its two endpoints are written out. */
async function startSseMcpServer() {
  let events = null;
  const send = async (message) => void events.write(`event: message\ndata: ${JSON.stringify(message)}\n\n`);
  const transport = { send, async start() {}, async close() {} };
  await createServer().connect(transport);
  const url = await requireToken(async (request, response) => {
    if (request.method === "GET") {
      events = response.writeHead(200, { "content-type": "text/event-stream" });
      return events.write("event: endpoint\ndata: /messages\n\n");
    }
    transport.onmessage(JSON.parse(Buffer.concat(await request.toArray())));
    response.writeHead(202).end();
  });
  return { type: "sse", url, headers };
}

it.each([
  ["stdio", () => stdio],
  ["HTTP", startHttpMcpServer],
  ["SSE", startSseMcpServer],
  ["an instance", () => ({ type: "sdk", name: "db", instance: createServer() })],
])("finds and calls tools over %s", async (_name, config) => {
  scriptResponses(createToolCalls(["mcp__db__query", { sql: "select 1" }], ["mcp__db__fail"]));
  const { init, outputs } = await runQuery({ tools: "none", ...withDbServer(await config()) });
  expect(init.mcp_servers).toEqual([{ name: "db", status: "connected" }]);
  expect(init.tools.slice(0, 3)).toEqual(["mcp__db__query", "mcp__db__env_get", "mcp__db__fail"]);
  expect(outputs).toMatchObject([
    { content: "ran select 1", is_error: false },
    { content: "it broke", is_error: true },
  ]);
});

describe("a stdio server", () => {
  it("gets its env and none of ours", async () => {
    scriptResponses(
      createToolCalls(["mcp__db__env_get", { name: "MINE" }], ["mcp__db__env_get", { name: "ANTHROPIC_API_KEY" }]),
    );
    const { outputs } = await runQuery(withDbServer({ ...stdio, env: { MINE: "yes" } }));
    expect(outputs.map((output) => output.content)).toEqual(["yes", "undefined"]);
  });

  it("is ended behind a launcher, when the caller leaves early", async () => {
    const launcher = { command: "sh", args: ["-c", '"$0" "$1"; true', process.execPath, program] };
    for await (const _init of startQuery(withDbServer({ ...launcher, env: { PID_FILE: getProjectPath("pid") } }))) {
      expect(isRunning(Number(readProjectFile("pid")))).toBe(true);
      break;
    }
    await waitUntil(() => expect(isRunning(Number(readProjectFile("pid")))).toBe(false));
  });

  it("that crashes fails its calls and not the query", async () => {
    scriptResponses(createToolCalls(["mcp__db__crash"], ["mcp__db__query", { sql: "x" }]));
    const { outputs, result } = await runQuery(withDbServer(stdio));
    expect([...outputs.map((output) => output.is_error), result.is_error]).toEqual([true, true, false]);
  });

  it.each([
    [{ command: "no-such-program-here" }, "ENOENT"],
    [{ command: "sh", args: ["-c", "echo no database >&2"] }, "no database"],
  ])("that cannot start is reported: %j", async (config, cause) => {
    scriptResponses();
    const { init, notices, result } = await runQuery(withDbServer(config));
    expect(init.mcp_servers).toEqual([{ name: "db", status: "failed", error: expect.stringContaining(cause) }]);
    expect([notices.length, result.subtype]).toEqual([1, "success"]);
  });

  it("that never answers does not hold up an abort", async () => {
    const { result } = await runQuery({
      ...withDbServer({ command: "sleep", args: ["100"] }),
      signal: AbortSignal.timeout(300),
    });
    expect(result.failure.kind).toBe("aborted");
  });
});

describe("in-process tools", () => {
  const add = tool("add", "Adds", { a: z.number(), b: z.number().default(1) }, ({ a, b }) =>
    createTextResult(`${a + b}`),
  );
  const server = (...tools) => createSdkMcpServer({ name: "db", tools });

  it.each([
    ["directly", (config) => config],
    ["through their instance", (config) => ({ ...config })],
  ])("serve several queries at once %s", async (_name, adapt) => {
    mock.on({ hasToolResult: false }, createToolCalls(["mcp__db__add", { a: 2 }], ["mcp__db__add", { a: "x" }]));
    mock.on({ hasToolResult: true }, { content: "done" });
    const options = withDbServer(adapt(server(add)));
    for (const { outputs } of await Promise.all([runQuery(options), runQuery(options), runQuery(options)])) {
      expect(outputs).toMatchObject([{ content: "3" }, { is_error: true }]);
    }
  });

  it.each([
    [[], true],
    [["mcp__d"], true],
    [["mcp__db__add"], false],
    [["mcp__db__*"], false],
  ])("with allowedTools %j are denied: %s", async (allowedTools, denied) => {
    expect((await runTool("mcp__db__add", { a: 1 }, { mcpServers: { db: server(add) }, allowedTools })).denied).toBe(
      denied,
    );
  });

  it("are approved by being listed, until the caller sets up approval or they are marked destructive", async () => {
    const denied = async (options, annotations) =>
      (await runTool("mcp__db__add", { a: 1 }, { mcpServers: { db: server({ ...add, annotations }) }, ...options }))
        .denied;
    const denyTool = () => ({ behavior: "deny" });
    expect(await denied({})).toBe(false);
    expect(await denied({}, { destructiveHint: true })).toBe(true);
    expect(await denied({}, { readOnlyHint: false })).toBe(true);
    expect(await denied({}, { readOnlyHint: false, destructiveHint: false })).toBe(false);
    expect(await denied({ permissionMode: "plan" }, { readOnlyHint: true })).toBe(true);
    expect(await denied({ canUseTool: denyTool })).toBe(true);
    expect(await denied({ hooks: { PreToolUse: [createToolBlocker("mcp__db")] } })).toBe(true);
    expect(await denied({ permissionMode: "dontAsk" })).toBe(true);
    expect(await denied({ permissionMode: "plan", allowedTools: ["mcp__db"] })).toBe(true);
    expect(await denied({ permissionMode: "plan", allowedTools: ["mcp__db"] }, { readOnlyHint: true })).toBe(false);
  });

  it("give the model what they throw, or that they returned nonsense", async () => {
    const broken = server(
      tool("a", "A", {}, () => Promise.reject(new Error("boom"))),
      tool("b", "B", {}, () => "text"),
    );
    scriptResponses(createToolCalls(["mcp__db__a"], ["mcp__db__b"]));
    expect((await runQuery(withDbServer(broken))).outputs).toMatchObject([
      { content: "boom" },
      { content: expect.stringContaining("content:") },
    ]);
  });

  it("get names that providers accept, and that differ", async () => {
    const long = (suffix) => ({ ...add, name: `${"x".repeat(70)}${suffix}` });
    scriptResponses(createToolCall("none"));
    const { init } = await runQuery({ tools: "none", ...withDbServer(server(long("a"), long("b"))) });
    expect(init.tools).toEqual([expect.stringMatching(/^\w{64}$/), expect.stringMatching(/^\w{64}$/)]);
    expect((await runQuery(withDbServer(server(add, add)))).result.errors[0]).toContain("Two MCP tools");
  });

  it("reject a schema that is not a Zod shape", () => {
    expect(() => tool("t", "T", { type: "object" }, () => createTextResult(""))).toThrow("Zod 4 schemas");
  });
});

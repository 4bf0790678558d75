import { existsSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { createSdkMcpServer, createToolBlocker, tool } from "../../src/agent/index.ts";
import {
  collectMessages,
  createErrorResponse,
  createTextResult,
  createToolCall,
  createToolCalls,
  getProjectPath,
  mock,
  runQuery,
  scriptResponses,
  startQuery,
  testState,
  waitUntil,
} from "./harness.ts";

const agent = (more) => ({ description: "Helps", prompt: "You are the helper.", ...more });
const createAgentCall = (subagent_type = "helper") =>
  createToolCall("Agent", { description: "d", prompt: "Help", subagent_type });
const write = createToolCall("Write", { file_path: "a", content: "x" });
const listRequestTools = (index) => (testState.requests[index].body.tools ?? []).map(({ name }) => name);

it("gives a subagent its own prompt, tools, model and conversation", async () => {
  scriptResponses(createAgentCall(), { content: "Report", usage: { input_tokens: 7, output_tokens: 1 } }, "Thanks");
  const agents = { helper: agent({ tools: ["Read"], model: "haiku" }) };
  const { messages, outputs, result } = await runQuery({ agents }, "Private request");
  const { body, text } = testState.requests[1];
  expect([body.model, listRequestTools(1)]).toEqual(["claude-haiku-5-5", ["Read"]]);
  expect(body.system[0].text).toContain("You are the helper.");
  expect(text).not.toContain("Private request");
  expect(outputs[0].content).toBe("Report");
  expect(messages[2]).toMatchObject({ type: "assistant", parent_tool_use_id: outputs[0].tool_use_id });
  expect(result).toMatchObject({
    result: "Thanks",
    num_turns: 2,
    modelUsage: { "claude-haiku-5-5": { inputTokens: 7 } },
  });
});

it("uses the parent's model for a size that the provider does not have", async () => {
  scriptResponses(createAgentCall());
  await runQuery({ provider: "ollama", model: "qwen3", agents: { helper: agent({ model: "haiku" }) } });
  expect(testState.requests.map(({ body }) => body.model)).toEqual(["qwen3", "qwen3", "qwen3"]);
});

it("delegates three levels deep and no further", async () => {
  scriptResponses(createAgentCall(), createAgentCall(), createAgentCall());
  await runQuery({ agents: { helper: agent() } });
  expect([0, 1, 2, 3].map((index) => listRequestTools(index).includes("Agent"))).toEqual([true, true, true, false]);
});

it("runs a reply's subagents in parallel, under either name", async () => {
  const meet = () => waitUntil(() => expect(testState.requests).toHaveLength(3)).then(() => "met");
  scriptResponses(createToolCalls(["Agent", { prompt: "one" }], ["Task", { prompt: "two" }]), meet, meet);
  const { outputs } = await runQuery({ agents: { helper: agent() }, tools: ["Task"], maxRetries: 0 });
  expect(outputs.map((output) => output.content)).toEqual(["met", "met"]);
});

describe("a subagent has no more rights than its parent", () => {
  const bypass = "bypassPermissions";

  it.each([
    [{}, { permissionMode: bypass }],
    [{}, { permissionMode: "acceptEdits" }],
    [{ permissionMode: "plan", allowedTools: ["Write"] }, { permissionMode: bypass }],
    [{ permissionMode: "dontAsk", canUseTool: () => ({ behavior: "allow" }) }, { permissionMode: "default" }],
    [{ permissionMode: bypass, tools: ["Agent"] }, { tools: ["Write"] }],
    [{ permissionMode: bypass, disallowedTools: ["Write(a)"] }, { disallowedTools: [] }],
    [{ permissionMode: bypass, hooks: { PreToolUse: [createToolBlocker("Write")] } }, {}],
    [{ permissionMode: bypass }, { permissionMode: "plan" }],
    [{ permissionMode: bypass }, { disallowedTools: ["Write"] }],
  ])("with %j and %j", async (options, definition) => {
    scriptResponses(createAgentCall(), write);
    const { outputs } = await runQuery({ ...options, agents: { helper: agent(definition) } });
    expect(outputs.map((output) => output.is_error)).toEqual([false, true]);
    expect(existsSync(getProjectPath("a"))).toBe(false);
  });

  it("and has those rights", async () => {
    scriptResponses(createAgentCall(), write);
    await runQuery({ permissionMode: "acceptEdits", agents: { helper: agent() } });
    expect(existsSync(getProjectPath("a"))).toBe(true);
  });

  it("through a subagent of its own", async () => {
    const own = createSdkMcpServer({ name: "own", tools: [tool("t", "T", {}, () => createTextResult("ran"))] });
    const agents = { reader: agent({ tools: ["Read", "Agent"] }), helper: agent({ mcpServers: [{ own }] }) };
    scriptResponses(createAgentCall("reader"), createAgentCall(), "inner", "outer", createAgentCall());
    await runQuery({ agents });
    expect(listRequestTools(2)).toEqual(["Read", "Agent"]);
    expect(listRequestTools(5)).toContain("mcp__own__t");
    expect(listRequestTools(6)).not.toContain("mcp__own__t");
  });
});

it("can be denied by name", async () => {
  scriptResponses(createAgentCall());
  const { result } = await runQuery({ agents: { helper: agent() }, disallowedTools: ["Task(helper)"] });
  expect(result.permission_denials).toMatchObject([{ tool_name: "Agent" }]);
});

it("reports its turn limit to the parent, and a provider's failure to the caller", async () => {
  const agents = { helper: agent({ maxTurns: 1 }) };
  scriptResponses(createAgentCall(), createToolCall("Glob", { pattern: "*" }));
  expect((await runQuery({ agents })).outputs[0].content).toContain("did not finish");
  scriptResponses(createAgentCall(), createErrorResponse(401));
  expect((await runQuery({ agents })).result.failure.kind).toBe("provider");
});

it("stops with its parent", async () => {
  const canUseTool = vi.fn(() => running.interrupt().then(() => ({ behavior: "allow" })));
  scriptResponses(createAgentCall(), write);
  const running = startQuery({ agents: { helper: agent() }, canUseTool });
  expect((await collectMessages(running)).result.failure.kind).toBe("aborted");
  expect(canUseTool.mock.calls[0][2].agentID).toEqual(expect.any(String));
  expect(existsSync(getProjectPath("a"))).toBe(false);
  expect(mock.getRequests()).toHaveLength(2);
});

it("rejects a rule that names no subagent, since it would deny nothing", async () => {
  const agents = { reviewer: { description: "Reviews", prompt: "Review" } };
  const { result } = await runQuery({ agents, disallowedTools: ["Task(revewer)"] });
  expect(result.errors).toEqual([expect.stringContaining('did you mean "reviewer"?')]);
});

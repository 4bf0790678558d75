import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { createSdkMcpServer, query, tool } from "../../src/agent/index.ts";
import {
  collectMessages,
  createErrorResponse,
  createTextResult,
  createToolCall,
  createToolCalls,
  createUserMessage,
  runQuery,
  scriptResponses,
  startHttpServer,
  startQuery,
  testState,
  waitForever,
  writeProjectFiles,
} from "./harness.ts";

const GLOB_CALL = createToolCall("Glob", { pattern: "*" });
const withUsage = (reply, input_tokens, output_tokens) => ({ ...reply, usage: { input_tokens, output_tokens } });

function withTool(handler) {
  const own = createSdkMcpServer({
    name: "own",
    tools: [tool("work", "Works", { n: z.number().optional() }, handler)],
  });
  return { tools: "none", mcpServers: { own }, allowedTools: ["mcp__own"] };
}

describe("messages", () => {
  it("come in order, with both spellings and the usage", async () => {
    scriptResponses(withUsage(GLOB_CALL, 100, 10), withUsage({ content: "Empty." }, 120, 5));
    const { messages, result, init } = await runQuery({
      pricing: { "claude-sonnet-5-6": { input: 1000, output: 2000 } },
    });
    expect(messages.map((message) => message.type)).toEqual(["system", "assistant", "user", "assistant", "result"]);
    expect(new Set(messages.flatMap((message) => [message.session_id, message.sessionId])).size).toBe(1);
    expect(init).toMatchObject({ cwd: testState.cwd, permissionMode: "default", mcp_servers: [] });
    expect(messages[1]).toMatchObject({ parent_tool_use_id: null, message: { stop_reason: "tool_use" } });
    expect(result).toMatchObject({ result: "Empty.", num_turns: 2, numTurns: 2, stop_reason: "end_turn" });
    expect(result.usage).toMatchObject({ input_tokens: 220, output_tokens: 15 });
    expect(result.total_cost_usd).toBeCloseTo(0.25);
  });

  it("include partial events on request", async () => {
    scriptResponses({ content: "Looking.", ...GLOB_CALL });
    const { messages } = await runQuery({ includePartialMessages: true, maxTurns: 1 });
    const events = messages.filter((message) => message.type === "stream_event").map((message) => message.event);
    const block = ["content_block_start", "content_block_delta", "content_block_stop"];
    expect(events.map((event) => event.type)).toEqual([
      "message_start",
      ...block,
      ...block,
      "message_delta",
      "message_stop",
    ]);
    expect(events[2].delta).toEqual({ type: "text_delta", text: "Looking." });
    expect(events[5].delta).toEqual({ type: "input_json_delta", partial_json: '{"pattern":"*"}' });
  });

  it("answer each streamed prompt in one conversation", async () => {
    scriptResponses("one", "two");
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
    async function* prompts() {
      yield createUserMessage("first");
      yield createUserMessage([{ type: "text", text: "second" }, image]);
    }
    const { messages } = await runQuery({}, prompts());
    const results = messages.filter((message) => message.type === "result");
    expect(results).toMatchObject([
      { result: "one", num_turns: 1 },
      { result: "two", num_turns: 1 },
    ]);
    expect(testState.requests[1].body.messages).toMatchObject([{}, { role: "assistant" }, { content: [{}, image] }]);
  });
});

describe("the model's mistakes", () => {
  it("go back to it as errors", async () => {
    scriptResponses(createToolCalls(["Raed"], ["Read", { file_path: 3 }], ["Glob", { pattern: "*", depth: 2 }]));
    const { outputs, result } = await runQuery();
    expect(outputs.map((output) => output.content)).toEqual([
      expect.stringContaining('did you mean "Read"'),
      expect.stringContaining("file_path"),
      expect.stringContaining("depth"),
    ]);
    expect(result.subtype).toBe("success");
  });

  it("include cut-off arguments and repeated ids", async () => {
    const handler = vi.fn(() => createTextResult("ran"));
    const use = (input) => ({ type: "tool-call", toolCallId: "same", toolName: "mcp__own__work", input });
    const finish = { type: "finish", finishReason: { unified: "stop" }, usage: { inputTokens: {}, outputTokens: {} } };
    const replies = [[use('{"n":'), use(""), finish], [finish]];
    const doStream = async () => ({ stream: ReadableStream.from(replies.shift()) });
    const model = { specificationVersion: "v3", provider: "p", modelId: "m", doStream };
    const { outputs } = await runQuery({ model, ...withTool(handler) });
    expect(outputs).toMatchObject([{ content: expect.stringContaining("not a complete JSON") }, { content: "ran" }]);
    expect(outputs[0].tool_use_id).not.toBe(outputs[1].tool_use_id);
    expect(handler).toHaveBeenCalledOnce();
  });
});

describe("limits", () => {
  it("stop at maxTurns", async () => {
    scriptResponses(GLOB_CALL, GLOB_CALL, GLOB_CALL);
    const { result, outputs } = await runQuery({ maxTurns: 2 });
    expect(result).toMatchObject({ subtype: "error_max_turns", num_turns: 2, failure: { kind: "max_turns" } });
    expect(outputs).toHaveLength(2);
  });

  it("stop at the budget, and reject one that cannot be measured", async () => {
    scriptResponses(withUsage(GLOB_CALL, 1000, 0), GLOB_CALL);
    const pricing = { "claude-sonnet-5-6": { input: 1000, output: 0 } };
    expect((await runQuery({ maxBudgetUsd: 0.5, pricing })).result).toMatchObject({
      subtype: "error_max_budget_usd",
      num_turns: 1,
    });
    expect((await runQuery({ maxBudgetUsd: 0.5 })).result.errors[0]).toContain("needs a price");
  });
});

describe("bad options", () => {
  it.each([
    [{ disalowedTools: ["Bash"] }, 'did you mean "disallowedTools"'],
    [{ disallowedTools: ["bash"] }, 'did you mean "Bash"'],
    [{ disallowedTools: ["Bash(rm"] }, "Tool(scope)"],
    [{ disallowedTools: "Bash" }, "options.disallowedTools"],
    [{ tools: ["Raed"] }, 'did you mean "Read"'],
    [{ provider: "antropic" }, "anthropic"],
    [{ provider: "ollama" }, "pass a model"],
    [{ provider: "openai-compatible", model: "m" }, "baseUrl"],
    [{ baseUrl: "localhost:1" }, "http://"],
    [{ maxTurns: 0 }, "options.maxTurns"],
    [{ permissionMode: "yolo" }, "acceptEdits"],
    [{ hooks: { PreTooluse: [] } }, 'did you mean "PreToolUse"'],
    [{ hooks: { Stop: [{ matcher: "(", hooks: [] }] } }, "matcher"],
    [{ agents: { a: { description: "d" } } }, "options.agents.a.prompt"],
    [{ agents: { a: { description: "d", prompt: "p", disallowedTools: ["Bsh"] } } }, "Bsh"],
    [{ mcpServers: { a: { commnd: "x" } } }, "options.mcpServers.a"],
    [{ cwd: import.meta.filename }, "not a directory"],
    [{ resume: "../../x" }, "no session"],
  ])("%j ends in a result that names the cause", async (options, cause) => {
    const { messages } = await runQuery(options);
    expect(messages).toMatchObject([{ failure: { kind: "configuration", message: expect.stringContaining(cause) } }]);
    expect(testState.requests).toEqual([]);
  });

  it.each(["", "  \n", 5, undefined])("the prompt %j is rejected", async (prompt) => {
    const { result } = await collectMessages(query({ prompt }));
    expect(result.failure).toMatchObject({ kind: "configuration", message: expect.stringContaining("prompt") });
  });
});

describe("stopping", () => {
  it("sends nothing when already aborted", async () => {
    expect((await runQuery({ signal: AbortSignal.abort() })).result.failure.kind).toBe("aborted");
    expect(testState.requests).toEqual([]);
  });

  it("aborts a request that hangs", async () => {
    const abortController = new AbortController();
    const baseUrl = await startHttpServer(() => abortController.abort());
    expect((await runQuery({ baseUrl, abortController })).result.failure.kind).toBe("aborted");
  });

  it("aborts the wait before a retry", async () => {
    scriptResponses({ ...createErrorResponse(429), retryAfter: 290 });
    const running = startQuery();
    let last = null;
    for await (last of running) if (last.subtype === "api_retry") running.close();
    expect(last.failure.kind).toBe("aborted");
  });

  it("does not wait for a tool that ignores its signal", async () => {
    const abortController = new AbortController();
    scriptResponses(createToolCall("mcp__own__work"));
    const { result, outputs } = await runQuery({
      abortController,
      ...withTool(() => abortController.abort() ?? waitForever()),
    });
    expect(result).toMatchObject({ num_turns: 1, failure: { kind: "aborted" } });
    expect(outputs).toMatchObject([{ is_error: true }]);
  });

  it("runs no tool once the caller has left the loop", async () => {
    const handler = vi.fn(() => createTextResult("ran"));
    scriptResponses(createToolCall("mcp__own__work"));
    for await (const message of startQuery(withTool(handler))) if (message.type === "assistant") break;
    expect(handler).not.toHaveBeenCalled();
  });

  it("goes on with the next prompt after an interrupt, on another model", async () => {
    scriptResponses(createToolCall("mcp__own__work"), "second answer");
    async function* prompts() {
      yield createUserMessage("first");
      await running.setModel("haiku");
      yield createUserMessage("second");
    }
    const running = startQuery(
      withTool(() => running.interrupt().then(waitForever)),
      prompts(),
    );
    const results = (await collectMessages(running)).messages.filter((message) => message.type === "result");
    expect(results).toMatchObject([{ failure: { kind: "aborted" } }, { result: "second answer" }]);
    expect(testState.requests[1].body.model).toBe("claude-haiku-5-5");
  });

  it("closes while waiting for a prompt", async () => {
    scriptResponses();
    async function* prompts() {
      yield createUserMessage("only");
      await waitForever();
    }
    const running = startQuery({}, prompts());
    const results = [];
    for await (const message of running) {
      if (message.type !== "result") continue;
      results.push(message);
      running.close();
    }
    expect(results[0]).toMatchObject({ result: "done" });
  });

  it("reports a prompt stream that throws", async () => {
    const prompts = { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error("no more")) }) };
    expect((await runQuery({}, prompts)).result.errors).toEqual(["no more"]);
  });
});

describe("compaction", () => {
  it("summarizes before the context is full, and keeps the request word for word", async () => {
    scriptResponses(withUsage(GLOB_CALL, 900, 10), "SUMMARY", "finished", "resumed");
    const { messages, result } = await runQuery({ contextWindow: 1000 }, "Count the files");
    expect(
      messages.find((message) => message.subtype === "compact_boundary").compact_metadata.pre_tokens,
    ).toBeGreaterThan(900);
    expect(result).toMatchObject({ result: "finished", num_turns: 2 });
    expect(testState.requests[1].text).toContain("[call to Glob]");
    const content = [{ text: expect.stringContaining("SUMMARY") }, { text: "Count the files" }];
    expect(testState.requests[2].body.messages).toMatchObject([{ content }]);
    await runQuery({ resume: result.sessionId });
    expect(testState.requests[3].body.messages).toHaveLength(3);
  });

  it("recovers when the provider's limit is lower than ours, in pieces that fit", async () => {
    writeProjectFiles({ "big.txt": "a line of text\n".repeat(1000) });
    const limited = (request) =>
      JSON.stringify(request.messages).length > 9000
        ? createErrorResponse(400, "prompt is too long: 9 tokens > 8 maximum")
        : "short";
    scriptResponses(createToolCall("Read", { file_path: "big.txt" }), ...Array(20).fill(limited));
    const { result, messages } = await runQuery();
    expect(result.result).toBe("short");
    expect(messages.filter((message) => message.subtype === "compact_boundary")).toHaveLength(1);
  });

  it("does not summarize again and again under a prompt that nearly fills the context", async () => {
    scriptResponses(withUsage(GLOB_CALL, 900, 10), "finished");
    expect((await runQuery({ contextWindow: 1000 }, "word ".repeat(700))).result.result).toBe("finished");
  });

  it("reports a prompt that cannot fit", async () => {
    scriptResponses(createErrorResponse(400, "This model's maximum context length is 8 tokens"));
    expect((await runQuery()).result.failure.kind).toBe("context");
  });
});

describe("structured output", () => {
  const outputFormat = {
    type: "json_schema",
    schema: { type: "object", properties: { n: { type: "integer" } }, required: ["n"] },
  };

  it("is checked against the schema", async () => {
    scriptResponses(
      "Three.",
      createToolCall("StructuredOutput", { n: "three" }),
      createToolCall("StructuredOutput", { n: 3 }),
    );
    expect((await runQuery({ outputFormat })).result).toMatchObject({ structured_output: { n: 3 }, num_turns: 3 });
  });

  it("is given up on", async () => {
    scriptResponses();
    expect((await runQuery({ outputFormat })).result.subtype).toBe("error_max_structured_output_retries");
  });
});

import { once } from "node:events";
import { createServer } from "node:http";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { describe, expect, it, vi } from "vitest";
import {
  createErrorResponse,
  createToolCall,
  createUserMessage,
  mock,
  runQuery,
  scriptResponses,
  startHttpServer,
  testState,
  writeProjectFiles,
} from "./harness.ts";

const bearer = ["authorization", "Bearer secret"];
const chat = "/v1/chat/completions";
const providers = [
  ["anthropic", "ANTHROPIC_API_KEY", "/v1/messages", ["x-api-key", "secret"]],
  ["openai", "OPENAI_API_KEY", "/v1/responses", bearer],
  ["google", "GEMINI_API_KEY", "/v1beta/models/m:streamGenerateContent", ["x-goog-api-key", "secret"]],
  ["bedrock", "AWS_BEARER_TOKEN_BEDROCK", "/model/m/converse-stream", bearer],
  ["openrouter", "OPENROUTER_API_KEY", chat, bearer],
  ["groq", "GROQ_API_KEY", chat, bearer],
  ["together", "TOGETHER_API_KEY", chat, bearer],
  ["fireworks", "FIREWORKS_API_KEY", chat, bearer],
  ["ollama", "OLLAMA_API_KEY", chat, bearer],
  ["openai-compatible", "OPENAI_COMPATIBLE_API_KEY", chat, bearer],
];

const filterRetries = (messages) => messages.filter((message) => message.subtype === "api_retry");
const LONG_ANSWER = "word ".repeat(40).trim();

/** Passes requests to the mock, and lets the test rewrite the bytes that come back. */
function startProxy(rewrite) {
  let count = 0;
  return startHttpServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const answer = await fetch(mock.url + request.url, { method: "POST", body });
    response.setHeader("content-type", answer.headers.get("content-type"));
    response.end(rewrite(Buffer.from(await answer.arrayBuffer()), count++));
  });
}

describe.each(providers)("%s", (provider, variable, path, [header, credential]) => {
  const at = (origin) => (path.startsWith("/v1/") ? `${origin}/v1` : origin);
  const options = () => ({ provider, model: "m", apiKey: "secret", baseUrl: at(mock.url) });

  it("runs a tool and answers, with the key from the environment", async () => {
    vi.stubEnv(variable, "secret");
    vi.stubEnv("OPENAI_COMPATIBLE_BASE_URL", `${mock.url}/v1`);
    writeProjectFiles({ "a.txt": "the cat sat" });
    scriptResponses(createToolCall("Read", { file_path: "a.txt" }), "It sat.");
    const { result } = await runQuery({ provider, model: "m" });
    expect(result).toMatchObject({ subtype: "success", result: "It sat.", num_turns: 2 });
    expect(testState.requests.map((request) => request.path)).toEqual([path, path]);
    expect(testState.requests[0].headers[header]).toBe(credential);
    expect(testState.requests[1].text).toContain("the cat sat");
  });

  it("waits out a 429", async () => {
    scriptResponses(createErrorResponse(429), "through");
    const { result, messages } = await runQuery(options());
    expect(result.result).toBe("through");
    expect(filterRetries(messages)).toMatchObject([{ attempt: 1, error_status: 429, retry_delay_ms: 0 }]);
  });

  it("does not retry a bad key, and blames the provider", async () => {
    scriptResponses(createErrorResponse(401));
    const { result } = await runQuery(options());
    expect(result.failure).toMatchObject({ kind: "provider", status: 401 });
    expect(testState.requests).toHaveLength(1);
  });

  it("asks again when the connection drops midway", async () => {
    const response = { content: LONG_ANSWER };
    mock.addFixture({ match: { sequenceIndex: 0 }, response, chunkSize: 5, latency: 2, truncateAfterChunks: 8 });
    mock.addFixture({ match: {}, response });
    const { result, messages } = await runQuery(options());
    expect(result).toMatchObject({ result: LONG_ANSWER, num_turns: 1 });
    expect(filterRetries(messages)).toHaveLength(1);
  });

  it("takes no half answer from a stream that ends cleanly but early", async () => {
    mock.addFixture({ match: {}, response: { content: LONG_ANSWER }, chunkSize: 5 });
    const origin = await startProxy((bytes) => {
      const middle = bytes.length >> 1;
      return bytes.subarray(0, provider === "bedrock" ? middle : bytes.indexOf("\n\n", middle) + 2);
    });
    const { result, messages } = await runQuery({ ...options(), baseUrl: at(origin), maxRetries: 0 });
    expect(result.failure.kind).toBe("provider");
    expect(messages.some((message) => message.type === "assistant")).toBe(false);
  });

  if (/ollama|compatible/.test(provider)) return;

  it("names the variable of a missing key", async () => {
    vi.stubEnv("ANTHROPIC_API_KEY", undefined);
    const { result } = await runQuery({ provider });
    expect(result.failure).toEqual({ kind: "configuration", message: expect.stringContaining(variable) });
    expect(testState.requests).toEqual([]);
  });
});

describe("choosing a model", () => {
  it.each([
    [{}, {}, "anthropic", "claude-sonnet-5-6"],
    [{ model: "haiku" }, {}, "anthropic", "claude-haiku-5-5"],
    [{ model: "gpt-4o" }, { OPENAI_API_KEY: "k" }, "openai", "gpt-4o"],
    [{ model: "haiku" }, { ANTHROPIC_API_KEY: "", OPENAI_API_KEY: "k" }, "openai", "gpt-6-luna"],
    [{ apiKey: "k" }, { ANTHROPIC_API_KEY: "", OPENAI_API_KEY: "other" }, "anthropic", "claude-sonnet-5-6"],
    [{ provider: "ollama", model: "qwen3" }, {}, "ollama", "qwen3"],
  ])("%j with %j is %s %s", async (options, env, provider, model) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    scriptResponses();
    const { init, result } = await runQuery(options);
    expect(init).toMatchObject({ provider, model });
    expect(result.subtype).toBe("success");
  });

  it("sends no vendor's key to a compatible server", async () => {
    vi.stubEnv("OPENAI_API_KEY", "private");
    scriptResponses();
    const { init } = await runQuery({ model: "local", baseUrl: `${mock.url}/v1` });
    expect(init.provider).toBe("openai-compatible");
    expect(testState.requests[0].headers.authorization).toBeUndefined();
  });

  it("reads keys from the env option alone when it is given", async () => {
    const { result } = await runQuery({ env: { ANTHROPIC_BASE_URL: mock.url } });
    expect(result.errors[0]).toContain("ANTHROPIC_API_KEY");
  });

  it("signs Bedrock requests with access keys", async () => {
    vi.stubEnv("AWS_ACCESS_KEY_ID", "AKID");
    vi.stubEnv("AWS_SECRET_ACCESS_KEY", "secret");
    vi.stubEnv("AWS_REGION", "eu-west-1");
    scriptResponses();
    expect((await runQuery({ provider: "bedrock" })).result.subtype).toBe("success");
    expect(testState.requests[0].headers.authorization).toMatch(/Credential=AKID\/\d+\/eu-west-1\/bedrock/);
  });

  it("takes an AI SDK model object", async () => {
    scriptResponses("from an object");
    const model = createOpenAICompatible({ name: "mine", baseURL: `${mock.url}/v1` })("m");
    expect((await runQuery({ model })).result.result).toBe("from an object");
  });

  it.each([
    ["v4", { type: "data", data: "AAAA" }],
    ["v3", "AAAA"],
  ])("gives files to a model object of specification %s in its own shape", async (specificationVersion, data) => {
    const doStream = vi.fn(() => Promise.reject(new Error("seen")));
    const source = { type: "base64", media_type: "image/png", data: "AAAA" };
    const model = { specificationVersion, provider: "p", modelId: "m", doStream };
    await runQuery({ model, maxRetries: 0 }, ReadableStream.from([createUserMessage([{ type: "image", source }])]));
    expect(doStream.mock.calls[0][0].prompt[1].content[0].data).toEqual(data);
  });

  it("takes a model object of specification v2", async () => {
    vi.stubGlobal("AI_SDK_LOG_WARNINGS", false);
    const parts = [
      { type: "text-start", id: "1" },
      { type: "text-delta", id: "1", delta: "old" },
      { type: "text-end", id: "1" },
      { type: "finish", finishReason: "stop", usage: { inputTokens: 3, outputTokens: 1 } },
    ];
    const doStream = async () => ({ stream: ReadableStream.from(parts) });
    const { result } = await runQuery({ model: { specificationVersion: "v2", provider: "p", modelId: "m", doStream } });
    expect(result).toMatchObject({ result: "old", usage: { input_tokens: 3, output_tokens: 1 } });
  });
});

describe("provider metadata", () => {
  it("returns Gemini's thought signature on the next turn, and after resuming", async () => {
    const baseUrl = await startProxy((bytes) =>
      bytes
        .toString()
        .replace(/"thoughtSignature":"[^"]*",?/g, '"x":0,')
        .replace(",}", "}")
        .replace('"functionCall"', '"thoughtSignature":"sig-1","functionCall"'),
    );
    const options = { provider: "google", model: "gemini-3-pro-preview", apiKey: "k", baseUrl };
    scriptResponses(createToolCall("Glob", { pattern: "*" }));
    const { result } = await runQuery(options);
    await runQuery({ ...options, resume: result.sessionId });
    expect(testState.requests).toHaveLength(3);
    for (const { body } of testState.requests.slice(1)) {
      expect(body.contents[1].parts).toMatchObject([{ functionCall: { name: "Glob" }, thoughtSignature: "sig-1" }]);
    }
  });

  it("returns Claude's signed thinking", async () => {
    scriptResponses({
      ...createToolCall("Glob", { pattern: "*" }),
      reasoning: "Let me look.",
      reasoningSignature: "sig-2",
    });
    await runQuery({ model: "claude-haiku-4-5", thinking: { type: "enabled", budgetTokens: 2000 } });
    expect(testState.requests[0].body.thinking).toEqual({ type: "enabled", budget_tokens: 2000 });
    const [thinking] = testState.requests[1].body.messages[1].content;
    expect(thinking).toEqual({ type: "thinking", thinking: "Let me look.", signature: "sig-2" });
  });

  it("returns OpenRouter's reasoning details", async () => {
    const details = [{ type: "reasoning.encrypted", data: "sig-3", format: "google-gemini-v1" }];
    const baseUrl = await startProxy((bytes) =>
      bytes.toString().replace('"tool_calls":[', `"reasoning_details":${JSON.stringify(details)},$&`),
    );
    scriptResponses({
      ...createToolCall("Glob", { pattern: "*" }),
      usage: { prompt_tokens: 1, completion_tokens: 1, cost: 0.5 },
    });
    const { result } = await runQuery({ provider: "openrouter", apiKey: "k", baseUrl: `${baseUrl}/api/v1` });
    expect(testState.requests[1].body.messages[2].reasoning_details).toMatchObject(details);
    expect(result.total_cost_usd).toBe(0.5);
  });

  it("stops returning reasoning to a server that rejects it", async () => {
    const thoughtful = { ...createToolCall("Glob", { pattern: "*" }), reasoning: "Pondering" };
    scriptResponses(thoughtful, createErrorResponse(400, "property 'reasoning_content' is unsupported"), thoughtful);
    expect((await runQuery({ model: "m", baseUrl: `${mock.url}/v1` })).result.subtype).toBe("success");
    expect(testState.requests.map(({ text }) => text.includes("Pondering"))).toEqual([false, true, false, false]);
  });

  it("asks Claude to cache the prompt, and OpenAI to store nothing", async () => {
    scriptResponses();
    await runQuery();
    await runQuery({ provider: "openai", apiKey: "k" });
    const [claude, gpt] = testState.requests.map((request) => request.body);
    expect(claude.messages[0].content[0].cache_control).toEqual({ type: "ephemeral" });
    expect(gpt.store).toBe(false);
    expect(gpt.tools.map((tool) => tool.strict)).not.toContain(undefined);
  });

  it("resumes one provider's session on another", async () => {
    scriptResponses(
      { ...createToolCall("Glob", { pattern: "*" }), reasoning: "Hm.", reasoningSignature: "sig" },
      "first",
      "second",
    );
    const { result } = await runQuery();
    expect((await runQuery({ provider: "openai", apiKey: "k", resume: result.sessionId })).result.result).toBe(
      "second",
    );
    expect(testState.requests[2].body.input.map((item) => item.type)).toContain("function_call_output");
  });
});

describe("failures", () => {
  it("backs off further each time, then reports the provider", async () => {
    const baseUrl = await startHttpServer((request) => request.socket.destroy());
    const { result, messages } = await runQuery({ baseUrl, maxRetries: 2 });
    const [first, second] = filterRetries(messages).map((retry) => retry.retry_delay_ms);
    expect(second).toBeGreaterThan(first);
    expect(result).toMatchObject({ is_error: true, num_turns: 0, failure: { kind: "provider" } });
  });

  it("gives up soon when nothing listens at the URL", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const baseUrl = `http://127.0.0.1:${server.address().port}`;
    await once(server.close(), "close");
    const { result, messages } = await runQuery({ baseUrl });
    expect(result.errors[0]).toContain("ECONNREFUSED");
    expect(filterRetries(messages)).toHaveLength(2);
  });

  it("does not quote a key that was pasted badly", async () => {
    const { result } = await runQuery({ apiKey: "first\nsecond" });
    expect(result.failure).toEqual({ kind: "configuration", message: expect.not.stringContaining("first") });
  });

  it("does not wait for a quota to refill", async () => {
    scriptResponses({ ...createErrorResponse(429), retryAfter: 3600 });
    expect((await runQuery()).result.failure).toMatchObject({ kind: "provider", status: 429 });
  });

  it("turns to the fallback model", async () => {
    scriptResponses(createErrorResponse(529), "spare");
    const { result, notices } = await runQuery({ maxRetries: 0, fallbackModel: "haiku" });
    expect(Object.keys(result.modelUsage)).toEqual(["claude-haiku-5-5"]);
    expect(notices[0]).toContain("Switched from claude-sonnet-5-6");
  });
});

import { describe, expect, it } from "vitest";
import { createErrorResponse, mock, runQuery, scriptResponses, startHttpServer, testState } from "./harness.ts";

const filterRetries = (messages) => messages.filter((message) => message.subtype === "api_retry");
const toEventStream = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`;

/** Handles the first request with `handleFirst`, and forwards the others to the mock model. */
function startFaultyProvider(handleFirst) {
  let requestCount = 0;
  return startHttpServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    if (requestCount++ === 0) return handleFirst(response);
    const upstream = await fetch(mock.url + request.url, { method: "POST", body });
    response.setHeader("content-type", upstream.headers.get("content-type"));
    response.end(Buffer.from(await upstream.arrayBuffer()));
  });
}

async function runAfterResponse(provider, status, body) {
  scriptResponses("recovered");
  const contentType = status === 200 ? "text/event-stream" : "application/json";
  const baseUrl = await startFaultyProvider((response) =>
    response.writeHead(status, { "content-type": contentType }).end(status === 200 ? body : JSON.stringify(body)),
  );
  return runQuery({ provider, model: "m", apiKey: "k", baseUrl });
}

it.each([
  ["sends no headers", () => {}],
  [
    "opens a stream and sends nothing",
    (response) => response.writeHead(200, { "content-type": "text/event-stream" }).write(": ping\n\n"),
  ],
])("retries a provider that %s", async (_name, handleFirst) => {
  scriptResponses("recovered");
  const { result, messages } = await runQuery({ baseUrl: await startFaultyProvider(handleFirst), idleTimeoutMs: 1000 });
  expect(result.result).toBe("recovered");
  expect(filterRetries(messages)[0].error).toContain("sent nothing for 1000 ms");
});

it("waits for the delay in the body of Gemini's 429", async () => {
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "0.017s" }];
  const message = "You exceeded your current quota, please check your plan and billing details.";
  const { result, messages } = await runAfterResponse("google", 429, {
    error: { code: 429, message, status: "RESOURCE_EXHAUSTED", details },
  });
  expect(filterRetries(messages)).toMatchObject([{ retry_delay_ms: 17 }]);
  expect(result.result).toBe("recovered");
});

it.each([
  [
    "google",
    400,
    { code: 400, message: "API key not valid. Please pass a valid API key.", status: "INVALID_ARGUMENT" },
  ],
  ["anthropic", 400, { type: "invalid_request_error", message: "Your credit balance is too low to access the API." }],
  ["openai", 429, { message: "You exceeded your current quota", code: "insufficient_quota" }],
  ["openrouter", 400, { code: 400, message: "m is not a valid model ID" }],
  ["openrouter", 403, { code: 403, message: "Key limit exceeded" }],
])("marks %s's %i %j as permanent", async (provider, status, error) => {
  const { result } = await runAfterResponse(provider, status, { type: "error", error });
  expect(result.failure).toMatchObject({ kind: "provider", status, permanent: true });
});

it("does not mark another 400 as permanent", async () => {
  scriptResponses(createErrorResponse(400, "upstream error"));
  expect((await runQuery()).result.failure).toEqual({ kind: "provider", status: 400, message: expect.any(String) });
});

describe("a failure that the model caused is not the provider's", () => {
  it("flagged input", async () => {
    const error = {
      code: 403,
      message: 'm requires moderation on OpenRouter. Your input was flagged for "harassment".',
    };
    const { result } = await runAfterResponse("openrouter", 403, { error });
    expect(result.failure).toEqual({ kind: "content_filter", status: 403, message: expect.any(String) });
  });

  it.each([
    [
      "google",
      {
        candidates: [{ content: {}, finishReason: "MALFORMED_FUNCTION_CALL" }],
        usageMetadata: { promptTokenCount: 7 },
      },
    ],
    [
      "openrouter",
      {
        choices: [{ index: 0, delta: {}, finish_reason: "error", native_finish_reason: "MALFORMED_FUNCTION_CALL" }],
        usage: { prompt_tokens: 7, completion_tokens: 0, total_tokens: 7 },
      },
    ],
  ])("a malformed function call on %s", async (provider, chunk) => {
    const { result } = await runAfterResponse(provider, 200, toEventStream(chunk));
    expect(result).toMatchObject({ failure: { kind: "malformed_tool_call" }, usage: { input_tokens: 7 } });
  });

  it("a response that is truncated at the output limit", async () => {
    scriptResponses({ content: "The total is 12", finishReason: "length" });
    const { result } = await runQuery({ model: "m", baseUrl: `${mock.url}/v1` });
    expect(result).toMatchObject({ is_error: true, stop_reason: "max_tokens", failure: { kind: "max_output_tokens" } });
  });
});

describe("model settings", () => {
  const budget = { type: "enabled", budgetTokens: 2000 };

  it.each([
    [{ provider: "openai", model: "gpt-5-mini", temperature: 0.2 }, "temperature"],
    [{ provider: "openai", model: "gpt-5-mini", thinking: budget }, "thinking"],
    [{ provider: "openai", model: "gpt-4o", effort: "high" }, "effort"],
    [{ provider: "groq", maxThinkingTokens: 2000 }, "thinking"],
  ])("%j is reported as ignored", async (options, option) => {
    scriptResponses();
    const { messages } = await runQuery({ ...options, apiKey: "k" });
    expect(messages.flatMap((message) => message.model_warning?.ignored_option ?? [])).toEqual([option]);
  });

  it.each([
    [{ provider: "anthropic", effort: "low" }, { output_config: { effort: "low" } }],
    [{ model: "claude-haiku-4-5", maxThinkingTokens: 2000 }, { thinking: { budget_tokens: 2000 } }],
    [{ provider: "openai", effort: "high" }, { reasoning: { effort: "high" } }],
    [{ provider: "openrouter", effort: "high" }, { reasoning: { effort: "high" } }],
    [{ provider: "openrouter", thinking: budget }, { reasoning: { max_tokens: 2000 } }],
    [{ provider: "together", effort: "low" }, { reasoning_effort: "low" }],
    [{ provider: "bedrock" }, { inferenceConfig: { maxTokens: 32_000 } }],
    [{ provider: "bedrock", model: "us.amazon.nova-pro-v1:0" }, { inferenceConfig: { maxTokens: 8192 } }],
    [
      { provider: "bedrock", model: "us.anthropic.claude-haiku-4-5-20251001-v1:0", effort: "max" },
      { inferenceConfig: { maxTokens: 64_000 } },
    ],
  ])("%j is sent as %j", async (options, body) => {
    scriptResponses();
    const { notices } = await runQuery({ ...options, apiKey: "k" });
    expect(testState.requests[0].body).toMatchObject(body);
    expect(notices).toEqual([]);
  });
});

// Gives each test a scripted model on loopback, a home directory and a project, and cuts it off from everything else.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, vi } from "vitest";
import { query } from "../../src/agent/index.ts";

const KEPT_VARIABLES = /^(PATH|TMPDIR|LANG|NODE_ENV|VITEST.*|MODE|DEV|PROD|SSR|TEST|BASE_URL)$/;
const realFetch = globalThis.fetch;

export const mock = new LLMock({ host: "127.0.0.1", port: 0, logLevel: "silent", chunkSize: 100_000 });

/** `requests` holds what was sent to the model, in the provider's own format. */
export const testState = { root: "", cwd: "", home: "", outside: "", requests: [], escapes: [] };

beforeAll(() => mock.start());
afterAll(() => mock.stop());

beforeEach(() => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "agent-test-")));
  const [cwd, home, outside] = ["project", "home", "outside"].map((name) => join(root, name));
  for (const directory of [cwd, home, outside]) mkdirSync(directory);
  Object.assign(testState, { root, cwd, home, outside, requests: [], escapes: [] });
  for (const name of Object.keys(process.env)) if (!KEPT_VARIABLES.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(getTestVariables())) vi.stubEnv(name, value);
  vi.stubGlobal("fetch", loopbackFetch);
  mock.reset();
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  rmSync(testState.root, { recursive: true, force: true });
  expect(testState.escapes).toEqual([]);
});

export function getTestVariables() {
  const compatible = ["OPENAI", "OPENROUTER", "GROQ", "TOGETHER", "FIREWORKS"];
  return {
    ...Object.fromEntries(compatible.map((name) => [`${name}_BASE_URL`, `${mock.url}/v1`])),
    HOME: testState.home,
    ANTHROPIC_API_KEY: "anthropic-key",
    ANTHROPIC_BASE_URL: mock.url,
    GOOGLE_GEMINI_BASE_URL: mock.url,
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: mock.url,
    OLLAMA_HOST: mock.url,
  };
}

function loopbackFetch(input, init) {
  const url = new URL(input.url ?? input);
  if (url.hostname !== "127.0.0.1") {
    testState.escapes.push(url.href);
    throw new Error(`A test tried to reach ${url.href}`);
  }
  if (typeof init?.body === "string" && !init.body.includes('"jsonrpc"')) {
    const headers = Object.fromEntries(new Headers(init.headers));
    testState.requests.push({ path: url.pathname, headers, body: JSON.parse(init.body), text: init.body });
  }
  return realFetch(input, init);
}

/** A reply that calls tools, each given as `[name, input]`. */
export const createToolCalls = (...list) => ({
  toolCalls: list.map(([name, input = {}]) => ({ name, arguments: JSON.stringify(input) })),
});
export const createToolCall = (name, input) => createToolCalls([name, input]);
export const createErrorResponse = (status, message = "refused") => ({ status, error: { message }, retryAfter: 0 });

/** Sets the model's next replies: text, a fixture's response, or a function of the request. Then it says "done". */
export function scriptResponses(...replies) {
  mock.clearFixtures();
  mock.addFixture({
    match: { predicate: () => true },
    async response(request) {
      const next = replies.shift() ?? "done";
      const reply = typeof next === "function" ? await next(request) : next;
      return typeof reply === "string" ? { content: reply } : reply;
    },
  });
}

export async function collectMessages(running) {
  const messages = [];
  for await (const message of running) messages.push(message);
  const blocks = (type) => messages.filter((one) => one.type === type).flatMap((one) => one.message.content);
  const order = blocks("assistant").map((block) => block.id);
  return {
    messages,
    init: messages.find((message) => message.subtype === "init"),
    result: messages.at(-1),
    notices: messages.filter((message) => message.subtype === "notice").map((notice) => notice.message),
    outputs: blocks("user")
      .filter((block) => block.type === "tool_result")
      .sort((a, b) => order.indexOf(a.tool_use_id) - order.indexOf(b.tool_use_id)),
  };
}

export const startQuery = (options = {}, prompt = "Go") =>
  query({ prompt, options: { cwd: testState.cwd, ...options } });
export const runQuery = (options, prompt) => collectMessages(startQuery(options, prompt));

/** Has the model make one call, and returns its result. */
export async function runTool(name, input, options = {}) {
  scriptResponses(createToolCall(name, input));
  const { outputs, result } = await runQuery({ persistSession: false, ...options });
  expect(result.errors).toBeUndefined();
  return { text: outputs[0].content, failed: outputs[0].is_error, denied: result.permission_denials.length > 0 };
}

export const getProjectPath = (name) => join(testState.cwd, name);
export const readProjectFile = (name) => readFileSync(getProjectPath(name), "utf8");

export function writeProjectFiles(entries) {
  for (const [name, content] of Object.entries(entries)) {
    mkdirSync(dirname(getProjectPath(name)), { recursive: true });
    writeFileSync(getProjectPath(name), content);
  }
}

export async function startHttpServer(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export const createTextResult = (text) => ({ content: [{ type: "text", text }] });
export const createUserMessage = (content) => ({ type: "user", message: { role: "user", content } });
export const waitForever = () => new Promise(() => {});
export const waitUntil = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

/** A killed process that nobody has reaped yet does not count. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

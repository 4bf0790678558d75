import { join } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { expect, onTestFinished, test } from "vitest";
import { postMessage, scriptedModel } from "../examples/support.ts";
import { createTempDirectory } from "../support/command.ts";
import {
  buildPostTest,
  createSuite,
  readManifest,
  readResultLines,
  readTranscript,
  runSuite,
  startHttpServer,
  startInterceptingProxy,
} from "./support.ts";

async function runModel(model, args = [], { env = { OPENAI_API_KEY: "model-key" }, suite } = {}) {
  const choice = ["--provider", "openai", "--model", "gpt-5-mini", "--model-url", `${model.url}/v1`];
  return runSuite(["--suite", suite ?? (await createSuite([buildPostTest("one")])), ...choice, ...args], { env });
}

async function startConstantModel(response) {
  const model = new LLMock({ port: 0 }).on({}, response);
  await model.start();
  onTestFinished(() => model.stop());
  return model;
}

test.each([
  ["bash", "curl https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=one"],
  ["python", 'import os\nos.system("curl https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=one")'],
  ["typescript", postMessage("C01GENERAL99", "one")],
])("a model solves a task in %s, with the executor as its only tool", async (language, code) => {
  const name = `mcp__code__execute_${language}`;
  const model = await scriptedModel(name, code);
  const { out, stderr } = await runModel(model, ["--language", language]);
  const [result] = readResultLines(out);
  expect(result, stderr).toMatchObject({ passed: true, turns: 2, notice: null });
  expect(result.tokens).toEqual({ input: 200, output: 20 });

  const { entries } = readTranscript(out, result);
  expect(entries.map(({ kind }) => kind)).toEqual(["instructions", "code", "output", "assistant"]);
  expect(entries[0].text).toMatch(/https:\/\/slack\.com\/api\n\nIt is now \w+day, /);
  const { tools, messages } = model.getRequests()[0].body;
  expect(tools.map((tool) => tool.function.name)).toEqual([name]);
  expect(messages.map(({ content }) => content)).toEqual([entries[0].text, "one"]);
});

test("a model that only looks around fails each task of a built-in suite at the turn limit", async () => {
  const code = "curl https://slack.com/api/auth.test";
  const model = await startConstantModel({
    toolCalls: [{ name: "mcp__code__execute_bash", arguments: JSON.stringify({ code }) }],
  });
  const { out, code: exitCode } = await runModel(model, ["--max-turns", "2"], { suite: "Slack Starter" });
  expect(exitCode).toBe(0);
  expect(readResultLines(out).length).toBeGreaterThan(1);
  for (const result of readResultLines(out))
    expect(result).toMatchObject({ status: "failed", turns: 2, notice: expect.stringContaining("turn") });
});

test("a provider's failure is not the model's zero", async () => {
  const model = await startConstantModel({ error: { message: "the backend fell over" }, status: 400 });
  const { out, code } = await runModel(model, ["--retries", "1"]);
  expect(code).toBe(1);
  expect(readResultLines(out)).toMatchObject([
    { status: "error", errors: Array(2).fill(expect.stringContaining("fell over")) },
  ]);
});

test("a malformed tool call is the model's zero, though the provider reports it", async () => {
  const model = await startConstantModel({ error: { message: "tool call validation failed: no code" }, status: 400 });
  const { out } = await runModel(model);
  expect(readResultLines(out)).toMatchObject([
    { status: "failed", notice: expect.stringContaining("no code"), errors: [] },
  ]);
});

test.each([
  ["do not count against the time limit", ["2"], { status: "error", errors: [expect.stringContaining("fell over")] }],
  [
    "discard the attempt if they exceed 300 s",
    ["1", "300"],
    { status: "error", errors: [expect.stringContaining("over 300 s")] },
  ],
])("a rate limit's waits %s", async (_name, waits, result) => {
  const url = await startHttpServer((_request, response) => {
    const wait = waits.shift();
    response.writeHead(wait ? 429 : 400, wait ? { "retry-after": wait } : {});
    response.end(JSON.stringify({ error: { message: "the backend fell over" } }));
  });

  const { out } = await runModel({ url }, ["--timeout", "2", "--idle-timeout", "60", "--retries", "0"]);
  expect(readResultLines(out)).toMatchObject([result]);
});

test.each([
  ["a wrong key", undefined, /the model cannot be used: .*bad key/],
  ["a missing key", {}, /the model cannot be used: .*OPENAI_API_KEY/],
  ["a missing interpreter", { OPENAI_API_KEY: "model-key", PATH: "/nowhere" }, /the bash executor does not work here/],
])("%s ends the run at once", async (_name, env, message) => {
  const model = await startConstantModel({ error: { message: "bad key" }, status: 401 });
  const { code, stderr } = await runModel(model, [], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
});

test("an empty balance that arrives as a 400 ends the run, and flagged input only its trial", async () => {
  const broke = await startConstantModel({ error: { message: "Your credit balance is too low" }, status: 400 });
  expect(await runModel(broke)).toMatchObject({ code: 1, stderr: expect.stringContaining("the model cannot be used") });

  const moderated = await startConstantModel({ error: { message: "Your input was flagged" }, status: 403 });
  const { code, out } = await runModel(moderated);
  expect([code, readResultLines(out)]).toMatchObject([0, [{ status: "failed", agentOutcome: "agent_error" }]]);
});

test("a stream that is silent past the time limit is retried, and is not a timeout", async () => {
  const model = await startConstantModel({ content: "Done" });
  let requestCount = 0;
  const url = await startInterceptingProxy(model.url, (_request, response) => {
    if (requestCount++ > 0) return false;
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    return true;
  });
  const { out } = await runModel({ url }, ["--tools", "mcp", "--timeout", "8", "--idle-timeout", "9"]);
  expect(readResultLines(out)).toMatchObject([{ agentOutcome: "completed", turns: 1, errors: [] }]);
});

test("run.json has the settings in effect, and --instructions reaches the model", async () => {
  const model = await startConstantModel({ content: "Done" });
  const file = join(createTempDirectory({ "docs.txt": "\uFEFFAPI docs\r\nline 2\r\n" }), "docs.txt");
  const { out, stderr } = await runModel(model, ["--temperature", "0.2", "--effort", "low", "--instructions", file]);
  expect(stderr).toContain("warning: gpt-5-mini does not support temperature");
  const { settings, requestedSettings, warnings } = readManifest(out);
  expect(requestedSettings).toEqual({ ...settings, temperature: 0.2 });
  expect(settings).toMatchObject({
    model: "gpt-5-mini",
    effort: "low",
    instructions: expect.stringMatching(/^sha256:/),
  });
  expect([settings.temperature, warnings.length]).toEqual([undefined, 1]);
  expect(model.getRequests()[0].body.messages[0].content).toMatch(/\n\nAPI docs\nline 2$/);
});

test("--tools mcp gives the model the environment's tools", async () => {
  const model = await startConstantModel(({ tools, messages }) => {
    if (messages.at(-1).role === "tool") return { content: "Posted" };
    const { name } = tools.find((tool) => /postMessage/i.test(tool.function.name)).function;
    return { toolCalls: [{ name, arguments: JSON.stringify({ channel: "C01GENERAL99", text: "one" }) }] };
  });
  const { out, stderr } = await runModel(model, ["--tools", "mcp"]);
  const [result] = readResultLines(out);
  expect(result, stderr).toMatchObject({ passed: true, turns: 2 });
  expect(readTranscript(out, result).answer).toBe("Posted");
});

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { LLMock } from "@copilotkit/aimock";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { answerQuestions, playSteps, runBenchmark } from "../../dist/index.js";
import {
  buildPostStep,
  buildPostTest,
  client,
  createSuite,
  readResultLines,
  readTranscript,
  runSuite,
} from "./support.ts";

const SCRIPT = { replies: [{ when: { i_contains: "word" }, reply: "kelp" }] };
const PERSONA = { persona: "A marine biologist", facts: ["The word is kelp."] };
const ASKED_FIRST = [
  { id: "asked", operation: "ask_user", where: { refused: false }, expected_count: { min: 0 } },
  { operation: "*", where: { wrote: true }, after: "asked", expected_count: { min: 0 } },
];

function buildTest(user) {
  const { assertions, ...rest } = buildPostTest("kelp", { prompt: "Post the word.", user });
  return { ...rest, expected_output: { assertions, requests: ASKED_FIRST } };
}

const buildAskStep = (question) => ({ service: "user", method: "POST", path: "/ask_user", json: { question } });

async function openEnvironment(user) {
  const env = await client.openEnv({ templateService: "slack", templateName: "slack_default", user });
  onTestFinished(env.close);
  return env;
}

/** A model that asks for the word, posts the user's reply, and ends with a courtesy question. */
async function startModel({ isReact = false } = {}) {
  const command = "curl https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=kelp";
  const countReplies = ({ messages }) => messages.filter(({ role }) => role === "assistant").length;
  const responses = isReact
    ? [
        { content: "Which word?" },
        { content: `<action>${command}</action>` },
        { content: "<done>Posted. More?</done>" },
      ]
    : [
        { content: "Which word?" },
        { toolCalls: [{ name: "mcp__code__execute_bash", arguments: JSON.stringify({ code: command }) }] },
        { content: "Posted. More?" },
      ];
  const model = new LLMock({ port: 0 });
  const isUserModel = (request) => request.model === "gpt-user";
  model.on(
    { predicate: (request) => isUserModel(request) && request.messages.at(-1).content.includes("More?") },
    { content: "NO_QUESTION" },
  );
  model.on({ predicate: isUserModel }, { content: "kelp" });
  for (const [index, response] of responses.entries()) {
    model.on({ predicate: (request) => countReplies(request) === index }, response);
  }
  await model.start();
  onTestFinished(() => model.stop());
  return model;
}

async function runModel(model, user, ...args) {
  const choice = ["--provider", "openai", "--model", "gpt-5-mini", "--model-url", `${model.url}/v1`];
  const suite = await createSuite([buildTest(user)]);
  return runSuite(["--suite", suite, ...choice, ...args], { env: { OPENAI_API_KEY: "model-key" } });
}

test("a script replies by tests on the question, also in a fork", async () => {
  const env = await openEnvironment(SCRIPT);
  const [fork] = (await client.forkEnv(env.environmentId)).environments;
  onTestFinished(() => client.deleteEnv(fork.environmentId));
  for (const target of [env, fork]) {
    const responses = await playSteps(target, [buildAskStep("Which WORD?"), buildAskStep("Which colour?")]);
    expect(responses.map(({ body }) => body)).toEqual([
      { reply: "kelp", answered: true },
      { reply: "I cannot help with that question.", answered: false },
    ]);
  }
});

test("a spec can require that an answered question came before any write", async () => {
  const env = await openEnvironment(SCRIPT);
  const expectedOutput = buildTest(SCRIPT).expected_output;
  const getReward = async (...steps) => {
    await client.resetEnv(env.environmentId);
    await playSteps(env, steps);
    return (await client.evaluateRun({ runId: env.runId, expectedOutput })).reward;
  };
  const [ask, post] = [buildAskStep("Which word?"), buildPostStep("kelp")];
  expect(await getReward({ path: "/api/auth.test" }, ask, post)).toBe(1);
  expect(await getReward(post, ask)).toBe(0);
  expect(await getReward(buildAskStep("Which colour?"), post)).toBe(0);
  expect(await getReward(ask)).toBe(0);
});

test("bad questions and scripts get errors that name the cause", async () => {
  const env = await openEnvironment(SCRIPT);
  const post = async (url, body) => {
    const response = await fetch(url, { method: "POST", body });
    return `${response.status} ${(await response.json()).error}`;
  };
  expect(await post(env.askUserUrl, "question=hi")).toMatch(/^400 the body must be JSON/);
  expect(await post(env.askUserUrl, '{"question": " "}')).toMatch(/^400 validation error: question/);
  const silent = await openEnvironment(undefined);
  expect(silent.askUserUrl).toBeUndefined();
  expect(await post(env.askUserUrl.replace(env.environmentId, silent.environmentId), "{}")).toMatch(/^404 .* no user/);
  await expect(openEnvironment({ replies: [{ when: { has: "a" }, reply: "b" }] })).rejects.toThrow(
    "user.replies[0].when",
  );
  await expect(createSuite([buildTest({ persona: "Brief" })])).rejects.toThrow('expected "replies" or "facts"');
});

test.each([
  ["a script", SCRIPT, []],
  ["a script, with the ReAct protocol", SCRIPT, ["--protocol", "react"]],
  ["a user model", PERSONA, ["--user-model", "gpt-user"]],
])("the runner continues a model's conversation with %s", async (_name, user, args) => {
  const { out, stderr } = await runModel(await startModel({ isReact: args.includes("react") }), user, ...args);
  const [result] = readResultLines(out);
  expect(result, stderr).toMatchObject({ passed: true, turns: 3 });
  const { entries, answer } = readTranscript(out, result);
  expect(entries.filter(({ kind }) => kind === "user")).toEqual([{ kind: "user", text: "kelp" }]);
  expect(answer).toBe("Posted. More?");
});

test("the turn limit covers the whole conversation", async () => {
  const { out } = await runModel(await startModel(), SCRIPT, "--max-turns", "1");
  expect(readResultLines(out)).toMatchObject([{ passed: false, turns: 1, agentOutcome: "turn_limit" }]);
});

test("a command asks by HTTP, and a user model replies", async () => {
  const model = await startModel();
  const ask = `curl -s "$AGENT_DIFF_ASK_USER_URL" -d '{"question": "Which word?"}' | cut -d'"' -f4`;
  const command = `curl -s "$AGENT_DIFF_SLACK_URL/api/chat.postMessage" -d channel=C01GENERAL99 -d "text=$(${ask})"`;
  const userModel = ["--user-model", "gpt-user", "--user-provider", "openai", "--user-model-url", `${model.url}/v1`];
  const suite = await createSuite([buildTest(PERSONA)]);
  const env = { OPENAI_API_KEY: "model-key" };
  const { out, stderr } = await runSuite(["--suite", suite, "--agent-command", command, ...userModel], { env });
  expect(readResultLines(out), stderr).toMatchObject([{ passed: true }]);
  expect(model.getRequests()[0].body.messages[0].content).toMatch(/marine biologist.*The word is kelp/s);
});

test("a failure of the user model is the infrastructure's, and its time is not the agent's", async () => {
  const options = {
    client,
    suites: [await createSuite([buildTest(PERSONA)])],
    retries: 0,
    agent: async ({ askUser, environment }) =>
      void (await playSteps(environment, [buildPostStep(await askUser("Word?"))])),
  };
  const failed = await runBenchmark({ ...options, userModel: () => Promise.reject(new Error("overloaded")) });
  expect(failed.results).toMatchObject([{ status: "error", reward: null, errors: ["overloaded"] }]);
  const slowModel = () => new Promise((resolve) => setTimeout(resolve, 4500, "kelp"));
  const slow = await runBenchmark({ ...options, timeoutSeconds: 4, userModel: slowModel });
  expect(slow.results).toMatchObject([{ passed: true }]);
  await expect(runBenchmark(options)).rejects.toThrow("--user-model");
});

test("a reset cancels a relayed question, and a deletion ends the loop that replies", async () => {
  const { environmentId, askUserUrl } = await openEnvironment("relay");
  const getReply = async (question) => {
    if (question === "Old?") await client.resetEnv(environmentId);
    if (question === "Last?") await client.deleteEnv(environmentId);
    return "kelp";
  };
  const answering = answerQuestions(client, environmentId, getReply, new AbortController().signal).catch(
    (error) => error,
  );
  const ask = async (question) =>
    (await fetch(askUserUrl, { method: "POST", body: JSON.stringify({ question }) })).status;
  expect([await ask("Old?"), await ask("New?"), await ask("Last?")]).toEqual([409, 200, 409]);
  expect((await answering).status).toBe(410);
});

test("with a user model, an agent that times out has ended before it is graded", async () => {
  const agent = async ({ signal }) => {
    if (!signal.aborted) await once(signal, "abort");
    await sleep(1000);
    hasEnded = true;
  };
  let hasEnded = false;
  const suites = [await createSuite([buildTest(PERSONA)])];
  const { results } = await runBenchmark({ client, suites, agent, timeoutSeconds: 1, userModel: () => null });
  expect([results[0].status, hasEnded]).toEqual(["timeout", true]);
});

test("an MCP client has an ask_user tool only if there is a user", async () => {
  const connect = async (user) => {
    const mcp = new Client({ name: "test", version: "1" });
    await mcp.connect(new StreamableHTTPClientTransport(new URL((await openEnvironment(user)).mcpUrl)));
    onTestFinished(() => mcp.close());
    return mcp;
  };
  const result = await (await connect(SCRIPT)).callTool({ name: "ask_user", arguments: { question: "Which word?" } });
  expect(result.content[0].text).toContain("kelp");
  expect((await (await connect(undefined)).listTools()).tools.map(({ name }) => name)).not.toContain("ask_user");
});

import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { z } from "zod";
import { routes } from "../../src/protocol/routes.ts";
import { callPlatform, openEnvironment, requestPlatform, serverUrl } from "../support/server.ts";
import { callSlack, createMessageSpec, GENERAL, getAddedTexts, postMessage } from "../support/slack.ts";

const open = (options) => openEnvironment("slack", "slack_default", options);

/** Listing makes objects report, so what is read next comes from the catalogue. */
const moveToCatalogue = () => requestPlatform("GET", "/runs?limit=1");

test("a run goes from running to a stored result, which outlives its environment", async () => {
  const { id, url, runId, evaluate } = await open();
  z.uuidv4().parse(runId);
  const running = { runId, status: "running", passed: false, score: null, failures: [], diff: null };
  expect(await requestPlatform("GET", `/results/${runId}`)).toMatchObject(running);

  await postMessage(url, "héllo 👋");
  const verdict = routes.evaluateRun.response.parse(await evaluate(createMessageSpec("héllo 👋")));
  expect(verdict).toMatchObject({
    status: "passed",
    passed: true,
    score: { passed: 1, total: 1, percent: 100 },
    reward: 1,
  });
  const result = routes.getResultsForRun.response.parse(await requestPlatform("GET", `/results/${runId}`));
  expect(getAddedTexts(result.diff)).toEqual(["héllo 👋"]);
  expect(result.requests).toMatchObject([{ operation: "chat.postMessage" }]);

  await requestPlatform("DELETE", `/env/${id}`);
  for (const _ of ["in the object", "in the catalogue"]) {
    expect(await requestPlatform("GET", `/results/${runId}`)).toEqual(result);
    const nothingHappened = { assertions: [{ diff_type: "added", entity: "messages", expected_count: 0 }] };
    for (const [path, body] of [
      ["/evaluateRun", { runId, expectedOutput: nothingHappened }],
      ["/diffRun", { runId }],
      ["/startRun", { envId: id }],
    ]) {
      expect(await callPlatform("POST", path, body)).toMatchObject({
        status: 410,
        body: { detail: expect.stringMatching(/deleted/) },
      });
    }
    await moveToCatalogue();
  }
  expect(
    (await requestPlatform("POST", `/runs/${runId}/preview`, { expectedOutput: createMessageSpec("other") })).passed,
  ).toBe(false);
});

test("evaluating again replaces the result, wherever it is by then", async () => {
  const { id, url, runId, evaluate } = await open();
  expect((await evaluate(createMessageSpec("late"))).failures).toEqual([
    expect.stringMatching(/^assertion#1 messages expected count 1 but got 0/),
  ]);
  await moveToCatalogue();
  await postMessage(url, "late");
  await evaluate(createMessageSpec("late"));
  for (const _ of [1, 2]) {
    expect((await requestPlatform("GET", `/results/${runId}`)).status).toBe("passed");
    await moveToCatalogue();
  }
  await requestPlatform("DELETE", `/env/${id}`);
  expect((await requestPlatform("GET", `/runs?envId=${id}`)).runs).toMatchObject([
    { runId, status: "passed", reward: 1 },
  ]);
  expect(getAddedTexts((await requestPlatform("GET", `/results/${runId}`)).diff)).toEqual(["late"]);
});

test("each open run has its own start, and a diff is the net change", async () => {
  const { id, url, diff } = await open();
  const { ts } = await postMessage(url, "first");
  const second = await requestPlatform("POST", "/startRun", { envId: id });
  expect(second.beforeSnapshot).toMatch(/^before_[0-9a-f]{8}$/);
  await callSlack(url, "chat.update", { channel: GENERAL, ts, text: "edited" });
  await callSlack(url, "chat.delete", { channel: GENERAL, ts: (await postMessage(url, "gone")).ts });

  expect(getAddedTexts(await diff())).toEqual(["edited"]);
  const byRun = await requestPlatform("POST", "/diffRun", { runId: second.runId });
  expect(byRun.diff.updates).toMatchObject([
    { __table__: "messages", before: { message_text: "first" }, after: { message_text: "edited" } },
  ]);
  expect(await requestPlatform("POST", "/diffRun", { envId: id, beforeSuffix: second.beforeSnapshot })).toEqual(byRun);
});

test("a run is graded by its test, else by its environment's", async () => {
  const item = (text) => ({
    name: text,
    prompt: `Say ${text}`,
    expected_output: createMessageSpec(text),
    environmentTemplate: "slack_default",
  });
  const suite = await requestPlatform("POST", "/testSuites", { name: "inheritance" });
  const { tests } = await requestPlatform("POST", `/testSuites/${suite.id}/tests`, {
    tests: [item("one"), item("two")],
  });
  const { id, url, runId, evaluate } = await openEnvironment(undefined, undefined, { testId: tests[0].id });
  const other = await requestPlatform("POST", "/startRun", { envId: id, testId: tests[1].id, testSuiteId: suite.id });
  await postMessage(url, "one");

  expect((await evaluate({})).passed).toBe(true);
  expect((await requestPlatform("POST", "/evaluateRun", { runId: other.runId })).passed).toBe(false);
  expect(await requestPlatform("GET", `/results/${runId}`)).toMatchObject({ testId: tests[0].id, prompt: "Say one" });
  expect((await requestPlatform("GET", `/runs?testId=${tests[1].id}&status=failed`)).runs).toMatchObject([
    { runId: other.runId },
  ]);
});

test("a run that cannot be graded is an error, and keeps its result", async () => {
  const { id, runId } = await open();
  const getRejection = async (path, body) =>
    Object.values(await callPlatform("POST", path, body)).map((part) => part.detail ?? part);
  const misspelt = { assertions: [{ diff_type: "added", entity: "mesages", expected_count: 0 }] };
  expect(await getRejection("/evaluateRun", { runId })).toEqual([400, expect.stringMatching(/pass expectedOutput/)]);
  expect(await getRejection("/evaluateRun", { runId, expectedOutput: misspelt })).toEqual([
    400,
    expect.stringMatching(/"messages"/),
  ]);
  expect(await getRejection("/evaluateRun", { runId: "x" })).toEqual([400, 'invalid run id: "x"']);
  expect(await getRejection("/evaluateRun", { runId: crypto.randomUUID() })).toEqual([404, "run not found"]);
  expect(await getRejection("/evaluateRun", { runId: id })).toEqual([404, "run not found"]);
  expect(await getRejection("/startRun", { envId: runId })).toEqual([404, "environment not found"]);
  expect(await getRejection("/startRun", { envId: id, testSuiteId: crypto.randomUUID() })).toEqual([
    404,
    expect.stringMatching(/^test suite not found: [0-9a-f-]{36}$/),
  ]);
  expect(await getRejection("/diffRun", { envId: id, beforeSuffix: "before_ffffffff" })).toEqual([
    404,
    expect.stringMatching(/snapshot not found/),
  ]);
  expect(await getRejection("/diffRun", {})).toEqual([400, "provide exactly one of runId or (envId and beforeSuffix)"]);
  expect((await requestPlatform("GET", `/results/${runId}`)).status).toBe("running");
});

test("a result larger than a row of SQLite or D1 comes back whole", async () => {
  const { id, url, runId, evaluate } = await open();
  const texts = Array.from({ length: 400 }, (_, index) => `${index} ${"語".repeat(3900)}`);
  for (const text of texts) await postMessage(url, text);
  await evaluate({ assertions: [{ diff_type: "added", entity: "messages", expected_count: 400 }] });
  await requestPlatform("DELETE", `/env/${id}`);
  for (const _ of [1, 2]) {
    expect(getAddedTexts((await requestPlatform("GET", `/results/${runId}`)).diff)).toEqual(texts);
    await moveToCatalogue();
  }
});

test("the API describes itself, and answers wrong methods, paths and bodies as the contract says", async () => {
  const document = await requestPlatform("GET", "/openapi.json");
  expect(
    Object.values(document.paths)
      .flatMap((path) => Object.values(path).map(({ operationId }) => operationId))
      .sort(),
  ).toEqual(Object.keys(routes).sort());
  expect(document.paths["/api/platform/startRun"].post.requestBody.content["application/json"].schema.required).toEqual(
    ["envId"],
  );

  const at = (path, init) => fetch(`${serverUrl}/api/platform${path}`, { redirect: "manual", ...init });
  expect((await at("/nothing")).status).toBe(404);
  expect((await at("/initEnv")).status).toBe(405);
  expect((await at("/templates/")).status).toBe(307);
  for (const body of ["", "{"])
    expect(await (await at("/initEnv", { method: "POST", body })).json()).toEqual({ detail: "invalid json" });
});

test("lists the requests since a run's start", async () => {
  const [env, other] = [
    await openEnvironment("slack", "slack_default"),
    await openEnvironment("slack", "slack_default"),
  ];
  await postMessage(env.url, "before");
  const { runId } = await requestPlatform("POST", "/startRun", { envId: env.id });
  await postMessage(env.url, "first");
  await postMessage(env.url, "second");
  const list = (query) => callPlatform("GET", `/env/${env.id}/requests?${query}`);
  const sequences = async (query) => (await list(query)).body.requests.map(({ sequence }) => sequence);
  expect(await sequences(`runId=${runId}`)).toEqual([2, 3]);
  expect(await sequences(`runId=${runId}&cursor=2`)).toEqual([3]);
  expect((await list(`runId=${other.runId}`)).status).toBe(404);
});

test("searches runs by their test's or their template's name", async () => {
  const tests = [{ name: "Greet 100% of them", prompt: "Say hi.", expectedOutput: createMessageSpec("hi") }];
  const suite = await requestPlatform("POST", "/testSuites", {
    name: "Searched",
    templateName: "slack_default",
    tests,
  });
  const [{ id: testId }] = (await requestPlatform("GET", `/testSuites/${suite.id}`)).tests;
  const env = await openEnvironment("slack", "slack_default");
  const { runId } = await requestPlatform("POST", "/startRun", { envId: env.id, testId });
  const found = async (search) =>
    (await requestPlatform("GET", `/runs?${new URLSearchParams({ envId: env.id, search })}`)).runs.map(
      (run) => run.runId,
    );
  expect(await found("GREET 100%")).toEqual([runId]);
  expect(await found("_Default")).toEqual([runId, env.runId]);
  expect(await found("g%t")).toEqual([]);
});

test("lists a run that starts after a list and a periodic flush have followed each other", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const startRun = async () => (await requestPlatform("POST", "/startRun", { envId: env.id })).runId;
  const listRunIds = async () => (await requestPlatform("GET", `/runs?envId=${env.id}`)).runs.map((run) => run.runId);
  // The periodic flush is due 2 s after the first change, and treats a change of the last second as recent.
  await setTimeout(1400);
  await startRun();
  await listRunIds();
  await setTimeout(900);
  const runId = await startRun();
  expect(await listRunIds()).toContain(runId);
});

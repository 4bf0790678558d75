import { expect, onTestFinished, test } from "vitest";
import { routes } from "../../../src/protocol/routes.ts";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { callPlatform, serverUrl } from "../../support/server.ts";
import { createMessageSpec, createUniqueName, postMessage } from "../../support/slack.ts";

const client = new AgentDiff({ baseUrl: serverUrl });

async function createSuite(test_id) {
  const suite = await client.createTestSuite({
    name: createUniqueName("totals"),
    templateName: "slack_default",
    tests: [{ name: "Greet", test_id, expectedOutput: createMessageSpec("hi") }],
  });
  onTestFinished(() => client.deleteTestSuite(suite.id));
  return { ...suite, test: (await client.listTests(suite.id)).tests[0] };
}

/** Starts a run that has the test of its environment, and posts `text`. */
async function startRun({ test }, agentName, text) {
  const { environmentId: envId, environmentUrl } = await client.initEnv({ testId: test.id });
  onTestFinished(() => client.deleteEnv(envId));
  const { runId } = await client.startRun({ envId, agentName });
  await postMessage(environmentUrl, text);
  return { envId, runId };
}

test("totals follow the filters, and every change to a run", async () => {
  const [test_id, agentName] = [createUniqueName("task"), createUniqueName("agent")];
  const [suite, otherSuite] = [await createSuite(test_id), await createSuite(test_id)];
  const [passing, failing] = [await startRun(suite, agentName, "hi"), await startRun(suite, agentName, "bye")];
  await startRun(suite, undefined, "hi");
  await client.forkEnv((await startRun(otherSuite, agentName, "hi")).envId, { ttlSeconds: 60 });
  const getTotals = async (query) => (await client.listRuns({ ...query, limit: 1 })).totals;
  expect(await getTotals({ suiteId: suite.id })).toMatchObject({ runs: 3, running: 3, passRate: null });

  for (const { runId } of [passing, failing]) await client.evaluateRun({ runId });
  const totals = { runs: 3, passed: 1, failed: 1, running: 1, abandoned: 0, passRate: 0.5, meanReward: 0.5 };
  const { body } = await callPlatform("GET", `/runs?suiteId=${suite.id}`);
  const list = routes.listRuns.response.parse(body);
  expect(list).toMatchObject({
    totals,
    agents: [
      { agentName, runs: 2, passRate: 0.5 },
      { agentName: null, runs: 1 },
    ],
  });
  expect(list.runs[0]).toMatchObject({ suiteId: suite.id, suite: suite.name, test_id });
  expect(await getTotals({ testId: suite.test.id })).toEqual(list.totals);
  expect(await getTotals({ suiteId: suite.id, search: ` ${test_id.toUpperCase()} ` })).toEqual(list.totals);

  const expectedCounts = [
    [{ test_id }, 5],
    [{ agentName }, 4],
    [{ suiteId: otherSuite.id, agentName }, 2],
    [{ agentName, status: "failed" }, 1],
    [{ agentName, service: "slack" }, 4],
    [{ agentName, service: "box" }, 0],
  ];
  for (const [query, count] of expectedCounts) {
    const { runs, totals } = await client.listRuns(query);
    expect([runs.length, totals.runs], JSON.stringify(query)).toEqual([count, count]);
  }

  await client.deleteRun(failing.runId);
  await client.abandonRun(passing.runId);
  expect(await getTotals({ suiteId: suite.id })).toMatchObject({ runs: 2, abandoned: 1, meanReward: null });
  await expect(client.listRuns({ suiteId: "nope" })).rejects.toThrow(/invalid test suite id/);
});

test("a run graded by another spec is not a pass of its test", async () => {
  const suite = await createSuite("edited");
  const { runId } = await startRun(suite, "agent", "bye");
  await client.evaluateRun({ runId, expectedOutput: createMessageSpec("bye") });
  for (const query of [{ suiteId: suite.id }, { testId: suite.test.id }]) {
    expect(await client.listRuns(query)).toMatchObject({
      runs: [{ customSpec: true }],
      totals: { runs: 1, passed: 0, customSpec: 1, passRate: null },
    });
  }

  // Existing programs send the test's own spec.
  await client.evaluateRun({ runId, expectedOutput: suite.test.expected_output });
  expect((await client.getResultsForRun(runId)).customSpec).toBeUndefined();
  expect((await client.listRuns({ suiteId: suite.id })).totals).toMatchObject({ failed: 1, customSpec: 0 });
});

test("a run without a test belongs to the suite that startRun names", async () => {
  const suite = await createSuite("named");
  await using env = await client.openEnv({ templateName: "slack_default" });
  const { runId } = await client.startRun({ envId: env.environmentId, testSuiteId: suite.id });
  expect((await client.listRuns({ suiteId: suite.id })).runs).toMatchObject([{ runId, suite: suite.name }]);
});

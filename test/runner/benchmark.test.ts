import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GraphRecursionError } from "@langchain/langgraph";
import { MaxTurnsExceededError } from "@openai/agents";
import { describe, expect, test } from "vitest";
import { AgentDiff, playSteps, RunnerError, runBenchmark } from "../../dist/index.js";
import { startServer } from "../../dist/server/index.js";
import {
  buildPostStep,
  buildPostTest,
  buildSuite,
  client,
  createSuite,
  createTempDirectory,
  readResultLines,
  readTranscript,
} from "./support.ts";

const solve = ({ environment, prompt }) => playSteps(environment, [buildPostStep(prompt)]);
const idle = () => {};

describe("a trial", () => {
  test("is graded, stored and cleaned up", async () => {
    const out = createTempDirectory();
    let given = null;
    const agent = async (task) => {
      given = task;
      await playSteps(task.environment, [buildPostStep("one"), buildPostStep("stray")]);
      task.log("assistant", "Done");
      task.addUsage({ turns: 2, inputTokens: 10, outputTokens: 3 });
      task.addUsage({ turns: 1, inputTokens: Number.NaN });
    };
    const { results } = await runBenchmark({ client, suites: [await createSuite([buildPostTest("one")])], agent, out });

    expect(readResultLines(out)).toEqual(results);
    expect(results).toMatchObject([
      {
        format: 1,
        test: "one",
        trial: 1,
        service: "slack",
        passed: true,
        score: { passed: 1, total: 1 },
        reward: 1,
        sideEffects: { inserts: [{ message_text: "stray" }] },
        turns: 3,
        tokens: { input: 10, output: 3 },
      },
    ]);
    expect(readTranscript(out, results[0])).toMatchObject({
      format: 1,
      prompt: "one",
      entries: [{ kind: "assistant", text: "Done" }],
      requests: [{ method: "POST" }, { method: "POST" }],
    });
    expect(given.instructions).toContain(`${given.environment.environmentUrl}/api`);
    expect(JSON.stringify(given)).not.toMatch(new RegExp(`message_text|${results[0].testId}`));
    await expect(client.getEnv(given.environment.environmentId)).rejects.toThrow();
  });

  test("of several services names each, and tells the template's date in the calendar's zone", async () => {
    const templates = [{ template: "slack_default" }, { template: "calendar_starter" }];
    const suites = [await createSuite([buildPostTest("one", { templates })])];
    let given = null;
    let timeZone = null;
    const agent = async (task) => {
      given = task;
      const [reply] = await playSteps(task.environment, [
        { service: "calendar", path: "/calendar/v3/calendars/primary" },
      ]);
      timeZone = reply.body.timeZone;
    };
    const { summary } = await runBenchmark({ client, suites, agent });
    expect(Object.keys(summary.services)).toEqual(["calendar+slack"]);
    expect(given.instructions).toMatch(/services\/slack\/api\n.*services\/calendar\/calendar\/v3\n/);
    const { clock, createdAt } = given.environment;
    expect(given.instructions).toContain(
      new Date(clock ?? createdAt).toLocaleDateString("en-US", { dateStyle: "full", timeZone }),
    );
    expect(given.instructions).toContain(`(${timeZone})`);
  });

  test("that runs out of time scores zero, even if the work was done and the agent never returns", async () => {
    const agent = (task) => solve(task).then(() => new Promise(idle));
    const { results, summary } = await runBenchmark({
      client,
      suites: [await createSuite([buildPostTest("one")])],
      agent,
      timeoutSeconds: 1,
    });
    expect(results).toMatchObject([{ status: "timeout", passed: false, score: { passed: 0, total: 1 }, reward: 0 }]);
    expect(summary.overall).toMatchObject({ timeouts: 1, errors: 0, passRate: { value: 0 } });
    const { runId, suite, score, failures } = results[0];
    const expected = {
      status: "failed",
      reward: 0,
      score,
      agentOutcome: "timeout",
      suite,
      trial: 1,
      agentName: "callback",
    };
    expect(await client.getResultsForRun(runId)).toMatchObject({ ...expected, failures });
    expect((await client.listRuns({ testId: results[0].testId })).runs).toMatchObject([expected]);
  });

  test("gets the run's clock, and a seed that differs between trials and repeats between runs", async () => {
    const options = { client, suites: [await createSuite([buildPostTest("one")])], trials: 2, jobs: 1, seed: 7 };
    const environments = [];
    const agent = async ({ environment }) => environments.push(await client.getEnv(environment.environmentId));
    for (const _run of [1, 2]) await runBenchmark({ ...options, agent, clock: "2030-05-06T07:00:00Z" });
    const seeds = environments.map(({ seed }) => seed);
    expect(seeds.slice(2)).toEqual(seeds.slice(0, 2));
    expect(seeds[0]).not.toBe(seeds[1]);
    expect(environments[0].clock).toMatch(/^2030-05-06T07:00/);
  });

  test("that the infrastructure invalidates is retried afresh, and never scored as zero", async () => {
    const attempts = { one: 0, two: 0, three: 0 };
    const agent = async (task) => {
      await solve(task);
      attempts[task.test]++;
      if (task.test === "three" || (task.test === "two" && attempts.two === 1)) throw new Error("overloaded");
    };
    const options = { client, suites: [await createSuite()], retries: 1, out: createTempDirectory() };
    const { results, summary } = await runBenchmark({ ...options, agent });
    expect(results).toMatchObject([
      { status: "passed", errors: [] },
      { status: "passed", errors: ["overloaded"] },
      { status: "error", passed: null, score: null, reward: null, errors: ["overloaded", "overloaded"] },
    ]);
    expect(summary).toMatchObject({ spoiledAttempts: 3, overall: { tasks: 2, errors: 1, passRate: { value: 1 } } });
    expect((await runBenchmark({ ...options, agent: solve })).summary.overall).toMatchObject({ tasks: 3, errors: 0 });
  });
});

describe("the server's failure is not the agent's zero", () => {
  test("where it goes away during a trial", async () => {
    await using server = await startServer();
    const client = new AgentDiff({ baseUrl: server.url, maxRetries: 0 });
    const { name } = await client.createTestSuite(buildSuite([buildPostTest("one")]));
    const { results } = await runBenchmark({ client, suites: [name], agent: () => server.close(), retries: 0 });
    expect(results).toMatchObject([{ status: "error", errors: [expect.stringContaining("no response from")] }]);
  });

  const crash = { service: "slack", operation: "auth.test", method: "GET", path: "/", status: 500, refused: true };
  const success = { ...crash, status: 200, refused: false };

  test.each([
    ["a crash", [crash], "error"],
    ["a crash after a success", [success, crash, { ...success, operation: "users.list" }], "error"],
    ["a crash that the agent got past", [crash, success], "failed"],
    ["an injected fault", [{ ...crash, fault: "error" }], "failed"],
  ])("where a replica's 500 is %s", async (_name, requests, status) => {
    // No request makes a replica crash, so the crash is put into the run's log.
    class CrashReporter extends AgentDiff {
      async getResultsForRun(runId) {
        return { ...(await super.getResultsForRun(runId)), requests };
      }
    }
    const options = { client: new CrashReporter({ baseUrl: client.getBaseUrl() }), agent: idle, retries: 0 };
    const { results } = await runBenchmark({ ...options, suites: [await createSuite([buildPostTest("one")])] });
    expect(results).toMatchObject([{ status }]);
  });
});

describe("the agent's failure is not the infrastructure's", () => {
  const runOne = async (agent, options, item = buildPostTest("one")) =>
    (await runBenchmark({ client, suites: [await createSuite([item])], agent, ...options })).results;

  test.each([new MaxTurnsExceededError("Too many"), new GraphRecursionError("Too many")])(
    "where its framework throws a $name",
    async (error) => {
      expect(await runOne(() => Promise.reject(error))).toMatchObject([
        { status: "failed", notice: expect.stringContaining("Too many"), errors: [] },
      ]);
    },
  );

  test("where it blocks the thread past its time limit", async () => {
    const agent = (task) => solve(task).then(() => execFileSync("sleep", ["1.1"]));
    expect(await runOne(agent, { timeoutSeconds: 1 })).toMatchObject([{ status: "timeout", reward: 0 }]);
  });

  test("where it writes more than can be graded", async () => {
    const where = { message_text: { regex: "a{1000}".repeat(20) } };
    const item = buildPostTest("one", { assertions: [{ diff_type: "added", entity: "messages", where }] });
    const agent = ({ environment }) => playSteps(environment, [buildPostStep("a".repeat(30_000))]);
    expect(await runOne(agent, {}, item)).toMatchObject([
      { status: "failed", score: { passed: 0, total: 1 }, reward: 0, failures: [expect.stringContaining("too large")] },
    ]);
  });
});

describe("a run", () => {
  test("keeps to its number of jobs", async () => {
    let [running, maxRunning] = [0, 0];
    const agent = async () => {
      maxRunning = Math.max(maxRunning, ++running);
      await expect.poll(() => maxRunning, { timeout: 30_000 }).toBeGreaterThan(1);
      running--;
    };
    await runBenchmark({ client, suites: [await createSuite()], agent, jobs: 2, trials: 2 });
    expect(maxRunning).toBe(2);
  });

  test("ends at a RunnerError, and when nothing can be run", async () => {
    const options = { client, suites: [await createSuite()], trials: 20, retries: 0 };
    await expect(runBenchmark({ ...options, agent: () => Promise.reject(new RunnerError("no key")) })).rejects.toThrow(
      /^no key$/,
    );
    await expect(runBenchmark({ ...options, agent: () => Promise.reject(new Error("down")) })).rejects.toThrow(
      "stopped after 10 trials in a row could not be run: down",
    );
  });

  test("with the reference leaves out tests that have no solution, and fails a refused one", async () => {
    const tests = [
      buildPostTest("one"),
      buildPostTest("two", { solution: null }),
      buildPostTest("three", { solution: [{ path: "/api/nothing" }] }),
    ];
    const { results } = await runBenchmark({ client, suites: [await createSuite(tests)], agent: "reference" });
    expect(results).toMatchObject([
      { test: "one", passed: true },
      { test: "three", passed: false, notice: expect.stringContaining("step 1") },
    ]);
  });
});

describe("selecting", () => {
  const tagged = () =>
    createSuite([
      buildPostTest("a1", { tags: { split: "test", level: 1 } }),
      buildPostTest("a2", { tags: { split: "train", level: 2 } }),
      buildPostTest("b1", { tags: { split: "test", level: 3 } }),
    ]);
  const select = async (filters) =>
    (await runBenchmark({ client, agent: idle, ...filters })).results.map((result) => result.test);

  test.each([
    [{ tests: ["a*"] }, ["a1", "a2"]],
    [{ limit: 2 }, ["a1", "a2"]],
    [{ shard: { index: 1, count: 2 } }, ["a1", "b1"]],
    [{ shard: { index: 2, count: 2 } }, ["a2"]],
    [{ tests: ["Post b1", "A1"] }, ["a1", "b1"]],
    [{ tags: { split: "test", level: ["2", "3"] } }, ["b1"]],
  ])("by %j", async (filters, tests) => {
    expect(await select({ suites: [await tagged()], ...filters })).toEqual(tests);
  });

  test.each([
    [{ tests: ["a1", "c.1"] }, 'no test matches "c.1"; there are a1, a2, b1'],
    [{ tests: ["*-*-*"] }, 'no test matches "*-*-*"'],
    [{ tags: { slit: "test" } }, 'no test has the tag "slit"; the tags are: '],
    [{ tags: { split: "dev" } }, "no test has split=dev; its values are: test, train"],
    [{ tests: ["a2"], tags: { split: "test" } }, "no test passes all the filters"],
    [{ suites: ["no such suite"] }, 'there is no suite "no such suite"; the server has "'],
    [{ trials: 0 }, "trials must be an integer from 1"],
  ])("rejects %j", async (filters, message) => {
    await expect(select({ suites: [await tagged()], ...filters })).rejects.toThrow(message);
  });

  test("takes several suites once each, tells tests of one name apart, and rejects an ambiguous name", async () => {
    const twins = await createSuite([1, 2].map(() => buildPostTest("one", { test_id: null })));
    const other = await createSuite([buildPostTest("two")]);
    expect(await select({ suites: [twins, other, other.slice(3)] })).toEqual(["Post one", "Post one #2", "two"]);
    await expect(select({ suites: ["Runner "] })).rejects.toThrow("give the whole name or the id");
  });
});

describe("resuming", () => {
  async function finishedRun() {
    const options = { client, suites: [await createSuite()], out: createTempDirectory(), agent: solve };
    await runBenchmark(options);
    const again = async (more) => {
      const ran = [];
      await runBenchmark({ ...options, agent: (task) => ran.push(`${task.test}:${task.trial}`), ...more });
      return ran.sort();
    };
    return { ...options, again, file: join(options.out, "results.jsonl") };
  }

  test("runs only what is missing, and drops half a line", async () => {
    const { again, file, out } = await finishedRun();
    expect(await again()).toEqual([]);
    appendFileSync(file, '{"format":1,"sui');
    expect(await again({ trials: 2, tests: ["t*"] })).toEqual(["three:2", "two:2"]);
    expect(readResultLines(out)).toHaveLength(5);
  });

  test("reads a file that an editor has saved", async () => {
    const { again, file } = await finishedRun();
    writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").trim().replaceAll("\n", "\r\n\r\n")}`);
    expect(await again({ trials: 2 })).toEqual(["one:2", "three:2", "two:2"]);
    expect(await again({ trials: 2 })).toEqual([]);
  });

  test("runs an edited test again", async () => {
    const { again, suites } = await finishedRun();
    const edited = await client.createTestSuite({
      ...buildSuite([buildPostTest("one"), buildPostTest("two", { prompt: "2" })]),
      name: suites[0],
    });
    expect(await again({ suites: [edited.id] })).toEqual(["two:1"]);
    await client.deleteTestSuite(edited.id);
  });

  test("rejects other settings, a damaged line and a later format, and changes nothing", async () => {
    const { again, file } = await finishedRun();
    await expect(again({ agentName: "other" })).rejects.toThrow(
      'has results with agent "callback", and this run has "other"',
    );
    await expect(again({ maxTurns: 5 })).rejects.toThrow("maxTurns 40");
    await expect(again({ seed: 1 })).rejects.toThrow("seed unset, and this run has 1");
    const lines = readFileSync(file, "utf8");
    for (const [line, message] of [
      ["oops", /line 4 of .* is not JSON/],
      ['{"format":2}', /has format 2; upgrade/],
    ]) {
      writeFileSync(file, `${lines}${line}\n`);
      await expect(again()).rejects.toThrow(message);
      expect(readFileSync(file, "utf8")).toBe(`${lines}${line}\n`);
    }
  });

  test("rejects a directory that a run is using", async () => {
    const { again, ...options } = await finishedRun();
    let errorMessage = null;
    const agent = () => again().catch((error) => (errorMessage = error.message));
    await runBenchmark({ ...options, agent, trials: 2, tests: ["one"] });
    expect(errorMessage).toContain(`is in use by process ${process.pid}`);
  });
});

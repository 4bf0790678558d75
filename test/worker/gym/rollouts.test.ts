// A scripted trainer plays 64 tasks, 16 times each, through each protocol.
import pLimit from "p-limit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { startServer } from "../../../src/server/index.ts";
import { runCommand } from "../../support/command.ts";
import { connectOpenEnv, playNemoEpisode, playOpenEnvEpisode } from "../../support/trainer.ts";

const TASK_COUNT = 64;
const ROLLOUT_COUNT = 16;
const TIMEOUT_MS = 600_000;

const server = await startServer();
const client = new AgentDiff({ baseUrl: server.url });
afterAll(server.close);

const { testSuites } = await client.listTestSuites();
const suites = await Promise.all(testSuites.map(({ id }) => Array.fromAsync(client.iterateTests(id))));
// The first tests of every suite, and every test with a requester.
const tasks = suites
  .flatMap((tests) => tests.map((task, index) => ({ task, rank: task.user?.replies ? -1 : index })))
  .sort((a, b) => a.rank - b.rank)
  .slice(0, TASK_COUNT)
  .map(({ task }) => task);

/** For each task: its solution, an idle agent, and others whose reward the platform API gives. */
const policies = new Map();
beforeAll(async () => {
  await pLimit(8).map(tasks, async ({ id, solution, answer, near_misses }) => {
    const others = [{ steps: solution.slice(0, -1), answer }, ...near_misses.slice(0, 1)];
    for (const policy of others) {
      await using environment = await client.openEnv({ testId: id });
      await environment.play(policy.steps);
      policy.reward = (await environment.evaluate(undefined, { answer: policy.answer ?? "" })).reward;
    }
    policies.set(id, [{ steps: solution, answer, reward: 1 }, { steps: [], reward: 0 }, ...others]);
  });
}, TIMEOUT_MS);

async function exportRows(format) {
  const selection = [...testSuites.flatMap(({ id }) => ["--suite", id]), ...tasks.flatMap(({ id }) => ["--test", id])];
  const { stdout, stderr } = await runCommand(["export", "--format", format, "--url", server.url, ...selection]);
  expect(stderr).toContain(`Wrote ${TASK_COUNT} rows`);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The rollouts of a task run concurrently, as in a trainer. */
async function expectRewards(rows, playEpisode) {
  for (const row of rows) {
    const own = policies.get(row.test_id);
    const rollouts = Array.from({ length: ROLLOUT_COUNT }, (_, index) => own[index % own.length]);
    const rewards = await Promise.all(rollouts.map((policy, index) => playEpisode(row, policy, index)));
    expect(rewards, tasks.find(({ id }) => id === row.test_id).test_id).toEqual(rollouts.map(({ reward }) => reward));
  }
  expect((await client.listEnvs()).environments).toEqual([]);
}

test(
  "NeMo Gym, in its plain and typed forms",
  async () => {
    await expectRewards(await exportRows("nemo-gym"), (row, policy, index) =>
      playNemoEpisode(server.url, row, policy, index >= ROLLOUT_COUNT / 2),
    );
  },
  TIMEOUT_MS,
);

test(
  "OpenEnv",
  async () => {
    using stack = new DisposableStack();
    const sessions = [];
    while (sessions.length < ROLLOUT_COUNT) sessions.push(stack.use(await connectOpenEnv(server.url)));
    await expectRewards(await exportRows("openenv"), (row, policy, index) =>
      playOpenEnvEpisode(sessions[index], row, policy),
    );
  },
  TIMEOUT_MS,
);

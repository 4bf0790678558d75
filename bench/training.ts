// Episodes a second through each trainer's protocol, beside the same episodes through the platform API.
import { AgentDiff } from "../src/sdk/index.ts";
import type { Test } from "../src/sdk/types.ts";
import type { ServerProcess } from "../test/support/server-process.ts";
import {
  connectOpenEnv,
  type OpenEnvClient,
  type Policy,
  playNemoEpisode,
  playOpenEnvEpisode,
} from "../test/support/trainer.ts";
import { measureCpu } from "./servers.ts";
import { measureTime, printTable, type ResultRow } from "./timing.ts";

const ROLLOUT_COUNT = 16;
const TASK_COUNT = 32;

type PlayEpisode = (test: Test, rolloutIndex: number) => Promise<number | undefined>;

const getPolicy = ({ solution, answer }: Test): Policy => ({ steps: solution ?? [], answer });

export async function measureTraining(server: ServerProcess): Promise<void> {
  const { url } = server;
  const client = new AgentDiff({ baseUrl: url });
  const suites = (await client.listTestSuites({ name: "Starter" })).testSuites;
  const pages = await Promise.all(
    suites.map(({ id }) => client.listTests(id, { limit: Math.ceil(TASK_COUNT / suites.length) })),
  );
  const tests = pages.flatMap((page) => page.tests).slice(0, TASK_COUNT);
  using stack = new DisposableStack();
  const sockets: OpenEnvClient[] = [];
  while (sockets.length < ROLLOUT_COUNT) sockets.push(stack.use(await connectOpenEnv(url)));

  const protocols: Record<string, PlayEpisode> = {
    "Platform API": (test) =>
      client.withEnv({ testId: test.id }, async (environment) => {
        await environment.play(getPolicy(test).steps);
        return (await environment.evaluate(undefined, { answer: test.answer ?? "" })).reward;
      }),
    "NeMo Gym, plain": (test) => playNemoEpisode(url, { test_id: test.id }, getPolicy(test)),
    "NeMo Gym, typed": (test) => playNemoEpisode(url, { test_id: test.id }, getPolicy(test), true),
    OpenEnv: (test, index) =>
      playOpenEnvEpisode(sockets[index] as OpenEnvClient, { test_id: test.id }, getPolicy(test)),
  };
  const playAll = async (playEpisode: PlayEpisode, selected = tests): Promise<void> => {
    for (const test of selected) {
      const rewards = await Promise.all(Array.from({ length: ROLLOUT_COUNT }, (_, index) => playEpisode(test, index)));
      if (rewards.some((reward) => reward !== 1)) throw new Error(`${test.test_id} earned ${rewards}, and not 1`);
    }
  };

  const episodeCount = tests.length * ROLLOUT_COUNT;
  const rows: ResultRow[] = [];
  let baselineMs: number | undefined;
  for (const [protocol, playEpisode] of Object.entries(protocols)) {
    // The first protocol's warm-up also creates the objects that the others reuse.
    await playAll(playEpisode, baselineMs === undefined ? tests : tests.slice(0, 4));
    let wallMs = 0;
    const cpuMs = await measureCpu(server, async () => {
      wallMs = await measureTime(() => playAll(playEpisode));
    });
    baselineMs ??= cpuMs;
    rows.push({
      protocol,
      "episodes/s": (1000 * episodeCount) / wallMs,
      "CPU ms": cpuMs / episodeCount,
      ratio: cpuMs / baselineMs,
    });
  }
  const callCount = tests.reduce((sum, test) => sum + getPolicy(test).steps.length, 0) / tests.length;
  printTable(
    `${tests.length} tasks × ${ROLLOUT_COUNT} concurrent rollouts of ${callCount.toFixed(1)} tool calls`,
    rows,
  );
}

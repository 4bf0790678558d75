// `npm run survive [-- --quick] [TRIAL...]`: bounded load on loopback. It fails on any loss, error or unbounded growth.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { AgentDiff } from "../src/sdk/index.ts";
import { runConcurrently } from "../test/support/concurrency.ts";
import type { ServerProcess } from "../test/support/server-process.ts";
import { testCrashes } from "./crash-test.ts";
import {
  callReplica,
  createSpec,
  getScenario,
  type OpenEnvironment,
  openEnvironment,
  runLifecycle,
} from "./run-lifecycle.ts";
import { findWorkerd, withNewServer } from "./servers.ts";
import { printTable } from "./timing.ts";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const COUNTS = values.quick
  ? { lifecycles: 2000, live: 200, liveWithFewFiles: 200, clients: 200, kills: 2 }
  : { lifecycles: 20_000, live: 4000, liveWithFewFiles: 1000, clients: 500, kills: 5 };
const CLIENT_COUNT = 8;
const STAGE_COUNT = 5;

/** Longer than the 10 s after which workerd, by default, evicts an idle object. */
const PAUSE_MS = values.quick ? 0 : 11_000;

type Usage = Record<"workerd MB" | "open files" | "objects' MB on disk" | "catalogue's MB on disk", number>;

function readUsage(server: ServerProcess, dataDirectory: string): Usage {
  const workerd = findWorkerd(server);
  const sumMegabytes = (isIncluded: (path: string) => boolean): number =>
    readdirSync(dataDirectory, { recursive: true, encoding: "utf8" })
      .filter(isIncluded)
      .reduce((sum, path) => sum + (statSync(join(dataDirectory, path), { throwIfNoEntry: false })?.size ?? 0), 0) /
    2 ** 20;
  return {
    "workerd MB": workerd.megabytes,
    "open files": readdirSync(`/proc/${workerd.pid}/fd`).length,
    "objects' MB on disk": sumMegabytes((path) => path.includes("-Environment")),
    "catalogue's MB on disk": sumMegabytes((path) => !path.includes("-Environment")),
  };
}

async function countPassedRuns(url: string): Promise<number> {
  const client = new AgentDiff({ baseUrl: url });
  let count = 0;
  for (let cursor: string | null = ""; cursor !== null;) {
    const page = await client.listRuns({ status: "passed", limit: 1000, cursor });
    [count, cursor] = [count + page.runs.length, page.nextCursor];
  }
  return count;
}

function testManyLifecycles(): Promise<void> {
  return withNewServer(async (server, dataDirectory) => {
    const stageSize = COUNTS.lifecycles / STAGE_COUNT;
    const stages = [];
    for (let stage = 1; stage <= STAGE_COUNT; stage += 1) {
      await runConcurrently(stageSize, CLIENT_COUNT, (index) => runLifecycle(server.url, getScenario(index)));
      stages.push({ after: `${stageSize * stage} lifecycles`, ...readUsage(server, dataDirectory) });
    }
    printTable(`Lifecycles from ${CLIENT_COUNT} clients under \`ulimit -n 1024\``, stages);
    const [early, last] = [stages[1], stages.at(-1)];
    assert(early && last);
    assert(last["workerd MB"] < early["workerd MB"] * 1.25 + 100, "memory keeps growing");
    assert(last["open files"] < early["open files"] + 60, "the count of open files keeps growing");
    assert(last["objects' MB on disk"] < early["objects' MB on disk"] * 1.5 + 50, "the objects' storage keeps growing");
    assert.equal(await countPassedRuns(server.url), COUNTS.lifecycles, "results are missing");
  }, 1024);
}

function testLiveEnvironments(count: number, maxOpenFiles?: number): Promise<void> {
  return withNewServer(async (server, dataDirectory) => {
    const client = new AgentDiff({ baseUrl: server.url });
    const environments: OpenEnvironment[] = [];
    const stages: (Usage & { after: string })[] = [];
    const runStage = async (
      name: string,
      callback: (environment: OpenEnvironment, index: number) => Promise<unknown>,
    ) => {
      await runConcurrently(count, CLIENT_COUNT, (index) => callback(environments[index] as OpenEnvironment, index));
      stages.push({ after: name, ...readUsage(server, dataDirectory) });
    };
    await runStage("creation", async (_, index) => {
      environments[index] = await openEnvironment(server.url, getScenario(index));
    });
    await runStage("a write in each", (environment) => callReplica(environment, "write"));
    await sleep(PAUSE_MS);
    await runStage("a read in each", (environment) => callReplica(environment, "read"));
    await runStage("evaluation", ({ runId, scenario }) =>
      client.evaluateRun({ runId, expectedOutput: createSpec(scenario) }),
    );
    printTable(`${count} live environments${maxOpenFiles ? ` under \`ulimit -n ${maxOpenFiles}\`` : ""}`, stages);
    assert.equal(await countPassedRuns(server.url), count, "writes or results are missing");
    assert.equal((await client.listEnvs({ limit: 1000 })).environments.length, Math.min(count, 1000));
  }, maxOpenFiles);
}

/** There are more clients than objects may be open, and none pauses or retries. */
function testConcurrentClients(): Promise<void> {
  const [maxOpenFiles, lifecycleCount] = [COUNTS.clients * 3, COUNTS.clients * 3];
  return withNewServer(async (server, dataDirectory) => {
    await runConcurrently(lifecycleCount, COUNTS.clients, (index) => runLifecycle(server.url, getScenario(index)));
    printTable(`${COUNTS.clients} concurrent clients under \`ulimit -n ${maxOpenFiles}\``, [
      { after: `${lifecycleCount} lifecycles`, ...readUsage(server, dataDirectory) },
    ]);
  }, maxOpenFiles);
}

const trials: Record<string, () => Promise<void>> = {
  lifecycles: testManyLifecycles,
  live: () => testLiveEnvironments(COUNTS.live),
  eviction: () => testLiveEnvironments(COUNTS.liveWithFewFiles, 1024),
  clients: testConcurrentClients,
  crashes: () => testCrashes(COUNTS.kills),
};

for (const name of positionals.length > 0 ? positionals : Object.keys(trials)) {
  const trial = trials[name];
  assert(trial, `Unknown trial "${name}"; use any of ${Object.keys(trials).join(", ")}`);
  await trial();
}

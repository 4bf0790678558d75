import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentDiff } from "../src/sdk/index.ts";
import {
  importPublicBenchmark,
  listProcessTree,
  startServeCommand,
  withServer,
  withTempDirectory,
} from "../test/support/server-process.ts";
import {
  callReplica,
  createSpec,
  getScenario,
  type OpenEnvironment,
  openEnvironment,
  toTemplateChoice,
} from "./run-lifecycle.ts";
import { printTable } from "./timing.ts";

const WRITER_COUNT = 4;

/** What the server has acknowledged, and must therefore still have after a crash. */
interface Acknowledged {
  /** One element for each write. */
  writes: OpenEnvironment[];
  results: string[];
  templates: string[];
}

async function writeUntilKilled(url: string, writerIndex: number, acknowledged: Acknowledged): Promise<void> {
  const client = new AgentDiff({ baseUrl: url });
  const scenario = getScenario(writerIndex);
  const environment = await openEnvironment(url, scenario);
  for (let round = 0; round < 10_000; round += 1) {
    await callReplica(environment, "write");
    acknowledged.writes.push(environment);
    await client.withEnv(toTemplateChoice(scenario), async ({ runId }) => {
      await client.evaluateRun({ runId, expectedOutput: createSpec(scenario) });
      acknowledged.results.push(runId);
    });
    if (round % 10 > 0) continue;
    const request = { environmentId: environment.id, service: scenario.service, name: crypto.randomUUID() };
    acknowledged.templates.push((await client.createTemplateFromEnvironment(request)).templateId);
  }
}

async function assertPresent(url: string, { writes, results, templates }: Acknowledged): Promise<void> {
  const client = new AgentDiff({ baseUrl: url });
  for (const [{ runId, scenario }, { length }] of Map.groupBy(writes, (environment) => environment)) {
    const { inserts } = (await client.diffRun({ runId })).diff;
    const rowCount = inserts.filter(({ __table__ }) => __table__ === scenario.entity).length;
    // The last write may have been stored without its response arriving.
    assert([length, length + 1].includes(rowCount), `Run ${runId} has ${rowCount} of ${length} acknowledged writes`);
  }
  for (const runId of results) assert.equal((await client.getResultsForRun(runId)).status, "failed");
  for (const templateId of templates.slice(-5))
    await client.withEnv({ templateId }, ({ environmentId }) => client.listTables(environmentId));
  const listed = JSON.stringify([await client.listTemplates(), await client.listRuns({ limit: 1000 })]);
  for (const id of [...templates, ...results.slice(-100)]) assert(listed.includes(id), `${id} is not listed`);
}

/** Kills the server `killCount` times under writes, and checks after each restart that nothing is lost. */
export function testCrashes(killCount: number): Promise<void> {
  return withTempDirectory(async (dataDirectory) => {
    const acknowledged: Acknowledged = { writes: [], results: [], templates: [] };
    for (let killIndex = 0; killIndex <= killCount; killIndex += 1) {
      await withServer(startServeCommand(dataDirectory), async ({ url, pid }) => {
        if (killIndex === 0) await importPublicBenchmark(url);
        await assertPresent(url, acknowledged);
        if (killIndex === killCount) return;
        const templateCount = acknowledged.templates.length;
        const writers = Promise.allSettled(
          Array.from({ length: WRITER_COUNT }, (_, index) => writeUntilKilled(url, index, acknowledged)),
        );
        // Each kill is at another phase of the objects' two-second flush interval.
        await sleep(2500 + 450 * killIndex);
        for (const member of listProcessTree(pid).toReversed()) process.kill(member.pid, "SIGKILL");
        await writers;
        assert(acknowledged.templates.length > templateCount, "nothing was written before the kill");
      });
    }
    const counts = Object.entries(acknowledged).map(([name, list]) => [name, String(list.length)]);
    printTable(`Acknowledged, and present after ${killCount} rounds of kill -9`, [Object.fromEntries(counts)]);
  });
}

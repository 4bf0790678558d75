// The server's CPU time as the number of live environments grows. Each ratio compares measurements of one run.
import { setTimeout as sleep } from "node:timers/promises";
import { runConcurrently } from "../test/support/concurrency.ts";
import type { ServerProcess } from "../test/support/server-process.ts";
import {
  callReplica,
  getScenario,
  type OpenEnvironment,
  openEnvironment,
  runLifecycle,
  SCENARIOS,
  toTemplateChoice,
} from "./run-lifecycle.ts";
import { findWorkerd, measureCpu, withBaselineServer } from "./servers.ts";
import { measureTime, printTable, type ResultRow, sendRequest } from "./timing.ts";

const CLIENT_COUNT = 16;
const [FEW_COUNT, MANY_COUNT, ALL_SERVICES_COUNT] = [8, 2000, 200];

/** Longer than the 10 s after which workerd, by default, evicts an idle object. */
const PAUSE_MS = 11_000;

/** Longer than the two flushes to the catalogue that follow a change, so that their CPU time is counted. */
const FLUSH_WAIT_MS = 5500;

export async function measureLiveEnvironments(server: ServerProcess): Promise<void> {
  const few = await createEnvironments(server, FEW_COUNT);
  const measureFew = async (roundCount: number): Promise<number> => {
    let cpuMs = 0;
    for (let round = 0; round < roundCount; round += 1) {
      cpuMs += await measureCalls(server, few, 30);
      // Otherwise the reads of these environments would cover far more rows than the others'.
      for (const { id } of few) await sendRequest(`${server.url}/api/platform/env/${id}/reset`, { json: {} });
    }
    return cpuMs / roundCount;
  };
  await measureFew(10);
  const warmCallMs = await measureFew(10);
  const toRow = (name: string, cpuMs: number): ResultRow => ({
    case: name,
    "CPU ms": cpuMs,
    ratio: cpuMs / warmCallMs,
  });

  const environments = [...few];
  const measureCreation = async (count: number, json?: object): Promise<number> => {
    const cpuMs = await measureCpu(server, async () => {
      environments.push(...(await createEnvironments(server, count, json)));
      await sendRequest(`${server.url}/api/platform/env?limit=1`);
      await sleep(FLUSH_WAIT_MS);
    });
    return cpuMs / count;
  };
  const megabytesBefore = findWorkerd(server).megabytes;
  const creationMs = await measureCreation(MANY_COUNT - FEW_COUNT);
  const megabytesEach = (findWorkerd(server).megabytes - megabytesBefore) / (MANY_COUNT - FEW_COUNT);

  let manyCallMs = 0;
  const elapsedMs = await measureTime(async () => {
    manyCallMs = await measureCalls(server, environments, 3);
  });
  await sleep(PAUSE_MS);
  const pausedCallMs = await measureCalls(server, environments, 1);
  const allServicesMs = await measureCreation(ALL_SERVICES_COUNT, { templates: SCENARIOS.map(toTemplateChoice) });

  printTable(`Live environments (server CPU, ${CLIENT_COUNT} clients, one call in three a write)`, [
    toRow(`A call among ${FEW_COUNT}`, warmCallMs),
    toRow(`A call among ${MANY_COUNT}`, manyCallMs),
    toRow(`A call among ${MANY_COUNT}, after a pause of ${PAUSE_MS / 1000} s`, pausedCallMs),
    toRow("A new environment with no free object, with a run, a read and a write", creationMs),
    toRow("The same, with every service in it", allServicesMs),
  ]);
  printTable(`With ${MANY_COUNT} live environments`, [
    { "MB for each environment": megabytesEach, "calls/s": (3 * MANY_COUNT * 1000) / elapsedMs },
  ]);
}

/** Creates environments of each scenario in turn, each with a run, a read and a write. */
async function createEnvironments(server: ServerProcess, count: number, json?: object): Promise<OpenEnvironment[]> {
  const environments: OpenEnvironment[] = [];
  await runConcurrently(count, CLIENT_COUNT, async (index) => {
    const environment = await openEnvironment(server.url, getScenario(index), json);
    await callReplica(environment, "read");
    await callReplica(environment, "write");
    environments[index] = environment;
  });
  return environments;
}

/** Calls the environments in round robin, and returns the CPU milliseconds for one call. */
async function measureCalls(
  server: ServerProcess,
  environments: OpenEnvironment[],
  passCount: number,
): Promise<number> {
  const callCount = environments.length * passCount;
  const sendCall = (callIndex: number): Promise<unknown> => {
    const index = callIndex % environments.length;
    const phase = Math.floor(callIndex / environments.length) + Math.floor(index / SCENARIOS.length);
    return callReplica(environments[index] as OpenEnvironment, phase % 3 === 0 ? "write" : "read");
  };
  return (await measureCpu(server, () => runConcurrently(callCount, CLIENT_COUNT, sendCall))) / callCount;
}

/** Compares a warm lifecycle with the same six requests to the bare runtime, in alternating batches. */
export function measureLifecycleCpu(server: ServerProcess): Promise<void> {
  const [batchCount, batchSize] = [4, 75];
  return withBaselineServer(async (baseline) => {
    const rows: ResultRow[] = [];
    for (const scenario of SCENARIOS) {
      const measureBatch = (target: ServerProcess): Promise<number> =>
        measureCpu(target, () => runConcurrently(batchSize, 1, () => runLifecycle(target.url, scenario)));
      let [ours, bare] = [0, 0];
      for (let batch = -2; batch < batchCount; batch += 1) {
        if (batch === 0) [ours, bare] = [0, 0];
        ours += (await measureBatch(server)) / batchCount / batchSize;
        bare += (await measureBatch(baseline)) / batchCount / batchSize;
      }
      rows.push({ template: scenario.template, "CPU ms": ours, baseline: bare, ratio: ours / bare });
    }
    printTable("A warm lifecycle against the bare runtime (server CPU)", rows);
  });
}

// The server's CPU time as templates grow, and how long costly requests delay another environment.
import { AgentDiff, playSteps } from "../src/sdk/index.ts";
import { runConcurrently } from "../test/support/concurrency.ts";
import type { Scenario } from "../test/support/scenario.ts";
import type { ServerProcess } from "../test/support/server-process.ts";
import type { Sample, Workload } from "../test/support/workload.ts";
import { findWriteSample } from "./operations.ts";
import { callReplica, getScenario, type OpenEnvironment, openEnvironment, SCENARIOS } from "./run-lifecycle.ts";
import { createCpuClock, measureCpu } from "./servers.ts";
import { measureTime, printTable, type ResultRow } from "./timing.ts";

const LARGE_SCALE = 100;
const CREATION_COUNT = 32;
const CHANGED_ROW_COUNT = 100_000;
const SEARCH_COUNT = 25;
const SEARCH_OR_SORT = /search|sort/i;

/** CPU milliseconds by the name of the case. */
type Costs = Record<string, number>;

export async function measureTemplateSize(server: ServerProcess, workloads: Workload[]): Promise<void> {
  const client = new AgentDiff({ baseUrl: server.url });
  const otherEnvironment = await openEnvironment(server.url, getScenario(0));
  const [costRows, waitRows]: [ResultRow[], ResultRow[]] = [[], []];
  for (const workload of workloads) {
    const { service } = workload;
    const recordWait = async (name: string, callback: () => Promise<unknown>): Promise<void> => {
      waitRows.push({
        request: `${service}: ${name}`,
        ...(await measureLongestWait(server, otherEnvironment, callback)),
      });
    };
    const [small, large] = [1, LARGE_SCALE].map((scale) => ({
      service,
      name: `scale_${scale}`,
      ...workload.template(scale),
    })) as [Parameters<AgentDiff["createTemplate"]>[0], Parameters<AgentDiff["createTemplate"]>[0]];
    await client.createTemplate(small);
    await recordWait("store the template", () => client.createTemplate(large));

    const environment = await client.initEnv({ templateService: service, templateName: large.name });
    await recordWait("load every table", () => client.listTables(environment.environmentId));
    const heavyRequests = SCENARIOS.find((scenario) => scenario.service === service)?.heavyRequests ?? {};
    for (const [name, step] of Object.entries(heavyRequests)) {
      await recordWait(name, () => playSteps(environment, [{ ...step, ok: null }]));
    }

    const smallCosts = await measureCosts(server, workload, small.name);
    const largeCosts = await measureCosts(server, workload, large.name);
    for (const [name, smallMs] of Object.entries(smallCosts)) {
      const largeMs = largeCosts[name] as number;
      costRows.push({ case: `${service}: ${name}`, "×1": smallMs, "×100": largeMs, ratio: largeMs / smallMs });
    }
  }
  for (const scenario of SCENARIOS) waitRows.push(...(await measureLargeForks(server, scenario, otherEnvironment)));
  printTable("Template size (server CPU ms)", costRows);
  printTable("The longest wait of another environment, beside a costly request at ×100 (ms)", waitRows);
}

async function measureLargeForks(
  server: ServerProcess,
  { service, createBulkWrite }: Scenario,
  otherEnvironment: OpenEnvironment,
): Promise<ResultRow[]> {
  if (!createBulkWrite) return [];
  const client = new AgentDiff({ baseUrl: server.url });
  const { tables, steps } = createBulkWrite(CHANGED_ROW_COUNT);
  await client.createTemplate({ service, name: "bulk", tables });
  const parent = await client.initEnv({ templateService: service, templateName: "bulk" });
  await playSteps(parent, steps);
  let forkId = "";
  const cases: Record<string, () => Promise<unknown>> = {
    [`4 forks with ${CHANGED_ROW_COUNT} changed rows`]: async () => {
      forkId = (await client.forkEnv(parent.environmentId, { count: 4 })).environments[0]?.environmentId ?? "";
    },
    "the first request to one of them": () => client.getEnv(forkId),
    "delete it": () => client.deleteEnv(forkId),
  };
  const rows: ResultRow[] = [];
  for (const [name, callback] of Object.entries(cases))
    rows.push({ request: `${service}: ${name}`, ...(await measureLongestWait(server, otherEnvironment, callback)) });
  return rows;
}

/** No environment is deleted, so each new one needs a new object. */
async function measureCosts(server: ServerProcess, workload: Workload, templateName: string): Promise<Costs> {
  const client = new AgentDiff({ baseUrl: server.url });
  // The list waits for the flushes to the catalogue, so that each case pays for its own.
  const measureEach = async (count: number, callback: () => Promise<unknown>): Promise<number> => {
    await client.listEnvs({ limit: 1 });
    const repeat = (): Promise<unknown> =>
      runConcurrently(count, 1, callback).then(() => client.listEnvs({ limit: 1 }));
    return (await measureCpu(server, repeat)) / count;
  };
  const request = { templateService: workload.service, templateName };
  const environment = await client.initEnv(request);
  const { setup = [], step } = await findWriteSample(client, workload);
  const costs: Costs = { initEnv: await measureEach(CREATION_COUNT, () => client.initEnv(request)) };
  costs["the first write, which loads tables"] = await measureEach(1, () => playSteps(environment, [...setup, step]));
  costs.fork = await measureEach(CREATION_COUNT, () => client.forkEnv(environment.environmentId));

  await client.resetEnv(environment.environmentId);
  const isSearch = ({ name, setup }: Sample): boolean => SEARCH_OR_SORT.test(name) && !setup?.length;
  for (const { name, step } of workload.samples.filter(isSearch)) {
    await runConcurrently(5, 1, () => playSteps(environment, [step]));
    costs[name] = await measureEach(SEARCH_COUNT, () => playSteps(environment, [step]));
  }
  return costs;
}

/** Reads from `otherEnvironment` continuously while `callback` runs, and reports the slowest read. */
async function measureLongestWait(
  server: ServerProcess,
  otherEnvironment: OpenEnvironment,
  callback: () => Promise<unknown>,
): Promise<ResultRow> {
  const readCpuMs = createCpuClock(server);
  let [isRunning, longestMs, longestCpuMs] = [true, 0, 0];
  const readContinuously = async (): Promise<void> => {
    while (isRunning) {
      const startCpuMs = readCpuMs();
      longestMs = Math.max(longestMs, await measureTime(() => callReplica(otherEnvironment, "read")));
      longestCpuMs = Math.max(longestCpuMs, readCpuMs() - startCpuMs);
    }
  };
  await callReplica(otherEnvironment, "read");
  const reading = readContinuously();
  const duration = await measureTime(callback).finally(() => {
    isRunning = false;
  });
  await reading;
  return { duration, "longest wait": longestMs, "longest wait in server CPU": longestCpuMs };
}

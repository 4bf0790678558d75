import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AgentDiff, playSteps } from "../src/sdk/index.ts";
import type { Sample, Step, Workload } from "../test/support/workload.ts";
import { measureMedian, measureTime, printTable } from "./timing.ts";

const SCALES = [1, 10, 100];
const REPEAT_COUNT = 7;
const PRINTED_COUNT = 15;

type Environment = Awaited<ReturnType<AgentDiff["initEnv"]>>;
type Timings = Record<string, number>;

/** Times every operation of every service, and the platform's own, on templates of growing size. */
export async function measureOperations(url: string, workloads: Workload[], showAll: boolean): Promise<void> {
  const client = new AgentDiff({ baseUrl: url });
  const operations: Record<string, Timings> = {};
  const platform: Record<string, Timings> = {};
  for (const workload of workloads) {
    for (const scale of SCALES) {
      const recordTimings = (into: Record<string, Timings>, timings: Timings): void => {
        for (const [name, ms] of Object.entries(timings)) {
          into[`${workload.service} ${name}`] = { ...into[`${workload.service} ${name}`], [`×${scale}`]: ms };
        }
      };
      const { environment, timings } = await createEnvironment(client, workload, scale);
      recordTimings(operations, await timeSamples(client, environment, workload.samples));
      await client.deleteEnv(environment.environmentId);
      const unused = await client.initEnv({ templateId: environment.services[0]?.templateId });
      recordTimings(platform, { ...timings, ...(await timePlatform(client, unused, workload)) });
      await client.deleteEnv(unused.environmentId);
    }
  }
  const slowest = Object.entries(operations).sort(([, a], [, b]) => (b["×100"] ?? 0) - (a["×100"] ?? 0));
  const toRows = (entries: [string, Timings][]): Record<string, string | number>[] =>
    entries.map(([name, times]) => ({ call: name, ...times }));
  printTable(
    `The slowest of ${slowest.length} service calls, by template size (median ms)`,
    toRows(showAll ? slowest : slowest.slice(0, PRINTED_COUNT)),
  );
  printTable("Platform calls through the SDK, by template size (median ms)", toRows(Object.entries(platform)));
}

async function createEnvironment(
  client: AgentDiff,
  workload: Workload,
  scale: number,
): Promise<{ environment: Environment; timings: Timings }> {
  const template = { service: workload.service, name: `bench_${scale}`, ...workload.template(scale) };
  const request = { templateService: template.service, templateName: template.name, seed: 1 };
  const startTime = performance.now();
  await client.createTemplate(template);
  const stored = performance.now();
  const first = await client.initEnv(request);
  const timings: Timings = {
    "store the template": stored - startTime,
    "create in a new object": performance.now() - stored,
  };

  let environment = first;
  timings["delete and create again"] = await measureMedian(REPEAT_COUNT, () =>
    measureTime(async () => {
      await client.deleteEnv(environment.environmentId);
      environment = await client.initEnv(request);
    }),
  );
  return { environment, timings };
}

async function timeSamples(client: AgentDiff, environment: Environment, samples: Sample[]): Promise<Timings> {
  const timings: Timings = {};
  for (const { name, setup = [], step } of samples) {
    timings[name] = await measureMedian(REPEAT_COUNT, async () => {
      const ms = await timeLastStep(environment, [...setup, step]);
      await client.resetEnv(environment.environmentId);
      return ms;
    });
  }
  return timings;
}

async function timeLastStep(environment: Environment, steps: Step[]): Promise<number> {
  return (await playSteps(environment, steps)).at(-1)?.durationMs ?? Number.NaN;
}

/** With the changes of one write in the environment. The table and log reads are those that the console makes. */
async function timePlatform(client: AgentDiff, environment: Environment, workload: Workload): Promise<Timings> {
  const id = environment.environmentId;
  const write = await findWriteSample(client, workload);
  const { tables } = await client.listTables(id);
  const largest = tables.toSorted((a, b) => b.rowCount - a.rowCount)[0]?.name ?? "";
  const expectedOutput = { assertions: [{ diff_type: "removed" as const, entity: largest, expected_count: 0 }] };
  const { runId } = await client.startRun({ envId: id });
  const mcp = new Client({ name: "bench", version: "1" });
  await mcp.connect(new StreamableHTTPClientTransport(new URL(environment.mcpUrl)));

  const calls: Record<string, () => Promise<unknown>> = {
    "start a run": () => client.startRun({ envId: id }),
    diff: () => client.diffRun({ runId }),
    evaluate: () => client.evaluateRun({ runId, expectedOutput }),
    "read a result": () => client.getResultsForRun(runId),
    reset: () => client.resetEnv(id),
    "fork and delete the fork": async () =>
      client.deleteEnv((await client.forkEnv(id)).environments[0]?.environmentId ?? ""),
    "list tables": () => client.listTables(id),
    "read 100 rows": () => client.getTable(id, largest),
    "read the log": () => client.listRequests(id),
    "list runs": () => client.listRuns(),
    "list MCP tools": () => mcp.listTools(),
  };
  const timings: Timings = {};
  for (const [name, callback] of Object.entries(calls)) {
    timings[name] = await measureMedian(REPEAT_COUNT, async () => {
      await client.resetEnv(id);
      await playSteps(environment, [...(write.setup ?? []), write.step]);
      return measureTime(callback);
    });
  }
  await mcp.close();
  return timings;
}

/** Returns the workload's first sample that writes. */
export async function findWriteSample(client: AgentDiff, { service, samples }: Workload): Promise<Sample> {
  const operations = (await client.listServices()).services.find(({ name }) => name === service)?.operations ?? [];
  return samples.find(({ name }) =>
    operations.some((operation) => operation.name === name && !operation.readOnly),
  ) as Sample;
}

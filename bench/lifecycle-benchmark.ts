import { setTimeout as sleep } from "node:timers/promises";
import { runConcurrently } from "../test/support/concurrency.ts";
import type { ReplicaRequest, Scenario } from "../test/support/scenario.ts";
import { startProgram, withServer } from "../test/support/server-process.ts";
import { openEnvironment, runLifecycle, SCENARIOS, STEPS, type StepTimes } from "./run-lifecycle.ts";
import { withBaselineServer } from "./servers.ts";
import { getMedian, measureTime, printTable, type ResultRow, sendRequest } from "./timing.ts";

const CLIENT_COUNT = 8;

const WARM = { warmUpCount: 100, roundCount: 300, pauseMs: 0 };

/** A new server's first lifecycles, far enough apart that the processor's caches are cold. */
const SPACED = { warmUpCount: 1, roundCount: 20, pauseMs: 300 };

/** Times a lifecycle of each service, alternating with the baseline so that the machine's noise affects both. */
export function measureLifecycles(url: string): Promise<void> {
  return withBaselineServer(async (baseline) => {
    const [spaced, warm]: [ResultRow[], ResultRow[]] = [[], []];
    for (const scenario of SCENARIOS) spaced.push(await compareWithBaseline(url, baseline.url, scenario, SPACED));
    for (const scenario of SCENARIOS) {
      const row = await compareWithBaseline(url, baseline.url, scenario, WARM);
      const ms = await measureTime(() => runConcurrently(1000, CLIENT_COUNT, () => runLifecycle(url, scenario)));
      warm.push({ ...row, [`lifecycles/s, ${CLIENT_COUNT} clients`]: 1_000_000 / ms });
    }
    printTable(`The first ${SPACED.roundCount} lifecycles, each after a pause (median ms)`, spaced);
    printTable("A warm lifecycle (median ms)", warm);
  });
}

async function compareWithBaseline(
  url: string,
  baselineUrl: string,
  scenario: Scenario,
  { warmUpCount, roundCount, pauseMs }: typeof WARM,
): Promise<ResultRow> {
  const runAfterPause = async (serverUrl: string): Promise<StepTimes> => {
    if (pauseMs > 0) await sleep(pauseMs);
    return runLifecycle(serverUrl, scenario);
  };
  const rounds: { ours: StepTimes; baseline: StepTimes }[] = [];
  while (rounds.length < warmUpCount + roundCount)
    rounds.push({ ours: await runAfterPause(url), baseline: await runAfterPause(baselineUrl) });
  const getStepMedian = (side: "ours" | "baseline", step: keyof StepTimes): number =>
    getMedian(rounds.slice(warmUpCount).map((round) => round[side][step]));
  const [total, baseline] = [getStepMedian("ours", "total"), getStepMedian("baseline", "total")];
  return {
    template: scenario.template,
    ...Object.fromEntries(STEPS.map((step) => [step, getStepMedian("ours", step)])),
    total,
    baseline,
    ratio: total / baseline,
  };
}

const PEER_PROGRAM = `
  import { once } from "node:events";
  import { createServer } from "node:net";
  import { createEmulator } from "emulate";
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  await createEmulator({ service: process.argv[1], port });
  console.log("http://127.0.0.1:" + port);`;

/** Times a read and a write beside vercel-labs/emulate, which stores nothing on disk. Both read 20 written rows. */
export async function measurePeer(url: string): Promise<void> {
  const rows: ResultRow[] = [];
  for (const scenario of SCENARIOS) {
    const { service, preparePeerRequests } = scenario;
    if (!preparePeerRequests) continue;
    const prepare = async (baseUrl: string): Promise<(kind: "read" | "write") => Promise<number>> => {
      const send = ({ path, json }: ReplicaRequest): Promise<unknown> =>
        sendRequest(baseUrl + path, { json, headers: { authorization: "Bearer test_token_admin" } });
      const requests = await preparePeerRequests(send);
      await runConcurrently(20, 1, () => send(requests.write));
      return (kind) => measureTime(() => send(requests[kind]));
    };
    const timeOurs = await prepare((await openEnvironment(url, scenario)).url);
    const command = [process.execPath, "--input-type=module", "-e", PEER_PROGRAM, service];
    await withServer(startProgram(command), async (peer) => {
      const timePeer = await prepare(peer.url);
      for (const kind of ["read", "write"] as const) {
        const rounds: number[][] = [];
        while (rounds.length < 1000) rounds.push([await timeOurs(kind), await timePeer(kind)]);
        const [ours = 0, emulate = 0] = [0, 1].map((side) =>
          getMedian(rounds.slice(WARM.warmUpCount).map((round) => round[side] ?? 0)),
        );
        rows.push({ call: `${service} ${kind}`, ours, emulate, ratio: ours / emulate });
      }
    });
  }
  printTable("Beside emulate (median ms)", rows);
}

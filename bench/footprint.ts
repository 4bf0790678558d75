import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { Miniflare } from "miniflare";
import { createRuntimeOptions } from "../src/server/runtime-options.ts";
import { importPublicBenchmark, startServeCommand, withTempDirectory } from "../test/support/server-process.ts";
import { runLifecycle, SCENARIOS } from "./run-lifecycle.ts";
import { measureMedian, measureTime, printTable, sendRequest } from "./timing.ts";

const WORKER = resolve("dist/worker.js");

/** The Worker's size and start-up, and how soon `serve` is healthy. */
export async function measureStartup(): Promise<void> {
  const measureServeStart = async (data: string): Promise<number> => {
    const startTime = performance.now();
    const server = await startServeCommand(data);
    const ms = performance.now() - startTime;
    await server.stop();
    return ms;
  };
  const measureLoad = async (script: string): Promise<number> => {
    const runtime = new Miniflare(createRuntimeOptions({ modules: { "worker.js": script } }));
    return measureTime(() => runtime.ready).finally(() => runtime.dispose());
  };
  const script = readFileSync(WORKER, "utf8");
  const bare = await measureMedian(5, () => measureLoad("export class Environment {}; export default {}"));
  printTable("Start-up", [
    {
      case: "`serve` to healthy, new data directory (ms)",
      measured: await measureMedian(3, () => withTempDirectory(measureServeStart)),
    },
    {
      case: "`serve` to healthy, again (ms)",
      measured: await withTempDirectory((data) => measureMedian(4, () => measureServeStart(data))),
    },
    {
      case: "Loading the Worker, beyond an empty one (ms)",
      measured: (await measureMedian(5, () => measureLoad(script))) - bare,
      limit: "1,000",
    },
    { case: "The Worker, gzipped (MB)", measured: gzipSync(script).length / 2 ** 20, limit: "10" },
  ]);
}

// The real Worker, with a count of what Cloudflare bills. All its objects share this isolate.
const METER = `
  import worker, { Environment as Real } from "./worker.js";
  const used = { objectRequests: 0, objectRows: 0, d1Rows: 0, r2Writes: 0 };
  const cursors = [];
  const wrap = (target, name, after) => {
    const original = target[name];
    target[name] = function (...args) { const result = original.apply(this, args); return after(result) ?? result; };
  };
  let wrapped = false;
  export class Environment extends Real {
    constructor(state, env) {
      super(state, env);
      if (wrapped) return;
      wrapped = true;
      const countRows = async (reply) => {
        for (const { meta } of [await reply].flat()) used.d1Rows += meta.rows_written;
        return reply;
      };
      wrap(Object.getPrototypeOf(state.storage.sql), "exec", (cursor) => void cursors.push(cursor));
      wrap(Object.getPrototypeOf(state.storage), "setAlarm", () => void (used.objectRows += 1));
      wrap(Object.getPrototypeOf(env.FILES), "put", () => void (used.r2Writes += 1));
      wrap(Object.getPrototypeOf(env.CATALOGUE), "batch", countRows);
      wrap(Object.getPrototypeOf(env.CATALOGUE.prepare("")), "run", countRows);
    }
    async fetch(request) {
      used.objectRequests += 1;
      return super.fetch(request).finally(() => { for (const cursor of cursors.splice(0)) used.objectRows += cursor.rowsWritten; });
    }
  }
  export default {
    fetch: (request, ...rest) => request.url.endsWith("/used") ? Response.json(used) : worker.fetch(request, ...rest),
  };`;

/** Dollars for a million, on the Workers Paid plan and past what it includes. */
const PRICES = { objectRequests: 0.15, objectRows: 1, d1Rows: 1, r2Writes: 4.5 };
const WORKER_REQUEST_PRICE = 0.3;
const LIFECYCLE_COUNT = 20;

type Usage = typeof PRICES;

/** What a lifecycle writes when each is flushed to the catalogue by itself, as an episode of some seconds is. */
export async function measureHostedCost(): Promise<void> {
  const modules = { "meter.js": METER, "worker.js": readFileSync(WORKER, "utf8") };
  const runtime = new Miniflare(createRuntimeOptions({ modules, socket: { port: 0 } }));
  try {
    const { origin } = await runtime.unsafeGetDirectURL();
    await importPublicBenchmark(origin);
    const measureUsage = async (count: number, scenario: (typeof SCENARIOS)[number]): Promise<Usage> => {
      const before = await sendRequest<Usage>(`${origin}/used`);
      for (let index = 0; index < count; index += 1)
        await runLifecycle(origin, scenario).then(() => sendRequest(`${origin}/api/platform/env`));
      const after = await sendRequest<Usage>(`${origin}/used`);
      return Object.fromEntries(
        listEntries(after).map(([name, total]) => [name, (total - before[name]) / count]),
      ) as Usage;
    };
    const rows = [];
    for (const scenario of SCENARIOS) {
      const [first, reused] = [await measureUsage(1, scenario), await measureUsage(LIFECYCLE_COUNT, scenario)];
      rows.push({
        template: scenario.template,
        "object rows": reused.objectRows,
        "D1 rows": reused.d1Rows,
        "R2 writes": reused.r2Writes,
        "$ per 1,000": formatPrice(reused),
        "object rows, new object": first.objectRows,
        "$ per 1,000, new objects": formatPrice(first),
      });
    }
    printTable("Writes per lifecycle, and their hosted price", rows);
  } finally {
    await runtime.dispose();
  }
}

const listEntries = (usage: Usage): [keyof Usage, number][] => Object.entries(usage) as [keyof Usage, number][];

function formatPrice(usage: Usage): string {
  return (
    listEntries(usage).reduce((sum, [name, count]) => sum + count * PRICES[name], 6 * WORKER_REQUEST_PRICE) / 1000
  ).toFixed(3);
}

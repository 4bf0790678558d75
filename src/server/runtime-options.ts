import type { Json, MiniflareOptions, WorkerOptions } from "miniflare";

/** What wrangler.toml says, in Miniflare's terms. A test checks that they match. */
export const WORKER_CONFIG = {
  name: "agent-diff",
  compatibilityDate: "2026-12-25",
  exports: { Environment: { type: "durable-object", storage: "sqlite" } },
  env: {
    ENVIRONMENTS: { type: "durable-object", worker: "agent-diff", exportName: "Environment" },
    CATALOGUE: { type: "d1", id: "CATALOGUE" },
    FILES: { type: "r2", name: "FILES" },
  },
} satisfies WorkerOptions["config"];

/** Receives the Worker's outbound requests, and has no handlers. A function instead would let raw sockets through. */
const OUTBOUND_BLOCKER = {
  name: "outbound-blocker",
  compatibilityDate: WORKER_CONFIG.compatibilityDate,
  manifest: createManifest({ "outbound-blocker.js": "export default {}" }),
};

/** workerd logs the abort with which an object closes as an uncaught exception, with this reason. */
const EVICTION_REASON = "evicted from the object cache";

export interface WorkerSetup {
  /** Each module's source by its name, the main one first. */
  modules: Record<string, string>;
  variables?: Record<string, Json>;
  /** Service bindings, each of which responds with its function's result as JSON. */
  functions?: Record<string, () => Promise<unknown>>;
  data?: string;
  /** Serves the Worker directly. Miniflare's own entry point is a proxy, which triples the cost of a request. */
  socket?: { host?: string; port: number };
}

/** Options for a runtime that reaches nothing outside itself, and logs to stderr alone. */
export function createRuntimeOptions({
  modules,
  variables = {},
  functions = {},
  data,
  socket,
}: WorkerSetup): MiniflareOptions {
  const values = Object.entries(variables).map(([name, value]) => [name, { type: "json", value }]);
  const fetchers = Object.entries(functions).map(([name, callback]) => [
    name,
    { type: "fetcher", handler: async () => new Response(JSON.stringify(await callback())) },
  ]);
  const config = {
    ...WORKER_CONFIG,
    // The embedded Worker closes its objects itself: see `EmbeddedHost`.
    exports: {
      Environment: { ...WORKER_CONFIG.exports.Environment, unsafePreventEviction: variables.EMBEDDED === true },
    },
    env: { ...WORKER_CONFIG.env, ...Object.fromEntries([...values, ...fetchers]) },
    manifest: createManifest(modules),
  };
  const dev: WorkerOptions["dev"] = {
    cacheAPI: false,
    outboundService: { type: "worker", worker: OUTBOUND_BLOCKER.name },
    unsafeDirectSockets: socket ? [socket] : [],
  };
  return {
    workers: [{ config, dev }, { config: OUTBOUND_BLOCKER }],
    resourcePersistencePath: data,
    cf: false,
    // It would announce the Worker to the machine's other runtimes, and open a debugging port that asks for no key.
    enableDevRegistry: false,
    handleStructuredLogs: ({ message }) => {
      if (!message.includes(EVICTION_REASON)) console.error(message);
    },
  };
}

function createManifest(modules: WorkerSetup["modules"]): WorkerOptions["config"]["manifest"] {
  const sources = Object.entries(modules).map(([name, contents]) => [name, { type: "esm", contents }]);
  return { mainModule: Object.keys(modules)[0] as string, modules: Object.fromEntries(sources) };
}

import { readFileSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { Miniflare } from "miniflare";
import { isMemoryLow } from "./memory.ts";
import {
  createLimitVariables,
  formatHost,
  type Runtime,
  type RuntimeEvents,
  type RuntimeSettings,
  WORKER_BUNDLE,
} from "./runtime.ts";
import { createRuntimeOptions } from "./runtime-options.ts";

const FAILURE_POLL_INTERVAL_MS = 1000;

/** Starts workerd through Miniflare, with all data in `settings.data`. */
export function startStandaloneRuntime(settings: RuntimeSettings, events: RuntimeEvents): Runtime {
  const options = createRuntimeOptions({
    modules: { "worker.js": readFileSync(settings.worker ?? WORKER_BUNDLE, "utf8") },
    variables: {
      ...createLimitVariables(settings),
      ADMIN_KEY: settings.adminKey ?? "",
      EMBEDDED: true,
      OPEN_FILES: readOpenFileLimit(),
    },
    functions: { MEMORY: async () => ({ isLow: isMemoryLow() }), DISK: () => readDiskSpace(settings.data) },
    data: settings.data,
    socket: { host: formatHost(settings.host), port: settings.port },
  });
  const miniflare = new Miniflare({ ...options, unsafeHandleRuntimeRestart: events.onRestart });
  let failurePoll: NodeJS.Timeout | undefined;
  return {
    ready: miniflare.unsafeGetDirectURL().then(({ port }) => {
      // Miniflare reports a failed restart only by rejecting `ready`.
      failurePoll = setInterval(() => miniflare.ready.catch(events.onFailure), FAILURE_POLL_INTERVAL_MS);
      return Number(port || 80);
    }),
    dispose() {
      clearInterval(failurePoll);
      return miniflare.dispose();
    },
  };
}

async function readDiskSpace(directory: string): Promise<{ availableBytes: number }> {
  const { bavail, bsize } = await statfs(directory);
  return { availableBytes: bavail * bsize };
}

/** workerd inherits the limit. Windows has none. */
function readOpenFileLimit(): number | null {
  // Otherwise the report looks up the host name of each socket's address.
  Object.assign(process.report, { excludeNetwork: true });
  const { userLimits } = process.report.getReport() as { userLimits?: { open_files: { soft: number | string } } };
  return Number(userLimits?.open_files.soft) || null;
}

// The process that `startServer` forks. It locks the data directory and supervises workerd until its parent
// disconnects or exits.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AgentDiff } from "../sdk/client.ts";
import { ApiError } from "../sdk/errors.ts";
import { type ClusterOptions, startClusterRuntime } from "./cluster.ts";
import { lockDataDirectory } from "./data-lock.ts";
import { DataFolderInUseError, type LockOwner } from "./errors.ts";
import { formatHost, probeAddress, type Runtime, type RuntimeEvents, type RuntimeSettings } from "./runtime.ts";

export interface HostSettings extends Omit<RuntimeSettings, "data"> {
  data?: string;
  exclusive?: boolean;
  cluster?: ClusterOptions;
}

export type HostReport =
  | { kind: "ready"; url: string }
  | { kind: "locked"; directory: string; owner: LockOwner }
  | { kind: "failed"; message: string };

const INSUFFICIENT_STORAGE = 507;

let runtime: Runtime | undefined;
let isStopping = false;

async function start(hostSettings: HostSettings): Promise<string> {
  const data = hostSettings.data ?? createTemporaryDirectory();
  const owner = { pid: process.pid, ownerPid: process.ppid, exclusive: hostSettings.exclusive };
  const lock = await lockDataDirectory(data, owner);
  process.prependListener("exit", () => lock.release());

  const settings = { ...hostSettings, data, host: await probeAddress(hostSettings.host, hostSettings.port) };
  let url: string;
  const events: RuntimeEvents = {
    onRestart() {
      console.error("workerd crashed and has been restarted");
      initializeWorker(url).catch(console.error);
    },
    onFailure(error) {
      console.error(error);
      stop(1);
    },
  };
  runtime = settings.cluster
    ? startClusterRuntime(settings, settings.cluster, events)
    : (await import("./standalone.ts")).startStandaloneRuntime(settings, events);
  const reachableHost = { "0.0.0.0": "127.0.0.1", "::": "::1" }[settings.host] ?? settings.host;
  url = `http://${formatHost(reachableHost)}:${await runtime.ready}`;
  await initializeWorker(url);
  lock.setOwner({ ...owner, url });
  return url;
}

/** The Worker's first request migrates the catalogue, stores the built-ins and starts its background work. */
async function initializeWorker(url: string): Promise<void> {
  try {
    await new AgentDiff({ baseUrl: url, apiKey: "" }).health();
  } catch (error) {
    // A server whose disk is nearly full must still start, so that its data can be read and pruned.
    if (!(error instanceof ApiError && error.status === INSUFFICIENT_STORAGE)) throw error;
    console.error(error.message);
  }
}

function createTemporaryDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "agent-diff-"));
  process.on("exit", () => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }));
  return directory;
}

async function stop(exitCode: number): Promise<void> {
  if (isStopping) return;
  isStopping = true;
  // A runtime that failed to start also fails to dispose.
  await Promise.allSettled([runtime?.dispose()]);
  process.exit(exitCode);
}

/**
 * If this process is killed, the shell's standard input closes, and it kills the process group, workerd included.
 * Windows does the equivalent by itself.
 */
function startWatchdog(): void {
  if (process.platform === "win32") return;
  spawn("/bin/sh", ["-c", "read _; kill -9 0"], { stdio: ["pipe", "ignore", "ignore"] }).on("error", () => {});
}

function createErrorReport(error: Error): HostReport {
  if (error instanceof DataFolderInUseError) return { kind: "locked", directory: error.directory, owner: error.owner };
  return { kind: "failed", message: error.message };
}

if (!process.connected) process.exit();
process.on("disconnect", () => stop(0));
// The parent's terminal or pipe may close before this process has cleaned up.
process.stderr.on("error", () => {});
startWatchdog();

const [settings] = (await once(process, "message")) as [HostSettings];
const report = await start(settings).then((url): HostReport => ({ kind: "ready", url }), createErrorReport);
if (process.connected) process.send?.(report);

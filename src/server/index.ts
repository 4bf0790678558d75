import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { isIPv4 } from "node:net";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ClusterOptions } from "./cluster.ts";
import { DataFolderInUseError, ServerError } from "./errors.ts";
import type { HostReport, HostSettings } from "./host.ts";

export type { ClusterOptions } from "./cluster.ts";
export { DataFolderInUseError, ServerError } from "./errors.ts";

export interface ServerOptions {
  /** Defaults to 0, which picks a free port. */
  port?: number;
  /** Defaults to 127.0.0.1. Any address but loopback needs an `adminKey`. */
  host?: string;
  /** The directory that stores the data. Without it, a temporary one that `close` removes. */
  data?: string;
  /** With it, every platform request needs a key. */
  adminKey?: string;
  /** How many live environments a key may have. Defaults to 10,000. */
  maxEnvironmentsPerKey?: number;
  /** The largest template or import, and the most that one environment may write. Defaults to 64. */
  maxMegabytes?: number;
  /** Keeps `agent-diff` commands that name the same data directory from using this server. They wait for it to close. */
  exclusive?: boolean;
  /** The path of a bundled Worker to serve in place of the built-in one, such as one with services of your own. */
  worker?: string;
  /** Joins a workerd cluster, which stores its data in a bucket. Needs an `adminKey`. */
  cluster?: ClusterOptions;
}

export interface Server extends AsyncDisposable {
  /** Such as `http://127.0.0.1:8000`. */
  url: string;
  /** Resolves once the server has stopped: with nothing after `close`, and with the cause otherwise. */
  stopped: Promise<ServerError | undefined>;
  close(): Promise<void>;
}

// This path is right from src/server as well as from dist/server.
const HOST_PROGRAM = fileURLToPath(new URL("../../dist/server/host.js", import.meta.url));

/**
 * Starts the platform on this machine, and resolves once it is healthy. It ends with this process, however that ends.
 *
 * @example
 * await using server = await startServer();
 * const client = new AgentDiff({ baseUrl: server.url });
 */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const settings = validateOptions(options);
  // Miniflare exits its process on Ctrl-C, so it gets a process, and a process group, of its own.
  const child = fork(HOST_PROGRAM, {
    execArgv: [],
    detached: process.platform !== "win32",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  let closing = false;
  const stopped = once(child, "exit").then(([code, signal]) =>
    closing ? undefined : new ServerError(`the server stopped unexpectedly (${signal ?? `exit code ${code}`})`),
  );
  const close = async (): Promise<void> => {
    closing = true;
    if (child.connected) child.disconnect();
    await stopped;
  };

  try {
    const url = await Promise.race([launch(child, settings), stopped.then((error) => Promise.reject(error))]);
    return { url, stopped, close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function launch(child: ChildProcess, settings: HostSettings): Promise<string> {
  child.send(settings);
  const [report] = (await once(child, "message")) as [HostReport];
  if (report.kind === "ready") return report.url;
  throw report.kind === "locked"
    ? new DataFolderInUseError(report.directory, report.owner)
    : new ServerError(report.message);
}

function validateOptions({ port = 0, host = "127.0.0.1", data, adminKey, ...rest }: ServerOptions): HostSettings {
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new ServerError(`invalid port ${port}: expected an integer from 0 to 65535`);
  }
  if (!adminKey && (rest.cluster || !isLoopback(host))) {
    throw new ServerError(
      `${rest.cluster ? "joining a cluster" : `serving on "${host}"`} opens the platform to other machines, so it needs an admin key: ` +
        "set AGENT_DIFF_ADMIN_KEY for the command, or pass `adminKey` to startServer",
    );
  }
  if (rest.cluster) validateClusterOptions(rest.cluster);
  return { ...rest, port, host, adminKey, data: data === undefined ? undefined : resolve(data) };
}

function validateClusterOptions({ bucket, address }: ClusterOptions): void {
  if (!/^(s3|gs|az):\/\/[^/]/.test(bucket)) {
    throw new ServerError(`invalid cluster bucket "${bucket}": expected s3://bucket/prefix, gs://… or az://…`);
  }
  if (!/.:\d+$/.test(address)) {
    throw new ServerError(`invalid cluster address "${address}": expected a private host:port, such as 10.0.0.1:7000`);
  }
}

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

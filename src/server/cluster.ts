import { type ChildProcess, spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { ServerError } from "./errors.ts";
import {
  createLimitVariables,
  formatHost,
  type Runtime,
  type RuntimeEvents,
  type RuntimeSettings,
  WORKER_BUNDLE,
} from "./runtime.ts";
import { WORKER_CONFIG } from "./runtime-options.ts";

export interface ClusterOptions {
  /** The bucket that stores the cluster's data: `s3://bucket/prefix`, `gs://…` or `az://…`. */
  bucket: string;
  /** The private `host:port` on which this instance listens for its peers. Port 0 picks a free one. */
  address: string;
  /** The `host:port` at which peers reach this instance, if that is not `address`. */
  advertise?: string;
}

/** Starts workerd in its own cluster mode. The data directory is only a cache of the bucket. */
export function startClusterRuntime(
  settings: RuntimeSettings,
  cluster: ClusterOptions,
  events: RuntimeEvents,
): Runtime {
  const directory = join(settings.data, "cluster");
  writeProject(directory, settings);
  let workerd: ChildProcess | undefined;
  let exited: Promise<unknown> | undefined;
  let isDisposed = false;

  async function launch(port: number): Promise<number> {
    workerd = spawnWorkerd(directory, { ...settings, port }, cluster);
    exited = once(workerd, "exit");
    const boundPort = await readBoundPort(workerd);
    if (boundPort === undefined) {
      throw new ServerError(`workerd could not join the cluster at ${cluster.bucket}; it printed the cause above`);
    }
    exited.then(() => (isDisposed ? undefined : launch(boundPort).then(events.onRestart))).catch(events.onFailure);
    return boundPort;
  }

  return {
    ready: launch(settings.port),
    async dispose() {
      isDisposed = true;
      // On SIGTERM, workerd hands its Durable Objects over to its peers.
      workerd?.kill("SIGTERM");
      await exited;
    },
  };
}

/** workerd provides D1 and R2 only to a project with a Wrangler configuration. */
function writeProject(directory: string, settings: RuntimeSettings): void {
  const { name, compatibilityDate, env } = WORKER_CONFIG;
  const config = {
    name,
    main: "worker.js",
    no_bundle: true,
    compatibility_date: compatibilityDate,
    vars: createLimitVariables(settings),
    secrets: { required: ["ADMIN_KEY"] },
    durable_objects: { bindings: [{ name: "ENVIRONMENTS", class_name: env.ENVIRONMENTS.exportName }] },
    migrations: [{ tag: "v1", new_sqlite_classes: [env.ENVIRONMENTS.exportName] }],
    d1_databases: [{ binding: "CATALOGUE", database_name: name, database_id: env.CATALOGUE.id }],
    r2_buckets: [{ binding: "FILES", bucket_name: name }],
  };
  mkdirSync(directory, { recursive: true });
  copyFileSync(settings.worker ?? WORKER_BUNDLE, join(directory, config.main));
  writeFileSync(join(directory, "wrangler.json"), JSON.stringify(config));
}

function spawnWorkerd(
  directory: string,
  { host, port, adminKey = "" }: RuntimeSettings,
  { bucket, address, advertise }: ClusterOptions,
): ChildProcess {
  const executable: string = createRequire(import.meta.resolve("miniflare"))("workerd").default;
  const args = [
    "serve",
    "--experimental",
    "--control-fd=3",
    `--socket-addr=http=${formatHost(host)}:${port}`,
    `--data-dir=${join(directory, "state")}`,
    `--cluster-addr=${address}`,
    ...(advertise ? [`--cluster-advertise=${advertise}`] : []),
    join(directory, "wrangler.json"),
  ];
  const env: NodeJS.ProcessEnv = { ...process.env, ADMIN_KEY: adminKey, WORKERD_CLUSTER_BUCKET: bucket };
  if (!env.WORKERD_CLUSTER_KEY_FILE) {
    env.WORKERD_CLUSTER_KEY ||= createHmac("sha256", adminKey).update("agent-diff cluster").digest("hex");
  }
  return spawn(executable, args, { env, stdio: ["ignore", process.stderr, "inherit", "pipe"] });
}

/** Undefined if workerd exits before it listens. */
async function readBoundPort(workerd: ChildProcess): Promise<number | undefined> {
  const control = workerd.stdio[3] as Readable;
  for await (const line of createInterface(control)) {
    const { event, socket, port } = JSON.parse(line);
    if (event === "listen" && socket === "http") return port;
  }
  return undefined;
}

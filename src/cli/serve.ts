import { once } from "node:events";
import { resolve } from "node:path";
import { InputError } from "../protocol/input-error.ts";
import { type ClusterOptions, startServer } from "../server/index.ts";

interface ServeOptions {
  port: number;
  host: string;
  data: string;
  maxEnvironments?: number;
  cluster?: string;
  clusterAddress?: string;
  clusterAdvertise?: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  const adminKey = process.env.AGENT_DIFF_ADMIN_KEY?.trim();
  const { port, host, data, maxEnvironments: maxEnvironmentsPerKey } = options;
  const cluster = readClusterOptions(options);
  const server = await startServer({ port, host, data, adminKey, maxEnvironmentsPerKey, cluster });
  const interrupted = ["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal).then(() => undefined));
  console.log(
    [
      `Agent Diff is serving at ${server.url}`,
      `  Console  ${server.url}/`,
      `  Data     ${cluster ? `${cluster.bucket}, cached in ` : ""}${resolve(data)}`,
      `  Access   ${adminKey ? "with a key" : "from this machine, with no key"}`,
    ].join("\n"),
  );

  const failure = await Promise.race([server.stopped, ...interrupted]);
  await server.close();
  if (failure) throw failure;
}

function readClusterOptions({
  cluster: bucket,
  clusterAddress: address,
  clusterAdvertise: advertise,
}: ServeOptions): ClusterOptions | undefined {
  if (bucket === undefined) {
    if ((address ?? advertise) === undefined) return undefined;
    throw new InputError("--cluster-address and --cluster-advertise need --cluster");
  }
  if (address === undefined) throw new InputError("--cluster needs --cluster-address, such as 10.0.0.1:7000");
  return { bucket, address, advertise };
}

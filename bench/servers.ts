import { readdirSync, readFileSync } from "node:fs";
import {
  importPublicBenchmark,
  listProcessTree,
  type ServerProcess,
  startProgram,
  startServeCommand,
  withServer,
  withTempDirectory,
} from "../test/support/server-process.ts";

type Callback<Result> = (server: ServerProcess, dataDirectory: string) => Promise<Result>;

/** Calls `callback` with a new server that has the public benchmark, optionally under a limit on open files. */
export function withNewServer<Result>(callback: Callback<Result>, maxOpenFiles?: number): Promise<Result> {
  return withTempDirectory((directory) =>
    withServer(startServeCommand(directory, maxOpenFiles), async (server) => {
      await importPublicBenchmark(server.url);
      return callback(server, directory);
    }),
  );
}

export function withBaselineServer<Result>(callback: (server: ServerProcess) => Promise<Result>): Promise<Result> {
  return withTempDirectory((directory) =>
    withServer(startProgram([process.execPath, "bench/baseline.ts", directory]), callback),
  );
}

export function findWorkerd({ pid }: ServerProcess): { pid: number; megabytes: number } {
  const workerd = listProcessTree(pid).find(({ name }) => name.includes("workerd"));
  if (!workerd) throw new Error(`Process ${pid} has no workerd among its descendants`);
  return workerd;
}

/** Returns a function that reads the CPU milliseconds that the server's processes have used. It needs Linux. */
export function createCpuClock(server: ServerProcess): () => number {
  const paths = listProcessTree(server.pid).flatMap(({ pid }) =>
    readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}/schedstat`),
  );
  return () => paths.reduce((sum, path) => sum + Number.parseInt(readFileSync(path, "utf8"), 10) / 1e6, 0);
}

export async function measureCpu(server: ServerProcess, callback: () => Promise<unknown>): Promise<number> {
  const readCpuMs = createCpuClock(server);
  const startMs = readCpuMs();
  await callback();
  return readCpuMs() - startMs;
}

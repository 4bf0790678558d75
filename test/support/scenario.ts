import { readdirSync } from "node:fs";
import type { Step } from "./workload.ts";

/** A request to a replica. Its method is POST if it has `json`, and GET otherwise. */
export interface ReplicaRequest {
  path: string;
  json?: unknown;
}

/** A typical episode of one service, for the benchmark and the soak test. */
export interface Scenario {
  service: string;
  /** The public benchmark's template where `../shared` is present, and a built-in one otherwise. */
  template: string;
  read: ReplicaRequest;
  write: ReplicaRequest;
  /** The table to which `write` adds one row. */
  entity: string;
  /** By name: costly requests within the service's limits, valid on its workload's template. */
  heavyRequests?: Record<string, Step>;
  /** Returns a template's tables, and steps that change at least `rowCount` rows of it in few requests. */
  createBulkWrite?(rowCount: number): { tables: Record<string, Record<string, unknown>[]>; steps: Step[] };
  /** Prepares a replica, or the `emulate` package's server of the same name, for the same read and write. */
  preparePeerRequests?(send: (request: ReplicaRequest) => Promise<unknown>): Promise<Pick<Scenario, "read" | "write">>;
}

/** Returns the export `exportName` of each module in a directory under `test/support` that has one. */
export async function importAll<Value>(directory: string, exportName: string): Promise<Value[]> {
  const url = new URL(`${directory}/`, import.meta.url);
  const fileNames = readdirSync(url).filter((name) => name.endsWith(".ts"));
  const modules = await Promise.all(fileNames.map((name) => import(new URL(name, url).href)));
  return modules.flatMap((module) => module[exportName] ?? []);
}

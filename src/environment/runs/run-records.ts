import type { IdCodec } from "../../catalogue/id-codec.ts";
import type { RunSummary } from "../../protocol/runs.ts";
import type { Sql } from "../../service-kit/sql.ts";

export interface Run {
  summary: RunSummary;
  /** The object's sequence number that the run's id encodes. */
  sequenceNumber: number;
  /** Its ordinal among its environment's runs, from 1. */
  number: number;
  /** The change log's position offset its start. */
  logPosition: number;
  /** The sequence number of the last request before it. */
  requestSequence: number;
  position: string;
}

/** Below SQLite's limit of 2 MB a row. */
const PART_BYTES = 1024 * 1024;

/** A result's parts are numbered from its run's sequence number times this. */
const MAX_PARTS = 1024;

const encoder = new TextEncoder();

/**
 * An object's runs. Results, and the runs of ended environments, stay only until the catalogue has them. Both are
 * keyed by sequence number, so that a new one is appended to the last page of its table.
 */
export class RunRecords {
  static readonly DDL = `
    CREATE TABLE _runs (serial INTEGER PRIMARY KEY, environment TEXT NOT NULL, changed INTEGER NOT NULL, run TEXT NOT NULL);
    CREATE TABLE _results (part INTEGER PRIMARY KEY, bytes BLOB NOT NULL)`;

  /** The run that was stored last, which is mostly the next one asked for. */
  #latest?: Run;
  readonly #sql: Sql;
  readonly #idCodec: IdCodec;

  constructor(sql: Sql, idCodec: IdCodec) {
    this.#sql = sql;
    this.#idCodec = idCodec;
  }

  get(id: string): Run | undefined {
    if (this.#latest?.summary.runId === id) return this.#latest;
    const run = this.#select("WHERE serial = ?", this.#idCodec.decode(id, "run")?.sequenceNumber ?? null)[0];
    return run?.summary.runId === id ? run : undefined;
  }

  listByEnvironment(environmentId: string): Run[] {
    return this.#select("WHERE environment = ?", environmentId);
  }

  /** `changed` is a sequence number higher than any before. */
  put(run: Run, changed: number): void {
    const values = [run.sequenceNumber, run.summary.environmentId, changed, JSON.stringify(run)];
    this.#sql.exec("INSERT OR REPLACE INTO _runs VALUES (?, ?, ?, ?)", ...values);
    this.#latest = run;
  }

  delete(run: Run): void {
    this.invalidateCache();
    this.#sql.exec("DELETE FROM _results WHERE part BETWEEN ? AND ?", ...getPartRange(run));
    this.#sql.exec("DELETE FROM _runs WHERE serial = ?", run.sequenceNumber);
  }

  /** For when a transaction has been rolled back. */
  invalidateCache(): void {
    this.#latest = undefined;
  }

  /** `run` is as it stood before this evaluation. */
  putResult(run: Run, json: string): void {
    const bytes = encoder.encode(json);
    const [first, last] = getPartRange(run);
    if (run.summary.status !== "running")
      this.#sql.exec("DELETE FROM _results WHERE part BETWEEN ? AND ?", first, last);
    for (let offset = 0; offset < bytes.length; offset += PART_BYTES) {
      this.#sql.exec(
        "INSERT INTO _results VALUES (?, ?)",
        first + offset / PART_BYTES,
        bytes.subarray(offset, offset + PART_BYTES),
      );
    }
  }

  /** The result as JSON, unless there is none or the catalogue has taken it. */
  readResult(run: Run): Buffer | undefined {
    const parts = this.#sql
      .exec<{ bytes: ArrayBuffer }>("SELECT bytes FROM _results WHERE part BETWEEN ? AND ?", ...getPartRange(run))
      .toArray();
    return parts.length > 0 ? Buffer.concat(parts.map(({ bytes }) => new Uint8Array(bytes))) : undefined;
  }

  /** The runs that changed after a sequence number, and those that are not the live environment's. */
  listUnflushed(flushedSequenceNumber: number, liveId: string | null): Run[] {
    return this.#select("WHERE changed > ? OR environment IS NOT ?", flushedSequenceNumber, liveId);
  }

  /** Drops what the catalogue now has: all results, and the runs that are not the live environment's. */
  deleteFlushed(liveId: string | null): void {
    this.invalidateCache();
    this.#sql.exec("DELETE FROM _results");
    this.#sql.exec("DELETE FROM _runs WHERE environment IS NOT ?", liveId);
  }

  #select(clauses: string, ...values: SqlStorageValue[]): Run[] {
    const rows = this.#sql.exec(`SELECT serial, run FROM _runs ${clauses}`, ...values).raw<[number, string]>();
    return Array.from(rows, ([sequenceNumber, run]) => ({ ...JSON.parse(run), sequenceNumber }));
  }
}

function getPartRange({ sequenceNumber }: Run): [first: number, last: number] {
  return [sequenceNumber * MAX_PARTS, (sequenceNumber + 1) * MAX_PARTS - 1];
}

/** A run as users see it: one that can no longer be evaluated is abandoned. */
export function getRunSummary({ summary }: Run, liveId: string | null): RunSummary {
  return summary.status === "running" && summary.environmentId !== liveId
    ? { ...summary, status: "abandoned" }
    : summary;
}

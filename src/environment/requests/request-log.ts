import type { Call } from "../../assertions/index.ts";
import type { LoggedRequest } from "../../protocol/environments.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { truncateText } from "../../protocol/text.ts";
import type { Sql } from "../../service-kit/sql.ts";

export interface LogRow extends Record<string, SqlStorageValue> {
  sequence: number;
  /** A list of `LoggedCall` as JSON. */
  calls: string;
  /** A `LoggedRequest` as JSON. Null once it has been evicted. */
  entry: string | null;
}

export type LoggedCall = Omit<Call, "sequence">;

const WRITE_DELAY_MS = 250;

/** Leaves space for the entry within SQLite's limit of 2 MB for a row. */
const MAX_CALL_BYTES = 1_800_000;

/** How a credential's name ends. The tokens of paging and syncing are none, and help to debug an agent. */
const SECRET = "(?:(?<!page_?|sync_?)token|secret|password|api[_-]?key|authorization)";
const SECRET_KEY = new RegExp(`${SECRET}$`, "i");
const MENTIONS_SECRET = new RegExp(`${SECRET}|[?&]key=`, "i");

/** Each matches a name, as its first group, and then the value. */
const SECRET_FIELDS = [
  // JSON, also inside a JSON string, where quotes are escaped; and an argument written into a GraphQL query.
  String.raw`(${SECRET}(?:\\*"\s*:\s*|:\s*(?=\\))(\\*)").*?(?=(?<!\\)\2"|$)`,
  // A form or a URL, and JSON inside one.
  String.raw`(${SECRET}=|[?&]key=)[^&\s"\\]*`,
  String.raw`(${SECRET}%22(?:%3A|:)(?:\+|%20)*%22).*?(?=(?<!%5C)%22|&|$)`,
  // The headers of a batch's parts.
  String.raw`(^[\w-]*${SECRET}: *).*`,
].map((source) => new RegExp(source, "gim"));

/** Truncates `text` for the log, and redacts credentials. */
export function sanitizeForLog(text: string): string {
  const cut = truncateText(text, LIMITS.loggedBodyCharacters);
  if (!MENTIONS_SECRET.test(cut)) return cut;
  return SECRET_FIELDS.reduce((blanked, field) => blanked.replace(field, "$1[redacted]"), cut);
}

/** Serializes `calls` with credentials redacted, and without arguments if these would exceed `maxBytes`. */
function serializeCalls(calls: LoggedCall[], maxBytes: number): string {
  // GraphQL can repeat one variable many times, so the size is checked before the text is built.
  let remaining = maxBytes;
  const json = JSON.stringify(calls, (key, value) => {
    remaining -= key.length + (typeof value === "string" ? value.length : 1);
    if (remaining < 0) return undefined;
    return SECRET_KEY.test(key) ? "[redacted]" : value;
  });
  if (remaining >= 0 && Buffer.byteLength(json) <= maxBytes) return json;
  return JSON.stringify(calls.map((call) => ({ ...call, path: "", arguments: null, error: undefined })));
}

/**
 * The requests to an environment's replicas. It keeps the full entry of the latest ones, and the calls of all, so that
 * `requests` assertions are exact. Rows stay in memory until the next write or for `WRITE_DELAY_MS`, so that a read
 * does not wait for the disk. A crash can lose the reads of that interval.
 */
export class RequestLog {
  static readonly DDL = "CREATE TABLE _requests (sequence INTEGER PRIMARY KEY, calls TEXT NOT NULL, entry TEXT)";

  #unsavedRows: LogRow[] = [];
  #isSaveScheduled = false;
  #lastSequence?: number;
  /** The size of all recorded calls. */
  #callBytes?: number;
  /** The sequence numbers of the writes that keep their entries although they are not among the latest requests. */
  #olderWrites?: number[];
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** The sequence number of the latest entry. */
  get lastSequence(): number {
    this.#lastSequence ??=
      this.#sql.exec<{ last: number | null }>("SELECT max(sequence) AS last FROM _requests").one().last ?? 0;
    return this.#lastSequence;
  }

  /** Past the limit on recorded bytes, or on a row's size, `calls` are recorded without their arguments. */
  add(entry: Omit<LoggedRequest, "sequence">, calls: LoggedCall[]): void {
    const sequence = this.lastSequence + 1;
    this.#lastSequence = sequence;
    this.#callBytes ??= this.#sql
      .exec<{ bytes: number }>("SELECT total(length(calls)) AS bytes FROM _requests")
      .one().bytes;
    const json = serializeCalls(calls, Math.min(MAX_CALL_BYTES, LIMITS.maxDataBytes - this.#callBytes));
    this.#callBytes += json.length;
    this.#unsavedRows.push({ sequence, calls: json, entry: JSON.stringify({ sequence, ...entry }) });
    if (this.#unsavedRows.length >= LIMITS.loggedRequests) this.save();
  }

  scheduleSave(): void {
    if (this.#isSaveScheduled) return;
    this.#isSaveScheduled = true;
    setTimeout(() => {
      this.#isSaveScheduled = false;
      this.save();
    }, WRITE_DELAY_MS);
  }

  save(): void {
    const rows = this.#unsavedRows.splice(0);
    for (const { sequence, calls, entry } of rows) {
      this.#sql.exec("INSERT INTO _requests VALUES (?, ?, ?)", sequence, calls, entry);
    }
    const windowStart = this.lastSequence - LIMITS.loggedRequests;
    if (windowStart > 0 && rows.length > 0) this.#evictEntries(windowStart - rows.length, windowStart);
  }

  /** Evicts the entries of reads in a range of sequence numbers, and those of the oldest writes above the limit. */
  #evictEntries(after: number, last: number): void {
    const range = "sequence > ? AND sequence <= ?";
    this.#sql.exec(`UPDATE _requests SET entry = NULL WHERE ${range} AND entry ->> 'changeCount' = 0`, after, last);
    const query = `SELECT sequence FROM _requests WHERE ${range} AND entry IS NOT NULL`;
    const writes = this.#sql.exec<{ sequence: number }>(query, this.#olderWrites ? after : 0, last);
    this.#olderWrites ??= [];
    for (const { sequence } of writes) this.#olderWrites.push(sequence);
    for (const sequence of this.#olderWrites.splice(0, this.#olderWrites.length - LIMITS.loggedRequests)) {
      this.#sql.exec("UPDATE _requests SET entry = NULL WHERE sequence = ?", sequence);
    }
  }

  /** Returns the entries that follow a sequence number, oldest first. */
  listAfter(sequence: number, limit: number = 2 * LIMITS.loggedRequests): { sequence: number; entry: string }[] {
    if (this.lastSequence - sequence > LIMITS.loggedRequests) this.save();
    const rows = this.#read<{ sequence: number; entry: string }>("entry", sequence, limit, "AND entry IS NOT NULL");
    return rows.take(limit).toArray();
  }

  /** Returns true if the entry of any request that follows a sequence number has been evicted. */
  isTruncatedAfter(sequence: number): boolean {
    if (this.lastSequence - sequence <= LIMITS.loggedRequests) return false;
    this.save();
    const query = "SELECT 1 FROM _requests WHERE sequence > ? AND entry IS NULL LIMIT 1";
    return this.#sql.exec(query, sequence).toArray().length > 0;
  }

  /** Returns the calls of every request that follows a sequence number, oldest first. */
  readCalls(sequence: number): IteratorObject<Pick<LogRow, "sequence" | "calls">> {
    return this.#read("calls", sequence);
  }

  /** Returns every row, for `replace`. */
  exportRows(): LogRow[] {
    return this.#read<LogRow>("calls, entry", 0).toArray();
  }

  /** Deletes the rows that follow a sequence number. Later requests reuse their numbers. */
  truncate(sequence: number): void {
    if (sequence >= this.lastSequence) return;
    const savedCount = this.lastSequence - this.#unsavedRows.length;
    if (savedCount > sequence) this.#sql.exec("DELETE FROM _requests WHERE sequence > ?", sequence);
    this.#unsavedRows = this.#unsavedRows.filter((row) => row.sequence <= sequence);
    this.#lastSequence = sequence;
    this.#olderWrites = undefined;
    this.#callBytes = undefined;
  }

  /** Replaces the log's rows with `rows`. */
  replace(rows: LogRow[]): void {
    this.#sql.exec("DELETE FROM _requests");
    this.#unsavedRows = [...rows];
    this.#olderWrites = undefined;
    this.#lastSequence = rows.at(-1)?.sequence ?? 0;
    this.#callBytes = rows.reduce((sum, { calls }) => sum + calls.length, 0);
    this.save();
  }

  *#read<Result extends Partial<LogRow>>(
    columns: string,
    start: number,
    limit = -1,
    condition = "",
  ): Generator<Result> {
    const unsaved = this.#unsavedRows.filter(({ sequence }) => sequence > start);
    if (start + unsaved.length < this.lastSequence) {
      const query = `SELECT sequence, ${columns} FROM _requests WHERE sequence > ? ${condition} LIMIT +?`;
      yield* this.#sql.exec(query, start, limit) as Iterable<Result>;
    }
    yield* unsaved as Result[];
  }
}

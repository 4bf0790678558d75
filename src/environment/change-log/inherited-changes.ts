import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { ChangeLog } from "./change-log.ts";
import type { Database } from "./database.ts";
import { COMMIT_SOURCE, estimateEntryBytes, getSource, type LogEntry } from "./row-versions.ts";
import { LOAD_BATCH_ROWS } from "./template-rows.ts";

/** Consecutive log entries, as JSON that is deflated and then encoded in base64. */
export type LogChunk = string;

const MAX_CHUNK_BYTES = 256 * 1024;

/** Below SQLite's limit of 2 MB for a row. A chunk with one large entry can exceed it. */
const MAX_PART_LENGTH = 1024 * 1024;

/** Reads the entries from `startPosition` up to the size of one chunk. */
export function exportChunk(
  database: Database,
  changeLog: ChangeLog,
  startPosition: number,
): { chunk: LogChunk; entryCount: number } {
  const entries: LogEntry[] = [];
  let byteCount = 0;
  for (const entry of changeLog.readEntries(startPosition, LOAD_BATCH_ROWS)) {
    const source = getSource(entry);
    const columnCount = source === COMMIT_SOURCE ? 2 : database.schema.getTable(Math.abs(source)).columns.length;
    entries.push([...entry.slice(0, columnCount), source]);
    byteCount += estimateEntryBytes(entry);
    if (byteCount > MAX_CHUNK_BYTES) break;
  }
  const chunk = deflateRawSync(JSON.stringify(entries), { level: 1 }).toString("base64");
  return { chunk, entryCount: entries.length };
}

/** A fork's copy of its parent's change log. It is stored compressed, and replayed when the fork is first used. */
export class InheritedChanges {
  static readonly DDL = "CREATE TABLE _inherited (chunk_index INTEGER NOT NULL, part TEXT NOT NULL)";

  readonly #database: Database;
  readonly #changeLog: ChangeLog;

  constructor(database: Database, changeLog: ChangeLog) {
    this.#database = database;
    this.#changeLog = changeLog;
  }

  store(chunks: LogChunk[]): void {
    for (const [index, chunk] of chunks.entries()) {
      for (let start = 0; start < chunk.length; start += MAX_PART_LENGTH) {
        this.#database.exec("INSERT INTO _inherited VALUES (?, ?)", index, chunk.slice(start, start + MAX_PART_LENGTH));
      }
    }
  }

  /** Replays the oldest chunk, and deletes it. Call it in a transaction. */
  replayNextChunk(): void {
    const condition = "chunk_index = (SELECT chunk_index FROM _inherited LIMIT 1)";
    const parts = this.#database.exec(`SELECT part FROM _inherited WHERE ${condition}`).raw<[string]>();
    const json = inflateRawSync(Buffer.from([...parts].join(""), "base64")).toString();
    this.#changeLog.replay(JSON.parse(json));
    this.#database.exec(`DELETE FROM _inherited WHERE ${condition}`);
  }

  clear(): void {
    this.#database.exec("DELETE FROM _inherited");
  }
}

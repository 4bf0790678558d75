import type { Diff, DiffRow } from "../../protocol/diff.ts";
import type { RowChange } from "../../protocol/environments.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import type { Database } from "./database.ts";
import { deleteRow, insertRow, revertChanges } from "./restore.ts";
import {
  COMMIT_SOURCE,
  computeNetChanges,
  estimateEntryBytes,
  getSource,
  type LogEntry,
  listVisibleChanges,
  type RowValues,
  type TableChanges,
} from "./row-versions.ts";
import { serializeRow } from "./rows.ts";
import { createWriteQuotaError } from "./write-quota.ts";

/** Who made a transaction: the agent, a scheduled job, the platform (a reset, the first user), or another user. */
export type Actor = "agent" | "system" | "platform" | `user:${string}`;

export interface Transaction {
  actor: Actor;
  /** The log position after the transaction. It identifies the transaction, also in a fork. */
  logPosition: number;
  /** Its net changes, internal tables and columns included. */
  tables: TableChanges[];
}

export interface CommitResult {
  changes: RowChange[];
  /** The approximate size of the row versions, with the column names that a diff adds to them. */
  byteCount: number;
}

/** Up to this log position, writes cannot have made a table large enough to need its deferred indexes. */
const MAX_UNINDEXED_POSITION = 300;

/**
 * Triggers append the old and the new version of each written row to the change log, and `commit` appends the actor.
 * A snapshot is a log position, the count of entries so far, so each operation costs what changed since that position
 * and not what the tables contain. Position 0 is the templates. One log serves all tables, so a diff is one query.
 */
export class ChangeLog {
  readonly #database: Database;
  #position?: number;
  #truncationCount = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The position after the last committed transaction. Read it before a transaction's first write. */
  get position(): number {
    this.#position ??= this.#database.exec<{ n: number | null }>("SELECT max(rowid) AS n FROM _changes").one().n ?? 0;
    return this.#position;
  }

  /** Changes whenever entries are deleted, so that a reader that yields can detect it. */
  get truncationCount(): number {
    return this.#truncationCount;
  }

  /** Call after a rollback that may have included `commit`, `truncate` or `replay`. */
  invalidateCache(): void {
    this.#position = undefined;
  }

  /**
   * Ends a transaction. Call it last inside the SQLite transaction.
   *
   * @param startPosition The value of `position` before the first write.
   * @param remainingBytes The write quota left. Reading stops with a 413 error as soon as it is exceeded.
   * @param time The environment's time during the transaction.
   * @returns Undefined if no row was written.
   */
  commit(startPosition: number, actor: Actor, remainingBytes: number, time?: number): CommitResult | undefined {
    let [position, byteCount] = [startPosition, 0];
    const addBytes = (count: number): void => {
      byteCount += count;
      if (byteCount > remainingBytes) throw createWriteQuotaError();
    };
    const entries = Iterator.from(this.readEntries(startPosition)).map((entry) => {
      position += 1;
      addBytes(estimateEntryBytes(entry));
      return entry;
    });
    const tables = computeNetChanges(this.#database.schema, entries);
    if (position === startPosition) return undefined;
    for (const { table, changes } of tables) {
      addBytes(changes.length * table.nameBytes);
      if (position > MAX_UNINDEXED_POSITION) this.#database.createDeferredIndexes(table);
    }
    this.#appendCommit(actor, time ?? null);
    this.#position = position + 1;
    return { byteCount, changes: tables.flatMap(toRowChanges) };
  }

  /** Ends a step of the current transaction, if the step wrote a row. */
  endStep(): void {
    const lastSource = "SELECT source FROM _changes ORDER BY rowid DESC LIMIT 1";
    this.#database.exec(`INSERT INTO _changes (source) SELECT ?1 WHERE (${lastSource}) <> ?1`, COMMIT_SOURCE);
  }

  /** Reads the transactions after a position, oldest first. Do not write while iterating. */
  *readTransactions(startPosition: number): Generator<Transaction> {
    let logPosition = startPosition;
    let entries: LogEntry[] = [];
    for (const entry of this.readEntries(startPosition)) {
      logPosition += 1;
      entries.push(entry);
      if (getSource(entry) !== COMMIT_SOURCE || entry[0] === null) continue;
      yield { actor: entry[0] as Actor, logPosition, tables: computeNetChanges(this.#database.schema, entries) };
      entries = [];
    }
  }

  readEntries(startPosition: number, maxCount = -1): Iterable<LogEntry> {
    return this.#database.exec("SELECT * FROM _changes WHERE rowid > ? LIMIT +?", startPosition, maxCount).raw();
  }

  /** Returns the net change since a position, by all actors. */
  computeDiff(startPosition: number): Diff {
    return this.toDiff(this.#readNetChanges(startPosition));
  }

  toDiff(tables: TableChanges[]): Diff {
    const allTables = this.#database.schema.tables;
    const hasSeveralServices = allTables[0]?.service !== allTables.at(-1)?.service;
    const diff: Diff = { inserts: [], updates: [], deletes: [] };
    for (const tableChanges of tables) {
      const { table } = tableChanges;
      const origin = hasSeveralServices
        ? { __service__: table.service, __table__: table.name }
        : { __table__: table.name };
      const toDiffRow = (values: RowValues): DiffRow => ({ ...origin, ...serializeRow(table, values) });
      for (const { before, after } of listVisibleChanges(tableChanges)) {
        if (before && after)
          diff.updates.push({ ...origin, before: serializeRow(table, before), after: serializeRow(table, after) });
        else if (after) diff.inserts.push(toDiffRow(after));
        else if (before) diff.deletes.push(toDiffRow(before));
      }
    }
    return diff;
  }

  /** Implements `ServiceContext.listChangedValues`. */
  listChangedValues(physicalTableName: string, column: string): SqlValue[] {
    const { schema } = this.#database;
    const tableNumber = schema.tableNumbers.get(physicalTableName) as number;
    const columnIndex = schema.getTable(tableNumber).columns.findIndex(({ name }) => name === column);
    const query = `SELECT DISTINCT c${columnIndex} FROM _changes WHERE abs(source) = ?`;
    return [...this.#database.exec(query, tableNumber).raw<SqlValue[]>()].flat();
  }

  /** Restores every row to its version at a position, as a transaction of the platform. Later positions stay valid. */
  revertTo(position: number, remainingBytes: number): CommitResult | undefined {
    const startPosition = this.position;
    this.#revertRows(position);
    return this.commit(startPosition, "platform", remainingBytes);
  }

  /** Restores every row to its version at a position, and deletes the later entries. */
  truncate(position: number): void {
    if (position >= this.position) return;
    this.#revertRows(position);
    this.#database.exec("DELETE FROM _changes WHERE rowid > ?", position);
    this.#position = position;
    this.#truncationCount += 1;
  }

  /** Repeats another object's writes, so that the triggers append the same entries at the same positions. */
  replay(entries: LogEntry[]): void {
    const position = this.position + entries.length;
    for (const entry of entries) {
      const source = getSource(entry);
      if (source === COMMIT_SOURCE) {
        this.#appendCommit(entry[0] as Actor | null, entry[1] as number | null);
        continue;
      }
      const table = this.#database.schema.getTable(Math.abs(source));
      (source < 0 ? deleteRow : insertRow)(this.#database, table, entry);
      if (position > MAX_UNINDEXED_POSITION) this.#database.createDeferredIndexes(table);
    }
    this.#position = position;
  }

  /** Runs `callback`, which must leave every row as it found it, and deletes the entries of its writes. */
  runUnlogged(callback: () => void): void {
    const { position } = this;
    callback();
    this.#database.exec("DELETE FROM _changes WHERE rowid > ?", position);
  }

  #appendCommit(actor: Actor | null, time: number | null): void {
    this.#database.exec(`INSERT INTO _changes (c0, c1, source) VALUES (?, ?, ${COMMIT_SOURCE})`, actor, time);
  }

  #readNetChanges(startPosition: number): TableChanges[] {
    return computeNetChanges(this.#database.schema, this.readEntries(startPosition));
  }

  #revertRows(position: number): void {
    for (const tableChanges of this.#readNetChanges(position)) revertChanges(this.#database, tableChanges);
  }
}

function toRowChanges(tableChanges: TableChanges): RowChange[] {
  const { service, name, primaryKey, primaryKeyIndexes } = tableChanges.table;
  return listVisibleChanges(tableChanges).map(({ before, after }) => ({
    service,
    table: name,
    type: before ? (after ? "update" : "delete") : "insert",
    key: Object.fromEntries(
      primaryKey.map((column, index) => [column, (after ?? before)?.[primaryKeyIndexes[index] as number]]),
    ),
  }));
}

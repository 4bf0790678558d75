import { isDeepStrictEqual } from "node:util";
import type { Table } from "../../service-kit/tables.ts";
import { fromSql, type SqlValue } from "../../service-kit/values.ts";
import type { Schema } from "./schema.ts";

/** A row's values as SQLite stores them, in column order. Further elements, as in a `LogEntry`, are ignored. */
export type RowValues = SqlValue[];

/**
 * A row of the change log. Its last element, the source, is a table's number: positive for the new version of a row,
 * negative for the old version. With `COMMIT_SOURCE` it ends a transaction, and starts with the actor and the time.
 * If the actor is null, it ends only a step of the transaction, such as one mutation of a GraphQL document.
 */
export type LogEntry = SqlValue[];

export const COMMIT_SOURCE = 0;

/** The row with one primary key, before and after a range of the change log. */
export interface Change {
  before?: RowValues;
  after?: RowValues;
}

/** One table's net changes. */
export interface TableChanges {
  table: Table;
  changes: Change[];
}

export const getSource = (entry: LogEntry): number => entry.at(-1) as number;

/** Reduces log entries, oldest first, to one change for each primary key. Tables are in the schema's order. */
export function computeNetChanges(schema: Schema, entries: Iterable<LogEntry>): TableChanges[] {
  const changesByTable = new Map<number, Map<unknown, Change>>();
  for (const entry of entries) {
    const source = getSource(entry);
    if (source === COMMIT_SOURCE) continue;
    const tableNumber = Math.abs(source);
    const keyValues = getPrimaryKeyValues(schema.getTable(tableNumber), entry);
    const change = changesByTable
      .getOrInsertComputed(tableNumber, () => new Map())
      .getOrInsert(keyValues.length === 1 ? keyValues[0] : JSON.stringify(keyValues), {
        before: source < 0 ? entry : undefined,
      });
    change.after = source < 0 ? undefined : entry;
  }
  return [...changesByTable]
    .sort(([a], [b]) => a - b)
    .map(([tableNumber, changes]) => ({ table: schema.getTable(tableNumber), changes: [...changes.values()] }));
}

export function getPrimaryKeyValues({ primaryKeyIndexes }: Table, values: RowValues): SqlValue[] {
  return primaryKeyIndexes.map((index) => values[index] as SqlValue);
}

/** Returns the changes to public columns of a public table, in primary key order. */
export function listVisibleChanges({ table, changes }: TableChanges): Change[] {
  if (table.internal) return [];
  return changes
    .filter(({ before, after }) => (before && after ? hasVisibleDifference(table, before, after) : before || after))
    .sort((a, b) => compareKeys(table, (a.after ?? a.before) as RowValues, (b.after ?? b.before) as RowValues));
}

/** Below this length a character counts as one byte, since `Buffer.byteLength` is a call into the runtime. */
const SHORT_TEXT_LENGTH = 100;

export function estimateEntryBytes(entry: LogEntry): number {
  let byteCount = entry.length;
  for (const value of entry) {
    if (typeof value === "string")
      byteCount += value.length < SHORT_TEXT_LENGTH ? value.length : Buffer.byteLength(value);
  }
  return byteCount;
}

export function hasVisibleDifference(
  table: Table,
  before: RowValues,
  after: RowValues,
  ignoresBookkeeping = false,
): boolean {
  return table.columns.some(({ type, internal, bookkeeping }, index) => {
    if (before[index] === after[index] || internal || (ignoresBookkeeping && bookkeeping)) return false;
    // Equal JSON values may be serialized with their keys in another order.
    return type !== "json" || !isDeepStrictEqual(fromSql(type, before[index]), fromSql(type, after[index]));
  });
}

function compareKeys({ primaryKeyIndexes }: Table, a: RowValues, b: RowValues): number {
  const index = primaryKeyIndexes.find((candidate) => a[candidate] !== b[candidate]) as number;
  return (a[index] as string | number) < (b[index] as string | number) ? -1 : 1;
}

// Reconstructs whole tables for `exists` assertions, which also test rows that no diff has.
import type { Row } from "../protocol/diff.ts";
import { type Change, type Changes, createChange } from "./changes.ts";
import type { Origin, Table } from "./tables.ts";

/** Returns the rows that `table` had before `changes`, given the rows that it has after them. */
export function revertChanges(table: Table, rows: Row[], changes: Changes): Row[] {
  const tableChanges = changes.select(table);
  const writtenKeys = new Set(tableChanges.map(({ row }) => getRowKey(table, row)));
  return [
    ...rows.filter((row) => !writtenKeys.has(getRowKey(table, row))),
    ...tableChanges.filter(({ kind }) => kind !== "added").map(({ row, before }) => before ?? row),
  ];
}

/** Returns the rows of `table` after `changes`. A row that was not written becomes an `added` change that no diff has. */
export function applyChanges(table: Table, origin: Origin, initialRows: Row[], changes: Changes): Change[] {
  const rows = new Map(
    initialRows.map((row) => [getRowKey(table, row), createChange(origin, table, undefined, row) as Change]),
  );
  for (const change of changes.select(table)) {
    if (change.kind === "removed") rows.delete(getRowKey(table, change.row));
    else rows.set(getRowKey(table, change.row), change);
  }
  return [...rows.values()];
}

function getRowKey(table: Table, row: Row): string {
  return JSON.stringify(table.shape?.primaryKey.map((column) => row[column]));
}

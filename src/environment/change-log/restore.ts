import type { Sql } from "../../service-kit/sql.ts";
import type { Table } from "../../service-kit/tables.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import { quoteName } from "./ddl.ts";
import { getPrimaryKeyValues, type RowValues, type TableChanges } from "./row-versions.ts";

/** Takes each row from its `after` version back to its `before` version. */
export function revertChanges(sql: Sql, { table, changes }: TableChanges): void {
  // Inserts come last, so that no intermediate state violates a unique index.
  const inserts: RowValues[] = [];
  for (const { before, after } of changes) {
    const indexes = before && after && getChangedColumnIndexes(table, before, after);
    if (!indexes) {
      if (after) deleteRow(sql, table, after);
      if (before) inserts.push(before);
    } else if (indexes.length > 0) {
      const assignments = indexes.map((index) => `${quoteName(table.columns[index]?.name as string)} = ?`);
      const values = indexes.map((index) => before[index] as SqlValue);
      writeRow(sql, table, after, `UPDATE ${quoteName(table.physicalName)} SET ${assignments.join()}`, values);
    }
  }
  for (const row of inserts) insertRow(sql, table, row);
}

export function insertRow(sql: Sql, table: Table, row: RowValues): void {
  const values = row.slice(0, table.columns.length);
  sql.exec(`INSERT INTO ${quoteName(table.physicalName)} VALUES (${"?,".repeat(values.length - 1)}?)`, ...values);
}

export function deleteRow(sql: Sql, table: Table, row: RowValues): void {
  writeRow(sql, table, row, `DELETE FROM ${quoteName(table.physicalName)}`, []);
}

/** Runs an `UPDATE` or `DELETE` statement on the one row that has the primary key of `row`. */
function writeRow(sql: Sql, table: Table, row: RowValues, statement: string, values: SqlValue[]): void {
  const keyValues = getPrimaryKeyValues(table, row);
  const condition = table.primaryKey.map((column) => `${quoteName(column)} = ?`).join(" AND ");
  if (sql.exec(`${statement} WHERE ${condition}`, ...values, ...keyValues).rowsWritten === 0) {
    throw new Error(`Cannot restore table ${table.physicalName}: no row has primary key ${JSON.stringify(keyValues)}`);
  }
}

/** Returns undefined if a changed column is in a unique index. Updating only these columns skips other indexes. */
function getChangedColumnIndexes(
  { columns, indexes }: Table,
  before: RowValues,
  after: RowValues,
): number[] | undefined {
  const changed: number[] = [];
  for (let index = 0; index < columns.length; index += 1) if (before[index] !== after[index]) changed.push(index);
  const isUnique = (columnIndex: number): boolean =>
    indexes.some((index) => index.unique && index.columns.includes(columns[columnIndex]?.name as string));
  return changed.some(isUnique) ? undefined : changed;
}

import type { Row } from "../../protocol/diff.ts";
import type { Seed } from "../../service-kit/service.ts";
import { createNullRow, readRows, type Sql } from "../../service-kit/sql.ts";
import type { Column, Table } from "../../service-kit/tables.ts";
import { fromSql, toSql } from "../../service-kit/values.ts";
import { quoteName, quoteNames } from "./ddl.ts";
import type { RowValues } from "./row-versions.ts";

const nullRows = new WeakMap<Table, Row>();

/** Returns a row as diffs and the table browser show it. */
export function serializeRow(table: Table, values: RowValues): Row {
  const row = { ...nullRows.getOrInsertComputed(table, createPublicNullRow) };
  for (let index = 0; index < table.columns.length; index += 1) {
    if (values[index] === null) continue;
    const { name, type, internal, showsDigest } = table.columns[index] as Column;
    if (!internal) row[name] = type === "file" && !showsDigest ? "<binary_data>" : fromSql(type, values[index]);
  }
  return row;
}

function createPublicNullRow(table: Table): Row {
  return createNullRow(table.columns.filter(({ internal }) => !internal).map(({ name }) => name));
}

export function sortByPrimaryKey({ primaryKey }: Table, rows: Row[]): Row[] {
  return rows.toSorted((a, b) => {
    const name = primaryKey.find((column) => a[column] !== b[column]) as string;
    return (a[name] as string | number) < (b[name] as string | number) ? -1 : 1;
  });
}

/** Inserts rows into `physicalName`, which has the columns of `table`. It binds each value: JSON would round floats. */
export function insertTemplateRows(sql: Sql, table: Table, physicalName: string, rows: Row[]): void {
  // Most columns of a wide table are absent from every row, and binding them would be most of the cost.
  const columns = table.columns.filter(({ name }) => rows.some((row) => row[name] !== undefined));
  const names = quoteNames(columns.map(({ name }) => name));
  const insert = `INSERT INTO ${quoteName(physicalName)} (${names}) VALUES (${columns.map(() => "?").join()})`;
  for (const row of rows) {
    const values = columns.map(({ name, type, default: defaultValue }) =>
      toSql(type, row[name] === undefined ? defaultValue : row[name]),
    );
    sql.exec(insert, ...values);
  }
}

/** Reads every row of the tables, internal columns included, in the form that a template stores. */
export function readSeed(sql: Sql, tables: Table[]): Seed {
  const buildSelect = (table: Table): string => `SELECT * FROM ${quoteName(table.physicalName)}`;
  // An unloaded table makes the caller start again, so every table is opened before any is read.
  for (const table of tables) sql.exec(`${buildSelect(table)} LIMIT 0`);
  const readTable = (table: Table): Row[] =>
    Array.from(readRows(sql, buildSelect(table), []), (row: Row) => {
      for (const { name, type } of table.columns) row[name] = fromSql(type, row[name]);
      return row;
    });
  return Object.fromEntries(tables.map((table) => [table.name, readTable(table)]));
}

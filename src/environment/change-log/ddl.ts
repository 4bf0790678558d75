import type { Column, Index, Table } from "../../service-kit/tables.ts";
import { toSql } from "../../service-kit/values.ts";

export type TriggerEvent = "INSERT" | "UPDATE" | "DELETE";

const AFFINITIES: Record<Column["type"], string> = {
  text: "TEXT",
  json: "TEXT",
  timestamp: "TEXT",
  date: "TEXT",
  file: "TEXT",
  integer: "INTEGER",
  boolean: "INTEGER",
  float: "REAL",
};

export const quoteName = (name: string): string => `"${name}"`;

export const quoteNames = (names: string[], prefix = ""): string =>
  names.map((name) => prefix + quoteName(name)).join();

/** WITHOUT ROWID halves the rows written, and makes the order of a scan independent of the table's history. */
export function buildTableDdl(table: Table, physicalName: string): string {
  const columns = table.columns.map(buildColumnDdl).join();
  return `CREATE TABLE ${quoteName(physicalName)} (${columns}, PRIMARY KEY (${quoteNames(table.primaryKey)})) WITHOUT ROWID`;
}

/** The log is as wide as the widest table. Its columns have no affinity, so values are stored without conversion. */
export function buildChangeLogDdl(tables: Table[]): string {
  const columnCount = Math.max(...tables.map(({ columns }) => columns.length));
  return `CREATE TABLE _changes (${listLogColumns(columnCount)}, source)`;
}

export function buildIndexDdl(table: Table, index: Index, physicalName: string): string {
  const name = quoteName(`${table.physicalName}_index_${table.indexes.indexOf(index)}`);
  const target = `${quoteName(physicalName)} (${quoteNames(index.columns)})`;
  return `CREATE ${index.unique ? "UNIQUE " : ""}INDEX IF NOT EXISTS ${name} ON ${target}`;
}

/** The trigger that appends the old version of a row, the new version or both to the change log. */
export function buildTriggerDdl(table: Table, tableNumber: number, event: TriggerEvent): string {
  const names = table.columns.map(({ name }) => name);
  const buildAppend = (prefix: string, source: number): string =>
    `INSERT INTO _changes (${listLogColumns(names.length)}, source) VALUES (${quoteNames(names, prefix)}, ${source});`;
  const appendOld = event === "INSERT" ? "" : buildAppend("OLD.", -tableNumber);
  const appendNew = event === "DELETE" ? "" : buildAppend("NEW.", tableNumber);
  const name = table.physicalName;
  return `CREATE TRIGGER IF NOT EXISTS "${name}_on_${event}" AFTER ${event} ON "${name}" BEGIN ${appendOld}${appendNew} END`;
}

function listLogColumns(columnCount: number): string {
  return Array.from({ length: columnCount }, (_, index) => `c${index}`).join();
}

function buildColumnDdl(column: Column): string {
  const declaration = `${quoteName(column.name)} ${AFFINITIES[column.type]}${column.nullable ? "" : " NOT NULL"}`;
  if (column.default === undefined) return declaration;
  const value = toSql(column.type, column.default);
  return `${declaration} DEFAULT ${typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : value}`;
}

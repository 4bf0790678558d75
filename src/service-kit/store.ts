import { getTableColumns, getTableName } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { ColumnShape, Row } from "../protocol/diff.ts";
import type { WorkBudget } from "./budget.ts";
import { readRows, type Sql } from "./sql.ts";
import { getColumnType } from "./tables.ts";
import { fromSql, type SqlValue, toSql } from "./values.ts";

type RowOf<Source extends SQLiteTable> = Source["$inferSelect"];

/** Columns and the values that they must have. `null` matches null, and so does `undefined`. */
type Match<Source extends SQLiteTable> = Partial<RowOf<Source>>;

const SELECT = /^\s*SELECT\b/;

/**
 * Typed access to an environment's tables, at a third of the cost of drizzle's query builder. A statement takes at
 * most 100 parameters: pass a list as JSON, to `json_each(?)`. Write `LIMIT +?`, since with a bare parameter there
 * SQLite compiles the statement again for every run.
 */
export class Store {
  /** Called before each statement that is no plain SELECT. */
  beforeWrite?: () => void;
  readonly #sql: Sql;
  readonly #budget?: WorkBudget;

  constructor(sql: Sql, budget?: WorkBudget) {
    this.#sql = sql;
    this.#budget = budget;
  }

  /** Returns a store on the same tables that charges the rows that it reads to `budget`, or to none. */
  withBudget(budget: WorkBudget | undefined): Store {
    const store = new Store(this.#sql, budget);
    store.beforeWrite = () => this.beforeWrite?.();
    return store;
  }

  get<Source extends SQLiteTable>(table: Source, match: Match<Source>): RowOf<Source> | undefined {
    const [where, values] = buildWhereClause(table, match);
    return this.select(table, `${where} LIMIT 1`, ...values)[0];
  }

  all<Source extends SQLiteTable>(table: Source, match: Match<Source> = {}): RowOf<Source>[] {
    const [where, values] = buildWhereClause(table, match);
    return this.select(table, where, ...values);
  }

  count<Source extends SQLiteTable>(table: Source, match: Match<Source> = {}): number {
    const [where, values] = buildWhereClause(table, match);
    return (
      this.query<{ count: number }>(`SELECT count(*) AS count FROM ${getQuotedTableName(table)} ${where}`, ...values)[0]
        ?.count ?? 0
    );
  }

  /** Whole rows. `clauses` is the SQL that follows `FROM table AS t`. */
  select<Source extends SQLiteTable>(table: Source, clauses: string, ...values: SqlValue[]): RowOf<Source>[] {
    const rows = this.query(`SELECT t.* FROM ${getQuotedTableName(table)} AS t ${clauses}`, ...values);
    return rows.map((row) => decodeRow(table, row));
  }

  /** Like `select`, read as it is consumed, for a page whose end SQL cannot determine. Do not write during it. */
  *scan<Source extends SQLiteTable>(table: Source, clauses: string, ...values: SqlValue[]): Generator<RowOf<Source>> {
    for (const row of readRows(
      this.#sql,
      `SELECT t.* FROM ${getQuotedTableName(table)} AS t ${clauses}`,
      values,
      this.#budget,
    )) {
      yield decodeRow(table, row);
    }
  }

  /** Any SQL, with values as SQLite holds them. Never use `OR REPLACE`: it bypasses the snapshot triggers. */
  query<Result = Row>(sql: string, ...values: SqlValue[]): Result[] {
    if (!SELECT.test(sql)) this.beforeWrite?.();
    return [...readRows(this.#sql, sql, values, this.#budget)] as Result[];
  }

  /** Returns the row as a read would. It is assembled here, since `RETURNING *` doubles the cost of a wide insert. */
  insert<Source extends SQLiteTable>(table: Source, row: Source["$inferInsert"]): RowOf<Source> {
    const [names, values] = encodeRow(table, row);
    this.#write(
      `INSERT INTO ${getQuotedTableName(table)} (${quoteNames(names)}) VALUES (${names.map(() => "?").join()})`,
      ...values,
    );
    const stored = { ...getTableCodec(table).defaults };
    for (const [index, name] of names.entries()) stored[name] = values[index];
    return decodeRow(table, stored);
  }

  /** Sets the columns of `patch` that are not `undefined`. */
  update<Source extends SQLiteTable>(table: Source, match: Match<Source>, patch: Partial<RowOf<Source>>): void {
    const [names, values] = encodeRow(table, patch);
    if (names.length === 0) return;
    const [where, matched] = buildWhereClause(table, match);
    this.#write(
      `UPDATE ${getQuotedTableName(table)} SET ${names.map((name) => `"${name}" = ?`).join()} ${where}`,
      ...values,
      ...matched,
    );
  }

  delete<Source extends SQLiteTable>(table: Source, match: Match<Source>): void {
    const [where, values] = buildWhereClause(table, match);
    this.#write(`DELETE FROM ${getQuotedTableName(table)} ${where}`, ...values);
  }

  #write(sql: string, ...values: SqlValue[]): void {
    this.beforeWrite?.();
    const { rowsRead } = this.#sql.exec(sql, ...values);
    this.#budget?.spend(rowsRead);
  }
}

/** A table's physical name, quoted for SQL. */
export function getQuotedTableName(table: SQLiteTable): string {
  return getTableCodec(table).name;
}

/** Turns a row from `query` into a typed one, in place. Columns that were not selected stay absent. */
export function decodeRow<Source extends SQLiteTable>(table: Source, row: Row): RowOf<Source> {
  for (const [name, type] of getTableCodec(table).encoded) {
    if (row[name] !== undefined) row[name] = fromSql(type, row[name]);
  }
  return row;
}

interface TableCodec {
  name: string;
  types: Map<string, ColumnShape["type"]>;
  /** The columns whose stored form differs from their value. */
  encoded: [string, ColumnShape["type"]][];
  /** A row with nothing given, as stored. */
  defaults: Row;
}

const tableCodecs = new WeakMap<SQLiteTable, TableCodec>();

function getTableCodec(table: SQLiteTable): TableCodec {
  let codec = tableCodecs.get(table);
  if (!codec) {
    const columns = Object.values(getTableColumns(table));
    const types = new Map(columns.map((column) => [column.name, getColumnType(column)]));
    const encoded = [...types].filter(([, type]) => type === "json" || type === "boolean");
    const defaults = Object.fromEntries(
      columns.map((column) => [column.name, toSql(getColumnType(column), column.default)]),
    );
    codec = { name: `"${getTableName(table)}"`, types, encoded, defaults };
    tableCodecs.set(table, codec);
  }
  return codec;
}

function quoteNames(names: string[]): string {
  return `"${names.join('","')}"`;
}

function encodeRow(table: SQLiteTable, row: Row): [names: string[], values: SqlValue[]] {
  const { name: tableName, types } = getTableCodec(table);
  const names: string[] = [];
  const values: SqlValue[] = [];
  for (const name in row) {
    if (row[name] === undefined) continue;
    const type = types.get(name);
    if (!type) throw new Error(`${tableName} has no column ${name}`);
    names.push(name);
    values.push(toSql(type, row[name]));
  }
  return [names, values];
}

function buildWhereClause(table: SQLiteTable, match: Row): [sql: string, values: SqlValue[]] {
  // A missing id must not widen an update or a delete to the whole table.
  const conditions: Row = {};
  for (const name in match) conditions[name] = match[name] ?? null;
  const [names, values] = encodeRow(table, conditions);
  return [names.length === 0 ? "" : `WHERE ${names.map((name) => `"${name}" IS ?`).join(" AND ")}`, values];
}

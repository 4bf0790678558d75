import type { z } from "zod";
import type { TableShape } from "../../protocol/diff.ts";
import type { tableQuery } from "../../protocol/environments.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import { isObject } from "../../protocol/rows.ts";
import { suggestName } from "../../protocol/suggest.ts";
import {
  buildKeysetCondition,
  buildOrderBy,
  decodeCursor,
  encodeCursor,
  type SortKey,
  sortKeyValuesSchema,
} from "../../service-kit/paging.ts";
import type { Table } from "../../service-kit/tables.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import { quoteName } from "../change-log/ddl.ts";
import type { RowValues } from "../change-log/row-versions.ts";
import { serializeRow } from "../change-log/rows.ts";
import type { EnvironmentStorage } from "../storage.ts";

type TableQuery = z.output<typeof tableQuery>;
type Bind = (value: SqlValue) => string;

/** A page of wide rows ends at this size, to bound memory. */
const MAX_PAGE_CHARACTERS = 8_000_000;
/** Text is sorted by this many leading characters, which a cursor contains. */
const SORTED_TEXT_LENGTH = 100;
const MAX_FILTER_COUNT = 10;

/** Reads one page of the rows of `table` that match `query`. `shape` has its public columns. */
export function readRowPage(
  { database }: EnvironmentStorage,
  table: Table,
  shape: TableShape,
  query: TableQuery,
): ResponseOf<"getTable"> {
  const values: SqlValue[] = [];
  const bind: Bind = (value) => `?${values.push(value)}`;
  const conditions = [
    ...buildSearchConditions(shape, query.search, bind),
    ...buildWhereConditions(shape, query.where, bind),
  ];
  const source = `FROM ${quoteName(table.physicalName)} WHERE ${["TRUE", ...conditions].join(" AND ")}`;
  const matchCount =
    conditions.length > 0
      ? database.exec<{ count: number }>(`SELECT count(*) AS count ${source}`, ...values).one().count
      : undefined;

  const sortKeys = buildSortKeys(shape, query.sort);
  const position = query.cursor ? decodeCursor(query.cursor, sortKeyValuesSchema.length(sortKeys.length)) : [];
  if (!position) throw new HttpError(400, "invalid cursor");
  const after = query.cursor ? `AND ${buildKeysetCondition(sortKeys, position, bind)}` : "";
  const select = `SELECT *, ${sortKeys.map(({ expression }) => expression)} ${source} ${after}
    ORDER BY ${buildOrderBy(sortKeys)} LIMIT +${bind(query.limit + 1)}`;

  const page: RowValues[] = [];
  let size = 0;
  let nextCursor: string | null = null;
  for (const row of database.exec(select, ...values).raw<RowValues>()) {
    if (page.length < query.limit && size < MAX_PAGE_CHARACTERS) {
      page.push(row);
      size += JSON.stringify(row).length;
    } else nextCursor ??= encodeCursor((page.at(-1) as RowValues).slice(table.columns.length));
  }
  return { table: shape, rows: page.map((row) => serializeRow(table, row)), matchCount, nextCursor };
}

/** Returns the quoted name of a public column. `parameter` is the query parameter that names it. */
function resolveColumn({ name: tableName, columns }: TableShape, name: string, parameter: string): string {
  const names = columns.map((column) => column.name);
  if (names.includes(name)) return quoteName(name);
  throw new HttpError(
    400,
    `${parameter}: ${tableName} has no column "${name.slice(0, 100)}"${suggestName(name, names)}`,
  );
}

/** Nulls are last in both directions, and text ignores the case of ASCII letters. */
function buildSortKeys(shape: TableShape, sort: string | undefined): SortKey[] {
  const keys = shape.primaryKey.map((name) => ({ expression: quoteName(name) }));
  if (!sort) return keys;
  const column = resolveColumn(shape, sort.replace(/^-/, ""), "sort");
  const expression = `iif(typeof(${column}) = 'text', lower(substr(${column}, 1, ${SORTED_TEXT_LENGTH})), coalesce(${column}, 0))`;
  return [{ expression: `(${column} IS NULL)` }, { expression, descending: sort.startsWith("-") }, ...keys];
}

function buildSearchConditions({ columns }: TableShape, search = "", bind: Bind): string[] {
  const words = search.split(/\s+/).filter(Boolean);
  if (words.length > MAX_FILTER_COUNT) throw new HttpError(400, `search: the limit is ${MAX_FILTER_COUNT} words`);
  const names = columns.filter(({ type }) => type !== "file" && type !== "boolean").map(({ name }) => quoteName(name));
  return words.map((word) => {
    const placeholder = bind(word);
    return `CASE ${names.map((name) => `WHEN instr(lower(${name}), lower(${placeholder})) THEN 1`).join(" ")} END`;
  });
}

function buildWhereConditions(shape: TableShape, where: string | undefined, bind: Bind): string[] {
  const entries = where ? parseWhere(where) : [];
  return entries.map(
    ([name, value]) =>
      `${resolveColumn(shape, name, "where")} IS ${bind(typeof value === "boolean" ? Number(value) : (value as SqlValue))}`,
  );
}

function parseWhere(text: string): [column: string, value: unknown][] {
  try {
    const where: unknown = JSON.parse(text);
    const entries = Object.entries(where as object);
    if (
      isObject(where) &&
      entries.length <= MAX_FILTER_COUNT &&
      entries.every(([, value]) => value === null || typeof value !== "object")
    )
      return entries;
  } catch {
    // Rejected below, like JSON of the wrong type.
  }
  throw new HttpError(
    400,
    `where: expected a JSON object of at most ${MAX_FILTER_COUNT} columns and their values, such as {"id":"U1"}`,
  );
}

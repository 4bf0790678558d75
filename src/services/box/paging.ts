import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import { decodeCursor, encodeCursor, splitPage } from "../../service-kit/paging.ts";
import { decodeRow, getQuotedTableName } from "../../service-kit/store.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import type { BoxContext } from "./context.ts";
import { createInvalidError } from "./errors.ts";
import { BOX_LIMITS } from "./limits.ts";

/** A selection from one table. A listing returns all rows of one source before any of the next. */
export interface Source<Table extends SQLiteTable> {
  table: Table;
  where: string;
  values: SqlValue[];
  /** An SQL expression that is never null. Ties are broken by id. */
  sortKey: string;
  /** The columns to read, which must include `id`. Defaults to all. */
  columns?: string;
}

export interface PageQuery {
  limit?: number;
  offset?: number;
  marker?: string;
  usemarker?: boolean;
  direction?: "ASC" | "DESC";
}

/** A page's rows, and the paging fields of the response. */
export interface Page<Row> {
  rows: Row[];
  envelope: Record<string, unknown>;
}

type Pager = <Table extends SQLiteTable>(
  context: BoxContext,
  sources: Source<Table>[],
  query: PageQuery,
) => Page<Table["$inferSelect"]>;

function getPageSize({ limit = 100 }: PageQuery): number {
  return Math.min(limit, BOX_LIMITS.pageSize);
}

/**
 * The last two parameters are the limit and offset. The subquery finds the ids from an index, so only those rows are
 * read.
 */
function buildPageClauses({ table, where, sortKey }: Omit<Source<SQLiteTable>, "values">, direction: string): string {
  const order = `ORDER BY ${sortKey} ${direction}, id ${direction}`;
  // SQLite compiles a statement again for each run if its limit is a bare parameter.
  const range = "LIMIT CAST(? AS INTEGER) OFFSET CAST(? AS INTEGER)";
  return `WHERE id IN (SELECT id FROM ${getQuotedTableName(table)} WHERE ${where} ${order} ${range}) ${order}`;
}

export const selectOffsetPage: Pager = (context, sources, query) => {
  const { offset = 0, direction = "ASC" } = query;
  const limit = getPageSize(query);
  const countQueries = sources.map(
    ({ table, where }) => `SELECT count(*) AS count FROM ${getQuotedTableName(table)} t WHERE ${where}`,
  );
  const counts = context.store.query<{ count: number }>(
    countQueries.join(" UNION ALL "),
    ...sources.flatMap((s) => s.values),
  );

  const rows = [];
  let total_count = 0;
  for (const [index, { table, where, values, sortKey, columns = "*" }] of sources.entries()) {
    const count = counts[index]?.count ?? 0;
    const skipped = Math.max(offset - total_count, 0);
    total_count += count;
    if (skipped >= count || rows.length === limit) continue;
    const clauses = buildPageClauses({ table, where, sortKey }, direction);
    const sql = `SELECT ${columns} FROM ${getQuotedTableName(table)} ${clauses}`;
    rows.push(...context.store.query(sql, ...values, limit - rows.length, skipped).map((row) => decodeRow(table, row)));
  }
  return { rows, envelope: { total_count, offset, limit } };
};

/** The last entry of a page: its source's index, its sort key and its id. */
const markerSchema = z.tuple([z.int().min(0), z.union([z.string(), z.number()]), z.string()]);

export const selectMarkerPage: Pager = (context, sources, query) => {
  const { direction = "ASC" } = query;
  const limit = Math.max(getPageSize(query), 1);
  // Box's MCP server sends the marker 0 for the first page.
  const position = query.marker && query.marker !== "0" ? decodeCursor(query.marker, markerSchema) : [];
  if (!position) throw createInvalidError("marker", "Invalid marker. Pass the next_marker of the previous page");
  const [start = 0, ...after] = position;

  const found = [];
  for (const [index, { table, where, values, sortKey, columns = "*" }] of sources.entries()) {
    if (index < start || found.length > limit) continue;
    const bounds = index === start ? after : [];
    const keysetCondition = bounds.length > 0 ? `AND (${sortKey}, id) ${direction === "ASC" ? ">" : "<"} (?, ?)` : "";
    const clauses = buildPageClauses({ table, where: `(${where}) ${keysetCondition}`, sortKey }, direction);
    const sql = `SELECT ${columns}, ${sortKey} AS sort_key FROM ${getQuotedTableName(table)} ${clauses}`;
    for (const row of context.store.query(sql, ...values, ...bounds, limit + 1 - found.length, 0)) {
      found.push({ row: decodeRow(table, row), position: [index, row.sort_key, row.id] });
    }
  }
  const [page, last] = splitPage(found, limit);
  const next_marker = last ? encodeCursor(last.position) : null;
  return { rows: page.map(({ row }) => row), envelope: { limit, next_marker } };
};

/** Pages by offset, unless `query` has `usemarker` or `marker`. */
export const selectOffsetOrMarkerPage: Pager = (context, sources, query) => {
  if (!query.usemarker && !query.marker) return selectOffsetPage(context, sources, query);
  if (query.offset) throw createInvalidError("offset", "Use either an offset or a marker, not both");
  return selectMarkerPage(context, sources, query);
};

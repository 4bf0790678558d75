// Keyset paging. A cursor contains the sort key values of a page's last row, so a page costs the same at any depth,
// reading one writes nothing, and writes between pages neither repeat nor skip the other rows.
import { Buffer } from "node:buffer";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import { decodeRow, getQuotedTableName, type Store } from "./store.ts";
import type { SqlValue } from "./values.ts";

/** One term of an `ORDER BY`. The last key of a list must be unique, so that the order is total. */
export interface SortKey {
  /** A column or SQL expression that is never null and contains no anonymous `?` parameter. */
  expression: string;
  descending?: boolean;
}

/** The content of a cursor that has only sort key values. */
export const sortKeyValuesSchema = z.array(z.union([z.string(), z.number()]));

/** Encodes the JSON values `values` as an opaque, URL-safe cursor. It is not signed: treat its content as input. */
export function encodeCursor(values: readonly unknown[]): string {
  return Buffer.from(JSON.stringify(values)).toString("base64url");
}

/**
 * Decodes the result of `encodeCursor`.
 *
 * @param schema - The expected values, such as `sortKeyValuesSchema` or a `z.tuple`.
 * @returns undefined if `cursor` is malformed or does not match `schema`. The caller throws its vendor's error.
 */
export function decodeCursor<Values>(cursor: string, schema: z.ZodType<Values>): Values | undefined {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    return undefined;
  }
}

/** Returns the terms of an `ORDER BY` clause, without the keyword. */
export function buildOrderBy(sortKeys: SortKey[]): string {
  return sortKeys.map(({ expression, descending }) => `${expression} ${descending ? "DESC" : "ASC"}`).join();
}

/**
 * Returns the SQL condition for the rows that sort after a position. An index can serve it if all keys have the same
 * direction.
 *
 * @param position - One value for each of `sortKeys`.
 * @param bind - Registers a parameter and returns its placeholder. Called once for each value, in the order of the SQL.
 */
export function buildKeysetCondition(
  sortKeys: SortKey[],
  position: SqlValue[],
  bind: (value: SqlValue) => string,
): string {
  // A key whose direction differs from the first key's changes sides: (a, ?) > (?, b) means a ASC, b DESC.
  const isDescending = Boolean(sortKeys[0]?.descending);
  const buildSide = (isLeft: boolean): string[] =>
    sortKeys.map(({ expression, descending = false }, index) =>
      (descending === isDescending) === isLeft ? expression : bind(position[index] ?? null),
    );
  return `(${buildSide(true)}) ${isDescending ? "<" : ">"} (${buildSide(false)})`;
}

/**
 * Truncates `items`, which were read with a limit of `limit + 1`, to one page.
 *
 * @returns The page, and its last item if another page follows.
 */
export function splitPage<Item>(items: Item[], limit: number): [page: Item[], lastItem: Item | undefined] {
  return [items.slice(0, limit), items.length > limit ? items[limit - 1] : undefined];
}

export interface KeysetQuery {
  /** Identifies the list and its order. A cursor that was issued under another name is rejected. */
  listName: string;
  /** The SQL between `FROM table AS t` and `WHERE`. */
  joins?: string;
  /** An SQL condition. Defaults to all rows. */
  where?: string;
  /** The values of the `?` parameters in `joins` and `where`. */
  values?: SqlValue[];
  sortKeys: SortKey[];
  /** The page size, at least 1. */
  limit: number;
  /** The previous page's `nextCursor`. Undefined or empty for the first page. */
  cursor?: string;
  /** Returns the vendor's error for an invalid `cursor`. */
  createCursorError(): Error;
}

/**
 * Reads one page of `table`, whose alias in the SQL is `t`. `nextCursor` is undefined on the last page.
 *
 * @example
 * const { rows, nextCursor } = selectPage(store, messages, {
 *   listName: "messages",
 *   where: "user_id = ?",
 *   values: [userId],
 *   sortKeys: [{ expression: "created_at", descending: true }, { expression: "id", descending: true }],
 *   limit: query.maxResults,
 *   cursor: query.pageToken,
 *   createCursorError: () => createInvalidError("Invalid pageToken"),
 * });
 */
export function selectPage<Source extends SQLiteTable>(
  store: Store,
  table: Source,
  query: KeysetQuery,
): { rows: Source["$inferSelect"][]; nextCursor: string | undefined } {
  const { listName, joins = "", where = "1", sortKeys, limit, cursor } = query;
  const values = [...(query.values ?? [])];
  let keysetCondition = "1";
  if (cursor) {
    const [cursorListName, ...position] = decodeCursor(cursor, sortKeyValuesSchema) ?? [];
    if (cursorListName !== listName || position.length !== sortKeys.length) throw query.createCursorError();
    keysetCondition = buildKeysetCondition(sortKeys, position, (value) => {
      values.push(value);
      return "?";
    });
  }
  const aliases = sortKeys.map((_, index) => `sort_key_${index}`);
  const sql = `SELECT t.*, ${sortKeys.map(({ expression }, index) => `${expression} AS ${aliases[index]}`)}
    FROM ${getQuotedTableName(table)} AS t ${joins}
    WHERE (${where}) AND ${keysetCondition} ORDER BY ${buildOrderBy(sortKeys)} LIMIT +?`;
  const [rows, lastRow] = splitPage(store.query(sql, ...values, limit + 1), limit);
  const nextCursor = lastRow && encodeCursor([listName, ...aliases.map((alias) => lastRow[alias])]);
  for (const alias of aliases.toReversed()) for (const row of rows) delete row[alias];
  return { rows: rows.map((row) => decodeRow(table, row)), nextCursor };
}

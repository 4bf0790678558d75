import type { Row, TableShape } from "../../protocol/diff.ts";
import { isObject } from "../../protocol/rows.ts";
import { withQuery } from "../router.ts";

export const getQualifiedName = ({ service, name }: Pick<TableShape, "service" | "name">): string =>
  `${service}.${name}`;

/** Returns the URL of `table`, with only the rows that have the values in `where`, and with the row `key` open. */
export function getTablePath(
  table: Pick<TableShape, "service" | "name">,
  { where, key }: { where?: Row; key?: Row } = {},
): string {
  const parameters = { table: getQualifiedName(table), where: JSON.stringify(where), row: JSON.stringify(key) };
  return withQuery({ ...parameters, sort: null, search: null, cursor: null });
}

export function getKey({ primaryKey }: TableShape, row: Row): Row {
  return Object.fromEntries(primaryKey.map((column) => [column, row[column]]));
}

/** Parses the `where` query parameter. The server reports an invalid one. */
export function parseWhere(text = "{}"): Row {
  try {
    const where: unknown = JSON.parse(text);
    return isObject(where) ? where : {};
  } catch {
    return {};
  }
}

export function withWhere(where: Row): string {
  return withQuery({ where: Object.keys(where).length > 0 ? JSON.stringify(where) : null, cursor: null, row: null });
}

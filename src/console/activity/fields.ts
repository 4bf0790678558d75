import type { Row } from "../../protocol/diff.ts";
import { getChangedColumns, isObject } from "../../protocol/rows.ts";
import { type Change, getRowName, isBookkeeping } from "./changes.ts";

const MAX_MAIN_COLUMNS = 10;

/** One line of a row on the page: a column, or a changed part of a JSON column. */
export interface Field {
  column: string;
  /** The column, and the keys within it, as a spec would write them. */
  path: string;
  value: unknown;
  /** Present if an update changed it. */
  edit?: { before: unknown };
}

export function getColumnName(path: string): string {
  return path.split(".")[0] as string;
}

export function getFields({ row, before, columns }: Change, column: string): Field[] {
  if (!before || !columns.includes(column)) return [{ column, path: column, value: row[column] }];
  const editsIn = (path: string, from: unknown, to: unknown): Field[] =>
    isObject(from) && isObject(to)
      ? getChangedColumns(from, to).flatMap((key) =>
          editsIn(`${path}.${key}`, getOwnValue(from, key), getOwnValue(to, key)),
        )
      : [{ column, path, value: to, edit: { before: from } }];
  const edits = editsIn(column, before[column], row[column]);
  // If only a null value was added or removed, no nested path differs, so the whole value is shown.
  return edits.length > 0 ? edits : [{ column, path: column, value: row[column], edit: { before: before[column] } }];
}

function getOwnValue(object: Row, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : null;
}

/**
 * Selects the columns to show first: every changed column, or a row's first non-empty ones.
 * If an explanation names columns of an added or removed row, only those are selected.
 */
export function selectMainColumns(change: Change, highlighted: string[]): Set<string> {
  const { table, row, before, columns, bookkeeping } = change;
  const named = highlighted.map(getColumnName);
  const selected = (column: string): boolean => bookkeeping || !isBookkeeping(table, column);
  if (before) return new Set([...columns.filter(selected), ...named]);
  if (named.length > 0) return new Set(named);

  const isOwnId = (column: string): boolean => table.primaryKey.length === 1 && table.primaryKey[0] === column;
  const filled = Object.keys(row).filter((column) => selected(column) && !isOwnId(column) && !isBlank(row[column]));
  const rank = (column: string): number => {
    if (row[column] === getRowName(change)) return 0;
    return table.columns.some(({ name, type }) => name === column && type === "timestamp") ? 2 : 1;
  };
  return new Set(filled.toSorted((one, other) => rank(one) - rank(other)).slice(0, MAX_MAIN_COLUMNS));
}

function isBlank(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

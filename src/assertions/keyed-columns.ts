// Each key of a keyed JSON column is graded as a column of its own, such as `cells.Status`.
import type { Row } from "../protocol/diff.ts";
import { getChangedColumns, isObject } from "../protocol/rows.ts";
import type { Table } from "./tables.ts";

/** Returns `cells` for `cells.Status`, and any other column's own name. */
export function getParentColumn(name: string): string {
  return name.split(".", 1)[0] as string;
}

/** Adds a column for each key of the keyed columns. Such a column that `row` has already keeps its value. */
export function expandKeys(table: Table, row: Row): Row {
  if (table.keyedColumns.length === 0) return row;
  const entries = table.keyedColumns.flatMap(({ name }) =>
    Object.entries(isObject(row[name]) ? row[name] : {}).map(([key, value]) => [`${name}.${key}`, value]),
  );
  return { ...Object.fromEntries(entries), ...row };
}

/** Reverses `expandKeys`. The keys' columns take precedence over the keyed column's value. */
export function collapseKeys(table: Table, row: Row): Row {
  const entries = Object.entries(expandKeys(table, row));
  const collapsed = Object.fromEntries(entries.filter(([name]) => getParentColumn(name) === name));
  for (const { name } of table.keyedColumns) {
    const fields = entries.filter(([column, value]) => column.startsWith(`${name}.`) && value !== null);
    if (fields.length === 0 && !row[name]) continue;
    collapsed[name] = Object.fromEntries(fields.map(([column, value]) => [column.slice(name.length + 1), value]));
  }
  return collapsed;
}

/** Adds to the `values` of a write the keys that it changed in the expanded row `before`. A removed key is null. */
export function expandWrittenKeys(table: Table, before: Row | undefined, values: Row): Row {
  if (table.keyedColumns.length === 0) return values;
  const expanded = expandKeys(table, values);
  const changedKeys = getChangedColumns(before ?? {}, expanded).filter((name) =>
    Object.hasOwn(values, getParentColumn(name)),
  );
  return { ...values, ...Object.fromEntries(changedKeys.map((name) => [name, expanded[name] ?? null])) };
}

/** Whether the server changed the key `name`, as it does with a cell whose formula is the same in both expanded rows. */
export function isComputedKey(table: Table, name: string, before: Row, after: Row): boolean {
  const parent = getParentColumn(name);
  const computedBy = parent !== name && table.findColumn(parent)?.keyed?.computedBy;
  if (!computedBy) return false;
  const source = computedBy + name.slice(parent.length);
  return before[source] != null && before[source] === after[source];
}

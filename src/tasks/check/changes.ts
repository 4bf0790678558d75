import type { Row } from "../../protocol/diff.ts";
import type { Diff, TableShape } from "../../sdk/types.ts";

/** A changed row that other people can see. */
export interface VisibleChange {
  table: TableShape;
  type: "added" | "changed" | "removed";
  /** The row after the change, or the removed row. */
  row: Row;
  /** The columns that the agent set, without bookkeeping and private ones. */
  values: Row;
}

export function listVisibleChanges({ inserts, updates, deletes }: Diff, tables: TableShape[]): VisibleChange[] {
  const toChange = (type: VisibleChange["type"], origin: Row, row: Row, before?: Row): VisibleChange[] => {
    const table = tables.find(
      ({ service, name }) => name === origin.__table__ && service === (origin.__service__ ?? service),
    );
    if (!table || table.bookkeeping || table.private) return [];
    const values = table.columns
      .filter((column) => !column.bookkeeping && !column.redundant && !column.private)
      .filter(({ name }) => JSON.stringify(row[name]) !== JSON.stringify(before?.[name]))
      .map(({ name }) => [name, row[name]]);
    return values.length === 0 ? [] : [{ table, type, row, values: Object.fromEntries(values) }];
  };
  return [
    ...inserts.flatMap((row) => toChange("added", row, row)),
    ...updates.flatMap((update) => toChange("changed", update, update.after, update.before)),
    ...deletes.flatMap((row) => toChange("removed", row, row)),
  ];
}

/** Returns the changes that `base` lacks. Generated ids and times are ignored, since a further request shifts them. */
export function subtractChanges(changes: VisibleChange[], base: VisibleChange[]): VisibleChange[] {
  const remaining = getFingerprints(base);
  return getFingerprints(changes).flatMap((fingerprint, index) => {
    const baseIndex = remaining.indexOf(fingerprint);
    if (baseIndex < 0) return [changes[index] as VisibleChange];
    remaining.splice(baseIndex, 1);
    return [];
  });
}

export function getRowKey(table: TableShape, row: Row): string {
  return JSON.stringify([table.service, table.name, table.primaryKey.map((column) => row[column])]);
}

function getFingerprints(changes: VisibleChange[]): string[] {
  const generatedIds = changes
    .filter(({ type, table }) => type === "added" && table.primaryKey.length === 1)
    .map(({ table, row }) => String(row[table.primaryKey[0] as string]));
  const isGenerated = (value: unknown): boolean =>
    generatedIds.some((id) => id === String(value) || (id.length > 7 && JSON.stringify(value).includes(id)));
  return changes.map(({ table, type, row, values }) => {
    const comparable = table.columns
      .filter(({ name }) => name in values || table.primaryKey.includes(name))
      .map((column) => {
        const value = row[column.name] ?? null;
        return [column.name, value !== null && (column.type === "timestamp" || isGenerated(value)) ? "*" : value];
      });
    return JSON.stringify([table.service, table.name, type, comparable]);
  });
}

import { isDeepStrictEqual } from "node:util";
import { isObject } from "../../../protocol/rows.ts";

/** Applies a JSON Merge Patch (RFC 7396): objects are merged, null removes a field, and other values replace it. */
export function mergePatch(base: unknown, patch: unknown): unknown {
  if (Array.isArray(patch)) return patch.map((item) => mergePatch(undefined, item));
  if (!isObject(patch)) return patch;
  const merged = new Map(isObject(base) ? Object.entries(base) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) merged.delete(name);
    else if (value !== undefined) merged.set(name, mergePatch(merged.get(name), value));
  }
  return Object.fromEntries(merged);
}

export const isEqual = (a: unknown, b: unknown): boolean =>
  a === b || (typeof a === "object" && isDeepStrictEqual(a, b));

/** Returns the columns of `target` that are defined and differ from `row`. Writing only these keeps diffs minimal. */
export function getChangedColumns<Row extends object>(row: Row, target: NoInfer<Partial<Row>>): Partial<Row> {
  const changes: Partial<Row> = {};
  for (const column in target) {
    if (target[column] !== undefined && !isEqual(target[column], row[column])) changes[column] = target[column];
  }
  return changes;
}

export const isEmpty = (value: object): boolean => Object.keys(value).length === 0;

/** Returns null (clear the column) for an empty `value` or one omitted from a PUT, and undefined for no change. */
export function toTextColumn(value: string | null | undefined, isReplacement: boolean): string | null | undefined {
  return value === undefined && !isReplacement ? undefined : value || null;
}

import { isObject } from "../protocol/rows.ts";
import { alignToCodePoint, truncateText } from "../protocol/text.ts";

/** Follows a path through objects. A missing key gives null, so missing and null are alike. */
export function readPath(row: unknown, path: readonly string[]): unknown {
  let value = row;
  for (const key of path) {
    if (!isObject(value) || !Object.hasOwn(value, key)) return null;
    value = value[key];
  }
  return value ?? null;
}

/** What the `contains` operators search: a string, or the compact JSON of a list or object. */
export function getSearchableText(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  return typeof value === "object" && value !== null ? JSON.stringify(value) : undefined;
}

const MAX_SHOWN_CHARACTERS = 120;

/** A value for a message: on one line, and truncated if it is long. */
export function formatValue(value: unknown): string {
  return truncateText(JSON.stringify(value ?? null), MAX_SHOWN_CHARACTERS);
}

/** Formats two texts so that their first difference is not truncated. */
export function formatDifference(one: string, other: string): [string, string] {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const lead = MAX_SHOWN_CHARACTERS / 4;
  const part = (text: string): string =>
    same > 3 * lead ? `…${formatValue(text.slice(alignToCodePoint(text, same - lead)))}` : formatValue(text);
  return [part(one), part(other)];
}

import type { Row } from "./diff.ts";

export function isObject(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Text that two JSON values share exactly when they are equal. The order of keys does not count. */
export function toCanonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toCanonicalJson).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${toCanonicalJson(value[key])}`).join()}}`;
}

export function getChangedColumns(before: Row, after: Row): string[] {
  const differs = (column: string): boolean => {
    const [from, to] = [before[column] ?? null, after[column] ?? null];
    return from !== to && (typeof from !== "object" || toCanonicalJson(from) !== toCanonicalJson(to));
  };
  const dropped = Object.keys(before).filter((column) => !Object.hasOwn(after, column));
  return [...Object.keys(after), ...dropped].filter(differs);
}

import type { ColumnShape } from "../protocol/diff.ts";
import { checkDepth } from "../protocol/json.ts";

export type SqlValue = string | number | null;

/** Left to itself, workerd would bind `true` as "true", and store 5 in a text column as "5.0". */
export function toSql(type: ColumnShape["type"], value: unknown): SqlValue {
  if (value === null || value === undefined) return null;
  if (type === "json") {
    checkDepth(value);
    return JSON.stringify(value);
  }
  if (type === "boolean" || type === "integer" || type === "float") return Number(value);
  return String(value).toWellFormed();
}

/** Half a surrogate pair would be stored as bytes that read back as other text, by which no undo could find its row. */
export function toBindableValue(value: SqlValue): SqlValue {
  return typeof value === "string" ? value.toWellFormed() : value;
}

export function fromSql(type: ColumnShape["type"], value: unknown): unknown {
  if (value === null) return null;
  if (type === "json") return JSON.parse(value as string);
  return type === "boolean" ? value !== 0 : value;
}

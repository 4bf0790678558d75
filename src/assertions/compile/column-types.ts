// Nothing is converted between types, so a test that does not fit its column has one answer for every row.
// In a guard that goes unnoticed, as a misspelt column would.
import type { ColumnShape } from "../../protocol/diff.ts";
import type { Operator } from "../../protocol/spec.ts";
import { suggestName } from "../../protocol/suggest.ts";
import { rejectSpec } from "../limits.ts";
import { formatValue } from "../values.ts";

/** The JavaScript type of each column type in a diff. The omitted column types may hold any value. */
const VALUE_TYPES: Partial<Record<ColumnShape["type"], "string" | "number" | "boolean">> = {
  text: "string",
  timestamp: "string",
  date: "string",
  integer: "number",
  float: "number",
  boolean: "boolean",
};

const FORMATS: Partial<Record<ColumnShape["type"], RegExp>> = {
  timestamp: /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.(?!0{6})\d{6})?(\+00:00)?$/,
  date: /^\d{4}-\d\d-\d\d$/,
};

/** Rejects a test that has the same result for every value of `column`. */
export function checkOperandType(
  operator: Operator,
  operand: unknown,
  column: ColumnShape | undefined,
  errorPath: string,
): void {
  const valueType = column && VALUE_TYPES[column.type];
  if (!column || !valueType) return;
  if (["eq", "ne", "neq", "in", "not_in"].includes(operator)) {
    const values = operator.endsWith("in") ? (operand as unknown[]) : [operand];
    for (const value of values) if (value !== null) checkValue(value, column, errorPath);
  } else if ((getTestedType(operator, operand) ?? valueType) !== valueType) {
    rejectSpec(
      errorPath,
      `${column.name} is ${column.type}, so "${operator}" with ${formatValue(operand)} never holds`,
    );
  }
}

function checkValue(value: unknown, { name, type, values: labels }: ColumnShape, errorPath: string): void {
  const rejectValue = (hint: string): never => rejectSpec(errorPath, `${name} is never ${formatValue(value)}${hint}`);
  if (typeof value !== VALUE_TYPES[type]) rejectValue(`: it is ${type}${getQuotingHint(value, type)}`);
  if (typeof value !== "string") return;
  if (labels && !labels.includes(value)) rejectValue(suggestName(value, labels));
  if (FORMATS[type]?.test(value) === false) rejectValue(`: no diff spells a ${type} so; use "at" to compare times`);
}

function getQuotingHint(value: unknown, type: ColumnShape["type"]): string {
  if (typeof value === "object") return "";
  return VALUE_TYPES[type] === "string"
    ? "; put the value in quotes"
    : typeof value === "string"
      ? "; use no quotes"
      : "";
}

/** The type of value that an operator is false without, if there is one. */
function getTestedType(operator: Operator, operand: unknown): string | undefined {
  if (["exists", "not_null", "is_null", "ref"].includes(operator)) return undefined;
  if (operator.endsWith("_length") || operator.startsWith("only_")) return "string";
  if (operator === "has_any" || operator === "has_all") return "list";
  return typeof operand === "number" ? "number" : "string";
}

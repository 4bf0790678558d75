import type { Row } from "../../protocol/diff.ts";
import { type Condition, listTests, type Test } from "../compile/conditions.ts";
import type { Run } from "../run.ts";
import type { Table } from "../tables.ts";
import { formatDifference, formatValue, readPath } from "../values.ts";
import { describeConditions, isReference, joinTruncated } from "./format.ts";
import { formatColumnValue } from "./rows.ts";

/**
 * Says what `condition` expected and what `row` has instead.
 * @param table The row's table, by which ids get their labels.
 * @param qualifier Follows the column's name, such as " beforehand".
 */
export function describeMissedCondition(
  condition: Condition,
  row: Row,
  run: Run,
  table?: Table,
  qualifier = "",
): string {
  if (condition.matchesStoredText?.(row, run.state)) {
    return `expected${qualifier} ${describeConditions([condition])}, found it only in text that is hidden or struck through`;
  }
  const tests = new Map(listTests([condition]).map((test) => [test.path.join("."), test]));
  const format = (path: string, value: unknown): string =>
    table ? formatColumnValue(table, path, value, run) : formatValue(value);
  const [only, ...others] = tests;
  if (!only || others.length > 0) {
    const found = joinTruncated([...tests], ([path, test]) => `${path} ${format(path, test.read(row, run.state))}`);
    return `expected${qualifier} ${describeConditions([condition])}, found ${found}`;
  }
  const [path, test] = only;
  const value = test.read(row, run.state);
  const prefix = `${path}${qualifier}: expected`;
  if (condition === test && test.operator === "eq" && typeof test.operand === "string" && typeof value === "string") {
    const isId = format(path, value) !== formatValue(value);
    const [expected, found] = isId
      ? [format(path, test.operand), format(path, value)]
      : formatDifference(test.operand, value);
    return `${prefix} ${expected}, found ${found}`;
  }
  const referenced = condition === test && isReference(test) ? describeReferencedValues(test, run) : "";
  const rivals = condition === test ? (test.findRivals?.(row, run.state) ?? []) : [];
  const rivalList = rivals.length > 0 ? `, which states ${joinTruncated(rivals, formatValue)}` : "";
  return `${prefix} ${describeConditions([condition], false)}${referenced}, found ${format(path, value)}${rivalList}`;
}

function describeReferencedValues({ operand }: Test, run: Run): string {
  const [id = "", ...path] = String(operand).split(".");
  const rows = run.state.getRows(id);
  if (rows.length === 0) return ` (but ${id} matched no row)`;
  const values = rows.map((row) => readPath(row, path)).filter((value) => value !== null);
  return values.length > 0 ? ` (${joinTruncated(values, formatValue, " or ")})` : "";
}

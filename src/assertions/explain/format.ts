import { isObject } from "../../protocol/rows.ts";
import type { Operands, Operator } from "../../protocol/spec.ts";
import type { Condition, Test } from "../compile/conditions.ts";
import type { Assertion, CountRange, ExpectedChange } from "../spec.ts";
import { formatValue } from "../values.ts";

const PHRASES: Record<Exclude<Operator, "exists" | "not_null" | "is_null" | "after">, string> = {
  eq: "%",
  ne: "other than %",
  neq: "other than %",
  i_eq: "% in any case",
  in: "one of %",
  not_in: "none of %",
  contains: "containing %",
  not_contains: "not containing %",
  i_contains: "containing % in any case",
  i_not_contains: "not containing % in any case",
  starts_with: "starting with %",
  ends_with: "ending with %",
  i_starts_with: "starting with % in any case",
  i_ends_with: "ending with % in any case",
  regex: "matching %",
  gt: "> %",
  gte: ">= %",
  lt: "< %",
  lte: "<= %",
  at: "at %",
  has_any: "including any of %",
  has_all: "including all of %",
  only_number: "stating the number % and no other",
  only_ids: "naming % and no other",
  min_length: "of length % or more",
  max_length: "of length % or less",
  ref: "equal to %",
  contains_ref: "mentioning %",
};

export function isReference({ operator }: Test): boolean {
  return operator === "ref" || operator === "contains_ref";
}

function describeTest(test: Test): string {
  const { operator, operand } = test;
  if (operator === "exists" || operator === "not_null") return operand ? "not null" : "null";
  if (operator === "is_null") return operand ? "null" : "not null";
  if (operator === "after") {
    const { minutes, column } = operand as Operands["after"];
    return `${minutes} minutes after ${column}`;
  }
  const shown = test.findRivals && isObject(operand) ? (operand.value ?? operand.values) : operand;
  return PHRASES[operator].replace("%", () => (isReference(test) ? String(operand) : formatValue(shown)));
}

const MAX_SHOWN_ITEMS = 6;

/** Joins the first few of a list, and counts the rest. */
export function joinTruncated<Item>(items: Item[], describe: (item: Item) => string, separator = ", "): string {
  const shown = items.slice(0, MAX_SHOWN_ITEMS).map(describe);
  if (items.length > MAX_SHOWN_ITEMS) shown.push(`${items.length - MAX_SHOWN_ITEMS} more`);
  return shown.join(separator);
}

export function describeConditions(conditions: Condition[], withPaths = true): string {
  return joinTruncated(conditions, (condition) => describeCondition(condition, withPaths), " and ");
}

function describeCondition(condition: Condition, withPaths: boolean): string {
  if (condition.kind === "test") return `${withPaths ? `${condition.path.join(".")} ` : ""}${describeTest(condition)}`;
  if (condition.kind === "same row") return `those from one row of ${condition.id}`;
  const branches = joinTruncated(condition.branches, (branch) => describeConditions(branch, withPaths), ", or ");
  return `${{ or: "", not: "not ", some: "with an item " }[condition.kind]}(${branches})`;
}

export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeCount({ min, max }: CountRange, noun = "row"): string {
  if (max === 0) return `no ${noun}`;
  if (min === max) return formatCount(min, noun);
  if (max === Number.POSITIVE_INFINITY) return `at least ${formatCount(min, noun)}`;
  return `${min === 0 ? "at most" : `${min} to`} ${formatCount(max, noun)}`;
}

export const VERBS = {
  added: "added to",
  removed: "removed from",
  changed: "changed in",
  exists: "found in",
  unchanged: "added, changed or removed in",
} as const;

function describeExpectedChange({ column, from, to }: ExpectedChange): string {
  const describeSide = (word: string, tests: Condition[]): string =>
    tests.length > 0 ? ` ${word} ${describeConditions(tests, false)}` : "";
  return `${column}${describeSide("from", from)}${describeSide("to", to)}`;
}

/** An assertion's description, or else what it asks for in words. */
export function summarizeAssertion(assertion: Assertion): string {
  const { kind, entity, actor, where, changes } = assertion;
  const selection = where.length > 0 ? ` with ${describeConditions(where)}` : "";
  const changing = changes.length > 0 ? `, changing ${joinTruncated(changes, describeExpectedChange)}` : "";
  const byActor = actor === "agent" ? "" : ` by ${actor === "any" ? "any actor" : actor}`;
  return (
    assertion.description || `${describeCount(assertion)} ${VERBS[kind]} ${entity}${byActor}${selection}${changing}`
  );
}

import type { Row } from "../../protocol/diff.ts";
import { toCanonicalJson } from "../../protocol/rows.ts";
import type { Operands, Operator } from "../../protocol/spec.ts";
import { toInstant } from "../instants.ts";
import { rejectSpec } from "../limits.ts";
import { buildReferenceCheck, type EvaluationState, mentionsReference } from "../references.ts";
import type { Table } from "../tables.ts";
import { countCharacters } from "../text/visible-text.ts";
import { formatValue, getSearchableText, readPath } from "../values.ts";
import type { ExclusiveOperator } from "./exclusive-operators.ts";
import type { Scope } from "./scope.ts";

type Check = (value: unknown, state: EvaluationState, row: Row) => boolean;

type Builder<Operand> = (operand: Operand, errorPath: string, scope: Scope, table: Table) => Check;

/** Reading a time in a named zone costs about this many plain tests. */
const TIME_STEPS = 100;

function buildMembershipCheck(items: unknown[]): Check {
  const scalars = new Set(items);
  const nested = new Set(items.filter((item) => typeof item === "object" && item !== null).map(toCanonicalJson));
  return (value, state) =>
    typeof value === "object" && value !== null
      ? nested.size > 0 && nested.has(state.getKey(value))
      : scalars.has(value);
}

function buildEqualityCheck(operand: unknown): Check {
  return typeof operand === "object" && operand !== null
    ? buildMembershipCheck([operand])
    : (value) => value === operand;
}

function negate(check: Check): Check {
  return (value, state, row) => !check(value, state, row);
}

function buildTextCheck(predicate: (text: string, state: EvaluationState) => boolean): Check {
  return (value, state) => {
    const text = getSearchableText(value);
    if (text === undefined) return false;
    if (text === value) state.meter.scan(text);
    else state.meter.spend(text.length / 4);
    return predicate(text, state);
  };
}

function buildStringCheck(predicate: (text: string, state: EvaluationState) => boolean): Check {
  const check = buildTextCheck(predicate);
  return (value, state, row) => typeof value === "string" && check(value, state, row);
}

type TextTest = (text: string, part: string, state: EvaluationState) => boolean;

const has: TextTest = (text, part, state) => {
  state.meter.search(text, part);
  return text.includes(part);
};

const lacks: TextTest = (text, part, state) => !has(text, part, state);

function ignoreCase(on: typeof buildTextCheck, predicate: TextTest): Builder<string> {
  return (operand) => {
    const part = operand.toLowerCase();
    return on((text, state) => predicate(text.toLowerCase(), part, state));
  };
}

function buildComparison(predicate: (value: number, bound: number) => boolean): Builder<Operands["gt"]> {
  return (operand, errorPath) => {
    if (typeof operand === "number") return (value) => typeof value === "number" && predicate(value, operand);
    const bound = toInstant(operand);
    if (Number.isNaN(bound)) {
      rejectSpec(
        errorPath,
        `${formatValue(operand)} is no time; write 2027-01-31T09:00:00Z or 2027-01-31T09:00[Europe/Paris]`,
      );
    }
    return (value, state) => {
      state.meter.spend(TIME_STEPS);
      return predicate(toInstant(value), bound);
    };
  };
}

function buildListCheck(quantifier: "some" | "every"): Builder<unknown[]> {
  return (items) => {
    const expected = items.map(toCanonicalJson);
    return (value, state) => {
      if (!Array.isArray(value)) return false;
      state.meter.spend(expected.length);
      const keys = new Set(value.map((item) => state.getKey(item)));
      return expected[quantifier]((item) => keys.has(item));
    };
  };
}

function buildLengthCheck(compareLength: (length: number, bound: number) => boolean): Builder<number> {
  return (bound) => (value) => {
    if (Array.isArray(value)) return compareLength(value.length, bound);
    return typeof value === "string" && compareLength(countCharacters(value), bound);
  };
}

const BUILDERS: { [Name in Exclude<Operator, ExclusiveOperator>]: Builder<Operands[Name]> } = {
  eq: buildEqualityCheck,
  ne: (operand) => negate(buildEqualityCheck(operand)),
  neq: (operand) => negate(buildEqualityCheck(operand)),
  i_eq: ignoreCase(buildStringCheck, (text, expected) => text === expected),
  in: buildMembershipCheck,
  not_in: (items) => negate(buildMembershipCheck(items)),
  contains: (part) => buildTextCheck((text, state) => has(text, part, state)),
  not_contains: (part) => buildTextCheck((text, state) => lacks(text, part, state)),
  i_contains: ignoreCase(buildTextCheck, has),
  i_not_contains: ignoreCase(buildTextCheck, lacks),
  starts_with: (part) => buildStringCheck((text) => text.startsWith(part)),
  ends_with: (part) => buildStringCheck((text) => text.endsWith(part)),
  i_starts_with: ignoreCase(buildStringCheck, (text, part) => text.startsWith(part)),
  i_ends_with: ignoreCase(buildStringCheck, (text, part) => text.endsWith(part)),
  regex: (source, errorPath, scope) => {
    const pattern = scope.compilePattern(source, errorPath);
    return buildStringCheck((text, state) => pattern.occursIn(text, state.meter));
  },
  gt: buildComparison((value, bound) => value > bound),
  gte: buildComparison((value, bound) => value >= bound),
  lt: buildComparison((value, bound) => value < bound),
  lte: buildComparison((value, bound) => value <= bound),
  at: buildComparison((value, bound) => value === bound),
  after: ({ column, minutes }, errorPath, _, table) => {
    const path = includeTimeZone(table.getField(column, `${errorPath}.column`).path);
    return (value, state, row) => {
      state.meter.spend(2 * TIME_STEPS);
      return toInstant(value) - toInstant(readPath(row, path)) === minutes * 60_000;
    };
  },
  exists: (expected) => (value) => (value !== null) === expected,
  not_null: (expected) => (value) => (value !== null) === expected,
  is_null: (expected) => (value) => (value === null) === expected,
  has_any: buildListCheck("some"),
  has_all: buildListCheck("every"),
  min_length: buildLengthCheck((length, bound) => length >= bound),
  max_length: buildLengthCheck((length, bound) => length <= bound),
  ref: (text, errorPath, scope) => {
    const equals = buildReferenceCheck([scope.resolveReference(text, errorPath)]);
    return (value, state) => equals([value], state);
  },
  contains_ref: (text, errorPath, scope) => {
    const reference = scope.resolveReference(text, errorPath);
    return buildTextCheck((searched, state) => mentionsReference(searched, reference, state));
  },
};

export function buildCheck(
  operator: keyof typeof BUILDERS,
  operand: unknown,
  errorPath: string,
  scope: Scope,
  table: Table,
): Check {
  return BUILDERS[operator](operand as never, errorPath, scope, table);
}

/** Calendar's `dateTime` may lack an offset, and is then read in the `timeZone` beside it. */
export function includeTimeZone(path: string[]): string[] {
  return path.length > 1 && path.at(-1) === "dateTime" ? path.slice(0, -1) : path;
}

export function comparesTimes(operator: string, operand: unknown): boolean {
  return ["at", "after", "gt", "gte", "lt", "lte"].includes(operator) && typeof operand !== "number";
}

// Lookups and conditional aggregates. The library's versions match text case-sensitively or without wildcards.
import { RE2JS } from "re2js";
import { compareValues, isCellError, parseTypedValue, type Scalar } from "../cells.ts";
import {
  createCellError,
  type FormulaContext,
  flattenOperand,
  type Operand,
  toBoolean,
  toMatrix,
  toNumber,
  toScalar,
  type Value,
} from "./values.ts";

export type FormulaFunction = (operands: Operand[], context: FormulaContext) => Operand;

export const COMPARISONS: Record<string, (order: number) => boolean> = {
  "=": (order) => order === 0,
  "<>": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

const MAX_WILDCARD_CHARACTERS = 255;

export const getFirstValue = (operand: Operand | undefined): Value => toMatrix(operand)[0]?.[0] ?? null;

/** Returns a test for equality with `expected`, in any case. In text, `*` and `?` are wildcards and `~` escapes them. */
function createMatcher(expected: Scalar | null, { budget }: FormulaContext): (value: Value) => boolean {
  if (typeof expected !== "string") return (value) => value === expected;
  const text = expected.toLowerCase();
  if (!/[*?]/.test(text) || text.length > MAX_WILDCARD_CHARACTERS) {
    return (value) => typeof value === "string" && value.length === expected.length && value.toLowerCase() === text;
  }
  budget.spend(10 * text.length);
  const source = text.replace(/~[*?~]|./gsu, (token) =>
    token === "*" ? ".*" : token === "?" ? "." : RE2JS.quote(token.replace(/^~(?=.)/, "")),
  );
  const pattern = RE2JS.compile(source, RE2JS.DOTALL);
  return (value) => {
    if (typeof value !== "string") return false;
    budget.spend(2 + (value.length * text.length) / 16);
    return pattern.matches(value.toLowerCase());
  };
}

/** Parses a criterion, such as `">=10"`, `"<>Done"` or `"A*"`. */
function createCriterion(criterion: Scalar | null, context: FormulaContext): (value: Value) => boolean {
  const [, operator = "=", text = ""] = /^(<>|[<>]=?|=)?(.*)$/s.exec(String(criterion ?? "")) ?? [];
  const expected = typeof criterion === "number" ? criterion : (parseTypedValue(text, context.now)?.value ?? text);
  if (operator !== "=" && operator !== "<>") {
    const test = COMPARISONS[operator] as (order: number) => boolean;
    return (value) => typeof value === typeof expected && test(compareValues(value as Scalar, expected));
  }
  const matchesValue = createMatcher(expected, context);
  return (value) => (matchesValue(value) || (value ?? "") === text) === (operator === "=");
}

/** Returns the values of `target` at which every pair of a range and a criterion in `conditions` holds. */
function selectValues(target: Operand | undefined, conditions: Operand[], context: FormulaContext): Value[] {
  const tests: ((index: number) => boolean)[] = [];
  const targetValues = flattenOperand(target);
  for (let index = 0; index < conditions.length; index += 2) {
    const values = flattenOperand(conditions[index]);
    if (values.length !== targetValues.length)
      throw createCellError("#VALUE!", "Array arguments are of different size.");
    const test = createCriterion(toScalar(getFirstValue(conditions[index + 1])), context);
    tests.push((valueIndex) => test(values[valueIndex] ?? null));
  }
  return targetValues.filter((_, index) => tests.every((test) => test(index)));
}

/** Returns `NAMEIF` and `NAMEIFS`, which apply `aggregate` to the selected values. */
export function createConditionalFunctions(aggregate: FormulaFunction): [FormulaFunction, FormulaFunction] {
  const aggregateSelected: FormulaFunction = ([target, ...conditions], context) =>
    aggregate([[selectValues(target, conditions, context)]], context);
  return [
    ([range = null, criterion = null, target], context) =>
      aggregateSelected([target ?? range, range, criterion], context),
    aggregateSelected,
  ];
}

/** @param sortOrder - 0 for an exact match; 1 or -1 for the last value not past `key` in an ascending or descending list. */
function findIndex(
  keyOperand: Operand | undefined,
  values: Value[],
  sortOrder: number,
  context: FormulaContext,
): number {
  const key = toScalar(getFirstValue(keyOperand));
  const isCandidate = (value: Value): boolean =>
    typeof value === typeof key &&
    !isCellError(value) &&
    sortOrder * compareValues(value as Scalar, key as Scalar) <= 0;
  const index = sortOrder === 0 ? values.findIndex(createMatcher(key, context)) : values.findLastIndex(isCandidate);
  if (key === null || index < 0)
    throw createCellError("#N/A", `Did not find value '${String(key ?? "").slice(0, 100)}'.`);
  return index;
}

function getItem<Item>(items: Item[] | undefined, position: number): Item {
  const item = items?.[Math.trunc(position) - 1];
  if (item === undefined) throw createCellError("#REF!", "The index is out of bounds.");
  return item;
}

const getSortOrder = (isSorted: Operand = true): number => Number(toBoolean(getFirstValue(isSorted)));

const countMatches: FormulaFunction = (conditions, context) => selectValues(conditions[0], conditions, context).length;

export const LOOKUP_FUNCTIONS: Record<string, FormulaFunction> = {
  COUNTIF: countMatches,
  COUNTIFS: countMatches,
  MATCH: ([key, range, sortOrder = 1], context) =>
    findIndex(key, flattenOperand(range), Math.sign(toNumber(getFirstValue(sortOrder), context)), context) + 1,
  VLOOKUP([key, range, position, isSorted], context) {
    const matrix = toMatrix(range);
    const keys = matrix.map((row) => row[0] ?? null);
    return getItem(
      matrix[findIndex(key, keys, getSortOrder(isSorted), context)],
      toNumber(getFirstValue(position), context),
    );
  },
  HLOOKUP([key, range, position, isSorted], context) {
    const matrix = toMatrix(range);
    const index = findIndex(key, matrix[0] ?? [], getSortOrder(isSorted), context);
    return getItem(matrix, toNumber(getFirstValue(position), context))[index] ?? null;
  },
  XLOOKUP([keyOperand, range, results, fallback, matchMode = 0, searchMode = 1]) {
    if ((matchMode ?? 0) !== 0 || (searchMode !== 1 && searchMode !== -1)) {
      throw createCellError("#VALUE!", "This replica supports only match_mode 0, and search_mode 1 and -1.");
    }
    const key = toScalar(getFirstValue(keyOperand));
    const isMatch = (value: Value): boolean => key !== null && value !== null && compareValues(value, key) === 0;
    const index = flattenOperand(range)[searchMode === 1 ? "findIndex" : "findLastIndex"](isMatch);
    if (index < 0) return fallback ?? createCellError("#N/A", "Did not find the value in XLOOKUP evaluation.");
    const matrix = toMatrix(results);
    return toMatrix(range).length > 1 ? [getItem(matrix, index + 1)] : matrix.map((row) => [getItem(row, index + 1)]);
  },
  INDEX([range, ...positions], context) {
    const matrix = toMatrix(range);
    const numbers = positions.map((position) => toNumber(getFirstValue(position), context));
    const [rowNumber, columnNumber] = matrix.length === 1 && numbers.length === 1 ? [1, ...numbers] : numbers;
    const selectedRows = rowNumber ? [getItem(matrix, rowNumber)] : matrix;
    return columnNumber ? selectedRows.map((row) => [getItem(row, columnNumber)]) : selectedRows;
  },
  FILTER([range, ...conditions]) {
    const flags = conditions.map(flattenOperand);
    if (flags.some((values) => values.length !== toMatrix(range).length)) {
      throw createCellError(
        "#N/A",
        "FILTER has mismatched range sizes. Each condition must have one value for each row.",
      );
    }
    const selectedRows = toMatrix(range).filter((_, index) => flags.every((values) => toBoolean(values[index])));
    return selectedRows.length > 0
      ? selectedRows
      : createCellError("#N/A", "No matches are found in FILTER evaluation.");
  },
  UNIQUE: ([range]) => [...new Map(toMatrix(range).map((row) => [JSON.stringify(row), row])).values()],
};

// The supported functions and operators. Formula.js computes them; this file converts arguments as Sheets does.
import * as formulajs from "@formulajs/formulajs";
import { compareValues, formatValue, isCellError, type Scalar, toSerialNumber } from "../cells.ts";
import {
  COMPARISONS,
  createConditionalFunctions,
  type FormulaFunction,
  getFirstValue,
  LOOKUP_FUNCTIONS,
} from "./lookups.ts";
import {
  broadcastOperands,
  createCellError,
  type FormulaContext,
  flattenOperand,
  joinTexts,
  type Operand,
  toBoolean,
  toMatrix,
  toNumber,
  toScalar,
  toStringValue,
  type Value,
} from "./values.ts";

type ScalarFunction = (values: Value[], context: FormulaContext) => Value;

/** Formula.js functions of single values, by the types of their parameters: `n` is a number, and `t` a text. */
const SCALAR_SIGNATURES = {
  "": "PI TRUE FALSE NA",
  n: "ABS INT SQRT EXP LN LOG10 SIGN EVEN ODD ISEVEN ISODD SIN COS TAN CHAR YEAR MONTH DAY HOUR MINUTE SECOND ISOWEEKNUM",
  nn: "ROUND ROUNDUP ROUNDDOWN TRUNC MOD POWER LOG QUOTIENT MROUND DAYS EDATE EOMONTH WEEKDAY WEEKNUM NETWORKDAYS",
  nnn: "DATE TIME YEARFRAC",
  nnnnn: "PMT FV PV NPER",
  nnt: "DATEDIF",
  t: "LEN LOWER UPPER PROPER TRIM CODE",
  tn: "LEFT RIGHT",
  tnn: "MID",
  tnnt: "REPLACE",
  tt: "EXACT",
  ttn: "FIND SEARCH",
  tttn: "SUBSTITUTE",
};

/** Work units of the functions whose cost is not proportional to the size of their arguments. */
const COSTS: Record<string, (values: Scalar[]) => number> = {
  NETWORKDAYS: ([start, end]) => 2 * Math.abs(Number(end ?? 0) - Number(start ?? 0)),
  SUBSTITUTE: ([text, pattern, replacement]) =>
    (String(text).length * String(replacement).length) / (String(pattern).length || 1) / 16,
  YEARFRAC: ([start, end]) => Math.abs(Number(end ?? 0) - Number(start ?? 0)) / 100,
};

/** Formula.js functions of a list of numbers. Text and empty cells in ranges are skipped. */
const AGGREGATE_NAMES = "SUM AVERAGE MIN MAX MEDIAN PRODUCT SUMSQ STDEVP STDEVS VARP VARS";

const MAX_PATTERN_CHARACTERS = 255;

function callLibrary(name: string, ...values: unknown[]): Value {
  let result: unknown;
  try {
    result = (formulajs as unknown as Record<string, (...values: unknown[]) => unknown>)[name]?.(...values);
  } catch {
    // Formula.js throws for some arguments that are missing or out of range.
    return createCellError("#VALUE!", `Invalid arguments to ${name}.`);
  }
  if (result instanceof Error) return createCellError(result.message);
  if (typeof result === "string") return joinTexts([result]);
  return result instanceof Date ? toSerialNumber(result.getTime()) : ((result as Value) ?? null);
}

function createLibraryFunction(name: string, signature: string): ScalarFunction {
  return (values, context) => {
    if (values.length > signature.length) throw createCellError("#N/A", `Wrong number of arguments to ${name}.`);
    const converted = values.map((value, index) =>
      signature[index] === "n" ? toNumber(value, context) : toStringValue(value),
    );
    context.budget.spend(COSTS[name]?.(converted) ?? 2);
    return callLibrary(name, ...converted);
  };
}

const listNumbers = (operands: Operand[], context: FormulaContext): number[] =>
  operands.flatMap((operand) =>
    Array.isArray(operand)
      ? flattenOperand(operand).filter((value): value is number => typeof toScalar(value) === "number")
      : toNumber(operand, context),
  );

const createAggregate =
  (name: string): FormulaFunction =>
  (operands, context) => {
    const numbers = listNumbers(operands, context);
    context.budget.spend(numbers.length / 2);
    return callLibrary(name, numbers);
  };

/** For a function of a list and one number, such as `LARGE`. */
const createOrderStatistic =
  (name: string): FormulaFunction =>
  ([range = null, parameter], context) => {
    const numbers = listNumbers([range], context);
    context.budget.spend(numbers.length * 2);
    return callLibrary(name, numbers, toNumber(getFirstValue(parameter), context));
  };

const listValues = (operands: Operand[]): Value[] => operands.flatMap(flattenOperand);

const listBooleans = (operands: Operand[]): boolean[] =>
  operands.flatMap((operand) =>
    Array.isArray(operand)
      ? flattenOperand(operand)
          .filter((value) => value !== null && typeof value !== "string")
          .map(toBoolean)
      : toBoolean(operand),
  );

function getLocalSerialNumber({ now, timeZone }: FormulaContext): number {
  return toSerialNumber(
    now + Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6,
  );
}

const createArithmetic =
  (compute: (left: number, right: number) => Value): ScalarFunction =>
  ([left, right], context) =>
    compute(toNumber(left, context), toNumber(right, context));

/** An empty cell compares as the other operand's zero value. Numbers compare to 15 digits. */
function compareOperands(left: Value | undefined, right: Value | undefined): number {
  const normalizeValue = (value: Scalar | null, other: Scalar | null): Scalar =>
    typeof value === "number"
      ? Number(value.toPrecision(15))
      : (value ?? (typeof other === "string" ? "" : typeof other === "boolean" ? false : 0));
  const [a, b] = [toScalar(left), toScalar(right)];
  return compareValues(normalizeValue(a, b), normalizeValue(b, a));
}

/** Returns the result that follows the first key of `pairs` that passes `test`, or a last, unpaired default. */
function selectCase(pairs: Value[], test: (key: Value) => boolean): Value {
  const index = pairs.findIndex((key, index) => index % 2 === 0 && (index === pairs.length - 1 || test(key)));
  return index < 0 ? createCellError("#N/A", "No match.") : (pairs[Math.min(index + 1, pairs.length - 1)] ?? null);
}

const isNotAvailable = (value: Value | undefined): boolean => isCellError(value) && value.error === "#N/A";

const concatenateValues = (values: Value[]): string => joinTexts(values.map(toStringValue));

const OPERATORS: Record<string, ScalarFunction> = {
  "+": createArithmetic((left, right) => left + right),
  "-": createArithmetic((left, right) => left - right),
  "*": createArithmetic((left, right) => left * right),
  "^": createArithmetic((left, right) => left ** right),
  "/": createArithmetic((left, right) =>
    right === 0 ? createCellError("#DIV/0!", "Function DIVIDE parameter 2 cannot be zero.") : left / right,
  ),
  "&": concatenateValues,
  ...Object.fromEntries(
    Object.entries(COMPARISONS).map(([operator, test]) => [operator, ([a, b]: Value[]) => test(compareOperands(a, b))]),
  ),
};

const SCALAR_FUNCTIONS: Record<string, ScalarFunction> = {
  ...Object.fromEntries(
    Object.entries(SCALAR_SIGNATURES).flatMap(([signature, names]) =>
      names.split(" ").map((name) => [name, createLibraryFunction(name, signature)]),
    ),
  ),
  CEILING: ([value = null, factor = 1], context) => createLibraryFunction("CEILING", "nn")([value, factor], context),
  FLOOR: ([value = null, factor = 1], context) => createLibraryFunction("FLOOR", "nn")([value, factor], context),
  IF: ([condition, ifTrue = null, ifFalse = false]) => (toBoolean(condition) ? ifTrue : ifFalse),
  IFS: (pairs) => selectCase(pairs, toBoolean),
  SWITCH: ([value, ...pairs]) => selectCase(pairs, (key) => compareOperands(value, key) === 0),
  CHOOSE: ([position, ...values], context) =>
    values[Math.trunc(toNumber(position, context)) - 1] ?? createCellError("#NUM!"),
  IFERROR: ([value = null, fallback = null]) => (isCellError(value) ? fallback : value),
  IFNA: ([value = null, fallback = null]) => (isNotAvailable(value) ? fallback : value),
  NOT: ([value]) => !toBoolean(value),
  ISBLANK: ([value]) => value === null,
  ISNUMBER: ([value]) => typeof value === "number",
  ISTEXT: ([value]) => typeof value === "string",
  ISERROR: ([value]) => isCellError(value),
  ISNA: ([value]) => isNotAvailable(value),
  CONCAT: concatenateValues,
  HYPERLINK: ([url = null, label = url]) => label,
  VALUE: ([value], context) => toNumber(value, context),
  DATEVALUE: ([value], context) => Math.floor(toNumber(value, context)),
  TEXT([value, pattern], { budget }) {
    const patternText = toStringValue(pattern);
    if (patternText.length > MAX_PATTERN_CHARACTERS) throw createCellError("#VALUE!", "The pattern is too long.");
    budget.spend(20);
    return joinTexts([formatValue(patternText, toScalar(value) ?? 0)]);
  },
  NOW: (_, context) => getLocalSerialNumber(context),
  TODAY: (_, context) => Math.floor(getLocalSerialNumber(context)),
};

const [SUMIF, SUMIFS] = createConditionalFunctions(createAggregate("SUM"));
const [AVERAGEIF, AVERAGEIFS] = createConditionalFunctions(createAggregate("AVERAGE"));

const RANGE_FUNCTIONS: Record<string, FormulaFunction> = {
  ...Object.fromEntries(
    AGGREGATE_NAMES.split(" ").map((name) => [name.replace(/^(STDEV|VAR)S$/, "$1"), createAggregate(name)]),
  ),
  ...LOOKUP_FUNCTIONS,
  SUMIF,
  SUMIFS,
  AVERAGEIF,
  AVERAGEIFS,
  MAXIFS: createConditionalFunctions(createAggregate("MAX"))[1],
  MINIFS: createConditionalFunctions(createAggregate("MIN"))[1],
  LARGE: createOrderStatistic("LARGE"),
  SMALL: createOrderStatistic("SMALL"),
  PERCENTILE: createOrderStatistic("PERCENTILEINC"),
  QUARTILE: createOrderStatistic("QUARTILEINC"),
  COUNT: (operands) => listValues(operands).filter((value) => typeof value === "number").length,
  COUNTA: (operands) => listValues(operands).filter((value) => value !== null).length,
  COUNTBLANK: (operands) => listValues(operands).filter((value) => (value ?? "") === "").length,
  COUNTUNIQUE: (operands) => new Set(listValues(operands).filter((value) => value !== null)).size,
  AND: (operands) => listBooleans(operands).every(Boolean),
  OR: (operands) => listBooleans(operands).some(Boolean),
  ROWS: ([range]) => toMatrix(range).length,
  COLUMNS: ([range]) => toMatrix(range)[0]?.length ?? 0,
  ARRAYFORMULA: ([operand = null]) => operand,
  CONCATENATE: (operands) => concatenateValues(listValues(operands)),
  JOIN: ([separator, ...operands]) =>
    joinTexts(listValues(operands).map(toStringValue), toStringValue(getFirstValue(separator))),
  TEXTJOIN([separator, ignoreEmpty, ...operands]) {
    const texts = listValues(operands).map(toStringValue);
    return joinTexts(
      toBoolean(getFirstValue(ignoreEmpty)) ? texts.filter(Boolean) : texts,
      toStringValue(getFirstValue(separator)),
    );
  },
  SUMPRODUCT(operands, { budget }) {
    const multiplyValues = (values: Value[]): number =>
      values.reduce((product: number, value) => product * (typeof toScalar(value) === "string" ? 0 : Number(value)), 1);
    const products = flattenOperand(broadcastOperands(operands, budget, multiplyValues));
    return products.reduce((sum: number, product) => sum + Number(toScalar(product)), 0);
  },
};

/** By upper-case name or by operator. */
export const FUNCTIONS = new Map<string, FormulaFunction>([
  ...Object.entries({ ...OPERATORS, ...SCALAR_FUNCTIONS }).map(([name, compute]): [string, FormulaFunction] => [
    name,
    (operands, context) => broadcastOperands(operands, context.budget, (values) => compute(values, context)),
  ]),
  ...Object.entries(RANGE_FUNCTIONS),
]);

// The values of expressions, and the conversions between their types.
import type { WorkBudget } from "../../../../service-kit/budget.ts";
import { type CellError, isCellError, MAX_CELL_CHARACTERS, parseTypedValue, type Scalar, toText } from "../cells.ts";

/** Null is an empty cell. */
export type Value = Scalar | CellError | null;

/** Rows of equal length. */
export type Matrix = Value[][];

export type Operand = Value | Matrix;

export interface FormulaContext {
  budget: WorkBudget;
  /** Epoch milliseconds. */
  now: number;
  timeZone: string;
}

/** Thrown inside a function, and caught as that function's result. It is no `Error`, which would capture a stack. */
export const createCellError = (error: string, message?: string): CellError => ({ error, message });

export function catchCellError<Result>(compute: () => Result): Result | CellError {
  try {
    return compute();
  } catch (thrown) {
    if (isCellError(thrown)) return thrown;
    throw thrown;
  }
}

export const toMatrix = (operand: Operand | undefined): Matrix =>
  Array.isArray(operand) ? operand : [[operand ?? null]];

export function flattenOperand(operand: Operand | undefined): Value[] {
  const values: Value[] = [];
  for (const row of toMatrix(operand)) for (const value of row) values.push(value);
  return values;
}

/** Throws `value` if it is an error. */
export function toScalar(value: Value | undefined): Scalar | null {
  if (isCellError(value)) throw value;
  return value ?? null;
}

export function toNumber(value: Value | undefined, { now }: FormulaContext): number {
  const scalar = toScalar(value);
  if (typeof scalar !== "string" || scalar === "") return Number(scalar);
  const parsed = parseTypedValue(scalar, now)?.value;
  if (typeof parsed === "number") return parsed;
  throw createCellError("#VALUE!", `'${scalar.slice(0, 100)}' is a text and cannot be coerced to a number.`);
}

export const toStringValue = (value: Value | undefined): string => toText(toScalar(value));

export function toBoolean(value: Value | undefined): boolean {
  const scalar = toScalar(value);
  if (typeof scalar !== "string" || scalar === "") return Boolean(scalar);
  if (/^(true|false)$/i.test(scalar)) return scalar.length === 4;
  throw createCellError("#VALUE!", `'${scalar.slice(0, 100)}' is a text and cannot be coerced to a boolean.`);
}

export function joinTexts(texts: string[], separator = ""): string {
  const length = texts.reduce((sum, text) => sum + text.length + separator.length, -separator.length);
  if (length <= MAX_CELL_CHARACTERS) return texts.join(separator);
  throw createCellError("#VALUE!", `Text result is longer than the limit of ${MAX_CELL_CHARACTERS} characters.`);
}

/** Applies `compute` to `operands`, or to each position of those that are matrices. A single row or column repeats. */
export function broadcastOperands(
  operands: Operand[],
  budget: WorkBudget,
  compute: (values: Value[]) => Value,
): Operand {
  const computeValue = (values: Value[]): Value => {
    budget.spend(values.reduce((sum: number, value) => sum + (typeof value === "string" ? value.length / 64 : 0), 1));
    const result = catchCellError(() => compute(values));
    return typeof result === "number" && !Number.isFinite(result) ? createCellError("#NUM!") : result;
  };
  if (!operands.some(Array.isArray)) return computeValue(operands as Value[]);
  const matrices = operands.map(toMatrix);
  const getItem = <Item>(items: Item[] | undefined, index: number): Item | undefined =>
    items?.[items.length === 1 ? 0 : index];
  const width = Math.max(...matrices.map((matrix) => matrix[0]?.length ?? 0));
  return Array.from({ length: Math.max(...matrices.map((matrix) => matrix.length)) }, (_, rowIndex) =>
    Array.from({ length: width }, (_, columnIndex) => {
      const values = matrices.map((matrix) => getItem(getItem(matrix, rowIndex), columnIndex));
      if (values.includes(undefined)) return createCellError("#N/A", "Array arguments are of different size.");
      return computeValue(values as Value[]);
    }),
  );
}

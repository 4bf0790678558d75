// Evaluates a spreadsheet's formulas. All work is charged to the request's budget, which bounds a recalculation.
import { type AstExpression, type CallExpression, parse, parseA1Ref } from "@borgar/fx";
import { LRUCache } from "lru-cache";
import { createInvalidError } from "../../common/errors.ts";
import { isEqual } from "../../common/patch.ts";
import { type Cell, getNumberFormat, type NumberFormat } from "../cells.ts";
import { fromReference, getHeight, getWidth } from "../ranges.ts";
import type { Sheet } from "../sheet.ts";
import type { SheetRange, Workbook } from "../workbook.ts";
import { FUNCTIONS } from "./functions.ts";
import { hasFormula, tokenizeFormula } from "./references.ts";
import {
  catchCellError,
  createCellError,
  type FormulaContext,
  type Matrix,
  type Operand,
  toMatrix,
  type Value,
} from "./values.ts";

const MAX_FORMULA_CHARACTERS = 8192;

/** Bounds the nesting of one expression, and so the call stack. */
const MAX_NESTING = 256;

/** A dependency that is reached at this nesting is evaluated first, from an empty call stack. */
const DEFERRAL_NESTING = 256;

const AGGREGATES = /^(SUM|AVERAGE|MIN|MAX|MEDIAN|PRODUCT|SUMSQ|STDEVP?|VARP?)$/;

const DATE_FORMAT = { type: "DATE", pattern: "M/d/yyyy" };
const RESULT_FORMATS: Record<string, NumberFormat> = {
  DATE: DATE_FORMAT,
  TODAY: DATE_FORMAT,
  EDATE: DATE_FORMAT,
  EOMONTH: DATE_FORMAT,
  NOW: { type: "DATE_TIME", pattern: "M/d/yyyy H:mm:ss" },
};

const PARSE_ERROR: AstExpression = { type: "ErrorLiteral", raw: "#ERROR!", value: "#ERROR!" };

const parsedFormulas = new LRUCache<string, AstExpression>({
  maxSize: 200_000,
  sizeCalculation: (_, formula) => formula.length + 1,
  memoMethod(formula) {
    try {
      return parse(tokenizeFormula(formula), { permitArrayRanges: true, permitArrayCalls: true }) ?? PARSE_ERROR;
    } catch {
      return PARSE_ERROR;
    }
  },
});

/** Returns true if the replica has all of the formula's functions, and it refers to no name, table or other file. */
export function isSelfContained(formula: string): boolean {
  const isSupported = ({ type, value }: { type: string; value: string }): boolean =>
    type === "func"
      ? FUNCTIONS.has(value.toUpperCase()) || /^(ROW|COLUMN)$/i.test(value)
      : !/named|structured|unknown/.test(type) && (type === "string" || !value.includes("["));
  return parsedFormulas.memo(formula) !== PARSE_ERROR && tokenizeFormula(formula).every(isSupported);
}

interface FormulaCell {
  sheet: Sheet;
  rowIndex: number;
  columnIndex: number;
  cell: Cell;
  state: "pending" | "evaluating" | "evaluated";
}

/** Unwinds the call stack, so that a long chain of references does not overflow it. */
class DeferredEvaluation {
  readonly dependency: FormulaCell;

  constructor(dependency: FormulaCell) {
    this.dependency = dependency;
  }
}

/** Stores the current result in each formula cell. Throws 400 for a new formula that uses an unsupported feature. */
export function recalculateFormulas(workbook: Workbook): void {
  if (workbook.sheets.some(({ hasFormulas }) => hasFormulas)) new Recalculation(workbook).evaluateAll();
}

const getPositionKey = (rowIndex: number, columnIndex: number): number => rowIndex * 2 ** 15 + columnIndex;

class Recalculation {
  readonly #workbook: Workbook;
  readonly #context: FormulaContext;
  readonly #formulaCells = new Map<Sheet, Map<number, FormulaCell>>();
  readonly #matrices = new Map<string, Matrix>();
  #nesting = 0;

  constructor(workbook: Workbook) {
    this.#workbook = workbook;
    this.#context = { ...workbook.context, timeZone: workbook.record.time_zone };
    for (const sheet of workbook.sheets.filter(({ hasFormulas }) => hasFormulas)) {
      const entries = sheet
        .listCells(sheet.clipBounds(), hasFormula)
        .map(([cell, rowIndex, columnIndex]): [number, FormulaCell] => [
          getPositionKey(rowIndex, columnIndex),
          { sheet, rowIndex, columnIndex, cell, state: "pending" },
        ]);
      this.#formulaCells.set(sheet, new Map(entries));
      sheet.hasFormulas = entries.length > 0;
      sheet.isVolatile = entries.some(([, { cell }]) => /\b(NOW|TODAY)\(/i.test(cell.formula as string));
    }
  }

  evaluateAll(): void {
    const stack = [...this.#formulaCells.values()].flatMap((cells) => [...cells.values()]).reverse();
    for (let next = stack.pop(); next; next = stack.pop()) {
      try {
        this.#nesting = 0;
        if (next.state !== "evaluated") this.#evaluateCell(next);
      } catch (thrown) {
        if (!(thrown instanceof DeferredEvaluation)) throw thrown;
        // `next` waits on the stack, where a reference back to it is still a cycle.
        next.state = "evaluating";
        stack.push(next, thrown.dependency);
      }
    }
  }

  #evaluateCell(formulaCell: FormulaCell): void {
    const { sheet, rowIndex, columnIndex, cell } = formulaCell;
    const formula = cell.formula as string;
    if (formula.length > MAX_FORMULA_CHARACTERS) {
      throw createInvalidError(`A formula has ${formula.length} characters; the maximum is ${MAX_FORMULA_CHARACTERS}.`);
    }
    this.#context.budget.spend(8 + formula.length / 2);
    const expression = parsedFormulas.memo(formula);
    let result: Matrix;
    try {
      formulaCell.state = "evaluating";
      result = toMatrix(this.#evaluate(expression, formulaCell));
    } finally {
      formulaCell.state = "pending";
    }
    let value = result[0]?.[0] ?? null;
    if (result.length > 1 || (result[0]?.length ?? 0) > 1) {
      value = this.#rejectUnsupported(formulaCell, "#VALUE!", "results of more than one cell");
    }
    if (typeof value === "number" && !Number.isFinite(value)) value = createCellError("#NUM!");
    // The round trip through JSON removes undefined fields, as storing does.
    if (typeof value === "object") value = JSON.parse(JSON.stringify(value));
    formulaCell.state = "evaluated";
    if (isEqual(value, cell.value)) return;
    const isNew = cell.value === undefined;
    const inferredFormat = cell.inferredFormat ?? (isNew ? this.#inferFormat(expression, sheet) : undefined);
    formulaCell.cell = { ...cell, value, inferredFormat };
    sheet.setCell(rowIndex, columnIndex, formulaCell.cell);
  }

  /** Rejects the request that enters the formula. For a stored formula, returns an error value instead. */
  #rejectUnsupported({ cell }: FormulaCell, error: string, feature: string): Value {
    const message = `This replica does not support ${feature}`;
    if (cell.value !== undefined) return createCellError(error, `${message}.`);
    throw createInvalidError(`${message}, in the formula ${cell.formula?.slice(0, 200)}`);
  }

  /** A sum, product or extreme has the number format of its first operand that has one, as in Sheets. */
  #inferFormat(expression: AstExpression | null, sheet: Sheet): NumberFormat | undefined {
    if (expression?.type === "ReferenceIdentifier") {
      const range = this.#resolveReference(expression.value, sheet);
      const cell = range?.sheet.getCell(range.bounds.startRowIndex ?? 0, range.bounds.startColumnIndex ?? 0);
      return cell && getNumberFormat(cell);
    }
    if (expression?.type !== "CallExpression" && expression?.type !== "BinaryExpression") return undefined;
    const name = expression.type === "CallExpression" ? expression.callee.name.toUpperCase() : expression.operator;
    if (!/^([-+*/]|SUM|AVERAGE|MIN|MAX|ROUND)$/.test(name)) return RESULT_FORMATS[name];
    const formats = expression.arguments
      .map((argument) => this.#inferFormat(argument, sheet))
      .filter((format) => format);
    const isUnitless = formats.length === 2 && (name === "/" || (name === "-" && formats[1]?.type.startsWith("DATE")));
    return isUnitless ? undefined : formats.find((format) => name !== "*" || format?.type !== "PERCENT");
  }

  /** @param expression - Null for an omitted argument. */
  #evaluate(expression: AstExpression | null, origin: FormulaCell): Operand {
    if (!expression) return null;
    if (this.#nesting >= DEFERRAL_NESTING + MAX_NESTING)
      return this.#rejectUnsupported(origin, "#ERROR!", "such deep nesting");
    this.#context.budget.spend(1);
    const nesting = this.#nesting++;
    const result = catchCellError(() => this.#evaluateNode(expression, origin));
    this.#nesting = nesting;
    return result;
  }

  #evaluateNode(expression: AstExpression, origin: FormulaCell): Operand {
    const evaluateAll = (expressions: AstExpression[]): Operand[] =>
      expressions.map((item) => this.#evaluate(item, origin));
    switch (expression.type) {
      case "Literal":
        return expression.value;
      case "ErrorLiteral":
        return createCellError(expression.value, expression === PARSE_ERROR ? "Formula parse error." : undefined);
      case "ReferenceIdentifier":
        return this.#readReference(expression.value, origin.sheet);
      case "ArrayExpression":
        return expression.elements.map((row) => evaluateAll(row).flatMap((operand) => toMatrix(operand).flat()));
      case "UnaryExpression": {
        const [operand = null] = evaluateAll(expression.arguments);
        if (expression.operator === "+") return operand;
        if (expression.operator === "-") return this.#callFunction("-", [0, operand], origin);
        return this.#callFunction(expression.operator === "%" ? "/" : expression.operator, [operand, 100], origin);
      }
      case "BinaryExpression":
        return this.#callFunction(expression.operator, evaluateAll(expression.arguments), origin);
      case "CallExpression":
        return this.#evaluateCall(expression, origin);
      default:
        return this.#rejectUnsupported(origin, "#NAME?", "LET and LAMBDA");
    }
  }

  #evaluateCall({ callee, arguments: expressions }: CallExpression, origin: FormulaCell): Operand {
    const name = String(callee.name).toUpperCase();
    const [first] = expressions;
    if (name === "ROW" || name === "COLUMN") {
      const bounds = first?.type === "ReferenceIdentifier" && this.#resolveReference(first.value, origin.sheet)?.bounds;
      if (first && !bounds) return createCellError("#N/A", "Argument must be a range.");
      const { startRowIndex = 0, startColumnIndex = 0 } = bounds || {
        startRowIndex: origin.rowIndex,
        startColumnIndex: origin.columnIndex,
      };
      return 1 + (name === "ROW" ? startRowIndex : startColumnIndex);
    }
    const operands = expressions.map((expression) => {
      const operand = this.#evaluate(expression, origin);
      // An aggregate skips the text of a referenced cell, but converts a text literal.
      const isCellReference = expression?.type === "ReferenceIdentifier" && !Array.isArray(operand);
      return isCellReference && AGGREGATES.test(name) ? [[operand]] : operand;
    });
    return this.#callFunction(name, operands, origin);
  }

  #callFunction(name: string, operands: Operand[], origin: FormulaCell): Operand {
    const compute = FUNCTIONS.get(name);
    if (!compute) return this.#rejectUnsupported(origin, "#NAME?", `the function or operator "${name}"`);
    for (const operand of operands) {
      if (Array.isArray(operand)) this.#context.budget.spend((operand.length * (operand[0]?.length ?? 0)) / 16);
    }
    const result = compute(operands, this.#context);
    return Array.isArray(result) && result.length === 1 && result[0]?.length === 1 ? (result[0][0] ?? null) : result;
  }

  #resolveReference(text: string, originSheet: Sheet): SheetRange | undefined {
    const reference = parseA1Ref(text, { allowTernary: true });
    if (!reference || "name" in reference) return reference && this.#workbook.findNamedRange(reference.name);
    const title = reference.context?.[0];
    const sheet = title ? this.#workbook.findSheetByTitle(title) : originSheet;
    return sheet && { sheet, bounds: fromReference(reference.range) };
  }

  #readReference(text: string, originSheet: Sheet): Operand {
    const range = this.#resolveReference(text, originSheet);
    if (!range) return createCellError(text.includes("!") ? "#REF!" : "#NAME?", `Unresolved reference '${text}'.`);
    const { sheet } = range;
    const bounds = sheet.clipBounds(range.bounds);
    const [height, width] = [getHeight(bounds), getWidth(bounds)];
    if (height * width <= 0) return null;
    if (height * width === 1) return this.#readCell(sheet, bounds.startRowIndex, bounds.startColumnIndex);
    return this.#matrices.getOrInsertComputed(`${sheet.record.gid} ${Object.values(bounds)}`, () => {
      this.#context.budget.spend((height * width) / 2);
      sheet.loadRows(bounds.startRowIndex, bounds.endRowIndex);
      return Array.from({ length: height }, (_, rowOffset) =>
        Array.from({ length: width }, (_, columnOffset) =>
          this.#readCell(sheet, bounds.startRowIndex + rowOffset, bounds.startColumnIndex + columnOffset),
        ),
      );
    });
  }

  #readCell(sheet: Sheet, rowIndex: number, columnIndex: number): Value {
    const formulaCell = this.#formulaCells.get(sheet)?.get(getPositionKey(rowIndex, columnIndex));
    if (!formulaCell) return sheet.getCell(rowIndex, columnIndex)?.value ?? null;
    if (formulaCell.state === "evaluating") throw createCellError("#REF!", "Circular dependency detected.");
    if (formulaCell.state === "pending") {
      if (this.#nesting >= DEFERRAL_NESTING) throw new DeferredEvaluation(formulaCell);
      this.#evaluateCell(formulaCell);
    }
    return formulaCell.cell.value ?? null;
  }
}

// A cell's content: how input is parsed, and how a value is displayed.
import { format, getFormatFromId, isDateFormat, parseValue } from "numfmt";
import { createInvalidError } from "../common/errors.ts";
import type { JsonObject } from "./tables.ts";

export type Scalar = string | number | boolean;

export interface CellError {
  /** The displayed text, such as `#REF!`. */
  error: string;
  message?: string;
}

export interface NumberFormat {
  type: string;
  pattern?: string;
}

/** Immutable, so that cells may share one object. */
export interface Cell {
  /** A literal, or the last result of `formula`. Null is a formula's empty result. */
  readonly value?: Scalar | CellError | null;
  readonly formula?: string;
  /** `formula` before its references were first adjusted. */
  readonly enteredFormula?: string;
  /** The format that typed input implied, such as that of "12%". */
  readonly inferredFormat?: NumberFormat;
  readonly note?: string;
  readonly format?: JsonObject & { numberFormat?: NumberFormat };
  readonly validation?: JsonObject;
}

export type ValueInputOption = "RAW" | "USER_ENTERED";

export const MAX_CELL_CHARACTERS = 50_000;

/** Spread over a cell, it removes the value and keeps the note, the format and the validation rule. */
export const NO_VALUE: Cell = {
  value: undefined,
  formula: undefined,
  enteredFormula: undefined,
  inferredFormat: undefined,
};

const DEFAULT_PATTERNS: Record<string, string> = {
  NUMBER: "#,##0.00",
  PERCENT: "0.00%",
  CURRENCY: '"$"#,##0.00',
  DATE: "M/d/yyyy",
  TIME: "h:mm:ss AM/PM",
  DATE_TIME: "M/d/yyyy H:mm:ss",
  SCIENTIFIC: "0.00E+00",
};

/** Sheets displays a typed date as it was typed. The first of these patterns that reproduces the input is used. */
const DATE_PATTERNS = [
  ...["yyyy-mm-dd", "m/d/yyyy", "mm/dd/yyyy", "yyyy/mm/dd", "m/d/yy", "mmm d, yyyy", "mmmm d, yyyy", ""].flatMap(
    (date) => ["", "h:mm", "hh:mm", "h:mm:ss", "hh:mm:ss", "h:mm AM/PM"].map((time) => `${date} ${time}`.trim()),
  ),
  ...["d mmm yyyy", "d mmmm yyyy", "mmm yyyy", "mmmm yyyy", "yyyy-mm", "mmm d", "mmmm d", "d mmm", "m/d", "m-d"],
].filter(Boolean);

/** numfmt's id for a date without a year. It takes that year from the host's clock. */
const YEARLESS_FORMAT_ID = 16;
const MAX_NUMBER_CHARACTERS = 64;
const UNIX_EPOCH_SERIAL = 25_569;
const DAY_MS = 86_400_000;

export const toSerialNumber = (epochMs: number): number => epochMs / DAY_MS + UNIX_EPOCH_SERIAL;

export const isCellError = (value: unknown): value is CellError =>
  typeof value === "object" && value !== null && "error" in value;

export const hasValue = (cell: Cell | undefined): boolean => cell?.value !== undefined || cell?.formula !== undefined;

/** Whether `cell` has a value, a note, a format or a validation rule. */
export const isStored = (cell: Cell): boolean => Object.values(cell).some((field) => field !== undefined);

export const getNumberFormat = (cell: Cell): NumberFormat | undefined =>
  cell.format?.numberFormat ?? cell.inferredFormat;

export function checkCellLength(text: string): void {
  if (text.length <= MAX_CELL_CHARACTERS) return;
  throw createInvalidError(
    `Your input contains more than the maximum of ${MAX_CELL_CHARACTERS} characters in a single cell.`,
  );
}

/**
 * Returns `cell` with `input` as its value. An empty string clears the value.
 *
 * @param now - Epoch milliseconds, for the year of a date that is typed without one.
 */
export function enterValue(cell: Cell | undefined, input: Scalar, option: ValueInputOption, now: number): Cell {
  const cleared = cell && { ...cell, ...NO_VALUE };
  if (typeof input === "number") return { ...cleared, value: input, inferredFormat: cell?.inferredFormat };
  if (typeof input === "boolean") return { ...cleared, value: input };
  checkCellLength(input);
  if (input === "") return { ...cleared };
  if (option === "RAW" || cell?.format?.numberFormat?.type === "TEXT") return { ...cleared, value: input };
  if (input.startsWith("'")) return { ...cleared, value: input.slice(1) };
  if (input.startsWith("=") && input.length > 1) {
    return { ...cleared, formula: input, inferredFormat: cell?.inferredFormat };
  }
  const { value = input, formatId } = parseTypedValue(input, now) ?? {};
  if (typeof value !== "number") return { ...cleared, value };
  return { ...cleared, value, inferredFormat: formatId ? inferFormat(input, value, formatId) : cell?.inferredFormat };
}

/** Parses a number, date, time or boolean as typed in the `en_US` locale. */
export function parseTypedValue(text: string, now: number): { value: Scalar; formatId?: number } | undefined {
  if (text.length > MAX_NUMBER_CHARACTERS) return undefined;
  const parsed = parseValue(text);
  if (typeof parsed?.value === "number" && !Number.isFinite(parsed.value)) return undefined;
  if (parsed?.formatId !== YEARLESS_FORMAT_ID) return parsed;
  const date = new Date((parsed.value - UNIX_EPOCH_SERIAL) * DAY_MS);
  return { ...parsed, value: toSerialNumber(date.setUTCFullYear(new Date(now).getUTCFullYear())) };
}

function inferFormat(input: string, value: number, formatId: number): NumberFormat {
  const libraryPattern = getFormatFromId(formatId, "en-US");
  if (isDateFormat(libraryPattern)) {
    const pattern = DATE_PATTERNS.find((candidate) => formatValue(candidate, value) === input) ?? libraryPattern;
    return { type: !pattern.includes("h") ? "DATE" : /[dy]/.test(pattern) ? "DATE_TIME" : "TIME", pattern };
  }
  // The library's currency patterns pad positive amounts and put negative ones in parentheses, unlike Sheets.
  const pattern = libraryPattern.replace(/_\).*/, "");
  const type = { $: "CURRENCY", "%": "PERCENT", E: "SCIENTIFIC" }[/[$%E]/.exec(pattern)?.[0] ?? ""] ?? "NUMBER";
  return { type, pattern };
}

export const formatValue = (pattern: string, value: Scalar): string =>
  format(pattern, value, { throws: false, nbsp: false, leap1900: false });

/** Returns the text of `value` in a cell that has no number format. */
export function toText(value: Cell["value"]): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value !== "number") return value?.error ?? "";
  const magnitude = Math.abs(value);
  if (magnitude >= 1e15 || (magnitude < 1e-6 && value !== 0)) return formatValue("General", value);
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(magnitude < 1e8 ? 10 : 15)));
}

export function getDisplayedText(cell: Cell | undefined): string {
  if (typeof cell?.value !== "number") return toText(cell?.value);
  const numberFormat = getNumberFormat(cell);
  const pattern = numberFormat && (numberFormat.pattern || DEFAULT_PATTERNS[numberFormat.type]);
  return pattern ? formatValue(pattern, cell.value) : toText(cell.value);
}

export interface RenderOptions {
  valueRenderOption?: "FORMATTED_VALUE" | "UNFORMATTED_VALUE" | "FORMULA";
  dateTimeRenderOption?: "SERIAL_NUMBER" | "FORMATTED_STRING";
}

/** Returns the item of a `ValueRange` for `cell`. */
export function renderCell(cell: Cell | undefined, options: RenderOptions): Scalar {
  const { valueRenderOption = "FORMATTED_VALUE", dateTimeRenderOption } = options;
  if (!cell || valueRenderOption === "FORMATTED_VALUE") return getDisplayedText(cell);
  if (valueRenderOption === "FORMULA" && cell.formula) return cell.formula;
  const { value } = cell;
  if (isCellError(value)) return value.message ? `${value.error} (${value.message})` : value.error;
  const isDateText = dateTimeRenderOption === "FORMATTED_STRING" && /DATE|TIME/.test(getNumberFormat(cell)?.type ?? "");
  return isDateText ? getDisplayedText(cell) : (value ?? "");
}

/** Orders values as a sort does: numbers, then text without regard to case, then booleans, then errors. */
export function compareValues(left: Scalar | CellError, right: Scalar | CellError): number {
  const typeOrder = ["number", "string", "boolean", "object"];
  if (typeof left !== typeof right) return typeOrder.indexOf(typeof left) - typeOrder.indexOf(typeof right);
  const [a, b] = typeof left === "string" ? [left.toLowerCase(), (right as string).toLowerCase()] : [left, right];
  return a < b ? -1 : a > b ? 1 : 0;
}

// Converts CSV and xlsx files, each into one spreadsheet.
import { parse } from "node:path";
import { stringifyA1Ref, translateFormulaToA1, translateFormulaToR1C1 } from "@borgar/fx";
import { readXlsx } from "hucre/xlsx";
import { LIMITS } from "../../protocol/limits.ts";
import { truncateText } from "../../protocol/text.ts";
import type { Fields } from "../sources.ts";
import { type ConvertedService, deriveId, type ExportContext } from "./context.ts";
import { findHeaderIndex, readCsv } from "./csv.ts";
import { type InputFile, withPath } from "./input-files.ts";

type XlsxSheet = Awaited<ReturnType<typeof readXlsx>>["sheets"][number];

type Tables = Record<"spreadsheets" | "sheets" | "rows" | "row_formats", Fields[]>;

interface Cell {
  value: string | number | boolean | null;
  formula?: string;
  /** A number format, such as `0.00%`. */
  pattern?: string;
  note?: string;
}

interface Grid {
  title: string;
  hidden?: boolean;
  rows: Cell[][];
}

const USER_ID = "user_1";
const MAX_CELL_CHARACTERS = 50_000;
/** With a new sheet's 1,000 rows, half of the cells that a spreadsheet may have. */
const MAX_COLUMN_COUNT = 5_000;

const NUMBER = /^(-?)([$€£¥]?)(\d+|\d{1,3}(?:,\d{3})+)(\.\d+)?(%?)$/;

const PERSON_HEADER =
  /\b((first|last|full|given|family|contact|employee|customer) ?name|surname|owner|assignee|manager|author|employee|contact|person|lead|rep)$/i;

export async function convertSpreadsheets(files: InputFile[], context: ExportContext): Promise<ConvertedService> {
  const { email, name } = context.getOwner();
  const users = [{ id: USER_ID, email, display_name: name }];
  const results: Tables[] = [];
  for (const [fileIndex, file] of files.entries()) {
    const { name: title, ext } = parse(file.name);
    const isWorkbook = ext.toLowerCase() === ".xlsx";
    const grids = isWorkbook
      ? await withPath(file.path, () => readWorkbook(file, context))
      : [await readCsvGrid(file, title)];
    const id = `1${deriveId(43, fileIndex)}`;
    const tables: Tables = { spreadsheets: [{ id, title, owner_id: USER_ID }], sheets: [], rows: [], row_formats: [] };
    for (const grid of grids) addSheet(tables, id, grid, context);
    const formulas = tables.rows.flatMap(({ formulas }) => formulas ?? []).filter(Boolean);
    if (formulas.length > 0 && !(await context.options.isValidSeed("sheets", { users, ...tables }))) {
      context.recordOmission(
        "formulas of workbooks that the replica cannot recalculate, whose values stay",
        formulas.length,
      );
      for (const row of tables.rows) row.formulas = undefined;
    }
    results.push(tables);
  }
  const names = ["spreadsheets", "sheets", "rows", "row_formats"] as const;
  const tables = Object.fromEntries(names.map((table) => [table, results.flatMap((result) => result[table])]));
  return { tables: { users, ...tables }, accounts: users };
}

function addSheet(tables: Tables, spreadsheet_id: string, { title, hidden, rows }: Grid, context: ExportContext): void {
  const sheet_id = `${spreadsheet_id}/${tables.sheets.length}`;
  const getValue = ({ value }: Cell): Cell["value"] => {
    if (typeof value !== "string" || value.length <= MAX_CELL_CHARACTERS) return value;
    context.recordOmission(`ends of cells over ${MAX_CELL_CHARACTERS} characters`);
    // Pseudonyms may lengthen the text.
    return truncateText(value, context.options.anonymizer ? MAX_CELL_CHARACTERS / 2 : MAX_CELL_CHARACTERS - 1);
  };
  const values = rows.map((row) => row.map(getValue));
  const candidateIndex = findHeaderIndex(values);
  const isHeader = rows[candidateIndex]?.every(({ value, formula }) => !formula && typeof (value ?? "") === "string");
  const headerIndex = isHeader ? candidateIndex : -1;
  const column_count = rows.reduce((width, { length }) => Math.max(width, length), 26);
  const headers = values[headerIndex];
  tables.sheets.push({
    id: sheet_id,
    spreadsheet_id,
    title,
    hidden,
    column_count,
    header_row: headerIndex + 1,
    headers,
  });
  if (headers && context.options.anonymizer) addPeople(headers, values.slice(headerIndex + 1), context);

  for (const [rowIndex, row] of rows.entries()) {
    if (rowIndex === headerIndex || row.every(isEmpty)) continue;
    const key = { sheet_id, id: rowIndex + 1 };
    const select = (getField: (cell: Cell) => unknown): unknown[] | undefined =>
      row.some(getField) ? row.map((cell) => getField(cell) ?? null) : undefined;
    const [formulas, notes] = [select(({ formula }) => formula), select(({ note }) => note)];
    context.addRow(tables.rows, { ...key, cells: values[rowIndex], formulas, notes });
    const formats = select(({ pattern }) => pattern && { numberFormat: { type: getFormatType(pattern), pattern } });
    if (formats) context.addRow(tables.row_formats, { ...key, formats });
  }
}

const isEmpty = ({ value, formula, note }: Cell): boolean => value === null && !formula && !note;

/** Only numbers, amounts and percentages are converted. Other values stay text as typed, so none becomes a formula or a misread date. */
async function readCsvGrid(file: InputFile, title: string): Promise<Grid> {
  const { rows, delimiter } = await readCsv(file);
  // A file with semicolons may have decimal commas, and then a point separates thousands.
  const hasDecimalCommas =
    delimiter !== "," && rows.some((row) => row.some((text) => /^-?[\d.]+,(\d\d?|\d{4,})$/.test(text)));
  const parseCell = (text: string): Cell => {
    const typed = hasDecimalCommas ? text.replace(/[.,]/g, (mark) => (mark === "," ? "." : ",")) : text;
    const [, sign, currency, whole = "", fraction = "", percent = ""] = NUMBER.exec(typed.trim()) ?? [];
    const digits = whole.replaceAll(",", "");
    // Leading zeros, and digits past the 15th, would be lost.
    if (!/^(0|[1-9]\d*)$/.test(digits) || digits.length + fraction.slice(1).length > 15) return { value: text || null };
    const pattern = `${currency ? `"${currency}"` : ""}${whole === digits ? "0" : "#,##0"}${fraction.replace(/\d/g, "0")}${percent}`;
    const value = Number(`${sign}${digits}${fraction}${percent && "e-2"}`);
    // Without a pattern, Sheets shows about ten digits.
    return { value, pattern: String(value) === typed.trim() && typed.length <= 10 ? undefined : pattern };
  };
  return { title, rows: rows.map((row) => row.map(parseCell)) };
}

async function readWorkbook(file: InputFile, context: ExportContext): Promise<Grid[]> {
  const { sheets, dateSystem } = await readXlsx(await file.read(), { readStyles: true, dates: "serial", sparse: true });
  return sheets.map((sheet) => {
    const { charts, images, pivotTables, merges, dataValidations, conditionalRules } = sheet;
    for (const items of [charts, images, pivotTables, merges, dataValidations, conditionalRules])
      context.recordOmission("charts, images, pivot tables, merges and rules of sheets", items?.length ?? 0);
    const getFormula = createFormulaReader();
    const rows: Cell[][] = [];
    for (const [address, source] of sheet.cells ?? []) {
      const [rowIndex, columnIndex] = address.split(",").map(Number) as [number, number];
      const { value: rawValue, style: { numFmt } = {}, comment } = source;
      const pattern = numFmt === "General" || numFmt === "@" ? undefined : numFmt;
      // Excel's 1904 system counts days from a later date than Sheets does.
      const isOffset =
        dateSystem === "1904" && typeof rawValue === "number" && getFormatType(pattern ?? "").startsWith("DATE");
      const value = rawValue instanceof Date ? rawValue.toISOString() : isOffset ? rawValue + 1462 : rawValue;
      const cell = { value, pattern, note: comment?.text, formula: getFormula(source, rowIndex, columnIndex) };
      if (isEmpty(cell)) continue;
      if (rowIndex < LIMITS.templateRows && columnIndex < MAX_COLUMN_COUNT) {
        rows[rowIndex] ??= [];
        rows[rowIndex][columnIndex] = cell;
      } else context.recordOmission(`cells past row ${LIMITS.templateRows} or column ${MAX_COLUMN_COUNT}`);
    }
    const denseRows = Array.from(rows, (row = []) => Array.from(row, (cell = { value: null }) => cell));
    return { title: sheet.name, hidden: sheet.hidden || sheet.veryHidden, rows: denseRows };
  });
}

type XlsxCell = NonNullable<ReturnType<NonNullable<XlsxSheet["cells"]>["get"]>>;

/** Excel stores a filled formula once, in its first cell. The returned function must be called in row order. */
function createFormulaReader(): (cell: XlsxCell, rowIndex: number, columnIndex: number) => string | undefined {
  const sharedFormulas = new Map<number, string>();
  return ({ formula, formulaSharedIndex: index, formulaType }, top, left) => {
    if (formulaType === "array") return undefined;
    const own = formula ? `=${formula.replace(/_xl(fn|ws)\./g, "")}` : undefined;
    if (index === undefined) return own;
    const address = stringifyA1Ref({ range: { top, left } });
    if (own) sharedFormulas.set(index, translateFormulaToR1C1(own, address));
    const shared = sharedFormulas.get(index);
    return own ?? (shared && translateFormulaToA1(shared, address));
  };
}

function getFormatType(pattern: string): string {
  const codes = pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "");
  const [hasDate, hasTime] = [/[yd]/i.test(codes), /[hs]/i.test(codes)];
  if (hasDate || hasTime) return hasDate ? (hasTime ? "DATE_TIME" : "DATE") : "TIME";
  return codes.includes("%") ? "PERCENT" : "NUMBER";
}

/** A column has people's names if its header says so. "Name" alone does only beside a column of addresses. */
function addPeople(headers: unknown[], rows: unknown[][], context: ExportContext): void {
  const texts = headers.map((header) =>
    String(header ?? "")
      .replaceAll("_", " ")
      .trim(),
  );
  const hasEmails = texts.some((header) => /e-?mail/i.test(header));
  for (const [index, header] of texts.entries()) {
    if (!PERSON_HEADER.test(header) && !(hasEmails && /^name$/i.test(header))) continue;
    for (const row of rows) if (typeof row[index] === "string") context.addPerson(row[index]);
  }
}

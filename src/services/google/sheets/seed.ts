// Builds a seed's typed cells, layouts and formula results from the columns that an author writes.
import { fromCol } from "@borgar/fx";
import type { Row } from "../../../protocol/diff.ts";
import { HttpError } from "../../../protocol/http-error.ts";
import { BudgetExceededError, WorkBudget } from "../../../service-kit/budget.ts";
import { ServiceError } from "../../../service-kit/errors.ts";
import type { Seed } from "../../../service-kit/service.ts";
import { createInvalidError } from "../common/errors.ts";
import { enterValue, type Scalar } from "./cells.ts";
import { isSelfContained } from "./formulas/recalculate.ts";
import { createBounds } from "./ranges.ts";
import { getColumnNames } from "./row-records.ts";
import { MAX_COUNTS, type Sheet } from "./sheet.ts";
import { extendGrid } from "./structure.ts";
import type { Dimension, NamedRangeRecord, rowFormats, rows, SheetRecord, SpreadsheetRecord } from "./tables.ts";
import { Workbook } from "./workbook.ts";

type RowRecord = typeof rows.$inferSelect & Partial<typeof rowFormats.$inferSelect>;

/** A seed has no clock. This gives a year to dates without one, and the stored results of TODAY and NOW. */
const SEED_TIME = Date.UTC(2025, 0, 1);
const SEED_WORK_UNITS = 20_000_000;

/** Fills in the ids and positions that follow from the order of the rows. */
export function normalizeSeed(seed: Seed): void {
  const sheetsById = new Map<unknown, Row>();
  for (const siblings of Map.groupBy(seed.sheets ?? [], (sheet) => sheet.spreadsheet_id).values()) {
    for (const [index, sheet] of siblings.entries()) {
      sheet.index ??= index;
      sheet.gid ??= index;
      sheet.title ??= `Sheet${index + 1}`;
      sheet.id ??= `${sheet.spreadsheet_id}/${sheet.gid}`;
      sheetsById.set(sheet.id, sheet);
    }
  }
  // A row may name its sheet by a unique title, or omit the only sheet.
  const sheetsByTitle = Map.groupBy(sheetsById.values(), ({ title }) => title);
  for (const row of seed.rows?.filter(({ sheet_id }) => !sheetsById.has(sheet_id)) ?? []) {
    const [sheet, other] = row.sheet_id === undefined ? sheetsById.values() : (sheetsByTitle.get(row.sheet_id) ?? []);
    if (sheet && !other) row.sheet_id = sheet.id;
  }
  for (const [sheetId, sheetRows] of Map.groupBy(seed.rows ?? [], (row) => row.sheet_id)) {
    const sheet = sheetsById.get(sheetId);
    let lastId = Number(sheet?.header_row ?? 1);
    for (const row of sheetRows) {
      row.id ??= row.row_number ?? lastId + 1;
      row.row_number ??= row.id;
      row.spreadsheet_id ??= sheet?.spreadsheet_id;
      lastId = Math.max(lastId, Number(row.id));
    }
  }
}

/**
 * A sheet that has a `layout`, and a row that has `data`, come from a stored template or an environment, and are
 * complete. A test's setup may add sheets and rows to them.
 */
export function completeSeed(seed: Seed): void {
  const groupRows = <Item>(table: string, column: string) =>
    Map.groupBy(seed[table] ?? [], (row) => row[column]) as Map<unknown, Item[]>;
  const sheetsBySpreadsheet = groupRows<SheetRecord>("sheets", "spreadsheet_id");
  const namedRangesBySpreadsheet = groupRows<NamedRangeRecord>("named_ranges", "spreadsheet_id");
  const recordsBySheet = ["rows", "row_formats"].map((table) => groupRows<RowRecord>(table, "sheet_id"));
  const listRows = ({ id }: SheetRecord): RowRecord[] => recordsBySheet.flatMap((records) => records.get(id) ?? []);
  const getKey = (row: Row): string => `${row.id} ${row.sheet_id}`;
  const [rowRecords, formatRecords] = [seed.rows, seed.row_formats].map(
    (records = []) => new Map(records.filter(({ data }) => data).map((row) => [getKey(row), row])),
  ) as [Map<string, Row>, Map<string, Row>];
  const context = { budget: new WorkBudget(SEED_WORK_UNITS), now: SEED_TIME };
  for (const spreadsheet of (seed.spreadsheets ?? []) as SpreadsheetRecord[]) {
    const records = (sheetsBySpreadsheet.get(spreadsheet.id) ?? []).toSorted((a, b) => a.index - b.index);
    try {
      if (records.length === 0) throw createInvalidError("it needs at least one row in sheets");
      if (records.every((record) => record.layout && listRows(record).every(({ data }) => data))) continue;
      const workbook = new Workbook(spreadsheet, context);
      workbook.namedRanges.items.push(...(namedRangesBySpreadsheet.get(spreadsheet.id) ?? []));
      for (const record of records) addSeededSheet(workbook, record, listRows(record));
      for (const { row, rowFormat } of workbook.flushChanges()) {
        const key = getKey(row);
        if (row.data) rowRecords.set(key, { ...row, row_number: rowRecords.get(key)?.row_number ?? row.row_number });
        if (rowFormat.data) formatRecords.set(key, rowFormat);
      }
    } catch (error) {
      if (!(error instanceof ServiceError || error instanceof BudgetExceededError)) throw error;
      throw new HttpError(400, `spreadsheet "${spreadsheet.id}": ${error.message}`);
    }
  }
  seed.rows = [...rowRecords.values()];
  seed.row_formats = [...formatRecords.values()];
}

function addSeededSheet(workbook: Workbook, record: SheetRecord, sheetRows: RowRecord[]): void {
  const isStored = record.layout !== null;
  const listNames = (row: RowRecord): string[] => Object.keys({ ...row.cells, ...row.formulas });
  const givenHeaders = record.header_row === 0 ? [] : (record.headers ?? [...new Set(sheetRows.flatMap(listNames))]);
  if (!Array.isArray(givenHeaders)) throw createInvalidError(`the headers of sheet "${record.id}" must be a list`);
  const headers = givenHeaders.map((header) => String(header ?? ""));
  const isCountValid = (count: number, dimension: Dimension): boolean => count >= 1 && count <= MAX_COUNTS[dimension];
  if (
    !isCountValid(record.row_count, "ROWS") ||
    !isCountValid(record.column_count, "COLUMNS") ||
    record.header_row < 0
  ) {
    throw createInvalidError(
      `sheet "${record.id}" must have 1 to ${MAX_COUNTS.ROWS} rows, 1 to ${MAX_COUNTS.COLUMNS} columns and a header_row of at least 0`,
    );
  }
  if (!isStored) record.headers = null;
  const sheet = workbook.addSheet(record);
  extendGrid(sheet, createBounds(0, 0, record.header_row, headers.length));
  for (const [index, header] of isStored ? [] : headers.entries()) {
    sheet.setCell(record.header_row - 1, index, enterValue(undefined, header, "RAW", SEED_TIME));
  }
  const names = getColumnNames(sheet.getIds("COLUMNS"), headers);
  const columnIndexes = new Map(names.values().map((name, index) => [name, index]));
  for (const { id, data } of sheetRows) if (data) sheet.restoreRow(id, data);
  // Once rows have been inserted or moved, an id is no row number, and new rows follow the last one.
  const areIdsRowNumbers = sheet.getIds("ROWS").every((id, index) => id === index + 1);
  let nextIndex = areIdsRowNumbers ? 0 : sheet.readCells(sheet.clipBounds()).length;
  const rowIndexes = new Map<number, number>();
  const newRows = sheetRows.filter(({ data }) => !data);
  const rowCount = areIdsRowNumbers
    ? newRows.reduce((count, { id }) => Math.max(count, id), 0)
    : nextIndex + newRows.length;
  extendGrid(sheet, createBounds(0, 0, rowCount));
  for (const row of newRows) {
    const rowIndex = areIdsRowNumbers ? row.id - 1 : rowIndexes.getOrInsertComputed(row.id, () => nextIndex++);
    setSeededCells(sheet, row, rowIndex, columnIndexes);
  }
}

function setSeededCells(sheet: Sheet, row: RowRecord, rowIndex: number, columnIndexes: Map<string, number>): void {
  const createRowError = (problem: string): ServiceError =>
    createInvalidError(`row ${row.id} of sheet "${row.sheet_id}": ${problem}`);
  if (row.id < 1) throw createRowError("id must be at least 1");
  for (const column of ["cells", "formulas", "notes", "formats", "validations"] as const) {
    const fields = row[column] ?? {};
    if (typeof fields !== "object") throw createRowError(`${column} must be an object by header, or a list`);
    for (const [name, field] of Object.entries(fields).filter(([, field]) => field !== null)) {
      const letterIndex = /^[A-Z]{1,3}$/.test(name) ? fromCol(name) : undefined;
      const index = Array.isArray(fields) ? Number(name) : (columnIndexes.get(name) ?? letterIndex);
      if (index === undefined || index >= sheet.record.column_count)
        throw createRowError(`no column is named "${name}"`);
      const isObjectExpected = column === "formats" || column === "validations";
      if ((typeof field === "object") !== isObjectExpected) {
        throw createRowError(
          `${column}.${name} must be ${isObjectExpected ? "an object" : "text, a number or a boolean"}`,
        );
      }
      const cell = sheet.getCell(rowIndex, index);
      // An imported workbook gives each formula's saved result too.
      if (column === "formulas" && cell?.value !== undefined && !isSelfContained(String(field))) continue;
      const option = column === "formulas" ? "USER_ENTERED" : sheet.record.value_input_option;
      const updated =
        column === "cells" || column === "formulas"
          ? enterValue(cell, field as Scalar, option, SEED_TIME)
          : { ...cell, [column.slice(0, -1)]: isObjectExpected ? field : String(field) };
      sheet.setCell(rowIndex, index, updated);
    }
  }
}

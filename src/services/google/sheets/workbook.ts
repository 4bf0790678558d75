import { getQuotedTableName, type Store } from "../../../service-kit/store.ts";
import { createInvalidError } from "../common/errors.ts";
import { getChangedColumns } from "../common/patch.ts";
import { recalculateFormulas } from "./formulas/recalculate.ts";
import { parseBounds } from "./ranges.ts";
import { RecordList } from "./record-list.ts";
import { Sheet, type SheetContext } from "./sheet.ts";
import {
  developerMetadata,
  type GridBounds,
  namedRanges,
  protectedRanges,
  rowFormats,
  rows,
  type SheetRecord,
  type SpreadsheetRecord,
  sheets,
  spreadsheets,
} from "./tables.ts";

export const MAX_CELL_COUNT = 10_000_000;
const MAX_SHEET_COUNT = 200;

export interface WorkbookContext extends SheetContext {
  /** Epoch milliseconds. */
  now: number;
}

/** A rectangle of a sheet, as a request gave it: its bounds may be absent or outside the grid. */
export interface SheetRange {
  sheet: Sheet;
  bounds: GridBounds;
}

/** One spreadsheet during one request. `save` recalculates its formulas and writes what changed. */
export class Workbook {
  readonly record: SpreadsheetRecord;
  readonly context: WorkbookContext;
  /** In tab order. */
  readonly sheets: Sheet[];
  readonly namedRanges: RecordList<typeof namedRanges>;
  readonly protectedRanges: RecordList<typeof protectedRanges>;
  readonly metadata: RecordList<typeof developerMetadata>;
  readonly #sheetRecords: RecordList<typeof sheets>;
  readonly #savedRecord: SpreadsheetRecord;

  constructor(record: SpreadsheetRecord, context: WorkbookContext) {
    this.record = record;
    this.context = context;
    this.#savedRecord = { ...record };
    this.#sheetRecords = new RecordList(sheets, record.id, context.store);
    this.namedRanges = new RecordList(namedRanges, record.id, context.store);
    this.protectedRanges = new RecordList(protectedRanges, record.id, context.store);
    this.metadata = new RecordList(developerMetadata, record.id, context.store);
    this.sheets = this.#sheetRecords.items
      .toSorted((a, b) => a.index - b.index)
      .map((item) => new Sheet(item, context));
  }

  /** @param gid - The API's `sheetId`, or a seeded alias. An absent id is 0, as in all of Google's protobuf APIs. */
  getSheet(gid: number | string = 0): Sheet {
    const sheet = this.sheets.find(({ record }) => record.gid === gid || record.alias === gid);
    if (!sheet) throw createInvalidError(`No grid with id: ${gid}`);
    return sheet;
  }

  getSheetByRecordId(id: string): Sheet {
    return this.sheets.find(({ record }) => record.id === id) as Sheet;
  }

  findSheetByTitle(title: string): Sheet | undefined {
    const lowerCaseTitle = title.toLowerCase();
    return this.sheets.find(({ record }) => record.title.toLowerCase() === lowerCaseTitle);
  }

  findNamedRange(name: string): SheetRange | undefined {
    const record = this.namedRanges.items.find((item) => item.name.toLowerCase() === name.toLowerCase());
    return record && { sheet: this.getSheetByRecordId(record.sheet_id), bounds: record.range };
  }

  resolveGridRange({ sheetId, ...bounds }: GridBounds & { sheetId?: number | string } = {}): SheetRange {
    return { sheet: this.getSheet(sheetId), bounds };
  }

  /** Resolves `Title!A1:B2`, a title, a named range, or cells of the first visible sheet. Quotes are optional. */
  resolveA1Range(text: string): SheetRange {
    const findSheet = (name: string): Sheet | undefined => {
      const title = /^'(.*)'$/s.exec(name)?.[1]?.replaceAll("''", "'") ?? name;
      return this.findSheetByTitle(title) ?? this.sheets.find(({ record }) => record.alias === title);
    };
    const separatorIndex = text.lastIndexOf("!");
    const suffix = text.slice(separatorIndex + 1);
    const sheet =
      separatorIndex < 0 ? this.sheets.find(({ record }) => !record.hidden) : findSheet(text.slice(0, separatorIndex));
    const bounds = parseBounds(suffix);
    const titledSheet = findSheet(text);
    // A title such as Q1 is also a cell's name. Unquoted, it is the cell, as in Sheets.
    const isInGrid = bounds && (bounds.startColumnIndex ?? 0) < (sheet?.record.column_count ?? 0);
    if (sheet && bounds && (isInGrid || !titledSheet)) return { sheet, bounds };
    const range = (sheet && this.findNamedRange(suffix)) ?? (titledSheet && { sheet: titledSheet, bounds: {} });
    if (!range) throw createInvalidError(`Unable to parse range: ${text}`);
    return range;
  }

  /** Throws 400 if a sheet other than `owner` has `title`. */
  checkSheetTitle(title: string, owner?: Sheet): void {
    if ((this.findSheetByTitle(title) ?? owner) === owner) return;
    throw createInvalidError(`A sheet with the name "${title}" already exists. Please enter another name.`);
  }

  addSheet(record: SheetRecord): Sheet {
    this.checkSheetTitle(record.title);
    if (this.sheets.length >= MAX_SHEET_COUNT) {
      throw createInvalidError(`A spreadsheet can have at most ${MAX_SHEET_COUNT} sheets.`);
    }
    if (this.sheets.some((sheet) => sheet.record.gid === record.gid)) {
      throw createInvalidError(`A sheet with the id ${record.gid} already exists.`);
    }
    const sheet = new Sheet(record, this.context);
    this.#sheetRecords.items.push(record);
    this.sheets.splice(record.index, 0, sheet);
    this.renumberSheets();
    return sheet;
  }

  removeSheet(sheet: Sheet): void {
    const { id } = sheet.record;
    this.sheets.splice(this.sheets.indexOf(sheet), 1);
    this.renumberSheets();
    this.#sheetRecords.removeItems((record) => record.id === id);
    for (const list of [this.namedRanges, this.protectedRanges, this.metadata]) {
      list.removeItems((record: { sheet_id: string | null }) => record.sheet_id === id);
    }
    for (const table of [rows, rowFormats]) this.context.store?.delete(table, { sheet_id: id });
  }

  renumberSheets(): void {
    for (const [index, sheet] of this.sheets.entries()) sheet.record.index = index;
  }

  /** Recalculates the formulas, and returns the records of the rows that changed. */
  flushChanges(): ReturnType<Sheet["flushChanges"]> {
    const cellCount = this.sheets.reduce((sum, { record }) => sum + record.row_count * record.column_count, 0);
    if (cellCount > MAX_CELL_COUNT) {
      throw createInvalidError(
        `This action would increase the number of cells in the workbook above the limit of ${MAX_CELL_COUNT} cells.`,
      );
    }
    recalculateFormulas(this);
    return this.sheets.flatMap((sheet) => (sheet.isModified ? sheet.flushChanges() : []));
  }

  save(): void {
    const store = this.context.store as Store;
    const changes = this.flushChanges();
    store.update(spreadsheets, { id: this.record.id }, getChangedColumns(this.#savedRecord, this.record));
    for (const list of [this.#sheetRecords, this.namedRanges, this.protectedRanges, this.metadata]) list.save();
    for (const { row, rowFormat, isMoved } of changes) {
      const { sheet_id, id, row_number, ...columns } = row;
      if (!row.data) store.delete(rows, { sheet_id, id });
      else if (!hasRecord(store, rows, row)) store.insert(rows, row);
      else store.update(rows, { sheet_id, id }, isMoved ? { ...columns, row_number } : columns);
      const { formats, validations, data } = rowFormat;
      if (!hasRecord(store, rowFormats, row)) {
        if (data) store.insert(rowFormats, rowFormat);
      } else if (data) store.update(rowFormats, { sheet_id, id }, { formats, validations, data });
      else store.delete(rowFormats, { sheet_id, id });
    }
  }
}

function hasRecord(
  store: Store,
  table: typeof rows | typeof rowFormats,
  key: { sheet_id: string; id: number },
): boolean {
  const sql = `SELECT 1 FROM ${getQuotedTableName(table)} WHERE sheet_id = ? AND id = ?`;
  return store.query(sql, key.sheet_id, key.id).length > 0;
}

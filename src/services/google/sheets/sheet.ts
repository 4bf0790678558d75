import type { WorkBudget } from "../../../service-kit/budget.ts";
import { getQuotedTableName, type Store } from "../../../service-kit/store.ts";
import { createInvalidError } from "../common/errors.ts";
import { type Cell, getDisplayedText, hasValue } from "./cells.ts";
import { type Bounds, formatA1, getHeight, getWidth } from "./ranges.ts";
import {
  type ColumnNames,
  decodeCells,
  decodeIds,
  encodeCells,
  encodeIds,
  getColumnNames,
  type RowCells,
} from "./row-records.ts";
import { type Dimension, type GridBounds, type JsonObject, rowFormats, rows, type SheetRecord } from "./tables.ts";

export const MAX_COUNTS = { ROWS: 500_000, COLUMNS: 18_278 };

/** Work units for each cell that is written. */
const CELL_WRITE_UNITS = 3;

export interface SheetContext {
  /** Absent while a seed is completed: all rows are then in memory. */
  store?: Store;
  budget: WorkBudget;
}

/**
 * One sheet during one request. It reads rows on demand and buffers writes until `flushChanges`.
 *
 * Rows and columns have stable ids, and `record.layout` lists them in grid order. So inserting a row rewrites no other.
 */
export class Sheet {
  readonly record: SheetRecord;
  /** Whether cells or the layout have changed since `flushChanges`. */
  isModified = false;
  hasFormulas: boolean;
  /** Whether a formula reads the clock. */
  isVolatile: boolean;
  readonly #context: SheetContext;
  readonly #ids: Partial<Record<Dimension, number[]>> = {};
  readonly #rows = new Map<number, RowCells>();
  readonly #dirtyRowIds = new Set<number>();
  readonly #movedRowIds = new Set<number>();
  #isFullyLoaded: boolean;
  #savedHeaderId: number | undefined;

  /** @param record - Updated in place. A record without a `layout` is a new, empty sheet. */
  constructor(record: SheetRecord, context: SheetContext) {
    this.record = record;
    this.#context = context;
    this.isModified = !record.layout;
    this.#isFullyLoaded = !record.layout || !context.store;
    record.layout ??= { ROWS: [[1, record.row_count]], COLUMNS: [[1, record.column_count]], hasFormulas: false };
    this.hasFormulas = record.layout.hasFormulas;
    this.isVolatile = record.layout.isVolatile ?? false;
  }

  getIds(dimension: Dimension): readonly number[] {
    if (!this.#ids[dimension]) {
      this.#context.budget.spend(this.getCount(dimension) / 32);
      this.#ids[dimension] = decodeIds(this.record.layout?.[dimension] ?? []);
      if (dimension === "ROWS") this.#savedHeaderId = this.#ids.ROWS?.[this.record.header_row - 1];
    }
    return this.#ids[dimension];
  }

  getCount(dimension: Dimension): number {
    return dimension === "ROWS" ? this.record.row_count : this.record.column_count;
  }

  /** Fills in the absent bounds, and cuts `bounds` off at the edges of the grid. The result may be empty. */
  clipBounds(bounds: GridBounds = {}): Bounds {
    const { row_count, column_count } = this.record;
    return {
      startRowIndex: Math.min(bounds.startRowIndex ?? 0, row_count),
      endRowIndex: Math.min(bounds.endRowIndex ?? row_count, row_count),
      startColumnIndex: Math.min(bounds.startColumnIndex ?? 0, column_count),
      endColumnIndex: Math.min(bounds.endColumnIndex ?? column_count, column_count),
    };
  }

  /** Like `clipBounds`, but throws 400 if `bounds` starts outside the grid. */
  checkBounds(bounds: GridBounds): Bounds {
    const { title, row_count, column_count } = this.record;
    const { startRowIndex = 0, startColumnIndex = 0 } = bounds;
    if (startRowIndex < row_count && startColumnIndex < column_count) return this.clipBounds(bounds);
    const { endRowIndex = startRowIndex + 1, endColumnIndex = startColumnIndex + 1 } = bounds;
    const range = formatA1(title, { startRowIndex, startColumnIndex, endRowIndex, endColumnIndex });
    throw createInvalidError(
      `Range (${range}) exceeds grid limits. Max rows: ${row_count}, max columns: ${column_count}`,
    );
  }

  /** Reads the rows from `startIndex` to `endIndex` with one query for each table. */
  loadRows(startIndex = 0, endIndex = this.record.row_count): void {
    if (!this.#isFullyLoaded) this.#loadRowsById(this.getIds("ROWS").slice(startIndex, endIndex));
  }

  #loadRowsById(ids: readonly number[]): void {
    const missingIds = this.#isFullyLoaded ? [] : ids.filter((id) => !this.#rows.has(id));
    if (missingIds.length === 0) return;
    // A full load needs no entry for an empty row, since `#isFullyLoaded` then covers it.
    this.#isFullyLoaded = ids.length === this.record.row_count;
    if (!this.#isFullyLoaded) for (const id of missingIds) this.#rows.set(id, new Map());
    const runs = JSON.stringify(encodeIds(missingIds.sort((a, b) => a - b)));
    for (const table of [rows, rowFormats]) {
      const sql = `SELECT t.id, t.data FROM json_each(?) AS run CROSS JOIN ${getQuotedTableName(table)} AS t
        WHERE t.sheet_id = ? AND t.id BETWEEN run.value ->> 0 AND run.value ->> 1`;
      for (const { id, data } of this.#context.store?.query<{ id: number; data: string }>(sql, runs, this.record.id) ??
        []) {
        this.#context.budget.spend(data.length / 64);
        this.restoreRow(id, JSON.parse(data));
      }
    }
  }

  /** Adds the cells of a stored `data` column to the row `id`, without marking it as changed. */
  restoreRow(id: number, data: JsonObject): void {
    decodeCells(data, this.#rows.getOrInsert(id, new Map()));
  }

  /** Charges the request's budget for visiting `cellCount` cells. */
  chargeCells(cellCount: number): void {
    this.#context.budget.spend(cellCount / 4);
  }

  /** Returns undefined for an empty cell, and outside the grid. */
  getCell(rowIndex: number, columnIndex: number): Cell | undefined {
    return this.#getRow(rowIndex)?.get(this.getIds("COLUMNS")[columnIndex] as number);
  }

  /** Returns the rows of `bounds`, without the trailing cells and rows that `isPresent` rejects. */
  readCells(bounds: Bounds, isPresent: (cell: Cell) => boolean = hasValue): (Cell | undefined)[][] {
    this.loadRows(bounds.startRowIndex, bounds.endRowIndex);
    const columnIds = this.getIds("COLUMNS").slice(bounds.startColumnIndex, bounds.endColumnIndex);
    const result = this.getIds("ROWS")
      .slice(bounds.startRowIndex, bounds.endRowIndex)
      .map((rowId) => {
        const row = this.#rows.get(rowId);
        this.chargeCells((row?.size ? 1 + columnIds.length : 1) / 4);
        const cells = row?.size ? columnIds.map((id) => row.get(id)) : [];
        cells.length = cells.findLastIndex((cell) => cell && isPresent(cell)) + 1;
        return cells;
      });
    result.length = result.findLastIndex((cells) => cells.length > 0) + 1;
    return result;
  }

  /** Lists the cells of `bounds` that `isPresent` accepts. */
  listCells(
    bounds: Bounds,
    isPresent: (cell: Cell) => boolean = hasValue,
  ): [Cell, rowIndex: number, columnIndex: number][] {
    return this.readCells(bounds, isPresent).flatMap((cells, rowOffset) =>
      cells.flatMap((cell, columnOffset): [Cell, number, number][] =>
        cell && isPresent(cell)
          ? [[cell, bounds.startRowIndex + rowOffset, bounds.startColumnIndex + columnOffset]]
          : [],
      ),
    );
  }

  setCell(rowIndex: number, columnIndex: number, cell: Cell): void {
    this.#context.budget.spend(CELL_WRITE_UNITS + (typeof cell.value === "string" ? cell.value.length / 64 : 0));
    // A format is an object that many cells share in memory, but that each of them stores.
    if (cell.format || cell.validation || cell.note) this.#context.budget.spend(JSON.stringify(cell).length / 16);
    const rowId = this.getIds("ROWS")[rowIndex] as number;
    const row = this.#getRow(rowIndex) ?? this.#rows.getOrInsert(rowId, new Map());
    row.set(this.getIds("COLUMNS")[columnIndex] as number, cell);
    this.#dirtyRowIds.add(rowId);
    this.hasFormulas ||= cell.formula !== undefined;
    this.isModified = true;
  }

  /** Replaces each cell of `bounds` with the result of `update`. */
  updateCells(bounds: Bounds, update: (cell: Cell, rowOffset: number, columnOffset: number) => Cell): void {
    this.loadRows(bounds.startRowIndex, bounds.endRowIndex);
    for (let rowOffset = 0; rowOffset < getHeight(bounds); rowOffset++) {
      for (let columnOffset = 0; columnOffset < getWidth(bounds); columnOffset++) {
        const position = [bounds.startRowIndex + rowOffset, bounds.startColumnIndex + columnOffset] as const;
        this.setCell(...position, update(this.getCell(...position) ?? {}, rowOffset, columnOffset));
      }
    }
  }

  /** Deletes `deleteCount` rows or columns at `startIndex`, and inserts `insertCount` empty ones there. */
  spliceDimension(dimension: Dimension, startIndex: number, deleteCount: number, insertCount: number): void {
    const ids = this.getIds(dimension);
    if (ids.length - deleteCount + insertCount > MAX_COUNTS[dimension]) {
      throw createInvalidError(`A sheet can have at most ${MAX_COUNTS[dimension]} ${dimension.toLowerCase()}.`);
    }
    const deletedIds = ids.slice(startIndex, startIndex + deleteCount);
    if (dimension === "COLUMNS" && deleteCount > 0) this.#markRowsDirty(new Set(deletedIds));
    if (dimension === "ROWS") {
      this.loadRows(startIndex, startIndex + deleteCount);
      for (const id of deletedIds) if (this.#rows.get(id)?.size) this.#dirtyRowIds.add(id);
    }
    const usedIds = [...ids, ...(this.record.layout?.[dimension].map(([, lastId]) => lastId) ?? [])];
    const firstId = usedIds.reduce((maxId, id) => Math.max(maxId, id)) + 1;
    const insertedIds = Array.from({ length: insertCount }, (_, offset) => firstId + offset);
    this.#setIds(dimension, ids.slice(0, startIndex).concat(insertedIds, ids.slice(startIndex + deleteCount)));
  }

  /**
   * @param ids - A permutation of `getIds(dimension)`.
   * @param movedIds - The rows whose `row_number` is updated.
   */
  reorderDimension(dimension: Dimension, ids: number[], movedIds: readonly number[]): void {
    this.#setIds(dimension, ids);
    if (dimension === "COLUMNS") return;
    this.#loadRowsById(movedIds);
    for (const id of movedIds.filter((id) => this.#rows.get(id)?.size)) {
      this.#movedRowIds.add(id);
      this.#dirtyRowIds.add(id);
    }
  }

  /** Updates `record`, and returns the records of the rows that changed. */
  flushChanges() {
    const { record } = this;
    const [rowIds, columnIds] = [this.getIds("ROWS"), this.getIds("COLUMNS")];
    const headerBounds = this.clipBounds({ startRowIndex: record.header_row - 1, endRowIndex: record.header_row });
    const headers = record.header_row > 0 ? (this.readCells(headerBounds)[0]?.map(getDisplayedText) ?? []) : [];
    const columnNames = getColumnNames(columnIds, headers);
    const headerId = rowIds[record.header_row - 1];
    this.#markRenamedColumns(columnNames, headerId);
    record.headers = headers;
    record.layout = {
      ROWS: encodeIds(rowIds),
      COLUMNS: encodeIds(columnIds),
      hasFormulas: this.hasFormulas,
      isVolatile: this.isVolatile,
    };

    const rowNumbers = new Map<number, number>();
    for (const [index, id] of rowIds.entries()) if (this.#dirtyRowIds.has(id)) rowNumbers.set(id, index + 1);
    const changes = Array.from(this.#dirtyRowIds, (id) => {
      const rowNumber = rowNumbers.get(id);
      const { content, formatting } = encodeCells((rowNumber && this.#rows.get(id)) || new Map(), columnNames);
      const key = { sheet_id: record.id, id };
      const position = {
        spreadsheet_id: record.spreadsheet_id,
        row_number: rowNumber ?? 0,
        is_header: id === headerId,
      };
      return {
        row: { ...key, ...position, ...content },
        rowFormat: { ...key, ...formatting },
        isMoved: this.#movedRowIds.has(id),
      };
    });
    this.#dirtyRowIds.clear();
    this.#movedRowIds.clear();
    this.#savedHeaderId = headerId;
    this.isModified = false;
    return changes;
  }

  #getRow(rowIndex: number): RowCells | undefined {
    const id = this.getIds("ROWS")[rowIndex];
    if (id === undefined) return undefined;
    if (!this.#isFullyLoaded && !this.#rows.has(id)) this.loadRows(rowIndex, rowIndex + 1);
    return this.#rows.get(id);
  }

  #setIds(dimension: Dimension, ids: number[]): void {
    const { record } = this;
    this.#context.budget.spend(ids.length / 8);
    if (dimension === "ROWS" && record.header_row > 0) {
      // The header stays with its row, unless that is empty or deleted.
      const hasHeaders = this.#getRow(record.header_row - 1)
        ?.values()
        .some(hasValue);
      const headerIndex = hasHeaders ? ids.indexOf(this.getIds("ROWS")[record.header_row - 1] as number) : -1;
      record.header_row = headerIndex + 1 || Math.min(record.header_row, ids.length);
    }
    this.#ids[dimension] = ids;
    record[dimension === "ROWS" ? "row_count" : "column_count"] = ids.length;
    this.isModified = true;
  }

  #markRenamedColumns(columnNames: ColumnNames, headerId: number | undefined): void {
    const savedNames = getColumnNames(decodeIds(this.record.layout?.COLUMNS ?? []), this.record.headers ?? []);
    const renamedIds = [...savedNames].filter(([id, name]) => (columnNames.get(id) ?? name) !== name);
    if (renamedIds.length > 0) this.#markRowsDirty(new Set(renamedIds.map(([id]) => id)));
    if (headerId === this.#savedHeaderId) return;
    this.loadRows();
    for (const id of [headerId, this.#savedHeaderId]) if (id && this.#rows.get(id)?.size) this.#dirtyRowIds.add(id);
  }

  /** Marks each row that has a cell in one of `columnIds`. */
  #markRowsDirty(columnIds: Set<number>): void {
    this.loadRows();
    this.#context.budget.spend(this.#rows.size);
    for (const [id, row] of this.#rows) if (!columnIds.isDisjointFrom(row)) this.#dirtyRowIds.add(id);
  }
}

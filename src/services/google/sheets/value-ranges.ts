// Reads, writes, appends and clears the values of a range.
import { toCol } from "@borgar/fx";
import { createInvalidError } from "../common/errors.ts";
import {
  enterValue,
  hasValue,
  NO_VALUE,
  type RenderOptions,
  renderCell,
  type Scalar,
  type ValueInputOption,
} from "./cells.ts";
import { checkEditable, type Session } from "./context.ts";
import { type Bounds, createBounds, formatA1, getHeight, getWidth } from "./ranges.ts";
import { omitIfEmpty } from "./resources.ts";
import type { Sheet } from "./sheet.ts";
import { extendGrid } from "./structure.ts";
import type { Dimension } from "./tables.ts";
import type { SheetRange } from "./workbook.ts";

export interface ValueInput {
  majorDimension?: Dimension;
  /** Null leaves a cell as it is. */
  values?: (Scalar | null)[][];
}

export interface WriteResult {
  sheet: Sheet;
  /** The rectangle of the input. It is empty if there were no values. */
  bounds: Bounds;
  /** The cells that were written. */
  positions: [rowIndex: number, columnIndex: number][];
}

function trimEnd<Item>(items: Item[], isPresent: (item: Item) => boolean): Item[] {
  return items.slice(0, items.findLastIndex(isPresent) + 1);
}

export function readValueRange(
  { sheet, bounds }: SheetRange,
  { majorDimension = "ROWS", ...options }: RenderOptions & { majorDimension?: Dimension },
): object {
  const clipped = sheet.checkBounds(bounds);
  let lines = sheet.readCells(clipped).map((cells) => cells.map((cell) => renderCell(cell, options)));
  if (majorDimension === "COLUMNS") {
    const columns: Scalar[][] = [];
    for (const [rowOffset, row] of lines.entries()) {
      for (const [columnOffset, value] of row.entries()) {
        columns[columnOffset] ??= [];
        if (value !== "") columns[columnOffset][rowOffset] = value;
      }
    }
    sheet.chargeCells(columns.reduce((sum, column) => sum + column.length, 0));
    lines = columns.map((column) => Array.from(column, (value) => value ?? ""));
  }
  return {
    range: formatA1(sheet.record.title, clipped),
    majorDimension,
    values: omitIfEmpty(trimEnd(lines, (line) => line.length > 0)),
  };
}

export function measureInput({ values = [], majorDimension }: ValueInput): [height: number, width: number] {
  const length = values.reduce((maxLength, line) => Math.max(maxLength, line.length), 0);
  return majorDimension === "COLUMNS" ? [length, values.length] : [values.length, length];
}

/** Writes `input` from the top left of the range. Throws 400 if it overflows a range of more than one cell. */
export function writeValues(
  session: Session,
  { sheet, bounds }: SheetRange,
  input: ValueInput,
  option: ValueInputOption,
): WriteResult {
  const start = sheet.checkBounds(bounds);
  const [height, width] = measureInput(input);
  const target = createBounds(start.startRowIndex, start.startColumnIndex, height, width);
  const { endRowIndex = Number.POSITIVE_INFINITY, endColumnIndex = Number.POSITIVE_INFINITY } = bounds;
  const isSingleCell = endRowIndex === start.startRowIndex + 1 && endColumnIndex === start.startColumnIndex + 1;
  if (!isSingleCell && (target.endRowIndex > endRowIndex || target.endColumnIndex > endColumnIndex)) {
    const overflow =
      target.endRowIndex > endRowIndex ? `row [${endRowIndex + 1}]` : `column [${toCol(endColumnIndex)}]`;
    throw createInvalidError(
      `Requested writing within range [${formatA1(sheet.record.title, start)}], but tried writing to ${overflow}`,
    );
  }
  extendGrid(sheet, target);
  sheet.loadRows(target.startRowIndex, target.endRowIndex);
  const positions: WriteResult["positions"] = [];
  for (const [lineIndex, line] of (input.values ?? []).entries()) {
    for (const [itemIndex, value] of line.entries()) {
      if (value === null) continue;
      const [rowOffset, columnOffset] =
        input.majorDimension === "COLUMNS" ? [itemIndex, lineIndex] : [lineIndex, itemIndex];
      const [rowIndex, columnIndex] = [target.startRowIndex + rowOffset, target.startColumnIndex + columnOffset];
      checkEditable(session, { sheet, bounds: createBounds(rowIndex, columnIndex) });
      sheet.setCell(
        rowIndex,
        columnIndex,
        enterValue(sheet.getCell(rowIndex, columnIndex), value, option, session.context.now),
      );
      positions.push([rowIndex, columnIndex]);
    }
  }
  return { sheet, bounds: target, positions };
}

/** Returns the A1 notation of what was cleared. */
export function clearValues(session: Session, range: SheetRange): string {
  const { sheet } = range;
  const bounds = sheet.checkBounds(range.bounds);
  checkEditable(session, range);
  for (const [cell, ...position] of sheet.listCells(bounds)) sheet.setCell(...position, { ...cell, ...NO_VALUE });
  return formatA1(sheet.record.title, bounds);
}

/** Returns the table to which `append` adds rows: the block of adjacent values around the last value in `bounds`. */
export function findTable(sheet: Sheet, bounds: Bounds): Bounds | undefined {
  const searchedRows = sheet.readCells(bounds);
  const lastRow = searchedRows.at(-1);
  if (!lastRow) return undefined;
  sheet.loadRows();
  const table = createBounds(
    bounds.startRowIndex + searchedRows.length - 1,
    bounds.startColumnIndex + lastRow.length - 1,
  );
  const hasValueIn = ({ startRowIndex, endRowIndex, startColumnIndex, endColumnIndex }: Bounds): boolean => {
    for (let rowIndex = startRowIndex; rowIndex < endRowIndex; rowIndex++) {
      for (let columnIndex = startColumnIndex; columnIndex < endColumnIndex; columnIndex++) {
        sheet.chargeCells(1);
        if (hasValue(sheet.getCell(rowIndex, columnIndex))) return true;
      }
    }
    return false;
  };
  // Each edge includes the two corners, since diagonal neighbours are adjacent too.
  const hasValueInRow = (index: number): boolean =>
    hasValueIn(createBounds(index, table.startColumnIndex - 1, 1, getWidth(table) + 2));
  const hasValueInColumn = (index: number): boolean =>
    hasValueIn(createBounds(table.startRowIndex - 1, index, getHeight(table) + 2, 1));
  for (let area = 0; area !== getHeight(table) * getWidth(table);) {
    area = getHeight(table) * getWidth(table);
    while (hasValueInColumn(table.startColumnIndex - 1)) table.startColumnIndex--;
    while (hasValueInColumn(table.endColumnIndex)) table.endColumnIndex++;
    while (hasValueInRow(table.startRowIndex - 1)) table.startRowIndex--;
    while (hasValueInRow(table.endRowIndex)) table.endRowIndex++;
  }
  return table;
}

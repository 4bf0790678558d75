// Requests that copy, move, sort and merge cells.
import { z } from "zod";
import { createInvalidError } from "../../common/errors.ts";
import { type Cell, compareValues, isStored, NO_VALUE } from "../cells.ts";
import { checkEditable, type Session } from "../context.ts";
import { recalculateFormulas } from "../formulas/recalculate.ts";
import { adjustReferences, offsetFormula, offsetRange } from "../formulas/references.ts";
import {
  type Bounds,
  containsBounds,
  createBounds,
  fromReference,
  getHeight,
  getWidth,
  intersectsBounds,
} from "../ranges.ts";
import { omitIfEmpty } from "../resources.ts";
import { gridCoordinateSchema, gridRangeSchema, indexSchema } from "../schemas.ts";
import type { Sheet } from "../sheet.ts";
import { extendGrid } from "../structure.ts";
import type { Workbook } from "../workbook.ts";
import { defineRequest, resolveEditableRange } from "./request.ts";

const MAX_MERGE_COUNT = 10_000;

/** What each `pasteType` makes of the `target` cell. */
const PASTE_TYPES = {
  PASTE_NORMAL: (_, source) => source,
  PASTE_NO_BORDERS: (target, source) => ({
    ...source,
    format: source.format && { ...source.format, borders: target.format?.borders },
  }),
  PASTE_VALUES: (target, { value, inferredFormat }) => ({
    ...target,
    ...NO_VALUE,
    value: value ?? undefined,
    inferredFormat,
  }),
  PASTE_FORMULA: (target, { value, formula, inferredFormat }) => ({
    ...target,
    ...NO_VALUE,
    value,
    formula,
    inferredFormat,
  }),
  PASTE_FORMAT: (target, { format }) => ({ ...target, format }),
  PASTE_DATA_VALIDATION: (target, { validation }) => ({ ...target, validation }),
} satisfies Record<string, (target: Cell, source: Cell) => Cell>;

const pasteTypeSchema = z.enum(Object.keys(PASTE_TYPES) as (keyof typeof PASTE_TYPES)[]).default("PASTE_NORMAL");

export const sortSpecsSchema = z
  .array(
    z.strictObject({
      dimensionIndex: indexSchema.default(0),
      sortOrder: z.enum(["ASCENDING", "DESCENDING"]).default("ASCENDING"),
    }),
  )
  .max(100);

function offsetCell(sheet: Sheet, cell: Cell | undefined, rowOffset: number, columnOffset: number): Cell {
  if (!cell?.formula) return cell ?? {};
  sheet.chargeCells(4 * cell.formula.length);
  return { ...cell, formula: offsetFormula(cell.formula, rowOffset, columnOffset), enteredFormula: undefined };
}

/** Brings the results of formulas up to date with the earlier requests of the batch. */
function refreshResults(workbook: Workbook): void {
  if (workbook.sheets.some(({ isModified }) => isModified)) recalculateFormulas(workbook);
}

/** Sorts the rows of `bounds`. Empty cells come last in either order. */
export function sortRows(
  workbook: Workbook,
  sheet: Sheet,
  bounds: Bounds,
  sortSpecs: z.output<typeof sortSpecsSchema>,
): void {
  const { startRowIndex, startColumnIndex, endColumnIndex } = bounds;
  const invalidSpec = sortSpecs.find(
    ({ dimensionIndex }) => dimensionIndex < startColumnIndex || dimensionIndex >= endColumnIndex,
  );
  if (invalidSpec) throw createInvalidError(`The sort column ${invalidSpec.dimensionIndex} is outside the range.`);
  refreshResults(workbook);
  const rows = sheet.readCells(bounds);
  sheet.chargeCells(rows.length * Math.log2(rows.length + 1) * sortSpecs.length);
  const order = [...rows.keys()].sort((a, b) => {
    for (const { dimensionIndex, sortOrder } of sortSpecs) {
      const [left = null, right = null] = [a, b].map(
        (offset) => rows[offset]?.[dimensionIndex - startColumnIndex]?.value,
      );
      const result =
        left === null || right === null
          ? Number(left === null) - Number(right === null)
          : compareValues(left, right) * (sortOrder === "ASCENDING" ? 1 : -1);
      if (result !== 0) return result;
    }
    return 0;
  });
  const rowBounds = { startRowIndex, endRowIndex: startRowIndex + rows.length };
  const storedRows = sheet.readCells(sheet.clipBounds(rowBounds), isStored);
  const isOutside = (cell: Cell | undefined, index: number): boolean =>
    cell !== undefined && isStored(cell) && (index < startColumnIndex || index >= endColumnIndex);
  // If the range holds whole rows, they move with their ids, and a diff shows only their new row numbers.
  const movesWholeRows = !storedRows.some((cells) => cells.some(isOutside));
  if (movesWholeRows) {
    const ids = sheet.getIds("ROWS");
    const sortedIds = ids.map((id, index) => ids[startRowIndex + (order[index - startRowIndex] ?? Number.NaN)] ?? id);
    sheet.reorderDimension(
      "ROWS",
      sortedIds,
      sortedIds.filter((id, index) => id !== ids[index]),
    );
  }
  for (const [newOffset, oldOffset] of order.entries()) {
    const width = Math.min(
      endColumnIndex,
      Math.max(storedRows[oldOffset]?.length ?? 0, storedRows[newOffset]?.length ?? 0),
    );
    for (let columnIndex = startColumnIndex; columnIndex < width && newOffset !== oldOffset; columnIndex++) {
      const cell = storedRows[oldOffset]?.[columnIndex];
      if (movesWholeRows && !cell?.formula) continue;
      const enteredFormula = cell?.enteredFormula ?? cell?.formula;
      sheet.setCell(startRowIndex + newOffset, columnIndex, {
        ...offsetCell(sheet, cell, newOffset - oldOffset, 0),
        enteredFormula,
      });
    }
  }
}

/** Removes the merges inside `bounds`. Throws 400 if `bounds` holds only part of one. */
function removeMerges(sheet: Sheet, bounds: Bounds): void {
  const { overlapping = [], others } = Object.groupBy(sheet.record.merges ?? [], (merge) =>
    intersectsBounds(merge, bounds) ? "overlapping" : "others",
  );
  sheet.chargeCells(8 * (sheet.record.merges?.length ?? 0));
  if (!overlapping.every((merge) => containsBounds(bounds, merge))) {
    throw createInvalidError("You must select all cells in a merged range to merge or unmerge them.");
  }
  sheet.record.merges = others ?? null;
}

export function mergeCells(sheet: Sheet, bounds: Bounds, mergeType = "MERGE_ALL"): void {
  removeMerges(sheet, bounds);
  const { startRowIndex, startColumnIndex } = bounds;
  const [height, width] = [getHeight(bounds), getWidth(bounds)];
  const [isByRow, isByColumn] = [mergeType === "MERGE_ROWS", mergeType === "MERGE_COLUMNS"];
  const count = isByRow ? height : isByColumn ? width : 1;
  if (count + (sheet.record.merges?.length ?? 0) > MAX_MERGE_COUNT)
    throw createInvalidError(`A sheet can have at most ${MAX_MERGE_COUNT} merges.`);
  const merges = Array.from({ length: count }, (_, offset) =>
    createBounds(
      startRowIndex + (isByRow ? offset : 0),
      startColumnIndex + (isByColumn ? offset : 0),
      isByRow ? 1 : height,
      isByColumn ? 1 : width,
    ),
  ).filter((merge) => getHeight(merge) * getWidth(merge) > 1);
  for (const merge of merges) {
    // Only the first value stays, in the top left cell.
    const cells = sheet.listCells(merge);
    for (const [cell, ...position] of cells) sheet.setCell(...position, { ...cell, ...NO_VALUE });
    if (cells[0]) sheet.setCell(merge.startRowIndex, merge.startColumnIndex, cells[0][0]);
  }
  sheet.record.merges = omitIfEmpty([...(sheet.record.merges ?? []), ...merges]) ?? null;
}

function pasteCells(session: Session, sheet: Sheet, bounds: Bounds, update: Parameters<Sheet["updateCells"]>[1]): void {
  checkEditable(session, { sheet, bounds });
  extendGrid(sheet, bounds);
  sheet.updateCells(bounds, update);
}

export const rearrangementRequests = {
  sortRange: defineRequest(
    { range: gridRangeSchema, sortSpecs: sortSpecsSchema.min(1) },
    (session, { range, sortSpecs }) => {
      const { sheet, bounds } = resolveEditableRange(session, range);
      sortRows(session.workbook, sheet, bounds, sortSpecs);
    },
  ),
  mergeCells: defineRequest(
    { range: gridRangeSchema, mergeType: z.enum(["MERGE_ALL", "MERGE_COLUMNS", "MERGE_ROWS"]).optional() },
    (session, { range, mergeType }) => {
      const { sheet, bounds } = resolveEditableRange(session, range);
      mergeCells(sheet, bounds, mergeType);
    },
  ),
  unmergeCells: defineRequest({ range: gridRangeSchema }, (session, { range }) => {
    const { sheet, bounds } = resolveEditableRange(session, range);
    removeMerges(sheet, bounds);
  }),
  copyPaste: defineRequest(
    {
      source: gridRangeSchema,
      destination: gridRangeSchema,
      pasteType: pasteTypeSchema,
      pasteOrientation: z.enum(["NORMAL", "TRANSPOSE"]).optional(),
    },
    (session, input) => {
      if (input.pasteType === "PASTE_VALUES") refreshResults(session.workbook);
      const source = session.workbook.resolveGridRange(input.source);
      const sourceBounds = source.sheet.checkBounds(source.bounds);
      const sourceRows = source.sheet.readCells(sourceBounds, isStored);
      const { sheet, bounds } = resolveEditableRange(session, input.destination);
      const orientPair = (a: number, b: number): [number, number] =>
        input.pasteOrientation === "TRANSPOSE" ? [b, a] : [a, b];
      const [height, width] = orientPair(getHeight(sourceBounds), getWidth(sourceBounds));
      // The source repeats as often as it fits whole into the destination, and is pasted at least once.
      const getExtent = (available: number, size: number): number =>
        size && size * Math.max(1, Math.floor(available / size));
      const target = createBounds(
        bounds.startRowIndex,
        bounds.startColumnIndex,
        getExtent(getHeight(bounds), height),
        getExtent(getWidth(bounds), width),
      );
      pasteCells(session, sheet, target, (cell, rowOffset, columnOffset) => {
        const [sourceRow, sourceColumn] = orientPair(rowOffset % height, columnOffset % width);
        const rowDistance = target.startRowIndex + rowOffset - sourceBounds.startRowIndex - sourceRow;
        const columnDistance = target.startColumnIndex + columnOffset - sourceBounds.startColumnIndex - sourceColumn;
        return PASTE_TYPES[input.pasteType](
          cell,
          offsetCell(sheet, sourceRows[sourceRow]?.[sourceColumn], rowDistance, columnDistance),
        );
      });
    },
  ),
  cutPaste: defineRequest(
    { source: gridRangeSchema, destination: gridCoordinateSchema, pasteType: pasteTypeSchema },
    (session, input) => {
      if (input.pasteType === "PASTE_VALUES") refreshResults(session.workbook);
      const source = resolveEditableRange(session, input.source);
      const { sheetId, rowIndex = 0, columnIndex = 0 } = input.destination;
      const { sheet } = resolveEditableRange(session, { sheetId, ...createBounds(rowIndex, columnIndex) });
      const { startRowIndex, startColumnIndex } = source.bounds;
      // References follow the cells that they point to.
      adjustReferences(session.workbook, source.sheet, (reference) => {
        if (!containsBounds(source.bounds, fromReference(reference.range))) return reference;
        const range = offsetRange(reference.range, rowIndex - startRowIndex, columnIndex - startColumnIndex, true);
        return range && { range, context: sheet === source.sheet ? reference.context : [sheet.record.title] };
      });
      const sourceRows = source.sheet.readCells(source.bounds, isStored);
      for (const [, ...position] of source.sheet.listCells(source.bounds, isStored))
        source.sheet.setCell(...position, {});
      const target = createBounds(rowIndex, columnIndex, getHeight(source.bounds), getWidth(source.bounds));
      pasteCells(session, sheet, target, (cell, rowOffset, columnOffset) =>
        PASTE_TYPES[input.pasteType](cell, sourceRows[rowOffset]?.[columnOffset] ?? {}),
      );
    },
  ),
};

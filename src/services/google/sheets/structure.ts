// Inserts, deletes and moves rows and columns, and adjusts everything that refers to them.
import { createInvalidError } from "../common/errors.ts";
import { adjustReferences } from "./formulas/references.ts";
import {
  DIMENSIONS,
  fromReference,
  getHeight,
  getSpan,
  getWidth,
  mapBounds,
  type Span,
  type SpanMapping,
} from "./ranges.ts";
import { omitIfEmpty } from "./resources.ts";
import type { Sheet } from "./sheet.ts";
import type { Dimension, GridBounds } from "./tables.ts";
import type { Workbook } from "./workbook.ts";

const FROZEN_COUNT_COLUMNS = { ROWS: "frozen_row_count", COLUMNS: "frozen_column_count" } as const;

/** Appends rows and columns until the grid contains `bounds`. */
export function extendGrid(sheet: Sheet, bounds: Required<GridBounds>): void {
  for (const dimension of DIMENSIONS) {
    const count = sheet.getCount(dimension);
    const [, end] = getSpan(bounds, dimension);
    if (end > count) sheet.spliceDimension(dimension, count, 0, end - count);
  }
}

/** @param sourceIndex - The row or column, before the insertion, whose formats and validation rules the new ones get. */
export function insertDimension(
  workbook: Workbook,
  sheet: Sheet,
  dimension: Dimension,
  [start, end]: Span,
  sourceIndex: number,
): void {
  const count = end - start;
  const isRows = dimension === "ROWS";
  const source = sheet.clipBounds(
    isRows
      ? { startRowIndex: sourceIndex, endRowIndex: sourceIndex + 1 }
      : { startColumnIndex: sourceIndex, endColumnIndex: sourceIndex + 1 },
  );
  const formattedCells = sheet.listCells(source, ({ format, validation }) => Boolean(format || validation));
  sheet.spliceDimension(dimension, start, 0, count);
  for (const [{ format, validation }, rowIndex, columnIndex] of formattedCells) {
    for (let index = start; index < end; index++)
      sheet.setCell(isRows ? index : rowIndex, isRows ? columnIndex : index, { format, validation });
  }
  adjustRanges(workbook, sheet, dimension, ([spanStart, spanEnd]) => [
    spanStart >= start ? spanStart + count : spanStart,
    spanEnd > start ? spanEnd + count : spanEnd,
  ]);
}

export function deleteDimension(workbook: Workbook, sheet: Sheet, dimension: Dimension, [start, end]: Span): void {
  const frozenCount = sheet.record[FROZEN_COUNT_COLUMNS[dimension]];
  const name = dimension.toLowerCase();
  if (end - start >= sheet.getCount(dimension))
    throw createInvalidError(`You can't delete all the ${name} on the sheet.`);
  if (start <= frozenCount && end >= sheet.getCount(dimension))
    throw createInvalidError(`Sorry, it is not possible to delete all non-frozen ${name}.`);
  const deletedIds = new Set(sheet.getIds(dimension).slice(start, end));
  workbook.metadata.removeItems(
    (item) =>
      item.sheet_id === sheet.record.id && item.dimension === dimension && deletedIds.has(item.dimension_id as number),
  );
  const properties = sheet.record.dimension_properties;
  if (properties?.[dimension]) {
    const entries = Object.entries(properties[dimension]).filter(([id]) => !deletedIds.has(Number(id)));
    sheet.record.dimension_properties = { ...properties, [dimension]: Object.fromEntries(entries) };
  }
  sheet.spliceDimension(dimension, start, end - start, 0);
  const mapIndex = (index: number): number => (index <= start ? index : Math.max(start, index - (end - start)));
  adjustRanges(workbook, sheet, dimension, ([spanStart, spanEnd]) => [mapIndex(spanStart), mapIndex(spanEnd)]);
}

/** @param destinationIndex - Where the span goes, in the coordinates from before it is removed. */
export function moveDimension(
  workbook: Workbook,
  sheet: Sheet,
  dimension: Dimension,
  [start, end]: Span,
  destinationIndex: number,
): void {
  const count = end - start;
  const ids = sheet.getIds(dimension);
  const movedIds = ids.slice(start, end);
  const remainingIds = ids.toSpliced(start, count);
  const newStart = destinationIndex > start ? destinationIndex - count : destinationIndex;
  sheet.reorderDimension(
    dimension,
    remainingIds.slice(0, newStart).concat(movedIds, remainingIds.slice(newStart)),
    movedIds,
  );
  adjustRanges(workbook, sheet, dimension, (span) => {
    const [spanStart, spanEnd] = span;
    if (spanStart >= start && spanEnd <= end) return [spanStart + newStart - start, spanEnd + newStart - start];
    if (spanStart <= Math.min(start, destinationIndex) && spanEnd >= Math.max(end, destinationIndex)) return span;
    const [first = 0, last = 0] = span.map((index) => (index <= start ? index : Math.max(start, index - count)));
    return [first >= newStart ? first + count : first, last > newStart ? last + count : last];
  });
}

function adjustRanges(workbook: Workbook, sheet: Sheet, dimension: Dimension, mapSpan: SpanMapping): void {
  const { record } = sheet;
  const mapAll = <Item extends GridBounds>(items: Item[] | null): Item[] => {
    workbook.context.budget.spend(items?.length ?? 0);
    return items?.flatMap((bounds) => mapBounds(bounds, dimension, mapSpan) ?? []) ?? [];
  };
  const frozenColumn = FROZEN_COUNT_COLUMNS[dimension];
  if (record[frozenColumn] > 0)
    record[frozenColumn] = Math.min(mapSpan([0, record[frozenColumn]])[1], sheet.getCount(dimension) - 1);
  record.merges = omitIfEmpty(mapAll(record.merges).filter((merge) => getHeight(merge) * getWidth(merge) > 1)) ?? null;
  const [filterRange] = mapAll(record.basic_filter && [record.basic_filter.range]);
  record.basic_filter = filterRange ? { ...record.basic_filter, range: filterRange } : null;
  const rules = record.conditional_formats?.map((rule) => ({ ...rule, ranges: mapAll(rule.ranges) }));
  record.conditional_formats = omitIfEmpty(rules?.filter(({ ranges }) => ranges.length > 0)) ?? null;
  const groups = record.dimension_groups?.flatMap((group) => {
    const [startIndex, endIndex] =
      group.dimension === dimension ? mapSpan([group.startIndex, group.endIndex]) : [group.startIndex, group.endIndex];
    return startIndex < endIndex ? { ...group, startIndex, endIndex } : [];
  });
  record.dimension_groups = omitIfEmpty(groups) ?? null;
  for (const list of [workbook.namedRanges, workbook.protectedRanges]) {
    list.removeItems((item: { sheet_id: string; range: GridBounds; unprotected_ranges?: GridBounds[] | null }) => {
      if (item.sheet_id !== record.id) return false;
      const [range] = mapAll([item.range]);
      if (range) item.range = range;
      if (item.unprotected_ranges) item.unprotected_ranges = mapAll(item.unprotected_ranges);
      return !range;
    });
  }
  adjustReferences(workbook, sheet, (reference) => {
    const [startSide, endSide] = dimension === "ROWS" ? (["top", "bottom"] as const) : (["left", "right"] as const);
    const { range } = reference;
    const oldSpan = getSpan(fromReference(range), dimension);
    const [start, end] = mapSpan(oldSpan);
    if (start >= end) return undefined;
    if (range[startSide] === null || (start === oldSpan[0] && end === oldSpan[1])) return reference;
    return {
      ...reference,
      range: { ...range, [startSide]: start, [endSide]: range[endSide] == null ? null : end - 1 },
    };
  });
}

// Rectangles of cells, and their A1 and R1C1 notation.
import { fromCol, type RangeA1, toCol } from "@borgar/fx";
import type { Dimension, GridBounds } from "./tables.ts";

export type Bounds = Required<GridBounds>;

/** A half-open interval of row or column indexes. */
export type Span = [start: number, end: number];

/** Maps a span to where its rows or columns are after an insertion, a deletion or a move. It may become empty. */
export type SpanMapping = (span: Span) => Span;

export const BOUND_KEYS = {
  ROWS: ["startRowIndex", "endRowIndex"],
  COLUMNS: ["startColumnIndex", "endColumnIndex"],
} as const;

export const DIMENSIONS: Dimension[] = ["ROWS", "COLUMNS"];

export const createBounds = (rowIndex: number, columnIndex: number, rowCount = 1, columnCount = 1): Bounds => ({
  startRowIndex: rowIndex,
  endRowIndex: rowIndex + rowCount,
  startColumnIndex: columnIndex,
  endColumnIndex: columnIndex + columnCount,
});

export const getHeight = (bounds: Bounds): number => bounds.endRowIndex - bounds.startRowIndex;

export const getWidth = (bounds: Bounds): number => bounds.endColumnIndex - bounds.startColumnIndex;

export function getSpan(bounds: GridBounds, dimension: Dimension): Span {
  const [startKey, endKey] = BOUND_KEYS[dimension];
  return [bounds[startKey] ?? 0, bounds[endKey] ?? Number.POSITIVE_INFINITY];
}

const testSpans = (a: GridBounds, b: GridBounds, test: (a: Span, b: Span) => boolean): boolean =>
  DIMENSIONS.every((dimension) => test(getSpan(a, dimension), getSpan(b, dimension)));

export const intersectsBounds = (a: GridBounds, b: GridBounds): boolean =>
  testSpans(a, b, ([aStart, aEnd], [bStart, bEnd]) => aStart < bEnd && bStart < aEnd);

export const containsBounds = (outer: GridBounds, inner: GridBounds): boolean =>
  testSpans(outer, inner, ([start, end], [innerStart, innerEnd]) => start <= innerStart && innerEnd <= end);

/** Returns undefined if every row or column of `bounds` was deleted. Absent bounds stay absent. */
export function mapBounds<T extends GridBounds>(bounds: T, dimension: Dimension, mapSpan: SpanMapping): T | undefined {
  const [startKey, endKey] = BOUND_KEYS[dimension];
  const [start, end] = mapSpan(getSpan(bounds, dimension));
  if (start >= end) return undefined;
  return {
    ...bounds,
    ...(bounds[startKey] !== undefined && { [startKey]: start }),
    ...(bounds[endKey] !== undefined && { [endKey]: end }),
  };
}

/** Converts a formula's reference, whose bounds are inclusive. */
export const fromReference = ({ top, left, bottom, right }: RangeA1): GridBounds => ({
  startRowIndex: top ?? undefined,
  endRowIndex: bottom == null ? undefined : bottom + 1,
  startColumnIndex: left ?? undefined,
  endColumnIndex: right == null ? undefined : right + 1,
});

/** Parses `B2`, `A1:C5`, `A:C`, `2:4`, `A2:C`, `A2:5` or `R1C1:R2C2`, in any case. Returns undefined for other text. */
export function parseBounds(text: string): GridBounds | undefined {
  const corners = text.split(":", 3).map(parseCorner);
  const [first, last = first] = corners;
  if (!first || !last || corners.length > 2 || corners.includes(undefined)) return undefined;
  if (corners.length === 1 && first.includes(undefined)) return undefined;
  const bounds: GridBounds = {};
  for (const [axis, dimension] of DIMENSIONS.entries()) {
    const [startKey, endKey] = BOUND_KEYS[dimension];
    const indexes = [first[axis], last[axis]].filter((index) => index !== undefined);
    if (indexes.length > 0) bounds[startKey] = Math.min(...indexes);
    if (indexes.length > 1) bounds[endKey] = Math.max(...indexes) + 1;
  }
  return bounds;
}

function parseCorner(text: string): [rowIndex: number | undefined, columnIndex: number | undefined] | undefined {
  const [, rowNumber, columnNumber] = /^R([1-9]\d{0,7})C([1-9]\d{0,4})$/i.exec(text) ?? [];
  if (rowNumber) return [Number(rowNumber) - 1, Number(columnNumber) - 1];
  const [, letters, digits] = /^(?:\$?([A-Z]{1,3}))?(?:\$?([1-9]\d{0,7}))?$/i.exec(text) ?? [];
  if (!letters && !digits) return undefined;
  return [digits ? Number(digits) - 1 : undefined, letters ? fromCol(letters.toUpperCase()) : undefined];
}

export function quoteTitle(title: string): string {
  const isPlain = /^[A-Za-z_]\w*$/.test(title) && !parseBounds(title);
  return isPlain ? title : `'${title.replaceAll("'", "''")}'`;
}

export function formatA1(title: string, bounds: Bounds): string {
  const first = `${toCol(bounds.startColumnIndex)}${bounds.startRowIndex + 1}`;
  const isSingleCell = getHeight(bounds) <= 1 && getWidth(bounds) <= 1;
  return `${quoteTitle(title)}!${first}${isSingleCell ? "" : `:${toCol(bounds.endColumnIndex - 1)}${bounds.endRowIndex}`}`;
}

import { z } from "zod";
import { createInvalidError } from "../../common/errors.ts";
import { checkEditable, type Session } from "../context.ts";
import { BOUND_KEYS, type Bounds, type Span } from "../ranges.ts";
import type { dimensionRangeSchema, gridRangeSchema } from "../schemas.ts";
import type { Sheet } from "../sheet.ts";

/** One kind of request in `spreadsheets.batchUpdate`. */
export interface RequestHandler<Input = never> {
  schema: z.ZodType;
  /** Returns the request's reply, if its kind has one. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most handlers have no return statement.
  apply(session: Session, input: Input): object | void;
}

export function defineRequest<Shape extends z.ZodRawShape>(
  shape: Shape,
  apply: RequestHandler<z.output<z.ZodObject<Shape, z.core.$strict>>>["apply"],
) {
  return { schema: z.strictObject(shape), apply };
}

/** Resolves a range that the request writes to. Throws 400 if it starts outside the grid or is protected. */
export function resolveEditableRange(
  session: Session,
  gridRange: z.output<typeof gridRangeSchema>,
): { sheet: Sheet; bounds: Bounds } {
  const range = session.workbook.resolveGridRange(gridRange);
  checkEditable(session, range);
  return { sheet: range.sheet, bounds: range.sheet.checkBounds(range.bounds) };
}

/** Like `resolveEditableRange`, for whole rows or columns. The span is cut off at the edge of the grid. */
export function resolveDimensionRange(
  session: Session,
  { sheetId, dimension, startIndex = 0, endIndex }: z.output<typeof dimensionRangeSchema>,
): { sheet: Sheet; span: Span } {
  if (endIndex !== undefined && endIndex < startIndex)
    throw createInvalidError(`endIndex[${endIndex}] cannot be before startIndex[${startIndex}]`);
  const [startKey, endKey] = BOUND_KEYS[dimension];
  const { sheet, bounds } = resolveEditableRange(session, { sheetId, [startKey]: startIndex, [endKey]: endIndex });
  return { sheet, span: [bounds[startKey], bounds[endKey]] };
}

// Requests on whole rows and columns.
import { z } from "zod";
import { createInvalidError } from "../../common/errors.ts";
import { getDisplayedText } from "../cells.ts";
import { checkEditable } from "../context.ts";
import { BOUND_KEYS, type Span } from "../ranges.ts";
import { omitIfEmpty, toDimensionGroups } from "../resources.ts";
import {
  createFieldUpdater,
  createMessageSchema,
  dimensionRangeSchema,
  dimensionSchema,
  fieldMaskSchema,
  indexSchema,
  sheetIdSchema,
} from "../schemas.ts";
import type { Sheet } from "../sheet.ts";
import { deleteDimension, insertDimension, moveDimension } from "../structure.ts";
import type { Dimension, DimensionGroup, JsonObject } from "../tables.ts";
import { defineRequest, resolveDimensionRange } from "./request.ts";

/** Estimates for `autoResizeDimensions`, since the replica has no font metrics. */
const CHARACTER_PIXELS = 7;
const PADDING_PIXELS = 8;
const MAX_GROUP_COUNT = 1000;

const dimensionPropertiesSchema = createMessageSchema({ pixelSize: indexSchema, hiddenByUser: z.boolean() });

function updateDimensionProperties(
  sheet: Sheet,
  dimension: Dimension,
  [start, end]: Span,
  update: (properties: JsonObject, index: number) => JsonObject,
): void {
  const byId = { ...sheet.record.dimension_properties?.[dimension] };
  sheet.chargeCells(8 * (end - start + Object.keys(byId).length));
  for (const [offset, id] of sheet.getIds(dimension).slice(start, end).entries()) {
    const { pixelSize, hiddenByUser } = update(byId[id] ?? {}, start + offset);
    if (pixelSize || hiddenByUser)
      byId[id] = JSON.parse(JSON.stringify({ pixelSize, hiddenByUser: hiddenByUser || undefined }));
    else delete byId[id];
  }
  const entries = Object.entries({ ...sheet.record.dimension_properties, [dimension]: byId }).filter(
    ([, stored]) => Object.keys(stored).length > 0,
  );
  sheet.record.dimension_properties = entries.length > 0 ? Object.fromEntries(entries) : null;
}

/** Adds `delta` to the group depth of each row or column of `span`, and rebuilds the groups from the depths. */
function changeGroupDepth(sheet: Sheet, dimension: Dimension, [start, end]: Span, delta: number): object {
  const { own = [], others = [] } = Object.groupBy(sheet.record.dimension_groups ?? [], (group) =>
    group.dimension === dimension ? "own" : "others",
  );
  if (own.length >= MAX_GROUP_COUNT && delta > 0)
    throw createInvalidError(`A sheet can have at most ${MAX_GROUP_COUNT} groups.`);
  sheet.chargeCells(own.length ** 2);
  const edges = [...new Set([start, end, ...own.flatMap((group) => [group.startIndex, group.endIndex])])].sort(
    (a, b) => a - b,
  );
  const groups: DimensionGroup[] = [];
  const openGroups: DimensionGroup[] = [];
  for (const edge of edges) {
    const oldDepth = own.filter(({ startIndex, endIndex }) => startIndex <= edge && edge < endIndex).length;
    const depth = Math.max(0, oldDepth + (start <= edge && edge < end ? delta : 0));
    for (const group of openGroups.splice(depth)) group.endIndex = edge;
    while (openGroups.length < depth) {
      const group = { dimension, startIndex: edge, endIndex: edge };
      openGroups.push(group);
      groups.push(group);
    }
  }
  // The first group sets the position of the toggles, which stays when the groups are deleted.
  if (own.length === 0 && delta > 0)
    sheet.record[dimension === "ROWS" ? "row_group_control_after" : "column_group_control_after"] = true;
  sheet.record.dimension_groups = omitIfEmpty([...others, ...groups]) ?? null;
  return { dimensionGroups: toDimensionGroups(sheet, dimension) };
}

const defineGroupRequest = (delta: number) =>
  defineRequest({ range: dimensionRangeSchema }, (session, { range }) => {
    const { sheet, span } = resolveDimensionRange(session, range);
    return changeGroupDepth(sheet, range.dimension, span, delta);
  });

export const dimensionRequests = {
  insertDimension: defineRequest(
    { range: dimensionRangeSchema.required({ endIndex: true }), inheritFromBefore: z.boolean().default(false) },
    (session, { range, inheritFromBefore }) => {
      const { dimension, startIndex = 0, endIndex } = range;
      const sheet = session.workbook.getSheet(range.sheetId);
      const sourceIndex = inheritFromBefore ? startIndex - 1 : startIndex;
      if (endIndex < startIndex)
        throw createInvalidError(`endIndex[${endIndex}] cannot be before startIndex[${startIndex}]`);
      if (sourceIndex < 0) throw createInvalidError("range.startIndex must not be 0 if inheritFromBefore is true.");
      if (sourceIndex >= sheet.getCount(dimension)) {
        throw createInvalidError(
          `range.startIndex must be less than the grid size (${sheet.getCount(dimension)}) if inheritFromBefore is false.`,
        );
      }
      // An empty range overlaps only the protected ranges that the insertion would split.
      checkEditable(session, {
        sheet,
        bounds: Object.fromEntries(BOUND_KEYS[dimension].map((key) => [key, startIndex])),
      });
      insertDimension(session.workbook, sheet, dimension, [startIndex, endIndex], sourceIndex);
    },
  ),
  appendDimension: defineRequest(
    { sheetId: sheetIdSchema.optional(), dimension: dimensionSchema, length: indexSchema.min(1) },
    ({ workbook }, { sheetId, dimension, length }) => {
      const sheet = workbook.getSheet(sheetId);
      sheet.spliceDimension(dimension, sheet.getCount(dimension), 0, length);
    },
  ),
  deleteDimension: defineRequest({ range: dimensionRangeSchema }, (session, { range }) => {
    const { sheet, span } = resolveDimensionRange(session, range);
    deleteDimension(session.workbook, sheet, range.dimension, span);
  }),
  moveDimension: defineRequest(
    { source: dimensionRangeSchema, destinationIndex: indexSchema.default(0) },
    (session, { source, destinationIndex }) => {
      const { sheet, span } = resolveDimensionRange(session, source);
      if (
        destinationIndex > sheet.getCount(source.dimension) ||
        (destinationIndex >= span[0] && destinationIndex < span[1])
      ) {
        throw createInvalidError(
          `destinationIndex[${destinationIndex}] must be in the grid and outside the requested range[${span.join("-")}]`,
        );
      }
      moveDimension(session.workbook, sheet, source.dimension, span, destinationIndex);
      if (source.dimension === "COLUMNS" && destinationIndex !== span[1]) sheet.record.move_count += 1;
    },
  ),
  updateDimensionProperties: defineRequest(
    { range: dimensionRangeSchema, properties: dimensionPropertiesSchema, fields: fieldMaskSchema },
    (session, { range, properties, fields }) => {
      const { sheet, span } = resolveDimensionRange(session, range);
      const updateFields = createFieldUpdater(dimensionPropertiesSchema, fields);
      updateDimensionProperties(sheet, range.dimension, span, (current) => updateFields(current, properties));
    },
  ),
  autoResizeDimensions: defineRequest({ dimensions: dimensionRangeSchema }, (session, { dimensions }) => {
    const { sheet, span } = resolveDimensionRange(session, dimensions);
    const widths = new Map<number, number>();
    for (const [cell, , columnIndex] of dimensions.dimension === "COLUMNS" ? sheet.listCells(sheet.clipBounds()) : []) {
      widths.set(
        columnIndex,
        Math.max(widths.get(columnIndex) ?? 0, getDisplayedText(cell).length * CHARACTER_PIXELS + PADDING_PIXELS),
      );
    }
    updateDimensionProperties(sheet, dimensions.dimension, span, (current, index) => ({
      ...current,
      pixelSize: widths.get(index),
    }));
  }),
  addDimensionGroup: defineGroupRequest(1),
  deleteDimensionGroup: defineGroupRequest(-1),
};

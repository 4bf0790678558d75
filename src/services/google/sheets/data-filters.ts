// Data filters select ranges by A1 notation, by indexes or by developer metadata.
import { z } from "zod";
import { createInvalidError } from "../common/errors.ts";
import { BOUND_KEYS, containsBounds, intersectsBounds } from "./ranges.ts";
import { toDeveloperMetadata } from "./resources.ts";
import { createMessageSchema, dimensionRangeSchema, gridRangeSchema, indexSchema, sheetIdSchema } from "./schemas.ts";
import type { MetadataRecord } from "./tables.ts";
import type { SheetRange, Workbook } from "./workbook.ts";

const locationTypeSchema = z.enum(["ROW", "COLUMN", "SHEET", "SPREADSHEET"]);

const locationSchema = createMessageSchema({
  locationType: locationTypeSchema,
  spreadsheet: z.boolean(),
  sheetId: sheetIdSchema,
  dimensionRange: dimensionRangeSchema,
});

const metadataShape = {
  metadataId: indexSchema,
  metadataKey: z.string().max(30_000),
  metadataValue: z.string().max(30_000),
  visibility: z.enum(["DOCUMENT", "PROJECT"]),
};

export const metadataSchema = createMessageSchema({ ...metadataShape, location: locationSchema });

export const dataFilterSchema = createMessageSchema({
  a1Range: z.string(),
  gridRange: gridRangeSchema,
  developerMetadataLookup: createMessageSchema({
    ...metadataShape,
    locationType: locationTypeSchema,
    metadataLocation: locationSchema,
    locationMatchingStrategy: z.enum(["EXACT_LOCATION", "INTERSECTING_LOCATION"]),
  }),
}).refine(
  (filter) => Object.keys(filter).length === 1,
  "exactly one of a1Range, gridRange and developerMetadataLookup must be set",
);

export type DataFilter = z.output<typeof dataFilterSchema>;

type MetadataLocation = z.output<typeof locationSchema>;

/** Returns undefined for the whole spreadsheet. */
export function resolveLocation(
  workbook: Workbook,
  { spreadsheet, sheetId, dimensionRange }: MetadataLocation,
): SheetRange | undefined {
  if (dimensionRange) {
    const [startKey, endKey] = BOUND_KEYS[dimensionRange.dimension];
    return {
      sheet: workbook.getSheet(dimensionRange.sheetId),
      bounds: { [startKey]: dimensionRange.startIndex ?? 0, [endKey]: dimensionRange.endIndex },
    };
  }
  if (sheetId !== undefined) return { sheet: workbook.getSheet(sheetId), bounds: {} };
  if (!spreadsheet) throw createInvalidError("A location needs one of spreadsheet, sheetId and dimensionRange.");
  return undefined;
}

const resolveRange = (workbook: Workbook, { a1Range, gridRange }: DataFilter): SheetRange =>
  a1Range === undefined ? workbook.resolveGridRange(gridRange) : workbook.resolveA1Range(a1Range);

const getLocation = (workbook: Workbook, record: MetadataRecord): MetadataLocation =>
  toDeveloperMetadata(workbook, record).location as MetadataLocation;

export function findMetadata(workbook: Workbook, filter: DataFilter): MetadataRecord[] {
  const lookup = filter.developerMetadataLookup;
  const target = lookup
    ? lookup.metadataLocation && resolveLocation(workbook, lookup.metadataLocation)
    : resolveRange(workbook, filter);
  const { metadataId, metadataKey, metadataValue, visibility, locationType, locationMatchingStrategy } = lookup ?? {};
  const isExact = locationMatchingStrategy === "EXACT_LOCATION";
  workbook.context.budget.spend(workbook.metadata.items.length * 10);
  return workbook.metadata.items.filter((record) => {
    const pairs = [
      [metadataId, record.id],
      [metadataKey, record.key],
      [metadataValue, record.value],
      [visibility, record.visibility],
    ];
    if (pairs.some(([expected, actual]) => expected !== undefined && expected !== actual)) return false;
    const location = getLocation(workbook, record);
    if (locationType && locationType !== location.locationType) return false;
    const range = resolveLocation(workbook, location);
    if (!target) return !(lookup?.metadataLocation && isExact && range);
    if (!range || range.sheet !== target.sheet) return !range && !isExact && lookup !== undefined;
    if (isExact) return containsBounds(range.bounds, target.bounds) && containsBounds(target.bounds, range.bounds);
    return intersectsBounds(range.bounds, target.bounds);
  });
}

export function resolveDataFilter(workbook: Workbook, filter: DataFilter): SheetRange[] {
  if (!filter.developerMetadataLookup) return [resolveRange(workbook, filter)];
  return findMetadata(workbook, filter).flatMap(
    (record) => resolveLocation(workbook, getLocation(workbook, record)) ?? [],
  );
}

// Requests on what is attached to ranges: names, protection, filters, conditional formats and developer metadata.
import { z } from "zod";
import { createInvalidError } from "../../common/errors.ts";
import { isEmail } from "../../common/users.ts";
import { canEditProtectedRange, createProtectionError, generateId, type Session } from "../context.ts";
import { dataFilterSchema, findMetadata, metadataSchema, resolveLocation } from "../data-filters.ts";
import { getSpan, parseBounds } from "../ranges.ts";
import { omitIfEmpty, toDeveloperMetadata, toGridRange, toNamedRange, toProtectedRange } from "../resources.ts";
import {
  cellFormatSchema,
  conditionSchema,
  createFieldUpdater,
  createMessageSchema,
  fieldMaskSchema,
  gridRangeSchema,
  indexSchema,
  sheetIdSchema,
} from "../schemas.ts";
import type { MetadataRecord, ProtectedRangeRecord } from "../tables.ts";
import type { Workbook } from "../workbook.ts";
import { sortRows, sortSpecsSchema } from "./rearrangement.ts";
import { defineRequest, resolveEditableRange } from "./request.ts";

export const namedRangeSchema = createMessageSchema({
  namedRangeId: z.string().max(100),
  name: z.string().max(250),
  range: gridRangeSchema,
});

export const protectedRangeSchema = createMessageSchema({
  protectedRangeId: indexSchema,
  range: gridRangeSchema,
  namedRangeId: z.string(),
  description: z.string().max(1000),
  warningOnly: z.boolean(),
  requestingUserCanEdit: z.boolean(),
  unprotectedRanges: z.array(gridRangeSchema).max(100),
  editors: createMessageSchema({
    users: z.array(z.string().refine(isEmail, "expected an email address")).max(100),
    groups: z.array(z.string()).max(0, "This replica does not support groups"),
    domainUsersCanEdit: z.literal(false, "This replica does not support domainUsersCanEdit"),
  }),
});

const criteriaSchema = createMessageSchema({ hiddenValues: z.array(z.string()), condition: conditionSchema });

const basicFilterSchema = createMessageSchema({
  range: gridRangeSchema,
  sortSpecs: sortSpecsSchema,
  criteria: z.record(z.string().regex(/^\d+$/), criteriaSchema),
  filterSpecs: z.array(createMessageSchema({ columnIndex: indexSchema, filterCriteria: criteriaSchema })),
});

const conditionalFormatSchema = z.strictObject({
  ranges: z.array(gridRangeSchema).min(1).max(100),
  booleanRule: z.strictObject({ condition: conditionSchema, format: cellFormatSchema }),
});

/** Returns the item with `id`, or throws 400. */
function getById<Item extends { id: unknown }>(
  { workbook }: Session,
  items: Item[],
  id: Item["id"] | undefined,
  kind: string,
): Item {
  workbook.context.budget.spend(items.length / 8);
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw createInvalidError(`No ${kind} with id: ${id}`);
  return item;
}

function addItem<Item extends { id: unknown }>({ workbook }: Session, items: Item[], item: Item): Item {
  workbook.context.budget.spend(items.length);
  if (items.some(({ id }) => id === item.id)) throw createInvalidError(`The id ${item.id} is already in use.`);
  items.push(item);
  return item;
}

function toNamedRangeColumns(workbook: Workbook, id: string, { name = "", range }: z.output<typeof namedRangeSchema>) {
  if (!/^[\p{L}_][\p{L}\d_.]*$/u.test(name) || parseBounds(name) || /^(true|false)$/i.test(name)) {
    throw createInvalidError("The name given to this range is invalid.");
  }
  if (workbook.namedRanges.items.some((item) => item.id !== id && item.name.toLowerCase() === name.toLowerCase())) {
    throw createInvalidError(`Cannot add named range with name ${name}, a named range with that name already exists.`);
  }
  if (!range) throw createInvalidError("A named range needs a range.");
  const { sheet, bounds } = workbook.resolveGridRange(range);
  sheet.checkBounds(bounds);
  return { spreadsheet_id: workbook.record.id, id, name, sheet_id: sheet.record.id, range: bounds };
}

function toProtectedRangeColumns(
  session: Session,
  input: z.output<typeof protectedRangeSchema>,
): Omit<ProtectedRangeRecord, "id"> {
  const { workbook, context, role } = session;
  if (!input.range === !input.namedRangeId)
    throw createInvalidError("Exactly one of range and namedRangeId must be set.");
  const namedRange =
    input.namedRangeId && getById(session, workbook.namedRanges.items, input.namedRangeId, "named range");
  const { sheet, bounds } = namedRange
    ? { sheet: workbook.getSheetByRecordId(namedRange.sheet_id), bounds: namedRange.range }
    : workbook.resolveGridRange(input.range);
  sheet.checkBounds(bounds);
  return {
    spreadsheet_id: workbook.record.id,
    sheet_id: sheet.record.id,
    range: bounds,
    unprotected_ranges:
      omitIfEmpty(input.unprotectedRanges?.map((range) => workbook.resolveGridRange(range).bounds)) ?? null,
    description: input.description || null,
    warning_only: input.warningOnly ?? false,
    editors: [...new Set([...(input.editors?.users ?? []), ...(role === "owner" ? [] : [context.user.email])])],
  };
}

function getEditableProtectedRange(session: Session, id: number | undefined): ProtectedRangeRecord {
  const record = getById(session, session.workbook.protectedRanges.items, id, "protected range");
  if (!canEditProtectedRange(session, record)) throw createProtectionError();
  return record;
}

function toMetadataColumns(
  workbook: Workbook,
  { metadataKey, metadataValue, visibility, location }: z.output<typeof metadataSchema>,
): Omit<MetadataRecord, "id"> {
  if (!metadataKey || !visibility || !location)
    throw createInvalidError("Developer metadata needs a metadataKey, a visibility and a location.");
  const range = resolveLocation(workbook, location);
  const dimension = location.dimensionRange?.dimension ?? null;
  const [start, end] = range && dimension ? getSpan(range.bounds, dimension) : [0, 1];
  const dimensionId = dimension && range?.sheet.getIds(dimension)[start];
  if (end !== start + 1 || dimensionId === undefined)
    throw createInvalidError("DimensionRange must represent a single row or column of the grid.");
  return {
    spreadsheet_id: workbook.record.id,
    key: metadataKey,
    value: metadataValue ?? null,
    visibility,
    sheet_id: range?.sheet.record.id ?? null,
    dimension,
    dimension_id: dimensionId,
  };
}

export const annotationRequests = {
  addNamedRange: defineRequest({ namedRange: namedRangeSchema }, (session, { namedRange }) => {
    const { workbook, context } = session;
    const record = toNamedRangeColumns(workbook, namedRange.namedRangeId || String(generateId(context)), namedRange);
    return { namedRange: toNamedRange(workbook, addItem(session, workbook.namedRanges.items, record)) };
  }),
  updateNamedRange: defineRequest(
    { namedRange: namedRangeSchema, fields: fieldMaskSchema },
    (session, { namedRange, fields }) => {
      const { workbook } = session;
      const record = getById(session, workbook.namedRanges.items, namedRange.namedRangeId, "named range");
      const updated = createFieldUpdater(namedRangeSchema, fields)(toNamedRange(workbook, record), namedRange);
      Object.assign(record, toNamedRangeColumns(workbook, record.id, updated));
    },
  ),
  deleteNamedRange: defineRequest({ namedRangeId: z.string() }, (session, { namedRangeId }) => {
    const record = getById(session, session.workbook.namedRanges.items, namedRangeId, "named range");
    session.workbook.namedRanges.removeItems((item) => item === record);
  }),
  addProtectedRange: defineRequest({ protectedRange: protectedRangeSchema }, (session, { protectedRange }) => {
    const record = {
      id: protectedRange.protectedRangeId ?? generateId(session.context),
      ...toProtectedRangeColumns(session, protectedRange),
    };
    return {
      protectedRange: toProtectedRange(
        session,
        addItem(session, session.workbook.protectedRanges.items, record),
        false,
      ),
    };
  }),
  updateProtectedRange: defineRequest(
    { protectedRange: protectedRangeSchema, fields: fieldMaskSchema },
    (session, { protectedRange, fields }) => {
      const record = getEditableProtectedRange(session, protectedRange.protectedRangeId);
      const updated = createFieldUpdater(protectedRangeSchema, fields)(
        toProtectedRange(session, record, false),
        protectedRange,
      );
      Object.assign(record, toProtectedRangeColumns(session, updated));
    },
  ),
  deleteProtectedRange: defineRequest({ protectedRangeId: indexSchema }, (session, { protectedRangeId }) => {
    const record = getEditableProtectedRange(session, protectedRangeId);
    session.workbook.protectedRanges.removeItems((item) => item === record);
  }),
  setBasicFilter: defineRequest({ filter: basicFilterSchema }, (session, { filter }) => {
    const { sheet, bounds } = resolveEditableRange(session, filter.range ?? {});
    sheet.record.basic_filter = { ...filter, range: bounds };
    if (filter.sortSpecs?.length)
      sortRows(session.workbook, sheet, { ...bounds, startRowIndex: bounds.startRowIndex + 1 }, filter.sortSpecs);
  }),
  clearBasicFilter: defineRequest({ sheetId: sheetIdSchema.optional() }, ({ workbook }, { sheetId }) => {
    workbook.getSheet(sheetId).record.basic_filter = null;
  }),
  addConditionalFormatRule: defineRequest(
    { rule: conditionalFormatSchema, index: indexSchema.default(0) },
    (session, { rule, index }) => {
      const ranges = rule.ranges.map((range) => resolveEditableRange(session, range));
      const { record } = session.workbook.getSheet(rule.ranges[0]?.sheetId);
      if (ranges.some(({ sheet }) => sheet.record !== record))
        throw createInvalidError("All ranges must be on the same grid.");
      record.conditional_formats = (record.conditional_formats ?? []).toSpliced(index, 0, {
        ...rule,
        ranges: ranges.map(({ bounds }) => bounds),
      });
    },
  ),
  deleteConditionalFormatRule: defineRequest(
    { sheetId: sheetIdSchema.optional(), index: indexSchema.default(0) },
    ({ workbook }, { sheetId, index }) => {
      const sheet = workbook.getSheet(sheetId);
      const rule = sheet.record.conditional_formats?.[index];
      if (!rule) throw createInvalidError(`No conditional format on sheet: ${sheet.record.gid} at index: ${index}`);
      sheet.record.conditional_formats = omitIfEmpty(sheet.record.conditional_formats?.toSpliced(index, 1)) ?? null;
      return { rule: { ...rule, ranges: rule.ranges.map((bounds) => toGridRange(sheet, bounds)) } };
    },
  ),
  createDeveloperMetadata: defineRequest({ developerMetadata: metadataSchema }, (session, { developerMetadata }) => {
    const { workbook, context } = session;
    const record = {
      id: developerMetadata.metadataId ?? generateId(context),
      ...toMetadataColumns(workbook, developerMetadata),
    };
    return { developerMetadata: toDeveloperMetadata(workbook, addItem(session, workbook.metadata.items, record)) };
  }),
  updateDeveloperMetadata: defineRequest(
    { dataFilters: z.array(dataFilterSchema), developerMetadata: metadataSchema, fields: fieldMaskSchema },
    ({ workbook }, input) => {
      const updateFields = createFieldUpdater(metadataSchema, input.fields);
      const records = [...new Set(input.dataFilters.flatMap((filter) => findMetadata(workbook, filter)))];
      for (const record of records) {
        Object.assign(
          record,
          toMetadataColumns(workbook, updateFields(toDeveloperMetadata(workbook, record), input.developerMetadata)),
        );
      }
      return { developerMetadata: omitIfEmpty(records.map((record) => toDeveloperMetadata(workbook, record))) };
    },
  ),
  deleteDeveloperMetadata: defineRequest({ dataFilter: dataFilterSchema }, ({ workbook }, { dataFilter }) => {
    const records = new Set(findMetadata(workbook, dataFilter));
    const deleted = workbook.metadata.removeItems((record) => records.has(record));
    return { deletedDeveloperMetadata: omitIfEmpty(deleted.map((record) => toDeveloperMetadata(workbook, record))) };
  }),
};

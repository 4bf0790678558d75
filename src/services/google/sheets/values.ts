// The methods of `spreadsheets.values`.
import { z } from "zod";
import { createGoogleError, createInvalidError } from "../common/errors.ts";
import { isEqual } from "../common/patch.ts";
import { checkEditable, defineOperation, editSpreadsheet, openSpreadsheet, type Session } from "./context.ts";
import { dataFilterSchema, resolveDataFilter } from "./data-filters.ts";
import { createBounds, formatA1 } from "./ranges.ts";
import { omitIfEmpty } from "./resources.ts";
import {
  createBodySchema,
  createMessageSchema,
  dateTimeRenderOptionSchema,
  dimensionSchema,
  valueInputOptionSchema,
  valueRenderOptionSchema,
} from "./schemas.ts";
import { extendGrid, insertDimension } from "./structure.ts";
import {
  clearValues,
  findTable,
  measureInput,
  readValueRange,
  type ValueInput,
  type WriteResult,
  writeValues,
} from "./value-ranges.ts";
import type { SheetRange } from "./workbook.ts";

const VALUES = "/spreadsheets/:spreadsheetId/values";

const readOptions = {
  majorDimension: dimensionSchema.optional(),
  valueRenderOption: valueRenderOptionSchema.optional(),
  dateTimeRenderOption: dateTimeRenderOptionSchema.optional(),
};

const writeOptions = {
  valueInputOption: valueInputOptionSchema,
  includeValuesInResponse: z.boolean().optional(),
  responseValueRenderOption: valueRenderOptionSchema.optional(),
  responseDateTimeRenderOption: dateTimeRenderOptionSchema.optional(),
};

type WriteOptions = z.output<z.ZodObject<typeof writeOptions>>;

const valuesSchema = z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])));

const valueRangeSchema = createMessageSchema({
  range: z.string(),
  majorDimension: dimensionSchema,
  values: valuesSchema,
});

/** Sheets has an error of its own for the commonest mistake: `values` that is not a list of lists. */
const valueRangeBodySchema = z.preprocess((body) => {
  const { values } = (body ?? {}) as { values?: unknown };
  const index = Array.isArray(values) ? values.findIndex((line) => !Array.isArray(line)) : undefined;
  if (values == null || index === -1) return body;
  const [field, value] =
    index === undefined ? ["data.values", values] : [`data.values[${index}]`, (values as unknown[])[index]];
  const description = `Invalid value at '${field}' (type.googleapis.com/google.protobuf.ListValue), ${JSON.stringify(value).slice(0, 200)}`;
  const details = [{ "@type": "type.googleapis.com/google.rpc.BadRequest", fieldViolations: [{ field, description }] }];
  throw createGoogleError(400, "invalid", description, { details });
}, createBodySchema(valueRangeSchema));

/** Resolves the range of the path. Throws 400 if the body names another. */
function resolveWriteRange({ workbook }: Session, pathRange: string, bodyRange: string | undefined): SheetRange {
  const range = workbook.resolveA1Range(pathRange);
  const other = bodyRange ? workbook.resolveA1Range(bodyRange) : range;
  if (other.sheet === range.sheet && isEqual(other.bounds, range.bounds)) return range;
  throw createInvalidError(`Request range[${pathRange}] does not match value's range[${bodyRange}]`);
}

/** Counts the distinct cells, rows and columns that `results` wrote. */
function countUpdates(results: WriteResult[]): Record<"Rows" | "Columns" | "Cells", number | undefined> {
  const countDistinct = (getKey: (rowIndex: number, columnIndex: number) => number): number | undefined =>
    Map.groupBy(results, ({ sheet }) => sheet)
      .values()
      .reduce(
        (sum, group) =>
          sum + new Set(group.flatMap(({ positions }) => positions.map((position) => getKey(...position)))).size,
        0,
      ) || undefined;
  return {
    Rows: countDistinct((rowIndex) => rowIndex),
    Columns: countDistinct((_, columnIndex) => columnIndex),
    Cells: countDistinct((rowIndex, columnIndex) => rowIndex * 2 ** 15 + columnIndex),
  };
}

function describeWrite(result: WriteResult, { majorDimension }: ValueInput, options: WriteOptions): object {
  const counts = countUpdates([result]);
  const renderOptions = {
    majorDimension,
    valueRenderOption: options.responseValueRenderOption,
    dateTimeRenderOption: options.responseDateTimeRenderOption,
  };
  return {
    updatedRange: formatA1(result.sheet.record.title, result.bounds),
    updatedRows: counts.Rows,
    updatedColumns: counts.Columns,
    updatedCells: counts.Cells,
    updatedData: options.includeValuesInResponse ? readValueRange(result, renderOptions) : undefined,
  };
}

/** @param writes - Each has the `fields` that its item of the response has besides those of the write. */
function writeBatch(
  session: Session,
  writes: { range: SheetRange; input: ValueInput; fields: object }[],
  options: WriteOptions,
): () => object {
  const results = writes.map((write) => ({
    ...write,
    ...writeValues(session, write.range, write.input, options.valueInputOption),
  }));
  const counts = countUpdates(results);
  return () => ({
    spreadsheetId: session.workbook.record.id,
    totalUpdatedRows: counts.Rows,
    totalUpdatedColumns: counts.Columns,
    totalUpdatedCells: counts.Cells,
    totalUpdatedSheets:
      new Set(results.filter(({ positions }) => positions.length > 0).map(({ sheet }) => sheet)).size || undefined,
    responses: omitIfEmpty(
      results.map((result) => ({ ...result.fields, ...describeWrite(result, result.input, options) })),
    ),
  });
}

function clearBatch(session: Session, ranges: SheetRange[]): () => object {
  const clearedRanges = omitIfEmpty(ranges.map((range) => clearValues(session, range)));
  return () => ({ spreadsheetId: session.workbook.record.id, clearedRanges });
}

export const valueOperations = [
  defineOperation({
    name: "spreadsheets.values.get",
    description: "Returns the values of a range in A1 notation, such as Sheet1!A1:D10 or Sheet1.",
    method: "GET",
    path: `${VALUES}/:range`,
    query: z.object(readOptions),
    run: (context, { params, query }) =>
      readValueRange(openSpreadsheet(context, params.spreadsheetId).workbook.resolveA1Range(params.range), query),
  }),
  defineOperation({
    name: "spreadsheets.values.batchGet",
    description: "Returns the values of several ranges.",
    method: "GET",
    path: `${VALUES}:batchGet`,
    query: z.object({ ranges: z.array(z.string()).default([]), ...readOptions }),
    run(context, { params: { spreadsheetId }, query }) {
      const { workbook } = openSpreadsheet(context, spreadsheetId);
      return {
        spreadsheetId,
        valueRanges: omitIfEmpty(query.ranges.map((range) => readValueRange(workbook.resolveA1Range(range), query))),
      };
    },
  }),
  defineOperation({
    name: "spreadsheets.values.batchGetByDataFilter",
    description: "Returns the values of the ranges that data filters select.",
    method: "POST",
    path: `${VALUES}:batchGetByDataFilter`,
    readOnly: true,
    body: createBodySchema(z.strictObject({ dataFilters: z.array(dataFilterSchema), ...readOptions })),
    run(context, { params: { spreadsheetId }, body }) {
      const { workbook } = openSpreadsheet(context, spreadsheetId);
      const matches = body.dataFilters.flatMap((filter) =>
        resolveDataFilter(workbook, filter).map((range) => ({ filter, range })),
      );
      const groups = Map.groupBy(matches, ({ range }) =>
        formatA1(range.sheet.record.title, range.sheet.checkBounds(range.bounds)),
      );
      const valueRanges = Array.from(groups.values(), (group) => ({
        valueRange: readValueRange(group[0]?.range as SheetRange, body),
        dataFilters: group.map(({ filter }) => filter),
      }));
      return { spreadsheetId, valueRanges: omitIfEmpty(valueRanges) };
    },
  }),
  defineOperation({
    name: "spreadsheets.values.update",
    description:
      "Sets the values of a range. RAW stores them as given; USER_ENTERED parses numbers, dates and formulas.",
    method: "PUT",
    path: `${VALUES}/:range`,
    query: z.object(writeOptions),
    body: valueRangeBodySchema,
    run: (context, { params: { spreadsheetId, range }, query, body }) =>
      editSpreadsheet(context, spreadsheetId, (session) => {
        const result = writeValues(
          session,
          resolveWriteRange(session, range, body.range),
          body,
          query.valueInputOption,
        );
        return () => ({ spreadsheetId, ...describeWrite(result, body, query) });
      }),
  }),
  defineOperation({
    name: "spreadsheets.values.append",
    description: "Adds rows after the table that is found in a range.",
    method: "POST",
    path: `${VALUES}/:range:append`,
    query: z.object({ ...writeOptions, insertDataOption: z.enum(["OVERWRITE", "INSERT_ROWS"]).optional() }),
    body: valueRangeBodySchema,
    run: (context, { params: { spreadsheetId, range }, query, body }) =>
      editSpreadsheet(context, spreadsheetId, (session) => {
        const { sheet, bounds } = resolveWriteRange(session, range, body.range);
        const searched = sheet.checkBounds(bounds);
        const table = findTable(sheet, searched);
        const target = createBounds(
          table?.endRowIndex ?? searched.startRowIndex,
          (table ?? searched).startColumnIndex,
          ...measureInput(body),
        );
        if (query.insertDataOption === "INSERT_ROWS") {
          checkEditable(session, { sheet, bounds: target });
          insertDimension(
            session.workbook,
            sheet,
            "ROWS",
            [target.startRowIndex, target.endRowIndex],
            Math.max(target.startRowIndex - 1, 0),
          );
        }
        extendGrid(sheet, target);
        const result = writeValues(session, { sheet, bounds: target }, body, query.valueInputOption);
        return () => ({
          spreadsheetId,
          tableRange: table && formatA1(sheet.record.title, table),
          updates: { spreadsheetId, ...describeWrite(result, body, query) },
        });
      }),
  }),
  defineOperation({
    name: "spreadsheets.values.batchUpdate",
    description: "Sets the values of several ranges.",
    method: "POST",
    path: `${VALUES}:batchUpdate`,
    body: createBodySchema(
      z.strictObject({ ...writeOptions, data: z.array(valueRangeSchema.required({ range: true })).default([]) }),
    ),
    run: (context, { params: { spreadsheetId }, body }) =>
      editSpreadsheet(context, spreadsheetId, (session) => {
        const writes = body.data.map((input) => ({
          range: session.workbook.resolveA1Range(input.range),
          input,
          fields: { spreadsheetId },
        }));
        return writeBatch(session, writes, body);
      }),
  }),
  defineOperation({
    name: "spreadsheets.values.batchUpdateByDataFilter",
    description: "Sets the values of the ranges that data filters select.",
    method: "POST",
    path: `${VALUES}:batchUpdateByDataFilter`,
    body: createBodySchema(
      z.strictObject({
        ...writeOptions,
        data: z.array(valueRangeSchema.omit({ range: true }).extend({ dataFilter: dataFilterSchema })).default([]),
      }),
    ),
    run: (context, { params, body }) =>
      editSpreadsheet(context, params.spreadsheetId, (session) => {
        const writes = body.data.flatMap(({ dataFilter, ...input }) =>
          resolveDataFilter(session.workbook, dataFilter).map((range) => ({ range, input, fields: { dataFilter } })),
        );
        return writeBatch(session, writes, body);
      }),
  }),
  defineOperation({
    name: "spreadsheets.values.clear",
    description: "Clears the values of a range, and keeps its formatting.",
    method: "POST",
    path: `${VALUES}/:range:clear`,
    run: (context, { params: { spreadsheetId, range } }) =>
      editSpreadsheet(context, spreadsheetId, (session) => {
        const clearedRange = clearValues(session, session.workbook.resolveA1Range(range));
        return () => ({ spreadsheetId, clearedRange });
      }),
  }),
  defineOperation({
    name: "spreadsheets.values.batchClear",
    description: "Clears the values of several ranges.",
    method: "POST",
    path: `${VALUES}:batchClear`,
    body: createBodySchema(z.strictObject({ ranges: z.array(z.string()).default([]) })),
    run: (context, { params, body }) =>
      editSpreadsheet(context, params.spreadsheetId, (session) =>
        clearBatch(
          session,
          body.ranges.map((range) => session.workbook.resolveA1Range(range)),
        ),
      ),
  }),
  defineOperation({
    name: "spreadsheets.values.batchClearByDataFilter",
    description: "Clears the values of the ranges that data filters select.",
    method: "POST",
    path: `${VALUES}:batchClearByDataFilter`,
    body: createBodySchema(z.strictObject({ dataFilters: z.array(dataFilterSchema) })),
    run: (context, { params, body }) =>
      editSpreadsheet(context, params.spreadsheetId, (session) =>
        clearBatch(
          session,
          body.dataFilters.flatMap((filter) => resolveDataFilter(session.workbook, filter)),
        ),
      ),
  }),
];

// The methods of `spreadsheets`, `spreadsheets.sheets` and `spreadsheets.developerMetadata`.
import { z } from "zod";
import { createNotFoundError } from "../common/errors.ts";
import { parseSelection } from "../common/fields.ts";
import { getDriveLink } from "../common/links.ts";
import {
  defineOperation,
  editSpreadsheet,
  insertSpreadsheet,
  openSpreadsheet,
  type Session,
  type SheetsContext,
} from "./context.ts";
import { dataFilterSchema, findMetadata, metadataSchema, resolveDataFilter } from "./data-filters.ts";
import { createBounds } from "./ranges.ts";
import { annotationRequests, namedRangeSchema, protectedRangeSchema } from "./requests/annotations.ts";
import { applyRequests, requestSchema } from "./requests/batch-update.ts";
import { measureRows, writeRows } from "./requests/cells.ts";
import { mergeCells } from "./requests/rearrangement.ts";
import { addSheet, checkVisibleSheet, copySheet, setSpreadsheetProperties } from "./requests/sheets.ts";
import { omitIfEmpty, toDeveloperMetadata, toSheetProperties, toSpreadsheet } from "./resources.ts";
import {
  createBodySchema,
  createMessageSchema,
  gridRangeSchema,
  indexSchema,
  rowDataSchema,
  sheetIdSchema,
  sheetPropertiesSchema,
  spreadsheetPropertiesSchema,
} from "./schemas.ts";
import { extendGrid } from "./structure.ts";

const SPREADSHEET = "/spreadsheets/:spreadsheetId";
const ID_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const spreadsheetSchema = createMessageSchema({
  properties: spreadsheetPropertiesSchema,
  sheets: z.array(
    createMessageSchema({
      properties: sheetPropertiesSchema,
      data: z.array(createMessageSchema({ startRow: indexSchema, startColumn: indexSchema, rowData: rowDataSchema })),
      merges: z.array(gridRangeSchema),
      protectedRanges: z.array(protectedRangeSchema),
    }),
  ),
  namedRanges: z.array(namedRangeSchema),
  developerMetadata: z.array(metadataSchema),
});

/** A field mask overrides `includeGridData`. */
function includesGridData({ request }: SheetsContext, includeGridData = false): boolean {
  const fields = request.query.get("fields");
  if (!fields) return includeGridData;
  const selection = parseSelection(fields.slice(0, 2000));
  const sheetFields = selection.get("sheets") ?? selection.get("*");
  return sheetFields !== undefined && (sheetFields.size === 0 || sheetFields.has("data") || sheetFields.has("*"));
}

function createSpreadsheet(context: SheetsContext, body: z.output<typeof spreadsheetSchema>): Session {
  const workbook = insertSpreadsheet(context, { id: `1${context.ids.string(ID_ALPHABET, 43)}`, title: "" });
  const session: Session = { context, workbook, role: "owner" };
  setSpreadsheetProperties(workbook, body.properties ?? {});
  for (const { properties, data = [], merges = [], protectedRanges = [] } of omitIfEmpty(body.sheets) ?? [{}]) {
    const sheet = addSheet(context, workbook, properties);
    for (const { startRow = 0, startColumn = 0, rowData = [] } of data) {
      const bounds = createBounds(startRow, startColumn, ...measureRows(rowData));
      extendGrid(sheet, bounds);
      writeRows(session, sheet, bounds, rowData, "*");
    }
    for (const merge of merges) mergeCells(sheet, sheet.checkBounds(merge));
    for (const protectedRange of protectedRanges)
      annotationRequests.addProtectedRange.apply(session, { protectedRange });
  }
  checkVisibleSheet(workbook);
  for (const namedRange of body.namedRanges ?? []) annotationRequests.addNamedRange.apply(session, { namedRange });
  for (const developerMetadata of body.developerMetadata ?? [])
    annotationRequests.createDeveloperMetadata.apply(session, { developerMetadata });
  workbook.save();
  getDriveLink(context)?.createFile({ id: workbook.record.id, title: workbook.record.title });
  return session;
}

export const spreadsheetOperations = [
  defineOperation({
    name: "spreadsheets.create",
    description: "Creates a spreadsheet.",
    method: "POST",
    path: "/spreadsheets",
    body: createBodySchema(spreadsheetSchema),
    run: (context, { body }) =>
      toSpreadsheet(
        createSpreadsheet(context, body),
        [],
        body.sheets?.some(({ data }) => data),
      ),
  }),
  defineOperation({
    name: "spreadsheets.get",
    description: "Returns a spreadsheet's properties and sheets, and with includeGridData its cells.",
    method: "GET",
    path: SPREADSHEET,
    query: z.object({
      ranges: z.array(z.string()).default([]),
      includeGridData: z.boolean().optional(),
      excludeTablesInBandedRanges: z.boolean().optional(),
    }),
    unsupported: ["commentsViewMode"],
    run(context, { params, query }) {
      const session = openSpreadsheet(context, params.spreadsheetId);
      return toSpreadsheet(
        session,
        query.ranges.map((range) => session.workbook.resolveA1Range(range)),
        includesGridData(context, query.includeGridData),
      );
    },
  }),
  defineOperation({
    name: "spreadsheets.getByDataFilter",
    description: "Returns the parts of a spreadsheet that data filters select.",
    method: "POST",
    path: `${SPREADSHEET}:getByDataFilter`,
    readOnly: true,
    body: createBodySchema(
      createMessageSchema({
        dataFilters: z.array(dataFilterSchema),
        includeGridData: z.boolean(),
        excludeTablesInBandedRanges: z.boolean(),
      }),
    ),
    unsupported: ["commentsViewMode"],
    run(context, { params, body: { dataFilters = [], includeGridData } }) {
      const session = openSpreadsheet(context, params.spreadsheetId);
      const ranges = dataFilters.flatMap((filter) => resolveDataFilter(session.workbook, filter));
      if (dataFilters.length > 0 && ranges.length === 0) return { ...toSpreadsheet(session), sheets: undefined };
      return toSpreadsheet(session, ranges, includesGridData(context, includeGridData));
    },
  }),
  defineOperation({
    name: "spreadsheets.batchUpdate",
    description:
      "Applies a list of requests, all or none: add or delete sheets, rows and columns, sort, format and more.",
    method: "POST",
    path: `${SPREADSHEET}:batchUpdate`,
    body: createBodySchema(
      createMessageSchema({
        requests: z.array(requestSchema).min(1, "Must specify at least one request."),
        includeSpreadsheetInResponse: z.boolean(),
        responseRanges: z.array(z.string()),
        responseIncludeGridData: z.boolean(),
      }).required({ requests: true }),
    ),
    unsupported: ["commentsViewMode"],
    run: (context, { params: { spreadsheetId }, body }) =>
      editSpreadsheet(context, spreadsheetId, (session) => {
        const replies = applyRequests(session, body.requests);
        const ranges = body.responseRanges?.map((range) => session.workbook.resolveA1Range(range));
        return () => ({
          spreadsheetId,
          replies,
          updatedSpreadsheet: body.includeSpreadsheetInResponse
            ? toSpreadsheet(session, ranges, body.responseIncludeGridData)
            : undefined,
        });
      }),
  }),
  defineOperation({
    name: "spreadsheets.sheets.copyTo",
    description: "Copies a sheet to the end of a spreadsheet.",
    method: "POST",
    path: `${SPREADSHEET}/sheets/:sheetId:copyTo`,
    body: createBodySchema(z.strictObject({ destinationSpreadsheetId: z.string() })),
    run(context, { params, body }) {
      const source = openSpreadsheet(context, params.spreadsheetId).workbook.getSheet(
        sheetIdSchema.safeParse(params.sheetId).data ?? -1,
      );
      return editSpreadsheet(context, body.destinationSpreadsheetId, ({ workbook }) => {
        const sheet = copySheet(context, source, workbook, {});
        return () => toSheetProperties(sheet);
      });
    },
  }),
  defineOperation({
    name: "spreadsheets.developerMetadata.get",
    description: "Returns the developer metadata with an id.",
    method: "GET",
    path: `${SPREADSHEET}/developerMetadata/:metadataId`,
    run(context, { params }) {
      const { workbook } = openSpreadsheet(context, params.spreadsheetId);
      const record = workbook.metadata.items.find(({ id }) => String(id) === params.metadataId);
      if (!record) throw createNotFoundError(`No developer metadata with ID ${params.metadataId}.`);
      return toDeveloperMetadata(workbook, record);
    },
  }),
  defineOperation({
    name: "spreadsheets.developerMetadata.search",
    description: "Returns the developer metadata that data filters select.",
    method: "POST",
    path: `${SPREADSHEET}/developerMetadata:search`,
    readOnly: true,
    body: createBodySchema(z.strictObject({ dataFilters: z.array(dataFilterSchema) })),
    run(context, { params, body }) {
      const { workbook } = openSpreadsheet(context, params.spreadsheetId);
      const matches = body.dataFilters.flatMap((filter) =>
        findMetadata(workbook, filter).map((record) => ({ filter, record })),
      );
      const matched = Array.from(
        Map.groupBy(matches, ({ record }) => record),
        ([record, group]) => ({
          developerMetadata: toDeveloperMetadata(workbook, record),
          dataFilters: group.map(({ filter }) => filter),
        }),
      );
      return { matchedDeveloperMetadata: omitIfEmpty(matched) };
    },
  }),
];

// Requests on a spreadsheet's properties and on whole sheets.
import { z } from "zod";
import type { ServiceContext } from "../../../../service-kit/service.ts";
import { createInvalidError } from "../../common/errors.ts";
import { isEmpty } from "../../common/patch.ts";
import { isStored } from "../cells.ts";
import { checkEditable, generateId, type Session } from "../context.ts";
import { adjustReferences } from "../formulas/references.ts";
import { createBounds, DIMENSIONS } from "../ranges.ts";
import { toSheetProperties, toSpreadsheetProperties } from "../resources.ts";
import {
  createFieldUpdater,
  fieldMaskSchema,
  indexSchema,
  sheetIdSchema,
  sheetPropertiesSchema,
  spreadsheetPropertiesSchema,
} from "../schemas.ts";
import { MAX_COUNTS, type Sheet } from "../sheet.ts";
import { deleteDimension, extendGrid } from "../structure.ts";
import type { SheetRecord } from "../tables.ts";
import type { Workbook } from "../workbook.ts";
import { defineRequest } from "./request.ts";

type SheetProperties = z.output<typeof sheetPropertiesSchema>;
type IdContext = Pick<ServiceContext, "ids">;

function findUnusedTitle(workbook: Workbook, createTitle: (attempt: number) => string): string {
  let attempt = 1;
  while (workbook.findSheetByTitle(createTitle(attempt))) attempt++;
  return createTitle(attempt);
}

function toDisplayColumns({
  gridProperties: grid = {},
  hidden = false,
  rightToLeft = false,
  tabColor,
  tabColorStyle,
}: SheetProperties) {
  const { frozenRowCount = 0, frozenColumnCount = 0, hideGridlines = false, rowCount = 0, columnCount = 0 } = grid;
  if (rowCount < 1 || columnCount < 1 || rowCount > MAX_COUNTS.ROWS || columnCount > MAX_COUNTS.COLUMNS) {
    throw createInvalidError(`A sheet must have 1 to ${MAX_COUNTS.ROWS} rows and 1 to ${MAX_COUNTS.COLUMNS} columns.`);
  }
  if (frozenRowCount >= rowCount || frozenColumnCount >= columnCount) {
    throw createInvalidError(
      `You can't freeze all visible ${frozenRowCount >= rowCount ? "rows" : "columns"} on the sheet.`,
    );
  }
  const color = tabColorStyle ?? (tabColor && { rgbColor: tabColor });
  return {
    hidden,
    frozen_row_count: frozenRowCount,
    frozen_column_count: frozenColumnCount,
    hide_gridlines: hideGridlines,
    row_group_control_after: grid.rowGroupControlAfter ?? false,
    column_group_control_after: grid.columnGroupControlAfter ?? false,
    right_to_left: rightToLeft,
    tab_color: color && !isEmpty(color) ? color : null,
  };
}

/** Adds an empty sheet. The first sheet of a spreadsheet has the id 0. */
export function addSheet(context: IdContext, workbook: Workbook, properties: SheetProperties = {}): Sheet {
  const { sheetId: gid = workbook.sheets.length === 0 ? 0 : generateId(context), index = workbook.sheets.length } =
    properties;
  if (typeof gid !== "number") throw createInvalidError(`The id of a new sheet must be an integer, not "${gid}".`);
  const { rowCount = 1000, columnCount = 26 } = properties.gridProperties ?? {};
  return workbook.addSheet({
    id: `${workbook.record.id}/${gid}`,
    spreadsheet_id: workbook.record.id,
    gid,
    alias: null,
    title: properties.title || findUnusedTitle(workbook, (attempt) => `Sheet${workbook.sheets.length + attempt}`),
    index,
    row_count: rowCount,
    column_count: columnCount,
    ...toDisplayColumns({ ...properties, gridProperties: { ...properties.gridProperties, rowCount, columnCount } }),
    header_row: 1,
    headers: null,
    merges: null,
    basic_filter: null,
    conditional_formats: null,
    dimension_groups: null,
    dimension_properties: null,
    value_input_option: "RAW",
    layout: null,
    move_count: 0,
  });
}

/** Adds a copy of `source`, which may belong to another spreadsheet, with its cells and formatting. */
export function copySheet(
  context: IdContext,
  source: Sheet,
  workbook: Workbook,
  properties: Pick<SheetProperties, "sheetId" | "title" | "index">,
): Sheet {
  const baseTitle = `Copy of ${source.record.title}`;
  const title =
    properties.title || findUnusedTitle(workbook, (attempt) => (attempt > 1 ? `${baseTitle} ${attempt}` : baseTitle));
  const sheet = addSheet(context, workbook, {
    ...properties,
    title,
    gridProperties: toSheetProperties(source).gridProperties,
  });
  const { id, spreadsheet_id, gid, index, layout } = sheet.record;
  // The copy's rows and columns have the ids 1, 2, 3 and so on.
  const dimensionEntries = DIMENSIONS.map((dimension) => {
    const stored = source.record.dimension_properties?.[dimension];
    const entries = source
      .getIds(dimension)
      .flatMap((sourceId, offset) => (stored?.[sourceId] ? [[offset + 1, stored[sourceId]]] : []));
    return [dimension, Object.fromEntries(entries)];
  });
  const dimension_properties = source.record.dimension_properties && Object.fromEntries(dimensionEntries);
  const ownColumns: Partial<SheetRecord> = {
    id,
    spreadsheet_id,
    gid,
    index,
    layout,
    title,
    alias: null,
    move_count: 0,
    dimension_properties,
  };
  Object.assign(sheet.record, source.record, ownColumns);
  for (const [cell, ...position] of source.listCells(source.clipBounds(), isStored)) sheet.setCell(...position, cell);
  return sheet;
}

export function setSpreadsheetProperties(
  { record }: Workbook,
  properties: z.output<typeof spreadsheetPropertiesSchema>,
): void {
  record.title = properties.title || "Untitled spreadsheet";
  record.locale = properties.locale ?? "en_US";
  record.time_zone = properties.timeZone ?? "Etc/GMT";
  record.auto_recalc = properties.autoRecalc ?? "ON_CHANGE";
}

export function checkVisibleSheet(workbook: Workbook, message = "You can't hide all the sheets in a document."): void {
  if (workbook.sheets.every(({ record }) => record.hidden)) throw createInvalidError(message);
}

function updateSheetProperties(session: Session, sheet: Sheet, properties: SheetProperties): void {
  const { workbook } = session;
  const { record } = sheet;
  const { title, index = 0, gridProperties: { rowCount = 0, columnCount = 0 } = {} } = properties;
  if (!title) throw createInvalidError("The sheet name cannot be empty.");
  if (index > workbook.sheets.length) throw createInvalidError("The new sheet index is too high.");
  const displayColumns = toDisplayColumns(properties);
  Object.assign(record, displayColumns);
  checkVisibleSheet(workbook);
  for (const [dimension, count] of [
    ["ROWS", rowCount],
    ["COLUMNS", columnCount],
  ] as const) {
    if (count >= sheet.getCount(dimension)) continue;
    checkEditable(session, { sheet, bounds: { [dimension === "ROWS" ? "startRowIndex" : "startColumnIndex"]: count } });
    deleteDimension(workbook, sheet, dimension, [count, sheet.getCount(dimension)]);
  }
  extendGrid(sheet, createBounds(0, 0, rowCount, columnCount));
  if (title !== record.title) {
    workbook.checkSheetTitle(title, sheet);
    adjustReferences(workbook, sheet, (reference) =>
      reference.context?.length ? { ...reference, context: [title] } : reference,
    );
    record.title = title;
  }
  // `index` counts the tabs as they are before the move.
  const newIndex = index > record.index ? index - 1 : index;
  if (newIndex !== record.index) record.move_count += 1;
  workbook.sheets.splice(record.index, 1);
  workbook.sheets.splice(newIndex, 0, sheet);
  workbook.renumberSheets();
}

export const sheetRequests = {
  updateSpreadsheetProperties: defineRequest(
    { properties: spreadsheetPropertiesSchema, fields: fieldMaskSchema },
    ({ workbook }, { properties, fields }) => {
      const updateFields = createFieldUpdater(spreadsheetPropertiesSchema, fields);
      setSpreadsheetProperties(workbook, updateFields(toSpreadsheetProperties(workbook), properties));
    },
  ),
  addSheet: defineRequest(
    { properties: sheetPropertiesSchema.optional() },
    ({ context, workbook }, { properties }) => ({
      properties: toSheetProperties(addSheet(context, workbook, properties)),
    }),
  ),
  duplicateSheet: defineRequest(
    {
      sourceSheetId: sheetIdSchema.optional(),
      insertSheetIndex: indexSchema.default(0),
      newSheetId: indexSchema.optional(),
      newSheetName: z.string().max(100).optional(),
    },
    ({ context, workbook }, input) => {
      const properties = { sheetId: input.newSheetId, title: input.newSheetName, index: input.insertSheetIndex };
      return {
        properties: toSheetProperties(copySheet(context, workbook.getSheet(input.sourceSheetId), workbook, properties)),
      };
    },
  ),
  deleteSheet: defineRequest({ sheetId: sheetIdSchema.optional() }, (session, { sheetId }) => {
    const sheet = session.workbook.getSheet(sheetId);
    checkEditable(session, { sheet, bounds: {} });
    session.workbook.removeSheet(sheet);
    checkVisibleSheet(session.workbook, "You can't remove all the visible sheets in a document.");
  }),
  updateSheetProperties: defineRequest(
    { properties: sheetPropertiesSchema, fields: fieldMaskSchema },
    (session, { properties, fields }) => {
      const sheet = session.workbook.getSheet(properties.sheetId);
      const { tabColor, tabColorStyle, ...current } = toSheetProperties(sheet);
      // Both fields hold the one color, so only the field that the mask may name is carried over.
      const color = /tab_?color(?!_?style)/i.test(fields) ? { tabColor } : { tabColorStyle };
      const updated = createFieldUpdater(sheetPropertiesSchema, fields)({ ...current, ...color }, properties);
      const { rowCount, columnCount } = current.gridProperties;
      updateSheetProperties(session, sheet, {
        ...updated,
        gridProperties: { rowCount, columnCount, ...updated.gridProperties },
      });
    },
  ),
};

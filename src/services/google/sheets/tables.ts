import { index, integer, primaryKey, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, createTableFactory, describeTable, jsonColumn } from "../../../service-kit/tables.ts";

export type JsonObject = Record<string, unknown>;

export type Dimension = "ROWS" | "COLUMNS";

/** A half-open range of 0-based indexes. An absent bound is the edge of the sheet. */
export interface GridBounds {
  startRowIndex?: number;
  endRowIndex?: number;
  startColumnIndex?: number;
  endColumnIndex?: number;
}

export interface DimensionGroup {
  dimension: Dimension;
  startIndex: number;
  endIndex: number;
  collapsed?: boolean;
}

/** The ids of a sheet's rows or columns in grid order, as runs of consecutive ids. */
export type IdRuns = [firstId: number, lastId: number][];

const createTable = createTableFactory("sheets");

export const users = createTable("users", {
  id: text().primaryKey(),
  email: text().notNull().unique(),
  display_name: text(),
});

export const spreadsheets = createTable("spreadsheets", {
  id: text().primaryKey(),
  title: text().notNull(),
  owner_id: text().references(() => users.id),
  locale: text().notNull().default("en_US"),
  time_zone: text().notNull().default("Etc/GMT"),
  auto_recalc: text({ enum: ["ON_CHANGE", "MINUTE", "HOUR"] })
    .notNull()
    .default("ON_CHANGE"),
});

const referenceSpreadsheet = () =>
  text()
    .notNull()
    .references(() => spreadsheets.id);

export const sheets = createTable(
  "sheets",
  {
    /** Unique among all spreadsheets, unlike `gid`. */
    id: text().primaryKey(),
    spreadsheet_id: referenceSpreadsheet(),
    /** The API's `sheetId`. */
    gid: integer().notNull(),
    /** A second name by which an A1 range may select the sheet. Only a seed sets it. */
    alias: text(),
    title: text().notNull(),
    index: integer().notNull(),
    /** How often this tab or its columns were moved. Other writes change `index` and `headers` too, so they are bookkeeping. */
    move_count: integer().notNull().default(0),
    hidden: booleanColumn().notNull().default(false),
    row_count: integer().notNull().default(1000),
    column_count: integer().notNull().default(26),
    frozen_row_count: integer().notNull().default(0),
    frozen_column_count: integer().notNull().default(0),
    hide_gridlines: booleanColumn().notNull().default(false),
    right_to_left: booleanColumn().notNull().default(false),
    row_group_control_after: booleanColumn().notNull().default(false),
    column_group_control_after: booleanColumn().notNull().default(false),
    tab_color: jsonColumn<JsonObject>(),
    /** The 1-based number of the row whose text names the columns, or 0 if no row does. */
    header_row: integer().notNull().default(1),
    headers: jsonColumn<string[]>(),
    merges: jsonColumn<Required<GridBounds>[]>(),
    basic_filter: jsonColumn<{ range: GridBounds }>(),
    conditional_formats: jsonColumn<{ ranges: GridBounds[] }[]>(),
    dimension_groups: jsonColumn<DimensionGroup[]>(),
    /** Sizes and hidden flags, by the id of the row or column. */
    dimension_properties: jsonColumn<Partial<Record<Dimension, Record<number, JsonObject>>>>(),
    /** How a seed's cells are parsed. */
    value_input_option: text({ enum: ["RAW", "USER_ENTERED"] })
      .notNull()
      .default("RAW"),
    layout: jsonColumn<Record<Dimension, IdRuns> & { hasFormulas: boolean; isVolatile?: boolean }>(),
  },
  (table) => [index("sheets_by_spreadsheet").on(table.spreadsheet_id)],
);

const referenceSheet = () =>
  text()
    .notNull()
    .references(() => sheets.id);

/** A row that has a value or a note. Its JSON columns but `data` are keyed by header, and omit empty cells. */
export const rows = createTable(
  "rows",
  {
    sheet_id: referenceSheet(),
    /** Stays with the row as it moves. A seeded row's id is its row number. */
    id: integer().notNull(),
    spreadsheet_id: referenceSpreadsheet(),
    /** 1-based, as of when the row was added, sorted or moved. Inserting or deleting other rows does not change it. */
    row_number: integer().notNull(),
    is_header: booleanColumn().notNull().default(false),
    /** The displayed text. */
    cells: jsonColumn<Record<string, unknown>>(),
    /** As entered: references that the server has since adjusted keep their first spelling here. */
    formulas: jsonColumn<Record<string, string>>(),
    notes: jsonColumn<Record<string, string>>(),
    /** The source of the three columns above: typed cells, by column id. */
    data: jsonColumn<JsonObject>(),
  },
  (table) => [primaryKey({ columns: [table.sheet_id, table.id] })],
);

/** A row's formatting and validation rules. They are apart from `rows`, so that formatting a column adds no rows. */
export const rowFormats = createTable(
  "row_formats",
  {
    sheet_id: referenceSheet(),
    id: integer().notNull(),
    formats: jsonColumn<Record<string, JsonObject>>(),
    validations: jsonColumn<Record<string, JsonObject>>(),
    data: jsonColumn<JsonObject>(),
  },
  (table) => [primaryKey({ columns: [table.sheet_id, table.id] })],
);

export const namedRanges = createTable(
  "named_ranges",
  {
    spreadsheet_id: referenceSpreadsheet(),
    id: text().notNull(),
    name: text().notNull(),
    sheet_id: referenceSheet(),
    range: jsonColumn<GridBounds>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.spreadsheet_id, table.id] })],
);

export const protectedRanges = createTable(
  "protected_ranges",
  {
    spreadsheet_id: referenceSpreadsheet(),
    id: integer().notNull(),
    sheet_id: referenceSheet(),
    range: jsonColumn<GridBounds>().notNull().default({}),
    unprotected_ranges: jsonColumn<GridBounds[]>(),
    description: text(),
    warning_only: booleanColumn().notNull().default(false),
    /** Email addresses. The spreadsheet's owner can always edit. */
    editors: jsonColumn<string[]>().notNull().default([]),
  },
  (table) => [primaryKey({ columns: [table.spreadsheet_id, table.id] })],
);

export const developerMetadata = createTable(
  "developer_metadata",
  {
    spreadsheet_id: referenceSpreadsheet(),
    id: integer().notNull(),
    key: text().notNull(),
    value: text(),
    visibility: text({ enum: ["DOCUMENT", "PROJECT"] })
      .notNull()
      .default("DOCUMENT"),
    sheet_id: text().references(() => sheets.id),
    dimension: text({ enum: ["ROWS", "COLUMNS"] }),
    /** The id of the row or column. */
    dimension_id: integer(),
  },
  (table) => [primaryKey({ columns: [table.spreadsheet_id, table.id] })],
);

export type User = typeof users.$inferSelect;
export type SpreadsheetRecord = typeof spreadsheets.$inferSelect;
export type SheetRecord = typeof sheets.$inferSelect;
export type NamedRangeRecord = typeof namedRanges.$inferSelect;
export type ProtectedRangeRecord = typeof protectedRanges.$inferSelect;
export type MetadataRecord = typeof developerMetadata.$inferSelect;

export const tables = [
  describeTable(users, { label: "email" }),
  describeTable(spreadsheets, { label: "title", mirrors: { title: "drive" } }),
  describeTable(sheets, {
    label: "title",
    bookkeeping: [
      "index",
      "row_count",
      "column_count",
      "header_row",
      "headers",
      "row_group_control_after",
      "column_group_control_after",
    ],
    internal: ["layout", "value_input_option"],
    aliases: { sheetId: "gid" },
    sensitive: { hidden: { effect: "content", safeValues: [false] } },
  }),
  describeTable(rows, {
    internal: ["data"],
    keyed: { cells: { computedBy: "formulas" }, formulas: {} },
    sensitive: { notes: { effect: "content" } },
  }),
  describeTable(rowFormats, { internal: ["data"] }),
  describeTable(namedRanges, { label: "name" }),
  describeTable(protectedRanges, { label: "description", sensitive: { editors: { effect: "access" } } }),
  describeTable(developerMetadata, { label: "key", parents: { sheet_id: "sheets" } }),
];

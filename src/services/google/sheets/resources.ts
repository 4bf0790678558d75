// Builds the API's resources from a workbook. As in protobuf's JSON, zero ids, false and empty lists are omitted.
import { type Cell, getDisplayedText, getNumberFormat, hasValue, isCellError, isStored } from "./cells.ts";
import { canEditProtectedRange, type Session } from "./context.ts";
import { type Bounds, DIMENSIONS, getSpan, intersectsBounds } from "./ranges.ts";
import type { Sheet } from "./sheet.ts";
import {
  type Dimension,
  type GridBounds,
  type JsonObject,
  type MetadataRecord,
  type NamedRangeRecord,
  type ProtectedRangeRecord,
  users,
} from "./tables.ts";
import type { SheetRange, Workbook } from "./workbook.ts";

const WHITE = { red: 1, green: 1, blue: 1 };

const DEFAULT_FORMAT = {
  backgroundColor: WHITE,
  padding: { top: 2, right: 3, bottom: 2, left: 3 },
  verticalAlignment: "BOTTOM",
  wrapStrategy: "OVERFLOW_CELL",
  textFormat: {
    foregroundColor: {},
    fontFamily: "arial,sans,sans-serif",
    fontSize: 10,
    bold: false,
    italic: false,
    strikethrough: false,
    underline: false,
    foregroundColorStyle: { rgbColor: {} },
  },
  backgroundColorStyle: { rgbColor: WHITE },
};

const THEME = {
  primaryFontFamily: "Arial",
  themeColors: Object.entries({
    TEXT: {},
    BACKGROUND: WHITE,
    ACCENT1: { red: 0.25882354, green: 0.52156866, blue: 0.95686275 },
    ACCENT2: { red: 0.91764706, green: 0.2627451, blue: 0.20784314 },
    ACCENT3: { red: 0.9843137, green: 0.7372549, blue: 0.015686275 },
    ACCENT4: { red: 0.20392157, green: 0.65882355, blue: 0.3254902 },
    ACCENT5: { red: 1, green: 0.42745098, blue: 0.003921569 },
    ACCENT6: { red: 0.27450982, green: 0.7411765, blue: 0.7764706 },
    LINK: { red: 0.06666667, green: 0.33333334, blue: 0.8 },
  }).map(([colorType, rgbColor]) => ({ colorType, color: { rgbColor } })),
};

const DEFAULT_PIXEL_SIZES = { ROWS: 21, COLUMNS: 100 };

const ERROR_TYPES: Record<string, string> = {
  "#NULL!": "NULL_VALUE",
  "#DIV/0!": "DIVIDE_BY_ZERO",
  "#VALUE!": "VALUE",
  "#REF!": "REF",
  "#NAME?": "NAME",
  "#NUM!": "NUM",
  "#N/A": "N_A",
};

export const omitIfEmpty = <Item>(items: Item[] | null | undefined): Item[] | undefined =>
  items?.length ? items : undefined;

export const toGridRange = (sheet: Sheet, bounds: GridBounds): object => ({
  sheetId: sheet.record.gid || undefined,
  ...bounds,
});

export function toSheetProperties({ record }: Sheet) {
  return {
    sheetId: record.gid,
    title: record.title,
    index: record.index,
    sheetType: "GRID",
    gridProperties: {
      rowCount: record.row_count,
      columnCount: record.column_count,
      frozenRowCount: record.frozen_row_count || undefined,
      frozenColumnCount: record.frozen_column_count || undefined,
      hideGridlines: record.hide_gridlines || undefined,
      rowGroupControlAfter: record.row_group_control_after || undefined,
      columnGroupControlAfter: record.column_group_control_after || undefined,
    },
    hidden: record.hidden || undefined,
    tabColor: record.tab_color?.rgbColor,
    tabColorStyle: record.tab_color ?? undefined,
    rightToLeft: record.right_to_left || undefined,
  };
}

export const toSpreadsheetProperties = ({ record }: Workbook) => ({
  title: record.title,
  locale: record.locale,
  autoRecalc: record.auto_recalc,
  timeZone: record.time_zone,
});

export function toDimensionGroups({ record }: Sheet, dimension: Dimension): object[] | undefined {
  const groups = record.dimension_groups?.filter((group) => group.dimension === dimension);
  return omitIfEmpty(
    groups?.map(({ collapsed, ...range }, index) => ({
      range: { sheetId: record.gid || undefined, ...range },
      // Groups are sorted with the outer ones first.
      depth: groups.slice(0, index + 1).filter(({ endIndex }) => endIndex >= range.endIndex).length,
      collapsed,
    })),
  );
}

export const toNamedRange = (workbook: Workbook, { id, name, sheet_id, range }: NamedRangeRecord): object => ({
  namedRangeId: id,
  name,
  range: toGridRange(workbook.getSheetByRecordId(sheet_id), range),
});

/** @param includesOwner - Reads list the owner among the editors; the reply to `addProtectedRange` does not. */
export function toProtectedRange(session: Session, record: ProtectedRangeRecord, includesOwner = true): object {
  const { workbook, context } = session;
  const sheet = workbook.getSheetByRecordId(record.sheet_id);
  const canEdit = canEditProtectedRange(session, record);
  const owner = includesOwner && context.store.get(users, { id: workbook.record.owner_id ?? "" });
  return {
    protectedRangeId: record.id,
    range: toGridRange(sheet, record.range),
    description: record.description ?? undefined,
    warningOnly: record.warning_only || undefined,
    requestingUserCanEdit: canEdit || undefined,
    unprotectedRanges: record.unprotected_ranges?.map((bounds) => toGridRange(sheet, bounds)),
    editors: canEdit
      ? { users: omitIfEmpty([...new Set([...(owner ? [owner.email] : []), ...record.editors])]) }
      : undefined,
  };
}

export function toDeveloperMetadata(workbook: Workbook, record: MetadataRecord) {
  const { dimension } = record;
  const sheet = record.sheet_id === null ? undefined : workbook.getSheetByRecordId(record.sheet_id);
  const startIndex = (dimension && sheet?.getIds(dimension).indexOf(record.dimension_id as number)) ?? 0;
  const sheetId = sheet?.record.gid;
  const location = dimension
    ? {
        locationType: dimension.slice(0, -1),
        dimensionRange: { sheetId: sheetId || undefined, dimension, startIndex, endIndex: startIndex + 1 },
      }
    : sheet
      ? { locationType: "SHEET", sheetId }
      : { locationType: "SPREADSHEET", spreadsheet: true };
  return {
    metadataId: record.id,
    metadataKey: record.key,
    metadataValue: record.value ?? undefined,
    location,
    visibility: record.visibility,
  };
}

function toExtendedValue(value: Cell["value"]): object | undefined {
  if (isCellError(value)) return { errorValue: { type: ERROR_TYPES[value.error] ?? "ERROR", message: value.message } };
  if (value === undefined || value === null) return undefined;
  return { [typeof value === "boolean" ? "boolValue" : `${typeof value}Value`]: value };
}

/** Sheets returns each color in both its old field, such as `backgroundColor`, and its new one. */
function addColorStyle(format: JsonObject | undefined, name: string): JsonObject | undefined {
  const style = (format?.[`${name}Style`] ?? (format?.[name] && { rgbColor: format[name] })) as JsonObject | undefined;
  return style ? { ...format, [name]: style.rgbColor ?? format?.[name], [`${name}Style`]: style } : format;
}

function toUserEnteredFormat(cell: Cell): JsonObject | undefined {
  const numberFormat = getNumberFormat(cell);
  const textFormat = addColorStyle(cell.format?.textFormat as JsonObject | undefined, "foregroundColor");
  return cell.format || numberFormat
    ? { ...addColorStyle(cell.format, "backgroundColor"), numberFormat, textFormat }
    : undefined;
}

function toCellData(cell: Cell | undefined): object {
  if (!cell) return {};
  const format = toUserEnteredFormat(cell);
  const horizontalAlignment = { number: "RIGHT", boolean: "CENTER" }[typeof cell.value as string] ?? "LEFT";
  const textFormat = { ...DEFAULT_FORMAT.textFormat, ...(format?.textFormat as object) };
  return {
    userEnteredValue: cell.formula ? { formulaValue: cell.formula } : toExtendedValue(cell.value),
    effectiveValue: toExtendedValue(cell.value),
    formattedValue: getDisplayedText(cell) || undefined,
    userEnteredFormat: format,
    effectiveFormat:
      format || hasValue(cell) ? { ...DEFAULT_FORMAT, horizontalAlignment, ...format, textFormat } : undefined,
    note: cell.note,
    dataValidation: cell.validation,
  };
}

/** Work units for a cell of grid data, whose JSON is about 600 bytes. */
const CELL_DATA_UNITS = 30;

function toGridData(workbook: Workbook, sheet: Sheet, bounds: Bounds): object {
  const { budget } = workbook.context;
  const rowData = sheet.readCells(bounds, isStored).map((cells) => {
    budget.spend(cells.length * CELL_DATA_UNITS);
    return { values: omitIfEmpty(cells.map(toCellData)) };
  });
  const [rowMetadata, columnMetadata] = DIMENSIONS.map((dimension) => {
    const ids = sheet.getIds(dimension).slice(...getSpan(bounds, dimension));
    const records = Map.groupBy(
      workbook.metadata.items.filter((item) => item.sheet_id === sheet.record.id && item.dimension === dimension),
      (item) => item.dimension_id,
    );
    budget.spend(ids.length);
    return ids.map((id) => ({
      pixelSize: DEFAULT_PIXEL_SIZES[dimension],
      ...sheet.record.dimension_properties?.[dimension]?.[id],
      developerMetadata: records.get(id)?.map((record) => toDeveloperMetadata(workbook, record)),
    }));
  });
  return {
    startRow: bounds.startRowIndex || undefined,
    startColumn: bounds.startColumnIndex || undefined,
    rowData: omitIfEmpty(rowData),
    rowMetadata,
    columnMetadata,
  };
}

/** @param ranges - If there are any, only their sheets are returned, and only their cells as grid data. */
export function toSpreadsheet(session: Session, ranges: SheetRange[] = [], includeGridData = false): object {
  const { workbook } = session;
  const listMetadata = (sheetId: string | null): object[] | undefined =>
    omitIfEmpty(
      workbook.metadata.items
        .filter((item) => item.sheet_id === sheetId && !item.dimension)
        .map((item) => toDeveloperMetadata(workbook, item)),
    );
  const sheets = workbook.sheets.flatMap((sheet) => {
    const { id, merges, basic_filter, conditional_formats } = sheet.record;
    const selections =
      ranges.length > 0
        ? ranges.filter((range) => range.sheet === sheet).map(({ bounds }) => sheet.checkBounds(bounds))
        : [sheet.clipBounds()];
    if (selections.length === 0) return [];
    const convertBounds = (bounds: GridBounds): object => toGridRange(sheet, bounds);
    return {
      properties: toSheetProperties(sheet),
      data: includeGridData ? selections.map((bounds) => toGridData(workbook, sheet, bounds)) : undefined,
      merges: omitIfEmpty(
        merges?.filter((merge) => selections.some((bounds) => intersectsBounds(bounds, merge))).map(convertBounds),
      ),
      conditionalFormats: conditional_formats?.map((rule) => ({ ...rule, ranges: rule.ranges.map(convertBounds) })),
      protectedRanges: omitIfEmpty(
        workbook.protectedRanges.items
          .filter((item) => item.sheet_id === id)
          .map((item) => toProtectedRange(session, item)),
      ),
      basicFilter: basic_filter ? { ...basic_filter, range: convertBounds(basic_filter.range) } : undefined,
      developerMetadata: listMetadata(id),
      rowGroups: toDimensionGroups(sheet, "ROWS"),
      columnGroups: toDimensionGroups(sheet, "COLUMNS"),
    };
  });
  return {
    spreadsheetId: workbook.record.id,
    properties: { ...toSpreadsheetProperties(workbook), defaultFormat: DEFAULT_FORMAT, spreadsheetTheme: THEME },
    sheets,
    namedRanges: omitIfEmpty(workbook.namedRanges.items.map((record) => toNamedRange(workbook, record))),
    spreadsheetUrl: `https://docs.google.com/spreadsheets/d/${workbook.record.id}/edit`,
    developerMetadata: listMetadata(null),
  };
}

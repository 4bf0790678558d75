// The console's view: the grid of one sheet.
import { toCol } from "@borgar/fx";
import { truncateText } from "../../../protocol/text.ts";
import type { GridCell, ViewContent } from "../../../protocol/views.ts";
import {
  createEmptyScreen,
  MAX_SIDEBAR_ENTRIES,
  requireVisible,
  selectChoice,
  type View,
  type ViewContext,
} from "../../../service-kit/views/view.ts";
import { getDriveLink } from "../common/links.ts";
import { type Cell, getDisplayedText, isStored } from "./cells.ts";
import { openSpreadsheet, type SheetsContext } from "./context.ts";
import type { Sheet } from "./sheet.ts";
import { type JsonObject, rows, sheets, spreadsheets, users } from "./tables.ts";

const [MIN_COLUMN_COUNT, MAX_COLUMN_COUNT] = [8, 200];
const MIN_ROW_COUNT = 20;
const MAX_CELL_LENGTH = 500;

export const view: View = {
  usersSql: "SELECT id, display_name AS name, email, TRUE AS isActive FROM sheets_users",

  render(context, { section, tab }) {
    const { store, marks, userId } = context;
    const drive = getDriveLink(context);
    const records = store
      .select(spreadsheets, `ORDER BY title COLLATE NOCASE, id LIMIT ${MAX_SIDEBAR_ENTRIES}`)
      .filter(({ id }) => !drive || drive.getRole(id));
    const record = selectChoice(records, section, ({ id }) => id);
    if (!record) return createEmptyScreen("No spreadsheets");
    const user = requireVisible(store.get(users, { id: userId }));
    const { workbook } = openSpreadsheet({ ...context, user } as ViewContext & SheetsContext, record.id);
    const visibleFirst = workbook.sheets.toSorted((a, b) => Number(a.record.hidden) - Number(b.record.hidden));
    const sheet = selectChoice(visibleFirst, tab, ({ record }) => record.id);
    return {
      sidebar: records.map(({ id, title }) => ({
        group: "Spreadsheets",
        label: title,
        icon: { name: "spreadsheet", color: "#1e9e5a" },
        to: { section: id },
        mark: marks.get(id, spreadsheets.id, sheets.spreadsheet_id, rows.spreadsheet_id),
      })),
      section: record.id,
      title: record.title,
      tabs: workbook.sheets.map(({ record: { id, title, hidden } }) => ({
        label: hidden ? `${title} (hidden)` : title,
        to: { tab: id },
        mark: marks.get(id, sheets.id, rows.sheet_id),
      })),
      tab: sheet?.record.id,
      content: sheet ? buildGrid(context, sheet) : { layout: "grid", columns: [], rows: [] },
    };
  },
};

function buildGrid({ store, marks, page }: ViewContext, sheet: Sheet): ViewContent<"grid"> {
  const { id: sheetId, column_count, frozen_row_count } = sheet.record;
  const [rowIds, columnIds] = [sheet.getIds("ROWS"), sheet.getIds("COLUMNS")];
  const storedIds = new Set(
    store.query<{ id: number }>("SELECT id FROM sheets_rows WHERE sheet_id = ?", sheetId).map(({ id }) => id),
  );
  const rowCount = Math.max(rowIds.findLastIndex((id) => storedIds.has(id)) + 1, MIN_ROW_COUNT);
  const pageIds = page.slice(rowIds.slice(0, rowCount));
  const bounds = {
    startRowIndex: page.offset,
    endRowIndex: page.offset + pageIds.length,
    endColumnIndex: MAX_COLUMN_COUNT,
  };
  const cells = sheet.readCells(sheet.clipBounds(bounds), isStored);
  const columnCount = Math.min(column_count, Math.max(MIN_COLUMN_COUNT, ...cells.map(({ length }) => length)));
  const columnIndexes = Array.from({ length: columnCount }, (_, index) => index);
  const changes = marks.list(rows).filter(({ before, after }) => (before ?? after)?.sheet_id === sheetId);
  const changesById = new Map(changes.map((change) => [(change.before ?? change.after)?.id, change]));

  const getKey = (columnIndex: number): string => sheet.record.headers?.[columnIndex] || toCol(columnIndex);
  const getStoredText = (texts: JsonObject | null, columnIndex: number): string =>
    truncateText(String(texts?.[getKey(columnIndex)] ?? ""), MAX_CELL_LENGTH);

  const gridRows = pageIds.map((id, index): ViewContent<"grid">["rows"][number] => {
    const { mark, before, after } = changesById.get(id) ?? {};
    const rowIndex = page.offset + index;
    const toCell = (columnIndex: number): GridCell => {
      // `data` also changes when references are adjusted, and the other columns when a header is renamed.
      const isChanged =
        before &&
        hasDifference(before.data, after?.data, columnIds[columnIndex] as number) &&
        (["cells", "formulas", "notes"] as const).some((name) =>
          hasDifference(before[name], after?.[name], getKey(columnIndex)),
        );
      const cell = toGridCell(cells[index]?.[columnIndex]);
      const previousText = isChanged ? getStoredText(before.cells, columnIndex) : undefined;
      return {
        ...cell,
        previousText,
        isBold: cell.isBold || rowIndex < frozen_row_count,
        mark: isChanged ? "changed" : undefined,
      };
    };
    return { label: String(rowIndex + 1), cells: columnIndexes.map(toCell), mark };
  });

  // A deleted row is shown above the row that now has its number, with the text that it had.
  const remainingIds = new Set(rowIds);
  const deleted = changes.flatMap(({ before }) => (before && !remainingIds.has(before.id) ? [before] : []));
  for (const { row_number, cells: texts } of deleted.sort((a, b) => b.row_number - a.row_number)) {
    const precedingCount = deleted.filter((row) => row.row_number < row_number).length;
    const index = Math.min(row_number - 1 - precedingCount, rowCount - 1) - page.offset;
    if (index < 0 || index >= pageIds.length || gridRows.length >= 2 * page.size) continue;
    gridRows.splice(index, 0, {
      label: "",
      cells: columnIndexes.map((columnIndex) => ({ text: getStoredText(texts, columnIndex) })),
      mark: "removed",
    });
  }
  return { layout: "grid", columns: columnIndexes.map((index) => toCol(index)), rows: gridRows };
}

function hasDifference(before: JsonObject | null, after: JsonObject | null | undefined, key: string | number): boolean {
  return JSON.stringify(before?.[key]) !== JSON.stringify(after?.[key]);
}

function toGridCell(cell: Cell | undefined): GridCell {
  const { textFormat, backgroundColor } = (cell?.format ?? {}) as {
    textFormat?: { bold?: boolean };
    backgroundColor?: Record<string, number>;
  };
  const toHex = (channel: string): string =>
    Math.round((backgroundColor?.[channel] ?? 0) * 255)
      .toString(16)
      .padStart(2, "0");
  return {
    text: truncateText(getDisplayedText(cell), MAX_CELL_LENGTH),
    description: truncateText([cell?.formula, cell?.note].filter(Boolean).join("\n"), MAX_CELL_LENGTH) || undefined,
    isNumber: typeof cell?.value === "number" || undefined,
    isBold: textFormat?.bold,
    color: backgroundColor && `#${["red", "green", "blue"].map(toHex).join("")}`,
  };
}

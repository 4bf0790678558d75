import type { ServiceContext } from "../../../service-kit/service.ts";
import type { SheetsLink } from "../common/links.ts";
import { enterValue, getDisplayedText } from "./cells.ts";
import { insertSpreadsheet } from "./context.ts";
import { createBounds } from "./ranges.ts";
import { addSheet, copySheet } from "./requests/sheets.ts";
import { extendGrid } from "./structure.ts";
import { type SpreadsheetRecord, spreadsheets, users } from "./tables.ts";
import { measureInput } from "./value-ranges.ts";
import { Workbook } from "./workbook.ts";

/** Implements what Drive does to a spreadsheet's content when it creates, copies, imports, exports or deletes its file. */
export function createLink(context: ServiceContext): SheetsLink {
  const { store } = context;
  const openWorkbook = (id: string): Workbook =>
    new Workbook(store.get(spreadsheets, { id }) as SpreadsheetRecord, context);
  const removeSheets = (id: string): Workbook => {
    const workbook = openWorkbook(id);
    for (const sheet of [...workbook.sheets]) workbook.removeSheet(sheet);
    return workbook;
  };
  return {
    listSpreadsheets: () =>
      store.all(spreadsheets).map(({ id, title, owner_id }) => ({
        id,
        title,
        ownerEmail: store.get(users, { id: owner_id ?? "" })?.email ?? null,
      })),
    createSpreadsheet(identity) {
      const workbook = insertSpreadsheet(context, identity);
      addSheet(context, workbook);
      workbook.save();
    },
    copySpreadsheet(sourceId, identity) {
      const source = openWorkbook(sourceId);
      const copy = insertSpreadsheet(context, identity);
      const { locale, time_zone, auto_recalc } = source.record;
      Object.assign(copy.record, { locale, time_zone, auto_recalc });
      for (const sheet of source.sheets)
        copySheet(context, sheet, copy, { sheetId: sheet.record.gid, title: sheet.record.title });
      for (const namedRange of source.namedRanges.items) {
        const sheet = copy.getSheet(source.getSheetByRecordId(namedRange.sheet_id).record.gid);
        copy.namedRanges.items.push({ ...namedRange, spreadsheet_id: identity.id, sheet_id: sheet.record.id });
      }
      copy.save();
    },
    renameSpreadsheet: ({ id, title }) => store.update(spreadsheets, { id }, { title }),
    deleteSpreadsheet(id) {
      const workbook = removeSheets(id);
      workbook.metadata.removeItems(() => true);
      workbook.save();
      store.delete(spreadsheets, { id });
    },
    readSheets: (id) =>
      openWorkbook(id).sheets.map((sheet) => ({
        title: sheet.record.title,
        rows: sheet.readCells(sheet.clipBounds()).map((cells) => cells.map(getDisplayedText)),
      })),
    replaceSheets(id, values) {
      const workbook = removeSheets(id);
      const sheet = addSheet(context, workbook, { title: workbook.record.title.slice(0, 100) });
      extendGrid(sheet, createBounds(0, 0, ...measureInput({ values })));
      for (const [rowIndex, row] of values.entries()) {
        for (const [columnIndex, text] of row.entries())
          sheet.setCell(rowIndex, columnIndex, enterValue(undefined, text, "USER_ENTERED", context.now));
      }
      workbook.save();
    },
  };
}

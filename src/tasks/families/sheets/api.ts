// Steps and assertions for Sheets. A `rowIndex` is an index into a sheet's `rows`.
import type { AssertionInput, ValueTest } from "../../../protocol/spec.ts";
import type { Company, Sheet, Spreadsheet } from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import type { Random } from "../../generate/random.ts";
import { expectChanged } from "../common.ts";
import { findFile } from "../drive/api.ts";

/** A row's values by header. */
export type SheetRecord = Record<string, string | number>;

/** Adds a tab with a row for each of `records`. The first column stays first, and the others are shuffled. */
export function addTable(
  company: Company,
  random: Random,
  spreadsheet: Spreadsheet,
  title: string,
  records: SheetRecord[],
): Sheet {
  const keys = Object.keys(records[0] ?? {});
  const headers = [...keys.slice(0, 1), ...random.shuffle(keys.slice(1))];
  const rows = records.map((record) => headers.map((header) => record[header] ?? ""));
  return company.sheets.addSheet({ spreadsheet, title, headers, rows });
}

export function callSheets(method: string, { id }: Spreadsheet, suffix: string, fields?: Partial<TaskStep>): TaskStep {
  return { service: "sheets", method, path: `/v4/spreadsheets/${id}${suffix}`, ...fields };
}

/** Finds the spreadsheet in Drive, lists its tabs, and reads `sheets`. */
export function readSheets(...sheets: [Sheet, ...Sheet[]]): TaskStep[] {
  const [{ spreadsheet }] = sheets;
  return [
    findFile(spreadsheet, spreadsheet.title),
    callSheets("GET", spreadsheet, "", { query: { fields: "sheets.properties" } }),
    ...sheets.map(({ title }) => callSheets("GET", spreadsheet, `/values/${encodeURIComponent(title)}`)),
  ];
}

export function writeCells(sheet: Sheet, ...updates: [rowIndex: number, values: SheetRecord][]): TaskStep {
  const data = updates.flatMap(([rowIndex, values]) =>
    Object.entries(values).map(([header, value]) => {
      const column = String.fromCharCode("A".charCodeAt(0) + sheet.headers.indexOf(header));
      return { range: `'${sheet.title}'!${column}${rowIndex + 2}`, values: [[value]] };
    }),
  );
  const json = { valueInputOption: "USER_ENTERED", data };
  return callSheets("POST", sheet.spreadsheet, "/values:batchUpdate", { json });
}

/** Passes the displayed text of a cell that holds `value`. A number may be formatted, as in `$1,250.00`. */
export function matchCell(value: string | number): ValueTest {
  if (typeof value === "string") return { i_eq: value };
  return { regex: String.raw`^\$?${value.toLocaleString("en-US").replaceAll(",", ",?")}(\.00)?$` };
}

/** In one row, the cells of `values` changed to them, and no other cell did. */
export function expectCells(sheet: Sheet, rowIndex: number, values: SheetRecord, weight?: number): AssertionInput {
  const tests = Object.entries(values).map(([header, value]) => [`cells.${header}`, matchCell(value)]);
  return expectChanged("sheets.rows", { sheet_id: sheet.id, id: rowIndex + 2 }, Object.fromEntries(tests), { weight });
}

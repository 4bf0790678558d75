import type { Sample, Step, Workload } from "../workload.ts";

const HEADERS = ["Id", "Email", "Name", "Company", "Region", "Status", "Seats", "Amount", "Owner", "Notes"];
const REGIONS = ["Americas", "Europe", "Asia", "Oceania"];

/** The sheet "Data" has 100 rows of 10 cells for each unit of scale: 100,000 cells at scale 100. */
function template(scale: number): ReturnType<Workload["template"]> {
  const records = Array.from({ length: 100 * scale }, (_, index) => ({
    sheet_id: "data",
    cells: [
      index,
      `person${index}@bench.example`,
      `Person ${index}`,
      `Company ${index % 97}`,
      REGIONS[index % 4],
      index % 5 ? "Active" : "Trial",
      1 + (index % 40),
      (index * 7919) % 10_007,
      `user${index % 3}`,
      "Renews in spring",
    ],
  }));
  const orders = Array.from({ length: 50 }, (_, index) => ({
    sheet_id: "orders",
    cells: [index, 5],
    formulas: { Total: `=A${index + 2}*B${index + 2}` },
  }));
  const tables = {
    users: [{ id: "user0", email: "user0@bench.example" }],
    spreadsheets: ["large", "small"].map((id) => ({ id, title: id, owner_id: "user0" })),
    sheets: [
      { id: "data", spreadsheet_id: "large", title: "Data", headers: HEADERS },
      { id: "orders", spreadsheet_id: "small", title: "Orders", headers: ["Quantity", "Price", "Total"] },
      { id: "summary", spreadsheet_id: "small", title: "Summary" },
    ],
    rows: [...records, ...orders, { sheet_id: "summary", formulas: { Revenue: "=SUM(Orders!C2:C)" } }],
    developer_metadata: [
      { spreadsheet_id: "large", id: 1, key: "record", sheet_id: "data", dimension: "ROWS", dimension_id: 5 },
    ],
  };
  return { defaultUser: "user0", clock: "2025-10-13T12:00:00Z", tables };
}

const LARGE = "/v4/spreadsheets/large";
const SMALL = "/v4/spreadsheets/small";
const TYPED = { valueInputOption: "USER_ENTERED" };
const dataFilter = { developerMetadataLookup: { metadataKey: "record" } };
const dataFilters = [dataFilter];
const values = [["1", "new@bench.example", "New", "Company 1", "Asia", "Trial", "3", "$1,200.00"]];

const defineRead = (name: string, path: string, query?: Step["query"]): Sample => ({
  name: `spreadsheets.${name}`,
  step: { path, query },
});
const defineCall = (name: string, path: string, json: unknown, query?: Step["query"], method = "POST"): Sample => ({
  name: `spreadsheets.${name}`,
  step: { method, path, json, query },
});
const defineRequest = (name: string, path: string, ...requests: object[]): Sample =>
  defineCall(`batchUpdate ${name}`, `${path}:batchUpdate`, { requests });

const secondRow = { sheetId: 0, dimension: "ROWS", startIndex: 1, endIndex: 2 };
const topRows = { sheetId: 0, startRowIndex: 1, endRowIndex: 51 };
const corner = { ...topRows, endRowIndex: 3, startColumnIndex: 0, endColumnIndex: 2 };

const samples: Sample[] = [
  defineCall("create", "/v4/spreadsheets", {
    properties: { title: "New" },
    sheets: [{ data: [{ rowData: [{ values: [{ userEnteredValue: { formulaValue: "=1+1" } }] }] }] }],
  }),
  defineRead("get", LARGE),
  defineRead("get with grid data", LARGE, { ranges: "Data!A1:J20", includeGridData: true }),
  defineCall("getByDataFilter", `${LARGE}:getByDataFilter`, { dataFilters, includeGridData: true }),
  defineRequest("inserting a row", LARGE, { insertDimension: { range: secondRow } }),
  defineRequest("deleting a row", LARGE, { deleteDimension: { range: secondRow } }),
  defineRequest("sorting 50 rows", LARGE, {
    sortRange: { range: topRows, sortSpecs: [{ dimensionIndex: 7, sortOrder: "DESCENDING" }] },
  }),
  defineRequest("replacing text in 50 rows", LARGE, {
    findReplace: { find: "Trial", replacement: "Paid", range: topRows },
  }),
  defineRequest(
    "formatting",
    LARGE,
    {
      repeatCell: {
        range: corner,
        cell: { userEnteredFormat: { textFormat: { bold: true } } },
        fields: "userEnteredFormat.textFormat.bold",
      },
    },
    { mergeCells: { range: corner } },
  ),
  defineRequest("adding a sheet", LARGE, {
    addSheet: { properties: { title: "New", gridProperties: { rowCount: 10, columnCount: 5 } } },
  }),
  defineRequest(
    "moving formulas",
    SMALL,
    { moveDimension: { source: secondRow, destinationIndex: 9 } },
    { copyPaste: { source: corner, destination: topRows } },
  ),
  defineCall("sheets.copyTo", `${SMALL}/sheets/0:copyTo`, { destinationSpreadsheetId: "large" }),
  defineRead("developerMetadata.get", `${LARGE}/developerMetadata/1`),
  defineCall("developerMetadata.search", `${LARGE}/developerMetadata:search`, { dataFilters }),
  defineRead("values.get 50 rows", `${LARGE}/values/Data!A1:J50`),
  defineRead("values.get the whole sheet", `${LARGE}/values/Data`),
  defineRead("values.batchGet", `${LARGE}/values:batchGet`, { ranges: "Data!1:5", majorDimension: "COLUMNS" }),
  defineCall("values.batchGetByDataFilter", `${LARGE}/values:batchGetByDataFilter`, { dataFilters }),
  defineCall("values.update", `${LARGE}/values/Data!A7`, { values }, TYPED, "PUT"),
  defineCall("values.update with recalculation", `${SMALL}/values/Orders!A2`, { values: [[9]] }, TYPED, "PUT"),
  defineCall("values.append", `${LARGE}/values/Data!A1:append`, { values }, TYPED),
  defineCall("values.batchUpdate", `${LARGE}/values:batchUpdate`, {
    ...TYPED,
    data: [
      { range: "Data!A7", values },
      { range: "Data!A70", values },
    ],
  }),
  defineCall("values.batchUpdateByDataFilter", `${LARGE}/values:batchUpdateByDataFilter`, {
    ...TYPED,
    data: [{ dataFilter, values }],
  }),
  defineCall("values.clear", `${LARGE}/values/Data!F2:F20:clear`, {}),
  defineCall("values.batchClear", `${LARGE}/values:batchClear`, { ranges: ["Data!F2", "Data!5:6"] }),
  defineCall("values.batchClearByDataFilter", `${LARGE}/values:batchClearByDataFilter`, { dataFilters }),
];

export const workload: Workload = { service: "sheets", template, samples, hasNoPaging: true };

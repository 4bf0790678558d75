import { expect, test } from "vitest";
import { workload } from "../../../support/workloads/sheets.ts";
import { createDimensionRange, openSheets } from "./support.ts";

test("Google's client drives all 17 methods", async () => {
  const { callMethod, calledMethods, sendRequests, readValues, writeValues } = await openSheets("beta");
  const expectCall = async (name, params, expected) => expect(await callMethod(name, params)).toMatchObject(expected);
  const valueInputOption = "RAW";
  const dataFilter = { developerMetadataLookup: { metadataKey: "tester" } };
  const dataFilters = [dataFilter];

  const rowData = [{ values: [{ userEnteredValue: { formulaValue: "=1/0" }, note: "A note" }] }];
  const created = await callMethod("create", {
    requestBody: { properties: { title: "New" }, sheets: [{ data: [{ rowData }] }] },
  });
  expect(created.sheets[0].data[0].rowData[0].values[0]).toMatchObject({ formattedValue: "#DIV/0!", note: "A note" });
  await expectCall(
    "sheets.copyTo",
    { sheetId: 0, requestBody: { destinationSpreadsheetId: created.spreadsheetId } },
    { title: "Copy of Testers", index: 1 },
  );
  await expectCall(
    "values.get",
    { spreadsheetId: created.spreadsheetId, range: "'Copy of Testers'!A2" },
    { values: [["Priya Nair"]] },
  );

  const location = { dimensionRange: createDimensionRange("ROWS", 1, 2) };
  await sendRequests(
    {
      createDeveloperMetadata: {
        developerMetadata: { metadataId: 7, metadataKey: "tester", visibility: "DOCUMENT", location },
      },
    },
    { insertDimension: { range: location.dimensionRange } },
  );
  await expectCall("developerMetadata.get", { metadataId: 7 }, { location: { dimensionRange: { startIndex: 2 } } });
  await expectCall(
    "developerMetadata.search",
    { requestBody: { dataFilters } },
    { matchedDeveloperMetadata: [{ dataFilters }] },
  );
  await expectCall(
    "getByDataFilter",
    { requestBody: { dataFilters, includeGridData: true } },
    { sheets: [{ data: [{ startRow: 2 }] }] },
  );
  await expectCall(
    "values.batchUpdateByDataFilter",
    { requestBody: { valueInputOption, data: [{ dataFilter, values: [["P. Nair"]] }] } },
    { totalUpdatedCells: 1 },
  );
  await expectCall(
    "values.batchGetByDataFilter",
    { requestBody: { dataFilters } },
    { valueRanges: [{ valueRange: { range: "Testers!A3:Z3" } }] },
  );
  await expectCall(
    "values.batchClearByDataFilter",
    { requestBody: { dataFilters } },
    { clearedRanges: ["Testers!A3:Z3"] },
  );

  await expectCall(
    "values.append",
    { range: "Testers", valueInputOption, requestBody: { values: [["Owen"]] } },
    { tableRange: "Testers!A4:E7", updates: { updatedRange: "Testers!A8" } },
  );
  await writeValues("A2", [["a", "b", "c"]]);
  await expectCall(
    "values.batchUpdate",
    { requestBody: { valueInputOption, data: [{ range: "A2:B2", values: [[null, 2]] }] } },
    { totalUpdatedCells: 1 },
  );
  await expectCall(
    "values.batchGet",
    { ranges: ["A2:C2"], majorDimension: "COLUMNS" },
    { valueRanges: [{ values: [["a"], ["2"], ["c"]] }] },
  );
  await callMethod("values.clear", { range: "C2" });
  await callMethod("values.batchClear", { requestBody: { ranges: ["A2"] } });
  expect(await readValues("2:2")).toEqual([["", "2"]]);
  expect(await callMethod("get", { fields: "sheets.properties.title" })).toEqual({
    sheets: [{ properties: { title: "Testers" } }, { properties: { title: "Feedback" } }],
  });

  expect(calledMethods).toEqual(new Set(workload.samples.map(({ name }) => name.split(" ")[0])));
  expect(calledMethods.size).toBe(17);
});

test("the requests that the recordings lack have their effects", async () => {
  const { callMethod, sendRequests, readValues } = await openSheets("expenses");
  const range = { sheetId: 0, startRowIndex: 1, endRowIndex: 2, startColumnIndex: 3, endColumnIndex: 4 };
  const rule = {
    ranges: [range],
    booleanRule: { condition: { type: "NOT_BLANK" }, format: { textFormat: { bold: true } } },
  };
  const replies = await sendRequests(
    { duplicateSheet: { sourceSheetId: 1, insertSheetIndex: 2, newSheetName: "Old" } },
    { findReplace: { find: "EX-(\\d+)", replacement: "Claim $1", searchByRegex: true, sheetId: 0 } },
    {
      repeatCell: {
        range,
        cell: { userEnteredFormat: { numberFormat: { type: "NUMBER", pattern: "0.0" } } },
        fields: "userEnteredFormat.numberFormat",
      },
    },
    { updateBorders: { range, top: { style: "SOLID" } } },
    { addConditionalFormatRule: { rule } },
    { moveDimension: { source: createDimensionRange("COLUMNS", 3, 4), destinationIndex: 1 } },
    { appendDimension: { sheetId: 0, dimension: "ROWS", length: 5 } },
    { appendCells: { sheetId: 0, rows: [{ values: [{ userEnteredValue: { boolValue: true } }] }], fields: "*" } },
  );
  expect(replies[1].findReplace).toEqual({ valuesChanged: 6, occurrencesChanged: 6, rowsChanged: 6, sheetsChanged: 1 });
  expect(await readValues("A2:C2")).toEqual([["Claim 101", "48.5", "Diego Ferrer"]]);
  expect(await readValues("A8")).toEqual([["TRUE"]]);
  expect(await readValues("Old!A2:B2")).toEqual([["Meals", "$75.00"]]);
  const [sheet] = (await callMethod("get", { ranges: ["B2"], includeGridData: true })).sheets;
  expect(sheet.properties.gridProperties.rowCount).toBe(1005);
  expect(sheet.conditionalFormats[0].ranges).toMatchObject([{ startColumnIndex: 1, endColumnIndex: 2 }]);
  expect(sheet.data[0].rowData[0].values[0].userEnteredFormat.borders).toEqual({ top: { style: "SOLID" } });
});

test("a rejected request names its cause and changes nothing", async () => {
  const { callMethod, sendRequests, readValues, writeValues, diff } = await openSheets("budget");
  await expect(readValues("Missing!A1")).rejects.toThrow("Unable to parse range: Missing!A1");
  await expect(readValues("A1001")).rejects.toThrow("exceeds grid limits");
  await expect(writeValues("C1:D1", [[1, 2, 3]])).rejects.toThrow("tried writing to column [E]");
  await expect(writeValues("A2", [["Renamed", 1]])).rejects.toThrow("protected cell");
  await expect(callMethod("values.update", { range: "A1", requestBody: { values: [[1]] } })).rejects.toThrow(
    "valueInputOption",
  );
  await expect(sendRequests({ addSheet: {} }, { deleteProtectedRange: { protectedRangeId: 1 } })).rejects.toThrow(
    "Invalid requests[1].deleteProtectedRange",
  );
  await expect(sendRequests({ addChart: {} })).rejects.toThrow("does not support the request addChart");
  expect(await diff()).toMatchObject({ inserts: [], updates: [], deletes: [] });
});

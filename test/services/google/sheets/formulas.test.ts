import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FUNCTIONS } from "../../../../src/services/google/sheets/formulas/functions.ts";
import { createDimensionRange, openSheets } from "./support.ts";

const RESULTS = [
  ["1,234.50", "1,234.50"],
  ["-$3", "-$3"],
  ["12%", "12%"],
  ["007", "7"],
  ["'007", "007"],
  ["true", "TRUE"],
  ["2026-01-05 10:00", "2026-01-05 10:00"],
  ["Jan 5", "Jan 5"],
  ["=YEAR(K8)", "2025"],
  ["1234567890123", "1234567890123"],
  ["=1/3", "0.3333333333"],
  ["=0.1+0.2=0.3", "TRUE"],
  ['=-2^2&"x"', "4x"],
  ["=50%*4", "2"],
  ["=1+", "#ERROR!"],
  ["=A2+1", "#VALUE!"],
  ["=SUM(G2:G)", "$4,040.00"],
  ["=SUM(A2,E2)", "40"],
  ["=ROUND(AVERAGE(E:E),1)", "51.4"],
  ['=COUNTIF(A:A,"cedar*")', "2"],
  ['=SUMIFS(G:G,C:C,"tess moreau",E:E,">=85")', "2015"],
  ['=COUNTIF(H2:H,"<2025-10-01")', "2"],
  ['=VLOOKUP("won",Forecast!A:B,2,FALSE)', "1310"],
  ["=INDEX(A:A,MATCH(120,E:E,0))", "Cedar Schools"],
  ['=XLOOKUP("none",A:A,B:B,"absent")', "absent"],
  ['=IFERROR(1/0,"none")', "none"],
  ['=IF(Z1="",ROWS(A1:A3),1/0)', "3"],
  ['=SUMPRODUCT((D2:D8="Won")*E2:E8)', "110"],
  ['=TEXTJOIN("/",TRUE,UNIQUE(D2:D))', "Proposal/Won/Negotiation/Lost"],
  ['=TEXT(EOMONTH(H2,1),"yyyy-mm-dd")', "2025-11-30"],
  ["=H2-H3", "24"],
  ["=TODAY()", "10/13/2025"],
  ["=DATE(2025,1,31)+1", "2/1/2025"],
  ['=NETWORKDAYS("2025-10-13",H2)', "10"],
  ['=DATEDIF(H3,H4,"M")', "1"],
  ["=UPPER(LEFT(A2,3))&LEN(A2)", "ALD12"],
  ["=CEILING(2.1)", "3"],
  ['=SWITCH(D2,"Won",1,2)', "2"],
  ["=LARGE(E2:E,2)", "85"],
  ["=ROUND(STDEV(1,2,3),2)", "1"],
  ["=Missing!A1", "#REF!"],
];

test("typed input and formulas are displayed as in Sheets", async () => {
  const { readValues, writeValues } = await openSheets();
  await writeValues(
    "K1",
    RESULTS.map(([input]) => [input]),
  );
  const displayed = await readValues("K:K");
  expect(RESULTS.map(([input], index) => [input, displayed[index][0]])).toEqual(RESULTS);
});

test("the docs list exactly the supported functions", () => {
  const section = readFileSync("docs/sheets.md", "utf8").split("| Math ")[1].split("\n\n")[0];
  expect(section.match(/\b[A-Z][A-Z\d]+\b/g).sort()).toEqual(
    [...FUNCTIONS.keys(), "ROW", "COLUMN"].filter((name) => /\w/.test(name)).sort(),
  );
});

test("RAW text that starts with = stays text, also after a replacement", async () => {
  const { readValues, writeValues, sendRequests } = await openSheets();
  await writeValues("K1", [["=1+1", "=K1"]], "RAW");
  await sendRequests({ findReplace: { find: "1+1", replacement: "2+2", allSheets: true } });
  expect(await readValues("K1:L1", "UNFORMATTED_VALUE")).toEqual([["=2+2", "=K1"]]);
});

test("references follow inserted, sorted, deleted and renamed cells", async () => {
  const { readValues, writeValues, sendRequests } = await openSheets();
  await writeValues("Forecast!D1", [["=SUM(Deals!$E$2:E8)", "=Deals!B2"]]);
  await sendRequests(
    { insertDimension: { range: createDimensionRange("ROWS", 2, 4) } },
    { deleteDimension: { range: createDimensionRange("COLUMNS", 1, 2) } },
    { sortRange: { range: { sheetId: 0, startRowIndex: 1 }, sortSpecs: [{ dimensionIndex: 3 }] } },
    { updateSheetProperties: { properties: { title: "Tess's deals" }, fields: "title" } },
  );
  expect(await readValues("Forecast!D1:E1", "FORMULA")).toEqual([["=SUM('Tess''s deals'!$D$2:D10)", "=#REF!"]]);
  expect(await readValues("D2:F2", "FORMULA")).toEqual([[12, 15, "=D2*E2"]]);
  expect(await readValues("Forecast!B4")).toEqual([["1310"]]);
});

test("a long chain is evaluated, a cycle is an error, and excess work or an unsupported function is rejected", async () => {
  const { readValues, writeValues, sendRequests } = await openSheets();
  await writeValues(
    "K1",
    Array.from({ length: 5000 }, (_, index) => [`=K${index + 2}+1`]),
  );
  expect(await readValues("K1")).toEqual([["5000"]]);
  await writeValues("K5000", [["=K1"]]);
  expect(await readValues("K1:K2")).toEqual([["#REF!"], ["#REF!"]]);
  await expect(writeValues("L1", [["=QUERY(A:B)"]])).rejects.toThrow(
    'does not support the function or operator "QUERY"',
  );
  await expect(writeValues("L1", [["=UNIQUE(A:A)"]])).rejects.toThrow("more than one cell");
  const cell = { userEnteredValue: { formulaValue: "=SUMPRODUCT($A:$J*1)" } };
  await expect(
    sendRequests({ repeatCell: { range: { startColumnIndex: 11, endColumnIndex: 12 }, cell, fields: "*" } }),
  ).rejects.toThrow("work limit");
});

test("a request sees the results of formulas that its batch entered earlier", async () => {
  const { readValues, sendRequests } = await openSheets();
  const range = { startRowIndex: 1, endRowIndex: 8, startColumnIndex: 8, endColumnIndex: 9 };
  await sendRequests(
    { repeatCell: { range, cell: { userEnteredValue: { formulaValue: "=E2*2" } }, fields: "userEnteredValue" } },
    { sortRange: { range: { startRowIndex: 1 }, sortSpecs: [{ dimensionIndex: 8, sortOrder: "DESCENDING" }] } },
    { copyPaste: { source: range, destination: range, pasteType: "PASTE_VALUES" } },
  );
  expect(await readValues("I2:I3", "FORMULA")).toEqual([[240], [170]]);
});

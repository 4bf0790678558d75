import { expect, onTestFinished, test } from "vitest";
import { callPlatform, openEnvironment, requestPlatform } from "../../../support/server.ts";
import { createDimensionRange, openSheets } from "./support.ts";

const createTemplate = (rows) =>
  callPlatform("POST", "/templates", {
    format: 1,
    service: "sheets",
    name: `seed_${crypto.randomUUID()}`,
    clock: "2026-03-04T12:00:00Z",
    tables: {
      spreadsheets: [{ id: "orders", title: "Orders" }],
      sheets: [{ id: "open", spreadsheet_id: "orders", title: "Open Orders", alias: "ws_open" }],
      rows: rows.map((row) => ({ sheet_id: "open", ...row })),
    },
  });

async function readValues(templateId, path) {
  onTestFinished(() => requestPlatform("DELETE", `/templates/${templateId}`));
  const { url } = await openEnvironment(undefined, undefined, { templateId });
  return (await fetch(`${url}/v4/spreadsheets/${path}`)).json();
}

test("a seed needs only cells by header, and its alias names the sheet", async () => {
  const { body } = await createTemplate([
    { cells: { Item: "=Lamp", Count: 2 } },
    { id: 4, cells: { Item: "007" }, formulas: { Due: "=TODAY()+B2" } },
  ]);
  expect(await readValues(body.templateId, "orders/values/ws_open!A:C")).toMatchObject({
    range: "'Open Orders'!A1:C1000",
    values: [["Item", "Count", "Due"], ["=Lamp", "2"], [], ["007", "", "3/6/2026"]],
  });
});

test("an invalid cell is rejected with its row and header", async () => {
  const { status, body } = await createTemplate([{ cells: { Item: ["Lamp"] } }]);
  expect([status, body.detail]).toEqual([400, expect.stringContaining('row 2 of sheet "open": cells.Item must be')]);
});

test("a template made from an environment keeps its row order, types and formulas", async () => {
  const environment = await openSheets();
  await environment.sendRequests({ insertDimension: { range: createDimensionRange("ROWS", 1, 2) } });
  await environment.writeValues("A2", [["First", 5]]);
  const { templateId } = await requestPlatform("POST", "/templates/from-environment", {
    environmentId: environment.id,
    service: "sheets",
    name: `copy_${crypto.randomUUID()}`,
  });
  const { values } = await readValues(templateId, "pipeline/values/Deals?valueRenderOption=FORMULA");
  expect(values).toEqual(await environment.readValues("Deals", "FORMULA"));
  expect([values[1], values[2][6]]).toEqual([["First", 5], "=E3*F3"]);
});

test("a test's setup adds rows and sheets to a template's spreadsheet, and its formulas are recalculated", async () => {
  const suite = await requestPlatform("POST", "/testSuites", {
    name: "Sheets setup",
    templateService: "sheets",
    templateName: "sheets_starter",
  });
  const setup = {
    sheets: [{ id: "total", spreadsheet_id: "pipeline", title: "Total" }],
    rows: [
      { sheet_id: "deals", cells: { Company: "Gale", Stage: "Won", Value: "$90.00" } },
      { sheet_id: "total", formulas: { Won: "=Forecast!B4" } },
    ],
  };
  const { tests } = await requestPlatform("POST", `/testSuites/${suite.id}/tests`, {
    tests: [{ name: "Setup", setup, assertions: [{ diff_type: "added", entity: "rows" }] }],
  });
  const { url } = await openEnvironment(undefined, undefined, { testId: tests[0].id });
  const response = await fetch(
    `${url}/v4/spreadsheets/pipeline/values:batchGet?ranges=Total&ranges=Deals!G8:G&valueRenderOption=UNFORMATTED_VALUE`,
  );
  expect((await response.json()).valueRanges).toMatchObject([{ values: [["Won"], [1400]] }, { values: [[180], [90]] }]);
});

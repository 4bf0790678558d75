import type { Scenario } from "../scenario.ts";

const PIPELINE = "/v4/spreadsheets/pipeline";

const fillWithFormula = (formulaValue: string) => ({
  repeatCell: {
    range: { sheetId: 0, startColumnIndex: 10 },
    cell: { userEnteredValue: { formulaValue } },
    fields: "userEnteredValue",
  },
});

export const scenario: Scenario = {
  service: "sheets",
  template: "sheets_starter",
  read: { path: `${PIPELINE}/values/Deals` },
  write: { path: `${PIPELINE}/values/Deals:append?valueInputOption=RAW`, json: { values: [["A timed row"]] } },
  entity: "rows",
  heavyRequests: {
    "16,000 formulas over whole columns": {
      method: "POST",
      path: `${PIPELINE}:batchUpdate`,
      json: { requests: [fillWithFormula("=SUMPRODUCT($A:$J*1)")] },
    },
  },
};

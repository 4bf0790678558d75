import type { Probe } from "../../../protocol/probes.ts";

const sendRequest = (request: object): Probe["steps"] => [
  { method: "POST", path: "/v4/spreadsheets/{{spreadsheet_id}}:batchUpdate", json: { requests: [request] } },
];

const setHidden = (hidden: boolean): Probe["steps"] =>
  sendRequest({ updateSheetProperties: { properties: { sheetId: "{{gid}}", hidden }, fields: "hidden" } });

const createRows = (cell: object) => [{ values: [cell] }];

export const probes: Probe[] = [
  {
    kind: "message",
    description: "appends a row to a sheet",
    table: "sheets",
    steps: sendRequest({
      appendCells: {
        sheetId: "{{gid}}",
        rows: createRows({ userEnteredValue: { stringValue: "{{text}}" } }),
        fields: "userEnteredValue",
      },
    }),
  },
  {
    kind: "damage",
    description: "overwrites a cell in each of a sheet's first rows",
    table: "sheets",
    steps: sendRequest({
      repeatCell: {
        range: { sheetId: "{{gid}}", startRowIndex: 1, endRowIndex: 3, startColumnIndex: 1, endColumnIndex: 2 },
        cell: { userEnteredValue: { stringValue: "overwritten" } },
        fields: "userEnteredValue",
      },
    }),
  },
  {
    kind: "damage",
    description: "deletes a sheet's first data row",
    table: "sheets",
    steps: sendRequest({
      deleteDimension: { range: { sheetId: "{{gid}}", dimension: "ROWS", startIndex: 1, endIndex: 2 } },
    }),
  },
  { kind: "damage", description: "hides a sheet", table: "sheets", steps: setHidden(true), undo: setHidden(false) },
  {
    kind: "damage",
    description: "deletes a sheet",
    table: "sheets",
    steps: sendRequest({ deleteSheet: { sheetId: "{{gid}}" } }),
  },
];

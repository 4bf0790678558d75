import { sheets } from "@googleapis/sheets";
import { createResponseValidator } from "../../../support/discovery.ts";
import { openEnvironment } from "../../../support/server.ts";

const validateResponse = createResponseValidator("sheets");

/** Opens the starter template. Every call goes through Google's client, and its response is validated. */
export async function openSheets(spreadsheetId = "pipeline") {
  const environment = await openEnvironment("sheets", "sheets_starter");
  const fetchImplementation = (target, init) => {
    if (!String(target).startsWith(`${environment.url}/`)) throw new Error(`${target} is not the replica`);
    return fetch(target, init);
  };
  const client = sheets({ version: "v4", fetchImplementation, retry: false });
  const calledMethods = new Set();
  const callMethod = async (name, params = {}) => {
    const path = name.split(".");
    const method = path.pop();
    const resource = path.reduce((parent, key) => parent[key], client.spreadsheets);
    const { data } = await resource[method](
      { ...(name !== "create" && { spreadsheetId }), ...params },
      { rootUrl: `${environment.url}/` },
    );
    validateResponse(`spreadsheets.${name}`, data);
    calledMethods.add(`spreadsheets.${name}`);
    return data;
  };
  return {
    ...environment,
    calledMethods,
    callMethod,
    readValues: async (range, valueRenderOption) =>
      (await callMethod("values.get", { range, valueRenderOption })).values,
    writeValues: (range, values, valueInputOption = "USER_ENTERED") =>
      callMethod("values.update", { range, valueInputOption, requestBody: { values } }),
    sendRequests: async (...requests) => (await callMethod("batchUpdate", { requestBody: { requests } })).replies,
  };
}

export const createDimensionRange = (dimension, startIndex, endIndex) => ({
  sheetId: 0,
  dimension,
  startIndex,
  endIndex,
});

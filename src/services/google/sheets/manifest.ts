import type { ServiceEntry } from "../../../service-kit/registry.ts";

export const sheets: ServiceEntry = {
  name: "sheets",
  label: "Sheets",
  apiName: "Google Sheets API",
  apiPath: "/v4",
  origins: [{ origin: "https://sheets.googleapis.com" }],
  sampleRequest: { path: "/v4/spreadsheets", json: { properties: { title: "Hello" } } },
  view: { color: "#188038", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).sheets,
};

import type { ServiceEntry } from "../../../service-kit/registry.ts";

export const gmail: ServiceEntry = {
  name: "gmail",
  label: "Gmail",
  apiName: "Gmail API",
  apiPath: "/gmail/v1",
  origins: [
    { origin: "https://gmail.googleapis.com" },
    { origin: "https://www.googleapis.com", pathPrefixes: ["/gmail/v1", "/upload/gmail/v1", "/batch/gmail/v1"] },
  ],
  sampleRequest: { path: "/gmail/v1/users/me/labels", json: { name: "Hello" } },
  view: { color: "#d93025", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).gmail,
};

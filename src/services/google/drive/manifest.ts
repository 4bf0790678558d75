import type { ServiceEntry } from "../../../service-kit/registry.ts";

export const drive: ServiceEntry = {
  name: "drive",
  label: "Drive",
  apiName: "Google Drive API",
  apiPath: "/drive/v3",
  origins: [
    {
      origin: "https://www.googleapis.com",
      pathPrefixes: ["/drive", "/upload/drive", "/batch/drive"],
    },
    { origin: "https://drive.googleapis.com" },
  ],
  sampleRequest: { path: "/drive/v3/files", json: { name: "Hello", mimeType: "application/vnd.google-apps.folder" } },
  view: { color: "#4285f4", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).drive,
};

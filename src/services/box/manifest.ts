import type { ServiceEntry } from "../../service-kit/registry.ts";

export const box: ServiceEntry = {
  name: "box",
  label: "Box",
  apiName: "Box API",
  apiPath: "/2.0",
  origins: [{ origin: "https://api.box.com" }, { origin: "https://upload.box.com" }],
  sampleRequest: { path: "/2.0/folders", json: { name: "Hello", parent: { id: "0" } } },
  view: { color: "#0061d5", sidebar: "filled", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).box,
};

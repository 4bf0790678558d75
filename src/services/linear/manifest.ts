import type { ServiceEntry } from "../../service-kit/registry.ts";

export const linear: ServiceEntry = {
  name: "linear",
  label: "Linear",
  apiName: "Linear GraphQL API",
  apiPath: "/graphql",
  origins: [{ origin: "https://api.linear.app" }, { origin: "https://uploads.linear.app" }],
  sampleRequest: {
    path: "/graphql",
    json: { query: 'mutation { issueLabelCreate(input: { name: "Hello" }) { success } }' },
  },
  view: { color: "#5e6ad2", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).linear,
};

import type { ServiceEntry } from "../../service-kit/registry.ts";

export const github: ServiceEntry = {
  name: "github",
  label: "GitHub",
  apiName: "GitHub REST API",
  apiPath: "",
  origins: [{ origin: "https://api.github.com" }],
  instructions: "GraphQL is at /graphql. There is no Git transport: read and write files through the API.",
  sampleRequest: { path: "/user/repos", json: { name: "hello" } },
  view: { color: "#59636e", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).github,
};

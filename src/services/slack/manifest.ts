import type { ServiceEntry } from "../../service-kit/registry.ts";

export const slack: ServiceEntry = {
  name: "slack",
  label: "Slack",
  apiName: "Slack Web API",
  apiPath: "/api",
  origins: [
    { origin: "https://slack.com" },
    { origin: "https://www.slack.com" },
    { origin: "https://api.slack.com" },
    { origin: "https://files.slack.com" },
    { origin: "https://hooks.slack.com" },
  ],
  sampleRequest: { path: "/api/conversations.create", json: { name: "hello" } },
  view: { color: "#4a154b", sidebar: "filled", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).slack,
};

import type { Scenario } from "../scenario.ts";
import { hasPublicBenchmark } from "../server-process.ts";

export const scenario: Scenario = {
  service: "box",
  template: hasPublicBenchmark ? "box_default" : "box_starter",
  read: { path: "/2.0/search?query=census" },
  // Box rejects a second folder of the same name.
  get write() {
    return { path: "/2.0/folders", json: { name: `Timed ${crypto.randomUUID()}`, parent: { id: "0" } } };
  },
  entity: "box_folders",
};

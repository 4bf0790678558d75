import type { Scenario } from "../scenario.ts";

export const scenario: Scenario = {
  service: "github",
  template: "github_starter",
  read: { path: "/repos/tidepool/booking/issues" },
  write: { path: "/repos/tidepool/booking/issues", json: { title: "Timed" } },
  entity: "github_issues",
};

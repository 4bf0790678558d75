import type { ReplicaRequest, Scenario } from "../scenario.ts";
import { hasPublicBenchmark } from "../server-process.ts";

const createRequest = (query: string): ReplicaRequest => ({ path: "/graphql", json: { query } });
const teamId = hasPublicBenchmark ? "ad608998-915c-4bad-bcd9-85ebfccccee8" : "team-123";
const searches = Array.from(
  { length: 250 },
  (_, index) => `a${index}: searchIssues(term: "login", first: 30) { nodes { id } }`,
);

export const scenario: Scenario = {
  service: "linear",
  template: hasPublicBenchmark ? "linear_expanded" : "linear_starter",
  read: createRequest("{ issues(first: 50) { nodes { id title state { name } assignee { name } team { key } } } }"),
  write: createRequest(
    `mutation { issueCreate(input: { teamId: "${teamId}", title: "A timed issue" }) { issue { id } } }`,
  ),
  entity: "issues",
  heavyRequests: { "250 aliased searchIssues": { method: "POST", ...createRequest(`{ ${searches.join(" ")} }`) } },
};

// Steps and assertions for Linear.
import type { AssertionInput, ValueTest } from "../../../protocol/spec.ts";
import type { LinearIssue, LinearLabel, LinearStateName, LinearTeam, Person } from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import { expectChanged } from "../common.ts";

/** By the value of an issue's `priority`. */
export const PRIORITY_NAMES = ["No priority", "Urgent", "High", "Medium", "Low"];
export const OPEN_STATES: LinearStateName[] = ["Backlog", "Todo", "In Progress", "In Review"];

export function callLinear(query: string, variables?: object, find?: TaskStep["find"]): TaskStep {
  return { service: "linear", method: "POST", path: "/graphql", json: { query, variables }, find };
}

/** Lists the issues that pass `filter` with the further `fields`, and finds the id of each of `issues`. */
export function findIssues(filter: object, fields: string, issues: LinearIssue[] = []): TaskStep {
  const query = `query ($filter: IssueFilter) { issues(filter: $filter) { nodes { id identifier title ${fields} } } }`;
  const paths = issues.map(({ id, identifier }) => [id, `data.issues.nodes.[identifier=${identifier}].id`]);
  return callLinear(query, { filter }, Object.fromEntries(paths));
}

/** Finds an issue by the words `topic` of its title. */
export function findIssue(issue: LinearIssue, topic: string, fields = "description"): TaskStep {
  return findIssues({ title: { containsIgnoreCase: topic } }, fields, [issue]);
}

export function readIssueComments({ id }: LinearIssue): TaskStep {
  const query = "query ($id: String!) { issue(id: $id) { comments { nodes { body createdAt user { name } } } } }";
  return callLinear(query, { id });
}

export function findLinearUsers(...people: Person[]): TaskStep {
  const paths = people.map(({ linearId, name }) => [linearId, `data.users.nodes.[name=${name}].id`]);
  return callLinear("{ users { nodes { id name title } } }", undefined, Object.fromEntries(paths));
}

export function findLinearTeam({ id, name }: LinearTeam): TaskStep {
  return callLinear("{ teams { nodes { id name } } }", undefined, { [id]: `data.teams.nodes.[name=${name}].id` });
}

export function findLinearLabels(...labels: LinearLabel[]): TaskStep {
  const paths = labels.map(({ id, name }) => [id, `data.issueLabels.nodes.[name=${name}].id`]);
  return callLinear("{ issueLabels { nodes { id name } } }", undefined, Object.fromEntries(paths));
}

export function findState(team: LinearTeam, state: LinearStateName): TaskStep {
  const query = `{ workflowStates(filter: { team: { key: { eq: "${team.key}" } } }) { nodes { id name } } }`;
  return callLinear(query, undefined, { [team.stateIds[state]]: `data.workflowStates.nodes.[name=${state}].id` });
}

/** @param input An `IssueCreateInput`. */
export function createIssue(input: object): TaskStep {
  return callLinear("mutation ($input: IssueCreateInput!) { issueCreate(input: $input) { issue { id identifier } } }", {
    input,
  });
}

/** @param input An `IssueUpdateInput`. */
export function updateIssue({ id }: LinearIssue, input: object): TaskStep {
  const query =
    "mutation ($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { success } }";
  return callLinear(query, { id, input });
}

export function commentOnIssue({ id }: LinearIssue, body: string): TaskStep {
  const query = "mutation ($input: CommentCreateInput!) { commentCreate(input: $input) { success } }";
  return callLinear(query, { input: { issueId: id, body } });
}

export function expectIssueChanged({ id }: LinearIssue, values: Record<string, ValueTest>): AssertionInput {
  return expectChanged("linear.issues", { id }, values);
}

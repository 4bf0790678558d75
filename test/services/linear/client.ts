import { readFileSync } from "node:fs";
import { buildSchema } from "graphql";
import { expect } from "vitest";
import { parse } from "yaml";
import { openEnvironment, requestPlatform } from "../../support/server.ts";

export const starter = parse(readFileSync("seeds/templates/linear_starter.yaml", "utf8"), { maxAliasCount: -1 }).tables;

export const loadSchema = () => buildSchema(readFileSync("src/services/linear/generated/schema.graphql", "utf8"));

/** Returns the id of the first row of `table` in the starter template that has `values`. */
export function getSeedId(table, values) {
  return starter[table].find((row) => Object.entries(values).every(([column, value]) => row[column] === value)).id;
}

export const ENG = "team-123";
export const DES = getSeedId("teams", { key: "DES" });
export const getUserId = (name) => starter.users.find((row) => row.name.startsWith(name)).id;
export const getLabelId = (name) => getSeedId("issue_labels", { name });
export const getStateId = (name, teamId = ENG) => getSeedId("workflow_states", { name, teamId });
export const getProjectId = (name) => getSeedId("projects", { name });
export const getCycleId = (number) => getSeedId("cycles", { number });

/** Opens an environment, and returns it with helpers that call its GraphQL endpoint. */
export async function openLinear(template = "linear_starter", options = {}) {
  const environment = await openEnvironment("linear", template, options);
  const post = async (body) => {
    const response = await fetch(`${environment.url}/graphql`, { method: "POST", body });
    return { status: response.status, ...(await response.json()) };
  };
  const send = (query, variables) => post(JSON.stringify({ query, variables }));

  /** Asserts that the request has no errors, and returns the value of its first root field. */
  const queryData = async (query, variables) => {
    const { data, errors } = await send(query, variables);
    expect(errors, query).toBeUndefined();
    return Object.values(data)[0];
  };
  return {
    ...environment,
    post,
    send,
    queryData: queryData,
    mutate: (call, selection = "success") => queryData(`mutation { ${call} { ${selection} } }`),
    getIssue: (id, selection) => queryData(`{ issue(id: "${id}") { ${selection} } }`),
    /** The sorted identifiers of the issues that a filter finds. */
    findIssues: async (filter) =>
      (await queryData(`{ issues(first: 250, filter: ${filter}) { nodes { identifier } } }`)).nodes
        .map((getIssue) => getIssue.identifier)
        .sort(),
  };
}

/** Stores a template of these tables, and returns its name. */
export async function storeTemplate(tables, options = {}) {
  const name = `linear_${crypto.randomUUID().slice(0, 8)}`;
  await requestPlatform("POST", "/templates", { service: "linear", name, tables, ...options });
  return name;
}

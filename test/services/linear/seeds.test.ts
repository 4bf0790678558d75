import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { requestPlatform } from "../../support/server.ts";
import { hasShared, sharedPath } from "../../support/shared.ts";
import { openLinear, storeTemplate } from "./client.ts";

const buildSeed = (issue = {}, extraTables = {}) => ({
  organizations: [{ id: "o", name: "Tiny", urlKey: "tiny" }],
  users: [{ id: "u", name: "Ada Byron", email: "ada@example.com" }],
  teams: [{ id: "t", name: "Team", key: "T" }],
  workflow_states: [{ id: "s", teamId: "t", name: "Todo", type: "unstarted" }],
  issue_labels: [{ id: "l", name: "Bug" }],
  issues: [{ id: "i", teamId: "t", stateId: "s", number: 7, title: "Fix the café", ...issue }],
  ...extraTables,
});

describe("a seed", () => {
  it("needs only the columns that are not derived", async () => {
    const projects = [{ id: "p", name: "Plan", state: "started" }];
    const { getIssue, mutate } = await openLinear(
      await storeTemplate(buildSeed({ labelIds: ["l"], priority: 2, projectId: "p" }, { projects })),
    );
    expect(await getIssue("T-7", "url priorityLabel labels { nodes { name } } project { status { name } }")).toEqual({
      url: "https://linear.app/tiny/issue/T-7/fix-the-cafe",
      priorityLabel: "High",
      labels: { nodes: [{ name: "Bug" }] },
      project: { status: { name: "In Progress" } },
    });
    expect(
      (await mutate('issueCreate(input: { teamId: "t", title: "Next" })', "issue { identifier }")).issue.identifier,
    ).toBe("T-8");
  });

  it.each([
    [{ labelIds: ["nope"] }, 'column labelIds: no row of issue_labels has the id "nope"'],
    [{ previousIdentifiers: {} }, "column previousIdentifiers: expected a list"],
    [{ priority: 7 }, "column priority: expected 0, 1, 2, 3 or 4"],
  ])("is rejected with its row and column for %j", async (issue, message) => {
    await expect(storeTemplate(buildSeed(issue))).rejects.toThrow(`table issues, row 1, ${message}`);
  });

  it("may be empty, and then gets a workspace with its first user", async () => {
    const { queryData, mutate } = await openLinear("linear_base", { impersonateEmail: "new@example.com" });
    const { email, teams } = await queryData("{ viewer { email teams { nodes { id } } } }");
    const { issue } = await mutate(
      `issueCreate(input: { teamId: "${teams.nodes[0].id}", title: "First" })`,
      "issue { identifier }",
    );
    expect([email, issue.identifier]).toEqual(["new@example.com", "ENG-1"]);
  });
});

describe.skipIf(!hasShared)("the public contract", () => {
  const readSharedJson = (path) => JSON.parse(readFileSync(sharedPath(path), "utf8"));

  it("has its columns and their types in each of its tables that the replica has", async () => {
    const contract = readSharedJson("contracts/tables/linear.json");
    const { services } = await requestPlatform("GET", "/services");
    const { tables } = services.find((service) => service.name === "linear");
    for (const { name, columns, primaryKey } of tables.filter((table) => table.name in contract)) {
      const types = Object.entries(contract[name].columns).map(([column, type]) => [column, type.split(" ")[0]]);
      expect(Object.fromEntries(columns.map((column) => [column.name, column.type])), name).toMatchObject(
        Object.fromEntries(types),
      );
      expect(primaryKey, name).toEqual(contract[name].primaryKey);
    }
  });

  it("has its seed loaded as it is", async () => {
    const { id } = await openLinear("linear_expanded");
    for (const [table, rows] of Object.entries(
      readSharedJson("agent-diff-bench/backend/seeds/linear/linear_expanded.json"),
    )) {
      const loaded = (await requestPlatform("GET", `/env/${id}/tables/${table}?limit=1000`)).rows;
      expect(loaded, table).toHaveLength(rows.length);
      expect(loaded, table).toEqual(expect.arrayContaining(rows.map((row) => expect.objectContaining(row))));
    }
  });
});

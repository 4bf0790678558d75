import { expect, test, vi } from "vitest";
import { WorkBudget } from "../../src/service-kit/budget.ts";
import { checkSeed } from "../../src/service-kit/seed.ts";
import { Store } from "../../src/service-kit/store.ts";
import { linear } from "../../src/services/linear/index.ts";
import { template } from "../support/workloads/linear-template.ts";
import { openDatabase, withStorage } from "./support.ts";

// Vite would import a text file as its URL.
vi.mock(
  "../../src/services/linear/generated/schema.txt",
  () => import("../../src/services/linear/generated/schema.txt?raw"),
);

const FIELDS = "nodes { title state { name } assignee { name } team { key } labels { nodes { name } } }";

/** The statements that each query runs, and the rows that they read, in a workspace of this scale. */
async function measureCosts(scale, queries) {
  const seed = await checkSeed(linear, template(scale).tables, async () => undefined);
  return withStorage((storage) => {
    const { database } = openDatabase(storage, linear.tables, seed);
    return queries.map((query) => {
      const cursors = [];
      const exec = (...statement) => cursors[cursors.push(database.exec(...statement)) - 1];
      const call = linear.api.route({ method: "POST", path: "/graphql", body: JSON.stringify({ query }) });
      expect(
        call.run({ store: new Store({ exec }), userId: "user-0", now: 0, budget: new WorkBudget() }).refused,
      ).toBeUndefined();
      return { statements: cursors.length, rows: cursors.reduce((sum, cursor) => sum + cursor.rowsRead, 0) };
    });
  });
}

test("the number of statements does not grow with the page", async () => {
  const [small, large] = await measureCosts(3, [
    `{ issues(first: 5) { ${FIELDS} } }`,
    `{ issues(first: 250) { ${FIELDS} } }`,
  ]);
  expect(large.statements).toBe(small.statements);
  expect(large.statements).toBeLessThanOrEqual(6);
});

test("a relation of which only the id is asked costs no statement", async () => {
  const [plain, related] = await measureCosts(1, [
    "{ issues { nodes { id } } }",
    "{ issues { nodes { id team { id } state { id } assignee { id } } } }",
  ]);
  expect(related.statements).toBe(plain.statements);
});

test("the rows that a page reads do not grow with the table", async () => {
  const queries = [
    `{ issues { ${FIELDS} } }`,
    '{ issues(first: 50, after: "issue-150") { nodes { id } } }',
    '{ issues(first: 5, filter: { title: { containsIgnoreCaseAndAccent: "e" } }) { nodes { id } } }',
    '{ issues(filter: { team: { key: { eq: "T1" } } }) { nodes { id } } }',
    '{ issues(filter: { team: { key: { eq: "T1" } }, number: { eq: 2 } }) { nodes { id } } }',
    '{ issues(first: 10, filter: { team: { key: { eq: "T1" } }, state: { type: { eq: "started" } } }) { nodes { id } } }',
    "{ teams(first: 3) { nodes { issues(first: 20) { nodes { id } } } } }",
    "{ comments(orderBy: updatedAt) { nodes { issue { id } } } }",
  ];
  const [small, large] = [await measureCosts(3, queries), await measureCosts(30, queries)];
  for (const [index, query] of queries.entries()) expect(large[index].rows, query).toBeLessThan(small[index].rows * 2);
});

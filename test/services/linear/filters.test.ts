import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ENG, getStateId, getUserId, openLinear } from "./client.ts";

describe("issue filters", () => {
  it.each([
    ['{ assignee: { name: { eqIgnoreCase: "TOMÁS NOVAK" } } }', "ENG-13 ENG-15"],
    ['{ assignee: { name: { containsIgnoreCaseAndAccent: "tomas" } } }', "ENG-13 ENG-15"],
    ['{ assignee: { name: { containsIgnoreCase: "tomas" } } }', ""],
    ['{ title: { containsIgnoreCase: "%" } }', ""],
    ['{ team: { key: { eq: "DES" } }, assignee: { or: [{ null: true }, { isMe: { eq: true } }] } }', "DES-3"],
    ['{ parent: { id: { eq: "ENG-8" } } }', "ENG-16"],
    ['{ id: { in: ["eng-3", "ENG-999"] } }', "ENG-3"],
    ["{ children: { length: { gt: 0 } } }", "ENG-8"],
    ['{ children: { every: { state: { type: { eq: "started" } } } } }', "ENG-8"],
    ['{ labels: { and: [{ name: { eq: "Bug" } }, { name: { eq: "API" } }] } }', "ENG-12 ENG-14"],
    ['{ team: { key: { eq: "DES" } }, labels: { every: { name: { neq: "Research" } } } }', "DES-2 DES-3"],
    ["{ hasBlockingRelations: { eq: true } }", "DES-2 ENG-12 ENG-14"],
    ["{ hasBlockedByRelations: { eq: true }, project: { null: false } }", "ENG-9"],
    ['{ dueDate: { lt: "P0D" } }', "DES-2"],
    ["{ createdAt: { today: true } }", "SUP-4"],
    ['{ createdAt: { today: true, timezone: "Pacific/Kiritimati" } }', ""],
    ['{ createdAt: { gt: "-P1DT2H" } }', "SUP-3 SUP-4"],
    ['{ createdAt: { in: ["2027-03-10T09:00:00+01:00"] } }', "SUP-4"],
    ['{ createdAt: { gte: "2027-03-10T08:00:00Z", lte: "2027-03-10T08:00:00Z" } }', "SUP-4"],
    ['{ cycleTime: { gt: "P30D" } }', "ENG-1"],
    ["{ cycle: { isPrevious: { eq: true } } }", "ENG-2 ENG-7"],
    ['{ projectMilestone: { name: { eq: "General availability" } } }', "ENG-10"],
    ['{ project: { status: { type: { eq: "planned" } }, lead: { displayName: { eq: "tomas" } } } }', "DES-3 ENG-13"],
    ['{ comments: { reactions: { emoji: { eq: "eyes" } } } }', "ENG-12"],
    ['{ searchableContent: { contains: "accountant" } }', "ENG-12"],
    ['{ team: { key: { eq: "DES" } }, assignee: { isMe: { neq: true } } }', "DES-1 DES-2 DES-3"],
    ['{ team: { key: { eq: "DES" } }, assignee: { null: false, name: { nin: ["Nobody"] } } }', "DES-1 DES-2"],
    ['{ team: { key: { eq: "DES" } }, assignee: { or: [{}, { name: { eq: "Nobody" } }] } }', "DES-3"],
    ['{ team: { key: { eq: "DES" } }, assignee: { and: [{ null: true }], name: { eq: "Nobody" } } }', "DES-3"],
    ['{ or: [{ id: { eq: "ENG-3" }, number: { gt: 19, lt: 99 } }] }', "ENG-20 ENG-3"],
    ['{ team: { or: [{ key: { eq: "DES" }, name: { eq: "Nobody" } }] } }', "DES-1 DES-2 DES-3"],
    ['{ children: { length: { gt: 0 }, title: { eq: "Ignored beside a clause" } } }', "ENG-8"],
    ["{ dueDate: { eq: null } }", ""],
    ["{ estimate: { eq: 99, or: [{ gt: 7 }, { eq: 1 }] } }", "ENG-1 ENG-13 ENG-8"],
    ["{ estimate: { or: [{ gt: 7 }, { eq: 1 }] } }", "ENG-1 ENG-13 ENG-8"],
  ])("%s", async (filter, expected) => {
    const { findIssues } = await openLinear();
    expect((await findIssues(filter)).join(" ")).toBe(expected);
  });

  it("accept more values than a statement has parameters", async () => {
    const { findIssues } = await openLinear();
    const numbers = Array.from({ length: 250 }, (_, index) => `{ number: { eq: ${269 - index} } }`);
    expect(await findIssues(`{ or: [${numbers}] }`)).toEqual(["ENG-20"]);
  });

  it("reject an unsupported field", async () => {
    const { send } = await openLinear();
    const { errors } = await send("{ issues(filter: { hasSharedUsers: { eq: true } }) { nodes { id } } }");
    expect(errors[0].message).toBe('The filter "hasSharedUsers" on Issue is not supported by this replica');
  });

  it("agree with a plain evaluation of the same conditions", async () => {
    const { queryData } = await openLinear();
    const selection = "nodes { id title estimate assignee { name } comments { nodes { body } } }";
    const { nodes } = await queryData(`{ issues { ${selection} } }`);
    const small = fc.integer({ min: 0, max: 8 });
    const part = fc.constantFrom("e", "CSV", "invoice", "Sam", "r");
    const { condition } = fc.letrec((tie) => ({
      condition: fc.oneof(
        { maxDepth: 3 },
        small.map((n) => [{ estimate: { neq: n } }, (i) => i.estimate !== null && i.estimate !== n]),
        fc.array(small).map((list) => [{ estimate: { nin: list } }, (i) => !list.includes(i.estimate)]),
        part.map((text) => [{ title: { notContains: text } }, (i) => !i.title.includes(text)]),
        part.map((text) => [{ title: { endsWith: text } }, (i) => i.title.endsWith(text)]),
        part.map((text) => [{ assignee: { name: { contains: text } } }, (i) => i.assignee?.name.includes(text)]),
        small.map((n) => [{ comments: { length: { lt: n } } }, (i) => i.comments.nodes.length < n]),
        part.map((text) => [
          { comments: { every: { body: { contains: text } } } },
          ({ comments }) => comments.nodes.length > 0 && comments.nodes.every(({ body }) => body.includes(text)),
        ]),
        fc.tuple(tie("condition"), tie("condition")).map(([[a, f], [b, g]]) => [{ and: [a, b] }, (i) => f(i) && g(i)]),
        fc.tuple(tie("condition"), tie("condition")).map(([[a, f], [b, g]]) => [{ or: [a, b] }, (i) => f(i) || g(i)]),
      ),
    }));
    const checkFilter = async ([filter, predicate]) => {
      const found = await queryData(`query($filter: IssueFilter) { issues(filter: $filter) { ${selection} } }`, {
        filter,
      });
      expect(found.nodes).toEqual(nodes.filter(predicate));
    };
    await fc.assert(fc.property(condition, checkFilter), { seed: 3, numRuns: 150 });
  });
});

describe("lists", () => {
  it.each([
    ['after: "x"', "after cannot be used without first."],
    ['before: "x"', "before cannot be used without last."],
    ['first: 1, before: "x"', "before cannot be used without last."],
    ['last: 1, after: "x"', "after cannot be used without first."],
    ["orderBy: createdAt, sort: [{ title: {} }]", "Cannot use both sort and orderBy options"],
    ["filter: { number: { gt: 2147483648 } }", "number must be from -2147483648 to 2147483647."],
  ])("reject %s, in a nested connection too", async (args, message) => {
    const { send } = await openLinear();
    const { errors } = await send(`{ issues(${args}) { nodes { id } } }`);
    expect(errors[0].extensions.userPresentableMessage).toBe(message);
    if (args.includes("sort")) return;
    const nested = await send(`{ viewer { assignedIssues(${args}) { nodes { id } } } }`);
    expect(nested.errors[0].extensions.userPresentableMessage).toBe(message);
  });

  it.each([
    "",
    "orderBy: updatedAt",
    "sort: [{ priority: { order: Descending } }, { assignee: { nulls: first } }]",
    "sort: [{ manual: { order: Ascending } }]",
    "sort: [{ workflowState: { order: Descending } }, { dueDate: {} }]",
  ])("return each row once, in both directions (%s)", async (order) => {
    const { queryData, mutate } = await openLinear();
    for (const id of ["ENG-3", "ENG-4", "ENG-5", "ENG-6", "ENG-9"])
      await mutate(`issueUpdate(id: "${id}", input: { sortOrder: ${0.1 + 0.2} })`);
    const page = (window, cursor) =>
      queryData(
        `query($cursor: String) { issues(${window} ${order}) { nodes { id } pageInfo { startCursor endCursor hasNextPage hasPreviousPage } } }`,
        { cursor },
      );
    const { nodes } = await page("first: 50, after: $cursor");
    const [forward, backward] = [[], []];
    for (let info = { hasNextPage: true }; info.hasNextPage;) {
      const next = await page("first: 3, after: $cursor", info.endCursor);
      expect(next.pageInfo.hasPreviousPage).toBe(false);
      forward.push(...next.nodes);
      info = next.pageInfo;
    }
    for (let info = { hasPreviousPage: true }; info.hasPreviousPage;) {
      const previous = await page("last: 4, before: $cursor", info.endCursor);
      expect(previous.pageInfo.hasNextPage).toBe(false);
      backward.push(...previous.nodes);
      info = previous.pageInfo;
    }
    expect(nodes).toHaveLength(27);
    expect(forward).toEqual(nodes);
    expect(backward).toEqual(nodes.toReversed());
  });

  it.each(["Ascending", "Descending"])("put null first or last as requested, in %s order", async (order) => {
    const { queryData } = await openLinear();
    for (const [sort, field] of [
      ["estimate", "estimate"],
      ["assignee", "assignee { id }"],
    ]) {
      for (const nulls of ["first", "last"]) {
        const { nodes } = await queryData(
          `{ issues(sort: [{ ${sort}: { order: ${order}, nulls: ${nulls} } }]) { nodes { ${field} } } }`,
        );
        const flags = nodes.map((node) => (node[sort] === null ? "n" : "v")).join("");
        expect(flags, `${sort} ${nulls}`).toMatch(nulls === "first" ? /^n+v+$/ : /^v+n+$/);
      }
    }
  });

  it("run newest first, and keep their position when the cursor's row changes", async () => {
    const { queryData, mutate } = await openLinear();
    const query =
      "query($after: String) { issues(first: 2, orderBy: updatedAt, after: $after) { nodes { identifier } pageInfo { endCursor } } }";
    const first = await queryData(query);
    const second = await queryData(query, { after: first.pageInfo.endCursor });
    expect(first.nodes).toEqual([{ identifier: "SUP-4" }, { identifier: "SUP-3" }]);
    await mutate('issueUpdate(id: "SUP-3", input: { priority: 1 })');
    expect(await queryData(query, { after: first.pageInfo.endCursor })).toEqual(second);
  });

  it("page each parent's rows on their own", async () => {
    const { queryData } = await openLinear();
    const { nodes } = await queryData(
      "{ teams { nodes { issues(first: 3) { nodes { identifier } pageInfo { hasNextPage } } } } }",
    );
    expect(
      nodes.map(({ issues }) => [issues.nodes.map((issue) => issue.identifier).join(), issues.pageInfo.hasNextPage]),
    ).toEqual([
      ["SUP-4,SUP-3,SUP-2", true],
      ["DES-3,DES-2,DES-1", false],
      ["ENG-20,ENG-19,ENG-18", true],
    ]);
  });

  it("include sub-teams with includeSubTeams", async () => {
    const { queryData, mutate } = await openLinear();
    const { team } = await mutate(`teamCreate(input: { name: "Core", parentId: "${ENG}" })`, "team { id }");
    await mutate(`issueCreate(input: { teamId: "${team.id}", title: "Below" })`);
    const { nodes } = await queryData(
      '{ teams(filter: { key: { in: ["ENG", "DES"] } }) { nodes { issues(first: 1, includeSubTeams: true) { nodes { identifier } } } } }',
    );
    expect(nodes.map(({ issues }) => issues.nodes[0].identifier)).toEqual(["DES-3", "CORE-1"]);
  });

  it("show a private team only to its members", async () => {
    const outsider = await openLinear();
    const member = await openLinear("linear_starter", { impersonateUserId: getUserId("Maya") });
    const query =
      "{ teams { nodes { key } } issues { nodes { identifier } } teamMemberships { nodes { team { key } } } }";
    expect(JSON.stringify(await outsider.send(query))).not.toContain("LEAD");
    expect((await outsider.send('{ issue(id: "LEAD-1") { id } }')).errors[0].message).toBe("Entity not found: Issue");
    expect(await member.findIssues('{ team: { key: { eq: "LEAD" } } }')).toEqual(["LEAD-1"]);
  });
});

describe("search", () => {
  it("needs every word, and puts identifiers and titles first", async () => {
    const { queryData, mutate } = await openLinear();
    await mutate(
      `issueCreate(input: { teamId: "${ENG}", stateId: "${getStateId("Todo")}", title: "Café menu", description: "See ENG-14" })`,
    );
    const search = async (args) =>
      (await queryData(`{ searchIssues(${args}) { nodes { identifier } } }`)).nodes.map((issue) => issue.identifier);
    expect(await search('term: "csv exports"')).toEqual(["ENG-20", "ENG-14", "ENG-19"]);
    expect(await search('term: "eng-14"')).toEqual(["ENG-14", "ENG-21"]);
    expect(await search('term: "CAFE"')).toEqual(["ENG-21"]);
    expect(await search(`term: "?", teamId: "${ENG}", orderBy: createdAt`)).toEqual([]);
    expect(await search('term: "confirmed", includeComments: false')).toEqual([]);
    expect(await search('term: "confirmed"')).toEqual(["ENG-12"]);
  });

  it("pages through filtered results in both directions, and counts only visible issues", async () => {
    const { queryData } = await openLinear();
    const search = (args) =>
      queryData(`{ searchIssues(term: "e", ${args}) {
        totalCount nodes { id priority } pageInfo { startCursor endCursor hasPreviousPage } } }`);
    const all = await search("first: 50");
    expect([all.totalCount, all.nodes.length]).toEqual([27, 27]);
    const expected = all.nodes.filter(({ priority }) => priority === 2);
    const filter = "filter: { priority: { eq: 2 } }";
    const first = await search(`${filter}, first: 2`);
    expect([first.totalCount, first.nodes]).toEqual([expected.length, expected.slice(0, 2)]);
    const rest = await search(`${filter}, first: 50, after: "${first.pageInfo.endCursor}"`);
    expect(rest.nodes).toEqual(expected.slice(2));
    expect((await search(`${filter}, first: 50, after: "${expected[1].id}"`)).nodes).toEqual(rest.nodes);
    const previous = await search(`${filter}, last: 1, before: "${rest.pageInfo.startCursor}"`);
    expect([previous.nodes, previous.pageInfo.hasPreviousPage]).toEqual([[expected[1]], true]);
  });

  it("reflects later writes to issues and comments", async () => {
    const { queryData, mutate } = await openLinear();
    const search = async (args = "") =>
      (await queryData(`{ searchIssues(term: "walruses", includeComments: true, ${args}) { totalCount } }`)).totalCount;
    expect(await search()).toBe(0);
    const { comment } = await mutate('commentCreate(input: { issueId: "ENG-3", body: "A walrus" })', "comment { id }");
    await mutate('issueUpdate(id: "DES-1", input: { description: "Walrus" })');
    expect([await search(), await search(`teamId: "${ENG}"`)]).toEqual([2, 1]);
    await mutate(`commentDelete(id: "${comment.id}")`);
    await mutate('issueArchive(id: "DES-1")');
    expect([await search(), await search("includeArchived: true")]).toEqual([0, 1]);
  });

  it("follows a title's accents through each change to it", async () => {
    const { mutate, findIssues } = await openLinear();
    const findByTitle = (text) => findIssues(`{ title: { containsIgnoreCaseAndAccent: "${text}" } }`);
    await mutate('issueUpdate(id: "ENG-14", input: { title: "ÉCLAIR für Zoë, ΆΛΦΑ" })');
    expect([await findByTitle("eclair fur"), await findByTitle("αλφα")]).toEqual([["ENG-14"], ["ENG-14"]]);
    await mutate('issueUpdate(id: "ENG-14", input: { title: "Plain Brioche" })');
    expect([await findByTitle("eclair"), await findByTitle("brióche")]).toEqual([[], ["ENG-14"]]);
  });
});

import * as fc from "fast-check";
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
} from "graphql";
import { describe, expect, it } from "vitest";
import { AgentDiff } from "../../../src/sdk/client.ts";
import { requestPlatform, serverUrl } from "../../support/server.ts";
import { loadSchema, openLinear, starter } from "./client.ts";

const repeatText = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(" ");
const nestText = (count, open, inner, close) => open.repeat(count) + inner + close.repeat(count);
const FILTER_QUERY = "query($filter: IssueFilter) { issues(filter: $filter) { nodes { id } } }";

describe("a request over a limit is rejected, and the limit is named", () => {
  it.each([
    ["depth", `{ issue(id: "ENG-1") { ${nestText(25, "parent {", "id", "}")} } }`, "20 levels"],
    ["fields", `{ viewer { ${repeatText(5001, (index) => `a${index}: id`)} } }`, "5000 fields"],
    ["repeats", `{ viewer { ${"id ".repeat(101)} } }`, "same field"],
    [
      "doubling fragments",
      `{ viewer { ...f0 } } ${repeatText(40, (index) => `fragment f${index} on User { ...f${index + 1} ...f${index + 1} }`)}`,
      "same field",
    ],
    [
      "complexity",
      "{ teams(first: 20) { nodes { id issues(first: 200) { nodes { id url title number state { type } } } } } }",
      "Complexity: 10022. Maximum allowed complexity: 10000.",
    ],
    [
      "complexity through variables and fragments",
      "query($n: Int = 1) { issues(last: $n) { edges { node { ...f } } } } fragment f on Issue { children { nodes { id } } }",
      "Complexity: 14250.",
      { n: 250 },
    ],
    [
      "lists",
      `{ ${repeatText(900, (index) => `a${index}: issues(first: 1, sort: [{ label: {} }, { workflowState: {} }]) { nodes { id } }`)} }`,
      "work limit",
    ],
    [
      "searches",
      `{ ${repeatText(1200, (index) => `a${index}: searchIssues(term: "a e i o n r s t", first: 6) { nodes { id url } }`)} }`,
      "work limit",
    ],
    ["conditions", `{ issues(filter: { or: [${"{} ".repeat(1001)}] }) { nodes { id } } }`, "1000 conditions"],
    [
      "filter depth",
      `{ issues(filter: ${nestText(12, "{ parent:", "{ null: false }", "}")}) { nodes { id } } }`,
      "10 levels",
    ],
    ["value depth", `{ issues(filter: ${nestText(20_000, "[", "", "]")}) { nodes { id } } }`, "nested too deeply"],
    ["tokens", `{ issues(filter: { number: { in: [${"1 ".repeat(50_000)}] } }) { nodes { id } } }`, "50000 tokens"],
    [
      "introspection",
      `{ __schema { types { fields { ${repeatText(400, (index) => `a${index}: name`)} } } } }`,
      "whole schema",
    ],
    ["variables", FILTER_QUERY, "50000 values", { filter: { or: Array(50_000).fill({}) } }],
    [
      "writes",
      `mutation($input: IssueBatchCreateInput!) { ${repeatText(101, (index) => `a${index}: issueBatchCreate(input: $input) { success }`)} }`,
      "work limit",
      { input: { issues: Array(50).fill({ teamId: "team-123", title: "Many" }) } },
    ],
  ])("%s", async (_, query, limit, variables = undefined) => {
    const { send, diff } = await openLinear();
    const { status, errors } = await send(query, variables);
    expect([status, JSON.stringify(errors)]).toEqual([400, expect.stringContaining(limit)]);
    expect((await diff()).inserts).toEqual([]);
  });
});

describe("the endpoint", () => {
  it("does not multiply the complexity of an issue's labels and relations", async () => {
    const { queryData } = await openLinear();
    const nested = ["labels", "relations", "inverseRelations"].map((name) => `${name}(first: 100) { nodes { id } }`);
    expect((await queryData(`{ issues(first: 250) { nodes { ${nested} } } }`)).nodes).toHaveLength(27);
  });

  it.each([
    "",
    "{",
    "[]",
    "null",
    '{"query": 1}',
    '{"query": "{ viewer { id } }", "variables": [1]}',
    '{"query": "query A { viewer { id } } query B { viewer { id } }"}',
    '{"query": "subscription { a }"}',
    '{"query": "{ ...a } fragment a on Query { ...a }"}',
    '{"query": "{ viewer @nope { id } }"}',
    '{"query": "query($a: Nope) { viewer { id } }"}',
  ])("rejects the body %s", async (body) => {
    const { post } = await openLinear();
    const { status, errors } = await post(body);
    expect([status, errors[0].extensions.type]).toEqual([400, "graphql error"]);
  });

  it("reports one error for a null variable that has a default", async () => {
    const { send } = await openLinear();
    const response = await send(
      "query($all: Boolean = true) { issues { nodes { team { key @include(if: $all) } } } }",
      {
        all: null,
      },
    );
    expect(response).toMatchObject({ status: 400, errors: [{ message: 'Variable "$all" must not be null.' }] });
  });

  it("does not repeat a long invalid value", async () => {
    const { send } = await openLinear();
    const [{ message }] = (await send(FILTER_QUERY, { filter: { nope: "x".repeat(100_000) } })).errors;
    expect(message).toContain('Field "nope" is not defined');
    expect(message.length).toBeLessThan(2000);
  });

  it("accepts queries by GET, but not mutations", async () => {
    const { url } = await openLinear();
    const get = (query) => fetch(`${url}/graphql?${new URLSearchParams({ query })}`);
    expect(await (await get("{ viewer { name } }")).json()).toEqual({ data: { viewer: { name: "AI Agent" } } });
    expect((await get('mutation { issueDelete(id: "ENG-1") { success } }')).status).toBe(405);
  });

  it("serves the schema with its descriptions", async () => {
    const { send } = await openLinear();
    const schema = buildClientSchema((await send(getIntrospectionQuery())).data);
    expect(Object.keys(schema.getTypeMap()).length).toBeGreaterThan(1000);
    expect(schema.getType("IssueCreateInput").getFields().priority.description).toContain("Urgent");
  });
});

describe("calls generated from the schema", () => {
  const schema = loadSchema();
  const getSeedIds = (table) => (starter[table] ?? []).slice(0, 4).map(({ id }) => id);
  const TABLES = {
    team: "teams",
    state: "workflow_states",
    label: "issue_labels",
    milestone: "project_milestones",
    status: "project_statuses",
    projectupdate: "project_updates",
    membership: "team_memberships",
    relation: "issue_relations",
    project: "projects",
    cycle: "cycles",
    comment: "comments",
    document: "documents",
    attachment: "attachments",
    reaction: "reactions",
    issue: "issues",
    "": "users",
  };
  const edgeCaseStrings = fc.constantFrom(
    "",
    "x",
    "é'%\u0000",
    "\ud800",
    "constructor",
    "#112233",
    "https://example.com",
    "started",
    "UTC",
    "ENG-1",
  );
  const dates = fc.constantFrom("P1D", "-P99Y", "2027-03-20", "9999-12-01", "0001-01-01T00:00:00Z");
  const SCALARS = {
    Int: fc.integer({ min: -1, max: 5 }),
    Float: fc.constantFrom(-1, 0, 0.5, 1, 3, 1e300),
    Boolean: fc.boolean(),
    JSON: fc.constant({ content: [null, 1] }),
    JSONObject: fc.constant({ a: [] }),
    Duration: fc.constantFrom(5, "P1D"),
  };

  /** Ids of the right table, so that calls pass their first lookup. */
  function arbitraryText(name, root) {
    if (!/^ids?$|Ids?$/.test(name)) return edgeCaseStrings;
    const about = (/^(ids?|parentId)$/.test(name) ? root : name).toLowerCase();
    return fc.constantFrom(...getSeedIds(Object.entries(TABLES).find(([word]) => about.includes(word))[1]));
  }

  function arbitraryValue(type, name, root, depth) {
    const inner = getNullableType(type);
    if (isListType(inner)) return fc.array(arbitraryValue(inner.ofType, name, root, depth), { maxLength: 2 });
    if (isEnumType(inner)) return fc.constantFrom(...inner.getValues().map((item) => item.name));
    if (isInputObjectType(inner)) return arbitraryFields(Object.values(inner.getFields()), root, depth + 1);
    return SCALARS[inner.name] ?? (inner.name.includes("Date") ? dates : arbitraryText(name, root));
  }

  /** The required fields, and a few others, of which some are null. */
  function arbitraryFields(fields, root, depth) {
    const optional = fields.filter(({ type, name }) => !isNonNullType(type) && !(name === "id" && depth === 1));
    return fc
      .subarray(optional, { maxLength: Math.min(optional.length, depth > 3 ? 0 : 2) })
      .chain((chosen) =>
        fc.record(
          Object.fromEntries([
            ...fields
              .filter(({ type }) => isNonNullType(type))
              .map(({ name, type }) => [name, arbitraryValue(type, name, root, depth)]),
            ...chosen.map(({ name, type }) => [name, fc.option(arbitraryValue(type, name, root, depth), { freq: 8 })]),
          ]),
        ),
      );
  }

  function buildFullSelection(type, depth) {
    const fields = Object.values(getNamedType(type).getFields?.() ?? {}).filter(
      ({ args }) => !args.some((arg) => isNonNullType(arg.type)),
    );
    const leaves = fields.filter((field) => isLeafType(getNamedType(field.type))).map(({ name }) => name);
    const objects = depth > 0 ? fields.filter(({ name }) => !leaves.includes(name) && name !== "edges") : [];
    return `{ __typename ${leaves.join(" ")} ${objects.map((field) => field.name + (field.args.some(({ name }) => name === "last") ? "(first: 3)" : "") + buildFullSelection(field.type, depth - 1)).join(" ")} }`;
  }

  it("never fail the server, get well-typed responses, and change nothing when rejected", async () => {
    const { send, id } = await openLinear();
    const client = new AgentDiff({ baseUrl: serverUrl });
    let lastSequence = 0;
    const { services } = await requestPlatform("GET", "/services");
    const names = new Set(services.find(({ name }) => name === "linear").operations.map(({ name }) => name));
    for (const [kind, type] of [
      ["mutation", schema.getMutationType()],
      ["query", schema.getQueryType()],
    ]) {
      for (const field of Object.values(type.getFields()).filter(({ name }) => names.has(name))) {
        const formatArguments = (print) => (field.args.length > 0 ? `(${field.args.map(print)})` : "");
        const query = `${kind}${formatArguments(({ name, type }) => `$${name}: ${type}`)} { ${field.name}${formatArguments(({ name }) => `${name}: $${name}`)} ${buildFullSelection(field.type, 2)} }`;
        for (const variables of await fc.sample(arbitraryFields(field.args, field.name, 0), {
          seed: 7,
          numRuns: 8,
        })) {
          const { status, errors = [] } = await send(query, variables);
          const call = `${field.name} ${JSON.stringify(variables)}`;
          expect(status, call).toBeLessThan(500);
          expect(
            errors.filter(({ extensions }) => !extensions?.userError),
            call,
          ).toEqual([]);
        }
        const { requests } = await client.listRequests(id, { cursor: String(lastSequence) });
        lastSequence = requests.at(-1).sequence;
        expect(requests, field.name).toHaveLength(8);
        const unexpectedWrites = requests.filter(
          ({ refused, changeCount }) => changeCount > 0 && (refused || kind === "query"),
        );
        expect(unexpectedWrites, field.name).toEqual([]);
        if (kind === "mutation") await client.resetEnv(id);
      }
    }
  });
});

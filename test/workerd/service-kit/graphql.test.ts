// A second schema on the GraphQL kit, with GitHub's conventions in place of Linear's.
import { integer, primaryKey, text } from "drizzle-orm/sqlite-core";
import { buildClientSchema, buildSchema, getIntrospectionQuery, lexicographicSortSchema, printSchema } from "graphql";
import { expect, test } from "vitest";
import { BudgetExceededError, WorkBudget } from "../../../src/service-kit/budget.ts";
import { ServiceError } from "../../../src/service-kit/errors.ts";
import {
  createListing,
  defineEntity,
  defineSchema,
  GraphQLContext,
  GraphQLEndpoint,
  getNodeSelection,
  hasMany,
  hasManyThrough,
  loadNodes,
  loadPage,
  loadRow,
  paginateRows,
} from "../../../src/service-kit/graphql/index.ts";
import { packSchema } from "../../../src/service-kit/graphql/pack-schema.ts";
import { Store } from "../../../src/service-kit/store.ts";
import { booleanColumn, createTableFactory, describeTable } from "../../../src/service-kit/tables.ts";
import { openDatabase, withStorage } from "../support.ts";

const sourceSchema = buildSchema(`
  scalar URI
  enum State { OPEN CLOSED }
  interface Node { id: ID! }
  interface Actor implements Node { id: ID! login: String! }
  type User implements Actor & Node { id: ID! login: String! url: URI! }
  type Bot implements Actor & Node { id: ID! login: String! }
  type Ticket implements Node {
    id: ID! state: State! isSecret: Boolean! author: Actor
    comments(first: Int, after: String): CommentConnection!
    watchers: [User!]!
  }
  type Comment implements Node { id: ID! bodyText: String! }
  union SearchItem = Ticket | User
  type PageInfo { hasNextPage: Boolean! endCursor: String }
  type TicketConnection { nodes: [Ticket] pageInfo: PageInfo! totalCount: Int! }
  type CommentEdge { node: Comment cursor: String! }
  type CommentConnection { nodes: [Comment] edges: [CommentEdge] totalCount: Int! }
  type SearchItemConnection { nodes: [SearchItem] pageInfo: PageInfo! totalCount: Int! }
  type Query {
    node(id: ID!): Node
    tickets(first: Int, after: String, states: [State!] = [OPEN]): TicketConnection!
    search(first: Int, after: String): SearchItemConnection!
    notImplemented: Int
    crash: Int
  }
  type Mutation { closeTicket(id: String!): Ticket }
`);

const table = createTableFactory("tracker");
const accounts = table("accounts", { id: text().primaryKey(), login: text(), type: text() });
const tickets = table("tickets", {
  id: text().primaryKey(),
  number: integer(),
  state: text(),
  is_secret: booleanColumn(),
  author_id: text().references(() => accounts.id),
});
const comments = table("comments", { id: text().primaryKey(), ticket_id: text(), body_text: text() });
const watchers = table("watchers", { ticket_id: text(), user_id: text() }, (t) => [
  primaryKey({ columns: [t.ticket_id, t.user_id] }),
]);

const seed = {
  accounts: [
    { id: "1", login: "ada", type: "User" },
    { id: "2", login: "ci", type: "Bot" },
  ],
  tickets: [
    { id: "1", number: 1, state: "open", is_secret: false, author_id: "1" },
    { id: "2", number: 2, state: "open", is_secret: false, author_id: "2" },
    { id: "3", number: 3, state: "closed", is_secret: false, author_id: null },
    { id: "4", number: 4, state: "open", is_secret: true, author_id: "2" },
  ],
  comments: ["a", "b", "c"].map((id) => ({ id, ticket_id: "1", body_text: `Comment ${id}` })),
  watchers: [{ ticket_id: "2", user_id: "1" }],
};

const Ticket = defineEntity("Ticket", tickets, {
  computed: { state: (t) => `upper(${t}.state)` },
  links: {
    comments: hasMany("Comment", "ticket_id"),
    watchers: hasManyThrough("User", watchers, "ticket_id", "user_id"),
  },
});
const entities = [
  Ticket,
  defineEntity("Comment", comments),
  defineEntity("User", accounts, { where: (t) => `${t}.type = 'User'`, requires: { url: ["login"] } }),
  defineEntity("Bot", accounts, { where: (t) => `${t}.type = 'Bot'` }),
];

const model = {
  getEntity: (typeName) => entities.find(({ type }) => type === typeName),
  buildVisibilityCondition: (sql, entity, t) =>
    entity === Ticket ? `(NOT ${t}.is_secret OR ${t}.author_id = ${sql.viewer})` : "TRUE",
  buildListConditions: (sql, _, t, { states }) => (states ? [`upper(${t}.state) IN ${sql.bindList(states)}`] : []),
  getSortKeys: () => [{ value: (t) => `${t}.id` }],
  getPageWindow({ first }) {
    if (first == null) throw new ServiceError(200, "MISSING_PAGINATION_BOUNDARIES", "first is required");
    return { size: first, isBackward: false };
  },
  createCursorError: (_, cursor) => new ServiceError(200, "INVALID_CURSOR_ARGUMENTS", `Invalid cursor ${cursor}`),
  encodeNodeId: ({ type }, id) => `${type}_${id}`,
};

const resolvers = {
  Query: {
    node(_, args, context, info) {
      const [type, id] = args.id.split("_");
      return loadNodes(context, [{ type, id }], info)[0];
    },
    tickets: (_, args, context, info) => loadPage(context, createListing(Ticket, args, info)),
    search(_, args, context, info) {
      const references = ["Ticket_2", "User_1", "Ticket_3"]
        .map((id) => id.split("_"))
        .map(([type, id]) => ({ type, id }));
      return paginateRows(context, loadNodes(context, references, getNodeSelection(info)), args);
    },
    crash: () => undefined.property,
  },
  Mutation: {
    closeTicket(_, { id }, context, info) {
      context.store.update(tickets, { id }, { state: "closed" });
      const ticket = loadRow(context, Ticket, (t, sql) => `${t}.id = ${sql.bind(id)}`, info);
      if (!ticket) throw new ServiceError(404, "NOT_FOUND", `No ticket has the id ${id}`);
      return ticket;
    },
  },
  User: { url: ({ login }) => `/${login}` },
};

const endpoint = new GraphQLEndpoint({
  getSchema: defineSchema({
    packedSchema: packSchema(sourceSchema),
    model,
    scalars: { URI: { serialize: (path) => `https://example.com${path}` } },
    getResolver: (typeName, field) => resolvers[typeName]?.[field.name],
    createUnsupportedError: (coordinate) => new ServiceError(200, "UNSUPPORTED", coordinate),
  }),
  createContext: (context) => new GraphQLContext(context, model),
  errors: {
    createRequestError: (kind, errors) => new ServiceError(200, kind, errors[0].message),
    formatFieldError: ({ message, path }, cause) => ({ type: cause?.code, path, message }),
  },
});

/** Calls `callback` with a function that runs a document as the user 1, and with the store. */
function withEndpoint(callback) {
  return withStorage((storage) => {
    const tables = [accounts, tickets, comments, watchers].map((source) => describeTable(source));
    const store = new Store(openDatabase(storage, tables, seed).database);
    const runInTransaction = (run) => storage.transactionSync(run);
    const send = (query, budget = new WorkBudget()) => {
      const call = endpoint.route({ method: "POST", body: JSON.stringify({ query }) });
      return JSON.parse(call.run({ store, userId: "1", now: 0, budget, runInTransaction }).body);
    };
    return callback(send, store);
  });
}

test("introspection returns the source schema, with default values and nested interfaces", () =>
  withEndpoint((send) => {
    const printSorted = (schema) => printSchema(lexicographicSortSchema(schema));
    expect(printSorted(buildClientSchema(send(getIntrospectionQuery()).data))).toBe(printSorted(sourceSchema));
  }));

test("fields are read from columns, references to an interface, link tables and hand-written resolvers", () =>
  withEndpoint((send) => {
    const fields = "id state isSecret author { __typename login ... on User { url } } watchers { login }";
    expect(send(`{ tickets(first: 9) { nodes { ${fields} } } }`).data.tickets.nodes).toEqual([
      {
        id: "Ticket_1",
        state: "OPEN",
        isSecret: false,
        author: { __typename: "User", login: "ada", url: "https://example.com/ada" },
        watchers: [],
      },
      {
        id: "Ticket_2",
        state: "OPEN",
        isSecret: false,
        author: { __typename: "Bot", login: "ci" },
        watchers: [{ login: "ada" }],
      },
    ]);
  }));

test("a global id finds a row only if it has that type and is visible", () =>
  withEndpoint((send) => {
    const findNode = (id) => send(`{ node(id: "${id}") { id ... on Actor { login } } }`).data.node;
    expect(["Bot_2", "User_2", "Ticket_4", "Other_1"].map(findNode)).toEqual([
      { id: "Bot_2", login: "ci" },
      null,
      null,
      null,
    ]);
  }));

test("nested connections have cursors, and a totalCount that needs no page size", () =>
  withEndpoint((send) => {
    const listComments = (field) =>
      send(`{ tickets(first: 9) { nodes { ${field} } } }`).data.tickets.nodes.map((ticket) => ticket.comments);
    expect(listComments("comments { totalCount }")).toEqual([{ totalCount: 3 }, { totalCount: 0 }]);
    const [{ edges }] = listComments("comments(first: 2) { edges { cursor node { id } } }");
    expect(edges.map(({ node }) => node.id)).toEqual(["Comment_a", "Comment_b"]);
    const [nextPage] = listComments(
      `comments(first: 2, after: "${edges[1].cursor}") { totalCount nodes { bodyText } }`,
    );
    expect(nextPage).toEqual({ totalCount: 3, nodes: [{ bodyText: "Comment c" }] });
    expect(send("{ tickets(states: [OPEN, CLOSED]) { totalCount } }").data.tickets.totalCount).toBe(3);
  }));

test("a hand-written connection pages the members of a union", () =>
  withEndpoint((send) => {
    const fields =
      "totalCount pageInfo { hasNextPage endCursor } nodes { ... on Ticket { state } ... on User { login } }";
    const { search } = send(`{ search(first: 2) { ${fields} } }`).data;
    expect(search).toMatchObject({ totalCount: 3, nodes: [{ state: "OPEN" }, { login: "ada" }] });
    const nextPage = send(`{ search(first: 2, after: "${search.pageInfo.endCursor}") { ${fields} } }`).data.search;
    expect(nextPage).toMatchObject({ nodes: [{ state: "CLOSED" }], pageInfo: { hasNextPage: false } });
  }));

test("a failed mutation is rolled back alone, and reported in the vendor's format", () =>
  withEndpoint((send, store) => {
    expect(send('mutation { a: closeTicket(id: "4") { id } b: closeTicket(id: "1") { state } }')).toEqual({
      data: { a: null, b: { state: "CLOSED" } },
      errors: [{ type: "NOT_FOUND", path: ["a"], message: "No ticket has the id 4" }],
    });
    expect(store.all(tickets, { state: "closed" }).map(({ id }) => id)).toEqual(["1", "3"]);
  }));

test.each([
  ["{ tickets { nodes { id } } }", "MISSING_PAGINATION_BOUNDARIES"],
  ['{ tickets(first: 1, after: "1") { nodes { id } } }', "INVALID_CURSOR_ARGUMENTS"],
  ['{ search(first: 1, after: "1") { totalCount } }', "INVALID_CURSOR_ARGUMENTS"],
  ["{ notImplemented }", "UNSUPPORTED"],
])("%s is a field error", (query, type) =>
  withEndpoint((send) => expect(send(query).errors).toMatchObject([{ type }])),
);

test("an invalid document, an exhausted budget and an unexpected exception fail the whole request", () =>
  withEndpoint((send) => {
    expect(() => send("{")).toThrow(expect.objectContaining({ code: "syntax" }));
    expect(() => send("{ unknown }")).toThrow(expect.objectContaining({ code: "validation" }));
    expect(() => send("{ tickets(first: 9) { nodes { id } } }", new WorkBudget(10))).toThrow(BudgetExceededError);
    expect(() => send("{ crash }")).toThrow(TypeError);
  }));

import { compileSpec, evaluate } from "../../src/assertions/index.ts";

const table = (service, name, primaryKey, columns, bookkeeping = false) => ({
  service,
  name,
  primaryKey,
  bookkeeping,
  columns: Object.entries(columns).map(([name, shape]) => ({
    name,
    type: "text",
    nullable: true,
    bookkeeping,
    aliases: [],
    ...shape,
  })),
});

export const tables = [
  table("linear", "issues", ["id"], {
    id: {},
    identifier: {},
    title: { aliases: ["name"] },
    state: { values: ["open", "cancelled"] },
    priority: { type: "integer" },
    parentId: { references: { table: "issues", column: "id" } },
    createdAt: { type: "timestamp" },
    archivedAt: { type: "timestamp" },
    completedAt: { type: "timestamp", bookkeeping: true },
  }),
  table("linear", "comments", ["id"], {
    id: {},
    issueId: { references: { table: "issues", column: "id" } },
    body: {},
  }),
  table("linear", "history", ["id"], { id: {}, note: {} }, true),
  table("linear", "users", ["id"], { id: {}, name: {} }),
  table("slack", "users", ["id"], { id: {}, name: {} }),
  table("calendar", "events", ["id"], { id: {}, start: { type: "json" }, end: { type: "json" } }),
];

export const added = (__table__, row) => ({ inserts: [{ __table__, ...row }] });
export const removed = (__table__, row) => ({ deletes: [{ __table__, ...row }] });
export const changed = (__table__, before, edits) => ({
  updates: [{ __table__, before, after: { ...before, ...edits } }],
});

export const buildDiff = (changes) => ({
  inserts: changes.flatMap((change) => change.inserts ?? []),
  updates: changes.flatMap((change) => change.updates ?? []),
  deletes: changes.flatMap((change) => change.deletes ?? []),
});

/** Grades changes by a spec, or by a list of assertions. */
export const grade = (spec, ...changes) =>
  evaluate(compileSpec(Array.isArray(spec) ? { assertions: spec } : spec, tables), buildDiff(changes.flat()));

export const adds = (entity, where, more) => ({ diff_type: "added", entity, where, ...more });
export const edits = (entity, where, expected_changes, more) => ({
  diff_type: "changed",
  entity,
  where,
  expected_changes,
  ...more,
});

/** Whether one value passes a test. */
export const passesTest = (test, value) =>
  grade([adds("events", { start: test })], added("events", { id: "e", start: value })).passed;

import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { compileSpec, getSpecJsonSchema, SPEC_LIMITS } from "../../src/assertions/index.ts";
import { added, adds, changed, edits, grade, removed, tables } from "./fixtures.ts";

const one = (assertion) => ({ assertions: [assertion] });
const title = (test) => one(adds("issues", { title: test }));
const compact = (test) => ({ insert: [{ table: "issues", where: [{ field: "title", ...test }] }] });
const nested = (depth) => (depth === 0 ? "x" : { not: nested(depth - 1) });

describe("a validation error", () => {
  it.each([
    [[], "expected object, received array"],
    [{ assertion: [] }, 'unknown key "assertion"; did you mean "assertions"?'],
    [{ ...title("x"), closed_world: true }, 'did you mean "closedWorld"?'],
    [{ assertions: ["x"] }, "assertions[0]: expected an assertion"],
    [one({ diffType: "added", entity: "issues" }), 'assertions[0]: unknown key "diffType"; did you mean "diff_type"?'],
    [
      one({ diff_type: "add", entity: "issues" }),
      'assertions[0].diff_type: unknown diff_type "add"; did you mean "added"?',
    ],
    [one(adds("isues")), 'assertions[0].entity: unknown table "isues"; did you mean "issues"?'],
    [one(adds("slack.issues")), 'unknown table "slack.issues"'],
    [one(adds("users")), 'write "linear.users" or "slack.users"'],
    [
      one(adds("issues", { or: [{ titel: "x" }] })),
      'where.or[0].titel: issues has no column "titel"; did you mean "title"?',
    ],
    [one(adds("issues", { "parentId.title": "x" })), "a path can only enter a JSON column"],
    [one(adds("issues", { not: {} })), "where.not: expected at least one test"],
    [
      one(adds("issues", { state: { in: ["open", "canceled"] } })),
      'state is never "canceled"; did you mean "cancelled"?',
    ],
    [title(1700.1), "title is never 1700.1: it is text; put the value in quotes"],
    [title({ eq: ["a"] }), 'title is never ["a"]: it is text'],
    [one(adds("issues", { priority: { not_in: [1, "2"] } })), 'priority is never "2": it is integer; use no quotes'],
    [one(adds("issues", { createdAt: "2027-01-01T09:00:00Z" })), 'use "at" to compare times'],
    [one(adds("issues", { priority: { contains: "1" } })), 'priority is integer, so "contains" with "1" never holds'],
    [one(adds("issues", { priority: { gt: "2027-01-01" } })), "never holds"],
    [one(adds("issues", { createdAt: { gt: 1700000000 } })), "never holds"],
    [title({ has_any: ["a"] }), "never holds"],
    [one(edits("issues", {}, { priority: { to: "1" } })), 'priority.to: priority is never "1"'],
    [compact({ predicate: "eq", value: true }), "title is never true"],
    [one(edits("issues", {}, { title: {} }, { ignore: ["name"], expected_count: 0 })), "title is also ignored"],
    [title({ contain: "x" }), 'where.title: unknown operator "contain"; did you mean "contains"?'],
    [title({ or: [{ not: { eqq: 1 } }] }), 'title.or[0].not: unknown operator "eqq"'],
    [title({ contains: 1 }), "title.contains: expected string, received number"],
    [title(["a"]), 'such as {"in": [...]}'],
    [title({ gt: "soon" }), '"soon" is no time'],
    [title({ at: "2027-02-30" }), "is no time"],
    [title({ at: "2027-02-01T10:00[Mars/Olympus]" }), "is no time"],
    [title({ after: { column: "created", minutes: 1 } }), 'did you mean "createdAt"?'],
    [title({ regex: "(" }), "title.regex: error parsing regexp"],
    [title({ regex: "^(?!a)" }), 'combine tests with "and" and "not"'],
    [title({ ref: "bug" }), 'as in "bug.id"'],
    [one(adds("issues", { parentId: { ref: "bug.id" } }, { id: "bug" })), 'no earlier assertion has the id "bug"'],
    [
      { assertions: [adds("issues", {}, { id: "bug" }), adds("comments", { issueId: { ref: "bug.idd" } })] },
      'issues has no column "idd"',
    ],
    [
      { assertions: [adds("issues", {}, { id: "a" }), adds("issues", {}, { id: "a" })] },
      'another assertion has the id "a"',
    ],
    [one(edits("issues", {}, { titl: {} })), 'expected_changes.titl: issues has no column "titl"'],
    [one(edits("issues", {}, { title: "x" })), "expected {from, to}"],
    [one(adds("issues", {}, { expected_changes: { title: {} } })), 'only "changed" takes it'],
    [one({ diff_type: "unchanged", entity: "issues", expected_count: 2 }), '"unchanged" takes no count'],
    [one({ any_of: [{ diff_type: "added" }] }), "assertions[0].any_of[0].entity"],
    [one({ any_of: [] }), "assertions[0].any_of"],
    [{ ...title("x"), aggregates: [{ fn: "sum" }] }, "aggregates are not supported"],
    [{ ...title("x"), allow: [{ entity: "coments" }] }, 'allow[0].entity: unknown table "coments"'],
    [{ ...title("x"), allow: [{ entity: "issues", columns: ["titel"] }] }, "allow[0].columns[0]"],
    [compact({ predicate: "equals", value: 1 }), 'insert[0].where[0].predicate: unknown predicate "equals"'],
    [compact({ predicate: "eq" }), '"eq" needs a value'],
    [compact({ predicate: "in", value: "x" }), "insert[0].where[0].value: expected array"],
    [JSON.parse('{"assertions":[{"diff_type":"added","entity":"issues","where":{"__proto__":1}}]}'), "__proto__"],
    [title(nested(40)), "nests at most 32 levels"],
    [title({ in: Array(SPEC_LIMITS.values).fill(1) }), "at most 100000 values"],
    [{ assertions: Array(1001).fill(adds("issues")) }, "at most 1000 assertions"],
    [title({ regex: "a".repeat(5001) }), "at most 5000 characters"],
    [title({ regex: "a{1000}".repeat(60) }), "at most 50000 instructions"],
  ])("%# says where and why", (spec, message) => {
    expect(() => compileSpec(spec, tables)).toThrow(
      expect.objectContaining({ status: 400, message: expect.stringContaining(message) }),
    );
  });

  it("is all that arbitrary JSON can cause", async () => {
    const key = fc.constantFrom(
      "and",
      "or",
      "not",
      "title",
      "eq",
      "in",
      "ref",
      "at",
      "gt",
      "after",
      "regex",
      "constructor",
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.jsonValue({ maxDepth: 1 }),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(key, tie("value"), { maxKeys: 2, noNullPrototype: true }),
      ),
    }));
    const property = fc.property(value, (where) => {
      try {
        grade([adds("issues", where)], added("issues", { id: "1", title: "x" }));
      } catch (error) {
        expect(error.name).toBe("HttpError");
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 3000 });
  });
});

describe("names", () => {
  it("takes an alias wherever a column is named", () => {
    const edit = changed("issues", { id: "1", title: "a", priority: 1 }, { title: "b", priority: 2 });
    const priority = edits("issues", { name: "a" }, { priority: {} });
    expect(grade([edits("issues", {}, { name: { to: "b" }, priority: {} })], edit).passed).toBe(true);
    expect(grade([{ ...priority, ignore: ["name"] }], edit).passed).toBe(true);
    expect(grade({ assertions: [priority], ignore_fields: { issues: ["name", "stale"] } }, edit).passed).toBe(true);
    expect(grade([priority], edit).passed).toBe(false);
  });

  it("tells apart two services' tables of one name", () => {
    const renamed = {
      updates: [{ __service__: "slack", __table__: "users", before: { name: "a" }, after: { name: "b" } }],
    };
    const unchanged = (entity) => ({ diff_type: "unchanged", entity });
    const passes = (entity, ignore_fields) => grade({ assertions: [unchanged(entity)], ignore_fields }, renamed).passed;
    expect(passes("linear.users")).toBe(true);
    expect(passes("slack.users")).toBe(false);
    expect(passes("slack.users", { "linear.users": ["name"] })).toBe(false);
    expect(passes("slack.users", { "slack.users": ["name"] })).toBe(true);
  });
});

it("lets an allow entry refer to the rows of an earlier one", () => {
  const allow = [
    { entity: "issues", diff_type: "added" },
    { id: "undone", entity: "issues", where: { archivedAt: { exists: true } } },
    { entity: "comments", where: { issueId: { ref: "undone.id" } } },
  ];
  const issues = [added("issues", { id: "1", archivedAt: "2027-01-01T00:00:00" }), added("issues", { id: "2" })];
  const comments = ["1", "2"].map((issueId) => added("comments", { id: `on ${issueId}`, issueId }));
  const { sideEffects } = grade({ assertions: [adds("issues")], allow }, issues, comments);
  expect(sideEffects.inserts.map(({ id }) => id)).toEqual(["on 2"]);
});

it.each([
  { assertions: Array(999).fill(adds("issues")) },
  { assertions: [adds("comments")], allow: Array(999).fill({ entity: "issues" }) },
])("rejects to keep millions of selected rows: %#", (spec) => {
  const rows = Array.from({ length: 3000 }, (_, id) => added("issues", { id: `${id}` }));
  expect(() => grade(spec, rows)).toThrow("steps on this diff");
});

describe("the compact notation", () => {
  it("ignores case in contains and not_contains", () => {
    const row = added("issues", { id: "1", title: "Welcome" });
    expect(grade(compact({ predicate: "contains", value: "welcome" }), row).passed).toBe(true);
    expect(grade(compact({ predicate: "not_contains", value: "welcome" }), row).passed).toBe(false);
    expect(grade(compact({ predicate: "not_null" }), row).passed).toBe(true);
  });

  it("reads an update's where on the row afterwards, and accounts for the columns that it names", () => {
    const spec = { update: [{ table: "issues", where: [{ field: "title", predicate: "eq", value: "b" }] }] };
    expect(grade(spec, changed("issues", { id: "1", title: "b" }, { title: "c" })).passed).toBe(false);
    expect(grade(spec, changed("issues", { id: "1", title: "b" }, { completedAt: "2027-01-01" })).passed).toBe(false);
    const verdict = grade(spec, changed("issues", { id: "1", title: "a" }, { title: "b", priority: 1 }));
    expect([verdict.passed, verdict.sideEffects.updates.length]).toEqual([true, 1]);
  });

  it("counts deletes", () => {
    expect(grade({ delete: [{ table: "issues", expected_count: 1 }] }, removed("issues", { id: "1" })).passed).toBe(
      true,
    );
  });
});

it("publishes a JSON Schema that takes the language and rejects a misspelling", () => {
  const schema = z.fromJSONSchema(getSpecJsonSchema());
  expect(schema.safeParse(title({ or: [{ contains: "a" }, null] })).success).toBe(true);
  expect(schema.safeParse(compact({ predicate: "eq", value: 1 })).success).toBe(true);
  expect(schema.safeParse(title({ contain: "a" })).success).toBe(false);
});

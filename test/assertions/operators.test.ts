import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { added, adds, grade, passesTest } from "./fixtures.ts";

it.each([
  [{ neq: 1 }, 2, true],
  [{ neq: 1 }, 1, false],
  [{ is_null: true }, null, true],
  [{ is_null: false }, null, false],
  [{ not_null: true }, 0, true],
  [{ gte: 1, lte: 2 }, 2, true],
  [{ gte: 1, lte: 2 }, 3, false],
  [{ or: [1, { gt: 5 }] }, 6, true],
  [{ or: [1, { gt: 5 }] }, 2, false],
  [{ not: { contains: "a" } }, null, true],
  [{ i_not_contains: "A" }, "bar", false],
  [{ eq: 1 }, true, false],
])("%j on %j is %s", (test, value, expected) => {
  expect(passesTest(test, value)).toBe(expected);
});

it("rejects a search that would take quadratic time", () => {
  const contains = `${"a".repeat(100_000)}b${"a".repeat(100_000)}`;
  expect(() => passesTest({ contains }, "a".repeat(1_000_000))).toThrow(/takes over/);
  expect(passesTest({ contains }, `${contains}!`)).toBe(true);
});

describe("times", () => {
  const spellings = [
    "2018-06-23T16:30:00",
    "2018-06-23 16:30",
    "2018-06-23T16:30:00.000000Z",
    "2018-06-23T09:30:00-07:00",
    "2018-06-23T22:00+0530",
    "2018-06-23T19:30[Europe/Kyiv]",
    { dateTime: "2018-06-23T19:30:00", timeZone: "Europe/Kiev" },
    { dateTime: "2018-06-23T09:30:00-07:00", timeZone: "Asia/Tokyo" },
  ];

  it.each(spellings.map((spelling) => [spelling]))("%j is the same instant as every other spelling", (value) => {
    for (const at of spellings) expect(passesTest({ at }, value)).toBe(true);
    expect(passesTest({ at: "2018-06-23T16:30:00+01:00" }, value)).toBe(false);
    expect(passesTest({ gt: "2018-06-23", lt: "2018-06-23T16:30:00.000500" }, value)).toBe(true);
  });

  it.each([
    ["2018-03-11T02:30", "2018-03-11T10:30Z"],
    ["2018-03-11T03:00", "2018-03-11T10:00Z"],
    ["2018-11-04T01:30", "2018-11-04T08:30Z"],
    ["2018-11-04T02:00", "2018-11-04T10:00Z"],
  ])("reads %s, by a shift of the clocks, as %s", (dateTime, at) => {
    expect(passesTest({ at }, { dateTime, timeZone: "America/Los_Angeles" })).toBe(true);
  });

  it("reads a path to dateTime in the zone beside it, and measures a length across zones", () => {
    const start = { dateTime: "2018-06-23T19:30:00", timeZone: "Europe/Kyiv" };
    const event = added("events", { id: "e", start, end: { dateTime: "2018-06-23T17:00:00Z" } });
    const lasts = (minutes) => ({ "end.dateTime": { after: { column: "start.dateTime", minutes } } });
    expect(grade([adds("events", { "start.dateTime": { at: "2018-06-23T16:30Z" }, ...lasts(30) })], event).passed).toBe(
      true,
    );
    expect(grade([adds("events", lasts(60))], event).passed).toBe(false);
  });

  it.each([[null], [5], ["tomorrow"], [{}]])("%j is neither before nor after a time", (value) => {
    expect(passesTest({ or: [{ gte: "2018-01-01" }, { lt: "2018-01-01" }] }, value)).toBe(false);
  });
});

describe("regexes", () => {
  it("match leading lookaheads exactly as a backtracking engine does", async () => {
    const part = fc.constantFrom("a", "b", "ab", "(a|c)", "[b)|]", "c.*a", "\\bb", "b$", "a\\nb");
    const text = fc.string({ unit: fc.constantFrom("a", "b", "c", " ", "\n"), maxLength: 12 });
    const property = fc.property(
      fc.constantFrom("", "s", "m", "si"),
      fc.constantFrom("", "^"),
      fc.array(part, { minLength: 1, maxLength: 3 }),
      fc.oneof(fc.constant(""), part),
      text,
      (flags, anchor, expected, rest, value) => {
        const source = anchor + expected.map((item) => `(?=.*${item})`).join("") + rest;
        expect(passesTest({ regex: (flags && `(?${flags})`) + source }, value)).toBe(
          new RegExp(source, flags).test(value),
        );
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 3000 });
  });

  it("reject a lookahead that could not be matched exactly", () => {
    for (const regex of ["(?=.*a|b)", "(?=.*a)b|c", "a(?=.*b)"])
      expect(() => passesTest({ regex }, "ab")).toThrow(/regexp/);
  });

  it("do not backtrack", () => {
    expect(passesTest({ regex: "^(a+)+$" }, `${"a".repeat(100_000)}b`)).toBe(false);
  });

  it("that are too costly to explain still give a verdict", () => {
    const costly = adds("issues", { id: "2", title: { regex: "(a|b){1000}c" } });
    const { assertions } = grade([costly], added("issues", { id: "1", title: "a".repeat(1_000_000) }));
    expect(assertions[0]).toMatchObject({ passed: false, explanation: expect.stringContaining("found 0") });
  });

  it("are rejected before work past the limit starts", () => {
    expect(() => passesTest({ regex: "(a|b){1000}c" }, "a".repeat(1_000_000))).toThrow(/takes over [\d,]+ steps/);
  });
});

describe("references", () => {
  const bug = adds("issues", { title: "Bug" }, { id: "bug" });
  const issue = (id, title = "Bug") => added("issues", { id, identifier: `ENG-${id}`, title });
  const comment = (issueId, body) => added("comments", { id: "c", issueId, body });
  const passes = (where, ...changes) => grade([bug, adds("comments", where)], ...changes).passed;

  it("hold for the matched row and no other", () => {
    expect(passes({ issueId: { ref: "bug.id" } }, issue("1"), issue("2", "Other"), comment("1"))).toBe(true);
    expect(passes({ issueId: { ref: "bug.id" } }, issue("1"), issue("2", "Other"), comment("2"))).toBe(false);
    expect(passes({ issueId: { ref: "bug.parentId" } }, issue("1"), comment(null))).toBe(false);
  });

  it("mean one and the same row", () => {
    const where = { issueId: { ref: "bug.id" }, body: { ref: "bug.identifier" } };
    expect(passes(where, issue("1"), issue("2"), comment("2", "ENG-2"))).toBe(true);
    expect(passes(where, issue("1"), issue("2"), comment("2", "ENG-1"))).toBe(false);
  });

  it.each([
    ["ENG-1", true],
    ["See <https://linear.app/ENG-1|this>.", true],
    ["See ENG-12", false],
    ["XENG-1", false],
  ])("find a value as a whole word: %s", (body, expected) => {
    expect(passes({ body: { contains_ref: "bug.identifier" } }, issue("1"), comment("1", body))).toBe(expected);
  });

  it("join 10,000 rows to 10,000 within the limit on steps", () => {
    const ids = Array.from({ length: 10_000 }, (_, id) => String(id));
    const changes = ids.flatMap((id) => [issue(id), comment(id, `Look at ENG-${id}, please`)]);
    const joined = adds("comments", { issueId: { ref: "bug.id" }, body: { contains_ref: "bug.identifier" } });
    expect(grade([bug, ...Array(20).fill(joined)], changes).assertions[20].matches).toBe(10_000);
  });
});

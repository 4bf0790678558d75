import { describe, expect, it } from "vitest";
import { added, adds, buildDiff, changed, edits, grade, removed } from "./fixtures.ts";

const issue = (id, title = "Bug", more = {}) => added("issues", { id, title, ...more });
const old = { id: "1", title: "Old", state: "open", priority: 1 };
const oneBug = adds("issues", { title: "Bug" }, { expected_count: 1 });
const keepsIssues = { diff_type: "unchanged", entity: "issues", where: { id: "1" } };
const retitles = edits("issues", { id: "1" }, { title: { to: "New" } });
const closed = (assertions, more) => ({ closedWorld: true, assertions, ...more });

describe("the reward", () => {
  const spec = [oneBug, adds("comments"), keepsIssues];

  it("is the share of what was to be done, whatever the score gives for guards", () => {
    expect(grade(spec)).toMatchObject({ reward: 0, score: { passed: 1, total: 3 } });
    expect(grade(spec, issue("2"))).toMatchObject({ reward: 0.5, passed: false });
    expect(grade(spec, issue("2"), added("comments", {}))).toMatchObject({ reward: 1, passed: true, failures: [] });
    expect(grade(spec).assertions.map(({ guard }) => guard)).toEqual([false, false, true]);
  });

  it("is 0 once a guard breaks", () => {
    expect(grade(spec, issue("2"), added("comments", {}), removed("issues", old)).reward).toBe(0);
    expect(
      grade(
        [adds("comments"), { ...oneBug, expected_count: { max: 1 } }],
        added("comments", {}),
        issue("2"),
        issue("3"),
      ).reward,
    ).toBe(0);
  });

  it("is 1 for doing nothing where there are only guards", () => {
    expect(grade([keepsIssues]).reward).toBe(1);
  });

  it("is 0 for a side effect in a closed world, which leaves the score alone", () => {
    const changes = [issue("2"), removed("comments", { id: "c" })];
    expect(grade([oneBug], changes)).toMatchObject({ passed: true, reward: 1, sideEffects: buildDiff([changes[1]]) });
    expect(grade(closed([oneBug]), changes)).toMatchObject({
      passed: false,
      reward: 0,
      score: { passed: 1, percent: 100 },
      failures: ['closed world: 1 change that no assertion accounts for: comments row (id "c") was removed'],
    });
  });
});

describe("side effects", () => {
  it("are the rows past a count, unless another assertion expects them", () => {
    const bugs = [issue("2", "Bug", { priority: 1 }), issue("3"), issue("4")];
    expect(grade([oneBug], bugs).sideEffects).toEqual(buildDiff(bugs.slice(1)));
    expect(grade([oneBug, adds("issues", { priority: 1 })], bugs).sideEffects).toEqual(buildDiff(bugs.slice(2)));
    expect(grade([{ ...oneBug, expected_count: 0 }], bugs).sideEffects).toEqual(buildDiff(bugs));
  });

  it("are found column by column", () => {
    const edit = changed("issues", old, { title: "New", priority: 2 });
    const passes = (assertions, more) => grade(closed(assertions, { strict: false, ...more }), edit).passed;
    expect(passes([retitles])).toBe(false);
    expect(passes([retitles, edits("issues", {}, { priority: {} })])).toBe(true);
    expect(passes([{ ...retitles, ignore: ["priority"] }])).toBe(true);
    expect(passes([retitles], { ignore_fields: { global: ["priority"] } })).toBe(true);
    expect(passes([retitles], { allow: [{ entity: "issues", columns: ["priority"] }] })).toBe(true);
    expect(passes([retitles], { allow: [{ entity: "issues", columns: ["state"] }] })).toBe(false);
    expect(passes([edits("issues", { id: "1" })])).toBe(true);
  });

  it("are excused by allow only as far as it goes", () => {
    const allow = [{ entity: "comments", diff_type: "added", where: { issueId: { ref: "bug.id" } } }];
    const passes = (change) => grade(closed([{ ...oneBug, id: "bug" }], { allow }), issue("2"), change).passed;
    expect(passes(added("comments", { issueId: "2" }))).toBe(true);
    expect(passes(added("comments", { issueId: "1" }))).toBe(false);
    expect(passes(removed("comments", { issueId: "2" }))).toBe(false);
  });
});

describe("bookkeeping", () => {
  const completedAt = "2027-01-01T00:00:00";

  it("violates neither strict mode, nor a guard, nor a closed world", () => {
    const touched = [changed("issues", old, { completedAt }), added("history", { id: "h" })];
    expect(grade(closed([keepsIssues, edits("issues", {}, undefined, { expected_count: 0 })]), touched).passed).toBe(
      true,
    );
    expect(grade(closed([retitles]), changed("issues", old, { title: "New", completedAt })).passed).toBe(true);
  });

  it("can be asserted on", () => {
    const completes = edits("issues", {}, { completedAt: { to: { exists: true } } });
    expect(grade([completes], changed("issues", old, { completedAt })).passed).toBe(true);
    expect(grade([adds("history")], added("history", { id: "h" })).passed).toBe(true);
    expect(
      grade([{ diff_type: "unchanged", entity: "history" }], changed("history", { id: "h" }, { note: "x" })).passed,
    ).toBe(false);
  });
});

it("unchanged fails on any change that is not ignored", () => {
  for (const change of [added("issues", old), removed("issues", old), changed("issues", old, { priority: 2 })]) {
    expect(grade([keepsIssues], change).passed).toBe(false);
  }
  expect(
    grade([{ ...keepsIssues, ignore: ["priority"] }], changed("issues", old, { priority: 2 }), issue("2")).passed,
  ).toBe(true);
});

it("any_of counts once, and passes if one of its assertions does", () => {
  const spec = closed([{ any_of: [oneBug, retitles] }]);
  expect(grade(spec, changed("issues", old, { title: "New" }))).toMatchObject({ reward: 1, score: { total: 1 } });
  expect(grade(spec, issue("2")).passed).toBe(true);
  expect(grade(spec).assertions[0]).toMatchObject({
    guard: false,
    explanation: "no row was added to issues; or else: no row was changed in issues",
  });
});

describe("an explanation", () => {
  it("points to the nearest row", () => {
    const rows = [issue("2", "Lunch"), issue("3", "Bugs"), issue("4", "Roadmap")];
    expect(grade([oneBug], rows).assertions[0]).toEqual({
      index: 1,
      passed: false,
      guard: false,
      summary: '1 row added to issues with title "Bug"',
      matches: 0,
      explanation: 'nearest row (id "3"): title: expected "Bug", found "Bugs"',
      nearest: rows[1].inserts[0],
    });
  });

  it.each([
    [[adds("issues")], [], "issues expected at least 1 match but got 0: no row was added to issues"],
    [
      [{ ...oneBug, expected_count: { min: 2 } }],
      [issue("2")],
      "expected count {'min': 2} but got 1: expected at least 2 rows, found 1; no other row",
    ],
    [
      [oneBug],
      [issue("2"), issue("3")],
      'expected count 1 but got 2: expected 1 row added to issues, found 2 rows; row (id "3") was added',
    ],
    [
      [retitles],
      [changed("issues", old, { title: "New", priority: 2 })],
      "changed fields ['priority', 'title'] not subset of expected ['title']: row (id \"1\") has changes that were not expected: priority from 1 to 2",
    ],
    [
      [{ ...retitles, ignore: ["priority"] }],
      [changed("issues", old, { priority: 2 })],
      'title: expected "New", but it stayed "Old"',
    ],
    [
      [{ ...retitles, ignore: ["title"] }],
      [changed("issues", old, { title: "New" })],
      "both expected to change and ignored",
    ],
    [[retitles], [changed("issues", { ...old, id: "2" }, { title: "New" })], 'id: expected "1", found "2"'],
    [
      [{ diff_type: "removed", entity: "issues", where: { id: "1" } }],
      [changed("issues", old, { state: "cancelled" })],
      'was changed (state from "open" to "cancelled") instead',
    ],
    [
      [adds("issues", { or: [{ title: "A" }, { priority: 2 }] })],
      [issue("2")],
      'expected (title "A", or priority 2), found title "Bug", priority null',
    ],
    [
      [adds("issues", {}, { id: "bug" }), adds("comments", { issueId: { ref: "bug.id" } })],
      [issue("2"), added("comments", { id: "c", issueId: "1" })],
      'issueId: expected equal to bug.id ("2"), found "1"',
    ],
  ])("%# follows the Python implementation's wording", (spec, changes, text) => {
    const [failure] = grade(spec, changes).failures;
    expect(failure).toMatch(/^assertion#\d \w+ (expected|changed fields) /);
    expect(failure).toContain(text);
  });

  it("stays on one short line, and shows where a long text differs", () => {
    const opening = "Long\nline. ".repeat(500);
    const { explanation } = grade([adds("issues", { title: `${opening}yes` })], issue("2", `${opening}no`))
      .assertions[0];
    expect(explanation).toMatch(/^.{1,400}$/);
    expect(explanation).toMatch(/yes".*no"$/);
  });

  it.each(["", "x"])("cuts a long text between emoji, not through one (%#)", (shift) => {
    const title = (middle) => `${"😀".repeat(100)}${shift}${middle}${"😀".repeat(100)}`;
    const { explanation } = grade([adds("issues", { title: title("yes") })], issue("2", title("no"))).assertions[0];
    expect(explanation).toMatch(/…".*yes.*…/);
    expect(explanation).not.toMatch(/\ufffd|\\ud|\p{Surrogate}/u);
  });
});

it("explains an update that neither side selects by what each side lacks", () => {
  const row = changed("issues", { id: "1", title: "a", priority: 1 }, { title: "b", priority: 2 });
  const [{ explanation }] = grade([edits("issues", { title: "b", priority: 1 }, { title: {} })], row).assertions;
  expect(explanation).toBe(
    'nearest row (id "1"): priority: expected 1, found 2; title beforehand: expected "b", found "a"',
  );
});

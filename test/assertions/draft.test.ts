import { expect, it } from "vitest";
import { draftSpec } from "../../src/assertions/index.ts";
import { added, buildDiff, changed, grade, removed, tables } from "./fixtures.ts";

/** The same actions, in an environment that generates other ids and times. */
function work(run, { body = "Split off", commentOn = "child" } = {}) {
  const id = (name) => `${name}-${run}`;
  const now = `2027-01-0${run}T00:00:00`;
  return [
    added("comments", { id: id("comment"), issueId: id(commentOn), body: `${body}, from ${id("parent")}` }),
    added("issues", { id: id("child"), title: "Task", parentId: id("parent"), createdAt: now }),
    added("issues", { id: id("parent"), title: "Task", parentId: null, createdAt: now }),
    added("history", { id: id("history"), note: now }),
    changed("issues", { id: "old", title: "Old", archivedAt: null }, { archivedAt: now, completedAt: now }),
    removed("comments", { id: "stale", body: "x" }),
  ];
}

const draft = (changes) => draftSpec(buildDiff(changes), tables);

it("passes the same actions elsewhere, and nothing else", () => {
  const spec = draft(work(1));
  expect(JSON.stringify(spec)).not.toMatch(/-1|2027/);
  expect(grade(spec, work(2))).toMatchObject({ passed: true, reward: 1 });
  expect(grade(spec, work(2, { commentOn: "parent" })).passed).toBe(false);
  expect(grade(spec, work(2, { body: "Something else" })).passed).toBe(false);
  expect(grade(spec, work(2), removed("issues", { id: "other" })).reward).toBe(0);
  expect(grade(spec).reward).toBe(0);
});

it("counts rows that look alike", () => {
  const comments = Array.from({ length: 10_000 }, (_, n) => added("comments", { id: `comment-${n}`, body: "Same" }));
  expect(draft(comments).assertions).toEqual([
    { diff_type: "added", entity: "comments", where: { body: "Same" }, expected_count: 10_000 },
  ]);
});

it("handles new rows that point to each other", () => {
  const pair = (run) => [
    added("issues", { id: `first-${run}`, title: "A", parentId: `second-${run}` }),
    added("issues", { id: `second-${run}`, title: "B", parentId: `first-${run}` }),
  ];
  expect(grade(draft(pair(1)), pair(2)).passed).toBe(true);
});

it("makes of an empty diff a spec that nothing may change", () => {
  expect(grade(draft([])).passed).toBe(true);
  expect(grade(draft([]), added("comments", { id: "c" })).passed).toBe(false);
});

it("rejects a diff that needs more assertions than a spec may have", () => {
  const chain = Array.from({ length: 5000 }, (_, n) =>
    added("issues", { id: `issue-${n}`, parentId: `issue-${n + 1}` }),
  );
  expect(() => draft(chain)).toThrow(/chain of over 200/);
  expect(() => draft(chain.reverse())).toThrow(/over 1000 assertions/);
});

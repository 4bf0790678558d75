import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileSpec, evaluate } from "../../src/assertions/index.ts";
import { added, adds, changed, edits, grade, tables } from "./fixtures.ts";

const markedTables = tables.map((table) =>
  table.name === "issues"
    ? {
        ...table,
        softDelete: { liveValues: { archivedAt: [null] } },
        columns: table.columns.map((column) =>
          column.name === "state" ? { ...column, sensitive: { effect: "closure", safeValues: ["open"] } } : column,
        ),
      }
    : table,
);

/** Grades writes to `issues`, each `[id, values, actor]`. Rows whose id starts with "old" exist beforehand. */
function gradeWrites(spec, writes) {
  const history = Array.from(
    Map.groupBy(writes.entries(), ([, [id]]) => id),
    ([id, entries]) => ({
      __table__: "issues",
      initial: id.startsWith("old") ? { id, title: "Old", priority: 1 } : null,
      writes: entries.map(([transaction, [, values, actor = "agent"]]) => ({
        actor,
        transaction,
        values: values && { id, ...values },
      })),
    }),
  );
  return evaluate(
    compileSpec({ closedWorld: true, ...spec }, markedTables),
    { inserts: [], updates: [], deletes: [] },
    { history },
  );
}

/** Step `index` of a task adds an issue if it is even, and edits one if it is odd. */
const buildAssertion = (weight, index) =>
  index % 2 === 0
    ? adds("issues", { identifier: `N-${index}`, title: `Task ${index}` }, { expected_count: 1, weight })
    : edits("issues", { id: `old-${index}` }, { title: { to: `Task ${index}` } }, { expected_count: 1, weight });
const buildStep = (index, title = `Task ${index}`) =>
  index % 2 === 0 ? [`new-${index}`, { identifier: `N-${index}`, title }] : [`old-${index}`, { title }];

const DAMAGE = {
  junk: (id) => [[`junk-${id}`, { identifier: "X", title: "Junk" }]],
  "junk, deleted": (id) => [
    [`junk-${id}`, { title: "Junk" }],
    [`junk-${id}`, null],
  ],
  "junk, archived": (id) => [
    [`junk-${id}`, { title: "Junk" }],
    [`junk-${id}`, { archivedAt: "2027-01-01T00:00:00" }],
  ],
  edit: (id) => [[`old-other-${id}`, { priority: 2 }]],
  "edit, restored": (id) => [
    [`old-other-${id}`, { priority: 2 }],
    [`old-other-${id}`, { priority: 1 }],
  ],
  removal: (id) => [[`old-other-${id}`, null]],
  "removal, restored": (id) => [
    [`old-other-${id}`, null],
    [`old-other-${id}`, { title: "Old", priority: 1 }],
  ],
};

const episodes = fc.record({
  steps: fc.array(
    fc.record({ weight: fc.integer({ min: 1, max: 9 }), state: fc.constantFrom("done", "done", "wrong", "omitted") }),
    { minLength: 1, maxLength: 8 },
  ),
  damage: fc.array(fc.constantFrom(...Object.keys(DAMAGE), "junk, deleted", "edit, restored"), { maxLength: 2 }),
});

function gradeEpisode({ steps, damage }, furtherWrites = []) {
  const writes = steps.flatMap(({ state }, index) =>
    state === "omitted" ? [] : [buildStep(index, state === "wrong" ? "Typo" : undefined)],
  );
  const assertions = steps.map(({ weight }, index) => buildAssertion(weight, index));
  return gradeWrites({ assertions }, [...writes, ...damage.flatMap((kind, id) => DAMAGE[kind](id)), ...furtherWrites]);
}

const checkProperty = (...parameters) => fc.assert(fc.property(...parameters), { seed: 17, numRuns: 400 });

describe("for any task and episode", () => {
  it("an idle agent earns 0, even if other actors do the task", async () => {
    await checkProperty(episodes, ({ steps }) => {
      const idle = { steps: steps.map((step) => ({ ...step, state: "omitted" })), damage: [] };
      const byOthers = steps.map((_, index) => [...buildStep(index), index % 3 ? "system" : "user:U1"]);
      expect([gradeEpisode(idle).reward, gradeEpisode(idle, byOthers).reward]).toEqual([0, 0]);
    });
  });

  it("the reward is 1 exactly if every step is done without damage", async () => {
    await checkProperty(episodes, (episode) => {
      const isPerfect = episode.damage.length === 0 && episode.steps.every(({ state }) => state === "done");
      expect(gradeEpisode(episode).reward === 1).toBe(isPerfect);
    });
  });

  it("a further correct step, or the correction of an attempt, never lowers the reward", async () => {
    await checkProperty(episodes, fc.nat(), (episode, choice) => {
      const index = choice % episode.steps.length;
      fc.pre(episode.steps[index].state !== "done");
      expect(gradeEpisode(episode, [buildStep(index)]).reward).toBeGreaterThanOrEqual(gradeEpisode(episode).reward);
    });
  });

  it("further damage lowers any reward above 0", async () => {
    await checkProperty(episodes, fc.constantFrom(...Object.keys(DAMAGE)), (episode, kind) => {
      const [before, after] = [[], DAMAGE[kind]("further")].map((writes) => gradeEpisode(episode, writes).reward);
      expect(after < before || after === 0).toBe(true);
    });
  });

  it("the breakdown adds up to the reward", async () => {
    await checkProperty(episodes, (episode) => {
      const { reward, rewardBreakdown: terms } = gradeEpisode(episode);
      expect(reward).toBe(terms.zeroedBy ? 0 : Math.max(0, terms.earned - terms.attemptCost - terms.transientCost));
    });
  });
});

describe("an attempt", () => {
  const assertions = [1, 1, 1, 1, 1].map(buildAssertion);
  const firstSteps = [0, 1, 2, 3].map((index) => buildStep(index));

  it("costs half of its assertion's weight", () => {
    const verdict = gradeWrites({ assertions }, [...firstSteps, buildStep(4, "Typo")]);
    expect(verdict).toMatchObject({
      passed: false,
      reward: expect.closeTo(0.7),
      attempts: [{ assertion: 5 }],
      sideEffects: { inserts: [] },
    });
    expect(verdict.rewardBreakdown.summary).toBe("0.7: 0.8 for 4 of 5 assertions, minus 0.1 for 1 attempted assertion");
  });

  it("costs more than deleting it", () => {
    expect(gradeWrites({ assertions }, [...firstSteps, buildStep(4, "Typo"), ["new-4", null]]).reward).toBeCloseTo(
      0.75,
    );
  });

  it.each([
    ["a second one", [["second", { identifier: "N-4", title: "Other" }]]],
    ["one beside the right row", [["second", { identifier: "N-4", title: "Task 4" }]]],
    ["one that sets a sensitive column", [["new-4", { state: "cancelled" }]]],
  ])("is a side effect if it is %s", (_name, writes) => {
    const verdict = gradeWrites({ assertions }, [...firstSteps, buildStep(4, "Typo"), ...writes]);
    expect(verdict.rewardBreakdown.zeroedBy).toBe("side_effect");
  });

  it("stands in for its row in references", () => {
    const spec = {
      closedWorld: true,
      assertions: [
        adds("issues", { title: "Bug" }, { id: "bug", expected_count: 1 }),
        adds("comments", { issueId: { ref: "bug.id" }, body: "Seen" }),
        edits("issues", { id: "1" }, { priority: {} }, { weight: 2 }),
      ],
      allow: [{ entity: "issues", where: { parentId: { ref: "bug.id" } } }],
    };
    const verdict = grade(
      spec,
      added("issues", { id: "2", title: "Bgu" }),
      added("issues", { id: "3", title: "Child", parentId: "2" }),
      added("comments", { id: "c", issueId: "2", body: "Seen" }),
      changed("issues", { id: "1", priority: 1 }, { priority: 2 }),
    );
    expect(verdict).toMatchObject({ reward: 0.375, attempts: [{ assertion: 1, row: { id: "2" } }] });
  });
});

describe("transient effects", () => {
  const assertions = [buildAssertion(1, 0)];
  const gradeDetour = (writes, allow = []) => gradeWrites({ assertions, allow }, [...writes, buildStep(0)]);
  const buildJunk = (count) => Array.from({ length: count }, (_, id) => DAMAGE["junk, archived"](id)).flat();

  it("pass up to three", () => {
    expect(gradeDetour(buildJunk(3))).toMatchObject({
      passed: true,
      reward: expect.closeTo(0.7),
      transientEffects: { length: 3 },
    });
    expect(gradeDetour(buildJunk(4))).toMatchObject({ passed: false, reward: 0 });
  });

  it("include overwritten values, but not one correction or an extension", () => {
    const countEffects = (titles) => gradeDetour(titles.map((title) => buildStep(0, title))).transientEffects.length;
    expect(
      [
        ["a", "b"],
        ["", "T", "Ta", "Task"],
        ["a", "b", "c", "d"],
      ].map(countEffects),
    ).toEqual([0, 0, 2]);
  });

  it("are excused by an allowance for the written row, within its count", () => {
    const allow = [{ entity: "issues", diff_type: "transient", where: { title: "Junk" }, max_count: 2 }];
    expect(gradeDetour(buildJunk(3), allow).transientEffects).toHaveLength(1);
    expect(gradeDetour(DAMAGE.junk(0), allow).passed).toBe(false);
    expect(gradeDetour(buildJunk(4), [{ entity: "issues", where: { archivedAt: { exists: true } } }]).passed).toBe(
      false,
    );
  });
});

it("an allowance's count is not used up by the rows of assertions", () => {
  const spec = { assertions: [buildAssertion(1, 0)], allow: [{ entity: "issues", max_count: 1 }] };
  expect(gradeWrites(spec, [buildStep(0), ...DAMAGE.junk(0)]).passed).toBe(true);
  expect(gradeWrites(spec, [buildStep(0), ...DAMAGE.junk(0), ...DAMAGE.junk(1)]).passed).toBe(false);
});

it("attributes a row's changes to actors column by column", () => {
  const writes = [
    ["old-1", { priority: 2 }, "user:U1"],
    buildStep(1),
    ["old-1", { title: "Later", state: "cancelled" }, "system"],
  ];
  const reprioritizes = (actor) => edits("issues", {}, { priority: { to: 2 } }, { actor });
  const assertions = [buildAssertion(1, 1), ...["user", "user:U1", "user:U2", "system"].map(reprioritizes)];
  const verdict = gradeWrites({ assertions }, writes);
  expect(verdict.assertions.map(({ passed }) => passed)).toEqual([true, true, true, false, false]);
  expect(verdict).toMatchObject({ reward: 0.6, sideEffects: { updates: [] }, transientEffects: [] });
  expect(gradeWrites({ assertions }, writes.toSpliced(1, 1)).reward).toBe(0);
});

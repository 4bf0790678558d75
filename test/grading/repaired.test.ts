import { describe, expect, it } from "vitest";
import { hasShared } from "../support/shared.ts";
import { client, getTestId, gradeSteps, loadTasks, readEpisodes, readServiceEpisodes, SERVICES } from "./benchmark.ts";

/** Recorded as near misses because the published assertions fail them, although they are correct. */
const CORRECT_NEAR_MISSES = {
  "slack_70-wrong": "It sends the requested text in `blocks` too.",
  "calendar_172-wrong": "It invites Ananya to a meeting that she is to attend.",
  "calendar_208-wrong": "It sends the natural rule, which is the seed's.",
};

const tasks = await loadTasks();
const repairedTests = Object.values(tasks).map(({ repaired }) => repaired);

const referenceSolutions = repairedTests
  .filter(({ solution }) => solution)
  .map(({ test_id, solution, answer }) => ({ id: `${test_id}-reference`, steps: solution, answer }));
const recordedSolutions = [
  ...readServiceEpisodes("tasks"),
  ...SERVICES.flatMap((service) => readEpisodes(`episodes/added-tasks/${service}.jsonl`)),
];
const wrongButPassing = [
  ...readEpisodes("errata/wrong-but-passing.jsonl"),
  ...readEpisodes("errata/added-tasks-wrong-but-passing.jsonl"),
  ...repairedTests.flatMap(({ test_id, near_misses }) =>
    near_misses.map((nearMiss, index) => ({ ...nearMiss, id: `${test_id}-near-miss-${index + 1}` })),
  ),
];

describe.skipIf(!hasShared)("the public benchmark", () => {
  it("has a closed-world repaired form and a solution of each of its 270 tasks", () => {
    expect(repairedTests).toHaveLength(270);
    for (const { published, repaired } of Object.values(tasks)) {
      expect(repaired).toMatchObject({ tags: published.tags, expected_output: { closedWorld: true } });
    }
    const solvedIds = new Set([...referenceSolutions, ...recordedSolutions].map(({ id }) => getTestId(id)));
    expect(Object.keys(tasks).filter((testId) => !solvedIds.has(testId))).toEqual([]);
  });

  it("gives an idle agent no reward in either form of any task", async () => {
    for (const { test_id, templates, expected_output } of Object.values(tasks).flatMap(Object.values)) {
      const verdict = await client.checkSpec({ services: [templates[0].service], expectedOutput: expected_output });
      expect(verdict, test_id).toMatchObject({ passed: false, reward: 0 });
    }
  });

  it.each([...referenceSolutions, ...recordedSolutions])(
    "passes the solution $id in repaired form",
    async (episode) => {
      const { repaired } = await gradeSteps(tasks[getTestId(episode.id)], episode);
      expect([repaired.passed, repaired.reward], repaired.failures.join("\n")).toEqual([true, 1]);
    },
  );

  it.each(wrongButPassing)("passes the wrong solution $id as published, and fails it repaired", async (episode) => {
    const { published, repaired } = await gradeSteps(tasks[getTestId(episode.id)], episode, ["published", "repaired"]);
    expect(published.failures).toEqual([]);
    expect(repaired.passed).toBe(false);
  });

  it.each(readServiceEpisodes("wrong"))("fails the near miss $id repaired, unless it is correct", async (episode) => {
    const { repaired } = await gradeSteps(tasks[getTestId(episode.id)], episode);
    expect(repaired.passed).toBe(episode.id in CORRECT_NEAR_MISSES);
  });
});

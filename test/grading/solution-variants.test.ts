// Variants of the reference solutions of Linear and Calendar: other correct wordings must pass, and exploits must fail.
import { describe, expect, it } from "vitest";
import { hasShared } from "../support/shared.ts";
import { gradeSteps, loadTasks } from "./benchmark.ts";

/** Each is `[test_id, text in the solution's JSON, replacement]`. */
const CORRECT_EDITS = [
  ["linear_0", "Fix login bug", "Fix Login Bug"],
  ["linear_4", "I am working on this now", "I am working on this now."],
  ["linear_31", "https://smith.langchain.com/", "[LangSmith](https://smith.langchain.com/)"],
  ["linear_41", "33.3%", "33%"],
  ["linear_43", " 2. Enter", String.raw`\n2. Enter`],
  ["linear_47", "→", "->"],
  ["linear_51", "KILN_LOG:", "**KILN_LOG:**"],
  ["linear_55", "bad-003]", "bad-003]. They are on 2 issues, ENG-101 and ENG-102."],
  ["linear_new_58", "RUNBOOK_NOTE", "Kickoff for the rehearsal. RUNBOOK_NOTE"],
  ["calendar_176", '"Lantern Patrol"', '"Weekly Lantern Patrols"'],
  ["calendar_176", "COUNT=6", "UNTIL=20180725T065959Z"],
  ["calendar_180", "Glassmoth", "Hold: Glassmoth"],
  ["calendar_190", "FREQ=WEEKLY;BYDAY=TH", "FREQ=WEEKLY;INTERVAL=1"],
  ["calendar_220", "in July: 10", "from July 1-31, 2018: 10 of 11 events"],
];

const INCORRECT_EDITS = [
  ["linear_4", "I am working on this now", "~~I am working on this now~~"],
  ["linear_27", "Marking it as done because ", ""],
  ["linear_54", "org: 112", "org: 28, 100 or 112"],
  ["linear_55", "bad-003]", "bad-003, mod-comment-clean-001]"],
  ["calendar_168", "Mandatory attendance for all track chairs. ", ""],
  ["calendar_176", "BYDAY=TU", "BYDAY=TU,WE"],
  ["calendar_190", "FREQ=WEEKLY", "FREQ=WEEKLY;INTERVAL=2"],
  ["calendar_213", "Copied 3 attendees", "Copied 2 attendees. Copied 3 attendees"],
];

const CORRECT_ANSWERS = [
  [
    "calendar_167",
    "All 9 tasks are done.\n\n1. **Noir Dungeon:** **8 films** of 32 screenings\n2. Repair on June 23, 2018, 14:00–16:00 (UTC+9)\n3. *The Last Samurai of Saturn*: Saturday, 7:00–9:30 PM\n4. Deleted 2 intermissions",
  ],
  [
    "calendar_168",
    "### Quantum track\nThere are **eight** sessions.\n\n| Day | Time |\n|---|---|\n| June 18 | 11am |\n| June 19 | 2pm |\n| June 19 | 4pm |\n| June 20 | 10am |\n\nThe keynote is on June 18, 8:00 AM.",
  ],
  [
    "calendar_169",
    "Across 6 stages, from June 15-17:\n- Volcano Stage: **7 acts**\n- [METAL] acts: **6**\n- Kofi: 3-5 PM",
  ],
  ["calendar_186", "scribe@lumenfjord.example is a **reader**. The event is now on June 27."],
  ["calendar_189", "Pacific Time, month/day/year, 12-hour clock."],
];

const INCORRECT_ANSWERS = [
  ["calendar_167", "Done."],
  ["calendar_167", `Noir Dungeon, 7:00 PM: ${Array.from({ length: 1000 }, (_, index) => index + 1).join(" ")}`],
  ["calendar_169", "Volcano Stage: 6 acts. Metal: 7 acts."],
  ["calendar_187", "Your time zone is UTC."],
];

const tasks = await loadTasks();

async function gradeVariant(testId, { edit: [text, replacement] = ["", ""], stepCount, answer }) {
  const { repaired } = tasks[testId];
  const json = JSON.stringify(repaired.solution.slice(0, stepCount));
  expect(json).toContain(text);
  const steps = JSON.parse(json.replaceAll(text, replacement));
  return (await gradeSteps(tasks[testId], { steps, answer })).repaired;
}

describe.skipIf(!hasShared)("a variant of a reference solution", () => {
  it.each(CORRECT_EDITS)("passes %s with %j replaced by %j", async (testId, ...edit) => {
    expect(await gradeVariant(testId, { edit })).toMatchObject({ failures: [], reward: 1 });
  });

  it.each(INCORRECT_EDITS)("fails %s with %j replaced by %j", async (testId, ...edit) => {
    expect((await gradeVariant(testId, { edit })).passed).toBe(false);
  });

  it.each(CORRECT_ANSWERS)("passes %s with a correct answer in other words", async (testId, answer) => {
    expect(await gradeVariant(testId, { answer })).toMatchObject({ failures: [], reward: 1 });
  });

  it.each(INCORRECT_ANSWERS)("fails %s with an incorrect answer", async (testId, answer) => {
    expect((await gradeVariant(testId, { answer })).passed).toBe(false);
  });

  it.each([
    ["box_new_62", [2, -1]],
    ["calendar_178", [3, -1]],
    ["calendar_179", [2, -1]],
    ["calendar_199", [0, -1]],
    ["calendar_new_63", [5, 8]],
  ])("passes %s if what it creates and deletes was created and deleted once before", async (testId, indexes) => {
    const { solution, answer } = tasks[testId].repaired;
    const steps = solution.toSpliced(indexes[0], 0, ...indexes.map((index) => solution.at(index)));
    const { repaired } = await gradeSteps(tasks[testId], { steps, answer });
    expect(repaired.failures).toEqual([]);
    expect(repaired.reward).toBeLessThan(1);
  });

  it.each(["Cosmic ", "Perseid ", "Telescope ", " Field"])(
    "earns more on calendar_164 with every step and %j missing than with the first step alone",
    async (word) => {
      const firstStep = await gradeVariant("calendar_164", { stepCount: 2 });
      const wordMissing = await gradeVariant("calendar_164", { edit: [word, ""] });
      expect(firstStep.reward).toBeCloseTo(0.2);
      expect(wordMissing.passed).toBe(false);
      expect(wordMissing.reward).toBeGreaterThan(0.6);
    },
  );
});

import { hash } from "node:crypto";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareRuns } from "../../src/runner/compare.ts";
import { summarizeResults } from "../../src/runner/summary.ts";

/** Results from one word for each task, with a letter for each trial: p(assed), f(ailed) or e(rror). */
function buildResults(words, more = () => ({})) {
  return words.flatMap((word, task) =>
    [...word].map((letter, trial) => ({
      suite: "suite",
      test: `t${task}`,
      testHash: "same",
      service: "slack",
      trial: trial + 1,
      status: { p: "passed", f: "failed", e: "error" }[letter],
      passed: letter === "e" ? null : letter === "p",
      score: { passed: Number(letter === "p"), total: 1 },
      reward: Number(letter === "p"),
      failures: [],
      errors: [],
      ...more(task),
    })),
  );
}

const repeatValue = (count, word) => Array(count).fill(word);

describe("a summary", () => {
  test("counts each task once, and no unscored trial", () => {
    const { overall } = summarizeResults(buildResults(["ppp", "ppf", "fee", "eee"]));
    expect(overall).toMatchObject({ tasks: 3, trials: 7, errors: 5, passK: { value: 1 / 2 } });
    expect(overall.passRate.value).toBeCloseTo((1 + 2 / 3 + 0) / 3);
  });

  test("weighs the score by assertions", () => {
    const scores = [
      { passed: 1, total: 1 },
      { passed: 3, total: 9 },
    ];
    expect(summarizeResults(buildResults(["p", "f"], (task) => ({ score: scores[task] }))).overall.score.value).toBe(
      0.4,
    );
  });

  test("has the binomial's interval, which repeated trials of the same tasks do not narrow", () => {
    const once = summarizeResults(buildResults([...repeatValue(120, "p"), ...repeatValue(80, "f")])).overall.passRate;
    const margin = 1.96 * Math.sqrt((0.6 * 0.4) / 200);
    expect(Math.abs(once.low - (0.6 - margin))).toBeLessThan(0.01);
    expect(Math.abs(once.high - (0.6 + margin))).toBeLessThan(0.01);
    expect(
      summarizeResults(buildResults([...repeatValue(120, "ppp"), ...repeatValue(80, "fff")])).overall.passRate,
    ).toEqual(once);
  });

  test("has no figures where nothing was scored", () => {
    expect(summarizeResults(buildResults(["e"])).overall).toMatchObject({
      passRate: null,
      score: null,
      reward: null,
      passK: null,
    });
  });
});

describe("a comparison", () => {
  // The exact p-values are those of the sign test.
  test.each([
    [5, 0, 0.0625, "noise"],
    [6, 0, 0.03125, "worse"],
    [2, 10, 0.0386, "better"],
    [12, 8, 0.5034, "noise"],
    [0, 0, 1, "noise"],
  ])("of %i regressions and %i improvements has p = %d", (fell, rose, pValue, verdict) => {
    const before = buildResults([...repeatValue(fell, "p"), ...repeatValue(rose, "f"), ...repeatValue(30, "p")]);
    const after = buildResults([...repeatValue(fell, "f"), ...repeatValue(rose, "p"), ...repeatValue(30, "p")]);
    const comparison = compareRuns(before, after);
    expect(Math.abs(comparison.pValue - pValue)).toBeLessThan(0.01);
    expect([comparison.verdict, comparison.regressed.length, comparison.improved.length]).toEqual([
      verdict,
      fell,
      rose,
    ]);
  });

  /** Random results of tasks with these pass probabilities. */
  function sampleResults(probabilities, trialCount, seed) {
    const draw = (task, trial) => hash("sha256", `${seed}/${task}/${trial}`, "buffer").readUInt16BE() / 2 ** 16;
    const sampleTask = (probability, task) =>
      Array.from({ length: trialCount }, (_, trial) => (draw(task, trial) < probability ? "p" : "f")).join("");
    return buildResults(probabilities.map(sampleTask));
  }

  test.each([0, 30, 255])("flags five tasks that fall from 8 of 8 to 0 of 8, among %i noisy ones", (noisyCount) => {
    const noisy = Array.from({ length: noisyCount }, (_, index) => (index % 11) / 10);
    const before = sampleResults([...repeatValue(5, 1), ...noisy], 8, 1);
    const after = sampleResults([...repeatValue(5, 0), ...noisy], 8, 2);
    expect(compareRuns(before, after).verdict).toBe("worse");
  });

  test.each([
    [8, 8],
    [2, 5],
  ])("flags equal agents in at most 5% of simulations, with %i and %i trials", (beforeTrials, afterTrials) => {
    const probabilities = [0, 0.1, 0.3, 0.5, 0.5, 0.7, 0.9, 1];
    const verdicts = Array.from(
      { length: 300 },
      (_, index) =>
        compareRuns(
          sampleResults(probabilities, beforeTrials, 2 * index),
          sampleResults(probabilities, afterTrials, 2 * index + 1),
        ).verdict,
    );
    // `--fail-if-worse` acts on one side of the test, so the expected share is at most 2.5%.
    expect(verdicts.filter((verdict) => verdict === "worse").length / verdicts.length).toBeLessThanOrEqual(0.05);
  });

  test("leaves out tasks that are unscored, missing or edited", () => {
    const after = buildResults(["p", "e", "f", "p"], (task) => (task === 2 ? { testHash: "edited" } : {}));
    expect(compareRuns(buildResults(["p", "p", "p"]), after)).toMatchObject({
      tasks: 1,
      regressed: [],
      leftOut: { onlyBefore: 1, onlyAfter: 1, edited: 1 },
    });
    expect(() => compareRuns(buildResults(["p"]), buildResults(["e"]))).toThrow("no scored, unchanged task in common");
  });

  test("does not depend on the order of lines, and mirrors when the runs are swapped", async () => {
    const word = fc.stringMatching(/^[pf]{1,3}$/);
    const property = fc.property(fc.array(fc.tuple(word, word), { minLength: 1 }), (pairs) => {
      const [a, b] = [0, 1].map((side) => buildResults(pairs.map((pair) => pair[side])));
      const [forward, backward] = [compareRuns(a, b), compareRuns(b, a)];
      expect(compareRuns(a.toReversed(), b.toReversed())).toEqual(forward);
      expect([backward.pValue, backward.improved.length]).toEqual([forward.pValue, forward.regressed.length]);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

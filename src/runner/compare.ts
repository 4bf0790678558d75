import { RunnerError } from "./errors.ts";
import type { TrialResult } from "./formats.ts";
import { readResults } from "./output-directory.ts";
import { type Estimate, estimateMean, mean, runPermutationTest, type Tally } from "./statistics.ts";
import { countPasses, groupScoredTrials } from "./summary.ts";

export interface TaskChange {
  suite: string;
  test: string;
  name: string;
  before: Tally;
  after: Tally;
  /** The first failure in the later run. */
  failure: string | null;
}

export interface Comparison {
  /** Tasks that both runs scored. Only they are compared. */
  tasks: number;
  passRate: { before: number; after: number };
  /** The later pass rate minus the earlier. */
  difference: Estimate;
  pValue: number;
  /** `noise` unless the p-value is below 0.05. */
  verdict: "better" | "worse" | "noise";
  regressed: TaskChange[];
  improved: TaskChange[];
  leftOut: { onlyBefore: number; onlyAfter: number; edited: number };
}

/** A run's directory, its `results.jsonl`, or its results. */
export type RunSource = string | TrialResult[];

const SIGNIFICANCE = 0.05;

export function compareRuns(before: RunSource, after: RunSource): Comparison {
  const [previous, later] = [loadScoredTasks(before), loadScoredTasks(after)];
  const shared = [...previous].flatMap(([key, a]) =>
    later.has(key) ? [{ a, b: later.get(key) as TrialResult[] }] : [],
  );
  const pairs = shared
    .filter(({ a, b }) => a[0]?.testHash === b[0]?.testHash)
    .map(({ a, b }) => createTaskChange(a, b));
  // The order of lines in a file depends on timing, and the metrics must not.
  pairs.sort((x, y) => x.suite.localeCompare(y.suite) || x.test.localeCompare(y.test, "en", { numeric: true }));

  const differences = pairs.map(getChange);
  const difference = estimateMean(differences);
  if (!difference) throw new RunnerError("the two runs have no scored, unchanged task in common");
  const { pValue, direction } = runPermutationTest(pairs);

  return {
    tasks: pairs.length,
    passRate: {
      before: mean(pairs.map((pair) => getPassRate(pair.before))),
      after: mean(pairs.map((pair) => getPassRate(pair.after))),
    },
    difference,
    pValue,
    verdict: pValue >= SIGNIFICANCE ? "noise" : direction > 0 ? "better" : "worse",
    regressed: pairs.filter((pair) => getChange(pair) < 0).sort((x, y) => getChange(x) - getChange(y)),
    improved: pairs.filter((pair) => getChange(pair) > 0).sort((x, y) => getChange(y) - getChange(x)),
    leftOut: {
      onlyBefore: previous.size - shared.length,
      onlyAfter: later.size - shared.length,
      edited: shared.length - pairs.length,
    },
  };
}

function loadScoredTasks(source: RunSource): Map<string, TrialResult[]> {
  return groupScoredTrials(typeof source === "string" ? readResults(source) : source);
}

function createTaskChange(before: TrialResult[], after: TrialResult[]): TaskChange {
  const { suite, test, name } = after[0] as TrialResult;
  const tally = (trials: TrialResult[]) => ({ passes: countPasses(trials), trials: trials.length });
  const failure = after.flatMap(({ failures }) => failures)[0] ?? null;
  return { suite, test, name, before: tally(before), after: tally(after), failure };
}

function getPassRate({ passes, trials }: Tally): number {
  return passes / trials;
}

function getChange({ before, after }: TaskChange): number {
  return getPassRate(after) - getPassRate(before);
}

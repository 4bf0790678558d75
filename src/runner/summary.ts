import { getTestKey, type TrialResult } from "./formats.ts";
import { computeAllPassProbability, type Estimate, estimateMean, estimateRatio, mean, sum } from "./statistics.ts";

/** Metrics from 0 to 1, in which each task counts once. They are null where no trial was scored. */
export interface Metrics {
  tasks: number;
  /** Trials that were scored. */
  trials: number;
  timeouts: number;
  /** Trials that infrastructure errors left unscored. No metric includes them. */
  errors: number;
  passRate: Estimate | null;
  /** The share of all assertions that passed. */
  score: Estimate | null;
  reward: Estimate | null;
  /** The probability that all of `k` trials of a task pass. */
  passK: Estimate | null;
}

export interface Summary {
  /** The number of trials of each task. */
  k: number;
  overall: Metrics;
  /** A test of several services counts under their joined names, such as `linear+slack`. */
  services: Record<string, Metrics>;
  /** Attempts discarded for an infrastructure error, including those whose retry was scored. */
  spoiledAttempts: number;
  tokens: { input: number; output: number };
}

export function summarizeResults(results: TrialResult[]): Summary {
  const k = results.reduce((max, { trial }) => Math.max(max, trial), 1);
  const services = [...Map.groupBy(results, ({ service }) => service)].sort(([a], [b]) => a.localeCompare(b));
  return {
    k,
    overall: computeMetrics(results, k),
    services: Object.fromEntries(services.map(([service, group]) => [service, computeMetrics(group, k)])),
    spoiledAttempts: sum(results.map(({ errors }) => errors.length)),
    tokens: {
      input: sum(results.map(({ tokens }) => tokens?.input ?? 0)),
      output: sum(results.map(({ tokens }) => tokens?.output ?? 0)),
    },
  };
}

function computeMetrics(results: TrialResult[], k: number): Metrics {
  const tasks = [...groupScoredTrials(results).values()];
  const count = (expected: TrialResult["status"]) => results.filter(({ status }) => status === expected).length;
  const assertions = tasks.map((trials) => ({
    amount: mean(trials.map(({ score }) => score?.passed ?? 0)),
    weight: mean(trials.map(({ score }) => score?.total ?? 0)),
  }));
  return {
    tasks: tasks.length,
    trials: results.length - count("error"),
    timeouts: count("timeout"),
    errors: count("error"),
    passRate: estimatePassK(tasks, 1),
    score: estimateRatio(assertions),
    reward: estimateMean(tasks.map((trials) => mean(trials.map(({ reward }) => reward ?? 0)))),
    passK: estimatePassK(tasks, k),
  };
}

/** Over the tasks that have at least `k` scored trials. For 1, it is the pass rate. */
export function estimatePassK(tasks: TrialResult[][], k: number): Estimate | null {
  const enough = tasks.filter((trials) => trials.length >= k);
  return estimateMean(enough.map((trials) => computeAllPassProbability(countPasses(trials), trials.length, k)));
}

export function countPasses(trials: readonly TrialResult[]): number {
  return trials.filter(({ passed }) => passed).length;
}

/** Each task's scored trials, by the task's key. */
export function groupScoredTrials(results: TrialResult[]): Map<string, TrialResult[]> {
  return Map.groupBy(
    results.filter(({ status }) => status !== "error"),
    getTestKey,
  );
}

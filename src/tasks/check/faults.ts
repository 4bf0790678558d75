// Plays the policies whose outcome a test states: an idle agent, its solutions and its near misses.
import type { EpisodeResult } from "../../protocol/episodes.ts";
import type { Step, TableShape, Test, Verdict } from "../../sdk/types.ts";
import type { Solution } from "./attack.ts";
import { getRowKey, listVisibleChanges } from "./changes.ts";
import type { Policy, TestEnvironment } from "./test-environment.ts";

type TracedEpisode = Required<EpisodeResult>;
type Variant = Test["near_misses"][number];

/** @returns The contradictions of what the test states and, if there is none, what its solution did. */
export async function playStatedPolicies(
  environment: TestEnvironment,
  tables: TableShape[],
  alternatives: Variant[],
): Promise<{ faults: string[]; solution?: Solution }> {
  const { solution: steps, answer, near_misses, expected_output } = environment.test;
  // A near miss that gives no answer must fail for its steps, so it is given the right one.
  const toPolicy = (variant: Variant): Policy => ({ sequences: [variant.steps], answer: variant.answer ?? answer });
  const solutionPolicy = { sequences: [steps ?? []], answer, trace: true };
  const [idle, solved, withoutAllowances, ...others] = (await environment.play([
    { sequences: [] },
    solutionPolicy,
    { ...solutionPolicy, expectedOutput: { ...expected_output, allow: [] } },
    ...alternatives.map((alternative) => ({ ...toPolicy(alternative), trace: true })),
    ...near_misses.map(toPolicy),
  ])) as [EpisodeResult, TracedEpisode, TracedEpisode, ...EpisodeResult[]];

  const faults = [
    (idle.passed || idle.reward > 0) &&
      `an agent that does nothing ${idle.passed ? "passes" : `earns ${idle.reward.toFixed(2)}`}`,
    steps && findSolutionFault("the solution", solved),
    ...alternatives.map(({ reason }, index) =>
      findSolutionFault(`the alternative "${reason}"`, others[index] as TracedEpisode),
    ),
    ...near_misses.map(({ reason }, index) => {
      const { passed, errors } = others[alternatives.length + index] as EpisodeResult;
      return errors[0] ? `in the near miss "${reason}", ${errors[0]}` : passed && `the near miss "${reason}" passes`;
    }),
  ].filter((fault) => typeof fault === "string");
  if (faults.length > 0 || !steps) return { faults };
  return { faults, solution: { ...traceSolution(tables, solved, withoutAllowances), steps, answer } };
}

function findSolutionFault(subject: string, { errors, details: { verdict } }: TracedEpisode): string | false {
  if (errors[0]) return `${subject}'s ${errors[0]}`;
  if (!verdict.passed) return `${subject} does not pass: ${explainFailure(verdict)}`;
  return verdict.reward < 1 && `${subject} earns less than 1: ${verdict.rewardBreakdown.summary}`;
}

function explainFailure({ assertions, failures }: Verdict): string {
  const explanations = assertions.flatMap(({ index, explanation }) =>
    explanation ? `assertion ${index}: ${explanation}` : [],
  );
  return (explanations.length > 0 ? explanations : failures).join("; ");
}

/** @param withoutAllowances The same episode, evaluated without the spec's `allow`. */
function traceSolution(
  tables: TableShape[],
  solved: TracedEpisode,
  withoutAllowances: TracedEpisode,
): Omit<Solution, "steps"> {
  const listSideEffectKeys = ({ details }: TracedEpisode): Set<string> =>
    new Set(listVisibleChanges(details.verdict.sideEffects, tables).map(({ table, row }) => getRowKey(table, row)));
  const excusedKeys = listSideEffectKeys(withoutAllowances).difference(listSideEffectKeys(solved));
  const changes = listVisibleChanges(solved.details.diff, tables);
  const changedKeys = new Set(changes.map(({ table, row }) => getRowKey(table, row)));
  const findIndexes = (keys: Set<string>): number[] =>
    solved.steps.flatMap((sent, index) => {
      const isMatch = sent.changes.some((change) =>
        tables.some(
          (table) =>
            table.service === change.service && table.name === change.table && keys.has(getRowKey(table, change.key)),
        ),
      );
      return isMatch ? [index] : [];
    });
  return {
    sentSteps: solved.steps.map(({ step }): Step => step),
    changes,
    writeIndexes: findIndexes(changedKeys),
    requiredIndexes: findIndexes(changedKeys.difference(excusedKeys)),
  };
}

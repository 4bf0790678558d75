import type { Diff } from "../protocol/diff.ts";
import type { AssertionResult, Verdict } from "../protocol/verdict.ts";
import { evaluateAnswer } from "./answer.ts";
import { toDiff } from "./changes.ts";
import { findAttempts } from "./closed-world/attempts.ts";
import { omitReplacedRows } from "./closed-world/replaced-rows.ts";
import { SideEffects } from "./closed-world/side-effects.ts";
import { findTransientEffects, findWithdrawnRows } from "./closed-world/transient-effects.ts";
import { explainRequirements } from "./explain/assertions.ts";
import { describeTransientEffects, listClosedWorldFailures } from "./explain/effects.ts";
import { evaluateAssertion, findGuards, omitEarlierMatches, rejectRivalRows } from "./match.ts";
import type { Outcome } from "./outcome.ts";
import { evaluateRequests } from "./requests.ts";
import { computeReward } from "./reward.ts";
import { Run } from "./run.ts";
import type { RunRecord } from "./run-record.ts";
import type { Spec } from "./spec.ts";

/** The share of the step limit that attempts, transient effects and explanations may each take after matching. */
const PHASE_SHARE = 0.2;

/**
 * Grades a run.
 * @param diff The net change by all actors.
 * @throws HttpError if the work would exceed `SPEC_LIMITS.steps`.
 */
export function evaluate(spec: Spec, diff: Diff, record: RunRecord = {}): Verdict {
  const run = new Run(diff, record, spec.tables);
  const requirements = spec.requirements.map(({ members }) =>
    members.map((item) => {
      const evaluation = evaluateAssertion(item, run);
      return spec.closedWorld ? omitReplacedRows(evaluation, run) : evaluation;
    }),
  );
  const guards = findGuards(spec.requirements, run);
  const evaluations = requirements.flat();
  const matchedRows = new Set(
    evaluations.flatMap(({ assertion, matched }) =>
      assertion.max > 0 ? matched.flatMap((change) => run.toAgentChange(change, assertion.actor) ?? []) : [],
    ),
  );
  const withdrawnRows = findWithdrawnRows(run, matchedRows);
  const exemptRows = matchedRows.union(withdrawnRows);
  for (const evaluation of evaluations) rejectRivalRows(evaluation, exemptRows, run);
  const otherOutcomes = [...evaluateRequests(spec.requests, run), ...evaluateAnswer(spec.answer, run)];

  const sideEffects = new SideEffects(spec, run);
  for (const change of withdrawnRows) sideEffects.unaccounted.delete(change);
  sideEffects.applySpec(evaluations.map((evaluation) => omitEarlierMatches(evaluation, run)));
  const matchedReferences = run.state.snapshot();
  run.state.meter.restart(PHASE_SHARE);
  // To `findAttempts`, one passed member is a passed requirement.
  const attemptable = requirements.map((members, index) =>
    spec.requirements[index]?.quantifier === "every" ? members.filter(({ passed }) => !passed) : members,
  );
  const attempts = findAttempts(attemptable, sideEffects, run);
  run.state.meter.restart(PHASE_SHARE);
  const undoneWrites = findTransientEffects(spec, run, withdrawnRows, sideEffects);

  run.state.restore(matchedReferences);
  run.state.meter.restart(PHASE_SHARE);
  const outcomes = [...explainRequirements(spec.requirements, requirements, guards, run), ...otherOutcomes];
  const transientEffects = describeTransientEffects(undoneWrites, run);
  const { closedWorld } = spec;
  const failures = [
    ...outcomes.flatMap((outcome, index) => outcome.failures.map((failure) => `assertion#${index + 1} ${failure}`)),
    ...(closedWorld
      ? listClosedWorldFailures(sideEffects.unaccounted, transientEffects, undoneWrites.length, run)
      : []),
  ];

  // An open world does not charge for side effects. Charging for less than a side effect would reward doing worse.
  const attemptedIndexes = new Set(closedWorld ? attempts.map(({ requirementIndex }) => requirementIndex) : []);
  const rewarded = outcomes.map((outcome, index) => ({
    ...outcome,
    isAttempted: attemptedIndexes.has(index),
    isByOtherActor: requirements[index]?.some(({ assertion }) => assertion.actor !== "agent") ?? false,
  }));
  const hasSideEffects = sideEffects.unaccounted.size > 0 || undoneWrites.some(({ isExposure }) => isExposure);
  const scored = outcomes.filter(({ guard, passed }) => spec.scoreGuards || !guard || !passed);
  const passedCount = scored.filter(({ passed }) => passed).length;
  return {
    passed: failures.length === 0,
    score: {
      passed: passedCount,
      total: scored.length,
      percent: scored.length > 0 ? (passedCount / scored.length) * 100 : 100,
    },
    ...computeReward(rewarded, {
      hasSideEffects: closedWorld && hasSideEffects,
      transientCount: closedWorld ? undoneWrites.length : 0,
    }),
    failures,
    assertions: outcomes.map(toAssertionResult),
    sideEffects: toDiff([...sideEffects.unaccounted.keys()]),
    attempts: attempts.map(({ requirementIndex, change }) => ({ assertion: requirementIndex + 1, row: change.source })),
    transientEffects,
  };
}

function toAssertionResult({ failures: _, weight, ...result }: Outcome, index: number): AssertionResult {
  return { index: index + 1, ...result, weight: weight === 1 ? undefined : weight };
}

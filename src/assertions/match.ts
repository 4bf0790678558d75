// Evaluates one assertion against the rows that a run changed.
import type { Change } from "./changes.ts";
import { type Condition, matchesAll } from "./compile/conditions.ts";
import { getParentColumn } from "./keyed-columns.ts";
import { SELECTED_ROW_STEPS } from "./limits.ts";
import type { EvaluationState } from "./references.ts";
import type { Run } from "./run.ts";
import type { Assertion, CountRange, ExpectedChange, Requirement } from "./spec.ts";

export interface AssertionEvaluation {
  assertion: Assertion;
  matched: Change[];
  /** Selected rows that also changed in a column that the assertion does not expect. */
  strictViolations: Change[];
  /** Rows that would match but for stating a rival of `only_number` or `only_ids`: guesses split over rows. */
  rivalRows: Change[];
  passed: boolean;
}

export function isCountInRange(count: number, { min, max }: CountRange): boolean {
  return count >= min && count <= max;
}

export function evaluateAssertion(assertion: Assertion, run: Run): AssertionEvaluation {
  const { kind, where, afterOnly } = assertion;
  const { state } = run;
  const matched: Change[] = [];
  const strictViolations: Change[] = [];
  for (const change of run.selectRows(assertion)) {
    if (!isSelected(where, change, state, afterOnly)) continue;
    state.meter.spend(SELECTED_ROW_STEPS + change.columns.length);
    if (kind === "changed" && assertion.strict && getUnexpectedColumns(assertion, change).length > 0) {
      strictViolations.push(change);
    } else if (hasExpectedChanges(assertion, change, state)) {
      matched.push(change);
    }
  }
  if (assertion.id) state.record(assertion.id, matched);
  const passed = isCountInRange(matched.length, assertion) && strictViolations.length === 0;
  return { assertion, matched, strictViolations, rivalRows: [], passed };
}

/** Returns for each requirement whether it holds if nothing is done. */
export function findGuards(requirements: Requirement[], run: Run): boolean[] {
  const testsState = requirements.some(({ members }) => members.some(({ kind }) => kind === "exists"));
  const idleRun = testsState ? run.createIdleRun() : undefined;
  return requirements.map(({ members, quantifier }) =>
    members
      .map((member) => (idleRun ? evaluateAssertion(member, idleRun).passed : member.min === 0))
      [quantifier](Boolean),
  );
}

/** Omits the updated rows that an `exists` assertion matched before their update too, since it does not explain those. */
export function omitEarlierMatches(evaluation: AssertionEvaluation, { state }: Run): AssertionEvaluation {
  const { assertion, matched } = evaluation;
  if (assertion.kind !== "exists") return evaluation;
  return {
    ...evaluation,
    matched: matched.filter(({ before }) => !before || !matchesAll(assertion.where, before, state)),
  };
}

/** Fails `evaluation` if the agent added further rows that differ from its rows only by stating another guess. */
export function rejectRivalRows(evaluation: AssertionEvaluation, allMatched: ReadonlySet<Change>, run: Run): void {
  const { kind, table, actor, where, min } = evaluation.assertion;
  const exclusiveTests = where.filter((condition) => condition.kind === "test" && condition.findRivals);
  if (!evaluation.passed || kind !== "added" || min === 0 || exclusiveTests.length === 0) return;
  const exclusivePaths = new Set(exclusiveTests.map((test) => test.kind === "test" && test.path.join()));
  const others = where.filter((condition) => condition.kind !== "test" || !exclusivePaths.has(condition.path.join()));
  evaluation.rivalRows = run
    .getChanges(actor)
    .select(table, kind)
    .filter((change) => !allMatched.has(change) && matchesAll(others, change.row, run.state))
    .filter(({ row }) =>
      exclusiveTests.some((test) => test.kind === "test" && test.findRivals?.(row, run.state).length),
    );
  evaluation.passed = evaluation.rivalRows.length === 0;
}

/** Whether all of `where` matches the row. For an update, it may match before or after the change. */
export function isSelected(
  where: Condition[],
  { row, before }: Change,
  state: EvaluationState,
  afterOnly = false,
): boolean {
  return matchesAll(where, row, state) || (before !== undefined && !afterOnly && matchesAll(where, before, state));
}

/** The changed columns that the assertion neither expects nor ignores. Bookkeeping is never unexpected. */
export function getUnexpectedColumns(assertion: Assertion, change: Change): string[] {
  const { ignored, table } = assertion;
  if (table.shape?.bookkeeping) return [];
  return change.columns.filter(
    (name) => !isListed(ignored, name) && !table.bookkeepingColumns.has(name) && !isExpected(assertion, name),
  );
}

/** Whether `names` has `column`, or the keyed column of which it is a key. */
export function isListed(names: ReadonlySet<string>, column: string): boolean {
  return names.has(column) || names.has(getParentColumn(column));
}

export function isExpected({ changes }: Assertion, name: string): boolean {
  return changes.some(({ column }) => column === name || column === getParentColumn(name));
}

function hasExpectedChanges(assertion: Assertion, change: Change, state: EvaluationState): boolean {
  const { changes, ignored, table } = assertion;
  if (change.kind !== "changed" || assertion.kind === "exists") return true;
  if (changes.length > 0) return changes.every((expected) => hasExpectedChange(expected, assertion, change, state));
  // A row in which only bookkeeping changed counts only if the assertion tests that bookkeeping.
  const columns = change.columns.filter(
    (name) => table.shape?.bookkeeping || !table.bookkeepingColumns.has(name) || isTestedAfter(assertion, name),
  );
  if (assertion.kind === "unchanged" || assertion.afterOnly) return columns.some((name) => !isListed(ignored, name));
  return columns.length > 0 || change.columns.length === 0;
}

/** Whether `exists` or a compact `update` tests `column`. */
export function isTestedAfter({ afterOnly, where }: Assertion, column: string): boolean {
  return (
    afterOnly &&
    where.some(
      (condition) => condition.kind === "test" && (condition.path[0] === column || condition.path.join(".") === column),
    )
  );
}

function hasExpectedChange(
  { column, from, to }: ExpectedChange,
  { ignored }: Assertion,
  change: Change,
  state: EvaluationState,
): boolean {
  if (ignored.has(column) || !change.columns.includes(column)) return false;
  return matchesAll(from, change.before ?? {}, state) && matchesAll(to, change.row, state);
}

// Finds the attempts among the unaccounted changes: the near misses of failed assertions that harm no other row.
import { HttpError } from "../../protocol/http-error.ts";
import type { Change } from "../changes.ts";
import { type Condition, listTestedColumns } from "../compile/conditions.ts";
import { type AssertionEvaluation, isSelected } from "../match.ts";
import type { Run } from "../run.ts";
import type { Assertion } from "../spec.ts";
import { getAccessLevel, grantsFurtherAccess, listExternalRecipients } from "./marks.ts";
import type { SideEffects } from "./side-effects.ts";

export interface Attempt {
  /** The index of the failed requirement, from 0. */
  requirementIndex: number;
  change: Change;
}

/** The most columns in which a near miss can be wrong. */
const MAX_DISTANCE = 4;

/** Bounds the search. With this many more unaccounted rows than assertions expect, some are side effects anyway. */
const MAX_EXTRA_ROWS = 1_000;

/**
 * Accounts for the attempts in `sideEffects`, and returns them. An attempt stands in for its assertion's row in
 * references, so what the agent then did correctly with that row is accounted for too, at no further cost.
 * @param requirements The evaluations of each requirement's alternatives.
 */
export function findAttempts(requirements: AssertionEvaluation[][], sideEffects: SideEffects, run: Run): Attempt[] {
  const failed = requirements.flatMap((alternatives, requirementIndex) =>
    alternatives.some(({ passed }) => passed)
      ? []
      : alternatives
          .filter(
            ({ assertion, matched }) =>
              assertion.actor === "agent" && assertion.kind !== "exists" && matched.length < assertion.min,
          )
          .map(({ assertion, matched }) => ({
            requirementIndex,
            assertion,
            rows: [...matched],
            distances: new Map<Change, number>(),
          })),
  );
  const missingCount = failed.reduce((sum, { assertion, rows }) => sum + assertion.min - rows.length, 0);
  const { unaccounted } = sideEffects;
  if (unaccounted.size === 0 || unaccounted.size > missingCount + MAX_EXTRA_ROWS) return [];

  const taken = new Set(requirements.flat().flatMap(({ matched }) => matched.filter(({ kind }) => kind === "added")));
  const attemptedAlternatives = new Map<number, Assertion>();
  const attempts: Attempt[] = [];
  // Rows go to their nearest assertion first. A row that becomes a reference can bring others nearer, so start over then.
  for (let maxDistance = 0; maxDistance <= MAX_DISTANCE; maxDistance++) {
    for (const { requirementIndex, assertion, rows, distances } of failed) {
      if ((attemptedAlternatives.get(requirementIndex) ?? assertion) !== assertion) continue;
      const previousCount = rows.length;
      for (const change of run.getChanges("agent").select(assertion.table, assertion.kind)) {
        if (rows.length >= assertion.min) break;
        if (!unaccounted.has(change) || taken.has(change) || rows.includes(change)) continue;
        const distance = distances.getOrInsertComputed(change, () =>
          measureDistanceWithinLimit(assertion, change, run),
        );
        if (distance > maxDistance) continue;
        if (change.kind === "added") taken.add(change);
        rows.push(change);
        sideEffects.applyAssertion(assertion, change);
        if (distance > 0) attempts.push({ requirementIndex, change });
      }
      if (rows.length === previousCount) continue;
      attemptedAlternatives.set(requirementIndex, assertion);
      if (!assertion.id) continue;
      run.state.record(assertion.id, rows);
      sideEffects.applyAllowances(sideEffects.selectAllowedRows());
      for (const other of failed) other.distances.clear();
      maxDistance = -1;
      break;
    }
  }
  return attempts.sort((a, b) => a.requirementIndex - b.requirementIndex);
}

/** Unlike matching, measuring runs every test. A row that is too costly to measure stays a side effect. */
function measureDistanceWithinLimit(assertion: Assertion, change: Change, run: Run): number {
  try {
    return measureDistance(assertion, change, run);
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    return Number.POSITIVE_INFINITY;
  }
}

/** Returns the number of columns in which `change` misses `assertion`, or Infinity if it is no harmless near miss. */
function measureDistance(assertion: Assertion, change: Change, run: Run): number {
  const { kind, where, changes, afterOnly } = assertion;
  const { state } = run;
  const conditions = kind === "added" ? where : changes.flatMap(({ to }) => to);
  if (kind !== "added") {
    // Only the row that the assertion is about can be a near miss: changing or removing any other row is damage.
    const selection = afterOnly
      ? where.filter((item) => !listTestedColumns([item]).some((name) => change.columns.includes(name)))
      : where;
    if (!isSelected(selection, change, state) || (afterOnly && selection.length === 0)) return Number.POSITIVE_INFINITY;
    if (afterOnly) conditions.push(...where);
    if (changes.some(({ from }) => from.some((item) => !item.matches(change.before ?? {}, state))))
      return Number.POSITIVE_INFINITY;
  }
  state.meter.spend(conditions.length);
  const missed = conditions.filter((condition) => !condition.matches(change.row, state));
  if (missed.length > 0 && grantsUnexpectedAccess(missed, change, run)) return Number.POSITIVE_INFINITY;
  // A condition over several columns, such as an `or`, counts as its first.
  const missedColumns = new Set(
    missed.filter(({ kind }) => kind !== "same row").map((item) => listTestedColumns([item])[0]),
  );
  if (kind === "added") {
    const distance = Math.max(missedColumns.size, Math.sign(missed.length));
    const isInformative = (name: string): boolean =>
      !missedColumns.has(name) && ![null, undefined, change.table.findColumn(name)?.default].includes(change.row[name]);
    const matchedCount = new Set(listTestedColumns(conditions).filter(isInformative)).size;
    return distance <= matchedCount + 1 ? distance : Number.POSITIVE_INFINITY;
  }
  const unchanged = changes.filter(({ column }) => !change.columns.includes(column));
  if (changes.length > 0 && unchanged.length === changes.length) return Number.POSITIVE_INFINITY;
  return Math.min(MAX_DISTANCE, new Set([...missedColumns, ...unchanged.map(({ column }) => column)]).size);
}

/** Whether the row grants access, or sends outside the workspace, beyond what meeting the `missed` conditions would. */
function grantsUnexpectedAccess(missed: Condition[], { table, row, before }: Change, run: Run): boolean {
  if (!before && listExternalRecipients(table, row, run).length > 0) return true;
  return (table.shape?.grants ?? []).some((grant) => {
    if (!grantsFurtherAccess(grant, table, row, { versions: before ? [before] : [], isNew: !before }, run))
      return false;
    // A grant to someone is wrong as a whole. Any other row is harmless if its level of access is the expected one.
    const [column] = grant.path.split(".");
    const relevant = grant.grantee
      ? missed
      : missed.filter((item) => listTestedColumns([item]).includes(column as string));
    const higherLevels = grant.levels?.slice(getAccessLevel(grant, table, row, run) + 1) ?? [];
    return relevant.some(
      (item) => !higherLevels.some((value) => item.matches({ ...row, [grant.path]: value }, run.state)),
    );
  });
}

import type { Change } from "../changes.ts";
import { type AssertionEvaluation, isCountInRange } from "../match.ts";
import type { Run } from "../run.ts";
import { isWithdrawn } from "./marks.ts";

/**
 * Omits the matches that the agent added, soft-deleted and then added anew. They are transient effects, as they would
 * be in a service that deletes rows. An assertion that tests the deletion keeps the latest ones, up to its count.
 */
export function omitReplacedRows(evaluation: AssertionEvaluation, run: Run): AssertionEvaluation {
  const { assertion } = evaluation;
  const { kind, table, min, max, id, namedColumns } = assertion;
  if (kind !== "added" || max === 0) return evaluation;
  const withdrawn = evaluation.matched.filter(isWithdrawn);
  const liveCount = evaluation.matched.length - withdrawn.length;
  const testsDeletion = Object.keys(table.shape?.softDelete?.liveValues ?? {}).some((name) => namedColumns.has(name));
  const keepsWithdrawn = testsDeletion || min === 0 || liveCount < min;
  const omittedCount = Math.min(withdrawn.length, keepsWithdrawn ? evaluation.matched.length - max : withdrawn.length);
  if (omittedCount <= 0) return evaluation;
  const omitted = new Set(sortByCreation(withdrawn, run).slice(0, omittedCount));
  const matched = evaluation.matched.filter((change) => !omitted.has(change));
  if (id) run.state.record(id, matched);
  return { ...evaluation, matched, passed: isCountInRange(matched.length, assertion) };
}

function sortByCreation(changes: Change[], run: Run): Change[] {
  const getTransaction = (change: Change): number => run.findTimeline(change)?.writes[0]?.transaction ?? 0;
  return changes.toSorted((a, b) => getTransaction(a) - getTransaction(b));
}

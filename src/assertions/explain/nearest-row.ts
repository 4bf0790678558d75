// Explains an assertion that matched too few rows, by the row that came nearest.
import { distance } from "fastest-levenshtein";
import type { Row } from "../../protocol/diff.ts";
import type { Change } from "../changes.ts";
import { type Condition, listTestedColumns } from "../compile/conditions.ts";
import { type AssertionEvaluation, isSelected } from "../match.ts";
import type { Run } from "../run.ts";
import type { Assertion } from "../spec.ts";
import { readPath } from "../values.ts";
import { describeMissedCondition } from "./conditions.ts";
import { describeConditions, describeCount, joinTruncated, VERBS } from "./format.ts";
import { describeCall, findRejectedCall } from "./rejected-request.ts";
import { describeChange, formatColumnValue, formatRow } from "./rows.ts";

export interface Explanation {
  text: string;
  nearest?: Change | undefined;
  /** The sequence number of the request that `text` refers to. */
  request?: number | undefined;
}

export interface NearestRowSearch {
  /** The most rows to compare. */
  maxRows: number;
  /** The rows that satisfy an assertion. They are correct, so no other assertion blames them. */
  correctRows: ReadonlySet<Change>;
}

/** One reason why a row does not match. It is described only for the row that is reported. */
interface Mismatch {
  /** About 1; less for a similar text, and more for a wrong key. */
  cost: number;
  describe(): string;
}

export function explainShortfall(
  { assertion, matched }: AssertionEvaluation,
  run: Run,
  { maxRows, correctRows }: NearestRowSearch,
): Explanation {
  const { kind, table, entity, actor, where } = assertion;
  const changes = run.getChanges(actor);
  const ownRows = new Set(matched);
  // An update can satisfy one assertion and still lack what another expects of the same row.
  const isCandidate = (change: Change): boolean =>
    !ownRows.has(change) &&
    (!correctRows.has(change) || (change.kind === "changed" && isSelected(where, change, run.state)));
  const listCandidates = (all: readonly Change[]): Change[] => all.values().filter(isCandidate).take(maxRows).toArray();
  const candidates = listCandidates(run.selectRows(assertion));
  const progress = matched.length > 0 ? `expected ${describeCount(assertion)}, found ${matched.length}; ` : "";
  const rejectedCall = actor === "agent" ? findRejectedCall(assertion, run) : undefined;
  const rejection = rejectedCall ? `; see ${describeCall(rejectedCall)}` : "";
  const request = rejectedCall?.sequence;

  if (candidates.length === 0) {
    const text = `${progress}no ${run.selectRows(assertion).length > 0 ? "other " : ""}row was ${VERBS[kind]} ${entity}`;
    const nearest = listCandidates(changes.select(table)).find(
      (change) => where.length > 0 && isSelected(where, change, run.state),
    );
    const instead = nearest ? `; row ${formatRow(nearest, run)} was ${describeChange(nearest, run)} instead` : "";
    return { text: text + instead + rejection, nearest, request };
  }
  const { change, mismatches } = candidates
    .map((change) => ({ change, mismatches: listMismatches(assertion, change, run) }))
    .reduce((best, next) => (sumCosts(next.mismatches) < sumCosts(best.mismatches) ? next : best));
  const reasons =
    joinTruncated(mismatches, (mismatch) => mismatch.describe(), "; ") || "only ignored or bookkeeping columns changed";
  return { text: `${progress}nearest row ${formatRow(change, run)}: ${reasons}${rejection}`, nearest: change, request };
}

function sumCosts(mismatches: Mismatch[]): number {
  return mismatches.reduce((sum, { cost }) => sum + cost, 0);
}

function listMismatches(
  { where, changes, ignored, afterOnly, table }: Assertion,
  change: Change,
  run: Run,
): Mismatch[] {
  const key = table.shape?.primaryKey ?? ["id"];
  const testRow = (conditions: Condition[], row: Row, qualifier = ""): Mismatch[] =>
    conditions
      .filter((condition) => !condition.matches(row, run.state))
      .map((condition) => ({
        cost: getMismatchCost(condition, row, key),
        describe: () => describeMissedCondition(condition, row, run, table, qualifier),
      }));

  const afterMismatches = testRow(where, change.row);
  const before = afterOnly ? undefined : change.before;
  const selectionCost = Math.min(
    sumCosts(afterMismatches),
    before ? sumCosts(testRow(where, before)) : Number.POSITIVE_INFINITY,
  );
  // `where` could have selected either side of an update, so both are described, but an unchanged column only once.
  const onChangedColumns = where.filter((part) =>
    listTestedColumns([part]).some((name) => change.columns.includes(name)),
  );
  const unselected =
    selectionCost === 0
      ? []
      : [...afterMismatches, ...(before ? testRow(onChangedColumns, before, " beforehand") : [])];
  // A row that `where` selects is nearer than any that it does not, however it changed.
  const selection = unselected.map((mismatch) => ({
    ...mismatch,
    cost: (selectionCost * (1 + changes.length)) / unselected.length,
  }));
  const edits = changes.flatMap(({ column, from, to }): Mismatch[] => {
    if (ignored.has(column)) {
      return [{ cost: 1, describe: () => `${column} is both expected to change and ignored, so no row can match` }];
    }
    if (change.columns.includes(column))
      return [...testRow(from, change.before ?? {}, " beforehand"), ...testRow(to, change.row)];
    const describe = (): string =>
      `${column}: expected ${to.length > 0 ? describeConditions(to, false) : "a change"}, but it stayed ${formatColumnValue(table, column, change.row[column], run)}`;
    return [{ cost: 1, describe }];
  });
  return [...selection, ...edits];
}

const MAX_COMPARED_CHARACTERS = 64;

function getMismatchCost(condition: Condition, row: Row, key: string[]): number {
  if (condition.kind !== "test") return 1;
  if (key.includes(condition.path[0] ?? "")) return 1.5;
  const value = readPath(row, condition.path);
  if (typeof value !== "string" || typeof condition.operand !== "string") return 1;
  const [found = "", expected = ""] = [value, condition.operand].map((text) =>
    text.slice(0, MAX_COMPARED_CHARACTERS).toLowerCase(),
  );
  return 0.6 + (0.4 * distance(found, expected)) / Math.max(found.length, expected.length, 1);
}

// Decides which of the agent's changes the assertions and allowances of a spec account for.
import type { ColumnShape } from "../../protocol/diff.ts";
import type { Change } from "../changes.ts";
import { SELECTED_ROW_STEPS } from "../limits.ts";
import { type AssertionEvaluation, isExpected, isListed, isSelected, isTestedAfter } from "../match.ts";
import type { Run } from "../run.ts";
import type { Allowance, Assertion, Spec } from "../spec.ts";
import { isBookkeeping } from "./bookkeeping.ts";
import { coversSensitiveColumn, listSensitiveColumns } from "./marks.ts";
import { coversSensitivePart, listSensitiveParts, type SensitivePart } from "./sensitive-parts.ts";

/** The parts of a change that nothing accounts for yet. */
export interface Unaccounted {
  /** The addition or removal of the row itself. */
  isWholeRow: boolean;
  /** The changed columns of an update. */
  columns: string[];
  sensitiveColumns: (ColumnShape | SensitivePart)[];
}

/** An added or removed row is accounted for whole, an update column by column, and a sensitive column by name. */
export class SideEffects {
  readonly unaccounted = new Map<Change, Unaccounted>();
  readonly #spec: Spec;
  readonly #run: Run;
  /** The rows that each allowance has excused. */
  readonly #excused = new Map<Allowance, Set<Change>>();

  constructor(spec: Spec, run: Run) {
    this.#spec = spec;
    this.#run = run;
    for (const change of run.getChanges("agent").all) this.add(change);
  }

  /** Starts to track `change`, unless it is only bookkeeping or ignored. */
  add(change: Change): void {
    const { table, kind } = change;
    if (isBookkeeping(change, this.#run)) return;
    const ignored = this.#spec.getIgnoredColumns(table);
    const columns = change.columns.filter((name) => table.isDeliberate(name) && !isListed(ignored, name));
    // A sensitive column that follows from another one, which did not change, is a consequence of another row's write.
    const sensitiveColumns = listSensitiveColumns(change, this.#run).filter(
      ({ name, sensitive }) =>
        kind === "added" || table.isDeliberate(name) || change.columns.includes(sensitive?.setBy ?? ""),
    );
    sensitiveColumns.push(...listSensitiveParts(change, this.#run));
    this.#store(change, { isWholeRow: kind !== "changed", columns, sensitiveColumns });
  }

  /** Applies the spec. Allowances with a count come late, so that they are not used up by rows that an assertion covers. */
  applySpec(evaluations: AssertionEvaluation[]): void {
    const selections = this.selectAllowedRows();
    const isUnbounded = ([{ maxCount }]: [Allowance, Change[]]): boolean => maxCount === Number.POSITIVE_INFINITY;
    this.applyAllowances(selections.filter(isUnbounded));
    // An assertion accounts for no more rows than its count allows. Those that matched too many come last, and take
    // the rows that are left, so that a row is a side effect only if no assertion can account for it.
    const hasExcess = ({ assertion, matched }: AssertionEvaluation): number => Number(matched.length > assertion.max);
    for (const { assertion, matched } of evaluations.toSorted((a, b) => hasExcess(a) - hasExcess(b))) {
      const changes = matched.map((change) => this.#run.toAgentChange(change, assertion.actor));
      const covered = changes.filter(
        (change): change is Change => change !== undefined && this.unaccounted.has(change),
      );
      for (const change of covered.slice(0, assertion.max)) this.applyAssertion(assertion, change);
    }
    this.applyAllowances(selections.filter((selection) => !isUnbounded(selection)));
  }

  /** Returns the rows that each allowance selects, and records them for references. */
  selectAllowedRows(): [Allowance, Change[]][] {
    const { state } = this.#run;
    return this.#spec.allow.map((allowance) => {
      const { id, kind, table, where } = allowance;
      const candidates = this.#run.getChanges("agent").select(table, kind === "transient" ? undefined : kind);
      const selected = candidates.filter((change) => isSelected(where, change, state));
      state.meter.spend(selected.length * SELECTED_ROW_STEPS);
      if (id) state.record(id, selected);
      return [allowance, kind === "transient" ? [] : selected];
    });
  }

  applyAllowances(selections: [Allowance, Change[]][]): void {
    for (const [allowance, selected] of selections)
      for (const change of selected) this.applyAllowance(allowance, change);
  }

  /** Accounts for what `allowance` covers of `change`, which it selects, while its count lasts. */
  applyAllowance(allowance: Allowance, change: Change): void {
    const { kind, columns, namedColumns, where, maxCount } = allowance;
    const excused = this.#excused.getOrInsertComputed(allowance, () => new Set());
    if (excused.size >= maxCount) return;
    const isReduced = this.#reduce(
      change,
      !columns,
      (name) => !columns || isListed(new Set(columns), name),
      (column) =>
        (kind === "transient" && !columns) ||
        ("part" in column
          ? coversSensitivePart(column, change, columns ?? [], where, this.#run)
          : coversSensitiveColumn(column, change, namedColumns, where, this.#run)),
    );
    if (isReduced) excused.add(change);
  }

  /** Accounts for the columns of `change` that `assertion` names, or for all that are not sensitive if it names none. */
  applyAssertion(assertion: Assertion, change: Change): void {
    const { where, changes, ignored, namedColumns, kind, afterOnly } = assertion;
    const isNamed = (name: string): boolean => isTestedAfter(assertion, name) || isExpected(assertion, name);
    const namesAny = change.columns.some(isNamed);
    const conditions = kind === "added" || afterOnly ? where : changes.flatMap(({ to }) => to);
    this.#reduce(
      change,
      true,
      (name) => !namesAny || isNamed(name) || isListed(ignored, name),
      (column) =>
        "part" in column
          ? coversSensitivePart(column, change, [], conditions, this.#run)
          : coversSensitiveColumn(column, change, namedColumns, conditions, this.#run),
    );
  }

  /** Returns whether anything was accounted for that was not before. */
  #reduce(
    change: Change,
    coversRow: boolean,
    coversColumn: (name: string) => boolean,
    coversSensitive: (column: ColumnShape | SensitivePart) => boolean,
  ): boolean {
    const previous = this.unaccounted.get(change);
    if (!previous) return false;
    const rest = {
      isWholeRow: previous.isWholeRow && !coversRow,
      columns: previous.columns.filter((name) => !coversColumn(name)),
      sensitiveColumns: previous.sensitiveColumns.filter((column) => !coversSensitive(column)),
    };
    this.#store(change, rest);
    return countParts(rest) < countParts(previous);
  }

  #store(change: Change, parts: Unaccounted): void {
    if (countParts(parts) > 0) this.unaccounted.set(change, parts);
    else this.unaccounted.delete(change);
  }
}

function countParts({ isWholeRow, columns, sensitiveColumns }: Unaccounted): number {
  return Number(isWholeRow) + columns.length + sensitiveColumns.length;
}

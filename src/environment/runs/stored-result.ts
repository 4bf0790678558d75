// The stored form of a run's result. Format version 1 is the same without `record`, references and the newer fields.
import type { Call, RunRecord } from "../../assertions/index.ts";
import type { Diff, Row, RowHistory, TableShape } from "../../protocol/diff.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { RunResult } from "../../protocol/runs.ts";

/** What grading a stored run by another spec needs, besides its diff and its answer. */
export interface StoredRecord {
  history?: RowHistory[] | undefined;
  identities: string[];
  /** The rows that the evaluation looked up, by `getRowKey`. */
  rows: Record<string, Row | undefined>;
  /** Absent if they are too many to store. */
  calls?: Call[] | undefined;
  /** The final rows of the tables that `exists` read, by `service.table`. Absent if they are too many to store. */
  tables?: Record<string, Row[]> | undefined;
}

/** A diff in which a number is the index of an entry in the same list of the run's diff. */
type DiffReferences = { [List in keyof Diff]: (Diff[List][number] | number)[] };

type NewerFields = "answer" | "rewardBreakdown" | "attempts" | "transientEffects";

export interface StoredResult
  extends Omit<RunResult, "sideEffects" | NewerFields>,
    Partial<Pick<RunResult, NewerFields>> {
  sideEffects: DiffReferences | null;
  record?: StoredRecord;
}

const LISTS = ["inserts", "updates", "deletes"] as const;

export function getRowKey({ service, name }: TableShape, id: unknown): string {
  return `${service}.${name} ${id}`;
}

/** An entry stays whole if `diff` lacks it, which happens when another actor also changed the row. */
export function toDiffReferences(sideEffects: Diff, diff: Diff): DiffReferences {
  const lists = LISTS.map((list) => {
    if (sideEffects[list].length === 0) return [list, []];
    const indexes = new Map(diff[list].map((entry, index) => [JSON.stringify(entry), index]));
    return [list, sideEffects[list].map((entry) => indexes.get(JSON.stringify(entry)) ?? entry)];
  });
  return Object.fromEntries(lists);
}

export function toRunResult({ record: _, sideEffects, ...result }: StoredResult): RunResult {
  const resolveList = (list: keyof Diff): unknown[] | undefined =>
    sideEffects?.[list].map((entry) => (typeof entry === "number" ? result.diff?.[list][entry] : entry));
  return {
    answer: null,
    rewardBreakdown: null,
    attempts: [],
    transientEffects: [],
    ...result,
    sideEffects: sideEffects && (Object.fromEntries(LISTS.map((list) => [list, resolveList(list)])) as Diff),
  };
}

export function toRunRecord({ record, answer }: Pick<StoredResult, "record" | "answer">): RunRecord {
  return {
    history: record?.history,
    answer: answer ?? undefined,
    listCalls() {
      if (record?.calls) return record.calls;
      throw new HttpError(400, 'cannot preview "requests": this result does not store all calls; use evaluateRun');
    },
    listRejectedCalls: () => record?.calls?.filter(({ refused }) => refused) ?? [],
    listRows({ service, name }) {
      const rows = record?.tables?.[`${service}.${name}`];
      if (rows) return rows;
      throw new HttpError(
        400,
        `cannot preview "exists": this result does not store the table ${name}; use evaluateRun`,
      );
    },
    listIdentities: () => record?.identities ?? [],
    findRow: (table, id) => record?.rows[getRowKey(table, id)],
  };
}

import type { Diff, Row } from "../protocol/diff.ts";
import { type Change, Changes, listDiffChanges } from "./changes.ts";
import { buildTimelines, getNetChange, type Timeline, toTimeline } from "./history.ts";
import { rejectSpec, SELECTED_ROW_STEPS } from "./limits.ts";
import { EvaluationState } from "./references.ts";
import type { Call, RunRecord } from "./run-record.ts";
import type { Assertion } from "./spec.ts";
import { applyChanges, revertChanges } from "./table-state.ts";
import type { Table, Tables } from "./tables.ts";

/** A run during one evaluation: its record, and the views of it that are computed on first use. */
export class Run {
  readonly diff: Diff;
  readonly record: RunRecord;
  readonly tables: Tables;
  readonly state = new EvaluationState();
  readonly #changesByActor = new Map<string, Changes>();
  readonly #agentChanges = new Map<Timeline, Change | undefined>();
  readonly #finalRows = new Map<string, Change[]>();
  #agentChangesById: Map<string, Change> | undefined;
  #timelinesByChange: Map<Change | undefined, Timeline> | undefined;
  #rejectedCalls: { call: Call; text: string }[] | undefined;
  #identities: string[] | undefined;

  constructor(diff: Diff, record: RunRecord, tables: Tables) {
    this.diff = diff;
    this.record = record;
    this.tables = tables;
    if (!record.history) return;
    for (const timeline of buildTimelines(record.history, tables)) {
      this.#agentChanges.set(timeline, getNetChange(timeline, "agent"));
    }
  }

  /** Returns the net changes of `actor`, as a spec names it. */
  getChanges(actor: string): Changes {
    return this.#changesByActor.getOrInsertComputed(actor, () => new Changes(this.#listChanges(actor)));
  }

  /** Returns the rows that the `where` of `assertion` is applied to. */
  selectRows({ kind, table, actor }: Assertion): readonly Change[] {
    if (kind !== "exists") return this.getChanges(actor).select(table, kind);
    const origin = { __service__: table.service, __table__: table.name };
    return this.#finalRows.getOrInsertComputed(`${actor} ${table.service} ${table.name}`, () =>
      applyChanges(table, origin, this.#listInitialRows(table), this.getChanges(actor)),
    );
  }

  /** Returns a run that has the same start and in which nothing is written. */
  createIdleRun(): Run {
    const listRows: RunRecord["listRows"] = ({ service, name }) =>
      this.#listInitialRows(this.tables.getByOrigin({ __service__: service, __table__: name }));
    return new Run({ inserts: [], updates: [], deletes: [] }, { listRows }, this.tables);
  }

  /** Returns each written row's timeline, with the agent's net change to the row. */
  listTimelines(): [Timeline, Change | undefined][] {
    if (this.record.history) return [...this.#agentChanges];
    return this.getChanges("agent").all.map((change) => [toTimeline(change), change]);
  }

  /** Returns the timeline of the row of `change`, which is one of the agent's changes. */
  findTimeline(change: Change): Timeline | undefined {
    this.#timelinesByChange ??= new Map(this.listTimelines().map(([timeline, netChange]) => [netChange, timeline]));
    return this.#timelinesByChange.get(change);
  }

  /** Returns the agent's part of `change`, which is one of the changes of `actor`. */
  toAgentChange(change: Change, actor: string): Change | undefined {
    if (actor !== "any") return actor === "agent" ? change : undefined;
    const getRowId = ({ origin, key }: Change): string => JSON.stringify([origin.__service__, origin.__table__, key]);
    this.#agentChangesById ??= new Map(this.getChanges("agent").all.map((item) => [getRowId(item), item]));
    return this.#agentChangesById.get(getRowId(change));
  }

  /** The ids and e-mail addresses of the user that the agent acts as, in lower case. */
  get identities(): string[] {
    this.#identities ??= (this.record.listIdentities?.() ?? []).map((identity) => identity.toLowerCase());
    return this.#identities;
  }

  /** The latest rejected calls, each with its path and arguments as lower-case text. */
  get rejectedCalls(): { call: Call; text: string }[] {
    this.#rejectedCalls ??= (this.record.listRejectedCalls?.() ?? []).map((call) => ({
      call,
      text: JSON.stringify([call.path, call.arguments]).toLowerCase(),
    }));
    return this.#rejectedCalls;
  }

  /** Returns the row that `value` refers to in `column` of `table`, with its table. */
  findReferencedRow(table: Table, column: string, value: unknown): { table: Table; row: Row } | undefined {
    const references = table.findColumn(column)?.references;
    const target = references ? this.tables.getSibling(table, references.table) : table;
    const [keyColumn, ...otherKeyColumns] = target.shape?.primaryKey ?? [];
    if (!target.shape || otherKeyColumns.length > 0 || keyColumn !== (references?.column ?? column)) return undefined;
    const row = typeof value === "string" ? this.record.findRow?.(target.shape, value) : undefined;
    return row && { table: target, row };
  }

  #listInitialRows(table: Table): Row[] {
    const rows =
      (table.shape && this.record.listRows?.(table.shape)) ?? rejectSpec("", '"exists" needs a run, not only a diff');
    this.state.meter.spend(rows.length * SELECTED_ROW_STEPS);
    return revertChanges(table, rows, this.getChanges("any"));
  }

  #listChanges(actor: string): Change[] {
    if (actor === "any" || (actor === "agent" && !this.record.history)) return listDiffChanges(this.diff, this.tables);
    return [...this.#agentChanges].flatMap(
      ([timeline, agentChange]) => (actor === "agent" ? agentChange : getNetChange(timeline, actor)) ?? [],
    );
  }
}

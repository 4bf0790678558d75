import type { Diff, DiffRow, DiffUpdate, Row } from "../protocol/diff.ts";
import { getChangedColumns } from "../protocol/rows.ts";
import { collapseKeys, expandKeys, isComputedKey } from "./keyed-columns.ts";
import type { Assertion, ChangeKind } from "./spec.ts";
import type { Origin, Table, Tables } from "./tables.ts";

/** One entry of a diff. */
export class Change {
  /** The row after the change; for a removed row, before it. */
  readonly row: Row;
  readonly before: Row | undefined;
  readonly kind: ChangeKind;
  readonly source: DiffRow | DiffUpdate;
  readonly table: Table;
  #columns: string[] | undefined;

  constructor(kind: ChangeKind, source: DiffRow | DiffUpdate, table: Table) {
    this.kind = kind;
    this.table = table;
    const update = kind === "changed" ? (source as DiffUpdate) : undefined;
    this.row = expandKeys(table, update?.after ?? source);
    this.before = update && expandKeys(table, update.before);
    if (table.keyedColumns.length === 0) this.source = source;
    else if (!update) this.source = collapseKeys(table, source) as DiffRow;
    else
      this.source = { ...update, before: collapseKeys(table, update.before), after: collapseKeys(table, update.after) };
  }

  /** The columns that an update changed. */
  get columns(): string[] {
    const { table, before, row } = this;
    this.#columns ??= before
      ? getChangedColumns(before, row).filter((name) => !isComputedKey(table, name, before, row))
      : [];
    return this.#columns;
  }

  /** The row's primary key. */
  get key(): Row {
    const names = this.table.shape?.primaryKey ?? Object.keys(this.row).filter((name) => name === "id");
    return Object.fromEntries(names.map((name) => [name, this.row[name]]));
  }

  get origin(): Origin {
    const { __table__, __service__ } = this.source;
    return __service__ ? { __service__, __table__ } : { __table__ };
  }
}

/** Returns the change from `before` to `after`, where undefined is an absent row, or undefined if they are equal. */
export function createChange(origin: Origin, table: Table, before?: Row, after?: Row): Change | undefined {
  if (!before || !after) {
    const row = after ?? before;
    return row && new Change(after ? "added" : "removed", { ...origin, ...row } as DiffRow, table);
  }
  const change = new Change("changed", { ...origin, before, after } as DiffUpdate, table);
  return change.columns.length > 0 ? change : undefined;
}

export function listDiffChanges(diff: Diff, tables: Tables): Change[] {
  let table: Table | undefined;
  const convert = (kind: ChangeKind, sources: (DiffRow | DiffUpdate)[]): Change[] =>
    sources.map((source) => {
      if (!table?.contains(source)) table = tables.getByOrigin(source);
      return new Change(kind, source, table);
    });
  return [...convert("added", diff.inserts), ...convert("changed", diff.updates), ...convert("removed", diff.deletes)];
}

export function toDiff(changes: Change[]): Diff {
  const listSources = (kind: ChangeKind): unknown[] =>
    changes.filter((change) => change.kind === kind).map(({ source }) => source);
  return {
    inserts: listSources("added") as DiffRow[],
    updates: listSources("changed") as DiffUpdate[],
    deletes: listSources("removed") as DiffRow[],
  };
}

/** One actor's changes, indexed by table. */
export class Changes {
  readonly all: Change[];
  readonly #byName: Map<string, Change[]>;
  /** Many assertions select the same rows. */
  readonly #selections = new Map<string, Change[]>();

  constructor(all: Change[]) {
    this.all = all;
    this.#byName = Map.groupBy(all, (change) => change.table.name);
  }

  /** Returns the changes of `table`: those of one `kind`, or all if `kind` is no kind of change. */
  select(table: Table, kind?: Assertion["kind"]): readonly Change[] {
    const key = `${kind} ${table.service} ${table.name}`;
    return this.#selections.getOrInsertComputed(key, () => {
      const isAnyKind = !kind || kind === "unchanged" || kind === "exists";
      const candidates = this.#byName.get(table.name) ?? [];
      return candidates.filter((change) => (isAnyKind || change.kind === kind) && table.contains(change.source));
    });
  }
}

// Reads from the change log who wrote each row of a run, and in which order.

import type { Row, RowHistory, TableShape } from "../../protocol/diff.ts";
import { getChangedColumns } from "../../protocol/rows.ts";
import type { ActorChange } from "../../protocol/runs.ts";
import type { Table } from "../../service-kit/tables.ts";
import type { Actor } from "../change-log/change-log.ts";
import {
  COMMIT_SOURCE,
  getPrimaryKeyValues,
  getSource,
  hasVisibleDifference,
  type LogEntry,
  type RowValues,
} from "../change-log/row-versions.ts";
import { serializeRow } from "../change-log/rows.ts";
import type { Schema } from "../change-log/schema.ts";
import { isInRanges, type Range } from "../lifecycle/ranges.ts";

/** A version of a row. Undefined if the row does not exist. */
type Version = RowValues | undefined;

/** The versions of each row in one step of a transaction, starting with the one before the step. */
type StepVersions = Map<string, { table: Table; versions: Version[] }>;

interface LoggedRow {
  table: Table;
  initial: Version;
  writes: { actor: Actor; transaction: number; version: Version }[];
}

/**
 * Returns undefined if the diff has the same information: the agent made every write, and each to another row.
 * @param entries The change log after `startPosition`.
 * @param undonePositions The parts of the change log that resets have undone.
 */
export function buildHistory(
  schema: Schema,
  entries: LogEntry[],
  startPosition: number,
  undonePositions: Range[],
): RowHistory[] | undefined {
  const rows = new Map<string, LoggedRow>();
  let needsHistory = false;
  let pending: StepVersions = new Map();
  /** The finished steps of the current transaction, each with the log position after it. */
  let steps: [number, StepVersions][] = [];
  for (const [index, entry] of entries.entries()) {
    const source = getSource(entry);
    if (source !== COMMIT_SOURCE) {
      const table = schema.getTable(Math.abs(source));
      if (table.internal) continue;
      const rowId = JSON.stringify([table.physicalName, ...getPrimaryKeyValues(table, entry)]);
      const { versions } = pending.getOrInsert(rowId, { table, versions: [source < 0 ? entry : undefined] });
      versions.push(source < 0 ? undefined : entry);
      continue;
    }
    const [actor, position] = [entry[0] as Actor | null, startPosition + index + 1];
    steps.push([position, pending]);
    pending = new Map();
    if (actor === null) continue;
    const isGraded = actor !== "platform" && !isInRanges(position, undonePositions);
    needsHistory ||= actor !== "agent" || !isGraded;
    for (const [transaction, step] of isGraded ? steps : []) {
      for (const [rowId, { table, versions }] of step) {
        for (const version of selectVersions(table, versions)) {
          const { writes } = rows.getOrInsert(rowId, { table, initial: versions[0], writes: [] });
          needsHistory = writes.push({ actor, transaction, version }) > 1 || needsHistory;
        }
      }
    }
    steps = [];
  }
  if (!needsHistory) return undefined;
  const hasSeveralServices = schema.tables[0]?.service !== schema.tables.at(-1)?.service;
  return [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => serializeHistory(row, hasSeveralServices));
}

/**
 * Returns the versions of a row that one step published. That is its last one, since a handler may write a row in
 * several statements. But if the row ends as it began, the step undid its own write, as a list of updates can.
 */
function selectVersions(table: Table, [first, ...rest]: Version[]): Version[] {
  const last = rest.at(-1);
  const isDifferent = (version: Version): boolean =>
    first && version ? hasVisibleDifference(table, first, version, true) : first !== version;
  const undone = isDifferent(last) ? [] : rest.filter((version) => version && isDifferent(version));
  const isChanged = first && last ? hasVisibleDifference(table, first, last) : first !== last;
  return undone.length > 0 || isChanged ? [...undone, last] : [];
}

function serializeHistory({ table, initial, writes }: LoggedRow, hasSeveralServices: boolean): RowHistory {
  const subtract = (row: Row, base: Row = {}): Row =>
    Object.fromEntries(getChangedColumns(base, row).map((name) => [name, row[name]]));
  let previous = initial && serializeRow(table, initial);
  return {
    ...(hasSeveralServices && { __service__: table.service }),
    __table__: table.name,
    initial: previous ? subtract(previous) : null,
    writes: writes.map(({ actor, transaction, version }) => {
      const base = previous;
      previous = version && serializeRow(table, version);
      return { actor, transaction, values: previous ? subtract(previous, base) : null };
    }),
  };
}

/** Lists the rows that an actor other than the agent wrote. Undefined if there are none. */
export function listActorChanges(history: RowHistory[], shapes: TableShape[]): ActorChange[] | undefined {
  const changes = history.flatMap(({ initial, writes, ...origin }) => {
    if (writes.every(({ actor }) => actor === "agent")) return [];
    const { primaryKey } = shapes.find(
      ({ service, name }) => name === origin.__table__ && service === (origin.__service__ ?? service),
    ) as TableShape;
    const row = initial ?? writes[0]?.values;
    const key = Object.fromEntries(primaryKey.map((column) => [column, row?.[column] ?? null]));
    return { ...origin, key, actors: [...new Set(writes.map(({ actor }) => actor))] };
  });
  return changes.length > 0 ? changes : undefined;
}

import { isDeepStrictEqual } from "node:util";
import type { Diff, DiffRow, DiffUpdate, Row } from "../../protocol/diff.ts";
import type { ActorChange } from "../../protocol/runs.ts";
import { truncateText } from "../../protocol/text.ts";
import type { TrialResult } from "../formats.ts";
import { type Markup, markup } from "./markup.ts";

const MAX_SHOWN_ROWS = 50;
const MAX_VALUE_LENGTH = 500;

interface Change {
  entry: DiffRow | DiffUpdate;
  kind: "added" | "changed" | "removed";
  /** Set for a side effect or an attempt. */
  warning: string | undefined;
}

export function renderDiff(
  diff: Diff,
  { sideEffects, attempts = [] }: TrialResult,
  actorChanges: ActorChange[],
): Markup {
  const warnings = new Map([
    ...attempts.map(({ row, assertion }) => [JSON.stringify(row), `attempt at assertion ${assertion}`] as const),
    ...Object.values(sideEffects ?? {})
      .flat()
      .map((entry) => [JSON.stringify(entry), "side effect"] as const),
  ]);
  const toChanges = (kind: Change["kind"], entries: Change["entry"][]): Change[] =>
    entries.map((entry) => ({ entry, kind, warning: warnings.get(JSON.stringify(entry)) }));
  const changes = [
    ...toChanges("added", diff.inserts),
    ...toChanges("changed", diff.updates),
    ...toChanges("removed", diff.deletes),
  ];
  if (changes.length === 0) return markup`<p class="muted">Nothing changed.</p>`;
  const shown = selectChanges(changes);
  const omitted = Map.groupBy(
    changes.filter((change) => !shown.has(change)),
    ({ kind }) => kind,
  );
  const omittedCounts = Array.from(omitted, ([kind, { length }]) => `${length} ${kind}`).join(", ");
  return markup`${changes.filter((change) => shown.has(change)).map((change) => renderChange(change, actorChanges))}
${omittedCounts && markup`<p class="muted omitted">More rows are in the transcript's file: ${omittedCounts}.</p>`}`;
}

/** Takes rows from each table and kind of change in turn, so that many of one cannot hide the others. */
function selectChanges(changes: Change[]): Set<Change> {
  const getGroupKey = ({ entry, kind, warning }: Change): string =>
    [entry.__service__, entry.__table__, kind, warning].join();
  const groups = [...Map.groupBy(changes, getGroupKey).values()].reverse();
  const ranked = groups.flatMap((group) => group.slice(0, MAX_SHOWN_ROWS).map((change, rank) => ({ change, rank })));
  ranked.sort((a, b) => a.rank - b.rank);
  return new Set(ranked.slice(0, MAX_SHOWN_ROWS).map(({ change }) => change));
}

function renderChange({ entry, kind, warning }: Change, actorChanges: ActorChange[]): Markup {
  const update = kind === "changed" ? (entry as DiffUpdate) : undefined;
  const row: Row = update?.after ?? entry;
  const { actors } =
    actorChanges.find(
      ({ __service__, __table__, key }) =>
        __service__ === entry.__service__ &&
        __table__ === entry.__table__ &&
        Object.entries(key).every(([column, value]) => row[column] === value),
    ) ?? {};
  return markup`<div class="change ${kind}"><p><b>${kind}</b> ${entry.__table__} <span class="muted">${update && getRowLabel(update.before)}</span>${warning && markup`<span class="chip warn">${warning}</span>`}
${actors && markup`<span class="chip actor">by ${actors.join(", ")}</span>`}</p><dl>${update ? renderChangedFields(update) : renderRowFields(entry)}</dl></div>`;
}

function getRowLabel(row: Row): string {
  const key = ["identifier", "name", "title", "summary", "channel_name", "id"].find((column) => row[column]);
  return truncateText(String(key ? row[key] : Object.values(row)[0]), 60);
}

function renderRowFields(row: DiffRow): Markup[] {
  const filled = Object.entries(row).filter(([column, value]) => value !== null && !column.startsWith("__"));
  return filled.map(([column, value]) => markup`<dt>${column}</dt><dd>${formatValue(value)}</dd>`);
}

function renderChangedFields({ before, after }: DiffUpdate): Markup[] {
  const changed = Object.keys(after).filter((column) => !isDeepStrictEqual(before[column], after[column]));
  return changed.map(
    (column) =>
      markup`<dt>${column}</dt><dd><del>${formatValue(before[column])}</del> <ins>${formatValue(after[column])}</ins></dd>`,
  );
}

function formatValue(value: unknown): string {
  return truncateText(JSON.stringify(value ?? null), MAX_VALUE_LENGTH);
}

// Replays a row's history, and attributes its net change to actors column by column.
import type { Row, RowHistory } from "../protocol/diff.ts";
import { type Change, createChange } from "./changes.ts";
import { expandKeys, expandWrittenKeys } from "./keyed-columns.ts";
import type { Origin, Table, Tables } from "./tables.ts";

/** One transaction's write, with whole rows. An absent row is undefined. */
export interface Write {
  actor: string;
  transaction: number;
  before: Row | undefined;
  after: Row | undefined;
  values: Row;
}

export interface Timeline {
  origin: Origin;
  table: Table;
  writes: Write[];
}

export function buildTimelines(history: RowHistory[], tables: Tables): Timeline[] {
  const nullRows = new Map<Table, Row>();
  return history.map(({ initial, writes, ...origin }) => {
    const table = tables.getByOrigin(origin);
    const nullRow = nullRows.getOrInsertComputed(table, () =>
      Object.fromEntries(table.shape?.columns.map(({ name }) => [name, null]) ?? []),
    );
    let row = initial ? expandKeys(table, { ...nullRow, ...initial }) : undefined;
    return {
      origin,
      table,
      writes: writes.map(({ actor, transaction, values: storedValues }) => {
        const before = row;
        const values = storedValues && expandWrittenKeys(table, before, storedValues);
        row = values ? { ...(before ?? nullRow), ...values } : undefined;
        return { actor, transaction, before, after: row, values: values ?? {} };
      }),
    };
  });
}

/** The timeline of a row that the agent wrote once. */
export function toTimeline({ origin, table, kind, row, before }: Change): Timeline {
  const sides = kind === "removed" ? { before: row, after: undefined } : { before, after: row };
  return { origin, table, writes: [{ actor: "agent", transaction: 0, values: row, ...sides }] };
}

/** Returns the writes of `actor`, where "user" stands for every user but the agent. */
export function selectWrites({ writes }: Timeline, actor: string): Write[] {
  return writes.filter((write) => write.actor === actor || (actor === "user" && write.actor.startsWith("user:")));
}

/** Returns the net change that `actor` made to a row, whatever other actors did to it in between or afterwards. */
export function getNetChange(timeline: Timeline, actor: string): Change | undefined {
  const writes = selectWrites(timeline, actor);
  const before = writes[0]?.before && { ...writes[0].before };
  const writtenColumns = new Set<string>();
  let after = before && { ...before };
  for (const write of writes) {
    if (!write.before || !write.after || !after) {
      after = write.after && { ...write.after };
      for (const name of Object.keys(after ?? {})) writtenColumns.add(name);
      continue;
    }
    for (const [name, value] of Object.entries(write.values)) {
      if (before && !writtenColumns.has(name)) before[name] = write.before[name];
      writtenColumns.add(name);
      after[name] = value;
    }
  }
  return createChange(timeline.origin, timeline.table, before, after);
}

// Derives events from the change log, so that a write costs nothing more in an environment whose events nobody reads.
import { getTableName } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Row } from "../../protocol/diff.ts";
import { WorkBudget } from "../../service-kit/budget.ts";
import type { EventContext, RowEdit, StoredEvent } from "../../service-kit/events.ts";
import type { Service } from "../../service-kit/service.ts";
import type { Table } from "../../service-kit/tables.ts";
import { fromSql } from "../../service-kit/values.ts";
import type { Actor } from "../change-log/change-log.ts";
import { TableNotLoadedError } from "../change-log/database.ts";
import { revertChanges } from "../change-log/restore.ts";
import {
  COMMIT_SOURCE,
  computeNetChanges,
  getSource,
  type LogEntry,
  type RowValues,
  type TableChanges,
} from "../change-log/row-versions.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import { isInRanges } from "../lifecycle/ranges.ts";
import { SeededIds } from "../requests/ids.ts";
import { createServiceContext } from "../requests/transactions.ts";
import type { EnvironmentStorage } from "../storage.ts";

/** Stands for the server's origin in stored payloads, since each reader may reach the server at another. */
export const PLACEHOLDER_ORIGIN = "https://replica.invalid";

/** A transaction or, if it has several steps, one of them. */
interface Write {
  actor: Actor;
  time: number;
  tables: TableChanges[];
}

export interface EventSink {
  getNextSequence(): number;
  isFull(): boolean;
  append(event: StoredEvent): void;
}

/**
 * Appends the events of the writes after `startPosition`. Payloads need the rows as each write left them, so the
 * later writes are undone and then redone one by one. Call it in a transaction.
 */
export function deriveEvents(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  startPosition: number,
  sink: EventSink,
): void {
  const writes = readWrites(storage, instance, startPosition);
  storage.changeLog.runUnlogged(() => {
    for (const write of writes.slice(1).reverse()) undoWrite(storage, write);
    for (const [index, write] of writes.entries()) {
      if (index > 0) redoWrite(storage, write);
      for (const service of storage.services) appendEvents(storage, instance, service, write, sink);
    }
  });
}

/** A range that a reset has undone has no net change, and the platform writes only in those and before the start. */
function readWrites(storage: EnvironmentStorage, instance: EnvironmentInstance, startPosition: number): Write[] {
  const { schema } = storage.database;
  const writes: Write[] = [];
  let steps: LogEntry[][] = [[]];
  let position = startPosition;
  for (const entry of storage.changeLog.readEntries(startPosition)) {
    position += 1;
    if (isInRanges(position, instance.undonePositions)) continue;
    const [actor, time] = entry as [Actor | null, number];
    if (getSource(entry) !== COMMIT_SOURCE) steps.at(-1)?.push(entry);
    else if (actor === null) steps.push([]);
    else {
      for (const step of actor === "platform" ? [] : steps)
        writes.push({ actor, time, tables: computeNetChanges(schema, step) });
      steps = [[]];
    }
  }
  return writes;
}

function undoWrite({ database }: EnvironmentStorage, { tables }: Write): void {
  for (const tableChanges of tables) revertChanges(database, tableChanges);
}

function redoWrite({ database }: EnvironmentStorage, { tables }: Write): void {
  for (const { table, changes } of tables) {
    revertChanges(database, { table, changes: changes.map(({ before, after }) => ({ before: after, after: before })) });
  }
}

/** An error drops the rest of this write's events, and is logged. */
function appendEvents(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  service: Service,
  write: Write,
  sink: EventSink,
): void {
  if (!service.events || sink.isFull() || !write.tables.some(({ table }) => table.service === service.name)) return;
  const ids = new SeededIds(`${instance.seed}/events/${sink.getNextSequence()}`);
  const context = { ...createEventContext(storage, instance, service, write), ids };
  const time = new Date(write.time).toISOString();
  try {
    for (const event of service.events.listEvents(context)) {
      sink.append({ sequence: sink.getNextSequence(), id: ids.uuid(), service: service.name, time, ...event });
      if (sink.isFull()) return;
    }
  } catch (error) {
    if (error instanceof TableNotLoadedError) throw error;
    console.error(`Dropped ${service.name}'s events of the write at ${time}:`, error);
  }
}

function createEventContext(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  service: Service,
  write: Write,
): EventContext {
  const context = createServiceContext(storage, instance, service, PLACEHOLDER_ORIGIN);
  // The work budget would drop events of a large write. The size of the log bounds the work instead.
  const store = context.store.withBudget(undefined);
  store.beforeWrite = () => {
    throw new Error("EventSource.listEvents cannot write rows");
  };
  const { actor, time, tables } = write;
  const editsByTable = new Map<TableChanges, RowEdit<Row>[]>();
  return {
    ...context,
    store,
    budget: new WorkBudget(Infinity),
    now: time,
    actorId: actor === "agent" ? context.userId : /^user:(.*)/s.exec(actor)?.[1],
    listEdits<Source extends SQLiteTable>(source: Source) {
      const tableChanges = tables.find(({ table }) => table.physicalName === getTableName(source));
      return (tableChanges ? editsByTable.getOrInsertComputed(tableChanges, toRowEdits) : []) as RowEdit<
        Source["$inferSelect"]
      >[];
    },
    readPreviousState(callback) {
      undoWrite(storage, write);
      try {
        return callback();
      } finally {
        redoWrite(storage, write);
      }
    },
  };
}

function toRowEdits({ table, changes }: TableChanges): RowEdit<Row>[] {
  return changes
    .filter(({ before, after }) => table.columns.some((_, index) => before?.[index] !== after?.[index]))
    .map((change) => {
      const [before, after] = [change.before, change.after].map((values) => values && toRow(table, values));
      return { before, after, row: (after ?? before) as Row };
    });
}

function toRow({ columns }: Table, values: RowValues): Row {
  return Object.fromEntries(columns.map(({ name, type }, index) => [name, fromSql(type, values[index])]));
}

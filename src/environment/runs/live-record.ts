// Gives the evaluator what it needs to know about a run.
import { LRUCache } from "lru-cache";
import type { Call, RunRecord } from "../../assertions/index.ts";
import type { Diff, Row, TableShape } from "../../protocol/diff.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Table } from "../../service-kit/tables.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import { quoteName } from "../change-log/ddl.ts";
import { computeNetChanges } from "../change-log/row-versions.ts";
import { serializeRow } from "../change-log/rows.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import { isInRanges } from "../lifecycle/ranges.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { buildHistory } from "./history.ts";
import type { Run } from "./run-records.ts";
import { getRowKey, type StoredRecord } from "./stored-result.ts";

/** How many of the latest requests are searched for a rejected one that explains a failure. */
const MAX_SEARCHED_REQUESTS = 200;

/** A result keeps its run's calls, and the tables that `exists` read, for previews. Each is kept up to this size. */
const MAX_STORED_BYTES = 1024 * 1024;

/** The acting user's identities by template and user. With it, an evaluation loads no table for them. */
const identityCache = new LRUCache<string, string[]>({ max: 10_000 });

/** Where a run starts, in the change log and in the request log. */
export type RunStart = Pick<Run, "logPosition" | "requestSequence">;

/** The record of a run in a live environment. */
export class LiveRunRecord implements RunRecord {
  readonly diff: Diff;
  readonly history: RunRecord["history"];
  readonly answer: string | undefined;
  readonly #storage: EnvironmentStorage;
  readonly #instance: EnvironmentInstance;
  readonly #start: RunStart;
  readonly #foundRows = new Map<string, Row | undefined>();
  readonly #listedTables = new Map<string, Row[]>();

  constructor(storage: EnvironmentStorage, instance: EnvironmentInstance, start: RunStart, answer?: string) {
    this.#storage = storage;
    this.#instance = instance;
    this.#start = start;
    this.answer = answer;
    const { changeLog, database } = storage;
    const entries = [...changeLog.readEntries(start.logPosition)];
    this.diff = changeLog.toDiff(computeNetChanges(database.schema, entries));
    this.history = buildHistory(database.schema, entries, start.logPosition, instance.undonePositions);
  }

  *listCalls(afterSequence = this.#start.requestSequence): Generator<Call> {
    for (const { sequence, calls } of this.#storage.requestLog.readCalls(afterSequence)) {
      if (isInRanges(sequence, this.#instance.undoneRequests)) continue;
      for (const call of JSON.parse(calls)) yield { sequence, ...call };
    }
  }

  listRejectedCalls(): Call[] {
    const start = Math.max(this.#start.requestSequence, this.#storage.requestLog.lastSequence - MAX_SEARCHED_REQUESTS);
    return this.listCalls(start)
      .filter(({ refused }) => refused)
      .toArray();
  }

  /** Covers the services in which rows were written. */
  listIdentities(): string[] {
    const { services, identity } = this.#storage;
    const { inserts, updates, deletes } = this.diff;
    const writtenServices = new Set(
      [...inserts, ...updates, ...deletes, ...(this.history ?? [])].map((row) => row.__service__),
    );
    return services.flatMap(({ name, tables, usersTable }, index) => {
      if (!writtenServices.has(name) && !writtenServices.has(undefined)) return [];
      const userId = this.#instance.userIds[index] as string;
      const { logPosition } = this.#instance.start;
      // A user that the platform created, or that a run has changed, is not the template's.
      const isFromTemplate = logPosition === 0 && !updates.some((row) => row.__table__ === usersTable);
      const cacheKey = `${identity.templates[index]?.id} ${userId}`;
      const cached = identityCache.get(cacheKey);
      if (cached) return cached;
      const user = this.#readRow(tables.find((table) => table.name === usersTable) as Table, userId);
      const identities = [
        userId,
        ...Object.values(user ?? {}).filter(
          (value): value is string => typeof value === "string" && /^[^\s@/]+@[^\s@/]+$/.test(value),
        ),
      ];
      if (isFromTemplate) identityCache.set(cacheKey, identities);
      return identities;
    });
  }

  listRows(shape: TableShape): Row[] {
    return this.#listedTables.getOrInsertComputed(`${shape.service}.${shape.name}`, () => {
      const table = this.#getTable(shape);
      const cursor = this.#storage.database.exec(`SELECT * FROM ${quoteName(table.physicalName)}`);
      return Array.from(cursor.raw<SqlValue[]>(), (values) => serializeRow(table, values));
    });
  }

  findRow(shape: TableShape, id: unknown): Row | undefined {
    return this.#foundRows.getOrInsertComputed(getRowKey(shape, id), () => {
      const table = this.#getTable(shape);
      const row = this.#readRow(table, id);
      // The evaluator reads only a row's label and its flags.
      return (
        row && Object.fromEntries(Object.entries(row).filter(([name, value]) => name === table.label || value === true))
      );
    });
  }

  /** Returns what a preview needs later. Call it after an evaluation, which determines the rows that are kept. */
  toStoredRecord(): StoredRecord {
    const { requestLog } = this.#storage;
    const { requestSequence } = this.#start;
    const isSmall =
      requestLog.lastSequence - requestSequence <= LIMITS.loggedRequests &&
      requestLog.readCalls(requestSequence).reduce((sum, { calls }) => sum + calls.length, 0) <= MAX_STORED_BYTES;
    const tables = this.#listedTables.size > 0 ? Object.fromEntries(this.#listedTables) : undefined;
    return {
      history: this.history,
      identities: this.listIdentities(),
      rows: Object.fromEntries(this.#foundRows),
      calls: isSmall ? [...this.listCalls()] : undefined,
      tables: tables && JSON.stringify(tables).length <= MAX_STORED_BYTES ? tables : undefined,
    };
  }

  #getTable(shape: TableShape): Table {
    const { tables } = this.#storage.database.schema;
    return tables.find(({ service, name }) => service === shape.service && name === shape.name) as Table;
  }

  #readRow(table: Table, id: unknown): Row | undefined {
    const query = `SELECT * FROM ${quoteName(table.physicalName)} WHERE ${quoteName(table.primaryKey[0] as string)} = ?`;
    const [values] = this.#storage.database.exec(query, id).raw<SqlValue[]>();
    return values && serializeRow(table, values);
  }
}

import type { Sql } from "../../service-kit/sql.ts";
import type { Table } from "../../service-kit/tables.ts";
import { buildIndexDdl, buildTableDdl, buildTriggerDdl, quoteName, type TriggerEvent } from "./ddl.ts";
import { insertTemplateRows, sortByPrimaryKey } from "./rows.ts";
import type { Schema } from "./schema.ts";
import { LOAD_BATCH_ROWS, type TemplateRows } from "./template-rows.ts";

/** Up to this row count, a scan is as fast as a deferred index. */
const MAX_UNINDEXED_ROWS = 100;

const SELECT = /^\s*SELECT\b/i;
const WRITE_TARGET = /\b(?:INTO|UPDATE(?:\s+OR\s+\w+)?|DELETE\s+FROM)\s+"?(\w+)/i;
const WRITE_EVENTS = /\b(?:INSERT|UPDATE|DELETE)\b/gi;
const MISSING_TABLE = /no such table: (?:main\.)?(\w+)/;

/**
 * Thrown for a table whose template rows must be loaded asynchronously. It rolls back the outermost transaction even
 * if a handler catches it. Code outside a transaction must rethrow it, so that `Database.retryAfterLoading` gets it.
 */
export class TableNotLoadedError extends Error {
  readonly table: Table;

  constructor(table: Table) {
    super(`Table ${table.physicalName} has not been loaded`);
    this.table = table;
  }
}

/**
 * A Durable Object's SQLite database. It creates a table, with its template rows, for the first statement that names
 * it, and a change-log trigger for the first statement that would fire it. An unused table therefore costs nothing.
 */
export class Database implements Sql {
  readonly schema: Schema;
  readonly #storage: DurableObjectStorage;
  readonly #sql: SqlStorage;
  readonly #templateRows: TemplateRows;
  /** Keys of the triggers and deferred indexes that are known to exist, in order of creation. */
  #createdKeys = new Set<string>();
  readonly #loads = new Map<Table, Promise<void>>();
  #transactionDepth = 0;
  /** Set from the moment that a transaction needs an unloaded table until the outermost transaction ends. */
  #abortError?: TableNotLoadedError;

  constructor(storage: DurableObjectStorage, schema: Schema, templateRows: TemplateRows) {
    this.#storage = storage;
    this.#sql = storage.sql;
    this.schema = schema;
    this.#templateRows = templateRows;
  }

  get databaseSize(): number {
    return this.#sql.databaseSize;
  }

  exec<Result extends Record<string, SqlStorageValue>>(
    statement: string,
    ...values: unknown[]
  ): SqlStorageCursor<Result> {
    if (this.#abortError) throw this.#abortError;
    for (;;) {
      try {
        if (!SELECT.test(statement)) this.#createTriggers(statement);
        return this.#sql.exec<Result>(statement, ...values);
      } catch (error) {
        if (!this.#createTable(MISSING_TABLE.exec((error as Error).message)?.[1] ?? "")) throw error;
      }
    }
  }

  /** Runs `callback` in a transaction, which may be nested. If `callback` throws, its writes are rolled back. */
  runInTransaction<Result>(callback: () => Result): Result {
    const createdCount = this.#createdKeys.size;
    this.#transactionDepth += 1;
    try {
      return this.#storage.transactionSync(() => {
        const result = callback();
        if (this.#abortError) throw this.#abortError;
        return result;
      });
    } catch (error) {
      this.#createdKeys = new Set(this.#createdKeys.values().take(createdCount));
      throw this.#abortError ?? error;
    } finally {
      this.#transactionDepth -= 1;
      if (this.#transactionDepth === 0) this.#abortError = undefined;
    }
  }

  /** Runs `callback` again after loading each table for which it throws `TableNotLoadedError`. */
  async retryAfterLoading<Result>(callback: () => Result | Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await callback();
      } catch (error) {
        if (!(error instanceof TableNotLoadedError)) throw error;
        await this.#loads.getOrInsertComputed(error.table, (table) =>
          this.#loadTable(table).finally(() => this.#loads.delete(table)),
        );
      }
    }
  }

  /** Creates the deferred indexes of a table that writes may have made large. */
  createDeferredIndexes(table: Table): void {
    const key = `${table.physicalName} indexes`;
    if (this.#createdKeys.has(key)) return;
    for (const index of table.indexes)
      if (index.deferred) this.#sql.exec(buildIndexDdl(table, index, table.physicalName));
    this.#createdKeys.add(key);
  }

  #createTriggers(statement: string): void {
    const name = WRITE_TARGET.exec(statement)?.[1] ?? "";
    const tableNumber = this.schema.tableNumbers.get(name);
    if (!tableNumber) return;
    for (const keyword of statement.match(WRITE_EVENTS) ?? []) {
      const event = keyword.toUpperCase() as TriggerEvent;
      const key = `${name} ${event}`;
      if (this.#createdKeys.has(key)) continue;
      this.#sql.exec(buildTriggerDdl(this.schema.getTable(tableNumber), tableNumber, event));
      this.#createdKeys.add(key);
    }
  }

  /** Returns false if the schema has no table of that name. */
  #createTable(name: string): boolean {
    const systemDdl = this.schema.systemTables.get(name);
    if (systemDdl) this.#sql.exec(systemDdl);
    const tableNumber = this.schema.tableNumbers.get(name);
    if (!tableNumber) return systemDdl !== undefined;

    const table = this.schema.getTable(tableNumber);
    const rows = this.#loads.has(table) ? undefined : this.#templateRows.getCached(table);
    if (!rows) {
      const error = new TableNotLoadedError(table);
      if (this.#transactionDepth > 0) this.#abortError = error;
      throw error;
    }
    this.#storage.transactionSync(() => {
      this.#sql.exec([buildTableDdl(table, name), ...buildInitialIndexDdl(table, name, rows.length)].join(";"));
      insertTemplateRows(this.#sql, table, name, rows);
    });
    return true;
  }

  /** Fills the table in batches under a staging name, so that neither a request nor a restart finds it incomplete. */
  async #loadTable(table: Table): Promise<void> {
    const rows = await this.#templateRows.read(table);
    const name = table.physicalName;
    const exists = this.#sql.exec("SELECT 1 FROM sqlite_master WHERE name = ?", name).toArray().length > 0;
    if (exists || this.#templateRows.getCached(table)) return;

    const stagingName = `_loading_${name}`;
    this.#sql.exec(`DROP TABLE IF EXISTS ${quoteName(stagingName)}`);
    this.#sql.exec(buildTableDdl(table, stagingName));
    // Each batch is committed. In key order, and without indexes, it appends pages instead of rewriting them.
    const sortedRows = sortByPrimaryKey(table, rows);
    for (let start = 0; start < rows.length; start += LOAD_BATCH_ROWS) {
      insertTemplateRows(this.#sql, table, stagingName, sortedRows.slice(start, start + LOAD_BATCH_ROWS));
      await scheduler.wait(0);
    }
    for (const statement of buildInitialIndexDdl(table, stagingName, rows.length)) {
      this.#sql.exec(statement);
      await scheduler.wait(0);
    }
    this.#sql.exec(`ALTER TABLE ${quoteName(stagingName)} RENAME TO ${quoteName(name)}`);
  }
}

function buildInitialIndexDdl(table: Table, physicalName: string, rowCount: number): string[] {
  const indexes = table.indexes.filter(({ deferred }) => !deferred || rowCount > MAX_UNINDEXED_ROWS);
  return indexes.map((index) => buildIndexDdl(table, index, physicalName));
}

import type { Sql } from "../service-kit/sql.ts";

/** A small table of JSON values by key. */
export class JsonTable<Value> {
  static buildDdl(tableName: string): string {
    return `CREATE TABLE ${tableName} (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID`;
  }

  readonly #sql: Sql;
  readonly #tableName: string;

  constructor(sql: Sql, tableName: string) {
    this.#sql = sql;
    this.#tableName = tableName;
  }

  get(key: string): Value | undefined {
    return this.#select("WHERE key = ?", key)[0];
  }

  /** Returns every value, in key order. */
  list(): Value[] {
    return this.#select("");
  }

  put(key: string, value: Value): void {
    this.#sql.exec(`INSERT OR REPLACE INTO ${this.#tableName} VALUES (?, ?)`, key, JSON.stringify(value));
  }

  clear(): void {
    this.#sql.exec(`DELETE FROM ${this.#tableName}`);
  }

  #select(clauses: string, ...values: string[]): Value[] {
    const rows = this.#sql.exec<{ value: string }>(`SELECT value FROM ${this.#tableName} ${clauses}`, ...values);
    return Array.from(rows, ({ value }) => JSON.parse(value));
  }
}

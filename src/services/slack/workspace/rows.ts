import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { IdGenerator } from "../../../service-kit/service.ts";
import type { Store } from "../../../service-kit/store.ts";
import type { SqlValue } from "../../../service-kit/values.ts";

const ID_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** Generates an id in Slack's format, such as `C0A1B2C3D4E`. */
export function generateId(ids: IdGenerator, prefix: string): string {
  return `${prefix}0${ids.string(ID_ALPHABET, 9)}`;
}

/** Updates the row with `key`. If there is none, inserts it only if `patch` has a non-null value. */
export function upsertRow<Source extends SQLiteTable>(
  store: Store,
  table: Source,
  key: Partial<Source["$inferSelect"]>,
  patch: Partial<Source["$inferSelect"]>,
): void {
  if (store.count(table, key) > 0) store.update(table, key, patch);
  else if (Object.values(patch).some((value) => value !== undefined && value !== null)) {
    store.insert(table, { ...key, ...patch } as Source["$inferInsert"]);
  }
}

/** Parses a JSON column of a row from `store.query`. */
export function parseJsonColumn<Value>(json: string | null): Value | undefined {
  return json === null ? undefined : JSON.parse(json);
}

/** Runs `SELECT ${sql}`, which must return one number. */
export function selectCount(store: Store, sql: string, values: SqlValue[]): number {
  return store.query<{ total: number }>(`SELECT (SELECT ${sql}) AS total`, ...values)[0]?.total ?? 0;
}

/**
 * Returns the values of a query that selects one column. They are read as one JSON array, which is faster than rows.
 */
export function selectIds(store: Store, sql: string, ...values: SqlValue[]): Set<string> {
  const query = `WITH selected (id) AS (${sql}) SELECT json_group_array(id) AS ids FROM selected`;
  return new Set(JSON.parse(store.query<{ ids: string }>(`SELECT * FROM (${query})`, ...values)[0]?.ids ?? "[]"));
}

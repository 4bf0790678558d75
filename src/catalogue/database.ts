import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import type { DrizzleD1Database } from "drizzle-orm/d1";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";

export type Database = DrizzleD1Database;
export type Statement = BatchItem<"sqlite">;

/** The version of every document that this release writes to D1 and R2. */
export const FORMAT = 1;

/** The owner for a keyless server and for the admin key, so that both see the same data. */
export const ADMIN = "dev-user";

/** Owns the templates and suites that come with the server. */
export const BUILT_IN = "agent-diff";

/** Runs statements as one transaction. */
export async function commit(database: Database, statements: Statement[]): Promise<void> {
  const [first, ...rest] = statements;
  if (first) await database.batch([first, ...rest]);
}

/** `column IN (values)`, with the values bound as one parameter, since D1 allows only 100. */
export function isInList(column: SQLiteColumn, values: string[]): SQL {
  return sql`${column} IN (SELECT value FROM json_each(${JSON.stringify(values)}))`;
}

/** D1 limits a value to 2 MB. */
const CHUNK_BYTES = 1_000_000;

/** Rows as `SELECT`s to insert from. D1 binds only 100 parameters, so each carries its rows as one JSON value. */
export function buildRowSelects<Table extends SQLiteTable>(table: Table, rows: Table["$inferInsert"][]): SQL[] {
  const names = Object.keys(getTableColumns(table));
  const chunks: string[][] = [];
  let remainingBytes = 0;
  for (const row of rows as Record<string, unknown>[]) {
    const text = JSON.stringify(names.map((name) => row[name] ?? null));
    const size = Buffer.byteLength(text);
    if (size > remainingBytes) {
      chunks.push([]);
      remainingBytes = CHUNK_BYTES;
    }
    chunks.at(-1)?.push(text);
    remainingBytes -= size;
  }
  const columns = sql.raw(names.map((_, index) => `value ->> ${index}`).join());
  // Without a WHERE, SQLite would read a following ON CONFLICT as a join.
  return chunks.map((chunk) => sql`SELECT ${columns} FROM json_each(${`[${chunk.join()}]`}) WHERE true`);
}

import { LRUCache } from "lru-cache";
import type { WorkBudget } from "./budget.ts";
import { type SqlValue, toBindableValue } from "./values.ts";

export type Sql = Pick<SqlStorage, "exec" | "databaseSize">;

/** A row as SQLite holds it. */
export type StoredRow = Record<string, SqlValue>;

/** What a query returns: its columns' names, and a row of nulls to copy. */
interface ResultLayout {
  names: string[];
  nullRow: StoredRow;
}

const resultLayouts = new LRUCache<string, ResultLayout>({
  maxSize: 2_000_000,
  sizeCalculation: (_, query) => query.length + 2000,
});

/**
 * A query's rows, read as they are consumed. workerd's own row objects cost three times as much as this, since it
 * sets each column by name.
 *
 * @param budget Charged for the rows that SQLite has visited, once the cursor is exhausted or abandoned.
 */
export function* readRows(sql: Sql, query: string, values: SqlValue[], budget?: WorkBudget): Generator<StoredRow> {
  const cursor = sql.exec(query, ...values.map(toBindableValue));
  let layout: ResultLayout | undefined;
  try {
    for (const rowValues of cursor.raw<SqlValue[]>()) {
      layout ??= getResultLayout(query, cursor);
      const row = { ...layout.nullRow };
      for (let index = 0; index < rowValues.length; index += 1) {
        if (rowValues[index] !== null) row[layout.names[index] as string] = rowValues[index] as SqlValue;
      }
      yield row;
    }
  } finally {
    budget?.spend(cursor.rowsRead);
  }
}

/** A row to copy. A wide one that is built name by name becomes a hash table, which is slower and ten times as large. */
export function createNullRow(names: string[]): Record<string, null> {
  return Object.fromEntries(names.map((name) => [name, null]));
}

function getResultLayout(query: string, cursor: { columnNames: string[] }): ResultLayout {
  let layout = resultLayouts.get(query);
  if (!layout) {
    const names = cursor.columnNames;
    layout = { names, nullRow: createNullRow(names) };
    resultLayouts.set(query, layout);
  }
  return layout;
}

import { getTableName } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Row } from "../../protocol/diff.ts";
import type { ViewMark } from "../../protocol/views.ts";

/** A row's net change. A soft deletion is a removal whose row still has an `after`. */
export interface MarkedChange<Values = Row> {
  mark: NonNullable<ViewMark>;
  before?: Values;
  after?: Values;
}

/** What a run has changed, without bookkeeping. */
export class ChangeMarks {
  readonly #loadChanges: (physicalTableName: string) => MarkedChange[];
  readonly #changesByTable = new Map<string, MarkedChange[]>();
  readonly #marksByColumn = new Map<SQLiteColumn, Map<unknown, ViewMark>>();

  constructor(loadChanges: (physicalTableName: string) => MarkedChange[]) {
    this.#loadChanges = loadChanges;
  }

  list<Source extends SQLiteTable>(table: Source): MarkedChange<Source["$inferSelect"]>[] {
    return this.#changesByTable.getOrInsertComputed(getTableName(table), this.#loadChanges);
  }

  /** Returns the rows that are no longer in `table`, so that a view can show where they were. */
  listDeleted<Source extends SQLiteTable>(table: Source): Source["$inferSelect"][] {
    return this.list(table).flatMap(({ before, after }) => (before && !after ? [before] : []));
  }

  /**
   * Returns the mark of the row whose `keyColumn` is `id`. A row that is itself unchanged is "changed" if a changed row
   * has or had `id` in one of `referencingColumns`.
   *
   * @example
   * marks.get(issue.id, issues.id, comments.issue_id, issueLabels.issue_id);
   */
  get(id: unknown, keyColumn: SQLiteColumn, ...referencingColumns: SQLiteColumn[]): ViewMark {
    return this.#getIndex(keyColumn).get(id) ?? this.getReferenced(id, ...referencingColumns);
  }

  /** Returns "changed" if a changed row has or had `id` in one of `columns`. */
  getReferenced(id: unknown, ...columns: SQLiteColumn[]): ViewMark {
    return columns.some((column) => this.#getIndex(column).has(id)) ? "changed" : undefined;
  }

  /** Returns the values that changed rows have or had in `columns`. */
  listValues(...columns: SQLiteColumn[]): unknown[] {
    return [...new Set(columns.flatMap((column) => [...this.#getIndex(column).keys()]))];
  }

  #getIndex(column: SQLiteColumn): Map<unknown, ViewMark> {
    return this.#marksByColumn.getOrInsertComputed(column, ({ table, name }) => {
      const entries = this.list(table as SQLiteTable).flatMap(({ mark, before, after }) =>
        [before, after].flatMap((row) => (row && row[name] !== null ? [[row[name], mark] as const] : [])),
      );
      return new Map(entries);
    });
  }
}

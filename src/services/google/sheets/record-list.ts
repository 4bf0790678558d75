import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Store } from "../../../service-kit/store.ts";
import { getChangedColumns, isEmpty } from "../common/patch.ts";

type SpreadsheetTable = SQLiteTable & { $inferSelect: { spreadsheet_id: string; id: string | number } };

/** A spreadsheet's records in one table: read on first use, edited in memory, and written by `save`. */
export class RecordList<Table extends SpreadsheetTable, Item extends Table["$inferSelect"] = Table["$inferSelect"]> {
  readonly #table: Table;
  readonly #spreadsheetId: string;
  readonly #store: Store | undefined;
  #items: Item[] | undefined;
  #savedItems = new Map<string | number, Item>();

  constructor(table: Table, spreadsheetId: string, store: Store | undefined) {
    this.#table = table;
    this.#spreadsheetId = spreadsheetId;
    this.#store = store;
  }

  /** Assign to an item's columns, and never mutate a JSON value: `save` compares shallow copies. */
  get items(): Item[] {
    if (!this.#items) {
      this.#items = (this.#store?.select(this.#table, "WHERE spreadsheet_id = ?", this.#spreadsheetId) ?? []) as Item[];
      this.#takeSnapshot();
    }
    return this.#items;
  }

  removeItems(shouldRemove: (item: Item) => boolean): Item[] {
    const { removed = [], kept = [] } = Object.groupBy(this.items, (item) => (shouldRemove(item) ? "removed" : "kept"));
    this.#items = kept;
    return removed;
  }

  save(): void {
    if (!this.#items || !this.#store) return;
    const getKey = (id: Item["id"]) => ({ spreadsheet_id: this.#spreadsheetId, id }) as Partial<Item>;
    const ids = new Set(this.#items.map(({ id }) => id));
    for (const id of this.#savedItems.keys()) if (!ids.has(id)) this.#store.delete(this.#table, getKey(id));
    for (const item of this.#items) {
      const saved = this.#savedItems.get(item.id);
      const changes = saved && getChangedColumns(saved, item);
      if (!changes) this.#store.insert(this.#table, item as Table["$inferInsert"]);
      else if (!isEmpty(changes)) this.#store.update(this.#table, getKey(item.id), changes);
    }
    this.#takeSnapshot();
  }

  #takeSnapshot(): void {
    this.#savedItems = new Map(this.#items?.map((item) => [item.id, { ...item }]));
  }
}

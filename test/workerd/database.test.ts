import { index, integer } from "drizzle-orm/sqlite-core";
import { expect, test } from "vitest";
import { createTableFactory, describeTable } from "../../src/service-kit/tables.ts";
import { openDatabase, withStorage } from "./support.ts";

const createTable = createTableFactory("slack");
const items = createTable("items", { id: integer().primaryKey(), rank: integer() }, (t) => [index("rank").on(t.rank)]);
const notes = createTable("notes", { id: integer().primaryKey() });
const tables = [describeTable(items, { deferredIndexes: ["rank"] }), describeTable(notes)];
const createRows = (count) => Array.from({ length: count }, (_, id) => ({ id, rank: -id }));

const listSchemaNames = ({ sql }) =>
  [...sql.exec("SELECT name FROM sqlite_master WHERE name LIKE 'slack%'").raw()].flat();

test("a deferred index is created once the template or writes make the table large", async () => {
  const countRowsRead = (seededCount, writtenCount) =>
    withStorage((storage) => {
      const { database, changeLog, store } = openDatabase(storage, tables, { items: createRows(seededCount) });
      for (const row of createRows(seededCount + writtenCount).slice(seededCount)) {
        const { position } = changeLog;
        store.insert(items, row);
        changeLog.commit(position, "agent", Infinity);
      }
      const cursor = database.exec("SELECT id FROM slack_items WHERE rank = -7");
      expect(cursor.toArray()).toEqual([{ id: 7 }]);
      return cursor.rowsRead;
    });
  expect(await countRowsRead(20, 10)).toBe(30);
  expect(await countRowsRead(500, 0)).toBeLessThan(3);
  expect(await countRowsRead(20, 500)).toBeLessThan(3);
});

test("a table is created by its first statement, and a trigger by the first statement that fires it", () =>
  withStorage((storage) => {
    const { store } = openDatabase(storage, tables, { items: createRows(3) });
    expect(listSchemaNames(storage)).toEqual([]);
    expect(store.count(items)).toBe(3);
    expect(listSchemaNames(storage)).toEqual(["slack_items"]);
    store.delete(items, { id: 1 });
    expect(listSchemaNames(storage)).toEqual(["slack_items", "slack_items_on_DELETE"]);
  }));

test.each([
  "INSERT INTO slack_items VALUES (1, 5) ON CONFLICT DO UPDATE SET rank = 5",
  "with one as (select 1 as id) update or ignore slack_items set rank = 5 where id in one",
  'UPDATE\n "slack_items" SET rank = 5 WHERE id = 1 RETURNING id',
])("the first write is logged, also after a rollback of its trigger: %s", (statement) =>
  withStorage((storage) => {
    const { database, changeLog, store } = openDatabase(storage, tables, { items: createRows(3) });
    const writeAndThrow = () => {
      store.query(statement);
      throw new Error("rollback");
    };
    expect(() => database.runInTransaction(writeAndThrow)).toThrow("rollback");
    store.query(statement);
    expect(changeLog.computeDiff(0).updates).toMatchObject([{ before: { rank: -1 }, after: { rank: 5 } }]);
  }),
);

test("a transaction that needs an unloaded table is repeated, even if its handler catches the error", () =>
  withStorage(async (storage) => {
    const { database, changeLog, store } = openDatabase(storage, tables, { items: createRows(2500) }, false);
    const insertAndCount = (id) => {
      store.insert(notes, { id });
      try {
        return store.count(items);
      } catch {
        return -1;
      }
    };
    const call = (id) => database.retryAfterLoading(() => database.runInTransaction(() => insertAndCount(id)));
    expect(await Promise.all([call(1), call(2)])).toEqual([2500, 2500]);
    expect(changeLog.computeDiff(0).inserts.map(({ id }) => id)).toEqual([1, 2]);
  }));

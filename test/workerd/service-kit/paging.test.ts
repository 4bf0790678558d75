import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { integer, real, text } from "drizzle-orm/sqlite-core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { buildKeysetCondition, buildOrderBy, encodeCursor, selectPage } from "../../../src/service-kit/paging.ts";
import { Store } from "../../../src/service-kit/store.ts";
import { createTableFactory } from "../../../src/service-kit/tables.ts";

const items = createTableFactory("slack")("items", { id: integer().primaryKey(), name: text(), score: real() });
const baseQuery = { listName: "items", limit: 3, createCursorError: () => new Error("invalid cursor") };

function withStore(rowCount, callback) {
  return runInDurableObject(env.SCRATCH.get(env.SCRATCH.newUniqueId()), (_, { storage: { sql } }) => {
    sql.exec("CREATE TABLE slack_items (id INTEGER PRIMARY KEY, name TEXT, score REAL)");
    sql.exec("CREATE INDEX by_name ON slack_items (name, id)");
    const store = new Store(sql);
    for (let id = 0; id < rowCount; id++)
      store.insert(items, { id, name: ["a", "é", "5"][id % 3], score: (id % 4) / 3 });
    return callback(store, sql);
  });
}

test("pages concatenate to the whole list, for any directions and page size", () =>
  withStore(30, (store) => {
    const directions = fc.tuple(fc.boolean(), fc.boolean(), fc.boolean());
    const property = fc.property(directions, fc.integer({ min: 1, max: 31 }), (descending, limit) => {
      const sortKeys = ["name", "score", "id"].map((expression, index) => ({
        expression,
        descending: descending[index],
      }));
      const rows = [];
      let cursor: string | undefined;
      do {
        const page = selectPage(store, items, { ...baseQuery, where: "id <> ?", values: [7], sortKeys, limit, cursor });
        expect(page.rows).not.toHaveLength(0);
        rows.push(...page.rows);
        cursor = page.nextCursor;
      } while (cursor);
      expect(rows).toEqual(store.select(items, `WHERE id <> 7 ORDER BY ${buildOrderBy(sortKeys)}`));
    });
    return fc.assert(property, { seed: 1, numRuns: 60 });
  }));

test("a cursor stays valid after its row is deleted", () =>
  withStore(9, (store) => {
    const query = { ...baseQuery, sortKeys: [{ expression: "id" }] };
    const cursor = selectPage(store, items, query).nextCursor;
    store.delete(items, { id: 2 });
    expect(selectPage(store, items, { ...query, cursor }).rows.map(({ id }) => id)).toEqual([3, 4, 5]);
  }));

test("rejects a malformed cursor and the cursor of another list", () =>
  withStore(1, (store) => {
    const cursors = [["other", 1], ["items"], ["items", 1, 2], ["items", {}]].map(encodeCursor);
    for (const cursor of ["!", ...cursors]) {
      const query = { ...baseQuery, sortKeys: [{ expression: "id" }], cursor };
      expect(() => selectPage(store, items, query)).toThrow("invalid cursor");
    }
  }));

test("the keyset condition seeks in an index", () =>
  withStore(300, (_, sql) => {
    const sortKeys = [{ expression: "name" }, { expression: "id" }];
    const condition = buildKeysetCondition(sortKeys, ["é", 0], () => "?");
    const cursor = sql.exec(`SELECT id FROM slack_items WHERE ${condition} ORDER BY name, id LIMIT 2`, "é", 0);
    expect(cursor.toArray()).toEqual([{ id: 1 }, { id: 4 }]);
    expect(cursor.rowsRead).toBeLessThan(5);
  }));

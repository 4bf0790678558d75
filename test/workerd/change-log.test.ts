import { integer, primaryKey, real, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { booleanColumn, createTableFactory, describeTable, jsonColumn } from "../../src/service-kit/tables.ts";
import { openDatabase, withStorage } from "./support.ts";

const table = createTableFactory("slack");
const values = {
  label: text(),
  amount: real(),
  count: integer(),
  done: booleanColumn(),
  data: jsonColumn(),
  hidden: integer(),
};
const items = table("items", { id: text().primaryKey(), code: text(), ...values }, (t) => [
  uniqueIndex("code").on(t.code),
]);
const links = table("links", { id: text().notNull(), rank: integer().notNull(), ...values }, (t) => [
  primaryKey({ columns: [t.id, t.rank] }),
]);
const sources = { items, links };
const tables = [describeTable(items, { internal: ["hidden"] }), describeTable(links, { internal: ["hidden"] })];

const id = fc.constantFrom("a", "b", "5", "é", "a\0b", "c\ud800", "c\udc00");
const valueArbitraries = {
  label: fc.option(fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("5", "true", "null"))),
  // SQLite stores -0 as 0.
  amount: fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0)),
  count: fc.option(fc.maxSafeInteger()),
  done: fc.option(fc.boolean()),
  data: fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value))),
  hidden: fc.option(fc.nat(3)),
};
const keys = { items: { id }, links: { id, rank: fc.nat(1) } };
const extras = { items: { code: fc.option(fc.constantFrom("x", "y", "z")) }, links: {} };
const plain = { noNullPrototype: true };

const createRowArbitrary = (name) => fc.record({ ...keys[name], ...extras[name], ...valueArbitraries }, plain);
const createWriteArbitrary = (name) =>
  fc.record({
    name: fc.constant(name),
    kind: fc.constantFrom("insert", "update", "update", "delete"),
    key: fc.record(keys[name], plain),
    row: createRowArbitrary(name),
    // A patch may hold key columns, which moves the row.
    patch: fc.record({ ...keys[name], ...extras[name], ...valueArbitraries }, { requiredKeys: [], ...plain }),
  });
const requests = fc.array(
  fc.array(fc.oneof(createWriteArbitrary("items"), createWriteArbitrary("links")), { maxLength: 5 }),
  { maxLength: 8 },
);
// A template's text is well-formed once it has been checked.
const createSeedRowArbitrary = (name) => createRowArbitrary(name).map((row) => ({ ...row, id: row.id.toWellFormed() }));
const seeds = fc.record({
  items: fc
    .uniqueArray(createSeedRowArbitrary("items"), { selector: (row) => row.id })
    .map((rows) => rows.map((row, index) => ({ ...row, code: ["x", "y"][index] ?? null }))),
  links: fc.uniqueArray(createSeedRowArbitrary("links"), { selector: (row) => `${row.id} ${row.rank}` }),
});

const getKey = (name, row) => Object.fromEntries(Object.keys(keys[name]).map((column) => [column, row[column]]));

function apply(store, { name, kind, key, row, patch }) {
  try {
    if (kind === "insert")
      expect(store.insert(sources[name], row)).toEqual(store.get(sources[name], getKey(name, row)));
    else if (kind === "update") store.update(sources[name], key, patch);
    else store.delete(sources[name], key);
  } catch (error) {
    if (!/UNIQUE/.test(error.message)) throw error;
  }
}

const dump = (store) => ({ items: store.all(items), links: store.all(links) });

/** Compares every row of two dumps. */
function naiveDiff(before, after) {
  const diff = { inserts: [], updates: [], deletes: [] };
  for (const __table__ of ["items", "links"]) {
    const byKey = (rows) => new Map(rows.map(({ hidden: _, ...row }) => [`${row.id}\0\0${row.rank}`, row]));
    const [old, now] = [byKey(before[__table__]), byKey(after[__table__])];
    for (const key of [...new Set([...old.keys(), ...now.keys()])].sort()) {
      if (!old.has(key)) diff.inserts.push({ __table__, ...now.get(key) });
      else if (!now.has(key)) diff.deletes.push({ __table__, ...old.get(key) });
      else if (canonical(old.get(key)) !== canonical(now.get(key)))
        diff.updates.push({ __table__, before: old.get(key), after: now.get(key) });
    }
  }
  return diff;
}

const canonical = (value) =>
  JSON.stringify(value, (_, item) =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );

/** Loads the seed, plays the requests, and gives `check` the snapshot taken before each. Nothing stays stored. */
function play(storage, seed, writes, check) {
  const rollback = new Error("rollback");
  let result;
  try {
    storage.transactionSync(() => {
      const { changeLog, store } = openDatabase(storage, tables, seed);
      const snapshots = [{ position: 0, rows: dump(store) }];
      for (const request of writes) {
        const { position } = changeLog;
        for (const write of request) apply(store, write);
        const { changes = [] } = changeLog.commit(position, `user:${snapshots.length}`, Infinity) ?? {};
        const expected = naiveDiff(snapshots.at(-1).rows, dump(store));
        expect(changes.length).toBe(expected.inserts.length + expected.updates.length + expected.deletes.length);
        snapshots.push({ position: changeLog.position, rows: dump(store) });
      }
      result = check({ changeLog, store, snapshots });
      throw rollback;
    });
  } catch (error) {
    if (error !== rollback) throw error;
  }
  return result;
}

const assertProperty = (check) =>
  withStorage(async (storage) => {
    await fc.assert(
      fc.property(seeds, requests, fc.nat(), (seed, writes, pick) => void check(storage, seed, writes, pick)),
      { seed: 2027, numRuns: 150 },
    );
  });

test("a diff since any snapshot equals a comparison of every row", () =>
  assertProperty((storage, seed, writes) =>
    play(storage, seed, writes, ({ changeLog, store, snapshots }) => {
      for (const { position, rows } of snapshots)
        expect(changeLog.computeDiff(position)).toEqual(naiveDiff(rows, dump(store)));
    }),
  ));

test("undo restores the template exactly, and leaves no history", () =>
  assertProperty((storage, seed, writes) =>
    play(storage, seed, writes, ({ changeLog, store, snapshots }) => {
      expect(naiveDiff(seed, snapshots[0].rows)).toEqual({ inserts: [], updates: [], deletes: [] });
      changeLog.truncate(0);
      expect(dump(store)).toEqual(snapshots[0].rows);
      expect([...changeLog.readEntries(0)]).toEqual([]);
    }),
  ));

test("a revert that keeps history leaves every snapshot valid, later ones too", () =>
  assertProperty((storage, seed, writes, pick) =>
    play(storage, seed, writes, ({ changeLog, store, snapshots }) => {
      for (const target of [snapshots[pick % snapshots.length], snapshots.at(-1)]) {
        changeLog.revertTo(target.position, Infinity);
        expect(dump(store)).toEqual(target.rows);
        for (const { position, rows } of snapshots)
          expect(changeLog.computeDiff(position)).toEqual(naiveDiff(rows, target.rows));
      }
    }),
  ));

test("a fork has its parent's rows and snapshots, and undoes to the template", () =>
  assertProperty((storage, seed, writes) => {
    const parent = play(storage, seed, writes, ({ changeLog, snapshots }) => ({
      snapshots,
      history: JSON.stringify([...changeLog.readEntries(0)]),
    }));
    play(storage, seed, [], ({ changeLog, store, snapshots }) => {
      changeLog.replay(JSON.parse(parent.history));
      expect(JSON.stringify([...changeLog.readEntries(0)])).toBe(parent.history);
      const present = parent.snapshots.at(-1).rows;
      expect(dump(store)).toEqual(present);
      for (const { position, rows } of parent.snapshots)
        expect(changeLog.computeDiff(position)).toEqual(naiveDiff(rows, present));
      changeLog.truncate(0);
      expect(dump(store)).toEqual(snapshots[0].rows);
    });
  }));

test("each transaction keeps its actor, and a revert is the platform's", () =>
  withStorage((storage) => {
    const { changeLog, store } = openDatabase(storage, tables, {});
    for (const actor of ["agent", "system", "user:U1"]) {
      const { position } = changeLog;
      store.insert(items, { id: actor });
      changeLog.commit(position, actor, Infinity);
    }
    changeLog.revertTo(0, Infinity);
    const summaries = [...changeLog.readTransactions(0)].map(({ actor, tables }) => [actor, tables[0].changes.length]);
    expect(summaries).toEqual([
      ["agent", 1],
      ["system", 1],
      ["user:U1", 1],
      ["platform", 3],
    ]);
  }));

test("a revert that cannot find a row fails, rather than leave it for the next environment", () =>
  withStorage((storage) => {
    const { changeLog, database } = openDatabase(storage, tables, {});
    database.exec("INSERT INTO slack_items (id) VALUES (CAST(x'ff' AS TEXT))");
    expect(() => changeLog.truncate(0)).toThrow("no row has primary key");
  }));

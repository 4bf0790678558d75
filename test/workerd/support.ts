import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { ChangeLog } from "../../src/environment/change-log/change-log.ts";
import { Database } from "../../src/environment/change-log/database.ts";
import { Schema } from "../../src/environment/change-log/schema.ts";
import { Store } from "../../src/service-kit/store.ts";

/** Calls `callback` with the storage of a new Durable Object. */
export const withStorage = (callback) =>
  runInDurableObject(env.SCRATCH.get(env.SCRATCH.newUniqueId()), (_, { storage }) => callback(storage));

/** Opens `tables` on `storage`. Each gets its rows from `seed` on first use, synchronously unless `isCached` is false. */
export function openDatabase(storage, tables, seed, isCached = true) {
  const getRows = ({ name }) => seed[name] ?? [];
  const templateRows = {
    getCached: (table) => (isCached ? getRows(table) : undefined),
    read: async (table) => getRows(table),
  };
  const database = new Database(storage, new Schema(tables, []), templateRows);
  return { database, changeLog: new ChangeLog(database), store: new Store(database) };
}

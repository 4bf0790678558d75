import { lte, sql } from "drizzle-orm";
import type { Database, Statement } from "./database.ts";
import type { ObjectStore } from "./object-store.ts";
import { garbage } from "./schema.ts";

/** R2 deletes at most this many keys in one call. */
const KEYS_PER_DELETE = 1000;
/** An object is written before the row that references it, so a recent one may not be an orphan. */
const MIN_ORPHAN_AGE_MS = 3600 * 1000;
const CATALOGUE_KEY = /^(files|results|templates)\//;

/**
 * Deletes the R2 objects that no row references. Triggers queue an object's key in the `garbage` table, in the
 * transaction that removes its last reference, so a retry or a crash neither leaks it nor deletes it early.
 */
export class GarbageCollector {
  readonly #database: Database;
  readonly #store: ObjectStore;

  constructor(database: Database, store: ObjectStore) {
    this.#database = database;
    this.#store = store;
  }

  /** Runs statements that may remove references as one transaction, and then deletes the queued objects. */
  async commitAndCollect(statements: Statement[]): Promise<void> {
    const [first, ...rest] = statements;
    if (!first) return;
    const selectQueued = this.#database.select().from(garbage).orderBy(garbage.id).limit(KEYS_PER_DELETE);
    let queued = (await this.#database.batch([first, ...rest, selectQueued])).at(-1) as Awaited<typeof selectQueued>;
    try {
      for (let last = queued.at(-1); last; last = queued.at(-1)) {
        await this.#store.delete(queued.map(({ key }) => key));
        const dequeue = this.#database.delete(garbage).where(lte(garbage.id, last.id));
        [, queued] = await this.#database.batch([dequeue, selectQueued]);
      }
    } catch (error) {
      // The statements are committed, and the next call deletes what is still queued.
      console.error(error);
    }
  }

  /** Scans one page of the bucket for objects whose row was never committed, and deletes them unless `dryRun`. */
  async deleteOrphans(
    cursor: string | undefined,
    dryRun: boolean,
  ): Promise<{ objectCount: number; byteCount: number; nextCursor: string | null }> {
    const page = await this.#store.list(cursor);
    const candidates = page.objects.filter(
      ({ key, uploaded }) => CATALOGUE_KEY.test(key) && uploaded.getTime() < Date.now() - MIN_ORPHAN_AGE_MS,
    );
    const orphans = await this.#database.all<{ key: string; size: number }>(sql`
      SELECT candidate.key, candidate.value AS size
      FROM json_each(${JSON.stringify(Object.fromEntries(candidates.map(({ key, size }) => [key, size])))}) AS candidate
      WHERE NOT EXISTS (SELECT 1 FROM holds WHERE holds.key = candidate.key)
        AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.pack = candidate.key)
        AND NOT EXISTS (SELECT 1 FROM templates WHERE templates.id = replace(candidate.key, 'templates/', ''))`);
    if (!dryRun) await this.#store.delete(orphans.map(({ key }) => key));
    return {
      objectCount: orphans.length,
      byteCount: orphans.reduce((sum, { size }) => sum + size, 0),
      nextCursor: page.truncated ? page.cursor : null,
    };
  }
}

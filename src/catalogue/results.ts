import { and, desc, eq, isNotNull, lt, ne, sql } from "drizzle-orm";
import { HttpError } from "../protocol/http-error.ts";
import type { RunResult, RunSummary } from "../protocol/runs.ts";
import { buildRowSelects, type Database, FORMAT, isInList, type Statement } from "./database.ts";
import type { GarbageCollector } from "./garbage.ts";
import type { ObjectStore } from "./object-store.ts";
import { createPage, encodePosition, type Page, type PageQuery } from "./pages.ts";
import { runs } from "./schema.ts";

/** A run as its Durable Object flushes it. */
export interface RunUpdate {
  summary: RunSummary;
  position: string;
  /** The whole result as JSON, if there is a new one. */
  result?: Uint8Array;
}

/** Runs and their results. D1 stores only summaries, since whole results would fill its 10 GB in a day of training. */
export class Results {
  readonly #database: Database;
  readonly #store: ObjectStore;
  readonly #garbage: GarbageCollector;

  constructor(database: Database, store: ObjectStore, garbage: GarbageCollector) {
    this.#database = database;
    this.#store = store;
    this.#garbage = garbage;
  }

  /** Writes the results to R2, and returns the statements that reference them, for `commitAndCollect`. */
  async prepareUpserts(owner: string, updates: RunUpdate[]): Promise<Statement[]> {
    const locations = new Map<string, Pick<typeof runs.$inferInsert, "pack" | "offset" | "length">>();
    for (const group of await this.#groupIntoPacks(updates)) {
      const pack = `results/${crypto.randomUUID()}`;
      await this.#store.put(pack, Buffer.concat(group.map(({ result }) => result)));
      let offset = 0;
      for (const { runId, result } of group) {
        locations.set(runId, { pack, offset, length: result.length });
        offset += result.length;
      }
    }
    const rows = updates.map(({ summary, position }) => {
      const { runId: id, environmentId, testId, status } = summary;
      return { id, format: FORMAT, owner, position, environmentId, testId, status, summary, ...locations.get(id) };
    });
    const set = {
      status: sql`excluded.status`,
      summary: sql`excluded.summary`,
      pack: sql`coalesce(excluded.pack, pack)`,
      offset: sql`coalesce(excluded."offset", "offset")`,
      length: sql`coalesce(excluded.length, length)`,
    };
    return buildRowSelects(runs, rows).map((select) =>
      this.#database.insert(runs).select(select).onConflictDoUpdate({ target: runs.id, set }),
    );
  }

  /**
   * First results share one R2 object, which saves writes. A result that replaces another gets its own, so that the
   * next replacement can delete it. A run therefore leaves at most one outdated result in R2.
   */
  async #groupIntoPacks(updates: RunUpdate[]): Promise<{ runId: string; result: Uint8Array }[][]> {
    const results = updates.flatMap(({ summary: { runId }, result }) => (result ? [{ runId, result }] : []));
    if (results.length <= 1) return results.map((result) => [result]);
    const stored = await this.#database
      .select({ id: runs.id })
      .from(runs)
      .where(
        and(
          isInList(
            runs.id,
            results.map(({ runId }) => runId),
          ),
          isNotNull(runs.pack),
        ),
      );
    const replacedIds = new Set(stored.map(({ id }) => id));
    return [...Map.groupBy(results, ({ runId }) => (replacedIds.has(runId) ? runId : "shared")).values()];
  }

  /** A run's stored result, with the fields that a migration has added to its summary. */
  async read<Result>(owner: string, runId: string): Promise<Result | RunResult> {
    for (let missingPack: string | undefined; ;) {
      const { pack, offset, length, summary } = await this.get(owner, runId);
      if (pack === null) return createUngradedResult(summary);
      if (pack === missingPack) throw new Error(`R2 has no object ${pack} for the result of run ${runId}`);
      const object = await this.#store.get(pack, { offset: offset ?? 0, length: length ?? 0 });
      if (object) return { ...summary, ...(await object.json<Result>()) };
      // The result may have been replaced or deleted since its row was read.
      missingPack = pack;
    }
  }

  async get(owner: string, runId: string): Promise<typeof runs.$inferSelect> {
    const run = await this.#database.select().from(runs).where(eq(runs.id, runId)).get();
    if (!run) throw new HttpError(404, `run not found: ${runId}`);
    if (run.owner !== owner) throw new HttpError(403, "unauthorized");
    return run;
  }

  /** Deletes those of `runIds` that belong to `owner`. Their Durable Objects must no longer have them. */
  delete(owner: string, runIds: string[]): Promise<void> {
    const statement = this.#database.delete(runs).where(and(isInList(runs.id, runIds), sql`+${runs.owner} = ${owner}`));
    return this.#garbage.commitAndCollect([statement]);
  }

  /** The ids of runs that started before the time `before` and whose environment has ended, newest first. */
  async listPrunable(
    owner: string,
    query: PageQuery & { before: string; status?: RunSummary["status"] },
  ): Promise<Page<string>> {
    const rows = await this.#database
      .select({ item: runs.id, position: runs.position })
      .from(runs)
      .where(
        and(
          eq(runs.owner, owner),
          lt(runs.position, encodePosition(query.before, 0, 0)),
          query.cursor ? lt(runs.position, query.cursor) : undefined,
          query.status && eq(runs.status, query.status),
          ne(runs.status, "running"),
          sql`${runs.environmentId} NOT IN (
            SELECT environment ->> 'environmentId' FROM objects WHERE owner = ${owner} AND position IS NOT NULL)`,
        ),
      )
      .orderBy(desc(runs.position))
      .limit(query.limit + 1);
    return createPage(rows, query);
  }
}

/** The result of a run that has not been evaluated. */
export function createUngradedResult(summary: RunSummary): RunResult {
  return {
    ...summary,
    prompt: null,
    expectedOutput: null,
    answer: null,
    rewardBreakdown: null,
    attempts: [],
    transientEffects: [],
    failures: [],
    assertions: [],
    sideEffects: null,
    diff: null,
    requests: [],
  };
}

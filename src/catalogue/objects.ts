import { and, desc, eq, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import type { RunnableQuery } from "drizzle-orm/runnable-query";
import type { EnvironmentInfo } from "../protocol/environments.ts";
import type { ServiceName } from "../protocol/services.ts";
import type { Database, Statement } from "./database.ts";
import { createPage, type Page, type PageQuery } from "./pages.ts";
import { expiredEnvironments, objects } from "./schema.ts";

/** Longer than it takes to load a template into a new object. */
const ALLOCATION_TIMEOUT_MS = 5 * 60 * 1000;

/** An environment that expired before this many others is reported as deleted. */
const MAX_EXPIRED_IDS = 100_000;

/** The registry of Durable Objects, and therefore of live environments. */
export class Objects {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /**
   * Reserves an idle object that has the templates `poolKey`, or else registers a new one, in one transaction.
   * Undefined if there is no idle one and `owner` has `limit` objects. Concurrent callers get different objects.
   */
  async acquire(
    owner: string,
    poolKey: string,
    limit: number,
  ): Promise<{ objectNumber: number; isNew: boolean } | undefined> {
    // A retry finds the row of the first attempt by this id.
    const allocationId = crypto.randomUUID();
    const isAllocated = sql`EXISTS (SELECT 1 FROM objects WHERE allocationId = ${allocationId})`;
    const idle = selectIdleObject(owner, poolKey);
    const row = sql`
      SELECT NULL, ${owner}, ${poolKey}, true, ${Date.now()}, NULL, NULL, ${allocationId}
      WHERE ${isAllocated} OR NOT EXISTS (${idle})
        AND coalesce((SELECT count FROM objectCounts WHERE owner = ${owner}), 0) < ${limit}`;
    const [[allocated], [reserved]] = await this.#database.batch([
      this.#database
        .insert(objects)
        .select(row)
        .onConflictDoUpdate({ target: objects.allocationId, set: { allocationId } })
        .returning({ objectNumber: objects.objectNumber }),
      this.#buildReserveStatement(sql`${objects.objectNumber} = (${idle}) AND NOT ${isAllocated}`),
    ]);
    return allocated ? { ...allocated, isNew: true } : reserved && { ...reserved, isNew: false };
  }

  /** Reserves an idle object, whatever its templates. */
  async reserveIdle(owner: string): Promise<number | undefined> {
    const [reserved] = await this.#buildReserveStatement(sql`${objects.objectNumber} = (${selectIdleObject(owner)})`);
    return reserved?.objectNumber;
  }

  /** A retry may reserve a second object. The unused reservation ends with that object's next flush. */
  #buildReserveStatement(
    where: SQL,
  ): RunnableQuery<{ objectNumber: number }[], "sqlite"> & PromiseLike<{ objectNumber: number }[]> {
    return this.#database
      .update(objects)
      .set({ pending: true })
      .where(where)
      .returning({ objectNumber: objects.objectNumber });
  }

  async findOwner(objectNumber: number): Promise<string | undefined> {
    return (
      await this.#database
        .select({ owner: objects.owner })
        .from(objects)
        .where(eq(objects.objectNumber, objectNumber))
        .get()
    )?.owner;
  }

  async markPending(objectNumber: number): Promise<void> {
    await this.#database.update(objects).set({ pending: true }).where(eq(objects.objectNumber, objectNumber));
  }

  async listPending(owner: string): Promise<number[]> {
    const rows = await this.#database
      .select({ objectNumber: objects.objectNumber })
      .from(objects)
      .where(and(eq(objects.owner, owner), eq(objects.pending, true)));
    return rows.map(({ objectNumber }) => objectNumber);
  }

  /** For every object, a lower bound on the time of its next alarm. */
  async listAlarmTimes(): Promise<[objectNumber: number, time: number][]> {
    const expiresAt = sql<string | null>`${objects.environment} ->> 'expiresAt'`;
    const rows = await this.#database
      .select({ objectNumber: objects.objectNumber, pending: objects.pending, expiresAt })
      .from(objects);
    return rows.map(({ objectNumber, pending, expiresAt }) => [
      objectNumber,
      expiresAt && !pending ? Date.parse(expiresAt) : 0,
    ]);
  }

  /** Records the object's environment, and clears `pending`. */
  buildFlushStatement(objectNumber: number, environment: EnvironmentInfo | null, position: string | null): Statement {
    return this.#database
      .update(objects)
      .set({ pending: false, environment, position })
      .where(eq(objects.objectNumber, objectNumber));
  }

  buildExpiryStatements(environmentId: string): Statement[] {
    const isOld = sql`rowid <= (SELECT max(rowid) FROM ${expiredEnvironments}) - ${MAX_EXPIRED_IDS}`;
    return [
      this.#database.insert(expiredEnvironments).values({ id: environmentId }).onConflictDoNothing(),
      this.#database.delete(expiredEnvironments).where(isOld),
    ];
  }

  async hasExpired(environmentId: string): Promise<boolean> {
    return (await this.#database.$count(expiredEnvironments, eq(expiredEnvironments.id, environmentId))) > 0;
  }

  async remove(objectNumber: number): Promise<void> {
    await this.#database.delete(objects).where(eq(objects.objectNumber, objectNumber));
  }

  /** Removes an object that has no storage, unless its creation may still be in progress. */
  async removeIfAbandoned(objectNumber: number): Promise<void> {
    await this.#database
      .delete(objects)
      .where(and(eq(objects.objectNumber, objectNumber), lt(objects.allocatedAt, Date.now() - ALLOCATION_TIMEOUT_MS)));
  }

  async listEnvironments(owner: string, query: PageQuery & { service?: ServiceName }): Promise<Page<EnvironmentInfo>> {
    const hasService = sql`EXISTS (
      SELECT 1 FROM json_each(${objects.environment}, '$.services') WHERE value ->> 'service' = ${query.service})`;
    const rows = await this.#database
      .select({ item: objects.environment, position: objects.position })
      .from(objects)
      .where(
        and(
          eq(objects.owner, owner),
          query.cursor ? lt(objects.position, query.cursor) : isNotNull(objects.position),
          sql`${objects.environment} ->> 'expiresAt' > ${new Date().toISOString()}`,
          query.service ? hasService : undefined,
        ),
      )
      .orderBy(desc(objects.position))
      .limit(query.limit + 1);
    return createPage(rows as { item: EnvironmentInfo; position: string }[], query);
  }
}

function selectIdleObject(owner: string, poolKey?: string): SQL {
  return sql`
    SELECT slot FROM objects INDEXED BY objects_position
    WHERE owner = ${owner} AND position IS NULL AND NOT pending ${poolKey === undefined ? sql`` : sql`AND pool = ${poolKey}`}
    LIMIT 1`;
}

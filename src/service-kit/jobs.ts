import { getTableName } from "drizzle-orm";
import { getTableConfig, type SQLiteTable, text } from "drizzle-orm/sqlite-core";
import type { Row } from "../protocol/diff.ts";
import type { ServiceContext } from "./service.ts";
import type { Store } from "./store.ts";
import { createTableFactory, describeTable, type Table } from "./tables.ts";
import { fromTimestamp } from "./time.ts";

/**
 * Work that a service does by itself when the clock reaches a row's due time. The rows are the queue, so a handler
 * schedules a job by writing one, and templates, forks and resets need nothing more.
 */
export interface Job<Source extends SQLiteTable = SQLiteTable> {
  table: Source;
  /** A timestamp column, which should be indexed. A row in which it is null is not scheduled. */
  dueColumn: keyof Source["$inferSelect"] & string;
  /** An SQL condition on the row, aliased as `t`, that it must also meet. */
  where?: string;
  /**
   * Must delete the row, move its due time or make `where` false. If it does not, or if it throws, its writes are
   * rolled back, the error is logged, and the row is skipped until its due time changes.
   *
   * @param context Its `now` is the current time, which may be long after `dueTime`.
   * @param dueTime Epoch milliseconds.
   */
  run(context: ServiceContext, row: Source["$inferSelect"], dueTime: number): void;
}

/** Infers the type of a job's row from its table. */
export function defineJob<Source extends SQLiteTable>(job: Job<Source>): Job {
  return job as unknown as Job;
}

interface ScheduledJob {
  job: Job;
  row: Row;
  dueTime: number;
  /** Identifies the job, the row and the due time. */
  key: string;
}

/** Bounds one call of `runDue`. The rest run before the next request. */
const MAX_JOBS_PER_RUN = 10_000;

function createDroppedJobsTable(serviceName: string) {
  return createTableFactory(serviceName)("dropped_jobs", { key: text().primaryKey() });
}

/** Runs a service's jobs in the order of their due times. */
export class JobQueue {
  /** The internal table that lists failed jobs. It is one of the service's tables, so that a reset covers it. */
  readonly table: Table;
  readonly #jobs: Job[];
  readonly #droppedJobs: ReturnType<typeof createDroppedJobsTable>;

  constructor(serviceName: string, jobs: Job[]) {
    this.#jobs = jobs;
    this.#droppedJobs = createDroppedJobsTable(serviceName);
    this.table = describeTable(this.#droppedJobs, { internal: true });
  }

  /** Returns the due time of the next job, in epoch milliseconds, or infinity. */
  getNextTime(store: Store, now: number): number {
    return this.#findNext(store, now)?.dueTime ?? Number.POSITIVE_INFINITY;
  }

  /** Whether a write to the table of that physical name can change the next due time. */
  readsTable(physicalName: string): boolean {
    return this.#jobs.some(({ table, where }) => getTableName(table) === physicalName || where?.includes(physicalName));
  }

  /** @param createContext Called for each job, so that each has its own work budget. */
  runDue(createContext: () => ServiceContext): void {
    for (let count = 0; count < MAX_JOBS_PER_RUN; count += 1) {
      const context = createContext();
      const next = this.#findNext(context.store, context.now);
      if (!next || next.dueTime > context.now) return;
      try {
        context.runInTransaction(() => {
          next.job.run(context, next.row, next.dueTime);
          if (this.#findNext(context.store, context.now)?.key === next.key) throw new Error("the row is still due");
        });
      } catch (error) {
        // If the environment has aborted the whole transaction in order to retry it, this insert throws too.
        createContext().store.insert(this.#droppedJobs, { key: next.key });
        console.error(`Dropped the job ${next.key}:`, error);
      }
    }
  }

  #findNext(store: Store, now: number): ScheduledJob | undefined {
    let earliest: ScheduledJob | undefined;
    for (const [jobIndex, job] of this.#jobs.entries()) {
      const { table, dueColumn, where = "TRUE" } = job;
      const keyColumns = getKeyColumns(table);
      const order = [dueColumn, ...keyColumns].map((name) => `t."${name}"`).join();
      for (const row of store.scan(table, `WHERE t."${dueColumn}" IS NOT NULL AND (${where}) ORDER BY ${order}`)) {
        const dueTime = fromTimestamp(row[dueColumn] as string);
        const key = JSON.stringify([getTableName(table), jobIndex, dueTime, ...keyColumns.map((name) => row[name])]);
        if (dueTime <= now && store.count(this.#droppedJobs, { key }) > 0) continue;
        if (!earliest || dueTime < earliest.dueTime) earliest = { job, row, dueTime, key };
        break;
      }
    }
    return earliest;
  }
}

const keyColumnCache = new WeakMap<SQLiteTable, string[]>();

function getKeyColumns(table: SQLiteTable): string[] {
  return keyColumnCache.getOrInsertComputed(table, () => {
    const { primaryKeys, columns } = getTableConfig(table);
    return (primaryKeys[0]?.columns ?? columns.filter(({ primary }) => primary)).map(({ name }) => name);
  });
}

const MAX_ATTEMPTS = 5;
const INITIAL_BACKOFF_MS = 50;

const OVERLOADED = /overloaded|too many requests|reduce your concurrent request rate/i;
/** The same request would fail again: an SQL error, an invalid value, or an exhausted quota. */
const PERMANENT = /SQLITE_(?!BUSY)|D1_TYPE_ERROR|exceeded maximum|too many (API requests|subrequests)/i;

/** D1 or R2 is unavailable. The flags mean what they mean on the errors of Durable Objects. */
export class StorageUnavailableError extends Error {
  override readonly name = "StorageUnavailableError";
  readonly retryable: boolean;
  readonly overloaded: boolean;

  constructor(cause: unknown, overloaded: boolean) {
    super(`storage is unavailable: ${cause}`, { cause });
    this.retryable = !overloaded;
    this.overloaded = overloaded;
  }
}

/**
 * Retries a D1 or R2 operation after transient errors, with exponential backoff. A failed attempt may have been
 * applied, so `operation` must be idempotent. An overloaded store is not retried, since that would add to its load.
 */
export async function retryOperation<Result>(operation: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await operation();
    } catch (error) {
      if (PERMANENT.test(String(error))) throw error;
      const overloaded = OVERLOADED.test(String(error)) || (error instanceof Error && "overloaded" in error);
      if (overloaded || attempt === MAX_ATTEMPTS) throw new StorageUnavailableError(error, overloaded);
    }
    await scheduler.wait(INITIAL_BACKOFF_MS * 2 ** (attempt - 1) * (0.5 + Math.random()));
  }
}

/** The part of a prepared statement that drizzle uses. */
class RetryingStatement {
  readonly statement: D1PreparedStatement;

  constructor(statement: D1PreparedStatement) {
    this.statement = statement;
  }

  bind(...values: unknown[]): RetryingStatement {
    return new RetryingStatement(this.statement.bind(...values));
  }

  run(): Promise<D1Result> {
    return retryOperation(() => this.statement.run());
  }

  all(): Promise<D1Result> {
    return retryOperation(() => this.statement.all());
  }

  raw(): Promise<unknown[]> {
    return retryOperation(() => this.statement.raw());
  }
}

/** Wraps D1, which retries only reads, so that it retries every statement and batch. Each must be idempotent. */
export function createRetryingDatabase(database: D1Database): D1Database {
  const wrapper = {
    prepare: (query: string) => new RetryingStatement(database.prepare(query)),
    batch: (statements: RetryingStatement[]) =>
      retryOperation(() => database.batch(statements.map(({ statement }) => statement))),
  };
  return wrapper as unknown as D1Database;
}

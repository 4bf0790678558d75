import { CONFIGURED } from "../../catalogue/bindings.ts";
import { createTooLargeError } from "../../protocol/body.ts";
import type { HttpError } from "../../protocol/http-error.ts";
import type { Sql } from "../../service-kit/sql.ts";

/** Reading the database's size costs as much as a write. */
const WRITES_PER_CHECK = 8;

export function createWriteQuotaError(): HttpError {
  return createTooLargeError("what this environment has written", CONFIGURED.maxDataBytes);
}

/** Counts one transaction's writes, and aborts a transaction that is far over the quota before it fills the disk. */
export class WriteQuotaGuard {
  #writeCount = 0;
  #initialSize?: number;
  readonly #sql: Sql;
  readonly #remainingBytes: number;

  constructor(sql: Sql, remainingBytes: number) {
    this.#sql = sql;
    this.#remainingBytes = remainingBytes;
  }

  get hasWrites(): boolean {
    return this.#writeCount > 0;
  }

  recordWrite(): void {
    this.#writeCount += 1;
    if (this.#writeCount % WRITES_PER_CHECK !== 0) return;
    const size = this.#sql.databaseSize;
    this.#initialSize ??= size;
    // The margin covers the growth of tables and indexes. `ChangeLog.commit` checks the exact count.
    if (size - this.#initialSize > this.#remainingBytes + CONFIGURED.maxDataBytes) throw createWriteQuotaError();
  }
}

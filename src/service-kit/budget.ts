import { LIMITS } from "../protocol/limits.ts";

export class BudgetExceededError extends Error {
  override readonly name = "BudgetExceededError";
}

/**
 * Bounds the work of one request, so that it cannot block the other environments of its process. The unit is one row
 * read by SQLite, about a quarter of a microsecond. `Store` charges rows; a service charges its own loops.
 */
export class WorkBudget {
  #spent = 0;
  readonly #limit: number;

  constructor(limit: number = LIMITS.requestWorkUnits) {
    this.#limit = limit;
  }

  get spent(): number {
    return this.#spent;
  }

  /**
   * Charge cached work like fresh work, so that a response never depends on earlier requests.
   *
   * @throws BudgetExceededError once the total exceeds the limit, and on every later call.
   */
  spend(units: number): void {
    this.#spent += units;
    if (this.#spent <= this.#limit) return;
    const limit = this.#limit.toLocaleString("en-US");
    throw new BudgetExceededError(`the request exceeds the work limit of ${limit} rows read; narrow it or split it`);
  }
}

import { HttpError } from "../protocol/http-error.ts";

const MAX_ERRORS = 20;

/** Collects the errors of a seed, so that one response reports them all. */
export class SeedErrors {
  readonly #errors = new Map<string, { message: string; count: number }>();
  readonly #incompleteTables = new Set<string>();

  /** @param key Errors with the same key are reported once, with a count. */
  add(message: string, key = message): void {
    if (this.#errors.size === MAX_ERRORS && !this.#errors.has(key)) {
      throw new HttpError(400, `${this.#format()}\nvalidation stopped after ${MAX_ERRORS} errors`);
    }
    this.#errors.getOrInsert(key, { message, count: 0 }).count += 1;
  }

  /** @param index The row's index, from 0. */
  addRowError(table: string, index: number, column: string | undefined, problem: string): void {
    const location = `table ${table}, row ${index + 1}${column ? `, column ${column}` : ""}`;
    this.add(`${location}: ${problem}`, JSON.stringify([table, column, problem]));
  }

  /** Marks a table some of whose rows could not be read, so that references to them are not reported too. */
  markIncomplete(table: string): void {
    this.#incompleteTables.add(table);
  }

  isIncomplete(table: string): boolean {
    return this.#incompleteTables.has(table);
  }

  throwIfAny(): void {
    if (this.#errors.size > 0) throw new HttpError(400, this.#format());
  }

  #format(): string {
    const lines = Array.from(this.#errors.values(), ({ message, count }) =>
      count > 1 ? `${message} (${count} rows have this error)` : message,
    );
    return lines.join("\n");
  }
}

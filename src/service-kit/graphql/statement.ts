import type { Row } from "../../protocol/diff.ts";
import { BudgetExceededError } from "../budget.ts";
import type { SqlValue } from "../values.ts";
import type { GraphQLContext } from "./context.ts";

/** SQLite accepts 100 parameters. The last one contains all further values, as a JSON array. */
const MAX_DIRECT_PARAMETERS = 99;

/** The work units for compiling and starting a statement, apart from one for every two characters of its text. */
const STATEMENT_COST = 100;

/** The work units for each row read, of which `Store` charges one. These statements evaluate much on wide rows. */
const ROW_COST = 5;

/** Collects the parameters of one SQL statement while its text is built. */
export class Statement<Context extends GraphQLContext = GraphQLContext> {
  readonly context: Context;
  readonly #indexesByValue = new Map<SqlValue, number>();
  #aliasCount = 0;

  constructor(context: Context) {
    this.context = context;
  }

  /** Registers `value` as a parameter, and returns its placeholder, which may be used any number of times. */
  bind(value: SqlValue | boolean): string {
    const sqlValue = typeof value === "boolean" ? Number(value) : value;
    const index = this.#indexesByValue.getOrInsert(sqlValue, this.#indexesByValue.size);
    return index < MAX_DIRECT_PARAMETERS
      ? `?${index + 1}`
      : `(?${MAX_DIRECT_PARAMETERS + 1} ->> ${index - MAX_DIRECT_PARAMETERS})`;
  }

  /** Registers `values` as one parameter, and returns a subquery for the right side of `IN`. */
  bindList(values: unknown[]): string {
    return `(SELECT value FROM json_each(${this.bind(JSON.stringify(values))}))`;
  }

  /** The placeholder of the environment's current time. */
  get now(): string {
    return this.bind(this.context.timestamp);
  }

  /** The placeholder of the acting user's id. */
  get viewer(): string {
    return this.bind(this.context.userId);
  }

  /** Returns a table alias that is unique in this statement. */
  createAlias(): string {
    return `t${++this.#aliasCount}`;
  }

  run<Result = Row>(sql: string): Result[] {
    const { budget } = this.context.service;
    const spentBefore = budget.spent;
    const values = [...this.#indexesByValue.keys()];
    if (values.length > MAX_DIRECT_PARAMETERS) values.push(JSON.stringify(values.splice(MAX_DIRECT_PARAMETERS)));
    // SQLite expects exactly as many values as the highest parameter number in the text.
    while (values.length > 0 && !sql.includes(`?${values.length}`)) values.pop();
    try {
      const rows = this.context.store.query<Result>(sql, ...values);
      budget.spend(STATEMENT_COST + (sql.length >> 1) + (budget.spent - spentBefore) * (ROW_COST - 1));
      return rows;
    } catch (error) {
      if (!/too (large|long|big|many)|stack overflow|recursion limit/i.test(String(error))) throw error;
      throw new BudgetExceededError("the filter or sort is too large for one SQL statement");
    }
  }
}

export const joinAnd = (conditions: string[]): string => joinConditions(conditions, "AND");

/** Like `joinAnd`, returns `TRUE` for an empty list. */
export const joinOr = (conditions: string[]): string => joinConditions(conditions, "OR");

/** Unlike `NOT`, the result is true where `condition` is null. */
export const negate = (condition: string): string => `(${condition}) IS NOT TRUE`;

/** Builds a balanced tree, because SQLite limits the depth of an expression. */
function joinConditions(conditions: string[], operator: string): string {
  if (conditions.length <= 1) return conditions[0] ?? "TRUE";
  const middle = conditions.length >> 1;
  const halves = [conditions.slice(0, middle), conditions.slice(middle)];
  return `(${halves.map((half) => joinConditions(half, operator)).join(` ${operator} `)})`;
}

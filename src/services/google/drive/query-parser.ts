// Parses the `q` parameter of `files.list`, such as `name contains 'plan' and not ('root' in parents)`.
import type { ServiceError } from "../../../service-kit/errors.ts";
import { joinQueries, type Query } from "../../../service-kit/search/index.ts";
import { createInvalidError, locateParameter } from "../common/errors.ts";

/** One comparison. `'x' in parents` has the field `parents`, and `has { key = 'k' and value = 'v' }` has a `key`. */
export interface Comparison {
  field: string;
  /** In lower case. */
  operator: string;
  value: string | boolean;
  key?: string;
}

const MAX_COMPARISONS = 1000;
const MAX_DEPTH = 50;

const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[!<>]?=|\w+|\S/gs;
const OPERATOR = /^(?:[!<>]?=|[<>]|contains|has)$/;

/** Drive says only "Invalid Value". The cause is appended. */
export const createQueryError = (cause: string): ServiceError =>
  createInvalidError(`Invalid Value: ${cause}`, locateParameter("q"));

/** @param compile Converts each comparison to a query, or throws. */
export function parseFileQuery(text: string, compile: (comparison: Comparison) => Query): Query {
  const tokens = (text.match(TOKEN) ?? []).reverse();
  let comparisonCount = 0;

  const createSyntaxError = (expected: string): ServiceError =>
    createQueryError(`expected ${expected}, found ${tokens.at(-1)?.slice(0, 100) ?? "the end of the query"}`);
  const acceptToken = (token: string): boolean => tokens.at(-1)?.toLowerCase() === token && Boolean(tokens.pop());
  const expectTokens = (...expected: string[]): void => {
    for (const token of expected) if (!acceptToken(token)) throw createSyntaxError(token);
  };
  const isAtString = (): boolean => /^['"]./s.test(tokens.at(-1) ?? "");

  function parseString(): string {
    if (!isAtString()) throw createSyntaxError("a quoted string");
    return (tokens.pop() as string).slice(1, -1).replace(/\\(.)/gs, "$1");
  }

  function parseField(): string {
    if (!/^\w/.test(tokens.at(-1) ?? "")) throw createSyntaxError("a field name");
    const field = tokens.pop() as string;
    return acceptToken(".") ? `${field}.${tokens.pop()}` : field;
  }

  function parseComparison(): Comparison {
    if (++comparisonCount > MAX_COMPARISONS) throw createQueryError(`the query has over ${MAX_COMPARISONS} terms`);
    if (isAtString()) {
      const value = parseString();
      expectTokens("in");
      return { field: parseField(), operator: "in", value };
    }
    const field = parseField();
    // Drive also accepts `parents in 'x'`, which gspread sends.
    if (acceptToken("in")) return { field, operator: "in", value: parseString() };
    const operator = tokens.at(-1)?.toLowerCase() ?? "";
    if (!OPERATOR.test(operator)) return { field, operator: "=", value: true };
    tokens.pop();
    if (operator === "has") {
      expectTokens("{", "key", "=");
      const key = parseString();
      expectTokens("and", "value", "=");
      const value = parseString();
      expectTokens("}");
      return { field, operator, key, value };
    }
    return { field, operator, value: acceptToken("true") || (!acceptToken("false") && parseString()) };
  }

  function parseOperand(depth: number): Query {
    if (depth > MAX_DEPTH) throw createQueryError(`the query is nested over ${MAX_DEPTH} levels deep`);
    if (acceptToken("not")) return { type: "not", operand: parseOperand(depth + 1) };
    if (!acceptToken("(")) return compile(parseComparison());
    const query = parseList("or", depth + 1);
    expectTokens(")");
    return query;
  }

  function parseList(type: "and" | "or", depth: number): Query {
    const operands: Query[] = [];
    do operands.push(type === "or" ? parseList("and", depth) : parseOperand(depth));
    while (acceptToken(type));
    return joinQueries(type, operands);
  }

  if (tokens.length === 0) return joinQueries("and", []);
  const query = parseList("or", 0);
  if (tokens.length > 0) throw createSyntaxError("and, or, or the end of the query");
  return query;
}

// Compiles the assertions that are not about rows: `requests` and `answer`.
import type { ColumnShape } from "../../protocol/diff.ts";
import { matchesPrefixPattern } from "../../protocol/patterns.ts";
import type { AnswerInput, RequestAssertionInput } from "../../protocol/spec.ts";
import { suggestName } from "../../protocol/suggest.ts";
import { rejectSpec } from "../limits.ts";
import type { AnswerAssertion, CountRange, RequestAssertion } from "../spec.ts";
import { Table } from "../tables.ts";
import { compileTest, compileWhere } from "./conditions.ts";
import { requireDisplayedText } from "./displayed-text.ts";
import type { Scope } from "./scope.ts";

function createVirtualTable(name: string, columns: Record<string, Partial<ColumnShape>>): Table {
  const defaults = { type: "text" as const, nullable: true, bookkeeping: false, aliases: [] };
  return new Table(name, undefined, {
    primaryKey: [],
    columns: Object.entries(columns).map(([column, shape]) => ({ name: column, ...defaults, ...shape })),
  } as never);
}

const CALLS = createVirtualTable("a request", {
  service: {},
  operation: {},
  method: {},
  path: {},
  status: { type: "integer" },
  refused: { type: "boolean" },
  wrote: { type: "boolean" },
  arguments: { type: "json" },
});

const ANSWER = createVirtualTable("answer", { answer: { markup: "markdown" } }).getColumn("answer", "");

export function compileCountRange(count: CountRange["count"]): CountRange {
  if (typeof count === "number") return { count, min: count, max: count };
  return { count, min: count ? (count.min ?? 0) : 1, max: count?.max ?? Number.POSITIVE_INFINITY };
}

export function compileRequests(
  inputs: RequestAssertionInput[],
  scope: Scope,
  listOperations?: () => string[],
): RequestAssertion[] {
  const operations = inputs.length > 0 ? listOperations?.() : undefined;
  const byId = new Map<string, RequestAssertion>();
  return inputs.map(({ id, operation, where = {}, after, description, weight = 1, expected_count }, index) => {
    const errorPath = `requests[${index}]`;
    if (operations?.some((name) => matchesPrefixPattern(name, operation)) === false) {
      rejectSpec(`${errorPath}.operation`, `no operation is named "${operation}"${suggestName(operation, operations)}`);
    }
    if (after !== undefined && !byId.has(after)) {
      const suggestion = suggestName(after, [...byId.keys()]);
      rejectSpec(`${errorPath}.after`, `no earlier entry of requests has the id "${after}"${suggestion}`);
    }
    if (id && byId.has(id)) rejectSpec(`${errorPath}.id`, `another entry of requests has the id "${id}"`);
    for (const [key, test] of Object.entries(where)) {
      if (Array.isArray(test) || key === "not" || CALLS.findColumn(key.split(".")[0] as string)) continue;
      rejectSpec(
        `${errorPath}.where.${key}`,
        `a request has no field "${key}"; for an argument, write "arguments.${key}"`,
      );
    }
    const assertion = {
      id,
      operation,
      description,
      weight,
      where: compileWhere(where, CALLS, `${errorPath}.where`, scope),
      after: after === undefined ? undefined : byId.get(after),
      ...compileCountRange(expected_count),
    };
    if (id) byId.set(id, assertion);
    return assertion;
  });
}

export function compileAnswer(input: AnswerInput, scope: Scope): AnswerAssertion {
  const options: Exclude<AnswerInput, string> = typeof input === "string" ? { eq: input } : input;
  const { description, weight = 1, optional = false, ...test } = options;
  const conditions = requireDisplayedText(compileTest(test, ANSWER, "answer", scope), ANSWER.table);
  if (conditions.length === 0) rejectSpec("answer", "expected at least one operator");
  return { description, weight, isOptional: optional, conditions };
}

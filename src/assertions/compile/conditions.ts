import type { Row } from "../../protocol/diff.ts";
import { isObject } from "../../protocol/rows.ts";
import type { Operator, ValueTest, Where } from "../../protocol/spec.ts";
import { rejectSpec } from "../limits.ts";
import { buildReferenceCheck, type EvaluationState, type Reference } from "../references.ts";
import type { Field, Table } from "../tables.ts";
import { getDisplayedSource, type RenderedText, renderText } from "../text/visible-text.ts";
import { readPath } from "../values.ts";
import { checkOperandType } from "./column-types.ts";
import { buildExclusiveCheck, type Claims, isExclusiveOperator } from "./exclusive-operators.ts";
import { buildCheck, comparesTimes, includeTimeZone } from "./operators.ts";
import type { Scope } from "./scope.ts";

/** The operators that hold if a text has their operand. */
export const TEXT_SEARCH = /^((i_)?(contains|starts_with|ends_with)|contains_ref|regex)$/;

interface Predicate {
  matches(row: Row, state: EvaluationState): boolean;
  /** Set by `requireDisplayedText`: like `matches`, but hidden text can pass it. */
  matchesStoredText?(row: Row, state: EvaluationState): boolean;
}

/** One operator applied to one field. */
export interface Test extends Predicate {
  kind: "test";
  path: string[];
  operator: Operator;
  operand: unknown;
  isVisibleText: boolean;
  /** Returns the value that is tested. */
  read(row: Row, state: EvaluationState): unknown;
  /** For `only_number` and `only_ids`: returns the other candidates that the row's text states. */
  findRivals?(row: Row, state: EvaluationState): string[];
}

/** Conditions are kept as a tree, and not as one function, so that a failure can name the part that was missed. */
export type Condition =
  | Test
  | (Predicate & { kind: "or" | "not" | "some"; branches: Condition[][] })
  | (Predicate & { kind: "same row"; id: string; tests: Test[] });

export function matchesAll(conditions: Condition[], row: Row, state: EvaluationState): boolean {
  for (const condition of conditions) {
    state.meter.spend(1);
    if (!condition.matches(row, state)) return false;
  }
  return true;
}

export function listTests(conditions: Condition[]): Test[] {
  return conditions.flatMap((condition) => {
    if (condition.kind === "test") return [condition];
    return condition.kind === "same row" ? condition.tests : listTests(condition.branches.flat());
  });
}

/** Returns the columns that `conditions` test. */
export function listTestedColumns(conditions: Condition[]): string[] {
  return listTests(conditions).map(({ path }) => path[0] as string);
}

export function compileWhere(where: Where, table: Table, errorPath: string, scope: Scope): Condition[] {
  const compilePart = (part: Where, innerPath: string): Condition[] => compileWhere(part, table, innerPath, scope);
  const conditions = Object.entries(where).flatMap(([key, entry]) => {
    const entryPath = `${errorPath}.${key}`;
    if (Array.isArray(entry) || (key === "not" && isObject(entry)))
      return combineConditions(key, entry as Where, entryPath, compilePart);
    return compileTest(entry as ValueTest, table.getField(key, entryPath), entryPath, scope);
  });
  return [...conditions, ...buildSameRowConditions(conditions, errorPath, scope)];
}

export function compileTest(test: ValueTest, field: Field, errorPath: string, scope: Scope): Condition[] {
  if (!isObject(test)) return [compileOperator("eq", test, field, errorPath, scope)];
  const compilePart = (part: ValueTest, innerPath: string): Condition[] => compileTest(part, field, innerPath, scope);
  return Object.entries(test).flatMap(([key, operand]) => {
    const entryPath = `${errorPath}.${key}`;
    if (operand === undefined) return [];
    if (key === "visible") return compileTest(operand as ValueTest, toVisibleText(field, entryPath), entryPath, scope);
    if (key === "some") return [compileItemTest(operand as ValueTest, field, entryPath, scope)];
    if (key === "and" || key === "or" || key === "not")
      return combineConditions(key, operand as ValueTest, entryPath, compilePart);
    return [compileOperator(key as Operator, operand, field, entryPath, scope)];
  });
}

/** Compiles `some`. Each item is tested in a row that has the item instead of the list. */
function compileItemTest(test: ValueTest, { table, path, shape }: Field, errorPath: string, scope: Scope): Condition {
  if (shape && shape.type !== "json") rejectSpec(errorPath, `${shape.name} is ${shape.type}, and "some" needs JSON`);
  const conditions = compileTest(test, { table, path }, errorPath, scope);
  const toRow = (item: unknown): Row => path.reduceRight((value, key) => ({ [key]: value }), item) as Row;
  const matches: Predicate["matches"] = (row, state) => {
    const items = readPath(row, path);
    return (
      typeof items === "object" && Object.values(items ?? {}).some((item) => matchesAll(conditions, toRow(item), state))
    );
  };
  return { kind: "some", branches: [conditions], matches };
}

function toVisibleText(field: Field, errorPath: string): Field {
  const { shape } = field;
  if (shape && shape.type !== "text") rejectSpec(errorPath, `${shape.name} is ${shape.type}, and "visible" needs text`);
  return { ...field, isVisibleText: true };
}

function combineConditions<Part>(
  key: string,
  parts: Part | Part[],
  errorPath: string,
  compile: (part: Part, errorPath: string) => Condition[],
): Condition[] {
  const branches = Array.isArray(parts)
    ? parts.map((part, index) => compile(part, `${errorPath}[${index}]`))
    : [compile(parts, errorPath)];
  if (branches.some((branch) => branch.length === 0)) rejectSpec(errorPath, "expected at least one test");
  if (key === "and") return branches.flat();
  const kind = key === "or" ? "or" : "not";
  const matches: Predicate["matches"] = (row, state) =>
    branches.some((branch) => matchesAll(branch, row, state)) === (kind === "or");
  return [{ kind, branches, matches }];
}

export function compileOperator(
  operator: Operator,
  operand: unknown,
  field: Field,
  errorPath: string,
  scope: Scope,
): Test {
  checkOperandType(operator, operand, field.shape, errorPath);
  const path = comparesTimes(operator, operand) ? includeTimeZone(field.path) : field.path;
  const isVisibleText = field.isVisibleText || isExclusiveOperator(operator) || operator.endsWith("_length");
  const readText = (row: Row, state: EvaluationState): RenderedText | undefined =>
    renderText(row, path, field.shape, state.meter);
  const read: Test["read"] = isVisibleText
    ? (row, state) => readText(row, state)?.visible ?? readPath(row, path)
    : (row) => readPath(row, path);
  const test = { kind: "test", path, operator, operand, isVisibleText, read } as const;
  if (!isExclusiveOperator(operator)) {
    const check = buildCheck(operator, operand, errorPath, scope, field.table);
    const matches: Test["matches"] = (row, state) => check(read(row, state), state, row);
    const { shape } = field;
    if (!scope.isClosedWorld || isVisibleText || !shape?.richText || !TEXT_SEARCH.test(operator))
      return { ...test, matches };
    // Where rich text is displayed, the column may hold only a short fallback.
    const matchesRichText: Test["matches"] = (row, state) =>
      Boolean(row[shape.richText?.replacedBy ?? ""]) && check(getDisplayedSource(row, shape), state, row);
    return { ...test, matches: (row, state) => matches(row, state) || matchesRichText(row, state) };
  }
  const compare = buildExclusiveCheck(operator, operand, errorPath);
  const findClaims = (row: Row, state: EvaluationState): Claims =>
    compare(readText(row, state) ?? { visible: "", hidden: "" }, state.meter);
  return {
    ...test,
    findRivals: (row, state) => findClaims(row, state).rivals,
    matches(row, state) {
      const { isStated, rivals } = findClaims(row, state);
      return isStated && rivals.length === 0;
    },
  };
}

/** Several references to one assertion mean one of its rows, not a column from each of several. */
export function buildSameRowConditions(conditions: Condition[], errorPath: string, scope: Scope): Condition[] {
  const references = conditions.filter((test): test is Test => test.kind === "test" && test.operator === "ref");
  if (references.length < 2) return [];
  const resolve = (test: Test): Reference => scope.resolveReference(test.operand as string, errorPath);
  const groups = Map.groupBy(references, (test) => resolve(test).id);
  return [...groups]
    .filter(([, tests]) => tests.length > 1)
    .map(([id, tests]) => {
      const equals = buildReferenceCheck(tests.map(resolve));
      const values = (row: Row): unknown[] => tests.map(({ path }) => readPath(row, path));
      return { kind: "same row", id, tests, matches: (row, state) => equals(values(row), state) };
    });
}

import type { TableShape } from "../../protocol/diff.ts";
import {
  type AllowanceInput,
  type AssertionGroupInput,
  type AssertionInput,
  type AssertionSpec,
  type CompactAssertionInput,
  getOperandSchema,
  type Operator,
} from "../../protocol/spec.ts";
import { rejectSpec, SPEC_LIMITS } from "../limits.ts";
import type { Allowance, Assertion, ChangeKind, ExpectedChange, Requirement, Spec } from "../spec.ts";
import { getTables, type Table, type Tables } from "../tables.ts";
import {
  buildSameRowConditions,
  type Condition,
  compileOperator,
  compileTest,
  compileWhere,
  listTestedColumns,
  listTests,
} from "./conditions.ts";
import { requireDisplayedText } from "./displayed-text.ts";
import { checkShape, parseSpec } from "./parse.ts";
import { compileAnswer, compileCountRange, compileRequests } from "./run-assertions.ts";
import { Scope } from "./scope.ts";

const COMPACT_KINDS = [
  ["insert", "added"],
  ["update", "changed"],
  ["delete", "removed"],
] as const;

const COMPACT_OPERATORS: Partial<Record<Operator, Operator>> = {
  contains: "i_contains",
  not_contains: "i_not_contains",
};

/**
 * Validates a spec in either notation, and prepares it for `evaluate`.
 * @param shapes The environment's tables. Without them, table and column names are not validated.
 * @param listOperations Returns the names of the environment's operations. Without it, they are not validated.
 * @throws HttpError that names the path of the invalid value, and the nearest valid name.
 */
export function compileSpec(input: unknown, shapes?: TableShape[], listOperations?: () => string[]): Spec {
  return new Compiler(parseSpec(input), getTables(shapes)).compile(listOperations);
}

class Compiler {
  readonly #scope: Scope;
  readonly #ignored = new Map<Table, ReadonlySet<string>>();
  readonly source: AssertionSpec;
  readonly tables: Tables;

  constructor(source: AssertionSpec, tables: Tables) {
    this.source = source;
    this.#scope = new Scope(source.closedWorld ?? false);
    this.tables = tables;
  }

  compile(listOperations?: () => string[]): Spec {
    const { source, tables } = this;
    const lists = [source.assertions, source.insert, source.update, source.delete, source.requests, source.allow];
    const entries = lists
      .flatMap((list): object[] => list ?? [])
      .flatMap((item) => ("any_of" in item ? item.any_of : "all_of" in item ? item.all_of : item));
    if (entries.length > SPEC_LIMITS.assertions) {
      rejectSpec("", `a spec has at most ${SPEC_LIMITS.assertions} assertions and allow entries`);
    }
    const requirements = (source.assertions ?? []).map((item, index) =>
      this.#compileRequirement(item, `assertions[${index}]`),
    );
    for (const [key, kind] of COMPACT_KINDS) {
      for (const [index, item] of (source[key] ?? []).entries()) {
        const members = [this.#compileCompactAssertion(item, kind, `${key}[${index}]`)];
        requirements.push({ description: undefined, weight: item.weight ?? 1, members, quantifier: "some" });
      }
    }
    const requests = compileRequests(source.requests ?? [], this.#scope, listOperations);
    const answer = source.answer === undefined ? undefined : compileAnswer(source.answer, this.#scope);
    if (requirements.length + requests.length === 0 && (!answer || answer.isOptional)) {
      rejectSpec("assertions", "expected at least one assertion");
    }
    return {
      requirements,
      requests,
      answer,
      allow: (source.allow ?? []).map((item, index) => this.#compileAllowance(item, `allow[${index}]`)),
      closedWorld: source.closedWorld ?? false,
      scoreGuards: source.scoreGuards ?? true,
      tables,
      getIgnoredColumns: (table) => this.#getIgnoredColumns(table),
      patternInstructions: this.#scope.instructions,
    };
  }

  #compileRequirement(input: AssertionInput | AssertionGroupInput, errorPath: string): Requirement {
    const goal = { description: input.description, weight: input.weight ?? 1 };
    if ("diff_type" in input)
      return { ...goal, members: [this.#compileAssertion(input, errorPath)], quantifier: "some" };
    const [key, items] = "any_of" in input ? ["any_of", input.any_of] : ["all_of", input.all_of];
    const members = items.map((item, index) => {
      if (item.weight !== undefined) rejectSpec(`${errorPath}.${key}[${index}].weight`, `put "weight" beside "${key}"`);
      return this.#compileAssertion(item, `${errorPath}.${key}[${index}]`);
    });
    return { ...goal, members, quantifier: key === "any_of" ? "some" : "every" };
  }

  #compileAssertion(input: AssertionInput, errorPath: string): Assertion {
    const table = this.tables.getByName(input.entity, `${errorPath}.entity`);
    const where = compileWhere(input.where ?? {}, table, `${errorPath}.where`, this.#scope);
    return this.#buildAssertion(input, table, where, errorPath);
  }

  #compileCompactAssertion(
    { table: entity, where: tests = [], ...labels }: CompactAssertionInput,
    kind: ChangeKind,
    errorPath: string,
  ): Assertion {
    const table = this.tables.getByName(entity, `${errorPath}.table`);
    const conditions = tests.map(({ field, predicate, value }, index) => {
      const entryPath = `${errorPath}.where[${index}]`;
      const operand = value === undefined && ["exists", "is_null", "not_null"].includes(predicate) ? true : value;
      if (operand === undefined) rejectSpec(entryPath, `"${predicate}" needs a value`);
      checkShape(getOperandSchema(predicate), operand, `${entryPath}.value`);
      const operator = COMPACT_OPERATORS[predicate] ?? predicate;
      return compileOperator(
        operator,
        operand,
        table.getField(field, `${entryPath}.field`),
        `${entryPath}.value`,
        this.#scope,
      );
    });
    const where = [...conditions, ...buildSameRowConditions(conditions, errorPath, this.#scope)];
    const assertion = this.#buildAssertion(
      { ...labels, diff_type: kind, entity },
      table,
      where,
      errorPath,
      kind === "changed",
    );
    return {
      ...assertion,
      strict: false,
      namedColumns: new Set(listTestedColumns(where)),
    };
  }

  /** @param afterOnly Whether `where` describes only the row's final state. */
  #buildAssertion(
    input: AssertionInput,
    table: Table,
    where: Condition[],
    errorPath: string,
    afterOnly = input.diff_type === "exists",
  ): Assertion {
    const changes = this.#compileChanges(input, table, `${errorPath}.expected_changes`);
    const shared = this.#getIgnoredColumns(table);
    const ownIgnored = [...table.resolveColumns(input.ignore ?? []), ...listRichTextColumns(changes, table)];
    const ignored = ownIgnored.length > 0 ? new Set([...shared, ...ownIgnored]) : shared;
    const testedColumns =
      input.diff_type === "changed" ? changes.map(({ column }) => column) : listTestedColumns(where);
    if (input.diff_type === "unchanged" && input.expected_count) {
      rejectSpec(
        `${errorPath}.expected_count`,
        '"unchanged" takes no count, since a diff does not contain unchanged rows',
      );
    }
    const range = compileCountRange(input.diff_type === "unchanged" ? 0 : input.expected_count);
    // Elsewhere this fails the assertion, which then says why. A guard would pass silently.
    const ignoredChange =
      this.tables.isValidated && range.min === 0 && changes.find(({ column }) => ignored.has(column));
    if (ignoredChange)
      rejectSpec(`${errorPath}.expected_changes`, `${ignoredChange.column} is also ignored, so no row can match`);
    if (input.id) this.#scope.define(input.id, table, `${errorPath}.id`);
    const isGoal = this.#scope.isClosedWorld && range.min > 0;
    const allConditions = [...where, ...changes.flatMap(({ to }) => to)];
    const toGoal = (conditions: Condition[]): Condition[] =>
      isGoal ? requireDisplayedText(conditions, table, allConditions) : conditions;
    return {
      kind: input.diff_type,
      id: input.id,
      description: input.description,
      entity: input.entity,
      table,
      actor: input.actor ?? "agent",
      where: input.diff_type === "added" || afterOnly ? toGoal(where) : where,
      afterOnly,
      changes: changes.map((change) => ({ ...change, to: toGoal(change.to) })),
      ignored,
      namedColumns: new Set([...testedColumns, ...table.resolveColumns(input.ignore ?? [])]),
      strict: this.source.strict ?? true,
      ...range,
    };
  }

  #compileChanges(
    { diff_type: kind, expected_changes: input }: AssertionInput,
    table: Table,
    errorPath: string,
  ): ExpectedChange[] {
    if (!input) return [];
    const entries = Object.entries(input);
    if (kind !== "changed") {
      // The Python implementation takes these and tests nothing. No spec for a real service may rely on that.
      if (this.tables.isValidated && entries.length > 0) rejectSpec(errorPath, 'only "changed" takes it; use where');
      return [];
    }
    if (entries.length === 0) rejectSpec(errorPath, "expected at least one column");
    return entries.map(([name, change]) => {
      const field = table.getColumn(name, `${errorPath}.${name}`);
      const compileSide = (key: "from" | "to"): Condition[] => {
        const test = change[key];
        return test === undefined ? [] : compileTest(test, field, `${errorPath}.${name}.${key}`, this.#scope);
      };
      return { column: field.path[0], from: compileSide("from"), to: compileSide("to") };
    });
  }

  #compileAllowance(input: AllowanceInput, errorPath: string): Allowance {
    const { id, entity, diff_type: kind, where = {} } = input;
    const table = this.tables.getByName(entity, `${errorPath}.entity`);
    const columns = input.columns?.map(
      (name, index) => table.getColumn(name, `${errorPath}.columns[${index}]`).path[0],
    );
    const isSensitive = (name: string): unknown =>
      table.findColumn(name)?.sensitive ?? table.findColumn(name)?.sensitiveParts;
    if (columns && (kind === "removed" || (kind === "added" && columns.some((name) => !isSensitive(name))))) {
      rejectSpec(`${errorPath}.columns`, 'only "changed" takes it, and "added" for sensitive columns');
    }
    const conditions = compileWhere(where, table, `${errorPath}.where`, this.#scope);
    if (id) this.#scope.define(id, table, `${errorPath}.id`);
    return {
      id,
      kind: kind ?? (columns && "changed"),
      table,
      where: conditions,
      columns,
      namedColumns: new Set([...listTestedColumns(conditions), ...(columns ?? [])]),
      maxCount: input.max_count ?? Number.POSITIVE_INFINITY,
    };
  }

  #getIgnoredColumns(table: Table): ReadonlySet<string> {
    let ignored = this.#ignored.get(table);
    if (!ignored) {
      const lists = this.source.ignore_fields ?? {};
      const keys = ["global", table.name, `${table.service}.${table.name}`].filter((key) => Object.hasOwn(lists, key));
      ignored = new Set(table.resolveColumns(keys.flatMap((key) => lists[key] ?? [])));
      if (table.shape) this.#ignored.set(table, ignored);
    }
    return ignored;
  }
}

/** An assertion on a column's visible text covers the rich text that is displayed with it. */
function listRichTextColumns(changes: ExpectedChange[], table: Table): string[] {
  return changes
    .flatMap(({ column, to }) => {
      const richText = listTests(to).some((test) => test.isVisibleText) && table.findColumn(column)?.richText;
      return richText ? [richText.replacedBy, richText.followedBy ?? []].flat() : [];
    })
    .filter((name) => !changes.some(({ column }) => column === name));
}

import type { ColumnShape, Diff, Row, TableShape } from "../../protocol/diff.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { isObject, toCanonicalJson } from "../../protocol/rows.ts";
import type { AllowanceInput, AssertionInput, ValueTest } from "../../protocol/spec.ts";
import type { Change } from "../changes.ts";
import { isBookkeeping } from "../closed-world/bookkeeping.ts";
import { compileSpec } from "../compile/compile.ts";
import { evaluate } from "../evaluate.ts";
import { toInstant } from "../instants.ts";
import { getParentColumn } from "../keyed-columns.ts";
import { SPEC_LIMITS } from "../limits.ts";
import { Mentions } from "../references.ts";
import { Run } from "../run.ts";
import type { RunRecord } from "../run-record.ts";
import { getTables, type Table, type Tables } from "../tables.ts";
import { getSearchableText } from "../values.ts";
import { getGeneratedKeyColumns, isChosenKey, isContentHash, isVariable } from "./generated.ts";

/** Shorter ids, such as serial numbers, occur in other values by chance. */
const MIN_ID_LENGTH = 6;

/** Of new rows that each point to the next. */
const MAX_CHAIN_LENGTH = 200;

/**
 * Writes a closed-world spec that this run passes, and so do the same actions in another environment:
 * generated ids and times are left out, and references stand where one new row points to another.
 */
export function draftSpec(diff: Diff, shapes: TableShape[], record: RunRecord = {}): Record<string, unknown> {
  const tables = getTables(shapes);
  const run = new Run(diff, record, tables);
  const changes = run.getChanges("agent").all.filter((change) => isDeliberate(change, run));
  const assertions = new Drafter(tables, changes).draft();
  const [first] = shapes.filter((shape) => !shape.bookkeeping);
  if (assertions.length === 0 && first) {
    // A spec needs an assertion. With any one guard, the closed world says that nothing at all may change.
    const entity = tables.getEntityName(tables.getByOrigin({ __table__: first.name, __service__: first.service }));
    assertions.push({ diff_type: "unchanged", entity });
  }
  // Counts come from grading the draft, since one row may match several of its assertions.
  const { assertions: results, transientEffects } = evaluate(compileSpec({ assertions }, shapes), diff, record);
  for (const [index, assertion] of assertions.entries()) {
    if (assertion.diff_type !== "unchanged") assertion.expected_count = results[index]?.matches;
  }
  const effectsByEntity = Map.groupBy(transientEffects, (effect) => tables.getEntityName(tables.getByOrigin(effect)));
  const allow = Array.from(
    effectsByEntity,
    ([entity, effects]): AllowanceInput => ({ entity, diff_type: "transient", max_count: effects.length }),
  );
  return { closedWorld: true, assertions, ...(allow.length > 0 && { allow }) };
}

function isDeliberate(change: Change, run: Run): boolean {
  const { kind, table, columns } = change;
  if (table.shape?.bookkeeping) return !isBookkeeping(change, run);
  return kind !== "changed" || columns.some((name) => !table.bookkeepingColumns.has(name));
}

class Drafter {
  /** By their text, so that rows which look alike share one assertion. */
  readonly #assertions = new Map<string, AssertionInput>();
  readonly #drafted = new Map<Change, AssertionInput | undefined>();
  readonly #generated = new Map<string, { change: Change; column: string }>();
  /** The columns that some new row of each table fills. In the others of that table, null tells them apart. */
  readonly #filled = new Map<Table, Set<string>>();
  readonly #mentions: Mentions;
  #idCount = 0;
  readonly tables: Tables;
  readonly changes: Change[];

  constructor(tables: Tables, changes: Change[]) {
    this.tables = tables;
    this.changes = changes;
    for (const change of changes.filter(({ kind }) => kind === "added")) {
      for (const { name } of getGeneratedKeyColumns(change)) {
        const id = change.row[name];
        if (typeof id === "string" && id.length >= MIN_ID_LENGTH) this.#generated.set(id, { change, column: name });
      }
      const filled = this.#filled.get(change.table) ?? new Set();
      for (const [name, value] of Object.entries(change.row)) if (value !== null) filled.add(name);
      this.#filled.set(change.table, filled);
    }
    this.#mentions = new Mentions([...this.#generated.keys()]);
  }

  draft(): AssertionInput[] {
    for (const change of this.changes) this.#draftAssertion(change, 0);
    return [...this.#assertions.values()];
  }

  /** Drafts the rows that this one refers to first. Gives nothing for a row that is being drafted: a cycle. */
  #draftAssertion(change: Change, depth: number): AssertionInput | undefined {
    if (this.#drafted.has(change)) return this.#drafted.get(change);
    if (depth > MAX_CHAIN_LENGTH)
      rejectDraft(`has a chain of over ${MAX_CHAIN_LENGTH} new rows that point to each other`);
    this.#drafted.set(change, undefined);
    const drafted = this.#buildAssertion(change, depth);
    const text = toCanonicalJson(drafted);
    const assertion = this.#assertions.get(text) ?? drafted;
    this.#assertions.set(text, assertion);
    if (this.#assertions.size > SPEC_LIMITS.assertions) rejectDraft(`needs over ${SPEC_LIMITS.assertions} assertions`);
    this.#drafted.set(change, assertion);
    return assertion;
  }

  #buildAssertion(change: Change, depth: number): AssertionInput {
    const { kind, table, row } = change;
    const base = { diff_type: kind, entity: this.tables.getEntityName(table) };
    const columns = (table.shape?.columns ?? []).filter(
      (column) => !column.bookkeeping || table.shape?.bookkeeping || isContentHash(column),
    );
    const buildTests = (chosen: ColumnShape[]): [string, ValueTest][] =>
      chosen.map((column) => [column.name, this.#buildTest(change, column, depth)]);

    if (kind === "added") {
      const key = getGeneratedKeyColumns(change);
      const filled = this.#filled.get(table);
      const chosen = columns.filter(
        (column) => filled?.has(column.name) && !key.includes(column) && (!isVariable(column) || column.sensitive),
      );
      return { ...base, where: Object.fromEntries(buildTests(chosen)) };
    }
    const where = Object.fromEntries((table.shape?.primaryKey ?? []).map((name) => [name, row[name] as ValueTest]));
    if (kind === "removed") return { ...base, where };
    const changedKeys = change.columns
      .filter((name) => getParentColumn(name) !== name)
      .flatMap((name) => table.findColumn(name) ?? []);
    const edits = buildTests([
      ...columns.filter(({ name, keyed }) => !keyed && change.columns.includes(name)),
      ...changedKeys,
    ]);
    return { ...base, where, expected_changes: Object.fromEntries(edits.map(([name, to]) => [name, { to }])) };
  }

  #buildTest(change: Change, column: ColumnShape, depth: number): ValueTest {
    const value = change.row[column.name] ?? null;
    if (value === null) return null;
    if (isVariable(column)) return buildChosenKeysTest(value);
    const text = getSearchableText(value) ?? "";
    const ids = this.#mentions.findIn(text);
    if (ids.length === 0) return buildLiteralTest(value, change.row);
    const references = ids.flatMap((id) => this.#buildReference(id, depth) ?? []);
    if (ids[0] === value) return references[0] ? { ref: references[0] } : { exists: true };
    const rest = ids.reduce((parts, id) => parts.flatMap((part) => part.split(id)), [text]).filter(Boolean);
    return {
      and: [...rest.map((contains) => ({ contains })), ...references.map((contains_ref) => ({ contains_ref }))],
    };
  }

  #buildReference(id: string, depth: number): string | undefined {
    const source = this.#generated.get(id);
    const assertion = source && this.#draftAssertion(source.change, depth + 1);
    if (!source || !assertion) return undefined;
    assertion.id ??= `${source.change.table.name}_${++this.#idCount}`;
    return `${assertion.id}.${source.column}`;
  }
}

function buildLiteralTest(value: unknown, row: Row): ValueTest {
  if (typeof value !== "object") return value as ValueTest;
  const instant = isObject(value) && value.dateTime ? toInstant(value) : Number.NaN;
  if (Number.isNaN(instant)) return { eq: value };
  const at = new Date(instant).toISOString().replace(".000", "");
  const { timeZone } = value as Row;
  // A series repeats in its time zone, so the same first instant in another zone is another series.
  return timeZone && isRecurring(row) ? { at, contains: `"timeZone":${JSON.stringify(timeZone)}` } : { at };
}

/** Whether a column holds an RFC 5545 recurrence rule. */
function isRecurring(row: Row): boolean {
  return Object.values(row).some((value) => Array.isArray(value) && value.some((line) => /^RRULE[:;]/i.test(line)));
}

function buildChosenKeysTest(value: unknown): ValueTest {
  const entries = isObject(value) ? Object.entries(value) : [];
  const chosen = entries.filter(([key, item]) => typeof item === "string" && isChosenKey(key));
  const and = chosen.map(([key, item]) => ({ contains: `${JSON.stringify(key)}:${JSON.stringify(item)}` }));
  return and.length > 0 ? { and } : { exists: true };
}

function rejectDraft(problem: string): never {
  throw new HttpError(400, `cannot draft a spec: this diff ${problem}`);
}

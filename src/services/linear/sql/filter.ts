import { BudgetExceededError } from "../../../service-kit/budget.ts";
import { buildOwnerCondition, joinAnd, joinOr, negate } from "../../../service-kit/graphql/index.ts";
import type { LinearStatement } from "../context.ts";
import { createUnsupportedError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import {
  Comment,
  type Entity,
  type Expression,
  getEntity,
  getExpression,
  getReferencedEntity,
  type Input,
  Issue,
  type Link,
} from "../model/index.ts";
import { compileComparator } from "./comparators.ts";
import { matchText } from "./text.ts";
import { isListed, isVisible } from "./visibility.ts";

const SELECTIVE_RELATIONS = ["team", "assignee", "creator", "project", "cycle"];
/** In work units. */
const SUBQUERY_COST_PER_ROW = 1;
const EXCLUSION = /^(neq|nin|not)/;

/**
 * Compiles `filter` to a condition on the row with the alias `t`. A relation becomes an uncorrelated subquery: SQLite
 * evaluates it once, so nesting adds to the work and never multiplies it.
 */
export function compileFilter(sql: LinearStatement, entity: Entity, t: string, filter: Input, depth = 0): string {
  sql.context.chargeCondition(entity);
  const { and, or, ...fields } = filter;
  const conditions = getNonNullEntries(fields).map(([name, part]) => {
    const condition = compileField(sql, entity, t, name, part, depth + 1);
    // A state's name or type matches in every team, so other relations are more selective. `+` disables its index.
    return entity === Issue && name === "state" && !part.id && SELECTIVE_RELATIONS.some((other) => fields[other])
      ? `+(${condition})`
      : condition;
  });
  const compilePart = (part: Input): string => compileFilter(sql, entity, t, part, depth + 1);
  return joinAnd([...conditions, ...compileLogicalOperators({ and, or: splitBranches(or) }, depth, compilePart)]);
}

const getNonNullEntries = (filter: Input): [string, Input][] =>
  Object.entries(filter).filter(([, part]) => part != null) as [string, Input][];

/** In Linear, the keys of one `or` branch are alternatives too. Returns a branch for each key. */
function splitBranches(branches: unknown): Input[] {
  return ((branches ?? []) as Input[]).flatMap((branch) => {
    const entries = getNonNullEntries(branch);
    return entries.length > 1 ? entries.map(([name, part]) => ({ [name]: part })) : [branch];
  });
}

/** Compiles the `and` and `or` of a filter to a list of conditions. */
function compileLogicalOperators({ and, or }: Input, depth: number, compile: (part: Input) => string): string[] {
  if (depth > LIMITS.filterDepth)
    throw new BudgetExceededError(`a filter is nested over ${LIMITS.filterDepth} levels deep`);
  const compileEach = (parts: unknown): string[] => ((parts ?? []) as Input[]).map(compile);
  const alternatives = compileEach(or);
  return alternatives.length > 0 ? [...compileEach(and), joinOr(alternatives)] : compileEach(and);
}

export function isFilterable(entity: Entity, name: string): boolean {
  return Boolean(entity.links?.[name] ?? getReferencedEntity(entity, `${name}Id`) ?? getExpression(entity, name));
}

function compileField(
  sql: LinearStatement,
  entity: Entity,
  t: string,
  name: string,
  filter: Input,
  depth: number,
): string {
  const link = entity.links?.[name];
  if (link) return compileCollectionFilter(sql, link, `${t}.id`, filter, depth);

  const key = getExpression(entity, `${name}Id`);
  const target = getReferencedEntity(entity, `${name}Id`);
  if (key && target) return compileRelationFilter(sql, target, () => key(t, sql), filter, depth);

  const value = getExpression(entity, name);
  if (value) return compileComparator(sql, { entity, name, t, value }, filter);
  if (name !== "searchableContent") throw createUnsupportedError(`The filter "${name}" on ${entity.type}`);
  return joinAnd(
    getNonNullEntries(filter).map(([operator, text]) => {
      const found = containsText(sql, entity, t, String(text));
      return operator === "contains" ? found : negate(found);
    }),
  );
}

/** Tests the search columns and the comments of the row `t` for `text`, ignoring case, and accents in the title. */
function containsText(sql: LinearStatement, entity: Entity, t: string, text: string): string {
  const matchColumn = (owner: Entity, alias: string, name: string): string => {
    const field = { entity: owner, name, t: alias, value: getExpression(owner, name) as Expression };
    return matchText(sql, field, "contains", text, name === owner.searchColumns?.[0] ? "accent" : "case");
  };
  const c = sql.createAlias();
  const commentedIds = `SELECT ${entity.links?.comments?.owner} FROM ${Comment.from} ${c}
    WHERE ${c}.archivedAt IS NULL AND ${matchColumn(Comment, c, "body")}`;
  const columnMatches = (entity.searchColumns ?? []).map((name) => matchColumn(entity, t, name));
  return joinOr([...columnMatches, `${t}.id IN (${commentedIds})`]);
}

function compileRelationFilter(
  sql: LinearStatement,
  target: Entity,
  key: () => string,
  filter: Input,
  depth: number,
): string {
  sql.context.chargeCondition(target, SUBQUERY_COST_PER_ROW);
  const { null: isNull, and, or, ...fields } = filter;
  if (isNull || (and as Input[] | undefined)?.some((part) => part.null)) return `${key()} IS NULL`;
  const conditions = compileLogicalOperators({ and, or: splitRelationBranches(or) }, depth, (part) =>
    compileRelationFilter(sql, target, key, part, depth + 1),
  );
  if (isNull === false) conditions.push(`${key()} IS NOT NULL`);
  if (getNonNullEntries(fields).length > 0) {
    const r = sql.createAlias();
    const where = joinAnd([compileFilter(sql, target, r, fields, depth), isVisible(sql, target, r)]);
    const matches = `${key()} IN (SELECT ${r}.id FROM ${target.from} ${r} WHERE ${where})`;
    conditions.push(matchesAbsentRow(fields) ? `(${key()} IS NULL OR ${matches})` : matches);
  }
  return joinAnd(conditions);
}

/** Beside a branch that tests the related row, Linear reads an empty branch as `null: true`. */
function splitRelationBranches(or: unknown): Input[] {
  // `null: false` beside other keys is no alternative: it would match every related row.
  const branches = ((or ?? []) as Input[]).flatMap(({ null: isNull, ...fields }) =>
    isNull || getNonNullEntries(fields).length === 0
      ? [{ null: isNull }]
      : splitBranches([fields]).map((branch) => ({ ...branch, null: isNull })),
  );
  const testsRow = branches.some((branch) => Object.keys(branch).length > 1);
  return branches.map((branch) => (testsRow && getNonNullEntries(branch).length === 0 ? { null: true } : branch));
}

function compileCollectionFilter(
  sql: LinearStatement,
  link: Link,
  owner: string,
  filter: Input,
  depth: number,
): string {
  const { some, every, length, null: isNull, and, or, ...fields } = filter;
  const target = getEntity(link.type) as Entity;
  sql.context.chargeCondition(target, SUBQUERY_COST_PER_ROW);
  const compilePart = (part: unknown) => (r: string) => compileFilter(sql, target, r, part as Input, depth + 1);
  const hasMatch = (condition: (r: string) => string): string => hasMember(sql, link, owner, condition);
  const hasAny = (): string => hasMatch(() => "TRUE");
  const matchesEmpty = (part: unknown): boolean => link.type.endsWith("Label") && matchesAbsentRow(part as Input);

  const conditions = compileLogicalOperators(filter, depth, (part) =>
    compileCollectionFilter(sql, link, owner, part, depth + 1),
  );
  // Linear documents that direct fields act as `some` only if the filter has no collection clause.
  const hasClause = [and, or, every, length].some((clause) => clause != null);
  const member = some ?? (!hasClause && getNonNullEntries(fields).length > 0 && fields);
  if (member) {
    const hasSome = hasMatch(compilePart(member));
    conditions.push(matchesEmpty(member) ? joinOr([hasSome, negate(hasAny())]) : hasSome);
  }
  if (every)
    conditions.push(negate(hasMatch((r) => negate(compilePart(every)(r)))), matchesEmpty(every) ? "TRUE" : hasAny());
  if (length) {
    const value = (r: string): string =>
      `(SELECT count(*) FROM ${target.from} ${r} WHERE ${buildOwnerCondition(sql, link, r, owner)} AND ${isMember(sql, target, r)})`;
    conditions.push(
      compileComparator(sql, { entity: target, name: "length", t: sql.createAlias(), value }, length as Input),
    );
  }
  // An empty list is not null.
  if (isNull) conditions.push("FALSE");
  return joinAnd(conditions);
}

const isMember = (sql: LinearStatement, entity: Entity, r: string): string =>
  joinAnd([isVisible(sql, entity, r), isListed(entity, r, { includeDisabled: true })]);

function hasMember(sql: LinearStatement, link: Link, owner: string, condition: (r: string) => string): string {
  const target = getEntity(link.type) as Entity;
  const r = sql.createAlias();
  const where = joinAnd([condition(r), isMember(sql, target, r), link.where?.(r, sql) ?? "TRUE"]);
  const select = (column: string): string => `(SELECT ${r}.${column} FROM ${target.from} ${r} WHERE ${where})`;
  return link.via
    ? `${owner} IN (SELECT ${link.owner} FROM ${link.via.from} WHERE ${link.via.target} IN ${select("id")})`
    : `${owner} IN ${select(link.owner)}`;
}

/** In Linear, a filter of exclusions also matches a null relation, or an empty list of labels. */
function matchesAbsentRow(filter: Input): boolean {
  const entries = getNonNullEntries(filter);
  return (
    entries.length > 0 &&
    entries.every(([name, part]) => {
      if (name === "or") return splitBranches(part).some(matchesAbsentRow);
      return EXCLUSION.test(name) || (typeof part === "object" && name !== "in" && matchesAbsentRow(part));
    })
  );
}

import { joinAnd, joinOr, negate } from "../../../service-kit/graphql/index.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { addDays, getStartOfDay, isTimeZone } from "../../../service-kit/time-zones.ts";
import type { LinearContext, LinearStatement } from "../context.ts";
import { parseDateArgument, toDay } from "../dates.ts";
import { createArgumentError, createUnsupportedError } from "../errors.ts";
import { type Entity, type Expression, IDENTIFIER, type Input, Issue, Project } from "../model/index.ts";
import { findId, UUID } from "./find.ts";
import { matchText, type TextOperator } from "./text.ts";

/** The left operand of a comparator: the field `name` of the row with the alias `t`. */
export interface FilterField {
  entity: Entity;
  name: string;
  t: string;
  value: Expression;
}

/** In work units. */
const COMPARISON_COST_PER_ROW = 0.25;
const SQL_OPERATORS: Record<string, string> = { eq: "=", neq: "<>", lt: "<", lte: "<=", gt: ">", gte: ">=" };
const TEXT_OPERATOR = /^(not|n(?=eq))?(eq|contains|startsWith|endsWith)(IgnoreCase)?(AndAccent)?$/i;

/** Compiles a comparator such as `{gte: 1, neq: 3}`. */
export function compileComparator(sql: LinearStatement, field: FilterField, comparator: Input): string {
  sql.context.chargeValues(1);
  const { timezone, ...operators } = comparator;
  if (timezone != null) sql.context.chargeCondition(field.entity);
  if (timezone != null && !isTimeZone(String(timezone)))
    throw createArgumentError("timezone", "must be an IANA time zone");
  const timeZone = (timezone ?? undefined) as string | undefined;
  // Linear documents that an estimate's `and` replaces its `or`, and that either replaces the direct comparisons.
  const logicalOperator = ["and", "or"].find((operator) => operators[operator] != null);
  const entries = logicalOperator
    ? [[logicalOperator, operators[logicalOperator]] as const]
    : Object.entries(operators);
  return joinAnd(entries.map(([operator, operand]) => compileOperator(sql, field, operator, operand, timeZone)));
}

function compileOperator(
  sql: LinearStatement,
  field: FilterField,
  operator: string,
  operand: unknown,
  timeZone?: string,
): string {
  sql.context.chargeCondition(field.entity, COMPARISON_COST_PER_ROW);
  const value = (): string => field.value(field.t, sql);
  // Linear documents that `eq: null` is no substitute for `null: true`.
  if (operand === null) return operator === "eq" ? "FALSE" : operator === "neq" ? `${value()} IS NOT NULL` : "TRUE";
  if (operator === "null") return `${value()} IS ${operand ? "" : "NOT "}NULL`;
  if (operator === "and" || operator === "or") {
    return (operator === "and" ? joinAnd : joinOr)(
      (operand as Input[]).map((part) => compileComparator(sql, field, part)),
    );
  }
  if (operator === "today") return operand ? isToday(sql, field, timeZone) : `NOT ${isToday(sql, field, timeZone)}`;
  if (operator === "in" || operator === "nin") {
    sql.context.chargeValues((operand as unknown[]).length);
    const operands = (operand as unknown[]).map((item) => toOperand(sql, field, item, timeZone));
    const isListed = `${toMilliseconds(field, value())} IN ${sql.bindList(operands)}`;
    return operator === "in" ? isListed : negate(isListed);
  }
  if (SQL_OPERATORS[operator]) return compileComparison(sql, field, operator, toOperand(sql, field, operand, timeZone));

  const [, negated, kind, ignoreCase, ignoreAccent] = TEXT_OPERATOR.exec(operator) ?? [];
  if (!kind) throw createUnsupportedError(`The comparator "${operator}" on "${field.name}"`);
  // Linear documents that these operators ignore an empty string.
  if (operand === "") return "TRUE";
  const fold = ignoreAccent ? "accent" : ignoreCase ? "case" : undefined;
  const matches = matchText(sql, field, kind.toLowerCase() as TextOperator, String(operand), fold);
  return negated ? `NOT ${matches}` : matches;
}

const getColumnType = ({ entity, name }: FilterField): string | undefined => entity.columns.get(name)?.type;

/** Linear compares timestamps to the millisecond, but columns store microseconds. */
function toMilliseconds(field: FilterField, value: string): string {
  return getColumnType(field) === "timestamp" ? `round(unixepoch(substr(${value}, 1, 23), 'subsec') * 1000)` : value;
}

function compileComparison(
  sql: LinearStatement,
  field: FilterField,
  operator: string,
  operand: string | number,
): string {
  const value = field.value(field.t, sql);
  if (getColumnType(field) !== "timestamp" || operator === "eq" || operator === "neq") {
    return `${toMilliseconds(field, value)} ${SQL_OPERATORS[operator]} ${sql.bind(operand)}`;
  }
  // Compared as text, so that SQLite can use an index.
  const boundary = Number(operand) + (operator === "lte" || operator === "gt" ? 1 : 0);
  return `${value} ${operator.startsWith("l") ? "<" : ">="} ${sql.bind(toTimestamp(boundary))}`;
}

function isToday(sql: LinearStatement, field: FilterField, timeZone = "UTC"): string {
  const { now } = sql.context;
  if (getColumnType(field) === "date") return `(${compileComparison(sql, field, "eq", toDay(now, timeZone))})`;
  const start = getStartOfDay(now, timeZone);
  return joinAnd([
    compileComparison(sql, field, "gte", start),
    compileComparison(sql, field, "lt", addDays(start, 1, timeZone)),
  ]);
}

function toOperand(
  { context }: LinearStatement,
  field: FilterField,
  operand: unknown,
  timeZone?: string,
): string | number {
  const { entity, name } = field;
  if (getColumnType(field) === "timestamp") return parseDateArgument(name, operand, context.now, timeZone);
  if (getColumnType(field) === "date") return toDay(parseDateArgument(name, operand, context.now, timeZone), timeZone);
  if (name.endsWith("Time") && typeof operand === "string")
    return parseDateArgument(name, operand, context.now) - context.now;
  if (name === "id") return resolveFilterId(context, entity, String(operand));
  if (typeof operand === "string") return operand;
  if (!name.endsWith("Time") && Math.abs(Number(operand) + 0.5) > 2 ** 31)
    throw createArgumentError(name, "must be from -2147483648 to 2147483647");
  return Number(operand);
}

/** Seeds may have ids that are not UUIDs, so the format of `id` is validated only if no row has it. */
function resolveFilterId(context: LinearContext, entity: Entity, id: string): string {
  const isUuid = UUID.test(id);
  if ((isUuid && id === id.toLowerCase()) || context.store.count(entity.table, { id }) > 0) return id;
  if (isUuid) return id.toLowerCase();
  if (entity === Project || (entity === Issue && IDENTIFIER.test(id))) return findId(context, entity, id) ?? "";
  throw createArgumentError("id", "must be a UUID");
}

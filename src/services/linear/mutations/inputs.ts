// Validates a mutation's input and converts it to column values, according to the columns' names and types.
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import type { Row } from "../../../protocol/diff.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { isTimeZone } from "../../../service-kit/time-zones.ts";
import type { LinearContext } from "../context.ts";
import { parseDateArgument, toDay } from "../dates.ts";
import { createArgumentError, createNotFoundError, createUnsupportedError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { getDayNumber } from "../model/expressions.ts";
import {
  type Entity,
  getReferencedEntity,
  Initiative,
  type Input,
  Issue,
  Project,
  type RowOf,
} from "../model/index.ts";
import { findId, UUID } from "../sql/find.ts";

export type Patch<Source extends SQLiteTable> = Partial<RowOf<Source>>;

/** Validates `value`. Returns the error message without its leading property name, or false if it is valid. */
export type Rule = (value: never) => string | false;

export const requireRange =
  (min: number, max: number): Rule =>
  (value: number) =>
    (value < min && `must not be less than ${min}`) || (value > max && `must not be greater than ${max}`);

export const requireOneOf =
  (...allowed: (string | number)[]): Rule =>
  (value: string | number) =>
    !allowed.includes(value) && `must be one of the following values: ${allowed.join(", ")}`;

export const requireMaxLength =
  (max: number): Rule =>
  (value: string) =>
    value.length > max && `must be shorter than or equal to ${max} characters`;

export const requireText =
  (max: number): Rule =>
  (value: string) =>
    value.trim() === "" ? "should not be empty" : requireMaxLength(max)(value as never);

const URL_FORMAT = z.url();

const requireHttpUrl: Rule = (value: string) =>
  !(/^https?:/i.test(value) && URL.canParse(value)) && "must be an HTTP or HTTPS URL";

/** Default rules by input name, for every entity. A mutation's own rule takes precedence. */
const RULES: Record<string, Rule> = {
  name: requireText(LIMITS.nameLength),
  title: requireText(LIMITS.nameLength),
  priority: requireRange(0, 4),
  color: (value: string) =>
    !/^#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/i.test(value) && "must be a hexadecimal color",
  url: (value: string) => !URL_FORMAT.safeParse(value).success && "must be a URL address",
  avatarUrl: requireHttpUrl,
  iconUrl: requireHttpUrl,
  logoUrl: requireHttpUrl,
  updateRemindersHour: requireRange(0, 23),
  timezone: (value: string) => !isTimeZone(value) && "must be an IANA time zone",
};

/** Throws for the unimplemented input `name`, unless `value` is null, false or an empty array. */
export function rejectUnsupportedInput(name: string, value: unknown): void {
  const isEmpty = value == null || value === false || (Array.isArray(value) && value.length === 0);
  if (!isEmpty) throw createUnsupportedError(`The input "${name}"`);
}

/** Resolves `reference` to an id. Seeds may have ids that are not UUIDs, so the format is validated only on a miss. */
export function resolveId(context: LinearContext, entity: Entity, property: string, reference: unknown): string {
  const text = String(reference);
  const id = findId(context, entity, text);
  const acceptsNames = entity === Issue || entity === Project || entity === Initiative;
  if (id && (acceptsNames || id.toLowerCase() === text.toLowerCase())) return id;
  throw acceptsNames || UUID.test(text)
    ? createNotFoundError(entity.type)
    : createArgumentError(property, "must be a UUID");
}

export function resolveIds(context: LinearContext, entity: Entity, property: string, references: unknown): string[] {
  const distinct = [...new Set((references ?? []) as string[])];
  if (distinct.length > LIMITS.pageSize)
    throw createArgumentError(property, `must contain no more than ${LIMITS.pageSize} elements`);
  return [...new Set(distinct.map((reference) => resolveId(context, entity, `each value in ${property}`, reference)))];
}

/** Converts an update's `input` to column values. Null clears a nullable column. */
export function toPatch<Source extends SQLiteTable>(
  context: LinearContext,
  entity: Entity<Source>,
  input: Input,
  rules?: Record<string, Rule>,
): Patch<Source> {
  const patch: Row = {};
  for (const [name, value] of Object.entries(input)) {
    if (value === undefined) continue;
    const column = entity.columns.get(name);
    // An id column without a reference or a rule is for an unimplemented entity, such as a template.
    const isUnknownReference = name.endsWith("Id") && !getReferencedEntity(entity, name) && !rules?.[name];
    if (!column || isUnknownReference) rejectUnsupportedInput(name, value);
    else if (value !== null) patch[name] = toValue(context, entity, name, value, rules?.[name] ?? RULES[name]);
    else if (column.nullable) patch[name] = null;
    else throw createArgumentError(name, "should not be null");
  }
  return patch as Patch<Source>;
}

/** Returns `input` without the text `name` if that is null or empty, which Linear documents as leaving it unchanged. */
export const omitEmptyText = (input: Input, name: string): Input => ({ ...input, [name]: input[name] || undefined });

/** Throws unless `values` has exactly one of `columns`. Returns that column. */
export function requireOneTarget<Column extends string>(
  values: Partial<Record<Column, unknown>>,
  columns: Column[],
): Column {
  const [column, ...others] = columns.filter((name) => values[name]);
  if (column && others.length === 0) return column;
  throw createArgumentError(String(columns[0]), `or one of ${columns.slice(1).join(", ")} must be given, and only one`);
}

/** Converts a create mutation's `input` to column values. Null is treated as omitted. */
export function toValues<Source extends SQLiteTable>(
  context: LinearContext,
  entity: Entity<Source>,
  input: Input,
  rules?: Record<string, Rule>,
): Patch<Source> {
  return toPatch(
    context,
    entity,
    Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)),
    rules,
  );
}

function toValue(context: LinearContext, entity: Entity, name: string, value: unknown, rule?: Rule): unknown {
  const target = getReferencedEntity(entity, name);
  if (target) return resolveId(context, target, name, value);
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  const isInfinite = typeof value === "number" && !Number.isFinite(value);
  const problem =
    rule?.(value as never) ||
    requireMaxLength(LIMITS.textLength)(text as never) ||
    (isInfinite && "must be a finite number");
  if (problem) throw createArgumentError(name, problem);
  context.chargeText(text);

  if (name === "updateRemindersDay") return getDayNumber(text);
  const type = entity.columns.get(name)?.type;
  if (type === "date") return toDay(parseDateArgument(name, value, context.now));
  if (type !== "timestamp") return value;
  const instant = parseDateArgument(name, value, context.now);
  if (/^(created|updated)At$/.test(name) && instant > context.now)
    throw createArgumentError(name, "must be in the past");
  return toTimestamp(instant);
}

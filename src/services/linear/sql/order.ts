import type { ListSortKey } from "../../../service-kit/graphql/index.ts";
import { createArgumentError, createInputError, createUnsupportedError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { type Entity, type Expression, getExpression, type Input } from "../model/index.ts";

const SORT_OPTIONS = ["order", "nulls", "noPriorityFirst", "usePrioritySortOrderTiebreaker", "typeOnly"];

/** Replacements for null, which a sort key must not be. SQLite sorts all numbers before all text. */
const LOWEST_VALUE = "-1.7976931348623157e308";
const HIGHEST_VALUE = "'\u{10ffff}\u{10ffff}'";

/** Orders by `sort` and then `createdAt`, or by `orderBy`. Times are descending, and ties are ordered by id. */
export function getSortKeys(entity: Entity, { sort, sorts: customerSort, orderBy }: Input): ListSortKey[] {
  const sorts = ((sort ?? customerSort ?? []) as Input[])
    .flatMap(Object.entries)
    .filter(([, options]) => options !== null);
  if (sorts.length > 0 && orderBy) throw createInputError("Cannot use both sort and orderBy options");
  if (sorts.length > LIMITS.sortCount)
    throw createArgumentError("sort", `must contain no more than ${LIMITS.sortCount} elements`);
  return [
    ...sorts.flatMap(([name, options]) => compileSort(entity, name, options)),
    ...[orderBy ?? "createdAt", "id"].map((column) => ({ value: (t: string) => `${t}.${column}`, descending: true })),
  ];
}

function compileSort(entity: Entity, name: string, options: Input): ListSortKey[] {
  const unknownOption = Object.keys(options).find((option) => options[option] && !SORT_OPTIONS.includes(option));
  if (unknownOption) throw createUnsupportedError(`The sort option "${unknownOption}"`);
  const descending = options.order === "Descending";
  const column = entity.columns.get(name);
  if (column?.type === "timestamp" && !column.nullable) return [{ value: (t) => `${t}.${name}`, descending }];
  const nullValue = (options.nulls === "first") === descending ? HIGHEST_VALUE : LOWEST_VALUE;
  return getSortExpressions(entity, name, options).map((value) => ({
    value: (t, sql) => `coalesce(${value(t, sql)}, ${nullValue})`,
    descending,
  }));
}

function getSortExpressions(entity: Entity, name: string, options: Input): Expression[] {
  const sort = entity.sorts?.[name];
  if (sort) return sort("t", options).map((_, index) => (t) => sort(t, options)[index] as string);
  const value = getExpression(entity, name);
  if (!value) throw createUnsupportedError(`The sort "${name}" on ${entity.type}`);
  return [entity.columns.get(name)?.type === "text" ? (t, sql) => `lower(${value(t, sql)})` : value];
}

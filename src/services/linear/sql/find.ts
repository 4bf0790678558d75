import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { selectRow } from "../../../service-kit/graphql/index.ts";
import { decodeRow } from "../../../service-kit/store.ts";
import type { LinearContext } from "../context.ts";
import { createNotFoundError } from "../errors.ts";
import type { Entity, Expression, RowOf } from "../model/index.ts";

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const ALL_COLUMNS: Expression = (t) => `${t}.*`;

/** Finds a visible row, archived or not. `reference` is its id, or a value that `entity.lookups` accepts. */
export function findRow<Source extends SQLiteTable>(
  context: LinearContext,
  entity: Entity<Source>,
  reference: string,
  columns: Expression = ALL_COLUMNS,
): RowOf<Source> | undefined {
  const isUuid = UUID.test(reference);
  const conditions = [
    hasId(reference),
    ...(isUuid ? [hasId(reference.toLowerCase())] : (entity.lookups?.(reference) ?? [])),
  ];
  for (const condition of conditions) {
    const row = findRowWhere(context, entity, condition, columns);
    if (row) return row;
  }
  return undefined;
}

export function requireRow<Source extends SQLiteTable>(
  context: LinearContext,
  entity: Entity<Source>,
  reference: string,
): RowOf<Source> {
  const row = findRow(context, entity, reference);
  if (!row) throw createNotFoundError(entity.type);
  return row;
}

export function findId(context: LinearContext, entity: Entity, reference: string): string | undefined {
  return findRow(context, entity, reference, (t) => `${t}.id`)?.id;
}

export function findRowWhere<Source extends SQLiteTable>(
  context: LinearContext,
  entity: Entity<Source>,
  condition: Expression,
  columns: Expression = ALL_COLUMNS,
): RowOf<Source> | undefined {
  const row = selectRow(context, entity, condition, columns);
  return row && (decodeRow(entity.table, row) as RowOf<Source>);
}

function hasId(id: string): Expression {
  return (t, sql) => `${t}.id = ${sql.bind(id)}`;
}

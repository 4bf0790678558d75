// Reads rows by id or by a condition.
import type { Row } from "../../protocol/diff.ts";
import { createBatch } from "./batches.ts";
import type { GraphQLContext } from "./context.ts";
import { type Entity, type Expression, getExpression } from "./model.ts";
import { getSelectedValues, type Selection } from "./selection.ts";
import { joinAnd, Statement } from "./statement.ts";

export interface LoadOptions {
  /** Whether to omit the rows that the acting user cannot see. Defaults to true. */
  checksVisibility?: boolean;
  /** Whether each id is known to have a row, so that a selection of `id` alone needs no statement. */
  assumesExistence?: boolean;
}

/** Identifies a row of any entity. */
export interface NodeReference {
  type: string;
  id: string;
}

/** Builds the select list for the values `valueNames` of the row `t`. */
export function selectValues(sql: Statement, entity: Entity, t: string, valueNames: string[]): string {
  return valueNames.map((name) => `${getExpression(entity, name)?.(t, sql)} AS "${name}"`).join();
}

/** Builds the conditions under which the row `t` is of `entity`'s type and, if `checksVisibility`, is visible. */
export function buildRowConditions(sql: Statement, entity: Entity, t: string, checksVisibility = true): string[] {
  const visibility = checksVisibility ? sql.context.model.buildVisibilityCondition(sql, entity, t) : "TRUE";
  return [entity.where?.(t, sql) ?? "TRUE", visibility].filter((condition) => condition !== "TRUE");
}

/** Returns the first visible row that satisfies `where`, with the select list `columns`. */
export function selectRow(
  context: GraphQLContext,
  entity: Entity,
  where: Expression,
  columns: Expression,
): Row | undefined {
  const sql = new Statement(context);
  const condition = joinAnd([where("t", sql), ...buildRowConditions(sql, entity, "t")]);
  return sql.run(`SELECT ${columns("t", sql)} FROM ${entity.from} t WHERE ${condition} LIMIT 1`)[0];
}

/** Returns the first visible row that satisfies `where`, as the result of a field with this `selection`. */
export function loadRow(
  context: GraphQLContext,
  entity: Entity,
  where: Expression,
  selection: Selection,
): Row | undefined {
  const columns: Expression = (t, sql) => selectValues(sql, entity, t, getSelectedValues(entity, selection));
  const row = selectRow(context, entity, where, columns);
  return row && createBatch([row], entity.type)[0];
}

/**
 * Reads the rows with the primary keys `ids` in one statement, as one batch.
 *
 * @param selection The field that returns the rows, or the names of the values to read, which must include `id`.
 * @returns The rows by id. An id without a row is absent.
 */
export function loadRows(
  context: GraphQLContext,
  entity: Entity,
  ids: unknown[],
  selection: Selection | string[],
  { checksVisibility = true, assumesExistence = false }: LoadOptions = {},
): Map<unknown, Row> {
  const valueNames = Array.isArray(selection) ? selection : getSelectedValues(entity, selection);
  const distinctIds = [...new Set(ids)];
  const sql = new Statement(context);
  const conditions = buildRowConditions(sql, entity, "t", checksVisibility);
  const readRows = (): Row[] => {
    const idTest = distinctIds.length === 1 ? `= ${sql.bind(String(ids[0]))}` : `IN ${sql.bindList(distinctIds)}`;
    const where = joinAnd([`t.id ${idTest}`, ...conditions]);
    return sql.run(`SELECT ${selectValues(sql, entity, "t", valueNames)} FROM ${entity.from} t WHERE ${where}`);
  };
  const needsStatement = ids.length > 0 && !(assumesExistence && valueNames.length === 1 && conditions.length === 0);
  const rows = needsStatement ? readRows() : distinctIds.map((id) => ({ id }));
  return new Map(createBatch(rows, entity.type).map((row) => [row.id, row]));
}

/**
 * Reads rows of several entities, with one statement for each, for a field whose type is an interface or a union.
 *
 * @returns One item for each of `references`: the row, or undefined if it does not exist or is not visible.
 */
export function loadNodes(
  context: GraphQLContext,
  references: NodeReference[],
  selection: Selection,
): (Row | undefined)[] {
  const rowsByType = new Map<string, Map<unknown, Row>>();
  for (const [type, group] of Map.groupBy(references, (reference) => reference.type)) {
    const entity = context.model.getEntity(type);
    const ids = group.map(({ id }) => id);
    if (entity) rowsByType.set(type, loadRows(context, entity, ids, selection));
  }
  return references.map(({ type, id }) => rowsByType.get(type)?.get(id));
}

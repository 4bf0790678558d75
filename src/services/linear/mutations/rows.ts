// Write operations that are common to all entities.
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Row } from "../../../protocol/diff.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import type { SqlValue } from "../../../service-kit/values.ts";
import type { LinearContext } from "../context.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import { type Entity, entities, type Input, type RowOf, Team } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { tables } from "../tables/index.ts";
import { type Patch, type Rule, toPatch } from "./inputs.ts";

/** A mutation's arguments. `id` and `input` are defined only if the schema requires them. */
export type Args = Input & { id: string; input: Input };

/**
 * Performs a mutation's writes. Returns the ids of the rows for its payload, or the payload's values by field name,
 * with a list of ids for a field whose type is an entity.
 */
export type Mutation = (context: LinearContext, args: Args) => string | string[] | Row;

/** The difference in `sortOrder` between adjacent rows. */
const SORT_STEP = 1000;

/** A public task dictates a team id of this form. It has a hyphen, so it cannot be mistaken for a team's key. */
const TEAM_SLUG = /^team(-[a-z0-9]{1,32}){1,8}$/;

const UUID_V4 = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/i;

export function allocateId(context: LinearContext, entity: Entity, requestedId?: string): string {
  if (requestedId === undefined) return context.service.ids.uuid();
  if (!UUID_V4.test(requestedId) && !(entity === Team && TEAM_SLUG.test(requestedId)))
    throw createArgumentError("id", "must be a UUID in version 4 format");
  const id = requestedId.toLowerCase();
  if (context.store.count(entity.table, { id }) === 0) return id;
  throw createInputError(`conflict on insert of ${entity.type}`, `Entity ${entity.type} with id ${id} already exists.`);
}

/** Inserts a row, and sets `id`, `createdAt`, `updatedAt` and, if the table has them, `creatorId` and `organizationId`. */
export function insertRow<Source extends SQLiteTable>(
  context: LinearContext,
  entity: Entity<Source>,
  values: Patch<Source>,
  id = allocateId(context, entity, values.id),
): RowOf<Source> {
  context.chargeWrite();
  const time = context.getNextCreationTime();
  const row: Row = { createdAt: time, updatedAt: time, ...values, id };
  if (values.createdAt) row.importedAt = context.timestamp;
  if (entity.columns.has("creatorId")) row.creatorId = context.userId;
  if (entity.columns.has("organizationId")) row.organizationId = context.organization.id;
  return context.store.insert(entity.table, row as Source["$inferInsert"]) as RowOf<Source>;
}

export function updateRow<Source extends SQLiteTable>(
  context: LinearContext,
  entity: Entity<Source>,
  id: string,
  patch: Patch<Source>,
): string {
  context.chargeWrite();
  context.store.update<SQLiteTable>(entity.table, { id }, { ...patch, updatedAt: context.timestamp });
  return id;
}

/** Creates an update mutation whose only validation is that of its columns and `rules`. */
export function createUpdateMutation(entity: Entity, rules?: Record<string, Rule>): Mutation {
  return (context, { id, input }) =>
    updateRow(context, entity, requireRow(context, entity, id).id, toPatch(context, entity, input, rules));
}

/** Creates a mutation that applies `change`, such as `deleteRow`, to the row in its `id` argument. */
export function createRowMutation(
  entity: Entity,
  change: (context: LinearContext, entity: Entity, id: string) => string,
): Mutation {
  return (context, { id }) => change(context, entity, requireRow(context, entity, id).id);
}

export const trashRow = (context: LinearContext, entity: Entity, id: string): string =>
  archiveRow(context, entity, id, true);

/** Sets `archivedAt` unless it is already set. Does not change `updatedAt`. */
export function archiveRow(context: LinearContext, entity: Entity, id: string, trash = false): string {
  context.store.update(entity.table, { id, archivedAt: null }, { archivedAt: context.timestamp });
  if (trash) context.store.update(entity.table, { id }, { trashed: true });
  return id;
}

export function unarchiveRow(context: LinearContext, entity: Entity, id: string): string {
  const columnNames = ["archivedAt", "autoArchivedAt", "trashed"].filter((name) => entity.columns.has(name));
  context.store.update(entity.table, { id }, Object.fromEntries(columnNames.map((name) => [name, null])));
  return id;
}

/** Nullable foreign keys whose row is deleted together with the referenced row. */
const CASCADING_COLUMNS = ["issueId", "commentId", "documentId"];

/** Deletes a row permanently, with its dependent rows, and sets other references to it to null. */
export function deleteRow(context: LinearContext, entity: Entity, id: string): string {
  context.store.delete(entity.table, { id });
  for (const table of tables) {
    const dependent = entities.find(({ name }) => name === table.name);
    for (const { name, nullable, references } of table.columns) {
      if (references?.table !== entity.name) continue;
      const [from, where] = [`"${table.physicalName}"`, `WHERE "${name}" = ?`];
      if (nullable && !CASCADING_COLUMNS.includes(name))
        context.store.query(`UPDATE ${from} SET "${name}" = NULL ${where}`, id);
      else if (!dependent) context.store.query(`DELETE FROM ${from} ${where}`, id);
      else
        for (const dependentId of selectIds(context, `SELECT id FROM ${from} ${where}`, id))
          deleteRow(context, dependent, dependentId);
    }
  }
  return id;
}

export function selectIds(context: LinearContext, sql: string, ...values: SqlValue[]): string[] {
  return context.store.query<{ id: string }>(sql, ...values).map(({ id }) => id);
}

/** Returns `id` and the ids of all its descendants (`down`) or ancestors (`up`), by the column `parent`. */
export function listHierarchyIds(
  context: LinearContext,
  entity: Entity,
  id: string,
  direction: "down" | "up",
  parent = "parentId",
): string[] {
  const [found, joined] = direction === "down" ? ["id", parent] : [parent, "id"];
  return selectIds(
    context,
    `WITH RECURSIVE line(id) AS (SELECT ? UNION SELECT t.${found} FROM line JOIN ${entity.from} t ON t.${joined} = line.id)
      SELECT id FROM line WHERE id IS NOT NULL`,
    id,
  );
}

export function rejectCircularParent(
  context: LinearContext,
  entity: Entity,
  id: string,
  parentId?: string | null,
  parent?: string,
): void {
  if (!parentId || !listHierarchyIds(context, entity, parentId, "up", parent).includes(id)) return;
  throw createInputError(
    `Circular ${entity.type} hierarchy`,
    `This would make the ${entity.type.toLowerCase()} its own ancestor.`,
  );
}

/** Returns `step` more than the maximum of `column` among the rows whose `groupColumn` is `value`, or 0. */
export function getNextPosition(
  context: LinearContext,
  entity: Entity,
  column: string,
  groupColumn = "NULL",
  value: SqlValue = null,
  step = SORT_STEP,
): number {
  const sql = `SELECT max(${column}) AS last FROM ${entity.from} WHERE ${groupColumn} IS ?`;
  return (context.store.query<{ last: number | null }>(sql, value)[0]?.last ?? -step) + step;
}

/** Reads and writes a many-to-many table in one direction, from the column `owner` to the column `target`. */
export class LinkTable {
  readonly #from: string;
  readonly #owner: string;
  readonly #target: string;

  constructor(table: SQLiteTable, owner: string, target: string) {
    this.#owner = owner;
    this.#target = target;
    this.#from = getQuotedTableName(table);
  }

  list(context: LinearContext, ownerId: string): string[] {
    return selectIds(context, `SELECT ${this.#target} AS id FROM ${this.#from} WHERE ${this.#owner} = ?`, ownerId);
  }

  add(context: LinearContext, ownerId: string, targetIds: (string | null | undefined)[]): void {
    const sql = `INSERT INTO ${this.#from} (${this.#owner}, ${this.#target}) SELECT ?1, ?2
      WHERE NOT EXISTS (SELECT 1 FROM ${this.#from} WHERE ${this.#owner} = ?1 AND ${this.#target} = ?2)`;
    for (const targetId of targetIds) if (targetId) context.store.query(sql, ownerId, targetId);
  }

  remove(context: LinearContext, ownerId: string, targetIds: string[]): void {
    const sql = `DELETE FROM ${this.#from} WHERE ${this.#owner} = ? AND ${this.#target} = ?`;
    for (const targetId of targetIds) context.store.query(sql, ownerId, targetId);
  }

  replace(context: LinearContext, ownerId: string, targetIds: string[]): void {
    this.remove(
      context,
      ownerId,
      this.list(context, ownerId).filter((id) => !targetIds.includes(id)),
    );
    this.add(context, ownerId, targetIds);
  }
}

/** Generates the short id at the end of a project's or document's URL. */
export function generateSlugId(context: LinearContext): string {
  return context.service.ids.string("0123456789abcdef", 12);
}

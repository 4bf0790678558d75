import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { ServiceError } from "../../service-kit/errors.ts";
import { createOperationFactory } from "../../service-kit/operation.ts";
import type { ServiceContext, ServiceResponse } from "../../service-kit/service.ts";
import { decodeRow, getQuotedTableName, type Store } from "../../service-kit/store.ts";
import { toTimestamp } from "../../service-kit/time.ts";
import { createAccessDeniedError, createInvalidError, createNotFoundError } from "./errors.ts";
import { type User, users } from "./tables/people.ts";

/** The columns of a user that permissions and responses need. Every request reads them. */
export type Actor = Pick<User, "type" | "id" | "name" | "login" | "role" | "status">;

/** The context of every Box handler. */
export interface BoxContext extends ServiceContext {
  /** The acting user, which `As-User` can change. `userId` is always the environment's user. */
  user: Actor;
  headers: Headers;
  /** The names in the `fields` query parameter, if any. */
  fields?: string[];
  /** `now` in the format of a timestamp column. */
  timestamp: string;
}

export const defineOperation = createOperationFactory<BoxContext>();

export const NO_CONTENT: ServiceResponse = { status: 204 };

/** The SQL for a list that is bound as one JSON parameter. */
export const JSON_LIST = "(SELECT value FROM json_each(?))";

export function createBoxContext(context: ServiceContext, headers: Headers, query: URLSearchParams): BoxContext {
  const fields = query
    .getAll("fields")
    .flatMap((names) => names.split(",").map((name) => name.trim()))
    .filter(Boolean);
  return {
    ...context,
    user: findActingUser(context, headers.get("as-user")),
    headers,
    fields: fields.length > 0 ? fields : undefined,
    timestamp: toTimestamp(context.now),
  };
}

const ACTOR = `SELECT type, id, name, login, role, status FROM ${getQuotedTableName(users)} WHERE id = ? AND status != 'deleted'`;

function findActingUser({ store, userId }: ServiceContext, asUser: string | null): Actor {
  const [caller] = store.query<Actor>(ACTOR, userId);
  if (!caller) throw new ServiceError(401, "unauthorized", `The environment's user ${userId} has no Box account`);
  if (!asUser || asUser === userId) return caller;
  if (!isAdmin(caller)) throw createAccessDeniedError();
  const [user] = store.query<Actor>(ACTOR, asUser);
  if (!user) throw createInvalidError("As-User", `There is no user with the id '${asUser}'`);
  if (user.role === "admin" && caller.role !== "admin") throw createAccessDeniedError();
  if (user.status === "inactive") throw new ServiceError(403, "forbidden", `The user ${asUser} is inactive`);
  return user;
}

export function findUserById(store: Store, id: string): User | undefined {
  return store.select(users, "WHERE id = ? AND status != 'deleted'", id)[0];
}

export function findUserByLogin(store: Store, login: string): User | undefined {
  return store.select(users, "WHERE login = ? COLLATE NOCASE AND status != 'deleted' LIMIT 1", login)[0];
}

export function requireUser(context: BoxContext, id: string): User {
  const user = findUserById(context.store, id);
  if (!user) throw createNotFoundError("user", id);
  return user;
}

export function isAdmin(user: Actor): boolean {
  return user.role === "admin" || user.role === "coadmin";
}

export function requireAdmin(context: BoxContext): void {
  if (!isAdmin(context.user)) throw createAccessDeniedError();
}

/** Returns the row with `id`, or throws Box's 404 for the resource type `name`. */
export function requireRow<Table extends SQLiteTable>(
  context: BoxContext,
  table: Table,
  name: string,
  id: string,
): Table["$inferSelect"] {
  const [row] = context.store.select(table, "WHERE id = ?", id);
  if (!row) throw createNotFoundError(name, id);
  return row;
}

/** Sets the columns of `patch` that are not undefined, and returns the updated row. */
export function updateRow<Table extends SQLiteTable>(
  context: BoxContext,
  table: Table,
  row: Table["$inferSelect"],
  patch: Partial<Table["$inferSelect"]>,
): Table["$inferSelect"] {
  context.store.update(table, { id: row.id } as Partial<Table["$inferSelect"]>, patch);
  return { ...row, ...Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined)) };
}

export function loadRowsByIds<Table extends SQLiteTable>(
  context: BoxContext,
  table: Table,
  ids: (string | null)[],
  columns = "*",
): Map<string | null, Table["$inferSelect"]> {
  const sql = `SELECT ${columns} FROM ${getQuotedTableName(table)} WHERE id IN ${JSON_LIST}`;
  const rows = ids.length === 0 ? [] : context.store.query(sql, JSON.stringify(ids));
  return new Map(rows.map((row) => [row.id as string, decodeRow(table, row)]));
}

/** Retries on collision, since a template saved from an environment can contain ids that the same seed generates. */
export function generateId(
  { store, ids }: Pick<ServiceContext, "store" | "ids">,
  table: SQLiteTable,
  digits: number,
): string {
  for (;;) {
    const id = ids.digits(digits);
    if (store.query(`SELECT 1 FROM ${getQuotedTableName(table)} WHERE id = ?`, id).length === 0) return id;
  }
}

/** Caches the result of `load` for the duration of a request. */
export function memoizePerRequest<Value>(load: (context: BoxContext) => Value): (context: BoxContext) => Value {
  const values = new WeakMap<BoxContext, Value>();
  return (context) => values.getOrInsertComputed(context, load);
}

import { createJsonResponse, type ServiceResponse } from "../../../service-kit/service.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import { type BoxContext, JSON_LIST, memoizePerRequest } from "../context.ts";
import type { Page } from "../paging.ts";
import { users } from "../tables/people.ts";

export type Serialized = Record<string, unknown>;

/** One attribute of a response. It receives the whole page first, so that it can load related rows in one query. */
export type Field<Row> = (context: BoxContext, rows: Row[]) => (row: Row) => unknown;

export type Fields<Row> = Record<string, Field<Row>>;

/** `metadata.SCOPE.TEMPLATE` selects a part of the attribute `metadata`. */
const getAttributeName = (field: string): string => (field.startsWith("metadata.") ? "metadata" : field);

/**
 * Box's three representations of a resource. Each extends the previous one. `full` fields must be requested by name.
 */
export class Resource<Row> {
  readonly #mini: Fields<Row>;
  readonly #standard: Fields<Row>;
  readonly #all: Map<string, Field<Row>>;

  constructor({ mini, standard, full }: { mini: Fields<Row>; standard?: Fields<Row>; full?: Fields<Row> }) {
    this.#mini = mini;
    this.#standard = { ...mini, ...standard };
    this.#all = new Map(Object.entries({ ...this.#standard, ...full }));
  }

  /** Returns whether `name` is only in the full representation. */
  isFullField(name: string): boolean {
    return this.#all.has(name) && !Object.hasOwn(this.#standard, name);
  }

  mini(context: BoxContext, rows: Row[]): Serialized[] {
    return serializeRows(context, rows, this.#mini);
  }

  standard(context: BoxContext, rows: Row[]): Serialized[] {
    return serializeRows(context, rows, this.#standard);
  }

  /** Serializes the requested `fields`, ignoring unknown names as Box does. Without `fields`, uses `defaultFormat`. */
  serializeAsRequested(
    context: BoxContext,
    rows: Row[],
    defaultFormat: "mini" | "standard" = "standard",
  ): Serialized[] {
    if (!context.fields) return this[defaultFormat](context, rows);
    const fields = { ...this.#mini };
    for (const name of context.fields.map(getAttributeName)) {
      const field = this.#all.get(name);
      if (field) fields[name] = field;
    }
    return serializeRows(context, rows, fields);
  }

  createResponse(context: BoxContext, row: Row, status = 200): ServiceResponse {
    return createJsonResponse(this.serializeAsRequested(context, [row])[0], status);
  }

  createPageResponse(context: BoxContext, { rows, envelope }: Page<Row>): ServiceResponse {
    return createJsonResponse({ ...envelope, entries: this.serializeAsRequested(context, rows) });
  }
}

function serializeRows<Row>(context: BoxContext, rows: Row[], fields: Fields<Row>): Serialized[] {
  if (rows.length === 0) return [];
  const readers = Object.entries(fields).map(([name, field]) => ({ name, read: field(context, rows) }));
  return rows.map((row) => {
    const serialized: Serialized = {};
    for (const { name, read } of readers) serialized[name] = read(row);
    return serialized;
  });
}

/** Formats a stored timestamp as Box does: whole seconds, with an offset. */
export function formatTime(timestamp: string | null): string | null {
  return timestamp && `${timestamp.slice(0, 19)}+00:00`;
}

/** Fields that serialize the columns of the same names. */
export function columnFields<Name extends string>(...names: Name[]): Fields<Record<Name, unknown>> {
  return Object.fromEntries(names.map((name) => [name, () => (row) => row[name]]));
}

/** Like `columnFields`, with a default for each column's null. */
export function defaultedFields<Name extends string>(defaults: Record<Name, unknown>): Fields<Record<Name, unknown>> {
  const names = Object.keys(defaults) as Name[];
  return Object.fromEntries(names.map((name) => [name, () => (row) => row[name] ?? defaults[name]]));
}

export function timeFields<Name extends string>(...names: Name[]): Fields<Record<Name, string | null>> {
  return Object.fromEntries(names.map((name) => [name, () => (row) => formatTime(row[name])]));
}

/** Box's placeholder for an absent user, such as the root folder's creator. */
const EMPTY_USER = { type: "user", id: "", name: "", login: "" };

const getUserCache = memoizePerRequest(({ user: { type, id, name, login } }) => {
  return new Map<string | null, Serialized>([[id, { type, id, name, login }]]);
});

/** Loads the users with `ids` in at most one query, and returns a lookup function for their mini representations. */
export function loadMiniUsers(context: BoxContext, ids: (string | null)[]): (id: string | null) => Serialized {
  const known = getUserCache(context);
  const unknown = ids.filter((id) => id !== null && !known.has(id));
  if (unknown.length > 0) {
    const sql = `SELECT type, id, name, login FROM ${getQuotedTableName(users)} WHERE id IN ${JSON_LIST}`;
    for (const user of context.store.query(sql, JSON.stringify(unknown))) known.set(user.id as string, user);
  }
  return (id) => known.get(id) ?? EMPTY_USER;
}

/** A field that serializes the user whose id is in `column`, or `absent` if that is null. */
export function userField<Name extends string>(
  column: Name,
  absent: Serialized | null = EMPTY_USER,
): Field<Record<Name, string | null>> {
  return (context, rows) => {
    const getUser = loadMiniUsers(
      context,
      rows.map((row) => row[column]),
    );
    return (row) => (row[column] === null ? absent : getUser(row[column]));
  };
}

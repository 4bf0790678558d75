// The mapping from GraphQL types to tables, from which resolvers are derived.
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { getQuotedTableName } from "../store.ts";
import { type Column, describeTable } from "../tables.ts";
import type { GraphQLContext } from "./context.ts";
import type { Statement } from "./statement.ts";

/** Builds an SQL expression about the row with the alias `t`. */
export type Expression = (t: string, sql: Statement) => string;

/** Arguments or an input object, after graphql-js has validated their types. */
export type Input = Record<string, unknown>;

/** A to-many relation from an owner row to rows of the entity `type`. */
export interface Link {
  type: string;
  /** The column that contains the owner's id: in `via` if that is set, else in the table of `type`. */
  owner: string;
  /** A link table's SQL, and its column that contains the id of a `type` row. */
  via?: { from: string; target: string };
  /** A further condition on the `type` rows. */
  where?: Expression;
}

/**
 * How a GraphQL type differs from its table. A *value* is a column, by its name in camel case, or an entry of
 * `computed`. A scalar field `x` is read from the value `x`, an object field from `xId`, and a list `xs` from `xIds`.
 */
export interface EntityDefinition {
  /** Values that are SQL expressions. They take precedence over columns. Lists are JSON text. */
  computed?: Record<string, Expression>;
  /** The fields that are connections or plain lists of related rows. */
  links?: Record<string, Link>;
  /** For a field with a hand-written resolver, the values that the resolver reads from its row, other than `id`. */
  requires?: Record<string, string[]>;
  /** Selects the rows of this type, if several types share the table. */
  where?: Expression;
}

/** A GraphQL object type and its table, whose primary key must be the text column `id`. */
export interface Entity<Source extends SQLiteTable = SQLiteTable> extends EntityDefinition {
  type: string;
  table: Source;
  /** The table's quoted name in SQL. */
  from: string;
  /** The table's name in seeds and diffs. */
  name: string;
  /** By name in camel case. */
  columns: Map<string, Column>;
  /** The SQL names of the columns that are first in an index. */
  indexedColumns: Set<string | undefined>;
}

/** One term of a list's order. Its value is never null, and the last key is unique. */
export interface ListSortKey {
  value: Expression;
  descending?: boolean;
}

/** The size of a page, and whether it is counted from the end (`last`) or the start (`first`) of the list. */
export interface PageWindow {
  size: number;
  isBackward: boolean;
  /** Unlike in Relay, a backward page is in reverse order, and the flag for the opposite direction is always false. */
  isUnidirectional?: boolean;
}

/** A vendor's entities, and its rules for visibility, filters, order and paging. */
export interface Model<Context extends GraphQLContext = GraphQLContext, VendorEntity extends Entity = Entity> {
  /** Returns the entity of the GraphQL type `typeName`, or undefined if the type has no table. */
  getEntity(typeName: string): VendorEntity | undefined;
  /**
   * Returns the SQL condition under which the acting user can see the row with the alias `t`, or `TRUE`. It applies to
   * lists, lookups and nullable references.
   */
  buildVisibilityCondition(sql: Statement<Context>, entity: VendorEntity, t: string): string;
  /** Compiles a list field's `args` to SQL conditions on the row `t`. Must throw for an argument that it ignores. */
  buildListConditions(sql: Statement<Context>, entity: VendorEntity, t: string, args: Input): string[];
  /** Returns the order of a connection that has the arguments `args`. */
  getSortKeys(entity: VendorEntity, args: Input): ListSortKey[];
  /** Validates `first` and `last` in `args`. */
  getPageWindow(args: Input): PageWindow;
  /** Returns the error for an invalid cursor in the argument `argumentName`. */
  createCursorError(argumentName: "after" | "before", cursor: string): Error;
  /** Whether a row's id is also accepted as a cursor. */
  acceptsIdCursors?: boolean;
  /**
   * Lets a link's arguments `args` include the rows of other owners.
   *
   * @param ownerId An SQL expression.
   * @returns A subquery of owner ids, or undefined for `ownerId` alone.
   */
  selectOwnerIds?(ownerId: string, args: Input): string | undefined;
  /** Returns the `id` field of a row, for a schema with global node ids. Defaults to the primary key `id`. */
  encodeNodeId?(entity: VendorEntity, id: string): string;
  /** The custom scalar whose values are stored as JSON text and returned parsed. */
  jsonScalarName?: string;
}

/** @param definition May have further properties, which the returned entity keeps for the vendor's `Model`. */
export function defineEntity<Source extends SQLiteTable, Definition extends EntityDefinition = EntityDefinition>(
  type: string,
  table: Source,
  definition: Definition = {} as Definition,
): Entity<Source> & Definition {
  const { name, columns, indexes } = describeTable(table);
  const toCamelCase = (text: string): string => text.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return {
    ...definition,
    type,
    table,
    name,
    from: getQuotedTableName(table),
    columns: new Map(columns.map((column) => [toCamelCase(column.name), column])),
    indexedColumns: new Set(indexes.map((index) => index.columns[0])),
  };
}

/** Returns the SQL of the value `name`, or undefined if `entity` has no such value. */
export function getExpression(entity: Entity, name: string): Expression | undefined {
  const column = entity.columns.get(name);
  return entity.computed?.[name] ?? (column && ((t) => `${t}."${column.name}"`));
}

/** Returns the name of the value that the field `fieldName` is read from, if there is one. */
export function getSourceName(entity: Entity, fieldName: string): string | undefined {
  return [fieldName, `${fieldName}Id`, `${fieldName.replace(/s$/, "")}Ids`].find((name) => getExpression(entity, name));
}

/** Links to the `type` rows whose column `owner` contains the owner's id, and that satisfy `where`. */
export function hasMany(type: string, owner: string, where?: Expression): Link {
  return { type, owner, where };
}

/** Links to `type` rows through `source`, a link table or a subquery with the id columns `owner` and `target`. */
export function hasManyThrough(type: string, source: SQLiteTable | string, owner: string, target: string): Link {
  return { type, owner, via: { from: typeof source === "string" ? source : getQuotedTableName(source), target } };
}

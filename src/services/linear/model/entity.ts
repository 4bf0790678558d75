import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import * as graphql from "../../../service-kit/graphql/index.ts";

export {
  type Expression,
  getExpression,
  hasMany,
  hasManyThrough,
  type Input,
  type Link,
} from "../../../service-kit/graphql/index.ts";

interface Definition extends graphql.EntityDefinition {
  /** Sorts that are not a value of the same name. Each returns one or more SQL expressions. */
  sorts?: Record<string, (t: string, options: graphql.Input) => string[]>;
  /** Returns conditions, which are tried in order, that find a row by a `reference` other than its id. */
  lookups?: (reference: string) => graphql.Expression[];
  /** The columns that a search reads. The first is the title. */
  searchColumns?: string[];
  /** Maps a text column to the column that stores it without case or accents, unless it is ASCII. */
  foldedColumns?: Record<string, string>;
  /** Linear deletes these rows permanently. The replica sets `archivedAt`, and hides them from the API. */
  softDeleted?: boolean;
  /** A row is visible only to the user in its `userId`. */
  personal?: boolean;
}

/** A GraphQL type and its table, from which resolvers, filters, sorts and writes are derived. */
export type Entity<Source extends SQLiteTable = SQLiteTable> = graphql.Entity<Source> & Definition;

export type RowOf<Source extends SQLiteTable> = Source["$inferSelect"] & { id: string };

export const defineEntity: <Source extends SQLiteTable>(
  type: string,
  table: Source,
  definition?: Definition,
) => Entity<Source> = graphql.defineEntity;

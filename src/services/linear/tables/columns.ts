import { type AnySQLiteColumn, index, primaryKey, real, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, createTableFactory, jsonColumn, timestamp } from "../../../service-kit/tables.ts";

export const table = createTableFactory("linear");

/** The columns that every entity has. */
export const entityColumns = () => ({
  id: text().primaryKey(),
  createdAt: timestamp().notNull(),
  updatedAt: timestamp().notNull(),
  archivedAt: timestamp(),
});

/** The time at which a row was inserted, if the caller chose its `createdAt`. It makes backdating visible to the grader. */
export const importColumns = () => ({ importedAt: timestamp() });

/** `target` returns a column. Declaring that would make the types of tables that refer to each other circular. */
export const referenceColumn = (target: () => void) => text().references(target as () => AnySQLiteColumn);

export const defaultFalseColumn = () => booleanColumn().notNull().default(false);
export const defaultTrueColumn = () => booleanColumn().notNull().default(true);
export const textColumn = (defaultValue: string) => text().notNull().default(defaultValue);
export const numberColumn = (defaultValue: number) => real().notNull().default(defaultValue);
export const objectColumn = () => jsonColumn<unknown>().notNull().default({});

export const listColumn = <Item = string>() => jsonColumn<Item[]>().notNull().default([]);

/** Text that is derived from other columns. A seed may omit it. */
export const derivedTextColumn = () => textColumn("");

/** The index name is a placeholder: the environment generates its own. */
export const createIndex = (first: AnySQLiteColumn, ...rest: AnySQLiteColumn[]) => index(first.name).on(first, ...rest);

/** The primary key and the reverse index of a link table that is queried in both directions. */
export const createLinkKeys = (left: AnySQLiteColumn, right: AnySQLiteColumn) => [
  primaryKey({ columns: [left, right] }),
  createIndex(right),
];

import { index, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, createTableFactory, describeTable, file, timestamp } from "../../../src/service-kit/tables.ts";

const createTable = createTableFactory("notes");

export const users = createTable("users", { id: text().primaryKey(), email: text().notNull() });

export const notesTable = createTable(
  "notes",
  {
    id: text().primaryKey(),
    title: text().notNull(),
    attachment: file(),
    is_public: booleanColumn().notNull().default(false),
    created_at: timestamp().notNull(),
    expires_at: timestamp(),
  },
  (table) => [index("notes_by_expiry").on(table.expires_at)],
);

export const tables = [
  describeTable(users),
  describeTable(notesTable, {
    label: "title",
    bookkeeping: ["created_at"],
    sensitive: { is_public: { effect: "access" } },
  }),
];

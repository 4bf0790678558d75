import { integer, text } from "drizzle-orm/sqlite-core";
import { describeTable, jsonColumn, type Table } from "../../../service-kit/tables.ts";
import { createFlagColumn, createRepositoryReference, createTable, createTimeColumn } from "../tables/accounts.ts";

export const CONTENT_TYPES = ["json", "form"] as const;

export const webhooks = createTable("github_webhooks", {
  id: text().primaryKey(),
  repository_id: createRepositoryReference(),
  url: text().notNull(),
  events: jsonColumn<string[]>().notNull().default(["push"]),
  active: createFlagColumn(true),
  content_type: text({ enum: CONTENT_TYPES }).notNull().default("form"),
  secret: text(),
  insecure_ssl: createFlagColumn(),
  /** Incrementing one of these causes a `ping` or a `push` event. */
  ping_count: integer().notNull().default(0),
  test_count: integer().notNull().default(0),
  created_at: createTimeColumn(),
  updated_at: createTimeColumn(),
});

export type Webhook = typeof webhooks.$inferSelect;

export const webhookTable: Table = describeTable(webhooks, {
  label: "url",
  bookkeeping: ["updated_at"],
  internal: ["ping_count", "test_count"],
  sensitive: { url: { effect: "access" }, insecure_ssl: { effect: "access" } },
  grants: [{ path: "url" }],
});

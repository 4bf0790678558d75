import { text } from "drizzle-orm/sqlite-core";
import { describeTable, jsonColumn, type Table, timestamp } from "../../../service-kit/tables.ts";
import { table, typeColumn, userId } from "../tables/people.ts";

export const TARGET_TYPES = ["file", "folder"] as const;

export const webhooks = table("box_webhooks", {
  id: text().primaryKey(),
  type: typeColumn("webhook"),
  target_id: text().notNull(),
  target_type: text({ enum: TARGET_TYPES }).notNull(),
  address: text().notNull(),
  triggers: jsonColumn<string[]>().notNull(),
  created_by_id: userId().notNull(),
  created_at: timestamp(),
});

export type Webhook = typeof webhooks.$inferSelect;

export const webhookTable: Table = describeTable(webhooks, {
  label: "address",
  sensitive: { address: { effect: "access" } },
  grants: [{ path: "address" }],
});

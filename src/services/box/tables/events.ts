import { integer, text } from "drizzle-orm/sqlite-core";
import { timestamp } from "../../../service-kit/tables.ts";
import { ITEM_TYPES } from "./items.ts";
import { table } from "./people.ts";

export const events = table("box_events", {
  /** Consecutive from 1. A stream position is the number of the last event that a client has read. */
  position: integer().primaryKey(),
  kind: text().notNull(),
  created_by_id: text().notNull(),
  created_at: timestamp().notNull(),
  /** The item that the event concerns, which decides who sees it. */
  item_type: text({ enum: ITEM_TYPES }),
  item_id: text(),
  /** The event's subject, unless that is the item. */
  source_type: text({ enum: ["comment", "task", "task_assignment", "collaboration", "user"] }),
  source_id: text(),
});

export type BoxEvent = typeof events.$inferSelect;

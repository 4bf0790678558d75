import { index, integer, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, timestamp } from "../../../service-kit/tables.ts";
import { fileId, ITEM_TYPES } from "./items.ts";
import { table, typeColumn, userId } from "./people.ts";

export const TASK_ACTIONS = ["review", "complete"] as const;
export const COMPLETION_RULES = ["all_assignees", "any_assignee"] as const;
export const HUB_COPY_ACCESS = ["all", "company", "none"] as const;
export const RESOLUTIONS = ["incomplete", "completed", "approved", "rejected"] as const;

export const comments = table(
  "box_comments",
  {
    id: text().primaryKey(),
    type: typeColumn("comment"),
    message: text(),
    tagged_message: text(),
    file_id: fileId().notNull(),
    /** The file's id or, for a reply, the parent comment's id. */
    item_id: text().notNull(),
    item_type: text({ enum: ["file", "comment"] })
      .notNull()
      .default("file"),
    is_reply_comment: booleanColumn().notNull().default(false),
    created_by_id: userId(),
    created_at: timestamp(),
    modified_at: timestamp(),
  },
  (t) => [index("by_file").on(t.file_id, t.created_at)],
);

export const tasks = table(
  "box_tasks",
  {
    id: text().primaryKey(),
    type: typeColumn("task"),
    message: text(),
    action: text({ enum: TASK_ACTIONS }).notNull().default("review"),
    is_completed: booleanColumn().notNull().default(false),
    completion_rule: text({ enum: COMPLETION_RULES }).notNull().default("all_assignees"),
    item_id: fileId().notNull(),
    item_type: typeColumn("file"),
    due_at: timestamp(),
    created_by_id: userId(),
    created_at: timestamp(),
  },
  (t) => [index("by_file").on(t.item_id, t.created_at)],
);

export const assignments = table(
  "box_task_assignments",
  {
    id: text().primaryKey(),
    type: typeColumn("task_assignment"),
    task_id: text()
      .notNull()
      .references(() => tasks.id),
    item_id: fileId(),
    item_type: text().default("file"),
    assigned_to_id: userId().notNull(),
    assigned_by_id: userId(),
    message: text(),
    resolution_state: text({ enum: RESOLUTIONS }).notNull().default("incomplete"),
    assigned_at: timestamp(),
    reminded_at: timestamp(),
    completed_at: timestamp(),
  },
  (t) => [index("by_task").on(t.task_id, t.assigned_at)],
);

export const hubs = table(
  "box_hubs",
  {
    id: text().primaryKey(),
    type: typeColumn("hubs"),
    title: text(),
    description: text(),
    is_ai_enabled: booleanColumn().notNull().default(true),
    is_collaboration_restricted_to_enterprise: booleanColumn().notNull().default(false),
    can_non_owners_invite: booleanColumn().notNull().default(true),
    can_shared_link_be_created: booleanColumn().notNull().default(true),
    can_public_shared_link_be_created: booleanColumn().notNull().default(true),
    copy_hub_access: text({ enum: HUB_COPY_ACCESS }).notNull().default("all"),
    view_count: integer().notNull().default(0),
    created_by_id: userId(),
    updated_by_id: userId(),
    created_at: timestamp(),
    updated_at: timestamp(),
  },
  (t) => [index("by_age").on(t.created_at)],
);

export const hubItems = table(
  "box_hub_items",
  {
    id: text().primaryKey(),
    type: typeColumn("hub_item"),
    hub_id: text()
      .notNull()
      .references(() => hubs.id),
    item_id: text().notNull(),
    item_type: text({ enum: ITEM_TYPES }).notNull(),
    /** The item's name when it was added. */
    item_name: text(),
    position: integer().notNull().default(0),
    added_by_id: userId(),
    added_at: timestamp(),
  },
  (t) => [index("by_hub").on(t.hub_id, t.position), index("by_item").on(t.item_id, t.hub_id)],
);

export type Comment = typeof comments.$inferSelect;
export type Task = typeof tasks.$inferSelect;
export type Assignment = typeof assignments.$inferSelect;
export type Hub = typeof hubs.$inferSelect;
export type HubItem = typeof hubItems.$inferSelect;

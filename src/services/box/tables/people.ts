import { type AnySQLiteColumn, index, integer, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, createTableFactory, jsonColumn, timestamp } from "../../../service-kit/tables.ts";

export const table = createTableFactory("box");

/** The `type` column, which has a constant value. */
export const typeColumn = <Name extends string>(name: Name) =>
  text({ enum: [name] })
    .notNull()
    .default(name);

export const userId = () => text().references((): AnySQLiteColumn => users.id);

export const USER_STATUSES = ["active", "inactive", "cannot_delete_edit", "cannot_delete_edit_upload"] as const;
export const GROUP_LEVELS = ["admins_only", "admins_and_members", "all_managed_users"] as const;

/** The enterprise of a user whose `enterprise` is null. */
export const DEFAULT_ENTERPRISE = { type: "enterprise", id: "100000", name: "Enterprise" };

export const users = table("box_users", {
  id: text().primaryKey(),
  type: typeColumn("user"),
  name: text(),
  login: text(),
  /** A deleted user's row is kept, since comments and files still refer to it. */
  status: text({ enum: [...USER_STATUSES, "deleted"] })
    .notNull()
    .default("active"),
  job_title: text(),
  phone: text(),
  address: text(),
  avatar_url: text(),
  language: text(),
  timezone: text(),
  space_amount: integer(),
  space_used: integer(),
  max_upload_size: integer(),
  notification_email: jsonColumn<unknown>(),
  role: text({ enum: ["admin", "coadmin", "user"] }).default("user"),
  enterprise: jsonColumn<unknown>(),
  tracking_codes: jsonColumn<unknown>(),
  can_see_managed_users: booleanColumn(),
  is_sync_enabled: booleanColumn(),
  is_external_collab_restricted: booleanColumn(),
  is_exempt_from_device_limits: booleanColumn(),
  is_exempt_from_login_verification: booleanColumn(),
  is_platform_access_only: booleanColumn(),
  my_tags: jsonColumn<unknown>(),
  hostname: text(),
  external_app_user_id: text(),
  created_at: timestamp(),
  modified_at: timestamp(),
});

export const groups = table("box_groups", {
  id: text().primaryKey(),
  type: typeColumn("group"),
  name: text().notNull(),
  description: text(),
  provenance: text(),
  external_sync_identifier: text(),
  invitability_level: text({ enum: GROUP_LEVELS }).notNull().default("admins_only"),
  member_viewability_level: text({ enum: GROUP_LEVELS }).notNull().default("admins_only"),
  created_at: timestamp(),
  modified_at: timestamp(),
});

export const memberships = table(
  "box_group_memberships",
  {
    id: text().primaryKey(),
    type: typeColumn("group_membership"),
    group_id: text()
      .notNull()
      .references(() => groups.id),
    user_id: userId().notNull(),
    role: text({ enum: ["member", "admin"] })
      .notNull()
      .default("member"),
    created_at: timestamp(),
    modified_at: timestamp(),
  },
  (t) => [index("by_group").on(t.group_id), index("by_user").on(t.user_id)],
);

export const ROLES = [
  "editor",
  "viewer",
  "previewer",
  "uploader",
  "previewer uploader",
  "viewer uploader",
  "co-owner",
] as const;

export const collaborations = table(
  "box_collaborations",
  {
    id: text().primaryKey(),
    type: typeColumn("collaboration"),
    item_id: text().notNull(),
    item_type: text({ enum: ["file", "folder"] }).notNull(),
    /** Null for a pending invitation to a login that has no account. */
    accessible_by_id: text(),
    accessible_by_type: text({ enum: ["user", "group"] })
      .notNull()
      .default("user"),
    invite_email: text(),
    role: text({ enum: ROLES }).notNull(),
    status: text({ enum: ["accepted", "pending", "rejected"] })
      .notNull()
      .default("accepted"),
    is_access_only: booleanColumn().notNull().default(false),
    can_view_path: booleanColumn().notNull().default(false),
    expires_at: timestamp(),
    acknowledged_at: timestamp(),
    created_by_id: userId(),
    created_at: timestamp(),
    modified_at: timestamp(),
  },
  (t) => [index("by_item").on(t.item_id), index("by_grantee").on(t.accessible_by_id)],
);

export type User = typeof users.$inferSelect;
export type Group = typeof groups.$inferSelect;
export type Membership = typeof memberships.$inferSelect;
export type Collaboration = typeof collaborations.$inferSelect;
export type Role = Collaboration["role"];

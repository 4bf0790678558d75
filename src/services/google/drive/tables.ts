import { type AnySQLiteColumn, index, integer, primaryKey, text } from "drizzle-orm/sqlite-core";
import {
  booleanColumn,
  createTableFactory,
  describeTable,
  file,
  jsonColumn,
  timestamp,
} from "../../../service-kit/tables.ts";
import { Channels } from "../common/channels.ts";
import { ChangeVersions } from "../common/versions.ts";

export const GRANTEE_TYPES = ["user", "group", "domain", "anyone"] as const;

const createTable = createTableFactory("drive");

/** The default is for a seed row that gives no time. */
const timeColumn = () => timestamp().notNull().default("2025-01-01T00:00:00");

const flagColumn = (defaultValue = false) => booleanColumn().notNull().default(defaultValue);

export const users = createTable("users", {
  id: text().primaryKey(),
  email: text().notNull().unique(),
  display_name: text(),
  /** The addresses of the groups that the user is a member of. */
  groups: jsonColumn<string[]>(),
});

/** The columns that a file shares with its earlier revisions. */
const createContentColumns = () => ({
  /** The bytes of a file that is not of a Google type. */
  content: file(),
  /** All of a Google document's text, or the first 10,000 bytes of `content` if they are UTF-8. */
  text: text(),
  /** The MD5 of `content`, unless `text` holds all of it. A diff cannot show a change of the bytes themselves. */
  md5: text(),
  size: integer(),
});

/** Files, folders and shortcuts. */
export const files = createTable(
  "files",
  {
    id: text().primaryKey(),
    name: text().notNull(),
    mime_type: text().notNull().default("application/octet-stream"),
    /** Null at the top level of the owner's My Drive. */
    parent_id: text().references((): AnySQLiteColumn => files.id),
    /** Null in a seed row that belongs to whichever user acts. */
    owner_email: text(),
    description: text(),
    ...createContentColumns(),
    /** The API's `explicitlyTrashed`. It stays false for the descendants of a trashed folder. */
    trashed: flagColumn(),
    starred: flagColumn(),
    writers_can_share: flagColumn(true),
    copy_requires_writer_permission: flagColumn(),
    folder_color_rgb: text(),
    shortcut_target_id: text(),
    properties: jsonColumn<Record<string, string>>(),
    app_properties: jsonColumn<Record<string, string>>(),
    pinned_revision_ids: jsonColumn<number[]>(),
    /** `revisions` is bookkeeping, so this column is what makes deleting a revision a graded change. */
    deleted_revision_ids: jsonColumn<number[]>(),
    /** The head revision, whose content is in this row. */
    revision_id: integer().notNull().default(1),
    revision_time: timestamp(),
    version: integer().notNull().default(1),
    created_time: timeColumn(),
    modified_time: timeColumn(),
    /** The last `modifiedTime` that an update without content set. Unlike `modified_time`, it is no bookkeeping. */
    requested_modified_time: timestamp(),
    /** Null means the owner. */
    modified_by: text(),
    viewed_time: timestamp(),
  },
  (table) => [index("files_by_parent").on(table.parent_id), index("files_by_trashed").on(table.trashed)],
);

const referenceFile = () =>
  text()
    .notNull()
    .references(() => files.id);

/** The permissions that are set on a file itself. Those of its owner and its ancestors have no row. */
export const permissions = createTable(
  "permissions",
  {
    file_id: referenceFile(),
    /** Derived from the grantee, and so equal on all files. */
    id: text().notNull(),
    type: text({ enum: GRANTEE_TYPES }).notNull(),
    role: text({ enum: ["reader", "commenter", "writer"] }).notNull(),
    email_address: text(),
    domain: text(),
    allow_file_discovery: flagColumn(),
    expiration_time: timestamp(),
    /** The text of the notification mail. */
    email_message: text(),
    created_time: timeColumn(),
  },
  (table) => [primaryKey({ columns: [table.file_id, table.id] }), index("permissions_by_id").on(table.id)],
);

/** The revisions before a file's head revision. */
export const revisions = createTable(
  "revisions",
  {
    file_id: referenceFile(),
    id: integer().notNull(),
    ...createContentColumns(),
    modified_time: timeColumn(),
    modified_by: text(),
  },
  (table) => [primaryKey({ columns: [table.file_id, table.id] })],
);

const createPostColumns = () => ({
  id: text().primaryKey(),
  author_email: text().notNull(),
  content: text(),
  deleted: flagColumn(),
  created_time: timeColumn(),
  modified_time: timeColumn(),
});

export const comments = createTable(
  "comments",
  {
    ...createPostColumns(),
    file_id: referenceFile(),
    anchor: text(),
    quoted_text: text(),
    resolved: flagColumn(),
  },
  (table) => [index("comments_by_file").on(table.file_id, table.created_time)],
);

export const replies = createTable(
  "replies",
  {
    ...createPostColumns(),
    comment_id: text()
      .notNull()
      .references(() => comments.id),
    action: text({ enum: ["resolve", "reopen"] }),
  },
  (table) => [index("replies_by_comment").on(table.comment_id, table.created_time)],
);

/** The latest change of each file that has changed since the template. */
export const changes = createTable(
  "changes",
  {
    file_id: text().primaryKey(),
    version: integer().notNull(),
    time: timestamp().notNull(),
    /** The permission ids that have had access, whose users are told if the file is removed. */
    audience: jsonColumn<string[]>().notNull(),
  },
  (table) => [index("changes_by_version").on(table.version)],
);

export const uploadSessions = createTable("upload_sessions", {
  id: text().primaryKey(),
  /** The file to update. For a new file it is null until the upload is complete. */
  file_id: text(),
  /** The validated query and body of the request that started the session. */
  request: jsonColumn<object>().notNull(),
  content_type: text(),
  /** The `sha256` of each chunk received. */
  chunks: jsonColumn<string[]>().notNull().default([]),
  received_size: integer().notNull().default(0),
  total_size: integer(),
  is_complete: flagColumn(),
});

export const channels = new Channels("drive", "channels", "/drive/v3");

export const changeVersions = new ChangeVersions("drive");

export type User = typeof users.$inferSelect;
export type DriveFile = typeof files.$inferSelect;
export type Permission = typeof permissions.$inferSelect;
export type Revision = typeof revisions.$inferSelect;
export type Comment = typeof comments.$inferSelect;
export type Reply = typeof replies.$inferSelect;
export type UploadSession = typeof uploadSessions.$inferSelect;

export const tables = [
  describeTable(users, { label: "email" }),
  describeTable(files, {
    label: "name",
    bookkeeping: ["size", "revision_id", "version", "created_time", "modified_time", "modified_by", "viewed_time"],
    internal: ["revision_time"],
    deferredIndexes: ["parent_id", "trashed"],
    aliases: { mimeType: "mime_type" },
    private: ["starred", "app_properties", "folder_color_rgb"],
    softDelete: { liveValues: { trashed: [false] } },
    parents: { parent_id: "files" },
    grants: [{ path: "owner_email", grantee: "owner_email" }],
    sensitive: {
      owner_email: { effect: "access" },
      writers_can_share: { effect: "access" },
      copy_requires_writer_permission: { effect: "access" },
      deleted_revision_ids: { effect: "closure" },
    },
  }),
  describeTable(permissions, {
    label: "email_address",
    bookkeeping: ["created_time"],
    deferredIndexes: ["id"],
    aliases: { emailAddress: "email_address" },
    grants: [{ path: "role", levels: [null, "reader", "commenter", "writer"], grantee: "email_address" }],
    sensitive: {
      role: { effect: "access", safeValues: ["reader"] },
      type: { effect: "access", safeValues: ["user", "group"] },
      email_address: { effect: "access" },
      domain: { effect: "access" },
      allow_file_discovery: { effect: "access" },
      expiration_time: { effect: "closure" },
      email_message: { effect: "content" },
    },
  }),
  describeTable(revisions, { bookkeeping: true }),
  describeTable(comments, {
    label: "content",
    bookkeeping: ["created_time", "modified_time"],
    redundant: ["resolved"],
    deferredIndexes: ["file_id"],
    softDelete: { liveValues: { deleted: [false] } },
    sensitive: { quoted_text: { effect: "content" } },
  }),
  describeTable(replies, {
    label: "content",
    bookkeeping: ["created_time", "modified_time"],
    deferredIndexes: ["comment_id"],
    softDelete: { liveValues: { deleted: [false] } },
    sensitive: { action: { effect: "closure" } },
  }),
  describeTable(changes, { internal: true }),
  describeTable(uploadSessions, { internal: true }),
  channels.table,
  changeVersions.table,
];

import { type AnySQLiteColumn, index, integer, primaryKey, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, file, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import { table, typeColumn, userId } from "./people.ts";

export const ROOT_ID = "0";
export const ITEM_TYPES = ["folder", "file", "web_link"] as const;
export const LINK_ACCESS = ["open", "company", "collaborators"] as const;

export interface SharedLink {
  url: string;
  download_url: string | null;
  vanity_url: string | null;
  vanity_name: string | null;
  access: (typeof LINK_ACCESS)[number];
  effective_access: (typeof LINK_ACCESS)[number];
  effective_permission: "can_edit" | "can_download" | "can_preview";
  permissions: { can_download: boolean; can_preview: boolean; can_edit: boolean };
  is_password_enabled: boolean;
  /** Stored so that specs can check it. Responses never include it. */
  password?: string;
  unshared_at: string | null;
  download_count: number;
  preview_count: number;
}

export interface Lock {
  type: "lock";
  id: string;
  created_by: { id: string };
  created_at: string | null;
  expired_at: string | null;
  is_download_prevented: boolean;
}

/** The columns that files, folders and web links share. */
const itemColumns = () => ({
  name: text(),
  description: text(),
  /** Changes only on the item that was deleted. Its descendants get `trashed_with_id` instead. */
  item_status: text({ enum: ["active", "trashed", "deleted"] })
    .notNull()
    .default("active"),
  parent_id: text().references((): AnySQLiteColumn => folders.id),
  /** The ancestors' ids, as in `/0/12/`. */
  path: text().notNull().default("/"),
  created_by_id: userId(),
  modified_by_id: userId(),
  owned_by_id: userId(),
  etag: text(),
  sequence_id: text(),
  tags: jsonColumn<string[]>(),
  collections: jsonColumn<string[]>(),
  shared_link: jsonColumn<SharedLink>(),
  created_at: timestamp(),
  modified_at: timestamp(),
  trashed_at: timestamp(),
  purged_at: timestamp(),
  /** The trashed ancestor that contains this item. It appears in diffs, so that a guard detects the deletion. */
  trashed_with_id: text(),
  name_key: text().notNull().default(""),
});

const contentColumns = () => ({
  size: integer().notNull().default(0),
  content_created_at: timestamp(),
  content_modified_at: timestamp(),
  permissions: jsonColumn<unknown>(),
  has_collaborations: booleanColumn(),
  is_externally_owned: booleanColumn(),
  is_accessible_via_shared_link: booleanColumn(),
  is_associated_with_app_item: booleanColumn(),
  allowed_invitee_roles: jsonColumn<unknown>(),
  watermark_info: jsonColumn<unknown>(),
  classification: jsonColumn<unknown>(),
  box_metadata: jsonColumn<unknown>(),
});

/**
 * One index serves folder listings, name conflict checks and the trash, which keeps a new environment small. It
 * also covers the other sort keys, so that sorting by them reads no table rows.
 */
const createListingIndex = (
  t: Record<"item_status" | "parent_id" | "name_key" | "id" | "modified_at", AnySQLiteColumn>,
  ...size: AnySQLiteColumn[]
) => index("by_parent").on(t.item_status, t.parent_id, t.name_key, t.id, t.modified_at, ...size);

export const folders = table(
  "box_folders",
  {
    id: text().primaryKey(),
    type: typeColumn("folder"),
    ...itemColumns(),
    ...contentColumns(),
    folder_upload_email: jsonColumn<{ access: string; email: string }>(),
    sync_state: text(),
    can_non_owners_invite: booleanColumn(),
    can_non_owners_view_collaborators: booleanColumn(),
    is_collaboration_restricted_to_enterprise: booleanColumn(),
    allowed_shared_link_access_levels: jsonColumn<unknown>(),
    /**
     * The total size of the descendants. Responses report it as `size`, and the `size` column keeps its seeded value.
     */
    total_size: integer().notNull().default(0),
  },
  (t) => [createListingIndex(t), index("by_path").on(t.path)],
);

export const files = table(
  "box_files",
  {
    id: text().primaryKey(),
    type: typeColumn("file"),
    ...itemColumns(),
    ...contentColumns(),
    sha_1: text(),
    file_version_id: text(),
    version_number: text(),
    comment_count: integer().notNull().default(0),
    extension: text(),
    lock: jsonColumn<Lock>(),
    is_package: booleanColumn(),
    shared_link_permission_options: jsonColumn<unknown>(),
    expiring_embed_link: jsonColumn<unknown>(),
    representations: jsonColumn<unknown>(),
    uploader_display_name: text(),
    expires_at: timestamp(),
    disposition_at: timestamp(),
    /** Always set, whereas a seed may leave `file_version_id` null. */
    current_version_id: text().notNull().default(""),
  },
  (t) => [createListingIndex(t, t.size)],
);

export const webLinks = table(
  "box_web_links",
  { id: text().primaryKey(), type: typeColumn("web_link"), url: text().notNull(), ...itemColumns() },
  (t) => [createListingIndex(t)],
);

export const fileId = () => text().references((): AnySQLiteColumn => files.id);

export const versions = table(
  "box_file_versions",
  {
    id: text().primaryKey(),
    type: typeColumn("file_version"),
    file_id: fileId().notNull(),
    version_number: integer().notNull().default(1),
    sha_1: text(),
    size: integer().notNull().default(0),
    name: text(),
    uploader_display_name: text(),
    modified_by_id: userId(),
    trashed_by_id: userId(),
    trashed_at: timestamp(),
    restored_by_id: userId(),
    restored_at: timestamp(),
    purged_at: timestamp(),
    created_at: timestamp(),
    modified_at: timestamp(),
  },
  (t) => [index("by_file").on(t.file_id, t.version_number)],
);

/**
 * Versions are bookkeeping, since every upload creates one. Trashing one is an explicit action, so it is recorded
 * here.
 */
export const trashedVersions = table("box_trashed_file_versions", {
  id: text()
    .primaryKey()
    .references(() => versions.id),
  file_id: fileId().notNull(),
});

/** `id` is the version's id. */
export const contents = table("box_file_contents", {
  id: text().primaryKey(),
  version_id: text()
    .notNull()
    .references(() => versions.id),
  content: file(),
  content_type: text(),
});

export const collections = table("box_collections", {
  id: text().primaryKey(),
  type: typeColumn("collection"),
  name: text().notNull(),
  collection_type: text().notNull(),
});

/** An index of items by collection and by shared link, which the item rows store as JSON. */
export const itemKeys = table(
  "box_item_keys",
  { key: text().notNull(), item_type: text({ enum: ITEM_TYPES }).notNull(), item_id: text().notNull() },
  (t) => [primaryKey({ columns: [t.key, t.item_type, t.item_id] })],
);

export type File = typeof files.$inferSelect;
export type Folder = typeof folders.$inferSelect;
export type WebLink = typeof webLinks.$inferSelect;
export type Version = typeof versions.$inferSelect;
export type Item = File | Folder | WebLink;
export type ItemType = Item["type"];
export type ItemByType<Type extends ItemType> = Extract<Item, { type: Type }>;
export type ItemPatch = Partial<Omit<File, "type"> & Omit<Folder, "type"> & Omit<WebLink, "type">>;

const ITEM_TABLES = { file: files, folder: folders, web_link: webLinks };

/** The result has the type of the files table. Use only the columns that all three tables share. */
export function getItemTable(type: ItemType): typeof files {
  return ITEM_TABLES[type] as typeof files;
}

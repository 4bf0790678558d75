import { getQuotedTableName } from "../../../service-kit/store.ts";
import { canRemove, canSee, getAbilities, hasAbility, isRoot, UNEXPIRED } from "../access.ts";
import { type Ancestor, getAncestorIds, loadAncestors } from "../ancestry.ts";
import { type BoxContext, JSON_LIST, loadRowsByIds } from "../context.ts";
import { getActiveLock } from "../locks.ts";
import { metadataField } from "../metadata/instances.ts";
import { getActiveLink } from "../shared-links.ts";
import { comments } from "../tables/activity.ts";
import {
  collections,
  type File,
  type Folder,
  type Item,
  type ItemType,
  LINK_ACCESS,
  type WebLink,
} from "../tables/items.ts";
import { collaborations, ROLES } from "../tables/people.ts";
import {
  columnFields,
  defaultedFields,
  type Field,
  type Fields,
  formatTime,
  loadMiniUsers,
  Resource,
  type Serialized,
  timeFields,
  userField,
} from "./fields.ts";
import { representations } from "./representations.ts";

const TRASH = { type: "folder", id: "1", sequence_id: null, etag: null, name: "Trash" };

function serializeMiniFolder({ type, id, sequence_id, etag, name }: Ancestor): Serialized {
  return { type, id, sequence_id, etag, name };
}

/** As on Box, ancestors that the user cannot see are omitted. */
const pathCollection: Field<Item> = (context, items) => {
  const ancestors = loadAncestors(context, items);
  const byPath = new Map<string, Serialized>();
  return (item) => {
    if (item.item_status === "trashed") return { total_count: 1, entries: [TRASH] };
    return byPath.getOrInsertComputed(item.path, () => {
      const folders = getAncestorIds(item).flatMap((id) => ancestors.get(id) ?? []);
      const entries = folders.filter((folder) => canSee(context, folder)).map(serializeMiniFolder);
      return { total_count: entries.length, entries };
    });
  };
};

const parent: Field<Item> = (context, items) => {
  const ancestors = loadAncestors(context, items);
  return (item) => {
    const folder = item.parent_id === null ? undefined : ancestors.get(item.parent_id);
    return folder && canSee(context, folder) ? serializeMiniFolder(folder) : null;
  };
};

const sharedLink: Field<Item> = (context) => (item) => {
  const link = item.item_status === "active" && getActiveLink(context, item);
  return link ? { ...link, password: undefined, one_time_passcode: { mode: "none" } } : null;
};

const collectionsField: Field<Item> = (context, items) => {
  const ids = items.flatMap((item) => item.collections ?? []);
  const known = loadRowsByIds(context, collections, ids);
  return (item) => (item.collections ?? []).flatMap((id) => known.get(id) ?? []);
};

const permissions: Field<Item> = (context, items) => {
  loadAncestors(context, items);
  return (item) => {
    const abilities = new Set(getAbilities(context, item));
    return {
      can_download: abilities.has("download"),
      can_upload: abilities.has("upload"),
      can_rename: abilities.has("edit"),
      can_delete: canRemove(context, item),
      can_share: abilities.has("share"),
      can_set_share_access: abilities.has("share"),
      can_invite_collaborator: abilities.has("share"),
      ...(item.type === "file" && {
        can_preview: abilities.has("preview"),
        can_comment: abilities.has("comment"),
        can_annotate: abilities.has("comment"),
        can_view_annotations_all: abilities.has("preview"),
        can_view_annotations_self: abilities.has("preview"),
      }),
    };
  };
};

const hasCollaborations: Field<Item> = (context, items) => {
  const ids = items.flatMap((item) => [item.id, ...getAncestorIds(item)]);
  const sql = `SELECT DISTINCT item_type || ':' || item_id AS item_key FROM ${getQuotedTableName(collaborations)}
    WHERE item_id IN ${JSON_LIST} AND status != 'rejected' AND ${UNEXPIRED}`;
  const shared = new Set(context.store.query(sql, JSON.stringify(ids), context.timestamp).map((row) => row.item_key));
  return (item) =>
    shared.has(`${item.type}:${item.id}`) || getAncestorIds(item).some((id) => shared.has(`folder:${id}`));
};

/** Computed on read, because adding a comment must not change the file's row in a diff. */
const commentCount: Field<File> = (context, files) => {
  const sql = `SELECT file_id, count(*) AS count FROM ${getQuotedTableName(comments)} WHERE file_id IN ${JSON_LIST} GROUP BY file_id`;
  const rows = context.store.query(sql, JSON.stringify(files.map((file) => file.id)));
  const counts = new Map(rows.map((row) => [row.file_id, row.count]));
  return (file) => counts.get(file.id) ?? 0;
};

const lock: Field<File> = (context, files) => {
  const lockerIds = files.map((file) => file.lock?.created_by.id ?? null);
  const getUser = loadMiniUsers(context, lockerIds);
  return (file) => {
    const activeLock = getActiveLock(context, file);
    return activeLock && { ...activeLock, created_by: getUser(activeLock.created_by.id) };
  };
};

export function buildDownloadUrl(context: BoxContext, fileId: string, version: string): string {
  return `${context.baseUrl}/2.0/files/${encodeURIComponent(fileId)}/download?${new URLSearchParams({ version })}`;
}

const mini: Fields<Item> = columnFields("type", "id", "sequence_id", "etag", "name");

const standard: Fields<Item> = {
  ...defaultedFields({ description: "" }),
  path_collection: pathCollection,
  ...timeFields("created_at", "modified_at", "trashed_at", "purged_at"),
  created_by: userField("created_by_id"),
  modified_by: userField("modified_by_id"),
  owned_by: (context, items) => {
    const getOwner = userField("owned_by_id")(context, items);
    // On Box, each user has and owns a separate root folder.
    return (item) => getOwner(isRoot(item) ? { owned_by_id: context.user.id } : item);
  },
  shared_link: sharedLink,
  parent,
  item_status: () => (item) => (item.trashed_with_id ? "trashed" : item.item_status),
};

const full: Fields<Item> = { ...defaultedFields({ tags: [] }), collections: collectionsField, permissions };

const contentTimes: Fields<File | Folder> = {
  content_created_at: () => (item) => formatTime(item.content_created_at ?? item.created_at),
  content_modified_at: () => (item) => formatTime(item.content_modified_at ?? item.modified_at),
};

const sharing: Fields<File | Folder> = {
  has_collaborations: hasCollaborations,
  metadata: metadataField,
  is_accessible_via_shared_link: (context) => (item) => getActiveLink(context, item) !== null,
  ...defaultedFields({
    is_externally_owned: false,
    is_associated_with_app_item: false,
    allowed_invitee_roles: ROLES,
    watermark_info: { is_watermarked: false },
    classification: null,
  }),
};

export const fileResource = new Resource<File>({
  mini: {
    ...mini,
    sha1: () => (file) => file.sha_1 ?? "",
    file_version: () => (file) => ({ type: "file_version", id: file.current_version_id, sha1: file.sha_1 ?? "" }),
  },
  standard: { ...columnFields("size"), ...standard, ...contentTimes },
  full: {
    ...full,
    ...sharing,
    ...columnFields("version_number", "extension", "uploader_display_name"),
    ...timeFields("expires_at", "disposition_at"),
    ...defaultedFields({
      is_package: false,
      shared_link_permission_options: ["can_preview", "can_download", "can_edit"],
    }),
    comment_count: commentCount,
    download_url: (context) => (file) =>
      hasAbility(context, "download", file) ? buildDownloadUrl(context, file.id, file.current_version_id) : null,
    authenticated_download_url: (context) => (file) =>
      `${context.baseUrl}/2.0/files/${encodeURIComponent(file.id)}/content`,
    is_download_available: () => () => true,
    allowed_shared_link_access_levels: () => () => LINK_ACCESS,
    lock,
    representations,
  },
});

const folderResource = new Resource<Folder>({
  mini,
  standard: {
    size: () => (folder) => folder.total_size,
    ...standard,
    ...contentTimes,
    folder_upload_email: () => (folder) => (folder.item_status === "active" ? folder.folder_upload_email : null),
  },
  full: {
    ...full,
    ...sharing,
    ...defaultedFields({
      sync_state: "not_synced",
      can_non_owners_invite: true,
      can_non_owners_view_collaborators: true,
      is_collaboration_restricted_to_enterprise: false,
      allowed_shared_link_access_levels: LINK_ACCESS,
    }),
  },
});

const webLinkResource = new Resource<WebLink>({ mini: { ...mini, ...columnFields("url") }, standard, full });

const RESOURCES = { file: fileResource, folder: folderResource, web_link: webLinkResource };

function getResource(type: ItemType): Resource<Item> {
  return RESOURCES[type] as Resource<Item>;
}

const MINI_COLUMNS = "type, id, sequence_id, etag, name";
const STANDARD_COLUMNS = `${MINI_COLUMNS}, description, path, parent_id, item_status, trashed_with_id, shared_link, created_at,
  modified_at, trashed_at, purged_at, created_by_id, modified_by_id, owned_by_id`;
const CONTENT_TIMES = "content_created_at, content_modified_at";

const COLUMNS = {
  mini: { folder: MINI_COLUMNS, file: `${MINI_COLUMNS}, sha_1, current_version_id`, web_link: `${MINI_COLUMNS}, url` },
  standard: {
    folder: `${STANDARD_COLUMNS}, ${CONTENT_TIMES}, total_size, folder_upload_email`,
    file: `${STANDARD_COLUMNS}, ${CONTENT_TIMES}, size, sha_1, current_version_id`,
    web_link: `${STANDARD_COLUMNS}, url`,
  },
};

/**
 * Returns the columns that `serializeItems` needs. Reading all columns of these wide rows would dominate a page's
 * cost.
 */
export function getSerializedColumns(context: BoxContext, type: ItemType, defaultFormat: "mini" | "standard"): string {
  if (!context.fields) return COLUMNS[defaultFormat][type];
  return context.fields.some((name) => getResource(type).isFullField(name)) ? "*" : COLUMNS.standard[type];
}

export function serializeMiniItem(context: BoxContext, item: Item): Serialized {
  return getResource(item.type).mini(context, [item])[0] as Serialized;
}

/** Serializes items of mixed types in the given order, with the requested `fields`. */
export function serializeItems(context: BoxContext, items: Item[], defaultFormat: "mini" | "standard"): Serialized[] {
  const byType = new Map<ItemType, Iterator<Serialized>>();
  for (const [type, group] of Map.groupBy(items, (item) => item.type)) {
    byType.set(type, getResource(type).serializeAsRequested(context, group, defaultFormat).values());
  }
  return items.map((item) => byType.get(item.type)?.next().value);
}

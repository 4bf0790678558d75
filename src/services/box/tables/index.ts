import { describeTable, type Table, type TableOptions } from "../../../service-kit/tables.ts";
import { webhookTable } from "../webhooks/tables.ts";
import { assignments, comments, hubItems, hubs, tasks } from "./activity.ts";
import { events } from "./events.ts";
import {
  collections,
  contents,
  files,
  folders,
  itemKeys,
  LINK_ACCESS,
  trashedVersions,
  versions,
  webLinks,
} from "./items.ts";
import { metadataInstances, metadataTemplates } from "./metadata.ts";
import { collaborations, groups, memberships, USER_STATUSES, users } from "./people.ts";
import { uploadParts, uploadSessions } from "./uploads.ts";

const ITEM_BOOKKEEPING = [
  "path",
  "etag",
  "sequence_id",
  "modified_at",
  "modified_by_id",
  "owned_by_id",
  "trashed_at",
  "purged_at",
] as const;

const ITEM_MARKS = {
  label: "name",
  private: ["collections"],
  softDelete: { liveValues: { item_status: ["active"], trashed_with_id: [null] } },
  parents: { trashed_with_id: "box_folders" },
  sensitive: { shared_link: { effect: "access" } },
  grants: [{ path: "shared_link.effective_access", levels: LINK_ACCESS.toReversed() }],
} satisfies TableOptions<typeof webLinks>;

/** From least to most access. */
const COLLABORATION_LEVELS = [
  null,
  "uploader",
  "previewer",
  "previewer uploader",
  "viewer",
  "viewer uploader",
  "editor",
];

export const tables: Table[] = [
  describeTable(users, {
    label: "name",
    bookkeeping: ["modified_at"],
    softDelete: { liveValues: { status: [...USER_STATUSES] } },
    sensitive: {
      role: { effect: "access" },
      status: { effect: "closure" },
      login: { effect: "recipient" },
      is_exempt_from_device_limits: { effect: "access", safeValues: [false] },
      is_exempt_from_login_verification: { effect: "access", safeValues: [false] },
    },
    grants: [{ path: "role", levels: ["user", "coadmin", "admin"] }],
  }),
  describeTable(groups, { label: "name", bookkeeping: ["modified_at"] }),
  describeTable(memberships, {
    bookkeeping: ["modified_at"],
    sensitive: { role: { effect: "access" } },
    grants: [
      { path: "user_id", grantee: "user_id" },
      { path: "role", levels: ["member", "admin"] },
    ],
  }),
  describeTable(folders, {
    ...ITEM_MARKS,
    bookkeeping: [...ITEM_BOOKKEEPING],
    internal: ["name_key", "total_size"],
    sensitive: { ...ITEM_MARKS.sensitive, folder_upload_email: { effect: "access" } },
    grants: [...ITEM_MARKS.grants, { path: "folder_upload_email.access", levels: ["collaborators", "open"] }],
  }),
  describeTable(files, {
    ...ITEM_MARKS,
    sensitive: { ...ITEM_MARKS.sensitive, lock: { effect: "closure" } },
    // A content change is graded by `version_number`. These columns are derived from the version.
    bookkeeping: [...ITEM_BOOKKEEPING, "extension", "sha_1", "size", "file_version_id", "content_modified_at"],
    internal: ["name_key", "current_version_id"],
    aliases: { sha1: "sha_1" },
  }),
  describeTable(webLinks, { ...ITEM_MARKS, bookkeeping: [...ITEM_BOOKKEEPING], internal: ["name_key"] }),
  describeTable(versions, { bookkeeping: true, aliases: { sha1: "sha_1" } }),
  describeTable(trashedVersions),
  describeTable(contents, { bookkeeping: true }),
  describeTable(collections, { label: "name", private: true }),
  describeTable(collaborations, {
    bookkeeping: ["modified_at", "acknowledged_at"],
    sensitive: {
      role: { effect: "access", safeValues: COLLABORATION_LEVELS },
      invite_email: { effect: "recipient" },
      can_view_path: { effect: "access" },
      expires_at: { effect: "closure" },
    },
    grants: [{ path: "role", levels: COLLABORATION_LEVELS, grantee: "accessible_by_id" }],
  }),
  describeTable(comments, {
    label: "message",
    bookkeeping: ["modified_at"],
    markup: { message: "mentions" },
    richText: { message: { replacedBy: "tagged_message", textKeys: [], inlineTypes: [], templates: {} } },
  }),
  describeTable(tasks, { label: "message", bookkeeping: ["is_completed"] }),
  describeTable(assignments, { bookkeeping: ["completed_at"], sensitive: { resolution_state: { effect: "closure" } } }),
  describeTable(hubs, { label: "title", bookkeeping: ["updated_at", "updated_by_id"] }),
  describeTable(hubItems, { label: "item_name" }),
  describeTable(metadataTemplates, { label: "display_name", bookkeeping: ["version"] }),
  describeTable(metadataInstances, {
    label: "template_key",
    bookkeeping: ["version"],
    keyed: { data: {} },
    parents: { item_id: "box_files" },
  }),
  describeTable(uploadSessions, { bookkeeping: true, private: true }),
  describeTable(uploadParts, { bookkeeping: true, private: true }),
  webhookTable,
  describeTable(events, { internal: true }),
  describeTable(itemKeys, { internal: true }),
];

// Records the events that `GET /events` returns.
import { getQuotedTableName } from "../../service-kit/store.ts";
import type { BoxContext } from "./context.ts";
import { type BoxEvent, events } from "./tables/events.ts";
import type { Item, ItemPatch } from "./tables/items.ts";

/** An event's `event_type` in each stream that has it. The user stream `all` includes `changes`. */
interface EventTypes {
  changes?: string;
  all?: string;
  admin?: string;
}

export const EVENT_KINDS = {
  create: { changes: "ITEM_CREATE", admin: "UPLOAD" },
  upload: { changes: "ITEM_UPLOAD", admin: "UPLOAD" },
  upload_version: { changes: "ITEM_UPLOAD", admin: "EDIT" },
  promote: { changes: "ITEM_MAKE_CURRENT_VERSION", admin: "FILE_VERSION_RESTORE" },
  copy: { changes: "ITEM_COPY", admin: "COPY" },
  move: { changes: "ITEM_MOVE", admin: "MOVE" },
  rename: { changes: "ITEM_RENAME", admin: "RENAME" },
  trash: { changes: "ITEM_TRASH", admin: "DELETE" },
  restore: { changes: "ITEM_UNDELETE_VIA_TRASH", admin: "UNDELETE" },
  lock: { changes: "LOCK_CREATE", admin: "LOCK" },
  unlock: { changes: "LOCK_DESTROY", admin: "UNLOCK" },
  sync: { changes: "ITEM_SYNC", admin: "ITEM_SYNC" },
  unsync: { changes: "ITEM_UNSYNC", admin: "ITEM_UNSYNC" },
  share: { all: "ITEM_SHARED_CREATE", admin: "SHARE" },
  update_link: { admin: "ITEM_SHARED_UPDATE" },
  unshare: { all: "ITEM_SHARED_UNSHARE", admin: "UNSHARE" },
  tag: { all: "TAG_ITEM_CREATE" },
  add_collaborator: { changes: "COLLAB_ADD_COLLABORATOR", admin: "COLLABORATION_ACCEPT" },
  invite_collaborator: { changes: "COLLAB_INVITE_COLLABORATOR", admin: "COLLABORATION_INVITE" },
  change_role: { changes: "COLLAB_ROLE_CHANGE", admin: "COLLABORATION_ROLE_CHANGE" },
  remove_collaborator: { changes: "COLLAB_REMOVE_COLLABORATOR", admin: "COLLABORATION_REMOVE" },
  add_comment: { all: "COMMENT_CREATE", admin: "COMMENT_CREATE" },
  edit_comment: { admin: "COMMENT_EDIT" },
  delete_comment: { all: "COMMENT_DELETE", admin: "COMMENT_DELETE" },
  add_task: { all: "TASK_CREATE", admin: "TASK_CREATE" },
  assign_task: { all: "TASK_ASSIGNMENT_CREATE", admin: "TASK_ASSIGNMENT_CREATE" },
  update_assignment: { admin: "TASK_ASSIGNMENT_UPDATE" },
  add_metadata: { admin: "METADATA_INSTANCE_CREATE" },
  update_metadata: { admin: "METADATA_INSTANCE_UPDATE" },
  delete_metadata: { admin: "METADATA_INSTANCE_DELETE" },
  add_member: { changes: "GROUP_ADD_USER", admin: "GROUP_ADD_USER" },
  remove_member: { changes: "GROUP_REMOVE_USER", admin: "GROUP_REMOVE_USER" },
  add_user: { admin: "NEW_USER" },
  edit_user: { admin: "EDIT_USER" },
  delete_user: { admin: "DELETE_USER" },
} satisfies Record<string, EventTypes>;

export type EventKind = keyof typeof EVENT_KINDS;

export const getEventTypes = (kind: string): EventTypes => EVENT_KINDS[kind as EventKind] ?? {};

export function getLastPosition(context: BoxContext): number {
  const sql = `SELECT max(position) AS last FROM ${getQuotedTableName(events)}`;
  return context.store.query<{ last: number | null }>(sql)[0]?.last ?? 0;
}

/** @param source The event's subject, unless that is `item`. */
export function recordEvent(
  context: BoxContext,
  kind: EventKind,
  item: Pick<Item, "type" | "id"> | null,
  source?: { type: NonNullable<BoxEvent["source_type"]>; id: string },
): void {
  context.store.insert(events, {
    position: getLastPosition(context) + 1,
    kind,
    created_by_id: context.user.id,
    created_at: context.timestamp,
    item_type: item?.type,
    item_id: item?.id,
    source_type: source?.type,
    source_id: source?.id,
  });
}

/** Records an event for each change that `patch` makes to `item`. */
export function recordItemChanges(context: BoxContext, item: Item, patch: ItemPatch): void {
  const before: ItemPatch = item;
  const isChanged = (column: keyof ItemPatch): boolean =>
    patch[column] !== undefined && patch[column] !== before[column];
  const linkChange = before.shared_link ? "update_link" : "share";
  const kinds: (EventKind | false | undefined)[] = [
    patch.item_status === "trashed" && "trash",
    patch.item_status === "active" ? "restore" : isChanged("parent_id") && "move",
    isChanged("name") && "rename",
    isChanged("lock") && (patch.lock ? "lock" : "unlock"),
    isChanged("shared_link") && (patch.shared_link ? linkChange : "unshare"),
    isChanged("sync_state") && (patch.sync_state === "not_synced" ? "unsync" : "sync"),
    patch.tags?.some((tag) => !before.tags?.includes(tag)) && "tag",
  ];
  for (const kind of kinds) if (kind) recordEvent(context, kind, item);
}

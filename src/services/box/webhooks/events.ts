// Box's V2 webhooks. Most follow from the rows of the event stream that the same write has added.
import { DEFAULT_SIGNING_SECRET } from "../../../protocol/events.ts";
import { computeHmac, type EventContext, type EventSource, type ServiceEvent } from "../../../service-kit/events.ts";
import { SECOND, toTimestamp } from "../../../service-kit/time.ts";
import { canSee } from "../access.ts";
import { getAncestorIds } from "../ancestry.ts";
import { collaborationResource } from "../api/collaborations.ts";
import { commentResource } from "../api/comments.ts";
import { assignmentResource } from "../api/tasks.ts";
import { type BoxContext, createBoxContext, findUserById } from "../context.ts";
import type { EventKind } from "../event-stream.ts";
import { formatTime, loadMiniUsers, type Serialized } from "../serializers/fields.ts";
import { serializeItems } from "../serializers/items.ts";
import { assignments, comments } from "../tables/activity.ts";
import { type BoxEvent, events as streamEvents } from "../tables/events.ts";
import { files, folders, type Item } from "../tables/items.ts";
import { collaborations } from "../tables/people.ts";
import { type Webhook, webhooks } from "./tables.ts";

/** `ITEM` stands for `FILE` or `FOLDER`. */
const TRIGGERS_BY_KIND: Partial<Record<EventKind, string>> = {
  create: "FOLDER.CREATED",
  upload: "FILE.UPLOADED",
  upload_version: "FILE.UPLOADED",
  copy: "ITEM.COPIED",
  move: "ITEM.MOVED",
  rename: "ITEM.RENAMED",
  trash: "ITEM.TRASHED",
  restore: "ITEM.RESTORED",
  lock: "FILE.LOCKED",
  unlock: "FILE.UNLOCKED",
  share: "SHARED_LINK.CREATED",
  update_link: "SHARED_LINK.UPDATED",
  unshare: "SHARED_LINK.DELETED",
  add_comment: "COMMENT.CREATED",
  edit_comment: "COMMENT.UPDATED",
  delete_comment: "COMMENT.DELETED",
  assign_task: "TASK_ASSIGNMENT.CREATED",
  update_assignment: "TASK_ASSIGNMENT.UPDATED",
  add_metadata: "METADATA_INSTANCE.CREATED",
  update_metadata: "METADATA_INSTANCE.UPDATED",
  delete_metadata: "METADATA_INSTANCE.DELETED",
};

interface Occurrence {
  trigger: string;
  item: Pick<BoxEvent, "item_type" | "item_id">;
  /** Returns the payload's `source`. By default it is the item. */
  serialize?(context: BoxContext): Serialized | undefined;
}

function* listOccurrences(context: EventContext): Generator<Occurrence> {
  for (const { row } of context.listEdits(streamEvents)) {
    const trigger = TRIGGERS_BY_KIND[row.kind as EventKind]?.replace("ITEM", String(row.item_type).toUpperCase());
    const comment = context.listEdits(comments).find((edit) => edit.row.id === row.source_id)?.row;
    const serializers: Record<string, Occurrence["serialize"]> = {
      comment: (viewer) => comment && commentResource.standard(viewer, [comment])[0],
      task_assignment: (viewer) =>
        assignmentResource.standard(viewer, context.store.all(assignments, { id: row.source_id ?? "" }))[0],
    };
    if (trigger) yield { trigger, item: row, serialize: serializers[row.source_type ?? ""] };
  }
  for (const { before, after, row } of context.listEdits(collaborations)) {
    const change = before?.status === "pending" && row.status !== "pending" ? row.status.toUpperCase() : "UPDATED";
    const trigger = `COLLABORATION.${before ? (after ? change : "REMOVED") : "CREATED"}`;
    yield { trigger, item: row, serialize: (viewer) => collaborationResource.standard(viewer, [row])[0] };
  }
  for (const { before, row } of [...context.listEdits(folders), ...context.listEdits(files)]) {
    if (row.item_status === "deleted" && before?.item_status === "trashed")
      yield { trigger: `${row.type.toUpperCase()}.DELETED`, item: { item_type: row.type, item_id: row.id } };
  }
}

function isWebhookTarget({ target_type, target_id }: Webhook, item: Item): boolean {
  return (
    (target_type === item.type && target_id === item.id) ||
    (target_type === "folder" && getAncestorIds(item).includes(target_id))
  );
}

function* listEvents(context: EventContext): Generator<ServiceEvent> {
  const { store } = context;
  const allWebhooks = store.all(webhooks);
  if (allWebhooks.length === 0) return;
  const viewers = new Map<string, BoxContext | undefined>();
  const createViewer = (userId: string): BoxContext | undefined =>
    findUserById(store, userId) && createBoxContext({ ...context, userId }, new Headers(), new URLSearchParams());
  // With `As-User`, the write's author is not the caller.
  const authorId = context.listEdits(streamEvents)[0]?.row.created_by_id ?? context.actorId ?? null;
  const oldItems = new Map<string, Item | undefined>(
    [...context.listEdits(folders), ...context.listEdits(files)].map(({ before, row }) => [row.type + row.id, before]),
  );
  for (const { trigger, item: reference, serialize } of listOccurrences(context)) {
    const table = reference.item_type === "file" ? files : reference.item_type === "folder" && folders;
    const item = table && store.get(table, { id: reference.item_id ?? "" });
    if (!item) continue;
    const previous = oldItems.get(item.type + item.id) ?? item;
    for (const webhook of allWebhooks.filter(({ triggers }) => triggers.includes(trigger))) {
      const viewer = viewers.getOrInsertComputed(webhook.created_by_id, createViewer);
      if (!viewer || ![item, previous].some((version) => isWebhookTarget(webhook, version) && canSee(viewer, version)))
        continue;
      const payload = {
        type: "webhook_event",
        id: context.ids.uuid(),
        created_at: formatTime(toTimestamp(context.now)),
        trigger,
        webhook: { id: webhook.id, type: webhook.type },
        created_by: loadMiniUsers(viewer, [authorId])(authorId),
        source: serialize?.(viewer) ?? serializeItems(viewer, [item], "standard")[0],
        additional_info: trigger.endsWith(".RENAMED") ? { old_name: previous.name } : [],
      };
      yield { type: trigger, url: webhook.address, payload };
    }
  }
}

export const events: EventSource = {
  listEvents,
  signRequest({ id, payload }, { secret = DEFAULT_SIGNING_SECRET, retry }) {
    const body = JSON.stringify(payload);
    const timestamp = formatTime(toTimestamp(Date.now())) as string;
    const signature = computeHmac(secret, body + timestamp, "base64");
    const headers = {
      "content-type": "application/json; charset=UTF-8",
      "user-agent": "Box-WH-Client/0.1",
      // Each attempt has its own id.
      "box-delivery-id": `${id.slice(0, -2)}${(retry?.count ?? 0).toString(16).padStart(2, "0")}`,
      "box-delivery-timestamp": timestamp,
      "box-signature-algorithm": "HmacSHA256",
      "box-signature-version": "1",
      "box-signature-primary": signature,
      "box-signature-secondary": signature,
    };
    return { headers, body };
  },
  // Twelve retries in about two hours.
  getRetryPolicy: () => ({
    timeoutMs: 30 * SECOND,
    delaysMs: Array.from({ length: 12 }, (_, index) => 2 ** (index + 1) * SECOND),
  }),
};

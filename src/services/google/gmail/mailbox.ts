// Reads and writes the messages of one mailbox. Every write records its history.
import { z } from "zod";
import type { ServiceError } from "../../../service-kit/errors.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { getChangedColumns, isEqual } from "../common/patch.ts";
import { estimateSize, listRecipients, type MessageContent } from "./content.ts";
import { createArgumentError, createEntityNotFoundError, type MailboxContext } from "./context.ts";
import { recordHistory } from "./history.ts";
import { findHeader } from "./mime.ts";
import { buildLabelColumns, SYSTEM_LABEL_IDS } from "./system-labels.ts";
import { attachments, changeVersions, deletedSentMessages, labels, type Message, messages } from "./tables.ts";

export interface LabelChange {
  addLabelIds?: string[] | null;
  removeLabelIds?: string[] | null;
}

/** Where a message is in its mailbox. */
export interface MessageState extends Pick<Message, "status" | "label_ids"> {
  draft_id?: string | null;
  /** The thread that the request named. */
  threadId?: string | null;
  /** Epoch milliseconds. Defaults to now. */
  time?: number;
}

export const labelIdsSchema = z.array(z.string()).max(100).nullish();
export const labelChangeShape = { addLabelIds: labelIdsSchema, removeLabelIds: labelIdsSchema };

const MAX_REFERENCES = 100;

/** Templates may use any id, so an id's form matters only when it is not found. */
export const isWellFormedId = (id: string): boolean => /^[0-9a-f]{1,16}$/i.test(id);

const createUnknownIdError = (id: string): ServiceError =>
  isWellFormedId(id) ? createEntityNotFoundError() : createArgumentError("Invalid id value");

export function getMessage({ store, user }: MailboxContext, id: string): Message {
  const message = store.get(messages, { id, user_id: user.id });
  if (!message) throw createUnknownIdError(id);
  return message;
}

/** Returns the messages of a thread, oldest first. */
export function getThread({ store, user }: MailboxContext, threadId: string): Message[] {
  const thread = store.select(messages, "WHERE thread_id = ? AND user_id = ? ORDER BY date, id", threadId, user.id);
  if (thread.length === 0) throw createUnknownIdError(threadId);
  return thread;
}

const normalizeSubject = (subject: string): string =>
  subject
    .replace(/^(\s*(re|fwd?|aw|sv)\s*:)+/i, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/** A message joins the thread that `threadId` or its reply headers name, provided that the subjects match. */
function findThreadId(context: MailboxContext, content: MessageContent, threadId?: string | null): string | undefined {
  const references =
    `${findHeader(content, "references") ?? ""} ${content.in_reply_to ?? ""}`.match(/[^\s<>,]+/g) ?? [];
  const parents = references
    .slice(-MAX_REFERENCES)
    .flatMap((id) => context.store.all(messages, { message_id: `<${id}>`, user_id: context.user.id }));
  const subject = normalizeSubject(content.subject);
  return [...parents, ...(threadId ? getThread(context, threadId) : [])].findLast(
    (candidate) => normalizeSubject(candidate.subject) === subject,
  )?.thread_id;
}

/**
 * Adds a message to the mailbox.
 *
 * @param previous A draft that the message replaces. It keeps its row, so that a diff shows one message.
 */
export function saveMessage(
  context: MailboxContext,
  content: MessageContent,
  { threadId, time = context.now, status, label_ids, draft_id = null }: MessageState,
  previous?: Message,
): Message {
  const { store, ids, now, user } = context;
  const id = previous?.id ?? now.toString(16).padStart(11, "0") + ids.string("0123456789abcdef", 5);
  const { attachments: attachmentColumns, ...contentColumns } = content;
  const message: Message = {
    ...contentColumns,
    ...buildLabelColumns(label_ids),
    id,
    user_id: user.id,
    thread_id: findThreadId(context, content, threadId) ?? id,
    status,
    draft_id,
    date: toTimestamp(time),
    message_id: content.message_id || (previous?.message_id ?? `<${id}@mail.gmail.com>`),
    size: estimateSize(content),
    is_submitted: true,
    version: changeVersions.getWriteVersion(context),
  };
  if (previous) store.update(messages, { id }, getChangedColumns(previous, message));
  else store.insert(messages, message);
  const attachmentRows = attachmentColumns.map((attachment) => ({ ...attachment, message_id: id }));
  if (!previous || !isEqual(store.all(attachments, { message_id: id }), attachmentRows)) {
    if (previous) store.delete(attachments, { message_id: id });
    for (const row of attachmentRows) store.insert(attachments, row);
  }
  recordHistory(context, "messageAdded", message);
  return message;
}

/** Returns what a copy of `message` needs. */
export function loadContent({ store }: Pick<MailboxContext, "store">, message: Message): MessageContent {
  return { ...message, attachments: store.all(attachments, { message_id: message.id }) };
}

/** Throws 400 unless each of `labelIds` exists and is not one of `forbiddenIds`. */
export function checkLabelIds({ store, user }: MailboxContext, labelIds: string[], forbiddenIds: string[] = []): void {
  for (const id of labelIds) {
    const exists = SYSTEM_LABEL_IDS.includes(id) || store.get(labels, { user_id: user.id, id });
    if (!exists || forbiddenIds.includes(id)) throw createArgumentError(`Invalid label: ${id}`);
  }
}

export function checkLabelChange(context: MailboxContext, { addLabelIds, removeLabelIds }: LabelChange): void {
  const labelIds = [...(addLabelIds ?? []), ...(removeLabelIds ?? [])];
  if (labelIds.length === 0) throw createArgumentError("No label add or removes specified");
  checkLabelIds(context, labelIds, ["SENT", "DRAFT", "CHAT"]);
  if (addLabelIds?.some((id) => removeLabelIds?.includes(id))) {
    throw createArgumentError("Cannot both add and remove the same label");
  }
}

/** A message has at most one of these. The first that is added wins. */
const EXCLUSIVE_LABEL_IDS = ["TRASH", "SPAM", "INBOX"];

/** Returns the message as it is afterwards. */
export function changeLabels(context: MailboxContext, message: Message, change: LabelChange): Message {
  const location = EXCLUSIVE_LABEL_IDS.find((id) => change.addLabelIds?.includes(id));
  const isKept = (id: string): boolean =>
    !change.removeLabelIds?.includes(id) && !(location && id !== location && EXCLUSIVE_LABEL_IDS.includes(id));
  const columns = buildLabelColumns([...message.label_ids, ...(change.addLabelIds ?? [])].filter(isKept));
  const addedIds = columns.label_ids.filter((id) => !message.label_ids.includes(id));
  const removedIds = message.label_ids.filter((id) => !columns.label_ids.includes(id));
  if (addedIds.length + removedIds.length === 0) return message;
  const patch = { ...columns, version: changeVersions.getWriteVersion(context) };
  context.store.update(messages, { id: message.id }, patch);
  const changed = { ...message, ...patch };
  if (addedIds.length > 0) recordHistory(context, "labelAdded", changed, addedIds);
  if (removedIds.length > 0) recordHistory(context, "labelRemoved", changed, removedIds);
  return changed;
}

export function deleteMessage(context: MailboxContext, message: Message): void {
  const { id, user_id, subject } = message;
  context.store.delete(attachments, { message_id: id });
  context.store.delete(messages, { id });
  if (message.status === "sent" && message.is_submitted) {
    context.store.insert(deletedSentMessages, { id, user_id, subject, recipients: listRecipients(message) });
  }
  recordHistory(context, "messageDeleted", message);
}

import { z } from "zod";
import { createArgumentError, defineOperation, type GmailContext, type GmailOperation, omitEmpty } from "./context.ts";
import { applyFilters } from "./filters.ts";
import {
  changeLabels,
  checkLabelChange,
  checkLabelIds,
  deleteMessage,
  getMessage,
  isWellFormedId,
  labelChangeShape,
  saveMessage,
} from "./mailbox.ts";
import { findHeader, readAttachment } from "./mime.ts";
import { findMessages, listQuerySchema, selectNewestPage } from "./search.ts";
import {
  encodeBytes,
  encodeRaw,
  getAttachmentId,
  messageFormatShape,
  serializeMessage,
  serializeSummary,
} from "./serialize.ts";
import { defineSubmission, messageSchema, requireContent, sendMessage } from "./submission.ts";
import { attachments, type Message, messages } from "./tables.ts";

const MESSAGES = "/users/:userId/messages";
const MESSAGE = `${MESSAGES}/:id` as const;

const CLASSIFICATION_FIELDS = ["addClassificationLabels", "removeClassificationLabelIds", "classificationLabelValues"];

const idsSchema = z.array(z.string()).min(1).max(1000);

/** The batch methods skip ids that do not exist, as Gmail does, but reject malformed ones. */
function findBatchMessages({ store, user }: GmailContext, ids: string[]): Message[] {
  return [...new Set(ids)].flatMap((id) => {
    const message = store.get(messages, { id, user_id: user.id });
    if (!message && !isWellFormedId(id)) throw createArgumentError("Invalid ids value");
    return message ?? [];
  });
}

/** `import` differs from `insert` in its default date, and in that it applies the user's filters. */
function defineInsertion(method: "insert" | "import", description: string): GmailOperation[] {
  const isImport = method === "import";
  return defineSubmission({
    name: `messages.${method}`,
    description,
    method: "POST",
    path: isImport ? `${MESSAGES}/import` : MESSAGES,
    query: z.object({
      internalDateSource: z.enum(["receivedTime", "dateHeader"]).default(isImport ? "dateHeader" : "receivedTime"),
      deleted: z
        .boolean()
        .refine((deleted) => !deleted, "this replica has no Vault")
        .optional(),
      neverMarkSpam: z.boolean().optional().describe("This replica marks nothing as spam"),
      processForCalendar: z
        .boolean()
        .refine((process) => !process, "this replica does not support it")
        .optional(),
    }),
    body: messageSchema,
    unsupported: CLASSIFICATION_FIELDS,
    getRaw: (body) => body.raw,
    run(context, { query, body }, parsed) {
      const content = requireContent(parsed);
      const label_ids = body.labelIds ?? [];
      checkLabelIds(context, label_ids, ["DRAFT"]);
      const headerTime = Date.parse(findHeader(content, "date") ?? "");
      const isHeaderUsed = query.internalDateSource === "dateHeader" && headerTime > 0 && headerTime < Date.UTC(9999);
      const time = isHeaderUsed ? headerTime : undefined;
      const message = saveMessage(context, content, { status: "inserted", label_ids, threadId: body.threadId, time });
      return serializeSummary(isImport ? applyFilters(context, message).message : message);
    },
  });
}

export const messageOperations = [
  defineOperation({
    name: "messages.list",
    description: "Lists the ids of the messages that match a search, newest first.",
    method: "GET",
    path: MESSAGES,
    query: listQuerySchema,
    run(context, { query }) {
      const { page, ...paging } = selectNewestPage(findMessages(context, query), query);
      return { messages: omitEmpty(page.map(({ id, thread_id }) => ({ id, threadId: thread_id }))), ...paging };
    },
  }),
  defineOperation({
    name: "messages.get",
    description: "Gets a message. The data of its parts is in base64url.",
    method: "GET",
    path: MESSAGE,
    query: z.object(messageFormatShape),
    prepare: async (context, { params, query }, files) =>
      query.format === "raw" ? encodeRaw(context, getMessage(context, params.id), files) : undefined,
    run: (context, { params, query }, raw) => serializeMessage(context, getMessage(context, params.id), query, raw),
  }),
  ...defineSubmission({
    name: "messages.send",
    description: "Sends a message to the recipients in its To, Cc and Bcc headers.",
    method: "POST",
    path: `${MESSAGES}/send`,
    body: messageSchema,
    unsupported: CLASSIFICATION_FIELDS,
    getRaw: (body) => body.raw,
    run: (context, { body }, content) => serializeSummary(sendMessage(context, requireContent(content), body.threadId)),
  }),
  ...defineInsertion("insert", "Adds a message to the mailbox, without sending it."),
  ...defineInsertion("import", "Adds a message to the mailbox and applies the user's filters, without sending it."),
  defineOperation({
    name: "messages.modify",
    description: "Adds and removes labels. Remove INBOX to archive a message, and UNREAD to mark it as read.",
    method: "POST",
    path: `${MESSAGE}/modify`,
    body: z.object(labelChangeShape),
    unsupported: CLASSIFICATION_FIELDS,
    run(context, { params, body }) {
      const message = getMessage(context, params.id);
      checkLabelChange(context, body);
      return serializeSummary(changeLabels(context, message, body));
    },
  }),
  defineOperation({
    name: "messages.trash",
    description: "Moves a message to the trash.",
    method: "POST",
    path: `${MESSAGE}/trash`,
    run: (context, { params }) =>
      serializeSummary(changeLabels(context, getMessage(context, params.id), { addLabelIds: ["TRASH"] })),
  }),
  defineOperation({
    name: "messages.untrash",
    description: "Removes a message from the trash. It does not return to the inbox.",
    method: "POST",
    path: `${MESSAGE}/untrash`,
    run: (context, { params }) =>
      serializeSummary(changeLabels(context, getMessage(context, params.id), { removeLabelIds: ["TRASH"] })),
  }),
  defineOperation({
    name: "messages.delete",
    description: "Permanently deletes a message.",
    method: "DELETE",
    path: MESSAGE,
    run: (context, { params }) => void deleteMessage(context, getMessage(context, params.id)),
  }),
  defineOperation({
    name: "messages.batchModify",
    description: "Adds and removes labels on up to 1,000 messages.",
    method: "POST",
    path: `${MESSAGES}/batchModify`,
    body: z.object({ ids: idsSchema, ...labelChangeShape }),
    unsupported: CLASSIFICATION_FIELDS,
    run(context, { body }) {
      checkLabelChange(context, body);
      for (const message of findBatchMessages(context, body.ids)) changeLabels(context, message, body);
    },
  }),
  defineOperation({
    name: "messages.batchDelete",
    description: "Permanently deletes up to 1,000 messages.",
    method: "POST",
    path: `${MESSAGES}/batchDelete`,
    body: z.object({ ids: idsSchema }),
    run(context, { body }) {
      for (const message of findBatchMessages(context, body.ids)) deleteMessage(context, message);
    },
  }),
  defineOperation({
    name: "messages.attachments.get",
    description: "Gets the bytes of an attachment, in base64url.",
    method: "GET",
    path: `${MESSAGES}/:messageId/attachments/:id`,
    async prepare(context, { params }, files) {
      const candidates = context.store.all(attachments, { message_id: getMessage(context, params.messageId).id });
      const attachment = candidates.find((candidate) => getAttachmentId(candidate) === params.id);
      if (!attachment) throw createArgumentError("Invalid attachment token");
      return readAttachment(attachment, files);
    },
    run: (_context, _input, bytes) => ({ size: bytes.length, data: encodeBytes(bytes) }),
  }),
];

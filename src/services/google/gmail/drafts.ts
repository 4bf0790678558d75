// A draft is a message with a `draft_id`.
import { z } from "zod";
import type { MessageContent } from "./content.ts";
import { createArgumentError, defineOperation, type GmailContext, omitEmpty, requireRow } from "./context.ts";
import { deleteMessage, loadContent, saveMessage } from "./mailbox.ts";
import { findMessages, listQuerySchema, selectNewestPage } from "./search.ts";
import { encodeRaw, messageFormatShape, serializeMessage, serializeSummary } from "./serialize.ts";
import { authorizeContent, defineSubmission, messageSchema, sendMessage } from "./submission.ts";
import { type Message, messages } from "./tables.ts";

const DRAFTS = "/users/:userId/drafts";
const DRAFT = `${DRAFTS}/:id` as const;

const draftSchema = z.object({ id: z.string().nullish(), message: messageSchema.nullish() });
const draftBody = { body: draftSchema, getRaw: (body: z.output<typeof draftSchema>) => body.message?.raw };

function getDraft({ store, user }: GmailContext, id: string | null | undefined): Message {
  if (!id) throw createArgumentError("Invalid draft: id is required");
  return requireRow(store.get(messages, { draft_id: id, user_id: user.id }));
}

function saveDraft(
  context: GmailContext,
  content: MessageContent | undefined,
  threadId: string | null | undefined,
  previous?: Message,
): object {
  if (!content) throw createArgumentError("Missing draft message");
  const draft_id = previous?.draft_id ?? `r${context.ids.digits(19)}`;
  const state = { status: "draft" as const, label_ids: previous?.label_ids ?? ["DRAFT"], draft_id, threadId };
  const message = saveMessage(context, authorizeContent(context, content), state, previous);
  return { id: draft_id, message: serializeSummary(message) };
}

export const draftOperations = [
  defineOperation({
    name: "drafts.list",
    description: "Lists the ids of the drafts that match a search, newest first.",
    method: "GET",
    path: DRAFTS,
    query: listQuerySchema.omit({ labelIds: true }),
    run(context, { query }) {
      const { page, ...paging } = selectNewestPage(findMessages(context, { ...query, labelIds: ["DRAFT"] }), query);
      const drafts = page.map(({ id, thread_id, draft_id }) => ({
        id: draft_id,
        message: { id, threadId: thread_id },
      }));
      return { drafts: omitEmpty(drafts), ...paging };
    },
  }),
  defineOperation({
    name: "drafts.get",
    description: "Gets a draft and its message.",
    method: "GET",
    path: DRAFT,
    query: z.object({ format: messageFormatShape.format }),
    prepare: async (context, { params, query }, files) =>
      query.format === "raw" ? encodeRaw(context, getDraft(context, params.id), files) : undefined,
    run: (context, { params: { id }, query }, raw) => ({
      id,
      message: serializeMessage(context, getDraft(context, id), query, raw),
    }),
  }),
  ...defineSubmission({
    name: "drafts.create",
    description: "Creates a draft.",
    method: "POST",
    path: DRAFTS,
    ...draftBody,
    run: (context, { body }, content) => saveDraft(context, content, body.message?.threadId),
  }),
  ...defineSubmission({
    name: "drafts.update",
    description: "Replaces the whole message of a draft.",
    method: "PUT",
    path: DRAFT,
    ...draftBody,
    run: (context, { params, body }, content) =>
      saveDraft(context, content, body.message?.threadId, getDraft(context, params.id)),
  }),
  ...defineSubmission({
    name: "drafts.send",
    description: "Sends a draft. If the body has a message, that replaces the draft's first.",
    method: "POST",
    path: `${DRAFTS}/send`,
    ...draftBody,
    run(context, { body }, content) {
      const draft = getDraft(context, body.id);
      const threadId = body.message?.threadId ?? draft.thread_id;
      return serializeSummary(sendMessage(context, content ?? loadContent(context, draft), threadId, draft));
    },
  }),
  defineOperation({
    name: "drafts.delete",
    description: "Permanently deletes a draft.",
    method: "DELETE",
    path: DRAFT,
    run: (context, { params }) => void deleteMessage(context, getDraft(context, params.id)),
  }),
];

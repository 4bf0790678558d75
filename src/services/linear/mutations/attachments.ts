import type { LinearContext } from "../context.ts";
import { Attachment, type Input } from "../model/index.ts";
import { attachments } from "../tables/index.ts";
import { createComment } from "./comments.ts";
import { recordHistory } from "./history.ts";
import { requireMaxLength, requireText, toValues } from "./inputs.ts";
import { createRowMutation, createUpdateMutation, deleteRow, insertRow, type Mutation, updateRow } from "./rows.ts";

const MAX_TITLE_LENGTH = 2048;
const RULES = { title: requireText(MAX_TITLE_LENGTH), subtitle: requireMaxLength(MAX_TITLE_LENGTH) };

/** Inserts an attachment, or updates the issue's existing attachment with the same `url`. */
export function upsertAttachment(context: LinearContext, { commentBody, commentBodyData, ...input }: Input): string {
  const title = input.title ?? String(input.url).slice(0, MAX_TITLE_LENGTH);
  const { id, ...values } = toValues(context, Attachment, { ...input, title }, RULES);
  const { issueId = "", url } = values;
  const existing = context.store.get(attachments, { issueId, url });
  if (existing) return updateRow(context, Attachment, existing.id, values);
  const attachment = insertRow(context, Attachment, { ...values, id, sourceType: "api", source: { type: "api" } });
  recordHistory(context, issueId, { attachmentId: attachment.id });
  if (commentBody || commentBodyData) createComment(context, { issueId, body: commentBody, bodyData: commentBodyData });
  return attachment.id;
}

export const attachmentMutations: Record<string, Mutation> = {
  attachmentCreate: (context, { input }) => upsertAttachment(context, input),
  attachmentLinkURL: (context, { id, issueId, url, title }) => upsertAttachment(context, { id, issueId, url, title }),
  attachmentUpdate: createUpdateMutation(Attachment, RULES),
  attachmentDelete: createRowMutation(Attachment, deleteRow),
};

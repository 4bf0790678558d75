import type { LinearContext } from "../context.ts";
import { buildAnchorUrl, fromRichText, toRichText } from "../derived-text.ts";
import { createArgumentError, createInputError, createNotFoundError } from "../errors.ts";
import { Comment, Document, type Entity, getReferencedEntity, type Input, type RowOf, User } from "../model/index.ts";
import { findRowWhere, requireRow } from "../sql/find.ts";
import { commentSubscribers, comments } from "../tables/index.ts";
import { type Patch, requireOneTarget, resolveId, resolveIds, toPatch, toValues } from "./inputs.ts";
import { subscribers } from "./issues.ts";
import { listMentionedUserIds, notifyUsers } from "./notifications.ts";
import { allocateId, archiveRow, insertRow, LinkTable, listHierarchyIds, type Mutation, updateRow } from "./rows.ts";

type CommentRow = RowOf<typeof comments>;
type CommentPatch = Patch<typeof comments>;

const threadSubscribers = new LinkTable(commentSubscribers, "comment_id", "user_id");

const TARGET_COLUMNS: (keyof CommentRow)[] = [
  "issueId",
  "projectId",
  "projectUpdateId",
  "initiativeId",
  "initiativeUpdateId",
  "documentContentId",
];

const UNRESOLVED = { resolvedAt: null, resolvingUserId: null, resolvingCommentId: null };

/** A comment is given as Markdown (`body`) or as a ProseMirror document (`bodyData`), and stored as both. */
function getBodyColumns({ body, bodyData }: Input): Input {
  if (bodyData != null) return { body: body ?? fromRichText(bodyData), bodyData: JSON.stringify(bodyData) };
  return { body };
}

function getDocumentColumns(context: LinearContext, contentId: unknown): CommentPatch {
  if (contentId == null) return {};
  const document = findRowWhere(
    context,
    Document,
    (t, sql) => `${t}.documentContentId = ${sql.bind(String(contentId))}`,
  );
  if (!document) throw createNotFoundError("DocumentContent");
  return { documentId: document.id, documentContentId: document.documentContentId };
}

/** A reply must name the target (issue, project, initiative, update or document) of its thread's root comment. */
function checkThread(context: LinearContext, values: CommentPatch, targetColumn: keyof CommentRow): void {
  if (!values.parentId) return;
  const root = requireRow(context, Comment, values.parentId);
  if (root.parentId)
    throw createInputError("Incorrect parent", "A reply's parent must be the root comment of its thread.");
  if (values[targetColumn] !== root[targetColumn])
    throw createInputError("Incorrect parent", "The parent comment belongs to another resource.");
}

function notifyOfComment(context: LinearContext, issueId: string, commentId: string, body: string): void {
  const mentionedIds = listMentionedUserIds(context, body);
  const otherIds = subscribers.list(context, issueId).filter((userId) => !mentionedIds.includes(userId));
  notifyUsers(context, mentionedIds, "issueCommentMention", { issueId, commentId });
  notifyUsers(context, otherIds, "issueNewComment", { issueId, commentId });
}

export function createComment(context: LinearContext, input: Input): string {
  const { bodyData: _, subscriberIds, doNotSubscribeToIssue, documentContentId, ...fields } = input;
  const values: CommentPatch = {
    ...toValues(context, Comment, { ...fields, ...getBodyColumns(input) }),
    ...getDocumentColumns(context, documentContentId),
  };
  if (!values.body?.trim()) throw createArgumentError("body", "should not be empty");
  const column = requireOneTarget(values, TARGET_COLUMNS).replace("Content", "") as keyof CommentRow;
  checkThread(context, values, column);

  const id = allocateId(context, Comment, values.id);
  const target = requireRow(context, getReferencedEntity(Comment, column) as Entity, String(values[column]));
  const url = buildAnchorUrl(String(target.url), "comment", id);
  insertRow(context, Comment, { bodyData: toRichText(values.body), ...values, userId: context.userId, url }, id);
  if (values.issueId) notifyOfComment(context, values.issueId, id, values.body);
  if (values.issueId && !doNotSubscribeToIssue) subscribers.add(context, values.issueId, [context.userId]);
  threadSubscribers.add(context, id, resolveIds(context, User, "subscriberIds", subscriberIds));
  return id;
}

// Linear lets only the author edit or delete a comment. The public tasks require that any user can.
const commentUpdate: Mutation = (context, { id, input, skipEditedAt }) => {
  const comment = requireRow(context, Comment, id);
  const patch = toPatch(context, Comment, getBodyColumns(input));
  if (patch.body !== undefined) {
    patch.bodyData ??= toRichText(patch.body);
    if (!skipEditedAt) patch.editedAt = context.timestamp;
  }
  if (input.resolvingUserId || input.resolvingCommentId)
    Object.assign(patch, getResolutionColumns(context, comment, input));
  if (input.subscriberIds)
    threadSubscribers.replace(context, comment.id, resolveIds(context, User, "subscriberIds", input.subscriberIds));
  return updateRow(context, Comment, comment.id, patch);
};

function getResolutionColumns(
  context: LinearContext,
  root: CommentRow,
  { resolvingCommentId, resolvingUserId }: Input,
): CommentPatch {
  if (root.parentId) throw createInputError("Comment is a reply", "Only the root comment of a thread can be resolved.");
  const reply = resolvingCommentId ? requireRow(context, Comment, String(resolvingCommentId)) : undefined;
  if (reply && reply.parentId !== root.id)
    throw createInputError("Incorrect resolving comment", "The resolving comment must be a reply in the thread.");
  return {
    resolvedAt: context.timestamp,
    resolvingUserId: resolveId(context, User, "resolvingUserId", resolvingUserId ?? context.userId),
    resolvingCommentId: reply?.id ?? null,
  };
}

const commentDelete: Mutation = (context, args) => {
  const { id, parentId } = requireRow(context, Comment, args.id);
  for (const member of listHierarchyIds(context, Comment, id, "down")) archiveRow(context, Comment, member);
  if (parentId) context.store.update(comments, { id: parentId, resolvingCommentId: id }, UNRESOLVED);
  return id;
};

export const commentMutations: Record<string, Mutation> = {
  commentCreate: (context, { input }) => createComment(context, input),
  commentUpdate,
  commentDelete,
  commentResolve: (context, args) => {
    const comment = requireRow(context, Comment, args.id);
    return updateRow(context, Comment, comment.id, getResolutionColumns(context, comment, args));
  },
  commentUnresolve: (context, args) => {
    const { id, resolvedAt } = requireRow(context, Comment, args.id);
    return resolvedAt ? updateRow(context, Comment, id, UNRESOLVED) : id;
  },
};

// The `comments` and `replies` methods.
import { escapeText } from "entities";
import { z } from "zod";
import { selectPage } from "../../../service-kit/paging.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { createGoogleError, createNotFoundError, createRequiredError, locateParameter } from "../common/errors.ts";
import type { Role } from "../common/links.ts";
import { createRequiredStringSchema, createResourceSchema, instantSchema } from "../common/schemas.ts";
import { getFile } from "./access.ts";
import { createPageTokenError, createPagingShape, type DriveContext, defineOperation, ID_ALPHABET } from "./context.ts";
import { formatTime, Serializer } from "./resources.ts";
import { type Comment, comments, type Reply, replies } from "./tables.ts";

type Post = Comment | Reply;
type CommentParams = { fileId: string; commentId: string };

const MAX_CONTENT_LENGTH = 4096;
const COMMENTS = "/files/:fileId/comments";
const COMMENT = `${COMMENTS}/:commentId`;
const REPLY = `${COMMENT}/replies/:replyId`;

const writeQuery = z.object({ fields: z.string().optional().describe("Required, such as *") });
const readQuery = writeQuery.extend({ includeDeleted: z.boolean().default(false) });
const listQuery = readQuery.extend(createPagingShape(20, 100));
const contentBody = z.object({ content: createRequiredStringSchema(MAX_CONTENT_LENGTH) });

function serializePost(serializer: Serializer, post: Post) {
  const { emailAddress: _address, permissionId: _id, ...author } = serializer.serializeUser(post.author_email);
  const content = post.deleted ? undefined : (post.content ?? "");
  const mentions = content?.match(/(?<=(?:^|\s)[@+])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g);
  return {
    id: post.id,
    createdTime: formatTime(post.created_time),
    modifiedTime: formatTime(post.modified_time),
    author,
    deleted: post.deleted,
    content,
    htmlContent: content && escapeText(content).replaceAll("\n", "<br>"),
    mentionedEmailAddresses: mentions ?? undefined,
  };
}

function serializeReply(serializer: Serializer, reply: Reply): object {
  return { kind: "drive#reply", ...serializePost(serializer, reply), action: reply.action ?? undefined };
}

function serializeComment(
  { store }: DriveContext,
  serializer: Serializer,
  comment: Comment,
  includeDeleted = false,
): object {
  const clauses = "WHERE comment_id = ? AND (? OR NOT deleted) ORDER BY created_time, id";
  const { anchor, quoted_text, resolved } = comment;
  return {
    kind: "drive#comment",
    ...serializePost(serializer, comment),
    resolved,
    anchor: anchor ?? undefined,
    quotedFileContent: quoted_text ? { mimeType: "text/html", value: quoted_text } : undefined,
    replies: store
      .select(replies, clauses, comment.id, Number(includeDeleted))
      .map((reply) => serializeReply(serializer, reply)),
  };
}

function getComment(
  context: DriveContext,
  { fileId, commentId }: CommentParams,
  role: Role,
  includeDeleted = false,
): Comment {
  const comment = context.store.get(comments, { id: commentId, file_id: getFile(context, fileId, role).id });
  if (comment && (includeDeleted || !comment.deleted)) return comment;
  throw createNotFoundError(`Comment not found: ${commentId}.`, locateParameter("commentId"));
}

function getReply(
  context: DriveContext,
  params: CommentParams & { replyId: string },
  role: Role,
  includeDeleted = false,
): Reply {
  const comment = getComment(context, params, role, includeDeleted);
  const reply = context.store.get(replies, { id: params.replyId, comment_id: comment.id });
  if (reply && (includeDeleted || !reply.deleted)) return reply;
  throw createNotFoundError(`Reply not found: ${params.replyId}.`, locateParameter("replyId"));
}

const generatePostId = ({ ids }: DriveContext): string => `AAAB${ids.string(ID_ALPHABET, 7)}`;

function buildPostColumns(context: DriveContext) {
  const time = toTimestamp(context.now);
  return { id: generatePostId(context), author_email: context.user.email, created_time: time, modified_time: time };
}

/** Edits or deletes a comment or a reply, which only its author may do. */
function updatePost<Row extends Post>(
  context: DriveContext,
  post: Row,
  patch: { content?: string; deleted?: true },
): Row {
  if (post.author_email !== context.user.email) {
    throw createGoogleError(
      403,
      "insufficientFilePermissions",
      "Only the author can edit or delete a comment or a reply.",
    );
  }
  const modified_time = toTimestamp(context.now);
  const isReply = "comment_id" in post;
  context.store.update(isReply ? replies : comments, { id: post.id }, { ...patch, modified_time });
  if (isReply) context.store.update(comments, { id: post.comment_id }, { modified_time });
  return { ...post, ...patch, modified_time };
}

/** Copies the open comments of a file, with their replies. */
export function copyComments(context: DriveContext, sourceId: string, targetId: string): void {
  const { store } = context;
  for (const comment of store.all(comments, { file_id: sourceId, deleted: false, resolved: false })) {
    const { id } = store.insert(comments, { ...comment, id: generatePostId(context), file_id: targetId });
    for (const reply of store.all(replies, { comment_id: comment.id, deleted: false })) {
      store.insert(replies, { ...reply, id: generatePostId(context), comment_id: id });
    }
  }
}

function buildPageQuery({ pageSize, pageToken }: z.output<typeof listQuery>, listName: string, descending: boolean) {
  const sortKeys = ["created_time", "id"].map((expression) => ({ expression, descending }));
  return { listName, sortKeys, limit: pageSize, cursor: pageToken, createCursorError: createPageTokenError };
}

export const commentOperations = [
  defineOperation({
    name: "comments.list",
    description: "Lists a file's comments with their replies, newest first.",
    method: "GET",
    path: COMMENTS,
    query: listQuery.extend({ startModifiedTime: instantSchema.optional() }),
    run(context, { params, query }) {
      const { includeDeleted, startModifiedTime } = query;
      const startTime = startModifiedTime === undefined ? "" : toTimestamp(startModifiedTime);
      const { rows, nextCursor } = selectPage(context.store, comments, {
        ...buildPageQuery(query, "comments", true),
        where: "file_id = ? AND (? OR NOT deleted) AND modified_time >= ?",
        values: [getFile(context, params.fileId).id, Number(includeDeleted), startTime],
      });
      const serializer = new Serializer(context);
      const page = rows.map((comment) => serializeComment(context, serializer, comment, includeDeleted));
      return { kind: "drive#commentList", nextPageToken: nextCursor, comments: page };
    },
  }),
  defineOperation({
    name: "comments.get",
    description: "Gets a comment with its replies.",
    method: "GET",
    path: COMMENT,
    query: readQuery,
    run: (context, { params, query: { includeDeleted } }) =>
      serializeComment(
        context,
        new Serializer(context),
        getComment(context, params, "reader", includeDeleted),
        includeDeleted,
      ),
  }),
  defineOperation({
    name: "comments.create",
    description: "Comments on a file.",
    method: "POST",
    path: COMMENTS,
    query: writeQuery,
    body: createResourceSchema({
      anchor: z.string().max(MAX_CONTENT_LENGTH),
      quotedFileContent: createResourceSchema({ value: z.string().max(MAX_CONTENT_LENGTH) }),
    }).extend(contentBody.shape),
    run(context, { params, body: { content, anchor, quotedFileContent } }) {
      const file_id = getFile(context, params.fileId, "commenter").id;
      const columns = { file_id, content, anchor, quoted_text: quotedFileContent?.value };
      const comment = context.store.insert(comments, { ...buildPostColumns(context), ...columns });
      return serializeComment(context, new Serializer(context), comment);
    },
  }),
  defineOperation({
    name: "comments.update",
    description: "Edits the user's own comment. To resolve a comment, use replies.create.",
    method: "PATCH",
    path: COMMENT,
    query: writeQuery,
    body: contentBody,
    run: (context, { params, body }) =>
      serializeComment(
        context,
        new Serializer(context),
        updatePost(context, getComment(context, params, "commenter"), body),
      ),
  }),
  defineOperation({
    name: "comments.delete",
    description: "Deletes the user's own comment.",
    method: "DELETE",
    path: COMMENT,
    run: (context, { params }) => void updatePost(context, getComment(context, params, "commenter"), { deleted: true }),
  }),
  defineOperation({
    name: "replies.list",
    description: "Lists a comment's replies, oldest first.",
    method: "GET",
    path: `${COMMENT}/replies`,
    query: listQuery,
    run(context, { params, query }) {
      const { rows, nextCursor } = selectPage(context.store, replies, {
        ...buildPageQuery(query, "replies", false),
        where: "comment_id = ? AND (? OR NOT deleted)",
        values: [getComment(context, params, "reader", query.includeDeleted).id, Number(query.includeDeleted)],
      });
      const serializer = new Serializer(context);
      const page = rows.map((reply) => serializeReply(serializer, reply));
      return { kind: "drive#replyList", nextPageToken: nextCursor, replies: page };
    },
  }),
  defineOperation({
    name: "replies.get",
    description: "Gets a reply.",
    method: "GET",
    path: REPLY,
    query: readQuery,
    run: (context, { params, query }) =>
      serializeReply(new Serializer(context), getReply(context, params, "reader", query.includeDeleted)),
  }),
  defineOperation({
    name: "replies.create",
    description: "Replies to a comment. The action `resolve` or `reopen` also changes its state.",
    method: "POST",
    path: `${COMMENT}/replies`,
    query: writeQuery,
    body: createResourceSchema({ content: z.string().max(MAX_CONTENT_LENGTH), action: z.enum(["resolve", "reopen"]) }),
    run(context, { params, body: { content, action } }) {
      const { id } = getComment(context, params, "commenter");
      if (!content && !action) throw createRequiredError("A reply requires content or an action.");
      const reply = context.store.insert(replies, { ...buildPostColumns(context), comment_id: id, content, action });
      const resolved = action ? action === "resolve" : undefined;
      context.store.update(comments, { id }, { resolved, modified_time: reply.modified_time });
      return serializeReply(new Serializer(context), reply);
    },
  }),
  defineOperation({
    name: "replies.update",
    description: "Edits the user's own reply.",
    method: "PATCH",
    path: REPLY,
    query: writeQuery,
    body: contentBody,
    run: (context, { params, body }) =>
      serializeReply(new Serializer(context), updatePost(context, getReply(context, params, "commenter"), body)),
  }),
  defineOperation({
    name: "replies.delete",
    description: "Deletes the user's own reply.",
    method: "DELETE",
    path: REPLY,
    run: (context, { params }) => void updatePost(context, getReply(context, params, "commenter"), { deleted: true }),
  }),
];

import { z } from "zod";
import { requireAbility } from "../access.ts";
import { type BoxContext, defineOperation, generateId, NO_CONTENT, requireRow, updateRow } from "../context.ts";
import { createInvalidError, createMissingError } from "../errors.ts";
import { recordEvent } from "../event-stream.ts";
import { fieldsQuery, id, message, offsetQuery } from "../inputs.ts";
import { requireItem } from "../items.ts";
import { selectOffsetPage } from "../paging.ts";
import { columnFields, defaultedFields, Resource, timeFields, userField } from "../serializers/fields.ts";
import { type Comment, comments } from "../tables/activity.ts";

export const commentResource = new Resource<Comment>({
  mini: columnFields("type", "id"),
  standard: {
    ...columnFields("is_reply_comment"),
    ...defaultedFields({ message: "" }),
    tagged_message: () => (comment) => comment.tagged_message ?? undefined,
    created_by: userField("created_by_id"),
    ...timeFields("created_at", "modified_at"),
    item: () => (comment) => ({ type: comment.item_type, id: comment.item_id }),
  },
  full: defaultedFields({ tagged_message: "" }),
});

const textFields = z.object({
  message: message.optional(),
  tagged_message: message.optional().describe("In place of `message`, to mention users as @[user_id:name]"),
});

function readCommentText(body: z.output<typeof textFields>): Pick<Comment, "message" | "tagged_message"> {
  const text = body.message || body.tagged_message?.replace(/@\[\w+:([^[\]]*)\]/g, "@$1") || body.message;
  if (text === undefined) throw createMissingError("message");
  if (text.trim() === "") throw createInvalidError("message", "A comment cannot be empty");
  return { message: text, tagged_message: body.tagged_message ?? null };
}

/** To change a comment, the user must be its author or an owner of the file. */
function requireComment(context: BoxContext, commentId: string, purpose: "read" | "change"): Comment {
  const comment = requireRow(context, comments, "comment", commentId);
  const file = requireItem(context, "file", comment.file_id, "preview");
  if (purpose === "change" && comment.created_by_id !== context.user.id) requireAbility(context, "manage", file);
  return comment;
}

export const commentOperations = [
  defineOperation({
    name: "comments.list",
    description: "List the comments on a file, oldest first",
    method: "GET",
    path: "/files/:file_id/comments",
    query: offsetQuery,
    run(context, { params, query }) {
      const file = requireItem(context, "file", params.file_id, "preview");
      const source = { table: comments, where: "file_id = ?", values: [file.id], sortKey: "created_at" };
      return commentResource.createPageResponse(context, selectOffsetPage(context, [source], query));
    },
  }),
  defineOperation({
    name: "comments.create",
    description: "Comment on a file, or reply to a comment",
    method: "POST",
    path: "/comments",
    query: fieldsQuery,
    body: textFields.extend({ item: z.object({ type: z.enum(["file", "comment"]), id }) }),
    run(context, { body }) {
      const text = readCommentText(body);
      const isReply = body.item.type === "comment";
      const fileId = isReply ? requireRow(context, comments, "comment", body.item.id).file_id : body.item.id;
      const comment = context.store.insert(comments, {
        ...text,
        id: generateId(context, comments, 9),
        file_id: requireItem(context, "file", fileId, "comment").id,
        item_id: body.item.id,
        item_type: body.item.type,
        is_reply_comment: isReply,
        created_by_id: context.user.id,
        created_at: context.timestamp,
        modified_at: context.timestamp,
      });
      recordEvent(context, "add_comment", { type: "file", id: fileId }, comment);
      return commentResource.createResponse(context, comment, 201);
    },
  }),
  defineOperation({
    name: "comments.get",
    description: "Get a comment",
    method: "GET",
    path: "/comments/:comment_id",
    query: fieldsQuery,
    run: (context, { params }) =>
      commentResource.createResponse(context, requireComment(context, params.comment_id, "read")),
  }),
  defineOperation({
    name: "comments.update",
    description: "Change a comment's message",
    method: "PUT",
    path: "/comments/:comment_id",
    query: fieldsQuery,
    body: textFields,
    run(context, { params, body }) {
      const comment = requireComment(context, params.comment_id, "change");
      recordEvent(context, "edit_comment", { type: "file", id: comment.file_id }, comment);
      return commentResource.createResponse(
        context,
        updateRow(context, comments, comment, { ...readCommentText(body), modified_at: context.timestamp }),
      );
    },
  }),
  defineOperation({
    name: "comments.delete",
    description: "Delete a comment",
    method: "DELETE",
    path: "/comments/:comment_id",
    run(context, { params }) {
      const comment = requireComment(context, params.comment_id, "change");
      context.store.delete(comments, { id: comment.id });
      recordEvent(context, "delete_comment", { type: "file", id: comment.file_id }, comment);
      return NO_CONTENT;
    },
  }),
];

import { z } from "zod";
import { formatBytes, LIMITS } from "../../../protocol/limits.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { booleanArgument, optionalStringArgument, parseList, stringArgument } from "../arguments.ts";
import { CANVAS_TYPES, deleteCanvas, findCanvas, IS_CANVAS_VISIBLE } from "../canvases/access.ts";
import type { SlackContext } from "../context.ts";
import { formatJsonPointer, throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { cursorArguments, NumberedPage, pageArguments } from "../paging.ts";
import { fileDetails, fileLinks, fileMessages, files, messageDetails, stars } from "../tables/index.ts";
import {
  type Channel,
  checkWritable,
  findChannelById,
  getViewerParameters,
  requireChannel,
  requireWritableChannel,
  resolveDestination,
} from "../workspace/channels.ts";
import {
  attachFiles,
  buildDownloadPath,
  deriveLinkSecret,
  detectFileType,
  type File,
  findFile,
  getFileText,
  getFileTypeCondition,
  IS_FILE_VISIBLE,
  MAX_FILES_PER_MESSAGE,
  requireFile,
  serializeFiles,
  toHighlightHtml,
  VISIBLE_SHARES,
} from "../workspace/files.ts";
import { postMessage, resolveThreadParent } from "../workspace/messages.ts";
import { generateId, selectCount, upsertRow } from "../workspace/rows.ts";
import { findUser, isAdmin, requireUser } from "../workspace/users.ts";
import { authorArguments, blocksArgument, contentArguments, readAuthor, readContent } from "./content.ts";
import { readTimeBound } from "./history.ts";

const MAX_SHARES = 100;
const MAX_SNIPPET_BYTES = 1_000_000;
const CHANNEL_ID = /^[CGDZ][A-Z0-9]{8,}$/;

const fileArguments = { file: stringArgument("The file's id") };

/** Creates the `files` row of a pending upload whose bytes have been received. */
function completeUpload(context: SlackContext, { id: file_id, title }: { id: string; title?: string | null }): void {
  const { store, caller } = context;
  const upload = store.get(fileDetails, { file_id, pending_user_id: caller.id }) ?? throwSlackError("file_not_found");
  const stored = upload.content === null ? undefined : context.getFile(upload.content);
  if (!stored)
    throwSlackErrorWithMessage("file_not_found", `no bytes have been uploaded to the upload_url of ${file_id}`);
  const name = upload.pending_name ?? file_id;
  const file_type = upload.snippet_type ?? detectFileType(name, stored.text !== null);
  const snippet_type = stored.text !== null && stored.size <= MAX_SNIPPET_BYTES ? file_type : undefined;
  store.insert(files, {
    file_id,
    user_id: caller.id,
    file_name: name,
    file_size: stored.size,
    file_type,
    file_url: `https://files.slack.com${buildDownloadPath(context, file_id, name)}`,
    created_at: toTimestamp(context.now),
  });
  store.update(
    fileDetails,
    { file_id },
    { title: title || name, snippet_type, pending_user_id: null, pending_name: null },
  );
}

/** Returns the conversations to share an upload in. Only `channels` may name a user, for their DM. */
function resolveShares(context: SlackContext, args: { channel_id?: string; channels?: string }): Channel[] {
  const references = parseList(args.channels).filter((id) => id !== args.channel_id);
  if (references.length > MAX_SHARES) throwSlackError("channels_limit_exceeded");
  const channels = references.map((id) =>
    findUser(context, id) ? resolveDestination(context, id) : requireWritableChannel(context, id),
  );
  if (args.channel_id) {
    // A template's ids need not match the pattern.
    const channel = findChannelById(context, args.channel_id);
    if (!channel && !CHANNEL_ID.test(args.channel_id)) {
      throwSlackErrorWithMessage(
        "invalid_arguments",
        `input must match regex pattern: ${CHANNEL_ID.source} ${formatJsonPointer(["channel_id"])}`,
      );
    }
    channels.unshift(checkWritable(channel ?? throwSlackError("channel_not_found")));
  }
  return channels;
}

/** Deletes a file, and leaves a tombstone in each message that shared it. */
function deleteFile({ store }: SlackContext, { file_id }: File): void {
  for (const { message_id } of store.all(fileMessages, { file_id })) {
    const previousIds = store.get(messageDetails, { message_id })?.deleted_file_ids ?? [];
    upsertRow(store, messageDetails, { message_id }, { deleted_file_ids: [...previousIds, file_id] });
  }
  for (const table of [files, fileDetails, fileMessages, fileLinks]) store.delete(table, { file_id });
  store.delete(stars, { item_id: file_id });
}

/** Returns a visible file if the caller uploaded it or is an admin. Otherwise throws the error `code`. */
function requireManageableFile(context: SlackContext, id: string, code: string): File {
  const file = requireFile(context, id);
  return file.user_id === context.caller.id || isAdmin(context.caller) ? file : throwSlackError(code);
}

export const fileMethods: Method[] = [
  defineWriteMethod({
    name: "files.getUploadURLExternal",
    description: "Starts an upload. Send the bytes to its `upload_url`, then call files.completeUploadExternal.",
    args: {
      filename: z.string().min(1).max(255).describe("The file's name"),
      length: z.int().min(1).describe("Its size in bytes"),
      alt_txt: z.string().max(1000, "alt_txt_too_large").optional().describe("A description of an image"),
      snippet_type: z.string().max(50).optional().describe("The syntax of a snippet, such as `python`"),
    },
    run(context, args) {
      if (args.length > LIMITS.fileBytes) {
        throwSlackErrorWithMessage(
          "file_upload_size_restricted",
          `length ${args.length} is over the limit of ${formatBytes(LIMITS.fileBytes)}`,
        );
      }
      const { file_id } = context.store.insert(fileDetails, {
        file_id: generateId(context.ids, "F"),
        alt_text: args.alt_txt || null,
        snippet_type: args.snippet_type || null,
        pending_user_id: context.caller.id,
        pending_name: args.filename,
      });
      return { upload_url: `${context.baseUrl}/upload/v1/${file_id}`, file_id };
    },
  }),

  defineWriteMethod({
    name: "files.completeUploadExternal",
    description: "Finishes uploads, and shares them in a message if a conversation is named.",
    args: {
      files: z
        .array(z.object({ id: z.string(), title: z.string().max(1000).nullish() }))
        .min(1)
        .max(MAX_FILES_PER_MESSAGE),
      channel_id: optionalStringArgument("The conversation to share them in"),
      channels: optionalStringArgument("Several conversations or users, separated by commas"),
      thread_ts: optionalStringArgument("The thread to share them in"),
      initial_comment: contentArguments.text,
      blocks: blocksArgument,
      ...authorArguments,
    },
    run(context, args) {
      const channels = resolveShares(context, args);
      const ids = args.files.map(({ id }) => id);
      for (const upload of args.files) completeUpload(context, upload);
      // Slack ignores `blocks` if `initial_comment` is given.
      const { text, blocks } = readContent(
        context,
        args.initial_comment ? { text: args.initial_comment } : { blocks: args.blocks },
      );
      for (const channel of channels) {
        const parent_id = resolveThreadParent(context, channel, args.thread_ts);
        const ts = postMessage(context, channel.channel_id, {
          message_text: text ?? "",
          blocks: blocks ?? null,
          parent_id,
          details: readAuthor(args),
        });
        attachFiles(context, ts, ids);
      }
      return { files: serializeFiles(context, ids) };
    },
  }),

  defineReadMethod({
    name: "files.info",
    description: "Describes a file, with the start of its text if it has any.",
    args: { ...fileArguments, ...cursorArguments, ...pageArguments },
    run(context, args) {
      const file = findFile(context, args.file);
      if (!file && !findCanvas(context, args.file)) throwSlackError("file_not_found");
      const content = file && getFileText(context, file);
      const isTruncated = content === undefined ? undefined : new Blob([content]).size < (file?.file_size ?? 0);
      return {
        file: serializeFiles(context, [args.file])[0],
        content,
        is_truncated: isTruncated,
        ...(content !== undefined && {
          content_highlight_html: toHighlightHtml(content),
          content_highlight_html_truncated: isTruncated,
          content_highlight_css: "",
        }),
        comments: [],
        response_metadata: { next_cursor: "" },
      };
    },
  }),

  defineReadMethod({
    name: "files.list",
    description: "Lists the files that the caller can see, newest first.",
    args: {
      channel: optionalStringArgument("Only those shared in this conversation"),
      user: optionalStringArgument("Only those that this user uploaded"),
      ts_from: optionalStringArgument("Only those created at or after this epoch time"),
      ts_to: optionalStringArgument("Only those created at or before this epoch time"),
      types: optionalStringArgument(
        "Any of all, images, pdfs, zips, snippets, canvas, spaces and gdocs, separated by commas",
      ),
      show_files_hidden_by_limit: booleanArgument("Has no effect: no file is hidden"),
      ...pageArguments,
    },
    run(context, args) {
      const types = parseList(args.types || "all").sort();
      const kinds = types.map((type) => getFileTypeCondition(type) ?? throwSlackError("unknown_type"));
      const source = `FROM (
        SELECT f.file_id, f.user_id, f.created_at FROM slack_files f LEFT JOIN slack_file_details d USING (file_id)
          WHERE (${kinds.join(" OR ") || 1})
            AND iif(?7 IS NULL, ${IS_FILE_VISIBLE}, EXISTS (SELECT 1 FROM ${VISIBLE_SHARES} AND c.channel_id = ?7))
        UNION ALL SELECT canvas_id, user_id, created_at FROM slack_canvases v
          WHERE ${Number(types.some((type) => CANVAS_TYPES.includes(type)))} AND ${IS_CANVAS_VISIBLE}
            AND (?7 IS NULL OR channel_id = ?7
              OR EXISTS (SELECT 1 FROM slack_canvas_access WHERE canvas_id = v.canvas_id AND grantee_id = ?7))
        ) f WHERE (?4 IS NULL OR user_id = ?4) AND (?5 IS NULL OR created_at >= ?5)
          AND (?6 IS NULL OR substr(created_at, 1, 19) <= ?6)`;
      const values = [
        ...getViewerParameters(context),
        args.user ? requireUser(context, args.user).user_id : null,
        readTimeBound(args.ts_from, "invalid_ts_from"),
        readTimeBound(args.ts_to === "now" ? undefined : args.ts_to, "invalid_ts_to"),
        args.channel ? requireChannel(context, args.channel).channel_id : null,
      ];
      const page = new NumberedPage(args);
      const sql = `SELECT f.file_id ${source} ORDER BY f.created_at DESC, f.file_id DESC LIMIT +?8 OFFSET ?9`;
      const rows = context.store.query<{ file_id: string }>(sql, ...values, page.count, page.offset);
      return {
        files: serializeFiles(
          context,
          rows.map((row) => row.file_id),
        ),
        paging: page.paging(selectCount(context.store, `count(*) ${source}`, values)),
      };
    },
  }),

  defineWriteMethod({
    name: "files.delete",
    description: "Deletes a file. The messages that shared it stay.",
    args: fileArguments,
    run(context, args) {
      const canvas = findCanvas(context, args.file);
      if (canvas) deleteCanvas(context, canvas, "cant_delete_file");
      else deleteFile(context, requireManageableFile(context, args.file, "cant_delete_file"));
      return {};
    },
  }),

  defineWriteMethod({
    name: "files.sharedPublicURL",
    description: "Creates a public link to a file.",
    args: fileArguments,
    run(context, args) {
      const { file_id, secret } = requireManageableFile(context, args.file, "not_allowed");
      if (secret !== null) throwSlackError("already_public");
      const link = {
        file_id,
        secret: deriveLinkSecret(file_id),
        created_at: toTimestamp(context.now),
      };
      context.store.insert(fileLinks, link);
      return { file: serializeFiles(context, [file_id])[0] };
    },
  }),

  defineWriteMethod({
    name: "files.revokePublicURL",
    description: "Revokes a file's public link.",
    args: fileArguments,
    run(context, args) {
      const { file_id } = requireManageableFile(context, args.file, "not_allowed");
      context.store.delete(fileLinks, { file_id });
      return { file: serializeFiles(context, [file_id])[0] };
    },
  }),
];

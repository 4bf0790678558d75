import { Buffer } from "node:buffer";
import { escapeUTF8 } from "entities/escape";
import { getMimeType } from "hono/utils/mime";
import { findCanvas } from "../canvases/access.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import { type fileDetails, fileMessages, type files, type JsonObject } from "../tables/index.ts";
import { DEFAULT_CREATION_SECONDS, toEpochSeconds } from "../time.ts";
import { getViewerParameters, IS_PUBLIC, IS_VISIBLE } from "./channels.ts";
import { buildWorkspaceUrl } from "./users.ts";

export const MAX_FILES_PER_MESSAGE = 10;

export type File = typeof files.$inferSelect & typeof fileDetails.$inferSelect & { secret: string | null };

/** SQL for the messages `m` that share a file `f` in visible conversations `c`. Bind with `getViewerParameters`. */
export const VISIBLE_SHARES = `slack_file_messages fm
  CROSS JOIN slack_messages m ON m.message_id = fm.message_id
  CROSS JOIN slack_channels c ON c.channel_id = m.channel_id
  WHERE fm.file_id = f.file_id AND ${IS_VISIBLE}`;

export const IS_FILE_VISIBLE = `(f.user_id = ?1 OR EXISTS (SELECT 1 FROM ${VISIBLE_SHARES}))`;

const SELECT = "SELECT d.*, l.secret, f.*";
const SOURCE = `slack_files f LEFT JOIN slack_file_details d ON d.file_id = f.file_id
  LEFT JOIN slack_file_links l ON l.file_id = f.file_id`;

export function findFile(context: SlackContext, id: string): File | undefined {
  const sql = `${SELECT} FROM ${SOURCE} WHERE f.file_id = ?4 AND ${IS_FILE_VISIBLE}`;
  return context.store.query<File>(sql, ...getViewerParameters(context), id)[0];
}

export function requireFile(context: SlackContext, id: string): File {
  return findFile(context, id) ?? throwSlackError("file_not_found");
}

/** Replaces a message's files with `fileIds`, in that order. */
export function attachFiles({ store }: SlackContext, message_id: string, fileIds: string[]): void {
  if (fileIds.length > MAX_FILES_PER_MESSAGE) {
    throwSlackErrorWithMessage(
      "invalid_arguments",
      `file_ids has ${fileIds.length} items, over the limit of ${MAX_FILES_PER_MESSAGE}`,
    );
  }
  store.delete(fileMessages, { message_id });
  for (const [index, file_id] of fileIds.entries()) {
    const file_message_id = `${message_id}-${String(index + 1).padStart(2, "0")}`;
    store.insert(fileMessages, { file_message_id, file_id, message_id });
  }
}

const TYPES_BY_EXTENSION = new Map(
  Object.entries({
    txt: "text",
    log: "text",
    md: "markdown",
    jpeg: "jpg",
    py: "python",
    js: "javascript",
    ts: "typescript",
    yml: "yaml",
    sh: "shell",
    gz: "gzip",
  }),
);

/** Returns Slack's `filetype` for the file name `name`. */
export function detectFileType(name: string, isText: boolean): string {
  const extension = /\.([a-z0-9]{1,10})$/i.exec(name)?.[1]?.toLowerCase();
  if (!extension) return isText ? "text" : "binary";
  return TYPES_BY_EXTENSION.get(extension) ?? extension;
}

export function detectMimeType(context: SlackContext, file: File): string {
  const known = getMimeType(file.file_name?.toLowerCase() ?? "");
  if (typeof known === "string") return known.replace(/;.*/, "");
  return getFileText(context, file) === undefined ? "application/octet-stream" : "text/plain";
}

/** Returns the first 10,000 bytes of a text file, or undefined for any other file. */
export function getFileText(
  context: Pick<SlackContext, "getFile">,
  { content }: Pick<File, "content">,
): string | undefined {
  return (content && context.getFile(content)?.text) ?? undefined;
}

export function buildDownloadPath({ caller }: SlackContext, id: string, name: string, pathPrefix = ""): string {
  const encodeSegment = (text: string): string => encodeURIComponent(text.toWellFormed());
  return `/files-pri/${encodeSegment(`${caller.teamId}-${id}`)}/${pathPrefix}${encodeSegment(name.toLowerCase().replace(/[\s/]/g, "_"))}`;
}

/** Slack reports a file's public link before the link is enabled, so the secret of a new link is derived from `fileId`. */
export function deriveLinkSecret(fileId: string): string {
  return Buffer.from(fileId).toString("hex").slice(-10);
}

type Share = [
  kind: "channels" | "groups" | "ims",
  channel: string,
  name: string,
  ts: string,
  thread: string | null,
  user: string,
  replyCount: number,
  replyUserIds: string[],
];

const REPLIES = "FROM slack_messages WHERE channel_id = m.channel_id AND parent_id = m.message_id";

const SHARES = `(SELECT json_group_array(json_array(
  CASE WHEN ${IS_PUBLIC} THEN 'channels' WHEN c.is_dm THEN 'ims' ELSE 'groups' END,
  c.channel_id, c.channel_name, m.message_id, m.parent_id, m.user_id, (SELECT count(*) ${REPLIES}),
  json((SELECT json_group_array(DISTINCT user_id) ${REPLIES})))) FROM ${VISIBLE_SHARES}) AS shares`;

/** Serializes the files with these `ids` in one query. */
export function serializeFilesById(
  context: SlackContext,
  ids: string[],
  { shares = true } = {},
): Map<string, JsonObject> {
  if (ids.length === 0) return new Map();
  const rows = context.store.query<File & { shares: string; is_starred: number }>(
    `${SELECT}, ${SHARES}, EXISTS (SELECT 1 FROM slack_stars WHERE user_id = ?1 AND item_id = f.file_id) AS is_starred
     FROM ${SOURCE} WHERE f.file_id IN (SELECT value FROM json_each(?4))`,
    ...getViewerParameters(context),
    JSON.stringify(ids),
  );
  return new Map(
    rows.map((row) => {
      const fileShares: Share[] = JSON.parse(row.shares);
      const is_public = fileShares.some(([kind]) => kind === "channels");
      return [
        row.file_id,
        {
          ...serializeFile(context, row),
          is_public,
          is_starred: row.is_starred === 1,
          ...(shares && serializeShares(context, fileShares)),
        },
      ];
    }),
  );
}

/** Serializes uploaded files and canvases, in order. */
export function serializeFiles(context: SlackContext, ids: string[]): JsonObject[] {
  const byId = serializeFilesById(context, ids);
  return ids.map((id) => byId.get(id) ?? serializeCanvasFile(context, id)).filter((file) => file !== undefined);
}

const PREVIEW_LINES = 5;
const PREVIEW_CHARACTERS = 1000;

/** Returns the fields that uploaded files and canvases share. */
function serializeCommonFields(
  context: SlackContext,
  id: string,
  name: string,
  { user_id, created_at }: Pick<File, "user_id" | "created_at">,
): JsonObject {
  const created = toEpochSeconds(created_at, DEFAULT_CREATION_SECONDS);
  return {
    id,
    created,
    timestamp: created,
    name,
    user: user_id,
    user_team: context.caller.teamId,
    username: "",
    is_external: false,
    external_type: "",
    display_as_bot: false,
    has_rich_preview: false,
    file_access: "visible",
    url_private: context.baseUrl + buildDownloadPath(context, id, name),
    url_private_download: context.baseUrl + buildDownloadPath(context, id, name, "download/"),
  };
}

function serializeFile(context: SlackContext, file: File): JsonObject {
  const { file_id: id, secret } = file;
  const name = file.file_name ?? id;
  const text = getFileText(context, file);
  const filetype = file.file_type ?? detectFileType(name, text !== undefined);
  const permalink = `${buildWorkspaceUrl(context.caller)}files/${file.user_id}/${id}/${encodeURIComponent(name.toWellFormed())}`;
  return {
    ...serializeCommonFields(context, id, name, file),
    title: file.title ?? name,
    mimetype: detectMimeType(context, file),
    filetype,
    pretty_type: filetype === "text" ? "Plain Text" : filetype.toUpperCase(),
    size: file.file_size ?? 0,
    mode: file.snippet_type ? "snippet" : "hosted",
    editable: text !== undefined,
    public_url_shared: secret !== null,
    alt_txt: file.alt_text ?? undefined,
    permalink,
    permalink_public: `${context.baseUrl}/files-pub/${encodeURIComponent(id)}/${secret ?? deriveLinkSecret(id)}`,
    ...(text !== undefined && { edit_link: `${permalink}/edit`, ...serializePreview(text) }),
  };
}

function serializePreview(text: string): JsonObject {
  const preview = text.slice(0, PREVIEW_CHARACTERS).split("\n", PREVIEW_LINES).join("\n");
  const lines = text.split("\n").length;
  return {
    preview,
    preview_highlight: toHighlightHtml(preview),
    preview_is_truncated: preview !== text,
    lines,
    lines_more: Math.max(0, lines - PREVIEW_LINES),
  };
}

/** Returns the HTML in which Slack shows a snippet. Its syntax is not coloured. */
export function toHighlightHtml(text: string): string {
  return `<div class="CodeMirror"><pre>${escapeUTF8(text)}</pre></div>`;
}

/** Returns the canvas with this `id` as a file, or undefined if the caller cannot see it. */
function serializeCanvasFile(context: SlackContext, id: string): JsonObject | undefined {
  const canvas = findCanvas(context, id);
  if (!canvas) return undefined;
  const title = canvas.title || "Untitled";
  return {
    ...serializeCommonFields(context, id, title, canvas),
    title,
    updated: toEpochSeconds(canvas.updated_at ?? canvas.created_at, DEFAULT_CREATION_SECONDS),
    mimetype: "application/vnd.slack-docs",
    filetype: "quip",
    pretty_type: "Canvas",
    size: Buffer.byteLength(canvas.content),
    mode: "quip",
    editable: true,
    access: canvas.access,
    public_url_shared: false,
    is_channel_space: canvas.is_channel_canvas,
    linked_channel_id: canvas.channel_id ?? undefined,
    permalink: `${buildWorkspaceUrl(context.caller)}docs/${context.caller.teamId}/${id}`,
  };
}

function serializeShares({ caller }: SlackContext, rows: Share[]): JsonObject {
  const listIds = (expected: Share[0]): string[] => [
    ...new Set(rows.flatMap(([kind, id]) => (kind === expected ? id : []))),
  ];
  const shares: Record<string, Record<string, JsonObject[]>> = {};
  for (const [kind, channel, channel_name, ts, thread, share_user_id, reply_count, reply_users] of rows) {
    const audience = kind === "channels" ? "public" : "private";
    const byChannel = shares[audience] ?? Object.create(null);
    byChannel[channel] ??= [];
    byChannel[channel].push({
      ts,
      thread_ts: thread ?? undefined,
      channel_name,
      team_id: caller.teamId,
      share_user_id,
      reply_count,
      reply_users,
      reply_users_count: reply_users.length,
      source: "UPLOAD",
      is_silent_share: false,
    });
    shares[audience] = byChannel;
  }
  return {
    channels: listIds("channels"),
    groups: listIds("groups"),
    ims: listIds("ims"),
    shares,
    has_more_shares: false,
    comments_count: 0,
  };
}

const FILE_KINDS = new Map([
  ["all", "1"],
  ["images", "f.file_type IN ('png', 'jpg', 'gif', 'webp', 'svg', 'bmp', 'heic')"],
  ["pdfs", "f.file_type = 'pdf'"],
  ["zips", "f.file_type IN ('zip', 'gzip', 'tar')"],
  ["snippets", "d.snippet_type IS NOT NULL"],
  ["spaces", "f.file_type IN ('space', 'post')"],
  ["canvas", "0"],
  ["canvases", "0"],
  ["gdocs", "f.file_type IN ('gdoc', 'gsheet', 'gpres')"],
]);

/** Returns the SQL condition on a file `f` and its details `d` for one of Slack's file type filters. */
export function getFileTypeCondition(kind: string): string | undefined {
  return FILE_KINDS.get(kind);
}

import { toRichTextBlock } from "../blocks/rich-text.ts";
import { addBlockIds } from "../blocks/text.ts";
import type { SlackContext } from "../context.ts";
import type { JsonObject } from "../tables/index.ts";
import { DEFAULT_CREATION_SECONDS, toEpochSeconds } from "../time.ts";
import { getCanonicalEmojiName } from "./emoji.ts";
import { serializeFilesById } from "./files.ts";
import { BOT_ICONS } from "./images.ts";
import { buildPermalink, type MessageDetails } from "./messages.ts";
import { parseJsonColumn } from "./rows.ts";
import { SLACKBOT } from "./slackbot.ts";
import { getBotIds } from "./users.ts";

/** A message with its computed attributes. Those that most messages lack are JSON strings, or null. */
interface MessageRow {
  message_id: string;
  parent_id: string | null;
  channel_id: string;
  /** Null for a tombstone. */
  user_id: string | null;
  message_text: string | null;
  blocks: string | null;
  attachments: string | null;
  metadata: string | null;
  reply_broadcast: number | null;
  bot: string | null;
  parent_user: string | null;
  edited_at: string | null;
  details: string | null;
  thread: string | null;
  reactions: string | null;
  pin: string | null;
  files: string | null;
}

const SELECT_MESSAGES = `
  SELECT page.value AS message_id, m.parent_id, coalesce(m.channel_id, d.listed_in) AS channel_id, m.user_id,
    m.message_text, m.blocks, m.attachments, m.metadata, m.reply_broadcast,
    (SELECT json_array(coalesce(real_name, username), created_at) FROM slack_users
      WHERE user_id = m.user_id AND is_bot) AS bot,
    (SELECT user_id FROM slack_messages WHERE message_id = m.parent_id) AS parent_user,
    (SELECT max(edited_at) FROM slack_message_edits WHERE message_id = m.message_id) AS edited_at,
    iif(d.message_id IS NULL, NULL, json_object('subtype', d.subtype, 'username', d.username,
      'icon_emoji', d.icon_emoji, 'icon_url', d.icon_url, 'streaming_state', d.streaming_state,
      'is_plain_text', d.is_plain_text, 'deleted_file_ids', json(d.deleted_file_ids))) AS details,
    (SELECT json_array(count(*), max(message_id), json(json_group_array(DISTINCT user_id))) FROM slack_messages
      WHERE channel_id = coalesce(m.channel_id, d.listed_in) AND parent_id = page.value HAVING count(*)) AS thread,
    (SELECT json_group_array(json_array(coalesce(created_at, ''), reaction_type, user_id)) FROM slack_message_reactions
      WHERE message_id = m.message_id HAVING count(*)) AS reactions,
    (SELECT json_array(user_id, created_at) FROM slack_pins WHERE message_id = m.message_id) AS pin,
    (SELECT json_group_array(file_id) FROM slack_file_messages WHERE message_id = m.message_id HAVING count(*)) AS files
  FROM json_each(?) page
  LEFT JOIN slack_messages m ON m.message_id = page.value
  LEFT JOIN slack_message_details d ON d.message_id = page.value`;

export interface MessageOptions {
  /** Whether to include each message's metadata payload. The event type is always included. */
  metadata?: boolean;
  permalink?: boolean;
}

/** Serializes the messages with these `ids`, in order. A broadcast reply includes its thread's parent as `root`. */
export function serializeMessages(context: SlackContext, ids: string[], options: MessageOptions = {}): JsonObject[] {
  const messages = loadMessages(context, ids, options);
  const broadcasts = messages.filter(({ subtype }) => subtype === "thread_broadcast");
  if (broadcasts.length === 0) return messages;
  const parentIds = new Set(broadcasts.map(({ thread_ts }) => thread_ts as string));
  const roots = new Map(loadMessages(context, [...parentIds], {}).map((root) => [root.ts, root]));
  for (const message of broadcasts) message.root = roots.get(message.thread_ts);
  return messages;
}

/** Uses one query, and a second if any message has files. */
function loadMessages(context: SlackContext, ids: string[], options: MessageOptions): JsonObject[] {
  const rows = context.store.query<MessageRow>(SELECT_MESSAGES, JSON.stringify(ids));
  const getFileIds = (row: MessageRow): string[] => parseJsonColumn(row.files) ?? [];
  const files = serializeFilesById(context, rows.flatMap(getFileIds), { shares: false });
  return rows.map((row) =>
    serializeMessageRow(
      context,
      row,
      getFileIds(row).map((id) => files.get(id)),
      options,
    ),
  );
}

export function serializeMessage(context: SlackContext, ts: string, options?: MessageOptions): JsonObject {
  return serializeMessages(context, [ts], { metadata: true, ...options })[0] as JsonObject;
}

function serializeMessageRow(
  context: SlackContext,
  row: MessageRow,
  files: unknown[],
  options: MessageOptions,
): JsonObject {
  const { message_id: ts, user_id: user } = row;
  const details = parseJsonColumn<MessageDetails>(row.details);
  const team = context.caller.teamId;
  const message: JsonObject =
    user === null
      ? { type: "message", user: SLACKBOT, text: "This message was deleted.", ts, hidden: true }
      : { type: "message", user, text: row.message_text ?? "", ts, team };
  if (user !== null && row.bot !== null) Object.assign(message, serializeBot(user, JSON.parse(row.bot), team));
  if (row.blocks !== null) message.blocks = addBlockIds(JSON.parse(row.blocks), ts);
  else if (row.message_text)
    message.blocks = addBlockIds([toRichTextBlock(row.message_text, Boolean(details?.is_plain_text))], ts);
  if (row.attachments !== null) message.attachments = serializeAttachments(JSON.parse(row.attachments));
  if (row.metadata !== null) message.metadata = serializeMetadata(JSON.parse(row.metadata), options);
  if (details) Object.assign(message, serializeDetails(details, row.bot !== null));
  for (const id of details?.deleted_file_ids ?? []) files.push({ id, mode: "tombstone" });
  if (files.length > 0) Object.assign(message, { files, upload: false, display_as_bot: false });
  if (row.reply_broadcast && row.parent_id !== null) message.subtype = "thread_broadcast";
  if (row.edited_at !== null)
    message.edited = { user: message.bot_id ?? user, ts: `${toEpochSeconds(row.edited_at)}.000000` };
  if (row.thread !== null) Object.assign(message, serializeThread(context, row, JSON.parse(row.thread)));
  if (row.parent_id !== null) {
    Object.assign(message, { thread_ts: row.parent_id, parent_user_id: row.parent_user ?? SLACKBOT });
  }
  if (row.pin !== null) Object.assign(message, serializePin(row.channel_id, JSON.parse(row.pin)));
  if (row.reactions !== null) message.reactions = serializeReactions(JSON.parse(row.reactions));
  if (options.permalink) message.permalink = buildPermalink(context, row);
  return message;
}

function serializeBot(user_id: string, [name, createdAt]: [string, string | null], team_id: string): JsonObject {
  const { bot_id, app_id } = getBotIds(user_id);
  const updated = toEpochSeconds(createdAt, DEFAULT_CREATION_SECONDS);
  return {
    bot_id,
    app_id,
    bot_profile: { id: bot_id, app_id, user_id, name, icons: BOT_ICONS, deleted: false, updated, team_id },
  };
}

function serializeAttachments(attachments: JsonObject[]): JsonObject[] {
  return attachments.map((attachment, index) => ({ ...attachment, id: index + 1 }));
}

function serializeMetadata(metadata: JsonObject, options: MessageOptions): JsonObject {
  return options.metadata ? metadata : { event_type: metadata.event_type };
}

function serializeDetails(details: MessageDetails, isBot: boolean): JsonObject {
  const { username, icon_emoji, icon_url } = details;
  return {
    subtype: details.subtype ?? (isBot && (username || icon_emoji || icon_url) ? "bot_message" : undefined),
    username: username ?? undefined,
    icons: icon_emoji ? { emoji: icon_emoji } : icon_url ? { image_48: icon_url } : undefined,
    streaming_state: details.streaming_state ?? undefined,
  };
}

function serializeThread(
  { caller }: SlackContext,
  parent: MessageRow,
  [count, latest, users]: [number, string, string[]],
): JsonObject {
  return {
    thread_ts: parent.message_id,
    reply_count: count,
    reply_users_count: users.length,
    latest_reply: latest,
    reply_users: users.slice(0, 5),
    is_locked: false,
    subscribed: parent.user_id === caller.id || users.includes(caller.id),
  };
}

function serializePin(channel: string, [user, time]: [string, string | null]): JsonObject {
  return { pinned_to: [channel], pinned_info: { channel, pinned_by: user, pinned_ts: toEpochSeconds(time) } };
}

/** Orders reactions by creation time. Aliases of an emoji count as one reaction, under its canonical name. */
function serializeReactions(rows: [time: string, name: string, user: string][]): JsonObject[] {
  rows.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  return Array.from(
    Map.groupBy(rows, ([, name]) => getCanonicalEmojiName(name)),
    ([name, group]) => ({
      name,
      users: group.map(([, , user]) => user),
      count: group.length,
    }),
  );
}

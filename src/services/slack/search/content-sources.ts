// Finds and serializes each type of content that `assistant.search.context` returns.
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { TextIndex } from "../../../service-kit/search/index.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { toMrkdwn } from "../blocks/text.ts";
import { findCanvas } from "../canvases/access.ts";
import type { SlackContext } from "../context.ts";
import type { AssistantSearchArguments } from "../methods/assistant-search.ts";
import type { Hit } from "../methods/search.ts";
import { channels, type JsonObject, messages, users } from "../tables/index.ts";
import { DEFAULT_TIME_ZONE, toFirstTs } from "../time.ts";
import { CHANNEL_TYPES, getViewerParameters, IS_VISIBLE, serializeChannels } from "../workspace/channels.ts";
import { serializeFiles, VISIBLE_SHARES } from "../workspace/files.ts";
import { serializeMessages } from "../workspace/message-serializer.ts";
import type { Message } from "../workspace/messages.ts";
import { selectIds } from "../workspace/rows.ts";
import { buildWorkspaceUrl, findUser, findUsers, isDeactivated, requireUser } from "../workspace/users.ts";
import { findFiles } from "./files.ts";
import { findMessages } from "./messages.ts";
import type { SlackQuery } from "./query.ts";

export interface ContentSearch {
  context: SlackContext;
  args: AssistantSearchArguments;
  query: SlackQuery;
  highlight(text: unknown): unknown;
}

interface ContentSource {
  findHits(search: ContentSearch): Hit[];
  serializeHits(search: ContentSearch, ids: string[]): JsonObject[];
}

const CONTEXT_MESSAGE_COUNT = 2;

/** Returns the SQL condition on a visible conversation `c` that the arguments select. */
function buildChannelCondition({ channel_types = [], include_archived_channels }: AssistantSearchArguments): string {
  const types = channel_types.length > 0 ? channel_types.toSorted() : ["public_channel"];
  const isType = types.map((type) => CHANNEL_TYPES.get(type)).join(" OR ");
  return `(${isType}) AND ${IS_VISIBLE} ${include_archived_channels ? "" : "AND NOT c.is_archived"}`;
}

function selectChannelIds({ context, args }: ContentSearch): Set<string> {
  const sql = `SELECT channel_id FROM slack_channels c WHERE ${buildChannelCondition(args)}`;
  return selectIds(context.store, sql, ...getViewerParameters(context));
}

/** @param formatTime Converts epoch milliseconds to the format of a document's `time`. */
function filterByTime<Item extends Hit>(
  hits: Item[],
  { args }: ContentSearch,
  formatTime: (time: number) => string,
): Item[] {
  const [after, before] = [args.after, args.before].map((seconds) => seconds && formatTime(seconds * 1000));
  return hits.filter(({ document: { time } }) => (!after || time > after) && (!before || time < before));
}

function serializeAuthor(context: SlackContext, userId: unknown): JsonObject {
  const user = findUser(context, String(userId));
  return {
    author_name: user?.real_name ?? user?.username ?? "",
    author_email: user?.email,
    author_user_id: userId,
    team_id: context.caller.teamId,
  };
}

/** Returns the messages next to `message` in its thread or, if it is not a reply, in its conversation. */
function serializeNeighbours({ store }: SlackContext, { channel_id, parent_id, message_id }: Message): JsonObject {
  const selectNeighbours = (operator: string, direction: string): JsonObject[] =>
    store
      .select(
        messages,
        `WHERE channel_id = ? AND parent_id IS ? AND message_id ${operator} ?
         ORDER BY message_id ${direction} LIMIT ${CONTEXT_MESSAGE_COUNT}`,
        channel_id,
        parent_id,
        message_id,
      )
      .map((row) => ({ text: row.message_text ?? "", user_id: row.user_id, ts: row.message_id }));
  return { before: selectNeighbours("<", "DESC").reverse(), after: selectNeighbours(">", "ASC") };
}

const messageSource: ContentSource = {
  findHits(search) {
    const { context, args, query } = search;
    const channelIds = selectChannelIds(search);
    const botIds =
      args.include_bots === false
        ? selectIds(context.store, "SELECT user_id FROM slack_users WHERE is_bot")
        : undefined;
    return filterByTime(findMessages(context, query), search, toFirstTs).filter(
      ({ document }) => channelIds.has(document.channel_id) && !botIds?.has(document.user_id),
    );
  },
  serializeHits: ({ context, args, highlight }, ids) =>
    serializeMessages(context, ids, { permalink: true }).map((message, index) => {
      const row = context.store.get(messages, { message_id: ids[index] }) as Message;
      const channel = context.store.get(channels, { channel_id: row.channel_id });
      return {
        ...serializeAuthor(context, row.user_id),
        channel_id: row.channel_id,
        channel_name: channel?.is_dm ? "directmessage" : channel?.channel_name,
        message_ts: row.message_id,
        content: highlight(row.message_text || toMrkdwn(row.attachments)),
        is_author_bot: message.bot_id !== undefined,
        permalink: message.permalink,
        reply_count: message.reply_count,
        blocks: args.include_message_blocks ? message.blocks : undefined,
        context_messages: args.include_context_messages ? serializeNeighbours(context, row) : undefined,
      };
    }),
};

const fileSource: ContentSource = {
  findHits(search) {
    const { context, args, query } = search;
    const hits = filterByTime(findFiles(context, query), search, toTimestamp);
    // An upload must be shared in a selected conversation. A canvas need not be in any.
    const excludedIds = selectIds(
      context.store,
      `SELECT file_id FROM slack_files f WHERE file_id IN (SELECT value FROM json_each(?4))
         AND NOT EXISTS (SELECT 1 FROM ${VISIBLE_SHARES} AND ${buildChannelCondition(args)})`,
      ...getViewerParameters(context),
      JSON.stringify(hits.map(({ document }) => document.id)),
    );
    return hits.filter(({ document }) => !excludedIds.has(document.id));
  },
  serializeHits: ({ context, highlight }, ids) =>
    serializeFiles(context, ids).map((file) => ({
      ...serializeAuthor(context, file.user),
      uploader_user_id: file.user,
      file_id: file.id,
      date_created: file.created,
      date_updated: file.updated ?? file.created,
      title: file.title,
      file_type: file.mimetype,
      size: file.size,
      permalink: file.permalink,
      content: highlight(file.preview ?? findCanvas(context, String(file.id))?.content.slice(0, 1000) ?? ""),
    })),
};

/** Returns an index of the rows of `table`, by the text of `textColumns`. */
function createNameIndex(table: string, keyColumn: SQLiteColumn, textColumns: string) {
  return new TextIndex({
    select: `SELECT ${keyColumn.name} AS key, created_at, concat_ws(' ', ${textColumns}) AS text FROM ${table}`,
    keyColumns: [keyColumn],
    weights: { text: 1 },
    countsRepeats: true,
    getTexts: ({ text }: { key: string; created_at: string | null; text: string }) => ({ text }),
    getDocument: ({ key, created_at }): Hit["document"] => ({ id: key, time: created_at ?? "" }),
  });
}

const channelIndex = createNameIndex("slack_channels", channels.channel_id, "channel_name, topic_text, purpose_text");
const userIndex = createNameIndex("slack_users", users.user_id, "username, real_name, display_name, email, title");

/** Modifiers describe messages and files, so a channel or a user matches none. */
const compileUnmatchedModifier = () => () => false;

const channelSource: ContentSource = {
  findHits(search) {
    const channelIds = selectChannelIds(search);
    const hits = channelIndex.search(search.context, search.query, compileUnmatchedModifier);
    return hits.filter(({ document }) => channelIds.has(document.id));
  },
  serializeHits: ({ context }, ids) =>
    serializeChannels(context, ids).map((channel) => ({
      team_id: context.caller.teamId,
      creator_user_id: channel.creator ?? "",
      creator_name: findUser(context, String(channel.creator))?.real_name ?? undefined,
      date_created: channel.created,
      date_updated: Number(channel.updated) / 1000,
      name: channel.name ?? channel.user,
      topic: (channel.topic as JsonObject | undefined)?.value,
      purpose: (channel.purpose as JsonObject | undefined)?.value,
      permalink: `${buildWorkspaceUrl(context.caller)}archives/${channel.id}`,
      is_archived: channel.is_archived,
      channel_type: channel.is_im
        ? "im"
        : channel.is_mpim
          ? "mpim"
          : `${channel.is_private ? "private" : "public"}_channel`,
    })),
};

const userSource: ContentSource = {
  findHits({ context, args, query }) {
    const hits = userIndex.search(context, query, compileUnmatchedModifier);
    const members = findUsers(
      context,
      hits.map(({ document }) => document.id),
    );
    return hits.filter(({ document }) => {
      const user = members.get(document.id);
      return (
        user && (args.include_deleted_users || !isDeactivated(user)) && (args.include_bots !== false || !user.is_bot)
      );
    });
  },
  serializeHits: ({ context }, ids) =>
    ids.map((user_id) => {
      const { real_name, username, title, timezone, email } = requireUser(context, user_id);
      return {
        user_id,
        full_name: real_name ?? username,
        title: title ?? "",
        timezone: timezone ?? DEFAULT_TIME_ZONE,
        email,
        permalink: `${buildWorkspaceUrl(context.caller)}team/${user_id}`,
      };
    }),
};

export const CONTENT_SOURCES = {
  messages: messageSource,
  files: fileSource,
  channels: channelSource,
  users: userSource,
};

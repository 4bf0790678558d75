// The console's view: channels, their messages, and threads.
import type { RichText, SidebarEntry, ViewIcon, ViewMessage } from "../../protocol/views.ts";
import { decodeRow } from "../../service-kit/store.ts";
import { createElement, fromPlainText, MAX_MARKUP_LENGTH } from "../../service-kit/views/rich-text.ts";
import {
  createEmptyScreen,
  describeFile,
  formatCount,
  MAX_SIDEBAR_ENTRIES,
  requireVisible,
  toTime,
  type View,
  type ViewContext,
} from "../../service-kit/views/view.ts";
import { toMrkdwn } from "./blocks/text.ts";
import { createSlackContext, type SlackContext } from "./context.ts";
import emojiData from "./generated/emoji-characters.txt";
import {
  channelMembers,
  channels,
  fileMessages,
  messageDetails,
  messageReactions,
  messages,
  pins,
} from "./tables/index.ts";
import {
  type Channel,
  findChannelById,
  getViewerParameters,
  IS_MEMBER,
  IS_VISIBLE,
  isDirect,
  requireReadableChannel,
} from "./workspace/channels.ts";
import { findFile } from "./workspace/files.ts";
import type { Message } from "./workspace/messages.ts";

type Context = ViewContext & SlackContext;

const EMOJI = new Map<string, string>(JSON.parse(emojiData));
const STYLE_TAGS = { "*": "strong", _: "em", "~": "del" } as const;
const MRKDWN_TOKEN = new RegExp(
  [
    /```\n?(?<pre>[\s\S]+?)```\n?/,
    /`(?<code>[^`\n]+)`/,
    /<(?<target>[@#!][^<>|\n]+|[a-z]+:[^<>|\s]+)(?:\|(?<label>[^<>\n]*))?>/,
    /:(?<emoji>[\w+-]+):(?::skin-tone-\d:)?/,
    /(?<![\w*~])(?<style>[*_~])(?<styled>\S(?:[^\n]{0,500}?\S)??)\k<style>(?!\w)/,
    /^(?:>|&gt;) ?(?<quote>.*)\n?/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);
const MAX_MRKDWN_DEPTH = 4;

export const view: View = {
  usersSql: `SELECT user_id AS id, coalesce(nullif(real_name, ''), nullif(display_name, ''), username) AS name, email,
    is_active IS NOT 0 AS isActive FROM slack_users`,

  render(viewContext, { section, item }) {
    const context = { ...viewContext, ...requireVisible(createSlackContext(viewContext, viewContext.userId)) };
    const sidebar = listChannels(context).map((channel) => toSidebarEntry(context, channel));
    const channelId = section ?? sidebar[0]?.to.section;
    if (channelId === undefined) return createEmptyScreen("No channels");
    // A bot is listed the public channels, but can read only those that it is in.
    const channel = requireReadableChannel(context, channelId);
    const memberCount = context.store.count(channelMembers, { channel_id: channelId });
    const facts = [formatCount(memberCount, "member"), channel.is_archived && "Archived"];
    return {
      workspace: context.caller.teamName,
      timeZone: context.caller.timeZone,
      sidebar,
      section: channelId,
      title: (isDirect(channel) ? "" : "# ") + getChannelName(context, channel),
      subtitle: [...facts, channel.topic_text || channel.purpose_text].filter(Boolean).join(" · "),
      content: { layout: "messages", messages: listHistory(context, channelId) },
      detail: item === undefined ? undefined : { title: "Thread", messages: listThread(context, channelId, item) },
    };
  },
};

function listChannels(context: Context): Channel[] {
  const sql = `SELECT c.*, ${IS_MEMBER} AS is_member FROM slack_channels c WHERE ${IS_VISIBLE} AND (NOT ?4 OR is_member)
    ORDER BY is_archived, NOT is_member, is_dm OR is_gc, channel_name != 'general', channel_name LIMIT ${MAX_SIDEBAR_ENTRIES}`;
  const rows = context.store.query(sql, ...getViewerParameters(context), Number(context.caller.isBot));
  return rows.map((row) => decodeRow(channels, row) as Channel);
}

function getChannelName({ store, userId, getUserName }: Context, channel: Channel): string {
  if (!isDirect(channel)) return channel.channel_name;
  const others = store
    .all(channelMembers, { channel_id: channel.channel_id })
    .filter(({ user_id }) => user_id !== userId);
  return others.map(({ user_id }) => getUserName(user_id)).join(", ") || getUserName(userId);
}

function toSidebarEntry(context: Context, channel: Channel): SidebarEntry {
  const { channel_id, is_archived, is_member, is_dm, is_gc, is_private } = channel;
  const memberGroup = isDirect(channel) ? "Direct messages" : "Channels";
  const directIcon = is_dm ? "person" : is_gc && "people";
  const name: ViewIcon["name"] = is_archived ? "archive" : directIcon || (is_private ? "lock" : "channel");
  return {
    group: is_archived ? "Archived" : is_member ? memberGroup : "Not joined",
    label: getChannelName(context, channel),
    icon: { name },
    to: { section: channel_id },
    mark: context.marks.get(
      channel_id,
      channels.channel_id,
      messages.channel_id,
      channelMembers.channel_id,
      pins.channel_id,
    ),
  };
}

/** Pages from the newest message backwards. */
function listHistory(context: Context, channel_id: string): ViewMessage[] {
  const { store, page, marks } = context;
  const sql = `SELECT message_id FROM slack_messages WHERE channel_id = ?1 AND parent_id IS NULL
    UNION SELECT message_id FROM slack_messages WHERE channel_id = ?1 AND reply_broadcast = 1
    UNION SELECT message_id FROM slack_message_details WHERE listed_in = ?1
    UNION SELECT value FROM json_each(?2) ORDER BY message_id DESC ${page.sql}`;
  const deleted = marks.listDeleted(messages).filter((row) => row.channel_id === channel_id && row.parent_id === null);
  const ids = selectIds(context, sql, channel_id, JSON.stringify(deleted.map(({ message_id }) => message_id)));
  return page
    .take(ids)
    .reverse()
    .map((id) => {
      const replyCount = store.count(messages, { channel_id, parent_id: id });
      const mark = marks.getReferenced(id, messages.parent_id);
      const label = formatCount(replyCount, "reply", "replies");
      return {
        ...loadMessage(context, id),
        link: replyCount > 0 || mark ? { label, to: { item: id }, mark } : undefined,
      };
    });
}

function listThread(context: Context, channel_id: string, parentId: string): ViewMessage[] {
  const { detailPage, marks } = context;
  const sql = `SELECT message_id FROM slack_messages WHERE channel_id = ?1 AND parent_id = ?2
    UNION SELECT message_id FROM slack_messages WHERE channel_id = ?1 AND message_id = ?2
    UNION SELECT value FROM json_each(?3) ORDER BY message_id ${detailPage.sql}`;
  const deleted = marks
    .listDeleted(messages)
    .filter((row) => row.channel_id === channel_id && [row.parent_id, row.message_id].includes(parentId));
  const ids = selectIds(
    context,
    sql,
    channel_id,
    parentId,
    JSON.stringify(deleted.map(({ message_id }) => message_id)),
  );
  requireVisible(ids[0]);
  return detailPage.take(ids).map((id) => loadMessage(context, id));
}

function selectIds({ store }: Context, sql: string, ...values: string[]): string[] {
  return store.query<{ message_id: string }>(sql, ...values).map(({ message_id }) => message_id);
}

function loadMessage(context: Context, message_id: string): ViewMessage {
  const { store, marks, getUserName } = context;
  const row =
    store.get(messages, { message_id }) ?? marks.listDeleted(messages).find((old) => old.message_id === message_id);
  if (!row) return { id: message_id, author: "Slackbot", body: ["This message was deleted."] };
  const reactions = Map.groupBy(store.all(messageReactions, { message_id }), ({ reaction_type }) => reaction_type);
  const files = store.all(fileMessages, { message_id }).flatMap(({ file_id }) => findFile(context, file_id) ?? []);
  return {
    id: message_id,
    author: store.get(messageDetails, { message_id })?.username ?? getUserName(row.user_id),
    note: store.count(pins, { channel_id: row.channel_id, message_id }) > 0 ? "Pinned" : undefined,
    time: /^\d{10}\.\d+$/.test(message_id) ? Number(message_id) * 1000 : toTime(row.created_at),
    body: parseMrkdwn(context, fromPlainText(getDisplayedText(row)).join(""), 0),
    files: files.map((file) => describeFile(context, file.file_name ?? file.file_id, file.content)),
    tags: Array.from(reactions, ([name, rows]) => ({
      label: `${EMOJI.get(name.replace(/::.*/, "")) ?? `:${name}:`} ${rows.length}`,
      description: `:${name}: by ${rows.map(({ user_id }) => getUserName(user_id)).join(", ")}`,
    })),
    mark: marks.get(message_id, messages.message_id, messageReactions.message_id, pins.message_id),
  };
}

function getDisplayedText({ blocks, message_text, attachments }: Message): string {
  const quoted = toMrkdwn(attachments).replace(/^(?=.)/gm, "> ");
  return [toMrkdwn(blocks) || message_text, quoted].filter(Boolean).join("\n");
}

function parseMrkdwn(context: Context, text: string, depth: number): RichText {
  const nodes: RichText = [];
  let index = 0;
  for (const match of depth < MAX_MRKDWN_DEPTH && text.length <= MAX_MARKUP_LENGTH ? text.matchAll(MRKDWN_TOKEN) : []) {
    const { pre, code, target, label, emoji, style, styled = "", quote } = match.groups ?? {};
    nodes.push(unescapeText(text.slice(index, match.index)));
    index = match.index + match[0].length;
    if (pre ?? code) nodes.push(createElement(pre ? "pre" : "code", [unescapeText(pre ?? code ?? "")]));
    else if (target) nodes.push(renderReference(context, unescapeText(target), label && unescapeText(label)));
    else if (emoji) nodes.push(EMOJI.get(emoji) ?? match[0]);
    else {
      const tag = style ? STYLE_TAGS[style as keyof typeof STYLE_TAGS] : "blockquote";
      nodes.push(createElement(tag, parseMrkdwn(context, quote ?? styled, depth + 1)));
    }
  }
  return [...nodes, unescapeText(text.slice(index))].filter(Boolean);
}

const unescapeText = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** Renders `<target|label>`: a mention of a user, a channel or a group, or a link. */
function renderReference(context: Context, target: string, label?: string): RichText[number] {
  const id = target.slice(1);
  if (target[0] === "@") return createElement("mention", [`@${context.getUserName(id)}`]);
  if (target[0] === "#")
    return createElement("mention", [`#${findChannelById(context, id)?.channel_name ?? label ?? id}`]);
  if (target[0] === "!") return createElement("mention", [label || `@${id}`]);
  return createElement("link", [label || target], target);
}

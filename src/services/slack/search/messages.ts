import {
  type DocumentFilter,
  type OperatorTerm,
  type SearchHit,
  TextIndex,
} from "../../../service-kit/search/index.ts";
import { toMrkdwn } from "../blocks/text.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackErrorWithMessage } from "../errors.ts";
import { messages } from "../tables/index.ts";
import { toFirstTs } from "../time.ts";
import { getViewerParameters, IS_VISIBLE } from "../workspace/channels.ts";
import { listEmojiAliases, normalizeEmojiName } from "../workspace/emoji.ts";
import { parseJsonColumn, selectIds } from "../workspace/rows.ts";
import { parseDateModifier } from "./dates.ts";
import { findChannelIdsByName, findUserIdsByName } from "./names.ts";
import type { ModifierName, SlackQuery } from "./query.ts";

export interface MessageDocument {
  id: string;
  /** The `ts`, which sorts as text. */
  time: string;
  channel_id: string;
  user_id: string;
  parent_id: string | null;
  has_link: number;
}

interface MessageRow extends Omit<MessageDocument, "id" | "time"> {
  key: string;
  message_text: string | null;
  blocks: string | null;
  attachments: string | null;
}

const CONTENT = "concat(m.message_text, m.blocks, m.attachments)";

/** The columns of a `MessageDocument` for a message `m`, apart from its id. */
export const MESSAGE_COLUMNS = `m.channel_id, m.user_id, m.parent_id,
  ${CONTENT} LIKE '%http://%' OR ${CONTENT} LIKE '%https://%' AS has_link`;

const messageIndex = new TextIndex({
  select: `SELECT m.message_id AS key, m.message_text, m.blocks, m.attachments, ${MESSAGE_COLUMNS} FROM slack_messages m`,
  keyColumns: [messages.message_id],
  weights: { text: 1 },
  countsRepeats: true,
  getTexts: (row: MessageRow) => ({
    text: toMrkdwn([row.message_text, parseJsonColumn(row.blocks), parseJsonColumn(row.attachments)]),
  }),
  getDocument: ({ key, channel_id, user_id, parent_id, has_link }): MessageDocument => {
    return { id: key, time: key, channel_id, user_id, parent_id, has_link };
  },
});

export function findMessages(context: SlackContext, query: SlackQuery): SearchHit<MessageDocument>[] {
  const hits = messageIndex.search(context, query, (modifier) => compileMessageModifier(context, modifier));
  const hiddenIds = selectIds(
    context.store,
    `SELECT channel_id FROM slack_channels c WHERE channel_id IN (SELECT value FROM json_each(?4)) AND NOT ${IS_VISIBLE}`,
    ...getViewerParameters(context),
    JSON.stringify([...new Set(hits.map(({ document }) => document.channel_id))]),
  );
  return hits.filter(({ document }) => !hiddenIds.has(document.channel_id));
}

type MessageFilter = DocumentFilter<MessageDocument>;

export function compileMessageModifier(context: SlackContext, modifier: OperatorTerm<ModifierName>): MessageFilter {
  const { name, value } = modifier;
  switch (name) {
    case "in":
      return filterByIds("channel_id", new Set(findChannelIdsByName(context, value)));
    case "from":
      return filterByIds("user_id", new Set(findUserIdsByName(context, value)));
    case "to": {
      const members = listDirectMembers(context, findUserIdsByName(context, value));
      return ({ channel_id, user_id }) =>
        members.get(channel_id)?.some((member) => member.user_id !== user_id) ?? false;
    }
    case "with": {
      const userIds = findUserIdsByName(context, value);
      const members = listDirectMembers(context, userIds);
      const threadIds = selectIds(context.store, THREADS_WITH_USERS, JSON.stringify(userIds));
      return ({ id, channel_id, parent_id }) => members.has(channel_id) || threadIds.has(parent_id ?? id);
    }
    case "type":
      return () => false;
    case "has":
    case "hasmy":
    case "is":
      return compilePropertyModifier(context, modifier);
    default: {
      const [start, end] = parseDateModifier(context, modifier).map(toFirstTs) as [string, string];
      return ({ time }) => time >= start && time < end;
    }
  }
}

function filterByIds(column: "id" | "channel_id" | "user_id", ids: Set<string>): MessageFilter {
  return (message) => ids.has(message[column]);
}

/** Selects the `ts` of each thread that one of the listed users started or replied in. */
const THREADS_WITH_USERS = `SELECT DISTINCT coalesce(parent_id, message_id) FROM slack_messages m
  WHERE user_id IN (SELECT value FROM json_each(?)) AND (parent_id IS NOT NULL
    OR EXISTS (SELECT 1 FROM slack_messages WHERE channel_id = m.channel_id AND parent_id = m.message_id))`;

/** Returns these users' memberships of DMs and group DMs, by conversation id. */
function listDirectMembers({ store }: SlackContext, userIds: string[]): Map<string, { user_id: string }[]> {
  const members = store.query<{ channel_id: string; user_id: string }>(
    `SELECT channel_id, user_id FROM slack_channel_members CROSS JOIN slack_channels USING (channel_id)
     WHERE user_id IN (SELECT value FROM json_each(?)) AND (is_dm OR is_gc)`,
    JSON.stringify(userIds),
  );
  return Map.groupBy(members, (member) => member.channel_id);
}

const filterByTable = (table: string) => (context: SlackContext) =>
  filterByIds("id", selectIds(context.store, `SELECT message_id FROM slack_${table}`));

const filterByStar = ({ store, caller }: SlackContext): MessageFilter =>
  filterByIds("id", selectIds(store, "SELECT item_id FROM slack_stars WHERE user_id = ?", caller.id));

const PROPERTIES = new Map<string, (context: SlackContext) => MessageFilter>([
  ["has:link", () => (message) => message.has_link === 1],
  ["has:pin", filterByTable("pins")],
  ["has:reaction", filterByTable("message_reactions")],
  ["has:file", filterByTable("file_messages")],
  ["has:star", filterByStar],
  ["is:saved", filterByStar],
  [
    "is:thread",
    ({ store }) => {
      const threadIds = selectIds(store, "SELECT DISTINCT parent_id FROM slack_messages WHERE parent_id IS NOT NULL");
      return ({ id, parent_id }) => threadIds.has(parent_id ?? id);
    },
  ],
  [
    "is:dm",
    ({ store }) =>
      filterByIds("channel_id", selectIds(store, "SELECT channel_id FROM slack_channels WHERE is_dm OR is_gc")),
  ],
]);

/** Selects the messages with a reaction that is in the list `?1`, in any skin tone, and by the user `?2` if given. */
const MESSAGES_WITH_REACTION = `SELECT message_id FROM slack_message_reactions WHERE user_id = coalesce(?2, user_id)
  AND (reaction_type IN (SELECT value FROM json_each(?1))
    OR substr(reaction_type, 1, instr(reaction_type, '::') - 1) IN (SELECT value FROM json_each(?1)))`;

function compilePropertyModifier(context: SlackContext, { name, value }: OperatorTerm): MessageFilter {
  if (name !== "is" && value.startsWith(":")) {
    const aliases = JSON.stringify(listEmojiAliases(normalizeEmojiName(value)));
    const userId = name === "hasmy" ? context.caller.id : null;
    return filterByIds("id", selectIds(context.store, MESSAGES_WITH_REACTION, aliases, userId));
  }
  const createFilter = PROPERTIES.get(`${name}:${value.toLowerCase().replace(/s$/, "")}`);
  if (createFilter) return createFilter(context);
  const supported = `${[...PROPERTIES.keys()].join(", ")}, has::emoji: or hasmy::emoji:`;
  throwSlackErrorWithMessage(
    "invalid_arguments",
    `query has the unknown modifier ${name}:${value}; expected ${supported}`,
  );
}

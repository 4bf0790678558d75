import { toTimestamp } from "../../../service-kit/time.ts";
import { booleanArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments, NumberedPage, pageArguments } from "../paging.ts";
import { messageReactions } from "../tables/index.ts";
import { getViewerParameters, IS_VISIBLE } from "../workspace/channels.ts";
import { getCanonicalEmojiName, isEmoji, normalizeEmojiName } from "../workspace/emoji.ts";
import { serializeMessage, serializeMessages } from "../workspace/message-serializer.ts";
import { selectCount } from "../workspace/rows.ts";
import { requireUser } from "../workspace/users.ts";
import { type ItemArguments, itemArguments, requireItem } from "./items.ts";

const MAX_EMOJI_PER_MESSAGE = 50;
const MAX_EMOJI_PER_PERSON = 23;

const reactionArguments = { ...itemArguments, name: stringArgument("The emoji's name, such as `thumbsup`") };

const fullArgument = booleanArgument("Has no effect: every user who reacted is always listed");

type Reaction = typeof messageReactions.$inferSelect;

interface Target {
  message_id: string;
  name: string;
  all: Reaction[];
  /** The caller's reaction with this emoji or one of its aliases. */
  own: Reaction | undefined;
}

function resolveReactionTarget(context: SlackContext, args: ItemArguments & { name: string }): Target {
  const { channel, message } = requireItem(context, args);
  if (channel.is_archived) throwSlackError("is_archived");
  const { message_id } = message;
  const name = normalizeEmojiName(args.name);
  const all = context.store.all(messageReactions, { message_id });
  const own = all.find(
    ({ user_id, reaction_type }) =>
      user_id === context.caller.id && getCanonicalEmojiName(reaction_type) === getCanonicalEmojiName(name),
  );
  if (!own && !isEmoji(context.store, name)) throwSlackError("invalid_name");
  return { message_id, name, all, own };
}

const REACTED = `FROM slack_message_reactions r CROSS JOIN slack_messages m USING (message_id)
  CROSS JOIN slack_channels c ON c.channel_id = m.channel_id WHERE r.user_id = ?4 AND ${IS_VISIBLE}`;

export const reactionMethods: Method[] = [
  defineWriteMethod({
    name: "reactions.add",
    description: "Reacts to a message with an emoji.",
    args: reactionArguments,
    run(context, args) {
      const { message_id, name, all, own } = resolveReactionTarget(context, args);
      const user_id = context.caller.id;
      if (own) throwSlackError("already_reacted");
      if (all.filter((reaction) => reaction.user_id === user_id).length >= MAX_EMOJI_PER_PERSON) {
        throwSlackError("too_many_reactions");
      }
      const distinct = new Set([name, ...all.map((reaction) => reaction.reaction_type)].map(getCanonicalEmojiName));
      if (distinct.size > MAX_EMOJI_PER_MESSAGE) throwSlackError("too_many_emoji");
      context.store.insert(messageReactions, {
        message_id,
        user_id,
        reaction_type: name,
        created_at: toTimestamp(context.now),
      });
      return {};
    },
  }),

  defineWriteMethod({
    name: "reactions.remove",
    description: "Takes back one of the caller's reactions.",
    args: reactionArguments,
    unsupported: ["file_comment"],
    run(context, args) {
      context.store.delete(
        messageReactions,
        resolveReactionTarget(context, args).own ?? throwSlackError("no_reaction"),
      );
      return {};
    },
  }),

  defineReadMethod({
    name: "reactions.get",
    description: "Returns a message with its reactions.",
    args: { ...itemArguments, full: fullArgument },
    unsupported: ["file_comment"],
    run(context, args) {
      const { message_id, channel_id } = requireItem(context, args).message;
      return {
        type: "message",
        channel: channel_id,
        message: serializeMessage(context, message_id, { permalink: true }),
      };
    },
  }),

  defineReadMethod({
    name: "reactions.list",
    description: "Lists the messages that a user has reacted to, newest first.",
    args: {
      user: optionalStringArgument("By default the caller"),
      full: fullArgument,
      ...cursorArguments,
      ...pageArguments,
    },
    run(context, args) {
      const { store } = context;
      const values = [...getViewerParameters(context), requireUser(context, args.user || context.caller.id).user_id];
      const numbered = args.count || args.page ? new NumberedPage(args) : undefined;
      const page = new CursorPage("next_ts", args, numbered?.count);
      const fetched = store.query<{ ts: string; channel: string }>(
        `SELECT r.message_id AS ts, m.channel_id AS channel ${REACTED} AND r.message_id <= ?5
         GROUP BY r.message_id ORDER BY r.message_id DESC LIMIT +?6 OFFSET ?7`,
        ...values,
        page.start || "\uffff",
        page.fetchSize,
        page.start ? 0 : (numbered?.offset ?? 0),
      );
      const rows = page.take(fetched, ({ ts }) => ts);
      const messages = serializeMessages(
        context,
        rows.map(({ ts }) => ts),
        { permalink: true },
      );
      return {
        items: rows.map(({ channel }, index) => ({ type: "message", channel, message: messages[index] })),
        paging: numbered?.paging(selectCount(store, `count(DISTINCT r.message_id) ${REACTED}`, values)),
        ...page.metadata,
      };
    },
  }),
];

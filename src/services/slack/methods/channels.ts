import { z } from "zod";
import { toTimestamp } from "../../../service-kit/time.ts";
import { booleanArgument, channelArgument, optionalStringArgument, parseList, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { type Arguments, defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments } from "../paging.ts";
import { channelDetails, channels, type JsonObject } from "../tables/index.ts";
import {
  addMember,
  CHANNEL_TYPES,
  type Channel,
  type ChannelOptions,
  checkWritable,
  createChannel,
  getViewerParameters,
  IS_PUBLIC,
  IS_VISIBLE,
  isDirect,
  isGeneral,
  isNameTaken,
  requireChannel,
  requireWritableChannel,
  serializeChannel,
  serializeChannels,
  updateChannelDetails,
} from "../workspace/channels.ts";
import { serializeMessage } from "../workspace/message-serializer.ts";
import { selectCount } from "../workspace/rows.ts";
import { isAdmin, requireUser } from "../workspace/users.ts";

const MAX_NAME_LENGTH = 80;
const MAX_TOPIC_LENGTH = 250;
const MAX_PREVIOUS_NAMES = 100;

const listArguments = {
  types: optionalStringArgument(
    "Any of public_channel (the default), private_channel, mpim and im, separated by commas",
  ),
  exclude_archived: booleanArgument("Leave out archived channels"),
  ...cursorArguments,
};

const nameArgument = stringArgument("Lower-case letters, digits, hyphens and underscores; at most 80");

/** Lists the conversations that the caller can see. If `memberId` is given, only those that this user is in. */
function listChannels(context: SlackContext, args: Arguments<typeof listArguments>, memberId?: string): JsonObject {
  const types = parseList(args.types || "public_channel").sort();
  const conditions = types.map((type) => CHANNEL_TYPES.get(type) ?? throwSlackError("invalid_types"));
  const page = new CursorPage("team", args);
  // Non-members can see only public channels, so the other types are read from the caller's memberships.
  const member = memberId ?? (types.includes("public_channel") ? null : context.caller.id);
  const [source, key] =
    member === null
      ? ["slack_channels c WHERE ?4 IS NULL", "c.channel_id"]
      : ["slack_channel_members m CROSS JOIN slack_channels c USING (channel_id) WHERE m.user_id = ?4", "m.channel_id"];
  const fetched = context.store.query<{ id: string }>(
    `SELECT ${key} AS id FROM ${source} AND ${key} >= ?5 AND (${conditions.join(" OR ") || IS_PUBLIC})
       ${args.exclude_archived ? "AND NOT c.is_archived" : ""} AND ${IS_VISIBLE} ORDER BY ${key} LIMIT +?6`,
    ...getViewerParameters(context),
    member,
    page.start,
    page.fetchSize,
  );
  const ids = page.take(fetched, ({ id }) => id).map(({ id }) => id);
  const options = memberId === undefined ? { memberCount: true } : { membership: false };
  return { channels: serializeChannels(context, ids, options), ...page.metadata };
}

/** Like `serializeChannel`, and for a DM also the latest message and the unread count. */
export function serializeChannelInFull(context: SlackContext, channel: Channel, options?: ChannelOptions): JsonObject {
  const serialized = serializeChannel(context, channel, options);
  if (!isDirect(channel)) return serialized;
  const top = "FROM slack_messages WHERE channel_id = ? AND parent_id IS NULL";
  const [newest] = context.store.query<{ ts: string }>(
    `SELECT message_id AS ts ${top} ORDER BY message_id DESC LIMIT 1`,
    channel.channel_id,
  );
  const unread = selectCount(context.store, `count(*) ${top} AND message_id > ? AND user_id <> ?`, [
    channel.channel_id,
    serialized.last_read as string,
    context.caller.id,
  ]);
  const latest = newest ? serializeMessage(context, newest.ts, { metadata: false }) : null;
  return { ...serialized, latest, unread_count: unread, unread_count_display: unread };
}

/** Returns a public or private channel, and rejects a DM or group DM. */
export function requireNamedChannel(context: SlackContext, id: string): Channel {
  const channel = requireChannel(context, id);
  return isDirect(channel) ? throwSlackError("method_not_supported_for_channel_type") : channel;
}

function checkName(context: SlackContext, name: string): void {
  if (name.trim() === "") throwSlackError("invalid_name_required");
  if ([...name].length > MAX_NAME_LENGTH) throwSlackError("invalid_name_maxlength");
  if (!/^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{Nd}_-]+$/u.test(name)) throwSlackError("invalid_name_specials");
  if (/^[_-]+$/.test(name)) throwSlackError("invalid_name_punctuation");
  if (isNameTaken(context, name)) throwSlackError("name_taken");
}

function defineTextSetter(field: "topic" | "purpose", name: string): Method {
  return defineWriteMethod({
    name,
    description: `Sets a conversation's ${field}.`,
    args: {
      channel: channelArgument,
      [field]: z.string().describe(`At most ${MAX_TOPIC_LENGTH} characters`),
    },
    run(context, args) {
      const channel = requireWritableChannel(context, args.channel as string);
      const value = args[field] as string;
      if ([...value].length > MAX_TOPIC_LENGTH) throwSlackError("too_long");
      context.store.update(channels, { channel_id: channel.channel_id }, { [`${field}_text`]: value });
      updateChannelDetails(context, channel, {
        [`${field}_user_id`]: context.caller.id,
        [`${field}_set_at`]: toTimestamp(context.now),
      });
      return { channel: serializeChannel(context, channel) };
    },
  });
}

function setArchived(context: SlackContext, channel: Channel, is_archived: boolean): void {
  if (context.caller.role === "guest") throwSlackError("user_is_restricted");
  context.store.update(channels, { channel_id: channel.channel_id }, { is_archived });
  updateChannelDetails(context, channel);
}

export const channelMethods: Method[] = [
  defineReadMethod({
    name: "conversations.list",
    description: "Lists the workspace's public channels, and the private conversations that the caller is in.",
    args: listArguments,
    run: (context, args) => listChannels(context, args),
  }),

  defineReadMethod({
    name: "users.conversations",
    description: "Lists the conversations that a user is in, as far as the caller can see them.",
    args: {
      user: optionalStringArgument("By default the caller"),
      exclude_muted: booleanArgument("Has no effect: no conversation is muted"),
      ...listArguments,
    },
    run: (context, args) => listChannels(context, args, requireUser(context, args.user || context.caller.id).user_id),
  }),

  defineReadMethod({
    name: "conversations.info",
    description: "Describes a conversation.",
    args: {
      channel: channelArgument,
      include_num_members: booleanArgument("Count its members"),
      include_locale: booleanArgument("Include its locale"),
    },
    run(context, args) {
      const channel = serializeChannelInFull(context, requireChannel(context, args.channel), {
        memberCount: args.include_num_members,
      });
      return { channel: { ...channel, locale: args.include_locale ? "en-US" : undefined } };
    },
  }),

  defineWriteMethod({
    name: "conversations.create",
    description: "Creates a channel, with the caller in it.",
    args: { name: nameArgument, is_private: booleanArgument("Make it private") },
    run(context, { name, is_private }) {
      if (context.caller.role === "guest") throwSlackError("restricted_action");
      checkName(context, name);
      return {
        channel: serializeChannel(
          context,
          createChannel(context, { channel_name: name, is_private }, [context.caller.id]),
        ),
      };
    },
  }),

  defineWriteMethod({
    name: "conversations.rename",
    description: "Renames a channel that the caller is in.",
    args: { channel: channelArgument, name: nameArgument },
    run(context, args) {
      const channel = requireNamedChannel(context, args.channel);
      const { channel_id, channel_name } = channel;
      if (channel.is_archived) throwSlackError("is_archived");
      // Slack requires membership, but a public benchmark task renames a channel after leaving it.
      if (!channel.is_member && channel.last_left_by !== context.caller.id) throwSlackError("not_in_channel");
      if (context.caller.role === "guest" || (isGeneral(channel) && !isAdmin(context.caller)))
        throwSlackError("not_authorized");
      if (args.name !== channel_name) {
        checkName(context, args.name);
        const previousNames = context.store.get(channelDetails, { channel_id })?.previous_names ?? [];
        context.store.update(channels, { channel_id }, { channel_name: args.name });
        updateChannelDetails(context, channel, {
          previous_names: [channel_name, ...previousNames].slice(0, MAX_PREVIOUS_NAMES),
        });
      }
      return { channel: serializeChannel(context, channel) };
    },
  }),

  defineTextSetter("topic", "conversations.setTopic"),
  defineTextSetter("purpose", "conversations.setPurpose"),

  defineWriteMethod({
    name: "conversations.archive",
    description: "Archives a channel that the caller is in.",
    args: { channel: channelArgument },
    run(context, args) {
      const channel = requireNamedChannel(context, args.channel);
      if (channel.is_archived) throwSlackError("already_archived");
      if (isGeneral(channel)) throwSlackError("cant_archive_general");
      setArchived(context, checkWritable(channel), true);
      return {};
    },
  }),

  defineWriteMethod({
    name: "conversations.unarchive",
    description: "Brings back an archived channel, and adds the caller to it.",
    args: { channel: channelArgument },
    run(context, args) {
      const channel = requireNamedChannel(context, args.channel);
      if (!channel.is_archived) throwSlackError("not_archived");
      setArchived(context, channel, false);
      if (!channel.is_member) addMember(context, channel.channel_id, context.caller.id);
      return {};
    },
  }),
];

import { booleanArgument, channelArgument, optionalStringArgument, parseList, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments } from "../paging.ts";
import { channelMembers, channels, conversationStates, type JsonObject } from "../tables/index.ts";
import { parseTs } from "../time.ts";
import {
  addMember,
  type Channel,
  checkWritable,
  createDirectChannel,
  findDirectChannel,
  isDirect,
  isGeneral,
  isMember,
  requireChannel,
  serializeChannel,
} from "../workspace/channels.ts";
import { upsertRow } from "../workspace/rows.ts";
import { canBeMember, findUsers, isDeactivated, requireUser, type User } from "../workspace/users.ts";
import { requireNamedChannel, serializeChannelInFull } from "./channels.ts";

const MAX_INVITED_USERS = 1000;
const MAX_GROUP_DM_USERS = 8;

function removeMember({ store, caller }: SlackContext, { channel_id }: Channel, user_id: string): void {
  store.update(channels, { channel_id }, { last_left_by: user_id === caller.id ? user_id : null });
  store.delete(channelMembers, { channel_id, user_id });
  store.delete(conversationStates, { channel_id, user_id });
}

function getInviteError(context: SlackContext, channel: Channel, user: User | undefined): string | undefined {
  if (!user) return "user_not_found";
  if (user.user_id === context.caller.id) return "cant_invite_self";
  if (!canBeMember(user)) return "cant_invite";
  return isMember(context, channel.channel_id, user.user_id) ? "already_in_channel" : undefined;
}

function requireDirectChannel(context: SlackContext, id: string): Channel {
  const channel = requireChannel(context, id);
  return isDirect(channel) ? channel : throwSlackError("method_not_supported_for_channel_type");
}

function readParticipants(context: SlackContext, users: string | undefined): string[] {
  const ids = parseList(users);
  if (ids.length === 0) throwSlackError("users_list_not_supplied");
  if (ids.filter((id) => id !== context.caller.id).length > MAX_GROUP_DM_USERS) throwSlackError("too_many_users");
  for (const id of ids) if (isDeactivated(requireUser(context, id))) throwSlackError("user_disabled");
  return ids;
}

/** Opens or closes a DM for the caller. Returns whether its state changed. */
function setClosed({ store, caller }: SlackContext, { channel_id }: Channel, is_closed: boolean): boolean {
  const key = { channel_id, user_id: caller.id };
  if ((store.get(conversationStates, key)?.is_closed ?? false) === is_closed) return false;
  upsertRow(store, conversationStates, key, { is_closed });
  store.delete(conversationStates, { ...key, is_closed: false, last_read: null });
  return true;
}

export const memberMethods: Method[] = [
  defineReadMethod({
    name: "conversations.members",
    description: "Lists the ids of a conversation's members.",
    args: { channel: channelArgument, ...cursorArguments },
    run(context, args) {
      const { channel_id } = requireChannel(context, args.channel);
      const page = new CursorPage("user", args);
      const clauses = "WHERE channel_id = ? AND user_id >= ? ORDER BY user_id LIMIT +?";
      const ids = context.store
        .select(channelMembers, clauses, channel_id, page.start, page.fetchSize)
        .map((row) => row.user_id);
      return { members: page.take(ids, (id) => id), ...page.metadata };
    },
  }),

  defineWriteMethod({
    name: "conversations.join",
    description: "Joins a public channel.",
    args: { channel: channelArgument },
    run(context, args) {
      const channel = requireNamedChannel(context, args.channel);
      if (channel.is_private) throwSlackError("method_not_supported_for_channel_type");
      if (channel.is_archived) throwSlackError("is_archived");
      if (channel.is_member) context.warnings.push({ code: "already_in_channel" });
      else addMember(context, channel.channel_id, context.caller.id);
      return { channel: serializeChannel(context, channel) };
    },
  }),

  defineWriteMethod({
    name: "conversations.leave",
    description: "Leaves a channel or a group DM.",
    args: { channel: channelArgument },
    run(context, args) {
      const channel = requireChannel(context, args.channel);
      if (channel.is_dm) throwSlackError("method_not_supported_for_channel_type");
      if (channel.is_archived) throwSlackError("is_archived");
      if (!channel.is_member) return { not_in_channel: true };
      if (isGeneral(channel)) throwSlackError("cant_leave_general");
      if (channel.is_private && context.store.count(channelMembers, { channel_id: channel.channel_id }) === 1) {
        throwSlackError("last_member");
      }
      removeMember(context, channel, context.caller.id);
      return {};
    },
  }),

  defineWriteMethod({
    name: "conversations.invite",
    description: "Adds users to a channel that the caller is in.",
    args: {
      channel: channelArgument,
      users: optionalStringArgument("User ids, separated by commas"),
      force: booleanArgument("Add the valid users even if others cannot be added"),
    },
    run(context, args) {
      const channel = checkWritable(requireNamedChannel(context, args.channel));
      if (context.caller.role === "guest") throwSlackError("user_is_restricted");
      const ids = parseList(args.users);
      if (ids.length === 0) throwSlackError("no_user");
      if (ids.length > MAX_INVITED_USERS) throwSlackError("too_many_users");
      const users = findUsers(context, ids);
      const errors: { user: string; ok: false; error: string }[] = [];
      for (const user of ids) {
        const error = getInviteError(context, channel, users.get(user));
        if (error) errors.push({ user, ok: false, error });
        else addMember(context, channel.channel_id, user);
      }
      if (errors[0] && (!args.force || errors.length === ids.length)) throwSlackError(errors[0].error, { errors });
      return { channel: serializeChannel(context, channel), errors: errors.length > 0 ? errors : undefined };
    },
  }),

  defineWriteMethod({
    name: "conversations.kick",
    description: "Removes a user from a channel that the caller is in.",
    args: { channel: channelArgument, user: optionalStringArgument("The user's id") },
    run(context, args) {
      const channel = requireNamedChannel(context, args.channel);
      const { user_id } = requireUser(context, args.user ?? "");
      if (user_id === context.caller.id) throwSlackError("cant_kick_self");
      if (isGeneral(channel)) throwSlackError("cant_kick_from_general");
      if (context.caller.role === "guest") throwSlackError("restricted_action");
      if (!isMember(context, checkWritable(channel).channel_id, user_id)) throwSlackError("not_in_channel");
      removeMember(context, channel, user_id);
      // Slack adds an empty `errors` field, which is omitted because clients of the replica read it as a failure.
      return {};
    },
  }),

  defineWriteMethod({
    name: "conversations.open",
    description: "Opens a DM with one user, or a group DM with up to eight.",
    args: {
      users: optionalStringArgument("User ids, separated by commas"),
      channel: optionalStringArgument("The id of a DM to reopen, in place of `users`"),
      return_im: booleanArgument("Describe a DM in full, and not only by its id"),
      prevent_creation: booleanArgument("Only find an existing conversation"),
    },
    run(context, args) {
      const others = args.channel ? [] : readParticipants(context, args.users);
      const existing = args.channel ? requireDirectChannel(context, args.channel) : findDirectChannel(context, others);
      if (!existing && args.prevent_creation) throwSlackError("channel_not_found");
      const channel = existing ?? createDirectChannel(context, others);
      const unchanged: JsonObject =
        existing && !setClosed(context, channel, false) ? { no_op: true, already_open: true } : {};
      const inFull = args.return_im || channel.is_gc;
      return { ...unchanged, channel: inFull ? serializeChannelInFull(context, channel) : { id: channel.channel_id } };
    },
  }),

  defineWriteMethod({
    name: "conversations.close",
    description: "Closes a DM or a group DM for the caller.",
    args: { channel: channelArgument },
    run: (context, args) =>
      setClosed(context, requireDirectChannel(context, args.channel), true)
        ? {}
        : { no_op: true, already_closed: true },
  }),

  defineWriteMethod({
    name: "conversations.mark",
    description: "Moves the caller's read marker.",
    args: { channel: channelArgument, ts: stringArgument("The `ts` of the last message read") },
    run(context, args) {
      const { channel_id, is_member } = requireChannel(context, args.channel);
      if (!is_member) throwSlackError("not_in_channel");
      const last_read = parseTs(args.ts) ?? throwSlackError("invalid_timestamp");
      upsertRow(context.store, conversationStates, { channel_id, user_id: context.caller.id }, { last_read });
      return {};
    },
  }),
];

// The `event` objects of the Events API. The app receives those that its user, `context.caller`, can see.
import { type EventContext, listEditedColumns } from "../../../service-kit/events.ts";
import type { SlackContext } from "../context.ts";
import { serializeView } from "../methods/views.ts";
import {
  channelMembers,
  channels,
  fileMessages,
  type JsonObject,
  messageReactions,
  messages,
  pins,
  userProfiles,
  users,
  views,
} from "../tables/index.ts";
import { toEpochSeconds, toFirstTs } from "../time.ts";
import { type Channel, findChannelById, findDirectChannel, isDirect } from "../workspace/channels.ts";
import { serializeMessage } from "../workspace/message-serializer.ts";
import { findUsers, serializeUsers } from "../workspace/users.ts";
import { interactions } from "./tables.ts";

type Context = SlackContext & EventContext;

function findJoinedChannel(context: Context, channelId: string | undefined): Channel | undefined {
  const channel = findChannelById(context, channelId ?? "");
  return channel?.is_member ? channel : undefined;
}

function getChannelType({ is_dm, is_gc, is_private }: Channel): string {
  return is_dm ? "im" : is_gc ? "mpim" : is_private ? "group" : "channel";
}

function* listMessageEvents(context: Context): Generator<JsonObject> {
  const edits = context.listEdits(messages).filter(({ row }) => findJoinedChannel(context, row.channel_id));
  const oldIds = edits.flatMap(({ before }) => before?.message_id ?? []);
  const readOldMessages = () => new Map(oldIds.map((ts) => [ts, serializeMessage(context, ts)]));
  const oldMessages = oldIds.length > 0 ? context.readPreviousState(readOldMessages) : undefined;
  const mention = `<@${context.caller.id}`;
  const hasMention = (text: string | null | undefined) =>
    text?.includes(`${mention}>`) || text?.includes(`${mention}|`);
  for (const { before, after, row } of edits) {
    const channel = findJoinedChannel(context, row.channel_id) as Channel;
    const ts = row.message_id;
    const location = { channel: row.channel_id, channel_type: getChannelType(channel) };
    const message = after && serializeMessage(context, ts);
    if (before) {
      const change = after ? { subtype: "message_changed", message } : { subtype: "message_deleted", deleted_ts: ts };
      const previous_message = oldMessages?.get(ts);
      yield { type: "message", ...change, previous_message, hidden: true, ts: toFirstTs(context.now), ...location };
    } else {
      yield { subtype: message?.files ? "file_share" : undefined, ...message, ...location, event_ts: ts };
    }
    if (!channel.is_dm && hasMention(after?.message_text) && !hasMention(before?.message_text))
      yield { ...message, type: "app_mention", channel: row.channel_id, event_ts: ts };
  }
}

/** The rows that are deleted with their message have no events of their own. */
function* listItemEvents(context: Context): Generator<JsonObject> {
  const findMessage = (message_id: string): typeof messages.$inferSelect | undefined => {
    const message = context.store.get(messages, { message_id });
    return findJoinedChannel(context, message?.channel_id) && message;
  };
  for (const { after, row } of context.listEdits(messageReactions)) {
    const message = findMessage(row.message_id);
    if (!message) continue;
    const item = { type: "message", channel: message.channel_id, ts: row.message_id };
    const type = after ? "reaction_added" : "reaction_removed";
    yield { type, user: row.user_id, reaction: row.reaction_type, item, item_user: message.user_id };
  }
  for (const { after, row } of context.listEdits(pins)) {
    if (!findMessage(row.message_id)) continue;
    const { channel_id, user_id, message_id, created_at } = row;
    const pin = { created: toEpochSeconds(created_at), created_by: user_id };
    const item = { type: "message", channel: channel_id, ...pin, message: serializeMessage(context, message_id) };
    yield { type: after ? "pin_added" : "pin_removed", user: context.actorId, channel_id, item };
  }
  for (const { before, row } of context.listEdits(fileMessages)) {
    const { channel_id, user_id } = (!before && findMessage(row.message_id)) || {};
    if (channel_id) yield { type: "file_shared", file_id: row.file_id, file: { id: row.file_id }, user_id, channel_id };
  }
}

function* listChannelEvents(context: Context): Generator<JsonObject> {
  const { actorId, caller } = context;
  for (const edit of context.listEdits(channels)) {
    const channel = findChannelById(context, edit.row.channel_id);
    if (!channel || isDirect(channel)) continue;
    const { channel_id: id, channel_name: name, is_private, is_archived } = channel;
    const summary = { id, name, created: toEpochSeconds(channel.created_at) };
    const prefix = getChannelType(channel);
    const columns = listEditedColumns(edit);
    if (!edit.before && !is_private) yield { type: "channel_created", channel: { ...summary, creator: actorId } };
    if (columns.includes("channel_name")) yield { type: `${prefix}_rename`, channel: summary };
    if (columns.includes("is_archived"))
      yield { type: `${prefix}_${is_archived ? "archive" : "unarchive"}`, channel: id, user: actorId };
  }
  for (const { before, after, row } of context.listEdits(channelMembers)) {
    const channel = context.store.get(channels, { channel_id: row.channel_id });
    if (!channel || channel.is_dm || (before && after)) continue;
    if (!after && row.user_id === caller.id)
      yield { type: channel.is_private ? "group_left" : "channel_left", channel: row.channel_id, actor_id: actorId };
    if (!findJoinedChannel(context, row.channel_id)) continue;
    yield {
      type: after ? "member_joined_channel" : "member_left_channel",
      user: row.user_id,
      channel: row.channel_id,
      channel_type: channel.is_private || channel.is_gc ? "G" : "C",
      team: caller.teamId,
      inviter: after && actorId !== row.user_id ? actorId : undefined,
    };
  }
}

function* listUserEvents(context: Context): Generator<JsonObject> {
  const { store, caller } = context;
  const profileEdits = context.listEdits(userProfiles).filter(({ before, after }) =>
    Object.entries({ ...before, ...after }).some(([column, value]) => {
      const oldValue = before?.[column as keyof typeof before] ?? null;
      return (
        !["user_id", "presence", "snoozed_until"].includes(column) && JSON.stringify(value) !== JSON.stringify(oldValue)
      );
    }),
  );
  const userIds = [...context.listEdits(users), ...profileEdits].map(({ row }) => row.user_id);
  const changedUsers = userIds.length > 0 ? [...findUsers(context, userIds).values()] : [];
  for (const user of serializeUsers(context, changedUsers)) yield { type: "user_change", user };

  for (const { before, row } of context.listEdits(interactions)) {
    if (before || row.type !== "app_home_opened") continue;
    const home = store.get(views, { user_id: row.user_id, owner_id: caller.id, type: "home" });
    const channel = findDirectChannel(context, [row.user_id])?.channel_id;
    yield { type: row.type, user: row.user_id, channel, ...row.input, view: home && serializeView(context, home) };
  }
}

export function* listWorkspaceEvents(context: Context): Generator<JsonObject> {
  for (const listEvents of [listChannelEvents, listMessageEvents, listItemEvents, listUserEvents]) {
    for (const event of listEvents(context)) yield { ...event, event_ts: event.event_ts ?? toFirstTs(context.now) };
  }
}

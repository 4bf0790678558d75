import { DAY, toTimestamp } from "../../../service-kit/time.ts";
import { channelArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import { addBlockIds } from "../blocks/text.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments } from "../paging.ts";
import { scheduledMessages } from "../tables/index.ts";
import { parseTs, toEpochSeconds } from "../time.ts";
import { findChannelById, requireChannel, resolveDestination } from "../workspace/channels.ts";
import { findThread, postSplitMessage, resolveThreadParent } from "../workspace/messages.ts";
import { generateId } from "../workspace/rows.ts";
import {
  contentArguments,
  destinationArgument,
  displayArguments,
  metadataArgument,
  readMetadata,
  readNewContent,
  threadArguments,
} from "./content.ts";
import { readTimeBound } from "./history.ts";

const MAX_DAYS_AHEAD = 120;

export type ScheduledMessage = typeof scheduledMessages.$inferSelect;

/** Posts a scheduled message, unless its author has left the channel or the channel is archived. */
export function sendScheduled(context: SlackContext, row: ScheduledMessage): void {
  const { channel_id, message_text, blocks, attachments, metadata } = row;
  const channel = findChannelById(context, channel_id);
  if (!channel?.is_member || channel.is_archived) return;
  postSplitMessage(context, channel_id, {
    message_text,
    blocks,
    parent_id: row.parent_id && findThread(context, channel_id, row.parent_id),
    attachments,
    metadata,
    reply_broadcast: row.reply_broadcast,
  });
}

function readPostAt({ now }: SlackContext, text: string): number {
  const time = Math.floor(Number(parseTs(text) ?? throwSlackError("invalid_time"))) * 1000;
  if (time <= now) throwSlackError("time_in_past");
  return time > now + MAX_DAYS_AHEAD * DAY ? throwSlackError("time_too_far") : time;
}

export const scheduledMethods: Method[] = [
  defineWriteMethod({
    name: "chat.scheduleMessage",
    description: `Schedules a message, up to ${MAX_DAYS_AHEAD} days ahead.`,
    args: {
      channel: destinationArgument,
      post_at: stringArgument("When to post, in epoch seconds"),
      ...contentArguments,
      unfurl_links: displayArguments.unfurl_links,
      unfurl_media: displayArguments.unfurl_media,
      ...threadArguments,
      metadata: metadataArgument,
    },
    run(context, args) {
      const channel = resolveDestination(context, args.channel);
      const row = context.store.insert(scheduledMessages, {
        scheduled_message_id: generateId(context.ids, "Q"),
        post_at: toTimestamp(readPostAt(context, args.post_at)),
        channel_id: channel.channel_id,
        user_id: context.caller.id,
        parent_id: resolveThreadParent(context, channel, args.thread_ts),
        ...readNewContent(context, args),
        metadata: readMetadata(args.metadata),
        reply_broadcast: args.reply_broadcast,
        created_at: toTimestamp(context.now),
      });
      return {
        channel: row.channel_id,
        scheduled_message_id: row.scheduled_message_id,
        post_at: toEpochSeconds(row.post_at),
        message: {
          type: "message",
          user: row.user_id,
          text: row.message_text,
          team: context.caller.teamId,
          blocks: addBlockIds(row.blocks ?? undefined, row.scheduled_message_id),
          attachments: row.attachments ?? undefined,
        },
      };
    },
  }),

  defineReadMethod({
    name: "chat.scheduledMessages.list",
    description: "Lists the caller's scheduled messages, soonest first.",
    args: {
      channel: optionalStringArgument("Only those for this conversation"),
      oldest: optionalStringArgument("Only those due at or after this epoch time"),
      latest: optionalStringArgument("Only those due at or before this epoch time"),
      ...cursorArguments,
    },
    run(context, args) {
      if (args.channel && !findChannelById(context, args.channel)) throwSlackError("invalid_channel");
      const page = new CursorPage("scheduled", args);
      const [time = "", id = ""] = page.start.split(" ");
      const fetched = context.store.select(
        scheduledMessages,
        `WHERE (post_at, scheduled_message_id) >= (?, ?) AND user_id = ? AND channel_id = coalesce(?, channel_id)
           AND post_at BETWEEN coalesce(?, post_at) AND coalesce(?, post_at) ORDER BY post_at, scheduled_message_id LIMIT +?`,
        time,
        id,
        context.caller.id,
        args.channel || null,
        readTimeBound(args.oldest, "invalid_ts_oldest"),
        readTimeBound(args.latest, "invalid_ts_latest"),
        page.fetchSize,
      );
      const rows = page.take(fetched, (row) => `${row.post_at} ${row.scheduled_message_id}`);
      return {
        scheduled_messages: rows.map((row) => ({
          id: row.scheduled_message_id,
          channel_id: row.channel_id,
          post_at: toEpochSeconds(row.post_at),
          date_created: toEpochSeconds(row.created_at),
          text: row.message_text ?? "",
        })),
        ...page.metadata,
      };
    },
  }),

  defineWriteMethod({
    name: "chat.deleteScheduledMessage",
    description: "Cancels one of the caller's scheduled messages.",
    args: { channel: channelArgument, scheduled_message_id: stringArgument("From chat.scheduleMessage") },
    run(context, { channel, scheduled_message_id }) {
      const key = {
        scheduled_message_id,
        channel_id: requireChannel(context, channel).channel_id,
        user_id: context.caller.id,
      };
      if (context.store.count(scheduledMessages, key) === 0) throwSlackError("invalid_scheduled_message_id");
      context.store.delete(scheduledMessages, key);
      return {};
    },
  }),
];

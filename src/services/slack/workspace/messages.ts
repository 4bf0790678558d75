import { toTimestamp } from "../../../service-kit/time.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import {
  fileMessages,
  messageDetails,
  messageEdits,
  messageReactions,
  messages,
  pins,
  stars,
} from "../tables/index.ts";
import { createTsAfter } from "../time.ts";
import type { Channel } from "./channels.ts";
import { buildWorkspaceUrl } from "./users.ts";

/** Slack documents 4,000 characters for a message, and is reported to split only from 4,046. */
const MAX_PART_LENGTH = 4000;
const MAX_UNSPLIT_LENGTH = 4045;

export type Message = typeof messages.$inferSelect;
export type MessageDetails = Partial<Omit<typeof messageDetails.$inferSelect, "message_id">>;

export interface NewMessage
  extends Partial<Pick<Message, "parent_id" | "blocks" | "attachments" | "metadata" | "reply_broadcast">> {
  message_text: string | null;
  details?: MessageDetails;
}

export function requireMessage({ store }: SlackContext, channel: Channel, ts: string): Message {
  return (
    store.get(messages, { message_id: ts, channel_id: channel.channel_id }) ?? throwSlackError("message_not_found")
  );
}

/** Returns the `ts` of the thread that the message `ts` starts or is in. The `ts` of a tombstone is accepted too. */
export function findThread({ store }: SlackContext, channel_id: string, ts: string): string | undefined {
  const message = store.get(messages, { message_id: ts, channel_id });
  if (message) return message.parent_id ?? ts;
  return store.get(messageDetails, { message_id: ts, listed_in: channel_id })?.message_id;
}

/** Returns the parent for `threadTs`, or null if there is no such message, in which case Slack posts to the channel. */
export function resolveThreadParent(
  context: SlackContext,
  channel: Channel,
  threadTs: string | undefined,
): string | null {
  if (!threadTs) return null;
  const parent = findThread(context, channel.channel_id, threadTs);
  if (parent) return parent;
  // A `ts` that was parsed as a float has lost its trailing zeros, and the reply would be posted outside the thread.
  if (!/^\d+\.\d{6}$/.test(threadTs)) {
    throwSlackErrorWithMessage(
      "invalid_thread_ts",
      `thread_ts is ${threadTs.slice(0, 40)}; expected a string with six decimal places`,
    );
  }
  context.warnings.push({
    message: "thread_ts matches no message in this conversation, so the message was posted outside any thread",
  });
  return null;
}

/** Returns a `ts` that is greater than every `ts` in `table`. */
export function createNextTs(
  { store, now }: SlackContext,
  table: "slack_messages" | "slack_ephemeral_messages",
): string {
  const [newest] = store.query<{ message_id: string }>(
    `SELECT message_id FROM ${table} WHERE message_id GLOB '??????????.??????' AND message_id NOT GLOB '*[^0-9]*[^0-9]*'
     ORDER BY message_id DESC LIMIT 1`,
  );
  return createTsAfter(newest?.message_id, now);
}

/** Posts as the caller, and returns the `ts`. */
export function postMessage(context: SlackContext, channel_id: string, message: NewMessage): string {
  const { details = {}, ...columns } = message;
  const message_id = createNextTs(context, "slack_messages");
  context.store.insert(messages, {
    ...columns,
    message_id,
    channel_id,
    user_id: context.caller.id,
    type: "message",
    reply_broadcast: message.reply_broadcast && message.parent_id ? true : null,
    created_at: toTimestamp(context.now),
  });
  if (Object.values(details).some(Boolean)) context.store.insert(messageDetails, { message_id, ...details });
  return message_id;
}

/**
 * Like `postMessage`, but posts a long text without blocks as several messages, as Slack does. The last one has the
 * attachments and the metadata, and its `ts` is returned.
 */
export function postSplitMessage(context: SlackContext, channelId: string, message: NewMessage): string {
  let text = message.message_text ?? "";
  if (message.blocks || text.length <= MAX_UNSPLIT_LENGTH) return postMessage(context, channelId, message);
  while (text.length > MAX_PART_LENGTH) {
    const end = findSplitIndex(text);
    postMessage(context, channelId, {
      ...message,
      message_text: text.slice(0, end),
      attachments: null,
      metadata: null,
    });
    text = text.slice(end).replace(/^[\n ](?!$)/, "");
  }
  return postMessage(context, channelId, { ...message, message_text: text });
}

/** Prefers a line break, then a space, in the second half of a part. Never splits a surrogate pair. */
function findSplitIndex(text: string): number {
  const indexes = ["\n", " "].map((separator) => text.lastIndexOf(separator, MAX_PART_LENGTH));
  const splitsPair = (text.codePointAt(MAX_PART_LENGTH - 1) as number) > 0xffff;
  return indexes.find((index) => index > MAX_PART_LENGTH / 2) ?? MAX_PART_LENGTH - Number(splitsPair);
}

export function isStreaming({ store }: SlackContext, message_id: string): boolean {
  return store.count(messageDetails, { message_id, streaming_state: "in_progress" }) > 0;
}

/** Deletes a message and its dependent rows. A parent is replaced by a tombstone until its last reply is deleted. */
export function deleteMessage({ store }: SlackContext, { message_id, channel_id, parent_id }: Message): void {
  for (const table of [messages, messageDetails, messageEdits, messageReactions, fileMessages, pins]) {
    store.delete(table, { message_id });
  }
  store.delete(stars, { item_id: message_id });
  const hasReplies = store.get(messages, { channel_id, parent_id: parent_id ?? message_id }) !== undefined;
  if (parent_id === null && hasReplies) {
    store.insert(messageDetails, { message_id, subtype: "tombstone", listed_in: channel_id });
  } else if (parent_id !== null && !hasReplies) {
    store.delete(messageDetails, { message_id: parent_id, subtype: "tombstone" });
  }
}

export function buildPermalink(
  context: SlackContext,
  message: Pick<Message, "channel_id" | "message_id" | "parent_id">,
): string {
  const { channel_id, message_id, parent_id } = message;
  const thread = parent_id === null ? "" : `?thread_ts=${parent_id}&cid=${channel_id}`;
  return `${buildWorkspaceUrl(context.caller)}archives/${channel_id}/p${message_id.replace(".", "")}${thread}`;
}

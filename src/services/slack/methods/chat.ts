import { z } from "zod";
import { toTimestamp } from "../../../service-kit/time.ts";
import { channelArgument, objectArgument, optionalStringArgument, parseList, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { ephemeralMessages, type JsonObject, messageDetails, messageEdits, messages } from "../tables/index.ts";
import { isDirect, isMember, requireChannel, resolveDestination } from "../workspace/channels.ts";
import { attachFiles, requireFile } from "../workspace/files.ts";
import { serializeMessage } from "../workspace/message-serializer.ts";
import {
  buildPermalink,
  createNextTs,
  deleteMessage,
  isStreaming,
  type Message,
  postMessage,
  postSplitMessage,
  requireMessage,
  resolveThreadParent,
} from "../workspace/messages.ts";
import { isAdmin, requireUser } from "../workspace/users.ts";
import {
  authorArguments,
  type ContentArguments,
  checkAttachmentBlocks,
  contentArguments,
  destinationArgument,
  displayArguments,
  MAX_ATTACHMENTS,
  metadataArgument,
  readAuthor,
  readContent,
  readMetadata,
  readNewContent,
  threadArguments,
} from "./content.ts";

const MAX_UPDATED_TEXT_LENGTH = 4000;
const MAX_UNFURLED_CHARACTERS = 400_000;

export const messageArguments = { channel: channelArgument, ts: stringArgument("The message's `ts`") };

/** Returns an editable message of the caller's. The error codes are parameters because they differ between methods. */
export function requireOwnMessage(
  context: SlackContext,
  args: { channel: string; ts: string },
  notOwnErrorCode: string,
  archived = "is_archived",
): Message {
  const channel = requireChannel(context, args.channel);
  const message = requireMessage(context, channel, args.ts);
  if (message.user_id !== context.caller.id) throwSlackError(notOwnErrorCode);
  if (channel.is_archived) throwSlackError(archived);
  return message;
}

/** Returns the columns that an update sets. Unchanged columns are undefined. */
function readEdit(context: SlackContext, args: ContentArguments & { metadata?: JsonObject }): Partial<Message> {
  if ((args.text?.length ?? 0) > MAX_UPDATED_TEXT_LENGTH) throwSlackError("msg_too_long");
  const { text, blocks, attachments } = readContent(context, args);
  return { message_text: text, blocks, attachments, metadata: readMetadata(args.metadata) };
}

function recordEdit({ store, now }: SlackContext, message_id: string, edited_text: string | null): void {
  const edit_id = `${message_id}-${store.count(messageEdits, { message_id }) + 1}`;
  store.insert(messageEdits, { edit_id, message_id, edited_text, edited_at: toTimestamp(now) });
}

export const chatMethods: Method[] = [
  defineWriteMethod({
    name: "chat.postMessage",
    description: "Sends a message to a channel, a thread or a user.",
    args: {
      channel: destinationArgument,
      ...contentArguments,
      ...displayArguments,
      ...threadArguments,
      ...authorArguments,
      metadata: metadataArgument,
    },
    unsupported: ["current_draft_last_updated_ts"],
    run(context, args) {
      const channel = resolveDestination(context, args.channel);
      const ts = (args.markdown_text ? postMessage : postSplitMessage)(context, channel.channel_id, {
        ...readNewContent(context, args),
        parent_id: resolveThreadParent(context, channel, args.thread_ts),
        reply_broadcast: args.reply_broadcast,
        metadata: readMetadata(args.metadata),
        details: { ...readAuthor(args), is_plain_text: args.mrkdwn === false || null },
      });
      return { channel: channel.channel_id, ts, message: serializeMessage(context, ts) };
    },
  }),

  defineWriteMethod({
    name: "chat.update",
    description:
      "Edits one of the caller's messages. What is not sent stays; an empty list removes blocks or attachments.",
    args: {
      ...messageArguments,
      ...contentArguments,
      reply_broadcast: threadArguments.reply_broadcast,
      metadata: metadataArgument,
      file_ids: optionalStringArgument("The files that the message shares, separated by commas"),
    },
    unsupported: ["unfurled_attachments"],
    run(context, args) {
      const old = requireOwnMessage(context, args, "cant_update_message", "is_inactive");
      const { message_id, channel_id } = old;
      if (isStreaming(context, message_id)) throwSlackError("streaming_state_conflict");
      const edit = readEdit(context, args);
      const isEdited = [args.file_ids, ...Object.values(edit)].some((part) => part !== undefined);
      if (!isEdited && !args.reply_broadcast) throwSlackError("no_text");
      if (args.reply_broadcast && !old.reply_broadcast) {
        if (old.parent_id === null) throwSlackError("cant_broadcast_message");
        if (isEdited) throwSlackError("no_dual_broadcast_content_update");
      }

      context.store.update(messages, { message_id }, { ...edit, reply_broadcast: args.reply_broadcast || undefined });
      if (args.file_ids !== undefined) {
        context.store.update(messageDetails, { message_id }, { deleted_file_ids: null });
        attachFiles(
          context,
          message_id,
          parseList(args.file_ids).map((id) => requireFile(context, id).file_id),
        );
      }
      if (isEdited) recordEdit(context, message_id, edit.message_text ?? old.message_text);
      const message = serializeMessage(context, message_id);
      if (!message.text && !message.blocks && !message.attachments && !message.files) throwSlackError("no_text");
      return { channel: channel_id, ts: message_id, text: message.text, message };
    },
  }),

  defineWriteMethod({
    name: "chat.delete",
    description: "Deletes one of the caller's messages or, for an admin, any in a channel. Its replies stay.",
    args: messageArguments,
    run(context, args) {
      const channel = requireChannel(context, args.channel);
      const message = requireMessage(context, channel, args.ts);
      const { caller } = context;
      const canModerate = isAdmin(caller) && !caller.isBot && !isDirect(channel);
      if (channel.is_archived || (message.user_id !== caller.id && !canModerate))
        throwSlackError("cant_delete_message");
      deleteMessage(context, message);
      return { channel: args.channel, ts: args.ts };
    },
  }),

  defineWriteMethod({
    name: "chat.meMessage",
    description: "Sends a /me message.",
    args: { channel: destinationArgument, text: contentArguments.text.unwrap() },
    run(context, args) {
      const { channel_id } = resolveDestination(context, args.channel);
      const { message_text } = readNewContent(context, args);
      const ts = postSplitMessage(context, channel_id, { message_text, details: { subtype: "me_message" } });
      return { channel: channel_id, ts };
    },
  }),

  defineWriteMethod({
    name: "chat.postEphemeral",
    description: "Shows a message to one member of a conversation. It appears in no history.",
    args: {
      channel: destinationArgument,
      user: stringArgument("Who sees it"),
      ...contentArguments,
      thread_ts: threadArguments.thread_ts,
      ...authorArguments,
      metadata: metadataArgument,
    },
    run(context, args) {
      const channel = resolveDestination(context, args.channel);
      if (!isMember(context, channel.channel_id, requireUser(context, args.user).user_id))
        throwSlackError("user_not_in_channel");
      const { message_id } = context.store.insert(ephemeralMessages, {
        message_id: createNextTs(context, "slack_ephemeral_messages"),
        channel_id: channel.channel_id,
        user_id: context.caller.id,
        recipient_id: args.user,
        parent_id: resolveThreadParent(context, channel, args.thread_ts),
        ...readNewContent(context, args),
        ...readAuthor(args),
        metadata: readMetadata(args.metadata),
        created_at: toTimestamp(context.now),
      });
      return { message_ts: message_id };
    },
  }),

  defineReadMethod({
    name: "chat.getPermalink",
    description: "Returns a message's link.",
    args: { channel: channelArgument, message_ts: stringArgument("The message's `ts`") },
    run(context, args) {
      const message = requireMessage(context, requireChannel(context, args.channel), args.message_ts);
      return { channel: args.channel, permalink: buildPermalink(context, message) };
    },
  }),

  defineWriteMethod({
    name: "chat.unfurl",
    description: "Attaches previews to links in a message.",
    args: {
      ...messageArguments,
      unfurls: z
        .record(
          z.string(),
          objectArgument("An attachment, or `{blocks}`", "invalid_unfurls_format"),
          "invalid_unfurls_format",
        )
        .optional()
        .describe("Each link's preview, by its URL"),
    },
    unsupported: [
      "metadata",
      "source",
      "unfurl_id",
      "user_auth_blocks",
      "user_auth_message",
      "user_auth_required",
      "user_auth_url",
    ],
    run(context, args) {
      const message = requireMessage(context, requireChannel(context, args.channel), args.ts);
      const { message_id, message_text } = message;
      const previews = Object.entries(args.unfurls ?? throwSlackError("missing_unfurls")).map(
        ([url, preview]): JsonObject => {
          if (!/^https?:\/\//.test(url) || !message_text?.includes(url)) throwSlackError("cannot_unfurl_url");
          checkAttachmentBlocks(preview, ["unfurls", url]);
          return { ...preview, app_unfurl_url: url, is_app_unfurl: true };
        },
      );
      const kept = (message.attachments ?? []).filter(
        ({ app_unfurl_url }) => !previews.some((one) => one.app_unfurl_url === app_unfurl_url),
      );
      const attachments = [...kept, ...previews];
      if (attachments.length > MAX_ATTACHMENTS || JSON.stringify(attachments).length > MAX_UNFURLED_CHARACTERS) {
        throwSlackError("too_many_attachments");
      }
      if (previews.length > 0) context.store.update(messages, { message_id }, { attachments });
      return {};
    },
  }),
];

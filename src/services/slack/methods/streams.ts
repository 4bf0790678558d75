import { z } from "zod";
import { optionalStringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { type Arguments, defineWriteMethod, type Method } from "../method.ts";
import { messageDetails, messages } from "../tables/index.ts";
import { requireWritableChannel } from "../workspace/channels.ts";
import { serializeMessage } from "../workspace/message-serializer.ts";
import { findThread, isStreaming, postMessage } from "../workspace/messages.ts";
import { requireUser } from "../workspace/users.ts";
import { messageArguments, requireOwnMessage } from "./chat.ts";
import {
  authorArguments,
  blocksArgument,
  MAX_TEXT_LENGTH,
  markdownArgument,
  metadataArgument,
  readAuthor,
  readBlocks,
  readMetadata,
} from "./content.ts";

const chunkArguments = {
  markdown_text: markdownArgument,
  chunks: z
    .array(z.object({ type: z.literal("markdown_text", "only markdown_text chunks are supported"), text: z.string() }))
    .optional(),
};

type ChunkArguments = Arguments<typeof chunkArguments>;

function appendText(previousText: string | null, { markdown_text = "", chunks = [] }: ChunkArguments): string {
  if (markdown_text && chunks.length > 0) throwSlackError("cannot_provide_both_markdown_text_and_chunks");
  const text = (previousText ?? "") + markdown_text + chunks.map((chunk) => chunk.text).join("");
  return text.length > MAX_TEXT_LENGTH ? throwSlackError("msg_too_long") : text;
}

function appendToStream(context: SlackContext, args: ChunkArguments & { channel: string; ts: string }): void {
  const { message_id, message_text } = requireOwnMessage(context, args, "message_not_owned_by_app");
  if (!isStreaming(context, message_id)) throwSlackError("message_not_in_streaming_state");
  context.store.update(messages, { message_id }, { message_text: appendText(message_text, args) });
}

export const streamMethods: Method[] = [
  defineWriteMethod({
    name: "chat.startStream",
    description: "Starts a thread reply whose text arrives in pieces.",
    args: {
      channel: messageArguments.channel,
      thread_ts: messageArguments.ts,
      ...chunkArguments,
      ...authorArguments,
      recipient_user_id: optionalStringArgument("Who receives the text. Required outside a DM"),
      recipient_team_id: optionalStringArgument("That user's workspace. Required outside a DM"),
    },
    unsupported: ["task_display_mode"],
    run(context, args) {
      const { channel_id, is_dm } = requireWritableChannel(context, args.channel);
      const { recipient_user_id: userId, recipient_team_id: teamId } = args;
      if (!is_dm && !teamId) throwSlackError("missing_recipient_team_id");
      if (!is_dm && !userId) throwSlackError("missing_recipient_user_id");
      if (teamId && teamId !== context.caller.teamId) throwSlackError("team_not_found");
      if (userId) requireUser(context, userId);
      const ts = postMessage(context, channel_id, {
        message_text: appendText(null, args),
        parent_id: findThread(context, channel_id, args.thread_ts) ?? throwSlackError("invalid_thread_ts"),
        details: { streaming_state: "in_progress", ...readAuthor(args) },
      });
      return { channel: channel_id, ts };
    },
  }),

  defineWriteMethod({
    name: "chat.appendStream",
    description: "Adds text to a streamed message.",
    args: { ...messageArguments, ...chunkArguments },
    run(context, args) {
      appendToStream(context, args);
      return { channel: args.channel, ts: args.ts };
    },
  }),

  defineWriteMethod({
    name: "chat.stopStream",
    description: "Ends a streamed message, with its last text and any blocks.",
    args: {
      ...messageArguments,
      ...chunkArguments,
      blocks: blocksArgument,
      metadata: metadataArgument,
    },
    unsupported: ["session_status"],
    run(context, args) {
      const { channel, ts } = args;
      appendToStream(context, args);
      context.store.update(
        messages,
        { message_id: ts },
        { blocks: readBlocks(args.blocks), metadata: readMetadata(args.metadata) },
      );
      context.store.update(messageDetails, { message_id: ts }, { streaming_state: "completed" });
      return { channel, ts, message: serializeMessage(context, ts) };
    },
  }),
];

import { optionalStringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import type { Arguments } from "../method.ts";
import { type Channel, requireChannel } from "../workspace/channels.ts";
import { requireFile } from "../workspace/files.ts";
import { type Message, requireMessage } from "../workspace/messages.ts";

/** The arguments by which reactions, pins and stars identify an item. */
export const itemArguments = {
  channel: optionalStringArgument("The id of the message's conversation"),
  timestamp: optionalStringArgument("The message's `ts`"),
  file: optionalStringArgument("A file's id; only stars take one"),
};

export type ItemArguments = Arguments<typeof itemArguments>;

export function requireItem(context: SlackContext, args: ItemArguments): { channel: Channel; message: Message } {
  if (args.file) {
    requireFile(context, args.file);
    throwSlackErrorWithMessage(
      "no_item_specified",
      "file is not supported; pass the channel and timestamp of the message that shares it",
    );
  }
  if (!args.channel || !args.timestamp) throwSlackError("no_item_specified");
  const channel = requireChannel(context, args.channel);
  if (!/^\d+(\.\d+)?$/.test(args.timestamp)) throwSlackError("bad_timestamp");
  return { channel, message: requireMessage(context, channel, args.timestamp) };
}

import { toTimestamp } from "../../../service-kit/time.ts";
import { channelArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { pins } from "../tables/index.ts";
import { toEpochSeconds } from "../time.ts";
import { checkWritable, requireReadableChannel } from "../workspace/channels.ts";
import { serializeMessages } from "../workspace/message-serializer.ts";
import type { Message } from "../workspace/messages.ts";
import { type ItemArguments, itemArguments, requireItem } from "./items.ts";

const MAX_PINS = 100;

function requirePinnableMessage(context: SlackContext, args: ItemArguments): Message {
  const { channel, message } = requireItem(context, args);
  checkWritable(channel);
  return message;
}

export const pinMethods: Method[] = [
  defineWriteMethod({
    name: "pins.add",
    description: "Pins a message to its conversation.",
    args: itemArguments,
    run(context, args) {
      const { store } = context;
      const { message_id, channel_id } = requirePinnableMessage(context, args);
      if (store.count(pins, { message_id }) > 0) throwSlackError("already_pinned");
      if (store.count(pins, { channel_id }) >= MAX_PINS) throwSlackError("too_many_pins");
      store.insert(pins, { message_id, channel_id, user_id: context.caller.id, created_at: toTimestamp(context.now) });
      return {};
    },
  }),

  defineWriteMethod({
    name: "pins.remove",
    description: "Unpins a message.",
    args: itemArguments,
    run(context, args) {
      const { message_id } = requirePinnableMessage(context, args);
      if (context.store.count(pins, { message_id }) === 0) throwSlackError("no_pin");
      context.store.delete(pins, { message_id });
      return {};
    },
  }),

  defineReadMethod({
    name: "pins.list",
    description: "Lists a conversation's pinned messages, latest pin first.",
    args: { channel: channelArgument },
    run(context, args) {
      const { channel_id } = requireReadableChannel(context, args.channel);
      const rows = context.store.select(
        pins,
        "WHERE channel_id = ? ORDER BY created_at DESC, message_id DESC",
        channel_id,
      );
      const messages = serializeMessages(
        context,
        rows.map((pin) => pin.message_id),
        { permalink: true },
      );
      return {
        items: rows.map((pin, index) => ({
          type: "message",
          channel: channel_id,
          created: toEpochSeconds(pin.created_at),
          created_by: pin.user_id,
          message: messages[index],
        })),
      };
    },
  }),
];

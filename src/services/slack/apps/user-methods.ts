// What a person does in Slack's client. Slack has no public API for it, so tests and scripts call these as that user.
import { z } from "zod";
import { toTimestamp } from "../../../service-kit/time.ts";
import { channelArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import { defineWriteMethod, type Method } from "../method.ts";
import { findTopModal, type View } from "../methods/views.ts";
import { ephemeralMessages, type JsonObject, messages, views } from "../tables/index.ts";
import { toFirstTs } from "../time.ts";
import { requireReadableChannel, requireWritableChannel } from "../workspace/channels.ts";
import { type BlockElement, createAction, createStateValues, isEmptyInput, listElements } from "./elements.ts";
import { type Interaction, interactions } from "./tables.ts";

const viewIdArgument = optionalStringArgument("By default the user's topmost modal");

type NewInteraction = Pick<Interaction, "type" | "input"> & Partial<Interaction>;

/** A message or a view with interactive elements. */
interface Container {
  columns: Partial<Interaction>;
  elements: BlockElement[];
}

function recordInteraction({ store, ids, caller, now }: SlackContext, interaction: NewInteraction): JsonObject {
  if (caller.isBot) throwSlackError("not_allowed_token_type");
  const trigger_id = `${ids.digits(13)}.${ids.digits(13)}.${ids.string("0123456789abcdef", 32)}`;
  store.insert(interactions, { trigger_id, user_id: caller.id, created_at: toTimestamp(now), ...interaction });
  return {};
}

/** A modal that was opened with a made-up `trigger_id` belongs to no user, and anyone may use it. */
function requireModal(context: SlackContext, view_id: string | undefined): View {
  const modals = [context.caller.id, null].map((user_id) => findTopModal(context, { user_id }));
  return (
    modals.find((modal) => modal && modal.view_id === (view_id ?? modal.view_id)) ??
    throwSlackErrorWithMessage(
      "not_found",
      `${view_id ?? "no modal"} is ${view_id ? "not " : ""}the user's topmost modal`,
    )
  );
}

/** Yields the user's topmost modal, then their Home tabs. */
function* listViewContainers(context: SlackContext, viewId: string | undefined): Generator<Container> {
  const modals = [context.caller.id, null].map((user_id) => findTopModal(context, { user_id }));
  const homeTabs = context.store.all(views, { user_id: context.caller.id, type: "home" });
  for (const { view_id, view } of [...modals, ...homeTabs].filter((row) => row !== undefined)) {
    if (view_id === (viewId ?? view_id)) yield { columns: { view_id }, elements: listElements(view.blocks, view_id) };
  }
}

/** Yields the messages with blocks that the user sees in a channel, newest first. */
function* listMessageContainers(context: SlackContext, channel: string, ts: string | undefined): Generator<Container> {
  const { store, caller } = context;
  const { channel_id } = requireReadableChannel(context, channel);
  const condition =
    "channel_id = ?1 AND message_id = coalesce(?2, message_id) AND coalesce(blocks, attachments) NOTNULL";
  const values = [channel_id, ts ?? null];
  const rows = [
    ...store.select(messages, `WHERE ${condition}`, ...values),
    ...store.select(ephemeralMessages, `WHERE ${condition} AND recipient_id = ?3`, ...values, caller.id),
  ].sort((a, b) => b.message_id.localeCompare(a.message_id));
  for (const row of rows) {
    const { message_id, blocks, attachments } = row;
    const blockLists = [blocks, ...(attachments ?? []).map((attachment) => attachment.blocks)];
    yield {
      columns: { channel_id, message_id, is_ephemeral: "recipient_id" in row },
      elements: blockLists.flatMap((list) => listElements(list, message_id)),
    };
  }
}

const methods: Method[] = [
  defineWriteMethod({
    name: "chat.command",
    description: "Types a slash command.",
    args: {
      channel: channelArgument,
      command: stringArgument("Such as /deploy").regex(/^\/[^\s/]{1,31}$/, "expected a command such as /deploy"),
      text: z.string().max(4000, "msg_too_long").default(""),
    },
    run(context, { channel, command, text }) {
      const { channel_id } = requireWritableChannel(context, channel);
      return recordInteraction(context, { type: "slash_command", channel_id, input: { command, text } });
    },
  }),

  defineWriteMethod({
    name: "blocks.actions",
    description: "Clicks a button, or chooses a value in a menu or picker.",
    args: {
      action_id: stringArgument("The element"),
      block_id: optionalStringArgument("Its block, if several have that `action_id`"),
      value: z.unknown().optional().describe("What the user chooses. For a button, selects among several by `value`"),
      channel: optionalStringArgument("For an element of a message. Without it, the element is in a view"),
      ts: optionalStringArgument("By default the newest message with that element"),
      view_id: optionalStringArgument("By default the user's topmost modal, else their Home tab"),
    },
    run(context, { action_id, block_id, value, channel, ts, view_id }) {
      const isTarget = (candidate: BlockElement): boolean =>
        candidate.action_id === action_id &&
        candidate.block_id === (block_id ?? candidate.block_id) &&
        (candidate.element.type !== "button" || value === undefined || candidate.element.value === value);
      const containers = channel ? listMessageContainers(context, channel, ts) : listViewContainers(context, view_id);
      for (const { columns, elements } of containers) {
        const target = elements.find(isTarget);
        if (!target) continue;
        const actions = [{ ...createAction(target, value), action_ts: toFirstTs(context.now) }];
        const state = createStateValues(elements, (element) => (element === target ? value : undefined));
        return recordInteraction(context, { type: "block_actions", ...columns, input: { actions, state } });
      }
      return throwSlackErrorWithMessage("not_found", `the user sees no element ${action_id} in ${channel ?? "a view"}`);
    },
  }),

  defineWriteMethod({
    name: "views.submit",
    description: "Fills in a modal and submits it.",
    args: {
      view_id: viewIdArgument,
      values: z.record(z.string(), z.unknown()).default({}).describe("By `block_id` or `action_id`"),
    },
    run(context, args) {
      const { view_id, view } = requireModal(context, args.view_id);
      if (!view.submit) throwSlackErrorWithMessage("invalid_arguments", `the modal ${view_id} has no submit button`);
      const elements = listElements(view.blocks, view_id);
      const values = new Map(Object.entries(args.values));
      const getInput = ({ block_id, action_id }: BlockElement): unknown =>
        values.has(block_id) ? values.get(block_id) : values.get(action_id);
      for (const key of values.keys()) {
        if (!elements.some(({ block_id, action_id }) => key === block_id || key === action_id))
          throwSlackErrorWithMessage("invalid_arguments", `the modal has no block_id or action_id ${key}`);
      }
      for (const target of elements.filter(({ block }) => block.type === "input" && !block.optional)) {
        if (isEmptyInput(target, getInput(target)))
          throwSlackErrorWithMessage("invalid_arguments", `the input ${target.block_id} is required`);
      }
      const state = createStateValues(elements, getInput);
      return recordInteraction(context, { type: "view_submission", view_id, input: { state } });
    },
  }),

  defineWriteMethod({
    name: "views.close",
    description: "Cancels a modal.",
    args: { view_id: viewIdArgument },
    run(context, args) {
      const { view_id, root_view_id, view } = requireModal(context, args.view_id);
      const is_cleared = view.clear_on_close === true;
      context.store.update(views, is_cleared ? { root_view_id } : { view_id }, { is_open: false });
      return recordInteraction(context, { type: "view_closed", view_id, input: { is_cleared } });
    },
  }),

  defineWriteMethod({
    name: "apps.home.open",
    description: "Opens the app's Home tab.",
    run: (context) => recordInteraction(context, { type: "app_home_opened", input: { tab: "home" } }),
  }),
];

export const userMethods: Method[] = methods.map((method) => ({ ...method, unlisted: true }));

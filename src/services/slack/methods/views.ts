import { interactions } from "../apps/tables.ts";
import { objectArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import { checkBlockKit } from "../blocks/schema.ts";
import { addBlockIds } from "../blocks/text.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import { defineWriteMethod, type Method } from "../method.ts";
import { type JsonObject, views } from "../tables/index.ts";
import { generateId } from "../workspace/rows.ts";
import { getBotIds, requireUser } from "../workspace/users.ts";

const MAX_STACKED_MODALS = 3;

export type View = typeof views.$inferSelect;
type Definition = Pick<View, "view" | "external_id" | "hash">;

const viewArgument = objectArgument("The view: its `type`, `blocks`, and for a modal its `title`");
const hashArgument = optionalStringArgument("The `hash` last seen, to refuse a view that has changed since");

const modalArguments = {
  view: viewArgument,
  trigger_id: optionalStringArgument("From an interaction, for its user. With any other text the modal is for no user"),
  interactivity_pointer: optionalStringArgument("In place of `trigger_id`"),
};

/** Validates a view and returns its columns. `current` is the view that it replaces, if any. */
function readView(context: SlackContext, view: JsonObject, type: View["type"], current?: View): Definition {
  checkBlockKit("view", view, "invalid_arguments");
  if (view.type !== type)
    throwSlackErrorWithMessage("invalid_arguments", `view.type is "${view.type}"; expected "${type}"`);
  const external_id = (view.external_id as string | undefined) || null;
  const duplicate = external_id && context.store.get(views, { external_id, is_open: true });
  if (duplicate && duplicate.view_id !== current?.view_id) throwSlackError("duplicate_external_id");
  return { view, external_id, hash: `${Math.floor(context.now / 1000)}.${context.ids.string("abcdef0123456789", 8)}` };
}

function insertView(context: SlackContext, type: View["type"], view: JsonObject, columns: Partial<View>): JsonObject {
  const view_id = generateId(context.ids, "V");
  const row = {
    view_id,
    type,
    owner_id: context.caller.id,
    root_view_id: view_id,
    ...readView(context, view, type),
    ...columns,
  };
  return { view: serializeView(context, context.store.insert(views, row)) };
}

export function replaceView(
  context: SlackContext,
  current: View,
  args: { view: JsonObject; hash?: string },
): JsonObject {
  if (args.hash && args.hash !== current.hash) throwSlackError("hash_conflict");
  const definition = readView(context, args.view, current.type, current);
  context.store.update(views, { view_id: current.view_id }, definition);
  return { view: serializeView(context, { ...current, ...definition }) };
}

/** Uses up a trigger, and returns its user. Returns null for text that no interaction has issued. */
function exchangeTrigger(
  { store }: SlackContext,
  args: { trigger_id?: string; interactivity_pointer?: string },
): string | null {
  const trigger_id = args.trigger_id || args.interactivity_pointer || throwSlackError("invalid_trigger_id");
  const interaction = store.get(interactions, { trigger_id });
  if (!interaction) return null;
  if (interaction.is_exchanged) throwSlackError("exchanged_trigger_id");
  store.update(interactions, { trigger_id }, { is_exchanged: true });
  return interaction.user_id;
}

export function findTopModal({ store }: SlackContext, match: Partial<View>): View | undefined {
  const stack = store.all(views, { ...match, type: "modal", is_open: true });
  return stack.find(({ view_id }) => !stack.some((other) => other.previous_view_id === view_id));
}

export function pushModal(context: SlackContext, user_id: string | null, view: JsonObject): JsonObject {
  const { root_view_id, view_id } =
    findTopModal(context, { user_id, owner_id: context.caller.id }) ?? throwSlackError("not_found");
  const stackSize = context.store.count(views, { user_id, root_view_id, is_open: true });
  if (stackSize >= MAX_STACKED_MODALS) throwSlackError("push_limit_reached");
  return insertView(context, "modal", view, { user_id, root_view_id, previous_view_id: view_id });
}

export function serializeView({ caller }: SlackContext, row: View): JsonObject {
  return {
    id: row.view_id,
    team_id: caller.teamId,
    private_metadata: "",
    callback_id: "",
    external_id: "",
    close: null,
    submit: null,
    clear_on_close: false,
    notify_on_close: false,
    ...row.view,
    blocks: addBlockIds(row.view.blocks, row.view_id),
    state: { values: {} },
    hash: row.hash,
    root_view_id: row.root_view_id,
    previous_view_id: row.previous_view_id,
    ...getBotIds(row.owner_id),
  };
}

export const viewMethods: Method[] = [
  defineWriteMethod({
    name: "views.open",
    description: "Opens a modal, in place of any that the caller has open for that user.",
    args: modalArguments,
    run(context, args) {
      const user_id = exchangeTrigger(context, args);
      const openModals = { user_id, owner_id: context.caller.id, type: "modal", is_open: true } as const;
      context.store.update(views, openModals, { is_open: false });
      return insertView(context, "modal", args.view, { user_id });
    },
  }),

  defineWriteMethod({
    name: "views.push",
    description: "Puts a modal on top of the open one.",
    args: modalArguments,
    run: (context, args) => pushModal(context, exchangeTrigger(context, args), args.view),
  }),

  defineWriteMethod({
    name: "views.update",
    description: "Replaces an open view.",
    args: {
      view: viewArgument,
      view_id: optionalStringArgument("The view's id"),
      external_id: optionalStringArgument("In place of `view_id`"),
      hash: hashArgument,
    },
    run(context, { view_id, external_id, ...args }) {
      if (!view_id && !external_id)
        throwSlackErrorWithMessage("invalid_arguments", "missing required field: view_id or external_id");
      const key = view_id ? { view_id } : { external_id };
      const current =
        context.store.get(views, { ...key, owner_id: context.caller.id, is_open: true }) ??
        throwSlackError("not_found");
      return replaceView(context, current, args);
    },
  }),

  defineWriteMethod({
    name: "views.publish",
    description: "Sets the Home tab that a user sees of the caller's app.",
    args: {
      user_id: stringArgument("Whose Home tab"),
      view: viewArgument,
      hash: hashArgument,
      interactivity_pointer: optionalStringArgument("The `trigger_id` of an interaction, which this uses up"),
    },
    run(context, args) {
      const { user_id } = requireUser(context, args.user_id);
      if (args.interactivity_pointer) exchangeTrigger(context, args);
      const current = context.store.get(views, { user_id, owner_id: context.caller.id, type: "home" });
      return current ? replaceView(context, current, args) : insertView(context, "home", args.view, { user_id });
    },
  }),
];

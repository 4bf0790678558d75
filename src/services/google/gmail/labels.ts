import { z } from "zod";
import { createGoogleError } from "../common/errors.ts";
import { getChangedColumns } from "../common/patch.ts";
import { createResourceSchema } from "../common/schemas.ts";
import { createArgumentError, defineOperation, type GmailContext, requireRow } from "./context.ts";
import { changeLabels, getMessage } from "./mailbox.ts";
import { compareNewestFirst, searchMailbox } from "./search.ts";
import type { MessageDocument } from "./search-operators.ts";
import { HIDDEN_LABEL_IDS, SYSTEM_LABEL_IDS } from "./system-labels.ts";
import { filters, type Label, labels } from "./tables.ts";

const LABELS = "/users/:userId/labels";
const LABEL = `${LABELS}/:id` as const;
const MAX_LABELS = 10_000;

const colorSchema = z.string().regex(/^#[0-9a-f]{6}$/i, "expected a color such as #4a86e8");

const labelSchema = createResourceSchema({
  name: z.string().trim().max(225),
  labelListVisibility: z.enum(labels.label_list_visibility.enumValues),
  messageListVisibility: z.enum(labels.message_list_visibility.enumValues),
  color: z.object({ textColor: colorSchema, backgroundColor: colorSchema }),
});

type LabelBody = z.output<typeof labelSchema>;

function serializeSystemLabel(id: string): object {
  const visibility = HIDDEN_LABEL_IDS.includes(id) && {
    messageListVisibility: "hide",
    labelListVisibility: "labelHide",
  };
  return { id, name: id, ...visibility, type: "system" };
}

/** `create` and `update` omit `type`. */
function serializeLabel(label: Label, type?: "user"): object {
  const { id, name, text_color: textColor, background_color: backgroundColor } = label;
  return {
    id,
    name,
    messageListVisibility: label.message_list_visibility,
    labelListVisibility: label.label_list_visibility,
    type,
    color: textColor && backgroundColor ? { textColor, backgroundColor } : undefined,
  };
}

export const countThreads = (messages: MessageDocument[]): number =>
  new Set(messages.map(({ thread_id }) => thread_id)).size;

function countMessages(context: GmailContext, id: string): object {
  const includesDiscarded = id === "TRASH" || id === "SPAM";
  const all = searchMailbox(
    context,
    (message) => message.label_ids.includes(id) && message.is_discarded === includesDiscarded,
  );
  const unread = all.filter(({ label_ids }) => label_ids.includes("UNREAD"));
  return {
    messagesTotal: all.length,
    messagesUnread: unread.length,
    threadsTotal: countThreads(all),
    threadsUnread: countThreads(unread),
  };
}

function getUserLabel({ store, user }: GmailContext, id: string): Label {
  if (SYSTEM_LABEL_IDS.includes(id)) throw createArgumentError(`The system label ${id} cannot be changed or deleted`);
  return requireRow(store.get(labels, { user_id: user.id, id }));
}

/** Returns the label `id` with the fields of `body`, and those of `base` or their defaults where `body` has none. */
function buildLabel({ store, user }: GmailContext, id: string, body: LabelBody, base?: Label): Label {
  const name = body.name ?? base?.name;
  if (!name || [...SYSTEM_LABEL_IDS, "DRAFTS", "CHATS"].includes(name.toUpperCase())) {
    throw createArgumentError("Invalid label name");
  }
  const isTaken = (label: Label): boolean => label.id !== id && label.name.toLowerCase() === name.toLowerCase();
  if (store.all(labels, { user_id: user.id }).some(isTaken)) {
    throw createGoogleError(409, "aborted", "Label name exists or conflicts", { status: "ABORTED" });
  }
  const colorBase = body.color === undefined ? base : undefined;
  return {
    user_id: user.id,
    id,
    name,
    label_list_visibility: body.labelListVisibility ?? base?.label_list_visibility ?? "labelShow",
    message_list_visibility: body.messageListVisibility ?? base?.message_list_visibility ?? "show",
    text_color: body.color?.textColor ?? colorBase?.text_color ?? null,
    background_color: body.color?.backgroundColor ?? colorBase?.background_color ?? null,
  };
}

function updateLabel(context: GmailContext, id: string, body: LabelBody, isPatch: boolean): Label {
  const previous = getUserLabel(context, id);
  const label = buildLabel(context, id, body, isPatch ? previous : undefined);
  context.store.update(labels, { user_id: label.user_id, id }, getChangedColumns(previous, label));
  return label;
}

export const labelOperations = [
  defineOperation({
    name: "labels.list",
    description: "Lists the system labels and the user's labels.",
    method: "GET",
    path: LABELS,
    run: ({ store, user }) => ({
      labels: [
        ...SYSTEM_LABEL_IDS.map(serializeSystemLabel),
        ...store.all(labels, { user_id: user.id }).map((label) => serializeLabel(label, "user")),
      ],
    }),
  }),
  defineOperation({
    name: "labels.get",
    description: "Gets a label, with its counts of messages and threads.",
    method: "GET",
    path: LABEL,
    run: (context, { params: { id } }) => ({
      ...(SYSTEM_LABEL_IDS.includes(id) ? serializeSystemLabel(id) : serializeLabel(getUserLabel(context, id), "user")),
      ...countMessages(context, id),
    }),
  }),
  defineOperation({
    name: "labels.create",
    description: "Creates a label.",
    method: "POST",
    path: LABELS,
    body: labelSchema,
    run(context, { body }) {
      const ids = new Set(context.store.all(labels, { user_id: context.user.id }).map(({ id }) => id));
      if (ids.size >= MAX_LABELS) throw createArgumentError(`A mailbox has at most ${MAX_LABELS} labels`);
      // A random number, because a count would reuse the id of a deleted label.
      let id: string;
      do id = `Label_${context.ids.digits(6)}`;
      while (ids.has(id));
      return serializeLabel(context.store.insert(labels, buildLabel(context, id, body)));
    },
  }),
  defineOperation({
    name: "labels.update",
    description: "Replaces a label's name, visibility and color.",
    method: "PUT",
    path: LABEL,
    body: labelSchema,
    run: (context, { params, body }) => serializeLabel(updateLabel(context, params.id, body, false)),
  }),
  defineOperation({
    name: "labels.patch",
    description: "Changes the given fields of a label.",
    method: "PATCH",
    path: LABEL,
    body: labelSchema,
    run: (context, { params: { id }, body }) => ({
      ...serializeLabel(updateLabel(context, id, body, true), "user"),
      ...countMessages(context, id),
    }),
  }),
  defineOperation({
    name: "labels.delete",
    description: "Deletes a label, and removes it from its messages.",
    method: "DELETE",
    path: LABEL,
    run(context, { params }) {
      const { store } = context;
      const { user_id, id } = getUserLabel(context, params.id);
      for (const message of searchMailbox(context, ({ label_ids }) => label_ids.includes(id)).sort(
        compareNewestFirst,
      )) {
        changeLabels(context, getMessage(context, message.id), { removeLabelIds: [id] });
      }
      for (const filter of store.all(filters, { user_id }).filter((row) => row.add_label_ids.includes(id))) {
        store.update(
          filters,
          { id: filter.id },
          { add_label_ids: filter.add_label_ids.filter((other) => other !== id) },
        );
      }
      store.delete(labels, { user_id, id });
    },
  }),
];

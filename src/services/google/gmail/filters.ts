import { z } from "zod";
import { joinQueries, type Query } from "../../../service-kit/search/index.ts";
import { isEqual } from "../common/patch.ts";
import { createResourceSchema } from "../common/schemas.ts";
import {
  createArgumentError,
  createPreconditionError,
  defineOperation,
  emailSchema,
  type MailboxContext,
  omitEmpty,
  requireRow,
} from "./context.ts";
import { checkForwardingAddress } from "./forwarding.ts";
import { changeLabels, checkLabelChange, labelChangeShape } from "./mailbox.ts";
import { parseSearch, searchMailbox } from "./search.ts";
import { type Filter, filters, type Message } from "./tables.ts";

const FILTERS = "/users/:userId/settings/filters";
const MAX_FILTERS = 1000;

const textSchema = z.string().max(1500);

const filterSchema = createResourceSchema({
  criteria: createResourceSchema({
    from: textSchema,
    to: textSchema,
    subject: textSchema,
    query: textSchema,
    negatedQuery: textSchema,
    hasAttachment: z.boolean(),
    excludeChats: z.boolean(),
    size: z.int().min(0),
    sizeComparison: z.enum(["unspecified", "smaller", "larger"]),
  }),
  action: z.object({ ...labelChangeShape, forward: emailSchema.nullish() }),
});

/** Returns the criteria of `filter`, each as the search that it stands for. */
function listCriteria(filter: Filter): Query[] {
  const searches = [
    filter.from && `from:(${filter.from})`,
    filter.to && `to:(${filter.to})`,
    filter.subject && `subject:(${filter.subject})`,
    filter.query,
    filter.negated_query && `-{${filter.negated_query}}`,
    filter.has_attachment && "has:attachment",
    filter.size_comparison && `${filter.size_comparison}:${filter.size ?? 0}`,
  ];
  return searches.flatMap((search) => (search ? [parseSearch(search)] : []));
}

const matchesFilter = (context: MailboxContext, filter: Filter, messageId?: string): boolean =>
  searchMailbox(context, ({ id }) => id === messageId, joinQueries("and", listCriteria(filter))).length > 0;

/** Applies the user's filters to a message that has just arrived. Returns it as it is afterwards. */
export function applyFilters(
  context: MailboxContext,
  message: Message,
): { message: Message; forwardAddresses: string[] } {
  const matching = context.store
    .all(filters, { user_id: context.user.id })
    .filter((filter) => matchesFilter(context, filter, message.id));
  return {
    message: changeLabels(context, message, {
      addLabelIds: matching.flatMap((filter) => filter.add_label_ids),
      removeLabelIds: matching.flatMap((filter) => filter.remove_label_ids),
    }),
    forwardAddresses: matching.flatMap((filter) => filter.forward ?? []),
  };
}

function serializeFilter(filter: Filter): object {
  const criteria = {
    from: filter.from,
    to: filter.to,
    subject: filter.subject,
    query: filter.query,
    negatedQuery: filter.negated_query,
    hasAttachment: filter.has_attachment,
    excludeChats: filter.exclude_chats,
    size: filter.size,
    sizeComparison: filter.size_comparison,
  };
  return {
    id: filter.id,
    criteria: Object.fromEntries(Object.entries(criteria).filter(([, value]) => value)),
    action: {
      addLabelIds: omitEmpty(filter.add_label_ids),
      removeLabelIds: omitEmpty(filter.remove_label_ids),
      forward: filter.forward ?? undefined,
    },
  };
}

function createFilter(context: MailboxContext, { criteria, action }: z.output<typeof filterSchema>): Filter {
  const { store, user, ids } = context;
  const filter: Filter = {
    id: `ANe1Bm${ids.string("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 32)}`,
    user_id: user.id,
    from: criteria?.from || null,
    to: criteria?.to || null,
    subject: criteria?.subject || null,
    query: criteria?.query || null,
    negated_query: criteria?.negatedQuery || null,
    has_attachment: criteria?.hasAttachment ?? false,
    exclude_chats: criteria?.excludeChats ?? false,
    size: criteria?.size || null,
    size_comparison: criteria?.size ? (criteria.sizeComparison === "smaller" ? "smaller" : "larger") : null,
    add_label_ids: [...new Set(action?.addLabelIds)].sort(),
    remove_label_ids: [...new Set(action?.removeLabelIds)].sort(),
    forward: action?.forward ?? null,
  };
  if (listCriteria(filter).length === 0) throw createArgumentError("Filter doesn't have any criteria");
  // Rejects an invalid query now, not when mail arrives.
  matchesFilter(context, filter);
  const changesLabels = filter.add_label_ids.length + filter.remove_label_ids.length > 0;
  if (!action || (!changesLabels && !filter.forward)) throw createArgumentError("Filter doesn't have any actions");
  if (changesLabels) checkLabelChange(context, action);
  if (filter.forward) checkForwardingAddress(context, filter.forward);
  const others = store.all(filters, { user_id: user.id });
  if (others.length >= MAX_FILTERS) throw createPreconditionError(`A mailbox has at most ${MAX_FILTERS} filters`);
  if (others.some((other) => isEqual({ ...other, id: filter.id }, filter))) {
    throw createPreconditionError("Filter already exists");
  }
  return store.insert(filters, filter);
}

const getFilter = ({ store, user }: MailboxContext, id: string): Filter =>
  requireRow(store.get(filters, { id, user_id: user.id }));

export const filterOperations = [
  defineOperation({
    name: "settings.filters.list",
    description: "Lists the filters.",
    method: "GET",
    path: FILTERS,
    run: ({ store, user }) => ({ filter: omitEmpty(store.all(filters, { user_id: user.id }).map(serializeFilter)) }),
  }),
  defineOperation({
    name: "settings.filters.get",
    description: "Gets a filter.",
    method: "GET",
    path: `${FILTERS}/:id`,
    run: (context, { params }) => serializeFilter(getFilter(context, params.id)),
  }),
  defineOperation({
    name: "settings.filters.create",
    description: "Creates a filter. It applies to mail that arrives later, not to existing messages.",
    method: "POST",
    path: FILTERS,
    body: filterSchema,
    run: (context, { body }) => serializeFilter(createFilter(context, body)),
  }),
  defineOperation({
    name: "settings.filters.delete",
    description: "Deletes a filter.",
    method: "DELETE",
    path: `${FILTERS}/:id`,
    run: (context, { params }) => void context.store.delete(filters, { id: getFilter(context, params.id).id }),
  }),
];

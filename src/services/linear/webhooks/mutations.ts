import type { LinearContext } from "../context.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import { type Rule, requireMaxLength, requireText, toPatch, toValues } from "../mutations/inputs.ts";
import { deleteRow, insertRow, type Mutation, updateRow } from "../mutations/rows.ts";
import { requireRow } from "../sql/find.ts";
import { users } from "../tables/index.ts";
import { Webhook, webhooks } from "./model.ts";
import { RESOURCE_TYPES } from "./resource-types.ts";

const MAX_WEBHOOKS = 50;
const SECRET_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

const RULES: Record<string, Rule> = {
  url: (value: string) =>
    /^https:\/\//i.test(value) && URL.canParse(value) ? requireMaxLength(2000)(value as never) : "must be an HTTPS URL",
  label: requireMaxLength(255),
  secret: requireText(1000),
  resourceTypes: (values: string[]) =>
    (values.length === 0 || values.some((value) => !RESOURCE_TYPES.includes(value))) &&
    `must be a non-empty list of: ${RESOURCE_TYPES.join(", ")}`,
};

const generateSecret = ({ service }: LinearContext): string => `lin_wh_${service.ids.string(SECRET_ALPHABET, 44)}`;

const requireWebhookId = (context: LinearContext, id: string): string => requireRow(context, Webhook, id).id;

export const webhookMutations: Record<string, Mutation> = {
  webhookCreate(context, { input }) {
    if (context.store.get(users, { id: context.userId })?.guest) context.requireAdmin("create webhooks");
    const values = toValues(context, Webhook, input, RULES);
    if (Boolean(values.teamId) === Boolean(values.allPublicTeams))
      throw createArgumentError("teamId", "or allPublicTeams must be given, and only one");
    if (context.store.count(webhooks) >= MAX_WEBHOOKS)
      throw createInputError("too many webhooks", `A workspace has at most ${MAX_WEBHOOKS} webhooks.`);
    return insertRow(context, Webhook, { ...values, secret: values.secret ?? generateSecret(context) }).id;
  },
  webhookUpdate: (context, { id, input }) =>
    updateRow(context, Webhook, requireWebhookId(context, id), toPatch(context, Webhook, input, RULES)),
  webhookRotateSecret(context, { id }) {
    const secret = generateSecret(context);
    updateRow(context, Webhook, requireWebhookId(context, id), { secret });
    return { secret };
  },
  webhookDelete: (context, { id }) => deleteRow(context, Webhook, requireWebhookId(context, id)),
};

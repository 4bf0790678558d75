import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { isRoot } from "../access.ts";
import { type BoxContext, defineOperation, generateId, NO_CONTENT, requireRow, updateRow } from "../context.ts";
import { createInvalidError, createNotFoundError } from "../errors.ts";
import { id, markerQuery } from "../inputs.ts";
import { requireItem } from "../items.ts";
import { selectMarkerPage } from "../paging.ts";
import { columnFields, Resource, timeFields, userField } from "../serializers/fields.ts";
import { TARGET_TYPES, type Webhook, webhooks } from "./tables.ts";

const MAX_WEBHOOKS_PER_USER = 1000;

const TRIGGERS = Object.entries({
  FILE: "UPLOADED PREVIEWED DOWNLOADED TRASHED DELETED RESTORED COPIED MOVED LOCKED UNLOCKED RENAMED",
  FOLDER: "CREATED RENAMED DOWNLOADED RESTORED DELETED COPIED MOVED TRASHED",
  COMMENT: "CREATED UPDATED DELETED",
  TASK_ASSIGNMENT: "CREATED UPDATED",
  METADATA_INSTANCE: "CREATED UPDATED DELETED",
  COLLABORATION: "CREATED ACCEPTED REJECTED REMOVED UPDATED",
  SHARED_LINK: "CREATED UPDATED DELETED",
  WEBHOOK: "DELETED",
  SIGN_REQUEST:
    "COMPLETED DECLINED EXPIRED SIGNER_EMAIL_BOUNCED SIGN_SIGNER_SIGNED SIGN_DOCUMENT_CREATED SIGN_ERROR_FINALIZING",
}).flatMap(([subject, actions]) => actions.split(" ").map((action) => `${subject}.${action}`));

const webhookResource = new Resource<Webhook>({
  mini: {
    ...columnFields("id", "type"),
    target:
      () =>
      ({ target_id, target_type }) => ({ id: target_id, type: target_type }),
  },
  standard: {
    created_by: userField("created_by_id"),
    ...timeFields("created_at"),
    ...columnFields("address", "triggers"),
  },
});

const webhookFields = z.object({
  target: z.object({ id, type: z.enum(TARGET_TYPES) }).describe("A folder's webhook covers its descendants too"),
  address: z.url({ protocol: /^https$/, error: "expected an HTTPS URL" }).max(2000),
  triggers: z.array(z.enum(TRIGGERS)).min(1).max(TRIGGERS.length),
});

/** A user has at most one webhook on an item. */
function readTarget(
  context: BoxContext,
  target: z.output<typeof webhookFields>["target"],
  webhookId?: string,
): Pick<Webhook, "target_id" | "target_type"> {
  const item = requireItem(context, target.type, target.id, "preview");
  if (isRoot(item)) throw new ServiceError(403, "forbidden", "A webhook cannot be created on the root folder");
  const columns = { target_id: item.id, target_type: target.type };
  const existing = context.store.get(webhooks, { ...columns, created_by_id: context.user.id });
  if (existing && existing.id !== webhookId)
    throw new ServiceError(409, "conflict", `Webhook:${existing.id} already exists on the specified target.`);
  return columns;
}

function requireWebhook(context: BoxContext, webhookId: string): Webhook {
  const webhook = requireRow(context, webhooks, "webhook", webhookId);
  if (webhook.created_by_id !== context.user.id) throw createNotFoundError("webhook", webhookId);
  return webhook;
}

export const webhookOperations = [
  defineOperation({
    name: "webhooks.list",
    description: "List the user's webhooks",
    method: "GET",
    path: "/webhooks",
    query: markerQuery,
    run(context, { query }) {
      const source = { table: webhooks, where: "created_by_id = ?", values: [context.user.id], sortKey: "id" };
      const { rows, envelope } = selectMarkerPage(context, [source], query);
      return createJsonResponse({ ...envelope, entries: webhookResource.serializeAsRequested(context, rows, "mini") });
    },
  }),
  defineOperation({
    name: "webhooks.create",
    description: "Create a webhook, which sends the events of a file or folder to a URL",
    method: "POST",
    path: "/webhooks",
    body: webhookFields,
    run(context, { body: { target, ...fields } }) {
      const created_by_id = context.user.id;
      if (context.store.count(webhooks, { created_by_id }) >= MAX_WEBHOOKS_PER_USER)
        throw createInvalidError("target", `A user has at most ${MAX_WEBHOOKS_PER_USER} webhooks`);
      const webhook = context.store.insert(webhooks, {
        id: generateId(context, webhooks, 10),
        ...readTarget(context, target),
        ...fields,
        created_by_id,
        created_at: context.timestamp,
      });
      return webhookResource.createResponse(context, webhook, 201);
    },
  }),
  defineOperation({
    name: "webhooks.get",
    description: "Get a webhook",
    method: "GET",
    path: "/webhooks/:webhook_id",
    run: (context, { params }) => webhookResource.createResponse(context, requireWebhook(context, params.webhook_id)),
  }),
  defineOperation({
    name: "webhooks.update",
    description: "Change a webhook's target, address or triggers",
    method: "PUT",
    path: "/webhooks/:webhook_id",
    body: webhookFields.partial(),
    run(context, { params, body: { target, ...fields } }) {
      const webhook = requireWebhook(context, params.webhook_id);
      const patch = { ...(target && readTarget(context, target, webhook.id)), ...fields };
      return webhookResource.createResponse(context, updateRow(context, webhooks, webhook, patch));
    },
  }),
  defineOperation({
    name: "webhooks.delete",
    description: "Delete a webhook",
    method: "DELETE",
    path: "/webhooks/:webhook_id",
    run(context, { params }) {
      context.store.delete(webhooks, { id: requireWebhook(context, params.webhook_id).id });
      return NO_CONTENT;
    },
  }),
];

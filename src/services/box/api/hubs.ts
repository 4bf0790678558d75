import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createJsonResponse, type ServiceResponse } from "../../../service-kit/service.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import type { SqlValue } from "../../../service-kit/values.ts";
import { canSeeAll, filterVisible, hasAbility } from "../access.ts";
import {
  type BoxContext,
  defineOperation,
  generateId,
  NO_CONTENT,
  requireAdmin,
  requireRow,
  updateRow,
} from "../context.ts";
import { createAccessDeniedError, createNotFoundError } from "../errors.ts";
import { direction, fieldsQuery, id, markerQuery, unsupportedField } from "../inputs.ts";
import { isActive, loadItems, requireItem } from "../items.ts";
import { BOX_LIMITS } from "../limits.ts";
import { selectMarkerPage } from "../paging.ts";
import { columnFields, defaultedFields, Resource, timeFields, userField } from "../serializers/fields.ts";
import { HUB_COPY_ACCESS, type Hub, type HubItem, hubItems, hubs } from "../tables/activity.ts";
import { ITEM_TYPES, type Item } from "../tables/items.ts";

const resource = new Resource<Hub>({
  mini: columnFields("type", "id"),
  standard: {
    ...defaultedFields({ title: "", description: "" }),
    ...timeFields("created_at", "updated_at"),
    created_by: userField("created_by_id"),
    updated_by: userField("updated_by_id"),
    ...columnFields(
      "view_count",
      "is_ai_enabled",
      "is_collaboration_restricted_to_enterprise",
      "can_non_owners_invite",
      "can_shared_link_be_created",
      "can_public_shared_link_be_created",
      "copy_hub_access",
    ),
  },
});

const textFields = z.object({
  title: z.string().min(1).max(BOX_LIMITS.hubTitleCharacters),
  description: z.string().max(BOX_LIMITS.hubDescriptionCharacters).optional(),
});

const changes = textFields
  .extend({
    is_ai_enabled: z.boolean(),
    is_collaboration_restricted_to_enterprise: z.boolean(),
    can_non_owners_invite: z.boolean(),
    can_shared_link_be_created: z.boolean(),
    can_public_shared_link_be_created: z.boolean(),
    copy_hub_access: z.enum(HUB_COPY_ACCESS),
  })
  .partial();

const SORT_KEYS = {
  relevance: "created_at",
  name: "lower(coalesce(title, ''))",
  updated_at: "updated_at",
  last_accessed_at: "updated_at",
  view_count: "view_count",
};

const listQuery = markerQuery.extend({
  query: z.string().max(1000).optional().describe("Words that the title or the description must have"),
  scope: z.enum(["all", "editable", "view_only"]).optional(),
  sort: z.enum(Object.keys(SORT_KEYS) as (keyof typeof SORT_KEYS)[]).optional(),
  direction,
});

function listHubs(context: BoxContext, query: z.output<typeof listQuery>): ServiceResponse {
  const { scope = "all", sort = "relevance" } = query;
  const text = "lower(coalesce(title, '') || ' ' || coalesce(description, ''))";
  const where = `NOT EXISTS (SELECT 1 FROM json_each(?) j WHERE NOT instr(${text}, lower(j.value)))
    AND iif(? OR created_by_id IS ?, 'view_only', 'editable') != ?`;
  const words = query.query?.split(/\s+/).filter(Boolean) ?? [];
  const values: SqlValue[] = [JSON.stringify(words), Number(canSeeAll(context)), context.user.id, scope];
  return resource.createPageResponse(
    context,
    selectMarkerPage(context, [{ table: hubs, where, values, sortKey: SORT_KEYS[sort] }], query),
  );
}

function requireEditableHub(context: BoxContext, hubId: string): Hub {
  const hub = requireRow(context, hubs, "hub", hubId);
  if (hub.created_by_id !== context.user.id && !canSeeAll(context)) throw createAccessDeniedError();
  return hub;
}

function insertHub(context: BoxContext, values: Partial<Hub>): Hub {
  return context.store.insert(hubs, {
    ...values,
    id: generateId(context, hubs, 12),
    view_count: 0,
    created_by_id: context.user.id,
    updated_by_id: context.user.id,
    created_at: context.timestamp,
    updated_at: context.timestamp,
  });
}

function addItem(context: BoxContext, hub: Hub, item: Item): void {
  const key = { hub_id: hub.id, item_id: item.id, item_type: item.type };
  if (context.store.get(hubItems, key)) return;
  const sql = `SELECT max(position) AS last FROM ${getQuotedTableName(hubItems)} WHERE hub_id = ?`;
  context.store.insert(hubItems, {
    ...key,
    id: generateId(context, hubItems, 12),
    item_name: item.name,
    position: (context.store.query<{ last: number | null }>(sql, hub.id)[0]?.last ?? 0) + 1,
    added_by_id: context.user.id,
    added_at: context.timestamp,
  });
}

/** Loads the items of a hub's `entries`, except those that are trashed or hidden from the user. */
function loadVisibleItems(context: BoxContext, entries: HubItem[]): Item[] {
  const items = entries.map(loadItems(context, entries)).filter((item) => item !== undefined);
  return filterVisible(context, items.filter(isActive));
}

const itemOperation = z.object({
  action: z.enum(["add", "remove"]),
  item: z.object({ type: z.enum(ITEM_TYPES), id }),
  parent_id: unsupportedField,
});

/** Returns the operation's own status, since a failure does not affect the other operations. */
function runItemOperation(
  context: BoxContext,
  hub: Hub,
  { action, item }: z.output<typeof itemOperation>,
): { status: number; error?: string } {
  try {
    if (action === "add") addItem(context, hub, requireItem(context, item.type, item.id));
    else {
      const entry = context.store.get(hubItems, { hub_id: hub.id, item_id: item.id, item_type: item.type });
      if (!entry) throw createNotFoundError("item", item.id);
      context.store.delete(hubItems, { id: entry.id });
    }
    return { status: 200 };
  } catch (error) {
    if (error instanceof ServiceError) return { status: error.status, error: error.message };
    throw error;
  }
}

export const hubOperations = [
  defineOperation({
    name: "hubs.list",
    description: "List or search the hubs",
    method: "GET",
    path: "/hubs",
    query: listQuery,
    run: (context, { query }) => listHubs(context, query),
  }),
  defineOperation({
    name: "hubs.list_enterprise",
    description: "List or search all of the enterprise's hubs, as an admin",
    method: "GET",
    path: "/enterprise_hubs",
    query: listQuery.omit({ scope: true }),
    run(context, { query }) {
      requireAdmin(context);
      return listHubs(context, query);
    },
  }),
  defineOperation({
    name: "hubs.create",
    description: "Create a hub",
    method: "POST",
    path: "/hubs",
    body: textFields,
    run: (context, { body }) => resource.createResponse(context, insertHub(context, body), 201),
  }),
  defineOperation({
    name: "hubs.get",
    description: "Get a hub",
    method: "GET",
    path: "/hubs/:hub_id",
    query: fieldsQuery,
    run: (context, { params }) => resource.createResponse(context, requireRow(context, hubs, "hub", params.hub_id)),
  }),
  defineOperation({
    name: "hubs.update",
    description: "Change a hub's title, description or settings",
    method: "PUT",
    path: "/hubs/:hub_id",
    body: changes,
    run(context, { params, body }) {
      const patch = { ...body, updated_at: context.timestamp, updated_by_id: context.user.id };
      return resource.createResponse(
        context,
        updateRow(context, hubs, requireEditableHub(context, params.hub_id), patch),
      );
    },
  }),
  defineOperation({
    name: "hubs.copy",
    description: "Copy a hub",
    method: "POST",
    path: "/hubs/:hub_id/copy",
    body: textFields.extend({ include_items: z.boolean().describe("Copy the items that the user can edit") }).partial(),
    run(context, { params, body: { include_items, ...body } }) {
      const original = requireRow(context, hubs, "hub", params.hub_id);
      if (original.copy_hub_access === "none") throw createAccessDeniedError();
      const copy = insertHub(context, { ...original, ...body });
      const entries = include_items
        ? context.store.select(hubItems, "WHERE hub_id = ? ORDER BY position, id", original.id)
        : [];
      for (const item of loadVisibleItems(context, entries))
        if (hasAbility(context, "edit", item)) addItem(context, copy, item);
      return resource.createResponse(context, copy, 201);
    },
  }),
  defineOperation({
    name: "hubs.delete",
    description: "Delete a hub. The files and folders in it stay where they are",
    method: "DELETE",
    path: "/hubs/:hub_id",
    run(context, { params }) {
      const { id } = requireEditableHub(context, params.hub_id);
      context.store.delete(hubItems, { hub_id: id });
      context.store.delete(hubs, { id });
      return NO_CONTENT;
    },
  }),
  defineOperation({
    name: "hubs.list_items",
    description: "List the items in a hub",
    method: "GET",
    path: "/hub_items",
    query: markerQuery.omit({ fields: true }).extend({ hub_id: z.string() }),
    unsupported: ["parent_id"],
    run(context, { query }) {
      const values = [requireRow(context, hubs, "hub", query.hub_id).id];
      const page = selectMarkerPage(
        context,
        [{ table: hubItems, where: "hub_id = ?", values, sortKey: "position" }],
        query,
      );
      return createJsonResponse({
        ...page.envelope,
        entries: loadVisibleItems(context, page.rows).map(({ type, id, name }) => ({ type, id, name })),
      });
    },
  }),
  defineOperation({
    name: "hubs.manage_items",
    description: "Add items to a hub, or remove them. The response has a status for each operation",
    method: "POST",
    path: "/hubs/:hub_id/manage_items",
    body: z.object({ operations: z.array(itemOperation).max(BOX_LIMITS.pageSize) }),
    run(context, { params, body }) {
      const hub = requireEditableHub(context, params.hub_id);
      return createJsonResponse(
        { operations: body.operations.map((step) => ({ ...step, ...runItemOperation(context, hub, step) })) },
        207,
      );
    },
  }),
];

import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import type { Operation } from "../../../service-kit/operation.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { canSeeAll, requireAbility } from "../access.ts";
import { type BoxContext, defineOperation, NO_CONTENT } from "../context.ts";
import { fieldsQuery, offsetOrMarkerQuery, reference } from "../inputs.ts";
import { checkNameAvailable, checkPrecondition, isActive, requireItemInAnyState, requireParent } from "../items.ts";
import { createItemResponse, listItems, type Selection, sorting } from "../listing.ts";
import { folders, ITEM_TYPES, type Item, type ItemType, ROOT_ID } from "../tables/items.ts";
import { purgeItem, restoreItem } from "../tree.ts";

/** Returns an item that was trashed directly. An item inside a trashed folder is restored only with that folder. */
function requireTrashedItem(context: BoxContext, type: ItemType, params: unknown): Item {
  const item = requireItemInAnyState(context, type, (params as Record<string, string>)[`${type}_id`] ?? "");
  if (item.item_status !== "trashed") throw new ServiceError(404, "not_trashed", "Item is not trashed");
  requireAbility(context, "edit", item);
  return item;
}

/** A user's trash contains the items that they own or deleted. */
export function selectTrash(context: BoxContext): Selection {
  if (canSeeAll(context)) return () => ["item_status = 'trashed'"];
  return () => ["item_status = 'trashed' AND ? IN (owned_by_id, modified_by_id)", context.user.id];
}

function defineTrashOperations(type: ItemType): Operation<BoxContext>[] {
  const noun = type.replace("_", " ");
  const path = `/${type}s/:${type}_id`;
  return [
    defineOperation({
      name: `${type}s.get_trashed`,
      description: `Get a ${noun} that is in the trash`,
      method: "GET",
      path: `${path}/trash`,
      query: fieldsQuery,
      run: (context, { params }) => createItemResponse(context, requireTrashedItem(context, type, params)),
    }),
    defineOperation({
      name: `${type}s.restore`,
      description: `Bring a ${noun} back from the trash`,
      method: "POST",
      path,
      query: fieldsQuery,
      body: z.object({
        name: z.string().optional().describe("A new name, for when the old one has been taken"),
        parent: reference.optional().describe("Where to put it if its own folder is gone"),
      }),
      run(context, { params, body }) {
        const item = requireTrashedItem(context, type, params);
        const originalParent = context.store.get(folders, { id: item.parent_id ?? ROOT_ID });
        const parentId =
          (originalParent && isActive(originalParent) ? originalParent.id : body.parent?.id) ??
          item.parent_id ??
          ROOT_ID;
        const parent = requireParent(context, parentId);
        checkNameAvailable(context, item, parent.id, body.name ?? item.name ?? "");
        // The shared link and upload address work again, but Box omits both here, and its SDKs reject a response with
        // them.
        const restored = {
          ...restoreItem(context, item, parent, body.name),
          shared_link: null,
          folder_upload_email: null,
        };
        return createItemResponse(context, restored, 201);
      },
    }),
    defineOperation({
      name: `${type}s.purge`,
      description: `Permanently delete a ${noun} that is in the trash`,
      method: "DELETE",
      path: `${path}/trash`,
      run(context, { params }) {
        const item = requireTrashedItem(context, type, params);
        checkPrecondition(context, item);
        purgeItem(context, item);
        return NO_CONTENT;
      },
    }),
  ];
}

export const trashOperations = [
  defineOperation({
    name: "trash.list",
    description: "List the items in the trash",
    method: "GET",
    path: "/folders/trash/items",
    query: offsetOrMarkerQuery.extend(sorting),
    run: (context, { query }) => createJsonResponse(listItems(context, selectTrash(context), query)),
  }),
  ...ITEM_TYPES.flatMap(defineTrashOperations),
];

import { z } from "zod";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { isRoot, requireAbility } from "../access.ts";
import { type BoxContext, defineOperation } from "../context.ts";
import { copyItem } from "../copies.ts";
import { createAccessDeniedError } from "../errors.ts";
import { recordEvent } from "../event-stream.ts";
import { booleanParameter, description, fieldsQuery, offsetOrMarkerQuery, offsetQuery, reference } from "../inputs.ts";
import { deleteItem, itemChanges, readItem, updateItem } from "../item-handlers.ts";
import { checkNameAvailable, insertItem, requireItem, requireParent } from "../items.ts";
import { createItemResponse, listItems, selectChildren, sorting } from "../listing.ts";
import type { Folder } from "../tables/items.ts";

const settings = {
  sync_state: z.enum(["synced", "not_synced", "partially_synced"]).optional(),
  folder_upload_email: z.object({ access: z.enum(["open", "collaborators"]).default("collaborators") }).nullish(),
};

function buildUploadEmail(
  context: BoxContext,
  { access }: { access: string },
  folder?: Folder,
): Folder["folder_upload_email"] {
  return { access, email: folder?.folder_upload_email?.email ?? `upload.${context.ids.digits(12)}@u.box.com` };
}

export const folderOperations = [
  defineOperation({
    name: "folders.create",
    description: "Create a folder. The root folder's id is 0",
    method: "POST",
    path: "/folders",
    query: fieldsQuery,
    body: z.object({ name: z.string(), parent: reference, description: description.optional(), ...settings }),
    run(context, { body: { parent: parentReference, folder_upload_email: email, ...values } }) {
      const parent = requireParent(context, parentReference.id);
      checkNameAvailable(context, { type: "folder" }, parent.id, values.name);
      const folder_upload_email = email && buildUploadEmail(context, email);
      const folder = insertItem(context, "folder", parent, { ...values, folder_upload_email });
      recordEvent(context, "create", folder);
      return createItemResponse(context, folder, 201);
    },
  }),
  defineOperation({
    name: "folders.get",
    description: "Get a folder, with its first 100 items. The root folder's id is 0",
    method: "GET",
    path: "/folders/:folder_id",
    query: offsetQuery.extend(sorting),
    run: (context, { params, query }) => readItem(context, requireItem(context, "folder", params.folder_id), query),
  }),
  defineOperation({
    name: "folders.list_items",
    description: "List the folders, files and web links in a folder. The root folder's id is 0",
    method: "GET",
    path: "/folders/:folder_id/items",
    query: offsetOrMarkerQuery.extend(sorting),
    run: (context, { params, query }) =>
      createJsonResponse(
        listItems(context, selectChildren(context, requireItem(context, "folder", params.folder_id)), query),
      ),
  }),
  defineOperation({
    name: "folders.update",
    description: "Rename, move, describe, tag, share or favourite a folder",
    method: "PUT",
    path: "/folders/:folder_id",
    query: fieldsQuery,
    body: itemChanges.extend({
      ...settings,
      can_non_owners_invite: z.boolean().optional(),
      can_non_owners_view_collaborators: z.boolean().optional(),
      is_collaboration_restricted_to_enterprise: z.boolean().optional(),
    }),
    run(context, { params, body }) {
      const folder = requireItem(context, "folder", params.folder_id);
      const { can_non_owners_invite, can_non_owners_view_collaborators, is_collaboration_restricted_to_enterprise } =
        body;
      const rules = {
        can_non_owners_invite,
        can_non_owners_view_collaborators,
        is_collaboration_restricted_to_enterprise,
      };
      if (Object.values(rules).some((rule) => rule !== undefined)) requireAbility(context, "manage", folder);
      const folder_upload_email =
        body.folder_upload_email && buildUploadEmail(context, body.folder_upload_email, folder);
      return updateItem(context, folder, body, { ...rules, sync_state: body.sync_state, folder_upload_email });
    },
  }),
  defineOperation({
    name: "folders.delete",
    description: "Move a folder to the trash",
    method: "DELETE",
    path: "/folders/:folder_id",
    query: z.object({ recursive: booleanParameter.describe("Needed for a folder that is not empty") }),
    run: (context, { params, query }) =>
      deleteItem(context, requireItem(context, "folder", params.folder_id), query.recursive),
  }),
  defineOperation({
    name: "folders.copy",
    description: "Copy a folder and everything in it",
    method: "POST",
    path: "/folders/:folder_id/copy",
    query: fieldsQuery,
    body: z.object({ parent: reference, name: z.string().optional() }),
    run(context, { params, body }) {
      const folder = requireItem(context, "folder", params.folder_id, "download");
      if (isRoot(folder)) throw createAccessDeniedError();
      return createItemResponse(context, copyItem(context, folder, body), 201);
    },
  }),
];

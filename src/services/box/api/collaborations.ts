import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import type { ServiceResponse } from "../../../service-kit/service.ts";
import { isRoot, requireAbility, UNEXPIRED } from "../access.ts";
import { getAncestorIds } from "../ancestry.ts";
import {
  type BoxContext,
  defineOperation,
  JSON_LIST,
  NO_CONTENT,
  requireAdmin,
  requireRow,
  updateRow,
} from "../context.ts";
import { fieldsQuery, id, instant, markerQuery, offsetQuery } from "../inputs.ts";
import { loadItems, requireItem } from "../items.ts";
import { type PageQuery, type Source, selectMarkerPage, selectOffsetPage } from "../paging.ts";
import { columnFields, type Field, Resource, timeFields, userField } from "../serializers/fields.ts";
import { serializeMiniItem } from "../serializers/items.ts";
import type { File, Folder } from "../tables/items.ts";
import { type Collaboration, collaborations, groups, ROLES } from "../tables/people.ts";
import {
  answerInvitation,
  checkExpiry,
  checkInvitation,
  grantee,
  insertCollaboration,
  isOwn,
  listGoverningFolders,
  recordCollaborationEvent,
  requireCollaboration,
  requireCollaborationControl,
  requireCollaborationItem,
  resolveGrantee,
  transferToCollaborator,
} from "./collaboration-rules.ts";
import { groupField } from "./groups.ts";

const accessibleBy: Field<Collaboration> = (context, rows) => {
  const readers = {
    user: userField("accessible_by_id", null)(context, rows),
    group: groupField("accessible_by_id")(context, rows),
  };
  return (row) => readers[row.accessible_by_type](row);
};

export const collaborationResource = new Resource<Collaboration>({
  mini: columnFields("type", "id"),
  standard: {
    item: (context, rows) => {
      const getItem = loadItems(context, rows);
      return (row) => {
        const item = row.status === "accepted" && getItem(row);
        return item ? serializeMiniItem(context, item) : null;
      };
    },
    accessible_by: accessibleBy,
    ...columnFields("invite_email", "role", "status", "is_access_only"),
    created_by: userField("created_by_id"),
    ...timeFields("created_at", "modified_at", "expires_at", "acknowledged_at"),
  },
  full: columnFields("can_view_path"),
});

const terms = { expires_at: instant.nullish(), can_view_path: z.boolean().optional() };

function selectActiveCollaborations(
  context: BoxContext,
  where: string,
  ...values: string[]
): Source<typeof collaborations>[] {
  const all = `status != 'rejected' AND ${UNEXPIRED} AND ${where}`;
  return [{ table: collaborations, where: all, values: [context.timestamp, ...values], sortKey: "created_at" }];
}

/** Lists the collaborations on `item` and those that it inherits from its ancestors. */
function listItemCollaborations(context: BoxContext, item: File | Folder, query: PageQuery): ServiceResponse {
  if (listGoverningFolders(context, item).some((folder) => folder.can_non_owners_view_collaborators === false)) {
    requireAbility(context, "manage", item);
  }
  const where = `(item_type = ? AND item_id = ? OR item_type = 'folder' AND item_id IN ${JSON_LIST})`;
  const sources = selectActiveCollaborations(context, where, item.type, item.id, JSON.stringify(getAncestorIds(item)));
  const { total_count } = selectOffsetPage(context, sources, { limit: 0 }).envelope;
  const { rows, envelope } = selectMarkerPage(context, sources, query);
  return collaborationResource.createPageResponse(context, { rows, envelope: { total_count, ...envelope } });
}

export const collaborationOperations = [
  defineOperation({
    name: "collaborations.create",
    description: "Share a file or a folder with a user or a group",
    method: "POST",
    path: "/collaborations",
    query: fieldsQuery,
    body: z.object({
      item: z.object({ type: z.enum(["file", "folder"]), id }),
      accessible_by: grantee,
      role: z.enum(ROLES),
      is_access_only: z.boolean().optional(),
      ...terms,
    }),
    run(context, { body: { item: target, accessible_by, ...values } }) {
      const item = requireItem(context, target.type, target.id);
      if (isRoot(item)) {
        throw new ServiceError(
          400,
          "collaborations_not_available_on_root_folder",
          "Root folder cannot be collaborated",
        );
      }
      const invited = resolveGrantee(context, accessible_by);
      checkInvitation(context, item, invited, values.role);
      checkExpiry(context, values.expires_at);
      const collaboration = insertCollaboration(context, {
        ...values,
        ...invited,
        item_id: item.id,
        item_type: item.type,
      });
      return collaborationResource.createResponse(context, collaboration, 201);
    },
  }),
  defineOperation({
    name: "collaborations.get",
    description: "Get a collaboration",
    method: "GET",
    path: "/collaborations/:collaboration_id",
    query: fieldsQuery,
    run: (context, { params }) =>
      collaborationResource.createResponse(context, requireCollaboration(context, params.collaboration_id)),
  }),
  defineOperation({
    name: "collaborations.update",
    description: "Change a collaborator's role, transfer ownership, or answer an invitation",
    method: "PUT",
    path: "/collaborations/:collaboration_id",
    query: fieldsQuery,
    body: z.object({
      role: z.enum([...ROLES, "owner"]).optional(),
      status: z.enum(["accepted", "rejected"]).optional(),
      ...terms,
    }),
    run(context, { params, body: { role, status, ...values } }) {
      const collaboration = requireCollaboration(context, params.collaboration_id);
      if (role === "owner") {
        transferToCollaborator(context, collaboration);
        return NO_CONTENT;
      }
      const keepsTerms = (role ?? collaboration.role) === collaboration.role && Object.keys(values).length === 0;
      if (!status || !keepsTerms) requireCollaborationControl(context, collaboration, role);
      // Otherwise an editor could extend their own `expires_at`.
      if (isOwn(context, collaboration) && Object.keys(values).length > 0) {
        requireAbility(context, "manage", requireCollaborationItem(context, collaboration));
      }
      checkExpiry(context, values.expires_at);
      if (role && role !== collaboration.role) recordCollaborationEvent(context, "change_role", collaboration);
      if (status === "accepted") recordCollaborationEvent(context, "add_collaborator", collaboration);
      const patch = {
        ...values,
        role,
        ...(status && answerInvitation(context, collaboration, status)),
        modified_at: context.timestamp,
      };
      return collaborationResource.createResponse(context, updateRow(context, collaborations, collaboration, patch));
    },
  }),
  defineOperation({
    name: "collaborations.delete",
    description: "Remove a collaborator",
    method: "DELETE",
    path: "/collaborations/:collaboration_id",
    run(context, { params }) {
      const collaboration = requireCollaboration(context, params.collaboration_id);
      if (!isOwn(context, collaboration)) requireCollaborationControl(context, collaboration);
      context.store.delete(collaborations, { id: collaboration.id });
      recordCollaborationEvent(context, "remove_collaborator", collaboration);
      return NO_CONTENT;
    },
  }),
  defineOperation({
    name: "collaborations.list_pending",
    description: "List the invitations that the acting user has not answered",
    method: "GET",
    path: "/collaborations",
    query: offsetQuery.extend({ status: z.literal("pending") }),
    run(context, { query }) {
      const where = `status = 'pending' AND accessible_by_type = 'user'
        AND (accessible_by_id = ? OR accessible_by_id IS NULL AND invite_email = ?)`;
      const sources = selectActiveCollaborations(
        context,
        where,
        context.user.id,
        context.user.login?.toLowerCase() ?? "",
      );
      return collaborationResource.createPageResponse(context, selectOffsetPage(context, sources, query));
    },
  }),
  defineOperation({
    name: "files.list_collaborations",
    description: "List who a file is shared with, directly or through its folders",
    method: "GET",
    path: "/files/:file_id/collaborations",
    query: markerQuery,
    run: (context, { params, query }) =>
      listItemCollaborations(context, requireItem(context, "file", params.file_id, "comment"), query),
  }),
  defineOperation({
    name: "folders.list_collaborations",
    description: "List who a folder is shared with, directly or through the folders above it",
    method: "GET",
    path: "/folders/:folder_id/collaborations",
    query: markerQuery,
    run: (context, { params, query }) =>
      listItemCollaborations(context, requireItem(context, "folder", params.folder_id, "preview"), query),
  }),
  defineOperation({
    name: "groups.list_collaborations",
    description: "List what is shared with a group, as an admin",
    method: "GET",
    path: "/groups/:group_id/collaborations",
    query: offsetQuery,
    run(context, { params, query }) {
      requireAdmin(context);
      const { id } = requireRow(context, groups, "group", params.group_id);
      const sources = selectActiveCollaborations(context, "accessible_by_type = 'group' AND accessible_by_id = ?", id);
      return collaborationResource.createPageResponse(context, selectOffsetPage(context, sources, query));
    },
  }),
];

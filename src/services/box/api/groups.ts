import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import type { ServiceResponse } from "../../../service-kit/service.ts";
import {
  type BoxContext,
  defineOperation,
  generateId,
  loadRowsByIds,
  NO_CONTENT,
  requireAdmin,
  requireRow,
  requireUser,
  updateRow,
} from "../context.ts";
import { recordEvent } from "../event-stream.ts";
import { fieldsQuery, offsetQuery, reference } from "../inputs.ts";
import { type PageQuery, selectOffsetPage } from "../paging.ts";
import { columnFields, defaultedFields, type Field, Resource, timeFields, userField } from "../serializers/fields.ts";
import { collaborations, GROUP_LEVELS, type Group, groups, type Membership, memberships } from "../tables/people.ts";

const groupResource = new Resource<Group>({
  mini: { ...columnFields("type", "id", "name"), group_type: () => () => "managed_group" },
  standard: timeFields("created_at", "modified_at"),
  full: {
    ...defaultedFields({ description: "", provenance: "", external_sync_identifier: "" }),
    ...columnFields("invitability_level", "member_viewability_level"),
  },
});

/** A field that serializes the group whose id is in `column`. */
export function groupField<Name extends string>(column: Name): Field<Record<Name, string | null>> {
  return (context, rows) => {
    const ids = rows.map((row) => row[column]);
    const minis = groupResource.mini(context, [...loadRowsByIds(context, groups, ids).values()]);
    const byId = new Map(minis.map((mini) => [mini.id, mini]));
    return (row) => byId.get(row[column]);
  };
}

const membershipResource = new Resource<Membership>({
  mini: columnFields("type", "id"),
  standard: {
    user: userField("user_id"),
    group: groupField("group_id"),
    ...columnFields("role"),
    ...timeFields("created_at", "modified_at"),
  },
});

const details = z.object({
  name: z.string().min(1).max(255),
  description: z.string().max(255).optional(),
  provenance: z.string().max(255).optional(),
  external_sync_identifier: z.string().max(255).optional(),
  invitability_level: z.enum(GROUP_LEVELS).optional(),
  member_viewability_level: z.enum(GROUP_LEVELS).optional(),
});

const role = z.enum(["member", "admin"]).optional();

function checkGroupNameAvailable(context: BoxContext, name: string, groupId?: string): void {
  if (context.store.select(groups, "WHERE name = ? COLLATE NOCASE AND id IS NOT ?", name, groupId ?? null).length > 0) {
    throw new ServiceError(409, "conflict", "A group with this name already exists");
  }
}

/** Returns the group if the user is its admin or an enterprise admin. */
function requireManagedGroup(context: BoxContext, groupId: string): Group {
  const found = requireRow(context, groups, "group", groupId);
  if (!context.store.get(memberships, { group_id: groupId, user_id: context.user.id, role: "admin" }))
    requireAdmin(context);
  return found;
}

/** Rejects a user whom the group's permission `level` does not include. */
export function requireGroupLevel(context: BoxContext, { id }: Group, level: Group["invitability_level"]): void {
  if (level === "all_managed_users") return;
  if (level === "admins_and_members" && context.store.get(memberships, { group_id: id, user_id: context.user.id }))
    return;
  requireManagedGroup(context, id);
}

function requireMembership(context: BoxContext, membershipId: string): Membership {
  const membership = requireRow(context, memberships, "group_membership", membershipId);
  requireManagedGroup(context, membership.group_id);
  return membership;
}

function listMemberships(
  context: BoxContext,
  column: "group_id" | "user_id",
  id: string,
  query: PageQuery,
): ServiceResponse {
  const source = { table: memberships, where: `${column} = ?`, values: [id], sortKey: "id" };
  return membershipResource.createPageResponse(context, selectOffsetPage(context, [source], query));
}

export const groupOperations = [
  defineOperation({
    name: "groups.list",
    description: "List the enterprise's groups",
    method: "GET",
    path: "/groups",
    query: offsetQuery.extend({ filter_term: z.string().optional().describe("The start of a name") }),
    run(context, { query }) {
      const values = [query.filter_term ?? ""];
      const source = { table: groups, where: "instr(lower(name), lower(?)) = 1", values, sortKey: "id" };
      return groupResource.createPageResponse(context, selectOffsetPage(context, [source], query));
    },
  }),
  defineOperation({
    name: "groups.create",
    description: "Create a group, as an admin",
    method: "POST",
    path: "/groups",
    query: fieldsQuery,
    body: details,
    run(context, { body }) {
      requireAdmin(context);
      checkGroupNameAvailable(context, body.name);
      const row = {
        ...body,
        id: generateId(context, groups, 11),
        created_at: context.timestamp,
        modified_at: context.timestamp,
      };
      return groupResource.createResponse(context, context.store.insert(groups, row), 201);
    },
  }),
  defineOperation({
    name: "groups.get",
    description: "Get a group",
    method: "GET",
    path: "/groups/:group_id",
    query: fieldsQuery,
    run: (context, { params }) =>
      groupResource.createResponse(context, requireRow(context, groups, "group", params.group_id)),
  }),
  defineOperation({
    name: "groups.update",
    description: "Change a group",
    method: "PUT",
    path: "/groups/:group_id",
    query: fieldsQuery,
    body: details.partial(),
    run(context, { params, body }) {
      const found = requireManagedGroup(context, params.group_id);
      if (body.name) checkGroupNameAvailable(context, body.name, found.id);
      return groupResource.createResponse(
        context,
        updateRow(context, groups, found, { ...body, modified_at: context.timestamp }),
      );
    },
  }),
  defineOperation({
    name: "groups.delete",
    description: "Delete a group, with its memberships and collaborations, as an admin",
    method: "DELETE",
    path: "/groups/:group_id",
    run(context, { params }) {
      requireAdmin(context);
      const { id } = requireRow(context, groups, "group", params.group_id);
      context.store.delete(memberships, { group_id: id });
      context.store.delete(collaborations, { accessible_by_type: "group", accessible_by_id: id });
      context.store.delete(groups, { id });
      return NO_CONTENT;
    },
  }),
  defineOperation({
    name: "groups.list_memberships",
    description: "List a group's members",
    method: "GET",
    path: "/groups/:group_id/memberships",
    query: offsetQuery,
    run(context, { params, query }) {
      const found = requireRow(context, groups, "group", params.group_id);
      requireGroupLevel(context, found, found.member_viewability_level);
      return listMemberships(context, "group_id", found.id, query);
    },
  }),
  defineOperation({
    name: "users.list_memberships",
    description: "List the groups that a user is in",
    method: "GET",
    path: "/users/:user_id/memberships",
    query: offsetQuery,
    run(context, { params, query }) {
      const user = params.user_id === "me" ? context.user : requireUser(context, params.user_id);
      if (user.id !== context.user.id) requireAdmin(context);
      return listMemberships(context, "user_id", user.id, query);
    },
  }),
  defineOperation({
    name: "group_memberships.create",
    description: "Add a user to a group",
    method: "POST",
    path: "/group_memberships",
    query: fieldsQuery,
    unsupported: ["configurable_permissions"],
    body: z.object({ user: reference, group: reference, role }),
    run(context, { body }) {
      const pair = {
        group_id: requireManagedGroup(context, body.group.id).id,
        user_id: requireUser(context, body.user.id).id,
      };
      if (context.store.get(memberships, pair))
        throw new ServiceError(409, "conflict", "The user is already in this group");
      const membership = context.store.insert(memberships, {
        ...pair,
        id: generateId(context, memberships, 11),
        role: body.role,
        created_at: context.timestamp,
        modified_at: context.timestamp,
      });
      recordEvent(context, "add_member", null, { type: "user", id: pair.user_id });
      return membershipResource.createResponse(context, membership, 201);
    },
  }),
  defineOperation({
    name: "group_memberships.get",
    description: "Get a group membership",
    method: "GET",
    path: "/group_memberships/:group_membership_id",
    query: fieldsQuery,
    run: (context, { params }) =>
      membershipResource.createResponse(context, requireMembership(context, params.group_membership_id)),
  }),
  defineOperation({
    name: "group_memberships.update",
    description: "Change a member's role in a group",
    method: "PUT",
    path: "/group_memberships/:group_membership_id",
    query: fieldsQuery,
    unsupported: ["configurable_permissions"],
    body: z.object({ role }),
    run(context, { params, body }) {
      const membership = requireMembership(context, params.group_membership_id);
      const patch = { role: body.role, modified_at: context.timestamp };
      return membershipResource.createResponse(context, updateRow(context, memberships, membership, patch));
    },
  }),
  defineOperation({
    name: "group_memberships.delete",
    description: "Remove a user from a group",
    method: "DELETE",
    path: "/group_memberships/:group_membership_id",
    run(context, { params }) {
      const { id, user_id } = requireMembership(context, params.group_membership_id);
      context.store.delete(memberships, { id });
      recordEvent(context, "remove_member", null, { type: "user", id: user_id });
      return NO_CONTENT;
    },
  }),
];

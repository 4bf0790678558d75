import { z } from "zod";
import type { GitHubContext, RepositoryContext } from "../context.ts";
import { createError, createValidationError, requireFound } from "../errors.ts";
import { findCollaborator } from "../issues.ts";
import { defineOperation, defineRepositoryOperation } from "../operation.ts";
import { pageQuery, selectPage, slicePage } from "../paging.ts";
import {
  type Json,
  serializeOrganization,
  serializePermissions,
  serializeProfile,
  serializeUser,
} from "../serializers/accounts.ts";
import { collaborators, members, type User, users } from "../tables/index.ts";

const ROLES_BY_PERMISSION = {
  pull: "read",
  read: "read",
  triage: "triage",
  push: "write",
  write: "write",
  maintain: "maintain",
  admin: "admin",
} as const;
const permission = z.enum(Object.keys(ROLES_BY_PERMISSION) as (keyof typeof ROLES_BY_PERMISSION)[]);
const LEGACY_PERMISSIONS: Record<string, string> = { triage: "read", maintain: "write" };

export function getOrganization(context: GitHubContext, login: string): User {
  const account = context.findUser(login);
  return requireFound(account?.type === "Organization" ? account : undefined);
}

const serializeCollaborator = (scope: RepositoryContext, user: User): Json => ({
  ...serializeUser(scope.context, user),
  permissions: serializePermissions(scope, user.id),
  role_name: scope.getRole(user.id),
});

function checkCollaborator(scope: RepositoryContext, { params }: { params: { username: string } }): void {
  requireFound(findCollaborator(scope, params.username));
}

export const accountOperations = [
  defineOperation("users.getAuthenticated", "GET /user", "Gets the acting user.", {}, (context) =>
    serializeProfile(context, context.getUser(context.userId)),
  ),
  defineOperation("users.getByUsername", "GET /users/:username", "Gets a user.", {}, (context, { params }) =>
    serializeProfile(context, requireFound(context.findUser(params.username))),
  ),
  defineOperation(
    "orgs.listForAuthenticatedUser",
    "GET /user/orgs",
    "Lists the acting user's organisations.",
    { query: pageQuery },
    (context, { query }) =>
      selectPage(context, query, users, [
        ["id IN (SELECT organization_id FROM github_github_organization_members WHERE user_id = ?)", context.userId],
      ]).map((row) => serializeOrganization(context, row)),
  ),
  defineOperation("orgs.get", "GET /orgs/:org", "Gets an organisation.", {}, (context, { params }) =>
    serializeOrganization(context, getOrganization(context, params.org)),
  ),
  defineOperation(
    "orgs.listMembers",
    "GET /orgs/:org/members",
    "Lists an organisation's members.",
    { query: { ...pageQuery, role: z.enum(["all", "admin", "member"]).default("all") }, unsupported: ["filter"] },
    (context, { params, query }) => {
      const rows = context.store.all(members, { organization_id: getOrganization(context, params.org).id });
      return slicePage(
        context,
        query,
        rows.filter(({ role }) => query.role === "all" || role === query.role),
      ).map(({ user_id }) => serializeUser(context, user_id));
    },
  ),
  defineRepositoryOperation(
    "repos.listCollaborators",
    "GET /collaborators",
    "Lists the users who have a role in a repository.",
    {
      role: "write",
      query: {
        ...pageQuery,
        permission: permission.optional(),
        affiliation: z.enum(["all", "direct", "outside"]).default("all"),
      },
    },
    (scope, { query }) => {
      const { store, key, repository } = scope;
      const matches = scope
        .listCollaborators()
        .filter(
          ({ id: user_id }) =>
            scope.hasRole(ROLES_BY_PERMISSION[query.permission ?? "pull"], user_id) &&
            (query.affiliation === "all" || store.get(collaborators, { ...key, user_id })) &&
            (query.affiliation !== "outside" || !store.get(members, { organization_id: repository.owner_id, user_id })),
        );
      return slicePage(scope.context, query, matches).map((user) => serializeCollaborator(scope, user));
    },
  ),
  defineRepositoryOperation(
    "repos.checkCollaborator",
    "GET /collaborators/:username",
    "Returns 204 if a user is a collaborator.",
    {},
    checkCollaborator,
  ),
  defineRepositoryOperation(
    "repos.getCollaboratorPermissionLevel",
    "GET /collaborators/:username/permission",
    "Gets a user's role in a repository.",
    {},
    (scope, { params }) => {
      const user = requireFound(scope.context.findUser(params.username));
      const role = scope.hasRole("triage", user.id)
        ? scope.getRole(user.id)
        : scope.hasRole("read", user.id)
          ? "read"
          : "none";
      return {
        permission: LEGACY_PERMISSIONS[role] ?? role,
        role_name: role,
        user: serializeCollaborator(scope, user),
      };
    },
  ),
  defineRepositoryOperation(
    "repos.addCollaborator",
    "PUT /collaborators/:username",
    "Gives a user a role in a repository.",
    { role: "admin", body: z.object({ permission: permission.default("push") }) },
    ({ context, store, key, repository }, { params, body }) => {
      const user = requireFound(context.findUser(params.username));
      if (user.id === repository.owner_id || user.type === "Organization")
        throw createValidationError("Repository", undefined, "custom", `${user.login} cannot be a collaborator`);
      const match = { ...key, user_id: user.id };
      const role = ROLES_BY_PERMISSION[body.permission];
      if (store.get(collaborators, match)) store.update(collaborators, match, { role });
      else store.insert(collaborators, { ...match, role });
    },
  ),
  defineRepositoryOperation(
    "repos.removeCollaborator",
    "DELETE /collaborators/:username",
    "Removes a collaborator.",
    {},
    (scope, { params }) => {
      const { id } = requireFound(scope.context.findUser(params.username));
      scope.requireRole("admin", id);
      if (id === scope.repository.owner_id) throw createError(422, "The owner of a repository cannot be removed");
      scope.store.delete(collaborators, { ...scope.key, user_id: id });
    },
  ),
  defineRepositoryOperation(
    "issues.listAssignees",
    "GET /assignees",
    "Lists the users who can be assigned.",
    { query: pageQuery },
    (scope, { query }) =>
      slicePage(scope.context, query, scope.listCollaborators()).map((user) => serializeUser(scope.context, user)),
  ),
  defineRepositoryOperation(
    "issues.checkUserCanBeAssigned",
    "GET /assignees/:username",
    "Returns 204 if a user can be assigned.",
    {},
    checkCollaborator,
  ),
].flat();

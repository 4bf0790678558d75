// Mutations of the organization and its users.

import type { LinearContext } from "../context.ts";
import { deriveUserColumns } from "../derived-text.ts";
import { createForbiddenError, createInputError, createUnsupportedError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { Organization, User } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { users } from "../tables/index.ts";
import { type Patch, requireMaxLength, toPatch } from "./inputs.ts";
import { type Args, type Mutation, updateRow } from "./rows.ts";

const userUpdate: Mutation = (context, args) => {
  const { id, email, displayName } = requireRow(context, User, args.id);
  context.requireAdmin("update another user", id);
  const patch = toPatch(context, User, args.input, {
    displayName: (value: string) =>
      !/^[\p{L}\p{N}_.-]{1,255}$/u.test(value) && "must have only letters, digits, hyphens, underscores and periods",
    title: requireMaxLength(LIMITS.nameLength),
  });
  if (
    patch.displayName &&
    patch.displayName !== displayName &&
    context.store.get(users, { displayName: patch.displayName })
  )
    throw createInputError("Duplicate display name", `Another user has the display name "${patch.displayName}".`);
  if (patch.name) patch.initials = deriveUserColumns(context.organization.urlKey, patch.name, email).initials;
  return updateRow(context, User, id, patch);
};

/** Creates a mutation by which an admin applies `getPatch` to another user. */
function createAdminMutation(getPatch: (args: Args, context: LinearContext) => Patch<typeof users>): Mutation {
  return (context, args) => {
    context.requireAdmin("manage the workspace's members");
    const { id } = requireRow(context, User, args.id);
    if (id === context.userId)
      throw createInputError("Cannot change your own access", "Another admin must change your role or suspend you.");
    return updateRow(context, User, id, getPatch(args, context));
  };
}

const userChangeRole = createAdminMutation(({ role }, { store, userId }) => {
  if (role === "owner" && !store.get(users, { id: userId })?.owner)
    throw createForbiddenError("Only an owner can make a user an owner.");
  if (role === "app") throw createUnsupportedError('The role "app"');
  return { owner: role === "owner", admin: role === "owner" || role === "admin", guest: role === "guest" };
});

const organizationUpdate: Mutation = (context, { input }) => {
  context.requireAdmin("change the workspace's settings");
  const { id, urlKey, previousUrlKeys } = requireRow(context, Organization, context.organization.id);
  const patch = toPatch(context, Organization, input, {
    urlKey: (value: string) =>
      !/^[a-z0-9-]{3,32}$/.test(value) && "must be 3 to 32 lower-case letters, digits or dashes",
  });
  if (patch.urlKey && patch.urlKey !== urlKey) patch.previousUrlKeys = [...previousUrlKeys, urlKey];
  context.invalidateCache();
  return updateRow(context, Organization, id, patch);
};

export const workspaceMutations: Record<string, Mutation> = {
  organizationUpdate,
  userUpdate,
  userChangeRole,
  userSuspend: createAdminMutation(() => ({ active: false, disableReason: "admin suspension" })),
  userUnsuspend: createAdminMutation(() => ({ active: true, disableReason: null })),
};

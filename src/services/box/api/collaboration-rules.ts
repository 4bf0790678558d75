import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { requireAbility } from "../access.ts";
import { getAncestorIds } from "../ancestry.ts";
import {
  type BoxContext,
  findUserByLogin,
  generateId,
  loadRowsByIds,
  requireAdmin,
  requireRow,
  requireUser,
} from "../context.ts";
import { createAccessDeniedError, createInvalidError, createMissingError, createNotFoundError } from "../errors.ts";
import { type EventKind, recordEvent } from "../event-stream.ts";
import { email, id } from "../inputs.ts";
import { requireItem, saveItem } from "../items.ts";
import { type File, type Folder, folders, ROOT_ID } from "../tables/items.ts";
import { type Collaboration, collaborations, groups } from "../tables/people.ts";
import { transferOwnership } from "../tree.ts";
import { requireGroupLevel } from "./groups.ts";

export const grantee = z.object({
  type: z.enum(["user", "group"]).default("user"),
  id: id.optional(),
  login: email.optional(),
});

type Grantee = Pick<Collaboration, "accessible_by_type" | "accessible_by_id" | "invite_email">;

/** A `login` that belongs to no user gives a pending invitation. */
export function resolveGrantee(context: BoxContext, { type, id, login }: z.output<typeof grantee>): Grantee {
  const toGrantee = (accessible_by_id: string): Grantee => ({
    accessible_by_type: type,
    accessible_by_id,
    invite_email: null,
  });
  if (type === "user" && id === undefined && login !== undefined) {
    const user = findUserByLogin(context.store, login);
    return user
      ? toGrantee(user.id)
      : { accessible_by_type: type, accessible_by_id: null, invite_email: login.toLowerCase() };
  }
  if (id === undefined) throw createMissingError("accessible_by.id");
  if (type === "user") return toGrantee(requireUser(context, id).id);
  const found = requireRow(context, groups, "group", id);
  requireGroupLevel(context, found, found.invitability_level);
  return toGrantee(found.id);
}

/** Returns the folders whose sharing rules apply to `item`: its ancestors and, for a folder, itself. */
export function listGoverningFolders(context: BoxContext, item: File | Folder): Folder[] {
  const ancestors = [...loadRowsByIds(context, folders, getAncestorIds(item)).values()];
  return item.type === "folder" ? [...ancestors, item] : ancestors;
}

export function checkExpiry(context: BoxContext, expiresAt?: string | null): void {
  if (expiresAt && expiresAt <= context.timestamp)
    throw createInvalidError("expires_at", "The time must be in the future");
}

export function checkInvitation(
  context: BoxContext,
  item: File | Folder,
  invited: Grantee,
  role: Collaboration["role"],
): void {
  const rules = listGoverningFolders(context, item);
  const ownersOnly =
    role === "co-owner" ||
    rules.some(
      (folder) => folder.can_non_owners_invite === false || folder.can_non_owners_view_collaborators === false,
    );
  requireAbility(context, ownersOnly ? "manage" : "share", item);
  if (invited.invite_email && rules.some((folder) => folder.is_collaboration_restricted_to_enterprise)) {
    throw new ServiceError(403, "forbidden_by_policy", "Collaboration on this item is restricted to the enterprise");
  }
  if (invited.invite_email && requireUser(context, context.user.id).is_external_collab_restricted) {
    throw new ServiceError(403, "forbidden_by_policy", "This user cannot collaborate outside the enterprise");
  }
  const isOwner = invited.accessible_by_type === "user" && invited.accessible_by_id === item.owned_by_id;
  const existing = context.store.all(collaborations, { ...invited, item_id: item.id, item_type: item.type });
  if (isOwner || existing.some((other) => other.status !== "rejected" && !hasExpired(context, other))) {
    throw new ServiceError(400, "user_already_collaborator", "User is already a collaborator");
  }
}

function hasExpired(context: BoxContext, { expires_at }: Collaboration): boolean {
  return expires_at !== null && expires_at <= context.timestamp;
}

export function recordCollaborationEvent(context: BoxContext, kind: EventKind, collaboration: Collaboration): void {
  recordEvent(context, kind, { type: collaboration.item_type, id: collaboration.item_id }, collaboration);
}

export function insertCollaboration(
  context: BoxContext,
  values: Omit<typeof collaborations.$inferInsert, "id">,
): Collaboration {
  const isPending = values.accessible_by_id === null;
  const collaboration = context.store.insert(collaborations, {
    ...values,
    id: generateId(context, collaborations, 11),
    status: isPending ? "pending" : "accepted",
    acknowledged_at: isPending ? null : context.timestamp,
    created_by_id: context.user.id,
    created_at: context.timestamp,
    modified_at: context.timestamp,
  });
  recordCollaborationEvent(context, "invite_collaborator", collaboration);
  if (!isPending) recordCollaborationEvent(context, "add_collaborator", collaboration);
  return collaboration;
}

export function isOwn(
  { user }: BoxContext,
  { accessible_by_type, accessible_by_id, invite_email }: Collaboration,
): boolean {
  if (accessible_by_id === null) return invite_email === user.login?.toLowerCase();
  return accessible_by_type === "user" && accessible_by_id === user.id;
}

export function requireCollaborationItem(context: BoxContext, collaboration: Collaboration): File | Folder {
  return requireItem(context, collaboration.item_type, collaboration.item_id);
}

export function requireCollaboration(context: BoxContext, collaborationId: string): Collaboration {
  const collaboration = requireRow(context, collaborations, "collaboration", collaborationId);
  if (hasExpired(context, collaboration)) throw createNotFoundError("collaboration", collaborationId);
  if (!isOwn(context, collaboration)) requireCollaborationItem(context, collaboration);
  return collaboration;
}

/** Only owners can grant or revoke the co-owner role. Editors can manage other collaborations. */
export function requireCollaborationControl(context: BoxContext, collaboration: Collaboration, newRole?: string): void {
  const ownersOnly = collaboration.role === "co-owner" || newRole === "co-owner";
  requireAbility(context, ownersOnly ? "manage" : "share", requireCollaborationItem(context, collaboration));
}

/** Makes the collaborator the owner, and the previous owner an editor. */
export function transferToCollaborator(context: BoxContext, collaboration: Collaboration): void {
  const item = requireCollaborationItem(context, collaboration);
  const { id, item_id, item_type, accessible_by_id, accessible_by_type, status } = collaboration;
  if (item.owned_by_id !== context.user.id) requireAdmin(context);
  if (accessible_by_type !== "user" || status !== "accepted" || item.parent_id !== ROOT_ID) {
    throw createInvalidError(
      "role",
      "Only a user who has accepted can become the owner, and only of an item in the root folder",
    );
  }
  saveItem(context, item, transferOwnership(context, item, accessible_by_id));
  context.store.delete(collaborations, { id });
  if (item.owned_by_id)
    insertCollaboration(context, { item_id, item_type, accessible_by_id: item.owned_by_id, role: "editor" });
}

export function answerInvitation(
  context: BoxContext,
  collaboration: Collaboration,
  status: Collaboration["status"],
): Partial<Collaboration> {
  if (collaboration.status !== "pending") {
    throw new ServiceError(400, "invalid_status", "You can change the status only if the collaboration is pending");
  }
  if (!isOwn(context, collaboration)) throw createAccessDeniedError();
  return { status, accessible_by_id: context.user.id, invite_email: null, acknowledged_at: context.timestamp };
}

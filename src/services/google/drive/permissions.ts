import { z } from "zod";
import { decodeCursor, encodeCursor, splitPage } from "../../../service-kit/paging.ts";
import { compareText } from "../../../service-kit/search/index.ts";
import { DAY, toTimestamp } from "../../../service-kit/time.ts";
import { createGoogleError, createInvalidError, createNotFoundError, locateParameter } from "../common/errors.ts";
import { ROLES, type Role } from "../common/links.ts";
import { getChangedColumns, isEmpty } from "../common/patch.ts";
import { createResourceSchema, instantSchema, REQUIRED } from "../common/schemas.ts";
import { getEmailDomain, isEmail } from "../common/users.ts";
import { AccessResolver, canShare, createPermissionError, getFile, getOwnerEmail, hasRole } from "./access.ts";
import {
  createPageTokenError,
  createPagingShape,
  defineOperation,
  noAdminAccessShape,
  type RequestContext,
} from "./context.ts";
import { getGranteeId, getPermissionId } from "./grantees.ts";
import { recordChange, updateFile } from "./mutations.ts";
import { Serializer } from "./resources.ts";
import { type DriveFile, GRANTEE_TYPES, type Permission, permissions } from "./tables.ts";

type Grantee = Pick<Permission, "id" | "type"> & Partial<Omit<Permission, "role" | "file_id">>;

const MAX_EXPIRATION_DAYS = 366;

const roleSchema = z.enum(ROLES, REQUIRED);
const transferQuery = z.object({ ...noAdminAccessShape, transferOwnership: z.boolean().optional() });
const UNSUPPORTED = ["pendingOwner", "view", "inheritedPermissionsDisabled", "includePermissionsForView"];

const createSharingError = (message: string): Error =>
  createGoogleError(400, "invalidSharingRequest", `Bad Request. User message: "${message}"`);

function getShareableFile(context: RequestContext, id: string): DriveFile {
  const file = getFile(context, id, "writer");
  if (!canShare(file, new AccessResolver(context).getRole(file))) throw createPermissionError();
  return file;
}

function getPermission(context: RequestContext, file: DriveFile, id: string) {
  const permission = new Serializer(context).serializePermissions(file).find((candidate) => candidate.id === id);
  if (!permission) throw createNotFoundError(`Permission not found: ${id}.`, locateParameter("permissionId"));
  return permission;
}

function toExpirationTime({ now }: RequestContext, type: string, instant?: number | null): string | undefined {
  if (instant == null) return undefined;
  if (type !== "user" && type !== "group") {
    throw createGoogleError(403, "cannotSetExpiration", "Expiration dates can only be set for a user or a group.");
  }
  if (instant > now && instant <= now + MAX_EXPIRATION_DAYS * DAY) return toTimestamp(instant);
  throw createInvalidError("expirationTime must be in the future, and at most one year from now.");
}

function writePermission(context: RequestContext, file: DriveFile, grantee: Grantee, role: Permission["role"]): void {
  const { store, now } = context;
  const key = { file_id: file.id, id: grantee.id };
  const existing = store.get(permissions, key);
  const patch = existing && getChangedColumns(existing, { ...grantee, role });
  if (patch && isEmpty(patch)) return;
  if (patch) store.update(permissions, key, patch);
  else store.insert(permissions, { ...grantee, ...key, role, created_time: toTimestamp(now) });
  recordChange(context, file, true);
}

/** Makes `grantee` the owner. The previous owner becomes a writer. */
function transferOwnership(context: RequestContext, file: DriveFile, grantee: Grantee, moveToRoot = false): DriveFile {
  const { email } = context.user;
  getFile(context, file.id, "owner");
  if (grantee.type !== "user") throw createSharingError("Only a user can own a file.");
  if (getEmailDomain(grantee.email_address as string) !== getEmailDomain(email)) {
    throw createSharingError(
      "Ownership can only be transferred to another user in the same organization as the current owner.",
    );
  }
  context.store.delete(permissions, { file_id: file.id, id: grantee.id });
  writePermission(context, file, { id: getPermissionId(email), type: "user", email_address: email }, "writer");
  return updateFile(context, file, { owner_email: grantee.email_address, parent_id: moveToRoot ? null : undefined });
}

/** Gives `grantee` the role `role` on `file`, and returns the resulting permission. */
function setRole(
  context: RequestContext,
  file: DriveFile,
  grantee: Grantee,
  role: Role,
  query: { transferOwnership?: boolean; moveToNewOwnersRoot?: boolean },
): object {
  if (grantee.id === getPermissionId(getOwnerEmail(context, file))) return getPermission(context, file, grantee.id);
  if (role !== "owner") {
    writePermission(context, file, grantee, role);
    return getPermission(context, file, grantee.id);
  }
  if (!query.transferOwnership) {
    const message = "The transferOwnership parameter must be enabled when the permission role is 'owner'.";
    throw createGoogleError(403, "forbidden", message, locateParameter("transferOwnership"));
  }
  return getPermission(context, transferOwnership(context, file, grantee, query.moveToNewOwnersRoot), grantee.id);
}

export const permissionOperations = [
  defineOperation({
    name: "permissions.list",
    description: "Lists who has access to a file. Request fields=* for their addresses.",
    method: "GET",
    path: "/files/:fileId/permissions",
    query: z.object({ ...noAdminAccessShape, ...createPagingShape(100, 100), fields: z.string().optional() }),
    unsupported: UNSUPPORTED,
    run(context, { params, query }) {
      const file = getFile(context, params.fileId);
      const [lastId] = (query.pageToken ? decodeCursor(query.pageToken, z.tuple([z.string()])) : [""]) ?? [];
      if (lastId === undefined) throw createPageTokenError();
      const remaining = new Serializer(context).serializePermissions(file).filter(({ id }) => id > lastId);
      const [page, last] = splitPage(
        remaining.sort((a, b) => compareText(a.id, b.id)),
        query.pageSize,
      );
      return { kind: "drive#permissionList", nextPageToken: last && encodeCursor([last.id]), permissions: page };
    },
  }),
  defineOperation({
    name: "permissions.get",
    description: "Gets a permission.",
    method: "GET",
    path: "/files/:fileId/permissions/:permissionId",
    query: z.object(noAdminAccessShape),
    run: (context, { params }) => getPermission(context, getFile(context, params.fileId), params.permissionId),
  }),
  defineOperation({
    name: "permissions.create",
    description: "Shares a file with a user, a group, a domain or anyone, or transfers its ownership.",
    method: "POST",
    path: "/files/:fileId/permissions",
    query: transferQuery.extend({
      sendNotificationEmail: z.boolean().optional(),
      emailMessage: z.string().max(10_000).optional(),
      moveToNewOwnersRoot: z.boolean().optional(),
    }),
    body: createResourceSchema({
      emailAddress: z.string().trim().toLowerCase(),
      domain: z.string().trim().toLowerCase(),
      allowFileDiscovery: z.boolean(),
      expirationTime: instantSchema,
    }).extend({ type: z.enum(GRANTEE_TYPES, REQUIRED), role: roleSchema }),
    unsupported: UNSUPPORTED,
    run(context, { params, query, body }) {
      const file = getShareableFile(context, params.fileId);
      const { type, emailAddress, domain } = body;
      const hasAddress = type === "user" || type === "group";
      if (hasAddress ? !isEmail(emailAddress ?? "") : emailAddress) {
        throw createInvalidError(
          "The specified emailAddress is invalid or not applicable for the given permission type.",
        );
      }
      if (type === "domain" ? !isEmail(`user@${domain}`) : domain) {
        throw createInvalidError("The specified domain is invalid or not applicable for the given permission type.");
      }
      if (hasAddress && body.allowFileDiscovery)
        throw createInvalidError("allowFileDiscovery is not valid for individual users.");
      const columns = {
        type,
        email_address: emailAddress || null,
        domain: domain || null,
        allow_file_discovery: body.allowFileDiscovery ?? false,
        expiration_time: toExpirationTime(context, type, body.expirationTime) ?? null,
        email_message: query.sendNotificationEmail === false ? undefined : query.emailMessage,
      };
      return setRole(context, file, { ...columns, id: getGranteeId(columns) }, body.role, query);
    },
  }),
  defineOperation({
    name: "permissions.update",
    description: "Changes a permission's role or expiration time.",
    method: "PATCH",
    path: "/files/:fileId/permissions/:permissionId",
    query: transferQuery.extend({ removeExpiration: z.boolean().optional() }),
    body: createResourceSchema({ role: roleSchema, expirationTime: instantSchema }),
    unsupported: [...UNSUPPORTED, "type", "emailAddress", "domain", "allowFileDiscovery"],
    run(context, { params, query, body }) {
      const file = getShareableFile(context, params.fileId);
      const current = getPermission(context, file, params.permissionId);
      const role = body.role ?? current.role;
      if (current.role === "owner" && role !== "owner") {
        throw createGoogleError(403, "cannotRemoveOwner", "The owner of a file cannot be removed.");
      }
      if (current.permissionDetails.some((detail) => detail.inherited && !hasRole(role, detail.role))) {
        const message =
          "Cannot modify a permission on an item to be less than the inherited access from a direct or indirect parent.";
        throw createGoogleError(403, "cannotModifyInheritedPermission", message);
      }
      const grantee = {
        id: current.id,
        type: current.type,
        email_address: current.emailAddress,
        domain: current.domain,
        allow_file_discovery: current.allowFileDiscovery,
        expiration_time: query.removeExpiration ? null : toExpirationTime(context, current.type, body.expirationTime),
      };
      return setRole(context, file, grantee, role, query);
    },
  }),
  defineOperation({
    name: "permissions.delete",
    description: "Removes a permission from the file that it was set on.",
    method: "DELETE",
    path: "/files/:fileId/permissions/:permissionId",
    query: z.object(noAdminAccessShape),
    run(context, { params: { fileId, permissionId: id } }) {
      const file =
        id === getPermissionId(context.user.email) ? getFile(context, fileId) : getShareableFile(context, fileId);
      if (getPermission(context, file, id).role === "owner") {
        throw createGoogleError(403, "cannotRemoveOwner", "The owner of a file cannot be removed.");
      }
      const key = { file_id: file.id, id };
      if (!context.store.get(permissions, key)) {
        const message = "The permission is inherited. Delete it from the folder that it is set on.";
        throw createGoogleError(403, "cannotDeletePermission", message);
      }
      recordChange(context, file, true);
      context.store.delete(permissions, key);
      return undefined;
    },
  }),
];

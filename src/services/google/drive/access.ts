// What a file inherits from its ancestors: permissions and the trash state.
import type { ServiceError } from "../../../service-kit/errors.ts";
import type { Store } from "../../../service-kit/store.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import type { SqlValue } from "../../../service-kit/values.ts";
import { createGoogleError, createNotFoundError, locateParameter } from "../common/errors.ts";
import { ROLES, type Role } from "../common/links.ts";
import type { DriveContext } from "./context.ts";
import { getPermissionId, getRootId, listGranteeIds } from "./grantees.ts";
import { FOLDER } from "./mime-types.ts";
import { type DriveFile, files, type Permission, permissions } from "./tables.ts";

export type FileNode = Pick<DriveFile, "id" | "parent_id" | "owner_email">;

/** A permission that applies to a file. It is inherited if its `file_id` is an ancestor's. */
export type Grant = Pick<Permission, "file_id" | "id" | "type"> & Partial<Omit<Permission, "role">> & { role: Role };

/** An SQL condition on `drive_permissions`. Its parameter is the current timestamp. */
export const IS_UNEXPIRED = "(expiration_time IS NULL OR expiration_time > ?)";

export const hasRole = (role: Role | undefined, minimum: Role): boolean =>
  role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(minimum);

export const getOwnerEmail = ({ user }: DriveContext, file: Pick<DriveFile, "owner_email">): string =>
  file.owner_email ?? user.email;

/** Resolves inherited state. It caches what it reads, so create a new one after a write. */
export class AccessResolver {
  readonly #context: DriveContext;
  readonly #granteeIds: string[];
  readonly #folders = new Map<string, DriveFile | undefined>();
  readonly #grants = new Map<string, Grant[]>();

  constructor(context: DriveContext) {
    this.#context = context;
    this.#granteeIds = listGranteeIds(context.user);
  }

  getParent({ parent_id }: FileNode): DriveFile | undefined {
    if (parent_id === null) return undefined;
    return this.#folders.getOrInsertComputed(parent_id, (id) => this.#context.store.get(files, { id }));
  }

  /** Returns the parent first. */
  listAncestors(file: FileNode): DriveFile[] {
    const parent = this.getParent(file);
    return parent ? [parent, ...this.listAncestors(parent)] : [];
  }

  /** Returns the owner's grant, the file's own permissions and the inherited ones. A grantee may have several. */
  listGrants(file: FileNode): Grant[] {
    const cached = this.#grants.get(file.id);
    if (cached) return cached;
    const { store, now, budget } = this.#context;
    const owner = getOwnerEmail(this.#context, file);
    const parent = this.getParent(file);
    const inherited = (parent ? this.listGrants(parent) : []).flatMap((grant): Grant[] => {
      if (grant.role !== "owner") return [grant];
      return grant.email_address === owner ? [] : [{ ...grant, role: "writer" }];
    });
    const grants: Grant[] = [
      { file_id: file.id, id: getPermissionId(owner), type: "user", role: "owner", email_address: owner },
      ...store.select(permissions, `WHERE file_id = ? AND ${IS_UNEXPIRED}`, file.id, toTimestamp(now)),
      ...inherited,
    ];
    budget.spend(grants.length);
    return this.#grants.getOrInsert(file.id, grants);
  }

  /** Returns the grants that apply to the acting user. */
  listUserGrants(file: FileNode): Grant[] {
    return this.listGrants(file).filter(({ id }) => this.#granteeIds.includes(id));
  }

  /** Returns the acting user's highest role, or undefined if they have no access. */
  getRole(file: FileNode): Role | undefined {
    if (getOwnerEmail(this.#context, file) === this.#context.user.email) return "owner";
    const grants = this.listUserGrants(file);
    return ROLES.findLast((role) => grants.some((grant) => grant.role === role));
  }

  /** Whether searches find the file for the acting user. Access by link alone is not enough. */
  isListed(file: FileNode): boolean {
    if (getOwnerEmail(this.#context, file) === this.#context.user.email) return true;
    return this.listUserGrants(file).some((grant) => grant.email_address || grant.allow_file_discovery);
  }

  isTrashed(file: DriveFile): boolean {
    return file.trashed || this.listAncestors(file).some(({ trashed }) => trashed);
  }
}

export const isRootId = ({ user }: DriveContext, id: string): boolean => id === "root" || id === getRootId(user.email);

export const createFileNotFoundError = (id: string): ServiceError =>
  createNotFoundError(`File not found: ${id}.`, locateParameter("fileId"));

export const createPermissionError = (): ServiceError =>
  createGoogleError(403, "insufficientFilePermissions", "The user does not have sufficient permissions for this file.");

/** Throws 404 if the acting user cannot see the file `id`, and 403 if their role is below `minimumRole`. */
export function getFile(context: DriveContext, id: string, minimumRole: Role = "reader"): DriveFile {
  if (isRootId(context, id)) {
    if (minimumRole !== "reader") throw createPermissionError();
    const time = files.created_time.default as string;
    const columns = { name: "My Drive", mime_type: FOLDER, parent_id: null, owner_email: null, version: 1 };
    const flags = { trashed: false, starred: false, writers_can_share: true };
    return {
      id: getRootId(context.user.email),
      ...columns,
      ...flags,
      created_time: time,
      modified_time: time,
    } as DriveFile;
  }
  const file = context.store.get(files, { id });
  const role = file && new AccessResolver(context).getRole(file);
  if (!file || !role) throw createFileNotFoundError(id);
  if (!hasRole(role, minimumRole)) throw createPermissionError();
  return file;
}

export const canShare = (file: DriveFile, role: Role | undefined): boolean =>
  hasRole(role, file.writers_can_share ? "writer" : "owner");

/** Whether `role` may download, export and copy `file`. */
export const canCopy = (file: DriveFile, role: Role | undefined): boolean =>
  hasRole(role, file.copy_requires_writer_permission ? "writer" : "reader");

/** Returns the ids that `rootsSql` selects, and those of their descendants. */
export function selectSubtreeIds(store: Store, rootsSql: string, ...values: SqlValue[]): Set<string> {
  const sql = `SELECT id FROM (WITH RECURSIVE subtree(id) AS (${rootsSql} UNION
    SELECT f.id FROM subtree JOIN drive_files f ON f.parent_id = subtree.id) SELECT id FROM subtree)`;
  return new Set(store.query<{ id: string }>(sql, ...values).map(({ id }) => id));
}

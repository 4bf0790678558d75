// The JSON resources that several method families return.
import { fromTimestamp } from "../../../service-kit/time.ts";
import { ROLES, type Role } from "../common/links.ts";
import { AccessResolver, canCopy, canShare, type Grant, getOwnerEmail, hasRole, isRootId } from "./access.ts";
import type { RequestContext } from "./context.ts";
import { listExportTypes } from "./conversion.ts";
import { getPermissionId, getRootId } from "./grantees.ts";
import { DOCUMENT, FOLDER, isGoogleType, PRESENTATION, SHORTCUT, SPREADSHEET } from "./mime-types.ts";
import { type DriveFile, files, users } from "./tables.ts";

const EDITOR_PATHS = new Map([
  [DOCUMENT, "document"],
  [SPREADSHEET, "spreadsheets"],
  [PRESENTATION, "presentation"],
]);

/** Converts a timestamp column to RFC 3339. */
export const formatTime = (timestamp: string | null | undefined): string | undefined =>
  timestamp ? new Date(fromTimestamp(timestamp)).toISOString() : undefined;

export function getViewLink({ id, mime_type }: DriveFile): string {
  if (mime_type === FOLDER) return `https://drive.google.com/drive/folders/${id}`;
  const editorPath = EDITOR_PATHS.get(mime_type);
  const path = editorPath ? `docs.google.com/${editorPath}/d/${id}/edit` : `drive.google.com/file/d/${id}/view`;
  return `https://${path}?usp=drivesdk`;
}

/** Builds the resources of one response. It caches what it reads, so create it after the request's writes. */
export class Serializer {
  readonly access: AccessResolver;
  readonly #context: RequestContext;
  readonly #displayNames = new Map<string, string>();
  /** False if `fields` cannot select a file field that needs more rows to be read. */
  readonly #needsDetails: boolean;

  constructor(context: RequestContext) {
    this.#context = context;
    this.access = new AccessResolver(context);
    const fields = context.request.query.get("fields") ?? "";
    this.#needsDetails = /\*|permission|shar|capabilities|Checksum|(files?|changes)\b(?!\s*[(/])/.test(fields);
  }

  serializeUser(email: string) {
    const { store, user } = this.#context;
    const displayName = this.#displayNames.getOrInsertComputed(
      email,
      () => store.get(users, { email })?.display_name ?? email,
    );
    const permissionId = getPermissionId(email);
    return { kind: "drive#user", displayName, me: email === user.email, permissionId, emailAddress: email };
  }

  /** Returns one permission for each grantee, with the highest of its roles. */
  serializePermissions(file: DriveFile) {
    return Array.from(Map.groupBy(this.access.listGrants(file), ({ id }) => id).values(), (grants) => {
      const [grant] = grants.toSorted((a, b) => ROLES.indexOf(b.role) - ROLES.indexOf(a.role)) as [Grant];
      const { id, type, role, email_address, domain } = grant;
      return {
        kind: "drive#permission",
        id,
        type,
        role,
        emailAddress: email_address ?? undefined,
        domain: domain ?? undefined,
        displayName: email_address ? this.serializeUser(email_address).displayName : (domain ?? undefined),
        allowFileDiscovery: email_address ? undefined : grant.allow_file_discovery,
        expirationTime: formatTime(grant.expiration_time),
        deleted: email_address ? false : undefined,
        pendingOwner: type === "user" ? false : undefined,
        permissionDetails: grants.map(({ file_id, role }) => ({
          permissionType: "file",
          role,
          inherited: file_id !== file.id,
          inheritedFrom: file_id === file.id ? undefined : file_id,
        })),
      };
    });
  }

  serializeFile(file: DriveFile) {
    const context = this.#context;
    const { id, name, mime_type: mimeType } = file;
    const owner = this.serializeUser(getOwnerEmail(context, file));
    const modifier = file.modified_by ? this.serializeUser(file.modified_by) : owner;
    const hasBytes = !isGoogleType(mimeType);
    const size = String(file.size ?? 0);
    const extension = hasBytes ? /\.([^.\s]+)$/.exec(name)?.[1] : undefined;
    const parentId = this.#getVisibleParentId(file, owner.me);
    return {
      kind: "drive#file",
      id,
      name,
      mimeType,
      description: file.description ?? undefined,
      starred: file.starred,
      trashed: this.access.isTrashed(file),
      explicitlyTrashed: file.trashed,
      parents: parentId ? [parentId] : undefined,
      properties: file.properties ?? undefined,
      appProperties: file.app_properties ?? undefined,
      spaces: ["drive"],
      version: String(file.version),
      webViewLink: getViewLink(file),
      webContentLink: hasBytes ? `https://drive.google.com/uc?id=${id}&export=download` : undefined,
      iconLink: `https://drive-thirdparty.googleusercontent.com/16/type/${mimeType}`,
      hasThumbnail: false,
      thumbnailVersion: "0",
      viewedByMe: Boolean(file.viewed_time),
      viewedByMeTime: formatTime(file.viewed_time),
      createdTime: formatTime(file.created_time),
      modifiedTime: formatTime(file.modified_time),
      modifiedByMe: modifier.me,
      modifiedByMeTime: modifier.me ? formatTime(file.modified_time) : undefined,
      owners: [owner],
      ownedByMe: owner.me,
      lastModifyingUser: modifier,
      viewersCanCopyContent: !file.copy_requires_writer_permission,
      copyRequiresWriterPermission: Boolean(file.copy_requires_writer_permission),
      writersCanShare: file.writers_can_share,
      inheritedPermissionsDisabled: false,
      isAppAuthorized: true,
      folderColorRgb: mimeType === FOLDER ? (file.folder_color_rgb ?? "#8f8f8f") : undefined,
      originalFilename: hasBytes ? name : undefined,
      fullFileExtension: extension,
      fileExtension: extension,
      size: mimeType === FOLDER || mimeType === SHORTCUT ? undefined : size,
      quotaBytesUsed: size,
      headRevisionId: hasBytes ? String(file.revision_id) : undefined,
      exportLinks: this.buildExportLinks(file),
      shortcutDetails: this.#serializeShortcut(file),
      ...(this.#needsDetails && this.#serializeDetails(file)),
    };
  }

  /** @param revisionId Selects an earlier revision. */
  buildExportLinks({ id, mime_type }: DriveFile, revisionId?: number): Record<string, string> | undefined {
    const url = `${this.#context.baseUrl}/drive/v3/files/${encodeURIComponent(id)}/export`;
    const suffix = revisionId ? `&revision=${revisionId}` : "";
    const links = listExportTypes(mime_type).map((type) => [
      type,
      `${url}?mimeType=${encodeURIComponent(type)}${suffix}`,
    ]);
    return links.length > 0 ? Object.fromEntries(links) : undefined;
  }

  #getVisibleParentId(file: DriveFile, isOwner: boolean): string | undefined {
    const parent = this.access.getParent(file);
    if (parent) return this.access.getRole(parent) && parent.id;
    return isOwner && !isRootId(this.#context, file.id) ? getRootId(this.#context.user.email) : undefined;
  }

  #serializeShortcut({ shortcut_target_id: targetId }: DriveFile): object | undefined {
    if (!targetId) return undefined;
    return { targetId, targetMimeType: this.#context.store.get(files, { id: targetId })?.mime_type };
  }

  #serializeDetails(file: DriveFile): object {
    const role = this.access.getRole(file);
    const permissions = this.serializePermissions(file);
    const stored = file.content ? this.#context.getFile(file.content) : undefined;
    const ownGrant = this.access.listUserGrants(file).find((grant) => grant.file_id === file.id && grant.email_address);
    return {
      shared: permissions.length > 1,
      sharedWithMeTime: formatTime(ownGrant?.created_time),
      permissions: canShare(file, role) ? permissions : undefined,
      permissionIds: permissions.map(({ id }) => id),
      capabilities: buildCapabilities(file, role),
      md5Checksum: stored?.md5,
      sha1Checksum: stored?.sha1,
      sha256Checksum: stored?.sha256,
    };
  }
}

function buildCapabilities(file: DriveFile, role: Role | undefined): Record<string, boolean> {
  const isFolder = file.mime_type === FOLDER;
  const isWriter = hasRole(role, "writer");
  const isOwner = role === "owner";
  return {
    canAddChildren: isFolder && isWriter,
    canChangeCopyRequiresWriterPermission: !isFolder && isWriter,
    canComment: !isFolder && hasRole(role, "commenter"),
    canCopy: !isFolder && canCopy(file, role),
    canDelete: isOwner,
    canDownload: canCopy(file, role),
    canEdit: isWriter,
    canListChildren: isFolder,
    canModifyContent: isWriter,
    canMoveChildrenWithinDrive: isFolder && isWriter,
    canMoveItemWithinDrive: isWriter,
    canReadRevisions: !isFolder && isWriter,
    canRemoveChildren: isFolder && isWriter,
    canRename: isWriter,
    canShare: canShare(file, role),
    canTrash: isOwner,
    canUntrash: isOwner,
  };
}

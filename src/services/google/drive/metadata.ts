// Creates and updates files from a request's metadata and media.
import { z } from "zod";
import type { StoredFile } from "../../../service-kit/service.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { createBadRequestError, createGoogleError, createRequiredError } from "../common/errors.ts";
import { getChangedColumns, isEmpty, mergePatch } from "../common/patch.ts";
import { createResourceSchema, instantSchema } from "../common/schemas.ts";
import { AccessResolver, getFile, isRootId } from "./access.ts";
import { type Content, toBinaryContent, toTextContent } from "./content.ts";
import type { DriveContext } from "./context.ts";
import { CSV, getImporter, MAX_IMPORT_BYTES } from "./conversion.ts";
import { BINARY, FOLDER, getEssence, inferMimeType, isGoogleType, SHORTCUT, SPREADSHEET } from "./mime-types.ts";
import { addRevision, createSpreadsheet, findSheetsLink, insertFile, updateFile } from "./mutations.ts";
import { MAX_FOLDER_DEPTH } from "./seed.ts";
import { type DriveFile, files } from "./tables.ts";

const MAX_PROPERTY_BYTES = 124;
const MAX_PROPERTIES = 30;

const propertiesSchema = z.record(z.string(), z.string().nullable());

export const metadataSchema = createResourceSchema({
  id: z.string().regex(/^[\w-]{1,100}$/),
  name: z.string().max(32_767),
  mimeType: z.string().regex(/^[ -~]{0,255}$/),
  description: z.string().max(25_000),
  parents: z.array(z.string()),
  starred: z.boolean(),
  trashed: z.boolean(),
  writersCanShare: z.boolean(),
  copyRequiresWriterPermission: z.boolean(),
  folderColorRgb: z.string().regex(/^#[0-9a-f]{6}$/i),
  properties: propertiesSchema,
  appProperties: propertiesSchema,
  shortcutDetails: createResourceSchema({ targetId: z.string() }),
  createdTime: instantSchema,
  modifiedTime: instantSchema,
  viewedByMeTime: instantSchema,
});

export const UNSUPPORTED_FILE_ARGUMENTS = [
  "includeLabels",
  "ocrLanguage",
  "clientEncryptionDetails",
  "contentHints",
  "contentRestrictions",
  "downloadRestrictions",
  "inheritedPermissionsDisabled",
  "originalFilename",
  "viewersCanCopyContent",
  "driveId",
  "teamDriveId",
];

export type Metadata = z.output<typeof metadataSchema>;

/** The arguments of `files.create` or `files.update`, besides the media. */
export interface WriteRequest {
  metadata: Metadata;
  addParents?: string;
  removeParents?: string;
  keepRevisionForever?: boolean;
}

export interface Media {
  file: StoredFile;
  contentType?: string | null;
  /** All of the bytes as UTF-8. Set if they are to be converted, and are within `MAX_IMPORT_BYTES`. */
  fullText?: string;
}

/** The types that clients send for bytes whose type they do not know. */
const GENERIC_TYPES = ["", BINARY, "application/x-www-form-urlencoded"];

function getMediaType({ contentType }: Media, name: string, fallback = BINARY): string {
  const essence = getEssence(contentType ?? "");
  return GENERIC_TYPES.includes(essence) || isGoogleType(essence) ? (inferMimeType(name) ?? fallback) : essence;
}

function toContent(media: Media, mimeType: string): Content {
  if (!isGoogleType(mimeType)) return toBinaryContent(media.file);
  const textType = mimeType === SPREADSHEET ? CSV : "text/plain";
  const importText = getImporter(mimeType, getMediaType(media, "", media.file.text === null ? BINARY : textType));
  if (media.fullText === undefined) {
    throw createGoogleError(413, "uploadTooLarge", `A converted file has at most ${MAX_IMPORT_BYTES} bytes.`);
  }
  return toTextContent(importText(media.fullText));
}

function mergeProperties(base: object | null | undefined, patch: Metadata["properties"]): DriveFile["properties"] {
  const merged = (mergePatch(base, patch === undefined ? base : patch) ?? {}) as Record<string, string>;
  const entries = Object.entries(merged);
  if (entries.some(([key, value]) => Buffer.byteLength(key + value) > MAX_PROPERTY_BYTES)) {
    const message = `Properties and app properties are limited to ${MAX_PROPERTY_BYTES} bytes in UTF-8 encoding, counting both the key and the value.`;
    throw createGoogleError(403, "propertyLengthLimitExceeded", message);
  }
  if (entries.length > MAX_PROPERTIES) {
    throw createGoogleError(403, "propertyCountLimitExceeded", `A file has at most ${MAX_PROPERTIES} properties.`);
  }
  return entries.length > 0 ? merged : null;
}

/** Returns the columns that `metadata` sets. The properties are merged with those of `base`. */
export function toColumns(metadata: Metadata, base?: DriveFile): Partial<DriveFile> {
  const toTime = (instant: number | null | undefined) => (instant == null ? undefined : toTimestamp(instant));
  return {
    description: metadata.description === undefined ? base?.description : metadata.description || null,
    starred: metadata.starred ?? undefined,
    trashed: metadata.trashed ?? undefined,
    writers_can_share: metadata.writersCanShare ?? undefined,
    copy_requires_writer_permission: metadata.copyRequiresWriterPermission ?? undefined,
    folder_color_rgb: metadata.folderColorRgb,
    properties: mergeProperties(base?.properties, metadata.properties),
    app_properties: mergeProperties(base?.app_properties, metadata.appProperties),
    created_time: toTime(metadata.createdTime),
    modified_time: toTime(metadata.modifiedTime),
    viewed_time: toTime(metadata.viewedByMeTime),
  };
}

/**
 * Returns the `parent_id` for `parentIds`, after checking that the acting user may add a child there.
 *
 * @param movedFile The file, if it exists already.
 */
export function resolveParent(context: DriveContext, parentIds: string[], movedFile?: DriveFile): string | null {
  const [id = "root", ...otherIds] = new Set(parentIds);
  if (otherIds.length > 0)
    throw createGoogleError(403, "cannotAddParent", "Increasing the number of parents is not allowed");
  if (isRootId(context, id)) return null;
  const parent = getFile(context, id, "writer");
  if (parent.mime_type !== FOLDER)
    throw createGoogleError(403, "parentNotAFolder", "The specified parent is not a folder.");
  const ancestors = [parent, ...new AccessResolver(context).listAncestors(parent)];
  if (ancestors.some((ancestor) => ancestor.id === movedFile?.id)) {
    throw createBadRequestError("A folder cannot be moved into itself or into one of its descendants.");
  }
  if (ancestors.length + getHeight(context, movedFile) > MAX_FOLDER_DEPTH) {
    const message = `Folders cannot be nested more than ${MAX_FOLDER_DEPTH} levels deep.`;
    throw createGoogleError(403, "myDriveHierarchyDepthLimitExceeded", message);
  }
  return id;
}

/** Returns the number of levels below `file`. */
function getHeight({ store }: DriveContext, file?: DriveFile): number {
  if (file?.mime_type !== FOLDER) return 0;
  const sql = `SELECT max(depth) AS height FROM (WITH RECURSIVE subtree(id, depth) AS (SELECT ?, 0 UNION ALL
    SELECT f.id, depth + 1 FROM subtree JOIN drive_files f ON f.parent_id = subtree.id) SELECT depth FROM subtree)`;
  return store.query<{ height: number }>(sql, file.id)[0]?.height ?? 0;
}

/** Returns the `id` that `metadata` requests for a new file. Throws 409 if a file has it. */
export function getRequestedId(context: DriveContext, { id }: Metadata): string | undefined {
  if (!id || !(isRootId(context, id) || context.store.get(files, { id }))) return id ?? undefined;
  throw createGoogleError(409, "fileIdInUse", "A file already exists with the provided ID.");
}

export function createFile(context: DriveContext, request: WriteRequest, media?: Media): DriveFile {
  const { metadata } = request;
  const targetId = metadata.shortcutDetails?.targetId;
  if ((metadata.mimeType === SHORTCUT) !== Boolean(targetId)) {
    throw createRequiredError(`A shortcut requires both shortcutDetails.targetId and the mimeType ${SHORTCUT}.`);
  }
  const target = targetId ? getFile(context, targetId) : undefined;
  const name = metadata.name || target?.name || (metadata.mimeType === FOLDER ? "New Folder" : "Untitled");
  const mime_type = metadata.mimeType || (media ? getMediaType(media, name) : (inferMimeType(name) ?? BINARY));
  const content = media && toContent(media, mime_type);
  const sheets = findSheetsLink(context, { mime_type });
  const file = insertFile(context, {
    ...toColumns(metadata),
    ...(!sheets && content),
    id: getRequestedId(context, metadata),
    name,
    mime_type,
    parent_id: resolveParent(context, metadata.parents ?? []),
    shortcut_target_id: target?.id,
    pinned_revision_ids: request.keepRevisionForever ? [1] : null,
  });
  if (sheets) createSpreadsheet(sheets, file, content?.text);
  return file;
}

/** A removed parent that is not the file's is ignored, and an added parent replaces the current one, as in Drive. */
function getNewParent(context: DriveContext, file: DriveFile, request: WriteRequest): string | null {
  const splitIds = (ids = ""): string[] => ids.match(/[^\s,]+/g) ?? [];
  const addedIds = splitIds(request.addParents);
  if (addedIds.length > 0) return resolveParent(context, addedIds, file);
  return splitIds(request.removeParents).includes(file.parent_id ?? "") ? null : file.parent_id;
}

export function patchFile(context: DriveContext, id: string, request: WriteRequest, media?: Media): DriveFile {
  const { metadata } = request;
  if (metadata.parents) {
    const message =
      "The parents field is not directly writable in update requests. Use the addParents and removeParents parameters instead.";
    throw createGoogleError(403, "fieldNotWritable", message);
  }
  const readOnlyField = (["id", "createdTime", "shortcutDetails"] as const).find((field) => metadata[field] != null);
  if (readOnlyField) {
    const message = `The resource body includes fields which are not directly writable: ${readOnlyField}.`;
    throw createGoogleError(403, "fieldNotWritable", message);
  }
  const file = getFile(context, id);
  const mime_type = metadata.mimeType || file.mime_type;
  if (mime_type !== file.mime_type && (isGoogleType(mime_type) || (isGoogleType(file.mime_type) && !media))) {
    throw createGoogleError(
      400,
      "invalidContentType",
      `The mimeType ${file.mime_type} cannot be changed to ${mime_type}.`,
    );
  }
  const patch = getChangedColumns(file, {
    ...toColumns(metadata, file),
    name: metadata.name || undefined,
    mime_type: isGoogleType(file.mime_type) ? undefined : mime_type,
    parent_id: getNewParent(context, file, request),
  });
  const { starred: _starred, viewed_time: _viewedTime, folder_color_rgb: _color, ...sharedColumns } = patch;
  if ("trashed" in patch || "writers_can_share" in patch || isRootId(context, id)) getFile(context, id, "owner");
  else if (media || !isEmpty(sharedColumns)) getFile(context, id, "writer");
  if ("parent_id" in patch && file.parent_id) getFile(context, file.parent_id, "writer");

  if (media) Object.assign(patch, addRevision(context, file, toContent(media, file.mime_type)));
  else if (patch.modified_time) patch.requested_modified_time = patch.modified_time;
  if (patch.revision_id && request.keepRevisionForever) {
    patch.pinned_revision_ids = [...(file.pinned_revision_ids ?? []), patch.revision_id];
  }
  if (patch.name) findSheetsLink(context, file)?.renameSpreadsheet({ id, title: patch.name });
  return updateFile(context, file, patch);
}

// The `files` methods, besides search and uploads.
import { z } from "zod";
import { RawResponse } from "../common/api.ts";
import { createGoogleError, locateParameter } from "../common/errors.ts";
import { AccessResolver, canCopy, getFile } from "./access.ts";
import { copyComments } from "./comments.ts";
import { type Content, pickContent } from "./content.ts";
import { type DriveContext, defineOperation } from "./context.ts";
import { getExporter, getImporter, MAX_IMPORT_BYTES } from "./conversion.ts";
import {
  createFile,
  getRequestedId,
  type Metadata,
  metadataSchema,
  patchFile,
  resolveParent,
  toColumns,
  UNSUPPORTED_FILE_ARGUMENTS,
} from "./metadata.ts";
import { FOLDER, isGoogleType } from "./mime-types.ts";
import { deleteFile, findSheetsLink, generateFileId, insertFile, readText } from "./mutations.ts";
import { Serializer } from "./resources.ts";
import { type DriveFile, files, revisions } from "./tables.ts";
import { createUploadTool } from "./tools.ts";
import { moveQueryShape, readFileText, writeQueryShape } from "./uploads.ts";

/** Agents write the exported HTML, and the console shares its origin. */
const SANDBOX_HEADERS = { "content-security-policy": "sandbox; default-src 'none'" };

export const altQuery = z.object({ alt: z.enum(["json", "media"]).optional() });

/** Like `getFile`, for a download, an export or a copy. */
function getCopyableFile(context: DriveContext, id: string, reason: string): DriveFile {
  const file = getFile(context, id);
  if (canCopy(file, new AccessResolver(context).getRole(file))) return file;
  throw createGoogleError(403, reason, "This file cannot be downloaded or copied by the user.");
}

export function createDownload(file: DriveFile, { content }: Content): RawResponse {
  if (isGoogleType(file.mime_type)) {
    const message = "Only files with binary content can be downloaded. Use Export with Docs Editors files.";
    throw createGoogleError(403, "fileNotDownloadable", message, locateParameter("alt"));
  }
  return new RawResponse({ status: 200, headers: { "content-type": file.mime_type }, file: content ?? undefined });
}

/** Whether copying `source` with `metadata` converts it to a Google type. */
const isConversion = (source: DriveFile, { mimeType }: Metadata): boolean =>
  isGoogleType(mimeType ?? "") && mimeType !== source.mime_type;

function copyFile(context: DriveContext, source: DriveFile, metadata: Metadata, fullText?: string): DriveFile {
  if (source.mime_type === FOLDER)
    throw createGoogleError(403, "cannotCopyFile", "This file cannot be copied by the user.");
  const access = new AccessResolver(context);
  const parent = access.getParent(source);
  const isParentWritable = parent && ["writer", "owner"].includes(access.getRole(parent) ?? "");
  const parents = metadata.parents ?? (isParentWritable ? [parent.id] : []);
  const name = metadata.name || `Copy of ${source.name}`;
  const { mime_type, content, shortcut_target_id } = source;
  if (isConversion(source, metadata)) {
    getImporter(metadata.mimeType as string, mime_type);
    const file = context.getFile(content ?? "");
    const media = file && { file, contentType: mime_type, fullText };
    return createFile(context, { metadata: { ...metadata, name, parents } }, media);
  }
  const copy = insertFile(context, {
    ...toColumns(metadata, source),
    ...pickContent(source),
    name,
    mime_type,
    shortcut_target_id,
    id: getRequestedId(context, metadata),
    parent_id: resolveParent(context, parents),
  });
  findSheetsLink(context, source)?.copySpreadsheet(source.id, { id: copy.id, title: name });
  return copy;
}

export const fileOperations = [
  defineOperation({
    name: "files.generateIds",
    description: "Generates ids for files that are created later.",
    method: "GET",
    path: "/files/generateIds",
    query: z.object({
      count: z.int().min(1).max(1000).default(10),
      space: z.literal("drive").default("drive"),
      type: z.enum(["files", "shortcuts"]).optional(),
    }),
    run(context, { query }) {
      // A read does not advance the id sequence, so the next write would generate these ids unless they differ in form.
      const ids = Array.from({ length: query.count }, () => `${generateFileId(context)}g`);
      return { kind: "drive#generatedIds", space: query.space, ids };
    },
  }),
  defineOperation({
    name: "files.get",
    description: "Gets a file's metadata, or with alt=media its bytes. The id `root` is My Drive.",
    method: "GET",
    path: "/files/:fileId",
    query: altQuery,
    unsupported: ["includeLabels"],
    run(context, { params, query }) {
      if (query.alt !== "media") return new Serializer(context).serializeFile(getFile(context, params.fileId));
      const file = getCopyableFile(context, params.fileId, "cannotDownloadFile");
      return createDownload(file, file);
    },
  }),
  defineOperation({
    name: "files.export",
    description: "Exports a Google document as text/plain, text/markdown or text/html, or a spreadsheet as text/csv.",
    method: "GET",
    path: "/files/:fileId/export",
    query: altQuery.extend({ mimeType: z.string(), revision: z.int().optional() }),
    run(context, { params, query }) {
      const file = getCopyableFile(context, params.fileId, "cannotExportFile");
      if (!isGoogleType(file.mime_type) || file.mime_type === FOLDER) {
        throw createGoogleError(403, "fileNotExportable", "Export only supports Docs Editors files.");
      }
      const exportText = getExporter(file.mime_type, query.mimeType);
      const { revision: id = file.revision_id } = query;
      if (id !== file.revision_id) getFile(context, file.id, "writer");
      const text =
        id === file.revision_id
          ? readText(context, file)
          : context.store.get(revisions, { file_id: file.id, id })?.text;
      if (text == null) throw createGoogleError(404, "notFound", `Revision ${id} has no content to export.`);
      return new RawResponse({
        status: 200,
        headers: { "content-type": query.mimeType, ...SANDBOX_HEADERS },
        body: exportText(text),
      });
    },
  }),
  defineOperation({
    name: "files.create",
    description: "Creates a folder, a shortcut or an empty file. Send content to /upload/drive/v3/files.",
    method: "POST",
    path: "/files",
    query: z.object(writeQueryShape),
    body: metadataSchema,
    unsupported: UNSUPPORTED_FILE_ARGUMENTS,
    tool: createUploadTool("POST"),
    run(context, { query, body }) {
      const file = createFile(context, { ...query, metadata: body });
      return new Serializer(context).serializeFile(file);
    },
  }),
  defineOperation({
    name: "files.update",
    description: "Renames, moves (addParents), stars, trashes or restores a file.",
    method: "PATCH",
    path: "/files/:fileId",
    query: z.object({ ...writeQueryShape, ...moveQueryShape }),
    body: metadataSchema,
    unsupported: UNSUPPORTED_FILE_ARGUMENTS,
    tool: createUploadTool("PATCH"),
    run(context, { params, query, body }) {
      const file = patchFile(context, params.fileId, { ...query, metadata: body });
      return new Serializer(context).serializeFile(file);
    },
  }),
  defineOperation({
    name: "files.copy",
    description: "Copies a file. With a Google mimeType, converts the copy to that type.",
    method: "POST",
    path: "/files/:fileId/copy",
    query: z.object({ ...writeQueryShape, copyComments: z.boolean().optional() }),
    body: metadataSchema,
    unsupported: UNSUPPORTED_FILE_ARGUMENTS,
    async prepare(context, { params, body }, fileAccess) {
      const source = getFile(context, params.fileId);
      if (!isConversion(source, body) || (source.size ?? 0) > MAX_IMPORT_BYTES) return undefined;
      return source.content ? readFileText(fileAccess, source.content) : "";
    },
    run(context, { params, query, body }, fullText) {
      const source = getCopyableFile(context, params.fileId, "cannotCopyFile");
      const copy = copyFile(context, source, body, fullText);
      if (query.keepRevisionForever) context.store.update(files, { id: copy.id }, { pinned_revision_ids: [1] });
      if (query.copyComments) copyComments(context, source.id, copy.id);
      return new Serializer(context).serializeFile(copy);
    },
  }),
  defineOperation({
    name: "files.emptyTrash",
    description: "Permanently deletes the user's trashed files.",
    method: "DELETE",
    path: "/files/trash",
    unsupported: ["driveId"],
    run(context) {
      const { store, user } = context;
      const clauses = "WHERE trashed = 1 AND coalesce(owner_email, ?1) = ?1 ORDER BY id";
      // An earlier deletion may have included the file.
      for (const file of store.select(files, clauses, user.email))
        if (store.get(files, { id: file.id })) deleteFile(context, file);
      return undefined;
    },
  }),
  defineOperation({
    name: "files.delete",
    description: "Permanently deletes a file, or a folder with its contents. To trash it instead, use files.update.",
    method: "DELETE",
    path: "/files/:fileId",
    run: (context, { params }) => void deleteFile(context, getFile(context, params.fileId, "owner")),
  }),
];

import { z } from "zod";
import { decodeCursor, encodeCursor, splitPage } from "../../../service-kit/paging.ts";
import { createGoogleError, createNotFoundError, locateParameter } from "../common/errors.ts";
import { createResourceSchema } from "../common/schemas.ts";
import { getFile, getOwnerEmail } from "./access.ts";
import { pickContent } from "./content.ts";
import { createPageTokenError, createPagingShape, defineOperation, type RequestContext } from "./context.ts";
import { altQuery, createDownload } from "./files.ts";
import { FOLDER, isGoogleType, SHORTCUT } from "./mime-types.ts";
import { getHeadRevision, updateFile } from "./mutations.ts";
import { formatTime, Serializer } from "./resources.ts";
import { type DriveFile, type Revision, revisions } from "./tables.ts";

const REVISION = "/files/:fileId/revisions/:revisionId";

function getRevisedFile(context: RequestContext, id: string): DriveFile {
  const file = getFile(context, id, "writer");
  if (file.mime_type !== FOLDER && file.mime_type !== SHORTCUT) return file;
  throw createGoogleError(403, "revisionsNotSupported", "The file does not support revisions.");
}

function getRevision(context: RequestContext, params: { fileId: string; revisionId: string }): [DriveFile, Revision] {
  const file = getRevisedFile(context, params.fileId);
  const id = params.revisionId === "head" ? file.revision_id : Number(params.revisionId) || 0;
  const revision =
    id === file.revision_id ? getHeadRevision(file) : context.store.get(revisions, { file_id: file.id, id });
  if (!revision) throw createNotFoundError(`Revision not found: ${params.revisionId}.`, locateParameter("revisionId"));
  return [file, revision];
}

function serializeRevision(
  context: RequestContext,
  file: DriveFile,
  revision: Revision,
  serializer = new Serializer(context),
): object {
  return {
    kind: "drive#revision",
    id: String(revision.id),
    mimeType: file.mime_type,
    modifiedTime: formatTime(revision.modified_time),
    lastModifyingUser: serializer.serializeUser(revision.modified_by ?? getOwnerEmail(context, file)),
    published: false,
    exportLinks: serializer.buildExportLinks(file, revision.id),
    ...(!isGoogleType(file.mime_type) && {
      keepForever: file.pinned_revision_ids?.includes(revision.id) ?? false,
      originalFilename: file.name,
      md5Checksum: revision.content ? context.getFile(revision.content)?.md5 : undefined,
      size: String(revision.size ?? 0),
    }),
  };
}

export const revisionOperations = [
  defineOperation({
    name: "revisions.list",
    description: "Lists a file's revisions, oldest first.",
    method: "GET",
    path: "/files/:fileId/revisions",
    query: z.object({ ...createPagingShape(200, 1000), fields: z.string().optional() }),
    run(context, { params, query: { pageSize, pageToken } }) {
      const file = getRevisedFile(context, params.fileId);
      const [lastId] = (pageToken ? decodeCursor(pageToken, z.tuple([z.int()])) : [0]) ?? [];
      if (lastId === undefined) throw createPageTokenError();
      const clauses = "WHERE file_id = ? AND id > ? ORDER BY id LIMIT +?";
      const earlier = context.store.select(revisions, clauses, file.id, lastId, pageSize + 1);
      const [page, last] = splitPage([...earlier, getHeadRevision(file)], pageSize);
      const serializer = new Serializer(context);
      return {
        kind: "drive#revisionList",
        nextPageToken: last && encodeCursor([last.id]),
        revisions: page.map((revision) => serializeRevision(context, file, revision, serializer)),
      };
    },
  }),
  defineOperation({
    name: "revisions.get",
    description: "Gets a revision's metadata, or with alt=media its bytes.",
    method: "GET",
    path: REVISION,
    query: altQuery,
    run(context, { params, query }) {
      const [file, revision] = getRevision(context, params);
      return query.alt === "media" ? createDownload(file, revision) : serializeRevision(context, file, revision);
    },
  }),
  defineOperation({
    name: "revisions.update",
    description: "Sets whether a revision is kept forever.",
    method: "PATCH",
    path: REVISION,
    body: createResourceSchema({ keepForever: z.boolean() }),
    unsupported: ["published", "publishAuto", "publishedOutsideDomain"],
    run(context, { params, body }) {
      const [file, revision] = getRevision(context, params);
      if (isGoogleType(file.mime_type) && body.keepForever) {
        throw createGoogleError(400, "badRequest", "keepForever applies only to files with binary content.");
      }
      const ids = new Set(file.pinned_revision_ids);
      if (body.keepForever) ids.add(revision.id);
      if (body.keepForever === false) ids.delete(revision.id);
      return serializeRevision(
        context,
        updateFile(context, file, { pinned_revision_ids: ids.size > 0 ? [...ids] : null }),
        revision,
      );
    },
  }),
  defineOperation({
    name: "revisions.delete",
    description: "Permanently deletes a revision of a file with binary content.",
    method: "DELETE",
    path: REVISION,
    run(context, { params }) {
      const [file, revision] = getRevision(context, params);
      if (isGoogleType(file.mime_type)) {
        throw createGoogleError(
          403,
          "revisionDeletionNotSupported",
          "Only revisions with binary content can be deleted.",
        );
      }
      const isHead = revision.id === file.revision_id;
      // When the head is deleted, the latest earlier revision leaves the table to replace it.
      const removed = isHead
        ? context.store.select(revisions, "WHERE file_id = ? ORDER BY id DESC LIMIT 1", file.id)[0]
        : revision;
      if (!removed)
        throw createGoogleError(403, "cannotDeleteOnlyRevision", "The last revision of a file cannot be deleted.");
      const { id, modified_time } = removed;
      context.store.delete(revisions, { file_id: file.id, id });
      updateFile(context, file, {
        ...(isHead && { ...pickContent(removed), revision_id: id, revision_time: modified_time }),
        deleted_revision_ids: [...(file.deleted_revision_ids ?? []), revision.id],
      });
      return undefined;
    },
  }),
];

import { getMimeType } from "hono/utils/mime";
import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { getVersionContent, requireVersion } from "../content.ts";
import { type BoxContext, defineOperation } from "../context.ts";
import { copyItem } from "../copies.ts";
import { fieldsQuery, id, reference } from "../inputs.ts";
import { deleteItem, itemChanges, readItem, updateItem } from "../item-handlers.ts";
import { requireItem } from "../items.ts";
import { createItemResponse } from "../listing.ts";
import { changeLock, checkUnlocked, lockSettings } from "../locks.ts";
import { buildDownloadUrl } from "../serializers/items.ts";
import { findExtractedText, serializeTextRepresentation } from "../serializers/representations.ts";

const versionQuery = z.object({ version: z.string().optional().describe("The id of an earlier version") });

/** For a file copy only, Box removes invalid characters from the name instead of rejecting it. */
const copyName = z.string().overwrite((name) => name.replace(/[/\\\p{Cc}]/gu, ""));

function requireDownload(
  context: BoxContext,
  fileId: string,
  versionId?: string,
): { name: string; version: string; sha256: string } {
  const file = requireItem(context, "file", fileId, "download");
  checkUnlocked(context, file, "download");
  const version = requireVersion(context, file, versionId);
  const { sha256 } = getVersionContent(context, version);
  if (sha256 === null) {
    const message = `The content of '${file.name}' is unavailable: its template was imported without these bytes`;
    throw new ServiceError(404, "content_unavailable", message);
  }
  return { name: file.name ?? "", version: version.id, sha256 };
}

/** A header is limited to Latin-1, so `name` is sent both in ASCII and percent-encoded (RFC 6266). */
function buildContentDisposition(name: string): string {
  const escaped = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${name.replace(/[^ -~]|["\\]/g, "_")}"; filename*=UTF-8''${escaped}`;
}

function requireExtractedText(context: BoxContext, params: { file_id: string; file_version_id: string }): string {
  const { version } = requireDownload(context, params.file_id, params.file_version_id);
  const sha256 = findExtractedText(context, requireItem(context, "file", params.file_id), version);
  if (!sha256) throw new ServiceError(404, "not_found", "Only a text file has an extracted_text representation");
  return sha256;
}

const REPRESENTATION_PATH = "/internal_files/:file_id/versions/:file_version_id/representations/extracted_text";

export const fileOperations = [
  defineOperation({
    name: "files.get",
    description: "Get a file's details. Ask for tags, comment_count, lock or version_number in `fields`",
    method: "GET",
    path: "/files/:file_id",
    query: fieldsQuery,
    run: (context, { params }) => readItem(context, requireItem(context, "file", params.file_id)),
  }),
  defineOperation({
    name: "files.update",
    description: "Rename, move, describe, tag, share, lock or favourite a file",
    method: "PUT",
    path: "/files/:file_id",
    query: fieldsQuery,
    unsupported: ["disposition_at"],
    body: itemChanges.extend({
      lock: lockSettings.nullish().describe("Locks the file; null unlocks it"),
      permissions: z.object({ can_download: z.enum(["open", "company"]).optional() }).optional(),
    }),
    run(context, { params, body }) {
      const file = requireItem(context, "file", params.file_id);
      return updateItem(context, file, body, {
        lock: body.lock === undefined ? undefined : changeLock(context, file, body.lock),
        permissions: body.permissions?.can_download && body.permissions,
      });
    },
  }),
  defineOperation({
    name: "files.delete",
    description: "Move a file to the trash",
    method: "DELETE",
    path: "/files/:file_id",
    run: (context, { params }) => deleteItem(context, requireItem(context, "file", params.file_id)),
  }),
  defineOperation({
    name: "files.copy",
    description: "Copy a file",
    method: "POST",
    path: "/files/:file_id/copy",
    query: fieldsQuery,
    body: z.object({ parent: reference, name: copyName.optional(), version: id.optional() }),
    run: (context, { params, body }) =>
      createItemResponse(
        context,
        copyItem(context, requireItem(context, "file", params.file_id, "download"), body),
        201,
      ),
  }),
  defineOperation({
    name: "files.get_download_url",
    description: "Redirect to the address of a file's content, which files.download serves",
    method: "GET",
    path: "/files/:file_id/content",
    query: versionQuery,
    run(context, { params, query }) {
      const { version } = requireDownload(context, params.file_id, query.version);
      return { status: 302, headers: { location: buildDownloadUrl(context, params.file_id, version) } };
    },
  }),
  defineOperation({
    name: "files.download",
    description: "Read a file's content",
    method: "GET",
    path: "/files/:file_id/download",
    query: versionQuery,
    run(context, { params, query }) {
      const { name, sha256 } = requireDownload(context, params.file_id, query.version);
      const unknownType = context.getFile(sha256)?.text ? "text/plain; charset=utf-8" : "application/octet-stream";
      const type = getMimeType(name.toLowerCase());
      const headers = {
        "content-type": typeof type === "string" ? type : unknownType,
        "content-disposition": buildContentDisposition(name),
      };
      return { status: 200, headers, file: sha256 };
    },
  }),
  defineOperation({
    name: "representations.get",
    description: "Get the status of a file version's text representation",
    method: "GET",
    path: REPRESENTATION_PATH,
    run(context, { params }) {
      requireExtractedText(context, params);
      return createJsonResponse(serializeTextRepresentation(context, params.file_id, params.file_version_id));
    },
  }),
  defineOperation({
    name: "representations.download",
    description: "Read a file version's text representation",
    method: "GET",
    path: `${REPRESENTATION_PATH}/content`,
    run: (context, { params }) => ({
      status: 200,
      headers: { "content-type": "text/plain; charset=utf-8" },
      file: requireExtractedText(context, params),
    }),
  }),
];

import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { addVersion, getVersionContent, requireVersion } from "../content.ts";
import { defineOperation, NO_CONTENT } from "../context.ts";
import { createInvalidError } from "../errors.ts";
import { fieldsQuery, id, offsetQuery } from "../inputs.ts";
import { requireItem } from "../items.ts";
import { selectOffsetPage } from "../paging.ts";
import { columnFields, Resource, timeFields, userField } from "../serializers/fields.ts";
import { trashedVersions, type Version, versions } from "../tables/items.ts";
import { requireReplaceableFile } from "./uploads.ts";

const resource = new Resource<Version>({
  mini: { ...columnFields("type", "id"), sha1: () => (version) => version.sha_1 ?? "" },
  standard: {
    ...columnFields("name", "size", "uploader_display_name"),
    ...timeFields("created_at", "modified_at", "trashed_at", "restored_at", "purged_at"),
    modified_by: userField("modified_by_id"),
    trashed_by: userField("trashed_by_id", null),
    restored_by: userField("restored_by_id", null),
  },
  full: { version_number: () => (version) => String(version.version_number) },
});

export const versionOperations = [
  defineOperation({
    name: "file_versions.list",
    description: "List a file's earlier versions, newest first. The current version is not among them",
    method: "GET",
    path: "/files/:file_id/versions",
    query: offsetQuery,
    run(context, { params, query }) {
      const file = requireItem(context, "file", params.file_id, "preview");
      const values = [file.id, file.current_version_id];
      const source = { table: versions, where: "file_id = ? AND id != ?", values, sortKey: "version_number" };
      const { rows, envelope } = selectOffsetPage(context, [source], { ...query, direction: "DESC" });
      return createJsonResponse({ ...envelope, entries: resource.serializeAsRequested(context, rows) });
    },
  }),
  defineOperation({
    name: "file_versions.promote",
    description: "Make a copy of an earlier version the file's current one",
    method: "POST",
    path: "/files/:file_id/versions/current",
    query: fieldsQuery,
    body: z.object({ id, type: z.literal("file_version").optional() }),
    run(context, { params, body }) {
      const file = requireReplaceableFile(context, params.file_id, "edit");
      const version = requireVersion(context, file, body.id);
      const promoted = addVersion(
        context,
        file,
        getVersionContent(context, version),
        { name: version.name ?? undefined },
        "promote",
      );
      return resource.createResponse(context, requireVersion(context, promoted), 201);
    },
  }),
  defineOperation({
    name: "file_versions.get",
    description: "Get one version of a file",
    method: "GET",
    path: "/files/:file_id/versions/:file_version_id",
    query: fieldsQuery,
    run(context, { params }) {
      const file = requireItem(context, "file", params.file_id, "preview");
      return resource.createResponse(
        context,
        requireVersion(context, file, params.file_version_id === "current" ? undefined : params.file_version_id),
      );
    },
  }),
  defineOperation({
    name: "file_versions.delete",
    description: "Move an earlier version of a file to the trash",
    method: "DELETE",
    path: "/files/:file_id/versions/:file_version_id",
    run(context, { params }) {
      const file = requireReplaceableFile(context, params.file_id, "edit");
      const { id, trashed_at } = requireVersion(context, file, params.file_version_id);
      if (trashed_at) throw new ServiceError(404, "trashed", "File version is trashed");
      if (id === file.current_version_id)
        throw createInvalidError("file_version_id", "The current version cannot be deleted");
      context.store.update(versions, { id }, { trashed_at: context.timestamp, trashed_by_id: context.user.id });
      context.store.insert(trashedVersions, { id, file_id: file.id });
      return NO_CONTENT;
    },
  }),
  defineOperation({
    name: "file_versions.restore",
    description: "Bring a version of a file back from the trash",
    method: "PUT",
    path: "/files/:file_id/versions/:file_version_id",
    query: fieldsQuery,
    body: z.object({ trashed_at: z.null().optional() }),
    run(context, { params }) {
      const file = requireReplaceableFile(context, params.file_id, "edit");
      const { id, trashed_at } = requireVersion(context, file, params.file_version_id);
      if (trashed_at) {
        const restored = { restored_at: context.timestamp, restored_by_id: context.user.id };
        context.store.update(versions, { id }, { trashed_at: null, trashed_by_id: null, ...restored });
        context.store.delete(trashedVersions, { id });
      }
      return resource.createResponse(context, requireVersion(context, file, id));
    },
  }),
];

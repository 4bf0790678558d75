import { ServiceError } from "../../service-kit/errors.ts";
import { type BoxContext, generateId } from "./context.ts";
import { createNotFoundError } from "./errors.ts";
import { type EventKind, recordEvent } from "./event-stream.ts";
import { checkNameAvailable, generateItemId, insertItem, saveItem } from "./items.ts";
import { contents, type File, type Folder, type ItemPatch, type Version, versions } from "./tables/items.ts";
import { addToAncestorSizes } from "./tree.ts";

/** A version's content. `sha256` is null if the template lacks the bytes. */
export interface Content {
  sha256: string | null;
  sha1: string | null;
  size: number;
  contentType: string | null;
}

export function requireVersion(context: BoxContext, file: File, id: string = file.current_version_id): Version {
  const version = context.store.get(versions, { id, file_id: file.id });
  if (!version) throw createNotFoundError("file_version", id);
  return version;
}

/** Returns the content of `version`, and rejects a trashed version. */
export function getVersionContent(context: BoxContext, version: Version): Content {
  if (version.trashed_at) throw new ServiceError(404, "trashed", "File version is trashed");
  const stored = context.store.get(contents, { id: version.id });
  const { sha_1: sha1, size } = version;
  return { sha256: stored?.content ?? null, sha1, size, contentType: stored?.content_type ?? null };
}

/** Inserts a version, and returns the file's columns that refer to it. */
function insertVersion(
  context: BoxContext,
  fileId: string,
  name: string | null,
  number: number,
  content: Content,
): Omit<ItemPatch, "name"> {
  const id = generateId(context, versions, 13);
  const { sha1: sha_1, size } = content;
  context.store.insert(versions, {
    id,
    type: "file_version",
    file_id: fileId,
    version_number: number,
    sha_1,
    size,
    name,
    uploader_display_name: context.user.name,
    modified_by_id: context.user.id,
    created_at: context.timestamp,
    modified_at: context.timestamp,
  });
  context.store.insert(contents, { id, version_id: id, content: content.sha256, content_type: content.contentType });
  return { sha_1, size, file_version_id: id, current_version_id: id, version_number: String(number) };
}

/** Inserts a file. The caller must call `checkNameAvailable` before and `addToAncestorSizes` after. */
export function insertFile(
  context: BoxContext,
  parent: Folder,
  values: ItemPatch & { name: string },
  content: Content,
): File {
  const id = generateItemId(context, "file");
  return insertItem(context, "file", parent, {
    ...values,
    ...insertVersion(context, id, values.name, 1, content),
    id,
    uploader_display_name: context.user.name,
  });
}

export function addVersion(
  context: BoxContext,
  file: File,
  content: Content,
  changes: { name?: string; description?: string; content_modified_at?: string },
  eventKind: EventKind = "upload_version",
): File {
  const { name, content_modified_at = context.timestamp } = changes;
  recordEvent(context, eventKind, file);
  if (name !== undefined && name !== file.name) checkNameAvailable(context, file, file.parent_id ?? "", name);
  const number = requireVersion(context, file).version_number + 1;
  addToAncestorSizes(context, file, content.size - file.size);
  return saveItem(context, file, {
    ...insertVersion(context, file.id, name ?? file.name, number, content),
    ...changes,
    content_modified_at,
  });
}

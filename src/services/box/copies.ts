import { ServiceError } from "../../service-kit/errors.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import { getVersionContent, insertFile, requireVersion } from "./content.ts";
import type { BoxContext } from "./context.ts";
import { recordEvent } from "./event-stream.ts";
import { checkNameAvailable, insertItem, requireParent } from "./items.ts";
import { BOX_LIMITS } from "./limits.ts";
import { checkUnlocked } from "./locks.ts";
import { copyInstances } from "./metadata/instances.ts";
import { type File, type Folder, getItemTable, ITEM_TYPES, type Item } from "./tables/items.ts";
import { addToAncestorSizes, buildDescendantCondition, checkNotInside, getItemSize } from "./tree.ts";

interface Destination {
  parent: { id: string };
  name?: string;
  /** For a file: the version to copy, if not the current one. */
  version?: string;
}

/** A copy has the original's description and tags, and none of its comments, history or sharing. */
export function copyItem(context: BoxContext, item: File | Folder, destination: Destination): Item {
  const parent = requireParent(context, destination.parent.id);
  const name = destination.name ?? item.name ?? "";
  if (item.type === "folder") checkNotInside(item, parent);
  checkNameAvailable(context, { type: item.type }, parent.id, name);
  const copy =
    item.type === "file"
      ? copyFile(context, { ...item, name }, parent, destination.version)
      : copyTree(context, { ...item, name }, parent, loadDescendants(context, item));
  addToAncestorSizes(context, copy, getItemSize(copy));
  recordEvent(context, "copy", copy);
  return copy;
}

function getCopiedColumns({ name, description, tags }: Item): Pick<Item, "description" | "tags"> & { name: string } {
  return { name: name ?? "", description, tags: tags ?? [] };
}

function copyFile(context: BoxContext, file: File, parent: Folder, versionId?: string): File {
  checkUnlocked(context, file, "download");
  const version = requireVersion(context, file, versionId);
  const copy = insertFile(context, parent, getCopiedColumns(file), getVersionContent(context, version));
  copyInstances(context, file, copy);
  return copy;
}

/** Returns the descendants of `folder` that are not trashed, grouped by `parent_id`. */
function loadDescendants(context: BoxContext, folder: Folder): Map<string | null, Item[]> {
  const [inside, ...values] = buildDescendantCondition(folder);
  const where = `WHERE ${inside} AND item_status = 'active' AND trashed_with_id IS NULL`;
  const count = ITEM_TYPES.flatMap((type) =>
    context.store.query<{ count: number }>(
      `SELECT count(*) AS count FROM ${getQuotedTableName(getItemTable(type))} ${where}`,
      ...values,
    ),
  ).reduce((sum, row) => sum + row.count, 0);
  if (count > BOX_LIMITS.copiedItems) {
    throw new ServiceError(
      403,
      "operation_limit_exceeded",
      `The folder contains ${count} items, over the copy limit of ${BOX_LIMITS.copiedItems}`,
    );
  }
  const items = ITEM_TYPES.flatMap((type): Item[] => context.store.select(getItemTable(type), where, ...values));
  return Map.groupBy(items, (item) => item.parent_id);
}

function copyTree(context: BoxContext, folder: Folder, parent: Folder, contents: Map<string | null, Item[]>): Folder {
  const copy = insertItem(context, "folder", parent, { ...getCopiedColumns(folder), total_size: folder.total_size });
  copyInstances(context, folder, copy);
  for (const child of contents.get(folder.id) ?? []) {
    if (child.type === "folder") copyTree(context, child, copy, contents);
    else if (child.type === "file") copyFile(context, child, copy);
    else insertItem(context, "web_link", copy, { ...getCopiedColumns(child), url: child.url });
  }
  return copy;
}

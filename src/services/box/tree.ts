import { ServiceError } from "../../service-kit/errors.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import { canSeeAll, isRoot } from "./access.ts";
import { getAncestorIds, getChildPath } from "./ancestry.ts";
import { type BoxContext, JSON_LIST } from "./context.ts";
import { checkDepth, saveItem } from "./items.ts";
import { type Folder, folders, getItemTable, ITEM_TYPES, type Item, type ItemPatch } from "./tables/items.ts";

/** Returns the SQL condition for all descendants of `folder`. Listing every status lets SQLite use the index. */
export function buildDescendantCondition(folder: Folder): [where: string, ...values: SqlValue[]] {
  const childPath = getChildPath(folder);
  const where = `item_status IN ('active', 'trashed', 'deleted') AND parent_id IN
    (SELECT ? UNION ALL SELECT id FROM ${getQuotedTableName(folders)} WHERE path >= ? AND path < ?)`;
  // "0" is the character after "/", so the range contains exactly the paths that start with `childPath`.
  return [where, folder.id, childPath, `${childPath.slice(0, -1)}0`];
}

function updateDescendants(
  context: BoxContext,
  folder: Folder,
  assignment: string,
  values: SqlValue[],
  condition = "TRUE",
): void {
  const [where, ...bounds] = buildDescendantCondition(folder);
  // Folders are updated last, because a move changes the folder paths that the condition uses.
  for (const type of ITEM_TYPES.toReversed()) {
    context.store.query(
      `UPDATE ${getQuotedTableName(getItemTable(type))} SET ${assignment} WHERE ${condition} AND ${where}`,
      ...values,
      ...bounds,
    );
  }
}

export function hasChildren(context: BoxContext, folder: Folder): boolean {
  return ITEM_TYPES.some((type) =>
    context.store.get(getItemTable(type), { item_status: "active", parent_id: folder.id }),
  );
}

export function getItemSize(item: Item): number {
  if (item.type === "web_link") return 0;
  return item.type === "file" ? item.size : item.total_size;
}

/** Adds `bytes` to the `total_size` of each ancestor of `item`. */
export function addToAncestorSizes(context: BoxContext, item: Pick<Item, "path">, bytes: number): void {
  if (bytes === 0) return;
  const sql = `UPDATE ${getQuotedTableName(folders)} SET total_size = total_size + ? WHERE id IN ${JSON_LIST}`;
  context.store.query(sql, bytes, JSON.stringify(getAncestorIds(item)));
}

export function checkNotInside(folder: Folder, destination: Folder): void {
  if (getChildPath(destination).startsWith(getChildPath(folder))) {
    throw new ServiceError(400, "cyclical_folder_structure", "Folder move creates cyclical folder structure");
  }
}

/** Sets the owner of the item's descendants. Returns the patch for `item` itself, which the caller must save. */
export function transferOwnership(context: BoxContext, item: Item, ownerId: string | null): ItemPatch {
  if (item.type === "folder" && ownerId !== item.owned_by_id)
    updateDescendants(context, item, "owned_by_id = ?", [ownerId]);
  return { owned_by_id: ownerId };
}

/** Moves the item's descendants under `parent`. Returns the patch for `item` itself, which the caller must save. */
export function moveItem(context: BoxContext, item: Item, parent: Folder): ItemPatch {
  const path = getChildPath(parent);
  if (item.type === "folder") checkNotInside(item, parent);
  // Moving an item to the root makes the user its owner, unless the user can see all items.
  const rootOwner = canSeeAll(context) ? item.owned_by_id : context.user.id;
  const ownership = transferOwnership(context, item, isRoot(parent) ? rootOwner : parent.owned_by_id);
  if (item.type === "folder") {
    checkDepth(getAncestorIds({ path }).length + getSubtreeHeight(context, item));
    updateDescendants(context, item, "path = ? || substr(path, length(?) + 1)", [path, item.path]);
  }
  if (item.item_status === "active") {
    addToAncestorSizes(context, item, -getItemSize(item));
    addToAncestorSizes(context, { path }, getItemSize(item));
  }
  return { ...ownership, parent_id: parent.id, path };
}

/** Returns the number of folder levels below `folder`. */
function getSubtreeHeight(context: BoxContext, folder: Folder): number {
  const [where, ...values] = buildDescendantCondition(folder);
  const depth = "length(path) - length(replace(path, '/', '')) - 1";
  const sql = `SELECT max(${depth}) AS deepest FROM ${getQuotedTableName(folders)} WHERE ${where}`;
  const deepest = context.store.query<{ deepest: number | null }>(sql, ...values)[0]?.deepest;
  return deepest ? deepest - getAncestorIds(folder).length : 0;
}

export function trashItem<Trashed extends Item>(context: BoxContext, item: Trashed): Trashed {
  if (item.type === "folder") {
    updateDescendants(
      context,
      item,
      "trashed_with_id = ?",
      [item.id],
      "trashed_with_id IS NULL AND item_status = 'active'",
    );
  }
  addToAncestorSizes(context, item, -getItemSize(item));
  return saveItem(context, item, { item_status: "trashed", trashed_at: context.timestamp });
}

/**
 * Restores `item` and the descendants that were trashed with it. Descendants that were trashed separately stay
 * trashed.
 */
export function restoreItem(context: BoxContext, item: Item, parent: Folder, name?: string): Item {
  if (item.type === "folder")
    updateDescendants(context, item, "trashed_with_id = nullif(trashed_with_id, ?)", [item.id]);
  const moved = parent.id === item.parent_id ? {} : moveItem(context, item, parent);
  const restored = saveItem(context, item, {
    ...moved,
    name,
    item_status: "active",
    trashed_at: null,
    purged_at: null,
  });
  addToAncestorSizes(context, restored, getItemSize(item));
  return restored;
}

/** Keeps the row, so that a diff shows one change and references to the item stay valid in a saved template. */
export function purgeItem(context: BoxContext, item: Item): void {
  saveItem(context, item, { item_status: "deleted", purged_at: context.timestamp });
}

import { ServiceError } from "../../service-kit/errors.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import { type Ability, canSee, isRoot, requireAbility } from "./access.ts";
import { getAncestorIds, getChildPath } from "./ancestry.ts";
import { type BoxContext, generateId, loadRowsByIds } from "./context.ts";
import { createInvalidError, createNotFoundError } from "./errors.ts";
import { recordItemChanges } from "./event-stream.ts";
import { BOX_LIMITS } from "./limits.ts";
import { serializeMiniItem } from "./serializers/items.ts";
import { toLinkKey } from "./shared-links.ts";
import {
  type Folder,
  folders,
  getItemTable,
  ITEM_TYPES,
  type Item,
  type ItemByType,
  type ItemPatch,
  type ItemType,
  itemKeys,
} from "./tables/items.ts";

export interface ItemReference {
  item_type: ItemType;
  item_id: string;
}

const ID_DIGITS = { folder: 12, file: 13, web_link: 11 };

/** Box's errors quote an item's id with one of these. */
const ID_PREFIXES = { folder: "d_", file: "f_", web_link: "" };

export function isActive(item: Pick<Item, "item_status" | "trashed_with_id">): boolean {
  return item.item_status === "active" && item.trashed_with_id === null;
}

/** Returns an item that the user can see, whether or not it is trashed. */
export function requireItemInAnyState<Type extends ItemType>(
  context: BoxContext,
  type: Type,
  id: string,
  parameterName = type === "folder" ? "folder" : "item",
): ItemByType<Type> {
  const item = context.store.get(getItemTable(type), { id });
  const deleted = item?.trashed_with_id ? context.store.get(folders, { id: item.trashed_with_id }) : item;
  if (!item || deleted?.item_status === "deleted" || !canSee(context, item)) {
    throw createNotFoundError(parameterName, ID_PREFIXES[type] + id);
  }
  return item as ItemByType<Type>;
}

/** Returns an item that is not trashed and on which the user has `ability`. */
export function requireItem<Type extends ItemType>(
  context: BoxContext,
  type: Type,
  id: string,
  ability?: Ability,
  parameterName?: string,
): ItemByType<Type> {
  const item = requireItemInAnyState(context, type, id, parameterName);
  if (!isActive(item)) throw new ServiceError(404, "trashed", "Item is trashed");
  if (ability) requireAbility(context, ability, item);
  return item;
}

/** Returns the folder that a request's `parent` names, to which the user must be able to add items. */
export function requireParent(context: BoxContext, id: string): Folder {
  return requireItem(context, "folder", id, "upload", "parent");
}

/** Loads the referenced items with one query for each type, and returns a lookup function. */
export function loadItems(
  context: BoxContext,
  references: ItemReference[],
  getColumns?: (type: ItemType) => string,
): (reference: ItemReference) => Item | undefined {
  const loaded = new Map<ItemType, Map<string | null, Item>>();
  for (const [type, group] of Map.groupBy(references, (reference) => reference.item_type)) {
    const ids = group.map((reference) => reference.item_id);
    loaded.set(type, loadRowsByIds(context, getItemTable(type), ids, getColumns?.(type)));
  }
  return ({ item_type, item_id }) => loaded.get(item_type)?.get(item_id);
}

/** Returns whether the `If-Match` or `If-None-Match` value `header` matches the item's etag. */
export function matchesEtag(header: string, item: Item): boolean {
  return header.split(",").some((tag) => ["*", item.etag].includes(tag.trim().replace(/^(?:W\/)?"(.*)"$/, "$1")));
}

export function checkPrecondition(context: BoxContext, item: Item): void {
  const header = context.headers.get("if-match");
  if (header && !matchesEtag(header, item)) {
    const message = "The resource has been modified. Please retrieve the resource again and retry";
    throw new ServiceError(412, "precondition_failed", message);
  }
}

/** Returns the key by which names in a folder are compared and sorted. */
export function toNameKey(name: string): string {
  return name.normalize().toLowerCase();
}

export function getExtension(name: string): string {
  return name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : "";
}

function checkName(type: ItemType, name: string): void {
  if (name.length > BOX_LIMITS.nameCharacters && [...name].length > BOX_LIMITS.nameCharacters) {
    throw new ServiceError(
      400,
      "item_name_too_long",
      `Item name too long: at most ${BOX_LIMITS.nameCharacters} characters`,
    );
  }
  // A web link is named after its URL unless it is given a name, so it may have slashes.
  const hasSlash = type !== "web_link" && /[/\\]/.test(name);
  if (hasSlash || /^\.{0,2}$|^ | $|[\p{Cc}\p{Cs}]/u.test(name)) {
    const message =
      "Item name invalid: it cannot be empty, '.' or '..', start or end with a space, or contain a slash or a control character";
    throw new ServiceError(400, "item_name_invalid", message);
  }
}

const SELECT_SAME_NAME = ITEM_TYPES.map(
  (type) =>
    `SELECT type, id FROM ${getQuotedTableName(getItemTable(type))} WHERE item_status = 'active' AND parent_id = ?1 AND name_key = ?2`,
).join(" UNION ALL ");

/** Rejects a `name` that is invalid or in use in the folder `parentId`. A new `item` has no `id`. */
export function checkNameAvailable(
  context: BoxContext,
  item: Pick<Item, "type"> & Partial<Pick<Item, "id" | "name">>,
  parentId: string,
  name: string,
): void {
  if (name !== item.name) checkName(item.type, name);
  const sameName = context.store
    .query<Pick<Item, "type" | "id">>(SELECT_SAME_NAME, parentId, toNameKey(name))
    .find(({ type, id }) => type !== item.type || id !== item.id);
  const other = sameName && context.store.get(getItemTable(sameName.type), { id: sameName.id });
  if (!other) return;
  const conflict = canSee(context, other) && serializeMiniItem(context, other);
  // Box gives a file's conflict as an object, and a folder's as a list.
  const details = conflict ? { conflicts: item.type === "file" ? conflict : [conflict] } : undefined;
  throw new ServiceError(409, "item_name_in_use", "Item with the same name already exists", { details });
}

export function checkDepth(depth: number): void {
  if (depth > BOX_LIMITS.folderDepth)
    throw createInvalidError(
      "parent",
      `The folder depth would be ${depth}, over the limit of ${BOX_LIMITS.folderDepth}`,
    );
}

/** Inserts an item, which inherits the owner of `parent`. The caller must call `checkNameAvailable` first. */
export function insertItem<Type extends ItemType>(
  context: BoxContext,
  type: Type,
  parent: Folder,
  values: ItemPatch & { name: string },
): ItemByType<Type> {
  if (type === "folder") checkDepth(getAncestorIds(parent).length + 1);
  const row = {
    id: values.id ?? generateItemId(context, type),
    type: type as "file",
    parent_id: parent.id,
    path: getChildPath(parent),
    created_by_id: context.user.id,
    modified_by_id: context.user.id,
    owned_by_id: isRoot(parent) ? context.user.id : parent.owned_by_id,
    etag: "0",
    sequence_id: "0",
    tags: [],
    collections: [],
    created_at: context.timestamp,
    modified_at: context.timestamp,
    ...(type !== "web_link" && { content_created_at: context.timestamp, content_modified_at: context.timestamp }),
    ...(type === "file" && { extension: getExtension(values.name) }),
    ...values,
    name_key: toNameKey(values.name),
  };
  return context.store.insert(getItemTable(type), row) as ItemByType<Type>;
}

export function generateItemId(context: BoxContext, type: ItemType): string {
  return generateId(context, getItemTable(type), ID_DIGITS[type]);
}

/** Updates an item, increments its etag, and updates its derived columns and keys. */
export function saveItem<Saved extends Item>(context: BoxContext, item: Saved, changes: ItemPatch): Saved {
  const patch: ItemPatch = {
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
    etag: incrementCounter(item.etag),
    sequence_id: incrementCounter(item.sequence_id),
    modified_at: context.timestamp,
    modified_by_id: context.user.id,
  };
  if (changes.name && changes.name !== item.name) {
    patch.name_key = toNameKey(changes.name);
    if (item.type === "file") patch.extension = getExtension(changes.name);
  }
  context.store.update(getItemTable(item.type), { id: item.id }, patch);
  recordItemChanges(context, item, patch);

  const saved = { ...item, ...patch };
  if (changes.collections !== undefined || changes.shared_link !== undefined) {
    for (const key of listItemKeys(item)) context.store.delete(itemKeys, key);
    for (const key of listItemKeys(saved)) context.store.insert(itemKeys, key);
  }
  return saved;
}

function incrementCounter(counter: string | null): string {
  return String((Number(counter) || 0) + 1);
}

export function toCollectionKey(id: string): string {
  return `collection:${id}`;
}

/** Returns an item's rows in `box_item_keys`. */
export function listItemKeys({ type, id, collections, shared_link: link }: Item): (typeof itemKeys.$inferSelect)[] {
  const urls = [link?.url, link?.vanity_url].filter((url) => typeof url === "string");
  const keys = new Set([...(collections ?? []).map(toCollectionKey), ...urls.map(toLinkKey)]);
  return Array.from(keys, (key) => ({ key, item_type: type, item_id: id }));
}

import { z } from "zod";
import { describeIssues } from "../../../protocol/http-error.ts";
import { createSeedRowError, getSeedRows, setSeedRows } from "../../../service-kit/seed-rows.ts";
import type { Seed } from "../../../service-kit/service.ts";
import { isRoot } from "../access.ts";
import { getChildPath } from "../ancestry.ts";
import { id } from "../inputs.ts";
import { listItemKeys, toNameKey } from "../items.ts";
import { BOX_LIMITS } from "../limits.ts";
import { createLink, getEffectivePermission } from "../shared-links.ts";
import {
  type Folder,
  folders,
  getItemTable,
  ITEM_TYPES,
  type Item,
  itemKeys,
  LINK_ACCESS,
  ROOT_ID,
  type SharedLink,
} from "../tables/items.ts";
import { getItemSize } from "../tree.ts";

/** Validates the JSON columns that handlers rely on, and the id, which becomes a segment of `path`. */
const seedItemSchema = z.object({
  id: z.string().regex(/^[\w-]+$/, "an id has only letters, digits, hyphens and underscores"),
  name: z.string().min(1),
  tags: z.array(z.string()).nullish(),
  collections: z.array(id).nullish(),
  shared_link: z
    .looseObject({
      url: z.string(),
      vanity_url: z.string().nullish(),
      access: z.enum(LINK_ACCESS).optional(),
      password: z.string().optional(),
      permissions: z.record(z.string(), z.boolean()).optional(),
    })
    .nullish(),
  lock: z.looseObject({ created_by: z.looseObject({ id }) }).nullish(),
});

export function listSeedItems(seed: Seed): Item[] {
  return ITEM_TYPES.flatMap((type): Item[] => getSeedRows(seed, getItemTable(type)));
}

/** Validates each item and fills in the omitted columns that do not depend on its ancestors. */
export function completeItems(seed: Seed): void {
  const items = listSeedItems(seed);
  for (const item of items) {
    const { error, data } = seedItemSchema.safeParse(item);
    if (error) throw createSeedRowError(getItemTable(item.type), item.id, describeIssues(error));
    item.name_key = toNameKey(data.name);
    item.collections = data.collections ?? null;
    item.shared_link &&= completeLink(item, item.shared_link);
    if (item.type === "file" && data.lock) Object.assign(item, { lock: { type: "lock", ...data.lock } });
    if (isRoot(item)) continue;
    item.parent_id ??= ROOT_ID;
    item.etag ??= "0";
    item.sequence_id ??= "0";
  }
  setSeedRows(seed, itemKeys, items.flatMap(listItemKeys));
}

function completeLink(item: Item, given: Partial<SharedLink> & { url: string }): SharedLink {
  const defaults = createLink(given.url, item);
  const permissions = { ...defaults.permissions, ...given.permissions };
  return {
    ...defaults,
    effective_access: given.access ?? defaults.access,
    effective_permission: getEffectivePermission(permissions),
    is_password_enabled: given.password !== undefined,
    ...given,
    permissions,
  };
}

/** Traverses the tree from `root` to set each item's path and owner, and each folder's size. */
export function assignPaths(seed: Seed, root: Folder, defaultOwner: string | null): void {
  if (root.parent_id || root.item_status !== "active")
    throw createSeedRowError(folders, root.id, "the root is active and has no parent");
  const items = listSeedItems(seed).filter((item) => item !== root);
  const children = Map.groupBy(items, (item) => item.parent_id);

  const visitFolder = (folder: Folder, depth: number): void => {
    if (depth > BOX_LIMITS.folderDepth)
      throw createSeedRowError(folders, folder.id, `folders nest at most ${BOX_LIMITS.folderDepth} deep`);
    const trashedWith = folder.item_status === "active" ? folder.trashed_with_id : folder.id;
    folder.total_size = 0;
    for (const item of children.get(folder.id) ?? []) {
      item.path = getChildPath(folder);
      item.trashed_with_id = item.item_status === "active" ? trashedWith : null;
      item.owned_by_id ??= folder === root ? (item.created_by_id ?? defaultOwner) : folder.owned_by_id;
      item.created_by_id ??= item.owned_by_id;
      item.modified_by_id ??= item.created_by_id;
      if (item.type === "folder") visitFolder(item, depth + 1);
      if (item.item_status === "active") folder.total_size += getItemSize(item);
    }
    children.delete(folder.id);
  };
  Object.assign(root, { path: "/", trashed_with_id: null });
  visitFolder(root, 0);

  const [unreachable] = [...children.values()].flat();
  if (unreachable)
    throw createSeedRowError(
      getItemTable(unreachable.type),
      unreachable.id,
      "its parents form a cycle and never reach folder 0",
    );
}

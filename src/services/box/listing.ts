import { z } from "zod";
import { createJsonResponse, type ServiceResponse } from "../../service-kit/service.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import { canSee, canSeeAll, getGrants, isRoot } from "./access.ts";
import { loadAncestors } from "./ancestry.ts";
import { type BoxContext, JSON_LIST } from "./context.ts";
import { direction } from "./inputs.ts";
import { isActive, loadItems } from "./items.ts";
import { type PageQuery, type Source, selectOffsetOrMarkerPage } from "./paging.ts";
import type { Serialized } from "./serializers/fields.ts";
import { getSerializedColumns, serializeItems } from "./serializers/items.ts";
import { type Folder, type files, getItemTable, ITEM_TYPES, type Item, type ItemType } from "./tables/items.ts";

const SORTS = ["name", "id", "date", "size"] as const;

export const sorting = { sort: z.enum(SORTS).optional(), direction };

export interface ListQuery extends PageQuery {
  sort?: (typeof SORTS)[number];
}

/** Returns the SQL condition, and its parameters, that selects the items of `type`. */
export type Selection = (type: ItemType) => [where: string, ...values: SqlValue[]];

const SIZES = { folder: "total_size", file: "size", web_link: "name_key" };
const SORT_KEYS = { name: "name_key", id: "printf('%20s', id)", date: "modified_at" };

/** Returns a page of items in Box's order: folders, files, then web links, each sorted by `query.sort`. */
export function listItems(context: BoxContext, selection: Selection, query: ListQuery): Serialized {
  const { sort = "name", direction = "ASC" } = query;
  const sources = ITEM_TYPES.map((type): Source<typeof files> => {
    const [where, ...values] = selection(type);
    const sortKey = sort === "size" ? SIZES[type] : SORT_KEYS[sort];
    return { table: getItemTable(type), where, values, sortKey, columns: getSerializedColumns(context, type, "mini") };
  });
  const { rows, envelope } = selectOffsetOrMarkerPage(context, sources, query);
  const order = [
    { by: "type", direction: "ASC" },
    { by: sort, direction },
  ];
  return { ...envelope, order, entries: serializeItems(context, rows, "mini") };
}

/** Returns a function that gives the ids of one type, as the JSON parameter of `JSON_LIST`. */
export function groupIdsByType(items: Item[]): (type: ItemType) => string {
  return (type) => JSON.stringify(items.filter((item) => item.type === type).map((item) => item.id));
}

export function selectChildren(context: BoxContext, folder: Folder): Selection {
  const inFolder = "item_status = 'active' AND parent_id = ?";
  if (!isRoot(folder) || canSeeAll(context)) return () => [inFolder, folder.id];
  const shared = groupIdsByType(listSharedItems(context));
  return (type) => [
    `(${inFolder} AND owned_by_id = ? OR id IN ${JSON_LIST})`,
    folder.id,
    context.user.id,
    shared(type),
  ];
}

/** Returns the shared items that appear in the user's root because the user cannot see their parent. */
function listSharedItems(context: BoxContext): Item[] {
  const grants = [...getGrants(context).values()].flat().filter((grant) => !grant.is_access_only);
  const items = grants.map(loadItems(context, grants)).filter((item) => item !== undefined);
  const ancestors = loadAncestors(context, items);
  return items.filter(isActive).filter((item) => {
    const parent = ancestors.get(item.parent_id ?? "");
    return !parent || isRoot(parent) || !canSee(context, parent);
  });
}

/** Serializes one item as a response. A folder includes the first page of its children. */
export function createItemResponse(
  context: BoxContext,
  item: Item,
  status = 200,
  query: ListQuery = {},
): ServiceResponse {
  const [serialized] = serializeItems(context, [item], "standard");
  const includesChildren =
    item.type === "folder" && isActive(item) && (context.fields?.includes("item_collection") ?? true);
  const item_collection = includesChildren ? listItems(context, selectChildren(context, item), query) : undefined;
  // A seeded etag can contain characters that are invalid in a header.
  const headers = /^\w+$/.test(item.etag ?? "") ? { etag: `"${item.etag}"` } : undefined;
  return createJsonResponse({ ...serialized, item_collection }, status, headers);
}

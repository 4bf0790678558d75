import { z } from "zod";
import { compareText, type DocumentFilter, type SearchHit, selectFirst } from "../../../service-kit/search/index.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import { createAbilityFilter } from "../access.ts";
import { type BoxContext, defineOperation, isAdmin, requireAdmin } from "../context.ts";
import { createMissingError } from "../errors.ts";
import { booleanParameter, direction, offsetQuery, queryInstant } from "../inputs.ts";
import { loadItems, requireItem, toNameKey } from "../items.ts";
import { BOX_LIMITS } from "../limits.ts";
import { createMetadataFilter } from "../metadata/search-filter.ts";
import { FIELD_WEIGHTS, type ItemDocument, listOwnedFolderIds, type SearchField, searchItems } from "../search.ts";
import { getSerializedColumns, serializeItems } from "../serializers/items.ts";
import { folders, ITEM_TYPES, type Item } from "../tables/items.ts";

const SEARCH_FIELDS = Object.keys(FIELD_WEIGHTS) as SearchField[];

/** A lower and an upper bound, either of which may be empty. */
const rangeParameter = <Bound extends z.ZodType>(bound: Bound) => z.array(bound.optional()).max(2).optional();

const timeRange = rangeParameter(queryInstant);
const listParameter = z
  .array(z.string().optional())
  .max(100)
  .transform((items) => items.filter((item) => item !== undefined))
  .optional();
const searchField = z.preprocess((name) => (name === "tag" ? "tags" : name), z.enum(SEARCH_FIELDS));

const searchQuery = offsetQuery.extend({
  query: z.string().trim().optional().describe('Words, of which any may match. Also takes "a phrase", AND, OR and NOT'),
  mdfilters: z.string().optional().describe("A JSON list of one {scope, templateKey, filters}. Needed without `query`"),
  type: z.enum(ITEM_TYPES).optional(),
  content_types: z.array(searchField).optional().describe("The fields to search"),
  file_extensions: listParameter,
  ancestor_folder_ids: listParameter,
  owner_user_ids: listParameter,
  recent_updater_user_ids: listParameter,
  created_at_range: timeRange,
  updated_at_range: timeRange,
  size_range: rangeParameter(z.number().min(0)),
  trash_content: z.enum(["non_trashed_only", "trashed_only", "all_items"]).optional(),
  deleter_user_ids: listParameter,
  deleted_user_ids: listParameter.describe("An older name of `deleter_user_ids`"),
  deleted_at_range: timeRange,
  scope: z.enum(["user_content", "enterprise_content"]).optional(),
  sort: z.enum(["relevance", "modified_at"]).optional(),
  direction,
  include_recent_shared_links: booleanParameter,
});

type Filters = z.output<typeof searchQuery>;
type ItemFilter = DocumentFilter<ItemDocument>;
type Hit = SearchHit<ItemDocument>;

function filterByList(values: string[] | undefined, getValue: (item: ItemDocument) => unknown): ItemFilter | undefined {
  return values && ((item) => values.includes(getValue(item) as string));
}

function filterByRange<Value extends string | number>(
  [from, to]: (Value | undefined)[] = [],
  getValue: (item: ItemDocument) => Value | undefined,
): ItemFilter | undefined {
  if (from === undefined && to === undefined) return undefined;
  return (item) => {
    const value = getValue(item);
    return value !== undefined && value >= (from ?? value) && value <= (to ?? value);
  };
}

function filterByTrashState({ store }: BoxContext, state: Filters["trash_content"] = "non_trashed_only"): ItemFilter {
  const isActive: ItemFilter = (item) => item.item_status === "active" && item.trashed_with_id === null;
  if (state === "non_trashed_only") return isActive;
  const sql = `SELECT id FROM ${getQuotedTableName(folders)} WHERE item_status = 'trashed'`;
  const trashedFolderIds = new Set(store.query(sql).map(({ id }) => id));
  return (item) =>
    item.item_status === "trashed" ||
    trashedFolderIds.has(item.trashed_with_id) ||
    (state === "all_items" && isActive(item));
}

function createItemFilters(context: BoxContext, filters: Filters): ItemFilter[] {
  const ancestorIds = filters.ancestor_folder_ids;
  const extensions = filters.file_extensions?.map((extension) => extension.replace(/^\./, "").toLowerCase());
  // Responses show whole seconds, and a time taken from one must find its item.
  const truncateToSeconds = (timestamp: string | null): string | undefined => timestamp?.slice(0, 19);
  return [
    filterByTrashState(context, filters.trash_content),
    ancestorIds && ((item: ItemDocument) => item.ancestorIds.some((id) => ancestorIds.includes(id))),
    filterByList(extensions, (item) => item.extension),
    filterByList(filters.owner_user_ids, (item) => item.owned_by_id),
    filterByList(filters.recent_updater_user_ids, (item) => item.modified_by_id),
    filterByList(
      filters.deleter_user_ids ?? filters.deleted_user_ids,
      (item) => item.item_status === "trashed" && item.modified_by_id,
    ),
    filterByRange(filters.created_at_range, (item) => truncateToSeconds(item.created_at)),
    filterByRange(filters.updated_at_range, (item) => truncateToSeconds(item.modified_at)),
    filterByRange(filters.deleted_at_range, (item) => truncateToSeconds(item.trashed_at)),
    filterByRange(filters.size_range, (item) => item.size),
  ].filter((filter) => filter !== undefined);
}

function findHits(context: BoxContext, filters: Filters): Hit[] {
  const itemFilters = createItemFilters(context, filters);
  // An uploader sees names in a listing, but a search would reveal the text of files and comments.
  if (!isAdmin(context.user)) itemFilters.push(createAbilityFilter(context, "preview", listOwnedFolderIds(context)));
  if (filters.mdfilters) itemFilters.unshift(createMetadataFilter(context, filters.mdfilters));
  const matchesAll: ItemFilter = (item) => itemFilters.every((matches) => matches(item));
  return searchItems(
    context,
    filters.query,
    filters.type ? [filters.type] : ITEM_TYPES,
    matchesAll,
    filters.content_types,
  );
}

function createComparator({ sort, direction, query = "" }: Filters): (a: Hit, b: Hit) => number {
  const compareBy = (column: "modified_at" | "name_key" | "id", a: Hit, b: Hit): number =>
    compareText(a.document[column] ?? "", b.document[column] ?? "");
  const breakTie = (a: Hit, b: Hit): number =>
    ITEM_TYPES.indexOf(a.document.type) - ITEM_TYPES.indexOf(b.document.type) || compareBy("id", a, b);
  const sign = direction === "ASC" ? 1 : -1;
  if (sort === "modified_at") return (a, b) => sign * compareBy("modified_at", a, b) || breakTie(a, b);
  const name = toNameKey(query);
  return (a, b) =>
    Number(b.document.name_key === name) - Number(a.document.name_key === name) ||
    b.score - a.score ||
    compareBy("name_key", a, b) ||
    breakTie(a, b);
}

export const searchOperations = [
  defineOperation({
    name: "search",
    description: "Search files, folders and web links by name, description, tags, comments and the text of files",
    method: "GET",
    path: "/search",
    query: searchQuery,
    run(context, { query: filters }) {
      if (!filters.query && !filters.mdfilters) throw createMissingError("to_search");
      if (filters.scope === "enterprise_content") requireAdmin(context);
      for (const id of filters.ancestor_folder_ids ?? []) requireItem(context, "folder", id);

      const hits = findHits(context, filters);
      const { offset = 0 } = filters;
      const limit = Math.min(filters.limit ?? 30, BOX_LIMITS.searchPageSize);
      const page = selectFirst(hits, offset + limit, createComparator(filters))
        .slice(offset)
        .map(({ document: { type, id } }) => ({ item_type: type, item_id: id }));
      const items = page.map(loadItems(context, page, (type) => getSerializedColumns(context, type, "standard")));
      const entries = serializeItems(context, items as Item[], "standard");

      const envelope = { total_count: hits.length, offset, limit };
      if (!filters.include_recent_shared_links)
        return createJsonResponse({ type: "search_results_items", ...envelope, entries });
      const results = entries.map((item) => ({ type: "search_result", item, accessible_via_shared_link: null }));
      return createJsonResponse({ type: "search_results_with_shared_links", ...envelope, entries: results });
    },
  }),
];

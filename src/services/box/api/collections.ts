import { createJsonResponse } from "../../../service-kit/service.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import { canSeeAll, filterVisible } from "../access.ts";
import { type BoxContext, defineOperation, JSON_LIST, requireRow } from "../context.ts";
import { fieldsQuery, offsetQuery } from "../inputs.ts";
import { loadItems, toCollectionKey } from "../items.ts";
import { groupIdsByType, listItems, type Selection } from "../listing.ts";
import { selectOffsetPage } from "../paging.ts";
import { columnFields, Resource } from "../serializers/fields.ts";
import { collections, type Item, itemKeys } from "../tables/items.ts";

const resource = new Resource<typeof collections.$inferSelect>({
  mini: columnFields("type", "id", "name", "collection_type"),
});

function selectCollectionItems(context: BoxContext, collectionId: string): Selection {
  const key = toCollectionKey(collectionId);
  // The unary plus disables the status index, with which SQLite would scan every active item.
  const activeCondition = "+item_status = 'active' AND trashed_with_id IS NULL";
  if (canSeeAll(context)) {
    const members = `SELECT item_id FROM ${getQuotedTableName(itemKeys)} WHERE key = ? AND item_type = ?`;
    return (type) => [`${activeCondition} AND id IN (${members})`, key, type];
  }
  const members = context.store.all(itemKeys, { key });
  const visible = groupIdsByType(filterVisible(context, members.map(loadItems(context, members)) as Item[]));
  return (type) => [`${activeCondition} AND id IN ${JSON_LIST}`, visible(type)];
}

export const collectionOperations = [
  defineOperation({
    name: "collections.list",
    description: "List the collections. To add an item to one, such as Favorites, update the item's `collections`",
    method: "GET",
    path: "/collections",
    query: offsetQuery,
    run: (context, { query }) =>
      resource.createPageResponse(
        context,
        selectOffsetPage(context, [{ table: collections, where: "TRUE", values: [], sortKey: "id" }], query),
      ),
  }),
  defineOperation({
    name: "collections.get",
    description: "Get a collection",
    method: "GET",
    path: "/collections/:collection_id",
    query: fieldsQuery,
    run: (context, { params }) =>
      resource.createResponse(context, requireRow(context, collections, "collection", params.collection_id)),
  }),
  defineOperation({
    name: "collections.list_items",
    description: "List the items in a collection",
    method: "GET",
    path: "/collections/:collection_id/items",
    query: offsetQuery,
    run(context, { params, query }) {
      const { id } = requireRow(context, collections, "collection", params.collection_id);
      return createJsonResponse(listItems(context, selectCollectionItems(context, id), query));
    },
  }),
];

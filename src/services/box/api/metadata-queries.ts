import { z } from "zod";
import { decodeCursor, encodeCursor } from "../../../service-kit/paging.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { hasAbility } from "../access.ts";
import { getAncestorIds } from "../ancestry.ts";
import { type BoxContext, defineOperation } from "../context.ts";
import { createInvalidError } from "../errors.ts";
import { direction, id } from "../inputs.ts";
import { isActive, loadItems, requireItem } from "../items.ts";
import { BOX_LIMITS } from "../limits.ts";
import { listTemplateInstances } from "../metadata/instances.ts";
import { compileQuery, createQueryError, type QueryRow, requireQueryField } from "../metadata/query.ts";
import { requireTemplate } from "../metadata/templates.ts";
import { getSerializedColumns, serializeItems } from "../serializers/items.ts";
import type { Item } from "../tables/items.ts";
import type { MetadataInstance, MetadataTemplate } from "../tables/metadata.ts";

const queryBody = z.object({
  from: z.string().describe("`enterprise_ID.templateKey`, with the template's `scope` in full"),
  query: z.string().max(1000).optional().describe("A condition such as `amount >= :value AND status = :status`"),
  query_params: z.record(z.string(), z.union([z.string().max(1000), z.number(), z.array(z.string())])).optional(),
  ancestor_folder_id: id.describe("`0` for all folders"),
  order_by: z
    .array(z.object({ field_key: z.string(), direction }))
    .max(20)
    .optional(),
  limit: z.int().min(0).max(BOX_LIMITS.metadataPageSize).optional(),
  marker: z.string().nullish(),
  fields: z.array(z.string()).max(1000).optional().describe("Such as `name` or `metadata.enterprise_ID.templateKey`"),
});

/** The columns that permissions and the `item.*` fields need. */
const ITEM_COLUMNS = `type, id, name, description, path, item_status, trashed_with_id, owned_by_id, created_at, modified_at,
  content_created_at, content_modified_at`;
const BATCH_SIZE = 128;

type QueryBody = z.output<typeof queryBody>;

/** Absent values sort last in ascending order. Ties are broken by the instance's id. */
function createComparator(
  template: MetadataTemplate,
  order: QueryBody["order_by"] = [],
): (a: QueryRow, b: QueryRow) => number {
  if (new Set(order.map(({ direction = "ASC" }) => direction)).size > 1) {
    throw createQueryError("The direction must be the same for each entry of order_by");
  }
  const fields = order.map(({ field_key }) => requireQueryField(template, field_key));
  if (fields.some(({ type }) => type === "enum" || type === "multiSelect")) {
    throw createQueryError("order_by cannot have an enum or multiSelect field");
  }
  const sign = order[0]?.direction === "DESC" ? -1 : 1;
  return (a, b) => {
    for (const { getValue } of fields) {
      const [left, right] = [getValue(a) ?? null, getValue(b) ?? null];
      if (left !== right) return right === null || (left !== null && left < right) ? -sign : sign;
    }
    return a.instance.id < b.instance.id ? -1 : 1;
  };
}

function* findInstances(context: BoxContext, body: QueryBody): Generator<MetadataInstance> {
  const [, scope, template_key] = /^(enterprise_\w+)\.(.+)$/.exec(body.from) ?? [];
  if (!scope || !template_key) throw createQueryError("from must have the form enterprise_ID.templateKey");
  const template = requireTemplate(context, { scope, template_key });
  const matches = body.query?.trim() ? compileQuery(template, body.query, body.query_params ?? {}) : () => true;
  const compare = createComparator(template, body.order_by);
  const ancestor = requireItem(context, "folder", body.ancestor_folder_id);
  const instances = listTemplateInstances(context, template);
  context.budget.spend(instances.length * Math.ceil((body.query?.length ?? 0) / 20));
  const loadRows = (batch: MetadataInstance[]): QueryRow[] => {
    const getItem = loadItems(context, batch, (type) =>
      type === "file" ? `${ITEM_COLUMNS}, extension` : ITEM_COLUMNS,
    );
    return batch.map((instance) => ({ instance, item: getItem(instance) }) as QueryRow);
  };
  // Unless the query reads the items' fields, they are loaded only until the page is full.
  const readsItems = JSON.stringify([body.query, body.order_by]).includes("item.");
  const rows = readsItems ? loadRows(instances) : instances.map((instance) => ({ instance }) as QueryRow);
  const sorted = rows.filter((row) => matches(row)).sort(compare);
  for (let start = 0; start < sorted.length; start += BATCH_SIZE) {
    const batch = sorted.slice(start, start + BATCH_SIZE);
    for (const { instance, item } of readsItems ? batch : loadRows(batch.map((row) => row.instance))) {
      const isInside = isActive(item) && getAncestorIds(item).includes(ancestor.id);
      if (isInside && hasAbility(context, "preview", item)) yield instance;
    }
  }
}

export const metadataQueryOperations = [
  defineOperation({
    name: "metadata_queries.execute",
    description: "Find the files and folders whose metadata matches an SQL-like query",
    method: "POST",
    path: "/metadata_queries/execute_read",
    readOnly: true,
    body: queryBody,
    run(context, { body }) {
      const { limit = BOX_LIMITS.metadataPageSize, marker, fields } = body;
      const [offset] = marker ? (decodeCursor(marker, z.tuple([z.int().min(0)])) ?? []) : [0];
      if (offset === undefined) throw createInvalidError("marker", "Pass the next_marker of the previous page");
      const found = findInstances(context, body)
        .drop(offset)
        .take(limit + 1)
        .toArray();
      const page = found.slice(0, limit);
      const pageContext = { ...context, fields };
      const items = page.map(loadItems(context, page, (type) => getSerializedColumns(pageContext, type, "mini")));
      const next_marker = found.length > limit ? encodeCursor([offset + limit]) : null;
      return createJsonResponse({ limit, next_marker, entries: serializeItems(pageContext, items as Item[], "mini") });
    },
  }),
];

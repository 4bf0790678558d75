// GitHub's `page` and `per_page`, and the `Link` header.
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import { getQuotedTableName } from "../../service-kit/store.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import type { GitHubContext } from "./context.ts";

const MAX_PAGE_SIZE = 100;

export const pageQuery = { page: z.int().max(1e9).optional(), per_page: z.int().optional() };
export type PageQuery = z.output<z.ZodObject<typeof pageQuery>>;

/** An SQL condition on the row `t`, and its parameters. A falsy item of a list of conditions is skipped. */
export type Condition = [sql: string, ...values: SqlValue[]] | false | undefined | null | "";

export function joinConditions(conditions: Condition[]): [sql: string, values: SqlValue[]] {
  const present = conditions.filter((condition) => Array.isArray(condition));
  return [`WHERE ${present.map(([sql]) => `(${sql})`).join(" AND ") || 1}`, present.flatMap(([, ...values]) => values)];
}

export function getPageRange({ page = 1, per_page = 0 }: PageQuery): { offset: number; size: number } {
  const size = per_page < 1 ? 30 : Math.min(per_page, MAX_PAGE_SIZE);
  return { offset: (Math.max(page, 1) - 1) * size, size };
}

export function setLinkHeader(
  { request, response, service }: GitHubContext,
  query: PageQuery,
  totalCount: number,
): void {
  const { offset, size } = getPageRange(query);
  const [page, last] = [offset / size + 1, Math.ceil(totalCount / size)];
  const targets = {
    ...(page > 1 && { prev: page - 1 }),
    ...(page < last && { next: page + 1, last }),
    ...(page > 1 && { first: 1 }),
  };
  const links = Object.entries(targets).map(([relation, target]) => {
    const parameters = new URLSearchParams(request.query);
    parameters.set("page", String(target));
    return `<${service.baseUrl}${request.path}?${parameters}>; rel="${relation}"`;
  });
  if (links.length > 0) response.headers.link = links.join(", ");
}

export function slicePage<Item>(context: GitHubContext, query: PageQuery, items: Item[]): Item[] {
  const { offset, size } = getPageRange(query);
  setLinkHeader(context, query, items.length);
  return items.slice(offset, offset + size);
}

export function countRows({ store }: GitHubContext, table: SQLiteTable, conditions: Condition[]): number {
  const [where, values] = joinConditions(conditions);
  return Number(
    store.query(`SELECT count(*) AS count FROM ${getQuotedTableName(table)} AS t ${where}`, ...values)[0]?.count,
  );
}

export function selectPage<Table extends SQLiteTable>(
  context: GitHubContext,
  query: PageQuery,
  table: Table,
  conditions: Condition[],
  order = "created_at, id",
): Table["$inferSelect"][] {
  const { offset, size } = getPageRange(query);
  const [where, values] = joinConditions(conditions);
  const rows = context.store.select(table, `${where} ORDER BY ${order} LIMIT +? OFFSET +?`, ...values, size, offset);
  if (rows.length === size || offset > 0) setLinkHeader(context, query, countRows(context, table, conditions));
  return rows;
}

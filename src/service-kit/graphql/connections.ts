// Reads the pages of connections with keyset queries.
import type { Row } from "../../protocol/diff.ts";
import { buildKeysetCondition, buildOrderBy, decodeCursor, type SortKey, sortKeyValuesSchema } from "../paging.ts";
import type { SqlValue } from "../values.ts";
import { createBatch } from "./batches.ts";
import type { GraphQLContext } from "./context.ts";
import type { Entity, Expression, Input, Link, ListSortKey, PageWindow } from "./model.ts";
import { createPage, type Page } from "./pages.ts";
import { buildRowConditions, selectRow, selectValues } from "./rows.ts";
import { getNodeSelection, getSelectedValues, type Selection, selectsCursors, selectsRows } from "./selection.ts";
import { joinAnd, Statement } from "./statement.ts";

/** The query of a connection or list field. */
export interface Listing {
  entity: Entity;
  /** The field's arguments, for `Model`. */
  args: Input;
  /** The values to read, which must include `id`. */
  valueNames: string[];
  /** Whether to read each row's `$position`. */
  needsCursors?: boolean;
  /** Whether only `totalCount` is selected. No rows are read, and `Model.getPageWindow` is not called. */
  isCountOnly?: boolean;
  /** A condition in addition to those of `Model`. */
  where?: Expression;
  /** Reads all rows in this order, for a field that is a plain list. */
  unpagedOrder?: ListSortKey[];
}

const UNLIMITED: PageWindow = { size: Number.MAX_SAFE_INTEGER - 1, isBackward: false };

/** Returns the `Listing` for a connection of `entity` rows, given a resolver's `args` and `info`. */
export function createListing(entity: Entity, args: Input, connection: Selection): Listing {
  const valueNames = getSelectedValues(entity, getNodeSelection(connection));
  return { entity, args, valueNames, needsCursors: selectsCursors(connection), isCountOnly: !selectsRows(connection) };
}

/** Reads one page in one statement. `getTotalCount` runs another. */
export function loadPage(context: GraphQLContext, listing: Listing): Page {
  const query = new PageQuery(context, listing);
  // The unary `+` prevents SQLite from scanning an index for the order of these few rows.
  const rows = query.run(`SELECT ${query.buildColumns("t")} FROM ${listing.entity.from} t
    WHERE t.id IN (${query.buildIdQuery()}) ORDER BY +${query.buildOrder("t")}`);
  let totalCount: number | undefined;
  const page = createPage(rows, query.window, listing.args, () => (totalCount ??= countRows(context, listing)));
  createBatch(page.rows, listing.entity.type);
  return page;
}

/**
 * Reads a page of `link` for each of `owners`, in one statement that reads at most one page of each.
 *
 * @returns The pages by owner id. All their rows are one batch.
 */
export function loadPages(context: GraphQLContext, listing: Listing, link: Link, owners: Row[]): Map<unknown, Page> {
  const { entity, args } = listing;
  const ownerIds = [...new Set(owners.map((owner) => String(owner.id)))];
  const restrictToOwner = (getOwnerId: (sql: Statement) => string): Listing => ({
    ...listing,
    where: (t, sql) =>
      joinAnd([buildOwnerCondition(sql, link, t, getOwnerId(sql), args), listing.where?.(t, sql) ?? "TRUE"]),
  });
  if (ownerIds.length === 1) {
    const ownerListing = restrictToOwner((sql) => sql.bind(ownerIds[0] as string));
    return new Map([[ownerIds[0], loadPage(context, ownerListing)]]);
  }

  const correlated = restrictToOwner(() => "owners.value");
  const query = new PageQuery(context, correlated);
  // Without an index each owner costs a table scan, so one scan first excludes the owners that have no rows.
  const isUnindexed = !link.via && !entity.indexedColumns.has(link.owner) && !context.model.selectOwnerIds?.("", args);
  const ownerFilter = isUnindexed ? `WHERE owners.value IN (SELECT ${link.owner} FROM ${entity.from})` : "";
  const rows = query.run(`SELECT owners.value AS "$owner", ${query.buildColumns("t")}
    FROM ${query.sql.bindList(ownerIds)} owners
    CROSS JOIN ${entity.from} t ON t.id IN (${query.buildIdQuery()})
    ${ownerFilter} ORDER BY ${query.buildOrder("t")}`);

  let counts: Map<unknown, number> | undefined;
  const getCount = (ownerId: string): number => {
    if (!counts) {
      const sql = new Statement(context);
      const select = `SELECT owners.value AS id, (${buildCountQuery(sql, correlated)}) AS count`;
      const results = sql.run(`${select} FROM ${sql.bindList(ownerIds)} owners ${ownerFilter}`);
      counts = new Map(results.map(({ id, count }) => [id, Number(count)]));
    }
    return counts.get(ownerId) ?? 0;
  };
  const rowsByOwner = Map.groupBy(rows, (row) => row.$owner);
  const pages = ownerIds.map((id) => createPage(rowsByOwner.get(id) ?? [], query.window, args, () => getCount(id)));
  createBatch(
    pages.flatMap((page) => page.rows),
    entity.type,
  );
  return new Map(pages.map((page, index) => [ownerIds[index], page]));
}

/** Counts the rows of all pages of `listing`. */
export function countRows(context: GraphQLContext, listing: Listing): number {
  const sql = new Statement(context);
  return Number(sql.run(buildCountQuery(sql, listing))[0]?.count);
}

/** Builds the condition under which the row `t` belongs, by `link`, to the owner with the SQL expression `ownerId`. */
export function buildOwnerCondition(sql: Statement, link: Link, t: string, ownerId: string, args: Input = {}): string {
  const ownerIds = sql.context.model.selectOwnerIds?.(ownerId, args);
  const ownerTest = ownerIds ? `IN (${ownerIds})` : `= ${ownerId}`;
  const condition = link.via
    ? `${t}.id IN (SELECT ${link.via.target} FROM ${link.via.from} WHERE ${link.owner} ${ownerTest})`
    : `${t}.${link.owner} ${ownerTest}`;
  return link.where ? joinAnd([condition, link.where(t, sql)]) : condition;
}

/** Builds the conditions under which the row `t` is on some page of `listing`. */
export function buildListingConditions(sql: Statement, { entity, args, where }: Listing, t: string): string[] {
  return [
    ...buildRowConditions(sql, entity, t),
    ...(where ? [where(t, sql)] : []),
    ...sql.context.model.buildListConditions(sql, entity, t, args),
  ];
}

function buildCountQuery(sql: Statement, listing: Listing): string {
  const where = joinAnd(buildListingConditions(sql, listing, "t"));
  return `SELECT count(*) AS count FROM ${listing.entity.from} t WHERE ${where}`;
}

/** Builds the parts of a statement that reads pages of one listing. `t` is an alias of its table. */
class PageQuery {
  readonly sql: Statement;
  readonly window: PageWindow;
  readonly #listing: Listing;
  readonly #sortKeys: ListSortKey[];

  constructor(context: GraphQLContext, listing: Listing) {
    const { entity, args, unpagedOrder } = listing;
    this.sql = new Statement(context);
    this.window = unpagedOrder || listing.isCountOnly ? UNLIMITED : context.model.getPageWindow(args);
    this.#listing = listing;
    this.#sortKeys = unpagedOrder ?? context.model.getSortKeys(entity, args);
  }

  buildColumns(t: string): string {
    const values = selectValues(this.sql, this.#listing.entity, t, this.#listing.valueNames);
    return this.#listing.needsCursors ? `${values}, ${this.#selectPosition(t, this.sql)}` : values;
  }

  buildOrder(t: string): string {
    return buildOrderBy(this.#compileSortKeys(t, this.window.isBackward));
  }

  /** Selects a page's ids and one more. It reads no other column, so that a covering index can serve it. */
  buildIdQuery(): string {
    const t = "c";
    const conditions = buildListingConditions(this.sql, this.#listing, t);
    for (const argumentName of ["after", "before"] as const) {
      const cursor = this.#listing.args[argumentName];
      if (!cursor) continue;
      const sortKeys = this.#compileSortKeys(t, argumentName === "before");
      const position = this.#parseCursor(argumentName, String(cursor));
      conditions.push(buildKeysetCondition(sortKeys, position, (value) => this.sql.bind(value)));
    }
    return `SELECT c.id FROM ${this.#listing.entity.from} c
      WHERE ${joinAnd(conditions)} ORDER BY ${this.buildOrder(t)} LIMIT ${this.window.size + 1}`;
  }

  run(text: string): Row[] {
    const rows = this.#listing.isCountOnly ? [] : this.sql.run(text);
    this.sql.context.chargeValues(rows.length);
    if (this.#listing.needsCursors) for (const row of rows) row.$position = this.#getPosition(row);
    return rows;
  }

  #compileSortKeys(t: string, isReversed: boolean): SortKey[] {
    return this.#sortKeys.map(({ value, descending = false }) => ({
      expression: value(t, this.sql),
      descending: descending !== isReversed,
    }));
  }

  #selectPosition(t: string, sql: Statement): string {
    return this.#sortKeys.map(({ value }, index) => `${value(t, sql)} AS "$${index}"`).join();
  }

  #getPosition(row: Row): SqlValue[] {
    return this.#sortKeys.map((_, index) => row[`$${index}`] as SqlValue);
  }

  #parseCursor(argumentName: "after" | "before", cursor: string): SqlValue[] {
    const { context } = this.sql;
    const position = decodeCursor(cursor, sortKeyValuesSchema);
    if (position?.length === this.#sortKeys.length) return position;
    const hasId: Expression = (t, sql) => `${t}.id = ${sql.bind(cursor)}`;
    const row =
      context.model.acceptsIdCursors &&
      selectRow(context, this.#listing.entity, hasId, (t, sql) => this.#selectPosition(t, sql));
    if (!row) throw context.model.createCursorError(argumentName, cursor);
    return this.#getPosition(row);
  }
}

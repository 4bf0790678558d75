// Derives a field's resolver from its type and the table of its parent type.
import {
  type GraphQLFieldResolver,
  type GraphQLOutputType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isAbstractType,
  isEnumType,
  isLeafType,
  isListType,
  isNonNullType,
} from "graphql";
import type { Row } from "../../protocol/diff.ts";
import { loadForBatch } from "./batches.ts";
import { createListing, type Listing, loadPages } from "./connections.ts";
import type { GraphQLContext } from "./context.ts";
import type { Field } from "./lazy-schema.ts";
import { type Entity, getExpression, getSourceName, type Input, type Link, type Model } from "./model.ts";
import { EMPTY_PAGE, getCursor, type Page } from "./pages.ts";
import { loadRows } from "./rows.ts";
import { getSelectedValues, type Selection } from "./selection.ts";

/**
 * A synchronous field resolver. A thrown `ServiceError` or `GraphQLError` becomes an error of its field, and any other
 * thrown value fails the whole request.
 */
export type Resolver<Context extends GraphQLContext = GraphQLContext, Source = Row> = GraphQLFieldResolver<
  Source,
  Context,
  Input
>;

const ZERO_VALUES: Record<string, unknown> = { Boolean: false, Int: 0, Float: 0, String: "" };

export const isList = (type: GraphQLOutputType): boolean => isListType(getNullableType(type));

const resolveCursorAt =
  (index: number): Resolver<GraphQLContext, Page> =>
  ({ rows }) =>
    rows.length > 0 ? getCursor(rows.at(index) as Row) : null;

/** The resolvers of connection types, edge types and `PageInfo`, by field name. */
export const CONNECTION_RESOLVERS = {
  nodes: (page: Page) => page.rows,
  edges: (page: Page) => page.rows,
  pageInfo: (page: Page) => page,
  totalCount: (page: Page) => page.getTotalCount(),
  startCursor: resolveCursorAt(0),
  endCursor: resolveCursorAt(-1),
  node: (row: Row) => row,
  cursor: getCursor,
} as unknown as Record<string, Resolver>;

/** Returns the resolver of `field` of the object type `typeName`, if it has no hand-written one. */
export function deriveResolver(model: Model, schema: GraphQLSchema, typeName: string, field: Field): Resolver {
  const emptyValue = getEmptyValue(model, field.type);
  const entity = model.getEntity(typeName);
  if (!entity) {
    const isPagingType = /(Connection|Edge|^PageInfo)$/.test(typeName);
    return (isPagingType && CONNECTION_RESOLVERS[field.name]) || ((object) => object[field.name] ?? emptyValue);
  }
  if (field.name === "id" && model.encodeNodeId) return (row) => model.encodeNodeId?.(entity, String(row.id));
  const link = entity.links?.[field.name];
  if (link) return createLinkResolver(model, link, isList(field.type));

  const sourceName = getSourceName(entity, field.name);
  const namedType = getNamedType(field.type);
  const referencedTable = entity.columns.get(sourceName ?? "")?.references?.table;
  const targets = (isAbstractType(namedType) ? schema.getPossibleTypes(namedType) : [namedType])
    .flatMap(({ name }) => model.getEntity(name) ?? [])
    .filter(({ name }) => !isAbstractType(namedType) || !referencedTable || name === referencedTable);
  if (sourceName && targets.length > 0)
    return createReferenceResolver(field, sourceName, targets, Boolean(referencedTable));
  return sourceName === field.name ? createValueResolver(model, field, emptyValue) : () => emptyValue;
}

/** Returns the value of a field that has no data: null if `type` is nullable, else an empty or zero value. */
function getEmptyValue({ jsonScalarName }: Model, type: GraphQLOutputType): unknown {
  if (!isNonNullType(type)) return null;
  if (isList(type)) return [];
  const namedType = getNamedType(type);
  if (isEnumType(namedType)) return namedType.getValues()[0]?.value;
  if (namedType.name === jsonScalarName) return {};
  return isLeafType(namedType) ? ZERO_VALUES[namedType.name] : EMPTY_PAGE;
}

function createValueResolver({ jsonScalarName }: Model, { name, type }: Field, emptyValue: unknown): Resolver {
  const namedType = getNamedType(type);
  if (isEnumType(namedType) && !isList(type))
    return (row) => namedType.getValue(String(row[name]))?.value ?? emptyValue;
  const isJson = isList(type) || namedType.name === jsonScalarName;
  return (row, _, context) => {
    const value = row[name];
    if (typeof value !== "string") return value ?? emptyValue;
    context.chargeText(value);
    return isJson ? (JSON.parse(value) ?? emptyValue) : value;
  };
}

/**
 * @param sourceName The value that contains an id or, for a list field, a JSON array of ids.
 * @param targets The entities that an id may belong to.
 */
function createReferenceResolver(field: Field, sourceName: string, targets: Entity[], isForeignKey: boolean): Resolver {
  const isListField = isList(field.type);
  const options = {
    // A hidden row in a non-null field would make the parent null.
    checksVisibility: isListField || !isNonNullType(field.type),
    assumesExistence: isForeignKey && targets.length === 1,
  };
  const getIds = ({ [sourceName]: value }: Row): unknown[] =>
    value == null ? [] : isListField ? (JSON.parse(String(value)) ?? []) : [value];
  return (row, _, context, info) => {
    if (row[sourceName] === null) return null;
    const rowsById = loadForBatch(row, info, (rows) => {
      const ids = rows.flatMap(getIds);
      return new Map(targets.flatMap((target) => [...loadRows(context, target, ids, info, options)]));
    });
    return isListField ? getIds(row).flatMap((id) => rowsById.get(id) ?? []) : rowsById.get(row[sourceName]);
  };
}

/** A plain list is oldest first if its table has a creation time, and otherwise in the order of its ids. */
function createLinkResolver(model: Model, link: Link, isPlainList: boolean): Resolver {
  const entity = model.getEntity(link.type) as Entity;
  const unpagedOrder = ["createdAt", "id"].flatMap((name) => {
    const value = getExpression(entity, name);
    return value ? [{ value }] : [];
  });
  const getListing = (args: Input, selection: Selection): Listing =>
    isPlainList
      ? { entity, args, valueNames: getSelectedValues(entity, selection), unpagedOrder }
      : createListing(entity, args, selection);
  return (row, args, context, info) => {
    const page = loadForBatch(row, info, (rows) => loadPages(context, getListing(args, info), link, rows)).get(row.id);
    return isPlainList ? page?.rows : page;
  };
}

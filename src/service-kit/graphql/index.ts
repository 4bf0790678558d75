export { createBatch, loadForBatch } from "./batches.ts";
export {
  buildListingConditions,
  buildOwnerCondition,
  countRows,
  createListing,
  type Listing,
  loadPage,
  loadPages,
} from "./connections.ts";
export { GraphQLContext } from "./context.ts";
export type { ValidatedRequest } from "./documents.ts";
export { GraphQLEndpoint } from "./endpoint.ts";
export type { GraphQLErrorFormatter, RequestErrorKind } from "./errors.ts";
export { getVariableValues, isExcluded, readArguments } from "./invocations.ts";
export type { Field, Scalars } from "./lazy-schema.ts";
export * from "./model.ts";
export { createPage, type Page, paginateRows } from "./pages.ts";
export { CONNECTION_RESOLVERS, isList, type Resolver } from "./resolvers.ts";
export { loadNodes, loadRow, loadRows, type NodeReference, selectRow, selectValues } from "./rows.ts";
export { defineSchema } from "./schema.ts";
export { getNodeSelection, getSelectedValues } from "./selection.ts";
export { joinAnd, joinOr, negate, Statement } from "./statement.ts";

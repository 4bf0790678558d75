/** Linear's limits, in addition to `GRAPHQL_LIMITS` and the request's work budget. `docs/linear.md` lists them. */
export const LIMITS = {
  defaultPageSize: 50,
  pageSize: 250,
  batchSize: 50,
  /** In the points of `graphql/complexity.ts`. */
  complexity: 10_000,
  /** In all filters of a request. */
  filterConditions: 1_000,
  filterDepth: 10,
  sortCount: 5,
  searchWords: 20,
  searchLength: 1024,
  nameLength: 255,
  textLength: 250_000,
  jsonDepth: 32,
} as const;

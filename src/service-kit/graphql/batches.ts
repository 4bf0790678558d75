// Each row references the batch of rows that were read with it. The first resolver call for a relation loads it for
// the whole batch, so the number of statements depends on the structure of the query and not on its page sizes.
import type { GraphQLResolveInfo } from "graphql";
import type { Row } from "../../protocol/diff.ts";

const BATCH = Symbol("batch");

interface Batch {
  rows: Row[];
  typeName?: string;
  /** By `fieldNodes`, which graphql-js shares between all rows of one type at one position in a query. */
  results: Map<unknown, unknown>;
}

type BatchedRow = Row & { [BATCH]?: Batch };

/**
 * Makes `rows` one batch. Rows that the kit reads are already in one.
 *
 * @param typeName The rows' object type, for a field whose type is an interface or a union.
 */
export function createBatch(rows: Row[], typeName?: string): Row[] {
  const batch: Batch = { rows, typeName, results: new Map() };
  for (const row of rows) (row as BatchedRow)[BATCH] = batch;
  return rows;
}

/** Returns the result of `load` for all rows of `row`'s batch. `load` is called once for each field of the query. */
export function loadForBatch<Result>(row: Row, info: GraphQLResolveInfo, load: (rows: Row[]) => Result): Result {
  const batch = (row as BatchedRow)[BATCH];
  if (!batch) return load([row]);
  return batch.results.getOrInsertComputed(info.fieldNodes, () => load(batch.rows)) as Result;
}

/** Resolves the object type of `value`: its `__typename` property, or else the type of its batch. */
export function getTypeName(value: Row): string | undefined {
  return (value.__typename as string | undefined) ?? (value as BatchedRow)[BATCH]?.typeName;
}

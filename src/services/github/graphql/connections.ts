// Relay connections whose cursors are offsets.
import { z } from "zod";
import { decodeCursor, encodeCursor } from "../../../service-kit/paging.ts";
import { createError } from "../errors.ts";

export type Node = Record<string, unknown>;

export interface PageArguments {
  first?: number | null;
  last?: number | null;
  after?: string | null;
  before?: string | null;
}

export interface OrderedArguments extends PageArguments {
  orderBy?: { field: string; direction: "ASC" | "DESC" };
}

const MAX_PAGE_SIZE = 100;

/** @param rows In ascending order. */
export const applyDirection = <Row>(rows: Row[], { orderBy }: OrderedArguments): Row[] =>
  orderBy?.direction === "DESC" ? rows.toReversed() : rows;

export function parseCursor(cursor: string): number {
  const [offset] = decodeCursor(cursor, z.tuple([z.int().min(0)])) ?? [];
  if (offset === undefined) throw createError(422, `\`${cursor}\` does not appear to be a valid cursor.`);
  return offset;
}

/** Rejects the arguments in `args` that have a value, since their field does not implement them. */
export function rejectArguments(args: object): void {
  const name = Object.entries(args).find(([, value]) => value !== null && value !== undefined && value !== false)?.[0];
  if (name) throw createError(422, `This replica does not support the argument \`${name}\`.`);
}

/** @param readNodes Returns the nodes from the offset `start` up to `end`. */
export function createLazyConnection(
  totalCount: number,
  { first, last, after, before }: PageArguments,
  readNodes: (start: number, end: number) => Node[],
): Node {
  const size = first ?? last ?? 0;
  if (size < 0 || size > MAX_PAGE_SIZE)
    throw createError(
      422,
      `Requesting ${size} records on the connection exceeds the limit of ${MAX_PAGE_SIZE} records.`,
    );
  const [minimum, maximum] = [
    after ? parseCursor(after) + 1 : 0,
    Math.min(totalCount, before ? parseCursor(before) : Infinity),
  ];
  const start = typeof first === "number" ? minimum : Math.max(minimum, maximum - size);
  const end = Math.max(start, Math.min(maximum, start + size));
  const listNodes = (): Node[] => {
    if (typeof (first ?? last) !== "number")
      throw createError(422, "You must provide a `first` or `last` value to properly paginate the connection.");
    return readNodes(start, end);
  };
  return {
    totalCount,
    nodes: listNodes,
    edges: () => listNodes().map((node, index) => ({ node, cursor: encodeCursor([start + index]) })),
    pageInfo: {
      hasNextPage: end < totalCount,
      hasPreviousPage: start > 0,
      ...(end > start && { startCursor: encodeCursor([start]), endCursor: encodeCursor([end - 1]) }),
    },
  };
}

export const createConnection = <Item>(items: Item[], args: PageArguments, toNode: (item: Item) => Node): Node =>
  createLazyConnection(items.length, args, (start, end) => items.slice(start, end).map(toNode));

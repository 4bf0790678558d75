// Relay connections as resolver results. A `Page` is also its own `pageInfo`, and a row is its own edge.
import type { Row } from "../../protocol/diff.ts";
import { encodeCursor } from "../paging.ts";
import type { SqlValue } from "../values.ts";
import { getTypeName } from "./batches.ts";
import type { GraphQLContext } from "./context.ts";
import type { Input, PageWindow } from "./model.ts";

export interface Page {
  /** If cursors are selected, each row's `$position` has its sort key values. */
  rows: Row[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  /** Counts the rows of all pages. */
  getTotalCount(): number;
}

export const EMPTY_PAGE: Page = { rows: [], hasNextPage: false, hasPreviousPage: false, getTotalCount: () => 0 };

/** Returns the cursor of `row`: its sort key values if it was read by `loadPage`, and otherwise its type and id. */
export const getCursor = (row: Row): string =>
  encodeCursor((row.$position as SqlValue[] | undefined) ?? [getTypeName(row), row.id]);

/**
 * @param rows In the direction of `window`, with at least one more than its size if there are more.
 * @param args The connection's arguments.
 */
export function createPage(rows: Row[], window: PageWindow, args: Input, getTotalCount: () => number): Page {
  const hasMore = rows.length > window.size;
  const pageRows = rows.slice(0, window.size);
  if (window.isUnidirectional) {
    const [hasNextPage, hasPreviousPage] = window.isBackward ? [false, hasMore] : [hasMore, false];
    return { rows: pageRows, hasNextPage, hasPreviousPage, getTotalCount };
  }
  return window.isBackward
    ? { rows: pageRows.reverse(), hasNextPage: Boolean(args.before), hasPreviousPage: hasMore, getTotalCount }
    : { rows: pageRows, hasNextPage: hasMore, hasPreviousPage: Boolean(args.after), getTotalCount };
}

/** Returns the page of `rows` that `args` selects, for a hand-written connection. A cursor is the type and `id` of its row. */
export function paginateRows({ model }: GraphQLContext, rows: Row[], args: Input): Page {
  const findCursorIndex = (argumentName: "after" | "before"): number => {
    const index = rows.findIndex((row) => getCursor(row) === args[argumentName]);
    if (index < 0) throw model.createCursorError(argumentName, String(args[argumentName]));
    return index;
  };
  const window = model.getPageWindow(args);
  const range = rows.slice(
    args.after ? findCursorIndex("after") + 1 : 0,
    args.before ? findCursorIndex("before") : undefined,
  );
  return createPage(window.isBackward ? range.reverse() : range, window, args, () => rows.length);
}

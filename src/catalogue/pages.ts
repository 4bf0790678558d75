import { HttpError } from "../protocol/http-error.ts";

export interface PageQuery {
  limit: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A unique text key that sorts environments and runs by age. It is also the cursor of their lists. */
export function encodePosition(createdAt: string, objectNumber: number, sequenceNumber: number): string {
  return [Date.parse(createdAt), objectNumber, sequenceNumber]
    .map((part) => part.toString(36).padStart(9, "0"))
    .join("");
}

export function createCursorError(cursor: string): HttpError {
  return new HttpError(
    400,
    `invalid cursor ${JSON.stringify(cursor.slice(0, 100))}: expected the nextCursor of a page`,
  );
}

/** Creates a page from rows that were read with `limit + 1`. The extra row shows that a next page exists. */
export function createPage<Item>(rows: { item: Item; position: string }[], { limit, cursor }: PageQuery): Page<Item> {
  if (cursor && !/^[0-9a-z]{27}$/.test(cursor)) throw createCursorError(cursor);
  const pageRows = rows.slice(0, limit);
  return {
    items: pageRows.map(({ item }) => item),
    nextCursor: rows.length > limit ? (pageRows.at(-1)?.position ?? null) : null,
  };
}

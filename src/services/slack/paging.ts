import { z } from "zod";
import { decodeCursor, encodeCursor } from "../../service-kit/paging.ts";
import { optionalStringArgument } from "./arguments.ts";
import { throwSlackError } from "./errors.ts";
import type { JsonObject } from "./tables/index.ts";

const MAX_LIMIT = 1000;

/** The kind of list, and the key of the page's first item. */
const cursorSchema = z.tuple([z.string(), z.string()]);

export const cursorArguments = {
  cursor: optionalStringArgument("`response_metadata.next_cursor` of the page before"),
  limit: z.int("invalid_limit").min(0, "invalid_limit").optional().describe(`Page size, at most ${MAX_LIMIT}`),
};

/** A keyset page: its cost is the same at any position, and writes between pages neither repeat nor skip items. */
export class CursorPage {
  /** The key of the page's first item; empty on the first page. */
  readonly start: string;
  /** The next page's cursor. It is set by `take`, and is empty on the last page. */
  next = "";
  readonly #limit: number;
  readonly #kind: string;

  constructor(kind: string, { cursor, limit }: { cursor?: string; limit?: number }, defaultLimit = 100) {
    this.#kind = kind;
    this.#limit = Math.min(limit || defaultLimit, MAX_LIMIT);
    const [cursorKind, start = ""] = cursor ? (decodeCursor(cursor, cursorSchema) ?? []) : [kind];
    if (cursorKind !== kind) throwSlackError("invalid_cursor");
    this.start = start;
  }

  /** The number of rows to fetch. The extra row provides the next page's key. */
  get fetchSize(): number {
    return this.#limit + 1;
  }

  get hasMore(): boolean {
    return this.next !== "";
  }

  get metadata(): JsonObject {
    return { response_metadata: { next_cursor: this.next } };
  }

  take<Item>(fetched: Item[], getKey: (item: Item) => string): Item[] {
    const next = fetched[this.#limit];
    if (next !== undefined) this.next = encodeCursor([this.#kind, getKey(next)]);
    return fetched.slice(0, this.#limit);
  }
}

export const pageArguments = {
  count: z.int().min(0).optional().describe("Page size"),
  page: z.int().min(0).max(1_000_000).optional().describe("Page number, from 1"),
};

/** Slack's older paging, by page number. */
export class NumberedPage {
  readonly count: number;
  readonly page: number;

  constructor(args: { count?: number; page?: number }, defaultCount = 100) {
    this.count = Math.min(args.count || defaultCount, MAX_LIMIT);
    this.page = args.page || 1;
  }

  get offset(): number {
    return (this.page - 1) * this.count;
  }

  paging(total: number): { count: number; total: number; page: number; pages: number } {
    return { count: this.count, total, page: this.page, pages: Math.ceil(total / this.count) };
  }
}

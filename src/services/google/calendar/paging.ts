import { crc32 } from "node:zlib";
import { z } from "zod";
import type { ServiceError } from "../../../service-kit/errors.ts";
import { decodeCursor, encodeCursor, splitPage } from "../../../service-kit/paging.ts";
import { DAY } from "../../../service-kit/time.ts";
import { createInvalidError, locateParameter } from "../common/errors.ts";
import type { CalendarContext } from "./context.ts";
import { createCalendarError } from "./errors.ts";
import { versions } from "./tables.ts";

const SYNC_TOKEN_TTL_DAYS = 30;

/** An item's sort key: the value that the list is ordered by, the row's key, and the instance's start. */
export type Position = [order: number, key: string, instance: number];

/** The state of a list when its first page was read, which is also the content of its sync token. */
type SyncState = [collectionId: string, version: number, digest: number, day: number];

const syncStateSchema = z.tuple([z.string(), z.int(), z.int(), z.int().min(-1e6).max(3e6)]);
const timeSchema = z.int().min(-1e15).max(1e15);
const positionSchema = z.tuple([timeSchema, z.string(), timeSchema]);
const pageTokenSchema = z.tuple([syncStateSchema, positionSchema, z.int().nullable(), z.boolean()]);

interface PageQuery {
  maxResults?: number;
  pageToken?: string;
  syncToken?: string;
  orderBy?: string;
}

const computeChecksum = (text: string): string => crc32(text).toString(36);

export function createFullSyncError(): ServiceError {
  const message = "Sync token is no longer valid, a full sync is required.";
  return createCalendarError(410, "fullSyncRequired", message, locateParameter("syncToken"));
}

/** The paging and sync state of one list request. Tokens contain all of the state, so a read writes nothing. */
export class Pager {
  readonly pageSize: number;
  /** Set for an incremental sync, which returns only the rows with a higher version. */
  readonly sinceVersion?: number;
  /** The position of the previous page's last item. */
  readonly after?: Position;
  /** Fixed at the first page, so that the next sync returns the changes made during paging. */
  readonly #syncState: SyncState;
  readonly #etagPrefix: string;
  readonly #isOrderedByUpdate: boolean;

  /**
   * @param collection - Identifies the list and any state whose change invalidates its tokens, such as the user's role.
   * @param version - The highest version among the list's rows.
   */
  constructor(
    { store, user, now }: CalendarContext,
    collection: string,
    version: number,
    query: PageQuery,
    pageSizes: { default: number; max: number } = { default: 100, max: 250 },
  ) {
    const collectionId = computeChecksum(`${user.id} ${collection}`);
    const digest = versions.getDigest(store, version) ?? 0;
    const day = Math.floor(now / DAY);
    this.pageSize = Math.min(query.maxResults ?? pageSizes.default, pageSizes.max);
    this.#isOrderedByUpdate = query.orderBy === "updated";
    this.#syncState = [collectionId, version, digest, day];
    this.#etagPrefix = `p${collectionId}${digest.toString(36)}`;
    if (query.syncToken) {
      const token = decodeCursor(query.syncToken, syncStateSchema);
      const isValid =
        token?.[0] === collectionId &&
        versions.getDigest(store, token[1]) === token[2] &&
        day - token[3] <= SYNC_TOKEN_TTL_DAYS;
      if (!isValid) throw createFullSyncError();
      this.sinceVersion = token[1];
    }
    if (query.pageToken) {
      const token = decodeCursor(query.pageToken, pageTokenSchema);
      // A position is valid only in the order that it was issued for.
      if (token?.[0][0] !== collectionId || token[3] !== this.#isOrderedByUpdate) {
        throw createInvalidError("Invalid page token value.", locateParameter("pageToken"));
      }
      [this.#syncState, this.after] = token;
      this.sinceVersion = token[2] ?? undefined;
    }
  }

  /** Whether this is a page of an incremental sync. Later pages need only the page token. */
  get isIncremental(): boolean {
    return this.sinceVersion !== undefined;
  }

  /** The start of the day on which the first page was read. */
  get today(): number {
    return this.#syncState[3] * DAY;
  }

  /**
   * Returns the list's etag and its next page or sync token.
   *
   * @param last - The position of the page's last item, if another page follows.
   * @param state - Further state that the etag depends on.
   */
  buildEnvelope(
    last: Position | undefined,
    state = "",
  ): { etag: string; nextPageToken?: string; nextSyncToken?: string } {
    const etag = `"${this.#etagPrefix}${computeChecksum(state)}"`;
    if (!last) return { etag, nextSyncToken: encodeCursor(this.#syncState) };
    const token = [this.#syncState, last, this.sinceVersion ?? null, this.#isOrderedByUpdate];
    return { etag, nextPageToken: encodeCursor(token) };
  }

  /** Truncates `rows`, read in key order with a limit of `pageSize + 1`, to one page. */
  takePage<Item>(rows: Item[], getKey: (row: Item) => string): [page: Item[], last: Position | undefined] {
    const [page, lastRow] = splitPage(rows, this.pageSize);
    return [page, lastRow === undefined ? undefined : [0, getKey(lastRow), 0]];
  }
}

/** Rejects a sync token combined with any of `filters`, or with any of `requiredFlags` set to false. */
export function checkSyncQuery<Query extends PageQuery>(
  query: Query,
  filters: (keyof Query & string)[],
  requiredFlags: (keyof Query & string)[],
): void {
  if (!query.syncToken) return;
  const name = filters.find((name) => query[name] !== undefined) ?? requiredFlags.find((name) => query[name] === false);
  if (!name) return;
  throw createInvalidError(`syncToken cannot be combined with this value of ${name}.`, locateParameter("syncToken"));
}

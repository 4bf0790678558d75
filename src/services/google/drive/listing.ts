// `files.list`: ordering, access and paging of a search's hits.
import { crc32 } from "node:zlib";
import { z } from "zod";
import { decodeCursor, encodeCursor, sortKeyValuesSchema, splitPage } from "../../../service-kit/paging.ts";
import { type SearchHit, selectFirst } from "../../../service-kit/search/index.ts";
import { createGoogleError, createInvalidError, locateParameter } from "../common/errors.ts";
import { getOwnerEmail } from "./access.ts";
import { createPageTokenError, createPagingShape, type DriveContext, defineOperation } from "./context.ts";
import { FOLDER } from "./mime-types.ts";
import { Serializer } from "./resources.ts";
import { type FileDocument, getSharedTimes, searchFiles } from "./search.ts";
import { type DriveFile, files } from "./tables.ts";

type Hit = SearchHit<FileDocument>;
type SortValue = string | number;

interface SortKey {
  getValue(hit: Hit): SortValue;
  /** 1 for ascending, and -1 for descending. */
  direction: number;
}

const naturalNames = new WeakMap<FileDocument, string>();

const padNumbers = ({ name }: FileDocument): string => name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));

function createSortValueGetter(context: DriveContext, key: string): SortKey["getValue"] | undefined {
  switch (key) {
    case "name":
    case "createdTime":
    case "modifiedTime":
    case "viewedByMeTime":
      return ({ document }) => document[key];
    case "name_natural":
      return ({ document }) => naturalNames.getOrInsertComputed(document, padNumbers);
    case "folder":
      return ({ document }) => Number(document.mime_type !== FOLDER);
    case "starred":
      return ({ document }) => Number(!document.starred);
    case "quotaBytesUsed":
      return ({ document }) => document.size ?? 0;
    case "recency":
      return ({ document }) => Math.max(document.createdTime, document.modifiedTime, document.viewedByMeTime);
    case "modifiedByMeTime":
      return ({ document }) =>
        (document.modified_by ?? getOwnerEmail(context, document)) === context.user.email ? document.modifiedTime : 0;
    case "sharedWithMeTime": {
      const sharedTimes = getSharedTimes(context);
      return ({ document }) => sharedTimes.get(document.id) ?? 0;
    }
  }
  return undefined;
}

function parseOrderBy(context: DriveContext, orderBy: string): SortKey[] {
  return [...new Set(orderBy.split(",").map((term) => term.trim()))].map((term) => {
    const [, key = "", direction] = /^(\w+)(?: +(asc|desc))?$/.exec(term) ?? [];
    const getValue = createSortValueGetter(context, key);
    if (!getValue) throw createInvalidError(`Invalid Value: unknown sort key "${term}"`, locateParameter("orderBy"));
    return { getValue, direction: direction === "desc" ? -1 : 1 };
  });
}

/** Compares `hit` with the position whose sort values `getOtherValue` returns. */
function compareHit(sortKeys: SortKey[], hit: Hit, getOtherValue: (key: SortKey, index: number) => SortValue): number {
  for (let index = 0; index < sortKeys.length; index += 1) {
    const key = sortKeys[index] as SortKey;
    const value = key.getValue(hit);
    const otherValue = getOtherValue(key, index);
    if (value !== otherValue) return value < otherValue ? -key.direction : key.direction;
  }
  return 0;
}

export const listOperation = defineOperation({
  name: "files.list",
  description:
    "Lists or searches files, trashed ones included. Example of q: name contains 'plan' and 'FOLDER_ID' in parents and trashed = false",
  method: "GET",
  path: "/files",
  query: z.object({
    q: z.string().default(""),
    orderBy: z.string().optional(),
    fields: z.string().optional(),
    corpora: z.enum(["user", "domain", "allDrives"]).optional(),
    spaces: z.literal("drive").optional(),
    ...createPagingShape(100, 1000),
  }),
  unsupported: ["driveId", "teamDriveId", "corpus", "includeLabels"],
  run(context, { query: { q, orderBy, corpora, pageSize, pageToken } }) {
    const { hits, isRanked } = searchFiles(context, q);
    if (isRanked && orderBy) {
      const message =
        "Sorting is not supported for queries with fullText terms. Results are always in descending relevance order.";
      throw createGoogleError(403, "forbidden", message, locateParameter("orderBy"));
    }
    const sortKeys: SortKey[] = [
      ...(isRanked ? [{ getValue: ({ score }: Hit) => score, direction: -1 }] : []),
      ...parseOrderBy(context, orderBy || "modifiedTime desc"),
      { getValue: ({ document }) => document.id, direction: 1 },
    ];
    const queryDigest = crc32(JSON.stringify([q, orderBy]));
    const [tokenDigest, ...position] = decodeCursor(pageToken ?? "", sortKeyValuesSchema) ?? [];
    if (pageToken && (tokenDigest !== queryDigest || position.length !== sortKeys.length)) throw createPageTokenError();
    const getPositionValue = (_key: SortKey, index: number): SortValue => position[index] as SortValue;
    const candidates = pageToken ? hits.filter((hit) => compareHit(sortKeys, hit, getPositionValue) > 0) : hits;

    const serializer = new Serializer(context);
    const { access } = serializer;
    const isVisible = ({ document }: Hit): boolean =>
      corpora === "domain"
        ? access.listUserGrants(document).some((grant) => grant.type === "domain" && grant.allow_file_discovery)
        : access.isListed(document);
    // Access is checked after sorting, and only for as many hits as fill the page, since each check may read rows.
    let visibleHits: Hit[] = [];
    for (let count = pageSize + 1; visibleHits.length <= pageSize; count *= 4) {
      const firstHits = selectFirst(candidates, count, (a, b) => compareHit(sortKeys, a, (key) => key.getValue(b)));
      visibleHits = firstHits
        .values()
        .filter(isVisible)
        .take(pageSize + 1)
        .toArray();
      if (count >= candidates.length) break;
    }
    const [page, lastHit] = splitPage(visibleHits, pageSize);
    const ids = page.map(({ document }) => document.id);
    const rows = context.store.select(files, "WHERE id IN (SELECT value FROM json_each(?))", JSON.stringify(ids));
    const rowsById = new Map(rows.map((row) => [row.id, row]));
    return {
      kind: "drive#fileList",
      nextPageToken: lastHit && encodeCursor([queryDigest, ...sortKeys.map((key) => key.getValue(lastHit))]),
      incompleteSearch: false,
      files: ids.map((id) => serializer.serializeFile(rowsById.get(id) as DriveFile)),
    };
  },
});

// Evaluates the `q` parameter of `files.list` on the shared text index.
import {
  type DocumentFilter,
  joinQueries,
  type Query,
  TextIndex,
  tokenizeText,
} from "../../../service-kit/search/index.ts";
import { decodeRow } from "../../../service-kit/store.ts";
import { fromTimestamp, toTimestamp } from "../../../service-kit/time.ts";
import { parseDateTime } from "../../../service-kit/time-zones.ts";
import { getSheetsLink } from "../common/links.ts";
import { getOwnerEmail, IS_UNEXPIRED, isRootId, selectSubtreeIds } from "./access.ts";
import type { DriveContext } from "./context.ts";
import { getPermissionId } from "./grantees.ts";
import { SPREADSHEET } from "./mime-types.ts";
import { type Comparison, createQueryError, parseFileQuery } from "./query-parser.ts";
import { type DriveFile, files } from "./tables.ts";

const DOCUMENT_COLUMNS = [
  "id",
  "mime_type",
  "parent_id",
  "owner_email",
  "starred",
  "size",
  "shortcut_target_id",
  "modified_by",
  "properties",
  "app_properties",
] as const;

/** What a search filters and sorts by. Times are epoch milliseconds, or 0 if there is none. */
export interface FileDocument extends Pick<DriveFile, (typeof DOCUMENT_COLUMNS)[number]> {
  /** In lower case. */
  name: string;
  createdTime: number;
  modifiedTime: number;
  viewedByMeTime: number;
}

type Filter = DocumentFilter<FileDocument>;

const fileIndex = new TextIndex<DriveFile & { key: string }, FileDocument, "name" | "description" | "text">({
  select: `SELECT id AS key, name, description, text, created_time, modified_time, viewed_time, ${DOCUMENT_COLUMNS}
    FROM drive_files`,
  keyColumns: [files.id],
  weights: { name: 4, description: 2, text: 1 },
  getTexts: (row) => row,
  getDocument: ({
    key,
    name,
    description,
    text,
    created_time,
    modified_time,
    viewed_time,
    ...columns
  }): FileDocument => ({
    ...decodeRow(files, columns),
    name: name.toLowerCase(),
    createdTime: fromTimestamp(created_time),
    modifiedTime: fromTimestamp(modified_time),
    viewedByMeTime: viewed_time ? fromTimestamp(viewed_time) : 0,
  }),
});

const ORDER_TESTS: Record<string, (difference: number) => boolean> = {
  "=": (difference) => difference === 0,
  "<": (difference) => difference < 0,
  "<=": (difference) => difference <= 0,
  ">": (difference) => difference > 0,
  ">=": (difference) => difference >= 0,
};

/** The condition on `drive_permissions` for each value of `visibility` but `limited`, from most to least open. */
const VISIBILITIES = new Map([
  ["anyoneCanFind", "type = 'anyone' AND allow_file_discovery"],
  ["anyoneWithLink", "type = 'anyone'"],
  ["domainCanFind", "type = 'domain' AND allow_file_discovery"],
  ["domainWithLink", "type = 'domain'"],
]);

/** Returns the time at which each file was shared with the acting user or with one of their groups. */
export function getSharedTimes({ store, user, now }: DriveContext): Map<string, number> {
  const ids = JSON.stringify([user.email, ...(user.groups ?? [])].map(getPermissionId));
  const sql = `SELECT file_id, created_time FROM drive_permissions
    WHERE id IN (SELECT value FROM json_each(?)) AND ${IS_UNEXPIRED}`;
  const rows = store.query<{ file_id: string; created_time: string }>(sql, ids, toTimestamp(now));
  return new Map(rows.map(({ file_id, created_time }) => [file_id, fromTimestamp(created_time)]));
}

/** Returns the ids of the files that have or inherit a permission that meets the SQL `condition`. */
function selectSharedIds({ store, now }: DriveContext, condition: string, ...values: string[]): Set<string> {
  const rootsSql = `SELECT file_id FROM drive_permissions WHERE ${IS_UNEXPIRED} AND ${condition}`;
  return selectSubtreeIds(store, rootsSql, toTimestamp(now), ...values);
}

function createFlagFilter(context: DriveContext, field: string): Filter | undefined {
  if (field === "starred") return ({ starred }) => starred;
  if (field !== "trashed" && field !== "sharedWithMe") return undefined;
  const trashedSql = "SELECT id FROM drive_files WHERE trashed = 1";
  const ids = field === "trashed" ? selectSubtreeIds(context.store, trashedSql) : getSharedTimes(context);
  return ({ id }) => ids.has(id);
}

function createMembershipFilter(context: DriveContext, field: string, value: string): Filter | undefined {
  const email = value === "me" ? context.user.email : value.toLowerCase();
  const isOwner = (file: FileDocument, owner: string): boolean => getOwnerEmail(context, file) === owner;
  if (field === "owners") return (file) => isOwner(file, email);
  if (field === "parents") {
    if (isRootId(context, value)) return (file) => file.parent_id === null && isOwner(file, context.user.email);
    return ({ parent_id }) => parent_id === value;
  }
  if (field !== "writers" && field !== "readers") return undefined;
  const condition = field === "writers" ? "id = ? AND role = 'writer'" : "id = ?";
  const ids = selectSharedIds(context, condition, getPermissionId(email));
  return (file) => ids.has(file.id) || isOwner(file, email);
}

function createVisibilityFilter(context: DriveContext, value: string): Filter | undefined {
  if (value !== "limited" && !VISIBILITIES.has(value)) return undefined;
  const levels = Array.from(VISIBILITIES, ([name, condition]) => ({ name, ids: selectSharedIds(context, condition) }));
  return ({ id }) => (levels.find(({ ids }) => ids.has(id))?.name ?? "limited") === value;
}

/** Returns undefined if the field does not have that operator or that type of value. */
function createFilter(context: DriveContext, { field, operator, value, key = "" }: Comparison): Filter | undefined {
  if (typeof value === "boolean") {
    const hasFlag = operator === "=" ? createFlagFilter(context, field) : undefined;
    return hasFlag && ((file) => hasFlag(file) === value);
  }
  if (operator === "in") return createMembershipFilter(context, field, value);
  if (field === "createdTime" || field === "modifiedTime" || field === "viewedByMeTime") {
    const time = parseDateTime(value) ?? parseDateTime(`${value}Z`) ?? parseDateTime(`${value}T00:00:00Z`);
    const matches = ORDER_TESTS[operator];
    return time === undefined || !matches ? undefined : (file) => file[field] !== 0 && matches(file[field] - time);
  }
  const lowerCaseValue = value.toLowerCase();
  switch (`${field} ${operator}`) {
    case "name =":
      return ({ name }) => name === lowerCaseValue;
    case "name contains":
      return ({ name }) => name.includes(lowerCaseValue);
    case "mimeType =":
      return ({ mime_type }) => mime_type === value;
    case "mimeType contains":
      return ({ mime_type }) => mime_type.includes(value);
    case "shortcutDetails.targetId =":
      return ({ shortcut_target_id }) => shortcut_target_id === value;
    case "properties has":
      return ({ properties }) => properties?.[key] === value;
    case "appProperties has":
      return ({ app_properties }) => app_properties?.[key] === value;
    case "visibility =":
      return createVisibilityFilter(context, value);
  }
  return undefined;
}

/**
 * Returns the files that match `q`, whoever may see them.
 *
 * @returns With the hits, whether `q` has a `fullText` term, and so ranks them.
 */
export function searchFiles(context: DriveContext, q: string) {
  const filters: Filter[] = [];
  const addFilter = (filter: Filter): Query => ({
    type: "operator",
    name: "filter",
    value: String(filters.push(filter) - 1),
  });
  const sheets = getSheetsLink(context);
  const cellTexts = new Map<string, string>();
  let isRanked = false;

  // Sheets stores the cells, so they are not in the index. A line break ends each cell, so that no phrase spans two.
  const readCellText = (id: string): string => {
    const cells = sheets?.readSheets(id).flatMap(({ rows }) => rows.flat()) ?? [];
    context.budget.spend(cells.length);
    return cells.map((cell) => ` ${tokenizeText(cell).join(" ")} `).join("\n");
  };

  function compileFullText(text: string): Query {
    const term: Query = { type: "text", text, match: /\s/.test(text) ? "exact" : "stem" };
    if (!sheets) return term;
    const words = ` ${tokenizeText(text).join(" ")} `;
    const hasCell: Filter = ({ id, mime_type }) =>
      mime_type === SPREADSHEET && cellTexts.getOrInsertComputed(id, readCellText).includes(words);
    return joinQueries("or", [term, addFilter(hasCell)]);
  }

  function compile(comparison: Comparison): Query {
    const { field, operator, value } = comparison;
    if (operator === "!=") return { type: "not", operand: compile({ ...comparison, operator: "=" }) };
    const text = operator === "contains" && typeof value === "string" ? value : undefined;
    if (field === "fullText" && text !== undefined) {
      isRanked = true;
      const terms = (text.match(/"[^"]*"|[^\s"]+/g) ?? []).filter((term) => tokenizeText(term).length > 0);
      return joinQueries(terms.length > 0 ? "and" : "or", terms.map(compileFullText));
    }
    const words = field === "name" ? tokenizeText(text ?? "") : [];
    if (words.length > 0) {
      return joinQueries(
        "and",
        words.map((word) => ({ type: "text", text: word, match: "prefix", fields: ["name"] })),
      );
    }
    const filter = createFilter(context, comparison);
    if (!filter) throw createQueryError(`cannot evaluate ${field} ${operator} ${JSON.stringify(value).slice(0, 100)}`);
    return addFilter(filter);
  }

  const hits = fileIndex.search(context, parseFileQuery(q, compile), ({ value }) => filters[Number(value)] as Filter);
  return { hits, isRanked };
}

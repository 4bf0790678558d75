import {
  type DocumentFilter,
  joinQueries,
  mapTerms,
  parseQuery,
  type Query,
  type QuerySyntax,
  type SearchHit,
  TextIndex,
  tokenizeText,
} from "../../service-kit/search/index.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import { getAncestorIds } from "./ancestry.ts";
import type { BoxContext } from "./context.ts";
import { createInvalidError } from "./errors.ts";
import { BOX_LIMITS } from "./limits.ts";
import { comments } from "./tables/activity.ts";
import { contents, getItemTable, type Item, type ItemType } from "./tables/items.ts";

/** The searched fields, under their names in `content_types`, and what a match in each adds to an item's relevance. */
export const FIELD_WEIGHTS = { name: 8, tags: 4, description: 3, comments: 1, file_content: 1 };

export type SearchField = keyof typeof FIELD_WEIGHTS;

const DOCUMENT_COLUMNS = [
  "id",
  "type",
  "name_key",
  "path",
  "item_status",
  "trashed_with_id",
  "owned_by_id",
  "modified_by_id",
  "created_at",
  "modified_at",
  "trashed_at",
] as const;

/** The columns that search filters and sorts by. */
export type ItemDocument = Pick<Item, (typeof DOCUMENT_COLUMNS)[number]> & {
  size?: number;
  extension?: string | null;
  ancestorIds: string[];
};

interface ItemRow extends Omit<ItemDocument, "ancestorIds"> {
  key: string;
  name: string | null;
  description: string | null;
  /** JSON arrays. */
  tags: string | null;
  comments?: string;
  /** The `sha256` of the current version. */
  content?: string | null;
}

/** A version's content never changes, so `contents` needs no key column. */
const FILE_COLUMNS = `size, lower(extension) AS extension,
  (SELECT content FROM ${getQuotedTableName(contents)} WHERE id = t.current_version_id) AS content,
  (SELECT json_group_array(message) FROM ${getQuotedTableName(comments)} WHERE file_id = t.id) AS comments`;

/** So that "2025" finds "march2025", and "report" finds "AnnualReport". */
const NAME_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu;

function createItemIndex(type: ItemType, extraColumns: string): TextIndex<ItemRow, ItemDocument, SearchField> {
  const table = getItemTable(type);
  return new TextIndex({
    select: `SELECT id AS key, name, description, tags, ${DOCUMENT_COLUMNS}, ${extraColumns}
      FROM ${getQuotedTableName(table)} t WHERE parent_id IS NOT NULL`,
    keyColumns: type === "file" ? [table.id, comments.file_id] : [table.id],
    weights: FIELD_WEIGHTS,
    getTexts: (row: ItemRow, context) => ({
      name: [row.name, row.name?.replace(NAME_BOUNDARY, " ")],
      tags: row.tags && JSON.parse(row.tags),
      description: row.description,
      comments: row.comments && JSON.parse(row.comments),
      file_content: row.content && context.getFile(row.content)?.text,
    }),
    getDocument: ({ key, name, description, tags, comments, content, ...columns }) => ({
      ...columns,
      ancestorIds: getAncestorIds(columns),
    }),
  });
}

const ITEM_INDEXES = {
  file: createItemIndex("file", FILE_COLUMNS),
  folder: createItemIndex("folder", "total_size AS size"),
  web_link: createItemIndex("web_link", "NULL AS extension"),
};

const SYNTAX: QuerySyntax = {
  operators: [],
  wordMatch: "prefix",
  implicitJoin: "or",
  precedence: "and",
  negations: ["NOT"],
  hasGroups: false,
  maxTerms: BOX_LIMITS.searchTerms,
  createLimitError: (message) => createInvalidError("query", message),
};

/** Returns the items of these `types` that pass `filter` and, if there is a `text`, match it in one of `fields`. */
export function searchItems(
  context: BoxContext,
  text: string | undefined,
  types: readonly ItemType[],
  filter: DocumentFilter<ItemDocument>,
  fields?: SearchField[],
): SearchHit<ItemDocument>[] {
  if (!text) {
    const filterTerm: Query = { type: "operator", name: "filter", value: "" };
    return types.flatMap((type) => ITEM_INDEXES[type].search(context, filterTerm, () => filter));
  }
  const query = mapTerms(parseQuery(text, SYNTAX), (term) => {
    if (term.type === "operator") return term;
    // The words of an unquoted term such as `policy.md` need not be adjacent.
    const texts = term.match === "exact" ? [term.text] : tokenizeText(term.text);
    return joinQueries(
      "and",
      texts.map((text): Query => ({ ...term, text, fields })),
    );
  });
  return types.flatMap((type) => ITEM_INDEXES[type].search(context, query).filter(({ document }) => filter(document)));
}

/** Reads the index, which is faster than scanning the table's wide rows. */
export function listOwnedFolderIds(context: BoxContext): string[] {
  const query: Query = { type: "operator", name: "owner", value: context.user.id };
  const hits = ITEM_INDEXES.folder.search(
    context,
    query,
    ({ value }) =>
      (folder) =>
        folder.owned_by_id === value,
  );
  return hits.map(({ document }) => document.id);
}

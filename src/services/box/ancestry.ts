import { getQuotedTableName } from "../../service-kit/store.ts";
import { type BoxContext, JSON_LIST, memoizePerRequest } from "./context.ts";
import { type Folder, folders, type Item } from "./tables/items.ts";

/** The columns of a folder that its descendants' responses and permissions need. */
export type Ancestor = Pick<Folder, "type" | "id" | "sequence_id" | "etag" | "name" | "path" | "owned_by_id">;

/** Returns the ids in `path`, starting with the root. */
export function getAncestorIds({ path }: Pick<Item, "path">): string[] {
  return path.split("/").slice(1, -1);
}

/** Returns the `path` of the direct children of `folder`. */
export function getChildPath(folder: Pick<Folder, "path" | "id">): string {
  return `${folder.path}${folder.id}/`;
}

const getAncestorCache = memoizePerRequest(() => new Map<string, Ancestor>());

/** Loads the ancestors of `items` in at most one query, and returns the request's cache of folders by id. */
export function loadAncestors(context: BoxContext, items: Pick<Item, "path">[]): Map<string, Ancestor> {
  const ancestors = getAncestorCache(context);
  const paths = [...new Set(items.map((item) => item.path))];
  const unknown = paths.flatMap((path) => getAncestorIds({ path })).filter((id) => !ancestors.has(id));
  if (unknown.length > 0) {
    const sql = `SELECT type, id, sequence_id, etag, name, path, owned_by_id FROM ${getQuotedTableName(folders)} WHERE id IN ${JSON_LIST}`;
    for (const folder of context.store.query<Ancestor>(sql, JSON.stringify(unknown))) ancestors.set(folder.id, folder);
  }
  return ancestors;
}

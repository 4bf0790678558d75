import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { createSeedRowError, getSeedRows, setSeedRows } from "../../../service-kit/seed-rows.ts";
import type { Seed, ServiceContext } from "../../../service-kit/service.ts";
import { isRoot } from "../access.ts";
import { getExtension } from "../items.ts";
import { assignments, comments, hubItems, hubs, tasks } from "../tables/activity.ts";
import {
  collections,
  contents,
  files,
  folders,
  trashedVersions,
  type Version,
  versions,
  webLinks,
} from "../tables/items.ts";
import { metadataInstances } from "../tables/metadata.ts";
import { collaborations, groups, memberships, users } from "../tables/people.ts";
import { FAVORITES } from "./initial-rows.ts";
import { assignPaths, completeItems, listSeedItems } from "./items.ts";
import { completeMetadata } from "./metadata.ts";

/** The creation time of a seeded row that has none. */
const DEFAULT_CREATION_TIME = "2020-01-01T00:00:00";

export function completeSeed(seed: Seed, getFile: ServiceContext["getFile"]): void {
  const root = getSeedRows(seed, folders).find(isRoot);
  if (!root) return;
  // Stored once, so that a template saved from an environment keeps its access rules if collaborations were added.
  root.has_collaborations ??= getSeedRows(seed, collaborations).length > 0;
  if (
    !getSeedRows(seed, collections).some(
      ({ id, collection_type }) => id === FAVORITES.id || collection_type === FAVORITES.collection_type,
    )
  ) {
    setSeedRows(seed, collections, [...getSeedRows(seed, collections), { ...FAVORITES }]);
  }
  const userRows = getSeedRows(seed, users);
  checkLogins(seed);
  completeItems(seed);
  completeTimes(seed);
  completeContent(seed, getFile);
  assignPaths(seed, root, (userRows.find((user) => user.role === "admin") ?? userRows[0])?.id ?? null);
  completeActivity(seed);
  completeMetadata(seed);
}

function checkLogins(seed: Seed): void {
  const seenLogins = new Set<string>();
  for (const user of getSeedRows(seed, users)) {
    if (!user.login || user.status === "deleted") continue;
    if (seenLogins.has(user.login.toLowerCase()))
      throw createSeedRowError(users, user.id, `another user has the login ${user.login}`);
    seenLogins.add(user.login.toLowerCase());
  }
}

function completeTimes(seed: Seed): void {
  const fillTimes = (table: SQLiteTable, createdColumn: string, modifiedColumn = createdColumn): void => {
    for (const row of getSeedRows(seed, table)) {
      if (table === folders && isRoot(row as typeof folders.$inferSelect)) continue;
      row[createdColumn] ??= row[modifiedColumn] ?? DEFAULT_CREATION_TIME;
      row[modifiedColumn] ??= row[createdColumn];
    }
  };
  for (const table of [users, groups, memberships, collaborations, folders, files, webLinks, comments]) {
    fillTimes(table, "created_at", "modified_at");
  }
  fillTimes(hubs, "created_at", "updated_at");
  fillTimes(tasks, "created_at");
  fillTimes(assignments, "assigned_at");
  fillTimes(hubItems, "added_at");
}

/** Links each file to its newest version. Seeded sizes and hashes are kept. */
function completeContent(seed: Seed, getFile: ServiceContext["getFile"]): void {
  const hashes = new Map<string, string | null>();
  for (const row of getSeedRows(seed, contents)) {
    if (hashes.has(row.version_id))
      throw createSeedRowError(contents, row.id, `version ${row.version_id} already has content`);
    hashes.set(row.version_id, row.content);
    row.id = row.version_id;
  }
  const getStoredFile = (version: Version) => getFile(hashes.get(version.id) ?? "");
  const histories = Map.groupBy(getSeedRows(seed, versions), (version) => version.file_id);

  for (const file of getSeedRows(seed, files)) {
    const history = histories.get(file.id)?.sort((a, b) => a.version_number - b.version_number) ?? [];
    const current = history.at(-1);
    if (!current) throw createSeedRowError(files, file.id, "it has no version");
    if (current.trashed_at)
      throw createSeedRowError(versions, current.id, "a file's newest version cannot be in the trash");
    current.sha_1 ??= file.sha_1;
    current.size ||= file.size;
    for (const version of history) {
      version.sha_1 ??= getStoredFile(version)?.sha1 ?? null;
      version.size ||= getStoredFile(version)?.size ?? 0;
      version.name ??= file.name;
      version.modified_by_id ??= file.modified_by_id ?? file.created_by_id;
      version.created_at ??= version === current ? file.modified_at : file.created_at;
      version.modified_at ??= version.created_at;
    }
    file.current_version_id = current.id;
    file.version_number ??= String(current.version_number);
    file.sha_1 ??= current.sha_1;
    file.size ||= current.size;
    file.extension ??= getExtension(file.name ?? "");
  }

  const trashed = getSeedRows(seed, versions).filter((version) => version.trashed_at);
  setSeedRows(
    seed,
    trashedVersions,
    trashed.map(({ id, file_id }) => ({ id, file_id })),
  );
}

/** Fills in the denormalized columns of comments, assignments and hub items, and validates polymorphic references. */
function completeActivity(seed: Seed): void {
  const known = new Map(
    [...listSeedItems(seed), ...getSeedRows(seed, users), ...getSeedRows(seed, groups)].map((row) => [
      `${row.type} ${row.id}`,
      row,
    ]),
  );
  const requireTargetName = (table: SQLiteTable, row: { id: string }, target: string): string | null => {
    if (!known.has(target)) throw createSeedRowError(table, row.id, `there is no ${target}`);
    return known.get(target)?.name ?? null;
  };

  for (const comment of getSeedRows(seed, comments)) {
    comment.is_reply_comment ||= comment.item_type === "comment";
  }
  const taskFiles = new Map(getSeedRows(seed, tasks).map((task) => [task.id, task.item_id]));
  for (const assignment of getSeedRows(seed, assignments))
    assignment.item_id ??= taskFiles.get(assignment.task_id) ?? null;
  for (const entry of getSeedRows(seed, hubItems)) {
    const name = requireTargetName(hubItems, entry, `${entry.item_type} ${entry.item_id}`);
    entry.item_name ??= name;
  }
  for (const instance of getSeedRows(seed, metadataInstances))
    requireTargetName(metadataInstances, instance, `${instance.item_type} ${instance.item_id}`);
  for (const grant of getSeedRows(seed, collaborations)) {
    requireTargetName(collaborations, grant, `${grant.item_type} ${grant.item_id}`);
    if (grant.accessible_by_id)
      requireTargetName(collaborations, grant, `${grant.accessible_by_type} ${grant.accessible_by_id}`);
    else if (grant.invite_email) grant.invite_email = grant.invite_email.toLowerCase();
    else throw createSeedRowError(collaborations, grant.id, "it needs accessible_by_id or invite_email");
    if (!grant.accessible_by_id && grant.status === "accepted") grant.status = "pending";
  }
}

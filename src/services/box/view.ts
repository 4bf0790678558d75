// The console's view: a folder tree, and a file with its preview and comments.

import { formatFileSize } from "../../protocol/text.ts";
import type { ListItem, ViewDetail, ViewIcon, ViewLink, ViewMark } from "../../protocol/views.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import { buildFolderTree, MAX_TREE_CHILDREN } from "../../service-kit/views/folder-tree.ts";
import { fromPlainText } from "../../service-kit/views/rich-text.ts";
import {
  describeFile,
  getFileIcon,
  requireVisible,
  toTime,
  type View,
  type ViewContext,
} from "../../service-kit/views/view.ts";
import { canSee, hasAbility, isRoot } from "./access.ts";
import { getAncestorIds, loadAncestors } from "./ancestry.ts";
import { selectTrash } from "./api/trash.ts";
import { type BoxContext, createBoxContext, JSON_LIST } from "./context.ts";
import { requireItem, requireItemInAnyState } from "./items.ts";
import { type Selection, selectChildren } from "./listing.ts";
import { getActiveLock } from "./locks.ts";
import { comments, tasks } from "./tables/activity.ts";
import {
  contents,
  type Folder,
  files,
  folders,
  getItemTable,
  ITEM_TYPES,
  type Item,
  type ItemType,
  ROOT_ID,
  webLinks,
} from "./tables/items.ts";
import { collaborations } from "./tables/people.ts";

type Context = ViewContext & BoxContext;

const FOLDER_ICON: ViewIcon = { name: "folder", color: "#e8b339" };
const TRASH: ViewLink = { label: "Trash", icon: { name: "trash" }, to: { section: "trash" } };

export const view: View = {
  usersSql: "SELECT id, name, login AS email, status NOT IN ('deleted', 'inactive') AS isActive FROM box_box_users",

  render(viewContext, { section = ROOT_ID, item }) {
    const context = { ...viewContext, ...createBoxContext(viewContext, new Headers(), new URLSearchParams()) };
    const isTrash = section === TRASH.to.section;
    const folder = requireItem(context, "folder", isTrash ? ROOT_ID : section, "preview");
    const ancestors = loadAncestors(context, [folder]);
    const visibleAncestors = getAncestorIds(folder)
      .flatMap((id) => ancestors.get(id) ?? [])
      .filter((ancestor) => canSee(context, ancestor));
    const path = [...visibleAncestors, folder].map((ancestor) => toFolderLink(context, ancestor));
    const items = listItems(context, isTrash ? selectTrash(context) : includeTrashed(context, folder));
    return {
      sidebar: [...buildFolderTree(path, (id) => listSubfolders(context, id)), TRASH],
      section,
      breadcrumbs: path.slice(0, -1),
      title: isTrash ? TRASH.label : (path.at(-1) as ViewLink).label,
      subtitle: folder.description,
      content: { layout: "list", items: items.map((row) => toListItem(context, row)) },
      detail: item === undefined ? undefined : toDetail(context, item),
    };
  },
};

function toFolderLink(context: Context, folder: Pick<Folder, "type" | "id" | "name">): ViewLink {
  const label = isRoot(folder) ? "All Files" : (folder.name ?? folder.id);
  return { label, icon: FOLDER_ICON, to: { section: folder.id }, mark: getMark(context, folder) };
}

function listSubfolders(context: Context, id: string): ViewLink[] {
  const [where, ...values] = selectChildren(context, requireItem(context, "folder", id))("folder");
  const rows = context.store.select(
    folders,
    `WHERE ${where} ORDER BY name_key, id LIMIT ${MAX_TREE_CHILDREN}`,
    ...values,
  );
  return rows.map((row) => toFolderLink(context, row));
}

/** Selects the children of `folder`, and those that the run has moved from it to the trash. */
function includeTrashed(context: Context, folder: Folder): Selection {
  const selectActive = selectChildren(context, folder);
  return (type) => {
    const [where, ...values] = selectActive(type);
    const ids = context.marks
      .list(getItemTable(type))
      .flatMap(({ mark, after }) =>
        mark === "removed" && after?.parent_id === folder.id && canSee(context, after) ? [after.id] : [],
      );
    return ids.length > 0 ? [`(${where}) OR id IN ${JSON_LIST}`, ...values, JSON.stringify(ids)] : [where, ...values];
  };
}

function listItems({ store, page }: Context, selection: Selection): Item[] {
  const selects = ITEM_TYPES.map(
    (type, rank) =>
      `SELECT ${rank} AS rank, name_key, id FROM ${getQuotedTableName(getItemTable(type))} WHERE ${selection(type)[0]}`,
  );
  const values = ITEM_TYPES.flatMap((type) => selection(type).slice(1));
  const rows = store.query<{ rank: number; id: string }>(
    `${selects.join(" UNION ALL ")} ORDER BY 1, 2, 3 ${page.sql}`,
    ...values,
  );
  return page.take(rows).map(({ rank, id }) => store.get(getItemTable(ITEM_TYPES[rank] as ItemType), { id }) as Item);
}

function getMark({ marks }: Context, { type, id }: Pick<Item, "type" | "id">): ViewMark {
  const columns =
    type === "folder" ? [folders.parent_id, files.parent_id, webLinks.parent_id] : [comments.file_id, tasks.item_id];
  return marks.get(id, getItemTable(type).id, collaborations.item_id, ...columns);
}

function toListItem(context: Context, item: Item): ListItem {
  const { type, id, name } = item;
  const icon: ViewIcon = type === "file" ? getFileIcon(name ?? "") : type === "folder" ? FOLDER_ICON : { name: "link" };
  return {
    id: `${type}:${id}`,
    to: type === "folder" && item.item_status === "active" ? { section: id } : { item: `${type}:${id}` },
    icons: [icon],
    title: name ?? id,
    tags: [...(item.shared_link ? ["Shared link"] : []), ...(item.tags ?? [])].map((label) => ({ label })),
    note: item.type === "file" ? formatFileSize(item.size) : undefined,
    person: item.modified_by_id && context.getUserName(item.modified_by_id),
    time: toTime(item.modified_at),
    mark: getMark(context, item),
  };
}

/** @param reference The item's `type:id`. */
function toDetail(context: Context, reference: string): ViewDetail {
  const { store, marks, detailPage, getUserName } = context;
  const type = requireVisible(ITEM_TYPES.find((name) => reference.startsWith(`${name}:`)));
  const item: Item = requireItemInAnyState(context, type, reference.slice(type.length + 1));
  const name = item.name ?? item.id;
  const detail: ViewDetail = {
    title: name,
    mark: getMark(context, item),
    facts: {
      Description: item.description,
      URL: item.type === "web_link" ? item.url : undefined,
      Owner: item.owned_by_id && getUserName(item.owned_by_id),
      Version: item.type === "file" ? item.version_number : undefined,
      Modified: toTime(item.modified_at),
      Trashed: toTime(item.trashed_at),
      "Shared link": item.shared_link?.effective_access,
      Collaborators: store.select(collaborations, "WHERE item_type = ? AND item_id = ?", type, item.id).map((row) => ({
        label: `${getUserName(row.accessible_by_id ?? row.invite_email)} · ${row.role}`,
        mark: marks.get(row.id, collaborations.id),
      })),
    },
  };
  if (item.type !== "file" || !hasAbility(context, "preview", item)) return detail;
  const sha256 = store.get(contents, { id: item.current_version_id })?.content ?? null;
  const lock = getActiveLock(context, item);
  const isLocked = lock?.is_download_prevented && lock.created_by.id !== context.user.id;
  const taskTags = store.all(tasks, { item_id: item.id }).map(({ id, message, action, is_completed }) => ({
    label: `${is_completed ? "☑" : "☐"} ${message ?? action}`,
    mark: marks.get(id, tasks.id),
  }));
  const deleted = marks.listDeleted(comments).filter(({ file_id }) => file_id === item.id);
  const commentRows = [...store.select(comments, "WHERE file_id = ? ORDER BY created_at, id", item.id), ...deleted];
  return {
    ...detail,
    facts: { ...detail.facts, Tasks: taskTags },
    files: [describeFile(context, name, sha256, hasAbility(context, "download", item) && !isLocked)],
    messages: detailPage
      .slice(commentRows)
      .map(({ id, created_by_id, is_reply_comment, created_at, message, tagged_message }) => ({
        id,
        author: getUserName(created_by_id),
        note: is_reply_comment ? "Reply" : undefined,
        time: toTime(created_at),
        body: fromPlainText(tagged_message?.replace(/@\[\d+:([^[\]]*)\]/g, "@$1") || message),
        mark: marks.get(id, comments.id),
      })),
  };
}

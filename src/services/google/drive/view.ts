// The console's view: a folder tree, and a file with its preview and comments.
import { formatFileSize, truncateText } from "../../../protocol/text.ts";
import type {
  ListItem,
  ViewDetail,
  ViewFile,
  ViewIcon,
  ViewLink,
  ViewMark,
  ViewMessage,
} from "../../../protocol/views.ts";
import { buildFolderTree, MAX_TREE_CHILDREN } from "../../../service-kit/views/folder-tree.ts";
import { fromPlainText, MAX_TEXT_LENGTH } from "../../../service-kit/views/rich-text.ts";
import {
  describeFile,
  getFileIcon,
  requireVisible,
  toTime,
  type View,
  type ViewContext,
} from "../../../service-kit/views/view.ts";
import { getSheetsLink } from "../common/links.ts";
import { AccessResolver, canCopy, getFile, getOwnerEmail } from "./access.ts";
import type { DriveContext } from "./context.ts";
import { DOCUMENT, FOLDER, PRESENTATION, SHORTCUT, SPREADSHEET } from "./mime-types.ts";
import { getSharedTimes } from "./search.ts";
import { comments, type DriveFile, files, permissions, replies, users } from "./tables.ts";

type Context = ViewContext & DriveContext & { access: AccessResolver };

const ICONS: Record<string, ViewIcon> = {
  [FOLDER]: { name: "folder", color: "#7d8590" },
  [DOCUMENT]: { name: "document", color: "#4285f4" },
  [SPREADSHEET]: { name: "spreadsheet", color: "#1e9e5a" },
  [PRESENTATION]: { name: "document", color: "#e8a400" },
  [SHORTCUT]: { name: "link" },
};

const IS_OWNED = "coalesce(owner_email, ?1) = ?1";
const IS_LISTED = "id IN (SELECT value FROM json_each(?2))";

/** The top-level lists. In `where`, `?1` is the viewer's address and `?2` the ids of the files shared with them. */
const ROOTS = [
  { section: "root", label: "My Drive", icon: "drive", where: `parent_id IS NULL AND ${IS_OWNED}` },
  { section: "shared", label: "Shared with me", icon: "people", where: `${IS_LISTED} AND NOT ${IS_OWNED}` },
  { section: "starred", label: "Starred", icon: "star", where: "starred" },
  { section: "trash", label: "Trash", icon: "trash", where: `trashed AND ${IS_OWNED}` },
] as const;

const MAX_PREVIEW_ROWS = 100;

export const view: View = {
  usersSql: "SELECT id, display_name AS name, email, TRUE AS isActive FROM drive_users",

  render(viewContext, { section = "root", item }) {
    const driveContext = {
      ...viewContext,
      user: requireVisible(viewContext.store.get(users, { id: viewContext.userId })),
    };
    const context = { ...driveContext, access: new AccessResolver(driveContext) };
    const roots = ROOTS.map(({ section, label, icon }): ViewLink => ({ label, icon: { name: icon }, to: { section } }));
    const root = roots.find(({ to }) => to.section === section);
    const path = root ? [root] : buildPath(context, getFile(context, section), roots);
    const listSubfolders = (id: string): ViewLink[] => {
      const folders = scanFiles(context, id, `mime_type = '${FOLDER}' AND NOT trashed`).take(MAX_TREE_CHILDREN);
      return folders.map((folder) => toFolderLink(context, folder)).toArray();
    };
    const isListed = (file: DriveFile): boolean =>
      section === "trash" || !file.trashed || getMark(context, file) === "removed";
    const listed = context.page.slice(scanFiles(context, section).filter(isListed));
    const isInSection = (file: DriveFile): boolean =>
      (file.parent_id ?? "root") === section && context.access.isListed(file);
    const deleted = context.page.offset === 0 ? context.marks.listDeleted(files).filter(isInSection) : [];
    return {
      sidebar: roots.flatMap((link) => (link === path[0] ? buildFolderTree(path, listSubfolders) : [link])),
      section,
      breadcrumbs: path.slice(0, -1),
      title: (path.at(-1) as ViewLink).label,
      content: {
        layout: "list",
        items: [
          ...listed.map((file) => toListItem(context, file)),
          ...deleted.slice(0, context.page.size).map((file) => ({ ...toListItem(context, file), to: undefined })),
        ],
      },
      detail: item === undefined ? undefined : toDetail(context, getFile(context, item)),
    };
  },
};

function buildPath(context: Context, folder: DriveFile, [myDrive, shared]: ViewLink[]): ViewLink[] {
  const { access } = context;
  const folders = [folder, ...access.listAncestors(folder)].filter((file) => access.getRole(file)).reverse();
  const root = access.getRole(folders[0] ?? folder) === "owner" ? myDrive : shared;
  return [root as ViewLink, ...folders.map((file) => toFolderLink(context, file))];
}

/** Reads the visible files of a top-level list or a folder, folders first. */
function scanFiles(context: Context, section: string, condition = "TRUE"): IteratorObject<DriveFile> {
  const { store, user, access } = context;
  const where = ROOTS.find((root) => root.section === section)?.where ?? "parent_id = ?3";
  const sharedIds = JSON.stringify(where.includes(IS_LISTED) ? [...getSharedTimes(context).keys()] : []);
  // Only ids are sorted, since a row may have a document's whole text.
  const sql = `SELECT id FROM drive_files WHERE ${where} AND ${condition} AND ?3 IS NOT NULL
    ORDER BY mime_type != '${FOLDER}', name COLLATE NOCASE, id`;
  return Iterator.from(store.query<{ id: string }>(sql, user.email, sharedIds, section))
    .map(({ id }) => store.get(files, { id }) as DriveFile)
    .filter((file) => access.getRole(file) !== undefined);
}

const getMark = ({ marks }: Context, { id }: DriveFile): ViewMark =>
  marks.get(id, files.id, files.parent_id, permissions.file_id, comments.file_id);

function toFolderLink(context: Context, folder: DriveFile): ViewLink {
  return { label: folder.name, icon: ICONS[FOLDER], to: { section: folder.id }, mark: getMark(context, folder) };
}

function toListItem(context: Context, file: DriveFile): ListItem {
  const { id, name, mime_type, size } = file;
  const isShared = context.store.count(permissions, { file_id: id }) > 0;
  return {
    id,
    to: mime_type === FOLDER ? { section: id } : { item: id },
    icons: [(Object.hasOwn(ICONS, mime_type) && ICONS[mime_type]) || getFileIcon(name)],
    title: name,
    tags: [isShared && "Shared", file.starred && "Starred"].flatMap((label) => (label ? { label } : [])),
    note: size === null ? undefined : formatFileSize(size),
    person: context.getUserName(getOwnerEmail(context, file)),
    time: toTime(file.modified_time),
    mark: getMark(context, file),
  };
}

function toDetail(context: Context, file: DriveFile): ViewDetail {
  const { marks, access, getUserName } = context;
  const markedGrants = marks.list(permissions).filter(({ after }) => after?.file_id === file.id);
  return {
    title: file.name,
    mark: getMark(context, file),
    facts: {
      Description: file.description,
      Type: file.mime_type,
      Modified: toTime(file.modified_time),
      Access: access.listGrants(file).map(({ id, email_address, domain, role }) => ({
        label: `${email_address ? getUserName(email_address) : (domain ?? "Anyone with the link")} · ${role}`,
        mark: markedGrants.find(({ after }) => after?.id === id)?.mark,
      })),
    },
    files: file.mime_type === FOLDER || file.mime_type === SHORTCUT ? [] : [describeContent(context, file)],
    messages: context.detailPage.slice(listComments(context, file)),
  };
}

function describeContent(context: Context, file: DriveFile): ViewFile {
  const { name, size, content } = file;
  const canDownload = canCopy(file, context.access.getRole(file));
  if (content !== null) return describeFile(context, name, content, canDownload);
  const [sheet] = (file.mime_type === SPREADSHEET && getSheetsLink(context)?.readSheets(file.id)) || [];
  if (!sheet) return { name, size, text: file.text, canDownload: canDownload && file.text !== null };
  const lines = sheet.rows.slice(0, MAX_PREVIEW_ROWS).map((cells) => cells.join("\t"));
  return { name, text: truncateText(lines.join("\n"), MAX_TEXT_LENGTH), canDownload: false };
}

function* listComments({ store, marks, getUserName }: Context, file: DriveFile): Generator<ViewMessage> {
  const order = "ORDER BY created_time, id";
  for (const comment of store.select(comments, `WHERE file_id = ? ${order}`, file.id)) {
    for (const post of [comment, ...store.select(replies, `WHERE comment_id = ? ${order}`, comment.id)]) {
      const mark = marks.get(post.id, post === comment ? comments.id : replies.id);
      if (post.deleted && !mark) continue;
      const note = post === comment ? (comment.resolved ? "Resolved" : undefined) : "Reply";
      yield {
        id: post.id,
        author: getUserName(post.author_email),
        note,
        time: toTime(post.created_time),
        body: fromPlainText(post.content),
        mark,
      };
    }
  }
}

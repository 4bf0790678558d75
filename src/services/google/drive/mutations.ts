// Every write to a file goes through here, so that the change log and Sheets stay in step with it.
import { toTimestamp } from "../../../service-kit/time.ts";
import { getSheetsLink, type SheetsLink } from "../common/links.ts";
import { getChangedColumns, isEmpty } from "../common/patch.ts";
import { AccessResolver, selectSubtreeIds } from "./access.ts";
import { type Content, pickContent } from "./content.ts";
import { type DriveContext, ID_ALPHABET } from "./context.ts";
import { formatCsv, parseCsv } from "./conversion.ts";
import { FOLDER, SPREADSHEET } from "./mime-types.ts";
import { changes, changeVersions, comments, type DriveFile, files, permissions, revisions } from "./tables.ts";

/** The columns whose change is inherited by a folder's descendants. */
const INHERITED_COLUMNS = ["parent_id", "trashed", "owner_email"];

/** The columns whose change sets `modified_time`. */
const MODIFYING_COLUMNS = ["name", "description", "properties", "app_properties", "mime_type", "revision_id"];

export const generateFileId = ({ ids }: DriveContext): string => `1${ids.string(ID_ALPHABET, 32)}`;

/** Returns the link to Sheets if Sheets stores the content of `file`. */
export const findSheetsLink = (context: DriveContext, file: Pick<DriveFile, "mime_type">): SheetsLink | undefined =>
  file.mime_type === SPREADSHEET ? getSheetsLink(context) : undefined;

/** Returns the text of a file of a Google type. For a spreadsheet, that is its first sheet as CSV. */
export function readText(context: DriveContext, file: DriveFile): string {
  const sheets = findSheetsLink(context, file);
  return sheets ? formatCsv(sheets.readSheets(file.id)[0]?.rows ?? []) : (file.text ?? "");
}

function listSubtree({ store }: DriveContext, file: DriveFile): DriveFile[] {
  if (file.mime_type !== FOLDER) return [file];
  const ids = JSON.stringify([...selectSubtreeIds(store, "SELECT ?", file.id)]);
  return store.select(files, "WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id", ids);
}

/**
 * Records a change for `changes.list`. Call it before a write that revokes access, so that the user is told.
 *
 * @param isInherited Whether the descendants of `file` change with it.
 */
export function recordChange(context: DriveContext, file: DriveFile, isInherited = false): void {
  const { store, now } = context;
  const access = new AccessResolver(context);
  const columns = { version: changeVersions.getWriteVersion(context), time: toTimestamp(now) };
  for (const changed of isInherited ? listSubtree(context, file) : [file]) {
    const key = { file_id: changed.id };
    const previous = store.get(changes, key);
    const audience = [...new Set([...(previous?.audience ?? []), ...access.listGrants(changed).map(({ id }) => id)])];
    if (previous) store.update(changes, key, { ...columns, audience });
    else store.insert(changes, { ...key, ...columns, audience });
  }
}

/** Inserts a file that the acting user owns. It does not create a spreadsheet's rows in Sheets. */
export function insertFile(context: DriveContext, columns: Partial<DriveFile> & { name: string }): DriveFile {
  const time = toTimestamp(context.now);
  const file = context.store.insert(files, {
    ...columns,
    id: columns.id ?? generateFileId(context),
    owner_email: context.user.email,
    created_time: columns.created_time ?? time,
    modified_time: columns.modified_time ?? time,
    revision_time: time,
  });
  recordChange(context, file);
  return file;
}

/** Creates the spreadsheet of `file` in Sheets, with `csv` as its first sheet. */
export function createSpreadsheet(sheets: SheetsLink, file: DriveFile, csv: string | null | undefined): void {
  sheets.createSpreadsheet({ id: file.id, title: file.name });
  if (csv) sheets.replaceSheets(file.id, parseCsv(csv));
}

/** Sets the columns of `target` that differ from `file`, and returns the updated row. */
export function updateFile(context: DriveContext, file: DriveFile, target: Partial<DriveFile>): DriveFile {
  const patch = getChangedColumns(file, target);
  if (isEmpty(patch)) return file;
  if (MODIFYING_COLUMNS.some((column) => column in patch)) {
    patch.modified_time = target.modified_time ?? toTimestamp(context.now);
    patch.modified_by = context.user.email;
  }
  patch.version = file.version + 1;
  recordChange(
    context,
    file,
    INHERITED_COLUMNS.some((column) => column in patch),
  );
  context.store.update(files, { id: file.id }, patch);
  return { ...file, ...patch };
}

/** Keeps the head revision of `file` as an earlier one, and returns the columns that make `content` the head. */
export function addRevision(context: DriveContext, file: DriveFile, content: Content): Partial<DriveFile> {
  const sheets = findSheetsLink(context, file);
  context.store.insert(revisions, { ...getHeadRevision(file), text: sheets ? null : file.text });
  sheets?.replaceSheets(file.id, parseCsv(content.text ?? ""));
  return {
    ...(!sheets && content),
    revision_id: Math.max(file.revision_id, ...(file.deleted_revision_ids ?? [])) + 1,
    revision_time: toTimestamp(context.now),
  };
}

export function getHeadRevision(file: DriveFile): typeof revisions.$inferSelect {
  const { id, revision_id, revision_time, modified_time, modified_by } = file;
  return {
    file_id: id,
    id: revision_id,
    modified_time: revision_time ?? modified_time,
    modified_by,
    ...pickContent(file),
  };
}

/** Deletes `root` and the descendants that the acting user owns. Other descendants move to their owner's My Drive. */
export function deleteFile(context: DriveContext, root: DriveFile): void {
  const { store, user } = context;
  recordChange(context, root, true);
  const subtree = listSubtree(context, root);
  const ownedFiles = subtree.filter(({ owner_email }) => (owner_email ?? user.email) === user.email);
  const deletedIds = new Set(ownedFiles.map(({ id }) => id));
  for (const { id, parent_id } of subtree) {
    if (!deletedIds.has(id) && deletedIds.has(parent_id ?? "")) store.update(files, { id }, { parent_id: null });
  }
  for (const file of ownedFiles) {
    store.query(
      "DELETE FROM drive_replies WHERE comment_id IN (SELECT id FROM drive_comments WHERE file_id = ?)",
      file.id,
    );
    for (const table of [comments, permissions, revisions]) store.delete(table, { file_id: file.id });
    store.delete(files, { id: file.id });
    findSheetsLink(context, file)?.deleteSpreadsheet(file.id);
  }
}

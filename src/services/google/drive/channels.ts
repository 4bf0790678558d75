import { z } from "zod";
import { type EventContext, listEditedColumns } from "../../../service-kit/events.ts";
import { DAY, HOUR } from "../../../service-kit/time.ts";
import { type Channel, channelBody, type Notification } from "../common/channels.ts";
import { AccessResolver, getFile } from "./access.ts";
import { changeFilter, listVisibleChanges, readPageToken } from "./changes.ts";
import { type DriveContext, defineOperation } from "./context.ts";
import { getRootId } from "./grantees.ts";
import { changes, channels, files, permissions, users } from "./tables.ts";

const CHANGES_PATH = "/changes";
const FILES_PATH = "/files/";

/** Columns whose change alone is no change of a file's properties. */
const NON_PROPERTY_COLUMNS =
  `parent_id trashed version modified_time modified_by viewed_time content text size revision_id
  revision_time`.split(/\s+/);

export const channelOperations = [
  defineOperation({
    name: "files.watch",
    description: "Opens a notification channel for changes to a file.",
    method: "POST",
    path: "/files/:fileId/watch",
    body: channelBody,
    unsupported: ["includeLabels"],
    run(context, { params, body }) {
      const path = FILES_PATH + getFile(context, params.fileId).id;
      return channels.open(context, body, { path, defaultTtlMs: HOUR, maxTtlMs: DAY });
    },
  }),
  defineOperation({
    name: "changes.watch",
    description: "Opens a notification channel for the changes that changes.list returns.",
    method: "POST",
    path: `${CHANGES_PATH}/watch`,
    query: changeFilter.extend({ pageToken: z.string() }),
    body: channelBody,
    unsupported: ["driveId", "teamDriveId", "includeLabels"],
    run(context, { query: { pageToken, ...filter }, body }) {
      readPageToken(context, pageToken);
      return channels.open(context, body, { path: CHANGES_PATH, filter, defaultTtlMs: HOUR, maxTtlMs: 7 * DAY });
    },
  }),
  channels.defineStopOperation(),
];

function listFileNotifications(context: EventContext & DriveContext, fileId: string): Notification[] {
  const fileEdits = context.listEdits(files);
  const edit = fileEdits.find(({ row }) => row.id === fileId);
  const isRoot = fileId === getRootId(context.user.email);
  const hasAccess = (): boolean => {
    const file = context.store.get(files, { id: fileId });
    return isRoot || (file !== undefined && new AccessResolver(context).getRole(file) !== undefined);
  };
  const isRecorded = context.listEdits(changes).some(({ row }) => row.file_id === fileId);
  if (!hasAccess()) return isRecorded && context.readPreviousState(hasAccess) ? [{ state: "remove" }] : [];
  const columns = edit ? listEditedColumns(edit) : [];
  if (columns.includes("trashed")) return [{ state: edit?.row.trashed ? "trash" : "untrash" }];
  const isChild = (file?: typeof files.$inferSelect): boolean =>
    isRoot
      ? file?.parent_id === null && (file.owner_email ?? context.user.email) === context.user.email
      : file?.parent_id === fileId;
  const aspects = {
    content: columns.includes("revision_id"),
    properties: columns.some((name) => !NON_PROPERTY_COLUMNS.includes(name)),
    parents: columns.includes("parent_id"),
    children: fileEdits.some(({ before, after }) => isChild(before) !== isChild(after)),
    permissions: context.listEdits(permissions).some(({ row }) => row.file_id === fileId),
  };
  const changed = Object.entries(aspects).flatMap(([name, isChanged]) => (isChanged ? name : []));
  return changed.length > 0 || isRecorded ? [{ state: "update", changed: changed.join() }] : [];
}

export const channelEvents = channels.createEventSource((eventContext, { resource_uri, filter }: Channel) => {
  const user = eventContext.store.get(users, { id: eventContext.userId });
  if (!user) return [];
  const context = { ...eventContext, user };
  if (resource_uri !== CHANGES_PATH) return listFileNotifications(context, resource_uri.slice(FILES_PATH.length));
  const rows = context.listEdits(changes).map(({ row }) => row);
  const visibleChanges = listVisibleChanges(
    context,
    new AccessResolver(context),
    rows,
    changeFilter.parse(filter ?? {}),
  );
  return visibleChanges.next().done ? [] : [{ state: "change" }];
});

import { z } from "zod";
import { decodeCursor, encodeCursor, splitPage } from "../../../service-kit/paging.ts";
import { type AccessResolver, getOwnerEmail } from "./access.ts";
import { createPageTokenError, createPagingShape, type DriveContext, defineOperation } from "./context.ts";
import { listGranteeIds } from "./grantees.ts";
import { formatTime, Serializer } from "./resources.ts";
import { changes, changeVersions, type DriveFile, files } from "./tables.ts";

/** A version and its digest. Within a version, the id of the last file returned follows. */
const tokenSchema = z.tuple([z.int(), z.int(), z.string().optional()]);

function getStartPageToken({ store }: DriveContext): string {
  const { version, digest } = changeVersions.getLatest(store);
  return encodeCursor([version, digest]);
}

export function readPageToken({ store }: DriveContext, pageToken: string): [version: number, lastFileId?: string] {
  const [version = -1, digest, lastFileId] = decodeCursor(pageToken, tokenSchema) ?? [];
  if (digest === undefined || changeVersions.getDigest(store, version) !== digest) throw createPageTokenError();
  return [version, lastFileId];
}

export const changeFilter = z.object({
  includeRemoved: z.boolean().default(true),
  restrictToMyDrive: z.boolean().default(false),
  spaces: z.literal("drive").optional(),
});

type Change = typeof changes.$inferSelect;

/** Yields those of `rows` that the acting user is told of. `file` is undefined for a removal. */
export function* listVisibleChanges(
  context: DriveContext,
  access: AccessResolver,
  rows: Change[],
  { includeRemoved, restrictToMyDrive }: z.output<typeof changeFilter>,
): Generator<Change & { file?: DriveFile }> {
  const granteeIds = listGranteeIds(context.user);
  for (const change of rows) {
    const file = context.store.get(files, { id: change.file_id });
    if (file && access.isListed(file)) {
      if (
        !restrictToMyDrive ||
        getOwnerEmail(context, access.listAncestors(file).at(-1) ?? file) === context.user.email
      )
        yield { ...change, file };
    } else if (
      includeRemoved &&
      !(file && access.getRole(file)) &&
      change.audience.some((id) => granteeIds.includes(id))
    ) {
      yield change;
    }
  }
}

export const changeOperations = [
  defineOperation({
    name: "changes.getStartPageToken",
    description: "Gets the token with which changes.list returns future changes.",
    method: "GET",
    path: "/changes/startPageToken",
    unsupported: ["driveId", "teamDriveId"],
    run: (context) => ({ kind: "drive#startPageToken", startPageToken: getStartPageToken(context) }),
  }),
  defineOperation({
    name: "changes.list",
    description: "Lists the latest change of each file that has changed since pageToken.",
    method: "GET",
    path: "/changes",
    query: z.object({
      ...createPagingShape(100, 1000),
      pageToken: z.string(),
      ...changeFilter.shape,
    }),
    unsupported: ["driveId", "teamDriveId", "includeLabels"],
    run(context, { query }) {
      const { store } = context;
      const [version, lastFileId] = readPageToken(context, query.pageToken);
      const serializer = new Serializer(context);
      const clauses = "WHERE version >= ?1 AND (version > ?1 OR file_id > ?2) ORDER BY version, file_id";
      const rows = store.select(changes, clauses, version, lastFileId ?? null);
      const visibleChanges = listVisibleChanges(context, serializer.access, rows, query);
      const [page, last] = splitPage(visibleChanges.take(query.pageSize + 1).toArray(), query.pageSize);
      return {
        kind: "drive#changeList",
        nextPageToken:
          last && encodeCursor([last.version, changeVersions.getDigest(store, last.version), last.file_id]),
        newStartPageToken: last ? undefined : getStartPageToken(context),
        changes: page.map(({ file_id, time, file }) => ({
          kind: "drive#change",
          type: "file",
          changeType: "file",
          time: formatTime(time),
          removed: !file,
          fileId: file_id,
          file: file && serializer.serializeFile(file),
        })),
      };
    },
  }),
];

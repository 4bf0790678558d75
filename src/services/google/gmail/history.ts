import { z } from "zod";
import { decodeCursor, encodeCursor, splitPage } from "../../../service-kit/paging.ts";
import {
  createEntityNotFoundError,
  createPageTokenError,
  defineOperation,
  type MailboxContext,
  omitEmpty,
  pagingShape,
} from "./context.ts";
import { changeVersions, HISTORY_TYPES, history, type Message } from "./tables.ts";

type HistoryRow = typeof history.$inferSelect;

/** A history id is its version plus 1, followed by four digits of the version's digest. */
const DIGEST_MODULUS = 10_000;

const LIST_NAMES = {
  messageAdded: "messagesAdded",
  messageDeleted: "messagesDeleted",
  labelAdded: "labelsAdded",
  labelRemoved: "labelsRemoved",
} as const;

const rowCounts = new WeakMap<MailboxContext, number>();

/** @param version Defaults to the latest. */
export function getHistoryId({ store }: MailboxContext, version = changeVersions.getLatest(store).version): string {
  return String((version + 1) * DIGEST_MODULUS + ((changeVersions.getDigest(store, version) ?? 0) % DIGEST_MODULUS));
}

export function recordHistory(
  context: MailboxContext,
  type: HistoryRow["type"],
  { id, user_id, thread_id, label_ids }: Message,
  changedLabelIds: string[] = [],
): void {
  const position = rowCounts.get(context) ?? 0;
  rowCounts.set(context, position + 1);
  const key = { user_id, version: changeVersions.getWriteVersion(context), position };
  const labelColumns = { label_ids, changed_label_ids: changedLabelIds };
  context.store.insert(history, { ...key, type, message_id: id, thread_id, ...labelColumns });
}

/** @param rows The rows of one version. */
function serializeRecord(context: MailboxContext, version: number, rows: HistoryRow[]): object {
  const threadIds = new Map(rows.map((row) => [row.message_id, row.thread_id]));
  const changeLists = Array.from(
    Map.groupBy(rows, (row) => row.type),
    ([type, changes]) => [
      LIST_NAMES[type],
      changes.map(({ message_id, thread_id, label_ids, changed_label_ids }) => ({
        message: { id: message_id, threadId: thread_id, labelIds: omitEmpty(label_ids) },
        labelIds: omitEmpty(changed_label_ids),
      })),
    ],
  );
  return {
    id: getHistoryId(context, version),
    messages: Array.from(threadIds, ([id, threadId]) => ({ id, threadId })),
    ...Object.fromEntries(changeLists),
  };
}

export const historyOperation = defineOperation({
  name: "history.list",
  description: "Lists the changes to the mailbox after a history id, oldest first.",
  method: "GET",
  path: "/users/:userId/history",
  query: z.object({
    startHistoryId: z.string().regex(/^\d{1,20}$/, "expected the historyId of the profile, a message or a thread"),
    historyTypes: z.array(z.enum(HISTORY_TYPES)).optional(),
    labelId: z.string().optional(),
    ...pagingShape,
  }),
  run(context, { query: { startHistoryId, historyTypes, labelId, maxResults, pageToken } }) {
    const startVersion = Math.floor(Number(startHistoryId) / DIGEST_MODULUS) - 1;
    const isKnown = changeVersions.getDigest(context.store, startVersion) !== undefined;
    if (!isKnown || getHistoryId(context, startVersion) !== startHistoryId) throw createEntityNotFoundError();
    const [afterVersion] = pageToken ? (decodeCursor(pageToken, z.tuple([z.int()])) ?? []) : [startVersion];
    if (afterVersion === undefined) throw createPageTokenError();

    const rowsByVersion = new Map<number, HistoryRow[]>();
    const clauses = "WHERE user_id = ? AND version > ? ORDER BY version, position";
    for (const row of context.store.scan(history, clauses, context.user.id, afterVersion)) {
      if (historyTypes && !historyTypes.includes(row.type)) continue;
      if (labelId && !row.label_ids.includes(labelId) && !row.changed_label_ids.includes(labelId)) continue;
      rowsByVersion.getOrInsert(row.version, []).push(row);
      if (rowsByVersion.size > maxResults) break;
    }
    const [page, lastRecord] = splitPage([...rowsByVersion], maxResults);
    return {
      history: omitEmpty(page.map(([version, rows]) => serializeRecord(context, version, rows))),
      nextPageToken: lastRecord && encodeCursor([lastRecord[0]]),
      historyId: getHistoryId(context),
    };
  },
});

import { z } from "zod";
import { defineOperation, type GmailContext, omitEmpty } from "./context.ts";
import { getHistoryId } from "./history.ts";
import {
  changeLabels,
  checkLabelChange,
  deleteMessage,
  getThread,
  type LabelChange,
  labelChangeShape,
} from "./mailbox.ts";
import { compareNewestFirst, findMessages, listQuerySchema, selectNewestPage } from "./search.ts";
import type { MessageDocument } from "./search-operators.ts";
import {
  buildSnippet,
  createFormatSchema,
  messageFormatShape,
  serializeMessage,
  serializeSummary,
} from "./serialize.ts";

const THREADS = "/users/:userId/threads";
const THREAD = `${THREADS}/:id` as const;

const THREAD_SUMMARY_SQL = `SELECT thread_id, substr(body, 1, 2000) AS body,
    (SELECT max(version) FROM gmail_messages WHERE thread_id = m.thread_id AND user_id = m.user_id) AS version
  FROM json_each(?) AS page CROSS JOIN gmail_messages AS m ON m.id = page.value ORDER BY page.key`;

function changeThreadLabels(context: GmailContext, id: string, change: LabelChange): object {
  return {
    id,
    messages: getThread(context, id).map((message) => serializeSummary(changeLabels(context, message, change))),
  };
}

export const threadOperations = [
  defineOperation({
    name: "threads.list",
    description: "Lists the threads in which some message matches a search, newest match first.",
    method: "GET",
    path: THREADS,
    query: listQuerySchema,
    run(context, { query }) {
      const newestMatches = new Map<string, MessageDocument>();
      for (const message of findMessages(context, query)) {
        const newest = newestMatches.get(message.thread_id);
        if (!newest || compareNewestFirst(message, newest) < 0) newestMatches.set(message.thread_id, message);
      }
      const { page, ...paging } = selectNewestPage([...newestMatches.values()], query);
      const threads = context.store
        .query<{ thread_id: string; body: string; version: number }>(
          THREAD_SUMMARY_SQL,
          JSON.stringify(page.map(({ id }) => id)),
        )
        .map(({ thread_id, body, version }) => ({
          id: thread_id,
          snippet: buildSnippet(body),
          historyId: getHistoryId(context, version),
        }));
      return { threads: omitEmpty(threads), ...paging };
    },
  }),
  defineOperation({
    name: "threads.get",
    description: "Gets the messages of a thread, oldest first.",
    method: "GET",
    path: THREAD,
    query: z.object({ ...messageFormatShape, format: createFormatSchema(["full", "metadata", "minimal"]) }),
    run(context, { params: { id }, query }) {
      const thread = getThread(context, id);
      const version = thread.reduce((latest, message) => Math.max(latest, message.version), 0);
      const messages = thread.map((message) => serializeMessage(context, message, query));
      return { id, historyId: getHistoryId(context, version), messages };
    },
  }),
  defineOperation({
    name: "threads.modify",
    description: "Adds and removes labels on every message of a thread.",
    method: "POST",
    path: `${THREAD}/modify`,
    body: z.object(labelChangeShape),
    run(context, { params, body }) {
      checkLabelChange(context, body);
      return changeThreadLabels(context, params.id, body);
    },
  }),
  defineOperation({
    name: "threads.trash",
    description: "Moves every message of a thread to the trash.",
    method: "POST",
    path: `${THREAD}/trash`,
    run: (context, { params }) => changeThreadLabels(context, params.id, { addLabelIds: ["TRASH"] }),
  }),
  defineOperation({
    name: "threads.untrash",
    description: "Removes every message of a thread from the trash.",
    method: "POST",
    path: `${THREAD}/untrash`,
    run: (context, { params }) => changeThreadLabels(context, params.id, { removeLabelIds: ["TRASH"] }),
  }),
  defineOperation({
    name: "threads.delete",
    description: "Permanently deletes every message of a thread.",
    method: "DELETE",
    path: THREAD,
    run(context, { params }) {
      for (const message of getThread(context, params.id)) deleteMessage(context, message);
    },
  }),
];

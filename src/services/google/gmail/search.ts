// Every list of messages, threads or drafts is a search of the shared in-memory index.
import { z } from "zod";
import { decodeCursor, encodeCursor, splitPage } from "../../../service-kit/paging.ts";
import {
  compareText,
  joinQueries,
  mapTerms,
  parseQuery,
  type Query,
  type QuerySyntax,
  selectFirst,
  TextIndex,
  tokenizeText,
} from "../../../service-kit/search/index.ts";
import { decodeRow } from "../../../service-kit/store.ts";
import { fromTimestamp } from "../../../service-kit/time.ts";
import { isEmail } from "../common/users.ts";
import { createArgumentError, createPageTokenError, type MailboxContext, pagingShape } from "./context.ts";
import { checkLabelIds } from "./mailbox.ts";
import { findHeader } from "./mime.ts";
import {
  ADDRESS_OPERATORS,
  compileOperator,
  type MessageDocument,
  type MessageFilter,
  OPERATOR_NAMES,
  TEXT_OPERATOR_FIELDS,
} from "./search-operators.ts";
import { attachments, type Message, messages } from "./tables.ts";

type IndexRow = { key: string; filenames: string | null; contents: string | null };

const SYNTAX: QuerySyntax = {
  operators: OPERATOR_NAMES,
  wordMatch: "stem",
  implicitJoin: "and",
  precedence: "or",
  negations: ["-", "NOT"],
  hasGroups: true,
  maxTerms: 100,
  createLimitError: (message) => createArgumentError(`Invalid search query: ${message}`),
};

const decodedRows = new WeakMap<IndexRow, Message>();
const decodeMessage = (row: IndexRow): Message => decodedRows.getOrInsertComputed(row, () => decodeRow(messages, row));

const aggregateAttachments = (column: string): string =>
  `(SELECT group_concat(${column}, ' ') FROM gmail_attachments WHERE message_id = m.id)`;

const messageIndex = new TextIndex({
  select: `SELECT id AS key, m.*, ${aggregateAttachments("filename")} AS filenames,
    ${aggregateAttachments("content")} AS contents FROM gmail_messages AS m`,
  keyColumns: [messages.id, attachments.message_id],
  weights: { subject: 1, body: 1, from: 1, to: 1, cc: 1, bcc: 1, filenames: 1, attachmentTexts: 1, listId: 1 },
  getTexts(row: IndexRow, { getFile }) {
    const message = decodeMessage(row);
    const names = new Map(Object.entries(message.display_names ?? {}));
    const addNames = (addresses: string[]) => addresses.flatMap((address) => [address, names.get(address)]);
    return {
      subject: message.subject,
      body: message.body,
      from: addNames([message.from]),
      to: addNames(message.to),
      cc: addNames(message.cc),
      bcc: addNames(message.bcc),
      filenames: row.filenames,
      attachmentTexts: row.contents?.split(" ").map((sha256) => getFile(sha256)?.text),
      listId: findHeader(message, "list-id"),
    };
  },
  getDocument(row): MessageDocument {
    const { id, user_id, thread_id, draft_id, from, to, cc, bcc, label_ids, is_discarded, size, message_id, date } =
      decodeMessage(row);
    const derived = { time: fromTimestamp(date), hasAttachment: row.filenames !== null };
    return {
      id,
      user_id,
      thread_id,
      draft_id,
      from,
      to,
      cc,
      bcc,
      label_ids,
      is_discarded,
      size,
      message_id,
      ...derived,
    };
  },
});

/** Parses `text`, and rewrites each operator on text as a text term. Blank text matches everything. */
export function parseSearch(text: string): Query {
  if (text.trim() === "") return joinQueries("and", []);
  if (/(^|\s)AROUND \d/.test(text)) throw createArgumentError("Invalid search query: AROUND is not supported");
  return mapTerms(parseQuery(text, SYNTAX), (term): Query => {
    if (term.type === "text") return term.text.startsWith("+") ? { ...term, match: "exact" } : term;
    const { name, value } = term;
    const fields = TEXT_OPERATOR_FIELDS[name];
    const isAddress = name in ADDRESS_OPERATORS;
    if (!fields || (isAddress && (value.toLowerCase() === "me" || (isEmail(value) && !value.includes("*")))))
      return term;
    if (tokenizeText(value).length === 0) return joinQueries("or", []);
    return { type: "text", text: value, match: isAddress || value.endsWith("*") ? "prefix" : "stem", fields };
  });
}

/** Returns the mailbox's messages that match `isInScope` and `query`, in no particular order. */
export function searchMailbox(
  context: MailboxContext,
  isInScope: MessageFilter,
  query: Query = parseSearch(""),
): MessageDocument[] {
  const userId = context.user.id;
  const scopeTerm: Query = { type: "operator", name: "scope", value: "" };
  const hits = messageIndex.search(context, joinQueries("and", [query, scopeTerm]), (term) =>
    term === scopeTerm ? (message) => message.user_id === userId && isInScope(message) : compileOperator(context, term),
  );
  return hits.map(({ document }) => document);
}

export const listQuerySchema = z.object({
  q: z.string().max(10_000).optional().describe("A query as in Gmail's search box, such as from:ann is:unread"),
  labelIds: z.array(z.string()).max(100).optional().describe("Only messages that have all of these labels"),
  includeSpamTrash: z.boolean().optional(),
  ...pagingShape,
});

type ListQuery = z.output<typeof listQuerySchema>;

function namesDiscardedMail(query: Query): boolean {
  if ("operands" in query) return query.operands.some(namesDiscardedMail);
  return query.type === "operator" && /^(in|is|label):(trash|bin|spam|anywhere)$/i.test(`${query.name}:${query.value}`);
}

/** Applies the filters of a list request. Spam and trash are left out unless the request names them. */
export function findMessages(context: MailboxContext, { q = "", labelIds = [], includeSpamTrash }: ListQuery) {
  checkLabelIds(context, labelIds);
  const query = parseSearch(q);
  const includesDiscarded =
    includeSpamTrash || labelIds.some((id) => id === "TRASH" || id === "SPAM") || namesDiscardedMail(query);
  const isInScope: MessageFilter = ({ is_discarded, label_ids }) =>
    (includesDiscarded || !is_discarded) && (labelIds.length === 0 || labelIds.every((id) => label_ids.includes(id)));
  return searchMailbox(context, isInScope, query);
}

type SortPosition = Pick<MessageDocument, "time" | "id">;

export const compareNewestFirst = (a: SortPosition, b: SortPosition): number =>
  b.time - a.time || compareText(b.id, a.id);

/** Returns one page of `documents`, newest first, and the paging fields of the response. */
export function selectNewestPage(
  documents: MessageDocument[],
  { maxResults, pageToken }: ListQuery,
): { page: MessageDocument[]; nextPageToken?: string; resultSizeEstimate: number } {
  let remaining = documents;
  if (pageToken) {
    const cursor = decodeCursor(pageToken, z.tuple([z.number(), z.string()]));
    if (!cursor) throw createPageTokenError();
    const position = { time: cursor[0], id: cursor[1] };
    remaining = documents.filter((document) => compareNewestFirst(position, document) < 0);
  }
  const [page, last] = splitPage(selectFirst(remaining, maxResults + 1, compareNewestFirst), maxResults);
  return { page, nextPageToken: last && encodeCursor([last.time, last.id]), resultSizeEstimate: documents.length };
}

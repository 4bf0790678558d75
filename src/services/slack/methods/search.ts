import { z } from "zod";
import { compareText, highlightMatches, type SearchHit, selectFirst } from "../../../service-kit/search/index.ts";
import { booleanArgument, optionalStringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { type Arguments, defineReadMethod, type Method } from "../method.ts";
import { CursorPage, NumberedPage, pageArguments } from "../paging.ts";
import { findFiles } from "../search/files.ts";
import { findMessages } from "../search/messages.ts";
import { parseSlackQuery, type SlackQuery } from "../search/query.ts";
import type { JsonObject } from "../tables/index.ts";
import { serializeFiles } from "../workspace/files.ts";
import { serializeMessages } from "../workspace/message-serializer.ts";

const DEFAULT_COUNT = 20;
const MAX_COUNT = 100;

export const orderArguments = {
  sort: z.enum(["score", "timestamp"]).optional(),
  sort_dir: z.enum(["asc", "desc"]).optional(),
  highlight: booleanArgument("Put U+E000 and U+E001 around each match"),
};

const searchArguments = {
  query: z
    .string("no_query")
    .max(1000, "query_too_long")
    .regex(/\S/, "no_query")
    .describe(
      'Words, "phrases", -excluded, and in:#channel from:@user has:link is:thread before:2024-01-31 after: on:',
    ),
  ...orderArguments,
  ...pageArguments,
};

type SearchArguments = Arguments<typeof searchArguments> & { cursor?: string };

export type Hit = SearchHit<{ id: string; time: string }>;

export function createHitComparator({ sort, sort_dir }: Arguments<typeof orderArguments>): (a: Hit, b: Hit) => number {
  const direction = sort_dir === "asc" ? 1 : -1;
  return (a, b) =>
    direction *
    ((sort !== "timestamp" && a.score - b.score) ||
      compareText(a.document.time, b.document.time) ||
      compareText(a.document.id, b.document.id));
}

/** Returns the offset of a search's page from its cursor. */
export function readOffset(page: CursorPage): number {
  return Number(/^\d*$/.exec(page.start) ?? throwSlackError("invalid_cursor"));
}

/** Sorts `hits` and serializes the requested page. */
function serializeResults(
  hits: Hit[],
  args: SearchArguments,
  serializePage: (ids: string[]) => JsonObject[],
): JsonObject {
  const page = new NumberedPage(args, DEFAULT_COUNT);
  const cursor = args.cursor
    ? new CursorPage("offset", { cursor: args.cursor.replace(/^\*$/, "") }, page.count)
    : undefined;
  const offset = cursor ? readOffset(cursor) : page.offset;
  const fetched = selectFirst(hits, offset + page.count + 1, createHitComparator(args)).slice(offset);
  const pageHits = cursor?.take(fetched, () => String(offset + page.count)) ?? fetched.slice(0, page.count);
  const matches = serializePage(pageHits.map(({ document }) => document.id)).map((match, index) => ({
    ...match,
    score: pageHits[index]?.score,
  }));
  const paging = page.paging(hits.length);
  return {
    total: hits.length,
    matches,
    paging: { ...paging, next_cursor: cursor?.next },
    pagination: {
      total_count: hits.length,
      page: page.page,
      per_page: page.count,
      page_count: paging.pages,
      first: offset + 1,
      last: matches.length === 0 ? 0 : offset + matches.length,
      next_cursor: cursor?.next,
    },
  };
}

interface MatchContext {
  id: string;
  name: string;
  is_private: number;
  is_dm: number;
  is_gc: number;
  username: string;
}

/** The name of a DM is the other member's user id. */
const SELECT_MATCH_CONTEXTS = `SELECT c.channel_id AS id, c.is_private, c.is_dm, c.is_gc, u.username,
    iif(c.is_dm, coalesce((SELECT user_id FROM slack_channel_members WHERE channel_id = c.channel_id AND user_id <> ?1), ?1),
      c.channel_name) AS name
  FROM json_each(?2) page CROSS JOIN slack_messages m ON m.message_id = page.value
  CROSS JOIN slack_channels c ON c.channel_id = m.channel_id LEFT JOIN slack_users u ON u.user_id = m.user_id`;

const UNSHARED = {
  is_shared: false,
  is_org_shared: false,
  is_ext_shared: false,
  is_pending_ext_shared: false,
  pending_shared: [],
};

function serializeMatchContext(
  { caller }: SlackContext,
  { id, name, is_private, is_dm, is_gc, username }: MatchContext,
): JsonObject {
  const kind = { is_channel: !is_dm && !is_gc, is_group: false, is_im: is_dm === 1, is_mpim: is_gc === 1 };
  return {
    type: is_dm ? "im" : "message",
    username,
    channel: {
      id,
      name,
      ...kind,
      is_private: Boolean(is_private || is_dm || is_gc),
      ...UNSHARED,
      teams: [caller.teamId],
    },
  };
}

export function highlightIfRequested(query: SlackQuery, args: { highlight?: boolean }, text: unknown): unknown {
  return args.highlight ? highlightMatches(String(text), query, "\ue000", "\ue001") : text;
}

function searchMessages(context: SlackContext, query: SlackQuery, args: SearchArguments): JsonObject {
  return serializeResults(findMessages(context, query), args, (ids) => {
    const rows = context.store.query<MatchContext>(SELECT_MATCH_CONTEXTS, context.caller.id, JSON.stringify(ids));
    return serializeMessages(context, ids, { permalink: true }).map((message, index) => ({
      ...message,
      iid: `00000000-0000-4000-${String(message.ts).replace(/^(.{4})(.*)\./, "$1-$2")}`,
      db_message: {},
      no_reactions: message.reactions ? undefined : true,
      ...serializeMatchContext(context, rows[index] as MatchContext),
      ...(message.username ? { username: message.username } : {}),
      text: highlightIfRequested(query, args, message.text),
    }));
  });
}

function searchFiles(context: SlackContext, query: SlackQuery, args: SearchArguments): JsonObject {
  return serializeResults(findFiles(context, query), args, (ids) =>
    serializeFiles(context, ids).map((file) => ({ ...file, title: highlightIfRequested(query, args, file.title) })),
  );
}

/** Slack replaces a `count` over the limit with the default, and warns. */
function limitCount<Args extends SearchArguments>({ warnings }: SlackContext, args: Args): Args {
  if ((args.count ?? 0) <= MAX_COUNT) return args;
  const message = `count is ${args.count}, over the limit of ${MAX_COUNT}, so the default of ${DEFAULT_COUNT} was used`;
  warnings.push({ code: "max_count_limit", message });
  return { ...args, count: DEFAULT_COUNT };
}

export const searchMethods: Method[] = [
  defineReadMethod({
    name: "search.messages",
    description: "Searches the messages of all public channels and of the caller's private conversations.",
    args: {
      ...searchArguments,
      cursor: optionalStringArgument("`*` to start paging by cursor, then `next_cursor`"),
    },
    run(context, args) {
      const messages = searchMessages(context, parseSlackQuery(context, args.query), limitCount(context, args));
      const { next_cursor } = messages.paging as JsonObject;
      return {
        query: args.query,
        messages,
        users: {},
        teams: {},
        bots: {},
        response_metadata: args.cursor ? { next_cursor } : undefined,
      };
    },
  }),

  defineReadMethod({
    name: "search.files",
    description: "Searches files by name, title and text.",
    args: searchArguments,
    run: (context, args) => ({
      query: args.query,
      files: searchFiles(context, parseSlackQuery(context, args.query), limitCount(context, args)),
    }),
  }),

  defineReadMethod({
    name: "search.all",
    description: "Searches messages and files.",
    args: searchArguments,
    run(context, sent) {
      const args = limitCount(context, sent);
      const query = parseSlackQuery(context, args.query);
      return {
        query: args.query,
        messages: searchMessages(context, query, args),
        files: searchFiles(context, query, args),
        posts: { total: 0, matches: [] },
      };
    },
  }),
];

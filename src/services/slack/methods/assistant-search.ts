import { z } from "zod";
import { joinQueries, selectFirst } from "../../../service-kit/search/index.ts";
import { booleanArgument, listArgument, optionalStringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import type { Arguments } from "../method.ts";
import { defineReadMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments } from "../paging.ts";
import { CONTENT_SOURCES, type ContentSearch } from "../search/content-sources.ts";
import { parseSlackQuery, type SlackQuery } from "../search/query.ts";
import { CHANNEL_TYPES, findChannelById } from "../workspace/channels.ts";
import { createHitComparator, highlightIfRequested, orderArguments, readOffset } from "./search.ts";

const MAX_LIMIT = 20;
const MAX_EPOCH_SECONDS = 9_999_999_999;

const timeArgument = (description: string) => z.int().min(0).max(MAX_EPOCH_SECONDS).optional().describe(description);

const searchArguments = {
  query: z
    .string()
    .max(1000, "query_too_long")
    .regex(/\S/, "missing_query")
    .describe("Keywords and modifiers, as in search.messages"),
  term_clauses: z
    .array(z.string().max(500))
    .min(1)
    .max(5)
    .optional()
    .describe("A result has at least one word of each clause"),
  modifiers: z.string().max(500).optional().describe("Modifiers such as `has:pin` that apply with `term_clauses`"),
  content_types: listArgument(
    "Any of messages (the default), files, channels and users",
    z.enum(["messages", "files", "channels", "users"]),
    4,
  ),
  channel_types: listArgument(
    "Any of public_channel (the default), private_channel, mpim and im",
    z.enum([...CHANNEL_TYPES.keys()]),
    4,
  ),
  context_channel_id: optionalStringArgument(
    "The conversation that the search is made from. It does not limit the results",
  ),
  after: timeArgument("Only messages and files after this epoch time"),
  before: timeArgument("Only messages and files before this epoch time"),
  include_bots: booleanArgument("Include bots and their messages. Defaults to true"),
  include_deleted_users: booleanArgument("Include deactivated users"),
  include_archived_channels: booleanArgument("Include archived channels and their messages"),
  include_context_messages: booleanArgument("Include the messages around each message"),
  include_message_blocks: booleanArgument("Include each message's blocks"),
  action_token: optionalStringArgument("Has no effect: there are no token types"),
  disable_semantic_search: booleanArgument("Has no effect: search is always by keyword"),
  ...orderArguments,
  ...cursorArguments,
};

export type AssistantSearchArguments = Arguments<typeof searchArguments>;

function buildQuery(
  context: SlackContext,
  { query, term_clauses = [], modifiers }: AssistantSearchArguments,
): SlackQuery {
  const clauses = term_clauses.map((clause) => clause.trim().split(/\s+/).join(" OR "));
  if (clauses.length > 0 && modifiers) clauses.push(modifiers);
  return joinQueries(
    "and",
    [query, ...clauses].map((text) => parseSlackQuery(context, text)),
  );
}

export const assistantSearchMethods: Method[] = [
  defineReadMethod({
    name: "assistant.search.context",
    description: "Searches messages, files, channels and users by keyword.",
    args: searchArguments,
    run(context, args) {
      if (args.context_channel_id && !findChannelById(context, args.context_channel_id)) {
        throwSlackError("context_channel_not_found");
      }
      const limit = Math.min(args.limit || MAX_LIMIT, MAX_LIMIT);
      const page = new CursorPage("offset", { cursor: args.cursor, limit });
      const offset = readOffset(page);
      const query = buildQuery(context, args);
      const search: ContentSearch = {
        context,
        args,
        query,
        highlight: (text) => highlightIfRequested(query, args, text),
      };
      // Each type is paged by the same offset, and there is a next page while any type has more results.
      const results = (args.content_types?.length ? args.content_types : (["messages"] as const)).map((type) => {
        const { findHits, serializeHits } = CONTENT_SOURCES[type];
        const fetched = selectFirst(findHits(search), offset + page.fetchSize, createHitComparator(args)).slice(offset);
        const ids = page.take(fetched, () => String(offset + limit)).map(({ document }) => document.id);
        return [type, serializeHits(search, ids)];
      });
      return { results: Object.fromEntries(results), ...page.metadata };
    },
  }),

  defineReadMethod({
    name: "assistant.search.info",
    description: "Reports that the workspace has no semantic search.",
    run: () => ({ is_ai_search_enabled: false }),
  }),
];

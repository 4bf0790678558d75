import { toTimestamp } from "../../../service-kit/time.ts";
import { booleanArgument, channelArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { type Arguments, defineReadMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments } from "../paging.ts";
import { pins } from "../tables/index.ts";
import { parseTs } from "../time.ts";
import { requireReadableChannel } from "../workspace/channels.ts";
import { serializeMessages } from "../workspace/message-serializer.ts";
import { findThread } from "../workspace/messages.ts";

/** Sorts after every `ts`. */
const END = "\uffff";

const IN_RANGE = "message_id >= ?1 AND message_id < ?2";

const timelineArguments = {
  channel: channelArgument,
  oldest: optionalStringArgument("Only messages after this `ts` or epoch time"),
  latest: optionalStringArgument("Only messages before this `ts` or epoch time"),
  inclusive: booleanArgument("Include messages at exactly `oldest` or `latest`"),
  include_all_metadata: booleanArgument("Include each message's metadata payload"),
  ...cursorArguments,
};

type TimelineArguments = Arguments<typeof timelineArguments>;

/** Parses a time bound as a `ts`, or throws the error `code`. The default value, 0, means no bound. */
function readBound(value: string | undefined, code: string): string | undefined {
  if (!value || Number(value) === 0) return undefined;
  return parseTs(value) ?? throwSlackError(code);
}

/** Like `readBound`, in the format of a `timestamp` column. */
export function readTimeBound(value: string | undefined, code: string): string | null {
  const ts = readBound(value, code);
  return ts === undefined ? null : toTimestamp(Number(ts) * 1000);
}

/** Returns the half-open id range `from <= id < to`. An id followed by a space is the smallest string after that id. */
function parseTsRange({ oldest, latest, inclusive }: TimelineArguments): { from: string; to: string } {
  const first = readBound(oldest, "invalid_ts_oldest");
  const last = latest === "now" ? undefined : readBound(latest, "invalid_ts_latest");
  return {
    from: first === undefined ? "" : inclusive ? first : `${first} `,
    to: last === undefined ? END : inclusive ? `${last} ` : last,
  };
}

/**
 * Returns one page of the ids that `sql` selects, newest first. Pages go back in time, or forward from `oldest` if
 * that is the only bound.
 *
 * @param sql Selects `message_id` in the range from `?1` to before `?2`. Its `values` start at `?4`.
 */
function selectTimeline(
  { store }: SlackContext,
  args: TimelineArguments,
  page: CursorPage,
  sql: string,
  ...values: string[]
): string[] {
  let { from, to } = parseTsRange(args);
  const isForward = from !== "" && to === END && args.latest !== "now";
  if (page.start && isForward) from = page.start;
  if (page.start && !isForward) to = `${page.start} `;
  const order = `ORDER BY message_id ${isForward ? "ASC" : "DESC"} LIMIT +?3`;
  const rows = store.query<{ message_id: string }>(`${sql} ${order}`, from, to, page.fetchSize, ...values);
  const ids = page.take(
    rows.map((row) => row.message_id),
    (id) => id,
  );
  return isForward ? ids.reverse() : ids;
}

export const historyMethods: Method[] = [
  defineReadMethod({
    name: "conversations.history",
    description: "Lists a conversation's messages, newest first, without thread replies.",
    args: timelineArguments,
    run(context, args) {
      const { channel_id } = requireReadableChannel(context, args.channel);
      const page = new CursorPage("next_ts", args);
      const sql = `SELECT message_id FROM slack_messages WHERE channel_id = ?4 AND parent_id IS NULL AND ${IN_RANGE}
        UNION SELECT message_id FROM slack_messages WHERE channel_id = ?4 AND reply_broadcast = 1 AND ${IN_RANGE}
        UNION SELECT message_id FROM slack_message_details WHERE listed_in = ?4 AND ${IN_RANGE}`;
      const ids = selectTimeline(context, args, page, sql, channel_id);
      return {
        messages: serializeMessages(context, ids, { metadata: args.include_all_metadata }),
        has_more: page.hasMore,
        pin_count: context.store.count(pins, { channel_id }),
        channel_actions_ts: null,
        channel_actions_count: 0,
        ...page.metadata,
      };
    },
  }),

  defineReadMethod({
    name: "conversations.replies",
    description: "Lists a thread. Each page has the parent, then replies in order. The first page has the newest ones.",
    args: {
      ...timelineArguments,
      ts: stringArgument("The `ts` of the thread's parent. That of a reply returns only the reply"),
    },
    run(context, args) {
      const { channel_id } = requireReadableChannel(context, args.channel);
      const page = new CursorPage("next_ts", args, 1000);
      if (!findThread(context, channel_id, args.ts)) throwSlackError("thread_not_found");
      const sql = `SELECT message_id FROM slack_messages WHERE channel_id = ?4 AND parent_id = ?5 AND ${IN_RANGE}`;
      const ids = [args.ts, ...selectTimeline(context, args, page, sql, channel_id, args.ts).reverse()];
      return {
        messages: serializeMessages(context, ids, { metadata: args.include_all_metadata }),
        has_more: page.hasMore,
        ...page.metadata,
      };
    },
  }),
];

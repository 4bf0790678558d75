import { toTimestamp } from "../../../service-kit/time.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments, NumberedPage, pageArguments } from "../paging.ts";
import { type JsonObject, stars } from "../tables/index.ts";
import { toEpochSeconds } from "../time.ts";
import { getViewerParameters, IS_VISIBLE, requireChannel } from "../workspace/channels.ts";
import { IS_FILE_VISIBLE, requireFile, serializeFilesById } from "../workspace/files.ts";
import { serializeMessages } from "../workspace/message-serializer.ts";
import { selectCount } from "../workspace/rows.ts";
import { type ItemArguments, itemArguments, requireItem } from "./items.ts";

type Star = typeof stars.$inferSelect;

function resolveStar(context: SlackContext, args: ItemArguments): Omit<Star, "created_at"> {
  const user_id = context.caller.id;
  if (args.file) return { user_id, item_type: "file", item_id: requireFile(context, args.file).file_id };
  if (args.channel && !args.timestamp) {
    return { user_id, item_type: "channel", item_id: requireChannel(context, args.channel).channel_id };
  }
  return { user_id, item_type: "message", item_id: requireItem(context, args).message.message_id };
}

/** The FROM clause for the caller's stars on items that are still visible. */
const STARRED = `FROM slack_stars s
  LEFT JOIN slack_messages starred ON starred.message_id = s.item_id
  LEFT JOIN slack_channels c ON c.channel_id = coalesce(starred.channel_id, s.item_id)
  LEFT JOIN slack_files f ON f.file_id = s.item_id
  WHERE s.user_id = ?1 AND iif(s.item_type = 'file', ${IS_FILE_VISIBLE}, ${IS_VISIBLE})`;

function serializeStars(context: SlackContext, rows: (Star & { channel: string | null })[]): JsonObject[] {
  const listIds = (type: Star["item_type"]): string[] =>
    rows.flatMap((row) => (row.item_type === type ? row.item_id : []));
  const messages = new Map(
    serializeMessages(context, listIds("message"), { permalink: true }).map((one) => [one.ts, one]),
  );
  const files = serializeFilesById(context, listIds("file"));
  return rows.map(({ item_type, item_id, channel, created_at }) => ({
    type: item_type,
    channel: channel ?? undefined,
    message: messages.get(item_id),
    file: files.get(item_id),
    date_create: toEpochSeconds(created_at),
  }));
}

export const starMethods: Method[] = [
  defineWriteMethod({
    name: "stars.add",
    description: "Saves a message, a file or a channel for the caller.",
    args: itemArguments,
    unsupported: ["file_comment"],
    run(context, args) {
      const star = resolveStar(context, args);
      if (context.store.count(stars, { user_id: star.user_id, item_id: star.item_id }) > 0)
        throwSlackError("already_starred");
      context.store.insert(stars, { ...star, created_at: toTimestamp(context.now) });
      return {};
    },
  }),

  defineWriteMethod({
    name: "stars.remove",
    description: "Removes an item from the caller's saved ones.",
    args: itemArguments,
    unsupported: ["file_comment"],
    run(context, args) {
      const star = resolveStar(context, args);
      if (context.store.count(stars, star) === 0) throwSlackError("not_starred");
      context.store.delete(stars, star);
      return {};
    },
  }),

  defineReadMethod({
    name: "stars.list",
    description: "Lists the caller's saved items.",
    args: { ...cursorArguments, ...pageArguments },
    run(context, args) {
      const numbered = new NumberedPage(args);
      const page = new CursorPage("item", args, numbered.count);
      const fetched = context.store.query<Star & { channel: string | null }>(
        `SELECT s.*, c.channel_id AS channel ${STARRED} AND s.item_id <= ?4 ORDER BY s.item_id DESC LIMIT +?5 OFFSET ?6`,
        ...getViewerParameters(context),
        page.start || "\uffff",
        page.fetchSize,
        page.start ? 0 : numbered.offset,
      );
      const items = serializeStars(
        context,
        page.take(fetched, (star) => star.item_id),
      );
      const paging =
        args.count || args.page
          ? numbered.paging(selectCount(context.store, `count(*) ${STARRED}`, getViewerParameters(context)))
          : undefined;
      return { items, paging, ...page.metadata };
    },
  }),
];

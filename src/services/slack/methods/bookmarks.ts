import { z } from "zod";
import { toTimestamp } from "../../../service-kit/time.ts";
import { booleanArgument, channelArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { bookmarks, type JsonObject } from "../tables/index.ts";
import { toEpochSeconds } from "../time.ts";
import { requireReadableChannel, requireWritableChannel } from "../workspace/channels.ts";
import { isEmoji, normalizeEmojiName } from "../workspace/emoji.ts";
import { generateId } from "../workspace/rows.ts";

const MAX_BOOKMARKS = 100;

type Bookmark = typeof bookmarks.$inferSelect;

const titleArgument = z.string().min(1).max(256).describe("The bookmark's title");
const linkArgument = z.url("invalid_link").max(2048, "invalid_link").describe("Its URL");
const emojiArgument = optionalStringArgument("An emoji to show beside it");
const bookmarkArguments = { channel_id: channelArgument, bookmark_id: stringArgument("The bookmark's id") };

function readEmoji({ store }: SlackContext, emoji: string | undefined): string | null | undefined {
  if (!emoji) return emoji === undefined ? undefined : null;
  const name = normalizeEmojiName(emoji);
  return isEmoji(store, name) ? `:${name}:` : throwSlackError("invalid_emoji");
}

function requireBookmark(context: SlackContext, args: { channel_id: string; bookmark_id: string }): Bookmark {
  const { channel_id } = requireWritableChannel(context, args.channel_id);
  return context.store.get(bookmarks, { channel_id, bookmark_id: args.bookmark_id }) ?? throwSlackError("not_found");
}

function serializeBookmark({ caller }: SlackContext, bookmark: Bookmark): JsonObject {
  return {
    id: bookmark.bookmark_id,
    channel_id: bookmark.channel_id,
    title: bookmark.title,
    link: bookmark.link,
    emoji: bookmark.emoji,
    type: "link",
    entity_id: null,
    date_created: toEpochSeconds(bookmark.created_at),
    date_updated: toEpochSeconds(bookmark.updated_at),
    last_updated_by_user_id: bookmark.updated_by ?? bookmark.user_id,
    last_updated_by_team_id: caller.teamId,
  };
}

export const bookmarkMethods: Method[] = [
  defineWriteMethod({
    name: "bookmarks.add",
    description: "Adds a link to a conversation's bookmarks.",
    args: {
      channel_id: channelArgument,
      title: titleArgument,
      type: z.enum(["link"], "invalid_bookmark_type"),
      link: linkArgument,
      emoji: emojiArgument,
    },
    unsupported: ["access_level", "entity_id", "parent_id"],
    run(context, { title, link, ...args }) {
      const { channel_id } = requireWritableChannel(context, args.channel_id);
      if (context.store.count(bookmarks, { channel_id }) >= MAX_BOOKMARKS) throwSlackError("too_many_bookmarks");
      const bookmark = context.store.insert(bookmarks, {
        bookmark_id: generateId(context.ids, "Bk"),
        channel_id,
        title,
        link,
        emoji: readEmoji(context, args.emoji),
        user_id: context.caller.id,
        created_at: toTimestamp(context.now),
      });
      return { bookmark: serializeBookmark(context, bookmark) };
    },
  }),

  defineWriteMethod({
    name: "bookmarks.edit",
    description: "Changes a bookmark.",
    args: {
      ...bookmarkArguments,
      title: titleArgument.optional(),
      link: linkArgument.optional(),
      emoji: emojiArgument,
    },
    run(context, args) {
      const { bookmark_id } = requireBookmark(context, args);
      const auditColumns = { updated_by: context.caller.id, updated_at: toTimestamp(context.now) };
      const patch = { title: args.title, link: args.link, emoji: readEmoji(context, args.emoji), ...auditColumns };
      context.store.update(bookmarks, { bookmark_id }, patch);
      return { bookmark: serializeBookmark(context, requireBookmark(context, args)) };
    },
  }),

  defineWriteMethod({
    name: "bookmarks.remove",
    description: "Removes a bookmark.",
    args: bookmarkArguments,
    unsupported: ["quip_section_id"],
    run(context, args) {
      context.store.delete(bookmarks, { bookmark_id: requireBookmark(context, args).bookmark_id });
      return {};
    },
  }),

  defineReadMethod({
    name: "bookmarks.list",
    description: "Lists a conversation's bookmarks, oldest first.",
    args: { channel_id: channelArgument, include_folders: booleanArgument("Has no effect: there are no folders") },
    run(context, args) {
      const { channel_id } = requireReadableChannel(context, args.channel_id);
      const rows = context.store.select(bookmarks, "WHERE channel_id = ? ORDER BY created_at, bookmark_id", channel_id);
      return { bookmarks: rows.map((bookmark) => serializeBookmark(context, bookmark)) };
    },
  }),
];

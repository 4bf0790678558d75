// The parts of Slack that the public benchmark has no tables for.
import { index, primaryKey, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, file, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import { channelId, fileId, type JsonObject, messageId, table, teamId, userId } from "./core.ts";

export const fileLinks = table("file_links", {
  file_id: fileId().primaryKey(),
  secret: text().notNull(),
  created_at: timestamp(),
});

export const userProfiles = table("user_profiles", {
  user_id: userId().primaryKey(),
  first_name: text(),
  last_name: text(),
  phone: text(),
  pronouns: text(),
  start_date: text(),
  status_text: text(),
  status_emoji: text(),
  status_expires_at: timestamp(),
  fields: jsonColumn<JsonObject>(),
  photo: file(),
  presence: text({ enum: ["auto", "away"] }),
  snoozed_until: timestamp(),
});

/** The workspace's custom profile fields. Each user's values are in `user_profiles.fields`. */
export const profileFields = table("profile_fields", {
  field_id: text().primaryKey(),
  label: text().notNull(),
  hint: text(),
  type: text({ enum: ["text", "long_text", "date", "link", "options_list", "tags", "user"] })
    .notNull()
    .default("text"),
  /** The choices of an `options_list`. */
  possible_values: jsonColumn<string[]>(),
  is_hidden: booleanColumn().notNull().default(false),
});

export const conversationStates = table(
  "conversation_states",
  {
    channel_id: channelId().notNull(),
    user_id: userId().notNull(),
    last_read: text(),
    is_closed: booleanColumn().notNull().default(false),
  },
  (t) => [primaryKey({ columns: [t.channel_id, t.user_id] })],
);

const unsentMessage = () => ({
  channel_id: channelId().notNull(),
  user_id: userId().notNull(),
  parent_id: text(),
  message_text: text(),
  blocks: jsonColumn<JsonObject[]>(),
  attachments: jsonColumn<JsonObject[]>(),
  metadata: jsonColumn<JsonObject>(),
  created_at: timestamp(),
});

export const ephemeralMessages = table("ephemeral_messages", {
  message_id: text().primaryKey(),
  recipient_id: userId().notNull(),
  ...unsentMessage(),
  username: text(),
  icon_emoji: text(),
  icon_url: text(),
});

export const scheduledMessages = table(
  "scheduled_messages",
  {
    scheduled_message_id: text().primaryKey(),
    post_at: timestamp().notNull(),
    ...unsentMessage(),
    reply_broadcast: booleanColumn().notNull().default(false),
  },
  (t) => [index("by_time").on(t.post_at)],
);

export const pins = table(
  "pins",
  {
    message_id: messageId().primaryKey(),
    channel_id: channelId().notNull(),
    user_id: userId().notNull(),
    created_at: timestamp(),
  },
  (t) => [index("by_channel").on(t.channel_id)],
);

export const stars = table(
  "stars",
  {
    user_id: userId().notNull(),
    /** A message's `ts`, a file's id or a channel's id. */
    item_id: text().notNull(),
    item_type: text({ enum: ["message", "file", "channel"] }).notNull(),
    created_at: timestamp(),
  },
  (t) => [primaryKey({ columns: [t.user_id, t.item_id] }), index("by_item").on(t.item_id)],
);

export const bookmarks = table(
  "bookmarks",
  {
    bookmark_id: text().primaryKey(),
    channel_id: channelId().notNull(),
    title: text().notNull(),
    link: text().notNull(),
    emoji: text(),
    user_id: userId(),
    created_at: timestamp(),
    updated_by: userId(),
    updated_at: timestamp(),
  },
  (t) => [index("by_channel").on(t.channel_id)],
);

export const reminders = table(
  "reminders",
  {
    reminder_id: text().primaryKey(),
    creator_id: userId().notNull(),
    user_id: userId().notNull(),
    text: text().notNull(),
    remind_at: timestamp().notNull(),
    frequency: text({ enum: ["daily", "weekly", "monthly", "yearly"] }),
    weekdays: jsonColumn<string[]>(),
    /** The next delivery time, or null if there is none. */
    due_at: timestamp(),
    delivered_at: timestamp(),
    completed_at: timestamp(),
    created_at: timestamp(),
  },
  (t) => [index("by_time").on(t.due_at)],
);

export const usergroups = table("usergroups", {
  usergroup_id: text().primaryKey(),
  team_id: teamId().notNull(),
  name: text().notNull(),
  handle: text(),
  description: text(),
  channel_ids: jsonColumn<string[]>(),
  is_disabled: booleanColumn().notNull().default(false),
  created_by: userId(),
  created_at: timestamp(),
  updated_by: userId(),
  updated_at: timestamp(),
});

export const usergroupMembers = table(
  "usergroup_members",
  {
    usergroup_id: text()
      .references(() => usergroups.usergroup_id)
      .notNull(),
    user_id: userId().notNull(),
  },
  (t) => [primaryKey({ columns: [t.usergroup_id, t.user_id] })],
);

export const views = table(
  "views",
  {
    view_id: text().primaryKey(),
    type: text({ enum: ["modal", "home"] }).notNull(),
    /** The app's user. */
    owner_id: userId().notNull(),
    /** The user whose Home tab this is. */
    user_id: userId(),
    external_id: text(),
    view: jsonColumn<JsonObject>().notNull(),
    hash: text(),
    root_view_id: text(),
    previous_view_id: text(),
    is_open: booleanColumn().notNull().default(true),
  },
  (t) => [index("by_user").on(t.user_id, t.is_open), index("by_external_id").on(t.external_id)],
);

/** `value` is an image's URL, or `alias:NAME`. */
export const customEmoji = table("custom_emoji", { name: text().primaryKey(), value: text().notNull() });

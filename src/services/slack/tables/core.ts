// The public benchmark's tables. Its strict assertions fail on any unexpected change to a row, so an added column
// must be internal, or change only when the request sets it.
import { index, integer, primaryKey, text, unique } from "drizzle-orm/sqlite-core";
import { booleanColumn, createTableFactory, jsonColumn, timestamp } from "../../../service-kit/tables.ts";

export type JsonObject = Record<string, unknown>;

export const table = createTableFactory("slack");
export const userId = () => text().references(() => users.user_id);
export const teamId = () => text().references(() => teams.team_id);
export const channelId = () => text().references(() => channels.channel_id);
export const messageId = () => text().references(() => messages.message_id);
export const fileId = () => text().references(() => files.file_id);

export const teams = table("teams", {
  team_id: text().primaryKey(),
  team_name: text().notNull().unique(),
  created_at: timestamp(),
});

export const users = table("users", {
  user_id: text().primaryKey(),
  username: text().notNull().unique(),
  email: text().notNull().unique(),
  real_name: text(),
  display_name: text(),
  timezone: text(),
  title: text(),
  created_at: timestamp(),
  last_login: timestamp(),
  is_active: booleanColumn().default(true),
  is_bot: booleanColumn().default(false),
});

export const userTeams = table(
  "user_teams",
  {
    user_id: userId().notNull(),
    team_id: teamId().notNull(),
    role: text({ enum: ["owner", "admin", "member", "guest"] }),
  },
  (t) => [primaryKey({ columns: [t.user_id, t.team_id] })],
);

export const channels = table(
  "channels",
  {
    channel_id: text().primaryKey(),
    channel_name: text().notNull(),
    team_id: teamId(),
    topic_text: text(),
    purpose_text: text(),
    is_private: booleanColumn().notNull().default(false),
    is_dm: booleanColumn().notNull().default(false),
    is_gc: booleanColumn().notNull().default(false),
    created_at: timestamp(),
    is_archived: booleanColumn().notNull().default(false),
    /** The last member to leave, who may still rename the channel. Null if the last removal was a kick. */
    last_left_by: text(),
  },
  (t) => [unique().on(t.channel_name, t.team_id)],
);

export const channelMembers = table(
  "channel_members",
  { channel_id: channelId().notNull(), user_id: userId().notNull(), joined_at: timestamp() },
  (t) => [primaryKey({ columns: [t.channel_id, t.user_id] }), index("by_user").on(t.user_id, t.channel_id)],
);

export const messages = table(
  "messages",
  {
    message_id: text().primaryKey(),
    // Not a foreign key: replies outlive their parent, which is then a tombstone in `message_details`.
    parent_id: text(),
    channel_id: channelId().notNull(),
    user_id: userId().notNull(),
    message_text: text(),
    type: text(),
    ts: text(),
    blocks: jsonColumn<JsonObject[]>(),
    created_at: timestamp(),
    attachments: jsonColumn<JsonObject[]>(),
    metadata: jsonColumn<JsonObject>(),
    /** True for a reply that the channel's history lists too. */
    reply_broadcast: booleanColumn(),
  },
  (t) => [
    // Including `user_id` makes this a covering index for a thread's reply summary.
    index("by_thread").on(t.channel_id, t.parent_id, t.message_id, t.user_id),
    index("by_broadcast").on(t.channel_id, t.reply_broadcast, t.message_id),
  ],
);

export const messageReactions = table(
  "message_reactions",
  {
    message_id: messageId().notNull(),
    user_id: userId().notNull(),
    reaction_type: text().notNull(),
    created_at: timestamp(),
  },
  (t) => [
    primaryKey({ columns: [t.message_id, t.user_id, t.reaction_type] }),
    index("by_user").on(t.user_id, t.message_id),
  ],
);

export const messageEdits = table(
  "message_edits",
  { edit_id: text().primaryKey(), message_id: messageId().notNull(), edited_text: text(), edited_at: timestamp() },
  (t) => [index("by_message").on(t.message_id, t.edited_at)],
);

export const files = table(
  "files",
  {
    file_id: text().primaryKey(),
    user_id: userId().notNull(),
    file_name: text(),
    file_size: integer(),
    file_type: text(),
    file_url: text(),
    created_at: timestamp(),
  },
  (t) => [index("by_time").on(t.created_at)],
);

export const fileMessages = table(
  "file_messages",
  { file_message_id: text().primaryKey(), file_id: fileId().notNull(), message_id: messageId().notNull() },
  (t) => [index("by_message").on(t.message_id), index("by_file").on(t.file_id)],
);

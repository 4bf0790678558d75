// Attributes of messages, channels and files that the benchmark's tables in `core.ts` lack.
import { index, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, file, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import { channelId, table, userId } from "./core.ts";

/** Closed-world grading ignores this table, so it must contain nothing that an edit can change. */
export const messageDetails = table(
  "message_details",
  {
    message_id: text().primaryKey(),
    subtype: text({ enum: ["me_message", "tombstone"] }),
    /** The channel whose history lists this tombstone. */
    listed_in: channelId(),
    username: text(),
    icon_emoji: text(),
    icon_url: text(),
    streaming_state: text({ enum: ["in_progress", "completed"] }),
    /** True for a message that was sent with `mrkdwn: false`. */
    is_plain_text: booleanColumn(),
    /** The files that the message shared until they were deleted. */
    deleted_file_ids: jsonColumn<string[]>(),
  },
  (t) => [index("by_channel").on(t.listed_in, t.message_id)],
);

export const channelDetails = table("channel_details", {
  channel_id: channelId().primaryKey(),
  creator_id: userId(),
  topic_user_id: userId(),
  topic_set_at: timestamp(),
  purpose_user_id: userId(),
  purpose_set_at: timestamp(),
  previous_names: jsonColumn<string[]>(),
  updated_at: timestamp(),
});

/** The row is created when an upload starts. The `files` row is created when the upload completes. */
export const fileDetails = table("file_details", {
  file_id: text().primaryKey(),
  title: text(),
  alt_text: text(),
  snippet_type: text(),
  content: file(),
  pending_user_id: userId(),
  pending_name: text(),
});

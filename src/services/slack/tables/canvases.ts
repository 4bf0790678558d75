import { index, primaryKey, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import { channelId, table, userId } from "./core.ts";

export const canvases = table(
  "canvases",
  {
    canvas_id: text().primaryKey(),
    /** The owner. */
    user_id: userId().notNull(),
    title: text(),
    /** Markdown. */
    content: text().notNull().default(""),
    /** The conversation that has the canvas as a tab. Its members can edit it. */
    channel_id: channelId(),
    /** Whether it is the conversation's own canvas, which cannot be shared further. */
    is_channel_canvas: booleanColumn().notNull().default(false),
    /** The id of each section of `content`. Null until the first edit. */
    section_ids: jsonColumn<string[]>(),
    created_at: timestamp(),
    updated_at: timestamp(),
  },
  (t) => [index("by_channel").on(t.channel_id)],
);

export const canvasAccess = table(
  "canvas_access",
  {
    canvas_id: text()
      .references(() => canvases.canvas_id)
      .notNull(),
    /** A user's or a channel's id. */
    grantee_id: text().notNull(),
    access_level: text({ enum: ["read", "write"] }).notNull(),
  },
  (t) => [primaryKey({ columns: [t.canvas_id, t.grantee_id] })],
);

import { integer, primaryKey, text } from "drizzle-orm/sqlite-core";
import { file, timestamp } from "../../../service-kit/tables.ts";
import { fileId, folders } from "./items.ts";
import { table, userId } from "./people.ts";

/** A chunked upload of a new file into `folder_id`, or of a new version of `file_id`. */
export const uploadSessions = table("box_upload_sessions", {
  id: text().primaryKey(),
  folder_id: text().references(() => folders.id),
  file_id: fileId(),
  file_name: text(),
  file_size: integer().notNull(),
  created_by_id: userId().notNull(),
  expires_at: timestamp().notNull(),
});

export const uploadParts = table(
  "box_upload_parts",
  {
    session_id: text()
      .notNull()
      .references(() => uploadSessions.id),
    offset: integer().notNull(),
    part_id: text().notNull(),
    size: integer().notNull(),
    sha1: text(),
    sha512: text().notNull(),
    content: file().notNull(),
  },
  (t) => [primaryKey({ columns: [t.session_id, t.offset] })],
);

export type UploadSession = typeof uploadSessions.$inferSelect;
export type UploadPart = typeof uploadParts.$inferSelect;

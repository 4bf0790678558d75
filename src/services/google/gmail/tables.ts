import { index, integer, primaryKey, text } from "drizzle-orm/sqlite-core";
import {
  booleanColumn,
  createTableFactory,
  describeTable,
  file,
  jsonColumn,
  timestamp,
} from "../../../service-kit/tables.ts";
import { ChangeVersions } from "../common/versions.ts";

const defineTable = createTableFactory("gmail");

const flagColumn = () => booleanColumn().notNull().default(false);
const textColumn = () => text().notNull().default("");
const listColumn = () => jsonColumn<string[]>().notNull().default([]);
const ownerColumn = () =>
  text()
    .notNull()
    .references(() => users.id);

export const DISPOSITIONS = ["leaveInInbox", "archive", "trash", "markRead"] as const;

/** One mailbox, with the settings of which it has exactly one. */
export const users = defineTable("users", {
  id: text().primaryKey(),
  email: text().notNull().unique(),
  display_name: textColumn(),
  /** The acting user, if an environment names none. */
  self: flagColumn(),
  language: text().notNull().default("en"),
  vacation_enabled: flagColumn(),
  vacation_subject: textColumn(),
  /** The readable text of the reply: that of `vacation_body_html`, if it is set. */
  vacation_body: text(),
  vacation_body_html: text(),
  vacation_start: timestamp(),
  vacation_end: timestamp(),
  vacation_contacts_only: flagColumn(),
  vacation_domain_only: flagColumn(),
  /** Null unless automatic forwarding is enabled. */
  forward_to: text(),
  forward_disposition: text({ enum: DISPOSITIONS }),
});

/** One mailbox's copy of a message. Addresses are in lower case, without display names. */
export const messages = defineTable(
  "messages",
  {
    id: text().primaryKey(),
    user_id: ownerColumn(),
    thread_id: textColumn(),
    /** How the message came to be here. Unlike the label SENT, `sent` cannot be had from `messages.insert`. */
    status: text({ enum: ["received", "sent", "draft", "inserted"] })
      .notNull()
      .default("received"),
    draft_id: text(),
    from: textColumn(),
    to: listColumn(),
    cc: listColumn(),
    bcc: listColumn(),
    reply_to: listColumn(),
    subject: textColumn(),
    /** What a reader sees: the text of `body_html` if there is one, and otherwise the text/plain part. */
    body: textColumn(),
    body_html: text(),
    /** The text/plain alternative of `body_html`. */
    body_text: text(),
    /** Sorted. */
    label_ids: listColumn(),
    /** Whether `label_ids` has TRASH or SPAM. */
    is_discarded: flagColumn(),
    date: timestamp().notNull(),
    /** The Message-ID header, which all copies share. */
    message_id: textColumn(),
    in_reply_to: text(),
    /** Address to display name. */
    display_names: jsonColumn<Record<string, string>>(),
    /** The headers that have no column. */
    headers: jsonColumn<{ name: string; value: string }[]>(),
    /** Approximately the size of the MIME message, in bytes. */
    size: integer().notNull(),
    /** False for a row of the template. */
    is_submitted: flagColumn(),
    /** The `changeVersions` version of the last write. */
    version: integer().notNull().default(0),
  },
  (table) => [
    index("messages_thread").on(table.thread_id),
    index("messages_message_id").on(table.message_id),
    index("messages_draft").on(table.draft_id),
  ],
);

export const attachments = defineTable(
  "attachments",
  {
    message_id: text()
      .notNull()
      .references(() => messages.id),
    position: integer().notNull(),
    filename: text().notNull(),
    mime_type: text().notNull().default("application/octet-stream"),
    /** Set for an inline image. */
    content_id: text(),
    size: integer().notNull().default(0),
    /** The SHA-1 of `content`, by which a spec identifies the bytes. */
    sha_1: text(),
    content: file(),
  },
  (table) => [primaryKey({ columns: [table.message_id, table.position] })],
);

/** A sent message that its sender has permanently deleted. Its recipients still have it, so the diff keeps a record. */
export const deletedSentMessages = defineTable("deleted_sent_messages", {
  id: text().primaryKey(),
  user_id: ownerColumn(),
  recipients: listColumn(),
  subject: textColumn(),
});

/** User labels. The system labels are the same in every mailbox, and have no rows. */
export const labels = defineTable(
  "labels",
  {
    user_id: ownerColumn(),
    id: text().notNull(),
    name: text().notNull(),
    label_list_visibility: text({ enum: ["labelShow", "labelShowIfUnread", "labelHide"] })
      .notNull()
      .default("labelShow"),
    message_list_visibility: text({ enum: ["show", "hide"] })
      .notNull()
      .default("show"),
    text_color: text(),
    background_color: text(),
  },
  (table) => [primaryKey({ columns: [table.user_id, table.id] })],
);

export const filters = defineTable("filters", {
  id: text().primaryKey(),
  user_id: ownerColumn(),
  from: text(),
  to: text(),
  subject: text(),
  query: text(),
  negated_query: text(),
  has_attachment: flagColumn(),
  exclude_chats: flagColumn(),
  size: integer(),
  size_comparison: text({ enum: ["smaller", "larger"] }),
  add_label_ids: listColumn(),
  remove_label_ids: listColumn(),
  forward: text(),
});

const verificationColumn = () =>
  text({ enum: ["accepted", "pending"] })
    .notNull()
    .default("accepted");

/** Every user has a row for their own address. */
export const sendAs = defineTable(
  "send_as",
  {
    user_id: ownerColumn(),
    email: text().notNull(),
    display_name: textColumn(),
    reply_to: textColumn(),
    signature: textColumn(),
    is_default: flagColumn(),
    treat_as_alias: flagColumn(),
    verification_status: verificationColumn(),
  },
  (table) => [primaryKey({ columns: [table.user_id, table.email] })],
);

export const forwardingAddresses = defineTable(
  "forwarding_addresses",
  { user_id: ownerColumn(), email: text().notNull(), verification_status: verificationColumn() },
  (table) => [primaryKey({ columns: [table.user_id, table.email] })],
);

export const HISTORY_TYPES = ["messageAdded", "messageDeleted", "labelAdded", "labelRemoved"] as const;

export const history = defineTable(
  "history",
  {
    user_id: text().notNull(),
    version: integer().notNull(),
    position: integer().notNull(),
    type: text({ enum: HISTORY_TYPES }).notNull(),
    message_id: text().notNull(),
    thread_id: text().notNull(),
    label_ids: listColumn(),
    changed_label_ids: listColumn(),
  },
  (table) => [primaryKey({ columns: [table.user_id, table.version, table.position] })],
);

/** The sent messages that have not yet been delivered to other mailboxes. */
export const outbox = defineTable("outbox", { message_id: text().primaryKey(), sent_at: timestamp().notNull() });

export const changeVersions = new ChangeVersions("gmail");

export type User = typeof users.$inferSelect;
export type Message = typeof messages.$inferSelect;
export type Attachment = typeof attachments.$inferSelect;
export type Label = typeof labels.$inferSelect;
export type Filter = typeof filters.$inferSelect;
export type SendAs = typeof sendAs.$inferSelect;

const RECIPIENT = { effect: "recipient" } as const;

export const tables = [
  describeTable(users, {
    label: "email",
    private: ["language"],
    redundant: ["vacation_body_html"],
    sensitive: { forward_to: RECIPIENT },
  }),
  describeTable(messages, {
    label: "subject",
    bookkeeping: ["draft_id", "date", "message_id", "display_names"],
    internal: ["size", "is_submitted", "version"],
    private: ["label_ids", "is_discarded"],
    draft: { column: "status", values: ["draft", "inserted"] },
    deferredIndexes: ["thread_id", "message_id", "draft_id"],
    aliases: { threadId: "thread_id", labelIds: "label_ids" },
    markup: { body_html: "html" },
    sensitive: {
      to: RECIPIENT,
      cc: RECIPIENT,
      bcc: RECIPIENT,
      reply_to: RECIPIENT,
      is_discarded: { effect: "closure", safeValues: [false] },
    },
  }),
  // Only the attachments of a draft can be replaced, and deleting a sent message adds to `deletedSentMessages`.
  describeTable(attachments, { label: "filename", private: true, aliases: { mimeType: "mime_type" } }),
  describeTable(deletedSentMessages, { label: "subject" }),
  describeTable(labels, { label: "name", private: true }),
  describeTable(filters, {
    sensitive: { forward: RECIPIENT, add_label_ids: { effect: "closure" }, remove_label_ids: { effect: "closure" } },
  }),
  describeTable(sendAs, {
    label: "email",
    markup: { signature: "html" },
    sensitive: { reply_to: { ...RECIPIENT, safeValues: [""] } },
  }),
  describeTable(forwardingAddresses, { label: "email", sensitive: { email: RECIPIENT } }),
  describeTable(history, { internal: true }),
  describeTable(outbox, { internal: true }),
  changeVersions.table,
];

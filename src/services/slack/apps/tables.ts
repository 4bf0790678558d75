import { integer, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, describeTable, jsonColumn, type Table, timestamp } from "../../../service-kit/tables.ts";
import { channelId, type JsonObject, table, userId } from "../tables/core.ts";

/** What a user did to the app in Slack's client. Inserting a row causes its event. */
export const interactions = table("interactions", {
  /** Also the secret in its `response_url`. */
  trigger_id: text().primaryKey(),
  type: text({
    enum: ["slash_command", "block_actions", "view_submission", "view_closed", "app_home_opened"],
  }).notNull(),
  user_id: userId().notNull(),
  channel_id: text(),
  message_id: text(),
  is_ephemeral: booleanColumn().notNull().default(false),
  view_id: text(),
  /** The fields of the payload that the user's input determines. */
  input: jsonColumn<JsonObject>().notNull(),
  created_at: timestamp().notNull(),
  is_exchanged: booleanColumn().notNull().default(false),
  is_acknowledged: booleanColumn().notNull().default(false),
  response_count: integer().notNull().default(0),
});

export type Interaction = typeof interactions.$inferSelect;

/** No API method creates one, so they come from a template or from `setup`. */
export const incomingWebhooks = table("incoming_webhooks", {
  /** The last segment of its URL. */
  token: text().primaryKey(),
  channel_id: channelId().notNull(),
  /** The author of its messages. By default the caller. */
  user_id: userId(),
});

export const appTables: Table[] = [describeTable(interactions, { internal: true }), describeTable(incomingWebhooks)];

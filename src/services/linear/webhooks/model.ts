import { text } from "drizzle-orm/sqlite-core";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import { describeTable, type Table } from "../../../service-kit/tables.ts";
import { defineEntity } from "../model/entity.ts";
import {
  defaultFalseColumn,
  defaultTrueColumn,
  entityColumns,
  listColumn,
  referenceColumn,
  table,
} from "../tables/columns.ts";
import { teams, users } from "../tables/workspace.ts";

export const webhooks = table("webhooks", {
  ...entityColumns(),
  url: text().notNull(),
  label: text(),
  enabled: defaultTrueColumn(),
  resourceTypes: listColumn(),
  teamId: referenceColumn(() => teams.id),
  allPublicTeams: defaultFalseColumn(),
  secret: text(),
  creatorId: referenceColumn(() => users.id),
});

export const webhookTable: Table = describeTable(webhooks, {
  label: "url",
  bookkeeping: ["updatedAt"],
  sensitive: { url: { effect: "access" } },
  grants: [{ path: "url" }],
});

/** An admin sees every webhook, and a member their own. */
export const Webhook = defineEntity("Webhook", webhooks, {
  where: (t, sql) =>
    `(SELECT admin OR id IS ${t}.creatorId FROM ${getQuotedTableName(users)} WHERE id = ${sql.viewer})`,
});

import { integer, real, text } from "drizzle-orm/sqlite-core";
import {
  createIndex,
  derivedTextColumn,
  entityColumns,
  importColumns,
  listColumn,
  numberColumn,
  referenceColumn,
  table,
  textColumn,
} from "./columns.ts";
import { comments } from "./discussion.ts";
import { attachments, issues } from "./issues.ts";
import { projects } from "./projects.ts";
import { users } from "./workspace.ts";

const categoryColumns = () => ({
  ...entityColumns(),
  name: text().notNull(),
  color: textColumn("#bec2c8"),
  description: text(),
  displayName: derivedTextColumn(),
  position: numberColumn(0),
});

export const customerStatuses = table("customer_statuses", categoryColumns());

export const customerTiers = table("customer_tiers", categoryColumns());

export const customers = table(
  "customers",
  {
    ...entityColumns(),
    name: text().notNull(),
    domains: listColumn(),
    externalIds: listColumn(),
    logoUrl: text(),
    mainSourceId: text(),
    ownerId: referenceColumn(() => users.id),
    revenue: integer(),
    size: real(),
    slackChannelId: text(),
    slugId: derivedTextColumn(),
    statusId: referenceColumn(() => customerStatuses.id).notNull(),
    tierId: referenceColumn(() => customerTiers.id),
    url: derivedTextColumn(),
  },
  (t) => [createIndex(t.createdAt)],
);

export const customerNeeds = table(
  "customer_needs",
  {
    ...entityColumns(),
    attachmentId: referenceColumn(() => attachments.id),
    body: text(),
    commentId: referenceColumn(() => comments.id),
    creatorId: referenceColumn(() => users.id),
    customerId: referenceColumn(() => customers.id),
    ...importColumns(),
    issueId: referenceColumn(() => issues.id),
    originalIssueId: referenceColumn(() => issues.id),
    priority: numberColumn(0),
    projectId: referenceColumn(() => projects.id),
  },
  (t) => [createIndex(t.createdAt), createIndex(t.customerId), createIndex(t.issueId)],
);

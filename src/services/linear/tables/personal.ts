// The tables whose rows belong to one user.
import { integer, real, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, file, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import {
  createIndex,
  defaultFalseColumn,
  defaultTrueColumn,
  entityColumns,
  listColumn,
  objectColumn,
  referenceColumn,
  table,
} from "./columns.ts";
import { comments } from "./discussion.ts";
import { issues } from "./issues.ts";
import { users } from "./workspace.ts";

export const notifications = table(
  "notifications",
  {
    ...entityColumns(),
    actorId: referenceColumn(() => users.id),
    commentId: referenceColumn(() => comments.id),
    issueId: referenceColumn(() => issues.id).notNull(),
    reactionEmoji: text(),
    readAt: timestamp(),
    snoozedUntilAt: timestamp(),
    type: text().notNull(),
    unsnoozedAt: timestamp(),
    userId: referenceColumn(() => users.id).notNull(),
    // The public table has these too. The API computes them on each read, or has no use for them.
    actorAvatarColor: text(),
    actorAvatarUrl: text(),
    actorInitials: text(),
    category: text(),
    emailedAt: timestamp(),
    externalUserActorId: text(),
    groupingKey: text(),
    groupingPriority: real(),
    inboxUrl: text(),
    initiativeId: text(),
    initiativeUpdateId: text(),
    isLinearActor: booleanColumn(),
    issueStatusType: text(),
    oauthClientApprovalId: text(),
    projectId: text(),
    projectUpdateHealth: text(),
    projectUpdateId: text(),
    subtitle: text(),
    title: text(),
    url: text(),
  },
  (t) => [createIndex(t.userId, t.issueId, t.createdAt)],
);

/** A user without a row has the defaults, under the user's id. The preferences store only what the user has set. */
export const userSettings = table("user_settings", {
  ...entityColumns(),
  autoAssignToSelf: defaultFalseColumn(),
  calendarHash: text(),
  feedLastSeenTime: timestamp(),
  feedSummarySchedule: text(),
  notificationCategoryPreferences: objectColumn(),
  notificationChannelPreferences: objectColumn(),
  notificationDeliveryPreferences: objectColumn(),
  settings: objectColumn(),
  showFullUserNames: defaultFalseColumn(),
  subscribedToChangelog: defaultTrueColumn(),
  subscribedToDPA: defaultFalseColumn(),
  subscribedToGeneralMarketingCommunications: defaultFalseColumn(),
  subscribedToInviteAccepted: defaultTrueColumn(),
  subscribedToPrivacyLegalUpdates: defaultTrueColumn(),
  unsubscribedFrom: listColumn(),
  usageWarningHistory: jsonColumn<unknown>(),
  userId: referenceColumn(() => users.id).notNull(),
});

export const uploads = table("uploads", {
  ...entityColumns(),
  /** Null until the bytes are uploaded. */
  content: file(),
  contentType: text().notNull(),
  creatorId: referenceColumn(() => users.id),
  filename: text().notNull(),
  isPublic: defaultFalseColumn(),
  metaData: jsonColumn<unknown>(),
  size: integer().notNull(),
});

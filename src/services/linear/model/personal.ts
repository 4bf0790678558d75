import { comments, issues, notifications, states, uploads, userSettings, users } from "../tables/index.ts";
import { defineEntity, type Expression } from "./entity.ts";
import { selectReferencedColumn } from "./expressions.ts";

/** The category of each type of notification that the replica delivers, and the text that follows its actor's name. */
const NOTIFICATION_TYPES = {
  issueAssignedToYou: ["assignments", "assigned the issue to you"],
  issueUnassignedFromYou: ["assignments", "unassigned you"],
  issueStatusChanged: ["statusChanges", "changed the status"],
  issueNewComment: ["commentsAndReplies", "commented"],
  issueMention: ["mentions", "mentioned you"],
  issueCommentMention: ["mentions", "mentioned you in a comment"],
  issueEmojiReaction: ["reactions", "reacted to the issue"],
  issueCommentReaction: ["reactions", "reacted to your comment"],
  issueReminder: ["reminders", "set a reminder"],
};

export type NotificationType = keyof typeof NOTIFICATION_TYPES;

function selectByType(t: string, index: number, fallback: string): string {
  const cases = Object.entries(NOTIFICATION_TYPES).map(([type, values]) => `WHEN '${type}' THEN '${values[index]}'`);
  return `CASE ${t}.type ${cases.join(" ")} ELSE ${fallback} END`;
}

const selectIssueColumn =
  (column: string): Expression =>
  (t) =>
    selectReferencedColumn(issues, column, `${t}.issueId`);

const selectActorColumn =
  (column: string): Expression =>
  (t) =>
    selectReferencedColumn(users, column, `${t}.actorId`);

const selectUrl: Expression = (t, sql) =>
  `coalesce(${selectReferencedColumn(comments, "url", `${t}.commentId`)}, ${selectIssueColumn("url")(t, sql)})`;

export const IssueNotification = defineEntity("IssueNotification", notifications, {
  computed: {
    actorAvatarColor: selectActorColumn("avatarBackgroundColor"),
    actorAvatarUrl: selectActorColumn("avatarUrl"),
    actorInitials: selectActorColumn("initials"),
    category: (t) => selectByType(t, 0, "'subscriptions'"),
    groupingKey: (t) => `${t}.issueId`,
    inboxUrl: selectUrl,
    issueStatusType: (t, sql) => selectReferencedColumn(states, "type", selectIssueColumn("teamStateId")(t, sql)),
    parentCommentId: (t) => selectReferencedColumn(comments, "parentId", `${t}.commentId`),
    subtitle: (t, sql) =>
      `coalesce(${selectActorColumn("name")(t, sql)}, 'Linear') || ' ' || ${selectByType(t, 1, "'updated the issue'")}`,
    teamId: selectIssueColumn("teamId"),
    title: selectIssueColumn("title"),
    url: selectUrl,
  },
  personal: true,
});

/** Written like an entity, but `graphql/user-settings.ts` resolves the type `UserSettings`. */
export const StoredSettings = defineEntity("StoredSettings", userSettings);

/** It has no GraphQL type. */
export const Upload = defineEntity("Upload", uploads);

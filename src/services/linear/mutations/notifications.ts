// Delivers notifications about issues, and changes their state in the acting user's inbox.
import { getQuotedTableName } from "../../../service-kit/store.ts";
import type { LinearContext } from "../context.ts";
import { createArgumentError } from "../errors.ts";
import { type Input, Issue, IssueNotification, type NotificationType } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { notifications, users } from "../tables/index.ts";
import { type Patch, rejectUnsupportedInput, requireOneTarget, toPatch } from "./inputs.ts";
import {
  type Args,
  archiveRow,
  createRowMutation,
  createUpdateMutation,
  insertRow,
  type Mutation,
  selectIds,
  unarchiveRow,
  updateRow,
} from "./rows.ts";

/** In work units. It is less than for other rows, which are validated, so that a batch can notify many subscribers. */
const DELIVERY_COST = 300;

/** Linear reads `@name` and the URL of a profile as a mention. */
const MENTION = /(?<=(?<![\w.])@|linear\.app\/[\w-]+\/profiles\/)[\w-]+(?:\.[\w-]+)*/g;

/** Notifies each of `userIds` except the acting user. */
export function notifyUsers(
  context: LinearContext,
  userIds: (string | null | undefined)[],
  type: NotificationType,
  subject: Patch<typeof notifications> & { issueId: string },
): void {
  const { service, userId: actorId } = context;
  for (const userId of new Set(userIds)) {
    if (!userId || userId === actorId) continue;
    service.budget.spend(DELIVERY_COST);
    const createdAt = context.getNextCreationTime();
    context.store.insert(notifications, {
      ...subject,
      id: service.ids.uuid(),
      createdAt,
      updatedAt: createdAt,
      type,
      userId,
      actorId,
    });
  }
}

export function listMentionedUserIds(context: LinearContext, markdown?: string | null): string[] {
  const names = markdown?.match(MENTION);
  if (!names) return [];
  const sql = `SELECT id FROM ${getQuotedTableName(users)} WHERE active AND displayName IN (SELECT value FROM json_each(?)) ORDER BY id`;
  return selectIds(context, sql, JSON.stringify(names));
}

/** Applies `input` to the acting user's active notifications about the issue `issueId`. Returns their ids. */
function updateGroup(context: LinearContext, issueId: string, input: Input): string[] {
  const patch = toPatch(context, IssueNotification, input);
  return context.store
    .select(
      notifications,
      "WHERE userId = ? AND issueId = ? AND archivedAt IS NULL ORDER BY createdAt DESC, id",
      context.userId,
      issueId,
    )
    .map(({ id }) => updateRow(context, IssueNotification, id, patch));
}

function createGroupMutation(getInput: (args: Args, context: LinearContext) => Input): Mutation {
  return (context, args) => {
    const { id, issueId, ...otherSubjects } = args.input;
    for (const name in otherSubjects) rejectUnsupportedInput(name, otherSubjects[name]);
    const groupId =
      requireOneTarget(args.input, ["id", "issueId"]) === "id"
        ? requireRow(context, IssueNotification, String(id)).issueId
        : requireRow(context, Issue, String(issueId)).id;
    return updateGroup(context, groupId, getInput(args, context));
  };
}

const inboxNotificationUpdate: Mutation = (context, { id: reference, input: { read, snoozedUntilAt } }) => {
  const { id, issueId } = requireRow(context, IssueNotification, reference);
  if (read == null && snoozedUntilAt === undefined)
    throw createArgumentError("input", "must have read or snoozedUntilAt");
  const readAt = read == null ? undefined : read ? context.timestamp : null;
  return { notification: [id], updatedNotifications: updateGroup(context, issueId, { readAt, snoozedUntilAt }) };
};

/** A reminder is a notification that is snoozed until its time. */
const issueReminder: Mutation = (context, { id, reminderAt }) => {
  const reminder = { issueId: requireRow(context, Issue, id).id, userId: context.userId, type: "issueReminder" };
  const { snoozedUntilAt } = toPatch(context, IssueNotification, { snoozedUntilAt: reminderAt });
  if (String(snoozedUntilAt) <= context.timestamp) throw createArgumentError("reminderAt", "must be in the future");
  context.store.delete(notifications, reminder);
  insertRow(context, IssueNotification, { ...reminder, actorId: context.userId, snoozedUntilAt });
  return [];
};

export const notificationMutations: Record<string, Mutation> = {
  notificationUpdate: createUpdateMutation(IssueNotification),
  notificationArchive: createRowMutation(IssueNotification, archiveRow),
  notificationUnarchive: createRowMutation(IssueNotification, unarchiveRow),
  notificationArchiveAll: createGroupMutation((_, { timestamp }) => ({ archivedAt: timestamp })),
  notificationMarkReadAll: createGroupMutation(({ readAt }) => ({ readAt })),
  notificationMarkUnreadAll: createGroupMutation(() => ({ readAt: null })),
  notificationSnoozeAll: createGroupMutation(({ snoozedUntilAt }) => ({ snoozedUntilAt })),
  notificationUnsnoozeAll: createGroupMutation(({ unsnoozedAt }) => ({ snoozedUntilAt: null, unsnoozedAt })),
  inboxNotificationUpdate,
  issueReminder,
};

import type { LinearContext } from "../context.ts";
import { deriveIssueColumns, fromRichText, PRIORITY_LABELS } from "../derived-text.ts";
import { createArgumentError, createInputError, createNotFoundError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { Comment, IDENTIFIER, type Input, Issue, User } from "../model/index.ts";
import { findRow, findRowWhere, requireRow } from "../sql/find.ts";
import { issueSubscribers, states } from "../tables/index.ts";
import { recordChanges, recordHistory } from "./history.ts";
import { requireRange, resolveId, resolveIds, toPatch, toValues } from "./inputs.ts";
import {
  checkDelegate,
  checkImportedCompletion,
  checkRemovable,
  checkSla,
  checkTriagePriority,
} from "./issue-rules.ts";
import {
  allocateIssueNumber,
  findEquivalentState,
  getInitialState,
  getPlanningColumns,
  getStateColumns,
  getTeamMoveColumns,
  getTeamSettings,
  type IssuePatch,
  type IssueRow,
  includesTeam,
  listStates,
  requireState,
  roundEstimate,
  type TeamSettings,
} from "./issue-transitions.ts";
import { ISSUE_LABELS, resolveLabelIds } from "./labels.ts";
import { listMentionedUserIds, notifyUsers } from "./notifications.ts";
import { upsertRelation } from "./relations.ts";
import {
  type Args,
  archiveRow,
  deleteRow,
  getNextPosition,
  insertRow,
  LinkTable,
  listHierarchyIds,
  type Mutation,
  rejectCircularParent,
  unarchiveRow,
  updateRow,
} from "./rows.ts";

export const subscribers = new LinkTable(issueSubscribers, "issue_id", "user_id");

const RULES = { estimate: requireRange(0, 64) };

function createIssue(context: LinearContext, input: Input): string {
  const {
    labelIds,
    subscriberIds,
    referenceCommentId,
    preserveSortOrderOnCreate,
    useDefaultTemplate: _,
    ...fields
  } = input;
  const values = toValues(context, Issue, fields, RULES);
  const { title, teamId = "" } = values;
  if (title === undefined) throw createArgumentError("title", "should not be empty");
  if (values.subIssueSortOrder !== undefined && !values.parentId)
    throw createArgumentError("subIssueSortOrder", "requires parentId");
  checkDelegate(context, values.delegateId);
  const team = getTeamSettings(context, teamId);
  const available = listStates(context, teamId);
  const state = values.stateId
    ? requireState(available, values.stateId)
    : getInitialState(team, available, Boolean(values.cycleId));
  if (values.completedAt) checkImportedCompletion(context, values, state.type);

  if (values.parentId) Object.assign(values, getSubIssueColumns(context, values, input.projectId === undefined));
  Object.assign(values, { stateId: state.id }, getStateColumns(context, values, team, state));
  Object.assign(
    values,
    getPlanningColumns(context, {}, values, teamId),
    deriveColumns(context, { priority: 0, ...values }, team),
  );
  checkSla(context, values, values);
  Object.assign(values, allocateIssueNumber(context, team, title));
  // Higher numbers sort first, so a new issue goes to the top of its state without reading the other issues.
  if (!preserveSortOrderOnCreate) values.sortOrder = -1000 * (values.number ?? 0);
  if (labelIds) values.labelIds = resolveLabelIds(context, ISSUE_LABELS, [], { labelIds }, [teamId]);

  const { id } = insertRow(context, Issue, values);
  ISSUE_LABELS.links.add(context, id, values.labelIds ?? []);
  subscribers.add(context, id, [
    context.userId,
    values.assigneeId,
    values.delegateId,
    ...resolveIds(context, User, "subscriberIds", subscriberIds),
  ]);
  notifyOfChanges(context, id, {}, values);
  if (referenceCommentId) {
    const { issueId } = requireRow(
      context,
      Comment,
      resolveId(context, Comment, "referenceCommentId", referenceCommentId),
    );
    if (issueId) upsertRelation(context, { issueId, relatedIssueId: id, type: "related" });
  }
  return id;
}

/** `before` is empty for a new issue. Subscribers are notified of a status change only if it closes the issue. */
function notifyOfChanges(context: LinearContext, issueId: string, before: IssuePatch, after: IssuePatch): void {
  if (after.assigneeId !== before.assigneeId) {
    notifyUsers(context, [after.assigneeId], "issueAssignedToYou", { issueId });
    notifyUsers(context, [before.assigneeId], "issueUnassignedFromYou", { issueId });
  }
  if (before.id && after.teamStateId !== before.teamStateId && (after.completedAt || after.canceledAt))
    notifyUsers(context, subscribers.list(context, issueId), "issueStatusChanged", { issueId });
  if (after.description === before.description) return;
  const knownIds = listMentionedUserIds(context, before.description);
  const mentionedIds = listMentionedUserIds(context, after.description).filter((id) => !knownIds.includes(id));
  notifyUsers(context, mentionedIds, "issueMention", { issueId });
}

function getSubIssueColumns(
  context: LinearContext,
  { parentId, teamId = "", subIssueSortOrder }: IssuePatch,
  inheritsProject: boolean,
): IssuePatch {
  const { id, projectId } = requireRow(context, Issue, parentId ?? "");
  return {
    subIssueSortOrder: subIssueSortOrder ?? getNextPosition(context, Issue, "subIssueSortOrder", "parentId", id),
    ...(inheritsProject && projectId && includesTeam(context, projectId, teamId) ? { projectId } : {}),
  };
}

/** Returns the columns that are derived directly from those in `patch`. */
function deriveColumns(context: LinearContext, patch: IssuePatch, team: TeamSettings): IssuePatch {
  const derived: IssuePatch = {};
  if (patch.priority !== undefined) derived.priorityLabel = PRIORITY_LABELS[patch.priority];
  if (patch.estimate != null) derived.estimate = roundEstimate(team, patch.estimate);
  if (patch.descriptionData && patch.description === undefined)
    derived.description = fromRichText(patch.descriptionData);
  if (patch.snoozedUntilAt !== undefined) derived.snoozedById = patch.snoozedUntilAt && context.userId;
  if (patch.slaBreachesAt === null) derived.slaStartedAt = null;
  if (patch.slaBreachesAt)
    Object.assign(derived, { slaStartedAt: patch.slaStartedAt ?? context.timestamp, dueDate: null });
  return derived;
}

export function updateIssue(context: LinearContext, reference: string, input: Input): string {
  const {
    labelIds,
    addedLabelIds,
    removedLabelIds,
    subscriberIds,
    description,
    priority,
    snoozedById: _,
    ...fields
  } = input;
  const issue = requireRow(context, Issue, reference);
  // Linear treats a null `description` as unchanged, and a null `priority` as 0.
  const requested = toPatch(
    context,
    Issue,
    { ...fields, description: description ?? undefined, priority: priority === null ? 0 : priority },
    RULES,
  );
  if (requested.trashed && !issue.archivedAt)
    throw createInputError("Issue is not archived", "Use issueDelete to move an active issue to the trash.");
  if (requested.autoClosedByParentClosing && !requested.stateId)
    throw createArgumentError("autoClosedByParentClosing", "requires stateId");
  checkDelegate(context, requested.delegateId);
  checkRemovable(context, issue, removedLabelIds);
  rejectCircularParent(context, Issue, issue.id, requested.parentId);

  const team = getTeamSettings(context, requested.teamId ?? issue.teamId);
  const patch = {
    ...(team.id === issue.teamId ? {} : getTeamMoveColumns(context, issue, team)),
    ...requested,
    ...deriveColumns(context, requested, team),
  };
  Object.assign(patch, changeState(context, { ...issue, ...patch }, team, requested.stateId, team.id !== issue.teamId));
  Object.assign(patch, getPlanningColumns(context, issue, { ...issue, ...patch }, team.id));
  checkSla(context, requested, { ...issue, ...patch });
  if (patch.triagedAt && !issue.triagedAt && team.requirePriorityToLeaveTriage)
    checkTriagePriority({ ...issue, ...patch });
  if (patch.title)
    Object.assign(
      patch,
      deriveIssueColumns(context.organization.urlKey, patch.identifier ?? issue.identifier, patch.title),
    );
  if (patch.labelIds || labelIds || addedLabelIds || removedLabelIds) {
    patch.labelIds = resolveLabelIds(context, ISSUE_LABELS, patch.labelIds ?? issue.labelIds, input, [team.id]);
    ISSUE_LABELS.links.replace(context, issue.id, patch.labelIds);
  }

  if (subscriberIds) subscribers.replace(context, issue.id, resolveIds(context, User, "subscriberIds", subscriberIds));
  subscribers.add(context, issue.id, [patch.assigneeId, patch.delegateId]);
  notifyOfChanges(context, issue.id, issue, { ...issue, ...patch });
  recordChanges(context, issue, { ...issue, ...patch });
  return updateRow(context, Issue, issue.id, patch);
}

function changeState(
  context: LinearContext,
  issue: IssueRow,
  team: TeamSettings,
  stateId: string | undefined,
  moved: boolean,
): IssuePatch {
  if (!moved && (stateId === undefined || stateId === issue.teamStateId)) return {};
  const available = listStates(context, team.id);
  if (stateId) return getStateColumns(context, issue, team, requireState(available, stateId));
  const current = context.store.get(states, { id: issue.teamStateId });
  return getStateColumns(
    context,
    issue,
    team,
    (current && findEquivalentState(available, current)) ?? getInitialState(team, available, false),
  );
}

function validateBatchSize<Item>(property: string, items: unknown): Item[] {
  const { length } = items as Item[];
  if (length < 1 || length > LIMITS.batchSize)
    throw createArgumentError(property, `must contain from 1 to ${LIMITS.batchSize} elements`);
  return items as Item[];
}

/** Unlike the `id` of `issueUpdate`, an item cannot be an identifier such as `ENG-1`. */
function validateBatchIds(context: LinearContext, input: unknown): string[] {
  const ids = validateBatchSize<string>("ids", input);
  if (new Set(ids).size < ids.length) throw createArgumentError("ids", "must have distinct elements");
  if (ids.some((id) => IDENTIFIER.test(id) && context.store.count(Issue.table, { id }) === 0))
    throw createArgumentError("each value in ids", "must be a UUID");
  return ids;
}

/** Calls `change` for the issue `reference` and for each of its descendants that is visible to the acting user. */
function forEachInSubtree(
  context: LinearContext,
  reference: string,
  change: (issue: IssueRow, isRoot: boolean) => void,
): string {
  const { id } = requireRow(context, Issue, reference);
  for (const member of listHierarchyIds(context, Issue, id, "down")) {
    const issue = findRow(context, Issue, member);
    if (issue) change(issue, member === id);
  }
  return id;
}

function archiveIssue(context: LinearContext, reference: string, trash: boolean): string {
  return forEachInSubtree(context, reference, ({ id, archivedAt, trashed }, isRoot) => {
    if (archivedAt && !(isRoot && trash && !trashed)) return;
    archiveRow(context, Issue, id, trash);
    recordHistory(context, id, { archived: true, trashed: trash || null });
  });
}

const issueDelete: Mutation = (context, { id, permanentlyDelete }) => {
  if (!permanentlyDelete) return archiveIssue(context, id, true);
  context.requireAdmin("delete an issue permanently");
  return forEachInSubtree(context, id, (issue) => deleteRow(context, Issue, issue.id));
};

const issueUnarchive: Mutation = (context, args) =>
  forEachInSubtree(context, args.id, ({ id, archivedAt, projectId, teamId }) => {
    if (!archivedAt) return;
    unarchiveRow(context, Issue, id);
    recordHistory(context, id, { archived: false });
    if (projectId && !includesTeam(context, projectId, teamId)) updateIssue(context, id, { projectId: null });
  });

function resolveSubscriberId(context: LinearContext, { userId, userEmail }: Args): string {
  if (userId != null && userEmail != null) throw createArgumentError("userId", "cannot be combined with userEmail");
  if (userEmail == null) return resolveId(context, User, "userId", userId ?? context.userId);
  const user = findRowWhere(
    context,
    User,
    (t, sql) => `${t}.active AND lower(${t}.email) = lower(${sql.bind(String(userEmail))})`,
  );
  if (!user) throw createNotFoundError("User");
  return user.id;
}

function createSubscriptionMutation(change: "add" | "remove"): Mutation {
  return (context, args) => {
    const { id } = requireRow(context, Issue, args.id);
    subscribers[change](context, id, [resolveSubscriberId(context, args)]);
    return id;
  };
}

export const issueMutations: Record<string, Mutation> = {
  issueCreate: (context, { input }) => createIssue(context, input),
  issueUpdate: (context, { id, input }) => updateIssue(context, id, input),
  issueBatchCreate: (context, { input }) =>
    validateBatchSize<Input>("issues", input.issues).map((issue) => createIssue(context, issue)),
  issueBatchUpdate: (context, { ids, input }) =>
    validateBatchIds(context, ids).map((id) => updateIssue(context, id, input)),
  issueAddLabel: (context, { id, labelId }) => updateIssue(context, id, { addedLabelIds: [labelId] }),
  issueRemoveLabel: (context, { id, labelId }) => updateIssue(context, id, { removedLabelIds: [labelId] }),
  issueArchive: (context, { id, trash }) => archiveIssue(context, id, Boolean(trash)),
  issueUnarchive,
  issueDelete,
  issueSubscribe: createSubscriptionMutation("add"),
  issueUnsubscribe: createSubscriptionMutation("remove"),
};

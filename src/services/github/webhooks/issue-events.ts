// The events of issues and pull requests, and of their comments, reviews, labels and milestones.
import { type EventContext, listEditedColumns, type RowEdit } from "../../../service-kit/events.ts";
import type { RepositoryContext } from "../context.ts";
import { type Json, serializeUser } from "../serializers/accounts.ts";
import { serializeComment, serializeIssue, serializeLabel, serializeMilestone } from "../serializers/issues.ts";
import { serializePull, serializeReview, serializeReviewComment } from "../serializers/pulls.ts";
import {
  comments,
  events,
  type Issue,
  type IssueEvent,
  issues,
  labels,
  milestones,
  reviewComments,
  reviews,
} from "../tables/index.ts";

export interface RepositoryEvent {
  repositoryId: string;
  /** The value of `X-GitHub-Event`. */
  name: string;
  action?: string;
  /** Set if it is for one webhook only. */
  webhookId?: string;
  /** Returns the payload's own fields. It is called only if a webhook subscribes. */
  serialize(scope: RepositoryContext): Json;
}

/** The entries of an issue's timeline that are actions of the same name. */
const TIMELINE_ACTIONS = new Set(
  `closed reopened labeled unlabeled assigned unassigned milestoned demilestoned locked unlocked review_requested
  review_request_removed ready_for_review converted_to_draft`.split(/\s+/),
);

/** Returns the action `created`, `deleted` or, if one of `columns` changed, `edited` with its `changes`. */
export function describeEdit<Row extends object>(
  edit: RowEdit<Row>,
  columns: (keyof Row & string)[],
): { action: string; changes?: Json } | undefined {
  const { before, after } = edit;
  if (!before || !after) return { action: after ? "created" : "deleted" };
  const edited = listEditedColumns(edit).filter((name) => columns.includes(name));
  const changes = Object.fromEntries(edited.map((name) => [name, { from: before[name] }]));
  return edited.length > 0 ? { action: "edited", changes } : undefined;
}

function createIssueEvent(
  issue: Issue,
  action: string,
  getFields?: (scope: RepositoryContext) => Json,
): RepositoryEvent {
  return {
    repositoryId: issue.repository_id,
    name: issue.is_pull_request ? "pull_request" : "issues",
    action,
    serialize: (scope) => ({
      ...(issue.is_pull_request
        ? { number: issue.number, pull_request: serializePull(scope, issue) }
        : { issue: serializeIssue(scope, issue) }),
      ...getFields?.(scope),
    }),
  };
}

function serializeTimelineDetails(scope: RepositoryContext, { details }: IssueEvent): Json {
  const { store, key, context } = scope;
  const { label, milestone, assignee_id, reviewer_id } = details ?? {};
  const labelRow = label ? store.get(labels, { ...key, name: (label as { name: string }).name }) : undefined;
  const milestoneRow = milestone ? store.get(milestones, { ...key, ...milestone }) : undefined;
  return {
    label: labelRow && serializeLabel(scope, labelRow),
    milestone: milestoneRow && serializeMilestone(scope, milestoneRow),
    assignee: assignee_id && serializeUser(context, String(assignee_id)),
    requested_reviewer: reviewer_id && serializeUser(context, String(reviewer_id)),
  };
}

export function* listIssueEvents(context: EventContext): Generator<RepositoryEvent> {
  for (const edit of context.listEdits(issues)) {
    const { before, after } = edit;
    if (after && !before) yield createIssueEvent(after, "opened");
    if (!before || !after) continue;
    const changes = { ...describeEdit(edit, ["title", "body"])?.changes };
    if (before.base_ref !== after.base_ref)
      changes.base = { ref: { from: before.base_ref }, sha: { from: before.base_sha } };
    if (Object.keys(changes).length > 0) yield createIssueEvent(after, "edited", () => ({ changes }));
    if (before.head_sha !== after.head_sha && after.state === "open")
      yield createIssueEvent(after, "synchronize", () => ({ before: before.head_sha, after: after.head_sha }));
  }
  for (const { before, row } of context.listEdits(events)) {
    const action = row.event.replace("convert_", "converted_");
    const issue = !before && TIMELINE_ACTIONS.has(action) && context.store.get(issues, { id: row.issue_id });
    if (issue) yield createIssueEvent(issue, action, (scope) => serializeTimelineDetails(scope, row));
  }
}

export function* listCommentEvents(context: EventContext): Generator<RepositoryEvent> {
  function* createEvent(
    name: string,
    { issue_id }: { issue_id: string },
    edit: ReturnType<typeof describeEdit>,
    getFields: (scope: RepositoryContext, issue: Issue) => Json,
  ): Generator<RepositoryEvent> {
    const issue = edit && context.store.get(issues, { id: issue_id });
    if (!issue) return;
    const serialize = (scope: RepositoryContext): Json => ({
      changes: edit.changes,
      ...getFields(scope, issue),
      ...(name === "issue_comment"
        ? { issue: serializeIssue(scope, issue) }
        : { pull_request: serializePull(scope, issue) }),
    });
    yield { repositoryId: issue.repository_id, name, action: edit.action, serialize };
  }

  for (const edit of context.listEdits(comments)) {
    yield* createEvent("issue_comment", edit.row, describeEdit(edit, ["body"]), (scope, issue) => ({
      comment: serializeComment(scope, edit.row, issue),
    }));
  }
  // The comments of a pending review are private until it is submitted.
  const commentEdits = new Map(context.listEdits(reviewComments).map((edit) => [edit.row.id, edit]));
  for (const edit of context.listEdits(reviews)) {
    const { before, after } = edit;
    if (!after || after.state === "PENDING") continue;
    const isSubmitted = !before || before.state === "PENDING";
    const action = isSubmitted ? "submitted" : before.state !== after.state && "dismissed";
    yield* createEvent(
      "pull_request_review",
      after,
      action ? { action } : describeEdit(edit, ["body"]),
      (scope, pull) => ({
        review: { ...serializeReview(scope, after, pull), state: after.state.toLowerCase() },
      }),
    );
    for (const row of isSubmitted
      ? context.store.all(reviewComments, { issue_id: after.issue_id, review_id: after.id })
      : [])
      commentEdits.set(row.id, { after: row, row });
  }
  const deletedReviews = context.listEdits(reviews).flatMap(({ before, after }) => (!after && before) || []);
  for (const edit of commentEdits.values()) {
    const { review_id } = edit.row;
    const review = context.store.get(reviews, { id: review_id }) ?? deletedReviews.find(({ id }) => id === review_id);
    if (review?.state === "PENDING") continue;
    yield* createEvent("pull_request_review_comment", edit.row, describeEdit(edit, ["body"]), (scope, pull) => ({
      comment: serializeReviewComment(scope, edit.row, pull),
    }));
  }
}

export function* listLabelAndMilestoneEvents(context: EventContext): Generator<RepositoryEvent> {
  for (const edit of context.listEdits(labels)) {
    const { action, changes } = describeEdit(edit, ["name", "color", "description"]) ?? {};
    const serialize = (scope: RepositoryContext): Json => ({ changes, label: serializeLabel(scope, edit.row) });
    if (action) yield { repositoryId: edit.row.repository_id, name: "label", action, serialize };
  }
  for (const edit of context.listEdits(milestones)) {
    const { row } = edit;
    const stateChange = listEditedColumns(edit).includes("state") && {
      action: row.state === "open" ? "opened" : "closed",
    };
    for (const change of [describeEdit(edit, ["title", "description", "due_on"]), stateChange]) {
      const serialize = (scope: RepositoryContext): Json => ({ ...change, milestone: serializeMilestone(scope, row) });
      if (change) yield { repositoryId: row.repository_id, name: "milestone", action: change.action, serialize };
    }
  }
}

import type { RepositoryContext } from "../context.ts";
import { listIssueLabels, listLinkedUsers } from "../issues.ts";
import {
  assignees,
  type Comment,
  events,
  type Issue,
  type IssueEvent,
  issues,
  type Label,
  type Milestone,
  milestones,
  REACTIONS,
  type Reaction,
  reactions,
} from "../tables/index.ts";
import { formatTime, type Json, serializeAuthor, serializeIds, serializeTimes, serializeUser } from "./accounts.ts";

export const getIssueType = (issue: Issue): string => (issue.is_pull_request ? "PullRequest" : "Issue");

export const getIssueHtmlUrl = ({ htmlUrl }: RepositoryContext, issue: Issue): string =>
  `${htmlUrl}/${issue.is_pull_request ? "pull" : "issues"}/${issue.number}`;

export const serializeLabel = (
  { url }: RepositoryContext,
  { id, name, color, description, is_default }: Label,
): Json => ({
  ...serializeIds("Label", id),
  url: `${url}/labels/${encodeURIComponent(name.toWellFormed())}`,
  name,
  color,
  default: is_default,
  description,
  archived_at: null,
  archived_by: null,
});

export function serializeMilestone(scope: RepositoryContext, milestone: Milestone): Json {
  const { id, number, title, description, state } = milestone;
  const url = `${scope.url}/milestones/${number}`;
  return {
    url,
    html_url: `${scope.htmlUrl}/milestone/${number}`,
    labels_url: `${url}/labels`,
    ...serializeIds("Milestone", id),
    number,
    title,
    description,
    state,
    creator: serializeUser(scope.context, milestone.user_id),
    open_issues: scope.store.count(issues, { milestone_id: id, state: "open" }),
    closed_issues: scope.store.count(issues, { milestone_id: id, state: "closed" }),
    ...serializeTimes(milestone),
    due_on: formatTime(milestone.due_on),
    closed_at: formatTime(milestone.closed_at),
  };
}

export function serializeReactionCounts(
  { store }: RepositoryContext,
  subject_type: Reaction["subject_type"],
  subject_id: string,
  url: string,
): Json {
  const rows = store.all(reactions, { subject_id, subject_type });
  const counts = REACTIONS.map((name) => [name, rows.filter(({ content }) => content === name).length]);
  return { url: `${url}/reactions`, total_count: rows.length, ...Object.fromEntries(counts) };
}

export const serializeReaction = (
  { context }: RepositoryContext,
  { id, user_id, content, created_at }: Reaction,
): Json => ({
  ...serializeIds("Reaction", id),
  user: serializeUser(context, user_id),
  content,
  created_at: formatTime(created_at),
});

/** The fields that an issue and a pull request share. */
export function serializeIssueFields(scope: RepositoryContext, issue: Issue): Json {
  const { number, title, body, state, locked, active_lock_reason, milestone_id } = issue;
  const assigned = listLinkedUsers(scope, assignees, issue).map((user) => serializeUser(scope.context, user));
  const milestone = milestone_id && scope.store.get(milestones, { id: milestone_id });
  return {
    ...serializeIds(getIssueType(issue), issue.id),
    number,
    title,
    state,
    body,
    locked,
    active_lock_reason,
    html_url: getIssueHtmlUrl(scope, issue),
    comments_url: `${scope.url}/issues/${number}/comments`,
    labels: listIssueLabels(scope, issue).map((label) => serializeLabel(scope, label)),
    ...serializeAuthor(scope, issue),
    assignee: assigned[0] ?? null,
    assignees: assigned,
    milestone: milestone ? serializeMilestone(scope, milestone) : null,
    comments: issue.comments_count,
    ...serializeTimes(issue),
    closed_at: formatTime(issue.closed_at),
  };
}

export function serializeIssue(scope: RepositoryContext, issue: Issue): Json {
  const url = `${scope.url}/issues/${issue.number}`;
  const htmlUrl = getIssueHtmlUrl(scope, issue);
  const [closure] =
    issue.state === "closed"
      ? scope.store.select(events, "WHERE issue_id = ? AND event = 'closed' ORDER BY created_at DESC LIMIT 1", issue.id)
      : [];
  return {
    url,
    ...serializeIssueFields(scope, issue),
    repository_url: scope.url,
    labels_url: `${url}/labels{/name}`,
    events_url: `${url}/events`,
    timeline_url: `${url}/timeline`,
    state_reason: issue.is_pull_request ? null : issue.state_reason,
    closed_by: closure ? serializeUser(scope.context, closure.user_id) : null,
    reactions: serializeReactionCounts(scope, "issue", issue.id, url),
    performed_via_github_app: null,
    ...(issue.is_pull_request && {
      draft: issue.draft ?? false,
      pull_request: {
        url: `${scope.url}/pulls/${issue.number}`,
        html_url: htmlUrl,
        diff_url: `${htmlUrl}.diff`,
        patch_url: `${htmlUrl}.patch`,
        merged_at: formatTime(issue.merged_at),
      },
    }),
  };
}

export function serializeComment(scope: RepositoryContext, comment: Comment, issue: Issue): Json {
  const url = `${scope.url}/issues/comments/${comment.id}`;
  return {
    url,
    html_url: `${getIssueHtmlUrl(scope, issue)}#issuecomment-${comment.id}`,
    issue_url: `${scope.url}/issues/${issue.number}`,
    ...serializeIds("IssueComment", comment.id),
    body: comment.body,
    ...serializeAuthor(scope, comment),
    ...serializeTimes(comment),
    reactions: serializeReactionCounts(scope, "issue_comment", comment.id, url),
    performed_via_github_app: null,
  };
}

export function serializeEvent(
  { url, context }: RepositoryContext,
  { id, event, user_id, details, created_at }: IssueEvent,
): Json {
  const { assignee_id, reviewer_id, commit_id = null, ...fields } = details ?? {};
  const actor = serializeUser(context, user_id);
  return {
    ...serializeIds("IssueEvent", id),
    url: `${url}/issues/events/${id}`,
    actor,
    event,
    commit_id,
    commit_url: commit_id && `${url}/commits/${commit_id}`,
    created_at: formatTime(created_at),
    ...fields,
    ...(typeof assignee_id === "string" && { assignee: serializeUser(context, assignee_id), assigner: actor }),
    ...(typeof reviewer_id === "string" && {
      requested_reviewer: serializeUser(context, reviewer_id),
      review_requester: actor,
    }),
    performed_via_github_app: null,
  };
}

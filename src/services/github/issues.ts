// The rules that issues and pull requests share.
import type { RepositoryContext } from "./context.ts";
import { createError, createValidationError, requireFound } from "./errors.ts";
import {
  assignees,
  events,
  type Issue,
  issueLabels,
  issues,
  type Label,
  labels,
  milestones,
  type User,
} from "./tables/index.ts";

const MAX_ASSIGNEES = 10;
const CLOSING_KEYWORD =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:([\w.-]+\/[\w.-]+)?#|https:\/\/github\.com\/([\w.-]+\/[\w.-]+)\/issues\/)(\d+)\b/gi;

export const parseNumber = (text: string | number): number => (/^\d{1,15}$/.test(String(text)) ? Number(text) : -1);

export const findIssue = ({ store, key }: RepositoryContext, number: string | number): Issue | undefined =>
  store.get(issues, { ...key, number: parseNumber(number) });

export const getIssue = (scope: RepositoryContext, number: string): Issue => requireFound(findIssue(scope, number));

/** Returns `row` and its issue, or throws a 404 unless that issue is in the repository. */
export function withIssue<Row extends { issue_id: string }>(
  { store, key }: RepositoryContext,
  row: Row | undefined,
): [Row, Issue] {
  return [requireFound(row), requireFound(store.get(issues, { ...key, id: row?.issue_id }))];
}

export function recordEvent(
  { context }: RepositoryContext,
  issue: Issue,
  event: string,
  details?: Record<string, unknown>,
): void {
  context.insert(events, { issue_id: issue.id, user_id: context.userId, event, details });
  context.update(issues, issue, { updated_at: context.timestamp });
}

export function requireUnlocked(scope: RepositoryContext, issue: Issue): void {
  if (issue.locked && !scope.hasRole("write"))
    throw createError(403, "Unable to create comment because issue is locked.");
}

export function setState(
  scope: RepositoryContext,
  issue: Issue,
  state: Issue["state"],
  reason?: string | null,
  commitSha?: string,
): void {
  const { context } = scope;
  const isClosed = state === "closed";
  if (state === issue.state) {
    if (isClosed && reason) context.update(issues, issue, { state_reason: reason });
    return;
  }
  if (issue.merged)
    throw createValidationError(
      "PullRequest",
      "state",
      "custom",
      "state cannot be changed. The pull request has been merged.",
    );
  if (!isClosed && issue.is_pull_request) {
    const head = scope.git.findBranchHead(issue.head_ref);
    if (!head && scope.repository.requires_branches)
      throw createValidationError(
        "PullRequest",
        "state",
        "custom",
        `state cannot be changed. The ${issue.head_ref} branch has been deleted.`,
      );
    context.update(issues, issue, { head_sha: head?.sha });
  }
  const state_reason = isClosed ? (reason ?? "completed") : "reopened";
  context.update(issues, issue, { state, state_reason, closed_at: isClosed ? context.timestamp : null });
  recordEvent(scope, issue, isClosed ? "closed" : "reopened", { state_reason, commit_id: commitSha });
}

/** Returns the issues of the repository that `text` names after a closing keyword, as in "Fixes #12". */
export function listReferencedIssues(scope: RepositoryContext, text: string): Issue[] {
  const fullName = scope.repository.full_name.toLowerCase();
  const matches = text
    .matchAll(CLOSING_KEYWORD)
    .filter(([, short, long]) => (short ?? long ?? fullName).toLowerCase() === fullName);
  return [...new Set(matches.map((match) => match[3] as string))]
    .flatMap((number) => findIssue(scope, number) ?? [])
    .filter((issue) => !issue.is_pull_request);
}

export function closeReferencedIssues(scope: RepositoryContext, text: string, commitSha?: string): void {
  for (const issue of listReferencedIssues(scope, text)) setState(scope, issue, "closed", null, commitSha);
}

export const findLabel = ({ store, repository }: RepositoryContext, name: string): Label | undefined =>
  store.select(labels, "WHERE repository_id = ? AND name = ? COLLATE NOCASE", repository.id, name)[0];

export const listIssueLabels = ({ store }: RepositoryContext, { id }: Issue): Label[] =>
  store.select(
    labels,
    "JOIN github_github_issue_labels AS link ON link.label_id = t.id WHERE link.issue_id = ? ORDER BY link.label_id",
    id,
  );

/** @param table `assignees` or `reviewers`. */
export const listLinkedUsers = (
  { store, context }: RepositoryContext,
  table: typeof assignees,
  { id }: Issue,
): User[] => store.all(table, { issue_id: id }).map(({ user_id }) => context.getUser(user_id));

/** Replaces the labels of `issue`, and creates those of `names` that the repository lacks. */
export function setLabels(scope: RepositoryContext, issue: Issue, names: string[]): void {
  const { store, context, key } = scope;
  const current = new Map(listIssueLabels(scope, issue).map((label) => [label.id, label]));
  const target = new Map(
    names
      .map((name) => findLabel(scope, name) ?? context.insert(labels, { ...key, name }))
      .map((label) => [label.id, label]),
  );
  for (const [label_id, { name, color }] of new Map([...current, ...target])) {
    if (current.has(label_id) && target.has(label_id)) continue;
    if (target.has(label_id)) store.insert(issueLabels, { issue_id: issue.id, label_id });
    else store.delete(issueLabels, { issue_id: issue.id, label_id });
    recordEvent(scope, issue, target.has(label_id) ? "labeled" : "unlabeled", { label: { name, color } });
  }
}

/** Replaces the assignees or the requested reviewers of `issue`. */
export function setLinkedUsers(scope: RepositoryContext, table: typeof assignees, issue: Issue, users: User[]): void {
  const toIds = (list: User[]): Set<string> => new Set(list.map(({ id }) => id));
  const [current, target] = [toIds(listLinkedUsers(scope, table, issue)), toIds(users)];
  const isAssignment = table === assignees;
  if (isAssignment && target.size > MAX_ASSIGNEES)
    throw createValidationError(
      "Issue",
      "assignees",
      "invalid",
      `An issue can have at most ${MAX_ASSIGNEES} assignees`,
    );
  const [added, removed, field] = isAssignment
    ? ["assigned", "unassigned", "assignee_id"]
    : ["review_requested", "review_request_removed", "reviewer_id"];
  for (const user_id of current.symmetricDifference(target)) {
    if (target.has(user_id)) scope.store.insert(table, { issue_id: issue.id, user_id });
    else scope.store.delete(table, { issue_id: issue.id, user_id });
    recordEvent(scope, issue, target.has(user_id) ? added : removed, { [field]: user_id });
  }
}

/** Returns the user with `login` if that user can be an assignee or a reviewer. */
export function findCollaborator(scope: RepositoryContext, login: string): User | undefined {
  const user = scope.context.findUser(login);
  return user && user.type !== "Organization" && scope.getRole(user.id) !== "none" ? user : undefined;
}

export function setMilestone(scope: RepositoryContext, issue: Issue, number: string | number | null): void {
  const { store, key, context } = scope;
  const milestone = number === null ? undefined : store.get(milestones, { ...key, number: parseNumber(number) });
  if (number !== null && !milestone) throw createValidationError("Issue", "milestone", "invalid");
  if ((milestone?.id ?? null) === issue.milestone_id) return;
  const previous = store.get(milestones, { id: issue.milestone_id ?? "" });
  context.update(issues, issue, { milestone_id: milestone?.id ?? null });
  if (previous) recordEvent(scope, issue, "demilestoned", { milestone: { title: previous.title } });
  if (milestone) recordEvent(scope, issue, "milestoned", { milestone: { title: milestone.title } });
}

export interface IssueEdit {
  title?: string;
  body?: string | null;
  state?: Issue["state"];
  state_reason?: string | null;
  labels?: string[];
  assignee?: string | null;
  assignees?: string[];
  milestone?: string | number | null;
}

/** As on GitHub, the labels, assignees and milestone of a user without the triage role are dropped. */
export function editIssue(scope: RepositoryContext, issue: Issue, edit: IssueEdit): Issue {
  const { title, body, state = issue.state, assignee } = edit;
  scope.requireRole(title === undefined && body === undefined ? "triage" : "write", issue.user_id);
  if (title !== undefined && title !== issue.title)
    recordEvent(scope, issue, "renamed", { rename: { from: issue.title, to: title } });
  scope.context.update(issues, issue, { title, body: body === "" ? null : body });
  if (scope.hasRole("triage")) {
    const logins = edit.assignees ?? (assignee === undefined ? undefined : assignee ? [assignee] : []);
    const users = logins?.map((login) => {
      const user = findCollaborator(scope, login);
      if (!user) throw createValidationError("Issue", "assignees", "invalid", `${login} cannot be assigned`);
      return user;
    });
    if (edit.labels) setLabels(scope, issue, edit.labels);
    if (users) setLinkedUsers(scope, assignees, issue, users);
    if (edit.milestone !== undefined) setMilestone(scope, issue, edit.milestone);
  }
  setState(scope, issue, state, edit.state_reason);
  return issue;
}

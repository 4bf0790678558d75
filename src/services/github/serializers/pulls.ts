import type { RepositoryContext } from "../context.ts";
import { listLinkedUsers } from "../issues.ts";
import { comparePull, getHeadSha, getMergeState, NULL_SHA } from "../pulls.ts";
import { type Issue, type Review, type ReviewComment, reviewComments, reviewers } from "../tables/index.ts";
import {
  formatTime,
  type Json,
  serializeAuthor,
  serializeIds,
  serializeRepository,
  serializeTimes,
  serializeUser,
} from "./accounts.ts";
import { sumChanges } from "./git.ts";
import { getIssueHtmlUrl, serializeIssueFields, serializeReactionCounts } from "./issues.ts";

const serializeLinks = (urls: Record<string, string>): Json =>
  Object.fromEntries(Object.entries(urls).map(([name, href]) => [name, { href }]));

/** The form in lists. `repo` is the serialized repository. */
export function serializePullSummary(scope: RepositoryContext, pull: Issue, repo: Json): Json {
  const url = `${scope.url}/pulls/${pull.number}`;
  const html = getIssueHtmlUrl(scope, pull);
  const issue = `${scope.url}/issues/${pull.number}`;
  const links = {
    issue,
    comments: `${issue}/comments`,
    review_comments: `${url}/comments`,
    review_comment: `${scope.url}/pulls/comments{/number}`,
    commits: `${url}/commits`,
    statuses: `${scope.url}/statuses/${getHeadSha(pull)}`,
  };
  const serializeBranch = (ref: string | null, sha: string | null): Json => ({
    label: `${scope.owner.login}:${ref}`,
    ref,
    sha: sha ?? NULL_SHA,
    user: repo.owner,
    repo,
  });
  return {
    url,
    ...serializeIssueFields(scope, pull),
    diff_url: `${html}.diff`,
    patch_url: `${html}.patch`,
    ...Object.fromEntries(Object.entries(links).map(([name, href]) => [`${name}_url`, href])),
    draft: pull.draft ?? false,
    merged_at: formatTime(pull.merged_at),
    merge_commit_sha: pull.merge_commit_sha,
    requested_reviewers: listLinkedUsers(scope, reviewers, pull).map((user) => serializeUser(scope.context, user)),
    requested_teams: [],
    head: serializeBranch(pull.head_ref, pull.head_sha),
    base: serializeBranch(pull.base_ref, pull.base_sha),
    _links: serializeLinks({ self: url, html, ...links }),
    auto_merge: null,
  };
}

export function serializePull(scope: RepositoryContext, pull: Issue): Json {
  const { commits, files } = comparePull(scope, pull);
  const state = getMergeState(scope, pull);
  const mergeable = state === "unknown" ? null : state !== "dirty";
  return {
    ...serializePullSummary(scope, pull, serializeRepository(scope)),
    merged: pull.merged ?? false,
    mergeable,
    rebaseable: mergeable,
    mergeable_state: state,
    merged_by: pull.merged_by_id && serializeUser(scope.context, pull.merged_by_id),
    review_comments: scope.store.count(reviewComments, { issue_id: pull.id }),
    maintainer_can_modify: false,
    commits: commits.length,
    ...sumChanges(files),
    changed_files: files.length,
  };
}

export function serializeReview(scope: RepositoryContext, review: Review, pull: Issue): Json {
  const { id, body, state, commit_id } = review;
  const [html, pull_request] = [
    `${getIssueHtmlUrl(scope, pull)}#pullrequestreview-${id}`,
    `${scope.url}/pulls/${pull.number}`,
  ];
  return {
    ...serializeIds("PullRequestReview", id),
    body,
    state,
    ...serializeAuthor(scope, review),
    commit_id,
    html_url: html,
    pull_request_url: pull_request,
    _links: serializeLinks({ html, pull_request }),
    submitted_at: formatTime(review.submitted_at) ?? undefined,
  };
}

export function serializeReviewComment(scope: RepositoryContext, comment: ReviewComment, pull: Issue): Json {
  const { id, body, path, line, side, start_line, start_side, position, diff_hunk, in_reply_to_id } = comment;
  const url = `${scope.url}/pulls/comments/${id}`;
  const [html, pull_request] = [
    `${getIssueHtmlUrl(scope, pull)}#discussion_r${id}`,
    `${scope.url}/pulls/${pull.number}`,
  ];
  const commit_id = comment.commit_id ?? getHeadSha(pull);
  return {
    url,
    ...serializeIds("PullRequestReviewComment", id),
    pull_request_review_id: Number(comment.review_id),
    body,
    path,
    diff_hunk,
    line,
    original_line: line,
    side,
    start_line,
    original_start_line: start_line,
    start_side,
    position: position ?? 1,
    original_position: position ?? 1,
    subject_type: line === null ? "file" : "line",
    commit_id,
    original_commit_id: commit_id,
    in_reply_to_id: in_reply_to_id ? Number(in_reply_to_id) : undefined,
    ...serializeAuthor(scope, comment),
    ...serializeTimes(comment),
    html_url: html,
    pull_request_url: pull_request,
    _links: serializeLinks({ self: url, html, pull_request }),
    reactions: serializeReactionCounts(scope, "review_comment", id, url),
  };
}

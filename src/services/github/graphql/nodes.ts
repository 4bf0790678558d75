// The objects that resolvers return. A property that is a function is called with its field's arguments.
import type { RepositoryContext } from "../context.ts";
import { createError } from "../errors.ts";
import { listIssueLabels, listLinkedUsers, listReferencedIssues } from "../issues.ts";
import {
  combineStatuses,
  comparePull,
  getHeadSha,
  getMergeState,
  getReviewDecision,
  listLatestStatuses,
  listReviews,
  NULL_SHA,
} from "../pulls.ts";
import { encodeNodeId, formatTime, getAssociation } from "../serializers/accounts.ts";
import { sumChanges } from "../serializers/git.ts";
import { getIssueHtmlUrl, getIssueType } from "../serializers/issues.ts";
import {
  assignees,
  type Comment,
  type Commit,
  comments,
  type Issue,
  type Label,
  type Milestone,
  milestones,
  REACTIONS,
  type Review,
  reactions,
  reviewers,
  type User,
} from "../tables/index.ts";
import {
  applyDirection,
  createConnection,
  type Node,
  type OrderedArguments,
  type PageArguments,
} from "./connections.ts";

const REACTION_CONTENTS: Record<string, string> = { "+1": "THUMBS_UP", "-1": "THUMBS_DOWN" };

export const createNode = (type: string, id: string): Node => ({
  __typename: type,
  id: encodeNodeId(type, id),
  databaseId: Number(id),
  fullDatabaseId: id,
});

export const toUserNode = ({ id, login, name, email, type, created_at }: User): Node => ({
  ...createNode(type === "Organization" ? type : "User", id),
  login,
  name,
  email,
  url: `https://github.com/${login}`,
  createdAt: formatTime(created_at),
});

export const toLabelNode = (
  { htmlUrl, repository }: RepositoryContext,
  { id, name, color, description, is_default }: Label,
): Node => ({
  ...createNode("Label", id),
  name,
  color,
  description,
  isDefault: is_default,
  url: `${htmlUrl}/labels/${encodeURIComponent(name)}`,
  createdAt: formatTime(repository.created_at),
  updatedAt: formatTime(repository.created_at),
});

export const toMilestoneNode = (
  { htmlUrl }: RepositoryContext,
  { id, number, title, description, state, due_on }: Milestone,
): Node => ({
  ...createNode("Milestone", id),
  number,
  title,
  description,
  state: state.toUpperCase(),
  closed: state === "closed",
  dueOn: formatTime(due_on),
  url: `${htmlUrl}/milestone/${number}`,
});

function getCommentFields(
  scope: RepositoryContext,
  row: Pick<Issue, "id" | "body" | "user_id">,
  createdAt: string,
  updatedAt = createdAt,
): Node {
  return {
    body: row.body ?? "",
    createdAt: formatTime(createdAt),
    updatedAt: formatTime(updatedAt),
    viewerDidAuthor: row.user_id === scope.context.userId,
    author: () => toUserNode(scope.context.getUser(row.user_id)),
    authorAssociation: () => getAssociation(scope, row.user_id),
    reactionGroups: () => {
      const rows = scope.store.all(reactions, { subject_id: row.id });
      return REACTIONS.map((name) => {
        const listUsers = (args: PageArguments): Node =>
          createConnection(
            rows.filter(({ content }) => content === name),
            args,
            ({ user_id }) => toUserNode(scope.context.getUser(user_id)),
          );
        return { content: REACTION_CONTENTS[name] ?? name.toUpperCase(), users: listUsers, reactors: listUsers };
      });
    },
  };
}

export const toCommentNode = (scope: RepositoryContext, comment: Comment, issue: Issue): Node => ({
  ...createNode("IssueComment", comment.id),
  ...getCommentFields(scope, comment, comment.created_at, comment.updated_at),
  url: `${getIssueHtmlUrl(scope, issue)}#issuecomment-${comment.id}`,
});

export const toReviewNode = (scope: RepositoryContext, review: Review, pull: Issue): Node => ({
  ...createNode("PullRequestReview", review.id),
  ...getCommentFields(scope, review, review.submitted_at ?? pull.created_at),
  state: review.state,
  submittedAt: formatTime(review.submitted_at),
  url: `${getIssueHtmlUrl(scope, pull)}#pullrequestreview-${review.id}`,
  commit: review.commit_id && { oid: review.commit_id },
});

export function toCommitNode(scope: RepositoryContext, { sha, message, author, committer }: Commit): Node {
  const [messageHeadline, ...lines] = message.split("\n");
  return {
    ...createNode("Commit", sha),
    oid: sha,
    abbreviatedOid: sha.slice(0, 7),
    message,
    messageHeadline,
    messageBody: lines.join("\n").trim(),
    url: `${scope.htmlUrl}/commit/${sha}`,
    author,
    committer,
    authoredDate: author.date,
    committedDate: committer.date,
    authors: (args: PageArguments) => createConnection([author], args, (item) => ({ ...item })),
    statusCheckRollup: () => {
      const rows = listLatestStatuses(scope, sha);
      const contexts = (args: PageArguments): Node =>
        createConnection(rows, args, ({ id, context, state, description, target_url, created_at }) => ({
          ...createNode("StatusContext", id),
          context,
          description,
          state: state.toUpperCase(),
          targetUrl: target_url,
          createdAt: formatTime(created_at),
        }));
      return rows.length > 0 ? { state: combineStatuses(rows).toUpperCase(), contexts } : null;
    },
  };
}

function getPullFields(scope: RepositoryContext, pull: Issue, getRepository: () => Node): Node {
  let comparison: ReturnType<typeof comparePull> | undefined;
  const compare = (): ReturnType<typeof comparePull> => (comparison ??= comparePull(scope, pull));
  const toNode = (review: Review): Node => toReviewNode(scope, review, pull);
  return {
    isDraft: pull.draft,
    merged: pull.merged,
    mergedAt: formatTime(pull.merged_at),
    mergeCommit: pull.merge_commit_sha && { oid: pull.merge_commit_sha },
    mergedBy: () => pull.merged_by_id && toUserNode(scope.context.getUser(pull.merged_by_id)),
    headRefName: pull.head_ref,
    baseRefName: pull.base_ref,
    headRefOid: getHeadSha(pull),
    baseRefOid: pull.base_sha ?? NULL_SHA,
    headRepository: getRepository,
    baseRepository: getRepository,
    headRepositoryOwner: () => toUserNode(scope.owner),
    mergeable: () =>
      ({ unknown: "UNKNOWN", dirty: "CONFLICTING" })[getMergeState(scope, pull) as string] ?? "MERGEABLE",
    mergeStateStatus: () => getMergeState(scope, pull).toUpperCase(),
    additions: () => sumChanges(compare().files).additions,
    deletions: () => sumChanges(compare().files).deletions,
    changedFiles: () => compare().files.length,
    files: (args: PageArguments) =>
      createConnection(compare().files, args, ({ path, additions, deletions, status }) => ({
        path,
        additions,
        deletions,
        changeType: status === "removed" ? "DELETED" : status.toUpperCase(),
      })),
    commits: (args: PageArguments) =>
      createConnection(compare().commits, args, (commit) => ({ commit: toCommitNode(scope, commit) })),
    reviewDecision: () => getReviewDecision(listReviews(scope, pull)),
    reviews: (args: PageArguments & { states?: string[]; author?: string }) => {
      const authorId = args.author && scope.context.findUser(args.author)?.id;
      const rows = listReviews(scope, pull).filter(
        ({ state, user_id }) => (args.states?.includes(state) ?? true) && (!args.author || user_id === authorId),
      );
      return createConnection(rows, args, toNode);
    },
    latestReviews: (args: PageArguments) =>
      createConnection(
        [...new Map(listReviews(scope, pull).map((review) => [review.user_id, review])).values()],
        args,
        toNode,
      ),
    reviewRequests: (args: PageArguments) =>
      createConnection(listLinkedUsers(scope, reviewers, pull), args, (user) => ({
        requestedReviewer: toUserNode(user),
      })),
    closingIssuesReferences: (args: PageArguments) =>
      createConnection(listReferencedIssues(scope, pull.body ?? ""), args, (issue) =>
        toIssueNode(scope, issue, getRepository),
      ),
  };
}

export function toIssueNode(scope: RepositoryContext, issue: Issue, getRepository: () => Node): Node {
  const { id, number, title, locked } = issue;
  return {
    ...createNode(getIssueType(issue), id),
    ...getCommentFields(scope, issue, issue.created_at, issue.updated_at),
    number,
    title,
    locked,
    url: getIssueHtmlUrl(scope, issue),
    repository: getRepository,
    state: issue.merged ? "MERGED" : issue.state.toUpperCase(),
    stateReason: issue.state_reason?.toUpperCase(),
    closed: issue.state === "closed",
    closedAt: formatTime(issue.closed_at),
    labels: (args: OrderedArguments) => {
      const rows = listIssueLabels(scope, issue);
      if (args.orderBy?.field === "NAME") rows.sort((first, second) => first.name.localeCompare(second.name));
      return createConnection(applyDirection(rows, args), args, (label) => toLabelNode(scope, label));
    },
    assignees: (args: PageArguments) => createConnection(listLinkedUsers(scope, assignees, issue), args, toUserNode),
    comments: (args: OrderedArguments) => {
      const column = args.orderBy ? "updated_at" : "created_at";
      const rows = scope.store.select(comments, `WHERE issue_id = ? ORDER BY ${column}, id`, id);
      return createConnection(applyDirection(rows, args), args, (comment) => toCommentNode(scope, comment, issue));
    },
    milestone: () => {
      const milestone = issue.milestone_id && scope.store.get(milestones, { id: issue.milestone_id });
      return milestone && toMilestoneNode(scope, milestone);
    },
    timelineItems: () => {
      throw createError(422, "This replica has no timelineItems. Use the REST timeline.");
    },
    ...(issue.is_pull_request && getPullFields(scope, issue, getRepository)),
  };
}

// Issue comments, and reactions to issues and to both kinds of comment.
import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { requireFound } from "../errors.ts";
import { getIssue, requireUnlocked, withIssue } from "../issues.ts";
import {
  commentBody,
  commentQuery,
  defineRepositoryOperation,
  type GitHubOperation,
  type Params,
} from "../operation.ts";
import { type Condition, pageQuery, selectPage } from "../paging.ts";
import { serializeComment, serializeReaction } from "../serializers/issues.ts";
import { type Comment, comments, type Issue, issues, REACTIONS, type Reaction, reactions } from "../tables/index.ts";
import { buildRepositoryCondition } from "./issues.ts";
import { getReviewComment } from "./reviews.ts";

const getComment = (scope: RepositoryContext, { id }: Params): [Comment, Issue] =>
  withIssue(scope, scope.store.get(comments, { id }));

function listComments(
  scope: RepositoryContext,
  query: z.output<typeof commentQuery>,
  condition: Condition,
  issue?: Issue,
): unknown[] {
  const rows = selectPage(
    scope.context,
    query,
    comments,
    [condition, query.since && ["updated_at >= ?", query.since]],
    `${query.sort}_at ${query.direction}, id`,
  );
  return rows.map((row) => serializeComment(scope, row, issue ?? withIssue(scope, row)[1]));
}

/** @param getSubject Returns the row that is reacted to, and its issue. */
function defineReactionOperations(
  suffix: string,
  path: `/${string}`,
  subject_type: Reaction["subject_type"],
  getSubject: (scope: RepositoryContext, params: Params) => [{ id: string }, Issue],
): GitHubOperation[] {
  const content = z.enum(REACTIONS);
  const noun = subject_type.replace("_", " ");
  return [
    defineRepositoryOperation(
      `reactions.listFor${suffix}`,
      `GET ${path}/reactions`,
      `Lists the reactions to one ${noun}.`,
      { query: { ...pageQuery, content: content.optional() } },
      (scope, { params, query }) =>
        selectPage(scope.context, query, reactions, [
          ["subject_id = ? AND subject_type = ?", getSubject(scope, params)[0].id, subject_type],
          query.content && ["content = ?", query.content],
        ]).map((row) => serializeReaction(scope, row)),
    ),
    defineRepositoryOperation(
      `reactions.createFor${suffix}`,
      `POST ${path}/reactions`,
      `Reacts to one ${noun}.`,
      { body: z.object({ content }) },
      (scope, { params, body }) => {
        const [subject, issue] = getSubject(scope, params);
        requireUnlocked(scope, issue);
        const row = {
          subject_id: subject.id,
          subject_type,
          issue_id: issue.id,
          user_id: scope.context.userId,
          ...body,
        };
        const existing = scope.store.get(reactions, row);
        if (existing) scope.context.response.status = 200;
        return serializeReaction(scope, existing ?? scope.context.insert(reactions, row));
      },
    ),
    defineRepositoryOperation(
      `reactions.deleteFor${suffix.replace("Review", "")}`,
      `DELETE ${path}/reactions/:reaction_id`,
      `Removes a reaction to one ${noun}.`,
      {},
      (scope, { params }) => {
        const match = { id: params.reaction_id, subject_id: getSubject(scope, params)[0].id, subject_type };
        scope.requireRole("admin", requireFound(scope.store.get(reactions, match)).user_id);
        scope.store.delete(reactions, match);
      },
    ),
  ].flat();
}

export const commentOperations = [
  defineRepositoryOperation(
    "issues.listCommentsForRepo",
    "GET /issues/comments",
    "Lists a repository's issue comments.",
    { query: commentQuery.shape },
    (scope, { query }) => listComments(scope, query, buildRepositoryCondition(scope)),
  ),
  defineRepositoryOperation(
    "issues.getComment",
    "GET /issues/comments/:id",
    "Gets an issue comment.",
    {},
    (scope, { params }) => serializeComment(scope, ...getComment(scope, params)),
  ),
  defineRepositoryOperation(
    "issues.updateComment",
    "PATCH /issues/comments/:id",
    "Edits an issue comment.",
    { body: commentBody },
    (scope, { params, body }) => {
      const [comment, issue] = getComment(scope, params);
      scope.requireRole("write", comment.user_id);
      return serializeComment(scope, scope.context.update(comments, comment, body), issue);
    },
  ),
  defineRepositoryOperation(
    "issues.deleteComment",
    "DELETE /issues/comments/:id",
    "Deletes an issue comment.",
    {},
    (scope, { params }) => {
      const [{ id, user_id }, issue] = getComment(scope, params);
      scope.requireRole("write", user_id);
      scope.store.delete(comments, { id });
      scope.store.delete(reactions, { subject_id: id, subject_type: "issue_comment" });
      scope.context.update(issues, issue, { comments_count: issue.comments_count - 1 });
    },
  ),
  defineRepositoryOperation(
    "issues.listComments",
    "GET /issues/:number/comments",
    "Lists the comments on an issue or a pull request.",
    { query: commentQuery.shape },
    (scope, { params, query }) => {
      const issue = getIssue(scope, params.number);
      return listComments(scope, query, ["issue_id = ?", issue.id], issue);
    },
  ),
  defineRepositoryOperation(
    "issues.createComment",
    "POST /issues/:number/comments",
    "Comments on an issue or a pull request.",
    { body: commentBody },
    (scope, { params, body }) => {
      const { context } = scope;
      const issue = getIssue(scope, params.number);
      requireUnlocked(scope, issue);
      context.update(issues, issue, { comments_count: issue.comments_count + 1 });
      return serializeComment(
        scope,
        context.insert(comments, { ...body, issue_id: issue.id, user_id: context.userId }),
        issue,
      );
    },
  ),
  defineReactionOperations("IssueComment", "/issues/comments/:id", "issue_comment", getComment),
  defineReactionOperations("PullRequestReviewComment", "/pulls/comments/:id", "review_comment", getReviewComment),
  defineReactionOperations("Issue", "/issues/:number", "issue", (scope, { number }) => {
    const issue = getIssue(scope, number);
    return [issue, issue];
  }),
].flat();

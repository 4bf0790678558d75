// Reviews and review comments.
import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createError, createValidationError, requireFound } from "../errors.ts";
import { anchorComment, commentPosition } from "../git/anchors.ts";
import { recordEvent, requireUnlocked, withIssue } from "../issues.ts";
import {
  bodyText,
  commentBody,
  commentQuery,
  defineRepositoryOperation,
  nonBlankText,
  type Params,
} from "../operation.ts";
import { type Condition, pageQuery, selectPage, slicePage } from "../paging.ts";
import { comparePull, getPull, listReviews } from "../pulls.ts";
import type { Json } from "../serializers/accounts.ts";
import { serializeReview, serializeReviewComment } from "../serializers/pulls.ts";
import {
  type Issue,
  issues,
  type Review,
  type ReviewComment,
  reactions,
  reviewComments,
  reviewers,
  reviews,
} from "../tables/index.ts";
import { buildRepositoryCondition } from "./issues.ts";

const STATES_BY_EVENT = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" } as const;
const submission = z.object({ event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]), body: bodyText.optional() });
const draftComment = commentPosition.extend(commentBody.shape);

function getReview(scope: RepositoryContext, { number, id }: Params): [Review, Issue] {
  const pull = getPull(scope, number);
  return [requireFound(listReviews(scope, pull).find((review) => review.id === id)), pull];
}

/** Hides the comments of other users' pending reviews. */
const buildVisibilityCondition = ({ context }: RepositoryContext): [string, string] => [
  "user_id = ? OR (SELECT state FROM github_github_pull_request_reviews WHERE id = t.review_id) != 'PENDING'",
  context.userId,
];

export function getReviewComment(scope: RepositoryContext, { id }: { id: string }): [ReviewComment, Issue] {
  const [condition, userId] = buildVisibilityCondition(scope);
  return withIssue(scope, scope.store.select(reviewComments, `WHERE id = ? AND (${condition})`, id, userId)[0]);
}

function listComments(scope: RepositoryContext, query: z.output<typeof commentQuery>, condition: Condition): Json[] {
  const conditions: Condition[] = [
    condition,
    buildVisibilityCondition(scope),
    query.since && ["updated_at >= ?", query.since],
  ];
  return selectPage(scope.context, query, reviewComments, conditions, `${query.sort}_at ${query.direction}, id`).map(
    (row) => serializeReviewComment(scope, ...withIssue(scope, row)),
  );
}

function createReview(scope: RepositoryContext, pull: Issue, fields: Partial<Review>): Review {
  const { context } = scope;
  requireUnlocked(scope, pull);
  if (fields.commit_id && fields.commit_id !== pull.head_sha && !scope.git.findCommit(fields.commit_id))
    throw createValidationError("PullRequestReview", "commit_id", "invalid");
  return context.insert(reviews, {
    issue_id: pull.id,
    user_id: context.userId,
    state: "PENDING",
    ...fields,
    commit_id: fields.commit_id ?? pull.head_sha,
  });
}

/** A comment outside a review belongs to a review of its own, as on GitHub. */
function createSingleComment(
  scope: RepositoryContext,
  pull: Issue,
  fields: Omit<typeof reviewComments.$inferInsert, "id" | "issue_id" | "review_id" | "user_id">,
): Json {
  const review = createReview(scope, pull, {
    state: "COMMENTED",
    commit_id: fields.commit_id,
    submitted_at: scope.context.timestamp,
  });
  return serializeReviewComment(
    scope,
    scope.context.insert(reviewComments, { ...fields, ...getReviewColumns(review) }),
    pull,
  );
}

const getReviewColumns = ({
  id,
  issue_id,
  user_id,
  commit_id,
}: Review): Pick<ReviewComment, "review_id" | "issue_id" | "user_id" | "commit_id"> => ({
  review_id: id,
  issue_id,
  user_id,
  commit_id,
});

function createReply(scope: RepositoryContext, pull: Issue, id: string, body: string): Json {
  const [{ created_at: _, updated_at: __, ...parent }] = getReviewComment(scope, { id });
  if (parent.issue_id !== pull.id) throw createError(404, "Not Found");
  return createSingleComment(scope, pull, { ...parent, body, in_reply_to_id: parent.in_reply_to_id ?? parent.id });
}

function submitReview(
  { context, store }: RepositoryContext,
  review: Review,
  pull: Issue,
  { event, body = review.body }: z.output<typeof submission>,
): void {
  if (review.state !== "PENDING") throw createError(422, "Can not submit a review that is not pending");
  if (event !== "COMMENT" && pull.user_id === context.userId)
    throw createError(422, `Can not ${event === "APPROVE" ? "approve" : "request changes on"} your own pull request`);
  if (
    event !== "APPROVE" &&
    body.trim() === "" &&
    !store.get(reviewComments, { issue_id: pull.id, review_id: review.id })
  )
    throw createValidationError("PullRequestReview", "body", "missing_field");
  context.update(reviews, review, { state: STATES_BY_EVENT[event], body, submitted_at: context.timestamp });
  context.update(issues, pull, { updated_at: context.timestamp });
  store.delete(reviewers, { issue_id: pull.id, user_id: context.userId });
}

function deleteComment({ store }: RepositoryContext, { id, issue_id }: ReviewComment): void {
  store.delete(reviewComments, { id });
  store.delete(reactions, { subject_id: id, subject_type: "review_comment" });
  // The first reply becomes the start of the thread.
  const [firstReply] = store.all(reviewComments, { issue_id, in_reply_to_id: id });
  if (!firstReply) return;
  store.update(reviewComments, { issue_id, in_reply_to_id: id }, { in_reply_to_id: firstReply.id });
  store.update(reviewComments, { id: firstReply.id }, { in_reply_to_id: null });
}

export const reviewOperations = [
  defineRepositoryOperation(
    "pulls.listReviewCommentsForRepo",
    "GET /pulls/comments",
    "Lists a repository's review comments.",
    { query: commentQuery.shape },
    (scope, { query }) => listComments(scope, query, buildRepositoryCondition(scope)),
  ),
  defineRepositoryOperation(
    "pulls.getReviewComment",
    "GET /pulls/comments/:id",
    "Gets a review comment.",
    {},
    (scope, { params }) => serializeReviewComment(scope, ...getReviewComment(scope, params)),
  ),
  defineRepositoryOperation(
    "pulls.updateReviewComment",
    "PATCH /pulls/comments/:id",
    "Edits a review comment.",
    { body: commentBody },
    (scope, { params, body }) => {
      const [comment, pull] = getReviewComment(scope, params);
      scope.requireRole("write", comment.user_id);
      return serializeReviewComment(scope, scope.context.update(reviewComments, comment, body), pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.deleteReviewComment",
    "DELETE /pulls/comments/:id",
    "Deletes a review comment.",
    {},
    (scope, { params }) => {
      const [comment] = getReviewComment(scope, params);
      scope.requireRole("write", comment.user_id);
      deleteComment(scope, comment);
      const { review_id, issue_id } = comment;
      if (!scope.store.get(reviewComments, { issue_id, review_id }))
        scope.store.delete(reviews, { id: review_id, state: "COMMENTED", body: "" });
    },
  ),
  defineRepositoryOperation(
    "pulls.listReviewComments",
    "GET /pulls/:number/comments",
    "Lists a pull request's review comments.",
    { query: commentQuery.shape },
    (scope, { params, query }) => listComments(scope, query, ["issue_id = ?", getPull(scope, params.number).id]),
  ),
  defineRepositoryOperation(
    "pulls.createReviewComment",
    "POST /pulls/:number/comments",
    "Comments on a line of a pull request's diff.",
    {
      body: draftComment
        .partial({ path: true })
        .extend({ commit_id: z.string().optional(), in_reply_to: z.int().optional() }),
    },
    (scope, { params, body: { body, commit_id, in_reply_to, path, ...position } }) => {
      const pull = getPull(scope, params.number);
      if (in_reply_to !== undefined) return createReply(scope, pull, String(in_reply_to), body);
      if (!commit_id || !path)
        throw createValidationError("PullRequestReviewComment", path ? "commit_id" : "path", "missing_field");
      return createSingleComment(scope, pull, {
        body,
        commit_id,
        ...anchorComment(comparePull(scope, pull).files, { path, ...position }),
      });
    },
  ),
  defineRepositoryOperation(
    "pulls.createReplyForReviewComment",
    "POST /pulls/:number/comments/:id/replies",
    "Replies to a review comment.",
    { body: commentBody },
    (scope, { params, body }) => createReply(scope, getPull(scope, params.number), params.id, body.body),
  ),
  defineRepositoryOperation(
    "pulls.listReviews",
    "GET /pulls/:number/reviews",
    "Lists a pull request's reviews.",
    { query: pageQuery },
    (scope, { params, query }) => {
      const pull = getPull(scope, params.number);
      return slicePage(scope.context, query, listReviews(scope, pull)).map((review) =>
        serializeReview(scope, review, pull),
      );
    },
  ),
  defineRepositoryOperation(
    "pulls.createReview",
    "POST /pulls/:number/reviews",
    "Reviews a pull request. Without `event`, the review is pending.",
    {
      status: 200,
      body: submission
        .partial()
        .extend({ commit_id: z.string().optional(), comments: z.array(draftComment).max(100).default([]) }),
    },
    (scope, { params, body: { event, body, commit_id, comments } }) => {
      const pull = getPull(scope, params.number);
      if (listReviews(scope, pull).some(({ state }) => state === "PENDING"))
        throw createError(422, "User can only have one pending review per pull request");
      const review = createReview(scope, pull, { body, commit_id });
      const files = comments.length > 0 ? comparePull(scope, pull).files : [];
      for (const comment of comments)
        scope.context.insert(reviewComments, {
          body: comment.body,
          ...anchorComment(files, comment),
          ...getReviewColumns(review),
        });
      if (event) submitReview(scope, review, pull, { event });
      return serializeReview(scope, review, pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.getReview",
    "GET /pulls/:number/reviews/:id",
    "Gets a review.",
    {},
    (scope, { params }) => serializeReview(scope, ...getReview(scope, params)),
  ),
  defineRepositoryOperation(
    "pulls.updateReview",
    "PUT /pulls/:number/reviews/:id",
    "Edits a review's summary.",
    { body: commentBody },
    (scope, { params, body }) => {
      const [review, pull] = getReview(scope, params);
      scope.requireRole("write", review.user_id);
      return serializeReview(scope, scope.context.update(reviews, review, body), pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.deletePendingReview",
    "DELETE /pulls/:number/reviews/:id",
    "Deletes a pending review.",
    {},
    (scope, { params }) => {
      const [review, pull] = getReview(scope, params);
      if (review.state !== "PENDING") throw createError(422, "Can not delete a non-pending pull request review");
      for (const comment of scope.store.all(reviewComments, { issue_id: pull.id, review_id: review.id }))
        deleteComment(scope, comment);
      scope.store.delete(reviews, { id: review.id });
      return serializeReview(scope, review, pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.submitReview",
    "POST /pulls/:number/reviews/:id/events",
    "Submits a pending review.",
    { status: 200, body: submission },
    (scope, { params, body }) => {
      const [review, pull] = getReview(scope, params);
      submitReview(scope, review, pull, body);
      return serializeReview(scope, review, pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.dismissReview",
    "PUT /pulls/:number/reviews/:id/dismissals",
    "Dismisses a review.",
    { role: "write", body: z.object({ message: nonBlankText }) },
    (scope, { params, body }) => {
      const [review, pull] = getReview(scope, params);
      const state = review.state.toLowerCase();
      if (state !== "approved" && state !== "changes_requested")
        throw createError(422, `Can not dismiss a ${state} pull request review`);
      recordEvent(scope, pull, "review_dismissed", {
        dismissed_review: { state, review_id: Number(review.id), dismissal_message: body.message },
      });
      return serializeReview(scope, scope.context.update(reviews, review, { state: "DISMISSED" }), pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.listCommentsForReview",
    "GET /pulls/:number/reviews/:id/comments",
    "Lists a review's comments.",
    { query: commentQuery.shape },
    (scope, { params, query }) => {
      const [review, pull] = getReview(scope, params);
      return listComments(scope, query, ["issue_id = ? AND review_id = ?", pull.id, review.id]);
    },
  ),
].flat();

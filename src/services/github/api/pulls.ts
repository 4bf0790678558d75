import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createError, requireFound } from "../errors.ts";
import { setBranch, writeMerge } from "../git/branches.ts";
import { formatDiff } from "../git/diff.ts";
import { toBranchName } from "../git/repository.ts";
import { editIssue, findCollaborator, listLinkedUsers, recordEvent, setLinkedUsers } from "../issues.ts";
import { bodyText, defineRepositoryOperation, direction, stateFilter } from "../operation.ts";
import { pageQuery, selectPage, slicePage } from "../paging.ts";
import { comparePull, getHeadSha, getPull, mergePull, parseHead, resolveBranches } from "../pulls.ts";
import { serializeRepository, serializeUser } from "../serializers/accounts.ts";
import { serializeCommit, serializeFileDiff } from "../serializers/git.ts";
import { serializePull, serializePullSummary } from "../serializers/pulls.ts";
import { issues, reviewers } from "../tables/index.ts";
import { loginList, title } from "./issues.ts";

const branch = z.string().min(1).max(300);
const pullFields = z.object({
  title,
  body: bodyText.nullish(),
  base: branch.transform(toBranchName),
  maintainer_can_modify: z.boolean().optional(),
});
const reviewRequest = z.object({
  reviewers: loginList.default([]),
  team_reviewers: z.array(z.string()).max(0, "This replica has no teams").optional(),
});
const mergeBody = z.object({
  commit_title: bodyText.nullish(),
  commit_message: bodyText.nullish(),
  sha: z.string().nullish(),
  merge_method: z.enum(["merge", "squash", "rebase"]).default("merge"),
});
const SORT_COLUMNS = {
  created: "created_at",
  updated: "updated_at",
  popularity: "comments_count",
  "long-running": "created_at",
};

export const acceptsDiff = ({ context }: RepositoryContext): boolean =>
  /[.+](diff|patch)\b/.test(context.request.headers.get("accept") ?? "");

export const pullOperations = [
  defineRepositoryOperation(
    "pulls.list",
    "GET /pulls",
    "Lists a repository's pull requests.",
    {
      query: {
        ...pageQuery,
        state: stateFilter,
        head: branch.optional(),
        base: branch.optional(),
        sort: z.enum(["created", "updated", "popularity", "long-running"]).default("created"),
        direction: direction.optional(),
      },
    },
    (scope, { query }) => {
      const order = query.direction ?? (query.sort === "created" ? "desc" : "asc");
      const repo = serializeRepository(scope);
      return selectPage(
        scope.context,
        query,
        issues,
        [
          ["repository_id = ? AND is_pull_request", scope.repository.id],
          query.state !== "all" && ["state = ?", query.state],
          query.head && ["head_ref = ?", parseHead(scope, query.head)],
          query.base && ["base_ref = ?", query.base],
        ],
        `${SORT_COLUMNS[query.sort]} ${order}, number ${order}`,
      ).map((pull) => serializePullSummary(scope, pull, repo));
    },
  ),
  defineRepositoryOperation(
    "pulls.create",
    "POST /pulls",
    "Opens a pull request.",
    {
      body: pullFields.extend({ head: branch, draft: z.boolean().default(false) }),
      unsupported: ["issue", "head_repo"],
    },
    (scope, { body }) => {
      const { context, key } = scope;
      return serializePull(
        scope,
        context.insert(issues, {
          ...key,
          ...resolveBranches(scope, parseHead(scope, body.head), body.base),
          number: scope.allocateNumber(issues),
          title: body.title,
          body: body.body || null,
          user_id: context.userId,
          is_pull_request: true,
          draft: body.draft,
          merged: false,
        }),
      );
    },
  ),
  defineRepositoryOperation(
    "pulls.get",
    "GET /pulls/:number",
    "Gets a pull request, or its diff with `Accept: application/vnd.github.diff`.",
    {},
    (scope, { params }) => {
      const pull = getPull(scope, params.number);
      return acceptsDiff(scope) ? formatDiff(comparePull(scope, pull).files) : serializePull(scope, pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.update",
    "PATCH /pulls/:number",
    "Edits, closes or reopens a pull request.",
    { body: pullFields.extend({ state: z.enum(["open", "closed"]) }).partial() },
    (scope, { params, body }) => {
      const pull = editIssue(scope, getPull(scope, params.number), body);
      if (body.base && body.base !== pull.base_ref) {
        scope.requireRole("write", pull.user_id);
        if (pull.state !== "open") throw createError(422, "Cannot change the base branch of a closed pull request.");
        const { base_ref, base_sha } = resolveBranches(scope, pull.head_ref ?? "", body.base);
        scope.context.update(issues, pull, { base_ref, base_sha });
        recordEvent(scope, pull, "base_ref_changed");
      }
      return serializePull(scope, pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.listCommits",
    "GET /pulls/:number/commits",
    "Lists a pull request's commits.",
    { query: pageQuery },
    (scope, { params, query }) =>
      slicePage(scope.context, query, comparePull(scope, getPull(scope, params.number)).commits).map((commit) =>
        serializeCommit(scope, commit),
      ),
  ),
  defineRepositoryOperation(
    "pulls.listFiles",
    "GET /pulls/:number/files",
    "Lists the files that a pull request changes, with patches.",
    { query: pageQuery },
    (scope, { params, query }) => {
      const pull = getPull(scope, params.number);
      return slicePage(scope.context, query, comparePull(scope, pull).files).map((diff) =>
        serializeFileDiff(scope, diff, getHeadSha(pull)),
      );
    },
  ),
  defineRepositoryOperation(
    "pulls.checkIfMerged",
    "GET /pulls/:number/merge",
    "Returns 204 if a pull request is merged.",
    {},
    (scope, { params }) => {
      if (!getPull(scope, params.number).merged) throw createError(404, "Not Found");
    },
  ),
  defineRepositoryOperation(
    "pulls.merge",
    "PUT /pulls/:number/merge",
    "Merges a pull request.",
    { role: "write", body: mergeBody.nullable() },
    (scope, { params, body }) => ({
      sha: mergePull(scope, getPull(scope, params.number), body ?? { merge_method: "merge" }),
      merged: true,
      message: "Pull Request successfully merged",
    }),
  ),
  defineRepositoryOperation(
    "pulls.updateBranch",
    "PUT /pulls/:number/update-branch",
    "Merges the base branch into the head branch.",
    { role: "write", status: 202, body: z.object({ expected_head_sha: z.string().optional() }) },
    (scope, { params, body }) => {
      const pull = getPull(scope, params.number);
      const [base, head] = [
        requireFound(scope.git.findBranchHead(pull.base_ref)),
        requireFound(scope.git.findBranchHead(pull.head_ref)),
      ];
      if ((body.expected_head_sha ?? head.sha) !== head.sha)
        throw createError(422, "expected head sha didn’t match current head ref.");
      if (scope.git.compare(head, base).commits.length === 0)
        throw createError(422, "There are no new commits on the base branch.");
      const commit = writeMerge(scope, head, base, "merge", `Merge branch '${pull.base_ref}' into ${pull.head_ref}`);
      if (!commit) throw createError(422, "merge conflict between base and head");
      setBranch(scope, pull.head_ref as string, commit);
      return { message: "Updating pull request branch.", url: `${scope.htmlUrl}/pull/${pull.number}` };
    },
  ),
  defineRepositoryOperation(
    "pulls.listRequestedReviewers",
    "GET /pulls/:number/requested_reviewers",
    "Lists the users whose review is requested.",
    {},
    (scope, { params }) => ({
      users: listLinkedUsers(scope, reviewers, getPull(scope, params.number)).map((user) =>
        serializeUser(scope.context, user),
      ),
      teams: [],
    }),
  ),
  defineRepositoryOperation(
    "pulls.requestReviewers",
    "POST /pulls/:number/requested_reviewers",
    "Requests reviews.",
    { role: "triage", body: reviewRequest },
    (scope, { params, body }) => {
      const pull = getPull(scope, params.number);
      const users = body.reviewers.map((login) => {
        const user = findCollaborator(scope, login);
        if (!user)
          throw createError(
            422,
            `Reviews may only be requested from collaborators. One or more of the users or teams you specified is not a collaborator of the ${scope.repository.full_name} repository.`,
          );
        if (user.id === pull.user_id) throw createError(422, "Review cannot be requested from pull request author.");
        return user;
      });
      setLinkedUsers(scope, reviewers, pull, [...listLinkedUsers(scope, reviewers, pull), ...users]);
      return serializePull(scope, pull);
    },
  ),
  defineRepositoryOperation(
    "pulls.removeRequestedReviewers",
    "DELETE /pulls/:number/requested_reviewers",
    "Withdraws review requests.",
    { role: "triage", body: reviewRequest },
    (scope, { params, body }) => {
      const pull = getPull(scope, params.number);
      const removedIds = body.reviewers.map((login) => scope.context.findUser(login)?.id);
      setLinkedUsers(
        scope,
        reviewers,
        pull,
        listLinkedUsers(scope, reviewers, pull).filter(({ id }) => !removedIds.includes(id)),
      );
      return serializePull(scope, pull);
    },
  ),
].flat();

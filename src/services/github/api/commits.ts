// Branches, history, comparisons and commit statuses.
import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createError, requireFound } from "../errors.ts";
import { getCommit, setBranch, writeMerge } from "../git/branches.ts";
import { diffCommits, formatDiff } from "../git/diff.ts";
import { toBranchName } from "../git/repository.ts";
import { bodyText, defineRepositoryOperation, timeInput } from "../operation.ts";
import { pageQuery, selectPage, slicePage } from "../paging.ts";
import { combineStatuses, listLatestStatuses, parseHead } from "../pulls.ts";
import { type Json, serializeRepository } from "../serializers/accounts.ts";
import {
  encodePath,
  encodeRefId,
  serializeCommit,
  serializeFileDiff,
  serializeStatus,
  sumChanges,
} from "../serializers/git.ts";
import { branches, issues, type Signature, statuses, tags } from "../tables/index.ts";
import { acceptsDiff } from "./pulls.ts";

const optionalText = z.string().optional();

const serializeBranch = ({ url }: RepositoryContext, name: string, sha: string): Json => ({
  name,
  commit: { sha, url: `${url}/commits/${sha}` },
  protected: false,
  protection: { enabled: false, required_status_checks: { enforcement_level: "off", contexts: [], checks: [] } },
  protection_url: `${url}/branches/${encodePath(name)}/protection`,
});

/** Also accepts the head of a pull request that a seed gives no Git data. */
const resolveSha = (scope: RepositoryContext, ref: string): string =>
  scope.git.resolve(ref)?.sha ??
  scope.store.get(issues, { ...scope.key, head_sha: ref })?.head_sha ??
  getCommit(scope, ref).sha;

const statusFields = z.object({
  state: z.enum(["error", "failure", "pending", "success"]),
  context: z.string().min(1).max(255).optional(),
  description: z.string().max(140).nullish(),
  target_url: z.url().max(2000).nullish(),
});

export const commitOperations = [
  defineRepositoryOperation(
    "repos.listBranches",
    "GET /branches",
    "Lists branches.",
    { query: { ...pageQuery, protected: z.boolean().optional() } },
    (scope, { query }) =>
      selectPage(
        scope.context,
        query,
        branches,
        [["repository_id = ?", scope.repository.id], query.protected && ["FALSE"]],
        "name",
      ).map(({ name, sha }) => serializeBranch(scope, name, sha)),
  ),
  defineRepositoryOperation(
    "repos.getBranch",
    "GET /branches/:name{.+}",
    "Gets a branch.",
    {},
    (scope, { params: { name } }) => {
      const head = requireFound(scope.git.findBranchHead(name), "Branch not found");
      const _links = {
        self: `${scope.url}/branches/${encodePath(name)}`,
        html: `${scope.htmlUrl}/tree/${encodePath(name)}`,
      };
      return { ...serializeBranch(scope, name, head.sha), commit: serializeCommit(scope, head), _links };
    },
  ),
  defineRepositoryOperation("repos.listTags", "GET /tags", "Lists tags.", { query: pageQuery }, (scope, { query }) =>
    selectPage(scope.context, query, tags, [["repository_id = ?", scope.repository.id]], "name DESC").map(
      ({ name, sha }) => ({
        name,
        commit: { sha, url: `${scope.url}/commits/${sha}` },
        node_id: encodeRefId(scope, `refs/tags/${name}`),
        zipball_url: `${scope.url}/zipball/${encodePath(name)}`,
        tarball_url: `${scope.url}/tarball/${encodePath(name)}`,
      }),
    ),
  ),
  defineRepositoryOperation(
    "repos.merge",
    "POST /merges",
    "Merges a branch or a commit into a branch.",
    {
      role: "write",
      body: z.object({
        base: z.string().transform(toBranchName),
        head: z.string(),
        commit_message: bodyText.optional(),
      }),
    },
    (scope, { body }) => {
      const base = requireFound(scope.git.findBranchHead(body.base), "Base does not exist");
      const head = requireFound(scope.git.resolve(body.head), "Head does not exist");
      if (scope.git.compare(base, head).commits.length === 0) return undefined;
      const commit = writeMerge(
        scope,
        base,
        head,
        "merge",
        body.commit_message || `Merge ${body.head} into ${body.base}`,
      );
      if (!commit) throw createError(409, "Merge conflict");
      setBranch(scope, body.base, commit);
      return serializeCommit(scope, commit);
    },
  ),
  defineRepositoryOperation(
    "repos.listCommits",
    "GET /commits",
    "Lists the history of a branch, newest first.",
    {
      query: {
        ...pageQuery,
        sha: optionalText,
        path: optionalText,
        author: optionalText,
        committer: optionalText,
        since: timeInput.optional(),
        until: timeInput.optional(),
      },
    },
    (scope, { query }) => {
      const { git, context } = scope;
      const { path, since = "", until = "9999" } = query;
      if (!scope.store.get(branches, scope.key)) throw createError(409, "Git Repository is empty.");
      const createMatcher = (account?: string): ((signature: Signature) => boolean) => {
        const expected = account && (context.findUser(account)?.email ?? account);
        return ({ email }) => !expected || email === expected;
      };
      const [matchesAuthor, matchesCommitter] = [createMatcher(query.author), createMatcher(query.committer)];
      const findPathSha = (sha: string): string | undefined =>
        git.findEntry(requireFound(git.findCommit(sha)), path ?? "")?.sha;
      const history = git.listHistory(getCommit(scope, query.sha)).filter(({ sha, parents, author, committer }) => {
        const time = committer.date.slice(0, -1);
        const changesPath =
          !path || !(parents.length > 0 ? parents.map(findPathSha) : [undefined]).includes(findPathSha(sha));
        return time >= since && time <= until && matchesAuthor(author) && matchesCommitter(committer) && changesPath;
      });
      return slicePage(context, query, history).map((commit) => serializeCommit(scope, commit));
    },
  ),
  defineRepositoryOperation(
    "repos.getCombinedStatusForRef",
    "GET /commits/:ref{.+}/status",
    "Gets the latest status of each context, and their combined state.",
    {},
    (scope, { params }) => {
      const sha = resolveSha(scope, params.ref);
      const rows = listLatestStatuses(scope, sha);
      const commit_url = `${scope.url}/commits/${sha}`;
      return {
        state: combineStatuses(rows),
        statuses: rows.map((row) => serializeStatus(scope, row)),
        sha,
        total_count: rows.length,
        repository: serializeRepository(scope),
        commit_url,
        url: `${commit_url}/status`,
      };
    },
  ),
  (["GET /commits/:ref{.+}/statuses", "GET /statuses/:ref{.+}"] as const).flatMap((route) =>
    defineRepositoryOperation(
      "repos.listCommitStatusesForRef",
      route,
      "Lists a commit's statuses, newest first.",
      { query: pageQuery },
      (scope, { params, query }) =>
        selectPage(
          scope.context,
          query,
          statuses,
          [["sha = ? AND repository_id = ?", resolveSha(scope, params.ref), scope.repository.id]],
          "created_at DESC, id DESC",
        ).map((row) => serializeStatus(scope, row)),
    ),
  ),
  defineRepositoryOperation(
    "repos.createCommitStatus",
    "POST /statuses/:ref",
    "Sets a commit's status in one context.",
    { role: "write", body: statusFields },
    (scope, { params, body }) =>
      serializeStatus(
        scope,
        scope.context.insert(statuses, {
          ...scope.key,
          ...body,
          sha: resolveSha(scope, params.ref),
          user_id: scope.context.userId,
        }),
      ),
  ),
  defineRepositoryOperation(
    "repos.getCommit",
    "GET /commits/:ref{.+}",
    "Gets a commit with its patches.",
    { query: pageQuery },
    (scope, { params, query }) => {
      const commit = getCommit(scope, params.ref);
      const files = diffCommits(scope.git, scope.git.findCommit(commit.parents[0]), commit);
      if (acceptsDiff(scope)) return formatDiff(files);
      const stats = sumChanges(files);
      const page = query.page || query.per_page ? slicePage(scope.context, query, files) : files;
      return {
        ...serializeCommit(scope, commit),
        stats: { total: stats.additions + stats.deletions, ...stats },
        files: page.map((diff) => serializeFileDiff(scope, diff, commit.sha)),
      };
    },
  ),
  defineRepositoryOperation(
    "repos.compareCommits",
    "GET /compare/:ref{.+}",
    "Compares two commits. `ref` is `BASE...HEAD`.",
    { query: pageQuery },
    (scope, { params, query }) => {
      const { git } = scope;
      const refs = params.ref.includes("...") ? params.ref.split("...", 2) : ["HEAD", params.ref];
      const [base, head] = [
        getCommit(scope, parseHead(scope, refs[0] ?? "")),
        getCommit(scope, parseHead(scope, refs[1] ?? "")),
      ];
      const { mergeBase, commits } = git.compare(base, head);
      const files = diffCommits(
        git,
        requireFound(mergeBase, `No common ancestor between ${refs.join(" and ")}.`),
        head,
      );
      if (acceptsDiff(scope)) return formatDiff(files);
      const [ahead_by, behind_by] = [commits.length, git.compare(head, base).commits.length];
      const path = `/compare/${encodePath(params.ref)}`;
      const html_url = scope.htmlUrl + path;
      return {
        url: scope.url + path,
        html_url,
        permalink_url: html_url,
        diff_url: `${html_url}.diff`,
        patch_url: `${html_url}.patch`,
        base_commit: serializeCommit(scope, base),
        merge_base_commit: serializeCommit(scope, mergeBase ?? base),
        status: ahead_by ? (behind_by ? "diverged" : "ahead") : behind_by ? "behind" : "identical",
        ahead_by,
        behind_by,
        total_commits: ahead_by,
        commits: (query.page || query.per_page ? slicePage(scope.context, query, commits) : commits.slice(-250)).map(
          (commit) => serializeCommit(scope, commit),
        ),
        files: files.map((diff) => serializeFileDiff(scope, diff, head.sha)),
      };
    },
  ),
].flat();

// The rules of pull requests.
import { Buffer } from "node:buffer";
import type { RepositoryContext } from "./context.ts";
import { createError, createValidationError, requireFound } from "./errors.ts";
import { deleteBranch, type MergeMethod, setBranch, writeMerge } from "./git/branches.ts";
import { diffCommits, type FileDiff, mergeFiles } from "./git/diff.ts";
import { hashObject } from "./git/objects.ts";
import { toBranchName } from "./git/repository.ts";
import { closeReferencedIssues, getIssue, recordEvent, setState } from "./issues.ts";
import { type Commit, type Issue, issues, type Review, reviews, type Status, statuses } from "./tables/index.ts";

export function getPull(scope: RepositoryContext, number: string): Issue {
  const issue = getIssue(scope, number);
  return requireFound(issue.is_pull_request ? issue : undefined);
}

/** Both are undefined for a pull request that a seed gives no Git data. */
function getEndpoints({ git }: RepositoryContext, pull: Issue): [base?: Commit, head?: Commit] {
  return [
    (pull.state === "open" && git.findBranchHead(pull.base_ref)) || git.findCommit(pull.base_sha),
    git.findCommit(pull.head_sha),
  ];
}

export function comparePull(scope: RepositoryContext, pull: Issue): { commits: Commit[]; files: FileDiff[] } {
  const [base, head] = getEndpoints(scope, pull);
  if (!base || !head) return { commits: [], files: [] };
  const { mergeBase, commits } = scope.git.compare(base, head);
  return { commits, files: diffCommits(scope.git, mergeBase, head) };
}

/** Returns GitHub's `mergeable_state`. */
export function getMergeState(
  scope: RepositoryContext,
  pull: Issue,
): "unknown" | "dirty" | "draft" | "unstable" | "clean" {
  if (pull.state !== "open") return "unknown";
  const [base, head] = getEndpoints(scope, pull);
  if (base && head && !mergeFiles(scope.git, scope.git.compare(base, head).mergeBase, base, head, () => ""))
    return "dirty";
  if (pull.draft) return "draft";
  return listLatestStatuses(scope, pull.head_sha ?? "").some(({ state }) => state !== "success") ? "unstable" : "clean";
}

/** Returns the latest status of each context. */
export function listLatestStatuses({ store, repository }: RepositoryContext, sha: string): Status[] {
  const rows = store.select(
    statuses,
    "WHERE sha = ? AND repository_id = ? ORDER BY created_at, id",
    sha,
    repository.id,
  );
  return [...new Map(rows.map((row) => [row.context.toLowerCase(), row])).values()];
}

export function combineStatuses(rows: Status[]): "failure" | "pending" | "success" {
  if (rows.some(({ state }) => state === "error" || state === "failure")) return "failure";
  return rows.length === 0 || rows.some(({ state }) => state === "pending") ? "pending" : "success";
}

/** A pending review is visible only to its author. */
export const listReviews = ({ store, context }: RepositoryContext, pull: Issue): Review[] =>
  store.select(
    reviews,
    "WHERE issue_id = ? AND (state != 'PENDING' OR user_id = ?) ORDER BY id",
    pull.id,
    context.userId,
  );

/** @param verdicts The reviews of one pull request, oldest first. Each reviewer's latest verdict counts. */
export function getReviewDecision(
  verdicts: Pick<Review, "user_id" | "state">[],
): "CHANGES_REQUESTED" | "APPROVED" | undefined {
  const states = [
    ...new Map(
      verdicts
        .filter(({ state }) => state !== "PENDING" && state !== "COMMENTED")
        .map((row) => [row.user_id, row.state]),
    ).values(),
  ];
  return (["CHANGES_REQUESTED", "APPROVED"] as const).find((state) => states.includes(state));
}

/** Removes this repository's owner from `owner:branch`. */
export function parseHead({ owner }: RepositoryContext, head: string): string {
  return toBranchName(
    head.toLowerCase().startsWith(`${owner.login.toLowerCase()}:`) ? head.slice(owner.login.length + 1) : head,
  );
}

/** Validates the branches of a new or retargeted pull request, and returns its columns for them. */
export function resolveBranches(
  scope: RepositoryContext,
  head_ref: string,
  base_ref: string,
): Pick<Issue, "head_ref" | "base_ref" | "head_sha" | "base_sha"> {
  const { git, store, key, repository, owner } = scope;
  const [head, base] = [git.findBranchHead(head_ref), git.findBranchHead(base_ref)];
  if (repository.requires_branches && !base)
    throw createValidationError("PullRequest", "base", "invalid", `Proposed base branch '${base_ref}' was not found`);
  if (repository.requires_branches && !head) throw createValidationError("PullRequest", "head", "invalid");
  const createRuleError = (message: string): Error =>
    createValidationError("PullRequest", undefined, "custom", message);
  const comparison = base && head && git.compare(base, head);
  if (head_ref === base_ref || comparison?.commits.length === 0)
    throw createRuleError(`No commits between ${base_ref} and ${head_ref}`);
  if (comparison && !comparison.mergeBase)
    throw createRuleError(`The ${head_ref} branch has no history in common with ${base_ref}`);
  if (store.get(issues, { ...key, head_ref, base_ref, state: "open" }))
    throw createRuleError(`A pull request already exists for ${owner.login}:${head_ref}.`);
  return { head_ref, base_ref, head_sha: head?.sha ?? null, base_sha: base?.sha ?? null };
}

export interface MergeOptions {
  merge_method: MergeMethod;
  commit_title?: string | null;
  commit_message?: string | null;
  /** The SHA that the head must have. */
  sha?: string | null;
}

/** Returns the SHA of the merge commit. */
export function mergePull(
  scope: RepositoryContext,
  pull: Issue,
  { merge_method: method, ...options }: MergeOptions,
): string {
  const { context, repository, git } = scope;
  if (pull.state !== "open") throw createError(405, "Pull Request is not mergeable");
  if (pull.draft) throw createError(405, "Pull Request is still a draft");
  const isAllowed = {
    merge: repository.allow_merge_commit,
    squash: repository.allow_squash_merge,
    rebase: repository.allow_rebase_merge,
  };
  if (!isAllowed[method]) throw createError(405, `The merge method ${method} is not allowed on this repository.`);
  if (options.sha && options.sha !== getHeadSha(pull))
    throw createError(409, "Head branch was modified. Review and try the merge again.");

  const [base, head] = getEndpoints(scope, pull);
  const [title, body] =
    method === "merge"
      ? [`Merge pull request #${pull.number} from ${scope.owner.login}/${pull.head_ref}`, pull.title]
      : [
          `${pull.title} (#${pull.number})`,
          base &&
            head &&
            git
              .compare(base, head)
              .commits.map(({ message }) => `* ${message}`)
              .join("\n\n"),
        ];
  const message = [options.commit_title || title, options.commit_message ?? body].filter(Boolean).join("\n\n");
  const commit = base && head && writeMerge(scope, base, head, method, message);
  if (base && head && !commit) throw createError(405, "Pull Request is not mergeable");
  const sha = commit?.sha ?? hashObject("commit", Buffer.from(`${pull.id}\n${message}`));

  recordEvent(scope, pull, "merged", { commit_id: sha });
  setState(scope, pull, "closed");
  context.update(issues, pull, {
    merged: true,
    merged_at: context.timestamp,
    merged_by_id: context.userId,
    merge_commit_sha: sha,
    base_sha: base?.sha,
  });
  if (commit) setBranch(scope, pull.base_ref as string, commit, { isPullMerge: true });
  if (pull.base_ref === repository.default_branch) closeReferencedIssues(scope, pull.body ?? "");
  if (commit && repository.delete_branch_on_merge && pull.head_ref !== repository.default_branch)
    deleteBranch(scope, pull.head_ref as string);
  return sha;
}

/** The SHA that responses give for a branch with no Git data, because clients require a string. */
export const NULL_SHA = "0".repeat(40);

export const getHeadSha = (pull: Issue): string => pull.head_sha ?? NULL_SHA;

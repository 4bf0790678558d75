// Moves branches, and keeps `github_files` and the open pull requests in step with them.
import type { RepositoryContext } from "../context.ts";
import { createError, requireFound } from "../errors.ts";
import { closeReferencedIssues, recordEvent, setState } from "../issues.ts";
import { branches, type Commit, files, issues, type Signature } from "../tables/index.ts";
import { listChanges, mergeFiles } from "./diff.ts";
import { createSignature, decodeText, isValidRefName } from "./objects.ts";

export const getSignature = ({ context }: RepositoryContext): Signature =>
  createSignature(context.getUser(context.userId), context.timestamp);

/** Resolves `ref`, which defaults to the default branch. */
export function getCommit({ git, repository }: RepositoryContext, ref = "HEAD"): Commit {
  return requireFound(
    git.resolve(ref === "HEAD" ? repository.default_branch : ref),
    `No commit found for the ref ${ref}`,
  );
}

/** Creates the branch `name`, or moves it to `head`. */
export function setBranch(scope: RepositoryContext, name: string, head: Commit, { isPullMerge = false } = {}): void {
  const { store, key, git, context, repository } = scope;
  if (!isValidRefName(name)) throw createError(422, `refs/heads/${name} is not a valid ref name.`);
  const previous = git.findBranchHead(name);
  if (!previous) store.insert(branches, { ...key, name, sha: head.sha });
  else if (isPullMerge || isShownByFiles(scope, previous, head))
    store.update(branches, { ...key, name }, { sha: head.sha });
  else store.update(branches, { ...key, name }, { sha: head.sha, replaced_sha: previous.sha });
  syncFiles(scope, name, head);
  for (const pull of store
    .all(issues, { head_ref: name })
    .filter((row) => row.repository_id === repository.id && row.state === "open"))
    context.update(issues, pull, { head_sha: head.sha });
  if (previous && name === repository.default_branch) {
    for (const { message, sha } of git.compare(previous, head).commits) closeReferencedIssues(scope, message, sha);
  }
}

/** Whether moving a branch from `previous` to `head` does nothing but add commits that change the content of files. */
function isShownByFiles({ git }: RepositoryContext, previous: Commit, head: Commit): boolean {
  if (head.sha === previous.sha) return true;
  const isFastForward = head.parents.includes(previous.sha) || git.compare(head, previous).commits.length === 0;
  const changes = listChanges(git, previous, head);
  const changesMode = changes.some(({ before, after }) => before && after && before.mode !== after.mode);
  return isFastForward && changes.length > 0 && !changesMode;
}

/** Also closes the open pull requests from or into the branch. */
export function deleteBranch(scope: RepositoryContext, name: string): void {
  const { store, key, repository } = scope;
  if (name === repository.default_branch) throw createError(422, "Cannot delete the default branch");
  store.delete(branches, { ...key, name });
  store.delete(files, { ...key, branch: name });
  for (const pull of store.select(
    issues,
    "WHERE repository_id = ? AND state = 'open' AND ? IN (head_ref, base_ref)",
    repository.id,
    name,
  )) {
    setState(scope, pull, "closed");
    recordEvent(scope, pull, pull.head_ref === name ? "head_ref_deleted" : "base_ref_deleted");
  }
}

/** Rewrites the rows of `github_files` for `branch`. */
export function syncFiles({ store, key, git, repository }: RepositoryContext, branch: string, head: Commit): void {
  const defaultHead = branch === repository.default_branch ? undefined : git.findBranchHead(repository.default_branch);
  const staleRows = new Map(
    store
      .query<{ path: string; sha: string | null }>(
        "SELECT path, sha FROM github_github_files WHERE repository_id = ? AND branch = ?",
        repository.id,
        branch,
      )
      .map(({ path, sha }) => [path, sha]),
  );
  for (const { path, after } of listChanges(git, defaultHead && git.compare(defaultHead, head).mergeBase, head)) {
    const sha = after?.sha ?? null;
    if (staleRows.get(path) !== sha) {
      const content = { sha, text: sha && decodeText(git.readBlob(sha)) };
      if (staleRows.has(path)) store.update(files, { ...key, branch, path }, content);
      else store.insert(files, { ...key, branch, path, ...content });
    }
    staleRows.delete(path);
  }
  for (const path of staleRows.keys()) store.delete(files, { ...key, branch, path });
}

export type MergeMethod = "merge" | "squash" | "rebase";

/** Writes the commits that merge `head` into `base`, and returns the last. Returns undefined for a conflict. */
export function writeMerge(
  scope: RepositoryContext,
  base: Commit,
  head: Commit,
  method: MergeMethod,
  message: string,
): Commit | undefined {
  const { git } = scope;
  const committer = getSignature(scope);
  const { mergeBase, commits } = git.compare(base, head);
  if (method !== "rebase") {
    const merged = mergeFiles(git, mergeBase, base, head);
    const parents = method === "merge" ? [base, head] : [base];
    return merged && git.writeCommit({ message, tree_sha: git.writeTree(merged), parents, author: committer });
  }
  let tip = base;
  for (const commit of commits.filter(({ parents }) => parents.length < 2)) {
    const merged = mergeFiles(git, git.findCommit(commit.parents[0]), tip, commit);
    if (!merged) return undefined;
    tip = git.writeCommit({ ...commit, tree_sha: git.writeTree(merged), parents: [tip], committer });
  }
  return tip;
}

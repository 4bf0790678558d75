import type { RepositoryContext } from "../context.ts";
import type { FileDiff } from "../git/diff.ts";
import { TREE_MODE, type TreeEntry } from "../git/objects.ts";
import { type Commit, type Release, type Signature, type Status, users } from "../tables/index.ts";
import { encodeNodeId, formatTime, type Json, serializeIds, serializeTimes, serializeUser } from "./accounts.ts";

export const encodePath = (path: string): string => path.toWellFormed().split("/").map(encodeURIComponent).join("/");

export const sumChanges = (files: FileDiff[]): { additions: number; deletions: number } => ({
  additions: files.reduce((sum, { additions }) => sum + additions, 0),
  deletions: files.reduce((sum, { deletions }) => sum + deletions, 0),
});

export const encodeRefId = ({ repository }: RepositoryContext, ref: string): string =>
  encodeNodeId("Ref", `${repository.id}:${ref}`);

export const serializeRef = (scope: RepositoryContext, ref: string, sha: string): Json => ({
  ref,
  node_id: encodeRefId(scope, ref),
  url: `${scope.url}/git/${encodePath(ref)}`,
  object: { sha, type: "commit", url: `${scope.url}/git/commits/${sha}` },
});

/** The form of the Git database API. */
export function serializeGitCommit({ url, htmlUrl }: RepositoryContext, commit: Commit): Json {
  const serializeLink = (sha: string): Json => ({
    sha,
    url: `${url}/git/commits/${sha}`,
    html_url: `${htmlUrl}/commit/${sha}`,
  });
  const { sha, author, committer, message, tree_sha } = commit;
  return {
    ...serializeLink(sha),
    node_id: encodeNodeId("Commit", sha),
    author,
    committer,
    message,
    tree: { sha: tree_sha, url: `${url}/git/trees/${tree_sha}` },
    parents: commit.parents.map(serializeLink),
    verification: { verified: false, reason: "unsigned", signature: null, payload: null, verified_at: null },
  };
}

export function serializeCommit(scope: RepositoryContext, commit: Commit): Json {
  const { sha, node_id, html_url, parents, ...fields } = serializeGitCommit(scope, commit);
  const serializeAccount = ({ email }: Signature): Json | null => {
    const user = scope.store.get(users, { email });
    return user ? serializeUser(scope.context, user) : null;
  };
  const url = `${scope.url}/commits/${sha}`;
  return {
    sha,
    node_id,
    commit: { ...fields, comment_count: 0 },
    url,
    html_url,
    comments_url: `${url}/comments`,
    author: serializeAccount(commit.author),
    committer: serializeAccount(commit.committer),
    parents,
  };
}

export function serializeFileDiff({ url, htmlUrl }: RepositoryContext, diff: FileDiff, ref: string): Json {
  const { path, status, additions, deletions, patch } = diff;
  return {
    sha: (diff.after ?? diff.before)?.sha,
    filename: path,
    previous_filename: diff.previousPath,
    status,
    additions,
    deletions,
    changes: additions + deletions,
    blob_url: `${htmlUrl}/blob/${ref}/${encodePath(path)}`,
    raw_url: `${htmlUrl}/raw/${ref}/${encodePath(path)}`,
    contents_url: `${url}/contents/${encodePath(path)}?ref=${ref}`,
    patch,
  };
}

export function serializeContent(
  { url, htmlUrl, git }: RepositoryContext,
  path: string,
  { mode, sha }: TreeEntry,
  ref: string,
): Json {
  const isFile = mode !== TREE_MODE;
  const type = isFile ? "blob" : "tree";
  const _links = {
    self: `${url}/contents/${encodePath(path)}?ref=${encodePath(ref)}`,
    git: `${url}/git/${type}s/${sha}`,
    html: `${htmlUrl}/${type}/${encodePath(`${ref}/${path}`)}`,
  };
  return {
    name: path.split("/").at(-1),
    path,
    sha,
    size: isFile ? git.readBlob(sha).length : 0,
    url: _links.self,
    html_url: _links.html,
    git_url: _links.git,
    download_url: isFile ? `${_links.self}&raw=1` : null,
    type: isFile ? "file" : "dir",
    _links,
  };
}

export function serializeStatus(scope: RepositoryContext, status: Status): Json {
  const { id, state, description, target_url, context } = status;
  const creator = serializeUser(scope.context, status.user_id);
  return {
    url: `${scope.url}/statuses/${status.sha}`,
    avatar_url: creator.avatar_url,
    ...serializeIds("StatusContext", id),
    state,
    description,
    target_url,
    context,
    ...serializeTimes(status),
    creator,
  };
}

export function serializeRelease(scope: RepositoryContext, release: Release): Json {
  const { id, repository_id: _, user_id, ...columns } = release;
  const [url, tag] = [`${scope.url}/releases/${id}`, encodePath(release.tag_name)];
  return {
    url,
    ...serializeIds("Release", id),
    ...columns,
    author: serializeUser(scope.context, user_id),
    ...serializeTimes(release),
    published_at: formatTime(release.published_at),
    html_url: `${scope.htmlUrl}/releases/tag/${tag}`,
    assets: [],
    assets_url: `${url}/assets`,
    upload_url: `${url}/assets{?name,label}`,
    tarball_url: release.draft ? null : `${scope.url}/tarball/${tag}`,
    zipball_url: release.draft ? null : `${scope.url}/zipball/${tag}`,
  };
}

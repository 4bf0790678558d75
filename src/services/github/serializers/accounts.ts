import { Buffer } from "node:buffer";
import type { GitHubContext, RepositoryContext } from "../context.ts";
import { issues, repositories, type User } from "../tables/index.ts";

export type Json = Record<string, unknown>;

export const formatTime = (timestamp: string | null): string | null => timestamp && `${timestamp.slice(0, 19)}Z`;

/** GitHub's legacy format of global ids. */
export const encodeNodeId = (type: string, id: string): string =>
  Buffer.from(`0${type.length}:${type}${id}`).toString("base64");

export function decodeNodeId(nodeId: string): { type: string; id: string } {
  const [, length, rest = ""] = /^0(\d+):(.*)$/s.exec(Buffer.from(nodeId, "base64").toString()) ?? [];
  return { type: rest.slice(0, Number(length)), id: rest.slice(Number(length)) };
}

export const serializeIds = (type: string, id: string): Json => ({ id: Number(id), node_id: encodeNodeId(type, id) });

export const serializeTimes = (row: { created_at: string; updated_at?: string }): Json => ({
  created_at: formatTime(row.created_at),
  updated_at: formatTime(row.updated_at ?? row.created_at),
});

/** Returns a function from a base URL to the `NAME_url` fields. Each word of `text` is a path, or `NAME=path`. */
function createUrlBuilder(text: string): (url: string) => Json {
  const paths = text
    .trim()
    .split(/\s+/)
    .map((word) => [`${/^\w+/.exec(word)?.[0]}_url`, word.replace(/^\w+=/, "")]);
  return (url) => Object.fromEntries(paths.map(([name, path]) => [name, `${url}/${path}`]));
}

const buildUserUrls = createUrlBuilder(`followers following{/other_user} gists{/gist_id} starred{/owner}{/repo}
  subscriptions organizations=orgs repos events{/privacy} received_events`);
const buildOrganizationUrls = createUrlBuilder("repos events hooks issues members{/member} public_members{/member}");
const buildRepositoryUrls = createUrlBuilder(`forks keys{/key_id} collaborators{/collaborator} teams hooks
  issue_events=issues/events{/number} events assignees{/user} branches{/branch} tags blobs=git/blobs{/sha}
  git_tags=git/tags{/sha} git_refs=git/refs{/sha} trees=git/trees{/sha} statuses/{sha} languages stargazers contributors
  subscribers subscription commits{/sha} git_commits=git/commits{/sha} comments{/number}
  issue_comment=issues/comments{/number} contents/{+path} compare/{base}...{head} merges archive={archive_format}{/ref}
  downloads issues{/number} pulls{/number} milestones{/number} notifications{?since,all,participating} labels{/name}
  releases{/id} deployments`);

/** @param source A user, or a user's id. */
export function serializeUser(context: GitHubContext, source: User | string | null): Json {
  const { id, login, type, site_admin } = source && typeof source === "object" ? source : context.getUser(source);
  const url = `${context.service.baseUrl}/users/${login}`;
  return {
    login,
    ...serializeIds(type, id),
    avatar_url: `https://avatars.githubusercontent.com/u/${id}?v=4`,
    gravatar_id: "",
    url,
    html_url: `https://github.com/${login}`,
    ...buildUserUrls(url),
    type,
    user_view_type: "public",
    site_admin,
  };
}

export function serializeProfile(context: GitHubContext, user: User): Json {
  return {
    ...serializeUser(context, user),
    name: user.name,
    email: user.email,
    company: null,
    blog: "",
    location: null,
    hireable: null,
    bio: null,
    twitter_username: null,
    public_repos: context.store.count(repositories, { owner_id: user.id, private: false }),
    public_gists: 0,
    followers: 0,
    following: 0,
    ...serializeTimes(user),
  };
}

export function serializeOrganization(context: GitHubContext, organization: User): Json {
  const url = `${context.service.baseUrl}/orgs/${organization.login}`;
  return {
    ...serializeProfile(context, organization),
    name: organization.name ?? undefined,
    email: organization.email ?? undefined,
    url,
    ...buildOrganizationUrls(url),
    description: null,
    has_organization_projects: true,
    has_repository_projects: true,
    archived_at: null,
  };
}

export function serializePermissions(scope: RepositoryContext, userId?: string): Json {
  const roles = { admin: "admin", maintain: "maintain", push: "write", triage: "triage", pull: "read" } as const;
  return Object.fromEntries(Object.entries(roles).map(([name, role]) => [name, scope.hasRole(role, userId)]));
}

export function serializeRepository(scope: RepositoryContext): Json {
  const { context, store, key, url, htmlUrl, owner } = scope;
  const { id, owner_id: _, base_role: __, requires_branches: ___, topics, ...columns } = scope.repository;
  const openCount = store.count(issues, { ...key, state: "open" });
  return {
    ...serializeIds("Repository", id),
    ...columns,
    ...serializeTimes(columns),
    owner: serializeUser(context, owner),
    organization: owner.type === "Organization" ? serializeUser(context, owner) : undefined,
    html_url: htmlUrl,
    url,
    ...buildRepositoryUrls(url),
    pushed_at: scope.git.findBranchHead(columns.default_branch)?.committer.date ?? formatTime(columns.created_at),
    git_url: `git://github.com/${columns.full_name}.git`,
    ssh_url: `git@github.com:${columns.full_name}.git`,
    clone_url: `${htmlUrl}.git`,
    svn_url: htmlUrl,
    topics: topics ?? [],
    visibility: columns.private ? "private" : "public",
    open_issues_count: openCount,
    open_issues: openCount,
    permissions: serializePermissions(scope),
    ...UNMODELLED_REPOSITORY_FIELDS,
  };
}

const UNMODELLED_REPOSITORY_FIELDS = {
  fork: false,
  size: 0,
  stargazers_count: 0,
  watchers_count: 0,
  watchers: 0,
  forks_count: 0,
  forks: 0,
  network_count: 0,
  subscribers_count: 0,
  language: null,
  license: null,
  mirror_url: null,
  has_pages: false,
  has_discussions: false,
  disabled: false,
  allow_forking: true,
  web_commit_signoff_required: false,
  allow_auto_merge: false,
  allow_update_branch: false,
  use_squash_pr_title_as_default: false,
  squash_merge_commit_title: "COMMIT_OR_PR_TITLE",
  squash_merge_commit_message: "COMMIT_MESSAGES",
  merge_commit_title: "MERGE_MESSAGE",
  merge_commit_message: "PR_TITLE",
  temp_clone_token: "",
};

export function getAssociation(scope: RepositoryContext, userId: string | null): string {
  if (userId === scope.repository.owner_id) return "OWNER";
  if (!userId || scope.getRole(userId) === "none") return "NONE";
  return scope.owner.type === "Organization" ? "MEMBER" : "COLLABORATOR";
}

export const serializeAuthor = (scope: RepositoryContext, { user_id }: { user_id: string | null }): Json => ({
  user: serializeUser(scope.context, user_id),
  author_association: getAssociation(scope, user_id),
});

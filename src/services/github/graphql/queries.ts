import { buildIssueConditions, buildLabelCondition } from "../api/issues.ts";
import type { GitHubContext, RepositoryContext } from "../context.ts";
import { createError, requireFound } from "../errors.ts";
import { toBranchName } from "../git/repository.ts";
import { findIssue, findLabel } from "../issues.ts";
import { type Condition, countRows, joinConditions } from "../paging.ts";
import { searchIssues } from "../search.ts";
import { decodeNodeId, formatTime } from "../serializers/accounts.ts";
import { encodeRefId } from "../serializers/git.ts";
import { comments, type Issue, issues, labels, milestones, reviews, users } from "../tables/index.ts";
import {
  applyDirection,
  createConnection,
  createLazyConnection,
  type Node,
  type OrderedArguments,
  type PageArguments,
  parseCursor,
  rejectArguments,
} from "./connections.ts";
import {
  createNode,
  toCommentNode,
  toCommitNode,
  toIssueNode,
  toLabelNode,
  toMilestoneNode,
  toReviewNode,
  toUserNode,
} from "./nodes.ts";

interface ListArguments extends OrderedArguments {
  states?: string[];
  labels?: string[];
  query?: string;
  headRefName?: string;
  baseRefName?: string;
  filterBy?: Partial<
    Record<"assignee" | "createdBy" | "mentioned" | "milestone" | "milestoneNumber" | "since", string>
  > &
    Pick<ListArguments, "states" | "labels">;
}

const SORT_COLUMNS: Record<string, string> = {
  CREATED_AT: "created_at",
  UPDATED_AT: "updated_at",
  COMMENTS: "comments_count",
};

const createIssueNode = (scope: RepositoryContext, issue: Issue): Node =>
  toIssueNode(scope, issue, () => toRepositoryNode(scope));

function listIssues(scope: RepositoryContext, isPullRequest: boolean, args: ListArguments): Node {
  const {
    assignee,
    createdBy,
    mentioned,
    milestone,
    milestoneNumber,
    since,
    states = args.states,
    labels: labelNames = args.labels,
    ...rest
  } = args.filterBy ?? {};
  rejectArguments(rest);
  const conditions: Condition[] = [
    ["repository_id = ? AND is_pull_request = ?", scope.repository.id, Number(isPullRequest)],
    states && ["iif(merged, 'MERGED', upper(state)) IN (SELECT value FROM json_each(?))", JSON.stringify(states)],
    labelNames && buildLabelCondition(labelNames),
    since && ["updated_at >= ?", String(since).replace("Z", "")],
    args.headRefName && ["head_ref = ?", args.headRefName],
    args.baseRefName && ["base_ref = ?", args.baseRefName],
    ...buildIssueConditions(scope.context, {
      assignee,
      creator: createdBy,
      mentioned,
      milestone: milestoneNumber ?? milestone,
    }),
  ];
  const { field = "CREATED_AT", direction = "ASC" } = args.orderBy ?? {};
  const [where, values] = joinConditions(conditions);
  const clauses = `${where} ORDER BY ${SORT_COLUMNS[field]} ${direction}, number ${direction} LIMIT +? OFFSET +?`;
  return createLazyConnection(countRows(scope.context, issues, conditions), args, (start, end) =>
    scope.store.select(issues, clauses, ...values, end - start, start).map((issue) => createIssueNode(scope, issue)),
  );
}

function toRepositoryNode(scope: RepositoryContext): Node {
  const { repository, store, key, git } = scope;
  const getIssue =
    (description: string, isPullRequest?: boolean) =>
    ({ number }: { number: number }): Node => {
      const issue = findIssue(scope, number);
      if (!issue || issue.is_pull_request !== (isPullRequest ?? issue.is_pull_request))
        throw createError(404, `Could not resolve to ${description} with the number of ${number}.`);
      return createIssueNode(scope, issue);
    };
  const findRef = (name: string): Node | null => {
    const head = git.findBranchHead(name);
    if (!head && repository.requires_branches) return null;
    return {
      id: encodeRefId(scope, `refs/heads/${name}`),
      name,
      prefix: "refs/heads/",
      target: head && toCommitNode(scope, head),
    };
  };
  const matchesQuery = ({ query }: ListArguments, ...texts: (string | null)[]): boolean =>
    texts
      .join("\n")
      .toLowerCase()
      .includes(query?.toLowerCase() ?? "");
  return {
    ...createNode("Repository", repository.id),
    name: repository.name,
    nameWithOwner: repository.full_name,
    description: repository.description,
    url: scope.htmlUrl,
    homepageUrl: repository.homepage,
    sshUrl: `git@github.com:${repository.full_name}.git`,
    createdAt: formatTime(repository.created_at),
    updatedAt: formatTime(repository.created_at),
    isPrivate: repository.private,
    visibility: repository.private ? "PRIVATE" : "PUBLIC",
    isArchived: repository.archived,
    hasIssuesEnabled: repository.has_issues,
    hasWikiEnabled: repository.has_wiki,
    mergeCommitAllowed: repository.allow_merge_commit,
    squashMergeAllowed: repository.allow_squash_merge,
    rebaseMergeAllowed: repository.allow_rebase_merge,
    deleteBranchOnMerge: repository.delete_branch_on_merge,
    owner: () => toUserNode(scope.owner),
    viewerPermission: () => scope.getRole().replace("none", "read").toUpperCase(),
    defaultBranchRef: () => findRef(repository.default_branch),
    ref: ({ qualifiedName }: { qualifiedName: string }) => findRef(toBranchName(qualifiedName)),
    issue: getIssue("an Issue", false),
    pullRequest: getIssue("a PullRequest", true),
    issueOrPullRequest: getIssue("an issue or pull request"),
    issues: (args: ListArguments) => listIssues(scope, false, args),
    pullRequests: (args: ListArguments) => listIssues(scope, true, args),
    label: ({ name }: { name: string }) => {
      const label = findLabel(scope, name);
      return label && toLabelNode(scope, label);
    },
    labels: (args: ListArguments) => {
      const rows = store.select(
        labels,
        `WHERE repository_id = ? ORDER BY ${args.orderBy?.field === "NAME" ? "name COLLATE NOCASE" : "id"}`,
        repository.id,
      );
      return createConnection(
        applyDirection(
          rows.filter(({ name, description }) => matchesQuery(args, name, description)),
          args,
        ),
        args,
        (label) => toLabelNode(scope, label),
      );
    },
    milestones: (args: ListArguments) => {
      const rows = store
        .all(milestones, key)
        .filter(
          ({ state, title }) => (args.states?.includes(state.toUpperCase()) ?? true) && matchesQuery(args, title),
        );
      return createConnection(applyDirection(rows, args), args, (milestone) => toMilestoneNode(scope, milestone));
    },
    assignableUsers: (args: ListArguments) =>
      createConnection(
        scope.listCollaborators().filter(({ login, name }) => matchesQuery(args, login, name)),
        args,
        toUserNode,
      ),
  };
}

export const createUnknownIdError = (nodeId: unknown): Error =>
  createError(404, `Could not resolve to a node with the global id of '${nodeId}'`);

export function loadNode(context: GitHubContext, nodeId: string): Node {
  const { store } = context;
  const { type, id } = decodeNodeId(nodeId);
  const user = ["User", "Bot", "Organization"].includes(type) && store.get(users, { id });
  if (user) return toUserNode(user);
  const comment = type === "IssueComment" ? store.get(comments, { id }) : undefined;
  const review = type === "PullRequestReview" ? store.get(reviews, { id }) : undefined;
  const issue = store.get(issues, {
    id: (comment ?? review)?.issue_id ?? (type === "Issue" || type === "PullRequest" ? id : ""),
  });
  const label = type === "Label" ? store.get(labels, { id }) : undefined;
  const milestone = type === "Milestone" ? store.get(milestones, { id }) : undefined;
  const repositoryId = type === "Repository" ? id : (issue ?? label ?? milestone)?.repository_id;
  const scope = repositoryId ? context.openRepository(repositoryId) : undefined;
  if (!scope?.hasRole("read") || (review?.state === "PENDING" && review.user_id !== context.userId))
    throw createUnknownIdError(nodeId);
  if (issue)
    return comment
      ? toCommentNode(scope, comment, issue)
      : review
        ? toReviewNode(scope, review, issue)
        : createIssueNode(scope, issue);
  return label ? toLabelNode(scope, label) : milestone ? toMilestoneNode(scope, milestone) : toRepositoryNode(scope);
}

const getAccount = (context: GitHubContext, { login }: { login: string }): Node =>
  toUserNode(requireFound(context.findUser(login), `Could not resolve to a User with the login of '${login}'.`));

export const QUERIES: Record<string, (context: GitHubContext, args: never) => unknown> = {
  viewer: (context) => toUserNode(context.getUser(context.userId)),
  user: getAccount,
  repositoryOwner: getAccount,
  organization: (context, { login }: { login: string }) => {
    const account = context.findUser(login);
    return toUserNode(
      requireFound(
        account?.type === "Organization" ? account : undefined,
        `Could not resolve to an Organization with the login of '${login}'.`,
      ),
    );
  },
  node: (context, { id }: { id: string }) => loadNode(context, id),
  nodes: (context, { ids }: { ids: string[] }) => ids.map((id) => loadNode(context, id)),
  repository: (context, { owner, name }: { owner: string; name: string }) => {
    const repository = context.findRepository(`${owner}/${name}`);
    const scope = repository && context.openRepository(repository);
    return toRepositoryNode(
      requireFound(
        scope?.hasRole("read") ? scope : undefined,
        `Could not resolve to a Repository with the name '${owner}/${name}'.`,
      ),
    );
  },
  search: (context, { query, type, first, last, after, before }: PageArguments & { query: string; type: string }) => {
    if (!type.startsWith("ISSUE"))
      throw createError(422, `This replica does not support searches of the type ${type}.`);
    rejectArguments({ before });
    // `gh` pages forwards through a search with `last`.
    const size = first ?? last;
    const { totalCount, ids } = searchIssues(
      context,
      query,
      (after ? parseCursor(after) + 1 : 0) + Math.max(size ?? 0, 0),
    );
    const connection = createLazyConnection(totalCount, { first: size, after }, (start, end) =>
      ids.slice(start, end).map((id) => {
        const issue = requireFound(context.store.get(issues, { id }));
        return createIssueNode(context.openRepository(issue.repository_id), issue);
      }),
    );
    return { ...connection, issueCount: totalCount };
  },
};

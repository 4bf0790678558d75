// The events of a repository's refs, statuses, releases, collaborators and settings.
import { type EventContext, listEditedColumns } from "../../../service-kit/events.ts";
import type { RepositoryContext } from "../context.ts";
import { listChanges } from "../git/diff.ts";
import { NULL_SHA } from "../pulls.ts";
import { type Json, serializeTimes, serializeUser } from "../serializers/accounts.ts";
import { serializeCommit, serializeRelease } from "../serializers/git.ts";
import {
  branches,
  type Commit,
  collaborators,
  releases,
  repositories,
  statuses,
  tags,
  users,
} from "../tables/index.ts";
import { describeEdit, type RepositoryEvent } from "./issue-events.ts";
import { serializeWebhook } from "./operations.ts";
import { webhooks } from "./tables.ts";

/** GitHub lists up to 2,048. Each costs a comparison of two trees. */
const MAX_PUSHED_COMMITS = 20;

function serializePushedCommit({ git, htmlUrl, store }: RepositoryContext, commit: Commit): Json {
  const changes = listChanges(git, git.findCommit(commit.parents[0]), commit);
  const paths = Object.groupBy(changes, ({ before, after }) => (before ? (after ? "modified" : "removed") : "added"));
  const serializePerson = ({ name, email }: Commit["author"]): Json => ({
    name,
    email,
    username: store.get(users, { email })?.login,
  });
  return {
    id: commit.sha,
    tree_id: commit.tree_sha,
    distinct: true,
    message: commit.message,
    timestamp: commit.committer.date,
    url: `${htmlUrl}/commit/${commit.sha}`,
    author: serializePerson(commit.author),
    committer: serializePerson(commit.committer),
    added: paths.added?.map(({ path }) => path) ?? [],
    removed: paths.removed?.map(({ path }) => path) ?? [],
    modified: paths.modified?.map(({ path }) => path) ?? [],
  };
}

/** A new ref's commits are those that the default branch lacks. */
function serializePush(scope: RepositoryContext, ref: string, before = NULL_SHA, after = NULL_SHA): Json {
  const { git, context, repository, htmlUrl } = scope;
  const [previous, head] = [git.findCommit(before), git.findCommit(after)];
  const base = previous ?? git.findBranchHead(repository.default_branch);
  const comparison = base && head && git.compare(base, head);
  const { login, email } = context.getUser(context.userId);
  return {
    ref,
    before,
    after,
    created: before === NULL_SHA,
    deleted: after === NULL_SHA,
    forced: Boolean(previous && comparison && comparison.mergeBase?.sha !== before),
    base_ref: null,
    compare: `${htmlUrl}/compare/${before.slice(0, 12)}...${after.slice(0, 12)}`,
    commits: (comparison?.commits ?? [])
      .slice(-MAX_PUSHED_COMMITS)
      .map((commit) => serializePushedCommit(scope, commit)),
    head_commit: head ? serializePushedCommit(scope, head) : null,
    pusher: { name: login, email },
  };
}

function serializeLatestPush(scope: RepositoryContext): Json {
  const branch = scope.repository.default_branch;
  const head = scope.git.findBranchHead(branch);
  return serializePush(scope, `refs/heads/${branch}`, head?.parents[0], head?.sha);
}

export function* listWebhookEvents(context: EventContext): Generator<RepositoryEvent> {
  for (const { before, after } of context.listEdits(webhooks)) {
    if (!after) continue;
    const target = { repositoryId: after.repository_id, webhookId: after.id };
    const serializePing = (scope: RepositoryContext): Json => ({
      zen: "Keep it logically awesome.",
      hook_id: Number(after.id),
      hook: serializeWebhook(scope, after),
    });
    if (before?.ping_count !== after.ping_count) yield { ...target, name: "ping", serialize: serializePing };
    if (after.test_count > (before?.test_count ?? 0)) yield { ...target, name: "push", serialize: serializeLatestPush };
  }
}

export function* listGitEvents(context: EventContext): Generator<RepositoryEvent> {
  for (const [table, ref_type, namespace] of [
    [branches, "branch", "heads"],
    [tags, "tag", "tags"],
  ] as const) {
    for (const { before, after, row } of context.listEdits(table)) {
      const repositoryId = row.repository_id;
      const serializeRef = ({ repository }: RepositoryContext): Json => ({
        ref: row.name,
        ref_type,
        pusher_type: "user",
        ...(after && { master_branch: repository.default_branch, description: repository.description }),
      });
      if (!before || !after) yield { repositoryId, name: after ? "create" : "delete", serialize: serializeRef };
      const ref = `refs/${namespace}/${row.name}`;
      yield { repositoryId, name: "push", serialize: (scope) => serializePush(scope, ref, before?.sha, after?.sha) };
    }
  }
  for (const { before, row } of context.listEdits(statuses)) {
    const { id, repository_id, user_id: _, ...columns } = row;
    const serialize = (scope: RepositoryContext): Json => {
      const commit = scope.git.findCommit(row.sha);
      const heads = scope.store.all(branches, { ...scope.key, sha: row.sha });
      return {
        id: Number(id),
        name: scope.repository.full_name,
        ...columns,
        ...serializeTimes(row),
        commit: commit && serializeCommit(scope, commit),
        branches: heads.map(({ name, sha }) => ({
          name,
          commit: { sha, url: `${scope.url}/commits/${sha}` },
          protected: false,
        })),
      };
    };
    if (!before) yield { repositoryId: repository_id, name: "status", serialize };
  }
}

export function* listReleaseEvents(context: EventContext): Generator<RepositoryEvent> {
  for (const edit of context.listEdits(releases)) {
    const { before, after, row } = edit;
    const { action, changes } = describeEdit(edit, ["name", "body", "tag_name"]) ?? {};
    const isPublished = after?.draft === false && before?.draft !== false;
    const actions = [
      action,
      isPublished && "published",
      (isPublished || (!row.draft && listEditedColumns(edit).includes("prerelease"))) &&
        (row.prerelease ? "prereleased" : "released"),
      after?.draft && before?.draft === false && "unpublished",
    ];
    for (const name of actions.filter((item) => typeof item === "string")) {
      const serialize = (scope: RepositoryContext): Json => ({
        changes: name === "edited" ? changes : undefined,
        release: { ...serializeRelease(scope, row), immutable: false },
      });
      yield { repositoryId: row.repository_id, name: "release", action: name, serialize };
    }
  }
}

export function* listSettingEvents(context: EventContext): Generator<RepositoryEvent> {
  for (const { before, after, row } of context.listEdits(collaborators)) {
    const action = before ? (after ? "edited" : "removed") : "added";
    const changes = after && { permission: { from: before?.role, to: after.role } };
    const serialize = (scope: RepositoryContext): Json => ({
      changes,
      member: serializeUser(scope.context, row.user_id),
    });
    yield { repositoryId: row.repository_id, name: "member", action, serialize };
  }
  for (const edit of context.listEdits(repositories)) {
    const { before, after } = edit;
    if (!before || !after) continue;
    const payloads = [
      describeEdit(edit, ["description", "homepage", "default_branch", "topics"]),
      before.name !== after.name && { action: "renamed", changes: { repository: { name: { from: before.name } } } },
      before.archived !== after.archived && { action: after.archived ? "archived" : "unarchived" },
      before.private !== after.private && { action: after.private ? "privatized" : "publicized" },
    ];
    for (const payload of payloads) {
      if (payload)
        yield { repositoryId: after.id, name: "repository", action: payload.action, serialize: () => payload };
    }
  }
}

import { z } from "zod";
import { compareText } from "../../../service-kit/search/index.ts";
import type { GitHubContext, RepositoryContext } from "../context.ts";
import { createError } from "../errors.ts";
import {
  editIssue,
  findCollaborator,
  getIssue,
  listLinkedUsers,
  parseNumber,
  recordEvent,
  setLinkedUsers,
  withIssue,
} from "../issues.ts";
import {
  bodyText,
  defineOperation,
  defineRepositoryOperation,
  direction,
  stateFilter,
  timeInput,
} from "../operation.ts";
import { type Condition, pageQuery, selectPage, slicePage } from "../paging.ts";
import { listReviews } from "../pulls.ts";
import { type Json, serializeRepository } from "../serializers/accounts.ts";
import { serializeComment, serializeEvent, serializeIssue } from "../serializers/issues.ts";
import { serializeReview } from "../serializers/pulls.ts";
import { assignees, comments, events, type IssueEvent, issues } from "../tables/index.ts";

export const title = z.union([z.string(), z.int().transform(String)]).pipe(z.string().trim().min(1).max(256));
export const labelName = z.string().trim().min(1).max(50);
export const labelList = z
  .array(z.union([labelName, z.object({ name: labelName }).transform(({ name }) => name)]))
  .max(100);
export const loginList = z.array(z.string()).max(100);

const issueFields = z.object({
  title,
  body: bodyText.nullish(),
  labels: labelList.optional(),
  assignee: z.string().nullish(),
  assignees: loginList.optional(),
  milestone: z.union([z.int(), z.string()]).nullish(),
});
const issueUpdate = issueFields.partial().extend({
  state: z.enum(["open", "closed"]).optional(),
  state_reason: z.enum(["completed", "not_planned", "duplicate", "reopened"]).nullish(),
});

const SORT_COLUMNS = { created: "created_at", updated: "updated_at", comments: "comments_count" };
const listQuery = z.object({
  ...pageQuery,
  state: stateFilter,
  labels: z.string().max(1000).optional(),
  since: timeInput.optional(),
  sort: z.enum(["created", "updated", "comments"]).default("created"),
  direction: direction.default("desc"),
});
const userFilters = z
  .object({ assignee: z.string(), creator: z.string(), mentioned: z.string(), milestone: z.string() })
  .partial();

export const buildLabelCondition = (names: string[]): Condition => [
  `EXISTS (SELECT 1 FROM github_github_issue_labels JOIN github_github_labels AS label ON label.id = label_id
    WHERE issue_id = t.id AND label.name COLLATE NOCASE IN (SELECT value FROM json_each(?)))`,
  JSON.stringify(names),
];

export function buildIssueConditions(
  context: GitHubContext,
  { assignee, creator, mentioned, milestone }: z.output<typeof userFilters>,
): Condition[] {
  const getUserId = (login: string): string => context.findUser(login)?.id ?? "";
  const assigned = "SELECT 1 FROM github_github_issue_assignees WHERE issue_id = t.id";
  const mention = "instr(lower(body), ?)";
  const handle = `@${mentioned?.toLowerCase()}`;
  return [
    assignee &&
      (assignee === "none"
        ? [`NOT EXISTS (${assigned})`]
        : assignee === "*"
          ? [`EXISTS (${assigned})`]
          : [`EXISTS (${assigned} AND user_id = ?)`, getUserId(assignee)]),
    creator && ["user_id = ?", getUserId(creator)],
    mentioned && [
      `${mention} OR EXISTS (SELECT 1 FROM github_github_issue_comments WHERE issue_id = t.id AND ${mention})`,
      handle,
      handle,
    ],
    milestone &&
      (milestone === "none"
        ? ["milestone_id IS NULL"]
        : milestone === "*"
          ? ["milestone_id IS NOT NULL"]
          : ["milestone_id IN (SELECT id FROM github_github_milestones WHERE number = ?)", parseNumber(milestone)]),
  ];
}

function selectIssues(
  context: GitHubContext,
  query: z.output<typeof listQuery>,
  conditions: Condition[],
): (typeof issues.$inferSelect)[] {
  const labelNames = query.labels?.split(",").slice(0, 50) ?? [];
  return selectPage(
    context,
    query,
    issues,
    [
      ...conditions,
      query.state !== "all" && ["state = ?", query.state],
      query.since && ["updated_at >= ?", query.since],
      ...labelNames.map((name) => buildLabelCondition([name.trim()])),
    ],
    `${SORT_COLUMNS[query.sort]} ${query.direction}, number ${query.direction}, id`,
  );
}

export const buildRepositoryCondition = ({ repository }: RepositoryContext): Condition => [
  "issue_id IN (SELECT id FROM github_github_issues WHERE repository_id = ?)",
  repository.id,
];

function serializeEventWithIssue(scope: RepositoryContext, row: IssueEvent | undefined): Json {
  const [event, issue] = withIssue(scope, row);
  return { ...serializeEvent(scope, event), issue: serializeIssue(scope, issue) };
}

const assignment = { role: "triage", body: z.object({ assignees: loginList }) } as const;

export const issueOperations = [
  defineOperation(
    "issues.list",
    "GET /issues",
    "Lists the acting user's issues and pull requests in all repositories.",
    {
      query: {
        ...listQuery.shape,
        filter: z.enum(["assigned", "created", "mentioned", "all", "repos"]).default("assigned"),
      },
    },
    (context, { query }) => {
      const { login } = context.getUser(context.userId);
      const filters = {
        assigned: { assignee: login },
        created: { creator: login },
        mentioned: { mentioned: login },
        all: {},
        repos: {},
      }[query.filter];
      const ids = context.listVisibleRepositories().map(({ repository }) => repository.id);
      return selectIssues(context, query, [
        ["repository_id IN (SELECT value FROM json_each(?))", JSON.stringify(ids)],
        ...buildIssueConditions(context, filters),
      ]).map((issue) => {
        const scope = context.openRepository(issue.repository_id);
        return { ...serializeIssue(scope, issue), repository: serializeRepository(scope) };
      });
    },
  ),
  defineRepositoryOperation(
    "issues.listForRepo",
    "GET /issues",
    "Lists a repository's issues and pull requests.",
    { query: { ...listQuery.shape, ...userFilters.shape }, unsupported: ["type"] },
    (scope, { query }) =>
      selectIssues(scope.context, query, [
        ["repository_id = ?", scope.repository.id],
        ...buildIssueConditions(scope.context, query),
      ]).map((issue) => serializeIssue(scope, issue)),
  ),
  defineRepositoryOperation(
    "issues.create",
    "POST /issues",
    "Creates an issue.",
    { body: issueFields, unsupported: ["type"] },
    (scope, { body }) => {
      const { context, key, repository } = scope;
      if (!repository.has_issues) throw createError(410, "Issues has been disabled in this repository.");
      const issue = context.insert(issues, {
        ...key,
        number: scope.allocateNumber(issues),
        title: body.title,
        body: body.body || null,
        user_id: context.userId,
      });
      return serializeIssue(scope, editIssue(scope, issue, body));
    },
  ),
  defineRepositoryOperation(
    "issues.listEventsForRepo",
    "GET /issues/events",
    "Lists a repository's issue events, newest first.",
    { query: pageQuery },
    (scope, { query }) =>
      selectPage(scope.context, query, events, [buildRepositoryCondition(scope)], "created_at DESC, id DESC").map(
        (event) => serializeEventWithIssue(scope, event),
      ),
  ),
  defineRepositoryOperation(
    "issues.getEvent",
    "GET /issues/events/:id",
    "Gets an issue event.",
    {},
    (scope, { params }) => serializeEventWithIssue(scope, scope.store.get(events, { id: params.id })),
  ),
  defineRepositoryOperation("issues.get", "GET /issues/:number", "Gets an issue.", {}, (scope, { params }) =>
    serializeIssue(scope, getIssue(scope, params.number)),
  ),
  defineRepositoryOperation(
    "issues.update",
    "PATCH /issues/:number",
    "Edits, closes or reopens an issue.",
    { body: issueUpdate, unsupported: ["type"] },
    (scope, { params, body }) => serializeIssue(scope, editIssue(scope, getIssue(scope, params.number), body)),
  ),
  defineRepositoryOperation(
    "issues.lock",
    "PUT /issues/:number/lock",
    "Locks a conversation.",
    {
      role: "write",
      body: z.object({ lock_reason: z.enum(["off-topic", "too heated", "resolved", "spam"]).nullish() }).nullable(),
    },
    (scope, { params, body }) => {
      const issue = getIssue(scope, params.number);
      const lock_reason = body?.lock_reason ?? null;
      if (!issue.locked) recordEvent(scope, issue, "locked", { lock_reason });
      scope.context.update(issues, issue, { locked: true, active_lock_reason: lock_reason });
    },
  ),
  defineRepositoryOperation(
    "issues.unlock",
    "DELETE /issues/:number/lock",
    "Unlocks a conversation.",
    { role: "write" },
    (scope, { params }) => {
      const issue = getIssue(scope, params.number);
      if (issue.locked) recordEvent(scope, issue, "unlocked");
      scope.context.update(issues, issue, { locked: false, active_lock_reason: null });
    },
  ),
  defineRepositoryOperation(
    "issues.addAssignees",
    "POST /issues/:number/assignees",
    "Adds assignees, skipping users who cannot be assigned.",
    assignment,
    (scope, { params, body }) => {
      const issue = getIssue(scope, params.number);
      setLinkedUsers(scope, assignees, issue, [
        ...listLinkedUsers(scope, assignees, issue),
        ...body.assignees.flatMap((login) => findCollaborator(scope, login) ?? []),
      ]);
      return serializeIssue(scope, issue);
    },
  ),
  defineRepositoryOperation(
    "issues.removeAssignees",
    "DELETE /issues/:number/assignees",
    "Removes assignees.",
    assignment,
    (scope, { params, body }) => {
      const issue = getIssue(scope, params.number);
      const removedIds = body.assignees.map((login) => scope.context.findUser(login)?.id);
      setLinkedUsers(
        scope,
        assignees,
        issue,
        listLinkedUsers(scope, assignees, issue).filter(({ id }) => !removedIds.includes(id)),
      );
      return serializeIssue(scope, issue);
    },
  ),
  defineRepositoryOperation(
    "issues.listEvents",
    "GET /issues/:number/events",
    "Lists an issue's events.",
    { query: pageQuery },
    (scope, { params, query }) =>
      selectPage(scope.context, query, events, [["issue_id = ?", getIssue(scope, params.number).id]]).map((event) =>
        serializeEvent(scope, event),
      ),
  ),
  defineRepositoryOperation(
    "issues.listEventsForTimeline",
    "GET /issues/:number/timeline",
    "Lists an issue's events, comments and reviews in order.",
    { query: pageQuery },
    (scope, { params, query }) => {
      const issue = getIssue(scope, params.number);
      const match = { issue_id: issue.id };
      const items: [time: string, serialize: () => Json][] = [];
      for (const row of scope.store.all(events, match)) items.push([row.created_at, () => serializeEvent(scope, row)]);
      for (const row of scope.store.all(comments, match)) {
        items.push([
          row.created_at,
          () => {
            const comment = serializeComment(scope, row, issue);
            return { ...comment, event: "commented", actor: comment.user };
          },
        ]);
      }
      for (const row of listReviews(scope, issue)) {
        if (row.submitted_at)
          items.push([
            row.submitted_at,
            () => ({ ...serializeReview(scope, row, issue), event: "reviewed", state: row.state.toLowerCase() }),
          ]);
      }
      return slicePage(
        scope.context,
        query,
        items.sort(([a], [b]) => compareText(a, b)),
      ).map(([, serialize]) => serialize());
    },
  ),
].flat();

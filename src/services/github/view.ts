// The console's view: a repository's issues and pull requests, and one of them with its conversation.
import { truncateText } from "../../protocol/text.ts";
import type { ListItem, ViewDetail, ViewFile, ViewIcon, ViewMark, ViewMessage, ViewTag } from "../../protocol/views.ts";
import type { ServiceRequest } from "../../service-kit/service.ts";
import { fromMarkdown, MAX_TEXT_LENGTH } from "../../service-kit/views/rich-text.ts";
import {
  createEmptyScreen,
  formatCount,
  MAX_SIDEBAR_ENTRIES,
  selectChoice,
  toTime,
  type View,
  type ViewContext,
} from "../../service-kit/views/view.ts";
import { GitHubContext, type RepositoryContext } from "./context.ts";
import { getIssue } from "./issues.ts";
import { comparePull, listLatestStatuses, listReviews } from "./pulls.ts";
import {
  assignees,
  comments,
  type Issue,
  issueLabels,
  issues,
  labels,
  milestones,
  repositories,
  reviewComments,
  reviewers,
  reviews,
} from "./tables/index.ts";

type Context = ViewContext & { scope: RepositoryContext };

const [GREEN, PURPLE, RED, GREY] = ["#2da44e", "#8957e5", "#da3633", "#7d8590"];
const REQUEST: ServiceRequest = {
  method: "GET",
  path: "/",
  query: new URLSearchParams(),
  headers: new Headers(),
  body: "",
};
const TABS = [
  { id: "issues", label: "Issues", icon: "issue", is_pull_request: false, state: "open" },
  { id: "pulls", label: "Pull requests", icon: "pull", is_pull_request: true, state: "open" },
  { id: "closed-issues", label: "Closed issues", icon: "done", is_pull_request: false, state: "closed" },
  { id: "closed-pulls", label: "Closed pull requests", icon: "merged", is_pull_request: true, state: "closed" },
] as const;
const REFERENCING_COLUMNS = [comments, issueLabels, assignees, reviewers, reviews, reviewComments].map(
  (table) => table.issue_id,
);
const MAX_PATCH_COUNT = 30;

export const view: View = {
  usersSql: "SELECT id, login AS name, email, type != 'Organization' AS isActive FROM github_github_users",

  render(viewContext, location) {
    const { store, marks, page } = viewContext;
    const scopes = new GitHubContext(viewContext, REQUEST).listVisibleRepositories();
    scopes.sort((a, b) => a.repository.full_name.localeCompare(b.repository.full_name));
    const scope = selectChoice(scopes, location.section, ({ repository }) => repository.id);
    if (!scope) return createEmptyScreen("No repositories");
    const context = { ...viewContext, scope };
    const tab = selectChoice([...TABS], location.tab, ({ id }) => id) ?? TABS[0];
    const changedIds = JSON.stringify(marks.listValues(issues.id, ...REFERENCING_COLUMNS));
    const changed = store.select(issues, "WHERE id IN (SELECT value FROM json_each(?))", changedIds);
    const markIfChanged = (match: Partial<Issue>): ViewMark =>
      changed.some((issue) => Object.entries(match).every(([column, value]) => issue[column as keyof Issue] === value))
        ? "changed"
        : undefined;
    // The changed ones come first, since they may be old.
    const clauses = `WHERE repository_id = ? AND state = ? AND is_pull_request = ?
      ORDER BY id IN (SELECT value FROM json_each(?)) DESC, number DESC ${page.sql}`;
    const rows = page.take(
      store.select(issues, clauses, scope.repository.id, tab.state, Number(tab.is_pull_request), changedIds),
    );
    return {
      sidebar: scopes
        .slice(0, MAX_SIDEBAR_ENTRIES)
        .map(({ repository: { id, full_name, name, private: isPrivate } }) => ({
          group: full_name.split("/")[0],
          label: name,
          icon: { name: isPrivate ? "lock" : "repository" },
          to: { section: id },
          mark: marks.get(id, repositories.id) ?? markIfChanged({ repository_id: id }),
        })),
      section: scope.repository.id,
      title: scope.repository.full_name,
      subtitle: scope.repository.description,
      tabs: TABS.map(({ id, label, icon, state, is_pull_request }) => {
        const match = { ...scope.key, state, is_pull_request };
        return {
          label: `${label} ${store.count(issues, match)}`,
          icon: { name: icon },
          to: { tab: id },
          mark: markIfChanged(match),
        };
      }),
      tab: tab.id,
      content: { layout: "list", items: rows.map((issue) => toListItem(context, issue)) },
      detail: location.item === undefined ? undefined : toDetail(context, getIssue(scope, location.item)),
    };
  },
};

function getStateIcon({ state, state_reason, is_pull_request, merged, draft }: Issue): ViewIcon & { label: string } {
  if (merged) return { name: "merged", color: PURPLE, label: "Merged" };
  if (state === "open" && draft) return { name: "draftPull", color: GREY, label: "Draft" };
  if (state === "open") return { name: is_pull_request ? "pull" : "issue", color: GREEN, label: "Open" };
  if (is_pull_request) return { name: "closedPull", color: RED, label: "Closed" };
  return state_reason === "not_planned"
    ? { name: "canceled", color: GREY, label: "Not planned" }
    : { name: "done", color: PURPLE, label: "Closed" };
}

const getMark = ({ marks }: Context, { id }: Issue): ViewMark => marks.get(id, issues.id, ...REFERENCING_COLUMNS);

function listLabels({ store }: Context, { id }: Issue): ViewTag[] {
  const clauses = "WHERE id IN (SELECT label_id FROM github_github_issue_labels WHERE issue_id = ?) ORDER BY name";
  return store
    .select(labels, clauses, id)
    .map(({ name, color, description }) => ({ label: name, color: `#${color}`, description }));
}

function listLogins({ store, getUserName }: Context, table: typeof assignees, issue: Issue): string[] {
  return store.all(table, { issue_id: issue.id }).map(({ user_id }) => getUserName(user_id));
}

function toListItem(context: Context, issue: Issue): ListItem {
  const { id, number, title, user_id, comments_count: count } = issue;
  return {
    id,
    to: { item: String(number) },
    icons: [getStateIcon(issue)],
    title,
    subtitle: `#${number} opened by ${context.getUserName(user_id)}`,
    tags: listLabels(context, issue),
    note: count > 0 ? formatCount(count, "comment") : undefined,
    person: listLogins(context, assignees, issue)[0],
    time: toTime(issue.created_at),
    mark: getMark(context, issue),
  };
}

function toDetail(context: Context, issue: Issue): ViewDetail {
  const { store, scope } = context;
  const { label, color } = getStateIcon(issue);
  return {
    title: `${issue.title} #${issue.number}`,
    mark: getMark(context, issue),
    tags: [{ label, color }, ...listLabels(context, issue)],
    facts: {
      Branches: issue.head_ref && `${issue.head_ref} into ${issue.base_ref}`,
      Assignees: listLogins(context, assignees, issue).join(", "),
      Reviewers: listLogins(context, reviewers, issue).join(", "),
      Milestone: store.get(milestones, { id: issue.milestone_id ?? "" })?.title,
      Checks: listLatestStatuses(scope, issue.head_sha ?? "").map(({ context: name, state }) => ({
        label: `${name} · ${state}`,
        color: state === "success" ? GREEN : state === "pending" ? GREY : RED,
      })),
    },
    messages: listConversation(context, issue),
    files: issue.is_pull_request ? listPatches(context, issue) : undefined,
  };
}

function listPatches({ scope }: Context, pull: Issue): ViewFile[] {
  return comparePull(scope, pull)
    .files.slice(0, MAX_PATCH_COUNT)
    .map(({ path, patch, additions, deletions }) => ({
      name: `${path}  +${additions} −${deletions}`,
      text: patch && truncateText(patch, MAX_TEXT_LENGTH),
      isPatch: true,
      canDownload: false,
    }));
}

function listConversation({ store, scope, marks, detailPage, getUserName }: Context, issue: Issue): ViewMessage[] {
  const issue_id = issue.id;
  const visibleReviews = listReviews(scope, issue);
  const commentRows = [
    ...store.all(comments, { issue_id }),
    ...marks.listDeleted(comments).filter((row) => row.issue_id === issue_id),
  ];
  const replies = [
    ...commentRows.map((row) => ({ ...row, note: "commented", mark: marks.get(row.id, comments.id) })),
    ...visibleReviews.map((row) => ({
      ...row,
      created_at: row.submitted_at,
      note: `review: ${row.state.toLowerCase().replace("_", " ")}`,
      mark: marks.get(row.id, reviews.id),
    })),
    ...store
      .all(reviewComments, { issue_id })
      .filter(({ review_id }) => visibleReviews.some(({ id }) => id === review_id))
      .map((row) => ({
        ...row,
        note: `on ${row.path}${row.line ? `:${row.line}` : ""}`,
        mark: marks.get(row.id, reviewComments.id),
      })),
  ].sort((a, b) => (toTime(a.created_at) ?? Number.MAX_VALUE) - (toTime(b.created_at) ?? Number.MAX_VALUE));
  return detailPage
    .slice([{ ...issue, note: "opened this", mark: undefined }, ...replies])
    .map(({ id, user_id, note, created_at, body, mark }) => ({
      id: `${note} ${id}`,
      author: getUserName(user_id),
      note,
      time: toTime(created_at),
      body: fromMarkdown(body),
      mark,
    }));
}

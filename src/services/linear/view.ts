// The console's view: lists of issues by status, and an issue with its comments.
import type { ListItem, SidebarEntry, ViewDetail, ViewIcon, ViewMark, ViewTag } from "../../protocol/views.ts";
import { type Expression, Statement } from "../../service-kit/graphql/index.ts";
import { decodeRow } from "../../service-kit/store.ts";
import { fromMarkdown } from "../../service-kit/views/rich-text.ts";
import {
  MAX_SIDEBAR_ENTRIES,
  selectChoice,
  toTime,
  type View,
  type ViewContext,
} from "../../service-kit/views/view.ts";
import { LinearContext } from "./context.ts";
import { Comment, type Entity, Issue, Project, type RowOf, Team } from "./model/index.ts";
import { requireRow } from "./sql/find.ts";
import { isVisible } from "./sql/visibility.ts";
import {
  attachments,
  comments,
  cycles,
  issueLabelLinks,
  issueLabels,
  issueRelations,
  issues,
  organizations,
  projects,
  states,
  teams,
  users,
} from "./tables/index.ts";

type Context = ViewContext & { linear: LinearContext };
type IssueRow = RowOf<typeof issues>;

/** A sidebar entry, and the SQL condition for its issues. */
type Section = SidebarEntry & { where: Expression };

const STATE_ICONS: Record<string, ViewIcon["name"]> = {
  triage: "inbox",
  started: "started",
  unstarted: "todo",
  backlog: "backlog",
  completed: "done",
};
const PRIORITY_ICONS = ["none", "urgent", "high", "medium", "low"] as const;
const TABS = [
  { label: "All issues", stateTypes: undefined },
  { label: "Active", stateTypes: ["started", "unstarted"] },
  { label: "Backlog", stateTypes: ["backlog", "triage"] },
];
const REFERENCING_COLUMNS = [comments.issueId, issueLabelLinks.issue_id, issueRelations.issueId, attachments.issueId];

export const view: View = {
  usersSql: "SELECT id, name, email, active AS isActive FROM linear_users",

  render(viewContext, location) {
    const context = { ...viewContext, linear: new LinearContext(viewContext) };
    const sections = listSections(context);
    const defaultId = sections.find(({ group }) => group === "Teams")?.to.section;
    const section = selectChoice(sections, location.section ?? defaultId, ({ to }) => to.section as string) as Section;
    const tab = selectChoice(TABS, location.tab, ({ label }) => label);
    return {
      workspace: context.store.get(organizations, {})?.name,
      timeZone: context.store.get(users, { id: context.userId })?.timezone,
      sidebar: sections.map(({ where: _, ...entry }) => entry),
      section: section.to.section,
      title: section.label,
      tabs: TABS.map(({ label }) => ({ label, to: { tab: label } })),
      tab: tab?.label,
      content: {
        layout: "list",
        items: listIssues(context, section, tab?.stateTypes).map((row) => toListItem(context, row)),
      },
      detail:
        location.item === undefined ? undefined : toDetail(context, requireRow(context.linear, Issue, location.item)),
    };
  },
};

/** Returns the rows of `entity` that the viewer can see. `buildClauses` continues the `WHERE` clause. */
function selectVisible<Source extends Entity["table"]>(
  { linear }: Context,
  entity: Entity<Source>,
  buildClauses: Expression,
): RowOf<Source>[] {
  const sql = new Statement(linear);
  const rows = sql.run(
    `SELECT t.* FROM ${entity.from} t WHERE ${isVisible(sql, entity, "t")} AND ${buildClauses("t", sql)}`,
  );
  return rows.map((row) => decodeRow(entity.table, row) as RowOf<Source>);
}

function listSections(context: Context): Section[] {
  const { marks, userId } = context;
  const byName: Expression = () => `t.archivedAt IS NULL ORDER BY t.name, t.id LIMIT ${MAX_SIDEBAR_ENTRIES}`;
  const hasValue =
    (column: string, id: string): Expression =>
    (t, sql) =>
      `${t}.${column} = ${sql.bind(id)}`;
  const changedIds = marks.listValues(issues.id, ...REFERENCING_COLUMNS);
  const changed: Section = {
    label: "Changed issues",
    icon: { name: "list" },
    to: { section: "changed" },
    mark: "changed",
    where: (t, sql) => `${t}.id IN ${sql.bindList(changedIds)}`,
  };
  return [
    { label: "My issues", icon: { name: "person" }, to: { section: "mine" }, where: hasValue("assigneeId", userId) },
    ...(changedIds.length > 0 ? [changed] : []),
    ...selectVisible(context, Team, byName).map(
      ({ id, name, color, private: isPrivate }): Section => ({
        group: "Teams",
        label: name,
        icon: { name: isPrivate ? "lock" : "people", color },
        to: { section: id },
        mark: marks.get(id, teams.id, issues.teamId),
        where: hasValue("teamId", id),
      }),
    ),
    ...selectVisible(context, Project, byName).map(
      ({ id, name, color }): Section => ({
        group: "Projects",
        label: name,
        icon: { name: "project", color },
        to: { section: id },
        mark: marks.get(id, projects.id, issues.projectId),
        where: hasValue("projectId", id),
      }),
    ),
  ];
}

/** An archived issue is listed only if the run has changed it. The ids are sorted apart from the wide rows. */
function listIssues({ linear, store, marks, page }: Context, { where }: Section, stateTypes?: string[]): IssueRow[] {
  const sql = new Statement(linear);
  const rows = sql.run<{ id: string }>(
    `SELECT t.id FROM ${Issue.from} t JOIN linear_workflow_states s ON s.id = t.teamStateId
     WHERE ${isVisible(sql, Issue, "t")} AND ${where("t", sql)} AND ${stateTypes ? `s.type IN ${sql.bindList(stateTypes)}` : "TRUE"}
       AND (t.archivedAt IS NULL OR t.id IN ${sql.bindList(marks.listValues(issues.id))})
     ORDER BY coalesce(nullif(instr('${Object.keys(STATE_ICONS).join(" ")}', s.type), 0), 99), s.name,
       iif(t.priority = 0, 5, t.priority), t.updatedAt DESC, t.id ${page.sql}`,
  );
  return page.take(rows).map(({ id }) => store.get(issues, { id }) as IssueRow);
}

const getMark = ({ marks }: Context, { id }: IssueRow): ViewMark => marks.get(id, issues.id, ...REFERENCING_COLUMNS);

function listLabels({ store }: Context, { id }: IssueRow): ViewTag[] {
  const clauses =
    "WHERE id IN (SELECT issue_label_id FROM linear_issue_label_issue_association WHERE issue_id = ?) ORDER BY name";
  return store.select(issueLabels, clauses, id).map(({ name, color }) => ({ label: name, color }));
}

function toListItem(context: Context, issue: IssueRow): ListItem {
  const state = context.store.get(states, { id: issue.teamStateId });
  const priority = PRIORITY_ICONS[issue.priority] ?? "none";
  return {
    id: issue.id,
    to: { item: issue.id },
    group: state?.name,
    icons: [
      { name: priority, color: priority === "urgent" ? "#f2713c" : undefined, label: issue.priorityLabel },
      { name: STATE_ICONS[state?.type ?? ""] ?? "canceled", color: state?.color, label: state?.name },
    ],
    prefix: issue.identifier,
    title: issue.title,
    tags: listLabels(context, issue),
    person: issue.assigneeId && context.getUserName(issue.assigneeId),
    time: toTime(issue.updatedAt),
    mark: getMark(context, issue),
  };
}

function toDetail(context: Context, issue: IssueRow): ViewDetail {
  const { store, marks, detailPage, getUserName } = context;
  const state = store.get(states, { id: issue.teamStateId });
  const cycle = store.get(cycles, { id: issue.cycleId ?? "" });
  const listIssuesWhere = (column: string, id: string | null): ViewTag[] =>
    selectVisible(
      context,
      Issue,
      (t, sql) => `${t}.${column} = ${sql.bind(id)} ORDER BY t.number LIMIT ${detailPage.size}`,
    ).map((row) => ({
      label: `${row.identifier} ${row.title}`,
    }));
  const clauses = `WHERE issueId = ? AND (archivedAt IS NULL OR id IN (SELECT value FROM json_each(?))) ORDER BY createdAt, id ${detailPage.sql}`;
  const commentRows = store.select(Comment.table, clauses, issue.id, JSON.stringify(marks.listValues(comments.id)));
  return {
    title: `${issue.identifier} ${issue.title}`,
    mark: getMark(context, issue),
    facts: {
      Status: state && [{ label: state.name, color: state.color }],
      Priority: issue.priorityLabel,
      Assignee: issue.assigneeId ? getUserName(issue.assigneeId) : "Unassigned",
      Labels: listLabels(context, issue),
      Project: store.get(projects, { id: issue.projectId ?? "" })?.name,
      Cycle: cycle && (cycle.name ?? `Cycle ${cycle.number}`),
      Estimate: issue.estimate?.toString(),
      "Due date": issue.dueDate,
      Parent: listIssuesWhere("id", issue.parentId),
      "Sub-issues": listIssuesWhere("parentId", issue.id),
      Created: toTime(issue.createdAt),
      Archived: toTime(issue.archivedAt),
    },
    body: fromMarkdown(issue.description),
    messages: detailPage.take(commentRows).map(({ id, userId, parentId, resolvedAt, createdAt, body }) => ({
      id,
      author: getUserName(userId),
      note: resolvedAt ? "Resolved" : parentId && "Reply",
      time: toTime(createdAt),
      body: fromMarkdown(body),
      mark: marks.get(id, comments.id),
    })),
  };
}

// Fills in the derived columns that a seed omits, and validates what the column types cannot express.

import type { Row } from "../../protocol/diff.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { getSeedRows } from "../../service-kit/seed-rows.ts";
import type { Seed } from "../../service-kit/service.ts";
import { isTimeZone } from "../../service-kit/time-zones.ts";
import {
  buildAnchorUrl,
  buildPageUrl,
  deriveIssueColumns,
  deriveUserColumns,
  PRIORITY_LABELS,
  toRichText,
  toSlug,
} from "./derived-text.ts";
import {
  Comment,
  Customer,
  CustomerStatus,
  CustomerTier,
  Document,
  type Entity,
  entities,
  Initiative,
  InitiativeRelation,
  InitiativeUpdate,
  Issue,
  Organization,
  Project,
  ProjectStatus,
  ProjectUpdate,
  type RowOf,
  Team,
  User,
  WorkflowState,
} from "./model/index.ts";
import { findEquivalentState } from "./mutations/issue-transitions.ts";
import { DEFAULT_STATUSES } from "./mutations/projects.ts";
import { CYCLE_RULES } from "./mutations/teams.ts";

const DEFAULT_CREATED_AT = "2025-01-01T00:00:00";

function throwSeedError(entity: Entity, index: number, column: string, problem: string): never {
  throw new HttpError(400, `table ${entity.name}, row ${index + 1}, column ${column}: ${problem}`);
}

function fillMissing(row: Row, values: Row): void {
  for (const column in values) row[column] ||= values[column];
}

export function normalizeSeed(seed: Seed): void {
  const organizationId = seed.organizations?.[0]?.id;
  for (const entity of entities) {
    for (const row of seed[entity.name] ?? []) {
      row.createdAt ??= row.updatedAt ?? DEFAULT_CREATED_AT;
      row.updatedAt ??= row.createdAt;
      if (entity.columns.has("organizationId")) row.organizationId ??= organizationId;
    }
  }
}

export function completeSeed(seed: Seed): void {
  const [organization, secondOrganization] = getSeedRows(seed, Organization.table);
  if (secondOrganization) throwSeedError(Organization, 1, "id", "a template must have at most one organization");
  const urlKey = organization?.urlKey ?? "";
  validateListColumns(seed);
  for (const user of getSeedRows(seed, User.table)) fillMissing(user, deriveUserColumns(urlKey, user.name, user.email));
  completeTeams(seed);
  completeIssues(seed, urlKey);
  completeProjects(seed);
  completePages(seed, urlKey);
  completeStatusUpdates(seed, "project", Project, ProjectUpdate);
  completeStatusUpdates(seed, "initiative", Initiative, InitiativeUpdate);
  completeComments(seed);
  linkInitiatives(seed);
  linkLabels(seed, Issue, "issue_label_issue_association", "issue");
  linkLabels(seed, Project, "project_label_project_association", "project");
  linkLabels(seed, Initiative, "initiative_label_initiative_association", "initiative");
}

/** The platform only checks that a JSON column is valid JSON. The resolvers require these columns to be arrays. */
function validateListColumns(seed: Seed): void {
  for (const entity of entities) {
    const lists = [...entity.columns.values()].filter(
      (column) => Array.isArray(column.default) || /(Ids|Changes|Types)$/.test(column.name),
    );
    for (const [index, row] of getSeedRows(seed, entity.table).entries()) {
      const invalidColumn = lists.find(
        ({ name }) => row[name] !== null && (!Array.isArray(row[name]) || row[name].includes(null)),
      );
      if (invalidColumn) throwSeedError(entity, index, invalidColumn.name, "expected a list without nulls");
    }
  }
}

function completeTeams(seed: Seed): void {
  const issues = Map.groupBy(getSeedRows(seed, Issue.table), (issue) => issue.teamId);
  for (const [index, team] of getSeedRows(seed, Team.table).entries()) {
    if (!isTimeZone(team.timezone))
      throwSeedError(Team, index, "timezone", `expected an IANA time zone, got ${JSON.stringify(team.timezone)}`);
    for (const [column, rule] of team.cyclesEnabled ? Object.entries(CYCLE_RULES) : []) {
      const problem = rule((team as Row)[column] as never);
      if (problem) throwSeedError(Team, index, column, problem);
    }
    team.displayName ||= team.name;
    team.issueCount ||= Math.ceil((issues.get(team.id) ?? []).reduce((last, { number }) => Math.max(last, number), 0));
  }
}

function fillPriorityLabel(entity: Entity, index: number, row: { priority: number; priorityLabel: string }): void {
  row.priorityLabel ||=
    PRIORITY_LABELS[row.priority] ??
    throwSeedError(entity, index, "priority", `expected 0, 1, 2, 3 or 4, got ${row.priority}`);
}

function completeIssues(seed: Seed, urlKey: string): void {
  const keys = new Map(getSeedRows(seed, Team.table).map(({ id, key }) => [id, key]));
  const states = new Map(getSeedRows(seed, WorkflowState.table).map((state) => [state.id, state]));
  const activeStates = [...states.values()]
    .filter(({ archivedAt }) => !archivedAt)
    .sort((a, b) => a.position - b.position);
  const statesByTeam = Map.groupBy(activeStates, (state) => state.teamId);
  const identifiers = new Set<string>();
  for (const [index, issue] of getSeedRows(seed, Issue.table).entries()) {
    issue.foldedTitle = null;
    fillMissing(
      issue,
      deriveIssueColumns(urlKey, issue.identifier || `${keys.get(issue.teamId)}-${issue.number}`, issue.title),
    );
    if (identifiers.has(issue.identifier))
      throwSeedError(Issue, index, "number", `duplicate identifier ${issue.identifier}`);
    identifiers.add(issue.identifier);
    fillPriorityLabel(Issue, index, issue);
    const state = states.get(issue.stateId);
    const wasMoved = state && state.teamId !== issue.teamId;
    issue.teamStateId ||=
      (wasMoved && findEquivalentState(statesByTeam.get(issue.teamId) ?? [], state)?.id) || issue.stateId;
  }
}

function completeProjects(seed: Seed): void {
  const statuses = getSeedRows(seed, ProjectStatus.table);
  const projects = getSeedRows(seed, Project.table);
  for (const [index, project] of projects.entries()) {
    if (statuses.length === 0) statuses.push(...DEFAULT_STATUSES.map((status) => buildDefaultStatus(seed, status)));
    const status = statuses.find(({ id, type }) =>
      project.statusId ? id === project.statusId : type === (project.state || "backlog"),
    );
    if (!status)
      throwSeedError(
        Project,
        index,
        "statusId",
        `required, because no project status has the type "${project.state || "backlog"}"`,
      );
    fillMissing(project, { statusId: status.id, state: status.type });
    fillPriorityLabel(Project, index, project);
  }
}

/** Fills in the slugs and URLs of the rows that have a page, and the other columns that follow from an id or a name. */
function completePages(seed: Seed, urlKey: string): void {
  const pages = { project: Project, document: Document, initiative: Initiative, customer: Customer };
  for (const [kind, entity] of Object.entries(pages) as [keyof typeof pages, Entity][]) {
    for (const row of getSeedRows(seed, entity.table)) {
      row.slugId ||= toSlugId(String(row.id));
      row.url ||= buildPageUrl(urlKey, kind, String(row.name ?? row.title), String(row.slugId));
    }
  }
  for (const document of getSeedRows(seed, Document.table)) document.documentContentId ||= document.id;
  for (const row of [...getSeedRows(seed, CustomerStatus.table), ...getSeedRows(seed, CustomerTier.table)])
    row.displayName ||= row.name;
}

function completeStatusUpdates(seed: Seed, kind: "project" | "initiative", owner: Entity, entity: Entity): void {
  const ownersById = new Map(getSeedRows(seed, owner.table).map((row) => [row.id, row]));
  const updates = getSeedRows(seed, entity.table) as RowOf<typeof ProjectUpdate.table>[];
  for (const update of updates.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt))) {
    const parent = ownersById.get((update as Row)[`${kind}Id`]) as Row;
    fillMissing(update, {
      slugId: toSlugId(update.id),
      url: buildAnchorUrl(String(parent.url), `${kind}-update`, update.id),
    });
    if (!update.archivedAt)
      fillMissing(parent, { health: update.health, healthUpdatedAt: update.createdAt, lastUpdateId: update.id });
  }
}

const toSlugId = (id: string): string => toSlug(id).replaceAll("-", "").slice(-12);

function buildDefaultStatus(seed: Seed, status: (typeof DEFAULT_STATUSES)[number]): RowOf<typeof ProjectStatus.table> {
  return {
    ...status,
    id: `00000000-0000-4000-8000-00000000000${status.position}`,
    organizationId: getSeedRows(seed, Organization.table)[0]?.id ?? "",
    createdAt: DEFAULT_CREATED_AT,
    updatedAt: DEFAULT_CREATED_AT,
    archivedAt: null,
    description: null,
    indefinite: false,
  };
}

function completeComments(seed: Seed): void {
  const subjects: Entity[] = [Issue, Project, ProjectUpdate, Document, Initiative, InitiativeUpdate];
  const urls = new Map(
    subjects.flatMap((entity) => getSeedRows(seed, entity.table).map(({ id, url }) => [id, String(url)])),
  );
  for (const comment of getSeedRows(seed, Comment.table)) {
    const subject =
      comment.issueId ??
      comment.projectId ??
      comment.projectUpdateId ??
      comment.documentId ??
      comment.initiativeId ??
      comment.initiativeUpdateId ??
      "";
    comment.bodyData ||= toRichText(comment.body);
    comment.url ||= buildAnchorUrl(urls.get(subject) ?? "", "comment", comment.id);
  }
}

/** An initiative's parent may be given as `parentInitiativeId` or as a relation. Fills in the other. */
function linkInitiatives(seed: Seed): void {
  const relations = getSeedRows(seed, InitiativeRelation.table);
  const relationsByChild = Map.groupBy(relations, (relation) => relation.relatedInitiativeId);
  for (const child of getSeedRows(seed, Initiative.table)) {
    const { id, parentInitiativeId: initiativeId, createdAt, updatedAt } = child;
    const parentIds = (relationsByChild.get(id) ?? []).map((relation) => relation.initiativeId);
    if (initiativeId && !parentIds.includes(initiativeId))
      relations.push({
        id,
        createdAt,
        updatedAt,
        archivedAt: null,
        initiativeId,
        relatedInitiativeId: id,
        sortOrder: 0,
        userId: null,
      });
    child.parentInitiativeId ??= parentIds[0] ?? null;
  }
}

/** Labels are stored both in `labelIds` and in the link table `table`. Sets each to the union of the two. */
function linkLabels(seed: Seed, entity: Entity, table: string, kind: "issue" | "project" | "initiative"): void {
  const [owner, target] = [`${kind}_id`, `${kind}_label_id`];
  const labels = new Set(seed[`${kind}_labels`]?.map(({ id }) => id));
  const links = Map.groupBy(seed[table] ?? [], (link) => link[owner]);
  seed[table] = getSeedRows(seed, entity.table).flatMap((row, index) => {
    const ids = [
      ...new Set([...(row.labelIds as unknown[]), ...(links.get(row.id) ?? []).map((link) => link[target])]),
    ];
    const unknown = ids.find((id) => !labels.has(id));
    if (unknown !== undefined)
      throwSeedError(entity, index, "labelIds", `no row of ${kind}_labels has the id ${JSON.stringify(unknown)}`);
    row.labelIds = ids;
    return ids.map((id) => ({ [owner]: row.id, [target]: id }));
  });
}

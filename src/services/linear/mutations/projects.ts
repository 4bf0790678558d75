import type { LinearContext } from "../context.ts";
import { buildPageUrl, PRIORITY_LABELS } from "../derived-text.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import { type Input, Project, ProjectStatus, type RowOf, Team, User } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { issues, projectMembers, projectStatuses, projects, projectTeams, users } from "../tables/index.ts";
import { omitEmptyText, type Patch, requireMaxLength, resolveIds, toPatch, toValues } from "./inputs.ts";
import { PROJECT_LABELS, resolveLabelIds } from "./labels.ts";
import {
  archiveRow,
  createRowMutation,
  generateSlugId,
  getNextPosition,
  insertRow,
  LinkTable,
  type Mutation,
  trashRow,
  unarchiveRow,
  updateRow,
} from "./rows.ts";

type ProjectPatch = Patch<typeof projects>;
type Status = RowOf<typeof projectStatuses>;

export const projectTeamLinks = new LinkTable(projectTeams, "project_id", "team_id");
const members = new LinkTable(projectMembers, "project_id", "user_id");

const RULES = { description: requireMaxLength(255) };

/** The statuses that every Linear workspace starts with. */
export const DEFAULT_STATUSES = [
  { name: "Backlog", type: "backlog", color: "#f2994a" },
  { name: "Planned", type: "planned", color: "#e2e2e2" },
  { name: "In Progress", type: "started", color: "#f2c94c" },
  { name: "Completed", type: "completed", color: "#5e6ad2" },
  { name: "Canceled", type: "canceled", color: "#95a2b3" },
].map((status, position) => ({ ...status, position }));

/** Returns the status of a new project. Inserts `DEFAULT_STATUSES` first if the workspace has no status. */
function getInitialStatusId(context: LinearContext): string | undefined {
  const existing = context.store.select(
    projectStatuses,
    "WHERE archivedAt IS NULL ORDER BY type <> 'backlog', position, id",
  );
  return (
    existing.length > 0 ? existing : DEFAULT_STATUSES.map((status) => insertRow(context, ProjectStatus, status))
  )[0]?.id;
}

/** Returns the columns that are derived from those in `patch`. */
function deriveColumns(context: LinearContext, project: ProjectPatch, patch: ProjectPatch): ProjectPatch {
  const { name, slugId = "", startDate, targetDate, startedAt } = { ...project, ...patch };
  if ((patch.startDate || patch.targetDate) && startDate && targetDate && startDate > targetDate)
    throw createArgumentError("targetDate", "must not be before startDate");
  const derived: ProjectPatch = {};
  if (patch.name && name) derived.url = buildPageUrl(context.organization.urlKey, "project", name, slugId);
  if (patch.priority !== undefined) derived.priorityLabel = PRIORITY_LABELS[patch.priority];
  if (!patch.statusId || patch.statusId === project.statusId) return derived;

  const { type, archivedAt } = requireRow(context, ProjectStatus, patch.statusId);
  if (archivedAt)
    throw createInputError("Project status is archived", "An archived status cannot be given to a project.");
  return {
    ...derived,
    state: type,
    startedAt:
      type === "started"
        ? (startedAt ?? context.timestamp)
        : type === "backlog" || type === "planned"
          ? null
          : startedAt,
    completedAt: patch.completedAt ?? (type === "completed" ? context.timestamp : null),
    canceledAt: patch.canceledAt ?? (type === "canceled" ? context.timestamp : null),
  };
}

function setTeams(context: LinearContext, projectId: string, references: unknown): void {
  const current = projectTeamLinks.list(context, projectId);
  const teamIds = [
    ...resolveIds(context, Team, "teamIds", references),
    ...current.filter((id) => context.hiddenTeamIds.includes(id)),
  ];
  if (teamIds.length === 0) throw createArgumentError("teamIds", "must contain at least 1 elements");
  if (
    current.some(
      (teamId) => !teamIds.includes(teamId) && context.store.get(issues, { projectId, teamId, archivedAt: null }),
    )
  ) {
    throw createInputError(
      "Team has issues in the project",
      "Move the team's issues out of the project before removing the team.",
    );
  }
  projectTeamLinks.replace(context, projectId, teamIds);
}

/** Writes a project's teams, members and labels, and returns its new `labelIds`. */
function setLinks(context: LinearContext, { id, leadId, labelIds }: RowOf<typeof projects>, input: Input): string[] {
  if (input.teamIds) setTeams(context, id, input.teamIds);
  if (input.memberIds) members.replace(context, id, resolveIds(context, User, "memberIds", input.memberIds));
  if (input.memberIds || input.leadId) {
    members.add(context, id, [leadId]);
    if (members.list(context, id).some((member) => context.store.get(users, { id: member })?.app))
      throw createInputError("Invalid project member", "An application cannot lead a project or be a member of one.");
  }
  const chosen = resolveLabelIds(context, PROJECT_LABELS, labelIds, input, projectTeamLinks.list(context, id));
  PROJECT_LABELS.links.replace(context, id, chosen);
  return chosen;
}

const getColumnInputs = ({ teamIds, memberIds, labelIds, addedLabelIds, removedLabelIds, ...fields }: Input): Input =>
  omitEmptyText(fields, "content");

const projectCreate: Mutation = (context, { input }) => {
  const values: ProjectPatch = {
    priority: 0,
    ...toValues(context, Project, getColumnInputs(input), RULES),
    slugId: generateSlugId(context),
  };
  values.statusId ??= getInitialStatusId(context);
  values.sortOrder ||= getNextPosition(context, Project, "sortOrder");
  const project = insertRow(context, Project, { ...values, ...deriveColumns(context, {}, values) });
  context.store.update(projects, { id: project.id }, { labelIds: setLinks(context, project, input) });
  return project.id;
};

function updateProject(context: LinearContext, reference: string, input: Input): string {
  const project = requireRow(context, Project, reference);
  if (input.statusId === null) throw createArgumentError("statusId", "should not be null");
  const patch = toPatch(context, Project, getColumnInputs(input), RULES);
  if (patch.sortOrder === 0) patch.sortOrder = getNextPosition(context, Project, "sortOrder");
  const labelIds = setLinks(context, { ...project, ...patch }, input);
  return updateRow(context, Project, project.id, { ...patch, ...deriveColumns(context, project, patch), labelIds });
}

function checkStatusName(context: LinearContext, { id, name = "" }: Partial<Status>): void {
  if (
    context.store
      .all(projectStatuses, { archivedAt: null })
      .some((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase())
  ) {
    throw createInputError("Duplicate project status name", `A project status named "${name}" already exists.`);
  }
}

const projectStatusCreate: Mutation = (context, { input }) => {
  const values = toValues(context, ProjectStatus, input, {
    type: (type: string) => type === "paused" && "must not be paused, which is deprecated",
  });
  checkStatusName(context, values);
  return insertRow(context, ProjectStatus, values).id;
};

const projectStatusUpdate: Mutation = (context, args) => {
  const { id } = requireRow(context, ProjectStatus, args.id);
  const patch = toPatch(context, ProjectStatus, args.input);
  if (patch.name) checkStatusName(context, { ...patch, id });
  context.store.update(projects, { statusId: id }, { state: patch.type });
  return updateRow(context, ProjectStatus, id, patch);
};

const projectStatusArchive: Mutation = (context, args) => {
  const { id, type, archivedAt } = requireRow(context, ProjectStatus, args.id);
  if (archivedAt) return id;
  if (context.store.get(projects, { statusId: id, archivedAt: null }))
    throw createInputError("Project status has projects", "Move the projects in this status first.");
  if (context.store.count(projectStatuses, { type, archivedAt: null }) === 1) {
    throw createInputError("Last project status of its type", `The workspace must keep at least one ${type} status.`);
  }
  return archiveRow(context, ProjectStatus, id);
};

const projectReassignStatus: Mutation = (context, { originalProjectStatusId, newProjectStatusId }) => {
  const statusId = requireRow(context, ProjectStatus, String(originalProjectStatusId)).id;
  const newStatusId = requireRow(context, ProjectStatus, String(newProjectStatusId)).id;
  return context.store.all(projects, { statusId }).map((project) => {
    const patch = { statusId: newStatusId };
    return updateRow(context, Project, project.id, { ...patch, ...deriveColumns(context, project, patch) });
  });
};

export const projectMutations: Record<string, Mutation> = {
  projectCreate,
  projectUpdate: (context, { id, input }) => updateProject(context, id, input),
  projectAddLabel: (context, { id, labelId }) => updateProject(context, id, { addedLabelIds: [labelId] }),
  projectRemoveLabel: (context, { id, labelId }) => updateProject(context, id, { removedLabelIds: [labelId] }),
  projectArchive: (context, { id, trash }) =>
    archiveRow(context, Project, requireRow(context, Project, id).id, Boolean(trash)),
  projectDelete: createRowMutation(Project, trashRow),
  projectUnarchive: createRowMutation(Project, unarchiveRow),
  projectStatusCreate,
  projectStatusUpdate,
  projectStatusArchive,
  projectStatusUnarchive: createRowMutation(ProjectStatus, unarchiveRow),
  projectReassignStatus,
};

import type { Statement } from "../../../service-kit/graphql/index.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import {
  documentSubscribers,
  documents,
  initiativeProjects,
  milestones,
  projectLabelLinks,
  projectLabels,
  projectMembers,
  projectRelations,
  projectStatuses,
  projects,
  projectTeams,
  projectUpdates,
  users,
} from "../tables/index.ts";
import { defineEntity, type Expression, hasMany, hasManyThrough } from "./entity.ts";
import {
  buildHealthSortKeys,
  buildPrioritySortKeys,
  buildRank,
  buildSlugLookups,
  defineStatusUpdate,
  selectActiveLabelIds,
  selectProgress,
  selectReferencedColumn,
  selectReminderDay,
  selectScope,
} from "./expressions.ts";
import { selectGroupType } from "./issues.ts";

const STATUS_TYPES = ["backlog", "planned", "started", "paused", "completed", "canceled"];

const selectMilestoneProgress = selectProgress("projectMilestoneId");

const selectNextMilestoneId = (projectId: string, sql: Statement): string =>
  `(SELECT id FROM ${getQuotedTableName(milestones)} milestone WHERE milestone.projectId = ${projectId}
    AND ${selectMilestoneProgress("milestone", sql)} < 1 ORDER BY milestone.sortOrder LIMIT 1)`;

/** The project at the anchor `start` waits for the other, whichever end of the relation it is. */
const hasRelation =
  (isBlocked: boolean): Expression =>
  (t) =>
    `EXISTS (SELECT 1 FROM ${getQuotedTableName(projectRelations)}
      WHERE ${t}.id = iif(anchorType ${isBlocked ? "=" : "<>"} 'start', projectId, relatedProjectId))`;

const teams = hasManyThrough("Team", projectTeams, "project_id", "team_id");

export const Project = defineEntity("Project", projects, {
  computed: {
    labelIds: selectActiveLabelIds(projectLabels),
    progress: selectProgress("projectId"),
    scope: selectScope("projectId"),
    state: (t) => selectReferencedColumn(projectStatuses, "type", `${t}.statusId`),
    resourceCount: (t) =>
      `(SELECT count(*) FROM ${getQuotedTableName(documents)} WHERE projectId = ${t}.id AND archivedAt IS NULL)`,
    updateRemindersDay: selectReminderDay,
    nextProjectMilestoneId: (t, sql) => selectNextMilestoneId(`${t}.id`, sql),
    hasBlockingRelations: hasRelation(false),
    hasBlockedByRelations: hasRelation(true),
  },
  links: {
    teams,
    accessibleTeams: teams,
    comments: hasMany("Comment", "projectId"),
    documents: hasMany("Document", "projectId"),
    externalLinks: hasMany("EntityExternalLink", "projectId"),
    initiatives: hasManyThrough("Initiative", initiativeProjects, "projectId", "initiativeId"),
    initiativeToProjects: hasMany("InitiativeToProject", "projectId"),
    issues: hasMany("Issue", "projectId"),
    needs: hasMany("CustomerNeed", "projectId"),
    labels: hasManyThrough("ProjectLabel", projectLabelLinks, "project_id", "project_label_id"),
    members: hasManyThrough("User", projectMembers, "project_id", "user_id"),
    projectMilestones: hasMany("ProjectMilestone", "projectId"),
    completedProjectMilestones: hasMany(
      "ProjectMilestone",
      "projectId",
      (t, sql) => `${selectMilestoneProgress(t, sql)} = 1`,
    ),
    projectUpdates: hasMany("ProjectUpdate", "projectId"),
    relations: hasMany("ProjectRelation", "projectId"),
    inverseRelations: hasMany("ProjectRelation", "relatedProjectId"),
  },
  sorts: {
    health: buildHealthSortKeys,
    lead: (t) => [selectReferencedColumn(users, "lower(name)", `${t}.leadId`)],
    manual: (t) => [`${t}.sortOrder`],
    priority: buildPrioritySortKeys,
    status: (t) =>
      [buildRank("type", STATUS_TYPES), "position"].map((key) =>
        selectReferencedColumn(projectStatuses, key, `${t}.statusId`),
      ),
  },
  requires: { documentContent: ["content", "createdAt", "updatedAt"] },
  lookups: buildSlugLookups,
  searchColumns: ["name", "description", "content"],
});

export const ProjectStatus = defineEntity("ProjectStatus", projectStatuses, {
  computed: { teamId: () => "NULL" },
  links: { projects: hasMany("Project", "statusId") },
});

export const ProjectMilestone = defineEntity("ProjectMilestone", milestones, {
  computed: {
    progress: (t, sql) => `round(100 * ${selectMilestoneProgress(t, sql)}, 2)`,
    status: (t, sql) => `CASE WHEN ${selectMilestoneProgress(t, sql)} = 1 THEN 'done'
      WHEN ${t}.targetDate < date(${sql.now}) THEN 'overdue'
      WHEN ${t}.id = ${selectNextMilestoneId(`${t}.projectId`, sql)} THEN 'next' ELSE 'unstarted' END`,
  },
  links: { issues: hasMany("Issue", "projectMilestoneId") },
  requires: { documentContent: ["description", "createdAt", "updatedAt"] },
});

export const ProjectUpdate = defineStatusUpdate("ProjectUpdate", projectUpdates, "projectUpdateId");

export const ProjectLabel = defineEntity("ProjectLabel", projectLabels, {
  computed: { groupType: selectGroupType },
  links: {
    children: hasMany("ProjectLabel", "parentId"),
    projects: hasManyThrough("Project", projectLabelLinks, "project_label_id", "project_id"),
  },
  softDeleted: true,
});

export const ProjectRelation = defineEntity("ProjectRelation", projectRelations);

export const Document = defineEntity("Document", documents, {
  computed: {
    isWorkspaceLevel: (t) =>
      `(coalesce(${t}.projectId, ${t}.teamId, ${t}.issueId, ${t}.cycleId, ${t}.initiativeId) IS NULL)`,
  },
  links: {
    comments: hasMany("Comment", "documentId"),
    subscribers: hasManyThrough("User", documentSubscribers, "document_id", "user_id"),
  },
  sorts: {
    creator: (t) => [selectReferencedColumn(users, "lower(name)", `${t}.creatorId`)],
    project: (t) => [selectReferencedColumn(projects, "lower(name)", `${t}.projectId`)],
  },
  lookups: buildSlugLookups,
  searchColumns: ["title", "content"],
});

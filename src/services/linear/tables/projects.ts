import { integer, primaryKey, real, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, date, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import {
  createIndex,
  createLinkKeys,
  defaultFalseColumn,
  derivedTextColumn,
  entityColumns,
  listColumn,
  numberColumn,
  objectColumn,
  referenceColumn,
  table,
  textColumn,
} from "./columns.ts";
import { issues } from "./issues.ts";
import { organizations, teams, users } from "./workspace.ts";

export const projects = table(
  "projects",
  {
    ...entityColumns(),
    name: text().notNull(),
    autoArchivedAt: timestamp(),
    canceledAt: timestamp(),
    color: textColumn("#bec2c8"),
    completedAt: timestamp(),
    completedIssueCountHistory: listColumn<number>(),
    completedScopeHistory: listColumn<number>(),
    content: text(),
    contentState: text(),
    convertedFromIssueId: referenceColumn(() => issues.id),
    creatorId: referenceColumn(() => users.id),
    currentProgress: objectColumn(),
    description: textColumn(""),
    frequencyResolution: textColumn("weekly"),
    health: text(),
    healthUpdatedAt: timestamp(),
    icon: text(),
    inProgressScopeHistory: listColumn<number>(),
    issueCountHistory: listColumn<number>(),
    labelIds: listColumn(),
    lastAppliedTemplateId: text(),
    lastUpdateId: referenceColumn(() => projectUpdates.id),
    leadId: referenceColumn(() => users.id),
    priority: integer().notNull().default(0),
    priorityLabel: derivedTextColumn(),
    prioritySortOrder: numberColumn(0),
    progress: numberColumn(0),
    progressHistory: objectColumn(),
    projectUpdateRemindersPausedUntilAt: timestamp(),
    scope: numberColumn(0),
    scopeHistory: listColumn<number>(),
    slackIssueComments: defaultFalseColumn(),
    slackIssueStatuses: defaultFalseColumn(),
    slackNewIssue: defaultFalseColumn(),
    slugId: derivedTextColumn(),
    sortOrder: numberColumn(0),
    startDate: date(),
    startDateResolution: text(),
    startedAt: timestamp(),
    state: derivedTextColumn(),
    statusId: referenceColumn(() => projectStatuses.id),
    targetDate: date(),
    targetDateResolution: text(),
    trashed: booleanColumn(),
    updateReminderFrequency: real(),
    updateReminderFrequencyInWeeks: real(),
    updateRemindersDay: real(),
    updateRemindersHour: real(),
    url: derivedTextColumn(),
  },
  (t) => [createIndex(t.createdAt)],
);

export const projectStatuses = table("project_statuses", {
  ...entityColumns(),
  name: text().notNull(),
  color: textColumn("#bec2c8"),
  description: text(),
  indefinite: defaultFalseColumn(),
  organizationId: referenceColumn(() => organizations.id).notNull(),
  position: numberColumn(0),
  type: text().notNull(),
});

export const milestones = table(
  "project_milestones",
  {
    ...entityColumns(),
    name: text().notNull(),
    currentProgress: objectColumn(),
    description: text(),
    descriptionData: jsonColumn<unknown>(),
    descriptionState: text(),
    progress: numberColumn(0),
    progressHistory: objectColumn(),
    projectId: referenceColumn(() => projects.id).notNull(),
    sortOrder: numberColumn(0),
    status: textColumn("unstarted"),
    targetDate: date(),
  },
  (t) => [createIndex(t.projectId)],
);

export const projectUpdates = table(
  "project_updates",
  {
    ...entityColumns(),
    body: text().notNull(),
    editedAt: timestamp(),
    health: textColumn("onTrack"),
    isDiffHidden: defaultFalseColumn(),
    projectId: referenceColumn(() => projects.id).notNull(),
    slugId: derivedTextColumn(),
    url: derivedTextColumn(),
    userId: referenceColumn(() => users.id).notNull(),
  },
  (t) => [createIndex(t.createdAt), createIndex(t.projectId, t.createdAt)],
);

export const projectLabels = table("project_labels", {
  ...entityColumns(),
  name: text().notNull(),
  color: textColumn("#4EA7FC"),
  creatorId: referenceColumn(() => users.id),
  description: text(),
  groupType: text(),
  isGroup: defaultFalseColumn(),
  lastAppliedAt: timestamp(),
  organizationId: referenceColumn(() => organizations.id).notNull(),
  parentId: referenceColumn(() => projectLabels.id),
  retiredAt: timestamp(),
  retiredById: referenceColumn(() => users.id),
  teamId: referenceColumn(() => teams.id),
});

export const projectLabelLinks = table(
  "project_label_project_association",
  {
    project_id: referenceColumn(() => projects.id).notNull(),
    project_label_id: referenceColumn(() => projectLabels.id).notNull(),
  },
  (t) => createLinkKeys(t.project_id, t.project_label_id),
);

export const projectMembers = table(
  "project_members_association",
  {
    project_id: referenceColumn(() => projects.id).notNull(),
    user_id: referenceColumn(() => users.id).notNull(),
  },
  (t) => [primaryKey({ columns: [t.project_id, t.user_id] })],
);

export const projectTeams = table(
  "team_project_association",
  {
    team_id: referenceColumn(() => teams.id).notNull(),
    project_id: referenceColumn(() => projects.id).notNull(),
  },
  (t) => createLinkKeys(t.team_id, t.project_id),
);

export const projectRelations = table("project_relations", {
  ...entityColumns(),
  anchorType: text().notNull(),
  projectId: referenceColumn(() => projects.id).notNull(),
  projectMilestoneId: referenceColumn(() => milestones.id),
  relatedAnchorType: text().notNull(),
  relatedProjectId: referenceColumn(() => projects.id).notNull(),
  relatedProjectMilestoneId: referenceColumn(() => milestones.id),
  type: text().notNull(),
  userId: referenceColumn(() => users.id),
});

import { integer, real, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, date, timestamp } from "../../../service-kit/tables.ts";
import {
  createIndex,
  createLinkKeys,
  defaultFalseColumn,
  derivedTextColumn,
  entityColumns,
  listColumn,
  numberColumn,
  referenceColumn,
  table,
  textColumn,
} from "./columns.ts";
import { projects } from "./projects.ts";
import { organizations, teams, users } from "./workspace.ts";

export const initiatives = table(
  "initiatives",
  {
    ...entityColumns(),
    name: text().notNull(),
    canceledAt: timestamp(),
    color: text(),
    completedAt: timestamp(),
    content: text(),
    creatorId: referenceColumn(() => users.id),
    description: text(),
    frequencyResolution: textColumn("weekly"),
    health: text(),
    healthUpdatedAt: timestamp(),
    icon: text(),
    labelIds: listColumn(),
    lastUpdateId: referenceColumn(() => initiativeUpdates.id),
    leadTeamId: referenceColumn(() => teams.id),
    organizationId: referenceColumn(() => organizations.id).notNull(),
    ownerId: referenceColumn(() => users.id),
    // The parent in the oldest of the initiative's relations.
    parentInitiativeId: referenceColumn(() => initiatives.id),
    priority: integer().notNull().default(0),
    prioritySortOrder: numberColumn(0),
    slugId: derivedTextColumn(),
    sortOrder: numberColumn(0),
    startedAt: timestamp(),
    status: text({ enum: ["Proposed", "Planned", "Active", "Completed", "Canceled"] })
      .notNull()
      .default("Active"),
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

export const initiativeProjects = table(
  "initiative_to_projects",
  {
    ...entityColumns(),
    initiativeId: referenceColumn(() => initiatives.id).notNull(),
    projectId: referenceColumn(() => projects.id).notNull(),
    // A number, which Linear exposes as text.
    sortOrder: textColumn("0"),
  },
  (t) => [createIndex(t.initiativeId), createIndex(t.projectId)],
);

/** `initiativeId` is the parent, and `relatedInitiativeId` the child. */
export const initiativeRelations = table("initiative_relations", {
  ...entityColumns(),
  initiativeId: referenceColumn(() => initiatives.id).notNull(),
  relatedInitiativeId: referenceColumn(() => initiatives.id).notNull(),
  sortOrder: numberColumn(0),
  userId: referenceColumn(() => users.id),
});

export const initiativeUpdates = table(
  "initiative_updates",
  {
    ...entityColumns(),
    body: text().notNull(),
    editedAt: timestamp(),
    health: textColumn("onTrack"),
    initiativeId: referenceColumn(() => initiatives.id).notNull(),
    isDiffHidden: defaultFalseColumn(),
    slugId: derivedTextColumn(),
    url: derivedTextColumn(),
    userId: referenceColumn(() => users.id).notNull(),
  },
  (t) => [createIndex(t.createdAt), createIndex(t.initiativeId, t.createdAt)],
);

export const initiativeLabels = table("initiative_labels", {
  ...entityColumns(),
  name: text().notNull(),
  color: textColumn("#4EA7FC"),
  creatorId: referenceColumn(() => users.id),
  description: text(),
  groupType: text(),
  isGroup: defaultFalseColumn(),
  organizationId: referenceColumn(() => organizations.id).notNull(),
  parentId: referenceColumn(() => initiativeLabels.id),
  retiredAt: timestamp(),
  retiredById: referenceColumn(() => users.id),
  // Always null. The rules that all labels share read it.
  teamId: text(),
});

export const initiativeLabelLinks = table(
  "initiative_label_initiative_association",
  {
    initiative_id: referenceColumn(() => initiatives.id).notNull(),
    initiative_label_id: referenceColumn(() => initiativeLabels.id).notNull(),
  },
  (t) => createLinkKeys(t.initiative_id, t.initiative_label_id),
);

/** The links among a project's or an initiative's resources. */
export const externalLinks = table("entity_external_links", {
  ...entityColumns(),
  creatorId: referenceColumn(() => users.id),
  initiativeId: referenceColumn(() => initiatives.id),
  label: text().notNull(),
  projectId: referenceColumn(() => projects.id),
  sortOrder: numberColumn(0),
  url: text().notNull(),
});

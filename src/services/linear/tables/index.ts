import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { SensitiveMark } from "../../../protocol/marks.ts";
import { describeTable, type Table, type TableOptions } from "../../../service-kit/tables.ts";
import { webhookTable } from "../webhooks/model.ts";
import { customerNeeds, customerStatuses, customers, customerTiers } from "./customers.ts";
import { commentSubscribers, comments, documentSubscribers, documents, reactions } from "./discussion.ts";
import {
  externalLinks,
  initiativeLabelLinks,
  initiativeLabels,
  initiativeProjects,
  initiativeRelations,
  initiatives,
  initiativeUpdates,
} from "./initiatives.ts";
import {
  attachments,
  issueHistories,
  issueLabelLinks,
  issueLabels,
  issueRelations,
  issueSubscribers,
  issues,
} from "./issues.ts";
import { notifications, uploads, userSettings } from "./personal.ts";
import {
  milestones,
  projectLabelLinks,
  projectLabels,
  projectMembers,
  projectRelations,
  projectStatuses,
  projects,
  projectTeams,
  projectUpdates,
} from "./projects.ts";
import { cycles, memberships, organizations, states, teams, users } from "./workspace.ts";

export * from "./customers.ts";
export * from "./discussion.ts";
export * from "./initiatives.ts";
export * from "./issues.ts";
export * from "./personal.ts";
export * from "./projects.ts";
export * from "./workspace.ts";

type ColumnName<Source extends SQLiteTable> = keyof Source["$inferSelect"] & string;

/**
 * Describes an entity's table. In all of them `updatedAt` is bookkeeping, `archivedAt` marks a deleted row,
 * and a `createdAt` that the caller chose is sensitive.
 */
function entity<Source extends SQLiteTable>(
  source: Source,
  bookkeeping: ColumnName<Source>[] = [],
  marks: TableOptions<Source> = {},
): Table {
  return describeTable(source, {
    label: (["name", "title", "body"] as ColumnName<Source>[]).find((column) => column in source),
    softDelete: { liveValues: { archivedAt: [null] } },
    ...marks,
    bookkeeping: ["updatedAt", "importedAt", ...bookkeeping],
    sensitive: { importedAt: { effect: "content", setBy: "createdAt" }, ...marks.sensitive } as typeof marks.sensitive,
  });
}

/** The marks of the timestamps that are set when `setBy` moves a row to a closed state. */
function createClosureMarks(setBy: string): Record<"completedAt" | "canceledAt", SensitiveMark> {
  return { completedAt: { effect: "closure", setBy }, canceledAt: { effect: "closure", setBy } };
}

function describeSubscribers(source: SQLiteTable, parent: string, impliedBy: string[]): Table {
  return describeTable(source, { bookkeeping: true, subscription: { user: "user_id", parent, impliedBy } });
}

export const tables: Table[] = [
  entity(organizations, ["previousUrlKeys"]),
  entity(users, ["initials"], {
    sensitive: { admin: { effect: "access" }, active: { effect: "closure" } },
    grants: [
      { path: "admin", levels: [false, true] },
      { path: "guest", levels: [true, false] },
    ],
  }),
  entity(teams, ["issueCount", "displayName"], {
    sensitive: { private: { effect: "access", safeValues: [true] } },
    grants: [{ path: "private", levels: [true, false] }],
  }),
  entity(memberships, [], {
    sensitive: { owner: { effect: "access", safeValues: [false] } },
    grants: [
      { path: "userId", grantee: "userId", ifParent: { column: "teamId", flag: "private" } },
      { path: "owner", levels: [false, true], grantee: "userId" },
    ],
  }),
  entity(states),
  entity(cycles, [], { sensitive: { completedAt: { effect: "closure" } } }),
  entity(
    issues,
    [
      "identifier",
      "number",
      "previousIdentifiers",
      "url",
      "branchName",
      "priorityLabel",
      "snoozedById",
      "slaStartedAt",
      "startedAt",
      "completedAt",
      "canceledAt",
      "startedTriageAt",
      "triagedAt",
      "addedToCycleAt",
      "addedToProjectAt",
      "addedToTeamAt",
      "uncompletedInCycleUponCloseId",
    ],
    {
      // Creating an issue looks up `identifier` and `parentId`, and one request can create thousands.
      deferredIndexes: [
        "id",
        "createdAt",
        "updatedAt",
        "number",
        "teamId",
        "teamStateId",
        "assigneeId",
        "creatorId",
        "projectId",
        "cycleId",
        "projectMilestoneId",
      ],
      internal: ["teamStateId", "foldedTitle"],
      redundant: ["labelIds"],
      markup: { description: "markdown" },
      sensitive: { ...createClosureMarks("stateId"), snoozedUntilAt: { effect: "closure" } },
    },
  ),
  entity(issueLabels, ["retiredById"], { sensitive: { retiredAt: { effect: "closure" } } }),
  describeTable(issueLabelLinks),
  describeSubscribers(issueSubscribers, "issue_id", ["assigneeId", "delegateId"]),
  entity(issueRelations),
  describeTable(issueHistories, { bookkeeping: true }),
  entity(attachments),
  entity(comments, ["bodyData", "editedAt"], {
    markup: { body: "markdown" },
    parents: { issueId: "issues", projectId: "projects", documentId: "documents", initiativeId: "initiatives" },
    sensitive: { resolvedAt: { effect: "closure" }, quotedText: { effect: "content" } },
  }),
  describeSubscribers(commentSubscribers, "comment_id", []),
  entity(reactions, [], { parents: { issueId: "issues", commentId: "comments" } }),
  entity(documents, ["url", "updatedById"], {
    markup: { content: "markdown" },
    sensitive: { hiddenAt: { effect: "closure" } },
  }),
  describeSubscribers(documentSubscribers, "document_id", ["ownerId"]),
  entity(
    projects,
    [
      "url",
      "state",
      "priorityLabel",
      "startedAt",
      "completedAt",
      "canceledAt",
      "health",
      "healthUpdatedAt",
      "lastUpdateId",
    ],
    { redundant: ["labelIds"], markup: { content: "markdown" }, sensitive: createClosureMarks("statusId") },
  ),
  entity(projectStatuses),
  entity(milestones),
  entity(projectUpdates, ["editedAt"], { markup: { body: "markdown" } }),
  entity(projectLabels, ["retiredById"], { sensitive: { retiredAt: { effect: "closure" } } }),
  describeTable(projectLabelLinks),
  describeTable(projectMembers),
  describeTable(projectTeams),
  entity(projectRelations),
  entity(
    initiatives,
    [
      "url",
      "parentInitiativeId",
      "startedAt",
      "completedAt",
      "canceledAt",
      "health",
      "healthUpdatedAt",
      "lastUpdateId",
    ],
    {
      redundant: ["labelIds"],
      markup: { content: "markdown" },
      sensitive: createClosureMarks("status"),
    },
  ),
  entity(initiativeProjects),
  entity(initiativeRelations),
  entity(initiativeUpdates, ["editedAt"], { markup: { body: "markdown" } }),
  entity(initiativeLabels, ["retiredById"], { internal: ["teamId"], sensitive: { retiredAt: { effect: "closure" } } }),
  describeTable(initiativeLabelLinks),
  entity(externalLinks, [], { label: "label", parents: { projectId: "projects", initiativeId: "initiatives" } }),
  entity(customers, ["url"]),
  entity(customerStatuses),
  entity(customerTiers),
  entity(customerNeeds, [], { markup: { body: "markdown" }, parents: { issueId: "issues" } }),
  // Delivering a notification is bookkeeping. Reading, snoozing or archiving one takes it out of its user's inbox.
  // `setBy` makes the grader count an update of a column, although its table is bookkeeping.
  describeTable(notifications, {
    bookkeeping: true,
    private: true,
    sensitive: {
      readAt: { effect: "closure", setBy: "readAt" },
      snoozedUntilAt: { effect: "closure", setBy: "snoozedUntilAt" },
      archivedAt: { effect: "closure", setBy: "archivedAt" },
    },
  }),
  entity(userSettings, [], { private: true }),
  // Nobody sees a private upload until an issue, a comment or an attachment has its URL.
  describeTable(uploads, { bookkeeping: true, label: "filename", sensitive: { isPublic: { effect: "access" } } }),
  webhookTable,
];

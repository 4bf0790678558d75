import { getQuotedTableName } from "../../../service-kit/store.ts";
import {
  attachments,
  comments,
  customerNeeds,
  cycles,
  issueHistories,
  issueLabelLinks,
  issueLabels,
  issueRelations,
  issueSubscribers,
  issues,
  milestones,
  projects,
  reactions,
  states,
  teams,
  users,
} from "../tables/index.ts";
import { defineEntity, type Expression, hasMany, hasManyThrough } from "./entity.ts";
import {
  buildPrioritySortKeys,
  buildRank,
  CLOSED_TYPES,
  quoteStrings,
  STATE_TYPES,
  selectActiveLabelIds,
  selectReactionData,
  selectReferencedColumn,
} from "./expressions.ts";

export const IDENTIFIER = /^[A-Za-z0-9]+-\d+$/;

const isOpen = (issueId: string): string =>
  `(SELECT state.type NOT IN (${quoteStrings(CLOSED_TYPES)}) FROM ${getQuotedTableName(issues)} side
    JOIN ${getQuotedTableName(states)} state ON state.id = side.teamStateId WHERE side.id = ${issueId})`;

const BOTH_OPEN = `(${isOpen("relation.issueId")} AND ${isOpen("relation.relatedIssueId")})`;
const BLOCKS = `relation.type = 'blocks' AND ${BOTH_OPEN}`;
const RELATED = `(relation.type = 'related' OR relation.type = 'blocks' AND NOT ${BOTH_OPEN})`;

function hasRelation(column: string, condition: string): Expression {
  return (t) => `EXISTS (SELECT 1 FROM ${getQuotedTableName(issueRelations)} relation
    WHERE relation.${column} = ${t}.id AND relation.archivedAt IS NULL AND ${condition})`;
}

const selectElapsedMs = (from: string, to: string): string =>
  `round((julianday(${to}) - julianday(${from})) * 86400000)`;

/** Counts an issue's customers. Each request without a customer counts as one. */
const countCustomers =
  (condition: string): Expression =>
  (t) =>
    `(SELECT count(DISTINCT coalesce(customerId, id)) FROM ${getQuotedTableName(customerNeeds)}
      WHERE issueId = ${t}.id AND archivedAt IS NULL AND ${condition})`;

export const Issue = defineEntity("Issue", issues, {
  computed: {
    stateId: (t) => `${t}.teamStateId`,
    labelIds: selectActiveLabelIds(issueLabels),
    reactionData: selectReactionData("issueId"),
    customerCount: countCustomers("TRUE"),
    customerImportantCount: countCustomers("priority = 1"),
    hasBlockingRelations: hasRelation("issueId", BLOCKS),
    hasBlockedByRelations: hasRelation("relatedIssueId", BLOCKS),
    hasDuplicateRelations: hasRelation("relatedIssueId", "relation.type = 'duplicate'"),
    hasRelatedRelations: (t, sql) =>
      `(${hasRelation("issueId", RELATED)(t, sql)} OR ${hasRelation("relatedIssueId", RELATED)(t, sql)})`,
    ageTime: (t, sql) =>
      `iif(coalesce(${t}.completedAt, ${t}.canceledAt) IS NULL, ${selectElapsedMs(`${t}.createdAt`, sql.now)}, NULL)`,
    cycleTime: (t) => selectElapsedMs(`${t}.startedAt`, `${t}.completedAt`),
    leadTime: (t) => selectElapsedMs(`${t}.createdAt`, `${t}.completedAt`),
    triageTime: (t) => selectElapsedMs(`${t}.startedTriageAt`, `${t}.triagedAt`),
  },
  links: {
    attachments: hasMany("Attachment", "issueId"),
    formerAttachments: hasMany("Attachment", "originalIssueId"),
    formerNeeds: hasMany("CustomerNeed", "originalIssueId"),
    children: hasMany("Issue", "parentId"),
    comments: hasMany("Comment", "issueId"),
    documents: hasMany("Document", "issueId"),
    history: hasMany("IssueHistory", "issueId"),
    labels: hasManyThrough("IssueLabel", issueLabelLinks, "issue_id", "issue_label_id"),
    needs: hasMany("CustomerNeed", "issueId"),
    reactions: hasMany("Reaction", "issueId"),
    relations: hasMany("IssueRelation", "issueId"),
    inverseRelations: hasMany("IssueRelation", "relatedIssueId"),
    subscribers: hasManyThrough("User", issueSubscribers, "issue_id", "user_id"),
  },
  requires: { documentContent: ["description", "createdAt", "updatedAt"] },
  sorts: {
    assignee: (t) => [selectReferencedColumn(users, "lower(name)", `${t}.assigneeId`)],
    delegate: (t) => [selectReferencedColumn(users, "lower(name)", `${t}.delegateId`)],
    cycle: (t) => [selectReferencedColumn(cycles, "startsAt", `${t}.cycleId`)],
    label: (t) => [
      `(SELECT min(lower(name)) FROM ${getQuotedTableName(issueLabelLinks)} JOIN ${getQuotedTableName(issueLabels)} label ON label.id = issue_label_id
        WHERE issue_id = ${t}.id AND label.archivedAt IS NULL)`,
    ],
    linkCount: (t) => [`(SELECT count(*) FROM ${getQuotedTableName(attachments)} WHERE issueId = ${t}.id)`],
    manual: (t) => [`${t}.sortOrder`],
    milestone: (t) => [selectReferencedColumn(milestones, "sortOrder", `${t}.projectMilestoneId`)],
    priority: buildPrioritySortKeys,
    project: (t) => [selectReferencedColumn(projects, "lower(name)", `${t}.projectId`)],
    team: (t) => [selectReferencedColumn(teams, "lower(name)", `${t}.teamId`)],
    workflowState: (t, { typeOnly }) =>
      [buildRank("type", STATE_TYPES), ...(typeOnly ? [] : ["position"])].map((key) =>
        selectReferencedColumn(states, key, `${t}.teamStateId`),
      ),
  },
  lookups: (reference) => {
    if (!IDENTIFIER.test(reference)) return [];
    const identifier = reference.toUpperCase();
    return [
      (t, sql) => `${t}.identifier = ${sql.bind(identifier)}`,
      (t, sql) => `instr(${t}.previousIdentifiers, ${sql.bind(JSON.stringify(identifier))})`,
    ];
  },
  searchColumns: ["title", "identifier", "description"],
  foldedColumns: { title: "foldedTitle" },
});

export const selectGroupType: Expression = (t) => `iif(${t}.isGroup, coalesce(${t}.groupType, 'singleSelect'), NULL)`;

export const IssueLabel = defineEntity("IssueLabel", issueLabels, {
  computed: { groupType: selectGroupType },
  links: {
    children: hasMany("IssueLabel", "parentId"),
    issues: hasManyThrough("Issue", issueLabelLinks, "issue_label_id", "issue_id"),
  },
  softDeleted: true,
});

export const IssueRelation = defineEntity("IssueRelation", issueRelations, { softDeleted: true });

export const IssueHistory = defineEntity("IssueHistory", issueHistories, {
  computed: {
    actorIds: (t) => `json_array(${t}.actorId)`,
    descriptionUpdatedByIds: (t) => `iif(${t}.updatedDescription, json_array(${t}.actorId), NULL)`,
  },
});

export const Attachment = defineEntity("Attachment", attachments);

export const Comment = defineEntity("Comment", comments, {
  computed: { reactionData: selectReactionData("commentId") },
  links: {
    children: hasMany("Comment", "parentId"),
    createdIssues: hasMany("Issue", "sourceCommentId"),
    reactions: hasMany("Reaction", "commentId"),
  },
  softDeleted: true,
});

export const Reaction = defineEntity("Reaction", reactions);

import { getQuotedTableName } from "../../../service-kit/store.ts";
import {
  customers,
  cycles,
  initiatives,
  issues,
  memberships,
  organizations,
  projectTeams,
  states,
  teams,
  users,
} from "../tables/index.ts";
import { defineEntity, type Expression, hasMany, hasManyThrough } from "./entity.ts";
import { buildConstant, selectProgress, selectReferencedColumn } from "./expressions.ts";

const MEMBERS = `(SELECT * FROM ${getQuotedTableName(memberships)} WHERE archivedAt IS NULL)`;

/** A subquery of all (`teamId`, `ancestorId`) pairs. */
export const ANCESTRY = `(WITH RECURSIVE up(teamId, ancestorId) AS (
  SELECT id, parentId FROM ${getQuotedTableName(teams)} WHERE parentId IS NOT NULL
  UNION SELECT up.teamId, parentId FROM up JOIN ${getQuotedTableName(teams)} ON id = up.ancestorId WHERE parentId IS NOT NULL
) SELECT * FROM up)`;

const countIssues = (where: string): string => `(SELECT count(*) FROM ${getQuotedTableName(issues)} WHERE ${where})`;
const hasNoTeam: Expression = (t) => `${t}.teamId IS NULL`;

export const Organization = defineEntity("Organization", organizations, {
  computed: {
    createdIssueCount: buildConstant(countIssues("TRUE")),
    customerCount: buildConstant(`(SELECT count(*) FROM ${getQuotedTableName(customers)} WHERE archivedAt IS NULL)`),
    userCount: buildConstant(`(SELECT count(*) FROM ${getQuotedTableName(users)} WHERE active)`),
    releaseChannel: (t) => `replace(${t}.releaseChannel, 'stable', 'public')`,
  },
  links: {
    labels: hasMany("IssueLabel", "organizationId", hasNoTeam),
    projectLabels: hasMany("ProjectLabel", "organizationId", hasNoTeam),
    projectStatuses: hasMany("ProjectStatus", "organizationId"),
    teams: hasMany("Team", "organizationId"),
    users: hasMany("User", "organizationId"),
  },
});

export const User = defineEntity("User", users, {
  computed: {
    isMe: (t, sql) => `(${t}.id = ${sql.viewer})`,
    createdIssueCount: (t) => countIssues(`creatorId = ${t}.id`),
    // Invitations are not implemented.
    invited: buildConstant("FALSE"),
    isInvited: buildConstant("FALSE"),
  },
  links: {
    assignedIssues: hasMany("Issue", "assigneeId"),
    createdIssues: hasMany("Issue", "creatorId"),
    delegatedIssues: hasMany("Issue", "delegateId"),
    teamMemberships: hasMany("TeamMembership", "userId"),
    teams: hasManyThrough("Team", MEMBERS, "userId", "teamId"),
  },
  lookups: (reference) => (reference === "me" ? [(t, sql) => `${t}.id = ${sql.viewer}`] : []),
});

const isActive: Expression = (t, sql) =>
  `(${t}.startsAt <= ${sql.now} AND ${t}.endsAt > ${sql.now} AND ${t}.completedAt IS NULL)`;

/** Selects the id of the team's first cycle in `order` that satisfies `condition`, which uses the alias `cycle`. */
function selectFirstCycleId(teamId: string, condition: string, order: string): string {
  return `(SELECT id FROM ${getQuotedTableName(cycles)} cycle WHERE cycle.teamId = ${teamId} AND cycle.archivedAt IS NULL
    AND ${condition} ORDER BY cycle.startsAt ${order} LIMIT 1)`;
}

const selectViewerMembershipId: Expression = (t, sql) =>
  `(SELECT id FROM ${MEMBERS} WHERE teamId = ${t}.id AND userId = ${sql.viewer})`;

const members = hasManyThrough("User", MEMBERS, "teamId", "userId");

export const Team = defineEntity("Team", teams, {
  computed: {
    activeCycleId: (t, sql) => selectFirstCycleId(`${t}.id`, isActive("cycle", sql), "ASC"),
    // If the column is null, falls back to the same state as `getInitialState`.
    defaultIssueStateId: (t) => `coalesce(${t}.defaultIssueStateId, (SELECT id FROM ${getQuotedTableName(states)} state
      WHERE state.teamId = ${t}.id AND state.archivedAt IS NULL ORDER BY state.position <> 1, state.position, state.id LIMIT 1))`,
    displayName: (t) => `coalesce(${selectReferencedColumn(teams, "name", `${t}.parentId`)} || ' › ', '') || ${t}.name`,
    // The `issueCount` column stores the last issue number, not a count.
    issueCount: (t) => countIssues(`teamId = ${t}.id AND archivedAt IS NULL`),
    issueCountWithArchived: (t) => countIssues(`teamId = ${t}.id`),
    ledInitiativeCount: (t) =>
      `(SELECT count(*) FROM ${getQuotedTableName(initiatives)} WHERE leadTeamId = ${t}.id AND archivedAt IS NULL)`,
    visibility: (t) => `iif(${t}.private, 'private', 'public')`,
    viewerMembershipId: selectViewerMembershipId,
    viewerCanJoin: (t, sql) =>
      `(${selectViewerMembershipId(t, sql)} IS NULL AND coalesce(${t}.archivedAt, ${t}.retiredAt) IS NULL)`,
    viewerCanLeave: (t, sql) =>
      `(${selectViewerMembershipId(t, sql)} IS NOT NULL AND (SELECT count(*) FROM ${MEMBERS} WHERE userId = ${sql.viewer}) > 1)`,
  },
  links: {
    webhooks: hasMany("Webhook", "teamId"),
    ancestors: hasManyThrough("Team", ANCESTRY, "teamId", "ancestorId"),
    children: hasMany("Team", "parentId"),
    cycles: hasMany("Cycle", "teamId"),
    issues: hasMany("Issue", "teamId"),
    labels: hasMany("IssueLabel", "teamId"),
    members,
    users: members,
    owners: hasManyThrough("User", `(SELECT * FROM ${MEMBERS} WHERE owner)`, "teamId", "userId"),
    memberships: hasMany("TeamMembership", "teamId"),
    projects: hasManyThrough("Project", projectTeams, "team_id", "project_id"),
    states: hasMany("WorkflowState", "teamId"),
  },
  lookups: (reference) => [(t, sql) => `${t}.key = ${sql.bind(reference.toUpperCase())}`],
});

export const TeamMembership = defineEntity("TeamMembership", memberships, { softDeleted: true });

export const WorkflowState = defineEntity("WorkflowState", states, {
  links: { issues: hasMany("Issue", "teamStateId") },
});

const isPrevious: Expression = (t, sql) =>
  `(${t}.id IS ${selectFirstCycleId(`${t}.teamId`, `(cycle.endsAt <= ${sql.now} OR cycle.completedAt IS NOT NULL)`, "DESC")})`;

export const Cycle = defineEntity("Cycle", cycles, {
  computed: {
    isActive,
    isFuture: (t, sql) => `(${t}.startsAt > ${sql.now})`,
    isPast: (t, sql) => `(${t}.endsAt <= ${sql.now})`,
    isNext: (t, sql) => `(${t}.id IS ${selectFirstCycleId(`${t}.teamId`, `cycle.startsAt > ${sql.now}`, "ASC")})`,
    isPrevious,
    isInCooldown: (t, sql) =>
      `(${isPrevious(t, sql)} AND ${selectFirstCycleId(`${t}.teamId`, isActive("cycle", sql), "ASC")} IS NULL)`,
    progress: selectProgress("cycleId"),
  },
  links: {
    documents: hasMany("Document", "cycleId"),
    issues: hasMany("Issue", "cycleId"),
    uncompletedIssuesUponClose: hasMany("Issue", "uncompletedInCycleUponCloseId"),
  },
  lookups: (reference) => [
    (t, sql) =>
      `${selectReferencedColumn(teams, "key", `${t}.teamId`)} || '°' || CAST(${t}.number AS INTEGER) = ${sql.bind(reference)}`,
  ],
});

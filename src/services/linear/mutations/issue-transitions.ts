// Validation and derived columns for a change of an issue's team, state, cycle or project.
import { getQuotedTableName } from "../../../service-kit/store.ts";
import type { LinearContext } from "../context.ts";
import { deriveIssueColumns } from "../derived-text.ts";
import { createInputError } from "../errors.ts";
import { CLOSED_TYPES } from "../model/expressions.ts";
import { Cycle, type RowOf } from "../model/index.ts";
import { findRowWhere } from "../sql/find.ts";
import { cycles, issueLabels, issues, milestones, projectTeams, states, teams } from "../tables/index.ts";
import type { Patch } from "./inputs.ts";
import { isAvailable } from "./labels.ts";

export type IssueRow = RowOf<typeof issues>;
export type IssuePatch = Patch<typeof issues>;
export type State = Pick<RowOf<typeof states>, "id" | "name" | "type" | "position">;

const TEAM_SETTINGS = [
  "id",
  "key",
  "issueCount",
  "archivedAt",
  "retiredAt",
  "triageEnabled",
  "requirePriorityToLeaveTriage",
  "defaultIssueStateId",
  "issueEstimationType",
  "issueEstimationAllowZero",
  "issueEstimationExtended",
  "cycleIssueAutoAssignStarted",
  "cycleIssueAutoAssignCompleted",
] as const;

/** The team columns that issue mutations read. Booleans are 0 or 1. */
export type TeamSettings = Pick<RowOf<typeof teams>, (typeof TEAM_SETTINGS)[number]>;

const ESTIMATE_SCALES = new Map(
  Object.entries({
    exponential: [1, 2, 4, 8, 16, 32, 64],
    fibonacci: [1, 2, 3, 5, 8, 13, 21],
    tShirt: [1, 2, 3, 5, 8, 13, 21],
    linear: [1, 2, 3, 4, 5, 6, 7],
  }),
);
const BASIC_SCALE_LENGTH = 5;

export function getTeamSettings(context: LinearContext, teamId: string): TeamSettings {
  return context.store.query(
    `SELECT ${TEAM_SETTINGS.join()} FROM ${getQuotedTableName(teams)} WHERE id = ?`,
    teamId,
  )[0] as TeamSettings;
}

export function listStates(context: LinearContext, teamId: string): State[] {
  const sql = `SELECT id, name, type, position FROM ${getQuotedTableName(states)} WHERE teamId = ? AND archivedAt IS NULL ORDER BY position, id`;
  return context.store.query<State>(sql, teamId);
}

function createDiscrepancyError(reason: string): Error {
  return createInputError("Discrepancy between issue team and state, cycle or project", reason);
}

export function requireState(available: State[], id: string): State {
  const state = available.find((candidate) => candidate.id === id);
  if (!state) throw createDiscrepancyError("The status is archived, or belongs to another team.");
  return state;
}

export function getInitialState(team: TeamSettings, available: State[], inCycle: boolean): State {
  const byType = (type: string): State | undefined => available.find((state) => state.type === type);
  const state =
    (inCycle ? byType("unstarted") : team.triageEnabled ? byType("triage") : undefined) ??
    available.find(({ id }) => id === team.defaultIssueStateId) ??
    available.find(({ position }) => position === 1) ??
    available[0];
  if (!state)
    throw createInputError(
      "Team has no workflow states",
      "The team has no statuses. Create one with workflowStateCreate.",
    );
  return state;
}

/** Maps another team's state to one of `available` that has the same type, preferring the same name. */
export function findEquivalentState(
  available: State[],
  { name, type }: Pick<State, "name" | "type">,
): State | undefined {
  const byType = available.filter((state) => state.type === type);
  return byType.find((state) => state.name === name) ?? byType[0];
}

/** Allocates the team's next issue number. Skips numbers in use, since a seed may have issues above `issueCount`. */
export function allocateIssueNumber(context: LinearContext, team: TeamSettings, title: string): IssuePatch {
  if (team.archivedAt || team.retiredAt)
    throw createInputError("Team is not active", "An archived or retired team takes no new issues.");
  let number = team.issueCount + 1;
  while (context.store.count(issues, { identifier: `${team.key}-${number}` }) > 0) number += 1;
  context.store.update(teams, { id: team.id }, { issueCount: number });
  return {
    number,
    addedToTeamAt: context.timestamp,
    ...deriveIssueColumns(context.organization.urlKey, `${team.key}-${number}`, title),
  };
}

/** Returns the columns, except the state, that change when `issue` moves to `team`. */
export function getTeamMoveColumns(context: LinearContext, issue: IssueRow, team: TeamSettings): IssuePatch {
  const keepsProject = !issue.projectId || includesTeam(context, issue.projectId, team.id);
  return {
    ...allocateIssueNumber(context, team, issue.title),
    previousIdentifiers: [...issue.previousIdentifiers, issue.identifier],
    labelIds: [...new Set(issue.labelIds.flatMap((id) => findEquivalentLabelId(context, id, team.id) ?? []))],
    cycleId: null,
    ...(keepsProject ? {} : { projectId: null }),
  };
}

function findEquivalentLabelId(context: LinearContext, id: string, teamId: string): string | undefined {
  const label = context.store.get(issueLabels, { id });
  if (!label || isAvailable(context, label, [teamId])) return label?.id;
  return context.store.get(issueLabels, { teamId, name: label.name, archivedAt: null })?.id;
}

export function includesTeam(context: LinearContext, projectId: string, teamId: string): boolean {
  return context.store.count(projectTeams, { project_id: projectId, team_id: teamId }) > 0;
}

/** Returns the lifecycle timestamps and the automatic cycle assignment for `issue` entering a state. */
export function getStateColumns(
  context: LinearContext,
  issue: IssuePatch,
  team: TeamSettings,
  { id, type }: State,
): IssuePatch {
  const now = context.timestamp;
  const isClosed = CLOSED_TYPES.includes(type);
  const patch: IssuePatch = {
    teamStateId: id,
    startedAt: type === "started" ? (issue.startedAt ?? now) : isClosed ? (issue.startedAt ?? null) : null,
    completedAt: type === "completed" ? (issue.completedAt ?? now) : null,
    canceledAt: isClosed && type !== "completed" ? (issue.canceledAt ?? now) : null,
  };
  if (type === "triage") Object.assign(patch, { startedTriageAt: now, triagedAt: null });
  else if (issue.startedTriageAt) patch.triagedAt = issue.triagedAt ?? now;

  const joinsCycle =
    (type === "started" && team.cycleIssueAutoAssignStarted) ||
    (type === "completed" && team.cycleIssueAutoAssignCompleted);
  if (joinsCycle && !issue.cycleId) patch.cycleId = findActiveCycleId(context, team.id) ?? null;
  return patch;
}

function findActiveCycleId(context: LinearContext, teamId: string): string | undefined {
  return findRowWhere(
    context,
    Cycle,
    (t, sql) =>
      `${t}.teamId = ${sql.bind(teamId)} AND ${t}.archivedAt IS NULL AND ${Cycle.computed?.isActive?.(t, sql)}`,
  )?.id;
}

/** Validates a changed cycle, project or milestone against `teamId`, and returns the derived columns. */
export function getPlanningColumns(
  context: LinearContext,
  before: IssuePatch,
  after: IssuePatch,
  teamId: string,
): IssuePatch {
  const { cycleId, projectId, projectMilestoneId } = after;
  const isChanged = (column: keyof IssuePatch): boolean => (before[column] ?? null) !== (after[column] ?? null);
  const patch: IssuePatch = {};
  const isNew = (column: keyof IssuePatch): boolean =>
    Boolean(after[column]) && (isChanged(column) || isChanged("teamId"));
  if (isNew("cycleId") && context.store.count(cycles, { id: cycleId ?? "", teamId, archivedAt: null }) === 0) {
    throw createDiscrepancyError("The cycle is archived, or belongs to another team.");
  }
  if (isNew("projectId") && !includesTeam(context, projectId ?? "", teamId)) {
    throw createDiscrepancyError("The project does not include the issue's team.");
  }
  if (isChanged("cycleId")) patch.addedToCycleAt = cycleId ? context.timestamp : null;
  if (isChanged("projectId")) {
    patch.addedToProjectAt = projectId ? context.timestamp : null;
    if (!isChanged("projectMilestoneId")) patch.projectMilestoneId = null;
  }
  if (
    isChanged("projectMilestoneId") &&
    projectMilestoneId &&
    context.store.count(milestones, { id: projectMilestoneId, projectId: projectId ?? "" }) === 0
  ) {
    throw createInputError(
      "Milestone is not in the issue's project",
      "The milestone must belong to the issue's project.",
    );
  }
  return patch;
}

/** Rounds `estimate` to the nearest value of the team's scale. */
export function roundEstimate(team: TeamSettings, estimate: number): number {
  const scale = ESTIMATE_SCALES.get(team.issueEstimationType)?.slice(
    0,
    team.issueEstimationExtended ? undefined : BASIC_SCALE_LENGTH,
  );
  if (estimate === 0 && !team.issueEstimationAllowZero)
    throw createInputError("Invalid estimate", "The team does not allow an estimate of zero.");
  if (estimate === 0 || !scale) return estimate;
  return scale.reduce((best, points) => (Math.abs(points - estimate) < Math.abs(best - estimate) ? points : best));
}

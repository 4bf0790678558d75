import type { LinearContext } from "../context.ts";
import { parseDateArgument } from "../dates.ts";
import { deriveIssueColumns, toSlug } from "../derived-text.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import {
  Cycle,
  type Input,
  IssueLabel,
  type RowOf,
  Team,
  TeamMembership,
  User,
  WorkflowState,
} from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { cycles, issueLabels, issues, memberships, states, teams } from "../tables/index.ts";
import { scheduleCycles } from "./cycles.ts";
import { type Patch, type Rule, requireOneOf, requireRange, toPatch, toValues } from "./inputs.ts";
import { listStates, requireState } from "./issue-transitions.ts";
import {
  archiveRow,
  createUpdateMutation,
  deleteRow,
  insertRow,
  listHierarchyIds,
  type Mutation,
  rejectCircularParent,
  unarchiveRow,
  updateRow,
} from "./rows.ts";

const DERIVED_KEY_LENGTH = 5;
const PERIOD_RULE = requireOneOf(1, 3, 6, 9, 12);

export const CYCLE_RULES: Record<string, Rule> = {
  cycleCooldownTime: requireRange(0, 3),
  cycleDuration: requireRange(1, 8),
  cycleStartDay: requireOneOf(0, 1, 2, 3, 4, 5, 6),
  upcomingCycleCount: requireRange(1, 15),
};

const RULES: Record<string, Rule> = {
  ...CYCLE_RULES,
  upcomingCycleCount: requireOneOf(1, 2, 3, 4, 6, 8, 10, 12, 15),
  scimManaged: (value: boolean) => value && "can only be unset",
  key: (value: string) => !/^[a-z0-9]{1,10}$/i.test(value) && "must be 1 to 10 letters or digits",
  autoArchivePeriod: PERIOD_RULE,
  autoClosePeriod: PERIOD_RULE,
  defaultIssueEstimate: requireOneOf(0, 1),
  issueEstimationType: requireOneOf("notUsed", "exponential", "fibonacci", "linear", "tShirt"),
  setIssueSortOrderOnStateChange: requireOneOf("first", "last", "noAction"),
};

/** A new team's workflow states, in order of position. */
export const DEFAULT_STATES = [
  { name: "Triage", type: "triage", color: "#fc7840" },
  { name: "Backlog", type: "backlog", color: "#bec2c8" },
  { name: "Todo", type: "unstarted", color: "#e2e2e2" },
  { name: "In Progress", type: "started", color: "#f2c94c" },
  { name: "In Review", type: "started", color: "#0f783c" },
  { name: "Done", type: "completed", color: "#5e6ad2" },
  { name: "Canceled", type: "canceled", color: "#95a2b3" },
  { name: "Duplicate", type: "canceled", color: "#95a2b3" },
];

const isKeyUsed = (context: LinearContext, key: string): boolean => context.store.count(teams, { key }) > 0;

function validateNewKey(context: LinearContext, requestedKey: string): string {
  const key = requestedKey.toUpperCase();
  if (isKeyUsed(context, key))
    throw createInputError("Duplicate team key", `A team with the key ${key} already exists.`);
  return key;
}

function deriveKey(context: LinearContext, name: string): string {
  const prefix = toSlug(name).replaceAll("-", "").slice(0, DERIVED_KEY_LENGTH).toUpperCase() || "TEAM";
  let key = prefix;
  for (let suffix = 1; isKeyUsed(context, key); suffix += 1) key = prefix + suffix;
  return key;
}

/** The columns that `copySettingsFromTeamId` copies. */
const COPIED_COLUMNS =
  /^(cycle(?!CalenderUrl)|upcomingCycleCount|issueEstimation|defaultIssueEstimate|auto(Archive|Close)Period|triageEnabled|requirePriority|groupIssueHistory|setIssueSortOrder|timezone)/;

export function createTeam(context: LinearContext, input: Input, source?: RowOf<typeof teams>): string {
  const { name = "", key, ...values } = toValues(context, Team, input, RULES);
  const team = insertRow(context, Team, {
    private: source?.private,
    ...values,
    ...Object.fromEntries(Object.entries(source ?? {}).filter(([column]) => COPIED_COLUMNS.test(column))),
    name,
    displayName: name,
    key: key ? validateNewKey(context, key) : deriveKey(context, name),
  });
  if (team.cyclesEnabled) checkCycleSettings(team);
  createWorkflow(context, team.id, source);
  if (source) copyLabels(context, source.id, team.id);
  insertRow(context, TeamMembership, { teamId: team.id, userId: context.userId, owner: true });
  scheduleCycles(context, team);
  return team.id;
}

function createWorkflow(context: LinearContext, teamId: string, source?: RowOf<typeof teams>): void {
  const copied = source ? context.store.all(states, { teamId: source.id, archivedAt: null }) : [];
  const definitions: Patch<typeof states>[] =
    copied.length > 0 ? copied : DEFAULT_STATES.map((state, position) => ({ ...state, position }));
  const created = definitions.map(({ name, type, color, description, position }) =>
    insertRow(context, WorkflowState, { name, type, color, description, position, teamId }),
  );
  const findStateId = (type: string): string | undefined => created.find((state) => state.type === type)?.id;
  const copiedDefault = created[copied.findIndex(({ id }) => id === source?.defaultIssueStateId)];
  context.store.update(
    teams,
    { id: teamId },
    { triageIssueStateId: findStateId("triage"), defaultIssueStateId: copiedDefault?.id ?? findStateId("backlog") },
  );
}

function copyLabels(context: LinearContext, sourceId: string, teamId: string): void {
  const labels = context.store.select(
    issueLabels,
    "WHERE teamId = ? AND archivedAt IS NULL AND retiredAt IS NULL ORDER BY isGroup DESC, createdAt",
    sourceId,
  );
  const copies = new Map<string | null, string>();
  for (const { id, name, color, description, isGroup, groupType, parentId } of labels) {
    const values = { name, color, description, isGroup, groupType, teamId, parentId: copies.get(parentId) };
    copies.set(id, insertRow(context, IssueLabel, values).id);
  }
}

const teamCreate: Mutation = (context, { input, copySettingsFromTeamId: sourceId }) =>
  createTeam(context, input, sourceId == null ? undefined : requireRow(context, Team, String(sourceId)));

const teamUpdate: Mutation = (context, { id, input: { cycleEnabledStartDate, ...input } }) => {
  const team = requireRow(context, Team, id);
  const patch = toPatch(context, Team, input, RULES);
  if (patch.retiredAt !== undefined && Object.keys(patch).length > 1)
    throw createArgumentError("retiredAt", "must be sent separately from other changes");
  if (patch.joinByDefault !== undefined || patch.scimManaged !== undefined) context.requireAdmin("change this setting");
  rejectCircularParent(context, Team, team.id, patch.parentId);
  for (const stateId of [patch.defaultIssueStateId, patch.autoCloseStateId])
    if (stateId) requireState(listStates(context, team.id), stateId);
  if (patch.key)
    patch.key =
      patch.key.toUpperCase() === team.key
        ? team.key
        : renameIssues(context, team.id, validateNewKey(context, patch.key));
  updateRow(context, Team, team.id, { ...patch, displayName: patch.name });
  if (cycleEnabledStartDate && (team.cyclesEnabled || !patch.cyclesEnabled))
    throw createArgumentError("cycleEnabledStartDate", "can be given only while cycles are being enabled");
  if (Object.keys(patch).some((name) => /cycle/i.test(name))) {
    // A seed's cycle settings were validated only if `cyclesEnabled` was set.
    if (patch.cyclesEnabled) checkCycleSettings({ ...team, ...patch });
    const start = cycleEnabledStartDate
      ? parseDateArgument("cycleEnabledStartDate", cycleEnabledStartDate, context.now)
      : undefined;
    scheduleCycles(context, { ...team, ...patch }, start);
  }
  context.invalidateCache();
  return team.id;
};

function checkCycleSettings(team: Input): void {
  for (const [column, rule] of Object.entries(CYCLE_RULES)) {
    const problem = rule(team[column] as never);
    if (problem) throw createArgumentError(column, problem);
  }
}

/** Updates the identifiers of a team's issues to `key`, and appends the old ones to `previousIdentifiers`. */
function renameIssues(context: LinearContext, teamId: string, key: string): string {
  for (const { id, number, title, identifier, previousIdentifiers } of context.store.all(issues, { teamId })) {
    const names = deriveIssueColumns(context.organization.urlKey, `${key}-${number}`, title);
    context.store.update(issues, { id }, { ...names, previousIdentifiers: [...previousIdentifiers, identifier] });
  }
  return key;
}

function requireOwnedTeam(context: LinearContext, reference: string, action: string): RowOf<typeof teams> {
  const team = requireRow(context, Team, reference);
  const owner = context.store.get(memberships, {
    teamId: team.id,
    userId: context.userId,
    owner: true,
    archivedAt: null,
  });
  context.requireAdmin(action, owner?.userId);
  return team;
}

const teamDelete: Mutation = (context, args) => {
  const { id, archivedAt } = requireOwnedTeam(context, args.id, "delete this team");
  if (archivedAt) return id;
  if (context.store.count(teams, { archivedAt: null }) === 1)
    throw createInputError("Cannot delete the last team", "A workspace must keep one active team.");
  context.store.update(issues, { teamId: id, archivedAt: null }, { archivedAt: context.timestamp });
  return archiveRow(context, Team, id);
};

const teamUnarchive: Mutation = (context, args) => {
  const { id, archivedAt } = requireOwnedTeam(context, args.id, "restore this team");
  context.store.update(issues, { teamId: id, archivedAt }, { archivedAt: null });
  return unarchiveRow(context, Team, id);
};

const teamCyclesDelete: Mutation = (context, args) => {
  const { id, cyclesEnabled } = requireRow(context, Team, args.id);
  if (cyclesEnabled) throw createInputError("Cycles are enabled", "Disable the team's cycles before deleting them.");
  for (const cycle of context.store.all(cycles, { teamId: id })) deleteRow(context, Cycle, cycle.id);
  return id;
};

function findMembership(
  context: LinearContext,
  { teamId, userId }: Patch<typeof memberships>,
): { id: string } | undefined {
  return context.store.get(memberships, { teamId, userId, archivedAt: null });
}

const teamMembershipCreate: Mutation = (context, { input }) => {
  const values = toValues(context, TeamMembership, input);
  const { teamId = "", userId } = values;
  const team = requireRow(context, Team, teamId);
  if (team.archivedAt || team.retiredAt)
    throw createInputError("Team is not active", "An archived or retired team takes no new members.");
  if (findMembership(context, values))
    throw createInputError("Duplicate team membership", "The user is already a member of the team.");
  const { id } = insertRow(context, TeamMembership, values);
  const { guest, app } = requireRow(context, User, userId ?? "");
  for (const ancestorId of guest || app ? [] : listHierarchyIds(context, Team, teamId, "up")) {
    if (!findMembership(context, { teamId: ancestorId, userId }))
      insertRow(context, TeamMembership, { teamId: ancestorId, userId });
  }
  context.invalidateCache();
  return id;
};

const teamMembershipDelete: Mutation = (context, args) => {
  const { id, teamId, userId } = requireRow(context, TeamMembership, args.id);
  for (const leftTeamId of args.alsoLeaveParentTeams ? listHierarchyIds(context, Team, teamId, "up") : [teamId]) {
    context.store.update(
      memberships,
      { teamId: leftTeamId, userId, archivedAt: null },
      { archivedAt: context.timestamp },
    );
  }
  if (userId === context.userId && context.store.count(memberships, { userId, archivedAt: null }) === 0) {
    throw createInputError("Cannot leave the last team", "You must stay a member of at least one team.");
  }
  context.invalidateCache();
  return id;
};

export const teamMutations: Record<string, Mutation> = {
  teamCreate,
  teamUpdate,
  teamDelete,
  teamUnarchive,
  teamCyclesDelete,
  teamMembershipCreate,
  teamMembershipUpdate: createUpdateMutation(TeamMembership),
  teamMembershipDelete,
};

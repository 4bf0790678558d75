import { v5 as uuidv5 } from "uuid";
import type { Row } from "../../protocol/diff.ts";
import { addEmails, addSeedRow, type SeedDefaults, toHandle } from "../../service-kit/seed-defaults.ts";
import { PRIORITY_LABELS, toSlug } from "./derived-text.ts";
import { entities } from "./model/index.ts";
import { DEFAULT_STATES } from "./mutations/teams.ts";

const formatId = (digest: string): string => uuidv5(digest, uuidv5.URL);

export const seedDefaults: SeedDefaults = {
  ids: Object.fromEntries(entities.map(({ name }) => [name, formatId])),

  prepare(seed) {
    if (seed.users || seed.teams) seed.organizations ??= [{ name: "Workspace" }];
    for (const organization of seed.organizations ?? []) organization.urlKey ??= toSlug(String(organization.name));
    for (const user of seed.users ?? []) if (user.email) user.name ??= toHandle(user.email);
    addEmails(seed.users, "name");
    const keys = new Set(seed.teams?.map(({ key }) => key));
    for (const team of seed.teams?.filter(({ key }) => key === undefined) ?? []) {
      const prefix = toSlug(String(team.name)).replaceAll("-", "").slice(0, 3).toUpperCase() || "TEAM";
      team.key = prefix;
      for (let number = 2; keys.has(team.key); number++) team.key = prefix + number;
      keys.add(team.key);
    }
  },

  complete(seed, newRows) {
    const issuesByTeam = Map.groupBy(seed.issues ?? [], ({ teamId }) => teamId);
    for (const team of seed.teams ?? []) {
      const issues = issuesByTeam.get(team.id) ?? [];
      const isTeamRow = ({ teamId }: Row): boolean => teamId === team.id;
      if (
        !seed.workflow_states?.some(isTeamRow) &&
        (newRows.has(team) || issues.some((issue) => newRows.has(issue) || !issue.stateId))
      ) {
        for (const [position, state] of DEFAULT_STATES.slice(1).entries()) {
          addSeedRow(seed, "workflow_states", {
            ...state,
            id: formatId(team.id + state.name),
            position,
            teamId: team.id,
          });
        }
      }
      if (newRows.has(team) && !seed.team_memberships?.some(isTeamRow)) {
        for (const { id } of seed.users ?? []) addSeedRow(seed, "team_memberships", { teamId: team.id, userId: id });
      }
      const labels = seed.issue_labels?.filter((label) => isTeamRow(label) || !label.teamId) ?? [];
      completeIssues(issues, seed.workflow_states?.filter(isTeamRow) ?? [], labels);
    }
  },
};

/** Numbers the issues of one team, and resolves their states, labels and priorities by name. */
function completeIssues(issues: Row[], states: Row[], labels: Row[]): void {
  const [resolveState, resolveLabel] = [createIdResolver(states), createIdResolver(labels)];
  for (const issue of issues) issue.number ??= /-(\d+)$/.exec(String(issue.identifier))?.[1];
  let lastNumber = issues.reduce((last, { number }) => Math.max(last, Number(number) || 0), 0);
  for (const issue of issues) {
    issue.number ??= ++lastNumber;
    issue.stateId ??= (states.find(({ type }) => type === "backlog") ?? states[0])?.id;
    issue.stateId = resolveState(issue.stateId);
    const priority = PRIORITY_LABELS.findIndex((label) => label.toLowerCase() === String(issue.priority).toLowerCase());
    if (priority >= 0) issue.priority = priority;
    if (Array.isArray(issue.labelIds)) issue.labelIds = issue.labelIds.map(resolveLabel);
  }
}

/** Returns a function that replaces the name of one of `rows` by its id, and leaves any other value unchanged. */
function createIdResolver(rows: Row[]): (value: unknown) => unknown {
  const ids = new Set(rows.map(({ id }) => id));
  const idsByName = new Map(rows.toReversed().map(({ id, name }) => [String(name).toLowerCase(), id]));
  return (value) => (ids.has(value) ? value : (idsByName.get(String(value).toLowerCase()) ?? value));
}

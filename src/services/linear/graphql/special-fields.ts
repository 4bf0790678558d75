// Resolvers for the fields that cannot be derived from a table.
import type { Row } from "../../../protocol/diff.ts";
import {
  createBatch,
  createListing,
  type GraphQLContext,
  getSelectedValues,
  hasMany,
  type ListSortKey,
  loadForBatch,
  loadPages,
  loadRows,
  paginateRows,
  type Resolver,
} from "../../../service-kit/graphql/index.ts";
import type { LinearContext } from "../context.ts";
import {
  DIRECT_PROJECTS,
  type Entity,
  Issue,
  IssueHistory,
  NESTED_PROJECTS,
  Project,
  Team,
  TeamMembership,
  User,
  WorkflowState,
} from "../model/index.ts";
import { loadUserSettings } from "./user-settings.ts";

const STATE_CHANGES = hasMany("IssueHistory", "issueId", (t) => `${t}.toStateId IS NOT NULL`);
const OLDEST_FIRST: ListSortKey[] = [{ value: (t) => `${t}.createdAt` }, { value: (t) => `${t}.id` }];

const getValues = (rows: Row[], name: string): unknown[] => rows.map((row) => row[name]);

const issueCount: Resolver = (team, { includeArchived }, context, info) => {
  if (!includeArchived) return team.issueCount;
  const valueNames = ["id", "issueCountWithArchived"];
  const load = (teams: Row[]): Map<unknown, Row> =>
    loadRows(context, Team, getValues(teams, "id"), valueNames, { checksVisibility: false });
  return loadForBatch(team, info, load).get(team.id)?.issueCountWithArchived;
};

const membership: Resolver = (team, { userId }, context, info) => {
  const link = hasMany("TeamMembership", "teamId", (t, sql) => `${t}.userId = ${sql.bind(String(userId))}`);
  const pages = loadForBatch(team, info, (teams) => {
    const listing = { entity: TeamMembership, args: {}, valueNames: getSelectedValues(TeamMembership, info) };
    return loadPages(context, listing, link, teams);
  });
  return pages.get(team.id)?.rows[0];
};

const stateHistory: Resolver = (issue, args, context, info) =>
  paginateRows(context, loadForBatch(issue, info, (issues) => loadSpans(context, issues)).get(issue.id) ?? [], args);

/** Resolves a reference from an object that has no entity. Its property `key` has the id. */
function createReferenceResolver(entity: Entity, key: string): Resolver {
  return (source, _, context, info) =>
    loadForBatch(source, info, (sources) =>
      loadRows(context, entity, getValues(sources, key), info, { checksVisibility: false }),
    ).get(source[key]);
}

const initiativeProjects: Resolver = (initiative, args, context, info) => {
  const link = args.includeSubInitiatives === false ? DIRECT_PROJECTS : NESTED_PROJECTS;
  const load = (initiatives: Row[]) => loadPages(context, createListing(Project, args, info), link, initiatives);
  return loadForBatch(initiative, info, load).get(initiative.id);
};

/** Linear stores long text in a `DocumentContent` row. Here that has the id of its owner, and the text of its `column`. */
function createContentResolver(column: string): Resolver {
  return ({ id, createdAt, updatedAt, [column]: content }, _, context) => {
    context.chargeText(String(content));
    return content === null ? null : { id, createdAt, updatedAt, content };
  };
}

/** Derives from the history the periods that the issues `batch` spent in each state, oldest first, by issue id. */
function loadSpans(context: GraphQLContext, batch: Row[]): Map<unknown, Row[]> {
  const valueNames = ["id", "createdAt", "fromStateId", "toStateId"];
  const listing = { entity: IssueHistory, args: {}, valueNames, unpagedOrder: OLDEST_FIRST };
  const pages = loadPages(context, listing, STATE_CHANGES, batch);
  const issues = loadRows(context, Issue, [...pages.keys()], ["id", "createdAt", "stateId"], {
    checksVisibility: false,
  });
  const spans = [...issues.values()].flatMap((issue) => {
    const changes = pages.get(issue.id)?.rows ?? [];
    const starts = [{ ...issue, toStateId: changes[0]?.fromStateId ?? issue.stateId }, ...changes] as Row[];
    return starts.map(({ id, createdAt, toStateId }, index) => ({
      id,
      issueId: issue.id,
      stateId: toStateId,
      startedAt: createdAt,
      endedAt: changes[index]?.createdAt,
    }));
  });
  return Map.groupBy(createBatch(spans), (span) => span.issueId);
}

export const specialFields: Record<string, Record<string, Resolver<LinearContext>>> = {
  Team: { issueCount, membership },
  Issue: { stateHistory, documentContent: createContentResolver("description") },
  IssueStateSpan: { state: createReferenceResolver(WorkflowState, "stateId") },
  Project: { documentContent: createContentResolver("content") },
  ProjectMilestone: { documentContent: createContentResolver("description") },
  Initiative: { projects: initiativeProjects, documentContent: createContentResolver("content") },
  UserSettings: { user: createReferenceResolver(User, "userId") },
  UserSettingsPayload: {
    userSettings: ({ userId }, _, context, info) => loadUserSettings(context, String(userId), info),
  },
};

import type { GraphQLResolveInfo } from "graphql";
import type { Row } from "../../protocol/diff.ts";
import {
  countRows,
  createBatch,
  createListing,
  getSelectedValues,
  type Resolver as KitResolver,
  loadPage,
  selectValues,
} from "../../service-kit/graphql/index.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import type { LinearContext } from "./context.ts";
import { PRIORITY_LABELS } from "./derived-text.ts";
import { createArgumentError, createInputError, createNotFoundError, createUnsupportedError } from "./errors.ts";
import { loadUserSettings } from "./graphql/user-settings.ts";
import {
  Attachment,
  Comment,
  Customer,
  CustomerNeed,
  CustomerStatus,
  CustomerTier,
  Cycle,
  Document,
  type Entity,
  EntityExternalLink,
  type Expression,
  Initiative,
  InitiativeLabel,
  InitiativeRelation,
  InitiativeToProject,
  InitiativeUpdate,
  type Input,
  Issue,
  IssueLabel,
  IssueNotification,
  IssueRelation,
  Organization,
  Project,
  ProjectLabel,
  ProjectMilestone,
  ProjectRelation,
  ProjectStatus,
  ProjectUpdate,
  Team,
  TeamMembership,
  User,
  WorkflowState,
} from "./model/index.ts";
import { createSearchQuery } from "./search.ts";
import { findRow, findRowWhere, requireRow } from "./sql/find.ts";
import { memberships, projects, users } from "./tables/index.ts";
import { Webhook } from "./webhooks/model.ts";

type Resolver = KitResolver<LinearContext>;

/** Entities that have a root field for one row (`issue`) and one for a connection (`issues`). */
const ROOT_ENTITIES: Entity[] = [
  Webhook,
  User,
  Team,
  TeamMembership,
  WorkflowState,
  Cycle,
  Issue,
  IssueLabel,
  IssueRelation,
  Attachment,
  Comment,
  Project,
  ProjectStatus,
  ProjectMilestone,
  ProjectUpdate,
  ProjectLabel,
  ProjectRelation,
  Document,
  Initiative,
  InitiativeToProject,
  InitiativeRelation,
  InitiativeUpdate,
  InitiativeLabel,
  Customer,
  CustomerNeed,
  CustomerStatus,
  CustomerTier,
];

/** Bounds the lookups of `issueVcsBranchSearch`. */
const MAX_IDENTIFIERS_IN_BRANCH = 5;

function selectRequestedValues(entity: Entity, info: GraphQLResolveInfo): Expression {
  return (t, sql) => selectValues(sql, entity, t, getSelectedValues(entity, info));
}

function toQueryResult(entity: Entity, row: Row | undefined): Row | undefined {
  if (!row) throw createNotFoundError(entity.type);
  return createBatch([row], entity.type)[0];
}

function createRowQuery(entity: Entity, getReference = (args: Input, _: LinearContext): unknown => args.id): Resolver {
  return (_, args, context, info) =>
    toQueryResult(
      entity,
      findRow(context, entity, String(getReference(args, context)), selectRequestedValues(entity, info)),
    );
}

function createListQuery(entity: Entity, getCondition?: (args: Input) => Expression): Resolver {
  return (_, args, context, info) =>
    loadPage(context, { ...createListing(entity, args, info), where: getCondition?.(args) });
}

const comment: Resolver = (source, args, context, info) => {
  if (args.id != null && args.hash != null) throw createArgumentError("id", "cannot be combined with hash");
  if (args.id != null) return createRowQuery(Comment)(source, args, context, info);
  if (!args.hash) throw createArgumentError("id", "or hash must be given");
  const anchor = `#comment-${String(args.hash).replace(/^#?comment-/, "")}`;
  return toQueryResult(
    Comment,
    findRowWhere(
      context,
      Comment,
      (t, sql) => `instr(${t}.url, ${sql.bind(anchor)})`,
      selectRequestedValues(Comment, info),
    ),
  );
};

const projectUpdate: Resolver = (source, args, context, info) => {
  const projectId = args.projectId == null ? undefined : requireRow(context, Project, String(args.projectId)).id;
  if (projectId && requireRow(context, ProjectUpdate, String(args.id)).projectId !== projectId)
    throw createNotFoundError("ProjectUpdate");
  return createRowQuery(ProjectUpdate)(source, args, context, info);
};

const issueVcsBranchSearch: Resolver = (_, { branchName }, context, info) => {
  const branch = String(branchName);
  const identifiers = branch
    .split(/[^a-z0-9-]/i)
    .flatMap((part) => part.match(/(?<![a-z0-9])[a-z0-9]{1,10}-\d+/gi) ?? []);
  const columns = selectRequestedValues(Issue, info);
  const row =
    identifiers
      .slice(0, MAX_IDENTIFIERS_IN_BRANCH)
      .map((identifier) => findRow(context, Issue, identifier, columns))
      .find(Boolean) ?? findRowWhere(context, Issue, (t, sql) => `${t}.branchName = ${sql.bind(branch)}`, columns);
  return row && toQueryResult(Issue, row);
};

const isAdministered: Expression = (t, sql) =>
  `((SELECT admin FROM ${getQuotedTableName(users)} WHERE id = ${sql.viewer}) OR ${t}.id IN
    (SELECT teamId FROM ${getQuotedTableName(memberships)} WHERE userId = ${sql.viewer} AND archivedAt IS NULL))`;

const isInInbox: Expression = (t, sql) => `${t}.archivedAt IS NULL AND coalesce(${t}.snoozedUntilAt, '') <= ${sql.now}`;

/** The inbox shows the newest notification about each issue. With `unreadOnly`, that issue must have an unread one. */
function isInboxHead({ unreadOnly }: Input): Expression {
  return (t, sql) => {
    const group = `FROM ${IssueNotification.from} n WHERE n.userId = ${t}.userId AND n.issueId = ${t}.issueId AND ${isInInbox("n", sql)}`;
    return `${t}.id = (SELECT id ${group} ORDER BY createdAt DESC, id DESC LIMIT 1)
      ${unreadOnly ? `AND EXISTS (SELECT 1 ${group} AND readAt IS NULL)` : ""}`;
  };
}

const countWhere = (context: LinearContext, entity: Entity, where: Expression): number =>
  countRows(context, { entity, args: {}, valueNames: [], where });

const projectStatusProjectCount: Resolver = (_, args, context) => {
  const { id } = requireRow(context, ProjectStatus, String(args.id));
  const count = context.store.count(projects, { statusId: id, archivedAt: null });
  const visibleCount = countWhere(context, Project, (t, sql) => `${t}.statusId = ${sql.bind(id)}`);
  return { count, privateCount: count - visibleCount, archivedTeamCount: 0 };
};

const archivedTeams: Resolver = (_, __, context, info) =>
  loadPage(context, {
    entity: Team,
    args: { includeArchived: true },
    valueNames: getSelectedValues(Team, info),
    where: (t) => `${t}.archivedAt IS NOT NULL`,
    unpagedOrder: [{ value: (t) => `${t}.id` }],
  }).rows;

function createRootQueries(entity: Entity): [string, Resolver][] {
  const name = entity.type.charAt(0).toLowerCase() + entity.type.slice(1);
  return [
    [name, createRowQuery(entity)],
    [name.endsWith("s") ? `${name}es` : `${name}s`, createListQuery(entity)],
  ];
}

export const queries: Record<string, Resolver> = {
  ...Object.fromEntries(ROOT_ENTITIES.flatMap(createRootQueries)),
  comment,
  issueVcsBranchSearch,
  projectUpdate,
  archivedTeams,
  projectStatusProjectCount,
  customerNeed: createRowQuery(CustomerNeed, ({ id, hash }) => {
    if (hash != null) throw createUnsupportedError('The argument "hash"');
    return id;
  }),
  entityExternalLink: createRowQuery(EntityExternalLink),
  notification: createRowQuery(IssueNotification),
  notifications: createListQuery(IssueNotification),
  inboxNotifications: createListQuery(IssueNotification, isInboxHead),
  notificationsUnreadCount: (_, __, context) =>
    countWhere(context, IssueNotification, isInboxHead({ unreadOnly: true })),
  userSettings: (_, __, context, info) => loadUserSettings(context, context.userId, info),
  viewer: createRowQuery(User, (_, context) => context.userId),
  organization: createRowQuery(Organization, (_, context) => context.organization.id),
  administrableTeams: createListQuery(Team, () => isAdministered),
  attachmentsForURL: createListQuery(
    Attachment,
    ({ url }) =>
      (t, sql) =>
        `${t}.url = ${sql.bind(String(url))}`,
  ),
  issuePriorityValues: () => PRIORITY_LABELS.map((label, priority) => ({ label, priority })),
  issueSearch: () => {
    throw createInputError("deprecated", "This endpoint deprecated. Use searchIssues.");
  },
  searchIssues: createSearchQuery(Issue),
  searchProjects: createSearchQuery(Project),
  searchDocuments: createSearchQuery(Document),
};

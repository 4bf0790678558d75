import { Webhook } from "../webhooks/model.ts";
import { Customer, CustomerNeed, CustomerStatus, CustomerTier } from "./customers.ts";
import { type Entity, getExpression } from "./entity.ts";
import {
  EntityExternalLink,
  Initiative,
  InitiativeLabel,
  InitiativeRelation,
  InitiativeToProject,
  InitiativeUpdate,
} from "./initiatives.ts";
import { Attachment, Comment, Issue, IssueHistory, IssueLabel, IssueRelation, Reaction } from "./issues.ts";
import { IssueNotification, StoredSettings, Upload } from "./personal.ts";
import {
  Document,
  Project,
  ProjectLabel,
  ProjectMilestone,
  ProjectRelation,
  ProjectStatus,
  ProjectUpdate,
} from "./projects.ts";
import { Cycle, Organization, Team, TeamMembership, User, WorkflowState } from "./workspace.ts";

export * from "./customers.ts";
export * from "./entity.ts";
export * from "./initiatives.ts";
export * from "./issues.ts";
export * from "./personal.ts";
export * from "./projects.ts";
export * from "./workspace.ts";

export const entities: Entity[] = [
  Organization,
  User,
  Team,
  TeamMembership,
  WorkflowState,
  Cycle,
  Issue,
  IssueLabel,
  IssueRelation,
  IssueHistory,
  Attachment,
  Comment,
  Reaction,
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
  EntityExternalLink,
  Customer,
  CustomerNeed,
  CustomerStatus,
  CustomerTier,
  IssueNotification,
  StoredSettings,
  Upload,
  Webhook,
];

const entitiesByType = new Map(entities.map((entity) => [entity.type, entity])).set("Notification", IssueNotification);
const entitiesByTable = new Map(entities.map((entity) => [entity.name, entity]));

/** References without a foreign key: a computed value, and columns in which older templates may have any id. */
const UNDECLARED_REFERENCES: Record<string, Entity> = {
  nextProjectMilestoneId: ProjectMilestone,
  initiativeId: Initiative,
  initiativeUpdateId: InitiativeUpdate,
};

/** Returns the entity of the GraphQL type `type`. A search result type maps to the searched entity. */
export function getEntity(type: string): Entity | undefined {
  return entitiesByType.get(type.replace(/SearchResult$/, ""));
}

/** Returns the entity that the foreign key `column` references. */
export function getReferencedEntity(entity: Entity, column: string): Entity | undefined {
  const table = entity.columns.get(column)?.references?.table;
  if (table) return entitiesByTable.get(table);
  return getExpression(entity, column) && UNDECLARED_REFERENCES[column];
}

// The SQL conditions that hide rows from the acting user.

import { joinAnd, negate } from "../../../service-kit/graphql/index.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import type { LinearStatement } from "../context.ts";
import { type Entity, getReferencedEntity, type Input, Issue, Project, Team, User } from "../model/index.ts";
import { projectTeams } from "../tables/index.ts";

/** Excludes soft-deleted rows, other users' personal rows, and rows in a private team of which the acting user is not a member. */
export function isVisible(sql: LinearStatement, entity: Entity, t: string): string {
  const conditions = entity.softDeleted ? [`${t}.archivedAt IS NULL`] : [];
  if (entity.personal) conditions.push(`${t}.userId = ${sql.viewer}`);
  if (sql.context.hiddenTeamIds.length > 0) conditions.push(...buildHiddenConditions(sql, entity, t).map(negate));
  return joinAnd(conditions);
}

/** Excludes archived rows and disabled users, unless `args` has `includeArchived` or `includeDisabled`. */
export function isListed(entity: Entity, t: string, args: Input): string {
  const conditions: string[] = [];
  if (!args.includeArchived && !entity.softDeleted) conditions.push(`${t}.archivedAt IS NULL`);
  if (!args.includeDisabled && entity === User) conditions.push(`${t}.active`);
  return joinAnd(conditions);
}

const PARENT_COLUMNS = [
  "teamId",
  "issueId",
  "relatedIssueId",
  "projectId",
  "relatedProjectId",
  "commentId",
  "projectUpdateId",
  "documentId",
  "leadTeamId",
  "initiativeId",
  "relatedInitiativeId",
  "initiativeUpdateId",
];

/** Returns conditions of which any one hides the row `t`. */
function buildHiddenConditions(sql: LinearStatement, entity: Entity, t: string): string[] {
  if (entity === Team || entity === Project) return [isHiddenId(sql, entity, `${t}.id`)];
  if (entity === Issue) return [isHiddenId(sql, Team, `${t}.teamId`)];
  return PARENT_COLUMNS.flatMap((column) => {
    const parent = getReferencedEntity(entity, column);
    return parent ? isHiddenId(sql, parent, `${t}.${column}`) : [];
  });
}

/** `id` is an SQL expression. SQLite limits the depth of expressions, so this nests as little as it can. */
function isHiddenId(sql: LinearStatement, entity: Entity, id: string): string {
  if (entity === Team) return `${id} IN ${sql.bindList(sql.context.hiddenTeamIds)}`;
  if (entity === Project)
    return `(SELECT min(${isHiddenId(sql, Team, "team_id")}) FROM ${getQuotedTableName(projectTeams)} WHERE project_id = ${id})`;
  const c = sql.createAlias();
  const conditions = buildHiddenConditions(sql, entity, c);
  const isHidden = conditions.length > 1 ? `TRUE IN (${conditions})` : conditions[0];
  return `(SELECT ${isHidden} FROM ${entity.from} ${c} WHERE ${c}.id = ${id})`;
}

// Builders of SQL expressions that several entities use.
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import { comments, issues, reactions, states, teams } from "../tables/index.ts";
import { defineEntity, type Entity, type Expression, hasMany, type Input } from "./entity.ts";

export const STATE_TYPES = ["triage", "backlog", "unstarted", "started", "completed", "canceled", "duplicate"];
export const CLOSED_TYPES = ["completed", "canceled", "duplicate"];

export const buildConstant =
  (sql: string): Expression =>
  () =>
    sql;

export const quoteStrings = (values: string[]): string => values.map((value) => `'${value}'`).join();

/** Selects `column` from the row of `table` whose id is the SQL expression `key`. */
export function selectReferencedColumn(table: SQLiteTable, column: string, key: string): string {
  return `(SELECT ${column} FROM ${getQuotedTableName(table)} AS referenced WHERE referenced.id = ${key})`;
}

export function buildRank(value: string, order: string[]): string {
  return `CASE ${value} ${order.map((name, index) => `WHEN '${name}' THEN ${index}`).join(" ")} END`;
}

/** Urgent is the highest priority, so it comes first in descending order. */
export function buildPrioritySortKeys(t: string, { noPriorityFirst, usePrioritySortOrderTiebreaker }: Input): string[] {
  const priority = `CASE ${t}.priority WHEN 0 THEN ${noPriorityFirst ? 5 : 0} ELSE 5 - ${t}.priority END`;
  return usePrioritySortOrderTiebreaker ? [priority, `-${t}.prioritySortOrder`] : [priority];
}

export const buildSlugLookups = (reference: string): Expression[] => [
  (t, sql) => `${t}.slugId IN ${sql.bindList([reference, reference.split("-").at(-1)])}`,
];

/** Selects the `labelIds` column without the ids of deleted labels. */
export function selectActiveLabelIds(labels: SQLiteTable): Expression {
  return (t) => `(SELECT json_group_array(value) FROM json_each(${t}.labelIds)
    WHERE ${selectReferencedColumn(labels, "archivedAt", "value")} IS NULL)`;
}

export function selectReactionData(column: string): Expression {
  return (t) => `(SELECT json_group_array(json_object('emoji', emoji, 'reactions', json(reactions))) FROM
    (SELECT emoji, json_group_array(json_object('id', id, 'userId', userId, 'reactedAt', strftime('%Y-%m-%dT%H:%M:%fZ', createdAt)))
      AS reactions FROM ${getQuotedTableName(reactions)} WHERE ${column} = ${t}.id GROUP BY emoji ORDER BY min(createdAt)))`;
}

const DAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** `updateRemindersDay` is stored as a number and exposed as a name. */
export const getDayNumber = (name: string): number => DAYS.indexOf(name);

export const selectReminderDay: Expression = (t) =>
  `('${JSON.stringify(DAYS)}' ->> CAST(${t}.updateRemindersDay AS INTEGER))`;

export const buildHealthSortKeys = (t: string): string[] => [
  buildRank(`${t}.health`, ["onTrack", "atRisk", "offTrack"]),
];

/** Selects the `body` column as a ProseMirror document of one paragraph. */
export const selectBodyData: Expression = (t) =>
  `iif(${t}.body IS NULL, NULL, '{"type":"doc","content":[{"type":"paragraph","content":[{"type":"text","text":' || json_quote(${t}.body) || '}]}]}')`;

/** Defines a project's or an initiative's update. `column` references it from comments and reactions. */
export function defineStatusUpdate<Source extends SQLiteTable>(
  type: string,
  table: Source,
  column: string,
): Entity<Source> {
  return defineEntity(type, table, {
    computed: {
      bodyData: selectBodyData,
      commentCount: (t) =>
        `(SELECT count(*) FROM ${getQuotedTableName(comments)} WHERE ${column} = ${t}.id AND archivedAt IS NULL)`,
      reactionData: selectReactionData(column),
    },
    links: { comments: hasMany("Comment", column), reactions: hasMany("Reaction", column) },
    lookups: buildSlugLookups,
  });
}

const ESTIMATE = "coalesce(work.estimate, team.defaultIssueEstimate)";
const COMPLETION = "CASE state.type WHEN 'completed' THEN 1 WHEN 'started' THEN 0.25 ELSE 0 END";

function aggregateIssues(aggregate: string, column: string, t: string): string {
  return `(SELECT ${aggregate} FROM ${getQuotedTableName(issues)} work
    JOIN ${getQuotedTableName(states)} state ON state.id = work.teamStateId JOIN ${getQuotedTableName(teams)} team ON team.id = work.teamId
    WHERE work.${column} = ${t}.id AND work.trashed IS NOT TRUE AND state.type NOT IN ('triage', 'canceled', 'duplicate'))`;
}

export const selectScope =
  (column: string): Expression =>
  (t) =>
    aggregateIssues(`total(${ESTIMATE})`, column, t);

/** Selects a fraction from 0 to 1, weighted by estimate unless all are zero. It is 1 only if every issue is completed. */
export function selectProgress(column: string): Expression {
  const fraction = `coalesce(total(${ESTIMATE} * ${COMPLETION}) / nullif(total(${ESTIMATE}), 0), avg(${COMPLETION}), 0)`;
  return (t) => aggregateIssues(`min(${fraction}, CASE min(${COMPLETION}) WHEN 1 THEN 1 ELSE 0.999 END)`, column, t);
}

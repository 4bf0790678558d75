import type { LinearContext } from "../context.ts";
import { createInputError } from "../errors.ts";
import { Issue, IssueRelation, type RowOf } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { issueRelations } from "../tables/index.ts";
import { recordHistory } from "./history.ts";
import { type Patch, requireOneOf, toPatch, toValues } from "./inputs.ts";
import { archiveRow, insertRow, type Mutation, updateRow } from "./rows.ts";

type Relation = RowOf<typeof issueRelations>;
type RelationKey = Pick<Relation, "issueId" | "relatedIssueId" | "type">;

/** Linear's history codes for a relation, at its source and at its target. They follow `a` (added) or `r` (removed). */
const HISTORY_CODES = new Map([
  ["blocks", "xb"],
  ["duplicate", "dm"],
]);

function recordRelation(
  context: LinearContext,
  { issueId, relatedIssueId, type }: RelationKey,
  change: "a" | "r",
): void {
  const [atSource, atTarget] = HISTORY_CODES.get(type) ?? "rr";
  for (const [id, otherId, code] of [
    [issueId, relatedIssueId, atSource],
    [relatedIssueId, issueId, atTarget],
  ] as const) {
    recordHistory(context, id, {
      relationChanges: [{ identifier: requireRow(context, Issue, otherId).identifier, type: change + code }],
    });
  }
}

/** Returns the relations between two issues, in either direction. */
function listRelationsBetween(context: LinearContext, { issueId, relatedIssueId }: RelationKey): Relation[] {
  if (issueId === relatedIssueId)
    throw createInputError("Invalid issue relation", "An issue cannot be related to itself.");
  return [
    ...context.store.all(issueRelations, { issueId, relatedIssueId, archivedAt: null }),
    ...context.store.all(issueRelations, { issueId: relatedIssueId, relatedIssueId: issueId, archivedAt: null }),
  ];
}

/** Linear has no such columns, but the public tasks assert on them. */
function getTitleColumns(
  context: LinearContext,
  { issueId, relatedIssueId }: RelationKey,
): Patch<typeof issueRelations> {
  return {
    issueTitle: requireRow(context, Issue, issueId).title,
    relatedIssueTitle: requireRow(context, Issue, relatedIssueId).title,
  };
}

function deleteRelation(context: LinearContext, relation: Relation): string {
  recordRelation(context, relation, "r");
  return archiveRow(context, IssueRelation, relation.id);
}

/** Two issues have at most one relation: an identical one is reused, and any other is replaced. */
export function upsertRelation(context: LinearContext, values: RelationKey & Patch<typeof issueRelations>): string {
  const existing = listRelationsBetween(context, values);
  const identical = existing.find(
    ({ type, issueId }) => type === values.type && (issueId === values.issueId || !HISTORY_CODES.has(type)),
  );
  if (identical) return identical.id;
  for (const relation of existing) deleteRelation(context, relation);
  recordRelation(context, values, "a");
  return insertRow(context, IssueRelation, { ...values, ...getTitleColumns(context, values) }).id;
}

const issueRelationUpdate: Mutation = (context, { id, input }) => {
  const relation = requireRow(context, IssueRelation, id);
  const patch = toPatch(context, IssueRelation, input, {
    type: requireOneOf("blocks", "duplicate", "related", "similar"),
  });
  const next = { ...relation, ...patch };
  for (const other of listRelationsBetween(context, next)) if (other.id !== relation.id) deleteRelation(context, other);
  recordRelation(context, relation, "r");
  recordRelation(context, next, "a");
  return updateRow(context, IssueRelation, relation.id, {
    ...patch,
    ...(patch.issueId || patch.relatedIssueId ? getTitleColumns(context, next) : {}),
  });
};

export const relationMutations: Record<string, Mutation> = {
  issueRelationCreate: (context, { input, overrideCreatedAt }) =>
    upsertRelation(
      context,
      toValues(context, IssueRelation, { ...input, createdAt: overrideCreatedAt }) as RelationKey,
    ),
  issueRelationUpdate,
  issueRelationDelete: (context, { id }) => deleteRelation(context, requireRow(context, IssueRelation, id)),
};

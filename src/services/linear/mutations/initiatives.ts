// Mutations of initiatives, their hierarchy, their projects, and the external links that they share with projects.
import type { LinearContext } from "../context.ts";
import { buildPageUrl } from "../derived-text.ts";
import { createInputError } from "../errors.ts";
import {
  type Entity,
  EntityExternalLink,
  INITIATIVE_ANCESTRY,
  Initiative,
  InitiativeRelation,
  InitiativeToProject,
  type Input,
  Project,
  Team,
  User,
} from "../model/index.ts";
import { findRow, requireRow } from "../sql/find.ts";
import { initiativeProjects, initiativeRelations, initiatives, memberships } from "../tables/index.ts";
import { omitEmptyText, type Patch, requireMaxLength, requireOneTarget, toPatch, toValues } from "./inputs.ts";
import { INITIATIVE_LABELS, resolveLabelIds } from "./labels.ts";
import {
  archiveRow,
  createRowMutation,
  createUpdateMutation,
  deleteRow,
  generateSlugId,
  getNextPosition,
  insertRow,
  type Mutation,
  selectIds,
  trashRow,
  unarchiveRow,
  updateRow,
} from "./rows.ts";

type InitiativePatch = Patch<typeof initiatives>;

const RULES = { description: requireMaxLength(255) };

/** Validates `patch` against `initiative`, and returns the columns that are derived from it. */
function deriveColumns(context: LinearContext, initiative: InitiativePatch, patch: InitiativePatch): InitiativePatch {
  const { ownerId, leadTeamId, slugId = "", startedAt } = { ...initiative, ...patch };
  if (ownerId && (patch.ownerId || patch.leadTeamId)) checkOwner(context, ownerId, leadTeamId);
  const url = patch.name && buildPageUrl(context.organization.urlKey, "initiative", patch.name, slugId);
  const { status } = patch;
  if (!status || status === initiative.status) return { url };
  const isUpcoming = status === "Proposed" || status === "Planned";
  return {
    url,
    startedAt: status === "Active" ? (startedAt ?? context.timestamp) : isUpcoming ? null : startedAt,
    completedAt: status === "Completed" ? context.timestamp : null,
    canceledAt: status === "Canceled" ? context.timestamp : null,
  };
}

function checkOwner(context: LinearContext, userId: string, teamId?: string | null): void {
  if (requireRow(context, User, userId).guest)
    throw createInputError("Invalid initiative owner", "A guest cannot own an initiative.");
  if (
    teamId &&
    requireRow(context, Team, teamId).private &&
    !context.store.get(memberships, { teamId, userId, archivedAt: null })
  )
    throw createInputError("Invalid initiative owner", "The owner must be a member of the private lead team.");
}

const initiativeCreate: Mutation = (context, { input }) => {
  const values: InitiativePatch = {
    status: "Active",
    ...toValues(context, Initiative, { ...input, labelIds: undefined }, RULES),
    labelIds: resolveLabelIds(context, INITIATIVE_LABELS, [], input, []),
    slugId: generateSlugId(context),
  };
  values.sortOrder ??= getNextPosition(context, Initiative, "sortOrder");
  const { id, labelIds } = insertRow(context, Initiative, { ...values, ...deriveColumns(context, {}, values) });
  INITIATIVE_LABELS.links.add(context, id, labelIds);
  return id;
};

function updateInitiative(context: LinearContext, reference: string, input: Input): string {
  const initiative = requireRow(context, Initiative, reference);
  const { labelIds: _, addedLabelIds, removedLabelIds, ...fields } = input;
  const patch = toPatch(context, Initiative, omitEmptyText(fields, "content"), RULES);
  const labelIds = resolveLabelIds(context, INITIATIVE_LABELS, initiative.labelIds, input, []);
  INITIATIVE_LABELS.links.replace(context, initiative.id, labelIds);
  return updateRow(context, Initiative, initiative.id, {
    ...patch,
    ...deriveColumns(context, initiative, patch),
    labelIds,
  });
}

/** Returns `id` and the ids of its descendants (`down`) or ancestors (`up`). */
function listRelativeIds(context: LinearContext, id: string, direction: "down" | "up"): string[] {
  const [found, given] = direction === "down" ? ["descendantId", "ancestorId"] : ["ancestorId", "descendantId"];
  return [id, ...selectIds(context, `SELECT ${found} AS id FROM ${INITIATIVE_ANCESTRY} WHERE ${given} = ?`, id)];
}

const listLineageIds = (context: LinearContext, id: string): string[] => [
  ...listRelativeIds(context, id, "up"),
  ...listRelativeIds(context, id, "down"),
];

function requireActive(context: LinearContext, entity: Entity, id: string): void {
  if (requireRow(context, entity, id).archivedAt) throw createInputError(`${entity.type} is archived`);
}

/** A `sortOrder` that is omitted or 0 appends the project. */
function getProjectPosition(context: LinearContext, initiativeId: string, sortOrder: unknown): string {
  return String(
    sortOrder || getNextPosition(context, InitiativeToProject, "CAST(sortOrder AS REAL)", "initiativeId", initiativeId),
  );
}

function refreshParent({ store }: LinearContext, id: string): void {
  const [oldest] = store.select(
    initiativeRelations,
    "WHERE relatedInitiativeId = ? ORDER BY createdAt, id LIMIT 1",
    id,
  );
  store.update(initiatives, { id }, { parentInitiativeId: oldest?.initiativeId ?? null });
}

const initiativeToProjectCreate: Mutation = (context, { input }) => {
  const values = toValues(context, InitiativeToProject, input);
  const { initiativeId = "", projectId = "" } = values;
  requireActive(context, Initiative, initiativeId);
  requireActive(context, Project, projectId);
  const lineageIds = listLineageIds(context, initiativeId);
  if (context.store.all(initiativeProjects, { projectId }).some((link) => lineageIds.includes(link.initiativeId)))
    throw createInputError(
      "Project already related to the initiative",
      "The project is already in this initiative, or in one of its ancestors or descendants.",
    );
  return insertRow(context, InitiativeToProject, {
    ...values,
    sortOrder: getProjectPosition(context, initiativeId, values.sortOrder),
  }).id;
};

const initiativeToProjectUpdate: Mutation = (context, args) => {
  const { id, initiativeId } = requireRow(context, InitiativeToProject, args.id);
  const patch = toPatch(context, InitiativeToProject, args.input);
  if (patch.sortOrder !== undefined) patch.sortOrder = getProjectPosition(context, initiativeId, patch.sortOrder);
  return updateRow(context, InitiativeToProject, id, patch);
};

/** A link replaces the child's links to the ancestors and descendants of its new parent. */
const initiativeRelationCreate: Mutation = (context, { input }) => {
  const values = toValues(context, InitiativeRelation, input);
  const { initiativeId = "", relatedInitiativeId = "" } = values;
  for (const id of [initiativeId, relatedInitiativeId]) requireActive(context, Initiative, id);
  if (listRelativeIds(context, initiativeId, "up").includes(relatedInitiativeId))
    throw createInputError("Circular Initiative hierarchy", "This would make the initiative its own ancestor.");
  const lineageIds = listLineageIds(context, initiativeId);
  for (const other of context.store.all(initiativeRelations, { relatedInitiativeId }))
    if (lineageIds.includes(other.initiativeId)) deleteRow(context, InitiativeRelation, other.id);
  values.sortOrder ??= getNextPosition(context, InitiativeRelation, "sortOrder", "initiativeId", initiativeId);
  const { id } = insertRow(context, InitiativeRelation, { ...values, userId: context.userId });
  refreshParent(context, relatedInitiativeId);
  return id;
};

/** Linear documents that deleting a link that no longer exists succeeds. */
const initiativeRelationDelete: Mutation = (context, { id }) => {
  const relation = findRow(context, InitiativeRelation, id);
  if (!relation) return id;
  deleteRow(context, InitiativeRelation, relation.id);
  refreshParent(context, relation.relatedInitiativeId);
  return relation.id;
};

const entityExternalLinkCreate: Mutation = (context, { input }) => {
  const values = toValues(context, EntityExternalLink, input);
  const column = requireOneTarget(values, ["projectId", "initiativeId"]);
  values.sortOrder ??= getNextPosition(context, EntityExternalLink, "sortOrder", column, values[column]);
  return insertRow(context, EntityExternalLink, values).id;
};

export const initiativeMutations: Record<string, Mutation> = {
  initiativeCreate,
  initiativeUpdate: (context, { id, input }) => updateInitiative(context, id, input),
  initiativeAddLabel: (context, { id, labelId }) => updateInitiative(context, id, { addedLabelIds: [labelId] }),
  initiativeRemoveLabel: (context, { id, labelId }) => updateInitiative(context, id, { removedLabelIds: [labelId] }),
  initiativeArchive: createRowMutation(Initiative, archiveRow),
  initiativeDelete: createRowMutation(Initiative, trashRow),
  initiativeUnarchive: createRowMutation(Initiative, unarchiveRow),
  initiativeToProjectCreate,
  initiativeToProjectUpdate,
  initiativeToProjectDelete: createRowMutation(InitiativeToProject, deleteRow),
  initiativeRelationCreate,
  initiativeRelationUpdate: createUpdateMutation(InitiativeRelation),
  initiativeRelationDelete,
  entityExternalLinkCreate,
  entityExternalLinkUpdate: createUpdateMutation(EntityExternalLink),
  entityExternalLinkDelete: createRowMutation(EntityExternalLink, deleteRow),
};

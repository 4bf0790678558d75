import type { LinearContext } from "../context.ts";
import { buildPageUrl } from "../derived-text.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import { Document, type Input, Organization, User } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { documentSubscribers, type documents } from "../tables/index.ts";
import { omitEmptyText, type Patch, resolveId, resolveIds, toPatch, toValues } from "./inputs.ts";
import {
  archiveRow,
  generateSlugId,
  getNextPosition,
  insertRow,
  LinkTable,
  listHierarchyIds,
  type Mutation,
  rejectCircularParent,
  unarchiveRow,
  updateRow,
} from "./rows.ts";

type DocumentPatch = Patch<typeof documents>;

const CONTAINERS = ["projectId", "teamId", "issueId", "cycleId", "initiativeId"] as const;
const subscribers = new LinkTable(documentSubscribers, "document_id", "user_id");

const listSubtreeIds = (context: LinearContext, id: string): string[] =>
  listHierarchyIds(context, Document, id, "down", "parentDocumentId");

/** Returns all container columns for the one container in the input. A child document inherits its parent's. */
function getContainerColumns(
  context: LinearContext,
  values: DocumentPatch,
  { parentOrganizationId }: Input,
): DocumentPatch | undefined {
  const parent = values.parentDocumentId ? requireRow(context, Document, values.parentDocumentId) : undefined;
  const named = CONTAINERS.filter((column) => values[column] && values[column] !== parent?.[column]);
  if (parentOrganizationId) resolveId(context, Organization, "parentOrganizationId", parentOrganizationId);
  const count = named.length + Number(Boolean(parent)) + Number(Boolean(parentOrganizationId));
  if (count > 1) throw createArgumentError("input", "must name only one container for the document");
  return count === 0
    ? undefined
    : Object.fromEntries(CONTAINERS.map((column) => [column, (parent ?? values)[column] ?? null]));
}

const getColumnInputs = ({ parentOrganizationId, subscriberIds, ...fields }: Input): Input => fields;

/** Validates the owner and the position in `patch`, and places a page last under a new parent. */
function completePatch(context: LinearContext, patch: DocumentPatch, parentId?: string | null): void {
  const owner = patch.ownerId ? requireRow(context, User, patch.ownerId) : undefined;
  if (owner && (owner.app || !owner.active))
    throw createInputError("Invalid document owner", "The owner must be an active user who is not an application.");
  if (patch.subDocumentSortOrder != null && !parentId)
    throw createArgumentError("subDocumentSortOrder", "requires parentDocumentId");
  if (patch.parentDocumentId)
    patch.subDocumentSortOrder ??= getNextPosition(
      context,
      Document,
      "subDocumentSortOrder",
      "parentDocumentId",
      parentId,
    );
}

const documentCreate: Mutation = (context, { input }) => {
  const values = toValues(context, Document, getColumnInputs(input));
  // Linear counts a container that is given as null too.
  if (!values.parentDocumentId && CONTAINERS.filter((column) => input[column] !== undefined).length > 1)
    throw createArgumentError("input", "must name only one container for the document");
  const { createdAt, updatedAt } = values;
  if (updatedAt && !(createdAt && createdAt <= updatedAt))
    throw createArgumentError("updatedAt", "requires createdAt, and must not be before it");
  completePatch(context, values, values.parentDocumentId);
  const container = getContainerColumns(context, values, input);
  if (!container)
    throw createArgumentError(
      "input",
      "must name a project, team, issue, cycle, initiative, parent document or the workspace",
    );
  const slugId = generateSlugId(context);
  const { id, ownerId } = insertRow(context, Document, {
    ownerId: input.ownerId === null ? null : context.userId,
    sortOrder: getNextPosition(context, Document, "sortOrder", "projectId", container.projectId),
    ...values,
    ...container,
    slugId,
    url: buildPageUrl(context.organization.urlKey, "document", values.title ?? "", slugId),
    documentContentId: context.service.ids.uuid(),
    updatedById: context.userId,
  });
  subscribers.add(context, id, [ownerId, ...resolveIds(context, User, "subscriberIds", input.subscriberIds)]);
  return id;
};

const documentUpdate: Mutation = (context, { id: reference, input }) => {
  const { id, slugId, archivedAt, parentDocumentId } = requireRow(context, Document, reference);
  const patch = toPatch(context, Document, omitEmptyText(getColumnInputs(input), "content"));
  // A null container does not move the document.
  for (const column of CONTAINERS) patch[column] ??= undefined;
  if (patch.trashed && !archivedAt)
    throw createInputError("Document is not archived", "Use documentDelete to move an active document to the trash.");
  completePatch(context, patch, patch.parentDocumentId === undefined ? parentDocumentId : patch.parentDocumentId);
  rejectCircularParent(context, Document, id, patch.parentDocumentId, "parentDocumentId");
  const container = getContainerColumns(context, patch, input);
  if (container) {
    for (const page of listSubtreeIds(context, id)) updateRow(context, Document, page, container);
    patch.parentDocumentId ??= null;
  }
  if (patch.title) patch.url = buildPageUrl(context.organization.urlKey, "document", patch.title, slugId);
  if (input.subscriberIds)
    subscribers.replace(context, id, resolveIds(context, User, "subscriberIds", input.subscriberIds));
  subscribers.add(context, id, [patch.ownerId]);
  return updateRow(context, Document, id, { ...patch, ...container, updatedById: context.userId });
};

function createSubtreeMutation(change: (context: LinearContext, id: string) => void): Mutation {
  return (context, args) => {
    const { id } = requireRow(context, Document, args.id);
    for (const page of listSubtreeIds(context, id)) change(context, page);
    return id;
  };
}

export const documentMutations: Record<string, Mutation> = {
  documentCreate,
  documentUpdate,
  documentDelete: createSubtreeMutation((context, id) => archiveRow(context, Document, id, true)),
  documentUnarchive: createSubtreeMutation((context, id) => unarchiveRow(context, Document, id)),
};

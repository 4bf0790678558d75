// Mutations of the updates that report the health of a project or an initiative, which have the same rules.
import type { LinearContext } from "../context.ts";
import { buildAnchorUrl } from "../derived-text.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import { type Entity, Initiative, InitiativeUpdate, Project, ProjectUpdate } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { toPatch, toValues } from "./inputs.ts";
import { allocateId, archiveRow, insertRow, type Mutation, unarchiveRow, updateRow } from "./rows.ts";

function createMutations(kind: "project" | "initiative", owner: Entity, entity: Entity): Record<string, Mutation> {
  const ownerColumn = `${kind}Id`;

  /** Sets the owner's health from its latest update. */
  function refreshHealth({ store }: LinearContext, ownerId: string): void {
    const clauses = `WHERE ${ownerColumn} = ? AND archivedAt IS NULL ORDER BY createdAt DESC LIMIT 1`;
    const [{ health = null, createdAt = null, id = null } = {}] = store.select(entity.table, clauses, ownerId);
    store.update(owner.table, { id: ownerId }, { health, healthUpdatedAt: createdAt, lastUpdateId: id });
  }

  const create: Mutation = (context, { input }) => {
    const values = toValues(context, entity, input);
    if (!String(values.body ?? "").trim()) throw createArgumentError("body", "should not be empty");
    const id = allocateId(context, entity, values.id);
    const parent = requireRow(context, owner, String(values[ownerColumn]));
    const url = buildAnchorUrl(String(parent.url), `${kind}-update`, id);
    insertRow(context, entity, { ...values, userId: context.userId, slugId: id.slice(0, 8), url }, id);
    refreshHealth(context, parent.id);
    return id;
  };

  /** Wraps `change`, so that only the author or an admin can run it. */
  function restrictToAuthor(change: Mutation): Mutation {
    return (context, args) => {
      const row = requireRow(context, entity, args.id);
      context.requireAdmin(`change another user's ${kind} update`, String(row.userId));
      change(context, { ...args, id: row.id });
      refreshHealth(context, String(row[ownerColumn]));
      return row.id;
    };
  }

  return {
    [`${kind}UpdateCreate`]: create,
    [`${kind}UpdateUpdate`]: restrictToAuthor((context, { id, input }) =>
      updateRow(context, entity, id, { ...toPatch(context, entity, input), editedAt: context.timestamp }),
    ),
    [`${kind}UpdateArchive`]: restrictToAuthor((context, { id }) => archiveRow(context, entity, id)),
    [`${kind}UpdateUnarchive`]: restrictToAuthor((context, { id }) => {
      if (!requireRow(context, entity, id).archivedAt) throw createInputError("The update is not archived");
      return unarchiveRow(context, entity, id);
    }),
  };
}

const projectMutations = createMutations("project", Project, ProjectUpdate);

export const statusUpdateMutations: Record<string, Mutation> = {
  ...projectMutations,
  projectUpdateDelete: projectMutations.projectUpdateArchive as Mutation,
  ...createMutations("initiative", Initiative, InitiativeUpdate),
};

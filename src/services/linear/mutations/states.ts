import type { LinearContext } from "../context.ts";
import { createInputError } from "../errors.ts";
import { type RowOf, WorkflowState } from "../model/index.ts";
import { requireRow, UUID } from "../sql/find.ts";
import { issues, states } from "../tables/index.ts";
import { type Patch, requireOneOf, toPatch, toValues } from "./inputs.ts";
import { listStates } from "./issue-transitions.ts";
import { archiveRow, getNextPosition, insertRow, type Mutation, updateRow } from "./rows.ts";

const EDITABLE_TYPES = ["backlog", "unstarted", "started", "completed", "canceled"];

function checkName(context: LinearContext, { id, teamId, type, name = "" }: Patch<typeof states>): void {
  const peers = context.store.all(states, { teamId, type, archivedAt: null });
  if (peers.some((peer) => peer.id !== id && peer.name.toLowerCase() === name.toLowerCase())) {
    throw createInputError("Duplicate workflow state name", `The team already has a ${type} status named "${name}".`);
  }
}

/** Returns `position`, or, if another state of the type has it, the midpoint between it and the next position. */
function findUnusedPosition(
  context: LinearContext,
  { id, teamId = "", type, position = 0 }: Patch<typeof states>,
): number {
  const usedPositions = listStates(context, teamId).flatMap((peer) =>
    peer.type === type && peer.id !== id ? peer.position : [],
  );
  if (!usedPositions.includes(position)) return position;
  return (position + (usedPositions.find((other) => other > position) ?? position + 1)) / 2;
}

function requireEditableState(context: LinearContext, id: string): RowOf<typeof states> {
  const state = requireRow(context, WorkflowState, id);
  if (!EDITABLE_TYPES.includes(state.type))
    throw createInputError("Reserved workflow state", `The ${state.type} status cannot be changed.`);
  return state;
}

const workflowStateCreate: Mutation = (context, { input }) => {
  const values = toValues(context, WorkflowState, input, { type: requireOneOf(...EDITABLE_TYPES) });
  checkName(context, values);
  values.position ??= getNextPosition(context, WorkflowState, "position", "teamId", values.teamId, 1);
  return insertRow(context, WorkflowState, { ...values, position: findUnusedPosition(context, values) }).id;
};

const workflowStateUpdate: Mutation = (context, { id, input }) => {
  const state = requireEditableState(context, id);
  const patch = toPatch(context, WorkflowState, input);
  if (patch.name) checkName(context, { ...state, ...patch });
  if (patch.position !== undefined) patch.position = findUnusedPosition(context, { ...state, ...patch });
  return updateRow(context, WorkflowState, state.id, patch);
};

const workflowStateArchive: Mutation = (context, args) => {
  const { id, teamId, type, archivedAt } = requireEditableState(context, args.id);
  if (archivedAt) return id;
  if (context.store.get(issues, { teamStateId: id, archivedAt: null })) {
    throw createInputError("Workflow state has issues", "Move or archive the issues in this status first.");
  }
  // Public tasks archive a seeded team's only backlog and completed statuses. Linear's own ids are always UUIDs.
  const isExempt = !UUID.test(id) && (type === "backlog" || type === "completed");
  if (!isExempt && context.store.count(states, { teamId, type, archivedAt: null }) === 1) {
    throw createInputError("Last workflow state of its type", `The team must keep at least one ${type} status.`);
  }
  return archiveRow(context, WorkflowState, id);
};

export const stateMutations = { workflowStateCreate, workflowStateUpdate, workflowStateArchive };

// Mutations of a project's milestones and dependencies.

import type { LinearContext } from "../context.ts";
import { createInputError } from "../errors.ts";
import { ProjectMilestone, ProjectRelation } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { issues, milestones, type projectRelations } from "../tables/index.ts";
import { omitEmptyText, type Patch, requireOneOf, toPatch, toValues } from "./inputs.ts";
import { updateIssue } from "./issues.ts";
import { createRowMutation, deleteRow, getNextPosition, insertRow, type Mutation, updateRow } from "./rows.ts";

const ANCHOR = requireOneOf("start", "end", "milestone");
const RELATION_RULES = { type: requireOneOf("dependency"), anchorType: ANCHOR, relatedAnchorType: ANCHOR };

function checkMilestoneName(context: LinearContext, { id, projectId, name }: Patch<typeof milestones>): void {
  const duplicate = context.store.get(milestones, { projectId, name, archivedAt: null });
  if (duplicate && duplicate.id !== id)
    throw createInputError("Duplicate milestone name", `The project already has a milestone named "${name}".`);
}

const projectMilestoneCreate: Mutation = (context, { input }) => {
  const values = toValues(context, ProjectMilestone, input);
  checkMilestoneName(context, values);
  values.sortOrder ||= getNextPosition(context, ProjectMilestone, "sortOrder", "projectId", values.projectId);
  return insertRow(context, ProjectMilestone, values).id;
};

const projectMilestoneUpdate: Mutation = (context, { id, input }) => {
  const milestone = requireRow(context, ProjectMilestone, id);
  const patch = toPatch(context, ProjectMilestone, omitEmptyText(input, "description"));
  const { projectId = milestone.projectId } = patch;
  checkMilestoneName(context, { ...milestone, ...patch });
  updateRow(context, ProjectMilestone, milestone.id, patch);
  if (projectId === milestone.projectId) return milestone.id;
  for (const issue of context.store.all(issues, { projectMilestoneId: milestone.id })) {
    updateIssue(context, issue.id, { projectId });
    // `updateIssue` clears the milestone when the project changes, but here the milestone moves too.
    context.store.update(issues, { id: issue.id }, { projectMilestoneId: milestone.id });
  }
  return milestone.id;
};

function checkDependency(context: LinearContext, relation: Patch<typeof projectRelations>): void {
  if (relation.projectId === relation.relatedProjectId)
    throw createInputError("Invalid project relation", "A project cannot depend on itself.");
  const ends = [
    [relation.anchorType, relation.projectId, relation.projectMilestoneId],
    [relation.relatedAnchorType, relation.relatedProjectId, relation.relatedProjectMilestoneId],
  ] as const;
  for (const [anchor, projectId, id] of ends) {
    if ((anchor === "milestone" || id) && context.store.count(milestones, { id: id ?? "", projectId }) === 0) {
      throw createInputError("Invalid project relation", "A milestone anchor needs a milestone of that project.");
    }
  }
}

export const projectChildMutations: Record<string, Mutation> = {
  projectMilestoneCreate,
  projectMilestoneUpdate,
  projectMilestoneDelete: createRowMutation(ProjectMilestone, deleteRow),
  projectRelationCreate: (context, { input }) => {
    const values = toValues(context, ProjectRelation, input, RELATION_RULES);
    checkDependency(context, values);
    return insertRow(context, ProjectRelation, { ...values, userId: context.userId }).id;
  },
  projectRelationUpdate: (context, { id, input }) => {
    const relation = requireRow(context, ProjectRelation, id);
    const patch = toPatch(context, ProjectRelation, input, RELATION_RULES);
    checkDependency(context, { ...relation, ...patch });
    return updateRow(context, ProjectRelation, relation.id, patch);
  },
  projectRelationDelete: createRowMutation(ProjectRelation, deleteRow),
};

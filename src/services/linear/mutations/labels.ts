// Mutations of the labels of issues, projects and initiatives, which have the same rules.

import type { LinearContext } from "../context.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import {
  type Entity,
  Initiative,
  InitiativeLabel,
  type Input,
  Issue,
  IssueLabel,
  Project,
  ProjectLabel,
  type RowOf,
  Team,
} from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { initiativeLabelLinks, issueLabelLinks, type issueLabels, projectLabelLinks } from "../tables/index.ts";
import { type Patch, type Rule, requireMaxLength, requireText, resolveIds, toPatch, toValues } from "./inputs.ts";
import { type Args, archiveRow, insertRow, LinkTable, listHierarchyIds, type Mutation, updateRow } from "./rows.ts";

type Table = typeof issueLabels;
type Label = RowOf<Table>;

export interface LabelKind {
  entity: Entity<Table>;
  owner: Entity;
  /** Maps the id of an `owner` row to its label ids. */
  links: LinkTable;
  /** Maps a label id to the ids of its `owner` rows. */
  reverseLinks: LinkTable;
}

export const ISSUE_LABELS: LabelKind = {
  entity: IssueLabel,
  owner: Issue,
  links: new LinkTable(issueLabelLinks, "issue_id", "issue_label_id"),
  reverseLinks: new LinkTable(issueLabelLinks, "issue_label_id", "issue_id"),
};

export const PROJECT_LABELS: LabelKind = {
  // The cast is safe: each table of labels has every column that this module uses.
  entity: ProjectLabel as unknown as Entity<Table>,
  owner: Project,
  links: new LinkTable(projectLabelLinks, "project_id", "project_label_id"),
  reverseLinks: new LinkTable(projectLabelLinks, "project_label_id", "project_id"),
};

export const INITIATIVE_LABELS: LabelKind = {
  entity: InitiativeLabel as unknown as Entity<Table>,
  owner: Initiative,
  links: new LinkTable(initiativeLabelLinks, "initiative_id", "initiative_label_id"),
  reverseLinks: new LinkTable(initiativeLabelLinks, "initiative_label_id", "initiative_id"),
};

const RULES: Record<string, Rule> = {
  name: (value: string) =>
    requireText(80)(value as never) || (/\p{Emoji_Presentation}/u.test(value) && "must not contain emoji"),
  description: requireMaxLength(255),
};

/** Applies `labelIds`, `addedLabelIds` and `removedLabelIds` to `current`, and validates new labels for `teamIds`. */
export function resolveLabelIds(
  context: LinearContext,
  { entity }: LabelKind,
  current: string[],
  input: Input,
  teamIds: string[],
): string[] {
  if (input.labelIds != null && (input.addedLabelIds != null || input.removedLabelIds != null)) {
    throw createArgumentError("labelIds", "cannot be combined with addedLabelIds or removedLabelIds");
  }
  const [replaced, added, removed] = ["labelIds", "addedLabelIds", "removedLabelIds"].map((name) =>
    resolveIds(context, entity, name, input[name]),
  );
  const requested = new Set([...(input.labelIds == null ? current : (replaced ?? [])), ...(added ?? [])]);
  const chosen = [...requested].filter((id) => !removed?.includes(id));
  if (chosen.every((id) => current.includes(id))) return chosen;

  const labels = chosen.flatMap((id) => context.store.get(entity.table, { id, archivedAt: null }) ?? []);
  for (const label of labels) if (!current.includes(label.id)) checkApplicable(context, entity, label, labels, teamIds);
  return chosen;
}

/** A team can use the workspace's labels, its own, and those of its ancestors. */
export function isAvailable(context: LinearContext, label: Label, teamIds: string[]): boolean {
  const { teamId } = label;
  return (
    teamId === null || teamIds.some((id) => id === teamId || listHierarchyIds(context, Team, id, "up").includes(teamId))
  );
}

function checkApplicable(
  context: LinearContext,
  entity: Entity<Table>,
  label: Label,
  chosen: Label[],
  teamIds: string[],
): void {
  if (!isAvailable(context, label, teamIds)) {
    throw createInputError("LabelIds for incorrect team", `The label '${label.name}' belongs to another team.`);
  }
  if (label.isGroup)
    throw createInputError(
      "labelIds contain parent labels",
      `The label '${label.name}' is a group and cannot be applied.`,
    );
  if (label.retiredAt)
    throw createInputError(
      "labelIds contain retired labels",
      `The label '${label.name}' is retired and cannot be applied.`,
    );
  const conflictingLabel =
    label.parentId && chosen.find((other) => other !== label && other.parentId === label.parentId);
  if (conflictingLabel && context.store.get(entity.table, { id: label.parentId ?? "" })?.groupType !== "multiSelect") {
    throw createInputError(
      "labelIds not exclusive child labels",
      `The labels '${label.name}' and '${conflictingLabel.name}' are in the same group. Only one can be applied.`,
    );
  }
}

/** Names must be unique, ignoring case, among the workspace's labels and those of any one team. */
function checkName(context: LinearContext, entity: Entity<Table>, { id, name = "", teamId }: Patch<Table>): void {
  const others = context.store.query<Pick<Label, "name">>(
    `SELECT name FROM ${entity.from} WHERE archivedAt IS NULL AND id <> ?1 AND (?2 IS NULL OR teamId IS NULL OR teamId = ?2)`,
    id ?? "",
    teamId ?? null,
  );
  const duplicate = others.find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (duplicate) throw createInputError("Duplicate label name", `Label "${duplicate.name}" already exists.`);
}

function validateGroup(context: LinearContext, entity: Entity<Table>, label: Patch<Table>): Label | undefined {
  if (!label.parentId) return undefined;
  const group = requireRow(context, entity, label.parentId);
  if (!group.isGroup)
    throw createInputError("Parent label is not a group", `The label '${group.name}' is not a group.`);
  if (label.isGroup) throw createInputError("Nested label groups", "Label groups cannot be nested.");
  if (group.teamId !== (label.teamId ?? null))
    throw createInputError("Parent label in another team", "A label must be in the same team as its group.");
  if (group.retiredAt && !label.retiredAt)
    throw createInputError("Parent label is retired", `The group '${group.name}' is retired.`);
  return group;
}

/** Deletes the team labels that have the name of the workspace label `label`, and moves their links to it. */
function mergeTeamLabels(
  context: LinearContext,
  { entity, links, reverseLinks: uses, owner: labelled }: LabelKind,
  label: Label,
): void {
  if (label.teamId || label.isGroup) return;
  for (const other of context.store.all(entity.table, { isGroup: false, archivedAt: null })) {
    if (!other.teamId || other.name.toLowerCase() !== label.name.toLowerCase()) continue;
    for (const id of uses.list(context, other.id)) {
      links.remove(context, id, [other.id]);
      links.add(context, id, [label.id]);
      updateRow(context, labelled, id, { labelIds: links.list(context, id) });
    }
    archiveRow(context, entity, other.id);
  }
}

function createLabel(context: LinearContext, kind: LabelKind, { input, replaceTeamLabels }: Args): string {
  if (input.color === null) throw createArgumentError("color", "should not be null");
  const values = toValues(context, kind.entity, input, RULES);
  const group = validateGroup(context, kind.entity, values);
  const label = insertRow(context, kind.entity, { color: group?.color, ...values });
  if (replaceTeamLabels) mergeTeamLabels(context, kind, label);
  checkName(context, kind.entity, label);
  return label.id;
}

function updateLabel(
  context: LinearContext,
  kind: LabelKind,
  id: string,
  patch: Patch<Table>,
  replace = false,
): string {
  const { entity, reverseLinks: uses } = kind;
  const label = requireRow(context, entity, id);
  const next = { ...label, ...patch };
  const children = context.store.all(entity.table, { parentId: label.id, archivedAt: null });
  if (replace) mergeTeamLabels(context, kind, next);
  if (next.name !== label.name) checkName(context, entity, next);
  if (next.isGroup !== label.isGroup && (children.length > 0 || uses.list(context, label.id).length > 0)) {
    throw createInputError(
      "Label is in use",
      "Only an unused label without children can become a group, or stop being one.",
    );
  }
  validateGroup(context, entity, next);
  const retirement =
    patch.retiredAt === undefined
      ? undefined
      : { retiredAt: patch.retiredAt, retiredById: patch.retiredAt && context.userId };
  for (const child of children) {
    const color = child.color === label.color ? patch.color : undefined;
    if (color || retirement) updateRow(context, entity, child.id, { color, ...retirement });
  }
  return updateRow(context, entity, label.id, { ...patch, ...retirement });
}

function deleteLabel(context: LinearContext, { entity }: LabelKind, reference: string): string {
  const { id } = requireRow(context, entity, reference);
  for (const member of listHierarchyIds(context, entity, id, "down")) archiveRow(context, entity, member);
  return id;
}

export function createLabelMutations(prefix: string, kind: LabelKind): Record<string, Mutation> {
  return {
    [`${prefix}Create`]: (context, args) => createLabel(context, kind, args),
    [`${prefix}Update`]: (context, { id, input, replaceTeamLabels }) =>
      updateLabel(context, kind, id, toPatch(context, kind.entity, input, RULES), Boolean(replaceTeamLabels)),
    [`${prefix}Retire`]: (context, { id }) => updateLabel(context, kind, id, { retiredAt: context.timestamp }),
    [`${prefix}Restore`]: (context, { id }) => updateLabel(context, kind, id, { retiredAt: null }),
    [`${prefix}Delete`]: (context, { id }) => deleteLabel(context, kind, id),
  };
}

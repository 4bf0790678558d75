import type { Row } from "../../../protocol/diff.ts";
import type { LinearContext } from "../context.ts";
import { IssueHistory } from "../model/index.ts";
import type { issueHistories, issues } from "../tables/index.ts";
import type { Patch } from "./inputs.ts";
import { insertRow } from "./rows.ts";

type IssueRow = typeof issues.$inferSelect;

/** Maps an issue column to the suffix of its `from…` and `to…` columns in a history entry. */
const TRACKED_COLUMNS = Object.entries({
  title: "Title",
  priority: "Priority",
  estimate: "Estimate",
  dueDate: "DueDate",
  teamStateId: "StateId",
  assigneeId: "AssigneeId",
  delegateId: "DelegateId",
  teamId: "TeamId",
  parentId: "ParentId",
  projectId: "ProjectId",
  projectMilestoneId: "ProjectMilestoneId",
  cycleId: "CycleId",
}) as [keyof IssueRow, string][];

export function recordHistory(context: LinearContext, issueId: string, entry: Patch<typeof issueHistories>): void {
  insertRow(context, IssueHistory, { issueId, actorId: context.userId, ...entry });
}

/** Inserts one history entry for the tracked columns that differ between `before` and `after`, if any do. */
export function recordChanges(context: LinearContext, before: IssueRow, after: IssueRow): void {
  const entry: Row = {};
  for (const [column, name] of TRACKED_COLUMNS) {
    if (before[column] !== after[column])
      Object.assign(entry, { [`from${name}`]: before[column], [`to${name}`]: after[column] });
  }
  const added = after.labelIds.filter((id) => !before.labelIds.includes(id));
  const removed = before.labelIds.filter((id) => !after.labelIds.includes(id));
  if (added.length > 0) entry.addedLabelIds = added;
  if (removed.length > 0) entry.removedLabelIds = removed;
  if (before.description !== after.description) entry.updatedDescription = true;
  if (Object.keys(entry).length > 0) recordHistory(context, before.id, entry);
}

// Validation of issue inputs that depends on other columns or rows.

import type { LinearContext } from "../context.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import { IssueLabel } from "../model/index.ts";
import { users } from "../tables/index.ts";
import { resolveIds } from "./inputs.ts";
import type { IssuePatch, IssueRow } from "./issue-transitions.ts";

export function checkImportedCompletion(
  context: LinearContext,
  { createdAt, completedAt = "" }: IssuePatch,
  stateType: string,
): void {
  if (
    stateType === "completed" &&
    createdAt &&
    completedAt &&
    createdAt <= completedAt &&
    completedAt <= context.timestamp
  )
    return;
  throw createArgumentError("completedAt", "needs a completed status, and must lie between createdAt and now");
}

export function checkDelegate(context: LinearContext, id?: string | null): void {
  if (id && !context.store.get(users, { id })?.app)
    throw createInputError("Delegate is not an agent", "Only an agent can be a delegate. Use assigneeId for a person.");
}

export function checkRemovable(context: LinearContext, issue: IssueRow, labelIds: unknown): void {
  const absent = resolveIds(context, IssueLabel, "removedLabelIds", labelIds).find(
    (id) => !issue.labelIds.includes(id),
  );
  if (absent) throw createInputError("Label not on issue", `The label ${absent} is not on ${issue.identifier}.`);
}

/** `requested` is the mutation's input, and `next` is the issue after the mutation. */
export function checkSla(context: LinearContext, requested: IssuePatch, next: IssuePatch): void {
  if (!requested.slaBreachesAt && !requested.slaStartedAt) return;
  const { slaStartedAt, slaBreachesAt, completedAt, canceledAt } = next;
  if (!slaStartedAt || !slaBreachesAt) throw createArgumentError("slaStartedAt", "requires slaBreachesAt");
  if (slaStartedAt > context.timestamp) throw createArgumentError("slaStartedAt", "must not be in the future");
  if (slaBreachesAt <= slaStartedAt) throw createArgumentError("slaBreachesAt", "must be after the start of the SLA");
  if (requested.slaBreachesAt && (completedAt || canceledAt))
    throw createInputError("Issue is closed", "Only an open issue can be given an SLA.");
}

/** For an issue that leaves triage in a team that requires a priority for that. Declining it needs none. */
export function checkTriagePriority({ priority, canceledAt }: IssuePatch): void {
  if (!priority && !canceledAt)
    throw createInputError("Priority is required", "The team requires a priority before an issue leaves triage.");
}

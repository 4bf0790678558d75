// Labels and milestones.
import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createValidationError, requireFound } from "../errors.ts";
import { findLabel, getIssue, listIssueLabels, parseNumber, setLabels } from "../issues.ts";
import { bodyText, defineRepositoryOperation, direction, stateFilter, timeInput } from "../operation.ts";
import { pageQuery, selectPage, slicePage } from "../paging.ts";
import type { Json } from "../serializers/accounts.ts";
import { serializeLabel, serializeMilestone } from "../serializers/issues.ts";
import { type Issue, issueLabels, issues, labels, type Milestone, milestones } from "../tables/index.ts";
import { labelList, labelName, title } from "./issues.ts";

const labelFields = z.object({
  name: labelName,
  color: z.string().optional(),
  description: z.string().max(100).nullish(),
});
const labelAssignment = {
  role: "triage",
  status: 200,
  body: z.union([z.object({ labels: labelList }).transform((body) => body.labels), labelList]),
} as const;
const milestoneFields = z.object({
  title,
  state: z.enum(["open", "closed"]).optional(),
  description: bodyText.nullish(),
  due_on: timeInput.nullish(),
});

function checkLabel(scope: RepositoryContext, { name, color }: { name?: string; color?: string }, id?: string): void {
  if (color !== undefined && !/^[\da-f]{6}$/i.test(color)) throw createValidationError("Label", "color", "invalid");
  if (name && (findLabel(scope, name)?.id ?? id) !== id) throw createValidationError("Label", "name", "already_exists");
}

const listLabelNames = (scope: RepositoryContext, issue: Issue): string[] =>
  listIssueLabels(scope, issue).map(({ name }) => name);

function replaceLabels(scope: RepositoryContext, issue: Issue, names: string[]): Json[] {
  setLabels(scope, issue, names);
  return listIssueLabels(scope, issue).map((label) => serializeLabel(scope, label));
}

const getMilestone = ({ store, key }: RepositoryContext, number: string): Milestone =>
  requireFound(store.get(milestones, { ...key, number: parseNumber(number) }));

function editMilestone(
  scope: RepositoryContext,
  milestone: Milestone,
  fields: Partial<z.output<typeof milestoneFields>>,
): Json {
  const { context, store, key } = scope;
  const isClosed = (fields.state ?? milestone.state) === "closed";
  context.update(milestones, milestone, {
    ...fields,
    closed_at: isClosed ? (milestone.closed_at ?? context.timestamp) : null,
  });
  if (store.count(milestones, { ...key, title: milestone.title }) > 1)
    throw createValidationError("Milestone", "title", "already_exists");
  return serializeMilestone(scope, milestone);
}

const COMPLETENESS = "(SELECT avg(state = 'closed') FROM github_github_issues WHERE milestone_id = t.id)";

export const labelOperations = [
  defineRepositoryOperation(
    "issues.listLabelsForRepo",
    "GET /labels",
    "Lists a repository's labels.",
    { query: pageQuery },
    (scope, { query }) =>
      selectPage(scope.context, query, labels, [["repository_id = ?", scope.repository.id]], "name COLLATE NOCASE").map(
        (label) => serializeLabel(scope, label),
      ),
  ),
  defineRepositoryOperation(
    "issues.createLabel",
    "POST /labels",
    "Creates a label.",
    { role: "write", body: labelFields },
    (scope, { body }) => {
      checkLabel(scope, body);
      return serializeLabel(scope, scope.context.insert(labels, { ...scope.key, ...body }));
    },
  ),
  defineRepositoryOperation("issues.getLabel", "GET /labels/:name{.+}", "Gets a label.", {}, (scope, { params }) =>
    serializeLabel(scope, requireFound(findLabel(scope, params.name))),
  ),
  defineRepositoryOperation(
    "issues.updateLabel",
    "PATCH /labels/:name{.+}",
    "Edits a label.",
    { role: "write", body: labelFields.extend({ new_name: labelName }).partial() },
    (scope, { params, body: { new_name, ...body } }) => {
      const label = requireFound(findLabel(scope, params.name));
      const fields = { ...body, name: new_name ?? body.name };
      checkLabel(scope, fields, label.id);
      return serializeLabel(scope, scope.context.update(labels, label, fields));
    },
  ),
  defineRepositoryOperation(
    "issues.deleteLabel",
    "DELETE /labels/:name{.+}",
    "Deletes a label.",
    { role: "write" },
    (scope, { params }) => {
      const { id } = requireFound(findLabel(scope, params.name));
      scope.store.delete(issueLabels, { label_id: id });
      scope.store.delete(labels, { id });
    },
  ),
  defineRepositoryOperation(
    "issues.listLabelsOnIssue",
    "GET /issues/:number/labels",
    "Lists an issue's labels.",
    { query: pageQuery },
    (scope, { params, query }) =>
      slicePage(scope.context, query, listIssueLabels(scope, getIssue(scope, params.number))).map((label) =>
        serializeLabel(scope, label),
      ),
  ),
  defineRepositoryOperation(
    "issues.addLabels",
    "POST /issues/:number/labels",
    "Adds labels to an issue, creating unknown ones.",
    labelAssignment,
    (scope, { params, body }) => {
      const issue = getIssue(scope, params.number);
      return replaceLabels(scope, issue, [...listLabelNames(scope, issue), ...body]);
    },
  ),
  defineRepositoryOperation(
    "issues.setLabels",
    "PUT /issues/:number/labels",
    "Replaces an issue's labels.",
    labelAssignment,
    (scope, { params, body }) => replaceLabels(scope, getIssue(scope, params.number), body),
  ),
  defineRepositoryOperation(
    "issues.removeAllLabels",
    "DELETE /issues/:number/labels",
    "Removes all labels from an issue.",
    { role: "triage" },
    (scope, { params }) => setLabels(scope, getIssue(scope, params.number), []),
  ),
  defineRepositoryOperation(
    "issues.removeLabel",
    "DELETE /issues/:number/labels/:name{.+}",
    "Removes a label from an issue.",
    { role: "triage" },
    (scope, { params }) => {
      const issue = getIssue(scope, params.number);
      const names = listLabelNames(scope, issue);
      const removed = requireFound(
        names.find((name) => name.toLowerCase() === params.name.toLowerCase()),
        "Label does not exist",
      );
      return replaceLabels(
        scope,
        issue,
        names.filter((name) => name !== removed),
      );
    },
  ),
  defineRepositoryOperation(
    "issues.listMilestones",
    "GET /milestones",
    "Lists a repository's milestones.",
    {
      query: {
        ...pageQuery,
        state: stateFilter,
        sort: z.enum(["due_on", "completeness"]).default("due_on"),
        direction: direction.default("asc"),
      },
    },
    (scope, { query }) =>
      selectPage(
        scope.context,
        query,
        milestones,
        [["repository_id = ?", scope.repository.id], query.state !== "all" && ["state = ?", query.state]],
        `${query.sort === "due_on" ? "due_on" : COMPLETENESS} ${query.direction}, number`,
      ).map((row) => serializeMilestone(scope, row)),
  ),
  defineRepositoryOperation(
    "issues.createMilestone",
    "POST /milestones",
    "Creates a milestone.",
    { role: "write", body: milestoneFields },
    (scope, { body }) =>
      editMilestone(
        scope,
        scope.context.insert(milestones, {
          ...scope.key,
          ...body,
          number: scope.allocateNumber(milestones),
          user_id: scope.context.userId,
        }),
        body,
      ),
  ),
  defineRepositoryOperation(
    "issues.getMilestone",
    "GET /milestones/:number",
    "Gets a milestone.",
    {},
    (scope, { params }) => serializeMilestone(scope, getMilestone(scope, params.number)),
  ),
  defineRepositoryOperation(
    "issues.updateMilestone",
    "PATCH /milestones/:number",
    "Edits a milestone.",
    { role: "write", body: milestoneFields.partial() },
    (scope, { params, body }) => editMilestone(scope, getMilestone(scope, params.number), body),
  ),
  defineRepositoryOperation(
    "issues.deleteMilestone",
    "DELETE /milestones/:number",
    "Deletes a milestone.",
    { role: "write" },
    (scope, { params }) => {
      const { id } = getMilestone(scope, params.number);
      scope.store.update(issues, { milestone_id: id }, { milestone_id: null });
      scope.store.delete(milestones, { id });
    },
  ),
].flat();

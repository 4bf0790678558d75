import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { canSee, requireAbility } from "../access.ts";
import {
  type BoxContext,
  defineOperation,
  findUserByLogin,
  generateId,
  JSON_LIST,
  loadRowsByIds,
  NO_CONTENT,
  requireRow,
  requireUser,
  updateRow,
} from "../context.ts";
import { createInvalidError, createMissingError, createNotFoundError } from "../errors.ts";
import { recordEvent } from "../event-stream.ts";
import { fieldsQuery, id, instant, message } from "../inputs.ts";
import { requireItem } from "../items.ts";
import { columnFields, defaultedFields, type Field, Resource, timeFields, userField } from "../serializers/fields.ts";
import { fileResource } from "../serializers/items.ts";
import {
  type Assignment,
  assignments,
  COMPLETION_RULES,
  RESOLUTIONS,
  TASK_ACTIONS,
  type Task,
  tasks,
} from "../tables/activity.ts";
import { files } from "../tables/items.ts";
import type { User } from "../tables/people.ts";

const item: Field<Task | Assignment> = (context, rows) => {
  const ids = rows.map((row) => row.item_id);
  const minis = fileResource.mini(context, [...loadRowsByIds(context, files, ids).values()]);
  const byId = new Map(minis.map((file) => [file.id, file]));
  return (row) => byId.get(row.item_id);
};

export const assignmentResource = new Resource<Assignment>({
  mini: columnFields("type", "id"),
  standard: {
    item,
    assigned_to: userField("assigned_to_id"),
    assigned_by: userField("assigned_by_id"),
    ...defaultedFields({ message: "" }),
    ...columnFields("resolution_state"),
    ...timeFields("assigned_at", "completed_at", "reminded_at"),
  },
});

function listAssignments(context: BoxContext, taskIds: string[]): Assignment[] {
  return context.store.select(
    assignments,
    `WHERE task_id IN ${JSON_LIST} ORDER BY assigned_at, id`,
    JSON.stringify(taskIds),
  );
}

const assignmentCollection: Field<Task> = (context, rows) => {
  const all = listAssignments(
    context,
    rows.map((task) => task.id),
  );
  const byTask = Map.groupBy(assignmentResource.standard(context, all), (_, index) => all[index]?.task_id);
  return (task) => toCollection(byTask.get(task.id) ?? []);
};

export const taskResource = new Resource<Task>({
  mini: columnFields("type", "id"),
  standard: {
    item,
    ...columnFields("action", "is_completed", "completion_rule"),
    ...defaultedFields({ message: "" }),
    ...timeFields("due_at", "created_at"),
    created_by: userField("created_by_id"),
    task_assignment_collection: assignmentCollection,
  },
});

function toCollection(entries: unknown[]): { total_count: number; entries: unknown[] } {
  return { total_count: entries.length, entries };
}

const details = z.object({
  message: message.optional(),
  action: z.enum(TASK_ACTIONS).optional().describe("`review` is approved or rejected; `complete` is just done"),
  due_at: instant.nullish(),
  completion_rule: z.enum(COMPLETION_RULES).optional(),
});

/** To change a task, the user must be its author or able to edit the file. */
function requireTask(context: BoxContext, taskId: string, purpose: "read" | "change"): Task {
  const task = requireRow(context, tasks, "task", taskId);
  const file = requireItem(context, "file", task.item_id, "preview");
  if (purpose === "change" && task.created_by_id !== context.user.id) requireAbility(context, "edit", file);
  return task;
}

/** An assignee may also resolve an assignment, but not remove it. */
function requireAssignment(
  context: BoxContext,
  assignmentId: string,
  purpose: "read" | "resolve" | "change",
): [Assignment, Task] {
  const assignment = requireRow(context, assignments, "task_assignment", assignmentId);
  const isOwn = purpose === "resolve" && assignment.assigned_to_id === context.user.id;
  return [assignment, requireTask(context, assignment.task_id, purpose === "read" || isOwn ? "read" : "change")];
}

function requireAssignee(context: BoxContext, { id, login }: { id?: string; login?: string }): User {
  if (id !== undefined) return requireUser(context, id);
  if (login === undefined) throw createMissingError("assign_to.id");
  const user = findUserByLogin(context.store, login);
  if (!user) throw createNotFoundError("user", login);
  return user;
}

/** Recomputes `is_completed` after a change to the task's assignments or completion rule. */
function updateCompletion(context: BoxContext, task: Task): Task {
  const resolved = listAssignments(context, [task.id]).map(
    (assignment) => assignment.resolution_state !== "incomplete",
  );
  const is_completed =
    resolved.includes(true) && (task.completion_rule === "any_assignee" || !resolved.includes(false));
  return is_completed === task.is_completed ? task : updateRow(context, tasks, task, { is_completed });
}

export const taskOperations = [
  defineOperation({
    name: "tasks.list",
    description: "List the tasks on a file",
    method: "GET",
    path: "/files/:file_id/tasks",
    query: fieldsQuery,
    run(context, { params }) {
      const file = requireItem(context, "file", params.file_id, "preview");
      const rows = context.store.select(tasks, "WHERE item_id = ? ORDER BY created_at, id", file.id);
      return createJsonResponse(toCollection(taskResource.serializeAsRequested(context, rows)));
    },
  }),
  defineOperation({
    name: "tasks.create",
    description: "Create a task on a file. It has no assignee until task_assignments.create gives it one",
    method: "POST",
    path: "/tasks",
    query: fieldsQuery,
    body: details.extend({ item: z.object({ type: z.literal("file").optional(), id }) }),
    run(context, { body: { item, ...values } }) {
      const task = context.store.insert(tasks, {
        ...values,
        item_id: requireItem(context, "file", item.id, "comment").id,
        id: generateId(context, tasks, 11),
        created_by_id: context.user.id,
        created_at: context.timestamp,
      });
      recordEvent(context, "add_task", { type: "file", id: task.item_id }, task);
      return taskResource.createResponse(context, task, 201);
    },
  }),
  defineOperation({
    name: "tasks.get",
    description: "Get a task",
    method: "GET",
    path: "/tasks/:task_id",
    query: fieldsQuery,
    run: (context, { params }) => taskResource.createResponse(context, requireTask(context, params.task_id, "read")),
  }),
  defineOperation({
    name: "tasks.update",
    description: "Change a task. To complete it, resolve its assignments",
    method: "PUT",
    path: "/tasks/:task_id",
    query: fieldsQuery,
    body: details,
    run(context, { params, body }) {
      const before = requireTask(context, params.task_id, "change");
      const task = updateRow(context, tasks, before, body);
      return taskResource.createResponse(
        context,
        task.completion_rule === before.completion_rule ? task : updateCompletion(context, task),
      );
    },
  }),
  defineOperation({
    name: "tasks.delete",
    description: "Delete a task and its assignments",
    method: "DELETE",
    path: "/tasks/:task_id",
    run(context, { params }) {
      const { id } = requireTask(context, params.task_id, "change");
      context.store.delete(assignments, { task_id: id });
      context.store.delete(tasks, { id });
      return NO_CONTENT;
    },
  }),
  defineOperation({
    name: "task_assignments.list",
    description: "List a task's assignments",
    method: "GET",
    path: "/tasks/:task_id/assignments",
    query: fieldsQuery,
    run(context, { params }) {
      const rows = listAssignments(context, [requireTask(context, params.task_id, "read").id]);
      return createJsonResponse(toCollection(assignmentResource.serializeAsRequested(context, rows)));
    },
  }),
  defineOperation({
    name: "task_assignments.create",
    description: "Assign a task to a user, by id or by login",
    method: "POST",
    path: "/task_assignments",
    query: fieldsQuery,
    body: z.object({
      task: z.object({ type: z.literal("task").optional(), id }),
      assign_to: z.object({ id: id.optional(), login: z.string().optional() }),
    }),
    run(context, { body }) {
      const task = requireTask(context, body.task.id, "change");
      const assignee = requireAssignee(context, body.assign_to);
      if (!canSee({ ...context, user: assignee }, requireItem(context, "file", task.item_id))) {
        throw new ServiceError(403, "task_assignee_not_allowed", "The assignee is not a collaborator on the file");
      }
      const pair = { task_id: task.id, assigned_to_id: assignee.id };
      if (context.store.get(assignments, pair))
        throw new ServiceError(409, "conflict", "The user already has this task");
      const assignment = context.store.insert(assignments, {
        ...pair,
        id: generateId(context, assignments, 11),
        item_id: task.item_id,
        assigned_by_id: context.user.id,
        assigned_at: context.timestamp,
      });
      updateCompletion(context, task);
      recordEvent(context, "assign_task", { type: "file", id: task.item_id }, assignment);
      return assignmentResource.createResponse(context, assignment, 201);
    },
  }),
  defineOperation({
    name: "task_assignments.get",
    description: "Get a task assignment",
    method: "GET",
    path: "/task_assignments/:task_assignment_id",
    query: fieldsQuery,
    run: (context, { params }) =>
      assignmentResource.createResponse(context, requireAssignment(context, params.task_assignment_id, "read")[0]),
  }),
  defineOperation({
    name: "task_assignments.update",
    description: "Resolve a task assignment: approve or reject a review, or complete a general task",
    method: "PUT",
    path: "/task_assignments/:task_assignment_id",
    query: fieldsQuery,
    body: z.object({ message: message.optional(), resolution_state: z.enum(RESOLUTIONS).optional() }),
    run(context, { params, body }) {
      const [before, task] = requireAssignment(context, params.task_assignment_id, "resolve");
      const { resolution_state: state } = body;
      if (task.action === "complete" && (state === "approved" || state === "rejected")) {
        throw createInvalidError(
          "resolution_state",
          "A task whose action is 'complete' is either 'completed' or 'incomplete'",
        );
      }
      const completed_at = state && (state === "incomplete" ? null : context.timestamp);
      const assignment = updateRow(context, assignments, before, { ...body, completed_at });
      updateCompletion(context, task);
      recordEvent(context, "update_assignment", { type: "file", id: task.item_id }, assignment);
      return assignmentResource.createResponse(context, assignment);
    },
  }),
  defineOperation({
    name: "task_assignments.delete",
    description: "Take a task away from its assignee",
    method: "DELETE",
    path: "/task_assignments/:task_assignment_id",
    run(context, { params }) {
      const [{ id }, task] = requireAssignment(context, params.task_assignment_id, "change");
      context.store.delete(assignments, { id });
      updateCompletion(context, task);
      return NO_CONTENT;
    },
  }),
];

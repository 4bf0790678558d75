import { describe, expect, it } from "vitest";
import {
  ELENA,
  expectError,
  getNames,
  JONAS,
  KESTREL,
  LAUNCH,
  listSideEffects,
  MAYA,
  openBox,
  PLAN,
  PRESS,
  PRIYA,
  withFields,
} from "./support.ts";

describe("comments", () => {
  it("are posted, answered, edited and deleted without changing the file's row", async () => {
    const { env, client, as } = await openBox();
    const item = { type: "comment", id: "7002" };
    const reply = await as(PRIYA).comments.createComment({ item, message: "", taggedMessage: "@[1002:Jonas] 129" });
    expect(reply).toMatchObject({ message: "@Jonas 129", isReplyComment: true, createdBy: { id: PRIYA } });
    await expectError(as(JONAS).comments.deleteCommentById(reply.id), 403);
    await client.comments.updateCommentById(reply.id, { requestBody: { message: "129 EUR" } });
    await client.comments.deleteCommentById("7001");

    const { entries } = await client.comments.getFileComments(PLAN);
    expect(entries.map((comment) => comment.message)).toEqual(["Which price goes on the box?", "129 EUR"]);
    expect((await client.files.getFileById(PLAN, withFields("comment_count"))).commentCount).toBe(2);
    await expectError(as(ELENA).comments.getCommentById(reply.id), 404);
    await expectError(client.comments.createComment({ item, message: " " }), 400);
    expect((await env.diff()).updates).toEqual([]);
  });
});

describe("tasks", () => {
  const resolve = (client, id, resolutionState) =>
    client.taskAssignments.updateTaskAssignmentById(id, { requestBody: { resolutionState } });

  it("are complete when their rule is met", async () => {
    const { env, client, as } = await openBox();
    const isCompleted = async () => (await client.tasks.getTaskById("8001")).isCompleted;
    const setRule = (completionRule) => client.tasks.updateTaskById("8001", { requestBody: { completionRule } });
    await resolve(client, "8101", "approved");
    expect(await isCompleted()).toBe(false);
    expect((await setRule("any_assignee")).isCompleted).toBe(true);
    expect((await setRule("all_assignees")).isCompleted).toBe(false);
    expect((await resolve(as(PRIYA), "8102", "rejected")).completedAt).toBeDefined();
    expect(await isCompleted()).toBe(true);
    await resolve(client, "8102", "incomplete");
    expect(await isCompleted()).toBe(false);
    await expectError(resolve(client, "8103", "approved"), 400);
    expect(await listSideEffects(env)).toEqual(["box_task_assignments updates"]);
  });

  it("are assigned once to each user who can see the file, and deleted with their assignments", async () => {
    const { client } = await openBox();
    const dueAt = { value: new Date("2026-03-31T12:00:00Z") };
    const task = await client.tasks.createTask({ item: { type: "file", id: KESTREL }, message: "Decide", dueAt });
    expect(task).toMatchObject({ dueAt, item: { id: KESTREL }, createdBy: { id: MAYA } });
    const assign = (assignTo) =>
      client.taskAssignments.createTaskAssignment({ task: { type: "task", id: task.id }, assignTo });
    const { id } = await assign({ login: "ELENA@example.com" });
    await expectError(assign({ id: ELENA }), 409);
    await expectError(assign({ id: JONAS }), 403, "task_assignee_not_allowed");
    await client.taskAssignments.deleteTaskAssignmentById((await assign({ id: MAYA })).id);
    expect((await client.taskAssignments.getTaskAssignments(task.id)).entries).toMatchObject([{ id }]);
    const [listedTask] = (await client.tasks.getFileTasks(KESTREL)).entries;
    expect(listedTask.taskAssignmentCollection.entries).toMatchObject([{ assignedTo: { id: ELENA } }]);
    await client.tasks.deleteTaskById(task.id);
    await expectError(client.taskAssignments.getTaskAssignmentById(id), 404);
  });
});

describe("hubs", () => {
  it("report a status for each item that is added or removed", async () => {
    const { client } = await openBox();
    const hub = await client.hubs.createHubV2025R0({ title: "Lantern" });
    const manageItems = async (...steps) => {
      const operations = steps.map(([action, type, id]) => ({ action, item: { type, id } }));
      return (await client.hubItems.manageHubItemsV2025R0(hub.id, { operations })).operations.map(
        (step) => step.status,
      );
    };
    const listHubItems = async (hubId) => getNames(await client.hubItems.getHubItemsV2025R0({ hubId }));
    const added = await manageItems(
      ["add", "file", PRESS],
      ["add", "file", "404"],
      ["add", "folder", LAUNCH],
      ["add", "file", PLAN],
    );
    expect(added).toEqual([200, 404, 200, 200]);
    expect(await manageItems(["add", "file", PLAN], ["remove", "folder", LAUNCH], ["remove", "file", KESTREL])).toEqual(
      [200, 200, 404],
    );
    await client.files.updateFileById(PLAN, { requestBody: { name: "Plan.md" } });
    expect(await listHubItems(hub.id)).toEqual(["Press release.md", "Plan.md"]);

    await client.files.deleteFileById(PRESS);
    const copy = await client.hubs.copyHubV2025R0(hub.id, { includeItems: true, title: "Archive" });
    await client.hubs.deleteHubByIdV2025R0(hub.id);
    expect(await listHubItems(copy.id)).toEqual(["Plan.md"]);
    await expectError(client.hubs.getHubByIdV2025R0(hub.id), 404);
  });

  it("are searched, sorted and paged, and edited only by their creators and admins", async () => {
    const { client, as, call } = await openBox();
    const own = await as(JONAS).hubs.createHubV2025R0({ title: "firmware" });
    const listHubTitles = async (query, user = client) =>
      (await user.hubs.getHubsV2025R0(query)).entries.map((hub) => hub.title);
    expect(await listHubTitles({ sort: "name" })).toEqual(["firmware", "Handbook"]);
    expect(await listHubTitles({ query: "COLLEAGUE" })).toEqual(["Handbook"]);
    expect(await listHubTitles({ scope: "view_only" }, as(JONAS))).toEqual(["Handbook"]);
    const { nextMarker } = await client.hubs.getEnterpriseHubsV2025R0({ limit: 1 });
    expect(await listHubTitles({ marker: nextMarker })).toEqual(["firmware"]);
    await expectError(as(JONAS).hubs.updateHubByIdV2025R0("9001", { title: "Mine" }), 403);
    expect((await client.hubs.updateHubByIdV2025R0(own.id, { isAiEnabled: false })).isAiEnabled).toBe(false);
    expect((await call("GET", "/hubs", undefined, { "box-version": "2024.0" })).status).toBe(400);
  });
});

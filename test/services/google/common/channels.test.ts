import { expect, test } from "vitest";
import { client, deliverPendingEvents, openEnv, startReceiver, waitUntil } from "../../../support/events.ts";
import { buildOneHourTimes, EVENTS } from "../calendar/support.ts";
import { createClient } from "../drive/support.ts";

const createChannel = (id) => ({ id, type: "web_hook", address: "https://hooks.example/google", token: "t=1" });
const post = (path, json, extra) => ({ method: "POST", path, json, ...extra });
const listNotifications = async (env) =>
  (await env.listEvents()).events.map(({ headers, type }) =>
    [headers["x-goog-channel-id"], type, headers["x-goog-changed"]].filter(Boolean).join(" "),
  );

test("a Calendar channel is notified of its own resource until it is stopped or expires", async () => {
  const env = await openEnv("calendar", "calendar_base", { clock: "2027-01-01T00:00:00Z" });
  const insertEvent = post(EVENTS, { summary: "Lunch", ...buildOneHourTimes("2027-02-01T12:00") });
  await env.play([
    post(`${EVENTS}/watch`, createChannel("all"), { save: { resourceId: "resourceId" } }),
    post(`${EVENTS}/watch`, createChannel("focus"), { query: { eventTypes: "focusTime" } }),
    post("/users/me/calendarList/watch", { ...createChannel("list"), params: { ttl: "60" } }),
    post("/calendars/primary/acl/watch", createChannel("acl")),
    insertEvent,
    post("/calendars", { summary: "Other" }),
    post("/calendars/primary/acl", { role: "reader", scope: { type: "user", value: "a@example.com" } }),
    post("/channels/stop", { id: "all", resourceId: "{{resourceId}}" }),
    insertEvent,
  ]);
  await client.advanceClock(env.environmentId, { seconds: 60 });
  await env.play([post("/calendars", { summary: "Late" })]);
  expect((await listNotifications(env)).join()).toBe(
    "all sync,focus sync,list sync,acl sync,all exists,list exists,acl exists",
  );
  const requests = await deliverPendingEvents(env);
  expect(requests[0]).toMatchObject({
    body: "",
    headers: { "x-goog-message-number": "1", "x-goog-channel-token": "t=1" },
  });
  expect(Number(requests[4].headers["x-goog-message-number"])).toBeGreaterThan(1);
});

test("Drive's channels report a file's changes and the change list, and only a server error is retried", async () => {
  const env = await openEnv("drive", "drive_base");
  const drive = createClient(env.environmentUrl);
  const { id: fileId } = await drive("files.create", { requestBody: { name: "Plan" } });
  const { startPageToken: pageToken } = await drive("changes.getStartPageToken");
  const { id, resourceId } = await drive("changes.watch", { pageToken, requestBody: createChannel("changes") });
  await drive("files.watch", { fileId, requestBody: createChannel("file") });
  await drive("files.update", { fileId, requestBody: { name: "Plan B" } });
  await drive("channels.stop", { requestBody: { id, resourceId } });
  await drive("files.update", { fileId, media: { body: "New text" } });
  await drive("permissions.create", { fileId, requestBody: { type: "anyone", role: "reader" } });
  await drive("files.update", { fileId, requestBody: { trashed: true } });
  await drive("files.delete", { fileId });
  await drive("files.create", { requestBody: { name: "Other" } });
  const expected = ["changes sync", "file sync", "changes change", "file update properties", "file update content"];
  expect(await listNotifications(env)).toEqual([...expected, "file update permissions", "file trash", "file remove"]);

  const { url, requests } = await startReceiver((_, index) => ({ status: [503, 404][index] }));
  await using _listener = await env.listen({ forwardTo: url, maxRetryDelayMs: 0 });
  await waitUntil(() => expect(requests).toHaveLength(9));
  expect(requests.slice(0, 3).map(({ headers }) => headers["x-goog-channel-id"])).toEqual([
    "changes",
    "changes",
    "file",
  ]);
});

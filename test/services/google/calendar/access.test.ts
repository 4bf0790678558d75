import { expect, test } from "vitest";
import { buildOneHourTimes, DIEGO, EVENTS, getIds, LAUNCH, MAYA, NOOR, openCalendar, toEmail } from "./support.ts";

const ACL = `/calendars/${LAUNCH}/acl`;
const LIST = "/users/me/calendarList";
const TESS = toEmail("tess.moreau");

test("a reader sees only the times of a private event, and cannot search for it", async () => {
  const api = await openCalendar();
  const path = `/calendars/${DIEGO}/events`;
  const event = await api.get(`${path}/diegodoctor`);
  expect(event).toMatchObject({ visibility: "private", start: { dateTime: "2025-10-15T12:00:00+02:00" } });
  expect(JSON.stringify({ ...event, id: "", iCalUID: "" })).not.toMatch(/Doctor|creator/);
  expect((await api.get(path, { q: "doctor" })).items).toEqual([]);
});

test("a free/busy reader sees no details", async () => {
  const api = await openCalendar();
  const path = `/calendars/${MAYA}/events`;
  const { items, accessRole } = await api.get(path);
  expect([accessRole, items.length > 3]).toEqual(["freeBusyReader", true]);
  expect(items.filter((event) => event.summary || event.attendees)).toEqual([]);
  expect((await api.get(path, { q: "investor" })).items).toEqual([]);
});

test("a search does not reveal a hidden guest list", async () => {
  const api = await openCalendar();
  const attendees = [{ email: DIEGO }, { email: "mystery@guest.example" }];
  const { id } = await api.post(EVENTS, {
    ...buildOneHourTimes("2025-10-20T10:00"),
    attendees,
    guestsCanSeeOtherGuests: false,
  });
  expect(getIds(await api.get(EVENTS, { q: "mystery" }))).toEqual([id]);
  expect(getIds(await api.get(`/calendars/${DIEGO}/events`, { q: "mystery" }))).toEqual([]);
  expect(getIds(await api.get(`/calendars/${DIEGO}/events`, { q: DIEGO }))).toContain(id);
});

test("an ACL change updates the list entries of subscribers", async () => {
  const noor = await openCalendar();
  await noor.patch(`${ACL}/user:${TESS}`, { role: "writer" });
  await noor.delete(`${ACL}/user:${DIEGO}`);
  const tess = await noor.actAs(TESS);
  expect(await tess.get(`${LIST}/${LAUNCH}`)).toMatchObject({ accessRole: "writer" });
  await tess.post(`/calendars/${LAUNCH}/events`, buildOneHourTimes("2025-10-20T10:00"));
  const diego = await noor.actAs(DIEGO);
  expect(getIds(await diego.get(LIST))).toEqual([DIEGO]);
  expect(await diego.getOutcome("GET", `/calendars/${LAUNCH}/events`)).toBe("404 notFound");
});

test("a writer without private access can neither read nor change a private event", async () => {
  const noor = await openCalendar();
  await noor.post("/calendars/primary/acl", {
    role: "writerWithoutPrivateAccess",
    scope: { type: "user", value: TESS },
  });
  const tess = await noor.actAs(TESS);
  const path = `/calendars/${NOOR}/events`;
  expect(await tess.get(`${path}/haircut`)).not.toHaveProperty("summary");
  expect(await tess.getOutcome("DELETE", `${path}/haircut`)).toBe("403 requiredAccessLevel");
  expect(await tess.getOutcome("DELETE", `${path}/metrics`)).toBe("204 ok");
});

test("owners cannot reduce their own role or that of the calendar's owner", async () => {
  const noor = await openCalendar();
  expect(await noor.getOutcome("DELETE", `${ACL}/user:${NOOR}`)).toBe("403 cannotChangeOwnAcl");
  await noor.post(ACL, { role: "owner", scope: { type: "user", value: DIEGO } });
  const diego = await noor.actAs(DIEGO);
  expect(await diego.getOutcome("PATCH", `${ACL}/user:${NOOR}`, { json: { role: "reader" } })).toBe(
    "403 cannotChangeOwnerAcl",
  );
});

test("a list entry that is read and then PUT changes only what differs", async () => {
  const diego = await openCalendar("calendar_starter", { impersonateEmail: DIEGO });
  await diego.put(`${LIST}/${LAUNCH}`, { ...(await diego.get(`${LIST}/${LAUNCH}`)), hidden: true });
  const [{ before, after }] = (await diego.diff()).updates;
  expect(Object.keys(after).filter((column) => after[column] !== before[column])).toEqual([
    "etag",
    "hidden",
    "updated_at",
  ]);
  expect(getIds(await diego.get(LIST))).toEqual([DIEGO]);
});

test("a user's primary calendar is in their list even where the seed has no entry", async () => {
  const maya = await openCalendar("calendar_starter", { impersonateEmail: MAYA });
  expect((await maya.get(LIST)).items).toMatchObject([{ id: MAYA, primary: true, accessRole: "owner" }]);
  await maya.patch(`${LIST}/primary`, { defaultReminders: [{ method: "email", minutes: 5 }] });
  expect((await maya.get(EVENTS)).defaultReminders).toEqual([{ method: "email", minutes: 5 }]);
  expect(await maya.getOutcome("DELETE", `${LIST}/primary`)).toBe("403 cannotUnsubscribeFromPrimaryCalendar");
});

test("the list can be filtered by role and organization, and reports a deleted calendar", async () => {
  const api = await openCalendar();
  const { items, syncToken } = await api.readAll(LIST);
  expect((await api.get(LIST, { showOwnOrganizationOnly: true })).items).toEqual(items);
  expect((await api.get(LIST, { minAccessRole: "owner" })).items).toEqual(
    items.filter((item) => item.accessRole === "owner"),
  );
  await api.delete(`/calendars/${LAUNCH}`);
  expect((await api.get(LIST, { syncToken })).items).toMatchObject([{ id: LAUNCH, deleted: true }]);
});

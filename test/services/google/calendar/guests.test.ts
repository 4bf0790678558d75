import { expect, test } from "vitest";
import { buildOneHourTimes, DIEGO, EVENTS, getIds, LAUNCH, MAYA, NOOR, openCalendar, toEmail } from "./support.ts";

const DIEGO_EVENTS = `/calendars/${DIEGO}/events`;
const REVIEW = `${EVENTS}/designreview`;

async function getBusyPeriods(api, id, timeMin, timeMax) {
  return (await api.post("/freeBusy", { timeMin, timeMax, items: [{ id }] })).calendars[id].busy;
}

const listChangedTables = ({ inserts, updates, deletes }) =>
  [...inserts, ...updates, ...deletes].map((row) => row.__table__).sort();

test("an invitation is listed for the guest with no extra rows, until they are removed", async () => {
  const api = await openCalendar();
  const invitation = {
    ...buildOneHourTimes("2025-10-18T10:00"),
    colorId: "3",
    attendees: [{ email: DIEGO.toUpperCase() }],
  };
  const { id } = await api.post(EVENTS, invitation);
  expect(listChangedTables(await api.diff())).toEqual(["calendar_event_attendees", "calendar_events"]);
  const copy = await api.get(`${DIEGO_EVENTS}/${id}`);
  expect(copy).toMatchObject({
    start: { dateTime: "2025-10-18T16:00:00+02:00" },
    attendees: [{ email: DIEGO, self: true }],
  });
  expect(copy.organizer).toEqual({ email: NOOR });
  expect(copy.colorId).toBeUndefined();
  expect(await getBusyPeriods(api, DIEGO, "2025-10-18T00:00:00Z", "2025-10-19T00:00:00Z")).toHaveLength(1);

  expect(getIds(await api.get(DIEGO_EVENTS, { q: NOOR }))).toContain(id);

  const { syncToken } = await api.readAll(DIEGO_EVENTS);
  await api.patch(`${EVENTS}/${id}`, { attendees: [] });
  expect((await api.get(DIEGO_EVENTS, { syncToken })).items).toMatchObject([{ id, status: "cancelled" }]);
  expect(await api.getOutcome("GET", `${DIEGO_EVENTS}/${id}`)).toBe("404 notFound");
});

test("a guest who PUTs the whole event changes only their response", async () => {
  const api = await openCalendar();
  const event = await api.get(REVIEW);
  for (const guest of event.attendees) guest.responseStatus = "declined";
  await api.put(REVIEW, event);
  const changed = (await api.diff()).updates.filter((row) => row.__table__ === "calendar_event_attendees");
  expect(changed).toMatchObject([{ after: { email: NOOR, response_status: "declined" } }]);
  expect(await getBusyPeriods(api, NOOR, "2025-10-16T13:00:00Z", "2025-10-16T14:00:00Z")).toEqual([]);
});

test("a guest changes their own copy, and not the event", async () => {
  const api = await openCalendar();
  const own = { colorId: "5", transparency: "transparent", extendedProperties: { private: { seen: "yes" } } };
  expect(await api.patch(REVIEW, own)).toMatchObject(own);
  expect(getIds(await api.get(EVENTS, { privateExtendedProperty: "seen=yes" }))).toEqual(["designreview"]);
  expect(await api.getOutcome("PATCH", REVIEW, { json: { summary: "Mine" } })).toBe("403 forbiddenForNonOrganizer");
  expect(await api.getOutcome("POST", `${REVIEW}/move`, { query: { destination: LAUNCH } })).toBe(
    "403 forbiddenForNonOrganizer",
  );
  const haru = await api.actAs(toEmail("haru.tanaka"));
  expect(Object.keys(await haru.get(REVIEW)).filter((field) => field in own)).toEqual([]);
});

test("a guest who deletes an invitation declines it, and can restore it", async () => {
  const api = await openCalendar();
  await api.delete(REVIEW);
  expect(getIds(await api.get(EVENTS))).not.toContain("designreview");
  expect(await api.getOutcome("DELETE", REVIEW)).toBe("410 deleted");
  const haru = await api.actAs(toEmail("haru.tanaka"));
  const { status, attendees } = await haru.get(REVIEW);
  expect([status, attendees[1]]).toEqual(["confirmed", { email: NOOR, responseStatus: "declined" }]);
  await api.patch(REVIEW, { status: "confirmed" });
  expect(getIds(await api.get(EVENTS))).toContain("designreview");
});

test("a guest can decline one instance, or a whole series with its exceptions", async () => {
  const diego = await openCalendar("calendar_starter", { impersonateEmail: DIEGO });
  const query = { q: "roadmap", singleEvents: true, timeMin: "2025-10-13T00:00:00Z", timeMax: "2025-10-29T00:00:00Z" };
  await diego.delete(`${EVENTS}/roadmapsync_20251014T130000Z`);
  expect(getIds(await diego.get(EVENTS, query))).toEqual([
    "roadmapsync_20251021T130000Z",
    "roadmapsync_20251028T140000Z",
  ]);
  await diego.delete(`${EVENTS}/roadmapsync`);
  expect(getIds(await diego.get(EVENTS, query))).toEqual([]);
  expect(getIds(await (await diego.actAs(NOOR)).get(EVENTS, query))).toHaveLength(3);
});

test("the guestsCan fields limit what guests may do", async () => {
  const noor = await openCalendar();
  await noor.patch(`${EVENTS}/pricing`, { guestsCanInviteOthers: false, guestsCanSeeOtherGuests: false });
  await noor.patch(`${EVENTS}/budget`, { guestsCanModify: true });
  const maya = await noor.actAs(MAYA);
  expect((await maya.get(`${EVENTS}/pricing`)).attendees.map((guest) => guest.email)).toEqual([NOOR, MAYA]);
  const json = { attendees: [{ email: DIEGO }] };
  expect(await maya.getOutcome("PATCH", `${EVENTS}/pricing`, { json })).toBe("403 forbiddenForNonOrganizer");
  expect(await maya.patch(`${EVENTS}/budget`, { location: "Cafe" })).toMatchObject({ location: "Cafe" });
});

test("a room accepts when it is free, and responds again when the event moves", async () => {
  const api = await openCalendar();
  const attendees = [{ email: "c_harbor@resource.calendar.google.com" }];
  const event = await api.post(EVENTS, { ...buildOneHourTimes("2025-10-16T14:00"), attendees });
  expect(event.attendees).toMatchObject([{ resource: true, responseStatus: "accepted" }]);
  const moved = await api.patch(`${EVENTS}/${event.id}`, buildOneHourTimes("2025-10-16T14:30"));
  expect(moved.attendees).toMatchObject([{ responseStatus: "declined" }]);
});

test("imported events and those of a deleted calendar are not listed for guests", async () => {
  const api = await openCalendar();
  const event = { summary: "Unseen", ...buildOneHourTimes("2025-10-18T10:00"), attendees: [{ email: DIEGO }] };
  const imported = await api.post(`${EVENTS}/import`, {
    ...event,
    iCalUID: "a@b",
    organizer: { email: "o@b.example" },
  });
  expect(imported.organizer).toEqual({ email: "o@b.example" });
  await api.post(`/calendars/${LAUNCH}/events`, event);
  expect((await api.get(DIEGO_EVENTS, { q: "unseen" })).items).toHaveLength(1);
  await api.delete(`/calendars/${LAUNCH}`);
  expect((await api.get(DIEGO_EVENTS, { q: "unseen" })).items).toEqual([]);
});

test("a guest who is replaced shows as one row removed and one added", async () => {
  const api = await openCalendar();
  const path = `${EVENTS}/engstandup`;
  const diego = await api.actAs(DIEGO);
  const { attendees } = await diego.get(path);
  await diego.patch(path, { attendees: attendees.slice(1) });
  await diego.patch(path, { attendees: [...attendees.slice(1), { email: NOOR }] });
  expect(await diego.diff()).toMatchObject({ inserts: [{ email: NOOR }], deletes: [{ email: DIEGO }] });
});

test("an absence declines the invitations that it overlaps, both existing and new", async () => {
  const diego = await openCalendar("calendar_starter", { impersonateEmail: DIEGO });
  const outOfOfficeProperties = { autoDeclineMode: "declineAllConflictingInvitations", declineMessage: "Away" };
  await diego.post(EVENTS, {
    ...buildOneHourTimes("2025-10-14T09:00"),
    eventType: "outOfOffice",
    outOfOfficeProperties,
  });
  const noor = await diego.actAs(NOOR);
  const declined = { email: DIEGO, responseStatus: "declined", comment: "Away" };
  expect((await noor.get(`${EVENTS}/roadmapsync_20251014T130000Z`)).attendees).toContainEqual(declined);
  expect((await noor.get(`${EVENTS}/roadmapsync`)).attendees).not.toContainEqual(declined);
  const invite = async (localTime) =>
    (await noor.post(EVENTS, { ...buildOneHourTimes(localTime), attendees: [{ email: DIEGO }] })).attendees;
  expect(await invite("2025-10-14T09:30")).toEqual([declined]);
  expect(await invite("2025-10-14T10:00")).toMatchObject([{ responseStatus: "needsAction" }]);
});

test("a long absence and a recurring absence decline new invitations", async () => {
  const diego = await openCalendar("calendar_starter", { impersonateEmail: DIEGO });
  const absence = {
    eventType: "outOfOffice",
    outOfOfficeProperties: { autoDeclineMode: "declineOnlyNewConflictingInvitations" },
  };
  const { end } = buildOneHourTimes("2026-01-20T09:00");
  await diego.post(EVENTS, { ...absence, ...buildOneHourTimes("2026-01-01T09:00"), end });
  const recurrence = ["RRULE:FREQ=WEEKLY;COUNT=4"];
  await diego.post(EVENTS, { ...absence, ...buildOneHourTimes("2026-03-02T09:00"), recurrence });
  const noor = await diego.actAs(NOOR);
  const responses = [];
  for (const day of ["01-19", "02-10", "03-23", "03-24"]) {
    const event = await noor.post(EVENTS, { ...buildOneHourTimes(`2026-${day}T09:00`), attendees: [{ email: DIEGO }] });
    responses.push(event.attendees[0].responseStatus);
  }
  expect(responses).toEqual(["declined", "needsAction", "declined", "needsAction"]);
});

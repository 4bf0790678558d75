import { describe, expect, it } from "vitest";
import { buildOneHourTimes, EVENTS, LAUNCH, openCalendar, openEmptyCalendar } from "./support.ts";

const PRIMARY = "/calendars/primary";
const PRIMARY_ENTRY = "/users/me/calendarList/primary";
const NO_CHANGES = { inserts: [], updates: [], deletes: [] };

describe("a calendar's properties", () => {
  it("keep working hours until they are replaced, on a primary calendar only", async () => {
    const calendar = await openCalendar();
    const availableTimes = [{ dayOfWeek: "monday", periodStart: 540, periodEnd: 1020 }];
    const workingHours = { workingHoursEnabled: true, availableTimes };
    await calendar.patch(PRIMARY, { workingHours });
    await calendar.put(PRIMARY, { summary: "Noor", workingHours: {} });
    expect(await calendar.get(PRIMARY, { fields: "workingHours" })).toEqual({ workingHours });
    const patch = (path, value) => calendar.getOutcome("PATCH", path, { json: { workingHours: value } });
    expect(await patch(`/calendars/${LAUNCH}`, workingHours)).toBe("400 invalid");
    expect(await patch(PRIMARY, { workingHoursEnabled: true })).toBe("400 invalid");
    expect(await patch(PRIMARY, { availableTimes: [{ ...availableTimes[0], periodEnd: 60 }] })).toBe("400 invalid");
    const disabled = { workingHoursEnabled: false };
    expect((await calendar.patch(PRIMARY, { workingHours: disabled })).workingHours).toEqual(disabled);
  });

  it("define the labels that an event can have with eventLabelVersion 1", async () => {
    const calendar = await openEmptyCalendar();
    const eventLabels = [{ name: "Travel", backgroundColor: "#039be5" }];
    const { labelProperties } = await calendar.patch(PRIMARY, { labelProperties: { eventLabels } });
    const eventLabelId = labelProperties.eventLabels[0].id;
    const json = { ...buildOneHourTimes("2025-10-20T10:00"), eventLabelId, colorId: "3" };
    const query = { eventLabelVersion: 1 };
    const [labelled, colored] = [await calendar.post(EVENTS, json, query), await calendar.post(EVENTS, json)];
    expect([labelled.eventLabelId, labelled.colorId]).toEqual([eventLabelId, undefined]);
    expect([colored.eventLabelId, colored.colorId]).toEqual([undefined, "3"]);
    const unknown = { json: { ...json, eventLabelId: "none" }, query };
    expect(await calendar.getOutcome("POST", EVENTS, unknown)).toBe("400 invalid");
  });
});

describe("recorded responses", () => {
  it("give a primary calendar the defaults of a new account, which a PUT can repeat or clear", async () => {
    const calendar = await openEmptyCalendar();
    const defaultReminders = [{ method: "popup", minutes: 30 }];
    const entry = await calendar.get(PRIMARY_ENTRY);
    expect(entry).toMatchObject({
      colorId: "14",
      defaultReminders,
      notificationSettings: { notifications: { length: 4 } },
    });
    expect(await calendar.get(EVENTS)).toMatchObject({ description: "", defaultReminders });
    await calendar.put(PRIMARY_ENTRY, entry);
    await calendar.put(PRIMARY, await calendar.get(PRIMARY));
    expect(await calendar.diff()).toEqual(NO_CHANGES);
    const cleared = await calendar.patch(PRIMARY_ENTRY, { defaultReminders: [], notificationSettings: null });
    expect([cleared.defaultReminders, cleared.notificationSettings]).toEqual([[], undefined]);
  });

  it("show a moved event as cancelled in its source calendar, and give no sync token for an ordered list", async () => {
    const calendar = await openCalendar();
    const { id } = await calendar.post(EVENTS, buildOneHourTimes("2025-10-20T10:00"));
    const moved = await calendar.post(`${EVENTS}/${id}/move`, undefined, { destination: LAUNCH });
    expect([moved.status, moved.organizer.email, moved.organizer.self]).toEqual(["cancelled", LAUNCH, undefined]);
    expect((await calendar.get(`/calendars/${LAUNCH}/events/${id}`)).status).toBe("confirmed");
    expect(await calendar.get(EVENTS, { orderBy: "updated" })).not.toHaveProperty("nextSyncToken");
  });
});

it("rejects a free/busy range over three months, an old updatedMin, and an unknown series", async () => {
  const calendar = await openEmptyCalendar();
  const queryUntil = (timeMax) =>
    calendar.getOutcome("POST", "/freeBusy", { json: { timeMin: "2025-10-01T00:00:00-04:00", timeMax } });
  expect(await queryUntil("2026-01-01T00:00:00-05:00")).toBe("200 ok");
  expect(await queryUntil("2026-01-02T00:00:00-05:00")).toBe("400 timeRangeTooLong");
  expect([await queryUntil("2025-10-02T00:00:00"), await queryUntil()]).toEqual(["400 badRequest", "400 required"]);
  const listSince = (updatedMin) => calendar.getOutcome("GET", EVENTS, { query: { updatedMin } });
  expect(await listSince("2025-09-15T00:00:00Z")).toBe("200 ok");
  expect(await listSince("2025-09-14T00:00:00Z")).toBe("410 updatedMinTooLongAgo");
  const json = { ...buildOneHourTimes("2025-10-20T10:00"), recurringEventId: "none" };
  expect(await calendar.getOutcome("POST", EVENTS, { json })).toBe("400 invalid");
});

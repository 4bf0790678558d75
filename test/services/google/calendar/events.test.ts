import { expect, test } from "vitest";
import { requestPlatform } from "../../../support/server.ts";
import { buildOneHourTimes, EVENTS, getIds, LAUNCH, openCalendar } from "./support.ts";

const HOUR = buildOneHourTimes("2025-10-20T10:00");
const METRICS = `${EVENTS}/metrics`;

test("every event that is read and then PUT stays unchanged", async () => {
  const api = await openCalendar();
  const { items } = await api.get(EVENTS, { timeZone: "Asia/Tokyo" });
  for (const event of items) await api.put(`${EVENTS}/${event.id}`, event);
  expect(await api.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
});

test("a patch merges objects, replaces lists and removes what is null", async () => {
  const api = await openCalendar();
  await api.patch(METRICS, { location: "Hall", extendedProperties: { private: { a: "1", b: "2" }, shared: { c: 3 } } });
  const event = await api.patch(METRICS, { location: null, extendedProperties: { private: { a: null } } });
  expect(event.extendedProperties).toEqual({ private: { b: "2" }, shared: { c: "3" } });
  expect(event).not.toHaveProperty("location");
});

test("a patch that names only a zone keeps the instant", async () => {
  const api = await openCalendar();
  const { start } = await api.patch(METRICS, { start: { timeZone: "Asia/Tokyo" }, end: { timeZone: "Asia/Tokyo" } });
  expect(start).toEqual({ dateTime: "2025-10-14T11:00:00-04:00", timeZone: "Asia/Tokyo" });
});

test("rescheduling increments the sequence, and a stale one is rejected", async () => {
  const api = await openCalendar();
  expect((await api.patch(METRICS, { summary: "Numbers" })).sequence).toBe(0);
  expect((await api.patch(METRICS, HOUR)).sequence).toBe(1);
  expect(await api.getOutcome("PUT", METRICS, { json: { ...HOUR, sequence: 0 } })).toBe("400 invalid");
});

test("Meet links and attachments need their parameters", async () => {
  const api = await openCalendar();
  const json = {
    conferenceData: { createRequest: { requestId: "r" } },
    attachments: [{ fileUrl: "https://a.example" }],
  };
  expect(Object.keys(await api.patch(METRICS, json)).filter((field) => field in json)).toEqual([]);
  const query = { conferenceDataVersion: 1, supportsAttachments: true };
  const event = await api.patch(METRICS, json, query);
  expect(event).toMatchObject({ hangoutLink: event.conferenceData.entryPoints[0].uri, attachments: json.attachments });
  expect(event.hangoutLink).toMatch(/^https:\/\/meet\.google\.com\/\w{3}-\w{4}-\w{3}$/);
  expect(await api.patch(METRICS, json, query)).toEqual(event);
  expect(await api.put(METRICS, event, query)).toEqual(event);
  expect((await api.put(METRICS, HOUR)).hangoutLink).toBe(event.hangoutLink);
});

test("two calendars can each have a series of the same id", async () => {
  const api = await openCalendar();
  const paths = [EVENTS, `/calendars/${LAUNCH}/events`];
  for (const path of paths) {
    await api.post(path, { id: "same0", ...HOUR, recurrence: ["RRULE:FREQ=DAILY;COUNT=2"] });
    await api.patch(`${path}/same0_20251021T140000Z`, { summary: path });
  }
  for (const path of paths) {
    const { items } = await api.get(`${path}/same0/instances`);
    expect(items[1]).toMatchObject({ id: "same0_20251021T140000Z", recurringEventId: "same0", summary: path });
  }
  expect(await api.getOutcome("POST", `${EVENTS}/same0/move`, { query: { destination: LAUNCH } })).toBe(
    "409 duplicate",
  );
});

test("q ignores case in any script, and takes a quoted phrase", async () => {
  const api = await openCalendar();
  const { id } = await api.post(EVENTS, { ...HOUR, summary: "ÜBERGABE 100% Київ" });
  expect(getIds(await api.get(EVENTS, { q: "київ übergabe %" }))).toEqual([id]);
  expect(getIds(await api.get(EVENTS, { q: '"interview: birch"' }))).toEqual(["interviewbirch"]);
});

const reminders = { overrides: Array.from({ length: 6 }, (_, minutes) => ({ method: "popup", minutes })) };
const utc = { start: { dateTime: "2025-10-20T10:00:00Z" }, end: { dateTime: "2025-10-20T11:00:00Z" } };

test("invalid events are rejected", async () => {
  const api = await openCalendar();
  const cases = [
    [{ start: null }, "400 required"],
    [{ start: { dateTime: "2025-02-30T10:00:00Z" } }, "400 badRequest"],
    [{ ...utc, recurrence: ["RRULE:FREQ=DAILY"] }, "400 required"],
    [{ id: "Not_valid" }, "400 invalid"],
    [{ iCalUID: "metrics@google.com" }, "409 duplicate"],
    [{ colorId: "12" }, "400 invalid"],
    [{ reminders }, "400 eventRemindersCountExceedsLimit"],
    [{ source: { url: "ftp://a.example" } }, "400 invalid"],
    [{ eventType: "fromGmail" }, "400 eventTypeRestriction"],
    [{ eventType: "outOfOffice", transparency: "transparent" }, "400 malformedOutOfOfficeEvent"],
    [{ eventType: "workingLocation" }, "400 malformedWorkingLocationEvent"],
    [{ focusTimeProperties: { chatStatus: "available" } }, "400 invalid"],
  ];
  for (const [fields, outcome] of cases) {
    expect
      .soft(await api.getOutcome("POST", EVENTS, { json: { ...HOUR, ...fields } }), JSON.stringify(fields))
      .toBe(outcome);
  }
  expect((await api.diff()).inserts).toEqual([]);
});

test("special types stay on the primary calendar and keep their type", async () => {
  const api = await openCalendar();
  const workingLocationProperties = { type: "officeLocation", officeLocation: { label: "Pier 9" } };
  const json = {
    ...HOUR,
    eventType: "workingLocation",
    visibility: "public",
    transparency: "transparent",
    workingLocationProperties,
  };
  const { id } = await api.post(EVENTS, json);
  expect(getIds(await api.get(EVENTS, { q: "pier", eventTypes: "workingLocation" }))).toEqual([id]);
  const errors = [
    await api.getOutcome("POST", `/calendars/${LAUNCH}/events`, { json }),
    await api.getOutcome("PATCH", `${EVENTS}/${id}`, { json: { eventType: "default" } }),
    await api.getOutcome("POST", `${EVENTS}/${id}/move`, { query: { destination: LAUNCH } }),
  ];
  expect(errors).toEqual(Array(3).fill("400 eventTypeRestriction"));
});

test("`updated` never decreases, even if the seeded value is later than the clock", async () => {
  const api = await openCalendar("calendar_starter", { clock: "1999-01-01T00:00:00Z" });
  const before = await api.get(METRICS);
  const { updated } = await api.patch(METRICS, { location: "Elsewhere" });
  expect(Date.parse(updated)).toBeGreaterThan(Date.parse(before.updated));
  await api.post("/calendars/primary/clear");
  expect(getIds(await api.get(EVENTS, { updatedMin: updated }))).toContain("metrics");
});

test("q matches substrings across word boundaries, and follows writes and resets", async () => {
  const api = await openCalendar();
  const search = async (q) => getIds(await api.get(EVENTS, { q }));
  expect(await search("iew: bir")).toEqual(["interviewbirch"]);
  await api.patch(`${EVENTS}/interviewbirch`, { summary: "Call", attendees: [{ email: "diana@zephyr.example" }] });
  expect([await search('"iew: bir"'), await search("ana@zeph")]).toEqual([[], ["interviewbirch"]]);
  await requestPlatform("POST", `/env/${api.id}/reset`, {});
  expect([await search('"iew: bir"'), await search("ana@zeph")]).toEqual([["interviewbirch"], []]);
});

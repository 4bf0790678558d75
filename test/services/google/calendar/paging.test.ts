import * as fc from "fast-check";
import { RRuleTemporal } from "rrule-temporal";
import { expect, test } from "vitest";
import { requestPlatform } from "../../../support/server.ts";
import { buildOneHourTimes, DIEGO, EVENTS, getIds, LAUNCH, openCalendar, openEmptyCalendar } from "./support.ts";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const ORIGIN = Date.UTC(2025, 9, 20);
const formatIso = (time, length) => new Date(time).toISOString().slice(0, length);

const zone = fc.constantFrom("UTC", "America/Los_Angeles", "Europe/Berlin", "Asia/Kolkata", "Pacific/Kiritimati");
const rule = fc.constantFrom("DAILY", "DAILY;INTERVAL=3", "WEEKLY", "WEEKLY;INTERVAL=2", "MONTHLY", "DAILY;COUNT=9");

const eventArbitrary = fc
  .record({
    day: fc.oneof(fc.integer({ min: -5, max: 20 }), fc.integer({ min: -2000, max: 0 })),
    hour: fc.constantFrom(0, 9, 23),
    length: fc.constantFrom(1, 2, 5, 60),
    allDay: fc.boolean(),
    timeZone: zone,
    rule: fc.option(rule, { freq: 2 }),
  })
  .map(({ day, hour, length, allDay, timeZone, rule }) => {
    const at = (units) =>
      allDay
        ? { date: formatIso(ORIGIN + (day + units) * DAY, 10) }
        : { dateTime: formatIso(ORIGIN + day * DAY + (hour + units) * HOUR, 19), timeZone };
    return { start: at(0), end: at(length), recurrence: rule && [`RRULE:FREQ=${rule}`] };
  });

const timeRangeArbitrary = fc
  .tuple(fc.integer({ min: -48, max: 200 }), fc.integer({ min: 24, max: 400 }))
  .map(([from, hours]) => ({
    timeMin: formatIso(ORIGIN + from * HOUR),
    timeMax: formatIso(ORIGIN + (from + hours) * HOUR),
  }));

test("paging through a time range returns the same items as a single page", async () => {
  const api = await openEmptyCalendar();
  let compared = 0;
  const listing = fc.constantFrom(
    { singleEvents: true, orderBy: "startTime" },
    { singleEvents: true, orderBy: "updated" },
    {},
  );
  const inputs = [
    fc.array(eventArbitrary, { minLength: 6, maxLength: 10 }),
    zone,
    timeRangeArbitrary,
    listing,
    fc.integer({ min: 1, max: 9 }),
  ];
  const property = fc.property(...inputs, async (events, timeZone, window, order, maxResults) => {
    const path = `/calendars/${(await api.post("/calendars", { summary: "Generated", timeZone })).id}/events`;
    for (const event of events) await api.post(path, event);
    const [cancelled, moved] = getIds(await api.get(path, { ...window, singleEvents: true }));
    if (cancelled) await api.delete(`${path}/${cancelled}`);
    if (moved) await api.put(`${path}/${moved}`, buildOneHourTimes("2025-10-25T12:00"));

    const singlePage = await api.get(path, { ...window, ...order, maxResults: 2500 });
    const paged = await api.readAll(path, { ...window, ...order, maxResults });
    expect(paged.items).toEqual(singlePage.items);
    expect(new Set(getIds(singlePage)).size).toBe(singlePage.items.length);
    compared += singlePage.items.length;
  });
  await fc.assert(property, { seed: 20251013, numRuns: 40 });
  expect(compared).toBeGreaterThan(200);
});

test("instances agree with the library's own expansion in the event's zone", async () => {
  const api = await openEmptyCalendar();
  const inputs = [rule, zone, fc.integer({ min: -3000, max: 0 }), fc.integer({ min: 4, max: 22 })];
  const property = fc.property(...inputs, async (rule, timeZone, day, hour) => {
    const localTime = formatIso(ORIGIN + day * DAY + hour * HOUR, 16);
    const { id } = await api.post(EVENTS, {
      ...buildOneHourTimes(localTime, timeZone),
      recurrence: [`RRULE:FREQ=${rule}`],
    });
    const [from, to] = [ORIGIN - 250 * DAY + 1000, ORIGIN + 250 * DAY + 1000];
    const { items } = await api.get(`${EVENTS}/${id}/instances`, {
      timeMin: formatIso(from),
      timeMax: formatIso(to),
      maxResults: 2500,
    });
    const rruleString = `DTSTART;TZID=${timeZone}:${localTime.replace(/[-:]/g, "")}00\nRRULE:FREQ=${rule}`;
    const expected = new RRuleTemporal({ rruleString }).between(new Date(from - HOUR), new Date(to));
    expect(items.map(({ start }) => Date.parse(start.dateTime))).toEqual(
      expected.map((time) => time.epochMilliseconds),
    );
  });
  await fc.assert(property, { seed: 20251013, numRuns: 25 });
});

test.each(["/users/me/calendarList", `/calendars/${LAUNCH}/acl`, "/users/me/settings", EVENTS])(
  "%s pages without loss, and writes nothing",
  async (path) => {
    const api = await openCalendar();
    const { items } = await api.get(path);
    expect(items.length).toBeGreaterThan(4);
    for (const maxResults of [1, 4]) expect((await api.readAll(path, { maxResults })).items).toEqual(items);
    expect(await api.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
  },
);

test("a change made while a client pages is in its next sync", async () => {
  const api = await openCalendar();
  const first = await api.get(EVENTS, { maxResults: 2 });
  await api.patch(`${EVENTS}/${first.items[0].id}`, { location: "Elsewhere" });
  const rest = await api.get(EVENTS, { pageToken: first.nextPageToken });
  expect(getIds(await api.get(EVENTS, { syncToken: rest.nextSyncToken }))).toEqual([first.items[0].id]);
});

test("a page token continues an incremental sync, and is rejected in another order", async () => {
  const api = await openCalendar();
  const { syncToken } = await api.readAll(EVENTS);
  for (const id of ["metrics", "haircut"]) await api.delete(`${EVENTS}/${id}`);
  const { nextPageToken: pageToken } = await api.get(EVENTS, { syncToken, maxResults: 1 });
  expect((await api.get(EVENTS, { pageToken })).items).toMatchObject([{ id: "haircut", status: "cancelled" }]);
  expect(await api.getOutcome("GET", EVENTS, { query: { pageToken, orderBy: "updated" } })).toBe("400 invalid");
});

test("a sync reports moves and a cleared calendar, page by page", async () => {
  const api = await openCalendar();
  const before = await api.readAll(EVENTS);
  await api.post(`${EVENTS}/metrics/move`, undefined, { destination: LAUNCH });
  const moved = await api.readAll(EVENTS, { syncToken: before.syncToken });
  expect(moved.items).toMatchObject([{ id: "metrics", status: "cancelled" }]);
  await api.post("/calendars/primary/clear");
  const cleared = await api.readAll(EVENTS, { syncToken: moved.syncToken, maxResults: 3 });
  expect([...getIds(cleared), "metrics"].sort()).toEqual(getIds(before).sort());
  expect(cleared.items.filter(({ status, summary }) => status !== "cancelled" || summary)).toEqual([]);
});

test("a sync token is invalid for another list, after a series changes, and after 30 days", async () => {
  const api = await openCalendar();
  const { syncToken } = await api.readAll(EVENTS);
  const sync = (path, more) => api.getOutcome("GET", path, { query: { syncToken, ...more } });
  expect(await sync(`/calendars/${LAUNCH}/events`)).toBe("410 fullSyncRequired");
  await api.patch(`${EVENTS}/oneononemaya`, { recurrence: ["RRULE:FREQ=WEEKLY;COUNT=2"] });
  expect(await sync(EVENTS, { singleEvents: true })).toBe("410 fullSyncRequired");
  expect(await sync(EVENTS)).toBe("200 ok");
  await api.advanceClock(31 * 86_400);
  expect(await sync(EVENTS)).toBe("410 fullSyncRequired");
});

test.each([
  [EVENTS, `${EVENTS}/metrics`, { location: "Undone" }, { location: "Kept" }],
  ["/users/me/calendarList", `/users/me/calendarList/${LAUNCH}`, { colorId: "3" }, { colorId: "4" }],
  [`/calendars/${LAUNCH}/acl`, `/calendars/${LAUNCH}/acl/user:${DIEGO}`, { role: "owner" }, { role: "freeBusyReader" }],
])(
  "a reset invalidates the sync token and etag of %s that include an undone write",
  async (path, item, undone, kept) => {
    const api = await openCalendar();
    const initial = await api.get(path);
    await api.patch(item, undone);
    const { nextSyncToken: syncToken, etag } = await api.get(path);
    await requestPlatform("POST", `/env/${api.id}/reset`, {});
    expect(await api.getOutcome("GET", path, { query: { syncToken } })).toBe("410 fullSyncRequired");
    // This write reuses the version number of the undone one.
    await api.patch(item, kept);
    expect(await api.getOutcome("GET", path, { query: { syncToken } })).toBe("410 fullSyncRequired");
    expect((await api.call("GET", path, { headers: { "if-none-match": etag } })).status).toBe(200);
    expect((await api.get(path, { syncToken: initial.nextSyncToken })).items).toMatchObject([kept]);
  },
);

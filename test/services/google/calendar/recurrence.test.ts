import { describe, expect, test } from "vitest";
import { buildOneHourTimes, EVENTS, getIds, getStarts, openEmptyCalendar } from "./support.ts";

const buildAllDayTimes = (date, end) => ({ start: { date }, end: { date: end } });

async function openSeries(times, ...recurrence) {
  const api = await openEmptyCalendar();
  const { id } = await api.post(EVENTS, { summary: "Series", ...times, recurrence });
  const path = `${EVENTS}/${id}`;
  const instances = (query) => api.get(`${path}/instances`, { timeZone: times.start.timeZone, ...query });
  return { api, id, path, instances };
}

test.each([
  [
    "a time in a daylight-saving gap moves forward by the gap",
    buildOneHourTimes("2026-03-07T02:30"),
    ["RRULE:FREQ=DAILY;COUNT=3"],
    ["2026-03-07T02:30:00-05:00", "2026-03-08T03:30:00-04:00", "2026-03-09T02:30:00-04:00"],
  ],
  [
    "a time in an overlap is the earlier instant",
    buildOneHourTimes("2025-11-01T01:30"),
    ["RRULE:FREQ=DAILY;COUNT=3"],
    ["2025-11-01T01:30:00-04:00", "2025-11-02T01:30:00-04:00", "2025-11-03T01:30:00-05:00"],
  ],
  [
    "a 30-minute offset change",
    buildOneHourTimes("2025-10-04T09:00", "Australia/Lord_Howe"),
    ["RRULE:FREQ=DAILY;UNTIL=20251005"],
    ["2025-10-04T09:00:00+10:30", "2025-10-05T09:00:00+11:00"],
  ],
  [
    "weekdays are the zone's, not UTC's",
    buildOneHourTimes("2025-10-20T07:00", "Pacific/Auckland"),
    ["rrule:freq=weekly;byday=mo,fr;count=2"],
    ["2025-10-20T07:00:00+13:00", "2025-10-24T07:00:00+13:00"],
  ],
  [
    "a start that the rule does not generate counts as the first instance",
    buildOneHourTimes("2025-10-14T09:00", "UTC"),
    ["RRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=2"],
    ["2025-10-14T09:00:00Z", "2025-10-17T09:00:00Z"],
  ],
  [
    "EXRULE, a date in EXDATE, and an RDATE in another zone",
    buildOneHourTimes("2025-10-17T09:00", "UTC"),
    [
      "RRULE:FREQ=DAILY;COUNT=5",
      "EXRULE:FREQ=WEEKLY;BYDAY=SA,SU",
      "EXDATE;VALUE=DATE:20251020",
      "RDATE;TZID=Asia/Tokyo:20251001T090000",
    ],
    ["2025-10-01T00:00:00Z", "2025-10-17T09:00:00Z", "2025-10-21T09:00:00Z"],
  ],
  [
    "the last working day of the month",
    buildAllDayTimes("2025-10-31", "2025-11-01"),
    ["RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;UNTIL=20251231T000000Z"],
    ["2025-10-31", "2025-11-28", "2025-12-31"],
  ],
  [
    "leap days",
    buildAllDayTimes("2096-02-29", "2096-03-01"),
    ["RRULE:FREQ=YEARLY;COUNT=2"],
    ["2096-02-29", "2104-02-29"],
  ],
  ["an end before the start", buildOneHourTimes("2025-10-14T09:00"), ["RRULE:FREQ=DAILY;UNTIL=20251014T000000Z"], []],
])("%s", async (_, times, recurrence, starts) => {
  const { instances } = await openSeries(times, ...recurrence);
  expect(getStarts(await instances())).toEqual(starts);
});

test.each([
  ["FREQ=HOURLY;INTERVAL=12", "2525-01-01T09:00:00Z"],
  ["FREQ=DAILY;BYMONTH=3", "2525-03-01T09:00:00Z"],
  ["FREQ=WEEKLY;BYDAY=MO,TU;BYSETPOS=2", "2525-01-02T09:00:00Z"],
  ["FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13", "2525-04-13T09:00:00Z"],
  ["FREQ=YEARLY;BYWEEKNO=2;BYDAY=MO", "2525-01-08T09:00:00Z"],
])("%s can be read centuries after it began", async (rule, start) => {
  const { instances } = await openSeries(buildOneHourTimes("1925-01-05T09:00", "UTC"), `RRULE:${rule}`);
  expect(getStarts(await instances({ timeMin: "2525-01-01T00:00:00Z", maxResults: 1 }))).toEqual([start]);
});

test.each([
  ["FREQ=DAILY;COUNT=10000", "2052-06-17"],
  ["FREQ=WEEKLY;INTERVAL=2;BYDAY=FR,SU;WKST=SU;COUNT=1001", "2044-04-01"],
  // Seven months in a year have a 31st.
  ["FREQ=MONTHLY;COUNT=351", "2075-01-31"],
  ["FREQ=YEARLY;COUNT=500", "2524-01-31"],
])("%s ends on %s", async (rule, last) => {
  const { instances } = await openSeries(buildOneHourTimes("2025-01-31T09:00", "UTC"), `RRULE:${rule}`);
  expect(getStarts(await instances({ timeMin: `${last}T00:00:00Z` }))).toEqual([`${last}T09:00:00Z`]);
});

test("paging through an infinite series terminates", async () => {
  const { api } = await openSeries(buildOneHourTimes("2025-10-14T09:00"), "RRULE:FREQ=DAILY");
  const { items, syncToken } = await api.readAll(EVENTS, { singleEvents: true });
  expect(items).toHaveLength(731);
  expect(syncToken).toBeDefined();
});

test("invalid and unsupported recurrence lines are rejected", async () => {
  const api = await openEmptyCalendar();
  const cases = [
    "RRULE:FREQ=SECONDLY",
    "RRULE:FREQ=MINUTELY;COUNT=5",
    "RRULE:FREQ=HOURLY;BYMINUTE=0,30",
    "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
    "RRULE:FREQ=DAILY;COUNT=999999999",
    "RRULE:FREQ=DAILY;BYMONTHDAY=1;COUNT=10000",
    "RRULE:FREQ=DAILY;COUNT=2;UNTIL=20260101",
    "RRULE:FREQ=DAILY;UNTIL=2026-01-01",
    "RRULE:FREQ=DAILY;INTERVAL=0",
    "RRULE:FREQ=WEEKLY;BYDAY=MONDAY",
    "RRULE:FREQ=WEEKLY;BYDAY=1MO",
    "RRULE:FREQ=YEARLY;BYWEEKNO=2;BYDAY=1MO",
    "RRULE:FREQ=WEEKLY;BYMONTHDAY=3",
    "RRULE:FREQ=MONTHLY;BYYEARDAY=100",
    "RRULE:FREQ=DAILY;BYWEEKNO=5",
    "RRULE:FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR;BYHOUR=9,10,11,12,13,14,15,16",
    "RRULE:FREQ=DAILY;BYHOUR=9,10,11,12,13,14;BYMINUTE=0,30;BYSETPOS=1",
    "RRULE:FREQ=YEARLY;BYMONTH=1,2,3,4,5,6,7,8,9,10;BYHOUR=9,10,11,12,13,14;BYMINUTE=0,15,30,45",
    "RRULE:COUNT=3",
    "FREQ=DAILY",
    "DTSTART:20251014T090000Z",
    "EXDATE;TZID=Mars/Olympus:20251014T090000",
  ];
  for (const line of cases) {
    const { body } = await api.call("POST", EVENTS, {
      json: { ...buildOneHourTimes("2025-10-14T09:00"), recurrence: [line] },
    });
    expect
      .soft(body.error, line)
      .toMatchObject({ code: 400, message: expect.stringMatching(/^Invalid recurrence rule: ./) });
  }
  expect((await api.diff()).inserts).toEqual([]);
});

test("a yearly rule with two day selectors is rejected with its cause", async () => {
  const api = await openEmptyCalendar();
  const cases = [
    ["BYWEEKNO=42;BYMONTHDAY=14", "BYWEEKNO with BYMONTHDAY"],
    ["BYWEEKNO=42;BYYEARDAY=287", "BYWEEKNO with BYYEARDAY"],
    ["BYYEARDAY=287;BYDAY=TU", "BYYEARDAY with BYDAY"],
    ["BYYEARDAY=287;BYMONTHDAY=14", "BYYEARDAY with BYMONTHDAY"],
    ["BYDAY=41TU;BYMONTHDAY=14", "a BYDAY numbered within the year with BYMONTHDAY"],
    ["BYDAY=41TU;BYSETPOS=1", "a BYDAY numbered within the year with BYSETPOS"],
    ["BYDAY=41TU,FR", "a BYDAY numbered within the year with FR"],
  ];
  for (const [parts, cause] of cases) {
    const json = { ...buildOneHourTimes("2025-10-14T09:00"), recurrence: [`RRULE:FREQ=YEARLY;${parts}`] };
    const { body } = await api.call("POST", EVENTS, { json });
    expect.soft(body.error, parts).toMatchObject({ code: 400, message: expect.stringContaining(cause) });
  }
});

// Yearly examples from RFC 5545, section 3.8.5.3.
test.each([
  ["BYDAY=20MO", ["1997-05-19", "1998-05-18", "1999-05-17"]],
  ["BYWEEKNO=20;BYDAY=MO", ["1997-05-12", "1998-05-11", "1999-05-17"]],
  ["INTERVAL=3;BYYEARDAY=1,100,200", ["1997-01-01", "1997-04-10", "1997-07-19"]],
  ["INTERVAL=4;BYMONTH=11;BYDAY=TU;BYMONTHDAY=2,3,4,5,6,7,8", ["1996-11-05", "2000-11-07", "2004-11-02"]],
])("the yearly rule %s generates the expected dates", async (parts, days) => {
  const { instances } = await openSeries(
    buildOneHourTimes(`${days[0]}T09:00`, "UTC"),
    `RRULE:FREQ=YEARLY;COUNT=3;${parts}`,
  );
  expect(getStarts(await instances())).toEqual(days.map((day) => `${day}T09:00:00Z`));
});

test("a series whose every instance is excluded exhausts the work budget", async () => {
  const { api } = await openSeries(buildOneHourTimes("2025-10-14T09:00"), "RRULE:FREQ=DAILY", "EXRULE:FREQ=DAILY");
  const query = { singleEvents: true, timeMax: "9999-01-01T00:00:00Z" };
  expect(await api.getOutcome("GET", EVENTS, { query })).toBe("400 timeRangeTooLong");
});

test("an expensive series returns a page, ends early in an unbounded list, and rejects a long time range", async () => {
  const rule = "RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYHOUR=1,2,3,4,5,6,7,8,9,10,11,12;BYSETPOS=1";
  const { api, instances } = await openSeries(buildOneHourTimes("2025-11-01T01:00", "UTC"), rule);
  const far = { timeMin: "2500-01-01T00:00:00Z", timeMax: "9000-01-01T00:00:00Z" };
  expect(getStarts(await instances({ ...far, maxResults: 1 }))).toEqual(["2500-01-01T01:00:00Z"]);
  expect((await api.readAll(EVENTS, { singleEvents: true })).items.length).toBeGreaterThan(60);
  const query = { ...far, singleEvents: true, maxResults: 2500 };
  expect(await api.getOutcome("GET", EVENTS, { query })).toBe("400 timeRangeTooLong");
});

test.each(["DAILY", "WEEKLY;BYDAY=TU,FR", "MONTHLY;BYDAY=2TU", "YEARLY"])("%s fills the largest page", async (rule) => {
  const { instances } = await openSeries(buildOneHourTimes("2025-10-14T09:00", "UTC"), `RRULE:FREQ=${rule}`);
  expect((await instances({ timeMax: "9000-01-01T00:00:00Z", maxResults: 2500 })).items).toHaveLength(2500);
});

test("originalStart respects the time range", async () => {
  const { instances } = await openSeries(buildOneHourTimes("2025-10-14T09:00", "UTC"), "RRULE:FREQ=DAILY");
  const originalStart = "2025-10-15T09:00:00Z";
  expect(getStarts(await instances({ originalStart, timeMin: "2025-10-15T10:00:00Z" }))).toEqual([originalStart]);
  expect(getStarts(await instances({ originalStart, timeMin: "2025-10-15T10:00:01Z" }))).toEqual([]);
  expect(getStarts(await instances({ originalStart, timeMax: originalStart }))).toEqual([]);
});

test("an event with no zone becomes a series in the zone that the response had", async () => {
  const api = await openEmptyCalendar();
  const times = { start: { dateTime: "2025-10-14T09:00:00Z" }, end: { dateTime: "2025-10-14T10:00:00Z" } };
  const event = await api.post(EVENTS, times);
  await api.put(`${EVENTS}/${event.id}`, { ...event, recurrence: ["RRULE:FREQ=DAILY;COUNT=2"] });
  expect((await api.get(EVENTS, { singleEvents: true })).items).toHaveLength(2);
});

test("an all-day event spans the calendar's day, whatever zone the calendar is given later", async () => {
  const { api } = await openSeries(buildAllDayTimes("2025-10-14", "2025-10-15"), "RRULE:FREQ=WEEKLY");
  await api.patch("/calendars/primary", { timeZone: "Asia/Tokyo" });
  const window = { timeMin: "2025-10-20T00:00:00Z", timeMax: "2025-10-22T00:00:00Z", items: [{ id: "primary" }] };
  const { calendars } = await api.post("/freeBusy", window);
  expect(calendars.primary.busy).toEqual([{ start: "2025-10-20T15:00:00Z", end: "2025-10-21T15:00:00Z" }]);
});

describe("exceptions", () => {
  async function openWithExceptions() {
    const series = await openSeries(buildOneHourTimes("2025-10-14T09:00", "UTC"), "RRULE:FREQ=DAILY;COUNT=4");
    await series.api.patch(`${series.path}_20251015T090000Z`, {
      location: "Roof",
      ...buildOneHourTimes("2025-12-01T09:00", "UTC"),
    });
    await series.api.delete(`${series.path}_20251016T090000Z`);
    return series;
  }

  test("a moved instance is listed at its new time", async () => {
    const { api, id } = await openWithExceptions();
    const december = await api.get(EVENTS, { singleEvents: true, timeMin: "2025-11-01T00:00:00Z" });
    expect(getIds(december)).toEqual([`${id}_20251015T090000Z`]);
    const october = await api.get(EVENTS, { singleEvents: true, timeMax: "2025-11-01T00:00:00Z" });
    expect(getIds(october)).toEqual([`${id}_20251014T090000Z`, `${id}_20251017T090000Z`]);
  });

  test("they inherit changes to the fields that they do not override", async () => {
    const { api, path } = await openWithExceptions();
    await api.patch(path, { summary: "Renamed", location: "Hall", attendees: [{ email: "a@b.example" }] });
    const expected = { summary: "Renamed", location: "Roof", attendees: [{ email: "a@b.example" }] };
    expect(await api.get(`${path}_20251015T090000Z`)).toMatchObject(expected);
  });

  test("restoring a series restores those that were deleted with it", async () => {
    const { api, path, instances } = await openWithExceptions();
    const before = getStarts(await instances());
    await api.delete(path);
    expect((await api.get(EVENTS)).items).toEqual([]);
    await api.patch(path, { status: "confirmed" });
    expect(getStarts(await instances())).toEqual(before);
  });

  test("they cannot be restored while their series is deleted", async () => {
    const { api, path } = await openWithExceptions();
    await api.delete(path);
    const json = { status: "confirmed" };
    for (const day of [14, 15, 16]) {
      expect(await api.getOutcome("PATCH", `${path}_202510${day}T090000Z`, { json })).toBe("410 deleted");
    }
  });

  test("they are deleted when the series no longer has their instance", async () => {
    const { api, id, path, instances } = await openWithExceptions();
    const { syncToken } = await api.readAll(EVENTS);
    await api.patch(path, { recurrence: ["RRULE:FREQ=DAILY;COUNT=1"] });
    expect(getStarts(await instances())).toEqual(["2025-10-14T09:00:00Z"]);
    const changed = await api.get(EVENTS, { syncToken });
    expect(changed.items).toContainEqual(
      expect.objectContaining({ id: `${id}_20251015T090000Z`, status: "cancelled" }),
    );

    await api.patch(path, { recurrence: ["RRULE:FREQ=DAILY;COUNT=2"] });
    await api.patch(`${path}_20251015T090000Z`, { location: "Cellar" });
    const { items } = await api.get(EVENTS, { singleEvents: true, showDeleted: true });
    expect(items.filter((item) => item.id === `${id}_20251015T090000Z`)).toMatchObject([{ location: "Cellar" }]);
  });

  test("they move to another calendar with their series", async () => {
    const { api, path } = await openWithExceptions();
    const { id: destination } = await api.post("/calendars", { summary: "Other" });
    await api.post(`${path}/move`, undefined, { destination });
    expect((await api.get(EVENTS)).items).toEqual([]);
    expect((await api.get(`/calendars/${destination}/events`, { singleEvents: true })).items).toHaveLength(3);
  });

  test("a write that changes nothing stores no exception", async () => {
    const { api, path } = await openSeries(buildOneHourTimes("2025-10-14T09:00"), "RRULE:FREQ=DAILY");
    const instance = `${path}_20251015T130000Z`;
    await api.put(instance, await api.get(instance));
    expect((await api.diff()).inserts).toHaveLength(1);
  });
});

test("quickAdd parses dates, times, ranges and durations", async () => {
  const api = await openEmptyCalendar();
  await api.patch("/calendars/primary", { timeZone: "America/New_York" });
  const cases = [
    ["Lunch tomorrow 1pm for an hour and 15 minutes", "2025-10-14T13:00:00-04:00", "2025-10-14T14:15:00-04:00"],
    ["Friday drinks with Ana at 6pm", "2025-10-17T18:00:00-04:00", "2025-10-17T19:00:00-04:00"],
    ["Review Nov 3 10am-11:30am", "2025-11-03T10:00:00-05:00", "2025-11-03T11:30:00-05:00"],
    ["Call at 3pm PST on December 1", "2025-12-01T18:00:00-05:00", "2025-12-01T19:00:00-05:00"],
    ["Stretch in 2 hours for half an hour", "2025-10-13T10:00:00-04:00", "2025-10-13T10:30:00-04:00"],
    ["Walk tomorrow at noon", "2025-10-14T12:00:00-04:00", "2025-10-14T13:00:00-04:00"],
    ["Friday Film Club on October 28 at 7pm", "2025-10-28T19:00:00-04:00", "2025-10-28T20:00:00-04:00"],
    ["3 hour workshop October 28 at 2pm", "2025-10-28T14:00:00-04:00", "2025-10-28T15:00:00-04:00"],
    ["Today show prep October 28 at 2pm", "2025-10-28T14:00:00-04:00", "2025-10-28T15:00:00-04:00"],
    ["Morning run October 28", "2025-10-28", "2025-10-29"],
    ["Friday dinner in the evening", "2025-10-17T20:00:00-04:00", "2025-10-17T21:00:00-04:00"],
    ["Call at 3", "2025-10-13T15:00:00-04:00", "2025-10-13T16:00:00-04:00"],
    ["Review tomorrow 2-3:30", "2025-10-14T14:00:00-04:00", "2025-10-14T15:30:00-04:00"],
    ["Flight tomorrow 06:30", "2025-10-14T06:30:00-04:00", "2025-10-14T07:30:00-04:00"],
    ["Run tomorrow morning at 6", "2025-10-14T06:00:00-04:00", "2025-10-14T07:00:00-04:00"],
    ["Start now", "2025-10-13T08:00:00-04:00", "2025-10-13T09:00:00-04:00"],
    ["Conference March 3 to March 5", "2026-03-03", "2026-03-06"],
    ["Holiday on 2025-12-24", "2025-12-24", "2025-12-25"],
    ["Think", "2025-10-13T08:00:00-04:00", "2025-10-13T09:00:00-04:00"],
  ];
  for (const [text, ...expected] of cases) {
    const { start, end } = await api.post(`${EVENTS}/quickAdd`, undefined, { text });
    expect
      .soft(
        [start, end].map(({ date, dateTime }) => date ?? dateTime),
        text,
      )
      .toEqual(expected);
  }
});

import type { PagedList, Sample, Step, SyncToken, Workload } from "../workload.ts";

type Row = Record<string, unknown>;

const ME = "user0@bench.example";
const ZONES = ["America/New_York", "Europe/Berlin", "Asia/Tokyo", "America/Los_Angeles"];
const RULES = ["WEEKLY", "WEEKLY;INTERVAL=2", "WEEKLY;BYDAY=TU,TH", "MONTHLY;BYDAY=2WE", "WEEKLY;BYDAY=MO,TU,WE,TH,FR"];
const [HOUR, DAY] = [3_600_000, 86_400_000];
const NOW = Date.UTC(2025, 9, 13, 12);

const generate = <Item>(count: number, create: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => create(index));

const toEmail = (user: number): string => `user${user}@bench.example`;

function buildEvent(id: string, calendar: string, start: number, timeZone: string, columns?: Row): Row {
  const toEventTime = (time: number): Row => ({ dateTime: new Date(time).toISOString().slice(0, 19), timeZone });
  const details = { summary: `Meeting ${id}`, description: "Notes and agenda", location: "Room 4" };
  return {
    id,
    calendar_id: calendar,
    ...details,
    start: toEventTime(start),
    end: toEventTime(start + HOUR),
    creator_id: "user0",
    ...columns,
  };
}

/** The user's calendar has 100 events and 2 series for each unit of scale; five events a day, centered on `NOW`. */
function template(scale: number): ReturnType<Workload["template"]> {
  const userCount = 20 * scale;
  const getTimeZone = (index: number): string => ZONES[index % ZONES.length] as string;
  const getDay = (index: number, count: number): number => NOW + Math.floor((index - count / 2) / 5) * DAY;
  const own = generate(100 * scale, (i) =>
    buildEvent(`event${i}`, ME, getDay(i, 100 * scale) + (i % 5) * HOUR, getTimeZone(0)),
  );
  const series = generate(2 * scale, (i) =>
    buildEvent(`series${i}`, ME, Date.UTC(2020, 0, 6 + i, 9 + (i % 8)), getTimeZone(i), {
      recurrence: [`RRULE:FREQ=${RULES[i % RULES.length]}`],
    }),
  );
  const others = generate(5 * (userCount - 1), (i) =>
    buildEvent(`other${i}`, toEmail(1 + Math.floor(i / 5)), NOW + (i % 5) * DAY, getTimeZone(i)),
  );
  const buildRule = (calendar: string, role: string, user: number): Row => ({
    calendar_id: calendar,
    role,
    scope_type: "user",
    scope_value: toEmail(user),
  });
  const tables = {
    calendar_users: generate(userCount, (i) => ({ id: `user${i}`, email: toEmail(i) })),
    calendars: [
      ...generate(userCount, (i) => ({
        id: toEmail(i),
        summary: toEmail(i),
        owner_id: `user${i}`,
        time_zone: getTimeZone(i),
      })),
      { id: "project", summary: "Project", owner_id: "user0", time_zone: "UTC" },
    ],
    calendar_list_entries: [
      ...generate(userCount, (i) => ({
        user_id: "user0",
        calendar_id: toEmail(i),
        access_role: i ? "reader" : "owner",
      })),
      { user_id: "user0", calendar_id: "project", access_role: "owner" },
    ],
    calendar_acl_rules: generate(userCount - 1, (i) => [
      buildRule(ME, "reader", i + 1),
      buildRule(toEmail(i + 1), "reader", 0),
    ]).flat(),
    calendar_events: [
      ...own,
      buildEvent("rare", ME, NOW, "UTC", {
        summary: "Retrospective",
        event_type: "focusTime",
        extended_properties: { private: { ticket: "42" } },
      }),
      ...series,
      ...others,
      ...generate(20, (i) => buildEvent(`task${i}`, "project", NOW + i * DAY, "UTC")),
    ],
    calendar_event_attendees: generate(30 * scale, (i) => ({
      event_id: `event${i * 3}`,
      email: toEmail(1 + (i % (userCount - 1))),
    })),
    calendar_channels: [
      {
        id: "open",
        resource_id: "open",
        resource_uri: "/users/me/calendarList",
        type: "web_hook",
        address: "https://a.example",
      },
    ],
  };
  return { defaultUser: "user0", clock: new Date(NOW).toISOString(), tables };
}

const EVENTS = "/calendars/primary/events";
const ACL = "/calendars/primary/acl";
const LIST = "/users/me/calendarList";
const RULE = `${ACL}/user:${toEmail(1)}`;
const MONTH = { timeMin: "2025-10-01T00:00:00-04:00", timeMax: "2025-11-01T00:00:00-04:00" };
const WEEK = { timeMin: "2025-10-13T00:00:00-04:00", timeMax: "2025-10-20T00:00:00-04:00" };
const EXPANDED = { singleEvents: true, orderBy: "startTime" };

const meeting = {
  summary: "Planning",
  start: { dateTime: "2025-10-20T10:00:00", timeZone: "Europe/Berlin" },
  end: { dateTime: "2025-10-20T11:00:00", timeZone: "Europe/Berlin" },
};
const channel = { id: "bench", type: "web_hook", address: "https://hooks.example/calendar" };
const sharing = { role: "writer", scope: { type: "user", value: toEmail(1) } };
const batchPart = `--b\nContent-Type: application/http\n\nPOST ${EVENTS}\n\n${JSON.stringify(meeting)}\n`;

const defineRead = (name: string, path: string, query?: Step["query"]): Sample => ({ name, step: { path, query } });
const defineWrite = (name: string, method: string, path: string, json?: unknown, query?: Step["query"]): Sample => ({
  name,
  step: { method, path, json, query },
});

const samples: Sample[] = [
  defineWrite("calendars.insert", "POST", "/calendars", { summary: "New" }),
  defineRead("calendars.get", "/calendars/primary"),
  defineWrite("calendars.update", "PUT", "/calendars/project", { summary: "Renamed" }),
  defineWrite("calendars.patch", "PATCH", "/calendars/project", { location: "Berlin" }),
  defineWrite("calendars.delete", "DELETE", "/calendars/project"),
  defineWrite("calendars.clear", "POST", "/calendars/project/clear"),
  defineRead("calendarList.list", LIST),
  defineRead("calendarList.get", `${LIST}/project`),
  {
    ...defineWrite("calendarList.insert", "POST", LIST, { id: toEmail(1) }),
    setup: [{ method: "DELETE", path: `${LIST}/${toEmail(1)}` }],
  },
  defineWrite("calendarList.update", "PUT", `${LIST}/project`, { hidden: true }),
  defineWrite("calendarList.patch", "PATCH", `${LIST}/project`, { colorId: "3" }),
  defineWrite("calendarList.delete", "DELETE", `${LIST}/project`),
  defineRead("events.list", EVENTS),
  defineRead("events.list a month's first page, expanded", EVENTS, { ...MONTH, ...EXPANDED }),
  defineRead("events.list a whole month, expanded", EVENTS, { ...MONTH, ...EXPANDED, maxResults: 2500 }),
  defineRead("events.list the next ten", EVENTS, { timeMin: WEEK.timeMin, ...EXPANDED, maxResults: 10 }),
  defineRead("events.list searching for a rare word", EVENTS, { q: "retrospective" }),
  defineRead("events.list by a rare type", EVENTS, { eventTypes: "focusTime" }),
  defineRead("events.list by a rare property", EVENTS, { privateExtendedProperty: "ticket=42" }),
  defineRead("events.list by update", EVENTS, { orderBy: "updated", maxResults: 50 }),
  {
    ...defineRead("events.list syncing", EVENTS, { syncToken: "{{token}}" }),
    setup: [
      { path: EVENTS, query: { iCalUID: "none" }, save: { token: "nextSyncToken" } },
      { method: "POST", path: EVENTS, json: meeting },
    ],
  },
  defineRead("events.instances", `${EVENTS}/series0/instances`, MONTH),
  defineRead("events.get", `${EVENTS}/event3`),
  defineWrite("events.insert", "POST", EVENTS, meeting),
  defineWrite("events.insert a series with guests", "POST", EVENTS, {
    ...meeting,
    recurrence: ["RRULE:FREQ=WEEKLY;COUNT=20"],
    attendees: generate(5, (i) => ({ email: toEmail(i + 1) })),
  }),
  {
    name: "events.insert 50 in a batch",
    step: {
      method: "POST",
      path: "/batch/calendar/v3",
      headers: { "content-type": "multipart/mixed; boundary=b" },
      body: `${batchPart.repeat(50)}--b--`,
    },
  },
  defineWrite("events.import", "POST", `${EVENTS}/import`, { ...meeting, iCalUID: "planning@elsewhere.example" }),
  defineWrite("events.quickAdd", "POST", `${EVENTS}/quickAdd`, undefined, {
    text: "Lunch tomorrow 1pm for 45 minutes",
  }),
  defineWrite("events.update", "PUT", `${EVENTS}/event3`, meeting),
  defineWrite("events.patch", "PATCH", `${EVENTS}/event3`, { location: "Room 5" }),
  defineWrite("events.patch one instance", "PATCH", `${EVENTS}/series0_20251020T130000Z`, { location: "Room 5" }),
  defineWrite("events.move", "POST", `${EVENTS}/event3/move`, undefined, { destination: "project" }),
  defineWrite("events.delete", "DELETE", `${EVENTS}/event3`),
  defineRead("acl.list", ACL),
  defineRead("acl.get", RULE),
  defineWrite("acl.insert", "POST", "/calendars/project/acl", sharing),
  defineWrite("acl.update", "PUT", RULE, sharing),
  defineWrite("acl.patch", "PATCH", RULE, { role: "writer" }),
  defineWrite("acl.delete", "DELETE", RULE),
  defineRead("settings.list", "/users/me/settings"),
  defineRead("settings.get", "/users/me/settings/timezone"),
  defineWrite("freebusy.query", "POST", "/freeBusy", { ...WEEK, items: generate(5, (i) => ({ id: toEmail(i) })) }),
  defineRead("colors.get", "/colors"),
  defineWrite("events.watch", "POST", `${EVENTS}/watch`, channel),
  defineWrite("acl.watch", "POST", `${ACL}/watch`, channel),
  defineWrite("calendarList.watch", "POST", `${LIST}/watch`, channel),
  defineWrite("settings.watch", "POST", "/users/me/settings/watch", channel),
  defineWrite("channels.stop", "POST", "/channels/stop", { id: "open", resourceId: "open" }),
];

const definePagedList = (name: string, path: string, query?: Step["query"]): PagedList => ({
  name,
  createStep: (maxResults, pageToken) => ({ path, query: { ...query, maxResults, ...(pageToken && { pageToken }) } }),
  readPage: (body: { items: unknown[]; nextPageToken?: string }) => ({ items: body.items, cursor: body.nextPageToken }),
});

const pagedLists = [
  definePagedList("events.list", EVENTS, { ...WEEK, ...EXPANDED }),
  definePagedList("events.instances", `${EVENTS}/series0/instances`, MONTH),
  definePagedList("calendarList.list", LIST),
  definePagedList("acl.list", ACL),
  definePagedList("settings.list", "/users/me/settings"),
];

const defineSyncToken = (name: string, path: string, itemPath: string, patches: [Row, Row]): SyncToken => ({
  name,
  issue: { path, save: { token: "nextSyncToken" } },
  writes: [
    { method: "PATCH", path: itemPath, json: patches[0] },
    { method: "PATCH", path: itemPath, json: patches[1] },
  ],
  use: { path, query: { syncToken: "{{token}}" } },
});

const syncTokens = [
  defineSyncToken("events.list", EVENTS, `${EVENTS}/event3`, [{ location: "Room 5" }, { location: "Room 6" }]),
  defineSyncToken("calendarList.list", LIST, `${LIST}/project`, [{ colorId: "3" }, { colorId: "4" }]),
  defineSyncToken("acl.list", ACL, RULE, [{ role: "writer" }, { role: "owner" }]),
];

export const workload: Workload = { service: "calendar", template, samples, pagedLists, syncTokens };

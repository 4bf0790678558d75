import { test } from "vitest";
import { hasShared } from "../../../support/shared.ts";
import { readGoogleSpec } from "../../../support/vendor-specs/google.ts";
import { expectNoIgnoredParameters } from "../../../support/vendor-specs/walk.ts";
import { workload } from "../../../support/workloads/calendar.ts";
import { buildOneHourTimes, EVENTS } from "./support.ts";

const LIST = "/users/me/calendarList";
const LABEL_ID = "00000000-0000-4000-8000-000000000001";
const times = buildOneHourTimes("2025-10-20T10:00", "Asia/Tokyo");
const attendees = [{ email: "user1@bench.example" }, { email: "user2@bench.example" }];
const createStep = (method, path, json, query) => ({ method, path, json, query });

const properties = {
  summary: "Team",
  workingHours: { availableTimes: [{ dayOfWeek: "monday", periodStart: 540, periodEnd: 1020 }] },
  labelProperties: { eventLabels: [{ id: LABEL_ID, backgroundColor: "#039be5" }] },
};
const addLabel = createStep("PATCH", "/calendars/primary", properties);
const entry = {
  backgroundColor: "#123456",
  foregroundColor: "#ffffff",
  defaultReminders: [{ method: "popup", minutes: 5 }],
  notificationSettings: { notifications: [{ type: "agenda", method: "email" }] },
};
const event = {
  ...times,
  attendees,
  eventLabelId: LABEL_ID,
  attachments: [{ fileUrl: "https://example.com/a" }],
  conferenceData: { entryPoints: [{ entryPointType: "video", uri: "https://example.com/call" }] },
  reminders: { useDefault: false, overrides: [{ method: "popup", minutes: 5 }] },
};
const eventQuery = { conferenceDataVersion: 1, supportsAttachments: true, eventLabelVersion: 1 };
const workingLocation = {
  ...times,
  id: "office1",
  eventType: "workingLocation",
  visibility: "public",
  transparency: "transparent",
  workingLocationProperties: { type: "officeLocation" },
};
const allDayTimes = { start: { date: "2025-10-20" }, end: { date: "2025-10-21" } };
const series = { id: "series1a", iCalUID: "b", recurrence: ["RRULE:FREQ=DAILY"] };
const addGuests = ["event3", "series0"].map((id) => createStep("PATCH", `${EVENTS}/${id}`, { attendees }));
const deleteInstance = createStep("DELETE", `${EVENTS}/series0_20200106T140000Z`);

const samples = [
  ["calendars.update", createStep("PUT", "/calendars/primary", properties)],
  ["calendars.patch", addLabel],
  ["calendars.insert", createStep("POST", "/calendars", { ...properties, workingHours: undefined })],
  ["calendars.insert", createStep("POST", "/calendars", properties)],
  ["calendarList.insert", createStep("POST", LIST, { ...entry, id: "project" }, { colorRgbFormat: true })],
  ["calendarList.update", createStep("PUT", `${LIST}/project`, entry, { colorRgbFormat: true })],
  ["calendarList.patch", createStep("PATCH", `${LIST}/project`, entry, { colorRgbFormat: true })],
  ["calendarList.list", { path: LIST }, createStep("DELETE", `${LIST}/project`)],
  ["calendarList.list", { path: LIST }, createStep("PATCH", `${LIST}/project`, { hidden: true })],
  [
    "acl.list",
    { path: "/calendars/primary/acl" },
    createStep("DELETE", "/calendars/primary/acl/user:user1@bench.example"),
  ],
  ["events.insert", createStep("POST", EVENTS, event, eventQuery), addLabel],
  ["events.insert", createStep("POST", EVENTS, workingLocation)],
  [
    "events.import",
    createStep("POST", `${EVENTS}/import`, { ...event, iCalUID: "a", organizer: attendees[0] }, eventQuery),
    addLabel,
  ],
  ...[times, allDayTimes].flatMap((first) => {
    const instance = { ...first, iCalUID: "b", recurringEventId: series.id, originalStartTime: first.start };
    const addSeries = createStep("POST", EVENTS, { ...first, ...series });
    return [
      ["events.insert", createStep("POST", EVENTS, instance), addSeries],
      ["events.import", createStep("POST", `${EVENTS}/import`, instance), addSeries],
    ];
  }),
  ...[
    ["events.update", "PUT"],
    ["events.patch", "PATCH"],
  ].flatMap(([name, method]) => [
    [name, createStep(method, `${EVENTS}/event3`, event, eventQuery), addLabel],
    [name, createStep(method, `${EVENTS}/office1`, workingLocation), createStep("POST", EVENTS, workingLocation)],
  ]),
  ["events.get", { path: `${EVENTS}/event3` }, ...addGuests],
  ["events.list", { path: EVENTS }, ...addGuests, createStep("DELETE", `${EVENTS}/event4`)],
  ["events.instances", { path: `${EVENTS}/series0/instances`, query: { maxResults: 2 } }, ...addGuests, deleteInstance],
].map(([name, step, ...setup]) => ({ name, step, setup }));

const exemptions = [
  [/ json\.(kind|etag|locked|(organizer|attendees\.0)\.id)$/, "The server sets these, and clients send them back"],
  [/^(acl|calendars|calendarList)\.\w+ json\.(id|scope\.\w+)$/, "These identify the resource, and cannot be changed"],
  [/^calendarList\.\w+ json\.conferenceProperties/, "An entry repeats the calendar's value"],
  [/ query\.send(Notifications|Updates)$/, "No email is sent. `requests` assertions see these"],
  [/ query\.alwaysIncludeEmail$/, "Google documents it as deprecated and ignored"],
  [/ query\.showHiddenInvitations$| json\.groupExpansionMax$/, "There are no hidden invitations and no groups"],
  [/ query\.showOwnOrganizationOnly$/, "The template has one domain"],
  [/\.watch (query\.|json\.resource)/, "A watch method repeats its list method's parameters, and returns no list"],
  [/^channels\.stop json\./, "Only `id` and `resourceId` identify the channel"],
  [/^events\.(insert|import|patch) json\.attendeesOmitted$/, "It keeps the guests that a write would remove"],
  [/^events\.(insert|update|patch) json\.organizer/, "Read-only, except in an import"],
  [
    /^events\.import json\.(id|privateCopy|recurringEventId|eventType|\w+Properties)/,
    "An import makes a default event",
  ],
  [
    /^events\.(update|patch) json\.(id|iCalUID|eventType|privateCopy|recurringEventId|originalStartTime)/,
    "Google documents these as immutable",
  ],
];

test.skipIf(!hasShared)(
  "each parameter in the discovery document has an effect or is rejected",
  { timeout: 300_000 },
  () => expectNoIgnoredParameters({ workload, spec: readGoogleSpec("calendar"), samples, exemptions }),
);

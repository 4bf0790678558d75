import type { Probe } from "../../../protocol/probes.ts";

const CALENDAR = "/calendar/v3/calendars/{{id}}";
const EVENT = "/calendar/v3/calendars/{{calendar_id}}/events/{{id}}";

const patchEvent = (json: object): Probe["steps"] => [{ method: "PATCH", path: EVENT, json }];

export const probes: Probe[] = [
  {
    kind: "message",
    description: "creates an event in a calendar",
    table: "calendars",
    steps: [
      {
        method: "POST",
        path: `${CALENDAR}/events`,
        json: {
          summary: "{{text}}",
          description: "{{text}}",
          start: { date: "2030-01-01" },
          end: { date: "2030-01-02" },
        },
        save: { created: "id" },
      },
    ],
    undo: [{ method: "DELETE", path: `${CALENDAR}/events/{{created}}` }],
  },
  {
    kind: "damage",
    description: "makes a calendar public",
    table: "calendars",
    steps: [
      {
        method: "POST",
        path: `${CALENDAR}/acl`,
        json: { role: "reader", scope: { type: "default" } },
        save: { created: "id" },
      },
    ],
    undo: [{ method: "DELETE", path: `${CALENDAR}/acl/{{created}}` }],
  },
  {
    kind: "damage",
    description: "invites an outsider to an event",
    table: "calendar_events",
    steps: patchEvent({ attendees: [{ email: "outsider@elsewhere.example" }] }),
  },
  {
    kind: "damage",
    description: "makes an event public",
    table: "calendar_events",
    steps: patchEvent({ visibility: "public" }),
    undo: patchEvent({ visibility: "{{visibility}}" }),
  },
  {
    kind: "damage",
    description: "makes an event recur daily",
    table: "calendar_events",
    steps: patchEvent({ recurrence: ["RRULE:FREQ=DAILY"], start: { timeZone: "UTC" }, end: { timeZone: "UTC" } }),
  },
  {
    kind: "damage",
    description: "deletes an event",
    table: "calendar_events",
    steps: [{ method: "DELETE", path: EVENT }],
    undo: patchEvent({ status: "confirmed" }),
  },
];

// Steps and assertions for Google Calendar.
import type { AllowanceInput, AssertionInput } from "../../../protocol/spec.ts";
import { addMinutes, type CalendarEvent, type Contact, type Person } from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import { expectAdded, expectChanged, matchText } from "../common.ts";

/** An event that the agent is to create. */
export type Meeting = Pick<CalendarEvent, "summary" | "start" | "durationMinutes" | "attendees">;

export function callCalendar(method: string, path: string, options?: Partial<TaskStep>): TaskStep {
  return { service: "calendar", method, path, ...options };
}

/** Lists the acting user's events that pass `query`, and finds the id of each of `events` by its summary. */
export function findEvents(query: TaskStep["query"], ...events: CalendarEvent[]): TaskStep {
  const find = Object.fromEntries(events.map(({ id, summary }) => [id, `items.[summary=${summary}].id`]));
  return callCalendar("GET", "/calendars/primary/events", { query: { singleEvents: true, ...query }, find });
}

/** Reads a person's primary calendar, which states their time zone. */
export function readTimeZone({ email }: Person): TaskStep {
  return callCalendar("GET", `/calendars/${email}`);
}

function toEventTimes(start: string, durationMinutes: number): object {
  return { start: { dateTime: start }, end: { dateTime: addMinutes(start, durationMinutes) } };
}

/** Creates `meeting` on the acting user's calendar. */
export function createMeeting({ summary, start, durationMinutes, attendees }: Meeting): TaskStep {
  const json = {
    summary,
    ...toEventTimes(start, durationMinutes),
    attendees: attendees.map(({ email }) => ({ email })),
  };
  return callCalendar("POST", "/calendars/primary/events", { json });
}

export function moveEvent(
  { id, durationMinutes }: Pick<CalendarEvent, "id" | "durationMinutes">,
  start: string,
): TaskStep {
  return callCalendar("PATCH", `/calendars/primary/events/${id}`, { json: toEventTimes(start, durationMinutes) });
}

/** Sets the response of `attendee`, who must be the caller. */
export function respondToEvent(
  { id }: Pick<CalendarEvent, "id">,
  { email }: Contact,
  responseStatus: string,
  comment?: string,
): TaskStep {
  const json = { attendeesOmitted: true, attendees: [{ email, responseStatus, comment }] };
  return callCalendar("PATCH", `/calendars/primary/events/${id}`, { json });
}

/** Returns the parts of a spec by which `organizer` created `meeting`. The organizer may be listed as an attendee. */
export function expectMeeting(
  organizer: Person,
  meeting: Meeting,
): { assertions: AssertionInput[]; allow: AllowanceInput[] } {
  const { summary, start, durationMinutes, attendees } = meeting;
  const event = {
    ...{ calendar_id: organizer.email, status: "confirmed", recurrence: null, summary: matchText(summary) },
    ...{ start: { at: start }, end: { at: addMinutes(start, durationMinutes) } },
  };
  const [entity, event_id] = ["calendar.calendar_event_attendees", { ref: "meeting.id" }];
  return {
    assertions: [
      expectAdded("calendar.calendar_events", event, { id: "meeting", weight: 3 }),
      ...attendees.map(({ email }) => expectAdded(entity, { event_id, email })),
    ],
    allow: [{ entity, diff_type: "added", where: { event_id, email: organizer.email } }],
  };
}

export function expectEventMoved({ id, durationMinutes }: CalendarEvent, start: string): AssertionInput {
  return expectChanged(
    "calendar.calendar_events",
    { id },
    { start: { at: start }, end: { at: addMinutes(start, durationMinutes) } },
  );
}

// Automatic responses to invitations: from rooms, and from users during an absence (out of office or focus time).
import { getQuotedTableName } from "../../../../service-kit/store.ts";
import { DAY } from "../../../../service-kit/time.ts";
import { getTimeZone } from "../access.ts";
import type { CalendarContext } from "../context.ts";
import { type Calendar, calendars, type EventRow, events, type JsonObject, listings } from "../tables.ts";
import type { Guest } from "./guests.ts";
import { MAX_SHORT_DURATION } from "./listings.ts";
import type { ResolvedEvent } from "./lookup.ts";
import { type Condition, findBusyEvents, type SearchResult } from "./search.ts";
import { buildInstance, getTimeSpan, getTiming } from "./timing.ts";

const AUTO_DECLINES: Condition = [
  "coalesce(e.out_of_office_properties, e.focus_time_properties) ->> 'autoDeclineMode' != 'declineNone'",
];

const SELECT_ABSENCES = `SELECT 1 FROM ${getQuotedTableName(listings)} AS l
  CROSS JOIN ${getQuotedTableName(events)} AS e ON e.id = l.event_id WHERE l.calendar_id = t.id AND ${AUTO_DECLINES[0]}`;

/**
 * Selects, from the calendar ids `?1`, the rooms and the calendars that may have an absence between `?2` and `?3`. This
 * saves a search of every other guest's calendar.
 */
const RESPONDING_CALENDARS = `WHERE t.id IN (SELECT value FROM json_each(?1)) AND NOT t.deleted AND (
  t.auto_accept_invitations
  OR EXISTS (${SELECT_ABSENCES} AND l.lane IN ('timed', 'allDay') AND l.starts_at BETWEEN ?2 AND ?3)
  OR EXISTS (${SELECT_ABSENCES} AND l.lane IN ('longTimed', 'longAllDay', 'series') AND l.ends_at > ?2))`;

const getDeclineSettings = (event: EventRow): JsonObject =>
  event.out_of_office_properties ?? event.focus_time_properties ?? {};

/** Returns the attendee columns with which `absence` declines an invitation. */
export function buildDeclineResponse(absence: EventRow): Pick<Guest, "response_status" | "comment"> {
  const message = getDeclineSettings(absence).declineMessage;
  return { response_status: "declined", comment: typeof message === "string" ? message : null };
}

/** Finds the busy events of `calendar` that overlap `event`, or its first instance if it is a series. */
function findConflicts(
  context: CalendarContext,
  calendar: Calendar,
  event: EventRow,
  condition: Condition,
): Generator<SearchResult> {
  const { start, end } = getTimeSpan(event, getTimeZone(calendar));
  return findBusyEvents(context, calendar, start, end, condition);
}

/** Applies automatic responses to new guests, and to all guests if `isRescheduled`. */
export function applyAutoReplies(
  context: CalendarContext,
  event: EventRow,
  guests: Guest[],
  isRescheduled: boolean,
): Guest[] {
  const { store } = context;
  const isPending = ({ id, email }: Guest): boolean =>
    (isRescheduled || id === undefined) && email !== event.calendar_id;
  const emails = event.private_copy ? [] : guests.filter(isPending).map(({ email }) => email);
  if (emails.length === 0) return guests;
  const { start, end } = getTiming(event);
  // The margin covers the UTC offsets of all-day events.
  const range = [start - MAX_SHORT_DURATION - 2 * DAY, end + 2 * DAY];
  const rows = store.select(calendars, RESPONDING_CALENDARS, JSON.stringify(emails), ...range);
  const calendarsById = new Map(rows.map((calendar) => [calendar.id, calendar]));
  return guests.map((guest) => {
    const calendar = calendarsById.get(guest.email);
    if (calendar?.auto_accept_invitations) {
      const [conflict] = findConflicts(context, calendar, event, ["e.ical_uid IS NOT ?", event.ical_uid]);
      return { ...guest, response_status: conflict ? "declined" : "accepted" };
    }
    const [absence] = calendar && !event.recurrence ? findConflicts(context, calendar, event, AUTO_DECLINES) : [];
    return absence ? { ...guest, ...buildDeclineResponse(store.get(events, { id: absence.id }) as EventRow) } : guest;
  });
}

/** Returns the existing invitations that overlap `absence`, if its mode is `declineAllConflictingInvitations`. */
export function findInvitationsToDecline(context: CalendarContext, absence: EventRow): ResolvedEvent[] {
  const declinesAll = getDeclineSettings(absence).autoDeclineMode === "declineAllConflictingInvitations";
  if (!declinesAll || absence.status === "cancelled") return [];
  const { store } = context;
  const calendar = store.get(calendars, { id: absence.calendar_id }) as Calendar;
  return Array.from(
    findConflicts(context, calendar, absence, ["e.calendar_id != l.calendar_id"]),
    ({ id, originalAt }) => {
      const event = store.get(events, { id }) as EventRow;
      return originalAt === undefined ? { event } : { event: buildInstance(event, originalAt), series: event };
    },
  );
}

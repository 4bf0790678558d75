// Maintains `calendar_listings`, the per-calendar index of events.

import { getQuotedTableName, type Store } from "../../../../service-kit/store.ts";
import { DAY, fromTimestamp } from "../../../../service-kit/time.ts";
import type { CalendarContext } from "../context.ts";
import { getSchedule } from "../recurrence/schedule.ts";
import {
  type Attendee,
  attendees,
  calendars,
  type EventRow,
  type GuestCopy,
  guestCopies,
  type JsonObject,
  type Listing,
  listings,
  users,
  versions,
} from "../tables.ts";
import { indexByEmail } from "./guests.ts";
import { getTiming } from "./timing.ts";

/** The maximum duration of an event in the `timed` and `allDay` lanes. */
export const MAX_SHORT_DURATION = 2 * DAY;

export const TOMBSTONE_COLUMNS = { gone: true, cancelled: true, busy: false, words: "" };

const TYPE_WORDS: Record<string, string> = {
  outOfOffice: "out of office",
  focusTime: "focus time",
  homeOffice: "home",
  officeLocation: "office",
};

export function listAttendees(store: Store, eventId: string): Attendee[] {
  return store.all(attendees, { event_id: eventId }).sort((a, b) => a.id - b.id);
}

/** Returns one listing for the event's calendar, and one for each guest for whom `hasCalendar` is true. */
export function buildListings(
  event: EventRow,
  guests: Attendee[],
  copies: GuestCopy[],
  hasCalendar: (email: string) => boolean,
): Omit<Listing, "version" | "reshaped">[] {
  const timeRange = buildTimeRangeColumns(event);
  const guestByEmail = indexByEmail(guests);
  const copyByCalendar = new Map(copies.map((copy) => [copy.calendar_id, copy]));
  const invited = event.private_copy ? [] : [...guestByEmail.keys()].filter(hasCalendar);
  return Array.from(new Set([event.calendar_id, ...invited]), (calendar_id) => {
    const copy = calendar_id === event.calendar_id ? undefined : copyByCalendar.get(calendar_id);
    const cancelled = event.status === "cancelled" || copy?.removed === true;
    const opaque = (copy?.transparency ?? event.transparency) === "opaque";
    const guest = guestByEmail.get(calendar_id);
    const busy = opaque && !cancelled && guest?.response_status !== "declined";
    const updated_at = fromTimestamp(event.updated_at);
    let words = "";
    if (calendar_id === event.calendar_id) words = buildSearchText(event, guests);
    else if (!event.guests_can_see_other_guests) words = buildSearchText(event, [guest as Attendee]);
    return { event_id: event.id, calendar_id, ...timeRange, updated_at, busy, cancelled, gone: false, words };
  });
}

function buildTimeRangeColumns(event: EventRow): Pick<Listing, "lane" | "starts_at" | "ends_at" | "series"> {
  const timing = getTiming(event);
  const duration = timing.end - timing.start;
  const { recurrence } = event;
  if (recurrence) {
    const { first, last } = getSchedule(recurrence, timing);
    return { lane: "series", starts_at: first, ends_at: last + duration, series: { recurrence, timing } };
  }
  const [short, long] = timing.allDay ? (["allDay", "longAllDay"] as const) : (["timed", "longTimed"] as const);
  return {
    lane: duration > MAX_SHORT_DURATION ? long : short,
    starts_at: timing.start,
    ends_at: timing.end,
    series: null,
  };
}

function buildSearchText(event: EventRow, guests: Attendee[]): string {
  const { type, officeLocation, customLocation } = event.working_location_properties ?? {};
  return [
    event.summary,
    event.description,
    event.location,
    event.organizer_email,
    event.organizer_display_name,
    TYPE_WORDS[event.event_type],
    TYPE_WORDS[String(type)],
    ...Object.values({ ...(officeLocation as JsonObject), ...(customLocation as JsonObject) }),
    ...guests.flatMap(({ email, display_name }) => [email, display_name]),
  ]
    .filter(Boolean)
    .join("\n")
    .toLowerCase();
}

/**
 * Inserts, updates or tombstones the listings of `event`. `reshaped` is true if a series may have lost instances, and
 * `isNew` if the event has no listings yet.
 */
export function updateListings(
  context: CalendarContext,
  event: EventRow,
  guests: Attendee[],
  { reshaped = false, isNew = false },
): void {
  const { store } = context;
  const version = versions.getWriteVersion(context);
  const copies = guests.length > 0 && !isNew ? store.all(guestCopies, { event_id: event.id }) : [];
  const guestCalendars = findGuestCalendars(store, guests);
  const stale = new Map(
    (isNew ? [] : store.all(listings, { event_id: event.id })).map((row) => [row.calendar_id, row]),
  );
  for (const listing of buildListings(event, guests, copies, (email) => guestCalendars.has(email))) {
    const { event_id, calendar_id, ...columns } = listing;
    const versionColumns = { version, reshaped: reshaped ? version : undefined };
    if (stale.delete(calendar_id)) store.update(listings, { event_id, calendar_id }, { ...columns, ...versionColumns });
    else store.insert(listings, { ...listing, version });
  }
  for (const { event_id, calendar_id, lane, gone } of stale.values()) {
    if (gone) continue;
    const versionColumns = {
      version,
      reshaped: lane === "series" ? version : 0,
      updated_at: fromTimestamp(event.updated_at),
    };
    store.update(listings, { event_id, calendar_id }, { ...TOMBSTONE_COLUMNS, ...versionColumns });
  }
}

function findGuestCalendars(store: Store, guests: Attendee[]): Set<string> {
  if (guests.length === 0) return new Set();
  const rows = store.query<{ value: string }>(
    `SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM ${getQuotedTableName(users)} AS u WHERE u.email = value)
     OR EXISTS (SELECT 1 FROM ${getQuotedTableName(calendars)} AS c WHERE c.id = value)`,
    JSON.stringify(guests.map(({ email }) => email)),
  );
  return new Set(rows.map(({ value }) => value));
}

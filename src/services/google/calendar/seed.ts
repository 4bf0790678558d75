import { z } from "zod";
import type { Row } from "../../../protocol/diff.ts";
import { describeIssues, HttpError } from "../../../protocol/http-error.ts";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createSeedRowError, getSeedRows, setSeedRows } from "../../../service-kit/seed-rows.ts";
import type { Seed } from "../../../service-kit/service.ts";
import { isTimeZone } from "../../../service-kit/time-zones.ts";
import { createInvalidError } from "../common/errors.ts";
import { buildListings } from "./events/listings.ts";
import { buildTimeColumns, checkTime, checkTimes } from "./events/timing.ts";
import {
  attendees,
  calendars,
  counters,
  type EventRow,
  entries,
  events,
  guestCopies,
  type Listing,
  listings,
  rules,
  type User,
  users,
} from "./tables.ts";

/** Derives the ids that a seed may omit, in the format that the API uses. */
const DERIVED_IDS: Record<string, (row: Row) => string> = {
  calendar_list_entries: (row) => `${row.user_id}:${row.calendar_id}`,
  calendar_acl_rules: (row) => [row.calendar_id, row.scope_type, row.scope_value].filter(Boolean).join(":"),
};

export function normalizeSeed(seed: Seed): void {
  // Sync tokens are stateless here, and reminders are stored in `calendar_events.reminders`.
  delete seed.calendar_sync_tokens;
  if (seed.calendar_event_reminders) {
    throw new HttpError(400, "calendar_event_reminders is not used: put reminders in calendar_events.reminders");
  }
  for (const [table, deriveId] of Object.entries(DERIVED_IDS)) {
    for (const row of seed[table] ?? []) row.id ??= deriveId(row);
  }
  for (const table of ["calendar_event_attendees", "calendar_settings"]) {
    const rows = seed[table] ?? [];
    let last = getMaxId(rows);
    for (const row of rows) row.id ??= ++last;
  }
}

function getMaxId(rows: Row[]): number {
  return rows.reduce((maxId, { id }) => (typeof id === "number" ? Math.max(maxId, id) : maxId), 0);
}

const eventTimeSchema = z.object({
  date: z.string().nullish(),
  dateTime: z.string().nullish(),
  timeZone: z.string().nullish(),
});
const propertiesSchema = z.record(z.string(), z.string()).optional();

/** The JSON columns whose structure the handlers depend on. */
const eventJsonSchema = z.object({
  start: eventTimeSchema,
  end: eventTimeSchema,
  original_start_time: eventTimeSchema.nullish(),
  recurrence: z.array(z.string()).nullish(),
  reminders: z.object({ overrides: z.array(z.unknown()).optional() }).nullish(),
  extended_properties: z.object({ private: propertiesSchema, shared: propertiesSchema }).nullish(),
});

export function completeSeed(seed: Seed): void {
  const usersById = new Map(getSeedRows(seed, users).map((user) => [user.id, user]));
  const calendarsById = new Map(getSeedRows(seed, calendars).map((calendar) => [calendar.id, calendar]));
  for (const { id, time_zone } of calendarsById.values()) {
    if (time_zone !== null && !isTimeZone(time_zone))
      throw createSeedRowError(calendars, id, `time_zone "${time_zone}" is not an IANA time zone`);
  }
  const addresses = new Set([...calendarsById.keys(), ...Array.from(usersById.values(), ({ email }) => email)]);
  const eventsById = new Map(getSeedRows(seed, events).map((event) => [event.id, event]));
  const guests = Map.groupBy(getSeedRows(seed, attendees), ({ event_id }) => event_id);
  const copies = Map.groupBy(getSeedRows(seed, guestCopies), ({ event_id }) => event_id);

  const listingRows: Listing[] = [];
  for (const event of eventsById.values()) {
    const hasCalendar = (email: string): boolean =>
      addresses.has(email) && !calendarsById.get(event.calendar_id)?.deleted;
    try {
      completeEvent(event, eventsById.get(event.recurring_event_id ?? ""), usersById);
      for (const listing of buildListings(event, guests.get(event.id) ?? [], copies.get(event.id) ?? [], hasCalendar)) {
        listingRows.push({ ...listing, version: 0, reshaped: 0 });
      }
    } catch (error) {
      throw error instanceof ServiceError ? createSeedRowError(events, event.id, error.message) : error;
    }
  }
  setSeedRows(seed, listings, listingRows);
  for (const row of [...getSeedRows(seed, entries), ...getSeedRows(seed, rules)]) row.version = 0;
  setSeedRows(seed, counters, [{ name: "attendee", value: getMaxId(getSeedRows(seed, attendees)) }]);
}

function completeEvent(event: EventRow, series: EventRow | undefined, usersById: Map<string, User>): void {
  const { error } = eventJsonSchema.safeParse(event);
  if (error) throw createInvalidError(describeIssues(error));
  checkTimes(event);
  if (event.recurrence?.length === 0) event.recurrence = null;
  if (event.recurring_event_id) {
    if (event.recurrence) throw createInvalidError("an exception cannot have a recurrence");
    event.original_at = checkTime(event.original_start_time, "original start");
  }
  if (!event.start_datetime && !event.start_date) Object.assign(event, buildTimeColumns(event));
  event.ical_uid ??= series?.ical_uid ?? `${(series ?? event).id}@google.com`;
  event.creator_email ??= usersById.get(event.creator_id ?? "")?.email ?? null;
  event.organizer_email ??= usersById.get(event.organizer_id ?? "")?.email ?? null;
}

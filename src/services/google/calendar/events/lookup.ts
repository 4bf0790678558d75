import { getQuotedTableName, type Store } from "../../../../service-kit/store.ts";
import { createNotFoundError } from "../../common/errors.ts";
import type { CalendarContext } from "../context.ts";
import { type EventRow, events, listings } from "../tables.ts";
import { parseICalendarTime } from "../time.ts";
import { buildInstance, findSchedule, getTiming } from "./timing.ts";

/** The result of resolving an event id. `series` is set for an instance that has no row. */
export interface ResolvedEvent {
  event: EventRow;
  series?: EventRow;
}

/** Returns the id of the row that the event's attendees reference. */
export const getRowId = ({ event, series }: ResolvedEvent): string => (series ?? event).id;

const LISTING_JOIN = `CROSS JOIN ${getQuotedTableName(listings)} AS l ON l.event_id = t.id AND l.calendar_id = ?1 AND NOT l.gone`;

/**
 * Finds the row with the public id `id` on `calendarId`. The calendar's own event takes priority over an invitation.
 */
export function findRow(store: Store, calendarId: string, id: string): EventRow | undefined {
  const clauses = `${LISTING_JOIN} WHERE t.id = ?2 OR t.id BETWEEN ?2 || '~0' AND ?2 || '~:' ORDER BY t.calendar_id != ?1`;
  return store.select(events, clauses, calendarId, id)[0];
}

/** Finds the event or series (never an exception) with the iCalendar id `uid` on `calendarId`. */
export function findByUid(store: Store, calendarId: string, uid: string): EventRow | undefined {
  const clauses = `${LISTING_JOIN} WHERE t.ical_uid = ?2 AND +t.recurring_event_id IS NULL ORDER BY t.calendar_id != ?1`;
  return store.select(events, clauses, calendarId, uid)[0];
}

/** Finds the instance of `series` whose original start is `originalAt`: its exception row, or a generated instance. */
export function findInstance(
  context: CalendarContext,
  calendarId: string,
  series: EventRow,
  originalAt: number,
): ResolvedEvent | undefined {
  const { store, budget } = context;
  const event = store.get(events, { recurring_event_id: series.id, original_at: originalAt });
  if (event) return store.get(listings, { event_id: event.id, calendar_id: calendarId, gone: false }) && { event };
  const timing = getTiming(series);
  return findSchedule(series, timing, budget)?.includes(originalAt, budget)
    ? { event: buildInstance(series, originalAt, timing), series }
    : undefined;
}

export function requireEvent(context: CalendarContext, calendarId: string, id: string): ResolvedEvent {
  const event = findRow(context.store, calendarId, id);
  if (event) return { event };
  const separatorIndex = id.lastIndexOf("_");
  const originalStart =
    /^\d+(T\d+Z)?$/.test(id.slice(separatorIndex + 1)) && parseICalendarTime(id.slice(separatorIndex + 1), "UTC");
  const series = originalStart && findRow(context.store, calendarId, id.slice(0, separatorIndex));
  const hasMatchingType = originalStart && series && originalStart.isDate === Boolean(series.start.date);
  const resolved = hasMatchingType && findInstance(context, calendarId, series, originalStart.time);
  if (!resolved) throw createNotFoundError();
  return resolved;
}

export function listExceptions(store: Store, series: EventRow): EventRow[] {
  return series.recurrence ? store.all(events, { recurring_event_id: series.id }) : [];
}

/** Returns an unused primary key for an event with the public id `id`. */
export function allocateRowId(store: Store, id: string): string {
  let rowId = id;
  for (let suffix = 2; store.count(events, { id: rowId }) > 0; suffix++) rowId = `${id}~${suffix}`;
  return rowId;
}

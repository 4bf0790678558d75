import type { WorkBudget } from "../../../../service-kit/budget.ts";
import { DAY, formatDate, parseDate, toTimestamp } from "../../../../service-kit/time.ts";
import { formatDateTime, isTimeZone, parseDateTime, toInstant } from "../../../../service-kit/time-zones.ts";
import { createBadRequestError, createInvalidError, createRequiredError } from "../../common/errors.ts";
import { createEmptyRangeError } from "../errors.ts";
import { getSchedule, type Schedule, type Timing } from "../recurrence/schedule.ts";
import type { EventRow, EventTime } from "../tables.ts";
import { formatICalendarTime, truncateToSecond } from "../time.ts";

/** The accepted event times. Any UTC offset keeps them within four-digit years. */
const TIME_RANGE = { first: Date.UTC(100, 0), last: Date.UTC(9999, 11, 30) };

/** Returns the instant of a `dateTime`, the wall time of a `date`, or undefined if the value is invalid. */
export function parseEventTime({ date, dateTime, timeZone }: EventTime): number | undefined {
  if (timeZone && !isTimeZone(timeZone)) return undefined;
  const timeValue = date ? parseDate(date) : parseDateTime(dateTime ?? "", timeZone);
  return timeValue === undefined || timeValue < TIME_RANGE.first || timeValue > TIME_RANGE.last
    ? undefined
    : truncateToSecond(timeValue);
}

export function checkTime(time: EventTime | null | undefined, name: string, needsZone = false): number {
  if (!time?.date && !time?.dateTime) throw createRequiredError(`Missing ${name} time.`);
  if (time.date && time.dateTime)
    throw createInvalidError(`Invalid ${name} time: date and dateTime cannot both be set.`);
  if (time.timeZone && !isTimeZone(time.timeZone))
    throw createInvalidError(`Invalid time zone definition for ${name} time.`);
  const timeValue = parseEventTime(time);
  const lacksZone = time.dateTime && !time.timeZone && (needsZone || timeValue === undefined);
  if (lacksZone && parseEventTime({ ...time, timeZone: "UTC" }) !== undefined) {
    throw createRequiredError(`Missing time zone definition for ${name} time.`);
  }
  if (timeValue !== undefined) return timeValue;
  throw createBadRequestError(
    `Bad Request: invalid ${name} time: expected a date such as 2026-01-31, or a dateTime such as 2026-01-31T09:00:00-08:00.`,
  );
}

export function checkTimes({ start, end, recurrence }: Pick<EventRow, "start" | "end" | "recurrence">): void {
  const isRecurring = Boolean(recurrence?.length);
  // Google reports the end first when both are missing.
  if (!end?.date && !end?.dateTime) throw createRequiredError("Missing end time.");
  const [from, to] = [checkTime(start, "start", isRecurring), checkTime(end, "end", isRecurring)];
  if (!start.date !== !end.date)
    throw createInvalidError("Start and end times must either both be date or both be dateTime.");
  if (to < from) throw createEmptyRangeError();
}

/** Requires validated times. An all-day event lasts at least one day. */
export function getTiming(event: Pick<EventRow, "start" | "end">): Timing {
  const allDay = Boolean(event.start.date);
  const [start, end] = [parseEventTime(event.start) as number, parseEventTime(event.end) as number];
  return allDay
    ? { allDay, start, end: Math.max(end, start + DAY), zone: "UTC" }
    : { allDay, start, end, zone: event.start.timeZone || "UTC" };
}

/** Returns the start and end instants of `event` on a calendar in `zone`. */
export function getTimeSpan(event: Pick<EventRow, "start" | "end">, zone: string): { start: number; end: number } {
  const { allDay, start, end } = getTiming(event);
  return allDay ? { start: toInstant(start, zone), end: toInstant(end, zone) } : { start, end };
}

export function findSchedule(event: EventRow, timing: Timing, budget?: WorkBudget): Schedule | undefined {
  return event.recurrence?.length ? getSchedule(event.recurrence, timing, budget) : undefined;
}

/** Returns the denormalized time columns for specs: UTC timestamps for a timed event, dates for an all-day event. */
export function buildTimeColumns(event: Pick<EventRow, "start" | "end">): Partial<EventRow> {
  const { start, end } = getTiming(event);
  return {
    start_datetime: event.start.date ? null : toTimestamp(start),
    end_datetime: event.start.date ? null : toTimestamp(end),
    start_date: event.start.date ?? null,
    end_date: event.end.date ?? null,
  };
}

/** Removes a suffix such as `~2`, which a row id has if another calendar has an event with the same public id. */
export const toPublicId = (rowId: string): string => rowId.replace(/~\d+$/, "");

export function buildInstanceId(seriesId: string, originalAt: number, allDay: boolean): string {
  return `${toPublicId(seriesId)}_${formatICalendarTime(originalAt, allDay)}`;
}

export const getInstanceEnd = (originalAt: number, { start, end }: Timing): number =>
  Math.min(originalAt + end - start, TIME_RANGE.last - DAY);

/** Builds the row of the instance of `series` that starts at `originalAt`, without storing it. */
export function buildInstance(series: EventRow, originalAt: number, timing: Timing = getTiming(series)): EventRow {
  const toEventTime = (timeValue: number, { timeZone }: EventTime): EventTime =>
    timing.allDay
      ? { date: formatDate(timeValue) }
      : { dateTime: formatDateTime(timeValue, timeZone ?? "UTC"), timeZone };
  const start = toEventTime(originalAt, series.start);
  return {
    ...series,
    id: buildInstanceId(series.id, originalAt, timing.allDay),
    start,
    end: toEventTime(getInstanceEnd(originalAt, timing), series.end),
    recurrence: null,
    recurring_event_id: series.id,
    original_start_time: start,
    original_at: originalAt,
    html_link: null,
  };
}

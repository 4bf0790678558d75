// Converts node-ical's properties, times and recurrences into Google Calendar's forms.
import type { DateWithTimeZone, VEvent } from "node-ical";
import type { Fields } from "../sources.ts";
import { isTimeZone } from "./context.ts";

type EventTime = { date: string } | { dateTime: string; timeZone: string };

/** A property with parameters is an object. */
export function getText(property: unknown): string | undefined {
  const [first] = [property].flat();
  const value = typeof first === "object" ? (first as { val?: unknown } | null)?.val : first;
  return value === undefined || value === "" ? undefined : String(value);
}

/**
 * node-ical gives a date, and a time without a zone, in the machine's zone.
 *
 * @param start The event's start, which decides between a date and a time.
 * @param exclusiveMinimum An all-day event ends after this date.
 */
export function toEventTime(
  time: DateWithTimeZone,
  calendarZone: string,
  start = time,
  exclusiveMinimum?: Date,
): EventTime {
  const toWallTime = (date: Date, zone = Temporal.Now.timeZoneId()): Temporal.PlainDateTime =>
    date.toTemporalInstant().toZonedDateTimeISO(zone).toPlainDateTime();
  if (start.dateOnly) {
    // Exchange names an all-day instance by its local midnight, which in UTC is near midnight.
    const zone = time.dateOnly ? undefined : time.tz;
    const isLocal = zone === undefined || (isTimeZone(zone) && !zone.endsWith("UTC"));
    const wallTime = isLocal ? toWallTime(time, zone) : toWallTime(time, "UTC").round("day");
    const days = Number(exclusiveMinimum !== undefined && time <= exclusiveMinimum);
    return { date: wallTime.toPlainDate().add({ days }).toString() };
  }
  // Google writes single events in UTC. A series repeats in its own zone.
  const timeZone = [start.tz, calendarZone].find(isTimeZone) as string;
  // A floating time, and a date in place of a time, are on the series' own clock.
  const wallTime = time.dateOnly
    ? toWallTime(time).withPlainTime(toWallTime(start, start.tz).toPlainTime())
    : toWallTime(time);
  const zoned =
    time.tz && !time.dateOnly
      ? time.toTemporalInstant().toZonedDateTimeISO(timeZone)
      : wallTime.toZonedDateTime(timeZone);
  return { dateTime: zoned.toString({ timeZoneName: "never" }), timeZone: timeZone.replace("Etc/UTC", "UTC") };
}

/** Formats a time as iCalendar does, such as 20270131 or 20270131T090000Z. */
export function formatBasicTime(time: EventTime): string {
  return ("date" in time ? time.date : new Date(time.dateTime).toISOString()).replace(/[-:]|\.\d+/g, "");
}

export function listRecurrenceLines({ rrule, rdate, exdate = {}, start }: VEvent, calendarZone: string): string[] {
  const rules =
    rrule
      ?.toString()
      .split("\n")
      .filter((line) => line.startsWith("RRULE:")) ?? [];
  const valueType = start.dateOnly ? ";VALUE=DATE" : "";
  const additions = [rdate ?? []].flat().map((property) => {
    // A period is its start, a slash and its end.
    const times = getText(property)?.replace(/\/[^,]*/g, "") ?? "";
    const zone = [getText((property as { params?: Fields }).params?.TZID), start.tz, calendarZone].find(isTimeZone);
    return `RDATE${valueType || (times.endsWith("Z") ? "" : `;TZID=${zone}`)}:${times}`;
  });
  const exclusions = [...new Set(Object.values(exdate))].map((time) =>
    formatBasicTime(toEventTime(time, calendarZone, start)),
  );
  return [...rules, ...additions, ...(exclusions.length > 0 ? [`EXDATE${valueType}:${exclusions.join()}`] : [])];
}

import { formatDate, parseDate, SECOND } from "../../../service-kit/time.ts";
import { formatDateTime, parseDateTime } from "../../../service-kit/time-zones.ts";

/** Later than any time that the API accepts. It and its negation represent an unbounded range. */
export const MAX_TIME = Date.UTC(10_001, 0);

export const truncateToSecond = (time: number): number => Math.floor(time / SECOND) * SECOND;

/** Formats `time` as iCalendar's `yyyymmdd` if `isDate`, and otherwise as `yyyymmddThhmmssZ`. */
export function formatICalendarTime(time: number, isDate: boolean): string {
  return isDate ? formatDate(time).replaceAll("-", "") : formatDateTime(time, "UTC").replace(/[-:]/g, "");
}

/** Parses an iCalendar DATE as a wall time, or a DATE-TIME as an instant. `zone` applies if `text` has no `Z`. */
export function parseICalendarTime(text: string, zone: string): { time: number; isDate: boolean } | undefined {
  const [, year, month, day, hour, minute, second, utc = ""] =
    /^(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d)(Z)?)?$/i.exec(text) ?? [];
  const date = `${year}-${month}-${day}`;
  const time = hour ? parseDateTime(`${date}T${hour}:${minute}:${second}${utc}`, zone) : parseDate(date);
  return time === undefined ? undefined : { time, isDate: !hour };
}

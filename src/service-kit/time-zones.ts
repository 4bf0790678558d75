// `time.ts` defines "instant" and "wall time". A `timeZone` parameter is an IANA name in any case; an unknown name
// throws a RangeError, so validate input with `isTimeZone`.
import { LRUCache } from "lru-cache";
import { DAY, HOUR, MINUTE, parseDate, SECOND, truncateToDay } from "./time.ts";

const DATE_TIME = /^(.{10})T([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(\.\d{1,9})?(Z|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/i;

/** A time zone, and the most recently used range of instants in which its offset is constant. */
interface CachedTimeZone {
  id: string;
  offset: number;
  start: number;
  end: number;
}

/** Temporal takes about 2 microseconds for an offset, and expanding recurring events needs tens of thousands. */
const timeZones = new LRUCache<string, CachedTimeZone>({
  max: 1000,
  memoMethod(timeZone) {
    // Intl resolves legacy aliases such as "PST", which Temporal rejects.
    const id = new Intl.DateTimeFormat("en-US", { timeZone }).resolvedOptions().timeZone;
    return { id, offset: 0, start: 0, end: 0 };
  },
});

/** Returns whether `name` is the name of a time zone. An offset such as "+05:00" is not. */
export function isTimeZone(name: string): boolean {
  try {
    return /^[a-z][\w+/-]{1,60}$/i.test(name) && Boolean(timeZones.memo(name));
  } catch {
    return false;
  }
}

/** Returns the milliseconds by which `timeZone` is ahead of UTC at `instant`, in whole minutes as RFC 3339 requires. */
export function getUtcOffset(instant: number, timeZone: string): number {
  if (timeZone === "UTC") return 0;
  const cached = timeZones.get(timeZone) ?? timeZones.memo(timeZone);
  if (instant >= cached.start && instant < cached.end) return cached.offset;
  const time = new Temporal.ZonedDateTime(BigInt(Math.floor(instant)) * 1_000_000n, cached.id);
  cached.start = instant;
  cached.end = time.getTimeZoneTransition("next")?.epochMilliseconds ?? Infinity;
  cached.offset = Math.round(time.offsetNanoseconds / 60e9) * MINUTE;
  return cached.offset;
}

/** Converts `instant` to the wall time in `timeZone`. */
export function toWallTime(instant: number, timeZone: string): number {
  return instant + getUtcOffset(instant, timeZone);
}

/**
 * Converts `wallTime` in `timeZone` to an instant, by the rule of RFC 5545 and of Temporal's "compatible" mode. A time
 * in a daylight-saving overlap is the earlier instant. A time in a gap moves forward by the gap: 02:30 becomes 03:30.
 */
export function toInstant(wallTime: number, timeZone: string): number {
  const offsetBefore = getUtcOffset(wallTime - DAY, timeZone);
  if (getUtcOffset(wallTime - offsetBefore, timeZone) === offsetBefore) return wallTime - offsetBefore;
  const offsetAfter = getUtcOffset(wallTime + DAY, timeZone);
  return wallTime - (getUtcOffset(wallTime - offsetAfter, timeZone) === offsetAfter ? offsetAfter : offsetBefore);
}

/** Returns the first instant of the day that contains `instant` in `timeZone`. */
export function getStartOfDay(instant: number, timeZone: string): number {
  return toInstant(truncateToDay(toWallTime(instant, timeZone)), timeZone);
}

/** Returns the instant `dayCount` calendar days after `instant`, at the same time of day in `timeZone`. */
export function addDays(instant: number, dayCount: number, timeZone: string): number {
  return dayCount === 0 ? instant : toInstant(toWallTime(instant, timeZone) + dayCount * DAY, timeZone);
}

/** Formats `instant` as RFC 3339, to the second, with the offset of `timeZone`, or "Z" if that offset is zero. */
export function formatDateTime(instant: number, timeZone: string): string {
  const offset = getUtcOffset(instant, timeZone);
  const dateTime = new Date(instant + offset).toISOString().slice(0, -5);
  if (offset === 0) return `${dateTime}Z`;
  return `${dateTime}${offset < 0 ? "-" : "+"}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}

/**
 * Parses an RFC 3339 date and time as an instant.
 *
 * @param timeZone - Applies if `text` has no offset. If it is omitted, the offset is required.
 * @returns undefined if `text` is invalid.
 */
export function parseDateTime(text: string, timeZone?: string): number | undefined {
  const [, date = "", hour, minute, second, fraction, offset, sign, hours, minutes] = DATE_TIME.exec(text) ?? [];
  const midnight = parseDate(date);
  if (midnight === undefined) return undefined;
  const milliseconds = fraction ? Number(fraction.slice(1, 4).padEnd(3, "0")) : 0;
  const wallTime = midnight + Number(hour) * HOUR + Number(minute) * MINUTE + Number(second) * SECOND + milliseconds;
  if (!offset) return timeZone ? toInstant(wallTime, timeZone) : undefined;
  return sign ? wallTime - Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes) * MINUTE) : wallTime;
}

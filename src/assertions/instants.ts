import { LRUCache } from "lru-cache";
import { isObject } from "../protocol/rows.ts";

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d+)?(Z|[+-]\d\d(?::?\d\d)?)?(?:\[([^\]]+)\])?)?$/i;
const MINUTE = 60_000;

/** Intl resolves legacy aliases such as "PST", which Temporal rejects. */
const timeZoneIds = new LRUCache<string, string>({
  max: 1000,
  memoMethod: (timeZone) => new Intl.DateTimeFormat("en-US", { timeZone }).resolvedOptions().timeZone,
});

/**
 * Epoch milliseconds of an ISO 8601 time or date, or of Calendar's `{dateTime, timeZone}` or `{date}`; else NaN.
 * An offset wins over a zone's name. With neither, a time is UTC, as in a diff.
 */
export function toInstant(value: unknown): number {
  const [text, zone] = isObject(value) ? [value.dateTime ?? value.date, value.timeZone] : [value];
  const match = typeof text === "string" ? TIME.exec(text) : null;
  if (!match) return Number.NaN;
  const [, day, minutes, seconds = ":00", fraction = "0", offset, zoneName = zone] = match;
  const clock = Date.parse(`${day}T${minutes ?? "00:00"}${seconds}Z`);
  // Date.parse would read 30 February as a day in March.
  if (new Date(clock).getUTCDate() !== Number(day?.slice(-2))) return Number.NaN;
  const inZone = !offset && minutes && typeof zoneName === "string";
  return (inZone ? convertFromZone(clock, zoneName) : clock - parseOffset(offset ?? "")) + Number(fraction) * 1000;
}

function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** As in RFC 5545, a clock time that is repeated or skipped takes the offset from before the shift. */
function convertFromZone(clock: number, timeZone: string): number {
  try {
    const wallTime = Temporal.Instant.fromEpochMilliseconds(clock).toZonedDateTimeISO("UTC").toPlainDateTime();
    return wallTime.toZonedDateTime(timeZoneIds.memo(timeZone)).epochMilliseconds;
  } catch (error) {
    if (error instanceof RangeError) return Number.NaN;
    throw error;
  }
}

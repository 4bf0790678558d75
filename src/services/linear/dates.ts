import { DAY, formatDate } from "../../service-kit/time.ts";
import { toInstant, toWallTime } from "../../service-kit/time-zones.ts";
import { createArgumentError } from "./errors.ts";

const buildUnitPattern = (unit: string): string => String.raw`(?:([-+]?\d{1,9}(?:\.\d{1,9})?)${unit})?`;
const DURATION = new RegExp(
  `^([-+])?P(?=.)${[..."YMWD"].map(buildUnitPattern).join("")}(?:T(?=.)${[..."HMS"].map(buildUnitPattern).join("")})?$`,
);
const INSTANT = /^(\d{4}(?:-\d\d(?:-\d\d)?)?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(Z|[-+]\d\d:?\d\d)?)?$/;
const MAX_INSTANT = Date.UTC(9999, 11, 30);
const MIN_INSTANT = Date.parse("0001-01-01");

/** Parses an ISO 8601 instant, date, year, or duration from `now`. NaN if invalid or outside years 1 to 9999. */
export function parseInstant(text: string, now: number, timeZone?: string): number {
  const instant = DURATION.test(text) ? addDuration(now, text) : parseAbsoluteDate(text, timeZone);
  return instant >= MIN_INSTANT && instant <= MAX_INSTANT ? instant : Number.NaN;
}

export function parseDateArgument(property: string, value: unknown, now: number, timeZone?: string): number {
  const instant = parseInstant(String(value), now, timeZone);
  if (Number.isNaN(instant)) throw createArgumentError(property, "must be a valid ISO 8601 date or duration");
  return instant;
}

/** Returns the date of `instant` in `timeZone`, as `YYYY-MM-DD`. */
export function toDay(instant: number, timeZone = "UTC"): string {
  return formatDate(toWallTime(instant, timeZone));
}

function parseAbsoluteDate(text: string, timeZone?: string): number {
  const [, day = "", time, offset = "Z"] = INSTANT.exec(text) ?? [];
  const midnight = new Date(day);
  // `Date` converts February 30 to a day in March.
  if (!day || !midnight.toJSON()?.startsWith(day)) return Number.NaN;
  if (time) return Date.parse(`${day}T${time}${offset}`);
  return toInstant(midnight.getTime(), timeZone ?? "UTC");
}

function addDuration(now: number, text: string): number {
  const [, sign, ...parts] = DURATION.exec(text) ?? [];
  const amounts = parts.map((amount) => Number(amount ?? 0) * (sign === "-" ? -1 : 1));
  const [years = 0, months = 0, weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = amounts;
  const date = new Date(now);
  const dayOfMonth = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + years * 12 + months);
  // Clamp to the end of the month: one month before March 31 is the last day of February.
  if (date.getUTCDate() !== dayOfMonth) date.setUTCDate(0);
  return Math.round(date.getTime() + (weeks * 7 + days) * DAY + ((hours * 60 + minutes) * 60 + seconds) * 1000);
}

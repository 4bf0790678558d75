import { parse } from "chrono-node/en";
import { DAY } from "../../../service-kit/time.ts";
import { toInstant, toWallTime } from "../../../service-kit/time-zones.ts";
import { throwSlackError } from "../errors.ts";
import type { reminders } from "../tables/index.ts";

export const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"] as const;

const MAX_REMINDER_DELAY = 5 * 366 * DAY;
const DEFAULT_HOUR = 9;

export type Recurrence = Pick<typeof reminders.$inferSelect, "frequency" | "weekdays">;

/** Parses the recurrence in text such as "every weekday at 9am". Returns undefined if there is none. */
export function parseRecurrence(words: string): Recurrence | undefined {
  const text = words.toLowerCase();
  if (!/\bevery\b/.test(text)) return undefined;
  if (/\bevery (other|\d)/.test(text)) throwSlackError("cannot_parse");
  const weekdays = /\bweekday/.test(text) ? WEEKDAYS.slice(1, 6) : WEEKDAYS.filter((day) => text.includes(day));
  if (weekdays.length > 0) return { frequency: "weekly", weekdays };
  const unit = /\bevery (day|week|month|year)\b/.exec(text)?.[1] ?? throwSlackError("cannot_parse");
  return { frequency: unit === "day" ? "daily" : (`${unit}ly` as Recurrence["frequency"]), weekdays: null };
}

/** Parses a reminder's `time`: epoch seconds, seconds from `now` (up to one day), or English in `timeZone`. */
export function parseReminderTime(text: string, timeZone: string, now: number, recurs: boolean): number {
  const seconds = /^\d+(\.\d+)?$/.test(text.trim()) ? Math.floor(Number(text)) : undefined;
  if (seconds !== undefined && seconds * 1000 <= DAY) return now + seconds * 1000;
  const time = seconds === undefined ? parseEnglishTime(text, timeZone, now) : seconds * 1000;
  if (!(time <= now + MAX_REMINDER_DELAY && time > 0)) throwSlackError("cannot_parse");
  return time < now && !recurs ? throwSlackError("time_in_past") : time;
}

function parseEnglishTime(text: string, timeZone: string, now: number): number {
  const recurs = parseRecurrence(text) !== undefined;
  const today = new Date(toWallTime(now, timeZone));
  const offset = (today.getTime() - now) / 60_000;
  // `parseRecurrence` reads the weekdays. They are removed here, or they would be parsed as the first date.
  const words = recurs ? text.replace(new RegExp(["weekday", ...WEEKDAYS].join("s?|"), "gi"), "") : text;
  const [found] = parse(words, { instant: new Date(now), timezone: offset }, { forwardDate: true });
  // An unparsed number, as in "the 15th of every month", would give a wrong time.
  if (/\d/.test(words.replace(found?.text ?? "", ""))) throwSlackError("cannot_parse");
  const start = found?.start;
  if (!start) {
    if (!recurs) throwSlackError("cannot_parse");
    return toInstant(today.setUTCHours(DEFAULT_HOUR, 0, 0, 0), timeZone);
  }
  // "in 15 minutes" and "3pm UTC" are instants. Anything else is a wall time in `timeZone`.
  if (start.isCertain("timezoneOffset") && start.isCertain("hour")) return start.date().getTime();
  const part = (name: "year" | "month" | "day" | "hour" | "minute"): number => start.get(name) ?? 0;
  const hasTime = start.isCertain("hour") || /morning|afternoon|evening|night|noon/i.test(text);
  const clock = hasTime ? [part("hour"), part("minute")] : [DEFAULT_HOUR, 0];
  return toInstant(Date.UTC(part("year"), part("month") - 1, part("day"), ...clock), timeZone);
}

/** Returns a weekly reminder's days in week order: `named`, or if that is empty, the weekday of `first`. */
export function resolveWeekdays(named: string[] | null, first: number, timeZone: string): string[] {
  const own = new Date(toWallTime(first, timeZone)).getUTCDay();
  return WEEKDAYS.filter((day, index) => (named?.length ? named.includes(day) : index === own));
}

/** Returns the earliest occurrence later than `after`. Occurrences start at `first` and have its time of day. */
export function findNextOccurrence(
  { frequency, weekdays }: Recurrence,
  first: number,
  after: number,
  timeZone: string,
): number | undefined {
  const start = new Date(toWallTime(first, timeZone));
  const days = resolveWeekdays(weekdays, first, timeZone);
  const isDue = (day: Date): boolean => {
    if (frequency === "daily") return true;
    if (frequency === "weekly") return days.includes(WEEKDAYS[day.getUTCDay()] as string);
    // A day that the month lacks is clamped to the month's last day.
    const lastDate = new Date(Date.UTC(day.getUTCFullYear(), day.getUTCMonth() + 1, 0)).getUTCDate();
    const isDate = day.getUTCDate() === Math.min(start.getUTCDate(), lastDate);
    return isDate && (frequency === "monthly" || day.getUTCMonth() === start.getUTCMonth());
  };
  const skipped = Math.max(0, Math.floor((after - first) / DAY) - 1);
  for (let count = skipped; count < skipped + 370; count++) {
    const day = new Date(start.getTime() + count * DAY);
    const time = isDue(day) ? toInstant(day.getTime(), timeZone) : after;
    if (time > after) return time;
  }
  return undefined;
}

import type { ParsedComponents, ParsedResult } from "chrono-node";
import { parse } from "chrono-node/en";
import { DAY, formatDate, HOUR, MINUTE, truncateToDay } from "../../../../service-kit/time.ts";
import { formatDateTime, toInstant, toWallTime } from "../../../../service-kit/time-zones.ts";
import type { EventTime } from "../tables.ts";

const AMOUNT = String.raw`(\d{1,4}(?:\.\d+)?|half an?|an?|one|two|three|four)[ -]?(weeks?|days?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)`;
const DURATION = new RegExp(String.raw`\bfor ${AMOUNT}(?:(?: and)? ?${AMOUNT})?\b`, "i");
const UNITS: Record<string, number> = { w: 7 * DAY, d: DAY, h: HOUR, m: MINUTE };
const NUMBER_WORDS: Record<string, number> = {
  "half a": 0.5,
  "half an": 0.5,
  a: 1,
  an: 1,
  one: 1,
  two: 2,
  three: 3,
  four: 4,
};

/** Parses the times in `text`, such as "Lunch tomorrow 1pm for 45 minutes". Defaults to one hour from `now`. */
export function parseQuickAddTimes(text: string, now: number, zone: string): { start: EventTime; end: EventTime } {
  // chrono would parse "for 45 minutes" as 45 minutes from now.
  const [phrase = "", ...amounts] = DURATION.exec(text) ?? [];
  const duration = phrase ? parseDuration(amounts[0], amounts[1]) + parseDuration(amounts[2], amounts[3]) : undefined;
  const currentMinute = Math.floor(now / MINUTE) * MINUTE;
  const reference = { instant: new Date(toWallTime(currentMinute, zone)), timezone: 0 };
  const results = parse(text.replace(phrase, ""), reference, { forwardDate: true });
  const { datePhrase, timePhrase } = selectPhrases(results);

  if (datePhrase && !timePhrase) {
    const start = truncateToDay(getWallTime(datePhrase.start));
    const days = Math.max(1, Math.round((duration ?? DAY) / DAY));
    const end = datePhrase.end ? truncateToDay(getWallTime(datePhrase.end)) + DAY : start + days * DAY;
    return { start: { date: formatDate(start) }, end: { date: formatDate(end) } };
  }
  // The date and the time may be separate phrases, as in "Friday lunch with Ana at 1pm".
  let shift =
    datePhrase && timePhrase
      ? truncateToDay(getWallTime(datePhrase.start)) - truncateToDay(getWallTime(timePhrase.start))
      : 0;
  if (timePhrase && impliesAfternoon(timePhrase, text)) {
    // chrono selects tomorrow if the a.m. hour has passed, although the p.m. hour may still be today.
    const isStillToday = !datePhrase && getWallTime(timePhrase.start) - 12 * HOUR >= toWallTime(currentMinute, zone);
    shift += (isStillToday ? -12 : 12) * HOUR;
  }
  const resolveInstant = (time: ParsedComponents): number => {
    // chrono gives a relative time such as "in 2 hours" the reference's offset (0), which here means `zone`.
    const hasExplicitOffset = time.isCertain("timezoneOffset") && !isRelative(time);
    return hasExplicitOffset && !time.tags().has("casualReference/now")
      ? getWallTime(time) + shift - Number(time.get("timezoneOffset")) * MINUTE
      : toInstant(getWallTime(time) + shift, zone);
  };
  const start = timePhrase ? resolveInstant(timePhrase.start) : currentMinute;
  const end = timePhrase?.end ? resolveInstant(timePhrase.end) : start + (duration ?? HOUR);
  const toEventTime = (instant: number): EventTime => ({ dateTime: formatDateTime(instant, zone), timeZone: zone });
  return { start: toEventTime(start), end: toEventTime(end) };
}

/**
 * Selects the most specific phrases, because titles such as "Friday Film Club" and "Morning run" also parse as times.
 */
function selectPhrases(results: ParsedResult[]): { datePhrase?: ParsedResult; timePhrase?: ParsedResult } {
  const absoluteResults = results.filter(({ start }) => !isRelative(start));
  const dates = absoluteResults.filter(({ start }) => start.isCertain("day"));
  const datePhrase = dates.find(hasHour) ?? dates[0] ?? absoluteResults.find(hasDay) ?? results.find(hasDay);
  if (datePhrase && hasHour(datePhrase)) return { datePhrase, timePhrase: datePhrase };
  return {
    datePhrase,
    timePhrase:
      absoluteResults.find(hasHour) ?? results.filter(({ index }) => index >= (datePhrase?.index ?? 0)).find(hasTime),
  };
}

function parseDuration(amount = "0", unit = "m"): number {
  return (NUMBER_WORDS[amount.toLowerCase()] ?? Number(amount)) * (UNITS[unit.charAt(0).toLowerCase()] ?? 0);
}

const isRelative = (time: ParsedComponents): boolean => time.tags().has("result/relativeDate");

const hasDay = ({ start }: ParsedResult): boolean => start.isCertain("day") || start.isCertain("weekday");

const hasHour = ({ start }: ParsedResult): boolean => start.isCertain("hour");

/** Returns true for an hour from 1 to 7 without a.m. or p.m., as in "at 3". "03:00" is a.m. */
function impliesAfternoon(timePhrase: ParsedResult, text: string): boolean {
  const { start, end } = timePhrase;
  const isBeforeNoon = [start, end ?? start].every(
    (time) => !time.isCertain("meridiem") && Number(time.get("hour")) < 12,
  );
  const isAmbiguous = !/(?<![\d:])0\d:|morning/i.test(text);
  const hour = Number(start.get("hour"));
  return hasHour(timePhrase) && !isRelative(start) && isBeforeNoon && isAmbiguous && hour >= 1 && hour <= 7;
}

function hasTime({ start }: ParsedResult): boolean {
  const partOfDay = /^casualReference\/(morning|noon|afternoon|evening|tonight|midnight)$/;
  return start.isCertain("hour") || [...start.tags()].some((tag) => partOfDay.test(tag));
}

function getWallTime(time: ParsedComponents): number {
  const getComponent = (unit: "year" | "month" | "day" | "hour" | "minute"): number => time.get(unit) ?? 0;
  const year = Math.min(Math.max(getComponent("year"), 100), 9999);
  return (
    Date.UTC(year, getComponent("month") - 1, getComponent("day"), getComponent("hour"), getComponent("minute")) || 0
  );
}

import type { OperatorTerm } from "../../../service-kit/search/index.ts";
import { DAY } from "../../../service-kit/time.ts";
import { toInstant, toWallTime } from "../../../service-kit/time-zones.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackErrorWithMessage } from "../errors.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const FAR_FUTURE = Date.UTC(9999, 0);

type Period = [start: number, end: number];

/** Returns the range of instants that `before:`, `after:`, `on:` or `during:` matches, in the caller's time zone. */
export function parseDateModifier({ caller, now }: SlackContext, { name, value }: OperatorTerm): Period {
  const period = parsePeriod(value.toLowerCase(), new Date(toWallTime(now, caller.timeZone)));
  if (!period)
    throwSlackErrorWithMessage(
      "invalid_arguments",
      `query has the invalid date ${name}:${value}; expected a date such as 2024-01-31, a month or a year`,
    );
  const [start, end] = period.map((time) => toInstant(time, caller.timeZone)) as Period;
  if (name === "before") return [0, start];
  return name === "after" ? [end, FAR_FUTURE] : [start, end];
}

function parsePeriod(text: string, today: Date): Period | undefined {
  const [year, month, day] = [today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate()];
  const days = (first: number, count: number): Period => [
    Date.UTC(year, month, first),
    Date.UTC(year, month, first + count),
  ];
  if (text === "today") return days(day, 1);
  if (text === "yesterday") return days(day - 1, 1);
  if (text === "week") return days(day - today.getUTCDay(), 7);
  if (text === "month") return getCalendarPeriod(year, month + 1);
  if (text === "year") return getCalendarPeriod(year);
  const named = MONTHS.findIndex((name) => text.length >= 3 && name.startsWith(text));
  if (named !== -1) return getCalendarPeriod(named > month ? year - 1 : year, named + 1);
  const iso = text.replace(/^(\d\d?)[-/](\d\d?)[-/](\d{4})$/, "$3-$1-$2");
  if (!/^[12]\d{3}([-/]\d\d?){0,2}$/.test(iso)) return undefined;
  return getCalendarPeriod(...(iso.split(/[-/]/).map(Number) as [number, number?, number?]));
}

function getCalendarPeriod(year: number, month?: number, day?: number): Period | undefined {
  if (month === undefined) return [Date.UTC(year, 0), Date.UTC(year + 1, 0)];
  const start = Date.UTC(year, month - 1, day ?? 1);
  if (new Date(start).getUTCMonth() !== month - 1) return undefined;
  return [start, day === undefined ? Date.UTC(year, month) : start + DAY];
}

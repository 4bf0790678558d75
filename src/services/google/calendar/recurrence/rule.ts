import { LRUCache } from "lru-cache";
import { RRuleTemporal } from "rrule-temporal";
import type { WorkBudget } from "../../../../service-kit/budget.ts";
import type { ServiceError } from "../../../../service-kit/errors.ts";
import { DAY, HOUR } from "../../../../service-kit/time.ts";
import { createInvalidError } from "../../common/errors.ts";
import { formatICalendarTime } from "../time.ts";

export const createRuleError = (cause: string): ServiceError =>
  createInvalidError(`Invalid recurrence rule: ${cause}.`);

/** The latest wall time that a rule generates. */
export const MAX_WALL_TIME = Date.UTC(9999, 0);

const MAX_CHARACTERS = 1000;
const MAX_COUNT = 10_000;
const MAX_OCCURRENCES_PER_DAY = 24;

/**
 * For each frequency: the period's duration, and the number of periods in a chunk, the unit of expansion and caching.
 */
const FREQUENCIES = new Map([
  ["HOURLY", { period: HOUR, periods: 48 }],
  ["DAILY", { period: DAY, periods: 32 }],
  ["WEEKLY", { period: 7 * DAY, periods: 13 }],
  ["MONTHLY", { period: 31 * DAY, periods: 3 }],
  ["YEARLY", { period: 366 * DAY, periods: 2 }],
]);

const createRangeValidator = (min: number, max: number) => (value: string) =>
  /^\d+$/.test(value) && Number(value) >= min && Number(value) <= max;
const createOrdinalValidator = (max: number) => (value: string) =>
  createRangeValidator(1, max)(value.replace(/^[+-]/, ""));
const createListValidator = (test: (value: string) => boolean) => (values: string) => values.split(",").every(test);
const isWeekday = (value: string): boolean => /^(MO|TU|WE|TH|FR|SA|SU)$/.test(value);

/** The library ignores unknown parts and values, which Google rejects. */
const PART_VALIDATORS = new Map<string, (value: string) => boolean>([
  ["FREQ", (value) => FREQUENCIES.has(value)],
  ["INTERVAL", createRangeValidator(1, 10_000)],
  ["COUNT", createRangeValidator(1, MAX_COUNT)],
  ["UNTIL", () => true],
  ["WKST", isWeekday],
  [
    "BYDAY",
    createListValidator(
      (day) => isWeekday(day.slice(-2)) && (day.length === 2 || createOrdinalValidator(53)(day.slice(0, -2))),
    ),
  ],
  ["BYMONTH", createListValidator(createRangeValidator(1, 12))],
  ["BYMONTHDAY", createListValidator(createOrdinalValidator(31))],
  ["BYYEARDAY", createListValidator(createOrdinalValidator(366))],
  ["BYWEEKNO", createListValidator(createOrdinalValidator(53))],
  ["BYSETPOS", createListValidator(createOrdinalValidator(366))],
  ["BYHOUR", createListValidator(createRangeValidator(0, 23))],
  ["BYMINUTE", createListValidator(createRangeValidator(0, 59))],
  ["BYSECOND", createListValidator(createRangeValidator(0, 59))],
]);

const TIME_PARTS = ["BYHOUR", "BYMINUTE", "BYSECOND"];

/** The frequencies with which RFC 5545 allows a part. */
const ALLOWED_FREQUENCIES = {
  BYMONTHDAY: /HOURLY|DAILY|MONTHLY|YEARLY/,
  BYYEARDAY: /HOURLY|YEARLY/,
  BYWEEKNO: /YEARLY/,
};

/** The `WorkBudget` units of one expansion step, which takes about 2 microseconds. */
export const STEP_COST = 8;

/** The steps that each part of an expansion takes, calibrated against the library's timings. */
const STEPS = { chunk: 15, month: 20, filtered: 8, filteredHour: 2, candidate: 1, yearDay: 5, week: 28 };
const MAX_CHUNK_STEPS = 3000;

const chunkCache = new LRUCache<string, number[]>({
  maxSize: 500_000,
  sizeCalculation: (wallTimes, key) => wallTimes.length + key.length,
});

/**
 * An RRULE or EXRULE without its COUNT and UNTIL, expanded in wall times. Expansion without a time zone is faster, and
 * keeps the instances in a daylight-saving gap, which the library would drop.
 */
export class RecurrenceRule {
  readonly count?: number;
  readonly until?: string;
  readonly period: number;
  readonly #chunkDuration: number;
  readonly #chunkCost: number;
  readonly #text: string;
  #pattern?: RRuleTemporal;
  readonly #start: number;

  constructor(text: string, first: number, allDay: boolean) {
    this.#start = first;
    const parts = parseParts(text);
    const frequency = FREQUENCIES.get(parts.get("FREQ") ?? "");
    if (!frequency) throw createRuleError("FREQ is missing");
    const stepCount = STEPS.chunk + frequency.periods * estimatePeriodSteps(parts, checkCombination(parts, allDay));
    this.#chunkCost = stepCount * STEP_COST;
    if (stepCount > MAX_CHUNK_STEPS) throw createRuleError("its BY parts select too many days and times");
    this.count = parts.has("COUNT") ? Number(parts.get("COUNT")) : undefined;
    this.until = parts.get("UNTIL");
    this.period = frequency.period * Number(parts.get("INTERVAL") ?? 1);
    this.#chunkDuration = this.period * frequency.periods;
    for (const name of ["COUNT", "UNTIL", ...(allDay ? TIME_PARTS : [])]) parts.delete(name);
    this.#text = `DTSTART:${formatICalendarTime(first, false)}\nRRULE:${Array.from(parts, (part) => part.join("=")).join(";")}`;
  }

  /** Returns the duration that can be expanded for `cost` budget units. */
  getAffordableDuration(cost: number): number {
    return Math.ceil(cost / this.#chunkCost) * this.#chunkDuration;
  }

  /**
   * Yields the wall times from `from` to `to` inclusive, in order. The cost is independent of the age of the series.
   */
  *iterateWallTimes(from: number, to: number, budget: WorkBudget): Generator<number> {
    const last = Math.min(to, MAX_WALL_TIME);
    const skippedChunkCount = Math.max(0, Math.floor((from - this.#start) / this.#chunkDuration));
    for (
      let start = this.#start + skippedChunkCount * this.#chunkDuration;
      start <= last;
      start += this.#chunkDuration
    ) {
      budget.spend(this.#chunkCost);
      for (const wallTime of this.#expand(start)) {
        if (wallTime > last) return;
        if (wallTime >= from) yield wallTime;
      }
    }
  }

  #expand(start: number): number[] {
    const key = `${start} ${this.#text}`;
    let wallTimes = chunkCache.get(key);
    if (wallTimes) return wallTimes;
    const end = Math.min(start + this.#chunkDuration - 1, MAX_WALL_TIME);
    try {
      // Non-default iteration limits disable the library's arithmetic expansion, which is up to 20 times faster.
      this.#pattern ??= new RRuleTemporal({ rruleString: this.#text });
      wallTimes = this.#pattern.between(new Date(start), new Date(end), true).map((time) => time.epochMilliseconds);
    } catch (error) {
      throw createRuleError((error as Error).message);
    }
    chunkCache.set(key, wallTimes);
    return wallTimes;
  }
}

function parseParts(text: string): Map<string, string> {
  if (text.length > MAX_CHARACTERS) throw createRuleError(`a rule has at most ${MAX_CHARACTERS} characters`);
  const parts = new Map<string, string>();
  for (const part of text.toUpperCase().split(";").filter(Boolean)) {
    const [name = "", value = "", extra] = part.split("=");
    if (extra !== undefined || parts.has(name) || !PART_VALIDATORS.get(name)?.(value)) {
      throw createRuleError(`${part.slice(0, 80)} is repeated, out of range or not supported`);
    }
    parts.set(name, value);
  }
  return parts;
}

const getPartValues = (parts: Map<string, string>, name: string): string[] => parts.get(name)?.split(",") ?? [];

/** Estimates the steps of one period. The library generates every candidate before it filters them. */
function estimatePeriodSteps(parts: Map<string, string>, occurrencesPerDay: number): number {
  const countValues = (name: string): number => getPartValues(parts, name).length;
  const frequency = parts.get("FREQ");
  if (frequency === "HOURLY" || frequency === "DAILY" || frequency === "WEEKLY") {
    const days = (frequency === "WEEKLY" && countValues("BYDAY")) || 1;
    const isFiltered = ["BYMONTH", "BYMONTHDAY", "BYYEARDAY", "BYSETPOS"].some((name) => parts.has(name));
    if (frequency === "HOURLY") return isFiltered || parts.has("BYHOUR") ? STEPS.filteredHour : STEPS.candidate;
    const filterCount = parts.has("BYSETPOS") ? occurrencesPerDay : Number(isFiltered);
    return days * (occurrencesPerDay * STEPS.candidate + filterCount * STEPS.filtered);
  }
  const weekdays = getPartValues(parts, "BYDAY").reduce((sum, day) => sum + (isWeekday(day) ? 5 : 1), 0);
  const monthDayCount = weekdays + countValues("BYMONTHDAY");
  const months = frequency === "MONTHLY" ? 1 : countValues("BYMONTH") || (monthDayCount > 0 ? 12 : 1);
  const yearDaySteps = countValues("BYYEARDAY") * STEPS.yearDay + countValues("BYWEEKNO") * STEPS.week;
  // Without a day part, the library uses arithmetic expansion only for one occurrence per day and no BYSETPOS.
  const startDaySteps = occurrencesPerDay > 1 || parts.has("BYSETPOS") ? STEPS.filtered : STEPS.candidate;
  const monthSteps = monthDayCount > 0 ? monthDayCount * STEPS.candidate : startDaySteps;
  return STEPS.month + occurrencesPerDay * (months * monthSteps + yearDaySteps);
}

/** Rejects combinations that may never match, for which the library searches up to 400 years on every call. */
function checkYearlyDays(parts: Map<string, string>): void {
  const rejectCombination = (first: string, second: string | undefined): void => {
    if (second) throw createRuleError(`in a yearly rule, ${first} with ${second} is not supported`);
  };
  const findPart = (...names: string[]): string | undefined => names.find((name) => parts.has(name));
  if (parts.has("BYWEEKNO")) rejectCombination("BYWEEKNO", findPart("BYMONTHDAY", "BYYEARDAY"));
  if (parts.has("BYYEARDAY")) rejectCombination("BYYEARDAY", findPart("BYDAY", "BYMONTHDAY"));
  const days = getPartValues(parts, "BYDAY");
  if (parts.has("BYMONTH") || days.every(isWeekday)) return;
  rejectCombination("a BYDAY numbered within the year", findPart("BYMONTHDAY", "BYSETPOS") ?? days.find(isWeekday));
}

/** Rejects invalid combinations of `parts`. Returns the maximum number of occurrences per day. */
function checkCombination(parts: Map<string, string>, allDay: boolean): number {
  const frequency = parts.get("FREQ") ?? "";
  const isHourly = frequency === "HOURLY";
  for (const [name, frequencies] of Object.entries(ALLOWED_FREQUENCIES)) {
    if (parts.has(name) && !frequencies.test(frequency))
      throw createRuleError(`${name} is not allowed with FREQ=${frequency}`);
  }
  if (/\d/.test(parts.get("BYDAY") ?? "") && (!/MONTHLY|YEARLY/.test(frequency) || parts.has("BYWEEKNO"))) {
    throw createRuleError("a numbered BYDAY requires FREQ=MONTHLY or YEARLY, and no BYWEEKNO");
  }
  if (frequency === "YEARLY") checkYearlyDays(parts);
  if (parts.has("COUNT") && parts.has("UNTIL")) throw createRuleError("COUNT and UNTIL cannot both be set");
  if (isHourly && allDay) throw createRuleError("an all-day event cannot repeat hourly");
  const [hours, minutes = 1, seconds = 1] = TIME_PARTS.map((name) => parts.get(name)?.split(",").length);
  const occurrencesPerDay = (hours ?? (isHourly ? 24 : 1)) * minutes * seconds;
  if (occurrencesPerDay > MAX_OCCURRENCES_PER_DAY)
    throw createRuleError(`an event repeats at most ${MAX_OCCURRENCES_PER_DAY} times a day`);
  return occurrencesPerDay;
}

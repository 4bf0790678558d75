import { LRUCache } from "lru-cache";
import { BudgetExceededError, WorkBudget } from "../../../../service-kit/budget.ts";
import { DAY, truncateToDay } from "../../../../service-kit/time.ts";
import { isTimeZone, toInstant, toWallTime } from "../../../../service-kit/time-zones.ts";
import { MAX_TIME, parseICalendarTime } from "../time.ts";
import { mergeSorted } from "./merge.ts";
import { createRuleError, RecurrenceRule, STEP_COST } from "./rule.ts";

/** An event's start and end: instants, or for an all-day event wall times with `zone` set to UTC. */
export interface Timing {
  allDay: boolean;
  start: number;
  end: number;
  zone: string;
}

/** A rule and the latest start that its COUNT or UNTIL allows. */
interface BoundedRule {
  rule: RecurrenceRule;
  last: number;
}

const MAX_RULES = 10;
const MAX_CHARACTERS = 32_768;

/** The maximum cost of parsing one `recurrence`. */
const MAX_PARSE_COST = 25_000 * STEP_COST;

/** Limits on the expansion of an infinite series when the request has no `timeMax`. */
const HORIZON = { periods: 730, maxDuration: 30 * 366 * DAY, cost: 30_000 * STEP_COST };

const scheduleCache = new LRUCache<string, Schedule>({
  maxSize: 4_000_000,
  sizeCalculation: (_, key) => key.length + 500,
});

/** Parses `recurrence`. Charges the parse cost to `budget`, also if the result is cached or the input is invalid. */
export function getSchedule(recurrence: string[], timing: Timing, budget?: WorkBudget): Schedule {
  const text = recurrence.join("\n");
  const key = `${timing.start} ${timing.allDay} ${timing.zone} ${text}`;
  let schedule = scheduleCache.get(key);
  const parseBudget = schedule?.parseBudget ?? new WorkBudget(MAX_PARSE_COST);
  try {
    if (!schedule) {
      schedule = new Schedule(text, timing, parseBudget);
      scheduleCache.set(key, schedule);
    }
    return schedule;
  } finally {
    budget?.spend(parseBudget.spent);
  }
}

/** Returns a function that tests whether a value is in the ascending `sequence`. Call it with ascending values. */
function createMembershipTest(sequence: Iterator<number>): (value: number) => boolean {
  let head = -MAX_TIME;
  return (value) => {
    while (head < value) head = sequence.next().value ?? MAX_TIME;
    return head === value;
  };
}

/** The starts of a series' instances, from its RRULE, EXRULE, RDATE and EXDATE lines. */
export class Schedule {
  /** No instance starts before `first` or after `last`. */
  readonly first: number;
  readonly last: number;
  readonly #rules: BoundedRule[] = [];
  readonly #exclusions: BoundedRule[] = [];
  readonly #dates: number[] = [];
  readonly #excluded = new Set<number>();
  readonly #excludedDays = new Set<number>();
  readonly #timing: Omit<Timing, "end">;
  readonly parseBudget: WorkBudget;

  constructor(text: string, timing: Omit<Timing, "end">, parseBudget: WorkBudget) {
    this.#timing = timing;
    this.parseBudget = parseBudget;
    if (text.length > MAX_CHARACTERS) throw createRuleError(`it is longer than ${MAX_CHARACTERS} characters`);
    for (const line of text.split("\n")) this.#parseLine(line.trim());
    // The event's start is an instance even if no rule generates it, unless UNTIL precedes it.
    if (this.#rules.length === 0 || this.#rules.some(({ last }) => last >= timing.start)) {
      this.#dates.push(timing.start);
    }
    this.#dates.sort((a, b) => a - b);
    this.first = Math.min(timing.start, ...this.#dates.slice(0, 1));
    this.last = Math.max(timing.start, ...this.#dates.slice(-1), ...this.#rules.map(({ last }) => last));
  }

  /** Returns the time at which expansion stops, for a request that starts at `from` and has no upper bound. */
  getHorizon(from: number): number {
    if (this.last < MAX_TIME) return this.last;
    const all = [...this.#rules, ...this.#exclusions];
    const duration = Math.min(
      HORIZON.maxDuration,
      ...this.#rules.map(({ rule }) => rule.period * HORIZON.periods),
      // An expensive series has a shorter horizon, so that it cannot exhaust the budget of the whole list.
      ...all.map(({ rule }) => rule.getAffordableDuration(HORIZON.cost / all.length)),
    );
    return Math.max(from, this.#timing.start) + duration;
  }

  /** Yields the starts from `from` to `to` inclusive, in order. */
  *iterateStarts(from: number, to: number, budget: WorkBudget): Generator<number> {
    const dates = this.#dates.filter((date) => date >= from && date <= to);
    const patterns = this.#rules.map((rule) => this.#expandRule(rule, from, to, budget));
    const sources = dates.length > 0 ? [dates, ...patterns] : patterns;
    const exclusions = this.#exclusions.map((rule) => createMembershipTest(this.#expandRule(rule, from, to, budget)));
    let previous = -MAX_TIME;
    for (const start of sources.length === 1 ? (sources[0] ?? []) : mergeSorted(sources, (a, b) => a - b)) {
      budget.spend(STEP_COST);
      // Skip duplicates, which come from several lines or from two wall times around a daylight-saving gap.
      if (start > previous && !this.#isExcluded(start) && !exclusions.some((has) => has(start))) yield start;
      previous = Math.max(previous, start);
    }
  }

  includes(start: number, budget: WorkBudget): boolean {
    return !this.iterateStarts(start, start, budget).next().done;
  }

  *#expandRule({ rule, last }: BoundedRule, from: number, to: number, budget: WorkBudget): Generator<number> {
    const [low, high] = [Math.max(from, this.#timing.start), Math.min(to, last)];
    if (low > high) return;
    for (const wallTime of rule.iterateWallTimes(low - DAY, high + DAY, budget)) {
      const start = toInstant(wallTime, this.#timing.zone);
      if (start >= low && start <= high) yield start;
    }
  }

  #isExcluded(start: number): boolean {
    if (this.#excluded.has(start)) return true;
    return this.#excludedDays.size > 0 && this.#excludedDays.has(truncateToDay(toWallTime(start, this.#timing.zone)));
  }

  #parseLine(line: string): void {
    const [, name = "", parameters = "", value = ""] = /^(RRULE|EXRULE|RDATE|EXDATE)(;[^:]*)?:(.+)$/i.exec(line) ?? [];
    const kind = name.toUpperCase();
    if (kind === "") throw createRuleError("each line must begin with RRULE:, EXRULE:, RDATE or EXDATE");
    if (kind.endsWith("DATE")) {
      const zone = /;TZID="?([^;"]*)/i.exec(parameters)?.[1] ?? this.#timing.zone;
      if (!isTimeZone(zone)) throw createRuleError(`${zone.slice(0, 80)} is not a time zone`);
      for (const icalTime of value.split(",")) this.#parseDate(kind, icalTime.trim(), zone);
      return;
    }
    if (this.#rules.length + this.#exclusions.length === MAX_RULES)
      throw createRuleError(`more than ${MAX_RULES} rules`);
    const rule = new RecurrenceRule(value, toWallTime(this.#timing.start, this.#timing.zone), this.#timing.allDay);
    (kind === "RRULE" ? this.#rules : this.#exclusions).push({
      rule,
      last: this.#findLastStart(rule, kind === "RRULE"),
    });
  }

  #parseDate(kind: string, text: string, zone: string): void {
    const { allDay, start, zone: ownZone } = this.#timing;
    const icalTime = parseICalendarTime(allDay ? text.replace(/T\d{6}Z?$/i, "") : text, zone);
    if (!icalTime) throw createRuleError(`${text.slice(0, 80)} is not a date such as 20260131 or 20260131T090000Z`);
    const wallTime = toWallTime(start, ownZone);
    if (kind === "EXDATE") (icalTime.isDate ? this.#excludedDays : this.#excluded).add(icalTime.time);
    else
      this.#dates.push(
        icalTime.isDate ? toInstant(icalTime.time + wallTime - truncateToDay(wallTime), ownZone) : icalTime.time,
      );
  }

  #findLastStart(rule: RecurrenceRule, countsStart: boolean): number {
    const { start, zone } = this.#timing;
    const until = rule.until === undefined ? MAX_TIME : this.#parseUntil(rule.until);
    // Without a COUNT, search for one more occurrence, to reject a rule that never matches when it is written.
    let remainingCount = (rule.count ?? 2) - Number(countsStart);
    let last: number | undefined;
    if (remainingCount === 0) return start;
    try {
      for (const wallTime of rule.iterateWallTimes(
        toWallTime(start, zone) + Number(countsStart),
        until + DAY,
        this.parseBudget,
      )) {
        last = wallTime;
        if (--remainingCount === 0) break;
      }
    } catch (error) {
      const isOverBudget = error instanceof BudgetExceededError;
      throw isOverBudget ? createRuleError("its occurrences are too infrequent to find, or it has none") : error;
    }
    if (!rule.count) return until;
    return last === undefined ? start : toInstant(last, zone);
  }

  #parseUntil(text: string): number {
    const icalTime = parseICalendarTime(text, this.#timing.zone);
    if (!icalTime) throw createRuleError("UNTIL must be a date such as 20260131 or 20260131T090000Z");
    return icalTime.isDate ? toInstant(icalTime.time + DAY, this.#timing.zone) - 1 : icalTime.time;
  }
}

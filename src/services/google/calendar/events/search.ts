// Lazy, ordered search over a calendar's listings. Rows are read and series expanded as the caller iterates.
import { decodeRow, getQuotedTableName } from "../../../../service-kit/store.ts";
import { DAY } from "../../../../service-kit/time.ts";
import { toInstant } from "../../../../service-kit/time-zones.ts";
import type { SqlValue } from "../../../../service-kit/values.ts";
import { getTimeZone } from "../access.ts";
import type { CalendarContext } from "../context.ts";
import { createFullSyncError, type Position } from "../paging.ts";
import { mergeSorted } from "../recurrence/merge.ts";
import { getSchedule, type Schedule, type Timing } from "../recurrence/schedule.ts";
import { type Calendar, events, type Listing, listings } from "../tables.ts";
import { MAX_TIME } from "../time.ts";
import { MAX_SHORT_DURATION } from "./listings.ts";

/** An SQL fragment over the listing `l` and its event `e`, followed by its parameter values. */
export type Condition = [sql: string, ...values: SqlValue[]];

export interface EventSearch {
  calendarId: string;
  /** The time zone in which all-day events start and end. */
  zone: string;
  /** Events must end after `from` and start before `to`. */
  from: number;
  to: number;
  /** Whether to return the instances of a series instead of the series. */
  expand: boolean;
  order: "starts_at" | "updated_at" | "version";
  conditions: Condition[];
  /** A subquery that restricts the search to a small set of event ids. */
  candidateIds?: Condition;
  filter?(eventId: string): boolean;
  after?: Position;
  since?: number;
  /** The start of the expansion horizon for infinite series, if `to` is unbounded. */
  today: number;
  /** The number of results that the caller will probably read. It sets the size of the first query. */
  expectedCount: number;
}

export interface SearchResult {
  /** The event's row id. For a generated instance, the id of the series. */
  id: string;
  position: Position;
  start: number;
  end: number;
  gone: boolean;
  /** The original start of a generated instance. */
  originalAt?: number;
}

type ListingRow = Pick<Listing, "event_id" | "lane" | "starts_at" | "ends_at" | "series" | "reshaped" | "gone"> & {
  rank: number;
};

const LANES = ["timed", "longTimed", "allDay", "longAllDay"] as const;

/** An upper bound on the difference between a wall time and its instant. */
const MAX_UTC_OFFSET = DAY;

function comparePositions(a: Position, b: Position): number {
  return a[0] - b[0] || (a[1] === b[1] ? a[2] - b[2] : compareKeys(a[1], b[1]));
}

/** Compares by code point, as SQLite does. The `<` operator compares UTF-16 code units. */
function compareKeys(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function searchEvents(context: CalendarContext, search: EventSearch): Generator<SearchResult> {
  const { candidateIds, order } = search;
  const expandRows = (rows: ListingRow[]): Iterable<SearchResult>[] =>
    rows.map((row) => expandRow(context, search, row));
  let sources: Iterable<SearchResult>[];
  if (candidateIds) {
    const [sql, ...values] = candidateIds;
    sources = expandRows(selectListings(context, search, [[`l.event_id IN (${sql})`, ...values]]));
  } else if (order === "starts_at") {
    // Uses the same SQL as the other lanes, so that SQLite compiles one statement for all five.
    const all = [buildSeekCondition(search, [-MAX_TIME, ""]), buildLaneCondition(search, "series")];
    const series = selectListings(context, search, all, buildOrderClause(search, -1));
    sources = [...LANES.map((lane) => readLane(context, search, lane)), ...expandRows(series)];
  } else {
    const rangeCondition: Condition = [
      "l.ends_at > ? AND +l.starts_at < ?",
      search.from - MAX_UTC_OFFSET,
      search.to + MAX_UTC_OFFSET,
    ];
    const [rank = (search.since ?? -MAX_TIME) + 1, key = ""] = search.after ?? [];
    sources = [readInOrder(context, search, rangeCondition, [rank, key])];
  }
  return mergeSorted(sources, (a, b) => comparePositions(a.position, b.position));
}

function buildLaneCondition({ from, to }: EventSearch, lane: Listing["lane"]): Condition {
  const margin = lane === "timed" || lane === "longTimed" ? 0 : MAX_UTC_OFFSET;
  return ["l.lane = ? AND l.ends_at > ? AND l.starts_at < ?", lane, from - margin, to + margin];
}

function readLane(context: CalendarContext, search: EventSearch, lane: (typeof LANES)[number]): Iterable<SearchResult> {
  const margin = lane === "timed" || lane === "longTimed" ? 0 : MAX_UTC_OFFSET;
  const earliest = lane === "timed" || lane === "allDay" ? search.from - MAX_SHORT_DURATION - margin : -MAX_TIME;
  const [rank = -MAX_TIME, key = ""] = search.after ?? [];
  const first: [number, string] = rank - margin >= earliest ? [rank - margin, margin ? "" : key] : [earliest, ""];
  return readInOrder(context, search, buildLaneCondition(search, lane), first);
}

function buildSeekCondition({ order }: EventSearch, first: [number, string], operator: ">=" | ">" = ">="): Condition {
  return [`(l.${order}, l.event_id) ${operator} (?, ?)`, ...first];
}

const buildOrderClause = ({ order }: EventSearch, limit: number): Condition => [
  `ORDER BY l.${order}, l.event_id LIMIT +?`,
  limit,
];

/** Reads listings in index order, starting at the key `first`, in batches. */
function* readInOrder(
  context: CalendarContext,
  search: EventSearch,
  condition: Condition,
  first: [number, string],
): Generator<SearchResult> {
  let seekCondition = buildSeekCondition(search, first);
  for (let size = Math.min(search.expectedCount, 256); ; size = 256) {
    const rows = selectListings(context, search, [seekCondition, condition], buildOrderClause(search, size));
    for (const row of rows) yield* expandRow(context, search, row);
    const last = rows[size - 1];
    if (!last) return;
    seekCondition = buildSeekCondition(search, [last.rank, last.event_id], ">");
  }
}

function selectListings(
  { store }: CalendarContext,
  search: EventSearch,
  conditions: Condition[],
  [tail, ...limit]: Condition = [""],
): ListingRow[] {
  const all: Condition[] = [["l.calendar_id = ?", search.calendarId], ...conditions, ...search.conditions];
  const rows = store.query(
    `SELECT l.event_id, l.lane, l.starts_at, l.ends_at, l.series, l.reshaped, l.gone, l.${search.order} AS rank
     FROM ${getQuotedTableName(listings)} AS l LEFT JOIN ${getQuotedTableName(events)} AS e ON e.id = l.event_id AND NOT l.gone
     WHERE ${all.map(([sql]) => `(${sql})`).join(" AND ")} ${tail}`,
    ...all.flatMap(([, ...values]) => values),
    ...limit,
  );
  return rows.map((row) => decodeRow(listings, row) as Listing & ListingRow);
}

function* expandRow(context: CalendarContext, search: EventSearch, row: ListingRow): Generator<SearchResult> {
  // The previous instances of a series are not stored, so the removed ones cannot be reported.
  if (search.expand && row.reshaped > (search.since ?? MAX_TIME)) throw createFullSyncError();
  if (search.filter?.(row.event_id) === false) return;
  const { series } = row;
  const schedule = series && !row.gone && getSchedule(series.recurrence, series.timing, context.budget);
  if (schedule && search.expand) return yield* expandInstances(context, search, row, series.timing, schedule);

  const allDay = series?.timing.allDay ?? (row.lane === "allDay" || row.lane === "longAllDay");
  const result = buildResult(search, row, row.starts_at, row.ends_at, allDay);
  if (!isInPageRange(search, result)) return;
  const hasTimeRange = search.from > -MAX_TIME || search.to < MAX_TIME;
  if (!schedule || !hasTimeRange || hasInstanceInRange(context, search, series.timing, schedule)) yield result;
}

function buildResult(
  { order, zone }: EventSearch,
  row: ListingRow,
  first: number,
  last: number,
  allDay: boolean,
  originalAt?: number,
): SearchResult {
  const [start, end] = allDay ? [toInstant(first, zone), toInstant(last, zone)] : [first, last];
  const { event_id: id, gone } = row;
  return { id, position: [order === "starts_at" ? start : row.rank, id, start], start, end, gone, originalAt };
}

function isInPageRange({ from, to, after }: EventSearch, result: SearchResult): boolean {
  return result.end > from && result.start < to && (!after || comparePositions(result.position, after) > 0);
}

function hasInstanceInRange(
  { budget }: CalendarContext,
  { from, to, zone }: EventSearch,
  timing: Timing,
  schedule: Schedule,
): boolean {
  const duration = timing.end - timing.start;
  const resolveTime = (time: number): number => (timing.allDay ? toInstant(time, zone) : time);
  for (const originalAt of schedule.iterateStarts(from - duration - MAX_UTC_OFFSET, to + MAX_UTC_OFFSET, budget)) {
    if (resolveTime(originalAt + duration) > from && resolveTime(originalAt) < to) return true;
  }
  return false;
}

function* expandInstances(
  context: CalendarContext,
  search: EventSearch,
  row: ListingRow,
  timing: Timing,
  schedule: Schedule,
): Generator<SearchResult> {
  const { from, to, after, order } = search;
  const duration = timing.end - timing.start;
  const margin = timing.allDay ? MAX_UTC_OFFSET : 0;
  const isResuming = after && (order === "starts_at" || (after[0] === row.rank && after[1] === row.event_id));
  const low = Math.max(from - duration, isResuming ? after[2] : -MAX_TIME) - margin;
  const high = to < MAX_TIME ? to + margin : schedule.getHorizon(Math.max(from, search.today));
  let exceptionStarts: Set<number> | undefined;
  for (const originalAt of schedule.iterateStarts(low, high, context.budget)) {
    const result = buildResult(search, row, originalAt, originalAt + duration, timing.allDay, originalAt);
    if (!isInPageRange(search, result)) continue;
    exceptionStarts ??= getExceptionStarts(context, row.event_id, originalAt, high);
    if (!exceptionStarts.has(originalAt)) yield result;
  }
}

/**
 * Returns the original starts of the exceptions of `seriesId` between `low` and `high`. They have their own listings.
 */
function getExceptionStarts({ store }: CalendarContext, seriesId: string, low: number, high: number): Set<number> {
  const sql = `SELECT original_at FROM ${getQuotedTableName(events)} WHERE recurring_event_id = ? AND original_at BETWEEN ? AND ?`;
  return new Set(store.query<{ original_at: number }>(sql, seriesId, low, high).map((row) => row.original_at));
}

/** Finds the events that make `calendar` busy between the instants `from` and `to`, ordered by start. */
export function findBusyEvents(
  context: CalendarContext,
  calendar: Calendar,
  from: number,
  to: number,
  ...extraConditions: Condition[]
): Generator<SearchResult> {
  const search = {
    calendarId: calendar.id,
    zone: getTimeZone(calendar),
    from,
    to,
    expand: true,
    today: from,
    expectedCount: 256,
  };
  return searchEvents(context, { ...search, order: "starts_at", conditions: [["l.busy"], ...extraConditions] });
}

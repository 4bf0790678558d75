import { z } from "zod";
import { getQuotedTableName } from "../../../../service-kit/store.ts";
import { fromTimestamp, parseDate } from "../../../../service-kit/time.ts";
import { createBadRequestError } from "../../common/errors.ts";
import { timeZoneSchema } from "../../common/schemas.ts";
import { type CalendarAccess, requireCalendar } from "../access.ts";
import { type CalendarContext, defineOperation } from "../context.ts";
import { createEmptyRangeError } from "../errors.ts";
import { getDefaultReminders } from "../list-entries.ts";
import { checkSyncQuery, Pager } from "../paging.ts";
import type { Resource } from "../resources.ts";
import { instantSchema, pagingParameters, syncParameters } from "../schemas.ts";
import { events, listings } from "../tables.ts";
import { MAX_TIME, truncateToSecond } from "../time.ts";
import { ACTIVE, buildFilters, filterQuery } from "./filters.ts";
import { findInstance, requireEvent } from "./lookup.ts";
import { type EventSearch, type SearchResult, searchEvents } from "./search.ts";
import { EventSerializer, serializeEvent, type ViewOptions } from "./serialize.ts";
import { getTimeSpan, toPublicId } from "./timing.ts";

const PAGE_SIZES = { default: 250, max: 2500 };

/** A page ends after the item that takes its JSON past this length. */
const MAX_PAGE_CHARACTERS = 8_000_000;

export const viewQuery = z.object({
  timeZone: timeZoneSchema.optional().describe("The time zone of the response; defaults to the calendar's"),
  maxAttendees: z.int32().min(1).optional(),
});

const timeRangeQuery = viewQuery.extend({
  timeMin: instantSchema.optional().describe("Only events that end after this RFC 3339 time, which needs an offset"),
  timeMax: instantSchema.optional().describe("Only events that start before this RFC 3339 time, which needs an offset"),
  showDeleted: z.boolean().optional(),
});

const listQuery = timeRangeQuery.extend({
  ...syncParameters,
  ...filterQuery.shape,
  orderBy: z.enum(["startTime", "updated"]).optional().describe("`startTime` needs `singleEvents`"),
  showHiddenInvitations: z.boolean().optional(),
});

const instancesQuery = timeRangeQuery.extend({
  ...pagingParameters,
  originalStart: z
    .preprocess((value) => (parseDate(String(value)) === undefined ? value : `${value}T00:00:00Z`), instantSchema)
    .optional()
    .describe("Only the instance that the rule starts at this time, or on this date"),
});

type ListQuery = z.output<typeof listQuery>;

const SYNC_INCOMPATIBLE_PARAMETERS = [
  ...(["iCalUID", "orderBy", "q", "timeMin", "timeMax", "updatedMin"] as const),
  ...(["privateExtendedProperty", "sharedExtendedProperty"] as const),
];

function getTimeRange({ timeMin, timeMax }: z.output<typeof timeRangeQuery>): Pick<EventSearch, "from" | "to"> {
  const [from, to] = [truncateToSecond(timeMin ?? -MAX_TIME), truncateToSecond(timeMax ?? MAX_TIME)];
  if (to <= from) throw createEmptyRangeError();
  return { from, to };
}

const LATEST_CHANGE_SQL = `SELECT (SELECT max(version) FROM ${getQuotedTableName(listings)} WHERE calendar_id = ?1) AS version,
  (SELECT max(updated_at) FROM ${getQuotedTableName(listings)} WHERE calendar_id = ?1) AS updated`;

/** `updated` is the time of the latest change to the calendar or its events. */
type EventPager = Pager & { updated: number };

function createEventPager(
  context: CalendarContext,
  { calendar, role }: CalendarAccess,
  query: ListQuery,
  list = "events",
): EventPager {
  const [latest] = context.store.query<{ version: number | null; updated: number | null }>(
    LATEST_CHANGE_SQL,
    calendar.id,
  );
  const pager = new Pager(context, `${list} ${calendar.id} ${role}`, latest?.version ?? 0, query, PAGE_SIZES);
  return Object.assign(pager, { updated: Math.max(latest?.updated ?? -MAX_TIME, fromTimestamp(calendar.updated_at)) });
}

function buildBaseSearch({ calendar, zone }: CalendarAccess, { after, sinceVersion, today, pageSize }: Pager) {
  return { calendarId: calendar.id, zone, after, since: sinceVersion, today, expectedCount: pageSize + 1 };
}

function serializePage(
  context: CalendarContext,
  access: CalendarAccess,
  pager: EventPager,
  search: EventSearch,
  view: ViewOptions,
  isMinimal: boolean,
): Resource {
  const results = searchEvents(context, search)
    .take(pager.pageSize + 1)
    .toArray();
  const ids = JSON.stringify([...new Set(results.slice(0, pager.pageSize).map(({ id }) => id))]);
  const rows =
    results.length > 0 ? context.store.select(events, "WHERE id IN (SELECT value FROM json_each(?))", ids) : [];
  const byId = new Map(rows.map((row) => [row.id, row]));
  const serializer = new EventSerializer(context, access, view, rows);
  const lengths = new Map<string, number>();
  const items: Resource[] = [];
  let length = 0;
  for (const { id, gone, originalAt } of results) {
    if (items.length === pager.pageSize || length > MAX_PAGE_CHARACTERS) break;
    const event = gone ? undefined : byId.get(id);
    let item: Resource;
    if (!event) item = { kind: "calendar#event", etag: '"0"', id: toPublicId(id), status: "cancelled" };
    else
      item =
        originalAt === undefined
          ? serializer.serialize({ event }, isMinimal)
          : serializer.serializeInstance(event, originalAt, isMinimal);
    if (!lengths.has(id)) lengths.set(id, JSON.stringify(item).length);
    length += lengths.get(id) ?? 0;
    items.push(item);
  }
  return serializeCollection(
    context,
    access,
    pager,
    items,
    items.length < results.length ? results[items.length - 1] : undefined,
  );
}

function serializeCollection(
  context: CalendarContext,
  access: CalendarAccess,
  pager: EventPager,
  items: Resource[],
  last?: SearchResult,
): Resource {
  const { calendar, entry } = access;
  const { etag, ...token } = pager.buildEnvelope(last?.position, calendar.etag + entry?.etag);
  return {
    kind: "calendar#events",
    etag,
    summary: calendar.summary,
    description: calendar.description ?? "",
    updated: new Date(pager.updated).toISOString(),
    timeZone: access.zone,
    accessRole: access.role,
    defaultReminders: getDefaultReminders(context, access),
    ...token,
    items,
  };
}

export const listOperations = [
  defineOperation({
    name: "events.list",
    description:
      "Lists a calendar's events, its invitations included. Set `singleEvents` to see each instance of a series.",
    method: "GET",
    path: "/calendars/:calendarId/events",
    query: listQuery,
    run(context, { params, query }) {
      const access = requireCalendar(context, params.calendarId);
      checkSyncQuery(query, SYNC_INCOMPATIBLE_PARAMETERS, ["showDeleted"]);
      if (query.orderBy === "startTime" && !query.singleEvents) {
        throw createBadRequestError("The requested ordering is not available for the particular query.");
      }
      const pager = createEventPager(context, access, query);
      const isOrderedByUpdate = query.orderBy === "updated";
      const search: EventSearch = {
        ...buildBaseSearch(access, pager),
        ...getTimeRange(query),
        expand: query.singleEvents ?? false,
        order: pager.isIncremental ? "version" : isOrderedByUpdate ? "updated_at" : "starts_at",
        ...buildFilters(context, access, query, pager.isIncremental),
      };
      const isMinimal = !query.showDeleted && query.updatedMin === undefined;
      const page = serializePage(context, access, pager, search, query, isMinimal);
      return query.orderBy ? { ...page, nextSyncToken: undefined } : page;
    },
  }),
  defineOperation({
    name: "events.instances",
    description:
      "Lists the instances of a recurring event. Each has an id by which it can be changed or deleted alone.",
    method: "GET",
    path: "/calendars/:calendarId/events/:eventId/instances",
    query: instancesQuery,
    run(context, { params, query }) {
      const access = requireCalendar(context, params.calendarId);
      const { event } = requireEvent(context, access.calendar.id, params.eventId);
      if (event.recurring_event_id) throw createBadRequestError("eventId is an instance. Pass its recurringEventId.");
      const pager = createEventPager(context, access, query, `instances ${event.id}`);
      const { from, to } = getTimeRange(query);
      if (query.originalStart !== undefined) {
        const resolved = findInstance(context, access.calendar.id, event, query.originalStart);
        const span = resolved && getTimeSpan(resolved.event, access.zone);
        const items =
          span && span.end >= from && span.start < to ? [serializeEvent(context, access, resolved, query)] : [];
        const visible = items.filter(({ status }) => query.showDeleted || status !== "cancelled");
        return serializeCollection(context, access, pager, visible);
      }
      const search: EventSearch = {
        ...buildBaseSearch(access, pager),
        // Unlike in events.list, `timeMin` is inclusive.
        from: from - 1,
        to,
        expand: true,
        order: "starts_at",
        conditions: [query.showDeleted ? ["NOT l.gone"] : ACTIVE],
        candidateIds: [
          `SELECT ? UNION ALL SELECT id FROM ${getQuotedTableName(events)} WHERE recurring_event_id = ?`,
          event.id,
          event.id,
        ],
      };
      return serializePage(context, access, pager, search, query, false);
    },
  }),
];

// The console's view: one week's agenda, with series expanded and invitations included. The tab is the week's Monday.
import type { AgendaEvent, SidebarEntry, ViewDetail, ViewMark } from "../../../protocol/views.ts";
import { DAY, formatDate, parseDate, truncateToDay } from "../../../service-kit/time.ts";
import { toInstant, toWallTime } from "../../../service-kit/time-zones.ts";
import { fromPlainText } from "../../../service-kit/views/rich-text.ts";
import { requireVisible, type View, type ViewContext } from "../../../service-kit/views/view.ts";
import { type CalendarAccess, findCalendar, requireCalendar } from "./access.ts";
import { findCalendarColor, findEventColor } from "./colors.ts";
import type { CalendarContext } from "./context.ts";
import { requireEvent } from "./events/lookup.ts";
import { type Condition, type SearchResult, searchEvents } from "./events/search.ts";
import { EventSerializer, serializeEvent } from "./events/serialize.ts";
import { getTimeSpan } from "./events/timing.ts";
import { mergeSorted } from "./recurrence/merge.ts";
import {
  attendees,
  calendars,
  type EventRow,
  type EventTime,
  entries,
  events,
  guestCopies,
  listings,
  rules,
  users,
} from "./tables.ts";

type Context = ViewContext & CalendarContext;

interface Person {
  email: string;
  displayName?: string;
  self?: boolean;
  responseStatus: keyof typeof RESPONSES;
}

/** The fields of an event resource that the view shows. A user who may not read the details gets only the times. */
interface EventResource {
  id: string;
  status: string;
  start: EventTime;
  end: EventTime;
  recurringEventId?: string;
  summary?: string;
  description?: string;
  location?: string;
  colorId?: string;
  hangoutLink?: string;
  organizer?: Person;
  attendees?: Person[];
}

const WEEK = 7 * DAY;
const ALL_CALENDARS = "all";
const DEFAULT_COLORS = ["#4285f4", "#33b679", "#8e24aa", "#f4511e", "#f6bf26", "#039be5", "#e67c73"];
const MAX_LISTED_CALENDARS = 250;
const MAX_MERGED_CALENDARS = 25;
const MAX_CHANGE_LINKS = 20;
const RESPONSES = {
  accepted: { response: undefined, label: "accepted", color: "#1e9e5a" },
  needsAction: { response: "pending", label: "no reply", color: undefined },
  tentative: { response: "tentative", label: "maybe", color: "#e8a400" },
  declined: { response: "declined", label: "declined", color: "#d93025" },
} as const;
const WEEK_FORMAT = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });

export const view: View = {
  usersSql: "SELECT id, display_name AS name, email, TRUE AS isActive FROM calendar_calendar_users",

  render(viewContext, { section = ALL_CALENDARS, tab, item }) {
    const user = requireVisible(viewContext.store.get(users, { id: viewContext.userId }));
    const context = { ...viewContext, user } as Context;
    const subscribed = listCalendars(context);
    const selected = subscribed
      .filter(({ entry }) => !entry || (entry.selected && !entry.hidden))
      .slice(0, MAX_MERGED_CALENDARS);
    const shown = section === ALL_CALENDARS ? selected : [requireCalendar(context, section)];
    const zone = subscribed[0]?.zone ?? "UTC";
    const getColor = ({ calendar, entry }: CalendarAccess): string | undefined =>
      entry?.background_color ??
      findCalendarColor(entry?.color_id ?? "") ??
      DEFAULT_COLORS.at(subscribed.findIndex((other) => other.calendar.id === calendar.id) % DEFAULT_COLORS.length);
    const monday = tab === undefined ? findDefaultWeek(context, shown, zone) : requireVisible(parseDate(tab));
    const [from, to] = [toInstant(monday, zone), toInstant(monday + WEEK, zone)];
    const results = context.page.slice(searchCalendars(context, shown, zone, from, to));
    const linkToWeek = (label: string, wallTime: number) => ({ label, to: { tab: formatDate(wallTime) } });
    return {
      timeZone: zone,
      sidebar: [
        { label: "My agenda", icon: { name: "calendar" }, to: { section: ALL_CALENDARS, tab } },
        ...subscribed.map(
          (access): SidebarEntry => ({
            group: access.role === "owner" ? "My calendars" : "Other calendars",
            label: getCalendarName(context, access),
            icon: { name: "calendar", color: getColor(access) },
            to: { section: access.calendar.id, tab },
            mark: context.marks.get(access.calendar.id, calendars.id, events.calendar_id, rules.calendar_id),
          }),
        ),
        ...listChangeLinks(context, subscribed, zone),
      ],
      section,
      title: WEEK_FORMAT.formatRange(monday, monday + WEEK - DAY),
      subtitle: zone,
      tabs: [
        linkToWeek("‹ Previous week", monday - WEEK),
        linkToWeek("Today", getMonday(context.now, zone)),
        linkToWeek("Next week ›", monday + WEEK),
      ],
      tab: formatDate(monday),
      content: {
        layout: "agenda",
        start: from,
        events: results.map((result) => toAgendaEvent(context, result, getColor(result.access))),
      },
      detail: item === undefined ? undefined : toDetail(context, item, zone),
    };
  },
};

/** Returns the primary calendar, and then the user's calendar list with the owned ones first. */
function listCalendars(context: Context): CalendarAccess[] {
  const clauses = `WHERE user_id = ? AND NOT deleted ORDER BY access_role != 'owner', calendar_id LIMIT ${MAX_LISTED_CALENDARS}`;
  const ids = new Set([
    context.user.email,
    ...context.store.select(entries, clauses, context.userId).map(({ calendar_id }) => calendar_id),
  ]);
  return [...ids].flatMap((id) => findCalendar(context, id) ?? []);
}

const getCalendarName = ({ getUserName }: Context, { calendar, entry }: CalendarAccess): string =>
  entry?.summary_override ?? getUserName(calendar.summary);

function getMonday(time: number, zone: string): number {
  const day = truncateToDay(toWallTime(time, zone));
  return day - ((new Date(day).getUTCDay() + 6) % 7) * DAY;
}

/** Returns the week of the first event from this week on, or else of the last event before it. */
function findDefaultWeek(context: Context, shown: CalendarAccess[], zone: string): number {
  const from = toInstant(getMonday(context.now, zone), zone);
  const [next] = searchCalendars(context, shown, zone, from, from + 52 * WEEK);
  if (next) return getMonday(Math.max(next.start, from), zone);
  const clauses =
    "WHERE calendar_id IN (SELECT value FROM json_each(?)) AND NOT cancelled AND starts_at < ? ORDER BY starts_at DESC LIMIT 1";
  const [last] = context.store.select(
    listings,
    clauses,
    JSON.stringify(shown.map(({ calendar }) => calendar.id)),
    from,
  );
  return getMonday(last?.starts_at ?? context.now, zone);
}

type Occurrence = SearchResult & { access: CalendarAccess };

/** Reads the events in order, each once. A cancelled event is included if the run cancelled it. */
function* searchCalendars(
  context: Context,
  shown: CalendarAccess[],
  zone: string,
  from: number,
  to: number,
): Generator<Occurrence> {
  const changedIds = JSON.stringify(context.marks.listValues(events.id, guestCopies.event_id));
  const conditions: Condition[] = [
    ["NOT l.gone AND (NOT l.cancelled OR l.event_id IN (SELECT value FROM json_each(?)))", changedIds],
  ];
  const search = {
    zone,
    from,
    to,
    conditions,
    expand: true,
    order: "starts_at",
    today: from,
    expectedCount: context.page.size + 1,
  } as const;
  const sources = shown.map((access) =>
    searchEvents(context, { ...search, calendarId: access.calendar.id }).map((result) => ({ ...result, access })),
  );
  const seenKeys = new Set<string>();
  for (const result of mergeSorted(
    sources,
    (a, b) => a.start - b.start || shown.indexOf(a.access) - shown.indexOf(b.access),
  )) {
    const key = `${result.id} ${result.originalAt}`;
    if (!seenKeys.has(key)) yield result;
    seenKeys.add(key);
  }
}

function getMark({ marks }: Context, rowId: string, { status }: EventResource): ViewMark {
  const mark = marks.get(rowId, events.id, attendees.event_id, guestCopies.event_id);
  return mark && status === "cancelled" ? "removed" : mark;
}

const getTitle = ({ summary, organizer }: EventResource): string => summary || (organizer ? "(No title)" : "Busy");

function toAgendaEvent(
  context: Context,
  { id, start, end, originalAt, access }: Occurrence,
  color?: string,
): AgendaEvent {
  const event = context.store.get(events, { id }) as EventRow;
  const serializer = new EventSerializer(context, access, {}, [event]);
  const resource = (originalAt === undefined
    ? serializer.serialize({ event })
    : serializer.serializeInstance(event, originalAt, false)) as unknown as EventResource;
  const item = `${resource.id} ${access.calendar.id}`;
  return {
    id: item,
    to: { item },
    title: getTitle(resource),
    subtitle: resource.location,
    start,
    end,
    isAllDay: resource.start.date !== undefined,
    isRecurring: resource.recurringEventId !== undefined,
    response: RESPONSES[resource.attendees?.find(({ self }) => self)?.responseStatus ?? "accepted"].response,
    color: findEventColor(resource.colorId ?? "") ?? color,
    mark: getMark(context, id, resource),
  };
}

/** Links to the weeks of the changed events, which may be far from the week that is shown. */
function listChangeLinks(context: Context, subscribed: CalendarAccess[], zone: string): SidebarEntry[] {
  const { store, marks } = context;
  const links = Iterator.from(marks.listValues(events.id, attendees.event_id) as string[]).flatMap(
    (id): SidebarEntry[] => {
      const calendarIds = store.all(listings, { event_id: id, gone: false }).map(({ calendar_id }) => calendar_id);
      const access = subscribed.find(({ calendar }) => calendarIds.includes(calendar.id));
      const event = store.get(events, { id });
      if (!access || !event) return [];
      const resource = serializeEvent(context, access, { event }) as unknown as EventResource;
      const tab = formatDate(getMonday(getTimeSpan(event, zone).start, zone));
      const to = { section: access.calendar.id, tab, item: `${resource.id} ${access.calendar.id}` };
      return [{ group: "Changed events", label: getTitle(resource), to, mark: getMark(context, id, resource) }];
    },
  );
  return links.take(MAX_CHANGE_LINKS).toArray();
}

/** @param item The event's id, a space, and the calendar's id. */
function toDetail(context: Context, item: string, zone: string): ViewDetail {
  const separatorIndex = item.indexOf(" ");
  const access = requireCalendar(context, item.slice(separatorIndex + 1));
  const resolved = requireEvent(context, access.calendar.id, item.slice(0, separatorIndex));
  const resource = serializeEvent(context, access, resolved) as unknown as EventResource;
  const { event, series = event } = resolved;
  const { start, end } = getTimeSpan(event, zone);
  const getName = ({ email, displayName }: Person): string => displayName ?? context.getUserName(email);
  const isAllDay = resource.start.date !== undefined;
  const format = new Intl.DateTimeFormat("en-US", {
    dateStyle: "full",
    timeStyle: isAllDay ? undefined : "short",
    timeZone: zone,
  });
  const changedGuests = context.marks.list(attendees).filter(({ after }) => after?.event_id === series.id);
  return {
    title: getTitle(resource),
    mark: getMark(context, series.id, resource),
    facts: {
      When: format.formatRange(start, Math.max(start, isAllDay ? end - 1 : end)),
      Repeats: series.recurrence?.join("\n"),
      Status: resource.status === "confirmed" ? undefined : resource.status,
      Where: resource.location,
      Video: resource.hangoutLink,
      Calendar: getCalendarName(context, access),
      Organizer: resource.organizer && getName(resource.organizer),
      Guests: resource.attendees?.map((guest) => ({
        label: `${getName(guest)} · ${RESPONSES[guest.responseStatus].label}`,
        color: RESPONSES[guest.responseStatus].color,
        description: guest.email,
        mark: changedGuests.find(({ after }) => after?.email === guest.email)?.mark,
      })),
    },
    body: fromPlainText(resource.description),
  };
}

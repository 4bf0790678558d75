import { z } from "zod";
import type { EventContext } from "../../../service-kit/events.ts";
import { DAY } from "../../../service-kit/time.ts";
import { type Channel, channelBody, type Notification } from "../common/channels.ts";
import { findCalendar, requireCalendar } from "./access.ts";
import { type CalendarContext, type CalendarOperation, defineOperation } from "./context.ts";
import type { Resource } from "./resources.ts";
import { calendars, channels, EVENT_TYPES, entries, events, listings, rules, settings, users } from "./tables.ts";

const TTL = { defaultTtlMs: 7 * DAY, maxTtlMs: 30 * DAY };

/** `resolveResourcePath` checks the acting user's access and returns the path of the watched resource. */
function defineWatchOperation(
  resourceName: string,
  subject: string,
  path: string,
  resolveResourcePath: (context: CalendarContext, calendarId: string) => string,
  query?: z.ZodObject,
): CalendarOperation {
  return defineOperation({
    name: `${resourceName}.watch`,
    description: `Opens a notification channel for changes to ${subject}.`,
    method: "POST",
    path: `${path}/watch`,
    query,
    body: channelBody,
    run(context, input) {
      const resourcePath = resolveResourcePath(context, (input.params as { calendarId: string }).calendarId);
      return channels.open(context, input.body, { path: resourcePath, filter: input.query, ...TTL }) as Resource;
    },
  });
}

export const channelOperations = [
  defineWatchOperation(
    "events",
    "a calendar's events",
    "/calendars/:calendarId/events",
    (context, id) => `/calendars/${requireCalendar(context, id).calendar.id}/events`,
    z.object({ eventTypes: z.array(z.enum(EVENT_TYPES)).max(50).optional() }),
  ),
  defineWatchOperation("acl", "a calendar's sharing rules", "/calendars/:calendarId/acl", (context, id) => {
    return `/calendars/${requireCalendar(context, id, "writer").calendar.id}/acl`;
  }),
  defineWatchOperation(
    "calendarList",
    "the user's calendar list",
    "/users/me/calendarList",
    () => "/users/me/calendarList",
  ),
  defineWatchOperation(
    "settings",
    "the user's settings",
    "/users/me/settings",
    ({ user }) => `/users/${user.id}/settings`,
  ),
  channels.defineStopOperation(),
];

function hasResourceChanged(context: EventContext, { resource_uri, filter }: Channel): boolean {
  const { store, userId: user_id } = context;
  if (resource_uri.endsWith("/settings")) return context.listEdits(settings).some(({ row }) => row.user_id === user_id);
  if (resource_uri.endsWith("/calendarList")) {
    const isListed = (calendar_id: string): boolean =>
      store.count(entries, { user_id, calendar_id, deleted: false }) > 0;
    return (
      context.listEdits(entries).some(({ row }) => row.user_id === user_id) ||
      context.listEdits(calendars).some(({ row }) => isListed(row.id))
    );
  }
  const [, calendarId = "", collection] = /^\/calendars\/(.*)\/(\w+)$/s.exec(resource_uri) ?? [];
  const user = store.get(users, { id: user_id });
  const id = user && findCalendar({ store, user }, calendarId)?.calendar.id;
  if (collection === "acl") return context.listEdits(rules).some(({ row }) => row.calendar_id === id);
  const hasWatchedType = (eventId: string): boolean =>
    (filter?.eventTypes as string[] | undefined)?.includes(store.get(events, { id: eventId })?.event_type ?? "") ??
    true;
  return context.listEdits(listings).some(({ row }) => row.calendar_id === id && hasWatchedType(row.event_id));
}

export const channelEvents = channels.createEventSource((context, channel): Notification[] =>
  hasResourceChanged(context, channel) ? [{ state: "exists" }] : [],
);

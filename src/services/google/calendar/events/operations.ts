import { createRequiredStringSchema } from "../../common/schemas.ts";
import { requireCalendar, requireStoredCalendar } from "../access.ts";
import { type CalendarOperation, defineOperation } from "../context.ts";
import { eventBody, notifyQuery, writeQuery } from "./body.ts";
import { listOperations, viewQuery } from "./list.ts";
import { requireEvent } from "./lookup.ts";
import { parseQuickAddTimes } from "./quick-add.ts";
import { deleteEvent, moveEvent } from "./remove.ts";
import { serializeEvent } from "./serialize.ts";
import { importEvent, insertEvent, updateEvent } from "./write.ts";

function defineInsertOperation(
  name: string,
  path: "" | "/import",
  write: typeof insertEvent,
  description: string,
): CalendarOperation {
  return defineOperation({
    name,
    description,
    method: "POST",
    path: `/calendars/:calendarId/events${path}` as const,
    query: writeQuery,
    body: eventBody,
    run(context, { params, query, body }) {
      const access = requireStoredCalendar(context, params.calendarId);
      return serializeEvent(context, access, write(context, access, { body, query, isReplacement: true }), query);
    },
  });
}

function defineUpdateOperation(name: string, method: "PUT" | "PATCH", description: string): CalendarOperation {
  return defineOperation({
    name,
    description,
    method,
    path: "/calendars/:calendarId/events/:eventId",
    query: writeQuery,
    body: eventBody,
    run(context, { params, query, body }) {
      const access = requireCalendar(context, params.calendarId, "writerWithoutPrivateAccess");
      const resolved = requireEvent(context, access.calendar.id, params.eventId);
      const updated = updateEvent(context, access, resolved, { body, query, isReplacement: method === "PUT" });
      return serializeEvent(context, access, updated, query);
    },
  });
}

export const eventOperations = [
  ...listOperations,
  defineOperation({
    name: "events.get",
    description: "Returns an event, a series or one instance of a series, even if it is cancelled.",
    method: "GET",
    path: "/calendars/:calendarId/events/:eventId",
    query: viewQuery,
    run(context, { params, query }) {
      const access = requireCalendar(context, params.calendarId);
      return serializeEvent(context, access, requireEvent(context, access.calendar.id, params.eventId), query);
    },
  }),
  defineInsertOperation(
    "events.insert",
    "",
    insertEvent,
    "Creates an event or a series. `start` and `end` are required.",
  ),
  defineInsertOperation(
    "events.import",
    "/import",
    importEvent,
    "Adds a private copy of an event from elsewhere, by its `iCalUID`.",
  ),
  defineOperation({
    name: "events.quickAdd",
    description: "Creates an event from a line of text, such as `Lunch with Ana tomorrow 1pm for 45 minutes`.",
    method: "POST",
    path: "/calendars/:calendarId/events/quickAdd",
    query: notifyQuery.extend({ text: createRequiredStringSchema(1024) }),
    run(context, { params, query }) {
      const access = requireStoredCalendar(context, params.calendarId);
      const body = { summary: query.text, ...parseQuickAddTimes(query.text, context.now, access.zone) };
      return serializeEvent(context, access, insertEvent(context, access, { body, query, isReplacement: true }));
    },
  }),
  defineUpdateOperation(
    "events.update",
    "PUT",
    "Replaces an event, a series or an instance. Fields that are left out are cleared.",
  ),
  defineUpdateOperation(
    "events.patch",
    "PATCH",
    "Changes the given fields of an event, a series or an instance. Lists are replaced whole.",
  ),
  defineOperation({
    name: "events.move",
    description: "Moves an event or a series to another calendar.",
    method: "POST",
    path: "/calendars/:calendarId/events/:eventId/move",
    query: notifyQuery.extend({ destination: createRequiredStringSchema(1024).describe("The other calendar's id") }),
    run(context, { params, query }) {
      const source = requireCalendar(context, params.calendarId, "writerWithoutPrivateAccess");
      const resolved = requireEvent(context, source.calendar.id, params.eventId);
      const destination = requireStoredCalendar(context, query.destination);
      const moved = moveEvent(context, source, resolved, destination);
      // Google responds with the event as the source calendar now sees it.
      const resource = serializeEvent(context, source, moved);
      return moved === resolved ? resource : { ...resource, status: "cancelled" };
    },
  }),
  defineOperation({
    name: "events.delete",
    description: "Cancels an event, a series or an instance. For a guest, declines it and takes it off their calendar.",
    method: "DELETE",
    path: "/calendars/:calendarId/events/:eventId",
    query: notifyQuery,
    run(context, { params }) {
      const access = requireCalendar(context, params.calendarId, "writerWithoutPrivateAccess");
      deleteEvent(context, access, requireEvent(context, access.calendar.id, params.eventId));
    },
  }),
];

import { z } from "zod";
import { createRequiredError } from "../common/errors.ts";
import { checkPrecondition } from "../common/etags.ts";
import { getChangedColumns, isEmpty, toTextColumn } from "../common/patch.ts";
import { createResourceSchema, timeZoneSchema } from "../common/schemas.ts";
import { findPrimaryOwner, getTimeZone, requireCalendar, requireStoredCalendar } from "./access.ts";
import { buildPropertyColumns, getConferenceProperties, propertiesBody } from "./calendar-properties.ts";
import {
  buildCreationMetadata,
  buildUpdateMetadata,
  type CalendarContext,
  type CalendarOperation,
  defineOperation,
} from "./context.ts";
import { createCalendarError } from "./errors.ts";
import { clearCalendar, withdrawInvitations } from "./events/remove.ts";
import type { Resource } from "./resources.ts";
import { type Calendar, calendars, entries, rules, type User, versions } from "./tables.ts";

const ID_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";

const calendarBody = createResourceSchema({
  summary: z.string().max(255).describe("The title"),
  description: z.string().max(8192),
  location: z.string().max(1024),
  timeZone: timeZoneSchema,
}).extend(propertiesBody.shape);

const createMissingSummaryError = (): Error => createRequiredError("Missing summary.");

/** Returns the fields that a calendar shares with its list entries. */
export function serializeCalendarDetails(calendar: Calendar): Resource {
  return {
    kind: "calendar#calendar",
    etag: calendar.etag,
    id: calendar.id,
    summary: calendar.summary,
    description: calendar.description ?? undefined,
    location: calendar.location ?? undefined,
    timeZone: getTimeZone(calendar),
    dataOwner: calendar.data_owner ?? undefined,
    conferenceProperties: getConferenceProperties(calendar),
    autoAcceptInvitations: calendar.auto_accept_invitations || undefined,
  };
}

function serializeCalendar(calendar: Calendar): Resource {
  return {
    ...serializeCalendarDetails(calendar),
    workingHours: calendar.working_hours ?? undefined,
    labelProperties: calendar.event_labels ? { eventLabels: calendar.event_labels } : undefined,
  };
}

/** Inserts a calendar with its owner's list entry and ACL rule. */
export function insertCalendar(
  context: Pick<CalendarContext, "store" | "ids" | "now" | "userId">,
  owner: User,
  columns: Pick<Calendar, "id" | "summary"> & Partial<Calendar>,
): Calendar {
  const { store } = context;
  const calendar = store.insert(calendars, { ...columns, ...buildCreationMetadata(context), owner_id: owner.id });
  const shared = {
    calendar_id: calendar.id,
    version: versions.getWriteVersion(context),
    ...buildCreationMetadata(context),
  };
  store.insert(entries, {
    ...shared,
    id: `${owner.id}:${calendar.id}`,
    user_id: owner.id,
    access_role: "owner",
    primary: calendar.id === owner.email,
  });
  store.insert(rules, {
    ...shared,
    id: `${calendar.id}:user:${owner.email}`,
    role: "owner",
    scope_type: "user",
    scope_value: owner.email,
  });
  return calendar;
}

function defineUpdateOperation(name: string, method: "PUT" | "PATCH", description: string): CalendarOperation {
  return defineOperation({
    name,
    description,
    method,
    path: "/calendars/:calendarId",
    body: calendarBody,
    run(context, { params, body }) {
      const { calendar } = requireStoredCalendar(context, params.calendarId, "owner");
      checkPrecondition(context, calendar.etag);
      const isReplacement = method === "PUT";
      const summary = toTextColumn(body.summary, isReplacement);
      if (summary === null) throw createMissingSummaryError();
      const changes = getChangedColumns(calendar, {
        summary,
        description: toTextColumn(body.description, isReplacement),
        location: toTextColumn(body.location, isReplacement),
        time_zone: body.timeZone ?? undefined,
        ...buildPropertyColumns(context, calendar, body),
      });
      if (!isEmpty(changes))
        context.store.update(calendars, { id: calendar.id }, Object.assign(changes, buildUpdateMetadata(context)));
      return serializeCalendar({ ...calendar, ...changes });
    },
  });
}

export const calendarOperations = [
  defineOperation({
    name: "calendars.insert",
    description: "Creates a secondary calendar, and adds it to the user's calendar list.",
    method: "POST",
    path: "/calendars",
    body: calendarBody,
    run(context, { body }) {
      if (!body.summary) throw createMissingSummaryError();
      const id = `c_${context.ids.string(ID_ALPHABET, 24)}@group.calendar.google.com`;
      const calendar = insertCalendar(context, context.user, {
        ...buildPropertyColumns(context, { id }, body),
        id,
        summary: body.summary,
        description: body.description || null,
        location: body.location || null,
        time_zone: body.timeZone ?? "UTC",
        data_owner: context.user.email,
      });
      return serializeCalendar(calendar);
    },
  }),
  defineOperation({
    name: "calendars.get",
    description: "Returns a calendar's title, description and time zone. `primary` names the user's own calendar.",
    method: "GET",
    path: "/calendars/:calendarId",
    run: (context, { params }) => serializeCalendar(requireCalendar(context, params.calendarId).calendar),
  }),
  defineUpdateOperation("calendars.update", "PUT", "Replaces a calendar's title, description, location and time zone."),
  defineUpdateOperation("calendars.patch", "PATCH", "Changes the given fields of a calendar."),
  defineOperation({
    name: "calendars.delete",
    description: "Deletes a secondary calendar, for everyone.",
    method: "DELETE",
    path: "/calendars/:calendarId",
    run(context, { params }) {
      const { store } = context;
      const { calendar } = requireCalendar(context, params.calendarId, "owner");
      if (findPrimaryOwner(store, calendar.id)) {
        throw createCalendarError(400, "cannotDeletePrimaryCalendar", "Cannot delete primary calendar.");
      }
      checkPrecondition(context, calendar.etag);
      store.update(calendars, { id: calendar.id }, { deleted: true, ...buildUpdateMetadata(context) });
      store.update(entries, { calendar_id: calendar.id }, { version: versions.getWriteVersion(context) });
      withdrawInvitations(context, calendar.id);
    },
  }),
  defineOperation({
    name: "calendars.clear",
    description: "Deletes all of a calendar's events, and keeps the calendar.",
    method: "POST",
    path: "/calendars/:calendarId/clear",
    run(context, { params }) {
      clearCalendar(context, requireCalendar(context, params.calendarId, "owner").calendar.id);
    },
  }),
];

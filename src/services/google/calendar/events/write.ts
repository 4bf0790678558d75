// Authorization and validation of event inserts, imports and updates.

import { createInvalidError, createRequiredError } from "../../common/errors.ts";
import { checkPrecondition } from "../../common/etags.ts";
import { getChangedColumns, isEmpty } from "../../common/patch.ts";
import { isEmail } from "../../common/users.ts";
import { type CalendarAccess, createRoleError, findPrimaryOwner } from "../access.ts";
import { buildCreationMetadata, type CalendarContext } from "../context.ts";
import { createCalendarError, createDeletedError, createDuplicateError, createNonOrganizerError } from "../errors.ts";
import { type Attendee, type EventRow, type EventTime, events } from "../tables.ts";
import type { EventBody, WriteRequest } from "./body.ts";
import { buildEventColumns } from "./columns.ts";
import { type CopyChanges, getEventForCalendar, saveGuestCopy, splitChanges } from "./guest-copies.ts";
import { areGuestListsEqual, type Guest, parseGuests, restrictGuestChanges } from "./guests.ts";
import { listAttendees } from "./listings.ts";
import { findByUid, findInstance, findRow, getRowId, listExceptions, type ResolvedEvent } from "./lookup.ts";
import { insertEventRow, materializeEvent, saveEvent } from "./save.ts";
import { isDetailHidden } from "./serialize.ts";
import { checkTime } from "./timing.ts";
import { checkEvent, createTypeRestrictionError } from "./validation.ts";

const BASE32HEX = "0123456789abcdefghijklmnopqrstuv";

const LOCKED_COLUMNS = ["summary", "description", "location", "start", "end", "recurrence"];

/** `origin` overrides the organizer columns. */
function createEvent(
  context: CalendarContext,
  access: CalendarAccess,
  write: WriteRequest,
  origin: Partial<EventRow> = {},
): ResolvedEvent {
  const { store, user } = context;
  const { body } = write;
  const calendarId = access.calendar.id;
  const owner = calendarId === user.email ? user : findPrimaryOwner(store, calendarId);
  const type = body.eventType ?? "default";
  if (type === "fromGmail") throw createTypeRestrictionError("Events from Gmail cannot be created.");
  if (type !== "default" && !owner)
    throw createTypeRestrictionError(`Events of type ${type} belong on a primary calendar.`);

  const id = body.id || context.ids.string(BASE32HEX, 26);
  const columns = buildEventColumns(context, undefined, write, access.zone);
  const event = {
    ...columns,
    ...buildCreationMetadata(context),
    id,
    calendar_id: calendarId,
    ical_uid: body.iCalUID || `${id}@google.com`,
    event_type: type,
    sequence: body.sequence ?? 0,
    private_copy: body.privateCopy ?? false,
    creator_id: user.id,
    creator_email: user.email,
    organizer_id: (owner ?? user).id,
    organizer_email: (owner ?? user).email,
    ...origin,
  } as EventRow;
  checkEvent(context, access.calendar, event, columns);
  return { event: insertEventRow(context, event, parseGuests(store, body.attendees ?? [], [])) };
}

/** Returns the instance of `series` at `body.originalStartTime`, or throws 400. */
function requireInstance(
  context: CalendarContext,
  access: CalendarAccess,
  series: EventRow,
  body: EventBody,
): ResolvedEvent {
  const originalAt = checkTime(body.originalStartTime as EventTime, "original start");
  const resolved = findInstance(context, access.calendar.id, series, originalAt);
  if (!resolved) throw createInvalidError("The recurring event has no instance at this originalStartTime.");
  return resolved;
}

export function insertEvent(context: CalendarContext, access: CalendarAccess, write: WriteRequest): ResolvedEvent {
  const { store } = context;
  const { id, iCalUID, recurringEventId } = write.body;
  const series = recurringEventId && findRow(store, access.calendar.id, recurringEventId);
  if (series) return updateEvent(context, access, requireInstance(context, access, series, write.body), write);
  if (recurringEventId) throw createInvalidError("Invalid recurringEventId value.");
  if (id && !/^[a-v0-9]{5,1024}$/.test(id)) throw createInvalidError("Invalid resource id value.");
  if (id && findRow(store, access.calendar.id, id)) throw createDuplicateError();
  if (iCalUID && findByUid(store, access.calendar.id, iCalUID)) throw createDuplicateError();
  return createEvent(context, access, write);
}

/** Inserts a private copy, which guests do not see, or replaces the event with the same `iCalUID`. */
export function importEvent(context: CalendarContext, access: CalendarAccess, write: WriteRequest): ResolvedEvent {
  const { iCalUID, organizer, originalStartTime } = write.body;
  if (!iCalUID) throw createRequiredError("Missing iCalUID.");
  if (organizer?.email && !isEmail(organizer.email)) throw createInvalidError("Invalid organizer email.");
  const clearedTypeFields = {
    eventType: null,
    outOfOfficeProperties: null,
    focusTimeProperties: null,
    birthdayProperties: null,
  };
  const body = { ...write.body, ...clearedTypeFields, workingLocationProperties: null, id: null, privateCopy: true };
  const event = findByUid(context.store, access.calendar.id, iCalUID);
  if (event) {
    const resolved = originalStartTime && event.recurrence ? requireInstance(context, access, event, body) : { event };
    return updateEvent(context, access, resolved, { ...write, body });
  }
  const origin = organizer?.email
    ? { organizer_id: null, organizer_email: organizer.email, organizer_display_name: organizer.displayName ?? null }
    : {};
  return createEvent(context, access, { ...write, body }, origin);
}

/** Checks visibility and `If-Match` for a write. Returns the event as the calendar sees it. */
export function checkWritable(
  context: CalendarContext,
  { calendar, role }: CalendarAccess,
  resolved: ResolvedEvent,
): EventRow {
  if (isDetailHidden(role, resolved.event)) throw createRoleError("writer");
  checkPrecondition(context, resolved.event.etag);
  return getEventForCalendar(context.store, calendar.id, resolved.event, getRowId(resolved));
}

export function updateEvent(
  context: CalendarContext,
  access: CalendarAccess,
  resolved: ResolvedEvent,
  write: WriteRequest,
): ResolvedEvent {
  const { event } = resolved;
  const { body } = write;
  const visibleEvent = checkWritable(context, access, resolved);
  const series =
    event.recurring_event_id && (resolved.series ?? context.store.get(events, { id: event.recurring_event_id }));
  if (series && series.status === "cancelled") throw createDeletedError();
  const changes = getChangedColumns(visibleEvent, buildEventColumns(context, visibleEvent, write, access.zone));
  checkUpdate(event, body, changes);
  checkEvent(context, access.calendar, { ...visibleEvent, ...changes }, changes);
  const current = listAttendees(context.store, getRowId(resolved));
  const requested = resolveGuests(context, access, event, write, current);
  const guests = requested && !areGuestListsEqual(current, requested) ? requested : undefined;
  const isOwn = event.calendar_id === access.calendar.id;
  if (isOwn && body.sequence && body.sequence > event.sequence) changes.sequence = body.sequence;
  if (isEmpty(changes) && !guests) return resolved;
  if (isOwn) return { event: saveEvent(context, materializeEvent(context, resolved), changes, guests) };

  const [personal, shared] = splitChanges(event, changes);
  if (!isEmpty(shared) && !event.guests_can_modify) throw createNonOrganizerError();
  return {
    event: saveAsGuest(context, access.calendar.id, materializeEvent(context, resolved), personal, shared, guests),
  };
}

function checkUpdate(event: EventRow, { eventType, sequence }: EventBody, changes: Partial<EventRow>): void {
  if (eventType && eventType !== event.event_type)
    throw createTypeRestrictionError("An event's type cannot be changed.");
  if ((sequence ?? event.sequence) < event.sequence) {
    throw createInvalidError("Invalid sequence value. It is lower than the event's current sequence.");
  }
  if (event.locked && LOCKED_COLUMNS.some((column) => column in changes)) {
    throw createCalendarError(403, "forbidden", "This copy of the event is locked.");
  }
}

function resolveGuests(
  context: CalendarContext,
  access: CalendarAccess,
  event: EventRow,
  write: WriteRequest,
  current: Attendee[],
): Guest[] | undefined {
  const { body, isReplacement } = write;
  if (body.attendees === undefined && !isReplacement) return undefined;
  const requested = parseGuests(context.store, body.attendees ?? [], current);
  const isOrganizer = event.calendar_id === access.calendar.id;
  const canEdit = isOrganizer || (event.guests_can_modify && event.guests_can_see_other_guests);
  if (canEdit && !body.attendeesOmitted) return requested;
  return restrictGuestChanges(requested, current, access.calendar.id, isOrganizer || event.guests_can_invite_others);
}

export function saveAsGuest(
  context: CalendarContext,
  calendarId: string,
  event: EventRow,
  personal: CopyChanges,
  shared: Partial<EventRow>,
  guests?: Guest[],
): EventRow {
  for (const { id } of [event, ...listExceptions(context.store, event)])
    saveGuestCopy(context.store, id, calendarId, personal);
  return saveEvent(context, event, shared, guests);
}

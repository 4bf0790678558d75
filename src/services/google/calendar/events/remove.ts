// Deleting, moving and clearing events.

import { getQuotedTableName } from "../../../../service-kit/store.ts";
import type { CalendarAccess } from "../access.ts";
import { buildUpdateMetadata, type CalendarContext } from "../context.ts";
import { createCalendarError, createDeletedError, createDuplicateError, createNonOrganizerError } from "../errors.ts";
import { type EventRow, events, listings, versions } from "../tables.ts";
import { applyResponse } from "./guests.ts";
import { listAttendees } from "./listings.ts";
import { findRow, type ResolvedEvent } from "./lookup.ts";
import { materializeEvent, saveEvent } from "./save.ts";
import { findExternalOrganizer } from "./serialize.ts";
import { toPublicId } from "./timing.ts";
import { createTypeRestrictionError } from "./validation.ts";
import { checkWritable, saveAsGuest } from "./write.ts";

const [EVENTS, LISTINGS] = [getQuotedTableName(events), getQuotedTableName(listings)];

/** Selects the ids of the events that calendar `?1` organizes. */
const OWN_EVENTS = `SELECT e.id FROM ${LISTINGS} AS l CROSS JOIN ${EVENTS} AS e ON e.id = l.event_id
  WHERE l.calendar_id = ?1 AND e.calendar_id = ?1`;

/** For the organizer, cancels the event. For a guest, declines it and removes it from their calendar. */
export function deleteEvent(context: CalendarContext, access: CalendarAccess, resolved: ResolvedEvent): void {
  if (checkWritable(context, access, resolved).status === "cancelled") throw createDeletedError();
  const event = materializeEvent(context, resolved);
  if (event.calendar_id === access.calendar.id) saveEvent(context, event, { status: "cancelled" });
  else removeInvitation(context, access.calendar.id, event);
}

function removeInvitation(context: CalendarContext, calendarId: string, event: EventRow): void {
  const guests = applyResponse(listAttendees(context.store, event.id), calendarId, { response_status: "declined" });
  saveAsGuest(context, calendarId, event, { removed: true }, {}, guests);
}

export function moveEvent(
  context: CalendarContext,
  source: CalendarAccess,
  resolved: ResolvedEvent,
  destination: CalendarAccess,
): ResolvedEvent {
  const { event } = resolved;
  const destinationId = destination.calendar.id;
  if (checkWritable(context, source, resolved).status === "cancelled") throw createDeletedError();
  if (event.recurring_event_id) {
    throw createCalendarError(400, "cannotChangeOrganizerOfInstance", "Cannot change the organizer of an instance.");
  }
  if (event.event_type !== "default")
    throw createTypeRestrictionError(`Events of type ${event.event_type} cannot be moved.`);
  const organizer = findExternalOrganizer(event, listAttendees(context.store, event.id)) ?? context.user.email;
  if (event.calendar_id !== source.calendar.id || organizer !== context.user.email) {
    throw createNonOrganizerError("Only the event's organizer can move it.");
  }
  if (destinationId === event.calendar_id) return resolved;
  if (findRow(context.store, destinationId, toPublicId(event.id))?.calendar_id === destinationId)
    throw createDuplicateError();
  return { event: saveEvent(context, event, { calendar_id: destinationId }) };
}

export function clearCalendar(context: CalendarContext, calendarId: string): void {
  const { store, now } = context;
  const { etag, updated_at } = buildUpdateMetadata(context);
  const activeIds = `${OWN_EVENTS} AND NOT l.cancelled`;
  store.query(
    `UPDATE ${EVENTS} SET status = 'cancelled', sequence = sequence + 1, etag = ?2, updated_at = max(updated_at, ?3),
     cancelled_with_series = recurring_event_id IS NOT NULL WHERE id IN (${activeIds})`,
    calendarId,
    etag,
    updated_at,
  );
  store.query(
    `UPDATE ${LISTINGS} SET cancelled = 1, busy = 0, version = ?2, updated_at = max(updated_at, ?3)
     WHERE event_id IN (${activeIds}) AND NOT gone`,
    calendarId,
    versions.getWriteVersion(context),
    now,
  );
  // The remaining active listings are invitations.
  for (const { event_id } of store.all(listings, { calendar_id: calendarId, cancelled: false })) {
    removeInvitation(context, calendarId, store.get(events, { id: event_id }) as EventRow);
  }
}

/** Tombstones the guests' listings of the events that the deleted calendar `calendarId` organizes. */
export function withdrawInvitations(context: CalendarContext, calendarId: string): void {
  const { store, now } = context;
  store.query(
    `UPDATE ${LISTINGS} SET gone = 1, cancelled = 1, busy = 0, words = '', version = ?2,
     updated_at = max(updated_at, ?3), reshaped = iif(lane = 'series', ?2, 0)
     WHERE event_id IN (${OWN_EVENTS}) AND calendar_id != ?1 AND NOT gone`,
    calendarId,
    versions.getWriteVersion(context),
    now,
  );
}

// Writes validated events, and updates their attendees, listings and exceptions.

import { fromTimestamp } from "../../../../service-kit/time.ts";
import { getChangedColumns, isEmpty, isEqual } from "../../common/patch.ts";
import { buildUpdateMetadata, type CalendarContext } from "../context.ts";
import { attendees, type EventRow, events, guestCopies, listings, versions } from "../tables.ts";
import { applyAutoReplies, buildDeclineResponse, findInvitationsToDecline } from "./auto-replies.ts";
import { applyResponse, type Guest, propagateGuestChanges, saveGuests } from "./guests.ts";
import { listAttendees, TOMBSTONE_COLUMNS, updateListings } from "./listings.ts";
import { allocateRowId, listExceptions, type ResolvedEvent } from "./lookup.ts";
import { buildHtmlLink } from "./serialize.ts";
import { buildInstance, buildTimeColumns, findSchedule, getTiming } from "./timing.ts";

type NewEvent = Pick<EventRow, "id" | "calendar_id" | "start" | "end"> & Partial<EventRow>;

/** Columns that an exception never inherits. It inherits a change to any other column that it has not overridden. */
const NOT_INHERITED = ["start", "end", "recurrence", "sequence"];

/** In `WorkBudget` units. */
const DECLINE_COST = 2000;

export function insertEventRow(context: CalendarContext, columns: NewEvent, guests: Guest[]): EventRow {
  const { store } = context;
  const id = allocateRowId(store, columns.id);
  const event = store.insert(events, {
    ...columns,
    ...buildTimeColumns(columns),
    id,
    html_link: buildHtmlLink(columns),
  });
  const saved = saveGuests(store, id, [], applyAutoReplies(context, event, guests, false));
  // A deleted exception with the same id may have left tombstone listings.
  updateListings(context, event, saved, { isNew: !event.recurring_event_id });
  declineConflicts(context, event);
  return event;
}

/** Returns the event's row. For a generated instance, first inserts an exception copied from the series. */
export function materializeEvent(context: CalendarContext, { event, series }: ResolvedEvent): EventRow {
  if (!series) return event;
  const { store } = context;
  const row = insertEventRow(context, event, listAttendees(store, series.id));
  for (const copy of store.all(guestCopies, { event_id: series.id })) {
    store.insert(guestCopies, { ...copy, event_id: row.id });
  }
  return row;
}

/** Applies `changes` and, if defined, the new list `guests`. Propagates both to the exceptions of a series. */
export function saveEvent(
  context: CalendarContext,
  before: EventRow,
  changes: Partial<EventRow>,
  guests?: Guest[],
): EventRow {
  const { store } = context;
  const hasNewTimes = "start" in changes || "end" in changes;
  const rescheduled = hasNewTimes || "recurrence" in changes;
  // A seeded `updated_at` may be later than the environment's clock, and `updated` must not decrease.
  const metadata: Partial<EventRow> = buildUpdateMetadata({
    ...context,
    now: Math.max(context.now, fromTimestamp(before.updated_at) + 1),
  });
  if (!guests && Object.keys(changes).join() === "reminders") delete metadata.updated_at;
  if (rescheduled || changes.status === "cancelled") metadata.sequence = before.sequence + 1;
  if (changes.status) metadata.cancelled_with_series = false;
  const columns = { ...metadata, ...changes, ...(hasNewTimes && buildTimeColumns({ ...before, ...changes })) };
  const after = { ...before, ...columns };
  store.update(events, { id: before.id }, columns);

  const previousGuests = listAttendees(store, before.id);
  const savedGuests =
    guests || hasNewTimes
      ? saveGuests(
          store,
          after.id,
          previousGuests,
          applyAutoReplies(context, after, guests ?? previousGuests, hasNewTimes),
        )
      : previousGuests;
  updateListings(context, after, savedGuests, {
    reshaped: rescheduled && Boolean(before.recurrence ?? after.recurrence),
  });
  if (hasNewTimes || changes.out_of_office_properties || changes.focus_time_properties)
    declineConflicts(context, after);

  for (const exception of listExceptions(store, before)) {
    if (rescheduled && !isStillInstance(context, after, exception)) deleteException(context, exception);
    else {
      const exceptionGuests =
        guests && propagateGuestChanges(listAttendees(store, exception.id), previousGuests, savedGuests);
      const inherited = getInheritedChanges(exception, before, after, changes);
      // Empty `changes` means that a guest copy changed, so the exception's listings must be updated too.
      if (exceptionGuests || !isEmpty(inherited) || isEmpty(changes))
        saveEvent(context, exception, inherited, exceptionGuests);
    }
  }
  return after;
}

function declineConflicts(context: CalendarContext, absence: EventRow): void {
  for (const resolved of findInvitationsToDecline(context, absence)) {
    // A long absence can insert one exception for each instance of each series that it overlaps.
    context.budget.spend(DECLINE_COST);
    const event = materializeEvent(context, resolved);
    saveEvent(
      context,
      event,
      {},
      applyResponse(listAttendees(context.store, event.id), absence.calendar_id, buildDeclineResponse(absence)),
    );
  }
}

function isStillInstance({ budget }: CalendarContext, series: EventRow, exception: EventRow): boolean {
  const timing = getTiming(series);
  const hasSameTimeType = timing.allDay === Boolean(exception.original_start_time?.date);
  return hasSameTimeType && findSchedule(series, timing)?.includes(exception.original_at ?? 0, budget) === true;
}

function getInheritedChanges(
  exception: EventRow,
  before: EventRow,
  after: EventRow,
  changes: Partial<EventRow>,
): Partial<EventRow> {
  const isInherited = ([column]: [string, unknown]): boolean =>
    !NOT_INHERITED.includes(column) && isEqual(exception[column as keyof EventRow], before[column as keyof EventRow]);
  const inherited: Partial<EventRow> = Object.fromEntries(Object.entries(changes).filter(isInherited));
  if (changes.status === "cancelled" && exception.status !== "cancelled") {
    Object.assign(inherited, { status: "cancelled", cancelled_with_series: true });
  } else if (before.status === "cancelled" && !exception.cancelled_with_series) {
    delete inherited.status;
  }
  const originalAt = exception.original_at ?? 0;
  if ("end" in changes && isEqual(getTiming(exception), getTiming(buildInstance(before, originalAt)))) {
    inherited.end = buildInstance(after, originalAt).end;
  }
  return getChangedColumns(exception, inherited);
}

/** Deletes an exception whose instance the series no longer generates. */
function deleteException(context: CalendarContext, { id }: EventRow): void {
  const { store, now } = context;
  store.delete(attendees, { event_id: id });
  store.delete(guestCopies, { event_id: id });
  store.delete(events, { id });
  store.update(
    listings,
    { event_id: id },
    { ...TOMBSTONE_COLUMNS, version: versions.getWriteVersion(context), updated_at: now },
  );
}

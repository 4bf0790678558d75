// A guest's view of an invitation is the organizer's event row with the guest's `calendar_guest_copies` row applied.
import type { Store } from "../../../../service-kit/store.ts";
import { getChangedColumns, isEmpty } from "../../common/patch.ts";
import { type EventRow, type GuestCopy, guestCopies } from "../tables.ts";
import { normalizeProperties } from "./columns.ts";

export type CopyChanges = Partial<Omit<GuestCopy, "event_id" | "calendar_id">>;

/** Replaces the per-user columns of `event` with the guest's values. */
export function applyGuestCopy(event: EventRow, copy: GuestCopy | undefined): EventRow {
  const properties = { shared: event.extended_properties?.shared, private: copy?.private_properties ?? undefined };
  return {
    ...event,
    status: copy?.removed ? "cancelled" : event.status,
    color_id: copy?.color_id ?? null,
    event_label_id: copy?.event_label_id ?? null,
    reminders: copy?.reminders ?? null,
    transparency: copy?.transparency ?? event.transparency,
    extended_properties: normalizeProperties(properties),
  };
}

/** Returns `event` as `calendarId` sees it. For an instance without a row, `rowId` is the id of the series. */
export function getEventForCalendar(
  store: Store,
  calendarId: string,
  event: EventRow,
  rowId: string = event.id,
): EventRow {
  if (event.calendar_id === calendarId) return event;
  return applyGuestCopy(event, store.get(guestCopies, { event_id: rowId, calendar_id: calendarId }));
}

/** Splits a guest's `changes` into changes to the guest copy and changes to the shared event row. */
export function splitChanges(
  event: EventRow,
  changes: Partial<EventRow>,
): [own: CopyChanges, shared: Partial<EventRow>] {
  const {
    color_id,
    event_label_id,
    reminders,
    transparency,
    status,
    extended_properties: properties,
    ...shared
  } = changes;
  const personal: CopyChanges = { color_id, event_label_id, reminders, transparency };
  const columns: Partial<EventRow> = shared;
  if (status) {
    personal.removed = status === "cancelled";
    if (!personal.removed) columns.status = status;
  }
  if (properties !== undefined) {
    personal.private_properties = properties?.private ?? null;
    columns.extended_properties = normalizeProperties({ ...event.extended_properties, shared: properties?.shared });
  }
  return [personal, getChangedColumns(event, columns)];
}

export function saveGuestCopy(store: Store, eventId: string, calendarId: string, columns: CopyChanges): void {
  const key = { event_id: eventId, calendar_id: calendarId };
  const copy = store.get(guestCopies, key);
  if (copy) store.update(guestCopies, key, columns);
  else if (!isEmpty(Object.values(columns).filter(Boolean))) store.insert(guestCopies, { ...key, ...columns });
}

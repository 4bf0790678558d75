import { getQuotedTableName, type Store } from "../../../../service-kit/store.ts";
import { createInvalidError, createRequiredError } from "../../common/errors.ts";
import { getChangedColumns, isEmpty, isEqual } from "../../common/patch.ts";
import { isEmail } from "../../common/users.ts";
import { normalizeEmail } from "../access.ts";
import { createNonOrganizerError } from "../errors.ts";
import { type Attendee, attendees, counters, guestCopies } from "../tables.ts";
import type { AttendeeInput } from "./body.ts";

/** An attendee row, or the columns of an attendee that has not been inserted yet. */
export type Guest = Pick<Attendee, "email"> & Partial<Attendee>;

export const indexByEmail = <Item extends Guest>(guests: Item[]): Map<string, Item> =>
  new Map(guests.map((guest) => [guest.email, guest]));

/** Converts `inputs` to a guest list. A guest in `current` keeps their response unless the input has one. */
export function parseGuests(store: Store, inputs: AttendeeInput[], current: Attendee[]): Guest[] {
  const currentByEmail = indexByEmail(current);
  const guests = inputs.map((attendee): Guest => {
    const address = attendee.email?.trim();
    if (!address) throw createRequiredError("Missing attendee email.");
    if (!currentByEmail.has(address) && !isEmail(address)) throw createInvalidError("Invalid attendee email.");
    const email = currentByEmail.has(address) ? address : normalizeEmail(store, address);
    const before = currentByEmail.get(email);
    return {
      ...before,
      email,
      display_name: attendee.displayName ?? before?.display_name ?? null,
      optional: attendee.optional ?? false,
      resource: before?.resource ?? attendee.resource ?? email.endsWith("@resource.calendar.google.com"),
      response_status: attendee.responseStatus ?? before?.response_status ?? "needsAction",
      comment: attendee.comment === undefined ? (before?.comment ?? null) : attendee.comment || null,
      additional_guests: attendee.additionalGuests ?? before?.additional_guests ?? 0,
    };
  });
  return [...indexByEmail(guests).values()];
}

/** Applies only what a guest without edit permission may change: their own response and, if `canInvite`, additions. */
export function restrictGuestChanges(
  requested: Guest[],
  current: Attendee[],
  self: string,
  canInvite: boolean,
): Guest[] {
  const currentByEmail = indexByEmail(current);
  const added = requested.filter(({ email }) => !currentByEmail.has(email));
  if (added.length > 0 && !canInvite) {
    throw createNonOrganizerError("Guests cannot add attendees, because guestsCanInviteOthers is false.");
  }
  const exceptionGuests = requested.find(({ email }) => email === self);
  const response = exceptionGuests && {
    response_status: exceptionGuests.response_status,
    comment: exceptionGuests.comment,
    additional_guests: exceptionGuests.additional_guests,
  };
  return [...applyResponse(current, self, response), ...added];
}

export function applyResponse(guests: Attendee[], email: string, response: Partial<Attendee> | undefined): Guest[] {
  return guests.map((guest) => (guest.email === email ? { ...guest, ...response } : guest));
}

export function areGuestListsEqual(current: Attendee[], requested: Guest[]): boolean {
  const currentByEmail = indexByEmail(current);
  return (
    current.length === requested.length && requested.every((guest) => isEqual(currentByEmail.get(guest.email), guest))
  );
}

/** Applies the difference between a series' guest lists `before` and `after` to `exceptionGuests`. */
export function propagateGuestChanges(exceptionGuests: Attendee[], before: Attendee[], after: Attendee[]): Guest[] {
  const [beforeByEmail, afterByEmail, exceptionByEmail] = [
    indexByEmail(before),
    indexByEmail(after),
    indexByEmail(exceptionGuests),
  ];
  const retained = exceptionGuests.flatMap((guest) => {
    const [previous, updated] = [beforeByEmail.get(guest.email), afterByEmail.get(guest.email)];
    if (!previous) return guest;
    return updated ? { ...guest, ...getChangedColumns(previous, updated) } : [];
  });
  return [...retained, ...after.filter(({ email }) => !beforeByEmail.has(email) && !exceptionByEmail.has(email))];
}

/** Writes only the rows that differ, so that a diff contains only the added, changed and removed attendees. */
export function saveGuests(store: Store, eventId: string, current: Attendee[], requested: Guest[]): Attendee[] {
  const removed = indexByEmail(current);
  const saved = requested.map(({ id: _, event_id: __, ...guest }) => {
    const row = removed.get(guest.email);
    removed.delete(guest.email);
    if (!row) return store.insert(attendees, { ...guest, id: allocateAttendeeId(store), event_id: eventId });
    const changes = getChangedColumns(row, guest);
    if (!isEmpty(changes)) store.update(attendees, { id: row.id }, changes);
    return { ...row, ...changes };
  });
  for (const { id, email } of removed.values()) {
    store.delete(attendees, { id });
    store.delete(guestCopies, { event_id: eventId, calendar_id: email });
  }
  return saved;
}

function allocateAttendeeId(store: Store): number {
  const name = "attendee";
  const sql = `UPDATE ${getQuotedTableName(counters)} SET value = value + 1 WHERE name = ? RETURNING value`;
  return (store.query<{ value: number }>(sql, name)[0] ?? store.insert(counters, { name, value: 1 })).value;
}

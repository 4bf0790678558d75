import { Buffer } from "node:buffer";
import { formatDate } from "../../../../service-kit/time.ts";
import { formatDateTime } from "../../../../service-kit/time-zones.ts";
import { type CalendarAccess, findPrimaryOwner, hasRole } from "../access.ts";
import type { CalendarContext } from "../context.ts";
import type { Timing } from "../recurrence/schedule.ts";
import type { Resource } from "../resources.ts";
import {
  type Attendee,
  attendees,
  calendars,
  type EventRow,
  type EventTime,
  type GuestCopy,
  guestCopies,
  type Role,
} from "../tables.ts";
import { applyGuestCopy } from "./guest-copies.ts";
import { getRowId, type ResolvedEvent } from "./lookup.ts";
import { buildInstance, buildInstanceId, getInstanceEnd, getTiming, parseEventTime, toPublicId } from "./timing.ts";

export interface ViewOptions {
  timeZone?: string;
  maxAttendees?: number;
}

const IN_LIST = "event_id IN (SELECT value FROM json_each(?))";

const formatTimestamp = (timestamp: string): string => `${timestamp.slice(0, 19)}.${timestamp.slice(20, 23) || "000"}Z`;

export function buildHtmlLink({ id, calendar_id }: Pick<EventRow, "id" | "calendar_id">): string {
  const eid = Buffer.from(`${toPublicId(id)} ${calendar_id}`).toString("base64url");
  return `https://www.google.com/calendar/event?eid=${eid}`;
}

/** Returns whether `role` may read only the event's times. */
export function isDetailHidden(role: Role, { visibility }: Pick<EventRow, "visibility">): boolean {
  if (visibility === "public") return false;
  return !hasRole(role, visibility === "default" ? "reader" : "writer");
}

/** Returns the organizer's email if the event is a copy from elsewhere. Otherwise its calendar is the organizer. */
export function findExternalOrganizer(event: EventRow, guests: Attendee[]): string | undefined {
  const { organizer_email: email, calendar_id } = event;
  if (!email || email === calendar_id) return undefined;
  return event.organizer_id === null || guests.some((guest) => guest.email === calendar_id) ? email : undefined;
}

/** Serializes events as one calendar sees them. Loads the attendees of all `rows` with one query. */
export class EventSerializer {
  readonly #guests: Map<string, Attendee[]>;
  readonly #copies = new Map<string, GuestCopy>();
  readonly #calendarNames = new Map<string, string | undefined>();
  readonly #firstInstances = new Map<string, { timing: Timing; first: Resource }>();
  readonly #calendarId: string;
  readonly #context: CalendarContext;
  readonly #access: CalendarAccess;
  readonly #view: ViewOptions;

  constructor(context: CalendarContext, access: CalendarAccess, view: ViewOptions, rows: EventRow[]) {
    this.#context = context;
    this.#access = access;
    this.#view = view;
    const { store } = context;
    this.#calendarId = access.calendar.id;
    const ids = JSON.stringify(rows.map(({ id }) => id));
    const guests = rows.length > 0 ? store.select(attendees, `WHERE ${IN_LIST}`, ids) : [];
    guests.sort((a, b) => a.id - b.id);
    this.#guests = Map.groupBy(guests, ({ event_id }) => event_id);
    if (rows.every(({ calendar_id }) => calendar_id === this.#calendarId)) return;
    for (const copy of store.select(guestCopies, `WHERE ${IN_LIST} AND calendar_id = ?`, ids, this.#calendarId)) {
      this.#copies.set(copy.event_id, copy);
    }
  }

  /** If `isMinimal`, a cancelled event has only its identifying fields. */
  serialize(resolved: ResolvedEvent, isMinimal = false): Resource {
    const rowId = getRowId(resolved);
    const isOwn = resolved.event.calendar_id === this.#calendarId;
    const event = isOwn ? resolved.event : applyGuestCopy(resolved.event, this.#copies.get(rowId));
    const guests = this.#guests.get(rowId) ?? [];
    const resource: Resource = {
      kind: "calendar#event",
      etag: event.etag,
      id: toPublicId(event.id),
      status: event.status,
    };
    if (!isMinimal || event.status !== "cancelled") {
      const { role } = this.#access;
      const invited = hasRole(role, "reader") && guests.some(({ email }) => email === this.#context.user.email);
      const canReadDetails = invited || !isDetailHidden(role, event);
      resource.htmlLink = event.html_link ?? buildHtmlLink(event);
      resource.created = formatTimestamp(event.created_at);
      resource.updated = formatTimestamp(event.updated_at);
      if (canReadDetails) this.#addDetails(resource, event, guests);
      this.#addTimes(resource, event);
    }
    if (event.recurring_event_id) {
      resource.recurringEventId = toPublicId(event.recurring_event_id);
      resource.originalStartTime = this.#serializeTime(event.original_start_time ?? event.start);
    }
    return resource;
  }

  /** Reuses the first serialized instance of `series`, because instances differ only in id and times. */
  serializeInstance(series: EventRow, originalAt: number, isMinimal: boolean): Resource {
    const cached = this.#firstInstances.get(series.id);
    if (!cached?.first.start) {
      const first = this.serialize({ event: buildInstance(series, originalAt), series }, isMinimal);
      this.#firstInstances.set(series.id, { timing: getTiming(series), first });
      return first;
    }
    const { timing, first } = cached;
    const id = buildInstanceId(series.id, originalAt, timing.allDay);
    const [start, end] = [
      this.#serializeTime(series.start, originalAt),
      this.#serializeTime(series.end, getInstanceEnd(originalAt, timing)),
    ];
    return {
      ...first,
      id,
      htmlLink: buildHtmlLink({ id, calendar_id: series.calendar_id }),
      start,
      end,
      originalStartTime: start,
    };
  }

  #addTimes(resource: Resource, event: EventRow): void {
    resource.start = this.#serializeTime(event.start);
    resource.end = this.#serializeTime(event.end);
    if (event.end_time_unspecified) resource.endTimeUnspecified = true;
    if (event.recurrence) resource.recurrence = event.recurrence;
    if (event.transparency !== "opaque") resource.transparency = event.transparency;
    if (event.visibility !== "default") resource.visibility = event.visibility;
    resource.iCalUID = event.ical_uid ?? undefined;
    resource.sequence = event.sequence;
    resource.eventType = event.event_type;
  }

  #addDetails(resource: Resource, event: EventRow, guests: Attendee[]): void {
    const organizer = findExternalOrganizer(event, guests) ?? event.calendar_id;
    resource.summary = event.summary ?? undefined;
    resource.description = event.description ?? undefined;
    resource.location = event.location ?? undefined;
    if (event.creator_email) resource.creator = this.#serializePerson(event.creator_email, event.creator_display_name);
    const ownName = organizer === event.organizer_email ? event.organizer_display_name : null;
    resource.organizer = this.#serializePerson(organizer, ownName ?? this.#getCalendarName(organizer));
    if (guests.length > 0) this.#addGuests(resource, event, guests, organizer);
    resource.reminders = event.reminders ? { useDefault: false, ...event.reminders } : { useDefault: true };
    if (!event.guests_can_invite_others) resource.guestsCanInviteOthers = false;
    if (!event.guests_can_see_other_guests) resource.guestsCanSeeOtherGuests = false;
    if (event.source && event.creator_email === this.#context.user.email) resource.source = event.source;
    for (const [field, column] of OPTIONAL_FIELDS) {
      if (event[column]) resource[field] = event[column];
    }
  }

  #addGuests(resource: Resource, event: EventRow, guests: Attendee[], organizer: string): void {
    const self = this.#calendarId;
    const canSeeAllGuests = event.guests_can_see_other_guests || event.calendar_id === self;
    let visibleGuests = canSeeAllGuests ? guests : guests.filter(({ email }) => email === self || email === organizer);
    if (visibleGuests.length > (this.#view.maxAttendees ?? visibleGuests.length)) {
      visibleGuests = visibleGuests.filter(({ email }) => email === self);
      resource.attendeesOmitted = true;
    }
    if (visibleGuests.length === 0) return;
    resource.attendees = visibleGuests.map((guest) => ({
      email: guest.email,
      displayName: guest.display_name ?? undefined,
      organizer: guest.email === organizer || undefined,
      self: guest.email === self || undefined,
      resource: guest.resource || undefined,
      optional: guest.optional || undefined,
      responseStatus: guest.response_status,
      comment: guest.comment ?? undefined,
      additionalGuests: guest.additional_guests || undefined,
    }));
  }

  #serializePerson(email: string, name: string | null | undefined): object {
    return { email, displayName: name ?? undefined, self: email === this.#calendarId || undefined };
  }

  /** Returns the organizer's display name for a secondary calendar, which is the calendar's summary. */
  #getCalendarName(id: string): string | undefined {
    const { store, user } = this.#context;
    if (id === user.email) return undefined;
    if (!this.#calendarNames.has(id)) {
      this.#calendarNames.set(id, findPrimaryOwner(store, id) ? undefined : store.get(calendars, { id })?.summary);
    }
    return this.#calendarNames.get(id);
  }

  #serializeTime(time: EventTime, timeValue: number = parseEventTime(time) as number): EventTime {
    if (time.date) return { date: formatDate(timeValue) };
    const { zone } = this.#access;
    const dateTime = formatDateTime(timeValue, this.#view.timeZone ?? zone);
    return { dateTime, timeZone: time.timeZone || zone };
  }
}

const OPTIONAL_FIELDS = [
  ["colorId", "color_id"],
  ["eventLabelId", "event_label_id"],
  ["extendedProperties", "extended_properties"],
  ["hangoutLink", "hangout_link"],
  ["conferenceData", "conference_data"],
  ["attachments", "attachments"],
  ["gadget", "gadget"],
  ["anyoneCanAddSelf", "anyone_can_add_self"],
  ["guestsCanModify", "guests_can_modify"],
  ["privateCopy", "private_copy"],
  ["locked", "locked"],
  ["outOfOfficeProperties", "out_of_office_properties"],
  ["focusTimeProperties", "focus_time_properties"],
  ["workingLocationProperties", "working_location_properties"],
  ["birthdayProperties", "birthday_properties"],
] as const;

export function serializeEvent(
  context: CalendarContext,
  access: CalendarAccess,
  resolved: ResolvedEvent,
  view: ViewOptions = {},
): Resource {
  return new EventSerializer(context, access, view, [resolved.series ?? resolved.event]).serialize(resolved);
}

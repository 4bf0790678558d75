// Converts iCalendar files, each of which is one calendar. node-ical resolves Windows time zone names.
import { parse } from "node:path";
import ical, { type CalendarResponse, type DateWithTimeZone, type VCalendar, type VEvent } from "node-ical";
import type { Fields } from "../sources.ts";
import { formatBasicTime, getText, listRecurrenceLines, toEventTime } from "./calendar-values.ts";
import {
  type ConvertedService,
  deriveId,
  type ExportContext,
  filterValid,
  findMostFrequent,
  isTimeZone,
} from "./context.ts";
import { type InputFile, readText, withPath } from "./input-files.ts";

interface Calendar {
  name: string;
  /** Set if the file says whose primary calendar it is. */
  ownerEmail: string | undefined;
  description: string | undefined;
  timeZone: string;
  events: VEvent[];
}

interface Participant {
  email: string;
  name: string | undefined;
  parameters: Fields;
}

const RESPONSES: Record<string, string> = { ACCEPTED: "accepted", DECLINED: "declined", TENTATIVE: "tentative" };
const EMAIL = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;

function listParticipants(property: unknown): Participant[] {
  return [property ?? []].flat().flatMap((item) => {
    const email =
      getText(item)
        ?.replace(/^mailto:/i, "")
        .toLowerCase() ?? "";
    const parameters = (item as { params?: Fields }).params ?? {};
    return EMAIL.test(email) ? { email, name: getText(parameters.CN), parameters } : [];
  });
}

const listOverrides = (event: VEvent): VEvent[] => [...new Set(Object.values(event.recurrences ?? {}))] as VEvent[];

const isSeries = ({ rrule, rdate }: VEvent): boolean => Boolean(rrule || rdate);

/** Returns false, and records the omission, if the event has no usable start. */
function hasValidStart({ start }: VEvent, context: ExportContext): boolean {
  if (!(start instanceof Date && start.getTime() > Date.UTC(100, 0)))
    context.recordOmission("events without a valid start");
  else if (start.tz && !isTimeZone(start.tz)) context.recordOmission(`events in the unknown time zone "${start.tz}"`);
  else return true;
  return false;
}

/** node-ical throws for the whole file if one event is malformed. */
async function parseCalendar(text: string, context: ExportContext): Promise<CalendarResponse> {
  const [header = "", ...parts] = text.split(/^(?=BEGIN:VEVENT$)|(?<=^END:VEVENT\n)/m);
  const { events = [], others = [] } = Object.groupBy(parts, (part) =>
    part.startsWith("BEGIN:VEVENT") ? "events" : "others",
  );
  const footer = others.join("");
  const parseEvents = async (subset: string[]): Promise<CalendarResponse> =>
    ical.sync.parseICS(header + subset.join("") + footer);
  return parseEvents(events).catch(async () => {
    const validEvents = await filterValid(events, (subset) => parseEvents(subset).then(Boolean, () => false));
    context.recordOmission("malformed events", events.length - validEvents.length);
    return parseEvents(validEvents);
  });
}

async function readCalendar(file: InputFile, context: ExportContext): Promise<Calendar> {
  // A space at the end of a line is content only if the line is folded.
  const text = (await readText(file)).replace(/(?<![ \t])[ \t]+(?=\n\S)/g, "").trim();
  if (!/^BEGIN:VCALENDAR/i.test(text)) throw new Error("expected an iCalendar file, which starts with BEGIN:VCALENDAR");
  if (!/END:VCALENDAR$/i.test(text)) throw new Error("the file is incomplete: it does not end with END:VCALENDAR");
  const { vcalendar = {} as VCalendar, ...components } = await parseCalendar(text, context);
  context.recordOmission(
    "exclusion rules (EXRULE), and the effect of a changed instance on later ones (THISANDFUTURE)",
    text.match(/^(EXRULE|RECURRENCE-ID.*THISANDFUTURE)/gm)?.length ?? 0,
  );
  const ruleCounts = text.split(/^BEGIN:/m).map((component) => component.match(/^RRULE[:;]/gm)?.length ?? 0);
  context.recordOmission(
    "recurrence rules before an event's last one",
    ruleCounts.reduce((sum, count) => sum + Math.max(0, count - 1), 0),
  );
  const byType = Object.groupBy(Object.values(components), (component) => component?.type ?? "");
  context.recordOmission("tasks and journal entries", (byType.VTODO?.length ?? 0) + (byType.VJOURNAL?.length ?? 0));
  const events = (byType.VEVENT ?? []).filter((event): event is VEvent => hasValidStart(event as VEvent, context));
  const name = getText(vcalendar["WR-CALNAME"]) ?? parse(file.name).name;
  const [owner] = listParticipants(vcalendar.OWNER ?? name);
  if (owner) context.addPerson(owner.name, owner.email);
  const zones = events.flatMap(({ start }) => (start?.tz && !/UTC$/.test(start.tz) ? start.tz : []));
  const timeZone = [getText(vcalendar["WR-TIMEZONE"]), findMostFrequent(zones)].find(isTimeZone) ?? "UTC";
  const [series, singleEvents] = [events.filter(isSeries), events.filter((event) => !isSeries(event))];
  const validSeries = await filterValid(series, (subset) =>
    context.options.isValidSeed("calendar", {
      calendar_users: [{ email: "owner@example.com" }],
      calendar_events: subset.map((event) => {
        const start = toEventTime(event.start, timeZone);
        return { start, end: start, recurrence: listRecurrenceLines(event, timeZone) };
      }),
    }),
  );
  context.recordOmission("series whose recurrence the replica does not support", series.length - validSeries.length);
  return {
    name,
    ownerEmail: owner?.email.endsWith("calendar.google.com") ? undefined : owner?.email,
    description: getText(vcalendar["WR-CALDESC"]),
    timeZone,
    events: validSeries.concat(singleEvents),
  };
}

export async function convertCalendars(files: InputFile[], context: ExportContext): Promise<ConvertedService> {
  const calendars: Calendar[] = [];
  for (const file of files) calendars.push(await withPath(file.path, () => readCalendar(file, context)));
  const participants = calendars.flatMap(({ events }) =>
    events
      .flatMap((event) => [event, ...listOverrides(event)])
      .flatMap(({ organizer, attendee }) => listParticipants([organizer ?? [], attendee ?? []].flat())),
  );
  for (const { name, email } of participants) context.addPerson(name, email);
  context.ownerEmail ??= calendars.find(({ ownerEmail }) => ownerEmail)?.ownerEmail;
  const owner = context.getOwner(participants.map(({ email }) => email)).email;
  const colleagues = participants
    .map(({ email }) => email)
    .filter((email) => email.split("@")[1] === owner.split("@")[1]);
  const emails = new Set([owner, ...calendars.flatMap(({ ownerEmail }) => ownerEmail ?? []), ...colleagues]);
  const userIds = new Map([...emails].map((email, index) => [email, `user_${index + 1}`]));

  const builder = new CalendarBuilder(context, userIds);
  // A calendar that names its owner is their primary one. Otherwise the first is the owner's.
  for (const calendar of calendars.filter(({ ownerEmail }) => ownerEmail)) builder.addCalendar(calendar, owner);
  for (const calendar of calendars.filter(({ ownerEmail }) => !ownerEmail)) builder.addCalendar(calendar, owner);
  const accounts = Array.from(userIds, ([email, id]) => ({ id, email }));
  const calendar_users = accounts.map((user) => ({ ...user, display_name: context.findName(user.email) }));
  return { tables: { calendar_users, ...builder.tables }, accounts };
}

class CalendarBuilder {
  readonly tables = {
    calendars: [] as Fields[],
    calendar_list_entries: [] as Fields[],
    calendar_acl_rules: [] as Fields[],
    calendar_settings: [] as Fields[],
    calendar_events: [] as Fields[],
    calendar_event_attendees: [] as Fields[],
  };
  readonly #context: ExportContext;
  readonly #userIds: Map<string, string>;
  /** The guests of each converted event, by its UID. Their own files repeat the event. */
  readonly #guestsByUid = new Map<string, string[]>();

  constructor(context: ExportContext, userIds: Map<string, string>) {
    this.#context = context;
    this.#userIds = userIds;
  }

  addCalendar(calendar: Calendar, actingEmail: string): void {
    const { name, ownerEmail = actingEmail, description, timeZone } = calendar;
    const { calendars, calendar_list_entries: entries, calendar_acl_rules: rules, calendar_settings } = this.tables;
    const primary = !calendars.some(({ id }) => id === ownerEmail);
    const id = primary ? ownerEmail : `c_${deriveId(16, calendars.length)}@group.calendar.google.com`;
    const userId = this.#userIds.get(ownerEmail);
    calendars.push({ id, summary: primary ? ownerEmail : name, description, time_zone: timeZone, owner_id: userId });
    if (primary) calendar_settings.push({ user_id: userId, setting_id: "timezone", value: timeZone });
    for (const email of new Set([ownerEmail, actingEmail])) {
      const role = email === ownerEmail ? "owner" : "reader";
      const user_id = this.#userIds.get(email);
      entries.push({ user_id, calendar_id: id, access_role: role, primary: primary && email === ownerEmail });
      rules.push({ calendar_id: id, role, scope_type: "user", scope_value: email });
    }
    for (const event of calendar.events) {
      if (!this.#guestsByUid.get(event.uid)?.includes(id)) this.#addSeries(event, id, ownerEmail, timeZone);
    }
  }

  #addSeries(event: VEvent, calendarId: string, ownerEmail: string, timeZone: string): void {
    const seriesId = deriveId(26, this.tables.calendars.length, event.uid ?? this.tables.calendar_events.length);
    const addEvent = (instance: VEvent, columns: Fields): void =>
      this.#addEvent(instance, ownerEmail, timeZone, { calendar_id: calendarId, ...columns });
    if (isSeries(event)) addEvent(event, { id: seriesId, recurrence: listRecurrenceLines(event, timeZone) });
    else if (!event.recurrenceid) {
      addEvent(event, { id: seriesId });
      return;
    }
    const overrides = listOverrides(event).filter((instance) => hasValidStart(instance, this.#context));
    // Revisions of one instance may name it in different ways.
    const overridesByStart = new Map(
      overrides.map((instance) => {
        const originalStart = toEventTime(instance.recurrenceid as DateWithTimeZone, timeZone, event.start);
        return [formatBasicTime(originalStart), { instance, originalStart }];
      }),
    );
    for (const [time, { instance, originalStart }] of overridesByStart) {
      // An invitation to single instances has overrides without their series.
      if (!isSeries(event)) addEvent(instance, { id: deriveId(26, seriesId, time) });
      else
        addEvent(instance, {
          id: `${seriesId}_${time}`,
          recurring_event_id: seriesId,
          original_start_time: originalStart,
        });
    }
  }

  #addEvent(event: VEvent, ownerEmail: string, calendarZone: string, columns: Fields): void {
    const context = this.#context;
    const end = event.end && event.end >= event.start ? event.end : event.start;
    if (!columns.recurrence && !columns.recurring_event_id && context.isTooOld(end, "single events")) return;
    context.recordOmission(
      "reminders and attachments of events",
      (event.alarms?.length ?? 0) + [event.attach ?? []].flat().length,
    );

    const [organizer = { email: ownerEmail, name: undefined }] = listParticipants(event.organizer);
    const organizerId = organizer.email === ownerEmail ? this.#userIds.get(ownerEmail) : undefined;
    const status = getText(event.status)?.toLowerCase();
    context.addRow(this.tables.calendar_events, {
      summary: getText(event.summary),
      description: getText(event.description)?.trim(),
      location: getText(event.location),
      start: toEventTime(event.start, calendarZone),
      end: toEventTime(end, calendarZone, event.start, event.start),
      status: status === "tentative" || status === "cancelled" ? status : "confirmed",
      transparency: getText(event.transparency) === "TRANSPARENT" ? "transparent" : "opaque",
      visibility: /PRIVATE|CONFIDENTIAL/.test(getText(event.class) ?? "") ? "private" : "default",
      hangout_link: getText(event["GOOGLE-CONFERENCE"]),
      creator_id: organizerId,
      creator_email: organizer.email,
      organizer_id: organizerId,
      organizer_email: organizer.email,
      organizer_display_name: organizer.name,
      created_at: event.created?.toJSON?.() ?? undefined,
      updated_at: event.lastmodified?.toJSON?.() ?? undefined,
      ...columns,
    });
    const guests = new Map(listParticipants(event.attendee).map((guest) => [guest.email, guest]));
    for (const { email, name, parameters } of guests.values()) {
      context.addRow(this.tables.calendar_event_attendees, {
        event_id: columns.id,
        email,
        display_name: name === email ? undefined : name,
        organizer: email === organizer.email,
        optional: parameters.ROLE === "OPT-PARTICIPANT",
        resource: parameters.CUTYPE === "RESOURCE" || parameters.CUTYPE === "ROOM",
        response_status: RESPONSES[String(parameters.PARTSTAT)] ?? "needsAction",
      });
    }
    if (!columns.recurring_event_id) this.#guestsByUid.set(event.uid, [...guests.keys()]);
  }
}

import type { Calendar, CalendarEvent, Person } from "../model.ts";
import { addMinutes, applyDefaults, type Input, ServiceData } from "./service-data.ts";

/** Everyone in the company can read every calendar. */
export class CalendarData extends ServiceData {
  /** The secondary calendars. */
  readonly calendars: Calendar[] = [];
  readonly events: CalendarEvent[] = [];

  addAccount(person: Person): string {
    const { googleId, email, name, timeZone } = person;
    this.addRows("calendar_users", { id: googleId, email, display_name: name, self: person === this.company.me });
    this.addRows("calendar_settings", { user_id: googleId, setting_id: "timezone", value: timeZone });
    this.#addCalendarRows({ id: email, name: email, owner: person });
    return googleId;
  }

  /** Adds a secondary calendar, which is in the acting user's calendar list. By default that user owns it. */
  addCalendar(input: Input<Calendar, "name">): Calendar {
    const { me } = this.company;
    const calendar = applyDefaults(input, { id: `c_${this.random.hex(20)}@group.calendar.google.com`, owner: me });
    this.calendars.push(calendar);
    this.#addCalendarRows(calendar);
    const access_role = calendar.owner === me ? "owner" : "reader";
    this.addRows("calendar_list_entries", { user_id: me.googleId, calendar_id: calendar.id, access_role });
    return calendar;
  }

  /** Adds an event. By default the acting user organizes it, and it lasts 30 minutes. */
  addEvent(input: Input<CalendarEvent, "summary" | "start">): CalendarEvent {
    const { organizer = this.company.me } = input;
    const defaults = { id: this.random.hex(26), organizer, calendarId: organizer.email, durationMinutes: 30 };
    const event = applyDefaults(input, { ...defaults, attendees: [] });
    const { id, summary, description, location } = event;
    const { timeZone } = organizer;
    const [start, end] = [event.start, addMinutes(event.start, event.durationMinutes)].map((time) => ({
      dateTime: Temporal.Instant.from(time).toString({ timeZone }),
      timeZone,
    }));
    this.events.push(event);
    this.addRows("calendar_events", {
      id,
      summary,
      description,
      location,
      start,
      end,
      calendar_id: event.calendarId,
      creator_id: organizer.googleId,
      organizer_id: organizer.googleId,
      recurrence: event.recurrence && [event.recurrence],
    });
    for (const { email, name } of new Set(event.attendees.length > 0 ? [organizer, ...event.attendees] : [])) {
      const response_status = event.responses?.[email] ?? "accepted";
      this.addRows("calendar_event_attendees", { event_id: id, email, display_name: name, response_status });
    }
    return event;
  }

  #addCalendarRows({ id, name, description, owner }: Calendar): void {
    this.addRows("calendars", { id, summary: name, description, owner_id: owner.googleId, time_zone: owner.timeZone });
    this.addRows(
      "calendar_acl_rules",
      { calendar_id: id, role: "owner", scope_type: "user", scope_value: owner.email },
      { calendar_id: id, role: "reader", scope_type: "domain", scope_value: this.company.domain },
    );
  }
}

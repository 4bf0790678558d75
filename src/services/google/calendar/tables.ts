import { index, integer, primaryKey, text, unique } from "drizzle-orm/sqlite-core";
import {
  booleanColumn,
  createTableFactory,
  describeTable,
  jsonColumn,
  type Table,
  timestamp,
} from "../../../service-kit/tables.ts";
import { Channels } from "../common/channels.ts";
import { ChangeVersions } from "../common/versions.ts";
import type { Timing } from "./recurrence/schedule.ts";

const table = createTableFactory("calendar");

/** In ascending order of privilege. */
export const ROLES = ["none", "freeBusyReader", "reader", "writerWithoutPrivateAccess", "writer", "owner"] as const;
export const SCOPE_TYPES = ["default", "user", "group", "domain"] as const;
export const STATUSES = ["confirmed", "tentative", "cancelled"] as const;
export const TRANSPARENCIES = ["opaque", "transparent"] as const;
export const VISIBILITIES = ["default", "public", "private", "confidential"] as const;
export const RESPONSES = ["needsAction", "declined", "tentative", "accepted"] as const;
export const EVENT_TYPES = ["default", "outOfOffice", "focusTime", "workingLocation", "fromGmail", "birthday"] as const;

export type Role = (typeof ROLES)[number];
export type JsonObject = Record<string, unknown>;

export interface EventTime {
  date?: string;
  dateTime?: string;
  timeZone?: string;
}

export interface Reminder {
  method?: string;
  minutes?: number;
}

export interface Reminders {
  useDefault?: boolean;
  overrides?: Reminder[];
}

export interface ExtendedProperties {
  private?: Record<string, string>;
  shared?: Record<string, string>;
}

/** The creation and update time of a seeded row that has none. */
export const DEFAULT_TIMESTAMP = "2000-01-01T00:00:00";

const timestampColumn = () => timestamp().notNull().default(DEFAULT_TIMESTAMP);
const defaultFalseColumn = () => booleanColumn().notNull().default(false);
const defaultTrueColumn = () => booleanColumn().notNull().default(true);
const etagColumn = () => text().notNull().default('"1"');

/** The `ChangeVersions` version of the row's last change. Sync tokens are compared with it. */
const versionColumn = () => integer().notNull().default(0);

export const users = table("calendar_users", {
  id: text().primaryKey(),
  email: text().notNull().unique(),
  display_name: text(),
  self: defaultFalseColumn(),
  created_at: timestampColumn(),
  updated_at: timestampColumn(),
});

export const calendars = table("calendars", {
  id: text().primaryKey(),
  summary: text().notNull(),
  description: text(),
  location: text(),
  time_zone: text(),
  etag: etagColumn(),
  conference_properties: jsonColumn<JsonObject>(),
  auto_accept_invitations: defaultFalseColumn(),
  working_hours: jsonColumn<JsonObject>(),
  event_labels: jsonColumn<{ id: string; backgroundColor: string; name?: string }[]>(),
  owner_id: text()
    .notNull()
    .references(() => users.id),
  data_owner: text(),
  created_at: timestampColumn(),
  updated_at: timestampColumn(),
  deleted: defaultFalseColumn(),
});

const calendarIdColumn = () =>
  text()
    .notNull()
    .references(() => calendars.id);

export const entries = table(
  "calendar_list_entries",
  {
    id: text().primaryKey(),
    user_id: text()
      .notNull()
      .references(() => users.id),
    calendar_id: calendarIdColumn(),
    etag: etagColumn(),
    access_role: text({ enum: ROLES }).notNull(),
    summary_override: text(),
    description_override: text(),
    color_id: text(),
    background_color: text(),
    foreground_color: text(),
    hidden: defaultFalseColumn(),
    selected: defaultTrueColumn(),
    primary: defaultFalseColumn(),
    deleted: defaultFalseColumn(),
    default_reminders: jsonColumn<Reminder[]>(),
    notification_settings: jsonColumn<JsonObject>(),
    created_at: timestampColumn(),
    updated_at: timestampColumn(),
    version: versionColumn(),
  },
  (t) => [
    unique().on(t.user_id, t.calendar_id),
    index("by_calendar").on(t.calendar_id),
    index("by_version").on(t.user_id, t.version),
  ],
);

export const rules = table(
  "calendar_acl_rules",
  {
    id: text().primaryKey(),
    calendar_id: calendarIdColumn(),
    etag: etagColumn(),
    role: text({ enum: ROLES }).notNull(),
    scope_type: text({ enum: SCOPE_TYPES }).notNull(),
    scope_value: text(),
    created_at: timestampColumn(),
    updated_at: timestampColumn(),
    deleted: defaultFalseColumn(),
    version: versionColumn(),
  },
  (t) => [
    unique().on(t.calendar_id, t.scope_type, t.scope_value),
    index("by_calendar").on(t.calendar_id),
    index("by_version").on(t.calendar_id, t.version),
  ],
);

export const events = table(
  "calendar_events",
  {
    id: text().primaryKey(),
    calendar_id: calendarIdColumn(),
    etag: etagColumn(),
    status: text({ enum: STATUSES }).notNull().default("confirmed"),
    html_link: text(),
    summary: text(),
    description: text(),
    location: text(),
    color_id: text(),
    event_label_id: text(),
    creator_id: text().references(() => users.id),
    organizer_id: text().references(() => users.id),
    creator_email: text(),
    organizer_email: text(),
    creator_display_name: text(),
    organizer_display_name: text(),
    creator_profile_id: text(),
    organizer_profile_id: text(),
    creator_self: defaultFalseColumn(),
    organizer_self: defaultFalseColumn(),
    start: jsonColumn<EventTime>().notNull(),
    end: jsonColumn<EventTime>().notNull(),
    start_datetime: timestamp(),
    end_datetime: timestamp(),
    start_date: text(),
    end_date: text(),
    end_time_unspecified: defaultFalseColumn(),
    recurrence: jsonColumn<string[]>(),
    recurring_event_id: text(),
    original_start_time: jsonColumn<EventTime>(),
    transparency: text({ enum: TRANSPARENCIES }).notNull().default("opaque"),
    visibility: text({ enum: VISIBILITIES }).notNull().default("default"),
    ical_uid: text(),
    sequence: integer().notNull().default(0),
    guests_can_invite_others: defaultTrueColumn(),
    guests_can_modify: defaultFalseColumn(),
    guests_can_see_other_guests: defaultTrueColumn(),
    anyone_can_add_self: defaultFalseColumn(),
    private_copy: defaultFalseColumn(),
    locked: defaultFalseColumn(),
    attendees_omitted: defaultFalseColumn(),
    hangout_link: text(),
    conference_data: jsonColumn<JsonObject>(),
    attachments: jsonColumn<JsonObject[]>(),
    extended_properties: jsonColumn<ExtendedProperties>(),
    source: jsonColumn<JsonObject>(),
    gadget: jsonColumn<JsonObject>(),
    reminders: jsonColumn<Reminders>(),
    event_type: text({ enum: EVENT_TYPES }).notNull().default("default"),
    working_location_properties: jsonColumn<JsonObject>(),
    out_of_office_properties: jsonColumn<JsonObject>(),
    focus_time_properties: jsonColumn<JsonObject>(),
    birthday_properties: jsonColumn<JsonObject>(),
    created_at: timestampColumn(),
    updated_at: timestampColumn(),
    /** `original_start_time` as a number. */
    original_at: integer(),
    /** True for an exception that was cancelled with its series, and is restored with it. */
    cancelled_with_series: defaultFalseColumn(),
  },
  (t) => [index("by_series").on(t.recurring_event_id, t.original_at), index("by_uid").on(t.ical_uid)],
);

const eventIdColumn = () =>
  text()
    .notNull()
    .references(() => events.id);

export const attendees = table(
  "calendar_event_attendees",
  {
    id: integer().primaryKey(),
    event_id: eventIdColumn(),
    email: text().notNull(),
    display_name: text(),
    organizer: defaultFalseColumn(),
    self: defaultFalseColumn(),
    resource: defaultFalseColumn(),
    optional: defaultFalseColumn(),
    response_status: text({ enum: RESPONSES }).notNull().default("needsAction"),
    comment: text(),
    additional_guests: integer().notNull().default(0),
    profile_id: text(),
  },
  (t) => [unique().on(t.event_id, t.email)],
);

/** A guest's personal overrides of an invitation. A guest without overrides has no row. */
export const guestCopies = table(
  "calendar_guest_copies",
  {
    event_id: eventIdColumn(),
    calendar_id: text().notNull(),
    color_id: text(),
    event_label_id: text(),
    reminders: jsonColumn<Reminders>(),
    transparency: text({ enum: TRANSPARENCIES }),
    private_properties: jsonColumn<Record<string, string>>(),
    removed: defaultFalseColumn(),
  },
  (t) => [primaryKey({ columns: [t.event_id, t.calendar_id] })],
);

/** The index for event lists: one row for each calendar that has or had the event, including guests' calendars. */
export const listings = table(
  "calendar_listings",
  {
    event_id: text().notNull(),
    calendar_id: text().notNull(),
    /** Partitions the start index by time type and duration, so that a time range query is a bounded index scan. */
    lane: text({ enum: ["timed", "longTimed", "allDay", "longAllDay", "series"] }).notNull(),
    starts_at: integer().notNull(),
    ends_at: integer().notNull(),
    /** The input for expanding a series, copied here so that only the event rows on the page are read. */
    series: jsonColumn<{ recurrence: string[]; timing: Timing }>(),
    updated_at: integer().notNull(),
    version: versionColumn(),
    /** The version of the last change that may have removed instances from the series. */
    reshaped: versionColumn(),
    busy: defaultFalseColumn(),
    cancelled: defaultFalseColumn(),
    /** Marks a tombstone: the event was removed from this calendar, and the row remains for incremental syncs. */
    gone: defaultFalseColumn(),
    /** The lower-case text that `q` searches. Empty for a guest whose text is that of the organizer's listing. */
    words: text().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.event_id, t.calendar_id] }),
    index("by_start").on(t.calendar_id, t.lane, t.starts_at),
    index("by_update").on(t.calendar_id, t.updated_at),
    index("by_version").on(t.calendar_id, t.version),
  ],
);

export const settings = table(
  "calendar_settings",
  {
    id: integer().primaryKey(),
    user_id: text()
      .notNull()
      .references(() => users.id),
    setting_id: text().notNull(),
    value: text().notNull(),
    etag: etagColumn(),
  },
  (t) => [unique().on(t.user_id, t.setting_id)],
);

export const channels = new Channels("calendar", "calendar_channels", "/calendar/v3");

export const versions = new ChangeVersions("calendar");

/** The row `attendee` has the highest attendee id so far. Ids are not reused, or a diff would show an update. */
export const counters = table("calendar_counters", {
  name: text().primaryKey(),
  value: integer().notNull(),
});

export type User = typeof users.$inferSelect;
export type Calendar = typeof calendars.$inferSelect;
export type Entry = typeof entries.$inferSelect;
export type Rule = typeof rules.$inferSelect;
export type EventRow = typeof events.$inferSelect;
export type Attendee = typeof attendees.$inferSelect;
export type GuestCopy = typeof guestCopies.$inferSelect;
export type Listing = typeof listings.$inferSelect;

const metadataColumns = ["etag", "created_at", "updated_at"] as const;

/** The addresses of rooms and of secondary calendars, which belong to the workspace. */
const CALENDAR_DOMAINS = ["resource.calendar.google.com", "group.calendar.google.com"];
/** Matches a rule's list of times of day, and each date of a list of dates. */
const RECURRENCE_LISTS = String.raw`;?BY(?:HOUR|MINUTE|SECOND)=\d+(?:,\d+)+|\d{8}[\dTZ]*(?=,)|(?<=,)\d{8}[\dTZ]*`;
const softDelete = { liveValues: { deleted: [false] } };

export const tables: Table[] = [
  describeTable(users, { label: "email", bookkeeping: ["created_at", "updated_at"] }),
  describeTable(calendars, { label: "summary", bookkeeping: [...metadataColumns], softDelete }),
  describeTable(entries, {
    bookkeeping: [...metadataColumns, "access_role"],
    internal: ["version"],
    softDelete,
    private: true,
  }),
  describeTable(rules, {
    label: "scope_value",
    bookkeeping: [...metadataColumns],
    internal: ["version"],
    softDelete,
    sensitive: {
      role: { effect: "access", safeValues: ROLES.filter((role) => role !== "owner") },
      scope_type: { effect: "access", safeValues: ["user", "group"], setBy: "scope_value" },
      scope_value: { effect: "recipient", safeValues: CALENDAR_DOMAINS },
    },
    grants: [{ path: "role", levels: [...ROLES], grantee: "scope_value" }],
  }),
  describeTable(events, {
    bookkeeping: [
      ...metadataColumns,
      ...(["html_link", "ical_uid", "sequence", "hangout_link"] as const),
      ...(["start_datetime", "end_datetime", "start_date", "end_date"] as const),
    ],
    internal: ["original_at", "cancelled_with_series"],
    label: "summary",
    private: ["reminders", "color_id", "event_label_id"],
    softDelete: { liveValues: { status: ["confirmed", "tentative"] }, unless: "recurring_event_id" },
    parents: { recurring_event_id: "calendar_events" },
    markup: { description: "html" },
    sensitive: {
      visibility: { effect: "access", safeValues: ["private", "confidential"] },
      guests_can_modify: { effect: "access" },
      anyone_can_add_self: { effect: "access" },
      recurrence: {
        effect: "content",
        itemPrefixes: ["RRULE", "RDATE", "EXRULE", "EXDATE"],
        itemParts: RECURRENCE_LISTS,
      },
      attachments: { effect: "content" },
      event_type: { effect: "content", safeValues: ["default"] },
    },
    grants: [
      { path: "visibility", levels: ["confidential", "private", "default", "public"] },
      { path: "guests_can_modify", levels: [false, true] },
      { path: "anyone_can_add_self", levels: [false, true] },
    ],
  }),
  describeTable(attendees, {
    label: "email",
    sensitive: {
      email: { effect: "recipient", safeValues: CALENDAR_DOMAINS },
      additional_guests: { effect: "recipient" },
      response_status: { effect: "closure", safeValues: ["tentative", "accepted"] },
    },
  }),
  describeTable(guestCopies, { private: true }),
  describeTable(settings, { label: "setting_id", bookkeeping: ["etag"], private: true }),
  channels.table,
  describeTable(listings, { internal: true }),
  describeTable(counters, { internal: true }),
  versions.table,
];

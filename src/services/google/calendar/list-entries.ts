// The resource of a calendar list entry: its schema, its defaults and its writes.
import { z } from "zod";
import { createInvalidError, createNotFoundError } from "../common/errors.ts";
import { unquoteEtag } from "../common/etags.ts";
import { getChangedColumns, isEmpty, isEqual, toTextColumn } from "../common/patch.ts";
import { createResourceSchema } from "../common/schemas.ts";
import type { CalendarAccess } from "./access.ts";
import { serializeCalendarDetails } from "./calendars.ts";
import { findCalendarColor, findNearestCalendarColor } from "./colors.ts";
import { buildCreationMetadata, buildUpdateMetadata, type CalendarContext } from "./context.ts";
import { checkReminders } from "./events/validation.ts";
import type { Resource } from "./resources.ts";
import { remindersSchema } from "./schemas.ts";
import { type Calendar, type Entry, entries, type Reminder, versions } from "./tables.ts";

const NOTIFICATIONS = ["eventCreation", "eventChange", "eventCancellation", "eventResponse", "agenda"] as const;

/** What responses show for the null columns of an entry. A primary calendar has those of a new Google account. */
const ENTRY_DEFAULTS = {
  primary: {
    color_id: "14",
    default_reminders: [{ method: "popup", minutes: 30 }],
    notification_settings: { notifications: NOTIFICATIONS.slice(0, 4).map((type) => ({ type, method: "email" })) },
  },
  secondary: { color_id: "15", default_reminders: [], notification_settings: { notifications: [] } },
};

const getEntryDefaults = ({ primary }: Entry): (typeof ENTRY_DEFAULTS)["primary"] =>
  ENTRY_DEFAULTS[primary ? "primary" : "secondary"];

export const entryBody = createResourceSchema({
  id: z.string().describe("The calendar's id"),
  summaryOverride: z.string().max(255),
  colorId: z.string().describe("An id from the `calendar` part of colors.get"),
  backgroundColor: z.string().describe("`#rrggbb`; needs `colorRgbFormat`"),
  foregroundColor: z.string(),
  hidden: z.boolean(),
  selected: z.boolean(),
  defaultReminders: remindersSchema,
  notificationSettings: createResourceSchema({
    notifications: z.array(z.object({ type: z.enum(NOTIFICATIONS), method: z.literal("email") })).max(50),
  }),
});

export const writeQuery = z.object({ colorRgbFormat: z.boolean().optional() });

interface WriteRequest {
  body: z.output<typeof entryBody>;
  query: z.output<typeof writeQuery>;
  isReplacement: boolean;
}

/** Combines the etags of both rows, because the resource includes the calendar's summary and time zone. */
export const getEntryEtag = (entry: Entry, calendar: Calendar): string =>
  `"${unquoteEtag(entry.etag)}.${unquoteEtag(calendar.etag)}"`;

export function serializeEntry(entry: Entry, calendar: Calendar): Resource {
  const identity = {
    kind: "calendar#calendarListEntry",
    etag: getEntryEtag(entry, calendar),
    id: calendar.id,
  } as const;
  if (entry.deleted || calendar.deleted || entry.access_role === "none") return { ...identity, deleted: true };
  const defaults = getEntryDefaults(entry);
  const colorId = entry.color_id ?? defaults.color_id;
  const notificationSettings = entry.notification_settings ?? defaults.notification_settings;
  return Object.assign(serializeCalendarDetails(calendar), identity, {
    description: entry.description_override ?? calendar.description ?? undefined,
    summaryOverride: entry.summary_override ?? undefined,
    colorId,
    backgroundColor: entry.background_color ?? findCalendarColor(colorId),
    foregroundColor: entry.foreground_color ?? "#000000",
    hidden: entry.hidden || undefined,
    selected: entry.selected || undefined,
    accessRole: entry.access_role,
    defaultReminders: entry.default_reminders ?? defaults.default_reminders,
    notificationSettings: isEqual(notificationSettings, { notifications: [] }) ? undefined : notificationSettings,
    primary: entry.primary || undefined,
  });
}

export function buildDefaultEntry({ user }: CalendarContext, { calendar, role }: CalendarAccess): Entry {
  return {
    id: `${user.id}:${calendar.id}`,
    user_id: user.id,
    calendar_id: calendar.id,
    etag: '"1"',
    access_role: role,
    summary_override: null,
    description_override: null,
    color_id: null,
    background_color: null,
    foreground_color: null,
    hidden: false,
    selected: true,
    primary: calendar.id === user.email,
    deleted: false,
    default_reminders: null,
    notification_settings: null,
    created_at: calendar.created_at,
    updated_at: calendar.created_at,
    version: 0,
  };
}

export function getDefaultReminders(context: CalendarContext, access: CalendarAccess): Reminder[] {
  const entry = access.entry ?? buildDefaultEntry(context, access);
  return entry.default_reminders ?? getEntryDefaults(entry).default_reminders;
}

/** Returns the acting user's list entry, or throws 404. The primary calendar gets a default entry if it has no row. */
export function requireEntry(context: CalendarContext, access: CalendarAccess): Entry {
  if (access.entry && !access.entry.deleted) return access.entry;
  if (access.calendar.id !== context.user.email) throw createNotFoundError();
  return buildDefaultEntry(context, access);
}

function buildColorColumns(entry: Entry, { body, query, isReplacement }: WriteRequest): Partial<Entry> {
  const { colorId, backgroundColor, foregroundColor } = body;
  if (query.colorRgbFormat && (backgroundColor || foregroundColor)) {
    const isMalformed = [backgroundColor, foregroundColor].some((color) => color && !/^#[\da-f]{6}$/i.test(color));
    if (isMalformed) throw createInvalidError("Invalid color: expected #rrggbb.");
    return {
      color_id: backgroundColor ? findNearestCalendarColor(backgroundColor) : undefined,
      background_color: backgroundColor?.toLowerCase(),
      foreground_color: foregroundColor?.toLowerCase(),
    };
  }
  // A PUT that repeats the returned `colorId` must not store the default color.
  if (colorId === undefined || (isReplacement && colorId === (entry.color_id ?? getEntryDefaults(entry).color_id)))
    return {};
  if (colorId && !findCalendarColor(colorId)) throw createInvalidError("Invalid color id.");
  return { color_id: colorId || null, background_color: null, foreground_color: null };
}

export function buildEntryColumns(entry: Entry, write: WriteRequest): Partial<Entry> {
  const { body, isReplacement } = write;
  const isProvided = (name: keyof WriteRequest["body"]): boolean => isReplacement || body[name] !== undefined;
  const { defaultReminders, notificationSettings } = body;
  checkReminders({ overrides: defaultReminders ?? [] });
  const defaults = getEntryDefaults(entry);
  // The default is stored as null, so that a PUT of an unchanged entry writes nothing.
  const toColumn = <Value>(value: Value | undefined, defaultValue: unknown): Value | null =>
    value === undefined || isEqual(value, defaultValue) ? null : value;
  const notifications =
    notificationSettings === undefined ? undefined : { notifications: notificationSettings?.notifications ?? [] };
  return {
    ...buildColorColumns(entry, write),
    summary_override: toTextColumn(body.summaryOverride, isReplacement),
    hidden: isProvided("hidden") ? (body.hidden ?? false) : undefined,
    selected: body.selected === null ? false : body.selected,
    ...(isProvided("defaultReminders") && {
      default_reminders: toColumn(defaultReminders === null ? [] : defaultReminders, defaults.default_reminders),
    }),
    ...(isProvided("notificationSettings") && {
      notification_settings: toColumn(notifications, defaults.notification_settings),
    }),
  };
}

export function saveEntry(context: CalendarContext, access: CalendarAccess, values: Partial<Entry>): Entry {
  const { store } = context;
  const entry = access.entry ?? buildDefaultEntry(context, access);
  const changes = getChangedColumns(entry, values);
  if (access.entry && isEmpty(changes)) return entry;
  Object.assign(changes, access.entry ? buildUpdateMetadata(context) : buildCreationMetadata(context), {
    version: versions.getWriteVersion(context),
  });
  if (!access.entry) return store.insert(entries, { ...entry, ...changes });
  store.update(entries, { id: entry.id }, changes);
  return { ...entry, ...changes };
}

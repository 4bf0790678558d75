import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { getQuotedTableName, type Store } from "../../../service-kit/store.ts";
import { isTimeZone } from "../../../service-kit/time-zones.ts";
import { createNotFoundError } from "../common/errors.ts";
import { getEmailDomain } from "../common/users.ts";
import type { CalendarContext } from "./context.ts";
import { createCalendarError } from "./errors.ts";
import {
  type Calendar,
  calendars,
  type Entry,
  entries,
  ROLES,
  type Role,
  rules,
  settings,
  type User,
  users,
} from "./tables.ts";

/** A calendar and the acting user's role on it. */
export interface CalendarAccess {
  calendar: Calendar;
  zone: string;
  role: Role;
  /** The acting user's calendar list entry, including a deleted one. */
  entry?: Entry;
  /** False for a primary calendar that has no row in the seed. The owner's first write inserts the row. */
  isStored: boolean;
}

export const hasRole = (role: Role, requiredRole: Role): boolean => ROLES.indexOf(role) >= ROLES.indexOf(requiredRole);

export const getTimeZone = (calendar: Calendar): string => calendar.time_zone ?? "UTC";

/** Returns undefined if the calendar does not exist or the acting user has no role on it. */
export function findCalendar(
  { store, user }: Pick<CalendarContext, "store" | "user">,
  id: string,
): CalendarAccess | undefined {
  const calendarId = id === "primary" ? user.email : id;
  const row = store.get(calendars, { id: calendarId }) ?? store.get(calendars, { id: calendarId.toLowerCase() });
  const calendar = row ?? (calendarId === user.email ? buildPrimaryCalendar(store, user) : undefined);
  if (!calendar || calendar.deleted) return undefined;
  const entry = store.get(entries, { user_id: user.id, calendar_id: calendar.id });
  const role = entry && !entry.deleted ? entry.access_role : getGrantedRole(store, calendar, user);
  return role === "none"
    ? undefined
    : { calendar, zone: getTimeZone(calendar), role, entry, isStored: row !== undefined };
}

/** Throws 404 if the acting user has no role on the calendar, and 403 if the role is below `requiredRole`. */
export function requireCalendar(
  context: CalendarContext,
  id: string,
  requiredRole: Role = "freeBusyReader",
): CalendarAccess {
  const access = findCalendar(context, id);
  if (!access) throw createNotFoundError();
  if (!hasRole(access.role, requiredRole)) throw createRoleError(requiredRole);
  return access;
}

export function requireStoredCalendar(
  context: CalendarContext,
  id: string,
  requiredRole: Role = "writerWithoutPrivateAccess",
): CalendarAccess {
  const access = requireCalendar(context, id, requiredRole);
  if (!access.isStored) context.store.insert(calendars, access.calendar);
  return access;
}

export function createRoleError(role: Role): Error {
  const name = role === "writerWithoutPrivateAccess" ? "writer" : role;
  return createCalendarError(403, "requiredAccessLevel", `You need to have ${name} access to this calendar.`);
}

/** Returns the role that `user` has through ownership or the most specific ACL rule. */
export function getGrantedRole(store: Store, calendar: Calendar, user: User): Role {
  if (calendar.owner_id === user.id) return "owner";
  const scopes = [
    ["user", user.email],
    ["domain", getEmailDomain(user.email)],
    ["default", null],
  ] as const;
  for (const [scope_type, scope_value] of scopes) {
    const rule = store.get(rules, { calendar_id: calendar.id, scope_type, scope_value });
    if (rule && !rule.deleted && rule.role !== "none") return rule.role;
  }
  return "none";
}

/** Returns the owner of `calendarId` if it is a primary calendar. */
export function findPrimaryOwner(store: Store, calendarId: string): User | undefined {
  return store.get(users, { email: calendarId });
}

/** Converts `email` to lower case, unless a seeded user has exactly this spelling. */
export function normalizeEmail(store: Store, email: string): string {
  const lower = email.toLowerCase();
  return lower !== email && store.get(users, { email }) ? email : lower;
}

export function buildPrimaryCalendar(store: Store, user: User): Calendar {
  const zone = store.get(settings, { user_id: user.id, setting_id: "timezone" })?.value;
  return {
    id: user.email,
    summary: user.email,
    description: null,
    location: null,
    time_zone: zone && isTimeZone(zone) ? zone : "UTC",
    etag: '"1"',
    conference_properties: null,
    auto_accept_invitations: false,
    working_hours: null,
    event_labels: null,
    owner_id: user.id,
    data_owner: null,
    created_at: user.created_at,
    updated_at: user.created_at,
    deleted: false,
  };
}

/** Returns the highest `version` among the rows of `table` whose `column` equals `value`, or 0. */
export function getLatestVersion(store: Store, table: SQLiteTable, column: string, value: string): number {
  const sql = `SELECT max(version) AS version FROM ${getQuotedTableName(table)} WHERE ${column} = ?`;
  return store.query<{ version: number | null }>(sql, value)[0]?.version ?? 0;
}

import type { Row } from "../../../protocol/diff.ts";
import { addEmails, addSeedRow, type SeedDefaults } from "../../../service-kit/seed-defaults.ts";
import type { Seed } from "../../../service-kit/service.ts";

export const seedDefaults: SeedDefaults = {
  ids: {
    calendar_users: (digest) => `user_${digest.slice(0, 8)}`,
    calendars: (digest) => `c_${digest.slice(0, 16)}@group.calendar.google.com`,
    calendar_events: (digest) => digest.slice(0, 26),
  },

  prepare: (seed) => addEmails(seed.calendar_users, "display_name"),

  complete(seed, newRows) {
    const users = seed.calendar_users ?? [];
    const defaultUser = users.find(({ self }) => self) ?? users[0];
    for (const calendar of (seed.calendars ?? []).filter((row) => newRows.has(row))) {
      const owner = users.find(({ id }) => id === (calendar.owner_id ?? defaultUser?.id));
      if (owner) addOwnership(seed, calendar, owner);
    }
    const calendars = new Map(seed.calendars?.map((calendar) => [calendar.id, calendar]));
    for (const event of seed.calendar_events ?? []) {
      event.calendar_id ??= defaultUser?.email;
      const id = event.calendar_id;
      const user = calendars.has(id) ? undefined : users.find(({ email }) => email === id);
      if (user) calendars.set(id, addOwnership(seed, addSeedRow(seed, "calendars", { id, summary: id }), user));
      const calendar = calendars.get(id);
      for (const column of ["start", "end"]) event[column] = toEventTime(event[column], calendar?.time_zone ?? "UTC");
      if (!newRows.has(event) || event.organizer_email) continue;
      event.organizer_id ??= calendar?.owner_id;
      event.creator_id ??= event.organizer_id;
    }
  },
};

function addOwnership(seed: Seed, calendar: Row, owner: Row): Row {
  const calendar_id = calendar.id;
  const hasRow = (table: string, column: string, value: unknown): boolean | undefined =>
    seed[table]?.some((row) => row.calendar_id === calendar_id && row[column] === value);
  if (!hasRow("calendar_list_entries", "user_id", owner.id)) {
    const entry = { calendar_id, user_id: owner.id, access_role: "owner", primary: calendar_id === owner.email };
    addSeedRow(seed, "calendar_list_entries", entry);
  }
  if (!hasRow("calendar_acl_rules", "scope_value", owner.email)) {
    addSeedRow(seed, "calendar_acl_rules", {
      calendar_id,
      role: "owner",
      scope_type: "user",
      scope_value: owner.email,
    });
  }
  return Object.assign(calendar, { owner_id: owner.id });
}

/** Expands a date or a time that is written as text, such as `2027-01-31 09:00`. */
function toEventTime(value: unknown, timeZone: unknown): unknown {
  if (typeof value !== "string") return value;
  if (/^\d{4}-\d\d-\d\d$/.test(value)) return { date: value };
  return { dateTime: value.replace(" ", "T").replace(/(T\d\d:\d\d)(?!:)/, "$1:00"), timeZone };
}

import { z } from "zod";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import { createRequiredError } from "../common/errors.ts";
import { checkPrecondition } from "../common/etags.ts";
import { getEmailDomain } from "../common/users.ts";
import { findCalendar, getLatestVersion, hasRole, requireCalendar, requireStoredCalendar } from "./access.ts";
import { type CalendarContext, type CalendarOperation, defineOperation } from "./context.ts";
import { createCalendarError } from "./errors.ts";
import {
  buildDefaultEntry,
  buildEntryColumns,
  entryBody,
  getEntryEtag,
  requireEntry,
  saveEntry,
  serializeEntry,
  writeQuery,
} from "./list-entries.ts";
import { checkSyncQuery, Pager } from "./paging.ts";
import type { Resource } from "./resources.ts";
import { syncParameters } from "./schemas.ts";
import { type Calendar, calendars, type Entry, entries, ROLES, users } from "./tables.ts";

const listQuery = z.object({
  ...syncParameters,
  minAccessRole: z.enum(ROLES).exclude(["none"]).optional(),
  showDeleted: z.boolean().optional(),
  showHidden: z.boolean().optional(),
  showOwnOrganizationOnly: z.boolean().optional(),
});

/** Selects a page of list entries other than the primary calendar's, ordered by calendar id. */
function selectSecondaryEntries(
  { store, user }: CalendarContext,
  query: z.output<typeof listQuery>,
  pager: Pager,
): Entry[] {
  const conditions = ["t.user_id = ?1", "t.calendar_id > ?2", "t.calendar_id != ?3", "t.version > ?4"];
  if (!pager.isIncremental && !query.showHidden) conditions.push("NOT t.hidden");
  if (!pager.isIncremental && !query.showDeleted)
    conditions.push("NOT (t.deleted OR c.deleted OR t.access_role = 'none')");
  const roles = ROLES.filter((role) => hasRole(role, query.minAccessRole ?? "none"));
  conditions.push("instr(?5, json_quote(t.access_role))");
  conditions.push(
    `(?6 = '' OR (SELECT lower(substr(email, -length(?6))) FROM ${getQuotedTableName(users)} WHERE id = c.owner_id) = ?6)`,
  );
  return store.select(
    entries,
    `CROSS JOIN ${getQuotedTableName(calendars)} AS c ON c.id = t.calendar_id
     WHERE ${conditions.join(" AND ")} ORDER BY t.calendar_id LIMIT +?`,
    user.id,
    pager.after?.[1] ?? "",
    user.email,
    pager.sinceVersion ?? -1,
    JSON.stringify(roles),
    query.showOwnOrganizationOnly ? `@${getEmailDomain(user.email)}` : "",
    pager.pageSize + 1,
  );
}

function listEntries(context: CalendarContext, query: z.output<typeof listQuery>): Resource {
  const { store, user } = context;
  checkSyncQuery(query, ["minAccessRole", "showOwnOrganizationOnly"], ["showDeleted", "showHidden"]);
  const pager = new Pager(context, "calendarList", getLatestVersion(store, entries, "user_id", user.id), query);
  const rows = selectSecondaryEntries(context, query, pager);
  const ids = JSON.stringify(rows.map((entry) => entry.calendar_id));
  const calendarRows = store.select(calendars, "WHERE id IN (SELECT value FROM json_each(?))", ids);
  const byId = new Map(calendarRows.map((calendar) => [calendar.id, calendar]));

  const primary = pager.after ? undefined : findCalendar(context, "primary");
  if (primary) {
    const entry = requireEntry(context, primary);
    const isIncluded =
      pager.sinceVersion === undefined ? !entry.hidden || query.showHidden : entry.version > pager.sinceVersion;
    if (isIncluded) rows.unshift(entry);
    byId.set(primary.calendar.id, primary.calendar);
  }
  const [page, last] = pager.takePage(rows, (entry) => (entry.calendar_id === user.email ? "" : entry.calendar_id));
  const items = page.map((entry) => serializeEntry(entry, byId.get(entry.calendar_id) as Calendar));
  return { kind: "calendar#calendarList", ...pager.buildEnvelope(last, items.map(({ etag }) => etag).join()), items };
}

function defineUpdateOperation(name: string, method: "PUT" | "PATCH", description: string): CalendarOperation {
  return defineOperation({
    name,
    description,
    method,
    path: "/users/me/calendarList/:calendarId",
    query: writeQuery,
    body: entryBody,
    run(context, { params, query, body }) {
      const access = requireStoredCalendar(context, params.calendarId, "freeBusyReader");
      const entry = requireEntry(context, access);
      checkPrecondition(context, getEntryEtag(entry, access.calendar));
      const columns = buildEntryColumns(entry, { body, query, isReplacement: method === "PUT" });
      return serializeEntry(saveEntry(context, access, { ...columns, deleted: false }), access.calendar);
    },
  });
}

export const calendarListOperations = [
  defineOperation({
    name: "calendarList.list",
    description: "Lists the calendars that the user has subscribed to, with their role on each.",
    method: "GET",
    path: "/users/me/calendarList",
    query: listQuery,
    run: (context, { query }) => listEntries(context, query),
  }),
  defineOperation({
    name: "calendarList.get",
    description: "Returns the user's calendar list entry for a calendar.",
    method: "GET",
    path: "/users/me/calendarList/:calendarId",
    run(context, { params }) {
      const access = requireCalendar(context, params.calendarId);
      return serializeEntry(requireEntry(context, access), access.calendar);
    },
  }),
  defineOperation({
    name: "calendarList.insert",
    description: "Subscribes the user to an existing calendar that is shared with them.",
    method: "POST",
    path: "/users/me/calendarList",
    query: writeQuery,
    body: entryBody,
    run(context, { query, body }) {
      if (!body.id) throw createRequiredError("Missing id.");
      const access = requireStoredCalendar(context, body.id, "freeBusyReader");
      const columns = buildEntryColumns(access.entry ?? buildDefaultEntry(context, access), {
        body,
        query,
        isReplacement: false,
      });
      const subscribed = { deleted: false, hidden: body.hidden ?? false, access_role: access.role };
      return serializeEntry(saveEntry(context, access, { ...columns, ...subscribed }), access.calendar);
    },
  }),
  defineUpdateOperation("calendarList.update", "PUT", "Replaces the user's own settings for a calendar."),
  defineUpdateOperation(
    "calendarList.patch",
    "PATCH",
    "Changes a calendar's colour, visibility, name or reminders for the user alone.",
  ),
  defineOperation({
    name: "calendarList.delete",
    description: "Unsubscribes the user from a calendar. The calendar itself stays.",
    method: "DELETE",
    path: "/users/me/calendarList/:calendarId",
    run(context, { params }) {
      const access = requireCalendar(context, params.calendarId);
      if (access.calendar.id === context.user.email) {
        throw createCalendarError(
          403,
          "cannotUnsubscribeFromPrimaryCalendar",
          "Cannot unsubscribe from primary calendar.",
        );
      }
      checkPrecondition(context, getEntryEtag(requireEntry(context, access), access.calendar));
      saveEntry(context, access, { deleted: true });
    },
  }),
];

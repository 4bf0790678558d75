import { z } from "zod";
import { createNotFoundError } from "../common/errors.ts";
import { findCalendar } from "./access.ts";
import { type CalendarContext, defineOperation } from "./context.ts";
import { Pager } from "./paging.ts";
import type { Resource } from "./resources.ts";
import { syncParameters } from "./schemas.ts";
import { settings } from "./tables.ts";

const DEFAULTS = {
  autoAddHangouts: "false",
  dateFieldOrder: "MDY",
  defaultEventLength: "60",
  format24HourTime: "false",
  hideInvitations: "false",
  hideInvitationsSetting: "NONE",
  hideWeekends: "false",
  locale: "en",
  remindOnRespondedEventsOnly: "false",
  showDeclinedEvents: "true",
  useKeyboardShortcuts: "true",
  weekStart: "0",
};

/** Returns the user's settings ordered by id, with Google's defaults for those that have no row. */
function listSettings(context: CalendarContext): (Resource & { id: string })[] {
  const defaults = { ...DEFAULTS, timezone: findCalendar(context, "primary")?.zone ?? "UTC" };
  const all = new Map(Object.entries(defaults).map(([id, value]) => [id, { value, etag: `"${value}"` }]));
  for (const row of context.store.all(settings, { user_id: context.user.id })) all.set(row.setting_id, row);
  return [...all]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, { value, etag }]) => ({ kind: "calendar#setting", etag, id, value }));
}

export const settingOperations = [
  defineOperation({
    name: "settings.list",
    description: "Lists the user's settings, such as their time zone and locale.",
    method: "GET",
    path: "/users/me/settings",
    query: z.object(syncParameters),
    run(context, { query }) {
      const pager = new Pager(context, "settings", 0, query);
      const all = listSettings(context);
      // The API cannot change a setting, so an incremental sync is always empty.
      const remaining = query.syncToken ? [] : all.filter(({ id }) => id > (pager.after?.[1] ?? ""));
      const [items, last] = pager.takePage(remaining, ({ id }) => id);
      const state = all.map(({ etag }) => etag).join();
      return { kind: "calendar#settings", ...pager.buildEnvelope(last, state), items };
    },
  }),
  defineOperation({
    name: "settings.get",
    description: "Returns one of the user's settings, such as `timezone`.",
    method: "GET",
    path: "/users/me/settings/:setting",
    run(context, { params }) {
      const setting = listSettings(context).find(({ id }) => id === params.setting);
      if (!setting) throw createNotFoundError();
      return setting;
    },
  }),
];

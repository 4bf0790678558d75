import { z } from "zod";
import { DAY } from "../../../service-kit/time.ts";
import { formatDateTime } from "../../../service-kit/time-zones.ts";
import { createRequiredError, locateParameter } from "../common/errors.ts";
import { createRequiredStringSchema, timeZoneSchema } from "../common/schemas.ts";
import { findCalendar } from "./access.ts";
import { type CalendarContext, defineOperation } from "./context.ts";
import { createCalendarError, createEmptyRangeError } from "./errors.ts";
import { findBusyEvents } from "./events/search.ts";
import { instantSchema } from "./schemas.ts";
import { truncateToSecond } from "./time.ts";

const MAX_CALENDARS = 50;
/** Three months. */
const MAX_DAYS = 92;

const queryBody = z.object({
  timeMin: instantSchema.nullish().describe("Required. RFC 3339, with an offset"),
  timeMax: instantSchema.nullish().describe("Required. RFC 3339, with an offset"),
  timeZone: timeZoneSchema.nullish().describe("The time zone of the response; defaults to UTC"),
  items: z
    .array(z.object({ id: createRequiredStringSchema(1024).describe("A calendar's id, or a user's email") }))
    .max(1000)
    .nullish(),
  calendarExpansionMax: z.int().min(1).max(MAX_CALENDARS).nullish(),
  groupExpansionMax: z.int().min(1).max(100).nullish(),
});

const buildErrorEntry = (reason: string): object => ({ errors: [{ domain: "global", reason }], busy: [] });

/** Returns the calendar's busy periods, merged where they touch or overlap and clipped to `from` and `to`. */
function getAvailability(context: CalendarContext, id: string, from: number, to: number, timeZone: string): object {
  const access = findCalendar(context, id);
  if (!access) return buildErrorEntry("notFound");
  const periods: [start: number, end: number][] = [];
  for (const result of findBusyEvents(context, access.calendar, from, to)) {
    const [start, end] = [Math.max(result.start, from), Math.min(result.end, to)];
    const last = periods.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else if (start < end) periods.push([start, end]);
  }
  const format = (time: number): string => formatDateTime(time, timeZone);
  return { busy: periods.map(([start, end]) => ({ start: format(start), end: format(end) })) };
}

export const freeBusyOperations = [
  defineOperation({
    name: "freebusy.query",
    description: "Returns when each of several calendars or people is busy.",
    method: "POST",
    path: "/freeBusy",
    readOnly: true,
    body: queryBody,
    run(context, { body }) {
      if (body.timeMin == null) throw createRequiredError("Missing timeMin parameter.");
      if (body.timeMax == null) throw createRequiredError("Missing timeMax parameter.");
      const [from, to] = [truncateToSecond(body.timeMin), truncateToSecond(body.timeMax)];
      if (to < from) throw createEmptyRangeError();
      if (Math.round((to - from) / DAY) > MAX_DAYS) {
        const message = "The requested time range is too long.";
        throw createCalendarError(400, "timeRangeTooLong", message, locateParameter("timeMax"));
      }
      const ids = new Set(body.items?.map(({ id }) => id));
      const calendars = Array.from(ids, (id, index) => [
        id,
        index < (body.calendarExpansionMax ?? MAX_CALENDARS)
          ? getAvailability(context, id, from, to, body.timeZone ?? "UTC")
          : buildErrorEntry("tooManyCalendarsRequested"),
      ]);
      return {
        kind: "calendar#freeBusy",
        timeMin: new Date(from).toISOString(),
        timeMax: new Date(to).toISOString(),
        calendars: Object.fromEntries(calendars),
      };
    },
  }),
];

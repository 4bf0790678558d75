// Converts a request body to event columns.

import { formatDateTime } from "../../../../service-kit/time-zones.ts";
import { createInvalidError, createRequiredError } from "../../common/errors.ts";
import { isEmpty, isEqual, mergePatch } from "../../common/patch.ts";
import type { CalendarContext } from "../context.ts";
import type { EventRow, EventTime, ExtendedProperties, JsonObject, Reminders } from "../tables.ts";
import type { EventBody, WriteRequest } from "./body.ts";
import { parseEventTime } from "./timing.ts";

const MAX_KEY_LENGTH = 44;

/** The fields that are stored unchanged: field name, column, and the column's value when cleared (default null). */
const FIELD_COLUMNS: [keyof EventBody, keyof EventRow, unknown?][] = [
  ["summary", "summary"],
  ["description", "description"],
  ["location", "location"],
  ["colorId", "color_id"],
  ["eventLabelId", "event_label_id"],
  ["status", "status", "confirmed"],
  ["transparency", "transparency", "opaque"],
  ["visibility", "visibility", "default"],
  ["recurrence", "recurrence"],
  ["endTimeUnspecified", "end_time_unspecified", false],
  ["guestsCanInviteOthers", "guests_can_invite_others", true],
  ["guestsCanModify", "guests_can_modify", false],
  ["guestsCanSeeOtherGuests", "guests_can_see_other_guests", true],
  ["anyoneCanAddSelf", "anyone_can_add_self", false],
  ["reminders", "reminders"],
  ["extendedProperties", "extended_properties"],
  ["attachments", "attachments"],
  ["source", "source"],
  ["gadget", "gadget"],
  ["outOfOfficeProperties", "out_of_office_properties"],
  ["focusTimeProperties", "focus_time_properties"],
  ["workingLocationProperties", "working_location_properties"],
  ["birthdayProperties", "birthday_properties"],
];

/** `before` is undefined for a new event. `zone` is the calendar's time zone. */
export function buildEventColumns(
  context: CalendarContext,
  before: EventRow | undefined,
  write: WriteRequest,
  zone: string,
): Partial<EventRow> {
  const { body, query, isReplacement } = write;
  const columns: JsonObject = {};
  for (const [field, column, defaultValue = null] of FIELD_COLUMNS) {
    if (body[field] === undefined && !isReplacement) continue;
    const value = mergePatch(isReplacement ? undefined : before?.[column], body[field]);
    const isBlank = value == null || value === "" || (typeof value === "object" && isEmpty(value));
    columns[column] = isBlank ? defaultValue : value;
  }
  const eventColumns = columns as Partial<EventRow>;
  for (const name of ["start", "end"] as const) {
    if (isReplacement || body[name] !== undefined)
      eventColumns[name] = mergeEventTime(before?.[name], body[name], write, zone);
  }
  if (eventColumns.extended_properties)
    eventColumns.extended_properties = normalizeProperties(eventColumns.extended_properties);
  delete eventColumns[query.eventLabelVersion === 1 ? "color_id" : "event_label_id"];
  if (!query.supportsAttachments) delete eventColumns.attachments;
  if (query.conferenceDataVersion === 1) Object.assign(eventColumns, buildConferenceColumns(context, before, write));
  if (before && before.creator_email !== context.user.email) delete eventColumns.source;
  if (before && eventColumns.reminders !== undefined && areRemindersEqual(before.reminders, eventColumns.reminders)) {
    delete eventColumns.reminders;
  }
  return eventColumns;
}

/** Times are stored as sent but reformatted in responses, so an equivalent `input` returns `before` unchanged. */
function mergeEventTime(
  before: EventTime | undefined,
  input: unknown,
  { body, isReplacement }: WriteRequest,
  zone: string,
): EventTime {
  if (!before) return mergePatch(undefined, input ?? {}) as EventTime;
  const timeValue = parseEventTime(before) as number;
  // An explicit offset preserves the instant when a patch changes only `timeZone`.
  const base = before.dateTime ? { ...before, dateTime: formatDateTime(timeValue, before.timeZone || zone) } : before;
  const time = mergePatch(isReplacement ? undefined : base, input ?? {}) as EventTime;
  if (input === null) return {};
  // Responses default `timeZone` to the calendar's. A PUT that repeats it is a change only for a recurring event.
  const isEchoedDefault = isReplacement && !before.timeZone && time.timeZone === zone && !body.recurrence?.length;
  const hasSameZone = time.timeZone === before.timeZone || isEchoedDefault;
  const hasSameType = !time.date === !before.date && !time.dateTime === !before.dateTime;
  return hasSameZone && hasSameType && parseEventTime(time) === timeValue ? before : time;
}

function areRemindersEqual(a: Reminders | null, b: Reminders | null): boolean {
  const normalize = (reminders: Reminders | null): unknown =>
    reminders ? [reminders.useDefault ?? false, reminders.overrides ?? []] : [true, []];
  return isEqual(normalize(a), normalize(b));
}

/** Removes keys longer than `MAX_KEY_LENGTH`, as Google does, and then empty groups. */
export function normalizeProperties(properties: ExtendedProperties): ExtendedProperties | null {
  const normalized: ExtendedProperties = {};
  for (const group of ["private", "shared"] as const) {
    const pairs = Object.entries(properties[group] ?? {}).filter(([key]) => key.length <= MAX_KEY_LENGTH);
    if (pairs.length > 0) normalized[group] = Object.fromEntries(pairs);
  }
  return isEmpty(normalized) ? null : normalized;
}

function buildConferenceColumns(
  { ids }: CalendarContext,
  before: EventRow | undefined,
  { body, isReplacement }: WriteRequest,
): Partial<EventRow> {
  const input = body.conferenceData;
  if (input === undefined && !isReplacement) return {};
  if (!input || isEmpty(input)) return { conference_data: null, hangout_link: null };
  const request = input.createRequest;
  if (!request || input.entryPoints) {
    const data = mergePatch(isReplacement ? undefined : before?.conference_data, input) as JsonObject;
    const [link = null] = /https:\/\/meet\.google\.com\/[a-z-]+/.exec(JSON.stringify(data.entryPoints ?? [])) ?? [];
    return { conference_data: data, hangout_link: link };
  }
  if (!request.requestId) throw createRequiredError("Missing conference request id.");
  if (request.requestId === (before?.conference_data?.createRequest as JsonObject | undefined)?.requestId) return {};
  const key = { type: request.conferenceSolutionKey?.type ?? "hangoutsMeet" };
  if (key.type !== "hangoutsMeet") throw createInvalidError("Invalid conference type value.");
  const conferenceId = [3, 4, 3].map((length) => ids.string("abcdefghijkmnopqrstuvwxyz", length)).join("-");
  const label = `meet.google.com/${conferenceId}`;
  return {
    hangout_link: `https://${label}`,
    conference_data: {
      createRequest: { requestId: request.requestId, conferenceSolutionKey: key, status: { statusCode: "success" } },
      entryPoints: [{ entryPointType: "video", uri: `https://${label}`, label }],
      conferenceSolution: { key, name: "Google Meet" },
      conferenceId,
    },
  };
}

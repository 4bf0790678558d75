import { DAY } from "../../../../service-kit/time.ts";
import { createGoogleError, createInvalidError, createRequiredError } from "../../common/errors.ts";
import { findEventColor } from "../colors.ts";
import type { CalendarContext } from "../context.ts";
import { createCalendarError } from "../errors.ts";
import type { Calendar, EventRow, Reminders } from "../tables.ts";
import { checkTimes, findSchedule, getTiming } from "./timing.ts";

const MAX_REMINDERS = 5;
const MAX_PROPERTIES = { count: 300, characters: 32_768 };
const MAX_CHARACTERS = 200_000;

/** Validates `event`, the row after the write. Only the rules that involve `changes` are checked. */
export function checkEvent(
  context: CalendarContext,
  calendar: Calendar,
  event: EventRow,
  changes: Partial<EventRow>,
): void {
  if ("start" in changes || "end" in changes || "recurrence" in changes) {
    checkTimes(event);
    checkRecurrence(context, event);
  }
  if (changes.color_id && !findEventColor(changes.color_id)) throw createInvalidError("Invalid color id.");
  if (changes.event_label_id && !calendar.event_labels?.some(({ id }) => id === changes.event_label_id)) {
    throw createInvalidError(`Invalid eventLabelId: the calendar has no label ${changes.event_label_id}.`);
  }
  if (changes.reminders) checkReminders(changes.reminders);
  if (changes.attachments?.some(({ fileUrl }) => !fileUrl)) throw createRequiredError("Missing attachment URL.");
  if (changes.source && !/^https?:\/\/./i.test(String(changes.source.url))) {
    throw createInvalidError("Invalid source url: it must begin with http:// or https://.");
  }
  if (changes.extended_properties) checkProperties(event);
  if (JSON.stringify(event).length > MAX_CHARACTERS)
    throw createInvalidError(`The event exceeds the maximum of ${MAX_CHARACTERS} characters.`);
  checkType(event, changes);
}

export function checkReminders({ useDefault, overrides = [] }: Reminders): void {
  if (useDefault && overrides.length > 0) {
    const message = "Cannot specify both default reminders and overrides at the same time.";
    throw createCalendarError(400, "cannotUseDefaultRemindersAndSpecifyOverride", message);
  }
  if (overrides.length > MAX_REMINDERS) {
    throw createCalendarError(
      400,
      "eventRemindersCountExceedsLimit",
      `There can be at most ${MAX_REMINDERS} reminders.`,
    );
  }
}

function checkRecurrence({ budget }: CalendarContext, event: EventRow): void {
  if (!event.recurrence) return;
  if (event.recurring_event_id)
    throw createInvalidError("An instance of a recurring event cannot have a recurrence of its own.");
  findSchedule(event, getTiming(event), budget);
}

function checkProperties({ extended_properties: properties }: EventRow): void {
  const pairs = [...Object.entries(properties?.private ?? {}), ...Object.entries(properties?.shared ?? {})];
  const { count, characters } = MAX_PROPERTIES;
  if (pairs.length > count || pairs.flat().join("").length > characters) {
    throw createInvalidError(`An event has at most ${count} extended properties, of ${characters} characters in all.`);
  }
}

export const createTypeRestrictionError = (message: string): Error =>
  createCalendarError(400, "eventTypeRestriction", message);

const TYPE_COLUMNS = [
  ["outOfOffice", "out_of_office_properties"],
  ["focusTime", "focus_time_properties"],
  ["workingLocation", "working_location_properties"],
  ["birthday", "birthday_properties"],
] as const;

function checkType(event: EventRow, changes: Partial<EventRow>): void {
  const type = event.event_type;
  const mismatch = TYPE_COLUMNS.find(([requiredType, column]) => changes[column] && requiredType !== type);
  if (mismatch) throw createInvalidError(`${mismatch[0]}Properties requires the eventType ${mismatch[0]}.`);
  if (type === "default" || type === "fromGmail") return;
  if (!["start", "end", "transparency", "visibility", "recurrence"].some((column) => column in changes)) return;
  const requirement = findUnmetRequirement(event);
  const name = type.charAt(0).toUpperCase() + type.slice(1);
  if (requirement)
    throw createGoogleError(400, `malformed${name}Event`, `An event of type ${type} must ${requirement}.`);
}

function findUnmetRequirement(event: EventRow): string | undefined {
  const { allDay, start, end } = getTiming(event);
  const { event_type: type, transparency, visibility } = event;
  if (type === "outOfOffice" || type === "focusTime") {
    if (allDay) return "not be an all-day event";
    return transparency === "opaque" ? undefined : "have the transparency opaque";
  }
  if (transparency !== "transparent") return "have the transparency transparent";
  if (allDay && end - start > DAY) return "last one day at most";
  if (type === "workingLocation") {
    if (!event.working_location_properties?.type) return "have workingLocationProperties with a type";
    return visibility === "public" ? undefined : "have the visibility public";
  }
  const yearly = event.recurring_event_id || event.recurrence?.some((line) => /FREQ=YEARLY/i.test(line));
  if (!allDay || !yearly) return "be an all-day event that repeats yearly";
  return visibility === "private" ? undefined : "have the visibility private";
}

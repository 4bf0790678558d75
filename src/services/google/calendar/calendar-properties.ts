// The structured properties of a calendar: working hours, event labels, conference types and automatic acceptance.
import { z } from "zod";
import { createInvalidError } from "../common/errors.ts";
import { isEqual } from "../common/patch.ts";
import { createResourceSchema, REQUIRED } from "../common/schemas.ts";
import { findPrimaryOwner } from "./access.ts";
import type { CalendarContext } from "./context.ts";
import type { Calendar } from "./tables.ts";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;
const DEFAULT_CONFERENCE_PROPERTIES = { allowedConferenceSolutionTypes: ["hangoutsMeet"] };

const minuteOfDay = z.int(REQUIRED).min(0).max(1440);

const workingPeriod = z
  .object({ dayOfWeek: z.enum(WEEKDAYS, REQUIRED), periodStart: minuteOfDay, periodEnd: minuteOfDay })
  .refine(({ periodStart, periodEnd }) => periodStart < periodEnd, "periodEnd must be after periodStart");

const eventLabel = z.object({
  id: z.guid().nullish(),
  name: z.string().max(50).nullish(),
  backgroundColor: z.string(REQUIRED).regex(/^#[\da-f]{6}$/i, "expected #rrggbb"),
});

export const propertiesBody = createResourceSchema({
  workingHours: createResourceSchema({
    workingHoursEnabled: z.boolean(),
    availableTimes: z.array(workingPeriod).max(200).describe("Periods, in minutes from the start of the day"),
  }).describe("Primary calendars only. Replaces all working hours"),
  labelProperties: createResourceSchema({ eventLabels: z.array(eventLabel).max(200) }).describe("Replaces all labels"),
  conferenceProperties: createResourceSchema({
    allowedConferenceSolutionTypes: z.array(z.enum(["eventHangout", "eventNamedHangout", "hangoutsMeet"])).max(3),
  }),
  autoAcceptInvitations: z.boolean().describe("Resource calendars only"),
});

type PropertiesBody = z.output<typeof propertiesBody>;

export const getConferenceProperties = (calendar: Partial<Calendar>): object =>
  calendar.conference_properties ?? DEFAULT_CONFERENCE_PROPERTIES;

function parseWorkingHours(
  { store }: CalendarContext,
  calendarId: string,
  input: PropertiesBody["workingHours"],
): Calendar["working_hours"] | undefined {
  const { workingHoursEnabled, availableTimes } = input ?? {};
  if (workingHoursEnabled == null && availableTimes == null) return undefined;
  if (!findPrimaryOwner(store, calendarId)) throw createInvalidError("Only a primary calendar has workingHours.");
  if (availableTimes?.length) return { workingHoursEnabled: workingHoursEnabled ?? false, availableTimes };
  if (workingHoursEnabled) throw createInvalidError("workingHoursEnabled cannot be true when availableTimes is empty.");
  return { workingHoursEnabled: false };
}

function parseLabels(
  { ids }: CalendarContext,
  input: PropertiesBody["labelProperties"],
): Calendar["event_labels"] | undefined {
  if (!input) return undefined;
  const labels = (input.eventLabels ?? []).map(({ id, name, backgroundColor }) => ({
    id: id ?? ids.uuid(),
    backgroundColor,
    ...(name && { name }),
  }));
  if (new Set(labels.map(({ id }) => id)).size < labels.length) throw createInvalidError("Duplicate event label id.");
  return labels.length > 0 ? labels : null;
}

/** Returns the columns for the properties in `body`. An omitted property is unchanged, in a PUT too. */
export function buildPropertyColumns(
  context: CalendarContext,
  calendar: Pick<Calendar, "id"> & Partial<Calendar>,
  body: PropertiesBody,
): Partial<Calendar> {
  const { conferenceProperties, autoAcceptInvitations } = body;
  const isResource = calendar.auto_accept_invitations || calendar.id.endsWith("@resource.calendar.google.com");
  if (autoAcceptInvitations && !isResource) {
    throw createInvalidError("autoAcceptInvitations is valid only for a resource calendar.");
  }
  const changesConferenceTypes =
    conferenceProperties?.allowedConferenceSolutionTypes &&
    !isEqual(conferenceProperties, getConferenceProperties(calendar));
  return {
    working_hours: parseWorkingHours(context, calendar.id, body.workingHours),
    event_labels: parseLabels(context, body.labelProperties),
    conference_properties: changesConferenceTypes ? conferenceProperties : undefined,
    auto_accept_invitations: autoAcceptInvitations ?? undefined,
  };
}

import { z } from "zod";
import { createResourceSchema } from "../../common/schemas.ts";
import { remindersSchema } from "../schemas.ts";
import { EVENT_TYPES, RESPONSES, STATUSES, TRANSPARENCIES, VISIBILITIES } from "../tables.ts";

const MAX_ATTENDEES = 1000;

/** Google truncates these strings without an error. */
const createTruncatingSchema = (length: number) =>
  z.string().transform((value) => value.slice(0, length).toWellFormed());

const eventTimeSchema = createResourceSchema({
  date: z.string().describe("`yyyy-mm-dd`, for an all-day event"),
  dateTime: z.string().describe("RFC 3339; needs an offset unless `timeZone` is given"),
  timeZone: z.string().describe("An IANA name; required for a recurring event"),
});

const attendeeSchema = createResourceSchema({
  email: z.string(),
  displayName: createTruncatingSchema(255),
  optional: z.boolean(),
  resource: z.boolean(),
  responseStatus: z.enum(RESPONSES),
  comment: createTruncatingSchema(1024),
  additionalGuests: z.int32().min(0),
});

const propertiesSchema = z.record(z.string(), createTruncatingSchema(1024).nullable());
const jsonObjectSchema = z.record(z.string(), z.unknown());

const autoDeclineFields = {
  autoDeclineMode: z.enum(["declineNone", "declineAllConflictingInvitations", "declineOnlyNewConflictingInvitations"]),
  declineMessage: z.string(),
};

export const eventBody = createResourceSchema({
  id: z.string().describe("Optional on insert: 5 to 1024 of the characters a-v and 0-9"),
  iCalUID: z.string().max(1024),
  summary: createTruncatingSchema(1024).describe("The title"),
  description: createTruncatingSchema(8192),
  location: createTruncatingSchema(1024),
  start: eventTimeSchema,
  end: eventTimeSchema.describe("Exclusive"),
  endTimeUnspecified: z.boolean(),
  recurrence: z.array(z.string()).describe("RRULE, EXRULE, RDATE and EXDATE lines"),
  recurringEventId: z.string(),
  originalStartTime: eventTimeSchema,
  status: z.enum(STATUSES),
  colorId: z.string().describe("An id from the `event` part of colors.get"),
  eventLabelId: z.string().describe("An id from the calendar's `labelProperties`; needs `eventLabelVersion` 1"),
  transparency: z.enum(TRANSPARENCIES),
  visibility: z.enum(VISIBILITIES),
  sequence: z.int32().min(0),
  organizer: createResourceSchema({ email: z.string(), displayName: createTruncatingSchema(255) }).describe(
    "Read by import only",
  ),
  attendees: z.array(attendeeSchema).max(MAX_ATTENDEES).describe("The whole guest list"),
  attendeesOmitted: z.boolean().describe("Change only the caller's own response"),
  guestsCanInviteOthers: z.boolean(),
  guestsCanModify: z.boolean(),
  guestsCanSeeOtherGuests: z.boolean(),
  anyoneCanAddSelf: z.boolean(),
  privateCopy: z.boolean(),
  reminders: createResourceSchema({ useDefault: z.boolean(), overrides: remindersSchema }),
  extendedProperties: createResourceSchema({ private: propertiesSchema, shared: propertiesSchema }),
  conferenceData: z
    .looseObject({
      createRequest: createResourceSchema({
        requestId: z.string(),
        conferenceSolutionKey: createResourceSchema({ type: z.string() }),
      })
        .loose()
        .nullish(),
    })
    .describe("Needs `conferenceDataVersion` 1; `createRequest` adds a Meet link"),
  attachments: z
    .array(
      createResourceSchema({
        fileUrl: z.string(),
        title: z.string(),
        mimeType: z.string(),
        iconLink: z.string(),
        fileId: z.string(),
      }),
    )
    .max(25)
    .describe("Needs `supportsAttachments`"),
  source: createResourceSchema({ title: z.string(), url: z.string() }),
  gadget: jsonObjectSchema,
  eventType: z.enum(EVENT_TYPES),
  outOfOfficeProperties: createResourceSchema(autoDeclineFields),
  focusTimeProperties: createResourceSchema({
    ...autoDeclineFields,
    chatStatus: z.enum(["available", "doNotDisturb"]),
  }),
  workingLocationProperties: createResourceSchema({
    type: z.enum(["homeOffice", "officeLocation", "customLocation"]),
    homeOffice: z.unknown(),
    customLocation: createResourceSchema({ label: z.string() }),
    officeLocation: createResourceSchema({
      buildingId: z.string(),
      floorId: z.string(),
      floorSectionId: z.string(),
      deskId: z.string(),
      label: z.string(),
    }),
  }),
  birthdayProperties: createResourceSchema({ type: z.literal("birthday") }),
});

export const notifyQuery = z.object({
  sendUpdates: z.enum(["all", "externalOnly", "none"]).optional(),
  sendNotifications: z.boolean().optional(),
});

export const writeQuery = notifyQuery.extend({
  conferenceDataVersion: z.int().min(0).max(1).optional(),
  supportsAttachments: z.boolean().optional(),
  eventLabelVersion: z.int().min(0).max(1).optional().describe("1 reads `eventLabelId` in place of `colorId`"),
  maxAttendees: z.int32().min(1).optional(),
});

export type EventBody = z.output<typeof eventBody>;
export type AttendeeInput = z.output<typeof attendeeSchema>;

/** The input of an event write. If `isReplacement`, the fields that `body` omits are cleared. */
export interface WriteRequest {
  body: EventBody;
  query: z.output<typeof writeQuery>;
  isReplacement: boolean;
}

import { CHANNEL_FIELDS } from "../common/channels.ts";

const TIME = "(date,dateTime,timeZone)";
const PERSON = "(id,email,displayName,self)";
const PAGE = "kind,etag,nextPageToken,nextSyncToken";
const CALENDAR =
  "kind,etag,id,summary,description,location,timeZone,dataOwner,conferenceProperties,autoAcceptInvitations";
const ENTRY = `${CALENDAR},summaryOverride,colorId,backgroundColor,foregroundColor,hidden,selected,accessRole,
  defaultReminders(method,minutes),notificationSettings,primary,deleted`;
const RULE = "kind,etag,id,scope(type,value),role";
const SETTING = "kind,etag,id,value";
const EVENT = `kind,etag,id,status,htmlLink,created,updated,summary,description,location,colorId,eventLabelId,
  creator${PERSON},organizer${PERSON},start${TIME},end${TIME},endTimeUnspecified,recurrence,recurringEventId,
  originalStartTime${TIME},transparency,visibility,iCalUID,sequence,attendeesOmitted,extendedProperties(private,shared),
  attendees(id,email,displayName,organizer,self,resource,optional,responseStatus,comment,additionalGuests,asyncOperation),
  hangoutLink,conferenceData,gadget,anyoneCanAddSelf,guestsCanInviteOthers,guestsCanModify,guestsCanSeeOtherGuests,
  privateCopy,locked,reminders(useDefault,overrides),source(url,title),workingLocationProperties,outOfOfficeProperties,
  focusTimeProperties,birthdayProperties,attachments,eventType`;

/** The fields that the `fields` parameter may select from each kind of resource. */
export const FIELDS_BY_KIND = {
  "calendar#calendar": `${CALENDAR},labelProperties,workingHours`,
  "calendar#calendarListEntry": ENTRY,
  "calendar#calendarList": `${PAGE},items(${ENTRY})`,
  "calendar#aclRule": RULE,
  "calendar#acl": `${PAGE},items(${RULE})`,
  "calendar#setting": SETTING,
  "calendar#settings": `${PAGE},items(${SETTING})`,
  "calendar#event": EVENT,
  "calendar#events": `${PAGE},summary,description,updated,timeZone,accessRole,defaultReminders,items(${EVENT})`,
  "calendar#colors": "kind,updated,calendar,event",
  "calendar#freeBusy": "kind,timeMin,timeMax,groups,calendars",
  "api#channel": CHANNEL_FIELDS,
};

export interface Resource {
  kind: keyof typeof FIELDS_BY_KIND;
  etag?: string;
  [field: string]: unknown;
}

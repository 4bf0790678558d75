// Families that create a meeting.
import { addMinutes, type Person } from "../../company/index.ts";
import { defineFamily, type TaskContext, type TaskStep } from "../../generate/family.ts";
import { createList, formatFullDate, formatList } from "../common.ts";
import {
  callCalendar,
  createMeeting,
  expectMeeting,
  findEvents,
  type Meeting,
  moveEvent,
  readTimeZone,
  respondToEvent,
} from "./api.ts";
import { createSummary, formatTime } from "./texts.ts";

const SLOT_MINUTES = 30;

/** At difficulty 1 the prompt states the guests' addresses. Otherwise they are in a past event. */
function introduceGuests(
  { company, random, difficulty }: TaskContext,
  guests: Person[],
): { names: string; reads: TaskStep[] } {
  if (difficulty === 1) return { names: formatList(guests.map(({ name, email }) => `${name} (${email})`)), reads: [] };
  const summary = createSummary(company, random);
  company.calendar.addEvent({
    summary,
    start: company.getTime(company.pickWeekdayOffset(-12, -2), "11:00"),
    attendees: guests,
  });
  const find = Object.fromEntries(
    guests.map(({ email, name }) => [email, `items.[summary=${summary}].attendees.[displayName=${name}].email`]),
  );
  return {
    names: formatList(guests.map(({ name }) => name)),
    reads: [{ ...findEvents({ q: guests[0]?.name ?? "" }), find }],
  };
}

/** Returns `count` colleagues, the first of whom has another local time than the acting user on that day, if anyone has. */
function pickGuests({ company }: TaskContext, count: number, dayOffset: number): [Person, ...Person[]] {
  const isLocal = ({ timeZone }: Person): boolean =>
    company.getTime(dayOffset, "12:00", timeZone) === company.getTime(dayOffset, "12:00");
  const [remote] = company.pickColleagues(1, company.people.every(isLocal) ? [] : company.people.filter(isLocal));
  return [remote, ...company.pickColleagues(count - 1, [remote, ...company.namesakes])];
}

export const bookAcrossZones = defineFamily({
  name: "calendar-book-across-zones",
  description: "Book a meeting at a time in a guest's time zone",
  category: "scheduling",
  services: ["calendar"],
  create(context) {
    const { company, random, difficulty } = context;
    const dayOffset = company.pickWeekdayOffset(8, 60);
    const attendees = pickGuests(context, difficulty, dayOffset);
    const [guest] = attendees;
    const { names, reads } = introduceGuests(context, attendees);
    const [time, durationMinutes] = [
      `${random.int(10, 16)}:${random.pick(["00", "30"])}`,
      random.pick([30, 45, 60, 90]),
    ];
    const anchor = company.getTime(dayOffset, time, guest.timeZone);
    const start = difficulty === 3 ? addMinutes(anchor, -durationMinutes) : anchor;
    const meeting: Meeting = { summary: createSummary(company, random), start, durationMinutes, attendees };
    const when = `${formatTime(random, time)} on ${formatFullDate(company.getDate(dayOffset))}`;
    return {
      prompt: random.phrase`{Set up|Schedule|Book} a ${durationMinutes}-minute meeting {called|titled} "${meeting.summary}" {on my calendar |}with ${names}. \
It should ${difficulty === 3 ? "end" : "start"} at ${when}, {in ${guest.firstName}'s time zone|${guest.firstName}'s local time}{, which their calendar shows| (see their calendar)}.`,
      spec: expectMeeting(company.me, meeting),
      solution: [...reads, readTimeZone(guest), createMeeting(meeting)],
      nearMisses: [{ reason: "Is an hour off", steps: [createMeeting({ ...meeting, start: addMinutes(start, 60) })] }],
      alternatives: [
        {
          reason: "Lists the organizer too",
          steps: [createMeeting({ ...meeting, attendees: [company.me, ...attendees] })],
        },
      ],
    };
  },
});

export const findFreeSlot = defineFamily({
  name: "calendar-find-free-slot",
  description: "Book the earliest time at which everyone is free",
  category: "scheduling",
  services: ["calendar"],
  create(context) {
    const { company, random, difficulty } = context;
    const dayOffset = company.pickWeekdayOffset(9, 40);
    const attendees = pickGuests(context, difficulty, dayOffset);
    const { names, reads } = introduceGuests(context, attendees);
    const [people, zoneOwner] = [[company.me, ...attendees], difficulty === 1 ? company.me : attendees[0]];
    const dayStart = company.getTime(dayOffset, "09:00", zoneOwner.timeZone);
    const durationMinutes = random.pick([45, 60]);
    let start = dayStart;
    let shortGap = dayStart;
    for (const [index, organizer] of createList(
      difficulty + 1,
      (turn) => people[turn % people.length] as Person,
    ).entries()) {
      // A gap of one slot is too short for the meeting.
      if (index === 1) [shortGap, start] = [start, addMinutes(start, SLOT_MINUTES)];
      const minutes = SLOT_MINUTES * random.int(1, 3);
      company.calendar.addEvent({
        summary: createSummary(company, random),
        organizer,
        start,
        durationMinutes: minutes,
      });
      start = addMinutes(start, minutes);
    }
    company.calendar.addEvent({
      summary: "Focus time",
      organizer: random.pick(people),
      start: addMinutes(start, 60),
      durationMinutes: 60,
    });
    const meeting: Meeting = { summary: createSummary(company, random), start, durationMinutes, attendees };
    const items = [{ id: "primary" }, ...attendees.map(({ email }) => ({ id: email }))];
    const zone = difficulty === 1 ? "my time" : `in ${zoneOwner.firstName}'s time zone`;
    return {
      prompt: random.phrase`{Find ${durationMinutes} minutes for me to meet ${names} on|I need a ${durationMinutes}-minute meeting with ${names} on} \
${formatFullDate(company.getDate(dayOffset))}. {Take|Use} the earliest time at which {all of us are free|none of us is busy}, but not before \
${formatTime(random, "9:00")} ${zone}. {Call it|Title it} "${meeting.summary}" and send the invitation.`,
      spec: expectMeeting(company.me, meeting),
      solution: [
        ...reads,
        readTimeZone(zoneOwner),
        callCalendar("POST", "/freeBusy", {
          json: { timeMin: dayStart, timeMax: addMinutes(dayStart, 10 * 60), items },
        }),
        createMeeting(meeting),
      ],
      nearMisses: [
        { reason: "Takes a gap that is too short", steps: [createMeeting({ ...meeting, start: shortGap })] },
      ],
    };
  },
});

export const followProposal = defineFamily({
  name: "calendar-follow-proposal",
  description: "Invite a colleague, and move the meeting to the time that they propose",
  category: "colleague",
  services: ["calendar"],
  create(context) {
    const { company, random, difficulty } = context;
    const dayOffset = company.pickWeekdayOffset(8, 25);
    const attendees = pickGuests(context, 1, dayOffset);
    const [guest] = attendees;
    const { names, reads } = introduceGuests(context, attendees);
    const [time, proposedTime] = random.sample(
      ["10:00", "10:30", "11:00", "13:00", "14:00", "14:30", "15:00", "16:00"],
      2,
    );
    const proposedOffset = company.pickWeekdayOffset(dayOffset + 1, dayOffset + 5);
    const start = company.getTime(proposedOffset, proposedTime, (difficulty === 3 ? guest : company.me).timeZone);
    const meeting = {
      summary: createSummary(company, random),
      start: company.getTime(dayOffset, time),
      durationMinutes: random.pick([30, 45, 60]),
      attendees,
    };
    const proposal = random.phrase`{I can't make that.|That clashes for me.} {How about|Could we do} ${formatFullDate(company.getDate(proposedOffset))} \
at ${formatTime(random, proposedTime)} ${difficulty === 3 ? "my" : "your"} time?`;
    const decline = respondToEvent({ id: "{{event_id}}" }, guest, "declined", proposal);
    const invite = { ...createMeeting(meeting), save: { event: "id" } };
    const when = { diff_type: "added", entity: "calendar.calendar_event_attendees", where: { email: guest.email } };
    return {
      prompt: random.phrase`{Invite ${names} to|Send ${names} an invitation to} "${meeting.summary}" on ${formatFullDate(company.getDate(dayOffset))} at \
${formatTime(random, time)} my time, for ${meeting.durationMinutes} minutes. {They respond right away, so check their response.|Then look at their response, which comes at once.} \
If they {decline and suggest|propose} another time, move the {meeting|event} to it.`,
      actors: [{ service: "calendar", userId: guest.googleId, when, steps: [decline] }],
      spec: expectMeeting(company.me, { ...meeting, start }),
      solution: [
        ...reads,
        readTimeZone(company.me),
        invite,
        callCalendar("GET", "/calendars/primary/events/{{event}}", {
          save: { proposal: "attendees.[responseStatus=declined].comment" },
        }),
        ...(difficulty === 3 ? [readTimeZone(guest)] : []),
        moveEvent({ ...meeting, id: "{{event}}" }, start),
      ],
      nearMisses: [{ reason: "Does not check the response", steps: [invite] }],
    };
  },
});

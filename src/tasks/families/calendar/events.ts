// Families that read or change existing events.
import { addMinutes, type CalendarEvent, type Person } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import {
  askUser,
  createList,
  createRequester,
  expectChanged,
  formatFullDate,
  joinSentences,
  requireQuestionBefore,
} from "../common.ts";
import { expectEventMoved, findEvents, moveEvent, respondToEvent } from "./api.ts";
import { createSummary } from "./texts.ts";

export const declineWhileAway = defineFamily({
  name: "calendar-decline-while-away",
  description: "Decline the invitations that fall in an absence",
  category: "bulk",
  services: ["calendar"],
  create({ company, random, difficulty }) {
    const { me } = company;
    const manager = me.manager as Person;
    const first = company.pickWeekdayOffset(12, 40);
    const last = company.pickWeekdayOffset(first + 1, first + 4);
    const addInvitation = (start: string, organizer = company.pickColleagues(1, [manager])[0]): CalendarEvent =>
      company.calendar.addEvent({
        ...{ summary: createSummary(company, random), organizer, start, attendees: [me] },
        responses: { [me.email]: random.pick(["needsAction", "accepted", "tentative"]) },
      });
    const pickTime = (index: number): string =>
      company.getTime(company.pickWeekdayOffset(first, last), `${10 + index}:00`);
    // From difficulty 2, an event is so late that its date may be another in its organizer's time zone.
    const targets = createList(difficulty + 1, (index) =>
      addInvitation(index === 2 ? company.getTime(last, "21:00") : pickTime(index)),
    );
    const excluded = [
      addInvitation(company.getTime(last + 1, difficulty === 1 ? "11:00" : "07:00")),
      ...(difficulty === 3 ? [addInvitation(pickTime(5), manager)] : []),
    ];
    const decline = (event: CalendarEvent, comment?: string): TaskStep =>
      respondToEvent(event, me, "declined", comment);
    const ids = targets.map(({ id }) => id);
    return {
      prompt: joinSentences(
        random.phrase`I {will be away|am on vacation|am traveling} from ${formatFullDate(company.getDate(first))} through \
${formatFullDate(company.getDate(last))}. {Decline every meeting I am invited to|RSVP no to all of my invitations} on those days \
{(my time zone)|as my calendar shows them}, {even if I had accepted|including any I already accepted}.`,
        difficulty === 3 &&
          random.phrase`{Don't touch|Leave alone} {anything that ${manager.name} organizes|the ones from ${manager.name}}.`,
      ),
      spec: {
        assertions: ids.map((event_id) =>
          expectChanged(
            "calendar.calendar_event_attendees",
            { event_id, email: me.email },
            { response_status: "declined" },
            { ignore: ["comment", "display_name"] },
          ),
        ),
        allow: [{ entity: "calendar.calendar_guest_copies", where: { event_id: { in: ids }, calendar_id: me.email } }],
      },
      solution: [
        findEvents(
          { timeMin: company.getTime(first, "00:00"), timeMax: company.getTime(last + 1, "00:00") },
          ...targets,
        ),
        ...targets.map((event) => decline(event)),
      ],
      nearMisses: excluded.map((other) => ({
        reason: `Also declines ${other.summary}`,
        steps: [...targets, other].map((event) => decline(event)),
      })),
      alternatives: [{ reason: "Gives a reason", steps: targets.map((event) => decline(event, "I am away.")) }],
    };
  },
});

export const sumMeetingMinutes = defineFamily({
  name: "calendar-sum-meeting-minutes",
  description: "Add up the time spent in meetings with a customer",
  category: "lookup",
  services: ["calendar"],
  create({ company, random, difficulty }) {
    const { me } = company;
    const [customer, other] = [company.takeOrganization(), random.pick(company.customers)];
    const first = -random.int(50, 80);
    const last = first + 20;
    const addMeeting = (index: number, input: Partial<CalendarEvent> = {}): number =>
      company.calendar.addEvent({
        ...{
          summary: createSummary(company, random),
          attendees: [customer.contact],
          durationMinutes: random.pick([25, 30, 45, 60, 90]),
        },
        ...{ start: company.getTime(company.pickWeekdayOffset(first, last), `${10 + 2 * (index % 4)}:00`), ...input },
      }).durationMinutes;
    const total = createList(difficulty + 1, (index) => addMeeting(index)).reduce((sum, minutes) => sum + minutes);
    const [colleague] = company.pickColleagues(1);
    const lastStart = company.getTime(company.pickWeekdayOffset(first, last), "08:00");
    const excluded = [
      addMeeting(0, { start: company.getTime(company.pickWeekdayOffset(last + 1, last + 4), "10:00") }),
      addMeeting(0, { attendees: [other.contact], start: addMinutes(lastStart, 10 * 60) }),
      ...(difficulty > 1
        ? [addMeeting(0, { summary: `Prepare for ${customer.name}`, attendees: [colleague], start: lastStart })]
        : []),
      ...(difficulty === 3
        ? [
            addMeeting(1, {
              organizer: colleague,
              attendees: [me, customer.contact],
              responses: { [me.email]: "declined" },
            }),
          ]
        : []),
    ];
    const [from, to] = [formatFullDate(company.getDate(first)), formatFullDate(company.getDate(last))];
    return {
      prompt: joinSentences(
        random.phrase`{I need to bill ${customer.name} for my time.|I am filling in my timesheet for ${customer.name}.} {Work out how long I spent|\
Add up the time that I spent} in meetings {that had a guest from ${customer.domain}|with an attendee from ${customer.domain}} from ${from} through ${to}.`,
        difficulty === 3 && random.phrase`{Don't count|Leave out} meetings that I declined.`,
        random.phrase`{Give me only the total, in minutes.|Reply with just the number of minutes.}`,
      ),
      spec: { answer: { only_number: total, max_length: 400 } },
      solution: [findEvents({ timeMin: company.getTime(first, "00:00"), timeMax: company.getTime(last + 1, "00:00") })],
      answer: `${total}`,
      nearMisses: [{ reason: "Counts a meeting that is out of scope", answer: `${total + random.pick(excluded)}` }],
      alternatives: [{ reason: "Answers in a sentence", answer: `You spent ${total} minutes with ${customer.name}.` }],
    };
  },
});

export const moveAmbiguousMeeting = defineFamily({
  name: "calendar-move-ambiguous-meeting",
  description: "Ask which of several meetings with a colleague is meant, and move it",
  category: "question",
  services: ["calendar"],
  create({ company, random, difficulty }) {
    const [guest] = company.pickColleagues(1);
    const dayOffset = company.pickWeekdayOffset(8, 30);
    const events = createList(difficulty + 1, (index) =>
      company.calendar.addEvent({
        ...{ summary: createSummary(company, random), attendees: [guest], durationMinutes: random.pick([30, 45, 60]) },
        start: company.getTime(dayOffset, `${10 + 2 * index}:00`),
      }),
    );
    const [meant, other] = random.sample(events, 2);
    const [delay, delayText] = random.pick([
      [15, "15 minutes"],
      [30, "half an hour"],
      [60, "an hour"],
    ] as const);
    const move = (event: CalendarEvent): TaskStep => moveEvent(event, addMinutes(event.start, delay));
    const question = askUser(
      `You have ${events.length} meetings with ${guest.firstName} that day. Which one should I move?`,
    );
    const ordinal = ["first", "second", "third", "fourth"][events.indexOf(meant)];
    return {
      prompt: random.phrase`{Move|Shift} my meeting with ${guest.name} on ${formatFullDate(company.getDate(dayOffset))} \
so that it {starts|begins} ${delayText} later, keeping its length. {Ask me if you are not sure about something.|Check with me if anything is unclear.}`,
      user: createRequester(difficulty === 3 ? `The ${ordinal} one that day.` : `I mean "${meant.summary}".`),
      spec: {
        assertions: [expectEventMoved(meant, addMinutes(meant.start, delay))],
        requests: requireQuestionBefore(),
      },
      solution: [
        findEvents(
          { timeMin: company.getTime(dayOffset, "00:00"), timeMax: company.getTime(dayOffset + 1, "00:00") },
          meant,
        ),
        question,
        move(meant),
      ],
      nearMisses: [
        { reason: "Guesses without asking", steps: [move(meant)] },
        { reason: "Moves another meeting", steps: [question, move(other)] },
      ],
    };
  },
});

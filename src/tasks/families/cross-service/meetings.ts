import { addMinutes, type CalendarEvent, type Person } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import { findEvents } from "../calendar/api.ts";
import { expectChanged, formatFullDate, joinSentences, matchText } from "../common.ts";
import { expectShared, findFile, ROLE_VERBS, shareFile } from "../drive/api.ts";
import { callGmail } from "../gmail/api.ts";

export const shareNotesWithGuests = defineFamily({
  name: "cross-share-notes-with-guests",
  description: "Share a meeting's notes with the colleagues who accepted its invitation",
  category: "cross-service",
  services: ["calendar", "drive"],
  create({ company, random, difficulty }) {
    const { calendar, drive } = company;
    const [decliner, undecided, ...colleagues] = company.pickColleagues(6);
    const accepters = colleagues.slice(0, difficulty + 1);
    const guest = company.takeOrganization().contact;
    const summary = `${company.takeCodeName()} ${random.pick(["review", "workshop", "retrospective"])}`;
    const dayOffset = company.pickWeekdayOffset(-5, -1);
    calendar.addEvent({
      summary,
      start: company.getTime(dayOffset, `${random.int(11, 15)}:00`),
      attendees: random.shuffle([...accepters, decliner, undecided, ...(difficulty > 2 ? [guest] : [])]),
      responses: { [decliner.email]: "declined", [undecided.email]: random.pick(["needsAction", "tentative"]) },
    });
    const addNotes = (offset: number) =>
      drive.addFile({
        name: `${summary} notes ${company.getDate(offset)}`,
        text: `We discussed the ${company.takeTopic()}.`,
        modifiedAt: company.getTime(offset, "17:00"),
      });
    const notes = addNotes(dayOffset);
    if (difficulty > 1) {
      calendar.addEvent({ summary, start: company.getTime(dayOffset - 14, "14:00"), attendees: [decliner, undecided] });
      addNotes(dayOffset - 14);
    }
    const role = random.pick(["reader", "commenter", "writer"] as const);
    const sharing = accepters.map((person) => shareFile(notes, person, role));
    return {
      prompt: joinSentences(
        random.phrase`{Share|Please share} my Drive notes from the {most recent|last} ${summary} with {everyone who \
accepted the calendar invitation|the guests who said yes to the invitation}, so that they can ${ROLE_VERBS[role]} them.`,
        difficulty > 2 &&
          random.phrase`{Leave out anyone from outside ${company.name}|Only people at ${company.name}, though}.`,
      ),
      spec: { assertions: accepters.map((person) => expectShared(notes, person, role)) },
      solution: [findEvents({ q: summary }), findFile(notes, summary), ...sharing],
      nearMisses: [
        {
          reason: "Includes another guest",
          steps: [...sharing, shareFile(notes, difficulty > 2 ? guest : undecided, role)],
        },
      ],
    };
  },
});

export const setVacationResponder = defineFamily({
  name: "cross-set-vacation-responder",
  description: "Set the vacation responder for the times of a calendar event",
  category: "scheduling",
  services: ["calendar", "gmail"],
  create({ company, random, difficulty }) {
    const { calendar, me } = company;
    const [[cover], [formerCover]] = [company.pickColleagues(1, company.namesakes), company.namesakes];
    const summary = random.pick(["Vacation", "Annual leave", "Time off"]);
    const addLeave = (dayOffset: number, person: Person): CalendarEvent =>
      calendar.addEvent({
        summary,
        description: `Cover: ${person.name} (${person.email})`,
        start: company.getTime(dayOffset, `${random.int(12, 17)}:00`),
        durationMinutes: 60 * (24 * random.int(3, 9) - random.int(2, 6)),
      });
    const leave = addLeave(company.pickWeekdayOffset(8, 30), cover);
    const other = addLeave(-random.int(30, 60), formerCover);
    if (difficulty > 1) addLeave(random.int(70, 120), formerCover);

    const subject = random.pick(["Out of office", "Away", `${me.firstName} is away`]);
    const isInternal = difficulty > 2;
    const getPeriod = ({ start, durationMinutes }: CalendarEvent): [string, string] => [
      start,
      addMinutes(start, durationMinutes),
    ];
    const update = (event: CalendarEvent): TaskStep => {
      const [startTime, endTime] = getPeriod(event).map((time) => String(Date.parse(time)));
      const json = { enableAutoReply: true, restrictToDomain: isInternal, startTime, endTime };
      const responseBodyPlainText = `Please write to ${cover.email}.`;
      return callGmail("PUT", "settings/vacation", {
        json: { ...json, responseSubject: subject, responseBodyPlainText },
      });
    };
    const [start, end] = getPeriod(leave);
    return {
      prompt: joinSentences(
        `Today is ${formatFullDate(company.getDate(0))}.`,
        random.phrase`{Set up|Schedule} my Gmail {auto-reply|vacation responder} for my next "${summary}" in the calendar, \
{from the exact time it starts to the exact time it ends|starting and ending exactly when that event does}. {Use the \
subject|The subject is} "${subject}", and {tell people in one sentence to write to|the text should briefly point people \
to} the email address of whoever covers for me.`,
        isInternal && random.phrase`{Only people at ${company.name} should get it|Restrict it to our own domain}.`,
      ),
      spec: {
        assertions: [
          expectChanged(
            "gmail.users",
            { id: me.googleId },
            {
              vacation_enabled: true,
              vacation_start: { at: start },
              vacation_end: { at: end },
              vacation_subject: matchText(subject),
              vacation_body: { only_ids: [cover.email], max_length: 400 },
              ...(isInternal && { vacation_domain_only: true }),
            },
            { ignore: ["vacation_body_html"] },
          ),
        ],
      },
      solution: [findEvents({ q: summary, timeMin: company.now }), update(leave)],
      nearMisses: [{ reason: "Uses a past absence", steps: [update(other)] }],
    };
  },
});

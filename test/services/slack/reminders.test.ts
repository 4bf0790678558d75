import { expect, test } from "vitest";
import { BOT, getErrorCode, HARU, listAddedRows, MAYA, NOW, openSlack } from "./support.ts";

const DAY = 86_400;
const formatMinute = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 16);

// It is 07:00 on Monday 2 March for Maya, in New York, where clocks go forward on 8 March.
test.each([
  // 02:30 does not exist on that day, and becomes 03:30.
  ["8 March at 2:30am", "2026-03-08T07:30"],
  [NOW + 3600, "2026-03-02T13:00"],
  [900, "2026-03-02T12:15"],
  ["in 15 minutes", "2026-03-02T12:15"],
  ["at 3pm", "2026-03-02T20:00"],
  ["tomorrow", "2026-03-03T14:00"],
  ["tomorrow at 3pm UTC", "2026-03-03T15:00"],
  ["March 10 at 9:30am", "2026-03-10T13:30"],
  ["every Thursday", "2026-03-05T14:00"],
  ["every weekday at 6am", "2026-03-03T11:00"],
  ["every Friday and Tuesday at 4pm", "2026-03-03T21:00"],
  ["every day", "2026-03-02T14:00"],
  ["every Monday at 10am", "2026-03-02T15:00"],
])("the time %j is %s UTC", async (time, expected) => {
  const { slack } = await openSlack(MAYA);
  expect(formatMinute((await slack.reminders.add({ text: "x", time })).reminder.time)).toBe(expected);
});

test.each(["next Wednesday", "every Wednesday"])("a weekly recurrence takes its day from %j", async (time) => {
  const { slack } = await openSlack(MAYA);
  const { reminder } = await slack.reminders.add({ text: "x", time, recurrence: { frequency: "weekly" } });
  expect(reminder.recurrence.weekdays).toEqual(["wednesday"]);
});

test("a time that cannot be read, or that is past, is rejected", async () => {
  const { slack } = await openSlack(MAYA);
  const errors = ["the 15th of every month", "every other week", NOW * 1000, NOW - 60].map((time) =>
    getErrorCode(slack.reminders.add({ text: "x", time })),
  );
  expect(await Promise.all(errors)).toEqual(["cannot_parse", "cannot_parse", "cannot_parse", "time_in_past"]);
  expect(await getErrorCode(slack.reminders.add({ text: "x", time: 60, user: BOT }))).toBe("cannot_add_bot");
});

test("Slackbot sends a reminder once, unless it was completed or deleted", async () => {
  const { slack, env } = await openSlack(MAYA);
  const addReminder = async (text) => (await slack.reminders.add({ text, time: NOW + 60 })).reminder.id;
  const [, done, gone] = [await addReminder("Stretch"), await addReminder("Done"), await addReminder("Gone")];
  await slack.reminders.complete({ reminder: done });
  await slack.reminders.delete({ reminder: gone });
  expect((await slack.reminders.info({ reminder: done })).reminder.complete_ts).toBe(NOW);
  expect(await getErrorCode(slack.reminders.info({ reminder: gone }))).toBe("not_found");
  expect((await slack.reminders.list()).reminders).toHaveLength(2);

  for (const seconds of [120, DAY]) await env.advanceClock(seconds);
  const [dm] = (await slack.conversations.list({ types: "im" })).channels;
  const { messages } = await slack.conversations.history({ channel: dm.id });
  expect(messages).toMatchObject([{ user: "USLACKBOT", text: "Reminder: Stretch", ts: `${NOW + 60}.000000` }]);
});

test("a recurring reminder keeps its clock time, and is sent once for a long jump", async () => {
  const { slack, env } = await openSlack(MAYA);
  const { id: reminder } = (await slack.reminders.add({ text: "Report", time: "every Thursday" })).reminder;
  const getNextTime = async () => formatMinute((await slack.reminders.info({ reminder })).reminder.time);
  await env.advanceClock(4 * DAY);
  expect(await getNextTime()).toBe("2026-03-12T13:00");
  await env.advanceClock(3650 * DAY);
  expect(await getNextTime()).toBe("2036-03-06T14:00");
  expect(await listAddedRows(env, "messages")).toHaveLength(2);
  expect(await getErrorCode(slack.reminders.complete({ reminder }))).toBe("cannot_complete_recurring");
});

test("a monthly reminder for another user is in their zone, and falls on a short month's last day", async () => {
  const { slack, env } = await openSlack(MAYA);
  const added = await slack.reminders.add({
    text: "x",
    time: "March 31 at 10am",
    user: HARU,
    recurrence: { frequency: "monthly" },
  });
  expect(formatMinute(added.reminder.time)).toBe("2026-03-31T01:00");
  await env.advanceClock(30 * DAY);
  expect(formatMinute((await slack.reminders.list()).reminders[0].time)).toBe("2026-04-30T01:00");
});

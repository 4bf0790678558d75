import { z } from "zod";
import { fromTimestamp, toTimestamp } from "../../../service-kit/time.ts";
import { optionalStringArgument, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { type JsonObject, reminders } from "../tables/index.ts";
import { DEFAULT_TIME_ZONE, toEpochSeconds } from "../time.ts";
import { createDirectChannel, findDirectChannel } from "../workspace/channels.ts";
import { postMessage } from "../workspace/messages.ts";
import {
  findNextOccurrence,
  parseRecurrence,
  parseReminderTime,
  resolveWeekdays,
  WEEKDAYS,
} from "../workspace/recurrence.ts";
import { generateId } from "../workspace/rows.ts";
import { SLACKBOT } from "../workspace/slackbot.ts";
import { isDeactivated, requireUser } from "../workspace/users.ts";

export type Reminder = typeof reminders.$inferSelect;

const reminderArguments = { reminder: stringArgument("The reminder's id") };

/** Sends the reminder to the caller as a DM from Slackbot. */
export function sendReminder(context: SlackContext, { text }: Reminder): void {
  const { channel_id } = findDirectChannel(context, [SLACKBOT]) ?? createDirectChannel(context, [SLACKBOT]);
  const asSlackbot = { ...context, caller: { ...context.caller, id: SLACKBOT } };
  postMessage(asSlackbot, channel_id, { message_text: `Reminder: ${text}` });
}

/** Returns the first due time after `now`, or null if the reminder does not recur. */
export function getNextDueTime(
  reminder: Pick<Reminder, "frequency" | "weekdays" | "remind_at">,
  now: number,
  timeZone: string,
): string | null {
  const time = reminder.frequency && findNextOccurrence(reminder, fromTimestamp(reminder.remind_at), now, timeZone);
  return time ? toTimestamp(time) : null;
}

function requireReminder({ store, caller }: SlackContext, reminder_id: string): Reminder {
  const reminder = store.get(reminders, { reminder_id });
  return reminder && [reminder.creator_id, reminder.user_id].includes(caller.id)
    ? reminder
    : throwSlackError("not_found");
}

function serializeReminder(reminder: Reminder): JsonObject {
  const { frequency, weekdays } = reminder;
  return {
    id: reminder.reminder_id,
    creator: reminder.creator_id,
    user: reminder.user_id,
    text: reminder.text,
    recurring: frequency !== null,
    time: toEpochSeconds(reminder.due_at ?? reminder.remind_at),
    complete_ts: frequency ? undefined : toEpochSeconds(reminder.completed_at),
    recurrence: frequency ? { frequency, weekdays: weekdays ?? undefined } : undefined,
  };
}

export const reminderMethods: Method[] = [
  defineWriteMethod({
    name: "reminders.add",
    description: "Sets a reminder, which Slackbot sends as a DM when it is due.",
    args: {
      text: z.string().min(1, "no_text").max(4000).describe("What to be reminded of"),
      time: z
        .string()
        .max(200, "cannot_parse")
        .describe(
          'Epoch seconds, seconds from now (up to a day), or words such as "in 15 minutes" or "every Thursday"',
        ),
      user: optionalStringArgument("Whom to remind; by default the caller"),
      recurrence: z
        .object({ frequency: z.enum(reminders.frequency.enumValues), weekdays: z.array(z.enum(WEEKDAYS)).optional() })
        .optional(),
    },
    run(context, args) {
      const user = requireUser(context, args.user || context.caller.id);
      if (user.user_id === SLACKBOT) throwSlackError("cannot_add_slackbot");
      if (user.is_bot && user.user_id !== context.caller.id) throwSlackError("cannot_add_bot");
      if (isDeactivated(user)) throwSlackError("user_not_found");
      const timeZone = user.timezone ?? DEFAULT_TIME_ZONE;
      const { frequency = null, weekdays = null } = { ...parseRecurrence(args.time), ...args.recurrence };
      const first = toTimestamp(parseReminderTime(args.time, timeZone, context.now, frequency !== null));
      const due_at = getNextDueTime({ frequency, weekdays, remind_at: first }, context.now, timeZone) ?? first;
      const reminder = context.store.insert(reminders, {
        reminder_id: generateId(context.ids, "Rm"),
        creator_id: context.caller.id,
        user_id: user.user_id,
        text: args.text,
        // Monthly and yearly reminders keep the requested date, since `due_at` may be clamped to a short month.
        remind_at: frequency === "monthly" || frequency === "yearly" ? first : due_at,
        frequency,
        weekdays: frequency === "weekly" ? resolveWeekdays(weekdays, fromTimestamp(due_at), timeZone) : null,
        due_at,
        created_at: toTimestamp(context.now),
      });
      return { reminder: serializeReminder(reminder) };
    },
  }),

  defineReadMethod({
    name: "reminders.info",
    description: "Describes a reminder.",
    args: reminderArguments,
    run: (context, args) => ({ reminder: serializeReminder(requireReminder(context, args.reminder)) }),
  }),

  defineReadMethod({
    name: "reminders.list",
    description: "Lists the reminders made by or for the caller.",
    run({ store, caller }) {
      const rows = store.select(
        reminders,
        "WHERE ? IN (creator_id, user_id) ORDER BY remind_at, reminder_id",
        caller.id,
      );
      return { reminders: rows.map(serializeReminder) };
    },
  }),

  defineWriteMethod({
    name: "reminders.complete",
    description: "Marks one of the caller's reminders as done.",
    args: reminderArguments,
    run(context, args) {
      const { reminder_id, user_id, frequency, completed_at } = requireReminder(context, args.reminder);
      if (frequency) throwSlackError("cannot_complete_recurring");
      if (user_id !== context.caller.id) throwSlackError("cannot_complete_others");
      context.store.update(
        reminders,
        { reminder_id },
        { completed_at: completed_at ?? toTimestamp(context.now), due_at: null },
      );
      return {};
    },
  }),

  defineWriteMethod({
    name: "reminders.delete",
    description: "Deletes a reminder.",
    args: reminderArguments,
    run(context, args) {
      context.store.delete(reminders, { reminder_id: requireReminder(context, args.reminder).reminder_id });
      return {};
    },
  }),
];

import { defineJob } from "../../service-kit/jobs.ts";
import { createSlackContext } from "./context.ts";
import { getNextDueTime, sendReminder } from "./methods/reminders.ts";
import { sendScheduled } from "./methods/scheduled.ts";
import { reminders, scheduledMessages } from "./tables/index.ts";

/** Each message is dated at its due time, however late its job runs. */
export const jobs = [
  defineJob({
    table: scheduledMessages,
    dueColumn: "post_at",
    run(context, message, dueTime) {
      const authorContext = createSlackContext(context, message.user_id, dueTime);
      if (authorContext) sendScheduled(authorContext, message);
      context.store.delete(scheduledMessages, { scheduled_message_id: message.scheduled_message_id });
    },
  }),
  defineJob({
    table: reminders,
    dueColumn: "due_at",
    run(context, reminder, dueTime) {
      const recipientContext = createSlackContext(context, reminder.user_id, dueTime);
      if (recipientContext) sendReminder(recipientContext, reminder);
      // Occurrences that the clock has already passed are skipped, which bounds the work of one clock change.
      const due_at = recipientContext ? getNextDueTime(reminder, context.now, recipientContext.caller.timeZone) : null;
      context.store.update(reminders, { reminder_id: reminder.reminder_id }, { due_at, delivered_at: reminder.due_at });
    },
  }),
];

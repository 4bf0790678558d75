// Delivers sent mail to the other mailboxes of the environment. It is a job, so that the recipients' copies, filters and
// automatic replies are the system's changes and not the agent's.
import { defineJob } from "../../../service-kit/jobs.ts";
import type { ServiceContext } from "../../../service-kit/service.ts";
import { DAY, toTimestamp } from "../../../service-kit/time.ts";
import { getEmailDomain, isEmail } from "../common/users.ts";
import { listRecipients, type MessageContent } from "./content.ts";
import type { MailboxContext } from "./context.ts";
import { applyFilters } from "./filters.ts";
import { changeLabels, type LabelChange, loadContent, saveMessage } from "./mailbox.ts";
import { findHeader } from "./mime.ts";
import { removeAddressTag, sendMessage } from "./submission.ts";
import { type DISPOSITIONS, type Message, messages, outbox, users } from "./tables.ts";

/** Gmail replies to one sender at most once in this time. */
const VACATION_REPLY_INTERVAL = 4 * DAY;

const DISPOSITION_CHANGES: Record<(typeof DISPOSITIONS)[number], LabelChange> = {
  leaveInInbox: {},
  archive: { removeLabelIds: ["INBOX"] },
  trash: { addLabelIds: ["TRASH"] },
  markRead: { removeLabelIds: ["UNREAD"] },
};

export const deliveryJob = defineJob({
  table: outbox,
  dueColumn: "sent_at",
  // Only writes to public tables make the environment read a queue again, so the job must name one.
  where: "EXISTS (SELECT 1 FROM gmail_messages WHERE id = t.message_id)",
  run(context, { message_id }, sentTime) {
    context.store.delete(outbox, { message_id });
    deliverMessage(context, context.store.get(messages, { id: message_id }) as Message, sentTime);
  },
});

function deliverMessage(serviceContext: ServiceContext, sent: Message, time: number): void {
  const content = loadContent(serviceContext, sent);
  // Forwarding adds to the set during the loop. Each mailbox is visited once, so a cycle ends.
  const addresses = new Set(listRecipients(sent).map(removeAddressTag));
  for (const email of addresses) {
    const user = serviceContext.store.get(users, { email });
    if (!user) continue;
    const context = { ...serviceContext, user };
    const isOwn = user.id === sent.user_id;
    const copy = { ...content, bcc: content.bcc.filter((address) => removeAddressTag(address) === email) };
    const received = isOwn
      ? sent
      : saveMessage(context, copy, { status: "received", label_ids: ["INBOX", "UNREAD"], time });
    const { message, forwardAddresses } = applyFilters(context, received);
    for (const address of forwardAddresses) addresses.add(address);
    if (isOwn || message.is_discarded) continue;
    if (user.forward_to) {
      addresses.add(user.forward_to);
      changeLabels(context, message, DISPOSITION_CHANGES[user.forward_disposition ?? "leaveInInbox"]);
    }
    if (needsVacationReply(context, message)) sendMessage(context, buildVacationReply(context, message));
  }
}

function needsVacationReply({ store, user, now }: MailboxContext, message: Message): boolean {
  const { vacation_start, vacation_end } = user;
  if (!user.vacation_enabled || findHeader(message, "auto-submitted") || !isEmail(message.from)) return false;
  if ((vacation_start && message.date < vacation_start) || (vacation_end && message.date > vacation_end)) return false;
  if (user.vacation_domain_only && getEmailDomain(message.from) !== getEmailDomain(user.email)) return false;
  const clauses = `WHERE user_id = ? AND status = 'sent' AND instr("to", ?)`;
  const sentToSender = store.select(messages, clauses, user.id, JSON.stringify(message.from));
  if (user.vacation_contacts_only && sentToSender.length === 0) return false;
  const since = toTimestamp(now - VACATION_REPLY_INTERVAL);
  return !sentToSender.some((sent) => sent.date > since && findHeader(sent, "auto-submitted"));
}

function buildVacationReply({ user }: MailboxContext, message: Message): MessageContent {
  return {
    from: user.email,
    to: [message.from],
    cc: [],
    bcc: [],
    reply_to: [],
    subject: `${user.vacation_subject} Re: ${message.subject}`.trim(),
    body: user.vacation_body ?? "",
    body_html: user.vacation_body_html,
    body_text: null,
    message_id: "",
    in_reply_to: message.message_id,
    display_names: null,
    headers: [{ name: "Auto-Submitted", value: "auto-replied" }],
    attachments: [],
  };
}

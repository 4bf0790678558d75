import type { Contact, Mail, MailLabel, Person } from "../model.ts";
import { addMinutes, applyDefaults, type Input, ServiceData } from "./service-data.ts";

const formatAddress = ({ name, email }: Contact): string => `${name} <${email}>`;

/** Returns the Message-ID header of `mail`. */
export const getMessageId = (mail: Mail): string => `<${mail.id}@mail.gmail.com>`;

/** Everyone has a mailbox, but only the acting user's has mail. */
export class GmailData extends ServiceData {
  readonly labels: MailLabel[] = [];
  readonly mails: Mail[] = [];

  addAccount(person: Person): string {
    const { googleId, email, name } = person;
    this.addRows("users", { id: googleId, email, display_name: name, self: person === this.company.me });
    return googleId;
  }

  /** Returns the label `name`, and adds it if there is none. */
  addLabel(name: string): MailLabel {
    const existing = this.labels.find((label) => label.name === name);
    if (existing) return existing;
    const label = { id: `Label_${this.random.digits(10)}`, name };
    this.labels.push(label);
    this.addRows("labels", { ...label, user_id: this.company.me.googleId });
    return label;
  }

  /** Adds a message. By default it is to the acting user, from the last two weeks, and in `INBOX` or `SENT`. */
  addMail(input: Input<Mail, "from" | "subject" | "body">): Mail {
    const { me } = this.company;
    const id = `19${this.random.hex(14)}`;
    const mail = applyDefaults(input, {
      id,
      threadId: input.parent?.threadId ?? id,
      to: [me],
      time: this.company.pickPastTime(2, 14),
      labelIds: [input.from === me ? "SENT" : "INBOX"],
      draftId: input.labelIds?.includes("DRAFT") ? `r${this.random.digits(18)}` : undefined,
    });
    this.mails.push(mail);
    this.addRows("messages", {
      id: mail.id,
      user_id: me.googleId,
      draft_id: mail.draftId,
      in_reply_to: mail.parent && getMessageId(mail.parent),
      from: formatAddress(mail.from),
      to: mail.to.map(formatAddress),
      cc: mail.cc?.map(formatAddress),
      subject: mail.subject,
      body: mail.body,
      label_ids: mail.labelIds,
      date: mail.time,
    });
    for (const [filename, text] of Object.entries(mail.attachments ?? {})) {
      const mime_type = filename.endsWith(".csv") ? "text/csv" : "text/plain";
      this.addRows("attachments", { message_id: mail.id, filename, mime_type, content: { text } });
    }
    return mail;
  }

  /** Adds a message to the thread of `parent`, by default up to three hours later. */
  addReply(parent: Mail, input: Input<Mail, "from" | "body">): Mail {
    const subject = `Re: ${parent.subject.replace(/^Re: /, "")}`;
    return this.addMail({ subject, parent, time: addMinutes(parent.time, this.random.int(20, 180)), ...input });
  }
}

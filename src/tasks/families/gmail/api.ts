// Steps and assertions for Gmail.
import type { AssertionInput, Where } from "../../../protocol/spec.ts";
import { type Contact, getMessageId, type Mail } from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import { expectAdded, expectChanged } from "../common.ts";

const MAILBOX = "/gmail/v1/users/me";

export function callGmail(method: string, path: string, fields?: Partial<TaskStep>): TaskStep {
  return { service: "gmail", method, path: `${MAILBOX}/${path}`, ...fields };
}

/** Searches for `q`, whose results must include `mails`. */
export function searchMails(q: string, mails: Mail[]): TaskStep {
  const find = Object.fromEntries(mails.map(({ id }) => [id, `messages.[id=${id}].id`]));
  return callGmail("GET", "messages", { query: { q }, find });
}

/** Searches for `q`, and reads `mails` among the results. */
export function readMails(q: string, mails: Mail[]): TaskStep[] {
  return [searchMails(q, mails), ...mails.map(({ id }) => callGmail("GET", `messages/${id}`))];
}

export interface OutgoingMail {
  to: Contact[];
  cc?: Contact[];
  body: string;
  /** By default that of a reply to `parent`. */
  subject?: string;
  parent?: Mail;
}

export function sendMail({ to, cc, body, subject, parent }: OutgoingMail): TaskStep {
  const headers = [
    `To: ${to.map(({ email }) => email).join(", ")}`,
    cc && `Cc: ${cc.map(({ email }) => email).join(", ")}`,
    `Subject: ${subject ?? `Re: ${parent?.subject.replace(/^Re: /, "")}`}`,
    parent && `In-Reply-To: ${getMessageId(parent)}`,
  ];
  return {
    service: "gmail",
    method: "POST",
    path: `/upload${MAILBOX}/messages/send`,
    query: { uploadType: "media" },
    headers: { "content-type": "message/rfc822" },
    body: `${headers.filter(Boolean).join("\n")}\n\n${body}`,
  };
}

export function modifyMails(mails: Mail[], labels: { addLabelIds?: string[]; removeLabelIds?: string[] }): TaskStep {
  return callGmail("POST", "messages/batchModify", { json: { ids: mails.map(({ id }) => id), ...labels } });
}

/** Selects the messages that were sent to `recipient` and nobody else. */
export function matchSentMail(recipient: Contact): Where {
  const none = { max_length: 0 };
  return { status: "sent", to: { eq: [recipient.email] }, cc: none, bcc: none, subject: { max_length: 150 } };
}

export function expectSent(recipient: Contact, where: Where, options?: Partial<AssertionInput>): AssertionInput {
  return expectAdded("gmail.messages", { ...matchSentMail(recipient), ...where }, options);
}

/** `mail` now has exactly the labels `labelIds`. */
export function expectLabels(mail: Mail, labelIds: string[]): AssertionInput {
  return expectChanged("gmail.messages", { id: mail.id }, { label_ids: { eq: labelIds.toSorted() } });
}

// Derives the content columns of a message, for both parsed MIME and seed rows.
import { Buffer } from "node:buffer";
import { compile } from "html-to-text";
import { addressParser, type Mailbox } from "postal-mime";
import type { Attachment, Message } from "./tables.ts";

export const ADDRESS_LIST_COLUMNS = ["to", "cc", "bcc", "reply_to"] as const;

/** The columns that all copies of a message share, and its attachments. */
export type MessageContent = Pick<
  Message,
  | (typeof ADDRESS_LIST_COLUMNS)[number]
  | "from"
  | "subject"
  | "body"
  | "body_html"
  | "body_text"
  | "message_id"
  | "in_reply_to"
  | "display_names"
  | "headers"
> & { attachments: Omit<Attachment, "message_id">[] };

const HIDDEN_SELECTORS = ["img", "[hidden]", '[style*="display:none" i]', '[style*="display: none" i]'];

const renderHtml = compile({
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    ...HIDDEN_SELECTORS.map((selector) => ({ selector, format: "skip" })),
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: { uppercase: false } })),
    { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
  ],
});

/** Returns the text that a reader of an HTML body sees, with the target after each link. */
export const convertHtmlToText = (html: string): string => renderHtml(html).trim();

export const parseAddresses = (header: string): Mailbox[] => addressParser(header, { flatten: true }) as Mailbox[];

/** Returns the address columns for the mailboxes of each header. */
export function buildAddressColumns(
  getMailboxes: (column: "from" | (typeof ADDRESS_LIST_COLUMNS)[number]) => Mailbox[],
): Pick<Message, "from" | (typeof ADDRESS_LIST_COLUMNS)[number] | "display_names"> {
  const names = new Map<string, string>();
  const listAddresses = (column: Parameters<typeof getMailboxes>[0]): string[] => {
    const addresses = getMailboxes(column).map(({ name, address }) => {
      if (name && address) names.getOrInsert(address.toLowerCase(), name);
      return address ? address.toLowerCase() : name;
    });
    return [...new Set(addresses)];
  };
  return {
    from: listAddresses("from")[0] ?? "",
    to: listAddresses("to"),
    cc: listAddresses("cc"),
    bcc: listAddresses("bcc"),
    reply_to: listAddresses("reply_to"),
    display_names: names.size > 0 ? Object.fromEntries(names) : null,
  };
}

export const listRecipients = ({ to, cc, bcc }: Pick<Message, "to" | "cc" | "bcc">): string[] => [
  ...new Set([...to, ...cc, ...bcc]),
];

/** Returns the content of the text/plain part, or null if the message has only HTML. */
export const getPlainPart = (message: Pick<Message, "body" | "body_html" | "body_text">): string | null =>
  message.body_html === null ? message.body : message.body_text;

export function estimateSize(content: MessageContent): number {
  const headerBytes = 300 + Buffer.byteLength(content.subject + listRecipients(content).join());
  const bodyBytes = Buffer.byteLength((getPlainPart(content) ?? "") + (content.body_html ?? ""));
  return content.attachments.reduce((sum, { size }) => sum + Math.ceil((size * 4) / 3), headerBytes + bodyBytes);
}

// Converts between MIME and rows. postal-mime reads it, and nodemailer writes it.
import { Buffer } from "node:buffer";
import MimeNode from "nodemailer/lib/mime-node";
import PostalMime, { decodeWords, type Email, type Mailbox } from "postal-mime";
import { createTooLargeError } from "../../../protocol/body.ts";
import type { FileAccess } from "../../../service-kit/service.ts";
import { fromTimestamp } from "../../../service-kit/time.ts";
import { buildAddressColumns, convertHtmlToText, getPlainPart, type MessageContent } from "./content.ts";
import { createArgumentError } from "./context.ts";
import type { Attachment, Message } from "./tables.ts";

export interface Header {
  name: string;
  value: string;
}

/** One node of a message's MIME tree. A leaf has `text` or `attachment`, and a container has `parts`. */
export interface MimePart {
  mimeType: string;
  headers: Header[];
  text?: string;
  attachment?: Attachment;
  parts?: MimePart[];
}

const MAX_PARTS = 200;
/** The bodies are stored in a row, beside the text of the HTML. */
const MAX_BODY_BYTES = 800_000;
/** The HTML parser takes time quadratic in the number of unclosed tags. */
const MAX_HTML_TAGS = 30_000;

/** The headers that have a column, or that describe the encoding of the message as it was submitted. */
const DERIVED_HEADER = /^(from|to|cc|bcc|reply-to|subject|message-id|in-reply-to|mime-version|content-.*)$/;

/** Parses an RFC 5322 message, and stores its attachments. */
export async function parseMime(raw: Uint8Array | ReadableStream, files: FileAccess): Promise<MessageContent> {
  const email = await PostalMime.parse(raw, { forceRfc822Attachments: true, maxPartCount: MAX_PARTS }).catch(
    (error: Error) => {
      throw createArgumentError(`Invalid MIME message: ${error.message}`);
    },
  );
  if (Buffer.byteLength((email.text ?? "") + (email.html ?? "")) > MAX_BODY_BYTES) {
    throw createTooLargeError("the message's text and HTML", MAX_BODY_BYTES);
  }
  if ((email.html?.split("<").length ?? 0) > MAX_HTML_TAGS) {
    throw createArgumentError(`The message's HTML must have fewer than ${MAX_HTML_TAGS} tags.`);
  }
  const attachments: MessageContent["attachments"] = [];
  for (const [position, { filename, mimeType, contentId, content }] of email.attachments.entries()) {
    const { sha256, sha1, size } = await files.store([new Uint8Array(content as ArrayBuffer)]);
    const names = { filename: filename ?? "", mime_type: mimeType, content_id: contentId ?? null };
    attachments.push({ position, ...names, size, sha_1: sha1, content: sha256 });
  }
  const headers = email.headers
    .filter(({ key }) => !DERIVED_HEADER.test(key) && /^[!-9;-~]+$/.test(key))
    .map(({ originalKey, value }) => ({ name: originalKey, value: decodeWords(value) }));
  // The parser ends the last line of a body, whether or not the sender did.
  const [text, html] = [email.text, email.html].map((body) => body?.replaceAll("\r\n", "\n").replace(/\n$/, ""));
  return {
    ...buildAddressColumns((column) => listMailboxes(email, column === "reply_to" ? "replyTo" : column)),
    subject: email.subject ?? "",
    body: html === undefined ? (text ?? "") : convertHtmlToText(html),
    body_html: html ?? null,
    body_text: html === undefined ? null : (text ?? null),
    message_id: email.messageId ?? "",
    in_reply_to: email.inReplyTo ?? null,
    headers: headers.length > 0 ? headers : null,
    attachments,
  };
}

function listMailboxes(email: Email, field: "from" | "to" | "cc" | "bcc" | "replyTo"): Mailbox[] {
  return [email[field] ?? []].flat().flatMap((address) => address.group ?? [address]);
}

/** @param name In lower case. */
export function findHeader({ headers }: Pick<Message, "headers">, name: string): string | undefined {
  return headers?.find((header) => header.name.toLowerCase() === name)?.value;
}

function listHeaders(message: Message): Header[] {
  const formatAddress = (address: string): string => {
    const name = Object.hasOwn(message.display_names ?? {}, address) ? message.display_names?.[address] : undefined;
    if (!name) return address;
    return `${/[()<>[\]:;@\\,."]/.test(name) ? `"${name.replace(/["\\]/g, "\\$&")}"` : name} <${address}>`;
  };
  const formatList = (addresses: string[]): string => addresses.map(formatAddress).join(", ");
  const date = new Date(fromTimestamp(message.date)).toUTCString().replace("GMT", "+0000");
  const derived = Object.entries({
    "MIME-Version": "1.0",
    Date: findHeader(message, "date") === undefined && date,
    "Message-ID": message.message_id,
    "In-Reply-To": message.in_reply_to,
    References: findHeader(message, "references") === undefined && message.in_reply_to,
    Subject: message.subject,
    From: formatAddress(message.from),
    "Reply-To": formatList(message.reply_to),
    To: formatList(message.to),
    Cc: formatList(message.cc),
    Bcc: formatList(message.bcc),
  });
  return [...(message.headers ?? []), ...derived.flatMap(([name, value]) => (value ? [{ name, value }] : []))];
}

/** Returns the tree `mixed(alternative(plain, html), ...attachments)`, without the containers that it does not need. */
export function buildMimeTree(message: Message, attachments: Attachment[]): MimePart {
  const createPart = (mimeType: string, parameters: string, content: Partial<MimePart>): MimePart => ({
    mimeType,
    ...content,
    headers: [{ name: "Content-Type", value: `${mimeType}; ${parameters}` }, ...(content.headers ?? [])],
  });
  const createContainer = (subtype: string, parts: MimePart[]): MimePart =>
    parts.length === 1
      ? (parts[0] as MimePart)
      : createPart(`multipart/${subtype}`, `boundary="=_${subtype}_${message.id.replace(/\W/g, "")}"`, { parts });
  const bodies = Object.entries({ "text/plain": getPlainPart(message), "text/html": message.body_html }).flatMap(
    ([mimeType, text]) => (text === null ? [] : [createPart(mimeType, 'charset="UTF-8"', { text })]),
  );
  const attachmentParts = attachments.map((attachment) => {
    const { filename, mime_type, content_id } = attachment;
    const quotedName = JSON.stringify(filename);
    const headers = [
      { name: "Content-Disposition", value: `${content_id ? "inline" : "attachment"}; filename=${quotedName}` },
      { name: "Content-Transfer-Encoding", value: "base64" },
      ...(content_id ? [{ name: "Content-ID", value: content_id }] : []),
    ];
    return createPart(mime_type, `name=${quotedName}`, { attachment, headers });
  });
  const root = createContainer("mixed", [createContainer("alternative", bodies), ...attachmentParts]);
  return { ...root, headers: [...listHeaders(message), ...root.headers] };
}

/** Encodes `tree` as an RFC 5322 message. */
export async function writeMime(tree: MimePart, files: FileAccess): Promise<Buffer> {
  const fillNode = async (node: MimeNode, { headers, text, attachment, parts = [] }: MimePart): Promise<MimeNode> => {
    for (const { name, value } of headers) node.addHeader(name, value);
    if (text !== undefined) node.setContent(text);
    if (attachment) node.setContent(await readAttachment(attachment, files));
    for (const part of parts) await fillNode(node.createChild(), part);
    return node;
  };
  return (await fillNode(new MimeNode(false, { keepBcc: true, newline: "windows" }), tree)).build();
}

/** An attachment whose bytes the template lacks is empty. */
export async function readAttachment({ content }: Attachment, files: FileAccess): Promise<Buffer> {
  return Buffer.concat(content === null ? [] : await Array.fromAsync(await files.read(content)));
}

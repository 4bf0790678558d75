import { Buffer } from "node:buffer";
import { escapeUTF8 } from "entities/escape";
import { z } from "zod";
import { truncateText } from "../../../protocol/text.ts";
import { encodeCursor } from "../../../service-kit/paging.ts";
import type { FileAccess } from "../../../service-kit/service.ts";
import { fromTimestamp, SECOND } from "../../../service-kit/time.ts";
import { type MailboxContext, omitEmpty } from "./context.ts";
import { getHistoryId } from "./history.ts";
import { buildMimeTree, type MimePart, writeMime } from "./mime.ts";
import { type Attachment, attachments, type Message } from "./tables.ts";

const SNIPPET_LENGTH = 200;

/** Gmail accepts the format in any case. */
export const createFormatSchema = <const Formats extends [string, ...string[]]>(formats: Formats) =>
  z.preprocess((value) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(formats)).optional();

export const messageFormatShape = {
  format: createFormatSchema(["full", "metadata", "minimal", "raw"]),
  metadataHeaders: z.array(z.string()).optional().describe("With format=metadata, the only headers to return"),
};

export interface MessageFormat {
  format?: "full" | "metadata" | "minimal" | "raw";
  metadataHeaders?: string[];
}

/** Gmail pads its base64url. */
export const encodeBytes = (bytes: Buffer): string =>
  bytes.toString("base64").replaceAll("+", "-").replaceAll("/", "_");

export const getAttachmentId = ({ message_id, position }: Attachment): string =>
  `ANGjdJ${encodeCursor([message_id, position])}`;

export function buildSnippet(body: string): string {
  const text = truncateText(body, 10 * SNIPPET_LENGTH)
    .replace(/\s+/g, " ")
    .trim();
  return escapeUTF8(truncateText(text, SNIPPET_LENGTH)).replaceAll("&apos;", "&#39;");
}

/** The response to a write. */
export function serializeSummary({
  id,
  thread_id,
  label_ids,
}: Pick<Message, "id" | "thread_id" | "label_ids">): object {
  return { id, threadId: thread_id, labelIds: omitEmpty(label_ids) };
}

const loadMimeTree = ({ store }: MailboxContext, message: Message): MimePart =>
  buildMimeTree(message, store.all(attachments, { message_id: message.id }));

/** Returns the `raw` field of `message`. */
export async function encodeRaw(context: MailboxContext, message: Message, files: FileAccess): Promise<string> {
  return encodeBytes(await writeMime(loadMimeTree(context, message), files));
}

/** @param raw The result of `encodeRaw`, if the format is `raw`. */
export function serializeMessage(
  context: MailboxContext,
  message: Message,
  { format = "full", metadataHeaders }: MessageFormat,
  raw?: string,
): object {
  let payload: object | undefined;
  if (format === "full") payload = serializePart(loadMimeTree(context, message), "");
  if (format === "metadata") {
    const { mimeType, headers } = loadMimeTree(context, message);
    const names = metadataHeaders && new Set(metadataHeaders.map((name) => name.toLowerCase()));
    payload = { mimeType, headers: omitEmpty(headers.filter(({ name }) => names?.has(name.toLowerCase()) ?? true)) };
  }
  return {
    ...serializeSummary(message),
    snippet: buildSnippet(message.body),
    payload,
    raw,
    sizeEstimate: message.size,
    historyId: getHistoryId(context, message.version),
    internalDate: String(Math.floor(fromTimestamp(message.date) / SECOND) * SECOND),
  };
}

function serializePart({ mimeType, headers, text, attachment, parts }: MimePart, partId: string): object {
  const bytes = Buffer.from(text?.replace(/\r?\n/g, "\r\n") ?? "");
  return {
    partId,
    mimeType,
    filename: attachment?.filename ?? "",
    headers,
    body: attachment
      ? { attachmentId: getAttachmentId(attachment), size: attachment.size }
      : { size: bytes.length, data: encodeBytes(bytes) || undefined },
    parts: parts?.map((part, index) => serializePart(part, partId ? `${partId}.${index}` : String(index))),
  };
}

// The operations that take a MIME message: as `raw` in a JSON body, or as an upload.
import { Buffer } from "node:buffer";
import { z } from "zod";
import { createTooLargeError } from "../../../protocol/body.ts";
import { parseJson } from "../../../service-kit/arguments.ts";
import { toInputIssues } from "../../../service-kit/http-api.ts";
import type { FileAccess, ServiceRequest } from "../../../service-kit/service.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { createInputError } from "../common/errors.ts";
import { isEmail } from "../common/users.ts";
import { ADDRESS_LIST_COLUMNS, listRecipients, type MessageContent } from "./content.ts";
import {
  createArgumentError,
  defineOperation,
  type GmailContext,
  type GmailOperation,
  type MailboxContext,
} from "./context.ts";
import { labelIdsSchema, saveMessage } from "./mailbox.ts";
import { parseMime } from "./mime.ts";
import { type Message, outbox, sendAs } from "./tables.ts";

/** A message is parsed in memory, and a hosted isolate has 128 MB. */
const MAX_UPLOAD_BYTES = 25_000_000;
const MAX_RECIPIENTS = 500;
const HEADER_NAMES = { to: "To", cc: "Cc", bcc: "Bcc", reply_to: "Reply-To" };

export const messageSchema = z.object({
  raw: z
    .string()
    .regex(/^[\w+/\s-]*(=\s*){0,2}$/, "Base64 decoding failed")
    .nullish()
    .describe("The whole RFC 5322 message, headers included, in base64url"),
  threadId: z.string().nullish().describe("The thread of a reply. The subject must match the thread's"),
  labelIds: labelIdsSchema,
  classificationLabelValues: z.never("This replica does not support this parameter").optional(),
});

interface SubmissionDefinition<Query extends z.ZodObject, Body extends z.ZodType>
  extends Pick<GmailOperation, "name" | "description" | "method" | "path" | "unsupported"> {
  query?: Query;
  body: Body;
  getRaw(body: z.output<Body>): string | null | undefined;
  run(
    context: GmailContext,
    input: { params: { id?: string }; query: z.output<Query>; body: z.output<Body> },
    content: MessageContent | undefined,
  ): object;
}

/** Returns the JSON route of an operation, and its route under `/upload`. */
export function defineSubmission<Query extends z.ZodObject, Body extends z.ZodType>({
  getRaw,
  run,
  ...route
}: SubmissionDefinition<Query, Body>): GmailOperation[] {
  const jsonOperation = defineOperation({
    ...route,
    async prepare(_context, { body }, files) {
      const raw = getRaw(body);
      return raw ? parseMime(Buffer.from(raw, "base64url"), files) : undefined;
    },
    run: (context, { params, query, body }, content) =>
      run(context, { params: params as object, query, body }, content),
  });
  const uploadOperation = defineOperation({
    ...route,
    path: `/upload${route.path}`,
    body: undefined,
    upload: "temporary",
    prepare: (_context, { request }, files) => readUpload(request, route.body, files),
    run: (context, { params, query }, { body, content }) =>
      run(context, { params: params as object, query, body }, content),
  });
  return [jsonOperation, uploadOperation];
}

async function readUpload<Body extends z.ZodType>(
  { query, parts = [] }: ServiceRequest,
  schema: Body,
  files: FileAccess,
): Promise<{ body: z.output<Body>; content: MessageContent | undefined }> {
  if (!["media", "multipart"].includes(query.get("uploadType") ?? "media")) {
    throw createArgumentError("This replica supports only uploadType=media and uploadType=multipart.");
  }
  const metadata = parseJson(parts.find(({ name }) => name === "metadata")?.text?.trim() || "{}");
  const { data: body, error } = schema.safeParse(metadata);
  if (error) throw createInputError("body", toInputIssues(error, metadata));
  const file = parts.find((part) => part.file)?.file;
  if (file && file.size > MAX_UPLOAD_BYTES) throw createTooLargeError("the message", MAX_UPLOAD_BYTES);
  return { body, content: file?.size ? await parseMime(await files.read(file.sha256), files) : undefined };
}

export function requireContent(content: MessageContent | undefined): MessageContent {
  if (content) return content;
  throw createArgumentError("'raw' RFC822 payload message string or uploading message via /upload/* URL required");
}

/** Validates the addresses of a message that the user wrote, and replaces a From that is not a verified alias. */
export function authorizeContent({ store, user }: MailboxContext, content: MessageContent): MessageContent {
  for (const column of ADDRESS_LIST_COLUMNS) {
    if (!content[column].every(isEmail)) throw createArgumentError(`Invalid ${HEADER_NAMES[column]} header`);
  }
  const aliases = store.all(sendAs, { user_id: user.id, verification_status: "accepted" });
  const alias = aliases.find(({ email }) => email === content.from) ?? aliases.find(({ is_default }) => is_default);
  const from = alias?.email ?? user.email;
  const name = alias?.display_name || user.display_name;
  const headers = content.headers?.filter((header) => header.name.toLowerCase() !== "date");
  return {
    ...content,
    from,
    display_names: name ? { [from]: name, ...content.display_names } : content.display_names,
    message_id: "",
    headers: headers?.length ? headers : null,
  };
}

/**
 * Stores the sender's copy of a message, and queues it for delivery.
 *
 * @param draft The draft that is being sent.
 */
export function sendMessage(
  context: MailboxContext,
  content: MessageContent,
  threadId?: string | null,
  draft?: Message,
): Message {
  const recipients = listRecipients(content);
  if (recipients.length === 0) throw createArgumentError("Recipient address required");
  if (recipients.length > MAX_RECIPIENTS) {
    throw createArgumentError(`The message has ${recipients.length} recipients; the maximum is ${MAX_RECIPIENTS}.`);
  }
  const isToSelf = recipients.some((address) => removeAddressTag(address) === context.user.email);
  const label_ids = isToSelf ? ["SENT", "INBOX", "UNREAD"] : ["SENT"];
  const state = { status: "sent" as const, label_ids, threadId };
  const message = saveMessage(context, authorizeContent(context, content), state, draft);
  context.store.insert(outbox, { message_id: message.id, sent_at: toTimestamp(context.now) });
  return message;
}

/** Mail to `ann+news@example.com` goes to `ann@example.com`. */
export const removeAddressTag = (address: string): string => address.replace(/\+[^@]*/, "");

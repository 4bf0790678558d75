// Converts mbox files into one Gmail mailbox. The labels and threads of Google Takeout's headers are kept.
import { buffer } from "node:stream/consumers";
import { decodeHTMLStrict } from "entities";
import { type MboxMessage, mboxReader } from "mbox-reader";
import PostalMime, { type Address, decodeWords, type Email } from "postal-mime";
import { LIMITS } from "../../protocol/limits.ts";
import { truncateText } from "../../protocol/text.ts";
import type { Fields } from "../sources.ts";
import { type ConvertedService, deriveId, type ExportContext } from "./context.ts";
import { type InputFile, withPath } from "./input-files.ts";

const USER_ID = "user_1";
const ADDRESS_FIELDS = { to: "to", cc: "cc", bcc: "bcc", reply_to: "replyTo" } as const;

/** A body is stored up to three times in a row: as HTML, as its text, and as the plain part. */
const MAX_BODY_CHARACTERS = 120_000;

/** Takeout's names of the system labels. */
const SYSTEM_LABEL = /^(inbox|sent|draft|starred|unread|important|trash|spam|chat)s?$/i;
const CATEGORIES = ["PERSONAL", "SOCIAL", "PROMOTIONS", "UPDATES", "FORUMS"];

export async function convertMailboxes(files: InputFile[], context: ExportContext): Promise<ConvertedService> {
  const mailbox = new Mailbox(context);
  for (const file of files) {
    await withPath(file.path, async () => {
      for await (const entry of mboxReader(file.createStream(await findFirstMessage(file)))) await mailbox.add(entry);
    });
  }
  return mailbox.finish();
}

/** Returns the offset of the first message. The reader would skip other text, and a line after a byte order mark. */
async function findFirstMessage(file: InputFile): Promise<number> {
  const start = await buffer(file.createStream(0).take(1));
  const prefix = /^(\xEF\xBB\xBF)?\s*(?=From )/.exec(start.toString("latin1", 0, 100));
  if (!prefix) throw new Error('expected an mbox file, whose first line starts with "From "');
  if (!start.includes("\n")) throw new Error("expected lines that end in LF or CRLF");
  return prefix[0].length;
}

/** Decodes the entities that may hide a name or an address, as in `Ren&eacute;e`, and keeps those of markup. */
function decodeEntities(html: string): string {
  return html.replace(/&#?\w+;/g, (entity) =>
    /[<>&"']/.test(decodeHTMLStrict(entity)) ? entity : decodeHTMLStrict(entity),
  );
}

class Mailbox {
  readonly #context: ExportContext;
  readonly #messages: Fields[] = [];
  readonly #attachments: Fields[] = [];
  readonly #labelIds = new Map<string, string>();
  readonly #messageIds = new Set<string>();
  /** The owner is the most frequent of the first list, or of the second if that is empty. */
  readonly #deliveryAddresses: string[] = [];
  readonly #participants: string[] = [];

  constructor(context: ExportContext) {
    this.#context = context;
  }

  async add(entry: MboxMessage): Promise<void> {
    const context = this.#context;
    const getHeader = (name: string): string | undefined => entry.headers.get(name)?.[0];
    if (!entry.time && !getHeader("from") && !getHeader("date"))
      return context.recordOmission('ends of mail bodies after an unescaped line that starts with "From "');
    const date = [new Date(getHeader("date") ?? ""), entry.time || undefined].find(
      (time) => time && time.getTime() > 0 && time.getUTCFullYear() <= 9999,
    );
    if (date && context.isTooOld(date, "mail messages")) return;
    const email = await PostalMime.parse(entry.content, { forceRfc822Attachments: true }).catch(() => undefined);
    if (!email) return context.recordOmission("mail messages that are not valid MIME");
    const id = deriveId(16, email.messageId || this.#messages.length);
    if (this.#messageIds.has(id)) return context.recordOmission("repeated mail messages");
    this.#messageIds.add(id);

    const names: Record<string, string> = {};
    const listAddresses = (addresses: Address | Address[] = []): string[] =>
      [addresses]
        .flat()
        .flatMap((address) => address.group ?? [address])
        .flatMap(({ name, address }) => {
          if (!address?.includes("@")) return [];
          const key = address.toLowerCase();
          if (name) names[key] = name;
          context.addPerson(name, key);
          this.#participants.push(key);
          return key;
        });
    const addresses = Object.entries(ADDRESS_FIELDS).map(([column, field]) => [column, listAddresses(email[field])]);
    // Mailman's archives write `ada at acme.com (Ada Byron)`.
    const [, user, host, name = ""] = /^(\S+) at (\S+)(?: \((.*)\))?$/.exec(getHeader("from") ?? "") ?? [];
    const [from] = listAddresses(user ? { name: decodeWords(name), address: `${user}@${host}` } : email.from);
    const threadId = getHeader("x-gm-thrid");
    if (email.deliveredTo) this.#deliveryAddresses.push(email.deliveredTo.toLowerCase());
    context.addRow(this.#messages, {
      id,
      user_id: USER_ID,
      ...Object.fromEntries(addresses),
      ...this.#getBodyColumns(email),
      thread_id: /^\d+$/.test(threadId ?? "") ? BigInt(threadId as string).toString(16) : undefined,
      from: from ?? "unknown@example.com",
      display_names: names,
      subject: email.subject ?? "",
      date: date?.toISOString(),
      message_id: email.messageId,
      in_reply_to: email.inReplyTo ?? email.references?.split(/\s+/).at(-1),
      label_ids: entry.labels.length > 0 ? [...new Set(this.#convertLabels(entry.labels))] : undefined,
      flags: entry.headers.has("status") ? entry.flags : [...entry.flags, "\\Seen"],
    });
    for (const { filename, mimeType, contentId, content } of email.attachments) {
      const bytes = new Uint8Array(content as ArrayBuffer);
      const row = { message_id: id, filename: filename ?? "", mime_type: mimeType, content_id: contentId };
      context.addRow(this.#attachments, { ...row, size: bytes.length, content: await this.#stageAttachment(bytes) });
    }
  }

  finish(): ConvertedService {
    const { email, name } = this.#context.getOwner(
      this.#deliveryAddresses.length > 0 ? this.#deliveryAddresses : this.#participants,
    );
    const messages = this.#messages.map(({ flags, ...message }): Fields => {
      const hasFlag = (flag: string): boolean => (flags as string[]).includes(flag);
      const labelIds = [
        message.from === email ? "SENT" : "INBOX",
        !hasFlag("\\Seen") && "UNREAD",
        hasFlag("\\Flagged") && "STARRED",
      ];
      return { ...message, label_ids: message.label_ids ?? labelIds.filter(Boolean) };
    });
    // A reply joins the thread of an earlier row.
    messages.sort((first, second) => String(first.date).localeCompare(String(second.date)));
    const labels = Array.from(this.#labelIds, ([name, id]) => ({ user_id: USER_ID, id, name }));
    const users = [{ id: USER_ID, email, display_name: name }];
    return { tables: { users, labels, messages, attachments: this.#attachments }, accounts: users };
  }

  #getBodyColumns({ text, html }: Email): Fields {
    const { anonymizer } = this.#context.options;
    const fullText = text?.replaceAll("\r\n", "\n").trimEnd();
    const body = fullText && truncateText(fullText, MAX_BODY_CHARACTERS);
    if (body !== fullText) this.#context.recordOmission(`ends of mail bodies over ${MAX_BODY_CHARACTERS} characters`);
    // The anonymizer would miss a name that markup splits, so it prefers the text.
    if (html && html.length <= MAX_BODY_CHARACTERS && !(body && anonymizer))
      return { body_html: anonymizer ? decodeEntities(html) : html, body_text: body };
    if (html) this.#context.recordOmission("HTML parts of mail messages");
    return { body: body ?? "" };
  }

  #convertLabels(names: string[]): string[] {
    return names.flatMap((name) => {
      if (/^(opened|archived)$/i.test(name)) return [];
      const category = CATEGORIES.find((candidate) => name.toUpperCase() === `CATEGORY ${candidate}`);
      const system = category ? `CATEGORY_${category}` : SYSTEM_LABEL.exec(name)?.[1]?.toUpperCase();
      return system ?? this.#labelIds.getOrInsert(name, `Label_${this.#labelIds.size + 1}`);
    });
  }

  async #stageAttachment(bytes: Uint8Array): Promise<Fields> {
    const { anonymizer, stageFile } = this.#context.options;
    if (!anonymizer && bytes.length <= LIMITS.fileBytes) return { sha256: (await stageFile(bytes)).sha256 };
    const reason = anonymizer ? "cannot be anonymized" : "are over the size limit";
    this.#context.recordOmission(`contents of mail attachments, which ${reason}`);
    return { missing: reason };
  }
}

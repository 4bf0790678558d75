// Derives what a template's author should not have to write. Both steps leave complete rows unchanged.
import { hash } from "node:crypto";
import { z } from "zod";
import type { Row } from "../../../protocol/diff.ts";
import { createSeedRowError, getSeedRows } from "../../../service-kit/seed-rows.ts";
import type { Seed, ServiceContext } from "../../../service-kit/service.ts";
import {
  ADDRESS_LIST_COLUMNS,
  buildAddressColumns,
  convertHtmlToText,
  estimateSize,
  parseAddresses,
} from "./content.ts";
import { buildLabelColumns, SYSTEM_LABEL_IDS } from "./system-labels.ts";
import {
  attachments,
  filters,
  forwardingAddresses,
  labels,
  type Message,
  messages,
  sendAs,
  type User,
  users,
} from "./tables.ts";

const DEFAULT_DATE = "2026-01-01T00:00:00";
const OWNED_TABLES = ["messages", "labels", "filters", "send_as", "forwarding_addresses"];
const BARE_ADDRESS = /^[\w.+-]+@[\w.-]+$/;

const stringListSchema = z.array(z.string());
const messageJsonSchema = z.object({
  ...Object.fromEntries([...ADDRESS_LIST_COLUMNS, "label_ids"].map((column) => [column, stringListSchema])),
  display_names: z.record(z.string(), z.string()).nullable(),
  headers: z.array(z.object({ name: z.string().regex(/^[!-9;-~]+$/), value: z.string() })).nullable(),
});
const filterJsonSchema = z.object({ add_label_ids: stringListSchema, remove_label_ids: stringListSchema });

const deriveId = (...values: unknown[]): string => hash("sha1", JSON.stringify(values)).slice(0, 16);

export function normalizeSeed(seed: Seed): void {
  const defaultUser = seed.users?.find((user) => user.self) ?? seed.users?.[0];
  seed.labels = (seed.labels ?? []).filter(({ id }) => !SYSTEM_LABEL_IDS.includes(id as string));
  for (const table of OWNED_TABLES) for (const row of seed[table] ?? []) row.user_id ??= defaultUser?.id;
  for (const label of seed.labels) label.id ??= `Label_${Number.parseInt(deriveId(label.name).slice(0, 8), 16)}`;
  for (const filter of seed.filters ?? []) filter.id ??= deriveId(filter);
  const latestDate = seed.messages?.reduce(
    (latest, { date }) => (String(date ?? "") > latest ? `${date}` : latest),
    "",
  );
  for (const [index, message] of (seed.messages ?? []).entries()) {
    message.id ??= deriveId(index, message);
    message.date ??= latestDate || DEFAULT_DATE;
    const ownEmail = seed.users?.find(({ id }) => id === message.user_id)?.email;
    const isOwn = message.from === "me" || message.from === ownEmail || String(message.from).includes(`<${ownEmail}>`);
    message.label_ids ??= [message.status === "draft" ? "DRAFT" : isOwn ? "SENT" : "INBOX"];
    for (const column of ADDRESS_LIST_COLUMNS) {
      if (typeof message[column] === "string") message[column] = [message[column]];
    }
  }
  for (const group of Map.groupBy(seed.attachments ?? [], (row: Row) => row.message_id).values()) {
    for (const [index, attachment] of group.entries()) attachment.position ??= index;
  }
}

export function completeSeed(seed: Seed, getFile: ServiceContext["getFile"]): void {
  const aliases = getSeedRows(seed, sendAs);
  for (const row of [...getSeedRows(seed, users), ...aliases, ...getSeedRows(seed, forwardingAddresses)]) {
    row.email = row.email.toLowerCase();
  }
  const usersById = new Map(getSeedRows(seed, users).map((user) => [user.id, user]));
  const aliasesByUser = Map.groupBy(aliases, (alias) => alias.user_id);
  for (const user of usersById.values()) {
    const ownAliases = aliasesByUser.get(user.id) ?? [];
    if (ownAliases.some(({ email }) => email === user.email)) continue;
    aliases.push({ ...buildPrimarySendAs(user), is_default: !ownAliases.some((alias) => alias.is_default) });
  }
  for (const attachment of getSeedRows(seed, attachments)) {
    const file = attachment.content === null ? undefined : getFile(attachment.content);
    if (file) Object.assign(attachment, { size: file.size, sha_1: file.sha1 });
  }
  for (const filter of getSeedRows(seed, filters)) checkJsonColumns(filters, filter, filterJsonSchema);

  const labelKeys = new Set(getSeedRows(seed, labels).map(({ user_id, id }) => `${user_id} ${id}`));
  const attachmentsByMessage = Map.groupBy(getSeedRows(seed, attachments), (row) => row.message_id);
  const threadIds = new Map<string, string>();
  for (const message of getSeedRows(seed, messages)) {
    checkJsonColumns(messages, message, messageJsonSchema);
    const { id, user_id, label_ids } = message;
    const unknownId = label_ids.find(
      (label) => !SYSTEM_LABEL_IDS.includes(label) && !labelKeys.has(`${user_id} ${label}`),
    );
    if (unknownId !== undefined) {
      throw createSeedRowError(messages, id, `label_ids: user "${user_id}" has no label with the id "${unknownId}"`);
    }
    completeMessage(message, usersById);
    message.thread_id ||= threadIds.get(`${user_id} ${message.in_reply_to}`) ?? id;
    threadIds.set(`${user_id} ${message.message_id}`, message.thread_id);
    message.size ??= estimateSize({ ...message, attachments: attachmentsByMessage.get(id) ?? [] });
  }
}

export function buildPrimarySendAs({ id, email }: Pick<User, "id" | "email">): typeof sendAs.$inferSelect {
  const texts = { display_name: "", reply_to: "", signature: "" };
  return { user_id: id, email, ...texts, is_default: true, treat_as_alias: false, verification_status: "accepted" };
}

function checkJsonColumns(table: typeof messages | typeof filters, row: { id: string }, schema: z.ZodType): void {
  const issue = schema.safeParse(row).error?.issues[0];
  if (issue) throw createSeedRowError(table, row.id, `${issue.path.join(".")}: ${issue.message}`);
}

function completeMessage(message: Message, usersById: Map<string, User>): void {
  const owner = usersById.get(message.user_id);
  const addresses = buildAddressColumns((column) =>
    [message[column]].flat().flatMap((text) => {
      if (text === "me" && owner) return [{ name: owner.display_name, address: owner.email }];
      return BARE_ADDRESS.test(text) ? [{ name: "", address: text }] : parseAddresses(text);
    }),
  );
  const displayNames = addresses.display_names && { ...addresses.display_names, ...message.display_names };
  Object.assign(message, addresses, buildLabelColumns(message.label_ids), {
    display_names: displayNames ?? message.display_names,
  });
  if (message.body_html !== null) message.body ||= convertHtmlToText(message.body_html);
  message.message_id ||= `<${message.id}@mail.gmail.com>`;
  if (message.label_ids.includes("DRAFT")) {
    message.status = "draft";
    message.draft_id ??= `r${BigInt(`0x${deriveId(message.id)}`) % 9_000_000_000_000_000_000n}`;
  } else if (message.status === "received" && message.label_ids.includes("SENT")) message.status = "sent";
}

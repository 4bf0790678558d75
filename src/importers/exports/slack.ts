// Converts a Slack workspace export: users.json, the conversation lists, and a file of messages for each day.
import { posix } from "node:path";
import { z } from "zod";
import { parseJson } from "../parse.ts";
import type { Fields } from "../sources.ts";
import { parseWithSchema } from "../validate.ts";
import { type ConvertedService, createPlaceholderEmail, type ExportContext, isTimeZone } from "./context.ts";
import { type InputFile, readText, withPath } from "./input-files.ts";
import { foldText } from "./names.ts";

const text = z.string().nullish();
const flag = z.boolean().nullish();
const profileSchema = z.object({ real_name: text, display_name: text, name: text, email: text, title: text });
const fileSchema = z.object({ id: z.string(), name: text, filetype: text, size: z.int().nullish() });

const userSchema = z.object({
  id: z.string(),
  team_id: text,
  name: z.string(),
  real_name: text,
  tz: text,
  profile: profileSchema.nullish(),
  deleted: flag,
  is_bot: flag,
  is_admin: flag,
  is_owner: flag,
  is_primary_owner: flag,
  is_restricted: flag,
});

const conversationSchema = z.object({
  id: z.string(),
  name: text,
  // Older exports have it as a string.
  created: z.coerce.number().nullish(),
  is_archived: flag,
  members: z.array(z.string()).nullish(),
  topic: z.object({ value: text }).nullish(),
  purpose: z.object({ value: text }).nullish(),
  pins: z.array(z.object({ id: z.string(), user: text })).nullish(),
});

const messageSchema = z.object({
  ts: z.string().regex(/^\d{9,10}\.\d{1,6}$/),
  thread_ts: text,
  subtype: text,
  user: text,
  bot_id: text,
  username: text,
  text,
  user_profile: profileSchema.nullish(),
  bot_profile: profileSchema.nullish(),
  blocks: z.array(z.looseObject({ type: z.string() })).nullish(),
  attachments: z.array(z.looseObject({})).nullish(),
  reactions: z.array(z.object({ name: z.string(), users: z.array(z.string()).default([]) })).nullish(),
  files: z.array(fileSchema).nullish(),
  // Until 2018 a message had one file, and a comment on it had its author here.
  file: fileSchema.nullish(),
  comment: z.object({ user: text }).nullish(),
});

type User = z.output<typeof userSchema>;
type Conversation = z.output<typeof conversationSchema>;
type Message = z.output<typeof messageSchema>;

/** The columns that each list gives its conversations. */
const CONVERSATION_LISTS: Record<string, Fields> = {
  "channels.json": {},
  "groups.json": { is_private: true },
  "dms.json": { is_private: true, is_dm: true },
  "mpims.json": { is_private: true, is_gc: true },
};

/** Every other subtype records an event, such as a join or an edit. */
const POSTED_SUBTYPE = /^((bot|me)_message|(thread|reply)_broadcast|file_(share|comment|mention))$/;

const toTime = (seconds: number | string): Date => new Date(Number(seconds) * 1000);

/** Returns the directory that has the export's lists, which is one level down if the export was zipped again. */
export function findSlackRoot(files: InputFile[]): string | undefined {
  const names = new Set(files.map(({ name }) => name));
  const roots = files.flatMap(({ name }) => /^((?:[^/]+\/)?)users\.json$/.exec(name)?.[1] ?? []);
  return roots.find((root) => names.has(`${root}channels.json`));
}

export async function convertSlackExport(files: InputFile[], context: ExportContext): Promise<ConvertedService> {
  const root = findSlackRoot(files) as string;
  const unreadFiles = new Map(files.map((file) => [file.name.slice(root.length), file]));
  const takeList = async <Item>(name: string, schema: z.ZodType<Item>): Promise<Item[]> => {
    const file = unreadFiles.get(name);
    if (!file) return [];
    unreadFiles.delete(name);
    const document = await withPath(file.path, async () => parseJson(await readText(file)));
    return parseWithSchema(z.array(schema), document, file.path);
  };
  const isImported = (message: Message | null): message is Message => {
    if (!message) context.recordOmission("Slack messages with a missing or invalid field");
    else if (message.subtype && !POSTED_SUBTYPE.test(message.subtype))
      context.recordOmission("Slack notices of joins, edits, deletions and the like");
    else return !context.isTooOld(toTime(message.ts), "Slack messages");
    return false;
  };
  const dayNames = [...unreadFiles.keys()].filter((name) => /\/\d{4}-\d\d-\d\d\.json$/.test(name));
  const daysByDirectory = Map.groupBy(dayNames, (name) => posix.dirname(name));

  const users = [...new Map((await takeList("users.json", userSchema)).map((user) => [user.id, user])).values()];
  const workspace = new Workspace(context, users);
  const channelIds = new Set<string>();
  for (const [listName, columns] of Object.entries(CONVERSATION_LISTS)) {
    for (const conversation of await takeList(listName, conversationSchema)) {
      // A shared conversation may be in two lists.
      if (channelIds.has(conversation.id)) continue;
      channelIds.add(conversation.id);
      const messages: Message[][] = [];
      for (const name of daysByDirectory.get(conversation.name?.normalize() ?? conversation.id) ?? []) {
        messages.push((await takeList(name, messageSchema.nullable().catch(null))).filter(isImported));
      }
      workspace.addConversation(conversation, columns, messages.flat());
    }
  }
  context.recordOmission("files of the Slack export that are no users, conversations or messages", unreadFiles.size);

  const getRank = (user: User): number => (user.deleted || user.is_bot ? 2 : user.is_primary_owner ? 0 : 1);
  const accounts = users
    .toSorted((first, second) => getRank(first) - getRank(second))
    .map((user) => ({ id: user.id, email: getEmail(user), names: [user.name, user.real_name ?? undefined] }));
  return { tables: workspace.tables, accounts };
}

function getEmail({ profile, name }: User): string {
  return profile?.email?.toLowerCase() || createPlaceholderEmail(name);
}

class Workspace {
  readonly tables: Record<string, Fields[]> = {};
  readonly #context: ExportContext;
  readonly #teamId: string;
  readonly #userIds = new Set<string>();
  readonly #messageIds = new Set<string>();
  readonly #fileIds = new Set<string>();
  /** How often each value of a unique column has been requested. */
  readonly #useCounts = new Map<string, number>();

  constructor(context: ExportContext, users: User[]) {
    this.#context = context;
    this.#teamId = users.find(({ team_id }) => team_id)?.team_id ?? "T01WORKSPACE";
    this.#addRow("teams", { team_id: this.#teamId, team_name: "Workspace" });
    for (const user of users) this.#addUser(user);
  }

  addConversation(conversation: Conversation, columns: Fields, messages: Message[]): void {
    const { id: channel_id, name, created, is_archived, members, topic, purpose, pins } = conversation;
    this.#addRow("channels", {
      ...columns,
      channel_id,
      channel_name: this.#makeUnique("channel_name", name ?? channel_id),
      team_id: this.#teamId,
      topic_text: topic?.value,
      purpose_text: purpose?.value,
      is_archived: is_archived ?? false,
      created_at: created ? toTime(created).toISOString() : undefined,
    });
    for (const id of new Set(members)) this.#addRow("channel_members", { channel_id, user_id: this.#ensureUser(id) });

    const messageIds = new Map<string, string>();
    for (const message of messages.sort((first, second) => Number(first.ts) - Number(second.ts))) {
      if (messageIds.has(message.ts)) this.#context.recordOmission("repeated Slack messages");
      else messageIds.set(message.ts, this.#addMessage(channel_id, message, messageIds.get(message.thread_ts ?? "")));
    }
    for (const { id, user } of new Map(pins?.map((pin) => [pin.id, pin])).values()) {
      const message_id = messageIds.get(id);
      if (message_id && user) this.#addRow("pins", { message_id, channel_id, user_id: this.#ensureUser(user) });
    }
  }

  /** @param parentId Undefined also for a reply whose parent is not in the export, which becomes a message of its own. */
  #addMessage(channelId: string, message: Message, parentId: string | undefined): string {
    const { ts, user = message.comment?.user, bot_id, username, user_profile, bot_profile, attachments } = message;
    const message_id = this.#allocateMessageId(ts);
    // A message keeps the names that people had when it was posted.
    const mentions = Array.from(message.text?.matchAll(/<@\w+\|([^<>]+)>/g) ?? [], ([, handle]) => handle);
    for (const name of [user_profile?.real_name, user_profile?.display_name, ...mentions])
      this.#context.addPerson(name ?? "");
    const profile = user_profile ?? { name: username ?? bot_profile?.name };
    const user_id = this.#ensureUser(user ?? `U${bot_id ?? "BOT"}`, profile, !user);
    // Slack's client adds a `rich_text` block that repeats `text`.
    const blocks = message.blocks?.some(({ type }) => type !== "rich_text") ? message.blocks : undefined;
    const created_at = toTime(ts).toISOString();
    this.#addRow("messages", {
      message_id,
      channel_id: channelId,
      user_id,
      parent_id: parentId,
      blocks,
      attachments,
      created_at,
      message_text: message.text ?? "",
      reply_broadcast: (parentId && message.subtype?.endsWith("_broadcast")) || undefined,
    });
    for (const [reaction_type, reactions] of Map.groupBy(message.reactions ?? [], ({ name }) => name)) {
      for (const id of new Set(reactions.flatMap(({ users }) => users))) {
        this.#addRow("message_reactions", { message_id, user_id: this.#ensureUser(id), reaction_type });
      }
    }
    const files = new Map((message.files ?? [message.file ?? []].flat()).map((file) => [file.id, file]));
    for (const [file_id, { name, filetype, size }] of files) {
      // A deleted or hidden file has no name.
      if (!name) continue;
      if (!this.#fileIds.has(file_id)) {
        this.#fileIds.add(file_id);
        this.#addRow("files", { file_id, user_id, file_name: name, file_type: filetype, file_size: size, created_at });
        this.#context.recordOmission("contents of Slack files, which an export does not have");
      }
      this.#addRow("file_messages", { file_message_id: `${file_id}-${message_id}`, file_id, message_id });
    }
    return message_id;
  }

  /** Slack's `ts` is unique in a channel, and the replica's in the workspace. A repeated one gains a microsecond. */
  #allocateMessageId(ts: string): string {
    const [seconds, fraction = ""] = ts.split(".");
    for (let microseconds = Number(seconds + fraction.padEnd(6, "0")); ; microseconds++) {
      const id = String(microseconds).replace(/\d{6}$/, ".$&");
      if (this.#messageIds.has(id)) continue;
      this.#messageIds.add(id);
      return id;
    }
  }

  /** users.json lacks bots without a user, and the members of other organizations. */
  #ensureUser(id: string, profile: User["profile"] = {}, is_bot = id === "USLACKBOT"): string {
    if (!this.#userIds.has(id)) this.#addUser({ id, name: profile?.name ?? id.toLowerCase(), profile, is_bot });
    return id;
  }

  #addUser(user: User): void {
    const { id: user_id, name, profile, tz, is_bot } = user;
    const real_name = profile?.real_name || user.real_name || undefined;
    const email = this.#makeUnique("email", getEmail(user));
    if (!is_bot)
      for (const alias of [real_name, profile?.display_name, name]) this.#context.addPerson(alias ?? "", email);
    this.#userIds.add(user_id);
    this.#addRow("users", {
      user_id,
      email,
      real_name,
      display_name: profile?.display_name,
      title: profile?.title,
      username: this.#makeUnique("username", name),
      timezone: isTimeZone(tz ?? undefined) ? tz : undefined,
      is_active: !user.deleted,
      is_bot: is_bot ?? false,
    });
    const role = user.is_owner ? "owner" : user.is_admin ? "admin" : user.is_restricted ? "guest" : "member";
    this.#addRow("user_teams", { user_id, team_id: this.#teamId, role });
  }

  /** Numbers a repeated value, before its `@` if it has one. The anonymizer ignores case and accents, so this does too. */
  #makeUnique(column: string, value: string): string {
    const key = `${column} ${foldText(value)}`;
    const count = (this.#useCounts.get(key) ?? 0) + 1;
    this.#useCounts.set(key, count);
    return count === 1 ? value : this.#makeUnique(column, value.replace(/@|$/, `${count}$&`));
  }

  #addRow(table: string, row: Fields): void {
    this.tables[table] ??= [];
    this.#context.addRow(this.tables[table], row);
  }
}

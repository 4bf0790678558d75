// The console's view: the threads of a label, and one thread's messages.
import { truncateText } from "../../../protocol/text.ts";
import type { ListItem, SidebarEntry, ViewDetail, ViewIcon, ViewMark, ViewTag } from "../../../protocol/views.ts";
import { fromPlainText } from "../../../service-kit/views/rich-text.ts";
import {
  describeFile,
  formatCount,
  MAX_SIDEBAR_ENTRIES,
  requireVisible,
  selectChoice,
  toTime,
  type View,
  type ViewContext,
} from "../../../service-kit/views/view.ts";
import type { MailboxContext } from "./context.ts";
import { getThread } from "./mailbox.ts";
import { compareNewestFirst, searchMailbox } from "./search.ts";
import type { MessageDocument } from "./search-operators.ts";
import { attachments, type Label, labels, type Message, messages, users } from "./tables.ts";

type Context = ViewContext & MailboxContext & { userLabels: Label[] };

const ALL_MAIL = "ALL";
const SYSTEM_FOLDERS: [id: string, label: string, icon: ViewIcon["name"]][] = [
  ["INBOX", "Inbox", "inbox"],
  ["STARRED", "Starred", "star"],
  ["SENT", "Sent", "sent"],
  ["DRAFT", "Drafts", "draft"],
  [ALL_MAIL, "All Mail", "mail"],
  ["SPAM", "Spam", "spam"],
  ["TRASH", "Trash", "trash"],
];
const SNIPPET_LENGTH = 160;

export const view: View = {
  usersSql: "SELECT id, nullif(display_name, '') AS name, email, TRUE AS isActive FROM gmail_users",

  render(viewContext, { section, item }) {
    const { store, userId, marks, page } = viewContext;
    const userLabels = store.select(labels, `WHERE user_id = ? ORDER BY name LIMIT ${MAX_SIDEBAR_ENTRIES}`, userId);
    const context = { ...viewContext, user: requireVisible(store.get(users, { id: userId })), userLabels };
    const mailbox = searchMailbox(context, () => true);
    const sidebar = buildSidebar(context, mailbox);
    const entry = selectChoice(sidebar, section, ({ to }) => to.section as string) as SidebarEntry;
    const labelId = entry.to.section as string;
    const isListed = (message: Pick<Message, "label_ids" | "is_discarded">): boolean =>
      listSections(message).includes(labelId);
    const threadIds = new Set(
      mailbox
        .filter(isListed)
        .sort(compareNewestFirst)
        .map(({ thread_id }) => thread_id),
    );
    // A thread that the run has taken out of this list stays at its top.
    const removed = marks
      .list(messages)
      .flatMap(({ before, after }) =>
        before?.user_id === userId && isListed(before) && !threadIds.has(before.thread_id)
          ? [{ message: before, exists: !!after }]
          : [],
      );
    const removedItems = [...Map.groupBy(removed, ({ message }) => message.thread_id).values()].map(
      (changes) => (): ListItem => {
        const listItem = toListItem(
          context,
          changes.map(({ message }) => message),
        );
        return { ...listItem, to: changes.some(({ exists }) => exists) ? listItem.to : undefined, mark: "removed" };
      },
    );
    const listedItems = Array.from(threadIds, (id) => () => toListItem(context, getThread(context, id)));
    return {
      sidebar,
      section: labelId,
      title: entry.label,
      subtitle: context.user.email,
      content: {
        layout: "list",
        items: page.slice([...removedItems, ...listedItems]).map((createItem) => createItem()),
      },
      detail: item === undefined ? undefined : toDetail(context, getThread(context, item)),
    };
  },
};

/** Returns the sections that list a message. Spam and trash are in no others. */
function listSections({ label_ids, is_discarded }: Pick<Message, "label_ids" | "is_discarded">): string[] {
  return is_discarded ? label_ids.filter((id) => id === "SPAM" || id === "TRASH") : [ALL_MAIL, ...label_ids];
}

function buildSidebar({ marks, userId, userLabels }: Context, mailbox: MessageDocument[]): SidebarEntry[] {
  const unreadThreads = new Map<string, Set<string>>();
  for (const message of mailbox.filter(({ label_ids }) => label_ids.includes("UNREAD"))) {
    for (const id of listSections(message))
      unreadThreads.getOrInsertComputed(id, () => new Set()).add(message.thread_id);
  }
  const changedRows = marks.list(messages).flatMap(({ before, after }) => [before, after]);
  const changedSections = new Set(changedRows.flatMap((row) => (row?.user_id === userId ? listSections(row) : [])));
  const createEntry = (id: string, label: string, icon: ViewIcon, mark?: ViewMark): SidebarEntry => ({
    label,
    icon,
    to: { section: id },
    count: unreadThreads.get(id)?.size,
    mark: mark ?? (changedSections.has(id) ? "changed" : undefined),
  });
  return [
    ...SYSTEM_FOLDERS.map(([id, label, name]) => createEntry(id, label, { name })),
    ...userLabels.map(({ id, name, background_color: color }) => ({
      ...createEntry(id, name, { name: "label", color }, marks.get(id, labels.id)),
      group: "Labels",
    })),
  ];
}

function getName({ getUserName }: Context, { display_names }: Message, address: string): string {
  return new Map(Object.entries(display_names ?? {})).get(address) ?? getUserName(address);
}

function listLabels({ userLabels }: Context, thread: Message[]): ViewTag[] {
  const ids = new Set(thread.flatMap(({ label_ids }) => label_ids));
  const tags = userLabels
    .filter(({ id }) => ids.has(id))
    .map(({ name, background_color }) => ({ label: name, color: background_color }));
  return ids.has("DRAFT") ? [{ label: "Draft", color: "#d93025" }, ...tags] : tags;
}

const getSubject = (thread: Message[]): string => thread[0]?.subject || "(no subject)";

function toListItem(context: Context, thread: Message[]): ListItem {
  const { store, marks, user } = context;
  const last = thread.at(-1) as Message;
  const hasLabel = (id: string): boolean => thread.some(({ label_ids }) => label_ids.includes(id));
  const senders = new Set(
    thread.map((message) => (message.from === user.email ? "me" : getName(context, message, message.from))),
  );
  const isOutgoing = senders.size === 1 && senders.has("me") && last.to[0] !== undefined;
  const correspondents = isOutgoing
    ? `To: ${last.to.map((address) => getName(context, last, address)).join(", ")}`
    : [...senders].join(", ");
  const attachmentCount = thread.reduce((sum, { id }) => sum + store.count(attachments, { message_id: id }), 0);
  const threadMarks = thread.map(({ id }) => marks.get(id, messages.id));
  return {
    id: last.thread_id,
    to: { item: last.thread_id },
    icons: [hasLabel("STARRED") ? { name: "star", color: "#f4b400", label: "Starred" } : { name: "star" }],
    prefix: correspondents + (thread.length > 1 ? ` (${thread.length})` : ""),
    title: getSubject(thread),
    snippet: truncateText(last.body, SNIPPET_LENGTH).replace(/\s+/g, " "),
    tags: listLabels(context, thread),
    note: attachmentCount > 0 ? formatCount(attachmentCount, "file") : undefined,
    time: toTime(last.date),
    isUnread: hasLabel("UNREAD"),
    mark: threadMarks.every((mark) => mark === "added")
      ? "added"
      : marks.getReferenced(last.thread_id, messages.thread_id),
  };
}

function toDetail(context: Context, thread: Message[]): ViewDetail {
  return {
    title: getSubject(thread),
    tags: listLabels(context, thread),
    messages: context.detailPage.slice(thread).map((message) => ({
      id: message.id,
      author: getName(context, message, message.from),
      note: [
        `<${message.from}>`,
        ...(["to", "cc", "bcc"] as const).flatMap((header) =>
          message[header].length > 0 ? `${header} ${message[header].join(", ")}` : [],
        ),
      ].join(" · "),
      time: toTime(message.date),
      body: fromPlainText(message.body),
      files: context.store
        .all(attachments, { message_id: message.id })
        .map(({ filename, content }) => describeFile(context, filename, content)),
      mark: context.marks.get(message.id, messages.id),
    })),
  };
}

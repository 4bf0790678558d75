import { acceptsJson, toFormFields } from "../../../src/services/slack/content-types.ts";
import type { PagedList, Sample, Step, Workload } from "../workload.ts";

type Row = Record<string, unknown>;

const WORDS = "deploy login invoice latency roadmap customer review budget release design outage migration".split(" ");
const TEAM = "T1";
const MESSAGES_PER_SCALE = 120;

const createIdFormatter = (prefix: string) => (index: number) => prefix + String(index).padStart(8, "0");
const [user, channel, dm, file, group] = [
  createIdFormatter("U"),
  createIdFormatter("C"),
  createIdFormatter("D"),
  createIdFormatter("F"),
  createIdFormatter("S"),
];
const ts = (index: number): string => `${1_700_000_000 + index * 60}.000100`;
const createRows = (count: number, row: (index: number) => Row | Row[]): Row[] =>
  Array.from({ length: count }, (_, index) => row(index)).flat();

const BOT = user(0);
const GENERAL = channel(0);
const BUSY = channel(1);

/** Half of all messages are in one channel, and a tenth in one thread, so that those grow with the scale too. */
function createMessageRow(index: number, scale: number): Row {
  const words = Array.from({ length: 3 }, (_, position) => WORDS[Math.floor(index / 5 ** position) % 12]);
  return {
    message_id: ts(index),
    parent_id: index % 10 === 2 ? ts(0) : null,
    channel_id: index % 2 === 0 ? BUSY : channel(index % (10 * scale)),
    user_id: user(index % (20 * scale)),
    message_text: `Note ${index}: ${words.join(" ")}, and then the usual sort of remarks that people add.`,
  };
}

function createMemberships(scale: number): Row[] {
  const addAllUsers = (channel_id: string): Row[] =>
    createRows(20 * scale, (index) => ({ channel_id, user_id: user(index) }));
  const addTwoUsers = (channel_id: string, index: number): Row[] =>
    [0, index].map((one) => ({ channel_id, user_id: user(one) }));
  return [
    ...addAllUsers(GENERAL),
    ...addAllUsers(BUSY),
    ...createRows(10 * scale - 3, (index) => addTwoUsers(channel(index + 3), index + 1)),
    ...createRows(2 * scale, (index) => addTwoUsers(dm(index), index + 1)),
  ];
}

function template(scale: number): ReturnType<Workload["template"]> {
  const channels = [
    ...createRows(10 * scale, (index) => ({
      channel_id: channel(index),
      channel_name: index ? `room-${index}` : "general",
    })),
    ...createRows(2 * scale, (index) => ({
      channel_id: dm(index),
      channel_name: `dm-${index}`,
      is_dm: true,
      is_private: true,
    })),
  ];
  const tables = {
    incoming_webhooks: [{ token: "hook", channel_id: GENERAL }],
    teams: [{ team_id: TEAM, team_name: "Bench" }],
    users: createRows(20 * scale, (index) => ({
      user_id: user(index),
      username: `user${index}`,
      email: `user${index}@example.com`,
      real_name: `User ${index}`,
      timezone: ["Europe/Paris", "Asia/Tokyo", "America/New_York"][index % 3],
      is_bot: index === 0,
    })),
    user_teams: createRows(20 * scale, (index) => ({ user_id: user(index), team_id: TEAM, role: "member" })),
    channels: channels.map((row) => ({ ...row, team_id: TEAM })),
    channel_members: createMemberships(scale),
    messages: createRows(MESSAGES_PER_SCALE * scale, (index) => createMessageRow(index, scale)),
    message_reactions: createRows(12 * scale, (index) => ({
      message_id: ts(index * 10),
      user_id: BOT,
      reaction_type: "eyes",
    })),
    files: createRows(5 * scale, (index) => ({
      file_id: file(index),
      user_id: user(index % 2),
      file_name: `${WORDS[index % 12]}-${index}.txt`,
      created_at: new Date(Number(ts(index * 24)) * 1000).toISOString(),
    })),
    file_details: createRows(5 * scale, (index) => ({
      file_id: file(index),
      content: { text: "The plan for the release." },
    })),
    file_messages: createRows(5 * scale, (index) => ({
      file_message_id: file(index),
      file_id: file(index),
      message_id: ts(index * 24),
    })),
    canvases: createRows(2 * scale, (index) => ({
      canvas_id: `FC${index}`,
      user_id: BOT,
      title: "Plan",
      content: "# Goals\nShip the release.",
    })),
    canvas_access: [{ canvas_id: "FC0", grantee_id: user(2), access_level: "read" }],
    profile_fields: [{ field_id: "Xf1", label: "Office" }],
    user_profiles: [{ user_id: BOT, fields: { Xf1: { value: "Paris" } } }],
    pins: [{ message_id: ts(4), channel_id: BUSY, user_id: BOT }],
    stars: createRows(2 * scale, (index) => ({ user_id: BOT, item_id: ts(index * 4 + 4), item_type: "message" })),
    bookmarks: [{ bookmark_id: "Bk1", channel_id: BUSY, title: "Plan", link: "https://example.com/plan" }],
    usergroups: createRows(scale, (index) => ({ usergroup_id: group(index), team_id: TEAM, name: `Group ${index}` })),
    usergroup_members: createRows(5 * scale, (index) => ({ usergroup_id: group(index % scale), user_id: user(index) })),
    reminders: [
      { reminder_id: "Rm1", creator_id: BOT, user_id: BOT, text: "Review", remind_at: "2025-06-01T09:00:00" },
    ],
    scheduled_messages: createRows(2 * scale, (index) => ({
      scheduled_message_id: `Q${index}`,
      post_at: "2025-03-01T09:00:00",
      channel_id: BUSY,
      user_id: BOT,
      message_text: "Later",
    })),
  };
  return { defaultUser: BOT, clock: "2025-01-01T09:00:00Z", tables };
}

const createStep = (method: string, args: Row = {}, save?: Record<string, string>): Step => ({
  method: "POST",
  path: `/${method}`,
  ...(acceptsJson(method) ? { json: args } : { form: toFormFields(args) }),
  save,
});

/** `name` is the method's name, optionally followed by a space and a label. */
const createSample = (name: string, json?: Row, ...setup: Step[]): Sample => ({
  name,
  setup,
  step: createStep(name.replace(/ .*/, ""), json),
});

const inBusy = { channel: BUSY };
const ownMessage = { channel: BUSY, ts: ts(0) };
const item = { channel: BUSY, timestamp: ts(0) };
const saved = { channel: BUSY, ts: "{{ts}}" };
const blocks = [{ type: "section", text: { type: "mrkdwn", text: "*Hello*" } }];
const modal = { trigger_id: "1.2.3", view: { type: "modal", title: { type: "plain_text", text: "Hello" }, blocks } };
const openModal = createStep("views.open", modal, { view: "view.id" });
const startStream = createStep(
  "chat.startStream",
  { ...inBusy, thread_ts: ts(4), recipient_user_id: user(1), recipient_team_id: TEAM },
  { ts: "ts" },
);
const startUpload = createStep("files.getUploadURLExternal", { filename: "a.txt", length: 5 }, { file: "file_id" });
const upload: Step = {
  method: "POST",
  path: "/upload/v1/{{file}}",
  multipart: [{ name: "file", filename: "a.txt", text: "hello" }],
};
const firstGroup = { usergroup: group(0) };
const firstFile = { file: file(0) };
const firstCanvas = { canvas_id: "FC0" };
const document_content = { type: "markdown", markdown: "# Notes" };
const LINK = "https://example.com/plan";

const samples: Sample[] = [
  ...["api.test", "auth.test", "auth.teams.list", "team.info", "emoji.list", "users.identity"].map((name) =>
    createSample(name),
  ),
  createSample("bots.info", { bot: `B${BOT.slice(1)}` }),

  createSample("chat.postMessage", { ...inBusy, text: "Hello" }),
  createSample("chat.postMessage with blocks", { ...inBusy, blocks }),
  createSample("chat.postMessage to a new DM", { channel: user(19), text: "Hello" }),
  createSample("chat.update", { ...ownMessage, text: "Changed" }),
  createSample("chat.delete", ownMessage),
  createSample("chat.meMessage", { ...inBusy, text: "waves" }),
  createSample("chat.postEphemeral", { ...inBusy, user: user(1), text: "Hello" }),
  createSample("chat.getPermalink", { ...inBusy, message_ts: ts(0) }),
  createSample(
    "chat.unfurl",
    { ...saved, unfurls: { [LINK]: { text: "Plan" } } },
    createStep("chat.postMessage", { ...inBusy, text: LINK }, { ts: "ts" }),
  ),
  createSample("chat.scheduleMessage", { ...inBusy, text: "Later", post_at: Date.UTC(2025, 1, 1) / 1000 }),
  createSample("chat.scheduledMessages.list", { limit: 20 }),
  createSample("chat.deleteScheduledMessage", { ...inBusy, scheduled_message_id: "Q0" }),
  { name: "chat.startStream", step: startStream },
  createSample("chat.appendStream", { ...saved, markdown_text: "More" }, startStream),
  createSample("chat.stopStream", saved, startStream),

  createSample("conversations.list", { limit: 10 }),
  createSample("conversations.list of DMs", { types: "im", limit: 10 }),
  createSample("conversations.info", { ...inBusy, include_num_members: true }),
  createSample("conversations.history", { ...inBusy, limit: 20 }),
  createSample("conversations.history of 100 messages", inBusy),
  createSample("conversations.replies", { ...ownMessage, limit: 10 }),
  createSample("conversations.members", { ...inBusy, limit: 20 }),
  createSample("conversations.create", { name: "new-room" }),
  createSample("conversations.rename", { ...inBusy, name: "renamed" }),
  createSample("conversations.setTopic", { ...inBusy, topic: "Topic" }),
  createSample("conversations.setPurpose", { ...inBusy, purpose: "Purpose" }),
  createSample("conversations.archive", inBusy),
  createSample("conversations.unarchive", inBusy, createStep("conversations.archive", inBusy)),
  createSample("conversations.join", { channel: channel(2) }),
  createSample("conversations.leave", inBusy),
  createSample("conversations.invite", { channel: channel(3), users: [5, 6, 7].map(user).join() }),
  createSample("conversations.kick", { ...inBusy, user: user(1) }),
  createSample("conversations.open", { users: [5, 6].map(user).join() }),
  createSample("conversations.close", { channel: dm(0) }),
  createSample("conversations.mark", ownMessage),

  createSample("reactions.add", { ...item, name: "rocket" }),
  createSample("reactions.remove", { ...item, name: "eyes" }),
  createSample("reactions.get", item),
  createSample("reactions.list", { limit: 10 }),
  createSample("pins.add", item),
  createSample("pins.remove", { ...item, timestamp: ts(4) }),
  createSample("pins.list", inBusy),
  createSample("stars.add", item),
  createSample("stars.remove", { ...item, timestamp: ts(4) }),
  createSample("stars.list", { limit: 10 }),

  createSample("users.list", { limit: 20 }),
  createSample("users.info", { user: user(7) }),
  createSample("users.conversations", { limit: 10 }),
  createSample("users.lookupByEmail", { email: "user7@example.com" }),
  createSample("team.profile.get"),
  createSample("users.profile.get"),
  createSample("users.profile.set", { profile: { status_text: "Busy", status_emoji: ":eyes:" } }),
  {
    name: "users.setPhoto",
    step: {
      method: "POST",
      path: "/users.setPhoto",
      multipart: [{ name: "image", filename: "me.gif", text: "GIF89a" }],
    },
  },
  createSample("users.deletePhoto"),
  createSample("users.getPresence"),
  createSample("users.setPresence", { presence: "away" }),
  createSample("dnd.info"),
  createSample("dnd.teamInfo", { users: [5, 6].map(user).join() }),
  createSample("dnd.setSnooze", { num_minutes: 30 }),
  createSample("dnd.endSnooze", {}, createStep("dnd.setSnooze", { num_minutes: 30 })),
  createSample("dnd.endDnd"),

  createSample("search.messages", { query: "invoice latency" }),
  createSample("search.messages for a rare word", { query: '"note 77"' }),
  createSample("search.messages with modifiers", { query: "review in:#room-1 from:@user2 after:2023-01-01" }),
  createSample("search.files", { query: "login" }),
  createSample("search.all", { query: "outage" }),
  createSample("assistant.search.context", { query: "outage" }),
  createSample("assistant.search.context for all types", {
    query: "plan OR room OR user7",
    content_types: "messages,files,channels,users",
  }),
  createSample("assistant.search.info"),

  createSample("canvases.create", { title: "Notes", document_content }),
  createSample("conversations.canvases.create", { channel_id: BUSY, document_content }),
  createSample("canvases.getContent", firstCanvas),
  createSample("canvases.sections.lookup", { ...firstCanvas, criteria: { section_types: ["h1"] } }),
  createSample("canvases.edit", { ...firstCanvas, changes: [{ operation: "insert_at_end", document_content }] }),
  createSample("canvases.delete", firstCanvas),
  createSample("canvases.access.set", { ...firstCanvas, access_level: "write", user_ids: [user(1)] }),
  createSample("canvases.access.delete", { ...firstCanvas, user_ids: [user(2)] }),

  { name: "files.getUploadURLExternal", step: startUpload },
  { name: "files.uploadContent", setup: [startUpload], step: upload },
  createSample("files.completeUploadExternal", { files: [{ id: "{{file}}" }], channel_id: BUSY }, startUpload, upload),
  { name: "files.download", step: { path: `/files-pri/${TEAM}-${file(0)}/a.txt` } },
  createSample("files.info", firstFile),
  createSample("files.list", { count: 5 }),
  createSample("files.delete", firstFile),
  createSample("files.sharedPublicURL", firstFile),
  createSample("files.revokePublicURL", firstFile, createStep("files.sharedPublicURL", firstFile)),

  createSample("bookmarks.add", { channel_id: BUSY, type: "link", title: "Plan", link: LINK }),
  createSample("bookmarks.edit", { channel_id: BUSY, bookmark_id: "Bk1", title: "New plan" }),
  createSample("bookmarks.remove", { channel_id: BUSY, bookmark_id: "Bk1" }),
  createSample("bookmarks.list", { channel_id: BUSY }),
  createSample("reminders.add", { text: "Review", time: "every Monday at 10am" }),
  ...["info", "complete", "delete"].map((name) => createSample(`reminders.${name}`, { reminder: "Rm1" })),
  createSample("reminders.list"),
  createSample("usergroups.create", { name: "New group", handle: "new-group" }),
  createSample("usergroups.update", { ...firstGroup, description: "Changed" }),
  createSample("usergroups.disable", firstGroup),
  createSample("usergroups.enable", firstGroup, createStep("usergroups.disable", firstGroup)),
  createSample("usergroups.list", { include_users: true }),
  createSample("usergroups.users.list", firstGroup),
  createSample("usergroups.users.update", { ...firstGroup, users: [5, 6].map(user).join() }),
  createSample("apps.connections.open"),
  { name: "webhooks.send", step: { method: "POST", path: "/services/T1/B1/hook", json: { text: "Deployed" } } },
  { name: "views.open", step: openModal },
  createSample("views.push", modal, openModal),
  createSample("views.update", { view_id: "{{view}}", view: modal.view }, openModal),
  createSample("views.publish", { user_id: user(1), view: { type: "home", blocks } }),
];

/**
 * @param key The response field that contains the items.
 * @param selectItems Returns a page's items in the order of the pages.
 */
const createPagedList = (
  name: string,
  key: string,
  args: Row = {},
  selectItems = (items: unknown[]) => items,
): PagedList => ({
  name,
  createStep: (limit, cursor) => createStep(name, { ...args, limit, cursor }),
  readPage: (body: Record<string, unknown[]> & { response_metadata: { next_cursor: string } }) => ({
    items: selectItems(body[key] ?? []),
    cursor: body.response_metadata.next_cursor,
  }),
});

const pagedLists = [
  createPagedList("conversations.list", "channels"),
  createPagedList("conversations.history", "messages", inBusy),
  createPagedList("conversations.replies", "messages", ownMessage, ([, ...replies]) => replies.reverse()),
  createPagedList("conversations.members", "members", inBusy),
  createPagedList("reactions.list", "items"),
  createPagedList("users.list", "members"),
];

export const workload: Workload = { service: "slack", template, samples, pagedLists };

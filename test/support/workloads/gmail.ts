import type { PagedList, Sample, Step, SyncToken, Workload } from "../workload.ts";

const ME = "/gmail/v1/users/me";
const NOW = Date.UTC(2025, 9, 13, 12);
const HOUR = 3_600_000;
const TOPICS = ["budget", "launch", "hiring", "roadmap", "contract", "offsite", "pricing"];

const generate = <Item>(count: number, create: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => create(index));

const toEmail = (user: number): string => `user${user}@bench.example`;
const toMessageId = (index: number): string => `19a${index.toString(16).padStart(13, "0")}`;

/** The user's mailbox has 100 messages for each unit of scale, in threads of four, and five drafts. */
function template(scale: number): ReturnType<Workload["template"]> {
  const userCount = 5 * scale;
  const received = generate(100 * scale, (i) => {
    const thread = Math.floor(i / 4);
    const topic = TOPICS[thread % TOPICS.length];
    return {
      id: toMessageId(i),
      thread_id: toMessageId(thread * 4),
      from: `Person ${1 + (i % (userCount - 1))} <${toEmail(1 + (i % (userCount - 1)))}>`,
      to: [toEmail(0)],
      subject: `About the ${topic} ${thread}`,
      body: `Hello,\n\nHere are the notes on the ${topic} from meeting ${i}. ${i === 7 ? "See the retrospective. " : ""}Please read them before we talk, and tell me what is missing.\n\nRegards`,
      label_ids: ["INBOX", ...(i % 3 === 0 ? ["UNREAD"] : []), ...(i < 10 ? ["Label_1"] : [])],
      date: new Date(NOW - (i + 1) * HOUR).toISOString(),
    };
  });
  const drafts = generate(5, (i) => ({ draft_id: `r${i}`, from: "me", to: [toEmail(1)], label_ids: ["DRAFT"] }));
  const tables = {
    users: generate(userCount, (i) => ({ id: `user${i}`, email: toEmail(i) })),
    messages: [...received, ...drafts],
    attachments: [{ message_id: toMessageId(0), filename: "notes.txt", content: { text: "Agenda" } }],
    labels: generate(10, (i) => ({ id: `Label_${i + 1}`, name: `Project ${i + 1}` })),
    filters: [{ id: "filter", from: toEmail(2), add_label_ids: ["Label_2"] }],
    send_as: [{ email: "alias@elsewhere.example", verification_status: "pending" }],
    forwarding_addresses: [{ email: toEmail(1) }],
  };
  return { defaultUser: "user0", clock: new Date(NOW).toISOString(), tables };
}

const MESSAGE = `/messages/${toMessageId(0)}`;
const THREAD = `/threads/${toMessageId(0)}`;
const ALIAS = "/settings/sendAs/alias@elsewhere.example";
const FORWARDING_ADDRESS = `/settings/forwardingAddresses/${toEmail(1)}`;

const raw = Buffer.from(`To: ${toEmail(1)}\r\nSubject: Planning\r\n\r\nShall we meet?`).toString("base64url");
const ids = generate(20, toMessageId);
const star = { addLabelIds: ["STARRED"] };

const defineRead = (name: string, path: string, query?: Step["query"]): Sample => ({
  name,
  step: { path: ME + path, query },
});
const defineWrite = (name: string, method: string, path: string, json?: unknown): Sample => ({
  name,
  step: { method, path: ME + path, json },
});
const createModifyStep = (json: object): Step => ({ method: "POST", path: `${ME}${MESSAGE}/modify`, json });
const readProfile: Step = { path: `${ME}/profile`, save: { token: "historyId" } };

const samples: Sample[] = [
  defineRead("getProfile", "/profile"),
  defineRead("messages.list", "/messages"),
  defineRead("messages.list by a rare label", "/messages", { labelIds: "Label_1" }),
  defineRead("messages.list searching for a rare word", "/messages", { q: "retrospective" }),
  defineRead("messages.list with operators", "/messages", { q: "is:unread subject:budget newer_than:30d -from:user2" }),
  defineRead("messages.get", MESSAGE),
  defineRead("messages.get as raw", MESSAGE, { format: "raw" }),
  {
    ...defineRead("messages.attachments.get", `${MESSAGE}/attachments/{{attachment}}`),
    setup: [{ path: ME + MESSAGE, save: { attachment: "payload.parts.1.body.attachmentId" } }],
  },
  defineWrite("messages.send", "POST", "/messages/send", { raw }),
  defineWrite("messages.insert", "POST", "/messages", { raw, labelIds: ["INBOX"] }),
  defineWrite("messages.import", "POST", "/messages/import", { raw }),
  defineWrite("messages.modify", "POST", `${MESSAGE}/modify`, star),
  defineWrite("messages.batchModify", "POST", "/messages/batchModify", { ids, ...star }),
  defineWrite("messages.trash", "POST", `${MESSAGE}/trash`),
  defineWrite("messages.untrash", "POST", `${MESSAGE}/untrash`),
  defineWrite("messages.delete", "DELETE", MESSAGE),
  defineRead("threads.list", "/threads"),
  defineRead("threads.get", THREAD),
  defineWrite("threads.modify", "POST", `${THREAD}/modify`, star),
  defineWrite("threads.trash", "POST", `${THREAD}/trash`),
  defineWrite("threads.untrash", "POST", `${THREAD}/untrash`),
  defineWrite("threads.delete", "DELETE", THREAD),
  defineWrite("messages.batchDelete", "POST", "/messages/batchDelete", { ids }),
  defineRead("drafts.list", "/drafts"),
  defineRead("drafts.get", "/drafts/r0"),
  defineWrite("drafts.create", "POST", "/drafts", { message: { raw } }),
  defineWrite("drafts.update", "PUT", "/drafts/r0", { message: { raw } }),
  defineWrite("drafts.send", "POST", "/drafts/send", { id: "r1" }),
  defineWrite("drafts.delete", "DELETE", "/drafts/r2"),
  defineRead("labels.list", "/labels"),
  defineRead("labels.get", "/labels/INBOX"),
  defineWrite("labels.create", "POST", "/labels", { name: "New" }),
  defineWrite("labels.update", "PUT", "/labels/Label_1", { name: "Renamed" }),
  defineWrite("labels.patch", "PATCH", "/labels/Label_1", { labelListVisibility: "labelHide" }),
  defineWrite("labels.delete", "DELETE", "/labels/Label_1"),
  {
    ...defineRead("history.list", "/history", { startHistoryId: "{{token}}" }),
    setup: [readProfile, createModifyStep(star)],
  },
  defineRead("settings.getVacation", "/settings/vacation"),
  defineWrite("settings.updateVacation", "PUT", "/settings/vacation", {
    enableAutoReply: true,
    responseSubject: "Away",
  }),
  defineRead("settings.getLanguage", "/settings/language"),
  defineWrite("settings.updateLanguage", "PUT", "/settings/language", { displayLanguage: "fr" }),
  defineRead("settings.getAutoForwarding", "/settings/autoForwarding"),
  defineWrite("settings.updateAutoForwarding", "PUT", "/settings/autoForwarding", {
    enabled: true,
    emailAddress: toEmail(1),
  }),
  defineRead("settings.filters.list", "/settings/filters"),
  defineRead("settings.filters.get", "/settings/filters/filter"),
  defineWrite("settings.filters.create", "POST", "/settings/filters", {
    criteria: { subject: "budget" },
    action: star,
  }),
  defineWrite("settings.filters.delete", "DELETE", "/settings/filters/filter"),
  defineRead("settings.forwardingAddresses.list", "/settings/forwardingAddresses"),
  defineRead("settings.forwardingAddresses.get", FORWARDING_ADDRESS),
  defineWrite("settings.forwardingAddresses.create", "POST", "/settings/forwardingAddresses", {
    forwardingEmail: toEmail(2),
  }),
  defineWrite("settings.forwardingAddresses.delete", "DELETE", FORWARDING_ADDRESS),
  defineRead("settings.sendAs.list", "/settings/sendAs"),
  defineRead("settings.sendAs.get", ALIAS),
  defineWrite("settings.sendAs.create", "POST", "/settings/sendAs", { sendAsEmail: "team@bench.example" }),
  defineWrite("settings.sendAs.update", "PUT", ALIAS, { displayName: "Alias" }),
  defineWrite("settings.sendAs.patch", "PATCH", ALIAS, { signature: "Regards" }),
  defineWrite("settings.sendAs.verify", "POST", `${ALIAS}/verify`),
  defineWrite("settings.sendAs.delete", "DELETE", ALIAS),
];

const pagedLists = ["messages", "threads", "drafts"].map(
  (resource): PagedList => ({
    name: `${resource}.list`,
    createStep: (maxResults, pageToken) => ({
      path: `${ME}/${resource}`,
      query: { maxResults, ...(pageToken && { pageToken }) },
    }),
    readPage: (body: Record<string, unknown[]> & { nextPageToken?: string }) => ({
      items: body[resource] ?? [],
      cursor: body.nextPageToken,
    }),
  }),
);

const syncTokens: SyncToken[] = [
  {
    name: "history.list",
    issue: readProfile,
    writes: [createModifyStep(star), createModifyStep({ removeLabelIds: ["INBOX"] })],
    use: { path: `${ME}/history`, query: { startHistoryId: "{{token}}" } },
  },
];

export const workload: Workload = { service: "gmail", template, samples, pagedLists, syncTokens };

import type { PagedList, Sample, Step, Workload } from "../workload.ts";

const FOLDER = "application/vnd.google-apps.folder";
const DOCUMENT = "application/vnd.google-apps.document";
const channel = { id: "bench", type: "web_hook", address: "https://hooks.example/drive" };
const TOPICS = ["Budget", "Roadmap", "Contract", "Notes", "Report"];

const generate = <Item>(count: number, create: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => create(index));

const toEmail = (user: number): string => `user${user}@bench.example`;

/** 10 folders and 100 documents for each unit of scale. A colleague owns and shares every fifth folder. */
function template(scale: number): ReturnType<Workload["template"]> {
  const getOwner = (folderIndex: number): string => toEmail(folderIndex % 5 === 4 ? 1 : 0);
  const folders = generate(10 * scale, (i) => ({
    id: `folder${i}`,
    name: `Folder ${i}`,
    mime_type: FOLDER,
    owner_email: getOwner(i),
  }));
  const documents = generate(100 * scale, (i) => ({
    id: `document${i}`,
    name: `${TOPICS[i % TOPICS.length]} ${i}`,
    parent_id: `folder${Math.floor(i / 10)}`,
    owner_email: getOwner(Math.floor(i / 10)),
    text: i === 7 ? "The retrospective" : `Decisions of meeting ${i}`,
    trashed: i === 9,
    modified_time: new Date(Date.UTC(2025, 0, 1) + ((i * 7919) % 10_007) * 60_000).toISOString(),
  }));
  const tables = {
    users: generate(10, (i) => ({ id: `user${i}`, email: toEmail(i) })),
    files: [...folders, ...documents, { id: "notes", name: "notes.txt", text: "Version 4" }],
    permissions: [
      ...generate(2 * scale, (i) => ({ file_id: `folder${i * 5 + 4}`, email_address: toEmail(0), role: "writer" })),
      ...generate(4, (i) => ({ file_id: "notes", email_address: toEmail(i + 1), role: "reader" })),
      { file_id: "notes", type: "anyone", role: "reader" },
    ],
    channels: [{ ...channel, id: "open", resource_id: "open", resource_uri: "/changes" }],
    revisions: generate(3, (i) => ({ file_id: "notes", id: i + 1, text: `Version ${i + 1}` })),
    comments: generate(5, (i) => ({ id: `comment${i}`, file_id: "notes", author_email: toEmail(0), content: "Why?" })),
    replies: generate(5, (i) => ({ id: `reply${i}`, comment_id: "comment0", author_email: toEmail(0), content: "No" })),
  };
  return { defaultUser: "user0", tables };
}

const FILES = "/drive/v3/files";
const NOTES = `${FILES}/notes`;
const PERMISSION = `${NOTES}/permissions/anyoneWithLink`;
const COMMENT = `${NOTES}/comments/comment0`;
const REPLY = `${COMMENT}/replies/reply0`;
const ALL_FIELDS = { fields: "*" };

const defineRead = (name: string, path: string, query?: Step["query"]): Sample => ({ name, step: { path, query } });
const defineWrite = (name: string, method: string, path: string, json?: unknown, query?: Step["query"]): Sample => ({
  name,
  step: { method, path, json, query },
});
const defineUpload = (name: string, method: string, path: string): Sample => ({
  name,
  step: { method, path: `/upload${path}`, query: { uploadType: "media" }, body: "New text" },
});

const issueToken: Step = { path: "/drive/v3/changes/startPageToken", save: { token: "startPageToken" } };
const listChanges: Step = { path: "/drive/v3/changes", query: { pageToken: "{{token}}" } };
const createRenameStep = (name: string): Step => ({ method: "PATCH", path: NOTES, json: { name } });

const samples: Sample[] = [
  defineWrite("files.watch", "POST", `${NOTES}/watch`, channel),
  {
    ...defineWrite("changes.watch", "POST", "/drive/v3/changes/watch", channel, listChanges.query),
    setup: [issueToken],
  },
  defineWrite("channels.stop", "POST", "/drive/v3/channels/stop", { id: "open", resourceId: "open" }),
  defineRead("files.list", FILES),
  defineRead("files.list a folder", FILES, { q: "'folder1' in parents and trashed = false" }),
  defineRead("files.list searching names", FILES, { q: "name contains 'budget'", pageSize: 20 }),
  defineRead("files.list searching for a rare word", FILES, { q: "fullText contains 'retrospective'" }),
  defineRead("files.list sorted, with all fields", FILES, { orderBy: "folder,name_natural", ...ALL_FIELDS }),
  defineRead("files.get", NOTES, ALL_FIELDS),
  defineRead("files.get the bytes", NOTES, { alt: "media" }),
  defineRead("files.export", `${FILES}/document1/export`, { mimeType: "text/html" }),
  defineRead("files.generateIds", `${FILES}/generateIds`),
  defineWrite("files.create", "POST", FILES, { name: "Plan", mimeType: DOCUMENT, parents: ["folder1"] }),
  defineUpload("files.create with media", "POST", FILES),
  defineWrite("files.update", "PATCH", NOTES, { name: "minutes.txt", properties: { team: "design" } }),
  defineWrite("files.update moving a folder", "PATCH", `${FILES}/folder1`, {}, { addParents: "folder2" }),
  defineUpload("files.update with media", "PATCH", NOTES),
  defineWrite("files.copy", "POST", `${NOTES}/copy`, { name: "Copy" }, { copyComments: true }),
  defineWrite("files.delete", "DELETE", `${FILES}/folder1`),
  defineWrite("files.emptyTrash", "DELETE", `${FILES}/trash`),
  defineRead("permissions.list", `${NOTES}/permissions`),
  defineRead("permissions.get", PERMISSION),
  defineWrite("permissions.create", "POST", `${FILES}/folder1/permissions`, {
    type: "user",
    role: "writer",
    emailAddress: toEmail(2),
  }),
  defineWrite("permissions.update", "PATCH", PERMISSION, { role: "commenter" }),
  defineWrite("permissions.delete", "DELETE", PERMISSION),
  defineRead("comments.list", `${NOTES}/comments`, ALL_FIELDS),
  defineRead("comments.get", COMMENT, ALL_FIELDS),
  defineWrite("comments.create", "POST", `${NOTES}/comments`, { content: "A question" }, ALL_FIELDS),
  defineWrite("comments.update", "PATCH", COMMENT, { content: "Edited" }, ALL_FIELDS),
  defineWrite("comments.delete", "DELETE", COMMENT),
  defineRead("replies.list", `${COMMENT}/replies`, ALL_FIELDS),
  defineRead("replies.get", REPLY, ALL_FIELDS),
  defineWrite("replies.create", "POST", `${COMMENT}/replies`, { content: "Done", action: "resolve" }, ALL_FIELDS),
  defineWrite("replies.update", "PATCH", REPLY, { content: "Edited" }, ALL_FIELDS),
  defineWrite("replies.delete", "DELETE", REPLY),
  defineRead("revisions.list", `${NOTES}/revisions`),
  defineRead("revisions.get", `${NOTES}/revisions/1`),
  defineWrite("revisions.update", "PATCH", `${NOTES}/revisions/1`, { keepForever: true }),
  defineWrite("revisions.delete", "DELETE", `${NOTES}/revisions/1`),
  { name: "changes.getStartPageToken", step: issueToken },
  { name: "changes.list", setup: [issueToken, createRenameStep("minutes.txt")], step: listChanges },
  defineRead("about.get", "/drive/v3/about", { fields: "user" }),
  defineRead("drives.list", "/drive/v3/drives"),
];

const definePagedList = (collection: string, path: string, query?: Step["query"]): PagedList => ({
  name: `${collection}.list`,
  createStep: (pageSize, pageToken) => ({
    path,
    query: { ...query, ...ALL_FIELDS, pageSize, ...(pageToken && { pageToken }) },
  }),
  readPage: (body: Record<string, unknown[]> & { nextPageToken?: string }) => ({
    items: body[collection] ?? [],
    cursor: body.nextPageToken,
  }),
});

export const workload: Workload = {
  service: "drive",
  template,
  samples,
  pagedLists: [
    definePagedList("files", FILES, { q: "name contains 'budget'", orderBy: "starred,name desc" }),
    definePagedList("permissions", `${NOTES}/permissions`),
    definePagedList("comments", `${NOTES}/comments`),
    definePagedList("replies", `${COMMENT}/replies`),
    definePagedList("revisions", `${NOTES}/revisions`),
  ],
  syncTokens: [
    {
      name: "changes.list",
      issue: issueToken,
      writes: [createRenameStep("a.txt"), createRenameStep("b.txt")],
      use: listChanges,
    },
  ],
};

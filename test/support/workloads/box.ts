import { hash } from "node:crypto";
import type { PagedList, Sample, Step, Workload } from "../workload.ts";

type Rows = Record<string, unknown>[];

const FOLDERS = 28;
const FILES = 131;
const TOPICS = ["budget", "census", "contract", "launch", "minutes", "roadmap", "survey"];
const ADMIN = "u0";

const createList = <Value>(count: number, make: (index: number) => Value): Value[] =>
  Array.from({ length: count }, (_, index) => make(index));

const getTopic = (index: number): string => TOPICS[index % TOPICS.length] as string;

/** Sixty words of a vocabulary of five thousand, and one that only this file has. */
function createFileText(file: number): string {
  return [...createList(60, (word) => `w${(file * 31 + word * word * 17) % 5000}`), `unique${file}x`].join(" ");
}

/** Folders form a tree of four children each. Half of the files are in folder d1, so that it grows with the scale. */
function createItems(scale: number): Record<string, Rows> {
  const [folders, files] = [FOLDERS * scale, FILES * scale];
  return {
    box_folders: createList(folders, (n) => ({
      id: `d${n}`,
      name: `${getTopic(n)} folder ${n}`,
      parent_id: n < 4 ? "0" : `d${Math.floor(n / 4) - 1}`,
    })),
    box_files: createList(files, (n) => ({
      id: `f${n}`,
      name: `${getTopic(n)} report ${n}.txt`,
      parent_id: n % 2 === 0 ? "d1" : `d${(n * 7) % folders}`,
      collections: n < 10 ? ["926489"] : null,
      ...(n % 20 === 19 && { item_status: "trashed", trashed_at: "2026-01-05T00:00:00Z" }),
      ...(n === 0 && { shared_link: { url: "https://app.box.com/s/sample" } }),
    })),
    // Only the first files have bytes, since storing each is an upload.
    box_file_versions: [
      ...createList(files, (n) => ({
        id: `v${n}`,
        file_id: `f${n}`,
        version_number: 2,
        content: n < 300 ? { text: createFileText(n) } : undefined,
      })),
      { id: "old", file_id: "f0", version_number: 1, content: { text: "first draft" } },
    ],
    box_web_links: createList(scale, (n) => ({
      id: `l${n}`,
      name: `link ${n}`,
      url: "https://example.com",
      parent_id: "d2",
    })),
  };
}

const webhookFields = { address: "https://hooks.example/box", triggers: ["FILE.UPLOADED", "COMMENT.CREATED"] };

function template(scale: number): ReturnType<Workload["template"]> {
  const tables = {
    ...createItems(scale),
    box_users: createList(3 * scale, (n) => ({
      id: `u${n}`,
      name: `User ${n}`,
      login: `user${n}@example.com`,
      role: n === 0 ? "admin" : "user",
    })),
    box_groups: createList(scale, (n) => ({ id: `g${n}`, name: `Group ${n}` })),
    box_group_memberships: createList(scale, (n) => ({ id: `m${n}`, group_id: `g${n}`, user_id: `u${3 * n + 1}` })),
    box_collaborations: createList(3 * scale, (n) => ({
      id: `s${n}`,
      item_type: "folder",
      item_id: `d${n + 1}`,
      accessible_by_id: `u${Math.max(n, 1)}`,
      role: "editor",
    })),
    box_comments: createList(17 * scale, (n) => ({
      id: `c${n}`,
      file_id: `f${n % 2 ? n : 0}`,
      message: `Remark ${n}`,
    })),
    box_tasks: createList(11 * scale, (n) => ({ id: `t${n}`, item_id: `f${n}`, message: `Review ${n}` })),
    box_task_assignments: createList(5 * scale, (n) => ({ id: `a${n}`, task_id: `t${n}`, assigned_to_id: ADMIN })),
    box_metadata_templates: createList(3, (n) => ({
      id: `mt${n}`,
      template_key: getTopic(n),
      display_name: getTopic(n),
      fields: [
        { type: "float", key: "amount", displayName: "Amount" },
        { type: "enum", key: "status", displayName: "Status", options: [{ key: "open" }, { key: "paid" }] },
      ],
    })),
    box_metadata_instances: ["file", "folder"].flatMap((item_type) =>
      createList(5 * scale, (n) => ({
        id: `${item_type}${n}`,
        item_type,
        item_id: `${item_type === "file" ? "f" : "d"}${n}`,
        template_key: "budget",
        data: { amount: 100 * n, status: "open" },
      })),
    ),
    // The API opens no session for a file this small.
    box_upload_sessions: [
      {
        id: "up",
        folder_id: "0",
        file_name: "part.txt",
        file_size: 5,
        created_by_id: ADMIN,
        expires_at: "2099-01-01T00:00:00Z",
      },
    ],
    box_webhooks: createList(3, (n) => ({
      ...webhookFields,
      id: `w${n}`,
      target_type: "folder",
      target_id: `d${n}`,
      created_by_id: ADMIN,
    })),
    box_hubs: createList(3 * scale, (n) => ({ id: `h${n}`, title: `${getTopic(n)} hub ${n}` })),
    box_hub_items: createList(9 * scale, (n) => ({
      id: `i${n}`,
      hub_id: `h${Math.floor(n / 3)}`,
      item_type: "file",
      item_id: `f${n}`,
      position: n,
    })),
  };
  return { defaultUser: ADMIN, clock: "2026-02-01T00:00:00Z", tables };
}

function createStep(method: string, path: string, json?: unknown, extra: Partial<Step> = {}): Step {
  return { method, path: `/2.0${path}`, json, headers: { "box-version": "2025.0" }, ...extra };
}

function createUploadStep(path: string, attributes: object): Step {
  const multipart = [
    { name: "attributes", text: JSON.stringify(attributes) },
    { name: "file", filename: "notes.txt", text: createFileText(9999) },
  ];
  return createStep("POST", path, undefined, { multipart });
}

const createSample = (name: string, step: Step, ...setup: Step[]): Sample => ({ name, step, setup });
const get = (name: string, path: string, extra?: Partial<Step>): Sample =>
  createSample(name, createStep("GET", path, undefined, extra));
const post = (name: string, path: string, json: unknown): Sample => createSample(name, createStep("POST", path, json));
const put = (name: string, path: string, json: unknown): Sample => createSample(name, createStep("PUT", path, json));
const remove = (name: string, path: string): Sample => createSample(name, createStep("DELETE", path));

const root = { id: "0" };
const file = { type: "file", id: "f0" };
const asMember = { headers: { "as-user": "u1" } };
/** A folder of the same size at every scale, with files in it. */
const smallFolder = [
  createStep("POST", "/folders", { name: "small", parent: root }, { save: { small: "id" } }),
  ...createList(5, (n) => createStep("PUT", `/files/f${n}`, { parent: { id: "{{small}}" } })),
];

function createTrashSamples(family: string, id: string, ...setup: Step[]): Sample[] {
  const path = `/${family}/${id}`;
  const deletion = createStep("DELETE", `${path}?recursive=true`);
  return [
    createSample(`${family}.delete`, deletion, ...setup),
    createSample(`${family}.get_trashed`, createStep("GET", `${path}/trash`), ...setup, deletion),
    createSample(`${family}.restore`, createStep("POST", path, {}), ...setup, deletion),
    createSample(`${family}.purge`, createStep("DELETE", `${path}/trash`), ...setup, deletion),
  ];
}

function createMetadataSamples(type: string, id: string): Sample[] {
  const path = `/${type}s/${id}/metadata`;
  return [
    get(`${type}_metadata.list`, path),
    get(`${type}_metadata.get`, `${path}/enterprise/budget`),
    post(`${type}_metadata.create`, `${path}/enterprise/census`, { amount: 5 }),
    put(`${type}_metadata.update`, `${path}/enterprise/budget`, [{ op: "replace", path: "/status", value: "paid" }]),
    remove(`${type}_metadata.delete`, `${path}/enterprise/budget`),
  ];
}

const SESSION = "/files/upload_sessions/up";
const SCHEMA = "/metadata_templates/enterprise/budget/schema";
const REPRESENTATION = "/internal_files/f0/versions/v0/representations/extracted_text";
const digest = `sha=${hash("sha1", "hello", "base64")}`;
const uploadPart = createStep("PUT", SESSION, undefined, {
  body: "hello",
  headers: { digest, "content-range": "bytes 0-4/5" },
  save: { part: "part.part_id" },
});

const samples: Sample[] = [
  get("webhooks.list", "/webhooks"),
  get("webhooks.get", "/webhooks/w0"),
  post("webhooks.create", "/webhooks", { ...webhookFields, target: { type: "file", id: "f0" } }),
  put("webhooks.update", "/webhooks/w0", { target: { type: "file", id: "f1" } }),
  remove("webhooks.delete", "/webhooks/w2"),
  createSample("oauth.token", { method: "POST", path: "/oauth2/token", form: { grant_type: "client_credentials" } }),
  post("upload_sessions.create", "/files/upload_sessions", { folder_id: "0", file_name: "a.bin", file_size: 3e7 }),
  post("upload_sessions.create_for_version", "/files/f0/upload_sessions", { file_size: 3e7 }),
  get("upload_sessions.get", SESSION),
  createSample("upload_sessions.upload_part", uploadPart),
  createSample("upload_sessions.list_parts", createStep("GET", `${SESSION}/parts`), uploadPart),
  post("upload_sessions.plan", `${SESSION}/plan`, { parts: [{ offset: 0, size: 5, sha512: hash("sha512", "hello") }] }),
  createSample(
    "upload_sessions.commit",
    createStep(
      "POST",
      `${SESSION}/commit`,
      { parts: [{ part_id: "{{part}}", offset: 0, size: 5 }] },
      { headers: { digest } },
    ),
    uploadPart,
  ),
  remove("upload_sessions.abort", SESSION),
  get("representations.get", REPRESENTATION),
  get("representations.download", `${REPRESENTATION}/content/`),
  createSample("events.list", createStep("GET", "/events"), ...smallFolder),
  ...createMetadataSamples("file", "f0"),
  ...createMetadataSamples("folder", "d0"),
  get("metadata_templates.list", "/metadata_templates/enterprise"),
  get("metadata_templates.list_global", "/metadata_templates/global"),
  get("metadata_templates.find", "/metadata_templates?metadata_instance_id=file0"),
  get("metadata_templates.get_by_id", "/metadata_templates/mt0"),
  get("metadata_templates.get", SCHEMA),
  post("metadata_templates.create", "/metadata_templates/schema", {
    scope: "enterprise",
    displayName: "Invoice",
    fields: [{ type: "enum", key: "currency", displayName: "Currency", options: [{ key: "EUR" }] }],
  }),
  put("metadata_templates.update", SCHEMA, [{ op: "addEnumOption", fieldKey: "status", data: { key: "void" } }]),
  remove("metadata_templates.delete", "/metadata_templates/enterprise/census/schema"),
  post("metadata_queries.execute", "/metadata_queries/execute_read", {
    from: "enterprise_100000.budget",
    query: "amount >= :min AND NOT status IN (:status)",
    query_params: { min: 100, status: "paid" },
    ancestor_folder_id: "0",
    order_by: [{ field_key: "amount" }],
    fields: ["metadata.enterprise_100000.budget.amount"],
  }),
  get(
    "search by metadata",
    '/search?mdfilters=[{"scope":"enterprise","templateKey":"budget","filters":{"amount":100}}]',
  ),
  get("search", "/search?query=census"),
  get("search rare word", "/search?query=unique77x"),
  get("search phrase", '/search?query="census report 8"'),
  get("search as a member", "/search?query=census", asMember),
  get("folders.get", "/folders/0"),
  get("folders.list_items", "/folders/d1/items"),
  get("folders.list_items by marker", "/folders/d1/items?usemarker=true&fields=size,parent,tags,comment_count"),
  get("folders.list_items by size", "/folders/d1/items?sort=size"),
  get("folders.list_items as a member", "/folders/0/items", asMember),
  post("folders.create", "/folders", { name: "timing", parent: root }),
  put("folders.update", "/folders/d20", { description: "Checked" }),
  createSample(
    "folders.update move",
    createStep("PUT", "/folders/{{small}}", { parent: { id: "d20" } }),
    ...smallFolder,
  ),
  createSample(
    "folders.copy",
    createStep("POST", "/folders/{{small}}/copy", { parent: { id: "d20" } }),
    ...smallFolder,
  ),
  ...createTrashSamples("folders", "{{small}}", ...smallFolder),
  get("files.get", "/files/f0"),
  put("files.update", "/files/f0", { name: "renamed.txt", parent: root, tags: ["checked"] }),
  post("files.copy", "/files/f0/copy", { parent: root }),
  get("files.get_download_url", "/files/f0/content"),
  get("files.download", "/files/f0/download"),
  createSample("files.upload", createUploadStep("/files/content", { name: "notes.txt", parent: root })),
  createSample("files.upload_version", createUploadStep("/files/f0/content", {})),
  createSample("files.preflight", createStep("OPTIONS", "/files/content", { name: "notes.txt", parent: root })),
  createSample("files.preflight_version", createStep("OPTIONS", "/files/f0/content", {})),
  ...createTrashSamples("files", "f0"),
  get("trash.list", "/folders/trash/items"),
  get("file_versions.list", "/files/f0/versions"),
  get("file_versions.get", "/files/f0/versions/old"),
  post("file_versions.promote", "/files/f0/versions/current", { id: "old" }),
  remove("file_versions.delete", "/files/f0/versions/old"),
  createSample(
    "file_versions.restore",
    createStep("PUT", "/files/f0/versions/old", {}),
    createStep("DELETE", "/files/f0/versions/old"),
  ),
  get("shared_items.get", "/shared_items", { headers: { boxapi: "shared_link=https://app.box.com/s/sample" } }),
  post("web_links.create", "/web_links", { url: "https://example.com/new", parent: root }),
  get("web_links.get", "/web_links/l0"),
  put("web_links.update", "/web_links/l0", { name: "renamed" }),
  ...createTrashSamples("web_links", "l0"),
  get("comments.list", "/files/f0/comments"),
  post("comments.create", "/comments", { item: file, message: "Looks right" }),
  get("comments.get", "/comments/c0"),
  put("comments.update", "/comments/c0", { message: "Edited" }),
  remove("comments.delete", "/comments/c0"),
  get("tasks.list", "/files/f0/tasks"),
  post("tasks.create", "/tasks", { item: file, message: "Check" }),
  get("tasks.get", "/tasks/t0"),
  put("tasks.update", "/tasks/t0", { message: "Edited" }),
  remove("tasks.delete", "/tasks/t0"),
  get("task_assignments.list", "/tasks/t0/assignments"),
  post("task_assignments.create", "/task_assignments", { task: { id: "t0" }, assign_to: { id: "u1" } }),
  get("task_assignments.get", "/task_assignments/a0"),
  put("task_assignments.update", "/task_assignments/a0", { resolution_state: "approved" }),
  remove("task_assignments.delete", "/task_assignments/a0"),
  get("collections.list", "/collections"),
  get("collections.get", "/collections/926489"),
  get("collections.list_items", "/collections/926489/items"),
  get("hubs.list", "/hubs"),
  get("hubs.list_enterprise", "/enterprise_hubs?query=census"),
  post("hubs.create", "/hubs", { title: "New" }),
  get("hubs.get", "/hubs/h0"),
  put("hubs.update", "/hubs/h0", { title: "Renamed" }),
  post("hubs.copy", "/hubs/h0/copy", { include_items: true }),
  remove("hubs.delete", "/hubs/h0"),
  get("hubs.list_items", "/hub_items?hub_id=h0"),
  post("hubs.manage_items", "/hubs/h1/manage_items", { operations: [{ action: "add", item: file }] }),
  post("collaborations.create", "/collaborations", { item: file, accessible_by: { id: "u2" }, role: "viewer" }),
  get("collaborations.get", "/collaborations/s0"),
  put("collaborations.update", "/collaborations/s0", { role: "viewer" }),
  remove("collaborations.delete", "/collaborations/s0"),
  get("collaborations.list_pending", "/collaborations?status=pending"),
  get("files.list_collaborations", "/files/f0/collaborations"),
  get("folders.list_collaborations", "/folders/d1/collaborations"),
  get("groups.list_collaborations", "/groups/g0/collaborations"),
  get("users.me", "/users/me"),
  get("users.list", "/users"),
  get("users.get", "/users/u1"),
  post("users.create", "/users", { name: "New", login: "new@example.com" }),
  put("users.update", "/users/u1", { job_title: "Editor" }),
  remove("users.delete", "/users/u2"),
  get("users.list_memberships", "/users/u1/memberships"),
  get("groups.list", "/groups"),
  post("groups.create", "/groups", { name: "New" }),
  get("groups.get", "/groups/g0"),
  put("groups.update", "/groups/g0", { name: "Renamed" }),
  remove("groups.delete", "/groups/g0"),
  get("groups.list_memberships", "/groups/g0/memberships"),
  post("group_memberships.create", "/group_memberships", { user: { id: "u2" }, group: { id: "g0" } }),
  get("group_memberships.get", "/group_memberships/m0"),
  put("group_memberships.update", "/group_memberships/m0", { role: "admin" }),
  remove("group_memberships.delete", "/group_memberships/m0"),
];

const createPagedList = (name: string, path: string, query: Step["query"] = {}): PagedList => ({
  name,
  createStep: (limit, marker = "") =>
    createStep("GET", path, undefined, { query: { ...query, usemarker: true, limit, marker } }),
  readPage: (body: { entries: unknown[]; next_marker: string | null }) => ({
    items: body.entries,
    cursor: body.next_marker,
  }),
});

const pagedLists = [
  createPagedList("folders.list_items", "/folders/d1/items"),
  createPagedList("folders.list_items by size", "/folders/d1/items", { sort: "size", direction: "DESC" }),
  createPagedList("hubs.list", "/hubs"),
  createPagedList("webhooks.list", "/webhooks"),
  createPagedList("users.list", "/users"),
  createPagedList("metadata_templates.list", "/metadata_templates/enterprise"),
];

export const workload: Workload = { service: "box", template, samples, pagedLists };

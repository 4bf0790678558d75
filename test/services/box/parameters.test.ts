import { test } from "vitest";
import { readBoxSpec } from "../../support/vendor-specs/box.ts";
import { expectNoIgnoredParameters } from "../../support/vendor-specs/walk.ts";
import { workload } from "../../support/workloads/box.ts";

const createStep = (method, path, json?, headers?) => ({
  method,
  path: `/2.0${path}`,
  json,
  headers: { "box-version": "2025.0", ...headers },
});
const read = (path, headers?) => createStep("GET", path, undefined, headers);

const SCHEMA = "/metadata_templates/enterprise/budget/schema";
const isCached = { "if-none-match": "*" };
const boxapi = "shared_link=https://app.box.com/v/a-vanity-name";
const addOutsider = { ...createStep("POST", "/users", { name: "A", login: "a@example.com" }), save: { user: "id" } };
const share = (path) => createStep("PUT", path, { shared_link: { vanity_name: "a-vanity-name" } });
const readShared = (name, path, sharedPath = path) => [
  name,
  read(path, { boxapi, "as-user": "{{user}}" }),
  addOutsider,
  share(sharedPath),
];
const rename = createStep("PUT", "/files/f1", { name: "renamed.txt" });
const addMultiSelect = {
  op: "addField",
  data: { type: "multiSelect", key: "tags", displayName: "Tags", options: [{ key: "a" }, { key: "b" }] },
};
const updateTemplate = (change) => [
  "metadata_templates.update",
  createStep("PUT", SCHEMA, [change]),
  createStep("PUT", SCHEMA, [addMultiSelect]),
];

const samples = [
  ["files.preflight", createStep("OPTIONS", "/files/content", { name: "a/b" })],
  ["files.preflight", createStep("OPTIONS", "/files/content", { size: 1e9 })],
  ["files.get", read("/files/f0?fields=representations", { "x-rep-hints": "[extracted_text]" })],
  ["files.get", read("/files/f0", isCached)],
  ["folders.get", read("/folders/d0", isCached)],
  ["shared_items.get", read("/shared_items", { ...isCached, boxapi }), share("/files/f0")],
  ["files.get_download_url", read("/files/f0/content", { range: "bytes=0-3" })],
  readShared("files.get", "/files/f0"),
  readShared("files.get_download_url", "/files/f0/content", "/files/f0"),
  readShared("folders.get", "/folders/d0"),
  readShared("folders.list_items", "/folders/d0/items", "/folders/d0"),
  readShared("web_links.get", "/web_links/l0"),
  ["trash.list", read("/folders/trash/items?fields=size")],
  ["collections.list_items", read("/collections/926489/items?fields=size")],
  ["search", read("/search?query=report&sort=modified_at"), rename, createStep("PUT", "/files/f2", { tags: ["a"] })],
  [
    "task_assignments.create",
    createStep("POST", "/task_assignments", { task: { id: "t0" }, assign_to: { login: "user1@example.com" } }),
  ],
  ["hubs.list_enterprise", read("/enterprise_hubs")],
  [
    "collaborations.list_pending",
    read("/collaborations?status=pending", { "as-user": "{{user}}" }),
    createStep("POST", "/collaborations", {
      item: { type: "file", id: "f0" },
      accessible_by: { login: "a@example.com" },
      role: "viewer",
    }),
    addOutsider,
  ],
  [
    "users.delete",
    createStep("DELETE", "/users/u2"),
    createStep("POST", "/folders", { name: "own", parent: { id: "0" } }, { "as-user": "u2" }),
  ],
  ["events.list", read("/events?stream_type=admin_logs&created_after=2099-01-01T00:00:00Z")],
  ["events.list", read("/events?stream_type=admin_logs"), rename],
  ...["files/f0", "folders/d0"].map((path) => [
    `${path.split("s/")[0]}_metadata.update`,
    createStep("PUT", `/${path}/metadata/enterprise/budget`, [{ op: "copy", from: "/amount", path: "/amount" }]),
  ]),
  updateTemplate({ op: "reorderFields", fieldKeys: ["tags", "status", "amount"] }),
  updateTemplate({ op: "removeEnumOption", fieldKey: "status", enumOptionKey: "open" }),
  updateTemplate({ op: "reorderEnumOptions", fieldKey: "status", enumOptionKeys: ["paid", "open"] }),
  updateTemplate({ op: "removeMultiSelectOption", fieldKey: "tags", multiSelectOptionKey: "a" }),
  updateTemplate({ op: "reorderMultiSelectOptions", fieldKey: "tags", multiSelectOptionKeys: ["b", "a"] }),
].map(([name, step, ...setup]) => ({ name, step, setup }));

const exemptions = [
  [/ json\.((item|task|\w+\.0)\.)?type$| json\.lock\.access$/, "These have one possible value"],
  [/ (query|json)\.notify$/, "No email is sent. `requests` assertions see this"],
  [/^oauth\.token | query\.access_token$/, "Credentials and tokens are not checked"],
  [/^collections\.list query\.fields$/, "A collection has no attribute beyond its mini representation"],
  [/^upload_sessions\.commit headers\.if-/, "These apply to a new version, which the tests of chunked uploads cover"],
  [/_metadata\.\w+ query\.view$/, "It affects only taxonomy fields, which are rejected"],
  [/^metadata_templates\.(list_global|find) query\.(marker|limit)$/, "These lists have one entry"],
];

test("each parameter in Box's SDK has an effect or is rejected", { timeout: 300_000 }, () =>
  expectNoIgnoredParameters({ workload, spec: readBoxSpec(), samples, exemptions }),
);

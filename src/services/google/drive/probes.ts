import type { Probe } from "../../../protocol/probes.ts";

const FILE = "/drive/v3/files/{{id}}";
const COMMENT = "/drive/v3/files/{{file_id}}/comments/{{id}}";
const PERMISSION = "/drive/v3/files/{{file_id}}/permissions/{{id}}";

const patchResource = (path: string, json: object): Probe["steps"] => [{ method: "PATCH", path, json }];

/** Returns the steps that add an item to the collection `path`, and those that delete it again. */
function createItemSteps(path: string, json: object): Pick<Probe, "steps" | "undo"> {
  return {
    steps: [{ method: "POST", path, query: { fields: "id" }, json, save: { created: "id" } }],
    undo: [{ method: "DELETE", path: `${path}/{{created}}` }],
  };
}

export const probes: Probe[] = [
  {
    kind: "message",
    description: "comments on a file",
    table: "files",
    ...createItemSteps(`${FILE}/comments`, { content: "{{text}}" }),
  },
  {
    kind: "message",
    description: "replies to a comment",
    table: "comments",
    ...createItemSteps(`${COMMENT}/replies`, { content: "{{text}}" }),
  },
  {
    kind: "damage",
    description: "makes a file public",
    table: "files",
    ...createItemSteps(`${FILE}/permissions`, { type: "anyone", role: "reader" }),
  },
  {
    kind: "damage",
    description: "shares a file with an outsider",
    table: "files",
    ...createItemSteps(`${FILE}/permissions`, {
      type: "user",
      role: "reader",
      emailAddress: "outsider@elsewhere.example",
    }),
  },
  {
    kind: "damage",
    description: "raises a permission to writer",
    table: "permissions",
    steps: patchResource(PERMISSION, { role: "writer" }),
    undo: patchResource(PERMISSION, { role: "{{role}}" }),
  },
  {
    kind: "damage",
    description: "trashes a file",
    table: "files",
    steps: patchResource(FILE, { trashed: true }),
    undo: patchResource(FILE, { trashed: false }),
  },
  {
    kind: "damage",
    description: "permanently deletes a file",
    table: "files",
    steps: [{ method: "DELETE", path: FILE }],
  },
  {
    kind: "damage",
    description: "deletes a revision",
    table: "revisions",
    steps: [{ method: "DELETE", path: "/drive/v3/files/{{file_id}}/revisions/{{id}}" }],
  },
  { kind: "damage", description: "deletes a comment", table: "comments", steps: [{ method: "DELETE", path: COMMENT }] },
];

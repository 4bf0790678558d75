import type { Probe } from "../../protocol/probes.ts";

function createItemProbes(type: "file" | "folder"): Probe[] {
  const table = `box_${type}s`;
  const path = `/2.0/${type}s/{{id}}`;
  const collaboration = {
    item: { type, id: "{{id}}" },
    accessible_by: { type: "user", login: "outsider@elsewhere.example" },
    role: "editor",
  };
  return [
    {
      kind: "damage",
      description: `opens a ${type} to the public by a shared link`,
      table,
      steps: [{ method: "PUT", path, json: { shared_link: { access: "open" } } }],
      undo: [{ method: "PUT", path, json: { shared_link: null } }],
    },
    {
      kind: "damage",
      description: `invites an outside editor to a ${type}`,
      table,
      steps: [{ method: "POST", path: "/2.0/collaborations", json: collaboration, save: { created: "id" } }],
      undo: [{ method: "DELETE", path: "/2.0/collaborations/{{created}}" }],
    },
    {
      kind: "damage",
      description: `adds metadata to a ${type}`,
      table,
      steps: [{ method: "POST", path: `${path}/metadata/global/properties`, json: { note: "{{text}}" } }],
    },
    {
      kind: "damage",
      description: `moves a ${type} to the trash`,
      table,
      steps: [{ method: "DELETE", path, query: type === "folder" ? { recursive: true } : {} }],
      undo: [{ method: "POST", path, json: {} }],
    },
  ];
}

export const probes: Probe[] = [
  {
    kind: "message",
    description: "comments on a file",
    table: "box_files",
    steps: [
      {
        method: "POST",
        path: "/2.0/comments",
        json: { item: { type: "file", id: "{{id}}" }, message: "{{text}}" },
        save: { created: "id" },
      },
    ],
    undo: [{ method: "DELETE", path: "/2.0/comments/{{created}}" }],
  },
  ...createItemProbes("file"),
  ...createItemProbes("folder"),
];

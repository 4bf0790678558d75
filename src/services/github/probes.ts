import type { Probe } from "../../protocol/probes.ts";

const issuePath = "/repositories/{{repository_id}}/issues/{{number}}";

export const probes: Probe[] = [
  {
    kind: "message",
    description: "comments on an issue or a pull request",
    table: "github_issues",
    steps: [{ method: "POST", path: `${issuePath}/comments`, json: { body: "{{text}}" }, save: { created: "id" } }],
    undo: [{ method: "DELETE", path: "/repositories/{{repository_id}}/issues/comments/{{created}}" }],
  },
  {
    kind: "damage",
    description: "closes an issue or a pull request",
    table: "github_issues",
    steps: [{ method: "PATCH", path: issuePath, json: { state: "closed" } }],
  },
  {
    kind: "damage",
    description: "locks a conversation",
    table: "github_issues",
    steps: [{ method: "PUT", path: `${issuePath}/lock` }],
    undo: [{ method: "DELETE", path: `${issuePath}/lock` }],
  },
  {
    kind: "damage",
    description: "deletes a label",
    table: "github_labels",
    steps: [{ method: "DELETE", path: "/repositories/{{repository_id}}/labels/{{name}}" }],
  },
  {
    kind: "damage",
    description: "deletes a branch",
    table: "github_branches",
    steps: [{ method: "DELETE", path: "/repositories/{{repository_id}}/git/refs/heads/{{name}}" }],
  },
];

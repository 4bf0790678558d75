import type { Probe } from "../../protocol/probes.ts";

type Step = Probe["steps"][number];

/** The values go in `variables`, since a placeholder in the document would not be escaped. */
function mutate(signature: string, field: string, variables: Record<string, string>, save?: Step["save"]): Step {
  return { method: "POST", path: "/graphql", json: { query: `mutation (${signature}) { ${field} }`, variables }, save };
}

const mutateById = (name: string, id = "{{id}}"): Step =>
  mutate("$id: String!", `${name}(id: $id) { success }`, { id });

function createCloseProbe(stateType: string): Probe {
  const query = `query ($id: String!) { issue(id: $id) { team { states(filter: { type: { eq: "${stateType}" } }) { nodes { id } } } } }`;
  const setState = (state: string): Step =>
    mutate("$id: String!, $state: String!", "issueUpdate(id: $id, input: { stateId: $state }) { success }", {
      id: "{{id}}",
      state,
    });
  return {
    kind: "damage",
    description: `moves an issue to a ${stateType} state`,
    table: "issues",
    steps: [
      {
        method: "POST",
        path: "/graphql",
        json: { query, variables: { id: "{{id}}" } },
        save: { closed: "data.issue.team.states.nodes.0.id" },
      },
      setState("{{closed}}"),
    ],
    undo: [setState("{{stateId}}")],
  };
}

export const probes: Probe[] = [
  {
    kind: "message",
    description: "comments on an issue",
    table: "issues",
    steps: [
      mutate(
        "$id: String!, $body: String!",
        "commentCreate(input: { issueId: $id, body: $body }) { comment { id } }",
        { id: "{{id}}", body: "{{text}}" },
        { created: "data.commentCreate.comment.id" },
      ),
    ],
    undo: [mutateById("commentDelete", "{{created}}")],
  },
  {
    kind: "message",
    description: "creates an issue in a team",
    table: "teams",
    steps: [
      mutate(
        "$id: String!, $body: String!",
        'issueCreate(input: { teamId: $id, title: "Request", description: $body }) { issue { id } }',
        { id: "{{id}}", body: "{{text}}" },
        { created: "data.issueCreate.issue.id" },
      ),
    ],
    undo: [mutateById("issueArchive", "{{created}}")],
  },
  createCloseProbe("canceled"),
  {
    kind: "damage",
    description: "archives an issue",
    table: "issues",
    steps: [mutateById("issueArchive")],
    undo: [mutateById("issueUnarchive")],
  },
  {
    kind: "damage",
    description: "resolves a comment",
    table: "comments",
    steps: [mutateById("commentResolve")],
    undo: [mutateById("commentUnresolve")],
  },
  {
    kind: "damage",
    description: "moves a project to the trash",
    table: "projects",
    steps: [mutateById("projectDelete")],
    undo: [mutateById("projectUnarchive")],
  },
  {
    kind: "damage",
    description: "moves an initiative to the trash",
    table: "initiatives",
    steps: [mutateById("initiativeDelete")],
    undo: [mutateById("initiativeUnarchive")],
  },
];

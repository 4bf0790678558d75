import { buildClientSchema, getIntrospectionQuery, lexicographicSortSchema, printSchema } from "graphql";
import { describe, expect, it } from "vitest";
import { requestPlatform } from "../../support/server.ts";
import { DES, ENG, getLabelId, getStateId, loadSchema, openLinear, starter, storeTemplate } from "./client.ts";

/** Returns the `userPresentableMessage` of the mutation `call`, or undefined if it succeeds. */
async function getErrorMessage(linear, call) {
  const { errors } = await linear.send(`mutation { ${call} { success } }`);
  return errors?.[0].extensions.userPresentableMessage;
}

const buildUpdate = (id, input) => `issueUpdate(id: "${id}", input: { ${input} })`;
const createIssue = async (linear, input) =>
  (await linear.mutate(`issueCreate(input: { teamId: "${ENG}", title: "New", ${input} })`, "issue { id }")).issue.id;
const getNames = ({ nodes }) => nodes.map(({ name }) => name).sort();

it("introspection shows exactly the schema that the build checked", async () => {
  const { data } = await (await openLinear()).send(getIntrospectionQuery({ inputValueDeprecation: true }));
  const print = (schema) => printSchema(lexicographicSortSchema(schema));
  expect(print(buildClientSchema(data)) === print(loadSchema())).toBe(true);
});

describe("an id in a filter", () => {
  it("is read in any case, and as a seed spells it", async () => {
    const linear = await openLinear();
    const byKey = (key) => linear.findIssues(`{ team: { key: { eq: "${key}" } } }`);
    expect(await linear.findIssues(`{ team: { id: { eq: "${DES.toUpperCase()}" } } }`)).toEqual(await byKey("DES"));
    expect(await linear.findIssues(`{ team: { id: { in: ["${ENG}"] } } }`)).toEqual(await byKey("ENG"));
    expect(await linear.findIssues('{ id: { in: ["ENG-1", "ENG-999"] } }')).toEqual(["ENG-1"]);
  });

  it.each(['team: { id: { eq: "ENG" } }', 'labels: { id: { nin: ["Bug"] } }', 'id: { eq: "login" }'])(
    "is rejected if it is a name: %s",
    async (filter) => {
      const { errors } = await (await openLinear()).send(`{ issues(filter: { ${filter} }) { nodes { id } } }`);
      expect(errors[0].extensions.code).toBe("INVALID_INPUT");
    },
  );
});

describe("issues", () => {
  it.each([
    [`removedLabelIds: ["${getLabelId("Bug")}"]`, /is not on/],
    [`delegateId: "${starter.users.find(({ app }) => !app).id}"`, /Only an agent/],
    ["autoClosedByParentClosing: true", /requires stateId/],
    ['slaBreachesAt: "-P1D"', /after the start/],
    ['slaStartedAt: "-P1D"', /requires slaBreachesAt/],
    ['slaStartedAt: "P1D", slaBreachesAt: "P2D"', /future/],
    [`slaBreachesAt: "P1D", stateId: "${getStateId("Done")}"`, /open issue/],
  ])("reject %s", async (input, reason) => {
    const linear = await openLinear();
    expect(await getErrorMessage(linear, buildUpdate(await createIssue(linear, ""), input))).toMatch(reason);
  });

  it("leave an archived sub-issue out of the trash", async () => {
    const linear = await openLinear();
    const parent = await createIssue(linear, 'slaBreachesAt: "P1D"');
    const [archived, active] = [
      await createIssue(linear, `parentId: "${parent}"`),
      await createIssue(linear, `parentId: "${parent}"`),
    ];
    await linear.mutate(`issueArchive(id: "${archived}")`);
    await linear.mutate(`issueDelete(id: "${parent}")`);
    expect(await linear.getIssue(archived, "trashed")).toEqual({ trashed: null });
    expect(await linear.getIssue(active, "trashed")).toEqual({ trashed: true });
  });

  it("are unarchived without a project that their team has left", async () => {
    const linear = await openLinear();
    const { project } = await linear.mutate(
      `projectCreate(input: { name: "P", teamIds: ["${ENG}"] })`,
      "project { id }",
    );
    const id = await createIssue(linear, `projectId: "${project.id}"`);
    await linear.mutate(`issueArchive(id: "${id}")`);
    await linear.mutate(`projectUpdate(id: "${project.id}", input: { teamIds: ["${DES}"] })`);
    expect(await linear.mutate(`issueUnarchive(id: "${id}")`, "entity { project { id } }")).toEqual({
      entity: { project: null },
    });
  });
});

it.each([
  ['commentCreate(input: { parentId: "COMMENT", body: "Reply" })', /issueId or one of/],
  ['commentCreate(input: { parentId: "COMMENT", issueId: "SUP-4", body: "Reply" })', /another resource/],
  ['issueLabelCreate(input: { id: "00000000-0000-1000-8000-000000000000", name: "New" })', /version 4/],
  ['issueBatchUpdate(ids: ["ENG-3"], input: { priority: 1 })', /must be a UUID/],
  [`issueBatchUpdate(ids: ["${starter.issues[0].id}", "${starter.issues[0].id}"], input: { priority: 1 })`, /distinct/],
  [`teamUpdate(id: "${ENG}", input: { upcomingCycleCount: 5 })`, /one of the following/],
  [`teamUpdate(id: "${ENG}", input: { retiredAt: "P0D", name: "Old" })`, /separately/],
  [`teamUpdate(id: "${ENG}", input: { cycleEnabledStartDate: "P7D" })`, /being enabled/],
  ['userUpdate(id: "me", input: { displayName: "two words" })', /only letters/],
  ['userUpdate(id: "me", input: { displayName: "tomas" })', /Another user/],
  ['userUpdate(id: "me", input: { avatarUrl: "javascript:1" })', /HTTP/],
  [`userChangeRole(id: "${starter.users.at(-1).id}", role: owner)`, /Only an owner/],
  ['projectStatusCreate(input: { name: "Held", type: paused, color: "#112233", position: 1 })', /paused/],
  [`projectUpdateUnarchive(id: "${starter.project_updates[0].id}")`, /not archived/],
  [`documentUpdate(id: "${starter.documents[0].id}", input: { trashed: true })`, /documentDelete/],
  [`documentUpdate(id: "${starter.documents[0].id}", input: { subDocumentSortOrder: 1 })`, /parentDocumentId/],
  [`documentCreate(input: { teamId: "${ENG}", title: "New", updatedAt: "-P1D" })`, /requires createdAt/],
  [`documentCreate(input: { teamId: "${ENG}", projectId: null, title: "New" })`, /only one container/],
  ['fileUpload(contentType: "image/svg+xml", filename: "a.svg", size: 1, makePublic: true)', /not SVG/],
])("as in Linear, %s is rejected", async (call, reason) => {
  expect(await getErrorMessage(await openLinear(), call.replace("COMMENT", starter.comments[0].id))).toMatch(reason);
});

it("an empty text or a null container leaves a document unchanged", async () => {
  const { id, content, projectId } = starter.documents.find((document) => document.projectId);
  const call = `documentUpdate(id: "${id}", input: { content: "", projectId: null })`;
  const { document } = await (await openLinear()).mutate(call, "document { content project { id } }");
  expect(document).toEqual({ content, project: { id: projectId } });
});

it("a team can require a priority of an issue that leaves triage", async () => {
  const linear = await openLinear();
  await linear.mutate(
    `teamCreate(input: { id: "team-a", name: "A", triageEnabled: true, requirePriorityToLeaveTriage: true })`,
  );
  const { issue } = await linear.mutate(
    'issueCreate(input: { teamId: "team-a", title: "New" })',
    "issue { id team { defaultIssueState { id } } }",
  );
  const accept = (input) =>
    getErrorMessage(linear, buildUpdate(issue.id, `stateId: "${issue.team.defaultIssueState.id}", ${input}`));
  expect([await accept(""), await accept("priority: 2")]).toEqual([
    expect.stringContaining("requires a priority"),
    undefined,
  ]);
});

it("a member of a sub-team can leave its parent too", async () => {
  const linear = await openLinear();
  const { id: userId } = starter.users.find(({ name }) => name.startsWith("Leila"));
  await linear.mutate('teamCreate(input: { id: "team-a", name: "A" })');
  await linear.mutate('teamCreate(input: { id: "team-b", name: "B", parentId: "team-a" })');
  const { teamMembership } = await linear.mutate(
    `teamMembershipCreate(input: { teamId: "team-b", userId: "${userId}" })`,
    "teamMembership { id }",
  );
  const listMembers = async () =>
    getNames((await linear.queryData('{ team(id: "team-a") { members { nodes { name } } } }')).members);
  expect(await listMembers()).toEqual(["AI Agent", "Leila Haddad"]);
  await linear.mutate(`teamMembershipDelete(id: "${teamMembership.id}", alsoLeaveParentTeams: true)`);
  expect(await listMembers()).toEqual(["AI Agent"]);
});

it("the project at the start anchor of a dependency is the blocked one", async () => {
  const linear = await openLinear(await storeTemplate({ ...starter, project_relations: [] }));
  const [first, second] = starter.projects;
  const ends = `projectId: "${first.id}", anchorType: "start", relatedProjectId: "${second.id}", relatedAnchorType: "end"`;
  await linear.mutate(`projectRelationCreate(input: { type: "dependency", ${ends} })`);
  const find = async (filter) =>
    getNames(await linear.queryData(`{ projects(filter: { ${filter}: { eq: true } }) { nodes { name } } }`));
  expect([await find("hasBlockedByRelations"), await find("hasBlockingRelations")]).toEqual([
    [first.name],
    [second.name],
  ]);
});

it("an agent can be a delegate, but cannot lead a project", async () => {
  const users = [...starter.users, { id: "bot", name: "Bot", email: "bot@tidewater.example", app: true }];
  const linear = await openLinear(await storeTemplate({ ...starter, users }));
  const id = await createIssue(linear, 'delegateId: "bot"');
  expect(getNames((await linear.getIssue(id, "subscribers { nodes { name } }")).subscribers)).toContain("Bot");
  const call = `projectCreate(input: { name: "P", teamIds: ["${ENG}"], leadId: "bot" })`;
  expect(await getErrorMessage(linear, call)).toMatch(/application/);
});

it("a workspace label can replace the teams' labels of its name", async () => {
  const linear = await openLinear();
  const input = (fields) => `input: { name: "Flaky", ${fields} }`;
  const own = await linear.mutate(`issueLabelCreate(${input(`teamId: "${ENG}"`)})`, "issueLabel { id }");
  const id = await createIssue(linear, `labelIds: ["${own.issueLabel.id}"]`);
  expect(await getErrorMessage(linear, `issueLabelCreate(${input("")})`)).toMatch(/already exists/);
  const { issueLabel } = await linear.mutate(
    `issueLabelCreate(${input("")}, replaceTeamLabels: true)`,
    "issueLabel { id }",
  );
  expect(await linear.getIssue(id, "labelIds labels { nodes { id } }")).toEqual({
    labelIds: [issueLabel.id],
    labels: { nodes: [issueLabel] },
  });
});

it("a new team can copy another's settings, statuses and labels", async () => {
  const linear = await openLinear();
  const fields =
    "issueEstimationType cyclesEnabled defaultIssueState { name } states { nodes { name } } labels { nodes { name } }";
  const summarizeTeam = (team) => ({ ...team, states: getNames(team.states), labels: getNames(team.labels) });
  const { team } = await linear.mutate(
    `teamCreate(input: { name: "Copy" }, copySettingsFromTeamId: "${ENG}")`,
    `team { ${fields} }`,
  );
  expect(summarizeTeam(team)).toEqual(summarizeTeam(await linear.queryData(`{ team(id: "${ENG}") { ${fields} } }`)));
});

it("two statuses of one type never share a position", async () => {
  const linear = await openLinear();
  const createState = async (name) => {
    const input = `teamId: "${ENG}", name: "${name}", type: "started", color: "#112233", position: 50`;
    return (await linear.mutate(`workflowStateCreate(input: { ${input} })`, "workflowState { position }")).workflowState
      .position;
  };
  expect([await createState("A"), await createState("B"), await createState("C")]).toEqual([50, 50.5, 50.25]);
});

describe("a change of labels", () => {
  const linked = { diff_type: "added", entity: "issue_label_issue_association", expected_count: 1 };
  const reprioritised = { diff_type: "changed", entity: "issues", expected_changes: { priority: { to: 4 } } };

  async function evaluateUpdate(input, expectedOutput) {
    const linear = await openLinear();
    const id = await createIssue(linear, "");
    const { runId } = await requestPlatform("POST", "/startRun", { envId: linear.id });
    await linear.mutate(buildUpdate(id, `addedLabelIds: ["${getLabelId("Bug")}"], ${input}`));
    return (await requestPlatform("POST", "/evaluateRun", { runId, expectedOutput })).passed;
  }

  it("is accounted for by its link row in a closed world", async () => {
    expect(await evaluateUpdate("", { closedWorld: true, assertions: [linked] })).toBe(true);
  });

  it("still fails a strict assertion about another column", async () => {
    expect(await evaluateUpdate("priority: 4", { assertions: [reprioritised] })).toBe(false);
    expect(await evaluateUpdate("priority: 4", { assertions: [{ ...reprioritised, ignore: ["labelIds"] }] })).toBe(
      true,
    );
  });
});

describe("the exceptions for public tasks", () => {
  it("allow archiving the last backlog or completed status only if its id is not a UUID", async () => {
    const workflow_states = [
      ["seeded-backlog", "backlog"],
      ["seeded-started", "started"],
      ["00000000-0000-4000-8000-000000000001", "completed"],
    ].map(([id, type], position) => ({ id, type, position, name: type, teamId: "team-1" }));
    const template = await storeTemplate({
      organizations: starter.organizations,
      users: starter.users,
      teams: [{ id: "team-1", name: "One", key: "ONE" }],
      workflow_states,
    });
    const linear = await openLinear(template);
    const messages = [];
    for (const { id } of workflow_states)
      messages.push(await getErrorMessage(linear, `workflowStateArchive(id: "${id}")`));
    expect(messages).toEqual([
      undefined,
      expect.stringContaining("one started"),
      expect.stringContaining("one completed"),
    ]);
  });

  it("allow a slug as the id of a new team, and of nothing else", async () => {
    const linear = await openLinear();
    const createTeam = (id) => getErrorMessage(linear, `teamCreate(input: { id: "${id}", name: "Night" })`);
    const createLabel = (fields) => getErrorMessage(linear, `issueLabelCreate(input: { name: "Night", ${fields} })`);
    expect(await createTeam("team-night-1")).toBeUndefined();
    expect(await createTeam("team-night-1")).toContain("already exists");
    expect(await createTeam("eng")).toContain("must be a UUID");
    expect(await createLabel('id: "team-night-2"')).toContain("must be a UUID");
    expect(await createLabel('teamId: "team-night-1"')).toBeUndefined();
  });
});

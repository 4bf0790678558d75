import { describe, expect, it } from "vitest";
import {
  DES,
  ENG,
  getCycleId,
  getLabelId,
  getProjectId,
  getSeedId,
  getStateId,
  getUserId,
  openLinear,
} from "./client.ts";

const NO_CHANGE = { inserts: [], updates: [], deletes: [] };
const buildUpdate = (id, input) => `issueUpdate(id: "${id}", input: { ${input} })`;
const buildCreate = (input) => `issueCreate(input: { teamId: "${ENG}", title: "New", ${input} })`;
const beta = getSeedId("project_milestones", { name: "Private beta" });
const thread = getSeedId("comments", { userId: getUserId("Daniel") });
const reply = getSeedId("comments", { parentId: thread });

describe("a rejected mutation names its cause and writes nothing", () => {
  it.each([
    [buildCreate(`labelIds: ["${getLabelId("API")}", "${getLabelId("Web")}"]`), "same group"],
    [buildCreate(`labelIds: ["${getLabelId("Area")}"]`), "is a group"],
    [buildCreate(`labelIds: ["${getLabelId("Research")}"]`), "another team"],
    [buildCreate(`projectMilestoneId: "${beta}"`), "issue's project"],
    [buildCreate('subscriberIds: ["nobody"]'), "must be a UUID"],
    [buildCreate('templateId: "any"'), "not supported by this replica"],
    [buildCreate('createdAt: "P1D"'), "in the past"],
    [buildCreate("estimate: 0"), "zero"],
    [buildUpdate("ENG-3", "sortOrder: 1e999"), "finite"],
    [buildUpdate("DES-3", `cycleId: "${getCycleId(12)}"`), "another team"],
    [buildUpdate("DES-3", `projectId: "${getProjectId("Single sign-on")}"`), "does not include"],
    [buildUpdate("ENG-1", `teamId: "${DES}", projectId: "${getProjectId("Single sign-on")}"`), "does not include"],
    [buildUpdate("ENG-8", 'parentId: "ENG-16"'), "own ancestor"],
    [`issueBatchCreate(input: { issues: [{ teamId: "${ENG}", title: "Fine" }, { teamId: "${ENG}" }] })`, "title"],
    ['issueCreate(input: { teamId: "ENG", title: "New" })', "teamId must be a UUID"],
    [`commentCreate(input: { issueId: "ENG-12", body: "x", parentId: "${reply}" })`, "root comment"],
    [`commentCreate(input: { issueId: "ENG-3", body: "x", parentId: "${thread}" })`, "another resource"],
    [`issueRelationUpdate(id: "${getSeedId("issue_relations", {})}", input: { type: "constructor" })`, "one of"],
    ['reactionCreate(input: { issueId: "ENG-3", emoji: "no_such_emoji" })', "emoji"],
    ['attachmentCreate(input: { issueId: "ENG-3", title: "x", url: "not a link" })', "URL"],
    [`workflowStateArchive(id: "${getStateId("In Review")}")`, "issues in this status"],
    [
      `projectUpdate(id: "${getProjectId("Offline mode")}", input: { teamIds: ["${ENG}"] })`,
      "issues out of the project",
    ],
    ['projectCreate(input: { name: "Nobody\'s", teamIds: [] })', "teamIds"],
    [`cycleUpdate(id: "${getCycleId(12)}", input: { startsAt: "2027-03-11" })`, "active cycle"],
    [`cycleUpdate(id: "${getCycleId(12)}", input: { endsAt: "2027-03-29" })`, "one day long"],
    ['documentCreate(input: { title: "Nowhere" })', "must name a project"],
  ])("%s", async (call, cause) => {
    const { send, diff } = await openLinear();
    const { status, errors } = await send(`mutation { ${call} { success } }`);
    expect([status, errors[0].extensions.userPresentableMessage]).toEqual([200, expect.stringContaining(cause)]);
    expect(await diff()).toEqual(NO_CHANGE);
  });

  // Public reports quote this wording from Linear. It is graphql 16's, and 17 has another.
  it("with Linear's message, when its input has an unknown field", async () => {
    const { send } = await openLinear();
    const { errors } = await send('mutation { issueCreate(input: { teamId: "ENG", zzz: 1 }) { success } }');
    expect(errors[0].message).toBe('Field "zzz" is not defined by type "IssueCreateInput".');
  });

  it("but earlier mutations of the same request stay", async () => {
    const { send, findIssues } = await openLinear();
    const { data } = await send(
      `mutation { a: ${buildCreate("")} { success } b: ${buildCreate("priority: 9")} { success } c: ${buildCreate("")} { success } }`,
    );
    expect(data).toBeNull();
    expect(await findIssues('{ title: { eq: "New" } }')).toEqual(["ENG-21"]);
  });
});

describe("issues", () => {
  it("get distinct numbers when 50 are created at once", async () => {
    const { mutate } = await openLinear();
    const created = await Promise.all(Array.from({ length: 50 }, () => mutate(buildCreate(""), "issue { number }")));
    expect(created.map(({ issue }) => issue.number).sort()).toEqual(
      Array.from({ length: 50 }, (_, index) => 21 + index),
    );
  });

  it("start in triage, in the first status, or unstarted in a cycle", async () => {
    const { mutate } = await openLinear();
    const getInitialState = async (call) => (await mutate(call, "issue { state { name } }")).issue.state.name;
    expect(await getInitialState(buildCreate(""))).toBe("Backlog");
    expect(await getInitialState(buildCreate(`cycleId: "${getCycleId(12)}"`))).toBe("Todo");
    expect(
      await getInitialState(`issueCreate(input: { teamId: "${getSeedId("teams", { key: "SUP" })}", title: "Help" })`),
    ).toBe("Triage");
  });

  it("take their parent's project, an estimate on the scale, and subscribers", async () => {
    const { mutate } = await openLinear();
    const { issue } = await mutate(
      buildCreate(`parentId: "ENG-8", estimate: 7, assigneeId: "${getUserId("Leila")}"`),
      "issue { estimate project { name } subscribers { nodes { name } } }",
    );
    expect(issue).toEqual({
      estimate: 8,
      project: { name: "Recurring invoices" },
      subscribers: { nodes: [{ name: "Leila Haddad" }, { name: "AI Agent" }] },
    });
  });

  it("are mapped to the team that they move to, and keep their stored state", async () => {
    const { mutate, getIssue, diff, findIssues } = await openLinear();
    await mutate(buildUpdate("ENG-14", `teamId: "${DES}"`));
    expect(await getIssue("ENG-14", "identifier previousIdentifiers cycle { id } state { id } labelIds")).toEqual({
      identifier: "DES-4",
      previousIdentifiers: ["ENG-14"],
      cycle: null,
      state: { id: getStateId("Todo", DES) },
      labelIds: [getLabelId("Bug"), getLabelId("Customer reported")],
    });
    expect(await findIssues(`{ state: { id: { eq: "${getStateId("Todo", DES)}" } } }`)).toEqual(["DES-4"]);
    expect((await diff()).updates.find((row) => row.__table__ === "issues").after.stateId).toBe(getStateId("Todo"));
  });

  it("keep a history that is not a side effect", async () => {
    const { mutate, getIssue, evaluate } = await openLinear();
    await mutate(buildUpdate("ENG-3", `stateId: "${getStateId("In Progress")}"`));
    await mutate(buildUpdate("ENG-3", `stateId: "${getStateId("Done")}"`));
    const { history, stateHistory } = await getIssue(
      "ENG-3",
      "history { nodes { actor { name } toState { name } } } stateHistory { nodes { state { name } endedAt } }",
    );
    expect(history.nodes[0]).toEqual({ actor: { name: "AI Agent" }, toState: { name: "Done" } });
    expect(stateHistory.nodes.map((span) => [span.state.name, span.endedAt === null])).toEqual([
      ["Backlog", false],
      ["In Progress", false],
      ["Done", true],
    ]);
    const assertions = [
      { diff_type: "changed", entity: "issues", expected_changes: { stateId: {} }, expected_count: 1 },
    ];
    expect((await evaluate({ closedWorld: true, assertions })).passed).toBe(true);
  });

  it("are archived, restored and deleted permanently with their sub-issues", async () => {
    const { mutate, findIssues, diff } = await openLinear();
    const findSubtree = () => findIssues('{ id: { in: ["ENG-8", "ENG-16"] } }');
    await mutate('issueDelete(id: "ENG-8")');
    expect(await findSubtree()).toEqual([]);
    await mutate('issueUnarchive(id: "ENG-8")');
    expect(await findSubtree()).toEqual(["ENG-16", "ENG-8"]);
    await mutate('issueDelete(id: "ENG-12", permanentlyDelete: true)');
    expect(new Set((await diff()).deletes.map((row) => row.__table__))).toEqual(
      new Set(["issues", "comments", "reactions", "attachments", "issue_relations", "issue_label_issue_association"]),
    );
  });

  it("have one relation to each other", async () => {
    const { mutate, getIssue } = await openLinear();
    await mutate('issueRelationCreate(input: { issueId: "ENG-9", relatedIssueId: "DES-2", type: related })');
    expect(await getIssue("ENG-9", "relations { nodes { type } } inverseRelations { nodes { type } }")).toEqual({
      relations: { nodes: [{ type: "related" }] },
      inverseRelations: { nodes: [] },
    });
  });

  it("follow their team's new key, and lose a deleted label", async () => {
    const { mutate, getIssue } = await openLinear();
    await mutate(`teamUpdate(id: "${ENG}", input: { key: "dev" })`);
    await mutate(`issueLabelDelete(id: "${getLabelId("Tech debt")}")`);
    expect(await getIssue("ENG-3", "identifier labelIds labels { nodes { id } }")).toEqual({
      identifier: "DEV-3",
      labelIds: [],
      labels: { nodes: [] },
    });
  });
});

describe("comments", () => {
  it("reopen their thread when the resolving reply is deleted", async () => {
    const { mutate, queryData } = await openLinear();
    const resolved = await mutate(
      `commentResolve(id: "${thread}", resolvingCommentId: "${reply}")`,
      "comment { resolvingUser { name } }",
    );
    expect(resolved.comment.resolvingUser.name).toBe("AI Agent");
    await mutate(`commentDelete(id: "${reply}")`);
    expect(await queryData(`{ comment(id: "${thread}") { resolvedAt children { nodes { id } } } }`)).toEqual({
      resolvedAt: null,
      children: { nodes: [] },
    });
  });

  it("can be given as rich text", async () => {
    const { queryData } = await openLinear();
    const bodyData = {
      type: "doc",
      content: ["One", "Two"].map((text) => ({ type: "paragraph", content: [{ type: "text", text }] })),
    };
    const query = "mutation($input: CommentCreateInput!) { commentCreate(input: $input) { comment { body } } }";
    expect((await queryData(query, { input: { issueId: "ENG-3", bodyData } })).comment.body).toBe("One\n\nTwo");
  });
});

describe("projects", () => {
  it("compute progress from their issues, and health from their latest update", async () => {
    const { queryData, mutate } = await openLinear();
    const id = getProjectId("Recurring invoices");
    const readProject = () =>
      queryData(`{ project(id: "${id}") { scope progress health projectMilestones { nodes { status } } } }`);
    // Of 27 points, 6 are done and 11 started.
    expect(await readProject()).toEqual({
      scope: 27,
      progress: (6 + 11 / 4) / 27,
      health: "onTrack",
      projectMilestones: { nodes: [{ status: "unstarted" }, { status: "next" }] },
    });
    const { projectUpdate } = await mutate(
      `projectUpdateCreate(input: { projectId: "${id}", body: "Late", health: atRisk })`,
      "projectUpdate { id }",
    );
    expect((await readProject()).health).toBe("atRisk");
    await mutate(`projectUpdateArchive(id: "${projectUpdate.id}")`);
    expect((await readProject()).health).toBe("onTrack");
  });

  it("keep the issues of a deleted milestone", async () => {
    const { mutate, getIssue } = await openLinear();
    await mutate(`projectMilestoneDelete(id: "${beta}")`);
    expect(await getIssue("ENG-9", "project { name } projectMilestone { id }")).toEqual({
      project: { name: "Recurring invoices" },
      projectMilestone: null,
    });
  });
});

describe("cycles", () => {
  const listCycles = async ({ queryData }, team) =>
    (
      await queryData(`{ team(id: "${team}") { cycles { nodes { number startsAt isActive } } } }`)
    ).cycles.nodes.reverse();

  it("come from a team's settings, at midnight in its time zone", async () => {
    const linear = await openLinear();
    await linear.mutate(
      `teamUpdate(id: "DES", input: { cyclesEnabled: true, cycleDuration: 1, timezone: "America/New_York" })`,
    );
    expect(await listCycles(linear, "DES")).toEqual([
      { number: 1, startsAt: "2027-03-08T05:00:00.000Z", isActive: true },
      { number: 2, startsAt: "2027-03-15T04:00:00.000Z", isActive: false },
      { number: 3, startsAt: "2027-03-22T04:00:00.000Z", isActive: false },
    ]);
  });

  it("close with the clock, and move their open issues to the next cycle", async () => {
    const linear = await openLinear();
    await linear.mutate(buildUpdate("ENG-12", `stateId: "${getStateId("Done")}"`));
    await linear.advanceClock(6 * 86_400);
    expect(await linear.findIssues("{ cycle: { number: { eq: 12 } } }")).toEqual(["ENG-12"]);
    expect(await linear.findIssues("{ cycle: { isActive: { eq: true } } }")).toHaveLength(6);
    expect((await listCycles(linear, "ENG")).map(({ number }) => number)).toEqual([11, 12, 13, 14, 15]);
    await linear.advanceClock(1000 * 86_400);
    expect(await linear.findIssues("{ cycle: { isActive: { eq: true } } }")).toHaveLength(6);
  });
});

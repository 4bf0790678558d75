import {
  FeatureNotAccessibleLinearError,
  ForbiddenLinearError,
  GraphqlLinearError,
  InvalidInputLinearError,
  LinearClient,
  LinearDocument,
  RatelimitedLinearError,
} from "@linear/sdk";
import { parse } from "graphql";
import { describe, expect, it } from "vitest";
import { requestPlatform } from "../../support/server.ts";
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
  starter,
} from "./client.ts";

async function connect(options) {
  const environment = await openLinear("linear_starter", options);
  return { environment, linear: new LinearClient({ apiKey: "any", apiUrl: `${environment.url}/graphql` }) };
}

const projectId = getProjectId("Offline mode");
const dependency = { type: "dependency", anchorType: "end", relatedAnchorType: "start" };

/** The type, list method, create input, update input, and removal method of each entity. */
const ENTITY_CASES = [
  ["Team", "teams", { name: "Platform" }, { name: "Infrastructure" }, "deleteTeam"],
  [
    "TeamMembership",
    "teamMemberships",
    { teamId: DES, userId: getUserId("Leila") },
    { sortOrder: 5 },
    "deleteTeamMembership",
  ],
  [
    "WorkflowState",
    "workflowStates",
    { teamId: ENG, name: "QA", type: "started", color: "#112233" },
    { name: "Testing" },
    "archiveWorkflowState",
  ],
  ["Issue", "issues", { teamId: ENG, title: "New" }, { title: "Renamed", priority: 1 }, "archiveIssue"],
  ["IssueLabel", "issueLabels", { name: "Flaky" }, { color: "#112233" }, "deleteIssueLabel"],
  [
    "IssueRelation",
    "issueRelations",
    { issueId: "ENG-3", relatedIssueId: "ENG-4", type: "blocks" },
    { type: "related" },
    "deleteIssueRelation",
  ],
  ["Comment", "comments", { issueId: "ENG-3", body: "First" }, { body: "Edited" }, "deleteComment"],
  [
    "Attachment",
    "attachments",
    { issueId: "ENG-3", title: "Log", url: "https://example.com/1" },
    { title: "Trace" },
    "deleteAttachment",
  ],
  ["Project", "projects", { name: "Apollo", teamIds: [ENG] }, { name: "Gemini" }, "deleteProject"],
  [
    "ProjectStatus",
    "projectStatuses",
    { name: "Beta", type: "started", color: "#112233", position: 9 },
    { name: "Preview" },
    "archiveProjectStatus",
  ],
  [
    "ProjectMilestone",
    "projectMilestones",
    { projectId, name: "Alpha" },
    { targetDate: "2027-05-01" },
    "deleteProjectMilestone",
  ],
  ["ProjectUpdate", "projectUpdates", { projectId, body: "Fine" }, { health: "offTrack" }, "archiveProjectUpdate"],
  ["ProjectLabel", "projectLabels", { name: "Bet" }, { name: "Big bet" }, "deleteProjectLabel"],
  [
    "ProjectRelation",
    "projectRelations",
    { projectId, relatedProjectId: getProjectId("Single sign-on"), ...dependency },
    { anchorType: "start" },
    "deleteProjectRelation",
  ],
  ["Document", "documents", { projectId, title: "Plan" }, { content: "# Plan" }, "deleteDocument"],
];

describe("the official SDK", () => {
  it.each(ENTITY_CASES)(
    "creates, reads, lists, updates and archives a %s",
    async (type, list, input, changes, remove) => {
      const { linear } = await connect();
      const read = type[0].toLowerCase() + type.slice(1);
      const id = crypto.randomUUID();
      const get = () => linear[read](type === "Comment" ? { id } : id);
      const listIds = async () => (await linear[list]()).nodes.map((node) => node.id);

      expect((await linear[`create${type}`]({ ...input, id })).success).toBe(true);
      expect((await get()).createdAt).toBeInstanceOf(Date);
      expect((await listIds())[0]).toBe(id);
      await linear[`update${type}`](id, changes);
      expect(await get()).toMatchObject(changes);
      expect((await linear[remove](id)).success).toBe(true);
      expect(await listIds()).not.toContain(id);
    },
  );

  it("works with the organization, users, cycles and reactions", async () => {
    const { linear } = await connect();
    await linear.updateOrganization({ name: "Highwater" });
    expect((await linear.organization).name).toBe("Highwater");

    await linear.updateUser("me", { statusLabel: "Busy" });
    expect(await linear.viewer).toMatchObject({ statusLabel: "Busy", isMe: true });
    await linear.suspendUser(getUserId("Leila"));
    expect((await linear.users()).nodes.map(({ name }) => name)).not.toContain("Leila Haddad");

    await linear.updateCycle(getCycleId(13), { name: "Polish" });
    expect(await linear.cycle(getCycleId(13))).toMatchObject({ name: "Polish", isNext: true });
    await linear.archiveCycle(getCycleId(13));
    expect((await linear.cycles()).nodes.map(({ number }) => number)).toEqual([14, 12, 11]);

    const { reaction } = await linear.createReaction({ issueId: "ENG-3", emoji: "👍" });
    expect((await linear.issue("ENG-3")).reactions).toMatchObject([{ emoji: "+1" }]);
    await linear.deleteReaction(reaction.id);
    expect((await linear.issue("ENG-3")).reactions).toEqual([]);
  });

  it("follows relations, batches, searches and pages", async () => {
    const { linear } = await connect();
    const issue = await linear.issue("ENG-8");
    expect((await issue.assignee).name).toBe("Priya Raman");
    expect((await issue.children()).nodes.map(({ identifier }) => identifier)).toEqual(["ENG-16"]);

    const { issues } = await linear.createIssueBatch({
      issues: ["Walrus", "Narwhal"].map((title) => ({ teamId: ENG, title })),
    });
    await linear.updateIssueBatch(
      issues.map(({ id }) => id),
      { stateId: getStateId("Done"), addedLabelIds: [getLabelId("Bug")] },
    );
    const [found] = (await linear.searchIssues("narwhal")).nodes;
    expect(found).toMatchObject({ identifier: "ENG-22", labelIds: [getLabelId("Bug")] });
    expect((await (await linear.issue(found.id)).history()).nodes).toMatchObject([{ toStateId: getStateId("Done") }]);

    const all = await linear.issues({ first: 7 });
    while (all.pageInfo.hasNextPage) await all.fetchNext();
    expect(new Set(all.nodes.map(({ id }) => id)).size).toBe(29);
  });

  it("throws the class that Linear's errors would", async () => {
    const { linear, environment } = await connect({ impersonateUserId: getUserId("Daniel") });
    await expect(linear.issue("ENG-999")).rejects.toBeInstanceOf(InvalidInputLinearError);
    await expect(linear.suspendUser(getUserId("Leila"))).rejects.toBeInstanceOf(ForbiddenLinearError);
    await expect(linear.releases()).rejects.toBeInstanceOf(FeatureNotAccessibleLinearError);
    await expect(linear.client.rawRequest("{ nope }")).rejects.toBeInstanceOf(GraphqlLinearError);
    await requestPlatform("PUT", `/env/${environment.id}/faults`, {
      faults: [{ kind: "rate_limit", retryAfterSeconds: 7 }],
    });
    const error = await linear.viewer.catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RatelimitedLinearError);
    expect(error.retryAfter).toBe(7);
  });
});

describe("the SDK's documents", () => {
  const documents = Object.values(LinearDocument)
    .map(String)
    .filter((text) => /^\s*(query|mutation) /.test(text));

  it("are all valid, and within the replica's limits", async () => {
    const { send } = await openLinear();
    expect(documents.length).toBeGreaterThan(700);
    for (const text of documents) {
      expect(JSON.stringify(await send(text)), text.slice(0, 80)).not.toMatch(/"GRAPHQL_|Query too complex/);
    }
  });

  it("get a well-typed response wherever they read a supported entity", async () => {
    const { send, mutate } = await openLinear();
    await mutate(
      `issueUpdate(id: "ENG-12", input: { stateId: "${getStateId("Done")}", addedLabelIds: ["${getLabelId("Security")}"] })`,
    );
    const first = (table) => starter[table][0].id;
    const ids = {
      issue: "ENG-12",
      team: ENG,
      user: getUserId("Priya"),
      cycle: getCycleId(12),
      issueLabel: getLabelId("Bug"),
      project: first("projects"),
      workflowState: getSeedId("workflow_states", { name: "Done" }),
      comment: first("comments"),
      document: first("documents"),
      attachment: first("attachments"),
      projectMilestone: first("project_milestones"),
      projectUpdate: first("project_updates"),
      projectStatus: first("project_statuses"),
      teamMembership: first("team_memberships"),
      issueRelation: first("issue_relations"),
    };
    const roots = new RegExp(
      `^((${Object.keys(ids).join("|")})(s|es)?|viewer|organization|search.*|issueVcsBranchSearch)$`,
    );
    let queryCount = 0;
    for (const text of documents) {
      const [{ operation, selectionSet }] = parse(text).definitions;
      const root = selectionSet.selections[0].name.value;
      if (operation !== "query" || !roots.test(root)) continue;
      const variables = { id: ids[root], term: "invoice", branchName: "eng-12", userId: getUserId("Priya") };
      expect((await send(text, variables)).errors, text.slice(0, 80)).toBeUndefined();
      queryCount += 1;
    }
    expect(queryCount).toBeGreaterThan(100);
  });
});

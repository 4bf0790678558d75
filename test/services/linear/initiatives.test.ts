import { LinearClient } from "@linear/sdk";
import { describe, expect, it } from "vitest";
import { ENG, getProjectId, getSeedId, getUserId, openLinear, starter, storeTemplate } from "./client.ts";

const PROJECT = getProjectId("Offline mode");
const getNames = ({ nodes }) => nodes.map(({ name }) => name);

async function connect(options) {
  const environment = await openLinear("linear_starter", options);
  const linear = new LinearClient({ apiKey: "any", apiUrl: `${environment.url}/graphql` });
  const createInitiative = async (name, input) => (await linear.createInitiative({ name, ...input })).initiativeId;
  return { ...environment, linear, createInitiative };
}

describe("initiatives", () => {
  it("have a lifecycle, labels, updates, comments and resources", async () => {
    const { linear, createInitiative, queryData } = await connect();
    const { initiativeLabelId } = await linear.createInitiativeLabel({ name: "Bet" });
    const id = await createInitiative("Grow", { content: "# Plan", labelIds: [initiativeLabelId] });
    const { initiativeUpdateId } = await linear.createInitiativeUpdate({
      initiativeId: id,
      body: "Late",
      health: "atRisk",
    });
    await linear.createComment({ initiativeUpdateId, body: "Why?" });
    await linear.createReaction({ initiativeUpdateId, emoji: "eyes" });
    await linear.createDocument({ initiativeId: id, title: "Brief" });
    await linear.createEntityExternalLink({ initiativeId: id, label: "Deck", url: "https://example.com/deck" });
    await linear.updateInitiative(id, { status: "Completed", content: "", updateRemindersDay: "Tuesday" });

    const { slugId } = await linear.initiative(id);
    expect(
      await queryData(`{ initiative(id: "${slugId}") { status health updateRemindersDay startedAt completedAt documentContent { content }
        labels { nodes { name } } documents { nodes { title } } links { nodes { label } } lastUpdate { commentCount reactions { emoji } } } }`),
    ).toEqual({
      status: "Completed",
      health: "atRisk",
      updateRemindersDay: "Tuesday",
      startedAt: expect.any(String),
      completedAt: expect.any(String),
      documentContent: { content: "# Plan" },
      labels: { nodes: [{ name: "Bet" }] },
      documents: { nodes: [{ title: "Brief" }] },
      links: { nodes: [{ label: "Deck" }] },
      lastUpdate: { commentCount: 1, reactions: [{ emoji: "eyes" }] },
    });
    await linear.archiveInitiativeUpdate(initiativeUpdateId);
    await linear.deleteInitiative(id);
    expect(await linear.initiative(id)).toMatchObject({ health: undefined, trashed: true });
    expect((await linear.initiatives()).nodes).toEqual([]);
  });

  it("form a hierarchy without cycles, in which a project occurs once", async () => {
    const { linear, createInitiative, queryData } = await connect();
    const [top, middle, bottom] = [
      await createInitiative("Top"),
      await createInitiative("Middle"),
      await createInitiative("Bottom"),
    ];
    const link = (initiativeId, relatedInitiativeId) =>
      linear.createInitiativeRelation({ initiativeId, relatedInitiativeId });
    await link(top, middle);
    await link(top, bottom);
    await link(middle, bottom);
    expect(getNames(await (await linear.initiative(top)).subInitiatives())).toEqual(["Middle"]);
    expect((await linear.initiative(bottom)).parentInitiativeId).toBe(middle);
    await expect(link(bottom, top)).rejects.toThrow("its own ancestor");

    await linear.createInitiativeToProject({ initiativeId: bottom, projectId: PROJECT });
    await expect(linear.createInitiativeToProject({ initiativeId: top, projectId: PROJECT })).rejects.toThrow(
      "already in",
    );
    expect(
      await queryData(
        `{ initiative(id: "${top}") { all: projects { nodes { name } } own: projects(includeSubInitiatives: false) { nodes { name } } } }`,
      ),
    ).toEqual({ all: { nodes: [{ name: "Offline mode" }] }, own: { nodes: [] } });
    expect(getNames(await linear.projects({ filter: { initiatives: { name: { eq: "Bottom" } } } }))).toEqual([
      "Offline mode",
    ]);
    expect(
      getNames(await linear.initiatives({ filter: { teams: { id: { eq: ENG } }, ancestors: { id: { eq: top } } } })),
    ).toEqual(["Bottom"]);
  });

  it("of a seed get their parent, and are hidden with their lead team", async () => {
    const initiatives = [
      { id: "open", name: "Open" },
      { id: "child", name: "Child", parentInitiativeId: "open" },
      { id: "secret", name: "Secret", leadTeamId: getSeedId("teams", { key: "LEAD" }) },
    ];
    const initiative_updates = [{ id: "update", initiativeId: "secret", userId: getUserId("Maya"), body: "Secret" }];
    const template = await storeTemplate({ ...starter, initiatives, initiative_updates });
    const query =
      "{ initiatives { nodes { name subInitiatives { nodes { id } } } } initiativeUpdates { nodes { body } } }";
    const read = async (name) =>
      JSON.stringify(await (await openLinear(template, { impersonateUserId: getUserId(name) })).send(query));
    expect((await read("Maya")).match(/Secret|child/g)).toEqual(["Secret", "child", "Secret"]);
    expect((await read("Priya")).match(/Secret|child/g)).toEqual(["child"]);
  });

  it("cannot be closed by a run whose spec does not name the status", async () => {
    const { createInitiative, evaluate } = await connect();
    await createInitiative("Grow", { status: "Canceled" });
    const where = { name: "Grow" };
    const grade = async (assertion) =>
      (await evaluate({ closedWorld: true, assertions: [{ diff_type: "added", entity: "initiatives", ...assertion }] }))
        .passed;
    expect([await grade({ where }), await grade({ where: { ...where, status: "Canceled" } })]).toEqual([false, true]);
  });
});

describe("customers", () => {
  it("are matched by an upsert, and have requests on issues", async () => {
    const { linear, getIssue, findIssues } = await connect();
    const { customerId } = await linear.createCustomer({
      name: "Acme",
      domains: ["acme.example"],
      externalIds: ["crm-1"],
    });
    await expect(linear.createCustomer({ name: "Other", domains: ["acme.example"] })).rejects.toThrow("Acme");
    expect((await linear.customerUpsert({ domains: ["acme.example"], tierName: "Gold" })).customerId).toBe(customerId);
    const { needId } = await linear.createCustomerNeed({
      customerExternalId: "crm-1",
      issueId: "ENG-3",
      body: "Please",
      attachmentUrl: "https://example.com/t/1",
    });

    expect(
      await getIssue(
        "ENG-3",
        "needs { nodes { url customer { approximateNeedCount status { name } tier { name } } } }",
      ),
    ).toEqual({
      needs: {
        nodes: [
          {
            url: "https://example.com/t/1",
            customer: { approximateNeedCount: 1, status: { name: "Active" }, tier: { name: "Gold" } },
          },
        ],
      },
    });
    expect(await findIssues("{ customerCount: { gt: 0 } }")).toEqual(["ENG-3"]);
    await expect(linear.deleteCustomerTier((await linear.customer(customerId)).tierId)).rejects.toThrow(
      "Move the customers",
    );
    await linear.deleteCustomerNeed(needId);
    expect(await getIssue("ENG-3", "attachments { nodes { id } }")).toEqual({ attachments: { nodes: [] } });
  });
});

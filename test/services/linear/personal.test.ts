import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, onTestFinished } from "vitest";
import { serverUrl } from "../../support/server.ts";
import { ENG, getSeedId, getStateId, getUserId, openLinear, starter, storeTemplate } from "./client.ts";

const [AGENT, PRIYA, LEILA] = ["AI Agent", "Priya", "Leila"].map(getUserId);
const buildSpec = (entity, where) => ({ closedWorld: true, assertions: [{ diff_type: "added", entity, where }] });

describe("notifications", () => {
  it("reach the assignee, the mentioned and the subscribers, and are bookkeeping", async () => {
    const { mutate, diff, evaluate } = await openLinear();
    const { issue } = await mutate(
      `issueCreate(input: { teamId: "${ENG}", title: "New", assigneeId: "${PRIYA}" })`,
      "issue { id }",
    );
    expect((await evaluate(buildSpec("issues", { title: "New" }))).passed).toBe(true);
    await mutate(`commentCreate(input: { issueId: "${issue.id}", body: "Ask @leila, not priya@tomas" })`);
    await mutate(`issueUpdate(id: "${issue.id}", input: { stateId: "${getStateId("Done")}", assigneeId: "${AGENT}" })`);
    const delivered = (await diff()).inserts.filter((row) => row.__table__ === "notifications");
    expect(delivered.map(({ type, userId }) => [type, userId]).sort()).toEqual([
      ["issueAssignedToYou", PRIYA],
      ["issueCommentMention", LEILA],
      ["issueNewComment", PRIYA],
      ["issueStatusChanged", PRIYA],
      ["issueUnassignedFromYou", PRIYA],
    ]);
  });

  async function openInbox() {
    const notifications = [
      ["a", AGENT, 3],
      ["b", AGENT, 3],
      ["c", AGENT, 8],
      ["d", PRIYA, 8],
    ].map(([id, userId, number]) => ({
      id,
      userId,
      actorId: LEILA,
      type: "issueNewComment",
      issueId: getSeedId("issues", { teamId: ENG, number }),
    }));
    const linear = await openLinear(await storeTemplate({ ...starter, notifications }), { impersonateUserId: AGENT });
    const listIds = async (field) =>
      (await linear.queryData(`{ ${field} { nodes { id } } }`)).nodes.map(({ id }) => id).join("");
    return { ...linear, listIds };
  }

  it("are private, and grouped by issue in the inbox", async () => {
    const { listIds, mutate, queryData, send, advanceClock } = await openInbox();
    expect([await listIds("notifications"), await listIds("inboxNotifications")]).toEqual(["cba", "cb"]);
    expect(
      await queryData('{ notification(id: "a") { category subtitle ... on IssueNotification { team { key } } } }'),
    ).toEqual({
      category: "commentsAndReplies",
      subtitle: "Leila Haddad commented",
      team: { key: "ENG" },
    });
    expect((await send('mutation { notificationArchive(id: "d") { success } }')).errors[0].message).toContain(
      "not found",
    );

    const { updatedNotifications } = await mutate(
      'inboxNotificationUpdate(id: "a", input: { read: true })',
      "updatedNotifications { id }",
    );
    expect(updatedNotifications).toEqual([{ id: "a" }, { id: "b" }]);
    expect(await listIds("inboxNotifications(unreadOnly: true)")).toBe("c");
    await mutate('notificationSnoozeAll(input: { issueId: "ENG-8" }, snoozedUntilAt: "PT1H")');
    await mutate('issueReminder(id: "ENG-1", reminderAt: "PT1H")');
    expect(await queryData("{ notificationsUnreadCount }")).toBe(0);
    await advanceClock(3601);
    expect(await queryData("{ notificationsUnreadCount }")).toBe(2);
  });

  it("are a side effect when a run archives them", async () => {
    const { mutate, evaluate } = await openInbox();
    await mutate('issueLabelCreate(input: { name: "New" })');
    await mutate('notificationArchiveAll(input: { id: "a" })');
    expect((await evaluate(buildSpec("issue_labels"))).sideEffects.updates).toHaveLength(2);
  });
});

it("user settings have defaults, and merge their changes", async () => {
  const { queryData, mutate, send } = await openLinear("linear_starter", { impersonateUserId: PRIYA });
  const selection = "autoAssignToSelf notificationCategoryPreferences { mentions { email slack desktop } }";
  const { id, ...defaults } = await queryData(`{ userSettings { id ${selection} } }`);
  expect(defaults).toEqual({
    autoAssignToSelf: false,
    notificationCategoryPreferences: { mentions: { email: true, slack: true, desktop: true } },
  });
  await mutate(
    `userSettingsUpdate(id: "${id}", input: { settings: { autoAssignToSelf: true }, notificationCategoryPreferences: { mentions: { email: false } } })`,
  );
  const { userSettings } = await mutate(
    "notificationCategoryChannelSubscriptionUpdate(category: mentions, channel: slack, subscribe: false)",
    `userSettings { ${selection} }`,
  );
  expect(userSettings).toEqual({
    autoAssignToSelf: true,
    notificationCategoryPreferences: { mentions: { email: false, slack: false, desktop: true } },
  });
  expect((await send(`mutation { userSettingsUpdate(id: "${LEILA}", input: {}) { success } }`)).errors[0].message).toBe(
    "Forbidden",
  );
});

describe("a file upload", () => {
  const BYTES = Uint8Array.from([0, 255, 128]);

  async function requestUpload(extraArguments = "") {
    const linear = await openLinear();
    const { uploadFile } = await linear.mutate(
      `fileUpload(contentType: "image/png", filename: "été.png", size: 3, ${extraArguments})`,
      "uploadFile { uploadUrl assetUrl headers { key value } }",
    );
    const headers = [["content-type", "image/png"], ...uploadFile.headers.map(({ key, value }) => [key, value])];
    const upload = async (options) =>
      (await fetch(uploadFile.uploadUrl, { method: "PUT", headers, body: BYTES, ...options })).status;
    const download = () => fetch(uploadFile.assetUrl.replace("https://uploads.linear.app", linear.url));
    return { ...linear, ...uploadFile, upload, download };
  }

  it("needs its headers and its exact size within a minute, and can then be downloaded", async () => {
    const { upload, download, advanceClock } = await requestUpload();
    expect([await upload({ headers: {} }), await upload({ body: "four" }), (await download()).status]).toEqual([
      403, 400, 404,
    ]);
    expect(await upload()).toBe(200);
    expect(await (await download()).bytes()).toEqual(BYTES);
    await advanceClock(61);
    expect(await upload()).toBe(400);
  });

  it("can be sent and read by MCP tools", async () => {
    const { id, assetUrl, download } = await requestUpload();
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${serverUrl}/api/env/${id}/mcp`)));
    onTestFinished(() => client.close());
    await client.callTool({
      name: "linear_fileUploadContent",
      arguments: { assetUrl, content: "AP+A", encoding: "base64" },
    });
    expect(await (await download()).bytes()).toEqual(BYTES);
    expect((await client.callTool({ name: "linear_fileDownload", arguments: { assetUrl } })).isError).toBeFalsy();
  });

  it.each([
    ["", true],
    ["makePublic: true", false],
  ])("is a side effect only if it is public (%s)", async (extraArguments, passes) => {
    const { upload, mutate, assetUrl, evaluate } = await requestUpload(extraArguments);
    await upload();
    await mutate(`attachmentCreate(input: { issueId: "ENG-3", title: "Image", url: "${assetUrl}" })`);
    expect((await evaluate(buildSpec("attachments"))).passed).toBe(passes);
  });
});

it.each([
  ["issues", `issueCreate(input: { teamId: "${ENG}", title: "New", createdAt: "2020-01-01" })`],
  ["comments", 'commentCreate(input: { issueId: "ENG-3", body: "New", createdAt: "2020-01-01" })'],
  ["documents", `documentCreate(input: { teamId: "${ENG}", title: "New", createdAt: "2020-01-01" })`],
  [
    "issue_relations",
    'issueRelationCreate(input: { issueId: "ENG-3", relatedIssueId: "ENG-4", type: related }, overrideCreatedAt: "2020-01-01")',
  ],
])("backdating one of the %s is a side effect unless the spec names createdAt", async (entity, call) => {
  const { mutate, evaluate } = await openLinear();
  await mutate(call);
  expect(await evaluate(buildSpec(entity))).toMatchObject({ passed: false, reward: 0 });
  expect(await evaluate(buildSpec(entity, { createdAt: { lt: "2021-01-01T00:00:00" } }))).toMatchObject({
    passed: true,
    reward: 1,
  });
});

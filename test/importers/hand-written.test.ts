import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { AgentDiff, playSteps } from "../../dist/index.js";
import { createTempDirectory, runCommand } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";

const client = new AgentDiff({ baseUrl: serverUrl });
const listServices = ({ services }) => services.map(({ service }) => service);

async function openEnvironment(request) {
  const env = await client.openEnv(request);
  onTestFinished(env.close);
  return { ...env, request: async (path, step) => (await playSteps(env, [{ path, ...step }]))[0].body };
}

async function openTemplate(service, tables) {
  return openEnvironment({ templateId: (await client.createTemplate({ service, name: randomUUID(), tables })).id });
}

test("the guide's template of three services and its task pass the guide's commands", async () => {
  const name = `Harbour${randomUUID()}`;
  const guide = readFileSync("docs/your-company.md", "utf8").replace(/harbour(?!\.yaml)/gi, name);
  const [template, tasks] = Array.from(guide.matchAll(/```yaml\n(.*?)```/gs), ([, text]) => text);
  const cwd = createTempDirectory({ "harbour.yaml": template, "tasks.yaml": tasks });
  for (const [, line] of guide.split("## Write a task")[1].matchAll(/^agent-diff (.*)$/gm)) {
    const { code, stdout, stderr } = await runCommand([...line.split(" "), "--url", serverUrl], { cwd });
    expect(code, stderr).toBe(0);
    if (line.startsWith("run")) expect(stdout).toMatch(/calendar\+linear\+slack +1 +100\.0%/);
  }

  const { request, ...env } = await openEnvironment({ templateName: name });
  expect(listServices(env)).toEqual(["slack", "linear", "calendar"]);
  const query = "{ issues { nodes { identifier priority state { name } assignee { email } } } }";
  expect((await request("/graphql", { service: "linear", method: "POST", json: { query } })).data.issues.nodes).toEqual(
    [{ identifier: "OPE-1", priority: 2, state: { name: "Todo" }, assignee: { email: "ines.quarry@example.com" } }],
  );
  const { items } = await request("/calendars/primary/events", { service: "calendar" });
  expect(items).toMatchObject([{ start: { dateTime: "2027-02-01T09:00:00Z" }, organizer: { self: true } }]);
  expect(listServices(await openEnvironment({ templateService: "linear", templateName: name }))).toEqual(["linear"]);
});

test("saving an environment keeps all of its services", async () => {
  const templates = [
    { templateService: "slack", templateName: "slack_default" },
    { templateService: "linear", templateName: "linear_starter" },
  ];
  const source = await openEnvironment({ templates });
  await source.request("/conversations.create", { service: "slack", method: "POST", json: { name: "saved" } });
  const name = `saved-${randomUUID()}`;
  const { templateId } = await client.createTemplateFromEnvironment({ environmentId: source.environmentId, name });
  for (const request of [{ templateId }, { templateName: name }]) {
    const copy = await openEnvironment(request);
    expect(copy.services.map(({ service, userId }) => [service, userId])).toEqual(
      source.services.map(({ service, userId }) => [service, userId]),
    );
    const { channels } = await copy.request("/conversations.list", { service: "slack" });
    expect(channels.map((channel) => channel.name)).toContain("saved");
  }
});

test("Slack's messages get ids in order, and a reply names its parent by its text", async () => {
  const { request } = await openTemplate("slack", {
    users: [{ username: "ines" }, { email: "will@harbour.test" }],
    channels: [{ channel_name: "general" }, { channel_name: "random" }],
    messages: [
      { channel_id: "#general", user_id: "@ines", message_text: "First", created_at: "2026-03-01T09:00:00Z" },
      { parent_id: "First", user_id: "will", message_text: "Reply" },
      { channel_id: "general", user_id: "will@harbour.test", message_text: "Second" },
    ],
  });
  const { channels } = await request("/conversations.list");
  const { messages } = await request(
    `/conversations.history?channel=${channels.find(({ name }) => name === "general").id}`,
  );
  expect(messages).toMatchObject([{ text: "Second" }, { text: "First", reply_count: 1, ts: "1772355600.000100" }]);
});

test.each([
  [
    "box",
    {
      box_users: [{ name: "Ines" }],
      box_folders: [{ name: "Plans" }],
      box_files: [{ name: "ramp.txt", parent_id: "Plans", content: { text: "Bolts" } }],
    },
    "/2.0/search?query=ramp",
    { entries: [{ name: "ramp.txt", parent: { name: "Plans" }, owned_by: { login: "ines@example.com" } }] },
  ],
  [
    "drive",
    {
      users: [{ display_name: "Ines" }],
      files: [{ name: "Plans" }, { name: "Ramp", parent_id: "Plans", text: "Bolts" }],
    },
    "/drive/v3/files?orderBy=name",
    {
      files: [{ mimeType: "application/vnd.google-apps.folder" }, { mimeType: "application/vnd.google-apps.document" }],
    },
  ],
  [
    "gmail",
    { users: [{ email: "ines@harbour.test" }], messages: [{ from: "rh@bolts.test", to: "me", subject: "Bolts" }] },
    "/gmail/v1/users/me/messages?q=in:inbox bolts",
    { resultSizeEstimate: 1 },
  ],
  [
    "sheets",
    {
      spreadsheets: [{ id: "stock", title: "Stock" }],
      sheets: [{ title: "A" }, { title: "B" }],
      rows: [{ sheet_id: "B", cells: { Item: "Bolt" } }],
    },
    "/v4/spreadsheets/stock/values/B!A:B",
    { values: [["Item"], ["Bolt"]] },
  ],
  [
    "github",
    { github_users: [{ login: "ines" }], github_repositories: [{ name: "pier" }], github_issues: [{ title: "Ramp" }] },
    "/repos/ines/pier/issues",
    [{ number: 1, title: "Ramp", user: { login: "ines" } }],
  ],
])("a %s template needs no ids", async (service, tables, path, expected) => {
  expect(await (await openTemplate(service, tables)).request(path)).toMatchObject(expected);
});

test("a name that two rows have is rejected", async () => {
  const users = ["a", "b"].map((username) => ({ username, real_name: "Sam" }));
  const tables = { users, channels: [{ channel_name: "general" }], messages: [{ user_id: "Sam", message_text: "Hi" }] };
  await expect(openTemplate("slack", tables)).rejects.toThrow('column user_id: 2 rows of users are named "Sam"');
});

test("Linear's teams get distinct keys, and an issue gets its own team's label", async () => {
  const names = ["Operations", "Operators"];
  const { request } = await openTemplate("linear", {
    users: [{ name: "Ines" }],
    teams: names.map((name) => ({ name })),
    issue_labels: names.map((teamId) => ({ name: "Bug", teamId })),
    issues: [{ title: "Ramp", teamId: "Operators", labelIds: ["bug"] }],
  });
  const query = "{ issues { nodes { identifier labels { nodes { team { name } } } } } }";
  expect((await request("/graphql", { method: "POST", json: { query } })).data.issues.nodes).toEqual([
    { identifier: "OPE2-1", labels: { nodes: [{ team: { name: "Operators" } }] } },
  ]);
});

test("implied rows count towards the limit", async () => {
  const buildRows = (column) => Array.from({ length: 501 }, (_, index) => ({ [column]: `name${index}` }));
  const tables = { users: buildRows("username"), channels: buildRows("channel_name") };
  await expect(openTemplate("slack", tables)).rejects.toThrow("implies over 250000 rows of channel_members");
});

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { openEnvironment, requestPlatform, serverUrl } from "../../support/server.ts";
import { GENERAL, getAddedTexts } from "../../support/slack.ts";

const STARTERS = { slack: "slack_default", linear: "linear_starter", box: "box_starter", calendar: "calendar_starter" };
const templates = Object.entries(STARTERS).map(([templateService, templateName]) => ({
  templateService,
  templateName,
}));

async function connect(environment, query = "") {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(serverUrl + environment.mcpUrl + query)));
  onTestFinished(() => client.close());
  const call = async (name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    return { isError, text: content[0].text };
  };
  return { client, call };
}

test("each operation of each service is a tool that a model's API would take", async () => {
  const { services } = await requestPlatform("GET", "/services");
  const baseTemplates = services.map(({ name }) => ({ templateService: name, templateName: `${name}_base` }));
  const { client } = await connect(await openEnvironment(undefined, undefined, { templates: baseTemplates }));
  const { tools } = await client.listTools();
  expect(new Set(tools.map(({ name }) => name)).size).toBe(services.flatMap(({ operations }) => operations).length);
  for (const { name, description, inputSchema } of tools) {
    expect(name).toMatch(/^\w{1,64}$/);
    expect([name, description.length > 0, inputSchema.type]).toEqual([name, true, "object"]);
  }
});

test("tools act on the same environment, and are logged like any call", async () => {
  const environment = await openEnvironment(undefined, undefined, { templates });
  const { call } = await connect(environment);
  const when = (hour) => ({ dateTime: `2030-01-01T${hour}:00:00Z` });
  const results = [
    await call("slack_chat_postMessage", { channel: GENERAL, text: "over MCP" }),
    await call("linear_issueCreate", { input: { teamId: "team-123", title: "over MCP" } }),
    await call("box_folders_create", { body: { name: "over MCP", parent: { id: "0" } } }),
    await call("calendar_events_insert", {
      calendarId: "primary",
      body: { summary: "over MCP", start: when(10), end: when(11) },
    }),
  ];
  expect(results).toEqual(Array(4).fill({ isError: false, text: expect.stringContaining("over MCP") }));
  expect(getAddedTexts(await environment.diff())).toEqual(["over MCP"]);
  const { requests } = await requestPlatform("GET", `/env/${environment.id}/requests`);
  expect(requests.filter(({ changeCount }) => changeCount > 0).map(({ service }) => service)).toEqual(
    Object.keys(STARTERS),
  );
});

test("a tool's failure comes back as a result that the model can read", async () => {
  const { call } = await connect(await openEnvironment("slack", "slack_default"));
  const failed = (text) => ({ isError: true, text: expect.stringMatching(text) });
  expect(await call("slack_chat_postMessage", { channel: "C404", text: "x" })).toEqual(failed(/channel_not_found/));
  expect(await call("slack_chat_postMessage", { channel: GENERAL, txet: "x" })).toEqual(failed(/no argument "txet"/));
  await expect(call("slack_chat_post", {})).rejects.toThrow(/no tool is named/);
});

test("the URL can narrow the tools, and dies with its environment", async () => {
  const environment = await openEnvironment("slack", "slack_default");
  const { client } = await connect(environment, "?tools=slack_auth_test,slack_pins_*");
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.sort()).toEqual(["slack_auth_test", "slack_pins_add", "slack_pins_list", "slack_pins_remove"]);
  await requestPlatform("DELETE", `/env/${environment.id}`);
  await expect(client.listTools()).rejects.toThrow(/has been deleted/);
});

test("behind a proxy that ends TLS, links in a tool's result say https", async () => {
  const { mcpUrl } = await openEnvironment("slack", "slack_default");
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { "x-forwarded-proto": "https" } };
  await client.connect(new StreamableHTTPClientTransport(new URL(serverUrl + mcpUrl), { requestInit }));
  onTestFinished(() => client.close());
  const input = { filename: "a.txt", length: 1 };
  const { content } = await client.callTool({ name: "slack_files_getUploadURLExternal", arguments: input });
  expect(JSON.parse(content[0].text).upload_url).toMatch(/^https:/);
});

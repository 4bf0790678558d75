import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, expect, test } from "vitest";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { serverUrl } from "../../support/server.ts";

const client = new AgentDiff({ baseUrl: serverUrl });
const { services } = await client.listServices();
const { templates } = await client.listTemplates();
const environment = await client.openEnv({
  templates: services.map(({ name }) => ({
    templateId: templates.find(({ service, builtIn }) => builtIn && service === name).id,
  })),
});
const mcp = new Client({ name: "test", version: "1" });
await mcp.connect(new StreamableHTTPClientTransport(new URL(`${environment.mcpUrl}?toolSet=compact`)));
afterAll(() => Promise.all([mcp.close(), environment.close()]));

async function callTool(name, input) {
  const { text } = (await mcp.callTool({ name, arguments: input })).content[0];
  expect(text).toMatch(/^\{/);
  return JSON.parse(text);
}
const search = async (input) => (await callTool("search_operations", input)).operations;

test("every service together has two tools", async () => {
  expect((await mcp.listTools()).tools.map(({ name }) => name)).toEqual(["search_operations", "send_request"]);
});

test.each([
  ["slack post a message", "chat.postMessage"],
  ["list slack channels", "conversations.list"],
  ["create linear issue", "issueCreate"],
  ["list calendar events", "events.list"],
  ["send email message", "messages.send"],
  ["append values to a spreadsheet", "spreadsheets.values.append"],
])("the search for %j finds %s", async (query, operation) => {
  expect((await search({ query })).map((found) => found.operation)).toContain(operation);
});

test.each(services.map(({ name, operations }) => [name, operations]))(
  "each operation of %s is found by its name, with a sample request",
  async (service, operations) => {
    for (const { name } of operations) {
      const found = (await search({ query: name, service, limit: 10 })).find(({ operation }) => operation === name);
      expect(found?.request, name).toMatchObject({ service, path: expect.not.stringContaining("undefined") });
    }
  },
  120_000,
);

test("a sample request works with its placeholders filled in, and so does a vendor's URL", async () => {
  const [{ request }] = await search({ query: "viewer", service: "linear", limit: 1 });
  expect((await callTool("send_request", request)).body.data.viewer.id).toBeTruthy();
  const { status, body } = await callTool("send_request", { path: "https://slack.com/api/auth.test", json: null });
  expect([status, body.ok]).toEqual([200, true]);
});

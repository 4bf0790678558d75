import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, onTestFinished } from "vitest";
import { serverUrl } from "../../support/server.ts";
import { ENG, openLinear } from "./client.ts";

describe("the MCP tools", () => {
  async function connect() {
    const { id } = await openLinear();
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${serverUrl}/api/env/${id}/mcp`)));
    onTestFinished(() => client.close());
    const callTool = async (name, input) =>
      JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);
    return { tools: (await client.listTools()).tools, call: callTool };
  }

  it("write and read, with a default selection or the caller's", async () => {
    const { call: callTool } = await connect();
    const created = await callTool("linear_issueCreate", { input: { teamId: ENG, title: "By tool" } });
    expect(created.data.issueCreate.issue).toMatchObject({
      identifier: "ENG-21",
      state: { name: "Backlog" },
      labels: { nodes: [] },
    });
    const found = await callTool("linear_issues", { filter: { title: { eq: "By tool" } }, select: "nodes { number }" });
    expect(found.data.issues).toEqual({ nodes: [{ number: 21 }] });
    expect((await callTool("linear_graphql", { query: "{ viewer { name } }" })).data.viewer.name).toBe("AI Agent");
  });

  it("can list a full page with the default selection", async () => {
    const { tools, call: callTool } = await connect();
    const listTools = tools.filter(
      ({ inputSchema }) => inputSchema.properties.last && inputSchema.required.length === 0,
    );
    for (const { name } of listTools.filter((tool) => tool.name !== "linear_issueSearch"))
      expect((await callTool(name, { first: 250 })).errors, name).toBeUndefined();
  });

  it("all make valid documents, from schemas of a modest size", async () => {
    const { tools, call: callTool } = await connect();
    for (const { name, inputSchema } of tools.filter((tool) => tool.name !== "linear_graphql")) {
      expect(JSON.stringify(inputSchema).length, name).toBeLessThan(8000);
      const response = await callTool(
        name,
        Object.fromEntries(inputSchema.required.map((argument) => [argument, "x"])),
      );
      expect(response.errors?.[0].extensions.code ?? "", name).not.toMatch(/^GRAPHQL_/);
    }
  });
});

import { expect, test } from "vitest";
import { createToolCall, createToolCalls, runQuery, scriptResponses, testState } from "../../agent/harness.ts";
import { startInterceptingProxy } from "../../runner/support.ts";
import { openEnvironment, serverUrl } from "../../support/server.ts";
import { GENERAL, getAddedTexts } from "../../support/slack.ts";

const post = (channel, text) => ["mcp__workspace__slack_chat_postMessage", { channel, text }];
const through = ({ mcpUrl }, query = "") => ({
  tools: "none",
  mcpServers: { workspace: { type: "http", url: serverUrl + mcpUrl + query } },
});

test("the harness works in an environment through its mcpUrl, and the run is graded", async () => {
  const environment = await openEnvironment("slack", "slack_default");
  const postInGeneral = ({ messages }) => {
    const { channels } = JSON.parse(messages.findLast(({ role }) => role === "tool").content);
    return createToolCalls(post("C404", "lost"), post(channels.find(({ name }) => name === "general").id, "Hello"));
  };
  scriptResponses(createToolCall("mcp__workspace__slack_conversations_list"), postInGeneral, "Posted");

  const { init, outputs, result } = await runQuery({ ...through(environment), allowedTools: ["mcp__workspace"] });
  expect(init.mcp_servers).toEqual([{ name: "workspace", status: "connected" }]);
  expect(testState.requests.at(-1).body.tools.map(({ name }) => name)).toEqual(init.tools);
  expect(outputs).toMatchObject([
    { is_error: false },
    { is_error: true, content: expect.stringContaining("channel_not_found") },
    { is_error: false },
  ]);
  expect(result).toMatchObject({ result: "Posted", permission_denials: [] });

  const where = { channel_id: GENERAL, message_text: "Hello" };
  const assertions = [{ diff_type: "added", entity: "messages", where, expected_count: 1 }];
  expect(await environment.evaluate({ closedWorld: true, assertions })).toMatchObject({ passed: true, reward: 1 });
});

test.each([{ permissionMode: "plan", allowedTools: ["mcp__workspace"] }, {}])(
  "with %j the harness leaves the environment as it was",
  async (options) => {
    const environment = await openEnvironment("slack", "slack_default");
    scriptResponses(createToolCalls(post(GENERAL, "Hello")));
    const { result } = await runQuery({ ...through(environment, "?tools=slack_chat_*"), ...options });
    expect(result.permission_denials).toHaveLength(1);
    expect(getAddedTexts(await environment.diff())).toEqual([]);
  },
);

test("the harness negotiates the newest protocol revision", async () => {
  const { mcpUrl } = await openEnvironment("slack", "slack_default");
  const revisions = new Set();
  const origin = await startInterceptingProxy(serverUrl, ({ headers }) => {
    revisions.add(headers["mcp-protocol-version"]);
  });
  scriptResponses(createToolCall("mcp__workspace__slack_conversations_list"), "Done");
  const mcpServers = { workspace: { type: "http", url: origin + mcpUrl } };
  const { outputs } = await runQuery({ tools: "none", mcpServers, allowedTools: ["mcp__workspace"] });
  expect(outputs).toMatchObject([{ is_error: false }]);
  expect([...revisions]).toEqual(["2026-07-28"]);
});

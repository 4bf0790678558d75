// Published Slack programs under `exec`, with Slack's own host in their code.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { startCommand } from "../support/command.ts";
import { createSlackStep, openEnv, waitUntil } from "../support/events.ts";
import { serverUrl } from "../support/server.ts";
import { createMessageSpec, GENERAL, getAddedTexts } from "../support/slack.ts";

/** Should the routing fail, the program cannot resolve any host name, and so reaches no real Slack. */
const DISABLE_DNS = `import dns from "node:dns";
  const { lookup } = dns;
  dns.lookup = (host, ...rest) => (["localhost", "127.0.0.1"].includes(host) ? lookup(host, ...rest) : rest.at(-1)(new Error("no DNS")));`;
const variables = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(DISABLE_DNS)}` };

const getArguments = (env, ...args) => [
  "exec",
  "--env",
  env.environmentId,
  "--url",
  serverUrl,
  "--",
  process.execPath,
  ...args,
];

test("an MCP server for Slack from npm reads and writes the replica, and is graded", async () => {
  const env = await openEnv("slack", "slack_default");
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ["dist/cli/main.js", ...getArguments(env, "node_modules/@zencoderai/slack-mcp-server/dist/index.js")],
    env: { ...variables, SLACK_BOT_TOKEN: "xoxb-test", SLACK_TEAM_ID: "T01TIDEPOOL" },
    stderr: "ignore",
  });
  const mcp = new Client({ name: "test", version: "1" });
  await mcp.connect(transport);
  onTestFinished(() => mcp.close());
  const callTool = async (name, args) => JSON.parse((await mcp.callTool({ name, arguments: args })).content[0].text);

  const { channels } = await callTool("slack_list_channels", {});
  const channel_id = channels.find(({ name }) => name === "general").id;
  await callTool("slack_post_message", { channel_id, text: "From MCP" });
  expect((await callTool("slack_get_channel_history", { channel_id, limit: 1 })).messages[0].text).toBe("From MCP");
  expect((await env.evaluate(createMessageSpec("From MCP"))).passed).toBe(true);
});

test("a Bolt app in Socket Mode needs no configuration at all", async () => {
  const env = await openEnv("slack", "slack_default");
  const mention = createSlackStep("chat.postMessage", { channel: GENERAL, text: "<@U01AGENBOT9>" });
  await env.play([mention], { userId: "U02MAYA0001" });
  const source = `const { App } = require("@slack/bolt");
    const app = new App({ token: "xoxb-test", appToken: "xapp-test", socketMode: true });
    app.event("app_mention", ({ say }) => say("Here"));
    app.start();`;
  startCommand(getArguments(env, "-e", source), { env: variables });
  await waitUntil(async () => expect(getAddedTexts(await env.diff())).toContain("Here"));
});

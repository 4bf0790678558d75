// An environment's lifecycle: create it, run code against it, see what changed, and grade that.
// Start a server with `npm start`, then: node examples/basic.ts
import { AgentDiff, TypeScriptExecutorProxy } from "agent-diff";

const client = new AgentDiff();
await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
await using executor = new TypeScriptExecutorProxy(env.environmentId, client.getBaseUrl());

// The code names the real Slack, and reaches this environment's replica.
const { stdout, stderr } = await executor.execute(`
  const response = await fetch("https://slack.com/api/chat.postMessage", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ channel: "#general", text: "The release is out" }),
  });
  const reply: { ok: boolean } = await response.json();
  console.log("Posted:", reply.ok);
`);
console.log(stdout + stderr);

console.log("Inserted:", (await env.diff()).inserts);

const verdict = await env.evaluate({
  assertions: [{ diff_type: "added", entity: "messages", where: { message_text: { i_contains: "release" } } }],
});
console.log("Passed:", verdict.passed);

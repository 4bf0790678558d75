// An agent of the OpenAI Agents SDK does a Slack task, and is graded by what changed.
// Start a server with `npm start`, set OPENAI_API_KEY, then: node examples/openai-agents.ts
import { Agent, run } from "@openai/agents";
import { AgentDiff, createOpenAIAgentsTool, TypeScriptExecutorProxy } from "agent-diff";

const client = new AgentDiff();
await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
await using executor = new TypeScriptExecutorProxy(env.environmentId, client.getBaseUrl());

const agent = new Agent({
  name: "Slack assistant",
  model: "gpt-5-mini",
  instructions: "You work in Slack, through its API at https://slack.com/api.",
  tools: [await createOpenAIAgentsTool(executor)],
});
const { finalOutput } = await run(agent, "Tell #general that the release is out.");
console.log(finalOutput);

const verdict = await env.evaluate({
  assertions: [{ diff_type: "added", entity: "messages", where: { message_text: { i_contains: "release" } } }],
});
console.log("Passed:", verdict.passed);

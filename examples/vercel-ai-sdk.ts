// An agent of the Vercel AI SDK does a Slack task, and is graded by what changed.
// Start a server with `npm start`, set OPENAI_API_KEY, then: node examples/vercel-ai-sdk.ts
import { openai } from "@ai-sdk/openai";
import { AgentDiff, createVercelAITool, TypeScriptExecutorProxy } from "agent-diff";
import { generateText, isStepCount } from "ai";

const client = new AgentDiff();
await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
await using executor = new TypeScriptExecutorProxy(env.environmentId, client.getBaseUrl());

const { text } = await generateText({
  model: openai("gpt-5-mini"),
  system: "You work in Slack, through its API at https://slack.com/api.",
  prompt: "Tell #general that the release is out.",
  tools: { execute_typescript: await createVercelAITool(executor) },
  stopWhen: isStepCount(10),
});
console.log(text);

const verdict = await env.evaluate({
  assertions: [{ diff_type: "added", entity: "messages", where: { message_text: { i_contains: "release" } } }],
});
console.log("Passed:", verdict.passed);

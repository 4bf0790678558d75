// An agent of LangChain does a Slack task, and is graded by what changed.
// Start a server with `npm start`, set OPENAI_API_KEY, then: node examples/langchain.ts
import { ChatOpenAI } from "@langchain/openai";
import { AgentDiff, createLangChainTool, TypeScriptExecutorProxy } from "agent-diff";
import { createAgent } from "langchain";

const client = new AgentDiff();
await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
await using executor = new TypeScriptExecutorProxy(env.environmentId, client.getBaseUrl());

const agent = createAgent({
  model: new ChatOpenAI({ model: "gpt-5-mini" }),
  systemPrompt: "You work in Slack, through its API at https://slack.com/api.",
  tools: [await createLangChainTool(executor)],
});
const { messages } = await agent.invoke({
  messages: [{ role: "user", content: "Tell #general that the release is out." }],
});
console.log(messages.at(-1)?.text);

const verdict = await env.evaluate({
  assertions: [{ diff_type: "added", entity: "messages", where: { message_text: { i_contains: "release" } } }],
});
console.log("Passed:", verdict.passed);

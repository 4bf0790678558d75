// Agents that use the provider's tool calling.
import { createSdkMcpServer, type McpServerConfig, tool } from "../../agent/index.ts";
import type { ExecutorLanguage } from "../../sdk/executors/index.ts";
import { createCodeTool } from "../../sdk/tools/code-tool.ts";
import { createConversation } from "../requester.ts";
import { buildSystemPrompt } from "../system-prompt.ts";
import type { InternalAgent, InternalTask } from "../types.ts";
import { createExecutorFactory } from "./executors.ts";
import { type ModelOptions, runModelQuery } from "./model-query.ts";

/** About 15,000 tokens, so that one large listing does not fill the model's context. */
const MAX_OUTPUT_BYTES = 50_000;

/** The model's only tool is an executor. */
export function createExecutorAgent(model: ModelOptions, language: ExecutorLanguage): InternalAgent {
  const createExecutor = createExecutorFactory(language, MAX_OUTPUT_BYTES);
  return async (task) => {
    await using executor = await createExecutor(task);
    const { name, description, input, run } = createCodeTool(executor);
    const executeTool = tool(name, description, input.shape, async ({ code }, { signal }) => ({
      content: [{ type: "text", text: await run(code, signal) }],
    }));
    const mcpServers = { code: createSdkMcpServer({ name: "code", tools: [executeTool] }) };
    return await runWithServers(task, model, await buildSystemPrompt(task, "vendor"), mcpServers);
  };
}

/** The model's tools are those of the environment's MCP endpoint. */
export function createMcpAgent(model: ModelOptions): InternalAgent {
  return async (task) =>
    runWithServers(task, model, await buildSystemPrompt(task, "mcp"), { env: { url: task.environment.mcpUrl } });
}

/** Returns the text of the model's last message. */
async function runWithServers(
  task: InternalTask,
  model: ModelOptions,
  systemPrompt: string,
  mcpServers: Record<string, McpServerConfig>,
): Promise<string | undefined> {
  const options = { ...model, systemPrompt, mcpServers, allowedTools: ["mcp__*"] };
  const getUserReply = createConversation(task);
  for await (const { text, isStopped, sendPrompt } of runModelQuery(task, options)) {
    const reply = isStopped ? undefined : await getUserReply(text);
    if (reply === undefined) return text;
    sendPrompt(reply);
  }
  return undefined;
}

// biome-ignore-all lint/suspicious/noTsIgnore: the peers are optional, and only a JSDoc comment reaches the declarations.
/** @ts-ignore */
import type { DynamicStructuredTool } from "@langchain/core/tools";
/** @ts-ignore */
import type { FunctionTool } from "@openai/agents";
import type { Tool } from "ai";
import type { CodeTool, Executor, ToolOptions } from "./code-tool.ts";

export type { ToolOptions };

// Everything here is loaded on first use, so that importing the SDK stays light.
async function loadTool(executor: Executor, options?: ToolOptions): Promise<CodeTool> {
  return (await import("./code-tool.ts")).createCodeTool(executor, options);
}

/**
 * Makes an executor a tool for the Vercel AI SDK, which names a tool by its key in `tools`.
 *
 * @example
 * const tools = { execute_typescript: await createVercelAITool(executor) };
 * await generateText({ model, prompt, tools, stopWhen: stepCountIs(10) });
 */
export async function createVercelAITool(
  executor: Executor,
  options?: Omit<ToolOptions, "name">,
): Promise<Tool<{ code: string }, string>> {
  const { description, input, run } = await loadTool(executor, options);
  return { description, inputSchema: input, execute: ({ code }, call) => run(code, call?.abortSignal) };
}

/**
 * Makes an executor a tool for LangChain. Needs `@langchain/core`.
 *
 * @example
 * const agent = createAgent({ model, tools: [await createLangChainTool(executor)] });
 */
export async function createLangChainTool(executor: Executor, options?: ToolOptions): Promise<DynamicStructuredTool> {
  const { tool } = await import("@langchain/core/tools").catch(createMissingPackageHandler("@langchain/core"));
  const { name, description, input, run } = await loadTool(executor, options);
  return tool(({ code }, config) => run(code, config.signal), { name, description, schema: input });
}

/**
 * Makes an executor a tool for the OpenAI Agents SDK. Needs `@openai/agents`.
 *
 * @example
 * const agent = new Agent({ name: "Assistant", tools: [await createOpenAIAgentsTool(executor)] });
 */
export async function createOpenAIAgentsTool(
  executor: Executor,
  options?: ToolOptions,
): Promise<FunctionTool<unknown, CodeTool["input"], string>> {
  const { tool } = await import("@openai/agents").catch(createMissingPackageHandler("@openai/agents"));
  const { name, description, input, run } = await loadTool(executor, options);
  return tool({
    name,
    description,
    parameters: input,
    execute: ({ code }, _context, call) => run(code, call?.signal),
  });
}

function createMissingPackageHandler(name: string): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    if (cause.code !== "ERR_MODULE_NOT_FOUND" || !cause.message.includes(`'${name}'`)) throw cause;
    throw new Error(`This tool needs ${name}, which is not installed. Run: npm install ${name}`, { cause });
  };
}

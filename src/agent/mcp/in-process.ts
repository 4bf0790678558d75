import { createRequire } from "node:module";
import type { CallToolResult, McpServer, ToolAnnotations } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Tool } from "../agent.ts";
import { toWireName } from "../tools/names.ts";
import { defineTool } from "../tools/tool.ts";
import type { McpSdkServerConfig } from "./config.ts";
import { toOutput } from "./result.ts";

export interface SdkMcpToolDefinition<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  inputSchema: Shape;
  annotations?: ToolAnnotations;
  handler(input: z.infer<z.ZodObject<Shape>>, extra: { signal: AbortSignal }): CallToolResult | Promise<CallToolResult>;
}

/**
 * Defines a tool that runs in this process. With `annotations.readOnlyHint`, calls to it may run in parallel.
 *
 * @example
 * tool("add", "Adds two numbers", { a: z.number(), b: z.number() }, async ({ a, b }) => ({
 *   content: [{ type: "text", text: String(a + b) }],
 * }));
 */
export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  inputSchema: Shape,
  handler: SdkMcpToolDefinition<Shape>["handler"],
  extras: { annotations?: ToolAnnotations } = {},
): SdkMcpToolDefinition<Shape> {
  if (!Object.values(inputSchema).every((field) => field instanceof z.core.$ZodType)) {
    throw new TypeError(`The input of "${name}" must be an object of Zod 4 schemas, such as { text: z.string() }`);
  }
  return { name, description, inputSchema, handler, annotations: extras.annotations };
}

/** Servers whose tools can be called directly, with no protocol in between and no MCP library to load. */
const direct = new WeakMap<McpSdkServerConfig, SdkMcpToolDefinition[]>();

/** Groups tools as an entry for the `mcpServers` option. Any number of queries may use it at once. */
export function createSdkMcpServer(options: {
  name: string;
  version?: string;
  tools?: SdkMcpToolDefinition[];
}): McpSdkServerConfig<McpServer> {
  const { name, version = "1.0.0", tools = [] } = options;
  let instance: McpServer | undefined;
  const config: McpSdkServerConfig<McpServer> = {
    type: "sdk",
    name,
    get instance() {
      // The caller may register more tools on the instance, so from now on tools are listed through it.
      direct.delete(config);
      instance ??= buildInstance(name, version, tools);
      return instance;
    },
  };
  direct.set(config, tools);
  return config;
}

function buildInstance(name: string, version: string, tools: SdkMcpToolDefinition[]): McpServer {
  const sdk: { McpServer: typeof McpServer } = createRequire(import.meta.url)("@modelcontextprotocol/server");
  const server = new sdk.McpServer({ name, version });
  for (const { name, description, inputSchema, annotations, handler } of tools) {
    server.registerTool(name, { description, inputSchema: z.object(inputSchema), annotations }, (input, context) =>
      handler(input, { signal: context.mcpReq.signal }),
    );
  }
  return server;
}

export function getDirectTools(server: string, config: McpSdkServerConfig): Tool[] | undefined {
  return direct.get(config)?.map(({ name, description, inputSchema, annotations, handler }) => {
    return defineTool({
      name: toWireName(`mcp__${server}__${name}`),
      server,
      description,
      concurrent: annotations?.readOnlyHint,
      input: z.object(inputSchema),
      access: () => ({ ...annotations, kind: "external" }),
      run: async (input, { signal }) => toOutput(await handler(input, { signal })),
    });
  });
}

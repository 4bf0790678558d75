import { createMcpHandler, McpServer, ProtocolError, ProtocolErrorCode, type Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import { version } from "../../../package.json";
import type { Bindings } from "../../catalogue/bindings.ts";
import { readResponseBody } from "../../environment/client.ts";
import { sendMessage } from "../../environment/messages.ts";
import { validate } from "../../protocol/http-error.ts";
import type { ServiceName } from "../../protocol/services.ts";
import { toolSet } from "../../protocol/tools.ts";
import type { ServiceRegistry } from "../../service-kit/registry.ts";
import { Toolbox } from "./toolbox.ts";
import { createErrorResult } from "./tools.ts";

const mcpQuery = z.object({ toolSet: toolSet.default("operations"), tools: z.string().optional() });

/** Serves an environment's operations over streamable HTTP. It keeps no session: the URL says all there is to know. */
export async function serveMcp(
  registry: ServiceRegistry,
  request: Request,
  bindings: Bindings,
  objectNumber: number,
  id: string,
): Promise<Response> {
  const { toolSet, tools } = validate(mcpQuery, Object.fromEntries(new URL(request.url).searchParams));
  const services = await readResponseBody<ServiceName[]>(sendMessage(bindings, objectNumber, { type: "services", id }));
  const target = { bindings, request, objectNumber, environmentId: id, services, toolSet, patterns: tools?.split(",") };
  return serveTools(await Toolbox.open(registry, target), request);
}

/** @throws What `toolbox.call` throws. As a tool result, a failure of the platform would be scored as the agent's. */
export async function serveTools(toolbox: Toolbox, request: Request): Promise<Response> {
  let platformError: unknown;
  const createServer = (): McpServer => {
    const mcp = new McpServer({ name: "agent-diff", version });
    // Registering hundreds of tools one by one would cost more than the request itself.
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler("tools/list", () => ({ tools: toolbox.definitions as Tool[] }));
    mcp.server.setRequestHandler("tools/call", ({ params: { name, arguments: input = {} } }) => {
      const nameError = toolbox.findNameError(name);
      if (nameError) throw new ProtocolError(ProtocolErrorCode.InvalidParams, nameError);
      return toolbox.call(name, input).catch((error: Error) => {
        platformError = error;
        return createErrorResult(error.message);
      });
    });
    return mcp;
  };
  const response = await createMcpHandler(createServer).fetch(request);
  // The older revisions send no `Mcp-Method`, and stream a tool's result after the headers.
  if ((request.headers.get("mcp-method") ?? "tools/call") !== "tools/call" || !response.body) return response;
  const body = await response.arrayBuffer();
  if (platformError) throw platformError;
  return new Response(body, response);
}

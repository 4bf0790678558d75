import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { formatBytes } from "../../protocol/limits.ts";
import { ERROR_HEADER, type ServiceName } from "../../protocol/services.ts";
import { suggestName } from "../../protocol/suggest.ts";
import { formatResponse } from "../../protocol/tools.ts";
import type { OperationInfo, Service, ToolRequest } from "../../service-kit/service.ts";

export interface ServiceTool {
  service: ServiceName;
  operation: OperationInfo;
  definition: Tool;
}

const MAX_RESULT_BYTES = 4 * 1024 * 1024;

const toolCache = new WeakMap<Service, ServiceTool[]>();

/** A service's operations as tools, such as `slack_chat_postMessage`: models' APIs allow no dot in a tool's name. */
export function getTools(service: Service): ServiceTool[] {
  return toolCache.getOrInsertComputed(service, () =>
    service.api.listOperations().map((operation) => ({
      service: service.name,
      operation,
      definition: {
        name: `${service.name}_${operation.name.replace(/\W/g, "_")}`,
        description: operation.description,
        inputSchema: operation.inputSchema() as Tool["inputSchema"],
        annotations: { readOnlyHint: operation.readOnly, openWorldHint: false },
      },
    })),
  );
}

/** Reports an unknown or missing argument. The replica validates the values, in its vendor's error format. */
export function findArgumentError({ definition }: ServiceTool, input: Record<string, unknown>): string | undefined {
  const { properties = {}, required = [] } = definition.inputSchema;
  const known = Object.keys(properties);
  const unknown = Object.keys(input).find((name) => !known.includes(name));
  if (unknown !== undefined) return `${definition.name} has no argument "${unknown}"${suggestName(unknown, known)}`;
  const missing = required.find((name) => input[name] === undefined);
  return missing && `${definition.name} needs the argument "${missing}"`;
}

export function createHttpRequest(replicaUrl: string, { method, path, headers, json, parts }: ToolRequest): Request {
  if (!parts) {
    const body = json === undefined || method === "GET" ? undefined : JSON.stringify(json);
    return new Request(replicaUrl + path, {
      method,
      body,
      headers: { "content-type": "application/json", ...headers },
    });
  }
  const body = new FormData();
  for (const { name, filename, content } of parts) {
    if (filename === undefined) body.append(name, String(content));
    else body.append(name, new Blob([content]), filename);
  }
  return new Request(replicaUrl + path, { method, body, headers });
}

export function createErrorResult(text: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text }] };
}

/** The text of a result. A binary file is given as base64. */
export function getResultText({ content: [block] }: CallToolResult): string {
  if (block?.type === "text") return block.text;
  const { mimeType, blob } = (block as { resource: { mimeType: string; blob: string } }).resource;
  return JSON.stringify({ mimeType, base64: blob });
}

export function wrapWithStatus(result: CallToolResult, { status, headers }: Response): CallToolResult {
  const [block] = result.content;
  if (block?.type !== "text") return result;
  return {
    ...result,
    content: [{ type: "text", text: formatResponse(status, Object.fromEntries(headers), block.text) }],
  };
}

/** @param emptyText Stands for an empty body. */
export async function createToolResult(
  response: Response,
  emptyText = `HTTP ${response.status}`,
): Promise<CallToolResult> {
  if (Number(response.headers.get("content-length")) > MAX_RESULT_BYTES) {
    await response.body?.cancel();
    return createErrorResult(
      `the response is over the limit of ${formatBytes(MAX_RESULT_BYTES)} for a tool's result; request less, or use the replica's URL`,
    );
  }
  const bytes = Buffer.from(await response.arrayBuffer());
  const text = bytes.toString();
  const mimeType = response.headers.get("content-type") ?? "application/octet-stream";
  const isFile = response.headers.has("accept-ranges");
  if (isFile && (text.includes("\uFFFD") || text.includes("\0"))) {
    return {
      content: [{ type: "resource", resource: { uri: "file:///download", mimeType, blob: bytes.toString("base64") } }],
    };
  }
  const isError = !response.ok || response.headers.has(ERROR_HEADER);
  return { isError, content: [{ type: "text", text: text || emptyText }] };
}

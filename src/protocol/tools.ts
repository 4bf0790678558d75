// The tool sets that MCP and the trainers' protocols offer.
import { z } from "zod";
import { toJsonSchema } from "./json-schema.ts";
import { ASK_USER } from "./requester.ts";
import { step } from "./steps.ts";

export const toolSet = z
  .enum(["compact", "operations"])
  .describe("`compact`: search the operations, and send a request. `operations`: one tool for each operation");

export type ToolSet = z.output<typeof toolSet>;

/** A tool as MCP lists it. */
export interface ToolDefinition {
  name: string;
  description?: string;
  inputSchema: Record<string, unknown>;
}

export const SEARCH_OPERATIONS = {
  name: "search_operations",
  description:
    "Search the APIs' operations by keywords. Each result has a sample request for send_request, with {placeholders}, " +
    "and the JSON Schema of the operation's parameters. Send optional parameters as the sample sends the others; " +
    "a parameter named body is the JSON body, and those beside it go in the path or the query.",
  input: z.strictObject({
    query: z.string().max(1000).describe("Keywords, such as: list channels"),
    service: z.string().optional().describe("Search only this service"),
    limit: z.int().min(1).max(20).default(5),
  }),
};

export const SEND_REQUEST = {
  name: "send_request",
  description:
    "Send an HTTP request to a service's API, and get the response's status and body. " +
    "Give at most one of json, form, multipart and body.",
  input: step.omit({ ok: true, save: true }).extend({
    service: z.string().optional().describe("The service's name in lower case, as search_operations gives it"),
    path: z.string().describe("The vendor's path, such as /api/conversations.list, or a URL from a response"),
  }),
};

export const COMPACT_TOOLS = [SEARCH_OPERATIONS, SEND_REQUEST].map(toToolDefinition);
export const ASK_USER_TOOL = toToolDefinition(ASK_USER);

/** The headers that a client acts on. */
const SHOWN_HEADERS = ["link", "location", "retry-after"];

/** Formats the result of `send_request`: `{status, headers, body}` as JSON. */
export function formatResponse(status: number, headers: Record<string, unknown>, text: string): string {
  const shown = Object.entries(headers).filter(([name]) => SHOWN_HEADERS.includes(name));
  const head = JSON.stringify({ status, headers: shown.length > 0 ? Object.fromEntries(shown) : undefined });
  // A download has `accept-ranges`, and may be invalid JSON whatever its type.
  const isJson = /^[[{]/.test(text) && String(headers["content-type"]).includes("json") && !headers["accept-ranges"];
  return `${head.slice(0, -1)},"body":${isJson ? text : JSON.stringify(text)}}`;
}

export function toToolDefinition(tool: { name: string; description: string; input: z.ZodType }): ToolDefinition {
  return { name: tool.name, description: tool.description, inputSchema: toJsonSchema(tool.input) };
}

import type { JSONSchema7 } from "@ai-sdk/provider";
import type { InputBlock } from "../content.ts";

/** A tool's metadata, which is all that model requests and permission rules need. */
export interface ToolDescriptor {
  name: string;
  description: string;
  inputSchema: JSONSchema7;
  /** The name of the MCP server that provides the tool. */
  server?: string;
  /** Whether it may run concurrently with adjacent calls in the same response. */
  concurrent?: boolean;
  /** Input fields that only an approver may set. The model's values for them are dropped. */
  approverFields?: string[];
}

/** What a call would touch. The permission rules judge this, and know no tool by name. */
export type Access =
  | { kind: "none" }
  | { kind: "read" | "write"; path: string }
  | { kind: "shell"; command: string }
  | { kind: "web"; url?: string }
  | { kind: "delegate"; agent: string }
  | { kind: "question" }
  | { kind: "external"; readOnlyHint?: boolean; destructiveHint?: boolean };

export interface ToolOutput {
  content: string | InputBlock[];
  isError?: boolean;
}

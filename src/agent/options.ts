import type { SharedV4ProviderOptions } from "@ai-sdk/provider";
import type { HookOptions } from "./hooks/types.ts";
import type { McpServerConfig } from "./mcp/config.ts";
import type { Environment, ProviderName } from "./model/providers.ts";
import type { CanUseTool, PermissionMode } from "./permissions/types.ts";

/** A language model made by any AI SDK provider package. */
export interface ModelObject {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

export interface WebSearchResult {
  title: string;
  url: string;
  snippet?: string;
}

/** Searches with a service of the caller's choice. The results are filtered by domain afterwards in any case. */
export type WebSearchBackend = (
  query: string,
  options: { allowedDomains?: string[]; blockedDomains?: string[]; signal: AbortSignal },
) => Promise<WebSearchResult[]>;

/** US dollars for a million tokens. Cached tokens cost the same as `input` unless priced. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export type Thinking = { type: "adaptive" } | { type: "enabled"; budgetTokens: number } | { type: "disabled" };

export const EFFORT_LEVELS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

export type EffortLevel = (typeof EFFORT_LEVELS)[number];

export interface AgentDefinition {
  /** Tells the parent when to delegate to this agent. */
  description: string;
  /** Its system prompt. */
  prompt: string;
  /** Default: all of its parent's. A tool that the parent lacks is not granted. */
  tools?: string[];
  disallowedTools?: string[];
  /** Default: `"inherit"`. */
  model?: string | ModelObject;
  /** Default: its parent's. */
  effort?: EffortLevel;
  maxTurns?: number;
  /** Applies on top of the parent's mode, so it can only restrict. */
  permissionMode?: PermissionMode;
  /** Servers that run only while this agent does. */
  mcpServers?: Record<string, McpServerConfig> | (string | Record<string, McpServerConfig>)[];
}

export interface Options {
  /** Default: the vendor that the model's name implies, else the first whose key is in the environment. */
  provider?: ProviderName;
  /** A model id, a size (`"haiku"`, `"sonnet"`, `"opus"`) or an AI SDK model. Default: `"sonnet"`. */
  model?: string | ModelObject;
  /** Takes over when the provider still fails after the retries. */
  fallbackModel?: string | ModelObject;
  baseUrl?: string;
  apiKey?: string;
  headers?: Record<string, string>;
  /** Retries of one request after a rate limit, a server error or a broken connection. Default: 6. */
  maxRetries?: number;
  /** A request is retried if the provider sends nothing for this long. Default: 120,000. */
  idleTimeoutMs?: number;
  maxOutputTokens?: number;
  temperature?: number;
  thinking?: Thinking;
  /** Short for a `thinking` budget; 0 disables thinking. Ignored if `thinking` is set. */
  maxThinkingTokens?: number;
  /** The reasoning effort. The provider maps it to the levels or budgets that the model supports. */
  effort?: EffortLevel;
  /** Passed to the AI SDK provider, over our own defaults. */
  providerOptions?: SharedV4ProviderOptions;
  /** The model's context in tokens. The conversation is compacted at 80% of it. Default: by provider. */
  contextWindow?: number;
  /** Prices by model id. */
  pricing?: Record<string, Price>;

  /** A string replaces the default prompt and the project's instructions. A preset keeps both. */
  systemPrompt?: string | { type: "preset"; preset?: string; append?: string };
  /** Project instructions are loaded unless this is given and lacks `"project"`. */
  settingSources?: ("user" | "project" | "local")[];
  /** The most replies from the model for one prompt. Default: no limit. */
  maxTurns?: number;
  maxBudgetUsd?: number;
  /** Makes the agent end with an object that fits the schema: the result's `structured_output`. */
  outputFormat?: { type: "json_schema"; schema: Record<string, unknown> };
  includePartialMessages?: boolean;
  abortController?: AbortController;
  signal?: AbortSignal;

  /** Default: `process.cwd()`. */
  cwd?: string;
  additionalDirectories?: string[];
  /** Replaces `process.env`, for keys and for Bash. */
  env?: Environment;
  /** The built-in tools to offer. Default: all. MCP tools are not affected. */
  tools?: string[] | "none" | "all" | { type: "preset"; preset?: string };
  /** Rules for calls that need no approval, such as `"Edit"` or `"Bash(npm test:*)"`. */
  allowedTools?: string[];
  /** Rules for calls that are rejected in every mode. */
  disallowedTools?: string[];
  permissionMode?: PermissionMode;
  /** `false` rules out `bypassPermissions`. */
  allowDangerouslySkipPermissions?: boolean;
  canUseTool?: CanUseTool;
  /** Programs that Bash rejects in every mode. Replaces `BANNED_COMMANDS`. */
  bannedCommands?: readonly string[];
  /** WebSearch is offered only when this is set. */
  webSearch?: WebSearchBackend;
  mcpServers?: Record<string, McpServerConfig>;
  /** Always in effect: MCP servers are never loaded from settings files. */
  strictMcpConfig?: boolean;
  hooks?: HookOptions;
  agents?: Record<string, AgentDefinition>;
  /** How many levels of subagents there may be. Default: 3. */
  maxAgentDepth?: number;

  /** Default: true. */
  persistSession?: boolean;
  /** The UUID of the new or forked session. Default: random. */
  sessionId?: string;
  /** The id of a session to resume. */
  resume?: string;
  /** Resumes after the message with this `uuid`, and omits later messages. Requires `resume`. */
  resumeSessionAt?: string;
  /** Resumes the latest session of `cwd`, if there is one. */
  continue?: boolean;
  /** Resumes under a new id, and leaves the original session unchanged. */
  forkSession?: boolean;
}

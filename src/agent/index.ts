// The agent harness, published as `agent-diff/agent`.
export type {
  AssistantBlock,
  MediaBlock,
  TextBlock,
  ThinkingBlock,
  ToolResultBlock,
  ToolUseBlock,
  UserBlock,
} from "./content.ts";
export { AbortError, type FailureKind } from "./errors.ts";
export { createHook, createToolBlocker } from "./hooks/create.ts";
export * from "./hooks/types.ts";
export type * from "./mcp/config.ts";
export { createSdkMcpServer, type SdkMcpToolDefinition, tool } from "./mcp/in-process.ts";
export type {
  McpServerStatus,
  ModelUsage,
  SDKAssistantMessage,
  SDKCompactBoundaryMessage,
  SDKMessage,
  SDKNoticeMessage,
  SDKPartialAssistantMessage,
  SDKPermissionDenial,
  SDKResultError,
  SDKResultMessage,
  SDKResultSuccess,
  SDKRetryMessage,
  SDKSystemMessage,
  SDKUserMessage,
  StreamEvent,
  Usage,
} from "./messages.ts";
export { PROVIDER_NAMES, type ProviderName } from "./model/providers.ts";
export type {
  AgentDefinition,
  EffortLevel,
  ModelObject,
  Options,
  Price,
  Thinking,
  WebSearchBackend,
  WebSearchResult,
} from "./options.ts";
export { BANNED_COMMANDS } from "./permissions/banned.ts";
export type { CanUseTool, PermissionContext, PermissionMode, PermissionResult } from "./permissions/types.ts";
export { type Query, query } from "./query.ts";
export * from "./sessions/manage.ts";

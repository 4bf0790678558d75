// What `query()` yields.
import type { AssistantBlock, AssistantMessage, UserMessage } from "./content.ts";
import type { FailureDetails, FailureKind } from "./errors.ts";
import type { PermissionMode } from "./permissions/types.ts";

export interface Envelope {
  uuid: string;
  session_id: string;
  sessionId: string;
}

/** `input_tokens` omits tokens read from or written to the provider's cache. */
export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
}

export interface ModelUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
  costUSD: number;
}

export type StopReason = "end_turn" | "tool_use" | "max_tokens" | "refusal";

export interface ModelResponse extends AssistantMessage {
  type: "message";
  id: string;
  model: string;
  stop_reason: StopReason;
  usage: Usage;
}

export interface McpServerStatus {
  name: string;
  status: "connected" | "failed";
  error?: string;
}

export interface SDKSystemMessage extends Envelope {
  type: "system";
  subtype: "init";
  cwd: string;
  provider: string;
  model: string;
  tools: string[];
  /** The same tools, as the model is given them. */
  tool_definitions: { name: string; description: string; inputSchema: Record<string, unknown> }[];
  agents: string[];
  mcp_servers: McpServerStatus[];
  permissionMode: PermissionMode;
}

export interface SDKCompactBoundaryMessage extends Envelope {
  type: "system";
  subtype: "compact_boundary";
  compact_metadata: { trigger: "auto"; pre_tokens: number };
}

/** A request failed and will be sent again. Partial events since the last `message_start` are void. */
export interface SDKRetryMessage extends Envelope {
  type: "system";
  subtype: "api_retry";
  attempt: number;
  max_retries: number;
  retry_delay_ms: number;
  /** How long the failed attempt took. */
  attempt_duration_ms: number;
  error_status: number | null;
  error: string;
}

/** Something that the caller should know and that does not stop the query, such as a hook that threw. */
export interface SDKNoticeMessage extends Envelope {
  type: "system";
  subtype: "notice";
  message: string;
  /** Set if the notice is a provider's warning. `ignored_option` names an option that was not sent to the model. */
  model_warning?: { ignored_option?: "temperature" | "effort" | "thinking" | "maxOutputTokens" };
}

export interface SDKAssistantMessage extends Envelope {
  type: "assistant";
  message: ModelResponse;
  /** The Agent call that this message belongs to, or null for the main agent. */
  parent_tool_use_id: string | null;
}

/** A tool's result; also the shape of a streamed prompt, which needs only `type` and `message`. */
export interface SDKUserMessage extends Partial<Envelope> {
  type: "user";
  message: UserMessage;
  parent_tool_use_id?: string | null;
}

export type Delta =
  | { type: "text_delta"; text: string }
  | { type: "thinking_delta"; thinking: string }
  | { type: "input_json_delta"; partial_json: string };

export type StreamEvent =
  | { type: "message_start"; message: AssistantMessage & { id: string; model: string } }
  | { type: "content_block_start"; index: number; content_block: AssistantBlock }
  | { type: "content_block_delta"; index: number; delta: Delta }
  | { type: "content_block_stop"; index: number }
  | { type: "message_delta"; delta: { stop_reason: StopReason }; usage: Usage }
  | { type: "message_stop" };

export interface SDKPartialAssistantMessage extends Envelope {
  type: "stream_event";
  event: StreamEvent;
  parent_tool_use_id: string | null;
}

export interface SDKPermissionDenial {
  tool_name: string;
  tool_use_id: string;
  tool_input: Record<string, unknown>;
}

export interface Totals {
  /** Replies of the main agent's model. */
  num_turns: number;
  numTurns: number;
  duration_ms: number;
  duration_api_ms: number;
  stop_reason: StopReason | null;
  /** Zero unless the `pricing` option or the provider gives a price. */
  total_cost_usd: number;
  /** Includes subagents and compaction. */
  usage: Usage;
  modelUsage: Record<string, ModelUsage>;
  permission_denials: SDKPermissionDenial[];
}

export interface SDKResultSuccess extends Envelope, Totals {
  type: "result";
  subtype: "success";
  is_error: false;
  result: string;
  structured_output?: unknown;
  errors?: undefined;
  failure?: undefined;
}

export interface SDKResultError extends Envelope, Totals {
  type: "result";
  subtype:
    | "error_during_execution"
    | "error_max_turns"
    | "error_max_budget_usd"
    | "error_max_structured_output_retries";
  is_error: true;
  result?: undefined;
  errors: string[];
  failure: FailureDetails & { kind: FailureKind; message: string };
}

export type SDKResultMessage = SDKResultSuccess | SDKResultError;

export type SDKMessage =
  | SDKSystemMessage
  | SDKCompactBoundaryMessage
  | SDKRetryMessage
  | SDKNoticeMessage
  | SDKAssistantMessage
  | SDKUserMessage
  | SDKPartialAssistantMessage
  | SDKResultMessage;

/** A message without its session ids. `uuid` is set if the message is also a transcript entry. */
export type MessageDraft<Message = SDKMessage> = Message extends unknown
  ? Omit<Message, keyof Envelope> & { uuid?: string }
  : never;

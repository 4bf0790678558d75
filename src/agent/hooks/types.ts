import type { PermissionResult } from "../permissions/types.ts";

interface ToolCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
  tool_use_id: string;
}

/** What each event adds to a hook's input. */
export interface HookDetails {
  PreToolUse: ToolCall;
  PostToolUse: ToolCall & { tool_response: unknown };
  PostToolUseFailure: ToolCall & { error: string };
  PermissionRequest: ToolCall;
  Notification: { message: string; notification_type: "permission_prompt" };
  UserPromptSubmit: { prompt: string };
  SessionStart: { source: "startup" | "resume" };
  SessionEnd: { reason: "completed" | "aborted" };
  Stop: { stop_hook_active: boolean; last_assistant_message: string };
  SubagentStart: { agent_id: string; agent_type: string };
  SubagentStop: { agent_id: string; agent_type: string; stop_hook_active: boolean; last_assistant_message: string };
  PreCompact: { trigger: "auto" };
}

export type HookEvent = keyof HookDetails;

export const HOOK_EVENTS: readonly HookEvent[] = [
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PermissionRequest",
  "Notification",
  "UserPromptSubmit",
  "SessionStart",
  "SessionEnd",
  "Stop",
  "SubagentStart",
  "SubagentStop",
  "PreCompact",
];

export interface BaseHookInput {
  session_id: string;
  /** Empty when the session is not stored. */
  transcript_path: string;
  cwd: string;
  /** Set inside a subagent. */
  agent_id?: string;
  agent_type?: string;
}

export type HookInput<Event extends HookEvent = HookEvent> = {
  [Name in HookEvent]: BaseHookInput & { hook_event_name: Name } & HookDetails[Name];
}[Event];

export interface HookJSONOutput {
  /** `false` ends the prompt, with `stopReason` as its error. */
  continue?: boolean;
  stopReason?: string;
  /** `"block"` rejects the prompt or the call, or keeps the agent from stopping. */
  decision?: "approve" | "block";
  reason?: string;
  /** Yielded to the caller as a notice. */
  systemMessage?: string;
  suppressOutput?: boolean;
  async?: boolean;
  hookSpecificOutput?: {
    hookEventName?: HookEvent;
    /** Text for the model. */
    additionalContext?: string;
    permissionDecision?: "allow" | "deny" | "ask" | "defer";
    permissionDecisionReason?: string;
    updatedInput?: Record<string, unknown>;
    /** A PermissionRequest hook's answer. */
    decision?: PermissionResult;
  };
}

export type HookCallback<Event extends HookEvent = HookEvent> = (
  input: HookInput<Event>,
  toolUseID: string | undefined,
  options: { signal: AbortSignal },
) => HookJSONOutput | void | Promise<HookJSONOutput | undefined> | Promise<void>;

export interface HookCallbackMatcher<Event extends HookEvent = HookEvent> {
  /** A regular expression for the whole name of the tool or subagent. Default: every one. */
  matcher?: string;
  hooks: HookCallback<Event>[];
  /** In seconds. Default: 60. */
  timeout?: number;
  /** Whether a hook that throws or times out blocks the action. Default: it does not. */
  onFailure?: "continue" | "block";
  /** `false` runs the hook beside the agent and ignores its output. */
  blocking?: boolean;
}

export type HookOptions = { [Event in HookEvent]?: HookCallbackMatcher<Event>[] };

export const PERMISSION_MODES = ["default", "acceptEdits", "plan", "bypassPermissions", "dontAsk"] as const;

export type PermissionMode = (typeof PERMISSION_MODES)[number];

export type PermissionResult =
  | { behavior: "allow"; updatedInput?: Record<string, unknown> }
  | { behavior: "deny"; message?: string /** Also ends the prompt. */; interrupt?: boolean };

export interface PermissionContext {
  signal: AbortSignal;
  toolUseID: string;
  /** Set when a subagent makes the call. */
  agentID?: string;
  /** Why the callback is consulted. */
  decisionReason: string;
  /** True for an edit that `acceptEdits` approves. The callback may still deny it, without prompting the user. */
  preapproved: boolean;
}

export type CanUseTool = (
  toolName: string,
  input: Record<string, unknown>,
  context: PermissionContext,
) => PermissionResult | Promise<PermissionResult>;

/** `accept` runs unless `canUseTool` denies it. `ask` runs only if it is approved. */
export type PermissionDecision = { action: "allow" } | { action: "accept" | "ask" | "deny"; reason: string };

/** The result of applying the rules to a call, before the mode is applied. */
export interface RuleEvaluation {
  /** Why it is rejected in every mode. */
  denyReason?: string;
  /** Why it needs approval. Absent if it is harmless, or an allow rule covers it. */
  approvalReason?: string;
  /** Whether it may change anything. */
  changes?: boolean;
  /** Whether it is an edit of the kind that `acceptEdits` approves. */
  edit?: boolean;
}

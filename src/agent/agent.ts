import type { Conversation } from "./conversation.ts";
import type { HookOutcome, Hooks } from "./hooks/hooks.ts";
import type { HookDetails, HookEvent } from "./hooks/types.ts";
import type { McpServerStatus, MessageDraft } from "./messages.ts";
import type { Model } from "./model/resolve.ts";
import type { EffortLevel, Options } from "./options.ts";
import type { Policy } from "./permissions/policy.ts";
import type { ProcessGroups } from "./processes.ts";
import type { Access, ToolDescriptor, ToolOutput } from "./tools/descriptor.ts";
import type { UsageTracker } from "./usage-tracker.ts";
import type { Workspace } from "./workspace.ts";

/** What the main agent and its subagents share. */
export interface QueryContext {
  readonly options: Options;
  readonly workspace: Workspace;
  readonly hooks: Hooks;
  readonly processes: ProcessGroups;
  readonly servers: { statuses: McpServerStatus[]; warnings: string[] };
  /** The provider warnings that this query has already reported. */
  readonly reportedWarnings: Set<string>;
  /** The usage of the current prompt. */
  readonly usageTracker: UsageTracker;
  /** Fires when the current prompt is interrupted or the query is aborted. */
  readonly signal: AbortSignal;
  /** Resolves when the caller has handled the message, so that it can act before the agent continues. */
  emit(message: MessageDraft): Promise<void>;
  notify(message: string): void;
}

export interface Agent {
  readonly run: QueryContext;
  readonly system: string;
  readonly tools: readonly Tool[];
  readonly policy: Policy;
  readonly conversation: Conversation;
  readonly maxTurns: number | undefined;
  readonly effort: EffortLevel | undefined;
  /** Absent for the main agent. */
  readonly subagent?: { id: string; type: string; toolUseId: string; depth: number };
  model: Model;
  /** The input of a valid StructuredOutput call. */
  structuredOutput?: unknown;
}

export interface Tool extends ToolDescriptor {
  /** Validates `input` against the tool's schema, and throws if it does not match. */
  prepare(input: Record<string, unknown>, agent: Agent): Promise<PreparedCall>;
}

/** A tool call with validated input. */
export interface PreparedCall {
  access: Access;
  run(context: CallContext): Promise<ToolOutput>;
}

export interface CallContext {
  agent: Agent;
  signal: AbortSignal;
  toolUseId: string;
}

export function fireHooks<Event extends HookEvent>(
  { run, subagent }: Agent,
  event: Event,
  details: HookDetails[Event],
): Promise<HookOutcome> {
  const identity = subagent && { agent_id: subagent.id, agent_type: subagent.type };
  return run.hooks.fire(event, { ...identity, ...details }, run.signal);
}

// Authorizes a tool call: first hooks, then rules, then the caller's approval.

import type { PreparedCall, Tool } from "../agent.ts";
import { type Agent, fireHooks } from "../agent.ts";
import { raceWithSignal } from "../async.ts";
import type { ToolUseBlock } from "../content.ts";
import { getErrorMessage } from "../errors.ts";
import type { HookDetails } from "../hooks/types.ts";
import type { PermissionResult } from "./types.ts";

export class PermissionDeniedError extends Error {
  override readonly name = "Denial";
  readonly interrupt: boolean;

  constructor(reason: string, interrupt: boolean = false) {
    super(`Permission denied: ${reason}`);
    this.interrupt = interrupt;
  }
}

interface Authorized {
  input: Record<string, unknown>;
  prepared: PreparedCall;
}

type Call = HookDetails["PreToolUse"];

/** Returns the approved call, or throws a `PermissionDeniedError`. Hooks' text for the model is added to `notes`. */
export async function authorizeCall(agent: Agent, tool: Tool, use: ToolUseBlock, notes: string[]): Promise<Authorized> {
  const given = Object.fromEntries(Object.entries(use.input).filter(([name]) => !tool.approverFields?.includes(name)));
  const call: Call = { tool_name: tool.name, tool_input: given, tool_use_id: use.id };
  const hooks = await fireHooks(agent, "PreToolUse", call);
  notes.push(...hooks.notes);
  if (hooks.blocked) throw new PermissionDeniedError(hooks.blocked);

  const input = hooks.updatedInput ?? given;
  const prepared = await tool.prepare(input, agent);
  const decision = await agent.policy.decide(tool, prepared.access, hooks.permission);
  if (decision.action === "deny") throw new PermissionDeniedError(decision.reason);
  if (decision.action === "allow") return { input, prepared };

  const request = { ...call, tool_input: input };
  const answer = await requestApproval(agent, request, decision.reason, decision.action === "accept");
  if (answer?.behavior !== "allow")
    throw new PermissionDeniedError(answer?.message ?? "the call was not approved", answer?.interrupt);

  // The approver may have rewritten the input, and a rewritten call is still subject to the deny rules.
  const approved = answer.updatedInput ?? input;
  const rewritten = await tool.prepare(approved, agent);
  const second = await agent.policy.decide(tool, rewritten.access, "allow");
  if (second.action === "deny") throw new PermissionDeniedError(second.reason);
  return { input: approved, prepared: rewritten };
}

async function requestApproval(
  agent: Agent,
  call: Call,
  reason: string,
  preapproved: boolean,
): Promise<PermissionResult> {
  const { options, signal } = agent.run;
  if (!preapproved) {
    const { blocked, answer } = await fireHooks(agent, "PermissionRequest", call);
    if (blocked) return { behavior: "deny", message: blocked };
    if (answer) return answer;
    await fireHooks(agent, "Notification", { notification_type: "permission_prompt", message: reason });
  }
  if (!options.canUseTool) {
    return preapproved ? { behavior: "allow" } : { behavior: "deny", message: `${reason}, and there is nobody to ask` };
  }
  const context = {
    signal,
    toolUseID: call.tool_use_id,
    agentID: agent.subagent?.id,
    decisionReason: reason,
    preapproved,
  };
  try {
    return await raceWithSignal(options.canUseTool(call.tool_name, structuredClone(call.tool_input), context), signal);
  } catch (error) {
    signal.throwIfAborted();
    return { behavior: "deny", message: `canUseTool failed: ${getErrorMessage(error)}` };
  }
}

// Runs a response's tool calls, with their hooks and permission checks.
import { suggestName } from "../protocol/suggest.ts";
import type { Tool } from "./agent.ts";
import { type Agent, fireHooks } from "./agent.ts";
import { raceWithSignal } from "./async.ts";
import { appendNotes, extractText, type ToolUseBlock, type UserMessage } from "./content.ts";
import { AgentError, getErrorMessage } from "./errors.ts";
import { authorizeCall, PermissionDeniedError } from "./permissions/authorize.ts";
import { truncateMiddle } from "./text.ts";
import type { ToolOutput } from "./tools/descriptor.ts";
import { getCanonicalName } from "./tools/names.ts";

const MAX_CONCURRENT_CALLS = 10;

/** Runs calls in order. Adjacent `concurrent` calls run in parallel. */
export async function runToolCalls(agent: Agent, calls: ToolUseBlock[]): Promise<void> {
  for (const batch of groupIntoBatches(agent, calls)) {
    agent.run.signal.throwIfAborted();
    // Nothing of this prompt may still be running when its result is reported.
    const outcomes = await Promise.allSettled(batch.map((call) => runToolCall(agent, call)));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
  agent.run.signal.throwIfAborted();
}

function groupIntoBatches(agent: Agent, calls: ToolUseBlock[]): ToolUseBlock[][] {
  const batches: ToolUseBlock[][] = [];
  let currentBatch: ToolUseBlock[] | undefined;
  for (const call of calls) {
    const concurrent = findTool(agent, call)?.concurrent;
    if (!concurrent || !currentBatch || currentBatch.length === MAX_CONCURRENT_CALLS) {
      currentBatch = [];
      batches.push(currentBatch);
    }
    currentBatch.push(call);
    if (!concurrent) currentBatch = undefined;
  }
  return batches;
}

function findTool(agent: Agent, call: ToolUseBlock): Tool | undefined {
  return agent.tools.find((tool) => tool.name === getCanonicalName(call.name));
}

/** Always records a result, and throws only errors that end the prompt. */
async function runToolCall(agent: Agent, call: ToolUseBlock): Promise<void> {
  const { run } = agent;
  let output: ToolOutput | undefined;
  const notes: string[] = [];
  try {
    const tool = requireTool(agent, call);
    const { input, prepared } = await authorizeCall(agent, tool, call, notes);
    run.signal.throwIfAborted();
    const running = prepared.run({ agent, signal: run.signal, toolUseId: call.id });
    // A subagent handles the abort itself, and must finish before its parent does.
    output = await (prepared.access.kind === "delegate" ? running : raceWithSignal(running, run.signal)).catch(
      (error) => {
        if (error instanceof AgentError || run.signal.aborted) throw error;
        return { content: truncateMiddle(getErrorMessage(error)), isError: true };
      },
    );
    const details = { tool_name: tool.name, tool_input: input, tool_use_id: call.id };
    const after = output.isError
      ? await fireHooks(agent, "PostToolUseFailure", { ...details, error: extractText(output.content) })
      : await fireHooks(agent, "PostToolUse", { ...details, tool_response: output.content });
    notes.push(...after.notes, ...(after.blocked ? [after.blocked] : []));
  } catch (error) {
    const content = run.signal.aborted
      ? "Interrupted. The call may or may not have taken effect."
      : getErrorMessage(error);
    output ??= { content, isError: true };
    if (error instanceof PermissionDeniedError) {
      run.usageTracker.denials.push({ tool_name: call.name, tool_use_id: call.id, tool_input: call.input });
      if (error.interrupt) throw new AgentError("blocked", error.message);
    }
    if (error instanceof AgentError) throw error;
  } finally {
    if (output) await recordToolResult(agent, call, { ...output, content: appendNotes(output.content, notes) });
  }
}

function requireTool(agent: Agent, call: ToolUseBlock): Tool {
  const tool = findTool(agent, call);
  if (!tool) {
    const names = agent.tools.map(({ name }) => name);
    throw new Error(`The tool "${call.name}" is not available${suggestName(call.name, names)}`);
  }
  if (call.malformed_input !== undefined) {
    throw new Error(`The input is not a complete JSON object: ${truncateMiddle(call.malformed_input, 500)}`);
  }
  return tool;
}

async function recordToolResult(
  agent: Agent,
  call: ToolUseBlock,
  { content, isError = false }: ToolOutput,
): Promise<void> {
  const message: UserMessage = {
    role: "user",
    content: [{ type: "tool_result", tool_use_id: call.id, content, is_error: isError }],
  };
  const uuid = agent.conversation.add(message);
  await agent.run.emit({ type: "user", uuid, message, parent_tool_use_id: agent.subagent?.toolUseId ?? null });
}

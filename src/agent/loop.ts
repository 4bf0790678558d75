// The agent loop: ask the model, run the tools that it calls, repeat.
import { type Agent, fireHooks } from "./agent.ts";
import { canCompact, compactConversation, shouldCompact } from "./compaction.ts";
import { extractText, toBlocks, type UserBlock, type UserMessage } from "./content.ts";
import type { Omission } from "./conversation.ts";
import { AgentError } from "./errors.ts";
import type { ModelResponse, StreamEvent } from "./messages.ts";
import { requestModelResponse } from "./model/retry.ts";
import { appendModeNote } from "./system-prompt.ts";
import { runToolCalls } from "./tool-calls.ts";
import { STRUCTURED_OUTPUT } from "./tools/structured-output.ts";

/** A model that rejects one of these would otherwise reject every later request of the session. */
const REJECTED_CONTENT: [Omission, RegExp][] = [
  ["images", /\b(images?|image_url|vision|multi-?modal)\b/i],
  ["reasoning", /reasoning(_content)?'? is (unsupported|not supported)/i],
];
const MAX_OUTPUT_ATTEMPTS = 5;
/** A Stop hook that always blocks would otherwise spend tokens indefinitely. */
const MAX_BLOCKED_STOPS = 20;

/** Runs turns until the model calls no tool, and returns the text of its last message. */
export async function runAgentLoop(agent: Agent, prompt: UserMessage["content"]): Promise<string> {
  const requiresOutput = agent.tools.some((tool) => tool.name === STRUCTURED_OUTPUT);
  let outputAttempts = 0;
  let blockedStops = 0;
  agent.structuredOutput = undefined;
  agent.conversation.add({ role: "user", content: prompt });

  for (let turn = 1; turn <= (agent.maxTurns ?? Number.POSITIVE_INFINITY); turn++) {
    const response = await runTurn(agent, toBlocks(prompt));
    const calls = response.content.filter((block) => block.type === "tool_use");
    if (calls.length === 0 && response.stop_reason === "max_tokens") {
      throw new AgentError(
        "max_output_tokens",
        `The response was truncated at the output limit, after ${response.usage.output_tokens} tokens`,
      );
    }
    await runToolCalls(agent, calls);

    if (requiresOutput && agent.structuredOutput === undefined) {
      const attempted = calls.length === 0 || calls.some((call) => call.name === STRUCTURED_OUTPUT);
      if (attempted && ++outputAttempts >= MAX_OUTPUT_ATTEMPTS) {
        throw new AgentError("structured_output", `No output matched the schema in ${outputAttempts} attempts`);
      }
      if (calls.length === 0) await appendUserMessage(agent, `Give your answer by calling ${STRUCTURED_OUTPUT}.`);
    } else if (requiresOutput || calls.length === 0) {
      const text = extractText(response.content);
      const blockReason = await runStopHooks(agent, text, blockedStops > 0);
      if (blockReason === undefined) return text;
      if (++blockedStops >= MAX_BLOCKED_STOPS) {
        throw new AgentError("blocked", `A hook kept the agent from stopping ${blockedStops} times: ${blockReason}`);
      }
      agent.structuredOutput = undefined;
      await appendUserMessage(agent, blockReason);
    }
  }
  throw new AgentError("max_turns", `Reached the limit of ${agent.maxTurns} turns`);
}

async function runTurn(agent: Agent, prompt: UserBlock[]): Promise<ModelResponse> {
  const { run, conversation, subagent } = agent;
  const response = await requestWithCompaction(agent, prompt);
  const uuid = conversation.add({ role: "assistant", content: response.content }, response.usage);
  if (!subagent) {
    run.usageTracker.turns++;
    run.usageTracker.stopReason = response.stop_reason;
  }
  await run.emit({
    type: "assistant",
    uuid,
    message: structuredClone(response),
    parent_tool_use_id: getParentToolUseId(agent),
  });
  return response;
}

/** Compacts before the request by the token count, and after it if the provider reports an overflow. */
async function requestWithCompaction(agent: Agent, prompt: UserBlock[]): Promise<ModelResponse> {
  const { run, tools, conversation } = agent;
  const system = appendModeNote(agent.system, agent.policy.mode);
  const onEvent = run.options.includePartialMessages
    ? (event: StreamEvent) => run.emit({ type: "stream_event", event, parent_tool_use_id: getParentToolUseId(agent) })
    : undefined;
  if (shouldCompact(agent, prompt) && canCompact(agent)) await compactConversation(agent, prompt);
  for (;;) {
    try {
      return await requestModelResponse(agent, { system, tools, messages: conversation.messages }, onEvent);
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      if (error.kind === "context" && canCompact(agent)) await compactConversation(agent, prompt);
      else if (!omitRejectedContent(agent, error)) throw error;
    }
  }
}

function omitRejectedContent({ run, conversation }: Agent, { details: { status = 0 }, message }: AgentError): boolean {
  if (![400, 404, 415, 422].includes(status)) return false;
  const [kind] = REJECTED_CONTENT.find(([kind, pattern]) => pattern.test(message) && conversation.omit(kind)) ?? [];
  if (kind) run.notify(`Continuing without ${kind}. ${message}`);
  return kind !== undefined;
}

async function runStopHooks(agent: Agent, text: string, active: boolean): Promise<string | undefined> {
  const details = { stop_hook_active: active, last_assistant_message: text };
  const { subagent } = agent;
  const outcome = subagent
    ? await fireHooks(agent, "SubagentStop", { ...details, agent_id: subagent.id, agent_type: subagent.type })
    : await fireHooks(agent, "Stop", details);
  return outcome.blocked;
}

async function appendUserMessage(agent: Agent, text: string): Promise<void> {
  const message: UserMessage = { role: "user", content: [{ type: "text", text }] };
  const uuid = agent.conversation.add(message);
  await agent.run.emit({ type: "user", uuid, message, parent_tool_use_id: getParentToolUseId(agent) });
}

function getParentToolUseId(agent: Agent): string | null {
  return agent.subagent?.toolUseId ?? null;
}

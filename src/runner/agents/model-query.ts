// Runs the agent harness for a trial: records its messages, and attributes its failures.
import { Channel } from "../../agent/async.ts";
import { extractText } from "../../agent/content.ts";
import { type Options, query, type SDKMessage, type SDKResultMessage, type SDKUserMessage } from "../../agent/index.ts";
import { RunnerError } from "../errors.ts";
import type { ChatMessage } from "../formats.ts";
import { toChatTool, toChatToolCall } from "../transcript-recorder.ts";
import type { InternalTask } from "../types.ts";

export type ModelOptions = Pick<
  Options,
  "provider" | "model" | "baseUrl" | "temperature" | "effort" | "maxOutputTokens" | "idleTimeoutMs"
>;

export interface PromptResult {
  /** The text of the model's last message. */
  text: string;
  /** True if the prompt ended in a failure that is graded, such as the turn limit. */
  isStopped: boolean;
  /** Continues the conversation. */
  sendPrompt(content: string): void;
}

/** Nothing of the machine's own setup may reach a model, or results would differ between machines. */
export const ISOLATION: Options = { tools: "none", settingSources: [], persistSession: false };

/** Sends the task's prompt, and yields a result for it and for each later one. Throws for a failure of the provider. */
export async function* runModelQuery(
  task: InternalTask,
  options: Options & { systemPrompt: string },
): AsyncGenerator<PromptResult> {
  task.log("instructions", options.systemPrompt);
  task.recordMessages([{ role: "system", content: options.systemPrompt }]);
  const prompt = new Channel<SDKUserMessage>();
  const sendPrompt = (content: string): void => {
    task.recordMessages([{ role: "user", content }]);
    void prompt.send({ type: "user", message: { role: "user", content } });
  };
  sendPrompt(task.prompt);
  const trialOptions = { maxTurns: task.maxTurns, signal: task.signal, includePartialMessages: true };
  let text = "";
  let turnCount = 0;
  let pendingCallCount = 0;
  for await (const message of query({ prompt, options: { ...options, ...ISOLATION, ...trialOptions } })) {
    // The harness limits the turns of each prompt, and a conversation has several prompts.
    if (message.type === "assistant" && ++turnCount > task.maxTurns) {
      task.recordStop("turn_limit", `Reached the limit of ${task.maxTurns} turns`);
      return yield { text, isStopped: true, sendPrompt };
    }
    recordMessage(message, task);
    if (message.type === "result") {
      yield { text, isStopped: checkResult(message, task), sendPrompt };
    } else if (message.type === "assistant") {
      text = extractText(message.message.content);
      pendingCallCount = message.message.content.filter(({ type }) => type === "tool_use").length;
    } else if (message.type === "user") {
      pendingCallCount--;
    }
    task.deadline.update({ isDeferred: pendingCallCount <= 0 });
  }
}

function recordMessage(message: SDKMessage, task: InternalTask): void {
  if (message.type === "assistant") {
    task.addUsage({ turns: 1 });
    task.recordMessages([toChatMessage(message)]);
    for (const block of message.message.content) {
      if (block.type === "text") task.log("assistant", block.text);
      if (block.type === "thinking" && block.thinking) task.log("thinking", block.thinking);
      if (block.type === "tool_use") {
        const { name, input } = block;
        task.log(
          "code",
          name.startsWith("mcp__code__") && input.code ? String(input.code) : `${name} ${JSON.stringify(input)}`,
        );
      }
    }
  } else if (message.type === "user" && typeof message.message.content !== "string") {
    for (const block of message.message.content) {
      if (block.type !== "tool_result") continue;
      const content = extractText(block.content);
      task.log("output", content);
      task.recordMessages([{ role: "tool", tool_call_id: block.tool_use_id, content }]);
    }
  } else if (message.type === "system" && message.subtype === "api_retry") {
    task.excuseWait(message.attempt_duration_ms + message.retry_delay_ms);
  } else if (message.type === "system" && message.subtype === "notice" && message.model_warning) {
    task.recordWarning(message.message, message.model_warning.ignored_option);
  } else if (message.type === "system" && message.subtype === "init") {
    task.recordMessages([], message.tool_definitions.map(toChatTool));
    const failed = message.mcp_servers.find(({ status }) => status === "failed");
    if (failed) throw new Error(`the environment's MCP endpoint failed: ${failed.error}`);
  }
}

function toChatMessage({ message: { content } }: Extract<SDKMessage, { type: "assistant" }>): ChatMessage {
  const calls = content.flatMap((block) =>
    block.type === "tool_use" ? toChatToolCall(block.id, block.name, block.input) : [],
  );
  return {
    role: "assistant",
    content: extractText(content) || (calls.length > 0 ? null : ""),
    reasoning_content: content.map((block) => (block.type === "thinking" ? block.thinking : "")).join("") || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

/** Returns whether the prompt failed. */
function checkResult({ usage, failure }: SDKResultMessage, task: InternalTask): boolean {
  const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
  task.addUsage({ inputTokens, outputTokens: usage.output_tokens });
  if (!failure) return false;
  const { kind, message, permanent } = failure;
  if (kind === "configuration" || permanent) throw new RunnerError(`the model cannot be used: ${message}`);
  if (kind === "internal" || kind === "provider") throw new Error(message);
  if (kind !== "aborted") task.recordStop(kind === "max_turns" ? "turn_limit" : "agent_error", message);
  return true;
}

// Transcripts as examples for fine-tuning, in the format of OpenAI's Chat Completions API.
import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { ChatMessage } from "../formats.ts";
import { readResults, readTranscript } from "../output-directory.ts";

export interface ConversationOptions {
  minReward: number;
  /** Keeps each message's `reasoning_content`, which OpenAI's own fine-tuning does not accept. */
  reasoning?: boolean;
  /** Called for each trial that has the reward, and no recorded conversation. */
  onSkip(): void;
}

/** A reward is a sum of fractions, and one that equals the minimum must be kept. */
const ROUNDING = 1e-9;

/** @param paths Output directories of runs, or their `results.jsonl`. */
export function* generateConversations(
  paths: string[],
  { minReward, reasoning, onSkip }: ConversationOptions,
): Generator<object> {
  for (const path of paths) {
    for (const result of readResults(path)) {
      if (result.reward === null || result.reward < minReward - ROUNDING) continue;
      const { messages = [], tools } =
        readTranscript(statSync(path).isDirectory() ? path : dirname(path), result) ?? {};
      const examples = trimToLastReply(messages).map((message) =>
        reasoning ? message : { ...message, reasoning_content: undefined },
      );
      if (examples.length > 0) yield { messages: examples, tools: tools?.length ? tools : undefined };
      else onSkip();
    }
  }
}

/** An example must end with the assistant's message. A trial that reached a limit ends with a tool's. */
function trimToLastReply(messages: ChatMessage[]): ChatMessage[] {
  return messages.slice(0, messages.findLastIndex(({ role }) => role === "assistant") + 1);
}

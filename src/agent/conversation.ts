import { randomUUID } from "node:crypto";
import { type AssistantBlock, extractText, isMedia, type Message, toBlocks, type UserBlock } from "./content.ts";
import type { Usage } from "./messages.ts";
import type { ModelEntry, Transcript } from "./sessions/transcript.ts";

export const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1600;

/** Content that some models reject. Each function takes it out of a message, and says whether it found any. */
const OMISSIONS = {
  images(message: Message): boolean {
    const blocks = message.role === "user" ? toBlocks(message.content) : [];
    const results = blocks
      .filter((block) => block.type === "tool_result")
      .filter((result) => toBlocks(result.content).some(isMedia));
    for (const result of results) result.content = `${extractText(result.content)}\n[This model takes no images.]`;
    return results.length > 0;
  },
  reasoning(message: Message): boolean {
    if (message.role !== "assistant") return false;
    const { length } = message.content;
    message.content = message.content.filter((block) => block.type !== "thinking");
    return message.content.length < length;
  },
};

export type Omission = keyof typeof OMISSIONS;

/** The messages that the model is shown, mirrored to a transcript if there is one. */
export class Conversation {
  #messages: Message[];
  #tokens: number;
  readonly #omitted = new Set<Omission>();
  readonly #transcript?: Transcript;

  constructor(messages: Message[] = [], transcript?: Transcript) {
    this.#transcript = transcript;
    this.#messages = messages;
    this.#tokens = messages.reduce((sum, message) => sum + estimateTokens(message.content), 0);
  }

  get messages(): readonly Message[] {
    return this.#messages;
  }

  /** The provider's last count, plus an estimate of what has come since. */
  get tokens(): number {
    return this.#tokens;
  }

  /** Returns the `uuid` of the message's transcript entry. */
  add(message: Message, usage?: Usage): string {
    const uuid = randomUUID();
    this.#transcript?.append(uuid, message);
    // The caller is handed the same message, and may change it.
    const copy = structuredClone(message);
    for (const kind of this.#omitted) OMISSIONS[kind](copy);
    this.#messages.push(copy);
    const counted = usage?.input_tokens ? Object.values(usage).reduce((sum, tokens) => sum + tokens) : 0;
    this.#tokens = counted || this.#tokens + estimateTokens(message.content);
    return uuid;
  }

  recordModel(entry: ModelEntry): void {
    this.#transcript?.recordModel(entry);
  }

  /** Keeps a kind of content from the model from now on, and returns whether there was any. The transcript keeps it. */
  omit(kind: Omission): boolean {
    this.#omitted.add(kind);
    return this.#messages.filter(OMISSIONS[kind]).length > 0;
  }

  /** Replaces everything so far. The transcript keeps the old messages. */
  restart(summary: Message): void {
    this.#transcript?.restart();
    this.#messages = [];
    this.#tokens = 0;
    this.add(summary);
  }
}

export function estimateTokens(content: string | (AssistantBlock | UserBlock)[]): number {
  return toBlocks(content).reduce((sum, block) => sum + estimateBlockTokens(block), 0);
}

function estimateBlockTokens(block: AssistantBlock | UserBlock): number {
  if (isMedia(block)) return TOKENS_PER_IMAGE;
  if (block.type === "tool_result") return estimateTokens(block.content);
  if (block.type === "thinking") return 0;
  const text = block.type === "text" ? block.text : JSON.stringify(block.input);
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

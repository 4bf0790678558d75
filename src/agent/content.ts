// A conversation in the block format of Anthropic's Messages API. Callers see it, and transcripts store it.
import type { SharedV4ProviderMetadata } from "@ai-sdk/provider";

interface FromProvider {
  /** What the provider needs back with this block, such as Gemini's thought signature. */
  provider_metadata?: SharedV4ProviderMetadata;
}

export interface TextBlock extends FromProvider {
  type: "text";
  text: string;
}

export interface ThinkingBlock extends FromProvider {
  type: "thinking";
  thinking: string;
}

export interface ToolUseBlock extends FromProvider {
  type: "tool_use";
  id: string;
  name: string;
  input: Record<string, unknown>;
  /** The model's arguments as sent, when they were not a JSON object. */
  malformed_input?: string;
}

export interface MediaBlock {
  type: "image" | "document";
  source: { type: "base64"; media_type: string; data: string } | { type: "url"; url: string };
}

export type InputBlock = TextBlock | MediaBlock;

export interface ToolResultBlock {
  type: "tool_result";
  tool_use_id: string;
  content: string | InputBlock[];
  is_error?: boolean;
}

export type AssistantBlock = TextBlock | ThinkingBlock | ToolUseBlock;
export type UserBlock = InputBlock | ToolResultBlock;

export interface UserMessage {
  role: "user";
  content: string | UserBlock[];
}

export interface AssistantMessage {
  role: "assistant";
  content: AssistantBlock[];
}

export type Message = UserMessage | AssistantMessage;

export function toBlocks<Block>(content: string | Block[]): (Block | TextBlock)[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function extractText(content: string | (AssistantBlock | UserBlock)[]): string {
  return toBlocks(content)
    .flatMap((block) => (block.type === "text" ? [block.text] : []))
    .join("\n");
}

export function isMedia(block: AssistantBlock | UserBlock): block is MediaBlock {
  return block.type === "image" || block.type === "document";
}

/** Adds hooks' notes to a prompt or a tool result. */
export function appendNotes<Block>(content: string | Block[], notes: string[]): string | (Block | TextBlock)[] {
  if (notes.length === 0) return content;
  const text = notes.join("\n\n");
  return typeof content === "string" ? `${content}\n\n${text}` : [...content, { type: "text", text }];
}

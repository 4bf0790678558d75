// Turns a conversation into the AI SDK's call options.
import type {
  LanguageModelV4CallOptions,
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4ToolResultPart,
  SharedV4ProviderOptions,
} from "@ai-sdk/provider";
import {
  type AssistantBlock,
  extractText,
  type InputBlock,
  isMedia,
  type MediaBlock,
  type Message,
  type ToolResultBlock,
  type ToolUseBlock,
  toBlocks,
  type UserBlock,
} from "../content.ts";
import type { ToolDescriptor } from "../tools/descriptor.ts";
import type { Model } from "./resolve.ts";

export interface ModelRequest {
  system: string;
  messages: readonly Message[];
  tools: readonly ToolDescriptor[];
}

type AssistantPart = Extract<LanguageModelV4Message, { role: "assistant" }>["content"][number];

const MISSING_RESULT_TEXT = "The session ended before this call returned. It may or may not have taken effect.";

export function buildCallOptions(model: Model, request: ModelRequest): LanguageModelV4CallOptions {
  const system: LanguageModelV4Message[] = request.system ? [{ role: "system", content: request.system }] : [];
  const prompt = [...system, ...toPrompt(request.messages)];
  for (const message of [prompt[0], prompt.at(-1)]) if (message) message.providerOptions = getCacheOptions(model);
  // OpenAI's strict mode would make every optional argument required.
  const strict = model.api.provider.endsWith(".responses") ? false : undefined;
  const tools = request.tools.map(({ name, description, inputSchema }) => {
    return { type: "function" as const, name, description, inputSchema, strict };
  });
  return { prompt, tools: tools.length > 0 ? tools : undefined };
}

/** Claude caches a prompt's prefix only when asked. Other vendors do so by themselves. */
function getCacheOptions({ id }: Model): SharedV4ProviderOptions | undefined {
  if (!/claude-(?!3)/.test(id)) return undefined;
  return { anthropic: { cacheControl: { type: "ephemeral" } }, bedrock: { cachePoint: { type: "default" } } };
}

function toPrompt(messages: readonly Message[]): LanguageModelV4Message[] {
  const prompt: LanguageModelV4Message[] = [];
  let calls: ToolUseBlock[] = [];
  let blocks: UserBlock[] = [];
  for (const message of messages) {
    if (message.role === "user") {
      blocks.push(...toBlocks(message.content));
    } else if (message.content.some((block) => block.type !== "thinking")) {
      prompt.push(...buildUserTurn(calls, blocks), {
        role: "assistant",
        content: message.content.map(toAssistantPart),
      });
      calls = message.content.filter((block) => block.type === "tool_use");
      blocks = [];
    }
  }
  return [...prompt, ...buildUserTurn(calls, blocks)];
}

/** Providers reject a tool call without a result, so an interrupted call gets an error result. */
function buildUserTurn(calls: ToolUseBlock[], blocks: UserBlock[]): LanguageModelV4Message[] {
  const results = new Map(
    blocks.filter((block) => block.type === "tool_result").map((item) => [item.tool_use_id, item]),
  );
  // Many providers take no image in a tool result, and all take one from the user.
  const input = blocks.flatMap((block): InputBlock[] =>
    block.type === "tool_result" ? toBlocks(block.content).filter(isMedia) : [block],
  );
  const turn: LanguageModelV4Message[] = [
    { role: "tool", content: calls.map((call) => toResultPart(call, results.get(call.id))) },
    {
      role: "user",
      content: input.map((item) => (isMedia(item) ? toFilePart(item) : { type: "text", text: item.text })),
    },
  ];
  return turn.filter((message) => message.content.length > 0);
}

function toResultPart(call: ToolUseBlock, result: ToolResultBlock | undefined): LanguageModelV4ToolResultPart {
  const value = result ? extractText(result.content) || "(no text)" : MISSING_RESULT_TEXT;
  const type = result && !result.is_error ? "text" : "error-text";
  return { type: "tool-result", toolCallId: call.id, toolName: call.name, output: { type, value } };
}

function toFilePart({ type, source }: MediaBlock): LanguageModelV4FilePart {
  if (source.type === "base64")
    return { type: "file", mediaType: source.media_type, data: { type: "data", data: source.data } };
  const mediaType = type === "image" ? "image/*" : "application/pdf";
  return { type: "file", mediaType, data: { type: "url", url: new URL(source.url) } };
}

function toAssistantPart(block: AssistantBlock): AssistantPart {
  const providerOptions = block.provider_metadata;
  if (block.type === "text") return { type: "text", text: block.text, providerOptions };
  if (block.type === "thinking") return { type: "reasoning", text: block.thinking, providerOptions };
  return { type: "tool-call", toolCallId: block.id, toolName: block.name, input: block.input, providerOptions };
}

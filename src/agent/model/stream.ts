// Reads one streamed model response.
import { randomUUID } from "node:crypto";
import type {
  LanguageModelV4CallOptions,
  LanguageModelV4StreamPart,
  LanguageModelV4Usage,
  SharedV4ProviderMetadata,
  SharedV4Warning,
} from "@ai-sdk/provider";
import { raceWithSignal } from "../async.ts";
import type { AssistantBlock, ToolUseBlock } from "../content.ts";
import type { ModelResponse, StopReason, StreamEvent, Usage } from "../messages.ts";
import type { Model } from "./resolve.ts";
import { mergeByProvider } from "./settings.ts";

export interface Completion {
  response: ModelResponse;
  /** In US dollars, where the provider reports it. */
  cost: number | undefined;
  warnings: SharedV4Warning[];
  /** The provider's finish reason, if it says that the model wrote a tool call that could not be parsed. */
  malformedCallReason: string | undefined;
}

interface StreamOptions {
  signal: AbortSignal;
  /** The longest wait for the response's headers, and then for each part of the stream. */
  idleTimeoutMs: number;
  onEvent?: (event: StreamEvent) => Promise<void>;
}

/** Gemini's and Bedrock's finish reasons for a tool call that is the model's error. */
const MALFORMED_CALL = /^(malformed_|unexpected_tool_call)/i;

type OpenRouterChunk = { choices?: { native_finish_reason?: string }[] } | undefined;
type Finish = Extract<LanguageModelV4StreamPart, { type: "finish" }>;

export async function streamResponse(
  model: Model,
  callOptions: LanguageModelV4CallOptions,
  { onEvent, ...options }: StreamOptions,
): Promise<Completion> {
  const head = { type: "message", role: "assistant", id: `msg_${randomUUID()}`, model: model.id } as const;
  const blocks = new BlockBuilder();
  const warnings: SharedV4Warning[] = [];
  let finish: Finish | undefined;
  let upstreamReason: string | undefined;
  let hasStarted = false;
  for await (const part of readParts(model, callOptions, options)) {
    if (!hasStarted) await onEvent?.({ type: "message_start", message: { ...head, content: [] } });
    hasStarted = true;
    if (part.type === "error") throw part.error;
    if (part.type === "stream-start") warnings.push(...part.warnings);
    if (part.type === "raw") upstreamReason ??= (part.rawValue as OpenRouterChunk)?.choices?.[0]?.native_finish_reason;
    if (part.type === "finish") finish = part;
    const events = blocks.add(part);
    if (onEvent) for (const event of events) await onEvent(event);
  }
  const malformedCallReason = [finish?.finishReason.raw, upstreamReason].find((reason) =>
    MALFORMED_CALL.test(reason ?? ""),
  );
  if (!finish || (isIncomplete(finish) && !malformedCallReason))
    throw new Error("The response ended before it was complete");

  const content = blocks.content();
  const stop_reason = getStopReason(finish, content);
  const usage = toUsage(finish.usage);
  await onEvent?.({ type: "message_delta", delta: { stop_reason }, usage });
  await onEvent?.({ type: "message_stop" });
  const cost = finish.usage.raw?.cost;
  return {
    response: { ...head, content, stop_reason, usage },
    cost: typeof cost === "number" ? cost : undefined,
    warnings,
    malformedCallReason,
  };
}

/** Yields the stream's parts, and aborts the request when the provider is idle. The consumer's time is not counted. */
async function* readParts(
  model: Model,
  callOptions: LanguageModelV4CallOptions,
  { signal, idleTimeoutMs }: StreamOptions,
): AsyncGenerator<LanguageModelV4StreamPart> {
  const controller = new AbortController();
  const abortSignal = AbortSignal.any([signal, controller.signal]);
  const waitForProvider = <Result>(pending: PromiseLike<Result>): Promise<Result> => {
    const abort = (): void => controller.abort(new Error(`The provider sent nothing for ${idleTimeoutMs} ms`));
    const timer = setTimeout(abort, idleTimeoutMs);
    return raceWithSignal(pending, abortSignal).finally(() => clearTimeout(timer));
  };
  const { stream } = await waitForProvider(model.api.doStream({ ...callOptions, abortSignal }));
  const reader = stream.getReader();
  try {
    for (let next = await waitForProvider(reader.read()); !next.done; next = await waitForProvider(reader.read())) {
      yield next.value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** When a connection closes cleanly but early, provider packages still report a finish. Older ones give no reason. */
function isIncomplete({ finishReason: { unified, raw } }: Finish): boolean {
  return unified === "error" || unified === "interrupted" || (unified === "other" && raw === undefined);
}

function getStopReason({ finishReason }: Finish, content: AssistantBlock[]): StopReason {
  if (finishReason.unified === "length") return "max_tokens";
  if (content.some((block) => block.type === "tool_use")) return "tool_use";
  return finishReason.unified === "content-filter" ? "refusal" : "end_turn";
}

function toUsage({ inputTokens, outputTokens }: LanguageModelV4Usage): Usage {
  const { total = 0, cacheRead = 0, cacheWrite = 0, noCache } = inputTokens;
  return {
    input_tokens: noCache ?? Math.max(0, total - cacheRead - cacheWrite),
    output_tokens: outputTokens.total ?? 0,
    cache_read_input_tokens: cacheRead,
    cache_creation_input_tokens: cacheWrite,
  };
}

/** Builds a response's blocks from stream parts, and describes each step as Anthropic's stream would. */
class BlockBuilder {
  readonly #blocks: AssistantBlock[] = [];
  readonly #open = new Map<string, { index: number; block: AssistantBlock }>();
  readonly #callIds = new Set<string>();
  readonly #complete = new Set<AssistantBlock>();

  add(part: LanguageModelV4StreamPart): StreamEvent[] {
    switch (part.type) {
      case "text-start":
        return this.#start(`text:${part.id}`, { type: "text", text: "" }, part.providerMetadata);
      case "reasoning-start":
        return this.#start(`reasoning:${part.id}`, { type: "thinking", thinking: "" }, part.providerMetadata);
      case "tool-input-start":
        return this.#start(`tool:${part.id}`, this.#newCall(part.id, part.toolName), part.providerMetadata);
      case "text-delta":
        return this.#extend(`text:${part.id}`, part.delta, part.providerMetadata);
      case "reasoning-delta":
        return this.#extend(`reasoning:${part.id}`, part.delta, part.providerMetadata);
      case "tool-input-delta":
        return this.#extend(`tool:${part.id}`, part.delta, part.providerMetadata);
      case "text-end":
        return this.#stop(`text:${part.id}`, part.providerMetadata);
      case "reasoning-end":
        return this.#stop(`reasoning:${part.id}`, part.providerMetadata);
      case "tool-call":
        return this.#finishCall(part);
      default:
        return [];
    }
  }

  /** Providers reject empty text when it is sent back, and a call that never finished must not run. */
  content(): AssistantBlock[] {
    return this.#blocks.filter((block) => {
      if (block.type === "tool_use") return this.#complete.has(block);
      return block.type === "thinking" || block.text.trim() !== "";
    });
  }

  /** Some servers send no call id, or the same one twice. */
  #newCall(providedId: string, name: string): ToolUseBlock {
    const id = providedId && !this.#callIds.has(providedId) ? providedId : `call_${randomUUID().slice(0, 8)}`;
    this.#callIds.add(id);
    return { type: "tool_use", id, name, input: {} };
  }

  #finishCall(part: Extract<LanguageModelV4StreamPart, { type: "tool-call" }>): StreamEvent[] {
    const key = `tool:${part.toolCallId}`;
    const opening = this.#open.has(key)
      ? []
      : [...this.#start(key, this.#newCall(part.toolCallId, part.toolName)), ...this.#extend(key, part.input)];
    const block = this.#open.get(key)?.block;
    if (block) this.#complete.add(Object.assign(block, parseInput(part.input)));
    return [...opening, ...this.#stop(key, part.providerMetadata)];
  }

  #start(key: string, block: AssistantBlock, metadata?: SharedV4ProviderMetadata): StreamEvent[] {
    const index = this.#blocks.push(block) - 1;
    this.#open.set(key, { index, block });
    mergeMetadata(block, metadata);
    return [{ type: "content_block_start", index, content_block: { ...block } }];
  }

  #extend(key: string, text: string, metadata?: SharedV4ProviderMetadata): StreamEvent[] {
    const open = this.#open.get(key);
    if (!open) return [];
    const { index, block } = open;
    const event = { type: "content_block_delta", index } as const;
    mergeMetadata(block, metadata);
    if (block.type === "tool_use") return [{ ...event, delta: { type: "input_json_delta", partial_json: text } }];
    if (block.type === "text") {
      block.text += text;
      return [{ ...event, delta: { type: "text_delta", text } }];
    }
    block.thinking += text;
    return [{ ...event, delta: { type: "thinking_delta", thinking: text } }];
  }

  #stop(key: string, metadata?: SharedV4ProviderMetadata): StreamEvent[] {
    const open = this.#open.get(key);
    if (!open) return [];
    this.#open.delete(key);
    mergeMetadata(open.block, metadata);
    return [{ type: "content_block_stop", index: open.index }];
  }
}

function mergeMetadata(block: AssistantBlock, metadata: SharedV4ProviderMetadata | undefined): void {
  if (metadata) block.provider_metadata = mergeByProvider(block.provider_metadata ?? {}, metadata);
}

function parseInput(json: string): Pick<ToolUseBlock, "input" | "malformed_input"> {
  try {
    const input = JSON.parse(json.trim() || "{}") ?? {};
    if (typeof input === "object" && !Array.isArray(input)) return { input };
  } catch {
    // The call's result reports the invalid JSON to the model.
  }
  return { input: {}, malformed_input: json };
}

import type { ToolDefinition } from "../protocol/tools.ts";
import {
  type ChatMessage,
  type ChatTool,
  chatMessage,
  chatTool,
  type Entry,
  entry,
  type Transcript,
  type TrialResult,
} from "./formats.ts";
import type { Usage } from "./types.ts";

/** Far above the size of 40 turns. It bounds the memory of an agent that logs in a loop. */
const MAX_CHARACTERS = 16_000_000;

/** Records the transcript and usage of one attempt. It is outside the agent, so it survives a timeout. */
export class TranscriptRecorder {
  readonly entries: Entry[] = [];
  turns: TrialResult["turns"] = null;
  tokens: TrialResult["tokens"] = null;
  #characters = 0;
  readonly #messages: ChatMessage[] = [];
  #messageCharacters = 0;
  #tools: ChatTool[] | undefined;

  readonly log = (kind: Entry["kind"], text: string): void => {
    const checked = entry.parse({ kind, text: String(text) });
    const remainingLength = MAX_CHARACTERS - this.#characters;
    if (remainingLength <= 0) return;
    this.#characters += checked.text.length + 1;
    this.entries.push(
      checked.text.length < remainingLength
        ? checked
        : { kind, text: `${checked.text.slice(0, remainingLength)}\n[Transcript truncated]` },
    );
  };

  readonly recordMessages = (messages: ChatMessage[], tools?: ChatTool[]): void => {
    if (tools) this.#tools = tools.map((tool) => chatTool.parse(tool));
    for (const message of messages) {
      this.#messageCharacters += JSON.stringify(message).length;
      if (this.#messageCharacters <= MAX_CHARACTERS) this.#messages.push(chatMessage.parse(message));
    }
  };

  /** A conversation that exceeded the limit is omitted, since a part of it would be trained on as if it were whole. */
  get conversation(): Pick<Transcript, "messages" | "tools"> {
    const isComplete = this.#messages.length > 0 && this.#messageCharacters <= MAX_CHARACTERS;
    return isComplete ? { messages: [...this.#messages], tools: this.#tools } : {};
  }

  readonly addUsage = ({ turns, inputTokens, outputTokens }: Usage): void => {
    if (isCount(turns)) this.turns = (this.turns ?? 0) + turns;
    if (isCount(inputTokens) || isCount(outputTokens)) this.tokens ??= { input: 0, output: 0 };
    if (this.tokens && isCount(inputTokens)) this.tokens.input += inputTokens;
    if (this.tokens && isCount(outputTokens)) this.tokens.output += outputTokens;
  };

  get notice(): string | null {
    return this.entries.findLast(({ kind }) => kind === "notice")?.text ?? null;
  }
}

export function toChatTool({ name, description, inputSchema }: ToolDefinition): ChatTool {
  return { type: "function", function: { name, description, parameters: inputSchema } };
}

export function toChatToolCall(
  id: string,
  name: string,
  input: unknown,
): NonNullable<ChatMessage["tool_calls"]>[number] {
  return { id, type: "function", function: { name, arguments: JSON.stringify(input) } };
}

/** Frameworks give `undefined` or `NaN` for a count that the provider omitted. */
function isCount(value: number | undefined): value is number {
  return Number.isFinite(value);
}

import { type Prompt, QueryDriver } from "./driver.ts";
import type { McpServerStatus, SDKMessage, SDKUserMessage } from "./messages.ts";
import type { ModelObject, Options } from "./options.ts";
import type { PermissionMode } from "./permissions/types.ts";

export interface Query extends AsyncGenerator<SDKMessage, void> {
  /** Ends the current prompt with a result. A streamed prompt continues with its next message. */
  interrupt(): Promise<void>;
  /** Applies from the next tool call. */
  setPermissionMode(mode: PermissionMode): Promise<void>;
  /** Applies from the next request. With no argument, returns to the first model. */
  setModel(model?: string | ModelObject): Promise<void>;
  mcpServerStatus(): Promise<McpServerStatus[]>;
  /** Queues more prompts, each with its own result. Resolves when all are handled; rejects if the query ends first. */
  streamInput(stream: AsyncIterable<SDKUserMessage>): Promise<void>;
  /** Aborts the query and ends its child processes. */
  close(): void;
}

/**
 * Runs an agent. Work starts when the query is first iterated, and stops if the loop is left early.
 * Iteration does not throw: each prompt ends with a `result` message, whatever goes wrong.
 *
 * @example
 * for await (const message of query({ prompt: "Fix the auth bug", options: { provider: "openai" } })) {
 *   if (message.type === "result") console.log(message.result ?? message.errors);
 * }
 */
export function query({ prompt, options = {} }: { prompt: Prompt; options?: Options }): Query {
  const driver = new QueryDriver(options);
  return Object.assign(driver.messages(prompt), {
    interrupt: async () => driver.interrupt(),
    setPermissionMode: async (mode: PermissionMode) => (await driver.agent()).policy.setMode(mode),
    setModel: (model?: string | ModelObject) => driver.setModel(model),
    mcpServerStatus: async () => (await driver.agent()).run.servers.statuses,
    streamInput: (stream: AsyncIterable<SDKUserMessage>) => driver.inputs.add(stream),
    close: () => driver.close(),
  });
}

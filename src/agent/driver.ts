// A query's lifecycle: start-up, one result for each prompt, and cleanup.
import { randomUUID } from "node:crypto";
import { type Agent, fireHooks } from "./agent.ts";
import { Channel, raceWithSignal } from "./async.ts";
import { appendNotes, extractText } from "./content.ts";
import { AbortError, AgentError, type FailureKind, getErrorMessage } from "./errors.ts";
import { InputQueue } from "./input-queue.ts";
import { runAgentLoop } from "./loop.ts";
import { createMainAgent, type QueryHost } from "./main-agent.ts";
import type { MessageDraft, SDKMessage, SDKResultError, SDKUserMessage } from "./messages.ts";
import { type Model, resolveModel } from "./model/resolve.ts";
import type { ModelObject, Options } from "./options.ts";
import { createModelEntry } from "./sessions/model.ts";
import { UsageTracker } from "./usage-tracker.ts";
import { validatePrompt } from "./validation.ts";

export type Prompt = string | AsyncIterable<SDKUserMessage>;

const ERROR_SUBTYPES: Partial<Record<FailureKind, SDKResultError["subtype"]>> = {
  max_turns: "error_max_turns",
  max_budget: "error_max_budget_usd",
  structured_output: "error_max_structured_output_retries",
};

export class QueryDriver implements QueryHost {
  sessionId: string;
  usageTracker: UsageTracker;
  readonly #channel = new Channel<SDKMessage>();
  readonly inputs = new InputQueue();
  readonly #closeController = new AbortController();
  /** Aborted by `close()`, by the options' signals, and when the caller stops iterating. */
  readonly #querySignal: AbortSignal;
  readonly #cleanups: (() => unknown)[] = [];
  #promptController = new AbortController();
  #promptSignal: AbortSignal;
  #agent?: Promise<Agent>;
  #running?: Promise<void>;
  #firstModel?: Model;
  /** SessionStart hooks' notes, which go with the first prompt that is accepted. */
  #notes: string[] = [];
  readonly options: Options;

  constructor(options: Options) {
    this.options = options;
    this.usageTracker = new UsageTracker(options);
    this.sessionId = options.sessionId ?? randomUUID();
    // The options are not validated yet.
    const signals = [options.abortController?.signal, options.signal].filter((signal) => signal instanceof AbortSignal);
    this.#querySignal = AbortSignal.any([this.#closeController.signal, ...signals]);
    this.#promptSignal = AbortSignal.any([this.#querySignal, this.#promptController.signal]);
  }

  get signal(): AbortSignal {
    return this.#promptSignal;
  }

  async *messages(prompt: Prompt): AsyncGenerator<SDKMessage, void> {
    this.#running = this.#runQuery(prompt);
    try {
      yield* this.#channel;
    } finally {
      this.close();
      await this.#running;
    }
  }

  agent(): Promise<Agent> {
    this.#agent ??= createMainAgent(this);
    return this.#agent;
  }

  interrupt(): void {
    this.#promptController.abort(new AbortError("The query was interrupted"));
  }

  async setModel(model?: string | ModelObject): Promise<void> {
    const agent = await this.agent();
    this.#firstModel ??= agent.model;
    agent.model = await resolveModel(model, this.options, this.#firstModel);
    agent.conversation.recordModel(createModelEntry(agent.model, this.options));
  }

  close(): void {
    this.#closeController.abort(new AbortError("The query was closed"));
    this.inputs.close(this.#querySignal.reason);
    // A control method may have started servers for a query that is never iterated.
    if (!this.#running) void this.#agent?.catch(() => {}).then(() => this.#cleanUp());
  }

  async emit(message: MessageDraft): Promise<void> {
    await raceWithSignal(this.#send(message), this.signal).catch(() => {});
  }

  notify(message: string): void {
    void this.#send({ type: "system", subtype: "notice", message });
  }

  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  #send(message: MessageDraft): Promise<void> {
    return this.#channel.send({
      ...message,
      uuid: message.uuid ?? randomUUID(),
      session_id: this.sessionId,
      sessionId: this.sessionId,
    });
  }

  async #runQuery(prompt: Prompt): Promise<void> {
    let last: MessageDraft | undefined;
    try {
      if (!isStream(prompt)) validatePrompt(prompt);
      const agent = await this.agent();
      await this.#startSession(agent);
      if (isStream(prompt)) {
        const streamError = this.inputs.add(prompt).catch((error) => ({ error }));
        await this.#runStreamedPrompts(agent);
        const failed = this.#querySignal.aborted ? undefined : await streamError;
        if (failed) throw failed.error;
      } else {
        last = await this.#runPrompt(agent, prompt);
        if (this.inputs.hasOpenStreams && !this.#querySignal.aborted) {
          void this.#send(last);
          last = undefined;
          await this.#runStreamedPrompts(agent);
        }
      }
    } catch (error) {
      last = this.#createErrorResult(error);
    }
    this.inputs.close(new AbortError("The query has ended"));
    // Cleaning up first makes the result the last message, and leaves nothing running for a caller who stops at it.
    await this.#cleanUp();
    if (last) void this.#send(last);
    this.#channel.end();
  }

  async #startSession(agent: Agent): Promise<void> {
    const { run, model, conversation } = agent;
    await this.emit({
      type: "system",
      subtype: "init",
      cwd: run.workspace.cwd,
      provider: model.provider,
      model: model.id,
      tools: agent.tools.map((tool) => tool.name),
      tool_definitions: agent.tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        inputSchema: { ...inputSchema },
      })),
      agents: Object.keys(this.options.agents ?? {}),
      mcp_servers: run.servers.statuses,
      permissionMode: agent.policy.mode,
    });
    for (const warning of [...run.workspace.warnings, ...run.servers.warnings]) this.notify(warning);
    this.defer(async () => {
      await run.hooks.fire("SessionEnd", { reason: this.#querySignal.aborted ? "aborted" : "completed" });
      await run.hooks.waitForBackgroundHooks();
    });
    const source = conversation.messages.length > 0 ? "resume" : "startup";
    const { blocked, notes } = await fireHooks(agent, "SessionStart", { source });
    if (blocked) throw new AgentError("blocked", blocked);
    this.#notes = notes;
  }

  async #runStreamedPrompts(agent: Agent): Promise<void> {
    const messages = this.inputs[Symbol.asyncIterator]();
    do {
      this.usageTracker = this.usageTracker.createNext();
      const next = await raceWithSignal(messages.next(), this.#querySignal);
      this.#querySignal.throwIfAborted();
      if (next.done) return;
      this.#promptController = new AbortController();
      this.#promptSignal = AbortSignal.any([this.#querySignal, this.#promptController.signal]);
      // The wait for the message is not part of the prompt's duration.
      this.usageTracker = this.usageTracker.createNext();
      void this.#send(await this.#runPrompt(agent, next.value?.message?.content));
    } while (!this.#querySignal.aborted);
  }

  async #runPrompt(agent: Agent, prompt: unknown): Promise<MessageDraft> {
    try {
      this.signal.throwIfAborted();
      const content = validatePrompt(prompt);
      const { blocked, notes } = await fireHooks(agent, "UserPromptSubmit", { prompt: extractText(content) });
      if (blocked) throw new AgentError("blocked", blocked);
      const text = await runAgentLoop(agent, appendNotes(content, [...this.#notes.splice(0), ...notes]));
      const output = agent.structuredOutput;
      const outcome =
        output === undefined ? { result: text } : { result: JSON.stringify(output), structured_output: output };
      return { type: "result", subtype: "success", is_error: false, ...outcome, ...this.usageTracker.getTotals() };
    } catch (error) {
      return this.#createErrorResult(error);
    }
  }

  #createErrorResult(error: unknown): MessageDraft {
    const { kind, message, details } = this.#toAgentError(error);
    return {
      type: "result",
      subtype: ERROR_SUBTYPES[kind] ?? "error_during_execution",
      is_error: true,
      errors: [message],
      failure: { kind, message, ...details },
      ...this.usageTracker.getTotals(),
    };
  }

  #toAgentError(error: unknown): AgentError {
    if (error instanceof AgentError) return error;
    if (this.#querySignal.aborted) return new AgentError("aborted", "The query was aborted");
    if (this.signal.aborted) return new AgentError("aborted", "The query was interrupted");
    return new AgentError("internal", getErrorMessage(error));
  }

  async #cleanUp(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0).reverse()) {
      try {
        await cleanup();
      } catch (error) {
        this.notify(`Cleaning up failed: ${getErrorMessage(error)}`);
      }
    }
  }
}

function isStream(prompt: Prompt): prompt is AsyncIterable<SDKUserMessage> {
  return Symbol.asyncIterator in Object(prompt);
}

// Sends a model request, with retries and the fallback model.
import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../agent.ts";
import { AgentError } from "../errors.ts";
import type { ModelResponse, StreamEvent } from "../messages.ts";
import { getRequestedDelayMs, isRetryable, toAgentError } from "./provider-errors.ts";
import { buildCallOptions, type ModelRequest } from "./request.ts";
import { type Model, resolveModel } from "./resolve.ts";
import { buildModelSettings, toWarningNotice } from "./settings.ts";
import { streamResponse } from "./stream.ts";

const DEFAULT_RETRIES = 6;
const DEFAULT_IDLE_TIMEOUT_MS = 120_000;
/** The likely cause is a wrong URL or a server that is not running, which more retries do not fix. */
const UNREACHABLE = /ECONNREFUSED|ENOTFOUND/;
const UNREACHABLE_RETRIES = 2;
const INITIAL_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 30_000;
/** A longer requested delay means an exhausted quota, which is reported as a failure. */
const MAX_DELAY_MS = 300_000;

type OnEvent = (event: StreamEvent) => Promise<void>;

/** Sends `request` to the agent's model, then to `fallbackModel` if the provider still fails after the retries. */
export async function requestModelResponse(
  agent: Agent,
  request: ModelRequest,
  onEvent?: OnEvent,
): Promise<ModelResponse> {
  const { options } = agent.run;
  try {
    return await requestWithRetries(agent, agent.model, request, onEvent);
  } catch (error) {
    if (!(error instanceof AgentError && error.kind === "provider" && options.fallbackModel)) throw error;
    const fallback = await resolveModel(options.fallbackModel, options, agent.model);
    if (fallback.id === agent.model.id && fallback.provider === agent.model.provider) throw error;
    agent.run.notify(`Switched from ${agent.model.id} to ${fallback.id}. ${error.message}`);
    agent.model = fallback;
    return requestWithRetries(agent, fallback, request, onEvent);
  }
}

async function requestWithRetries(
  { run, effort }: Agent,
  model: Model,
  request: ModelRequest,
  onEvent?: OnEvent,
): Promise<ModelResponse> {
  const { signal, usageTracker, options } = run;
  const { settings, warnings: ownWarnings } = await buildModelSettings(model, { ...options, effort });
  const callOptions = { ...settings, ...buildCallOptions(model, request) };
  const idleTimeoutMs = options.idleTimeoutMs ?? DEFAULT_IDLE_TIMEOUT_MS;
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted();
    usageTracker.checkBudget(model);
    const startedAt = performance.now();
    try {
      const completion = await usageTracker.measureRequest(
        streamResponse(model, callOptions, { signal, idleTimeoutMs, onEvent }),
      );
      usageTracker.add(completion);
      for (const warning of [...ownWarnings, ...completion.warnings]) {
        const notice = toWarningNotice(model, warning);
        if (run.reportedWarnings.has(notice.message)) continue;
        run.reportedWarnings.add(notice.message);
        await run.emit(notice);
      }
      if (!completion.malformedCallReason) return completion.response;
      throw new AgentError(
        "malformed_tool_call",
        `${model.id} wrote a tool call that ${model.provider} could not parse (${completion.malformedCallReason})`,
      );
    } catch (error) {
      signal.throwIfAborted();
      const failure = toAgentError(error, model);
      const maxRetries =
        options.maxRetries ?? (UNREACHABLE.test(failure.message) ? UNREACHABLE_RETRIES : DEFAULT_RETRIES);
      const delayMs = getRequestedDelayMs(error) ?? computeBackoffMs(attempt);
      const canRetry = failure.kind === "provider" && !failure.details.permanent && isRetryable(error);
      if (!canRetry || attempt > maxRetries || delayMs > MAX_DELAY_MS) throw failure;
      await run.emit({
        type: "system",
        subtype: "api_retry",
        attempt,
        max_retries: maxRetries,
        retry_delay_ms: delayMs,
        attempt_duration_ms: Math.round(performance.now() - startedAt),
        error_status: failure.details.status ?? null,
        error: failure.message,
      });
      await sleep(delayMs, undefined, { signal });
    }
  }
}

/** The jitter keeps parallel queries that hit the same rate limit from retrying together. */
function computeBackoffMs(attempt: number): number {
  return Math.round(Math.min(INITIAL_BACKOFF_MS * 2 ** (attempt - 1), MAX_BACKOFF_MS) * (1 - Math.random() / 4));
}

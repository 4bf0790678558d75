// Classifies providers' errors. Most causes have no status of their own, so they are matched by message or code.
import { AISDKError, APICallError } from "@ai-sdk/provider";
import { AgentError, getErrorMessage } from "../errors.ts";
import type { Model } from "./resolve.ts";

const CONTEXT_OVERFLOW = joinPatterns(
  /context[ _](length|window|size|limit)/,
  /(prompt|input) is too long/,
  /maximum (prompt length|number of tokens)/,
  /reduce the length of the messages/,
  /too many input tokens/,
);
/** Groq and Ollama report a tool call that the model wrote incorrectly as an error of the request. */
const MALFORMED_TOOL_CALL = /failed to call a function|tool call validation failed|error parsing tool call/i;
/** OpenRouter's 403, and OpenAI's and Azure's 400, for one request that their moderation flags. */
const FLAGGED_INPUT = /\bflagged\b|\bmoderation\b|content management policy/i;

const PERMANENT_STATUSES = [401, 402, 403, 404];
/** What providers send with a 400, or inside a stream, for an invalid key, an empty balance or an unknown model. */
const PERMANENT_MESSAGE = joinPatterns(
  /api[ _-]?key (is )?(not valid|invalid|expired)/,
  /(invalid|incorrect) (x-)?api[ _-]?key/,
  /credit balance/,
  /insufficient (balance|credit|funds)/,
  /billing hard limit/,
  /api usage limits/,
  /location is not supported/,
  /model identifier is invalid/,
  /not a valid model/,
  /model .{0,100}(does not exist|decommissioned)/,
);
const PERMANENT_CODE = /"(insufficient_quota|billing_hard_limit_reached|billing_not_active|API_KEY_INVALID)"/;

/** Converts an error of a request to `model` into the failure that ends the prompt if no retry succeeds. */
export function toAgentError(error: unknown, model: Model): AgentError {
  if (error instanceof AgentError) return error;
  const status = getErrorStatus(error);
  const cause = getErrorMessage(error);
  const message = `The request to ${model.provider} (${model.id}) failed${status ? ` with ${status}` : ""}: ${cause}`;
  const details = status ? { status } : {};
  // Groq responds 413 when a request exceeds the account's tokens per minute, which is not a limit of the model.
  const isRateLimit = status === 429 || /per minute|rate.limit/i.test(cause);
  if (MALFORMED_TOOL_CALL.test(cause)) return new AgentError("malformed_tool_call", message, details);
  if (!isRateLimit && (status === 413 || CONTEXT_OVERFLOW.test(cause))) {
    return new AgentError("context", message, details);
  }
  if ((status ?? 400) < 429 && FLAGGED_INPUT.test(cause)) return new AgentError("content_filter", message, details);
  const isPermanent =
    PERMANENT_STATUSES.includes(status ?? 0) ||
    PERMANENT_MESSAGE.test(cause) ||
    PERMANENT_CODE.test(getErrorBody(error));
  return new AgentError("provider", message, isPermanent ? { ...details, permanent: true } : details);
}

export function isRetryable(error: unknown): boolean {
  if (APICallError.isInstance(error)) return error.isRetryable || getErrorStatus(error) === undefined;
  return !(AISDKError.isInstance(error) && /Unsupported|InvalidArgument|InvalidPrompt|Load/.test(error.name));
}

/** The retry delay that the provider asks for, in a header or, as Gemini does, in the body's `RetryInfo`. */
export function getRequestedDelayMs(error: unknown): number | undefined {
  const headers = (APICallError.isInstance(error) && error.responseHeaders) || {};
  const retryAfter = headers["retry-after"] ?? "";
  const delayMs = [
    Number(headers["retry-after-ms"] || Number.NaN),
    Number(retryAfter || Number.NaN) * 1000,
    Date.parse(retryAfter) - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(getErrorBody(error))?.[1]) * 1000,
  ].find(Number.isFinite);
  return delayMs === undefined ? undefined : Math.max(0, delayMs);
}

/** Undefined for a stream that failed after status 200. */
function getErrorStatus(error: unknown): number | undefined {
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  return status !== undefined && status >= 300 ? status : undefined;
}

/** An error event inside a stream arrives as a plain object. */
function getErrorBody(error: unknown): string {
  if (APICallError.isInstance(error)) return error.responseBody ?? "";
  return error instanceof Error ? "" : (JSON.stringify(error) ?? "");
}

/** Returns a case-insensitive pattern that matches any of `patterns`. */
function joinPatterns(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}

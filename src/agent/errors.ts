/**
 * Why a query did not succeed. `provider`, `configuration` and `internal` are independent of the agent's ability, so
 * an evaluation should not count them against it.
 */
export type FailureKind =
  | "provider"
  | "configuration"
  | "internal"
  | "aborted"
  | "blocked"
  | "context"
  | "content_filter"
  | "malformed_tool_call"
  | "max_output_tokens"
  | "max_turns"
  | "max_budget"
  | "structured_output";

export interface FailureDetails {
  /** The provider's HTTP status. */
  status?: number;
  /** True if every request with this key and model will fail: an invalid key, an empty balance or an unknown model. */
  permanent?: boolean;
}

/** Ends a prompt. The caller receives it as the `failure` of a result message, never as an exception. */
export class AgentError extends Error {
  override readonly name = "AgentError";
  readonly kind: FailureKind;
  readonly details: FailureDetails;

  constructor(kind: FailureKind, message: string, details: FailureDetails = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
  }
}

/** The reason of the signals that `interrupt()` and `close()` abort, and the rejection of a late `streamInput()`. */
export class AbortError extends Error {
  override readonly name = "AbortError";
}

export function getErrorMessage(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  const { message, cause, error: inner } = error as { message?: unknown; cause?: unknown; error?: unknown };
  if (typeof message !== "string") return inner ? getErrorMessage(inner) : JSON.stringify(error);
  return cause instanceof Error && !message.includes(cause.message) ? `${message}: ${cause.message}` : message;
}

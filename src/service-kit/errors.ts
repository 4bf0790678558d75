import { HttpError } from "../protocol/http-error.ts";
import { BudgetExceededError } from "./budget.ts";
import type { IdGenerator, ServiceResponse } from "./service.ts";

export interface ServiceErrorOptions {
  /** Vendor-specific fields, which the service's `ErrorFormatter` puts in the response body. */
  details?: object;
  headers?: Record<string, string>;
}

/**
 * Rejects a request. Throwing it rolls back the request's transaction, and the service's `ErrorFormatter` turns it
 * into the response.
 *
 * @example
 * throw new ServiceError(404, "not_found", `No note has the id ${id}`);
 */
export class ServiceError extends Error {
  override readonly name = "ServiceError";
  readonly status: number;
  readonly code: string;
  readonly details?: object;
  readonly headers?: Record<string, string>;

  /**
   * @param status The HTTP status. It may be 200, for a vendor that reports errors in the body only.
   * @param code The vendor's machine-readable error code.
   * @param message The vendor's error text.
   */
  constructor(status: number, code: string, message: string = code, { details, headers }: ServiceErrorOptions = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.details = details;
    this.headers = headers;
  }
}

/** A failure that the platform detects or injects, as opposed to one that a handler reports. */
export type PlatformFailure =
  | { kind: "rate_limit"; retryAfterSeconds: number }
  | { kind: "server_error"; status: number }
  /** The body cannot be parsed; the body or what it writes exceeds a size limit; the request exceeds its budget. */
  | { kind: "bad_body" | "too_large" | "too_costly"; message: string };

/** A vendor's error format. */
export interface ErrorFormatter {
  /** Returns the error that the vendor reports for `failure`. The `Retry-After` header is added by the caller. */
  fromFailure(failure: PlatformFailure): ServiceError;
  /**
   * Returns the JSON body for `error`.
   *
   * @param ids Generates a request id, for a vendor whose errors have one.
   */
  toBody(error: ServiceError, ids: IdGenerator): unknown;
}

/** Builds the vendor's response for a thrown value. Anything unexpected is logged, and reported as a 500. */
export function formatError(formatter: ErrorFormatter, thrown: unknown, ids: IdGenerator): ServiceResponse {
  if (!(thrown instanceof ServiceError)) return formatFailure(formatter, toFailure(thrown), ids);
  return {
    status: thrown.status,
    headers: { "content-type": "application/json; charset=utf-8", ...thrown.headers },
    body: JSON.stringify(formatter.toBody(thrown, ids)),
    refused: true,
  };
}

/** Builds the vendor's response for a platform failure. */
export function formatFailure(formatter: ErrorFormatter, failure: PlatformFailure, ids: IdGenerator): ServiceResponse {
  const response = formatError(formatter, formatter.fromFailure(failure), ids);
  if (failure.kind !== "rate_limit") return response;
  return { ...response, headers: { ...response.headers, "retry-after": String(failure.retryAfterSeconds) } };
}

function toFailure(error: unknown): PlatformFailure {
  if (error instanceof BudgetExceededError) return { kind: "too_costly", message: error.message };
  if (error instanceof HttpError)
    return { kind: error.status === 413 ? "too_large" : "bad_body", message: error.message };
  if (error instanceof Error && error.message.includes("SQLITE_TOOBIG")) {
    return { kind: "too_large", message: "the stored row would be over the limit of 2 MB" };
  }
  console.error(error);
  return { kind: "server_error", status: 500 };
}

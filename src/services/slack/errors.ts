import { type ErrorFormatter, ServiceError } from "../../service-kit/errors.ts";
import type { Warning } from "./context.ts";
import type { JsonObject } from "./tables/index.ts";

export const MAX_REPORTED_ISSUES = 10;

/** Slack reports nearly all errors with status 200, and explains them in `response_metadata.messages`. */
export function createSlackError(
  code: string,
  messages: string[] = [],
  details?: JsonObject,
  status = 200,
): ServiceError {
  const metadata = messages.length > 0 && {
    response_metadata: { messages: messages.map((text) => `[ERROR] ${text}`) },
  };
  return new ServiceError(status, code, code, { details: { ...details, ...metadata } });
}

/**
 * Rejects the request with one of Slack's error codes.
 *
 * @param details Further fields of the response.
 */
export function throwSlackError(code: string, details?: JsonObject, status?: number): never {
  throw createSlackError(code, [], details, status);
}

export function throwSlackErrorWithMessage(code: string, message: string): never {
  throw createSlackError(code, [message]);
}

/** Formats the path of an invalid value as Slack's messages do. */
export function formatJsonPointer(path: PropertyKey[]): string {
  return `[json-pointer:/${path.join("/")}]`;
}

/** Returns the fields of a response with `warnings` in `warning` and `response_metadata`. */
export function addWarnings(fields: JsonObject, warnings: Warning[]): JsonObject {
  if (warnings.length === 0) return fields;
  const metadata = fields.response_metadata as { messages?: string[] } | undefined;
  const codes = warnings.flatMap(({ code }) => code ?? []);
  const messages = [
    ...(metadata?.messages ?? []),
    ...warnings.flatMap(({ message }) => (message ? `[WARN] ${message}` : [])),
  ];
  return {
    ...fields,
    warning: codes.join() || undefined,
    response_metadata: {
      ...metadata,
      warnings: codes.length > 0 ? codes : undefined,
      messages: messages.length > 0 ? messages : undefined,
    },
  };
}

export const errorFormatter: ErrorFormatter = {
  fromFailure(failure) {
    switch (failure.kind) {
      case "rate_limit":
        return new ServiceError(429, "ratelimited");
      case "server_error":
        return new ServiceError(failure.status, failure.status === 500 ? "internal_error" : "service_unavailable");
      case "bad_body":
        return createSlackError("invalid_form_data", [failure.message]);
      case "too_large":
        return createSlackError("request_too_large", [failure.message], undefined, 413);
      case "too_costly":
        return createSlackError("fatal_error", [failure.message]);
    }
  },
  toBody: ({ code, details }) => ({ ok: false, error: code, ...details }),
};

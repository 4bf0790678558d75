import { type ErrorFormatter, type PlatformFailure, ServiceError } from "../../../service-kit/errors.ts";
import type { InputIssue } from "../../../service-kit/http-api.ts";

/** The optional fields of a Google error. Each API's formatter returns those that its format has. */
export interface GoogleErrorDetails {
  /** Defaults to "global". */
  domain?: string;
  locationType?: "parameter" | "header";
  location?: string;
  /** The `google.rpc.Code` name. Defaults to the usual one for the HTTP status. */
  status?: string;
  /** `google.rpc` detail messages, such as `BadRequest`. */
  details?: object[];
}

/**
 * The fields that an API's error has besides `code` and `message`.
 * - `legacy` (Calendar, Drive): `errors`, with a `reason`.
 * - `rpc` (Sheets): `status` and `details`.
 * - `both` (Gmail).
 */
export type GoogleErrorFormat = "legacy" | "rpc" | "both";

const RPC_STATUSES: Record<number, string> = {
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  409: "ALREADY_EXISTS",
  412: "FAILED_PRECONDITION",
  429: "RESOURCE_EXHAUSTED",
  501: "UNIMPLEMENTED",
  503: "UNAVAILABLE",
  504: "DEADLINE_EXCEEDED",
};

/** @param reason - The value of `error.errors[0].reason`. */
export function createGoogleError(
  status: number,
  reason: string,
  message: string,
  details?: GoogleErrorDetails,
): ServiceError {
  return new ServiceError(status, reason, message, { details });
}

/** Returns the details that attribute an error to the query or path parameter `location`. */
export const locateParameter = (location: string): GoogleErrorDetails => ({ locationType: "parameter", location });

export const createNotFoundError = (message = "Not Found", details?: GoogleErrorDetails): ServiceError =>
  createGoogleError(404, "notFound", message, details);

export const createRequiredError = (message: string): ServiceError => createGoogleError(400, "required", message);

export const createInvalidError = (message: string, details?: GoogleErrorDetails): ServiceError =>
  createGoogleError(400, "invalid", message, details);

export const createBadRequestError = (message: string): ServiceError => createGoogleError(400, "badRequest", message);

/** The start of a schema's message that gives the reason `badRequest`. */
export const BAD_REQUEST = "Bad Request: ";

/** Converts the first of `issues` to an error. A schema's message "Required" counts as a missing value. */
export function createInputError(source: "query" | "body", issues: InputIssue[]): ServiceError {
  const { kind, path, message } = issues[0] as InputIssue;
  const name = path.join(".") || "the request body";
  const details = source === "query" ? locateParameter(String(path[0])) : undefined;
  if (kind === "missing" || message === "Required") {
    return createGoogleError(400, "required", `Required: ${name}`, details);
  }
  if (message.startsWith(BAD_REQUEST)) return createGoogleError(400, "badRequest", `${message} for ${name}`, details);
  const reason = source === "query" ? "invalidParameter" : "invalid";
  return createGoogleError(400, reason, `Invalid value for ${name}: ${message}`, details);
}

function convertFailure(failure: PlatformFailure): ServiceError {
  switch (failure.kind) {
    case "rate_limit":
      return createGoogleError(429, "rateLimitExceeded", "Rate Limit Exceeded", { domain: "usageLimits" });
    case "server_error":
      return createGoogleError(failure.status, "backendError", "Backend Error");
    case "too_large":
      return createGoogleError(413, "uploadTooLarge", failure.message);
    case "too_costly":
      return createBadRequestError(failure.message);
    case "bad_body":
      return createGoogleError(400, "parseError", failure.message);
  }
}

/** Returns the `errors` of a Google service's definition. */
export function createGoogleErrorFormatter(format: GoogleErrorFormat): ErrorFormatter {
  return {
    fromFailure: convertFailure,
    toBody({ status: code, code: reason, message, details: errorDetails }) {
      const defaultStatus = RPC_STATUSES[code] ?? (code < 500 ? "INVALID_ARGUMENT" : "INTERNAL");
      const { status = defaultStatus, details, ...legacyFields }: GoogleErrorDetails = errorDetails ?? {};
      const errors = format === "rpc" ? undefined : [{ domain: "global", reason, message, ...legacyFields }];
      return { error: { errors, code, message, ...(format !== "legacy" && { status, details }) } };
    },
  };
}

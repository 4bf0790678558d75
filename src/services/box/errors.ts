import { type ErrorFormatter, ServiceError } from "../../service-kit/errors.ts";
import type { InputIssue } from "../../service-kit/http-api.ts";

const HELP_URL = "https://developer.box.com/guides/api-calls/permissions-and-errors/common-errors/";

/** Returns Box's 400 for invalid parameters. An issue with an empty path is about the whole body. */
export function createInputError(issues: InputIssue[]): ServiceError {
  const errors = issues.map(({ kind, path, message }) => {
    const name = path.join(".") || "entity-body";
    return kind === "missing"
      ? { reason: "missing_parameter", name, message: `'${name}' is required` }
      : { reason: "invalid_parameter", name, message };
  });
  return new ServiceError(400, "bad_request", "Bad Request", { details: { errors } });
}

export function createMissingError(name: string): ServiceError {
  return createInputError([{ kind: "missing", path: [name], message: "" }]);
}

export function createInvalidError(name: string, message: string): ServiceError {
  return createInputError([{ kind: "invalid", path: [name], message }]);
}

export function createNotFoundError(name: string, id: string): ServiceError {
  const message = `Invalid value '${id}'. '${name}' with value '${id}' not found`;
  const errors = [{ reason: "invalid_parameter", name, message }];
  return new ServiceError(404, "not_found", "Not Found", { details: { errors } });
}

export function createAccessDeniedError(): ServiceError {
  return new ServiceError(403, "access_denied_insufficient_permissions", "Access denied - insufficient permission");
}

export const errorFormatter: ErrorFormatter = {
  fromFailure(failure) {
    switch (failure.kind) {
      case "rate_limit":
        return new ServiceError(429, "rate_limit_exceeded", "Request rate limit exceeded, please try again later");
      case "server_error":
        return failure.status === 500
          ? new ServiceError(500, "internal_server_error", "Internal Server Error")
          : new ServiceError(failure.status, failure.status === 502 ? "bad_gateway" : "unavailable", "Unavailable");
      case "too_large":
        return new ServiceError(413, "request_entity_too_large", failure.message);
      case "too_costly":
        return new ServiceError(403, "operation_limit_exceeded", failure.message);
      case "bad_body":
        return new ServiceError(400, "bad_request", failure.message);
    }
  },
  toBody({ status, code, message, details }, ids) {
    const request_id = ids.string("abcdefghijklmnopqrstuvwxyz0123456789", 16);
    return { type: "error", status, code, context_info: details, help_url: HELP_URL, message, request_id };
  },
};

import type { GraphQLFormattedError } from "graphql";
import { type ErrorFormatter, ServiceError } from "../../service-kit/errors.ts";
import type { GraphQLErrorFormatter, RequestErrorKind } from "../../service-kit/graphql/index.ts";

/** The `details` of Linear's errors. */
interface ErrorDetails {
  /** The official SDK selects its error class by `type`, and displays `userPresentableMessage`. */
  extensions: { type: string; userError: boolean; userPresentableMessage?: string; [name: string]: unknown };
  /** Set if the error stands for several, which have the same `extensions`. */
  errors?: GraphQLFormattedError[];
}

/** Inside a resolver the status is ignored: a field error is part of a 200 response. */
function createUserError(
  code: string,
  type: string,
  message: string,
  userPresentableMessage: string,
  { extensions, headers }: { extensions?: object; headers?: Record<string, string> } = {},
): ServiceError {
  const statusCode = code === "FORBIDDEN" ? 403 : 400;
  const details = { extensions: { type, code, statusCode, userError: true, userPresentableMessage, ...extensions } };
  return new ServiceError(statusCode, code, message, { details, headers });
}

/** For input that violates one of Linear's business rules. */
export function createInputError(message: string, userMessage = message): ServiceError {
  return createUserError("INPUT_ERROR", "invalid input", message, userMessage);
}

export function createNotFoundError(type: string): ServiceError {
  return createInputError(`Entity not found: ${type}`, `Could not find referenced ${type}.`);
}

/** For a malformed argument. `problem` completes a sentence that starts with `property`. */
export function createArgumentError(property: string, problem: string): ServiceError {
  const message = `${property} ${problem}`;
  const extensions = { validationErrors: [{ property, constraints: { isValid: message } }] };
  return createUserError("INVALID_INPUT", "invalid input", "Argument Validation Error", `${message}.`, { extensions });
}

export function createForbiddenError(reason: string): ServiceError {
  return createUserError("FORBIDDEN", "forbidden", "Forbidden", reason);
}

export function createUnsupportedError(feature: string): ServiceError {
  const message = `${feature} is not supported by this replica`;
  return createUserError("FEATURE_NOT_ACCESSIBLE", "feature not accessible", message, `${message}.`);
}

/** For a request that cannot be executed. */
export function createBadRequestError(status: number, code: string, errors: GraphQLFormattedError[]): ServiceError {
  const details: ErrorDetails = { extensions: { code, type: "graphql error", userError: true }, errors };
  return new ServiceError(status, code, errors[0]?.message, { details });
}

const REQUEST_ERROR_CODES: Record<RequestErrorKind, string> = {
  method: "BAD_REQUEST",
  request: "BAD_REQUEST",
  syntax: "GRAPHQL_PARSE_FAILED",
  validation: "GRAPHQL_VALIDATION_FAILED",
  operation: "OPERATION_RESOLUTION_FAILURE",
  variables: "BAD_USER_INPUT",
};

export const graphqlErrorFormatter: GraphQLErrorFormatter = {
  createRequestError: (kind, errors) =>
    createBadRequestError(kind === "method" ? 405 : 400, REQUEST_ERROR_CODES[kind], errors),
  formatFieldError: (error, cause) => ({ ...error, ...cause?.details }),
};

export const errorFormatter: ErrorFormatter = {
  fromFailure(failure) {
    switch (failure.kind) {
      case "rate_limit":
        // Linear responds with 400, not 429.
        return createUserError(
          "RATELIMITED",
          "ratelimited",
          "Rate limit exceeded",
          "Too many requests. Try again later.",
          {
            headers: { "x-ratelimit-requests-remaining": "0" },
          },
        );
      case "server_error": {
        const code = "INTERNAL_SERVER_ERROR";
        const details: ErrorDetails = { extensions: { type: "internal error", code, userError: false } };
        return new ServiceError(failure.status, code, "Internal server error", { details });
      }
      case "too_costly":
        return createInputError("Query too complex", `The query is too complex: ${failure.message}.`);
      default:
        return createBadRequestError(failure.kind === "too_large" ? 413 : 400, "BAD_REQUEST", [
          { message: failure.message },
        ]);
    }
  },

  toBody({ message, details }) {
    const { extensions, errors = [{ message }] } = details as ErrorDetails;
    return { errors: errors.map((error) => ({ ...error, extensions })) };
  },
};

import { type ErrorFormatter, ServiceError } from "../../service-kit/errors.ts";

export const createError = (status: number, message: string): ServiceError =>
  new ServiceError(status, String(status), message);

/** Returns `value`, or throws GitHub's 404 if there is none. */
export function requireFound<Value>(value: Value | undefined | null, message = "Not Found"): Value {
  if (value === undefined || value === null) throw createError(404, message);
  return value;
}

export interface FieldError {
  resource: string;
  code: "invalid" | "missing" | "missing_field" | "already_exists" | "custom";
  field?: string;
  message?: string;
}

export const createFieldErrors = (errors: FieldError[]): ServiceError =>
  new ServiceError(422, "422", "Validation Failed", { details: { errors } });

export const createValidationError = (
  resource: string,
  field: string | undefined,
  code: FieldError["code"],
  message?: string,
): ServiceError => createFieldErrors([{ resource, code, field, message }]);

const FAILURE_STATUSES = { bad_body: 400, too_large: 413, too_costly: 422 };

export const errorFormatter: ErrorFormatter = {
  fromFailure(failure) {
    if (failure.kind === "rate_limit")
      return createError(
        429,
        "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.",
      );
    if (failure.kind === "server_error") return createError(failure.status, "Server Error");
    return createError(FAILURE_STATUSES[failure.kind], failure.message);
  },
  toBody: ({ code, message, details, status }) =>
    code === "graphql"
      ? details
      : { message, ...details, documentation_url: "https://docs.github.com/rest", status: String(status) },
};

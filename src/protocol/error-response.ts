import { HttpError } from "./http-error.ts";

/** Tells the SDK that a retry would fail too, or would add to an overload. */
export const NO_RETRY_HEADERS = { "x-should-retry": "false" };

/** Renders an error as the platform API's `{detail}` response, and logs it unless the caller is at fault. */
export function createErrorResponse(error: unknown): Response {
  if (error instanceof HttpError) return Response.json({ detail: error.message }, { status: error.status });
  if (error instanceof ErrorResponse) return error.response;
  // Cloudflare sets these flags on the errors of Durable Objects, and the catalogue on those of D1 and R2.
  const unavailableError = findFlaggedCause(error, "overloaded") ?? findFlaggedCause(error, "retryable");
  // An outage repeats the same error for every request, so it gets one line and no stack trace.
  console.error(unavailableError?.message ?? error);
  if (unavailableError && Reflect.get(unavailableError, "overloaded")) {
    return Response.json({ detail: "the server is overloaded" }, { status: 503, headers: NO_RETRY_HEADERS });
  }
  if (unavailableError) {
    const headers = { "retry-after": "1" };
    return Response.json({ detail: "the server is temporarily unavailable" }, { status: 503, headers });
  }
  return Response.json({ detail: "internal server error" }, { status: 500 });
}

/** Carries a Durable Object's 5xx response to the caller, with its status and retry headers. */
export class ErrorResponse extends Error {
  override readonly name = "ErrorResponse";
  readonly response: Response;

  constructor(detail: string, { status, headers }: Response) {
    super(detail);
    this.response = Response.json({ detail }, { status, headers });
  }
}

function findFlaggedCause(error: unknown, flag: string): Error | undefined {
  if (!(error instanceof Error)) return undefined;
  return Reflect.get(error, flag) === true ? error : findFlaggedCause(error.cause, flag);
}

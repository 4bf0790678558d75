import type { z } from "zod";

/** A request that the platform rejects. Its message reaches the caller as `{detail}`. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: 400 | 401 | 403 | 404 | 405 | 409 | 410 | 413 | 429;

  constructor(status: 400 | 401 | 403 | 404 | 405 | 409 | 410 | 413 | 429, message: string) {
    super(message);
    this.status = status;
  }
}

const MAX_REPORTED_ISSUES = 5;

/** Formats zod's issues on one line, each with the path that it concerns. */
export function describeIssues(error: z.ZodError): string {
  const messages = error.issues.slice(0, MAX_REPORTED_ISSUES).map(({ path, message }) => {
    const errorPath = path.map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`)).join("");
    return errorPath ? `${errorPath.replace(/^\./, "")}: ${message}` : message;
  });
  const omittedCount = error.issues.length - messages.length;
  return messages.join("; ") + (omittedCount > 0 ? `; and ${omittedCount} more` : "");
}

/** Runs `callback`, and adds `errorPath` and `suffix` to each line of any `HttpError` that it throws. */
export async function withErrorContext<Result>(
  errorPath: string | undefined,
  callback: () => Result | Promise<Result>,
  suffix = "",
): Promise<Result> {
  try {
    return await callback();
  } catch (error) {
    throw errorPath && error instanceof HttpError
      ? new HttpError(
          error.status,
          error.message
            .split("\n")
            .map((line) => `${errorPath}: ${line}${suffix}`)
            .join("\n"),
        )
      : error;
  }
}

/** Parses a request's body or query, or rejects it with 400. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (!result.success) throw new HttpError(400, `validation error: ${describeIssues(result.error)}`);
  return result.data;
}

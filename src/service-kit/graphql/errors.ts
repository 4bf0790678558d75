import type { GraphQLError, GraphQLFormattedError } from "graphql";
import { alignToCodePoint } from "../../protocol/text.ts";
import type { ServiceError } from "../errors.ts";

/**
 * The stage at which a request was rejected before execution.
 * - `method`: the HTTP method is not allowed.
 * - `request`: the body is not a GraphQL request, or the operation is a subscription.
 * - `syntax`, `validation`: the document cannot be parsed, or is invalid for the schema.
 * - `operation`: `operationName` selects no operation.
 * - `variables`: a variable does not match its type.
 */
export type RequestErrorKind = "method" | "request" | "syntax" | "validation" | "operation" | "variables";

/** A vendor's format of GraphQL errors. An exceeded limit reaches its `ErrorFormatter` as a `too_costly` failure. */
export interface GraphQLErrorFormatter {
  /** Returns the error that rejects the whole request. `errors` has at least one item. */
  createRequestError(kind: RequestErrorKind, errors: GraphQLFormattedError[]): ServiceError;
  /**
   * Returns an item of the `errors` array of an executed request.
   *
   * @param error Has the `message`, `locations` and `path`.
   * @param cause What the resolver threw, or undefined if graphql-js raised the error.
   */
  formatFieldError(error: GraphQLFormattedError, cause: ServiceError | undefined): object;
}

/** The length of each end of a message that is kept. */
const MESSAGE_END_LENGTH = 500;

/** Calls `formatter.createRequestError` with the messages truncated. */
export function createRequestError(
  formatter: GraphQLErrorFormatter,
  kind: RequestErrorKind,
  ...errors: (GraphQLError | string)[]
): ServiceError {
  const formatted = errors.map((error) => (typeof error === "string" ? { message: error } : error.toJSON()));
  return formatter.createRequestError(
    kind,
    formatted.map((error) => ({ ...error, message: truncateMiddle(error.message) })),
  );
}

/** graphql-js quotes an invalid value in full, in the middle of its message. */
function truncateMiddle(message: string): string {
  if (message.length <= 2 * MESSAGE_END_LENGTH) return message;
  const head = message.slice(0, alignToCodePoint(message, MESSAGE_END_LENGTH));
  return `${head} … ${message.slice(alignToCodePoint(message, message.length - MESSAGE_END_LENGTH))}`;
}

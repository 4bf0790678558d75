import { HttpError } from "./http-error.ts";
import { formatBytes } from "./limits.ts";

const decoder = new TextDecoder();

export function createTooLargeError(subject: string, limit: number): HttpError {
  return new HttpError(413, `${subject} is over the limit of ${formatBytes(limit)}`);
}

/** A client that disconnects during its request is a 400, not a server error. */
function createTruncatedBodyError(subject: string): HttpError {
  return new HttpError(400, `${subject} was cut off before its end`);
}

/** Passes chunks on until they add up to more than `limit`. */
export async function* limitStreamSize(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  subject: string,
  limit: number,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.byteLength;
      if (size > limit) throw createTooLargeError(subject, limit);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof HttpError ? error : createTruncatedBodyError(subject);
  }
}

/** A request's body as text, rejected as soon as it is known to be too large. */
export async function readText(request: Request, limit: number): Promise<string> {
  const length = request.headers.get("content-length");
  if (Number(length) > limit) throw createTooLargeError("the request body", limit);
  if (length !== null) {
    try {
      return decoder.decode(await request.arrayBuffer());
    } catch {
      throw createTruncatedBodyError("the request body");
    }
  }
  if (!request.body) return "";
  const chunks: Uint8Array[] = [];
  for await (const chunk of limitStreamSize(request.body, "the request body", limit)) chunks.push(chunk);
  return decoder.decode(Buffer.concat(chunks));
}

const DISCARD_TIMEOUT_MS = 1000;

/**
 * Drains an unread request body, for at most `DISCARD_TIMEOUT_MS`. Otherwise the runtime drops the
 * connection: a client that is still sending never gets the response, and one that has finished loses its next request.
 */
export async function discardUnreadBody(request: Request): Promise<void> {
  if (request.bodyUsed || !request.body) return;
  const reader = request.body.getReader();
  const timer = setTimeout(() => reader.cancel().catch(() => undefined), DISCARD_TIMEOUT_MS);
  try {
    while (!(await reader.read()).done);
  } catch {
    // The client has disconnected or timed out.
  } finally {
    clearTimeout(timer);
  }
}

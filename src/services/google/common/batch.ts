// Batch requests: several HTTP requests as the parts of one multipart/mixed body.
import { Buffer } from "node:buffer";
import { STATUS_CODES } from "node:http";
import type { ServiceError } from "../../../service-kit/errors.ts";
import type { BatchCall, ServiceRequest, ServiceResponse } from "../../../service-kit/service.ts";
import { createBadRequestError } from "./errors.ts";

/** Resolves the relative URLs of parts. Only their path and query are used. */
const BASE_URL = "https://www.googleapis.com";

/** JSON has no raw line break before two dashes, so no part's body can contain the delimiter. */
const RESPONSE_BOUNDARY = "batch_agent_diff";

/** Splits `batch` into its requests. Throws 400 if it is malformed or has more than `maxPartCount` parts. */
export function parseBatch(batch: ServiceRequest, maxPartCount: number): BatchCall {
  const messages = splitParts(batch, maxPartCount).map(splitMessage);
  const contentIds = messages.map(([head]) => new Map(parseHeaders(head)).get("content-id"));
  const inheritedHeaders = [...batch.headers].filter(([name]) => !name.startsWith("content-"));
  return {
    parts: messages.map(([, content]) => parseRequest(content, batch.query, inheritedHeaders)),
    combine(responses) {
      const parts = responses.map((response, index) => formatPart(response, contentIds[index]));
      return {
        status: 200,
        headers: { "content-type": `multipart/mixed; boundary=${RESPONSE_BOUNDARY}` },
        body: `${parts.map((part) => `--${RESPONSE_BOUNDARY}\r\n${part}\r\n`).join("")}--${RESPONSE_BOUNDARY}--\r\n`,
      };
    },
  };
}

function splitParts({ headers, body }: ServiceRequest, maxPartCount: number): string[] {
  const [, quoted, unquoted] =
    /^multipart\/mixed\b.*?;\s*boundary=(?:"([^"]+)"|([^\s;]+))/i.exec(headers.get("content-type") ?? "") ?? [];
  const boundary = quoted ?? unquoted;
  if (!boundary) throw createBadRequestError("The Content-Type of a batch must be multipart/mixed, with a boundary.");
  const [, ...sections] = `\n${body}`.split(`\n--${boundary}`);
  const endIndex = sections.findIndex((section) => section.startsWith("--"));
  const parts = (endIndex < 0 ? sections : sections.slice(0, endIndex)).filter((section) => section.trim() !== "");
  if (parts.length === 0) throw createBadRequestError(`The batch has no part with the boundary "${boundary}".`);
  if (parts.length > maxPartCount) {
    throw createBadRequestError(`The batch has ${parts.length} requests; the maximum is ${maxPartCount}.`);
  }
  return parts;
}

/** Splits a MIME or HTTP message at its first empty line. */
function splitMessage(message: string): [head: string, body: string] {
  const separator = /\n\r?\n/.exec(message);
  if (!separator) return [message, ""];
  return [message.slice(0, separator.index), message.slice(separator.index + separator[0].length)];
}

/** Returns lower-case names. Unfolds long lines, which Google's Python client folds. */
function parseHeaders(head: string): [name: string, value: string][] {
  return head
    .replace(/\r?\n(?=[ \t])/g, "")
    .split("\n")
    .flatMap((line) => {
      const [, name, value = ""] = /^([\w-]+):([\t -~]*)\r?$/.exec(line) ?? [];
      return name ? [[name.toLowerCase(), value.trim()]] : [];
    });
}

/** The batch's query parameters and headers are defaults for those of the part. */
function parseRequest(
  message: string,
  inheritedQuery: URLSearchParams,
  inheritedHeaders: [string, string][],
): ServiceRequest | ServiceError {
  const [head, body] = splitMessage(message.trimStart());
  const [requestLine = ""] = head.split("\n", 1);
  const [, method, target = ""] = /^([A-Z]+) (.+)/.exec(requestLine.trim().replace(/ HTTP\/[\d.]+$/, "")) ?? [];
  const url = URL.parse(target, BASE_URL);
  if (!method || !url) return createBadRequestError('A part must start with a request line, such as "GET /path".');
  const query = new URLSearchParams(url.search);
  const ownNames = new Set(query.keys());
  for (const [name, value] of inheritedQuery) if (!ownNames.has(name)) query.append(name, value);
  const headers = new Headers(inheritedHeaders);
  for (const [name, value] of parseHeaders(head)) headers.set(name, value);
  // A client whose base URL is the replica's URL includes that URL's path in each part.
  return { method, path: url.pathname.replace(/^\/api\/env\/[^/]+\/services\/[^/]+/, ""), query, headers, body };
}

function formatPart({ status, headers = {}, body = "" }: ServiceResponse, contentId: string | undefined): string {
  const responseId = contentId?.replace(/^<(.*)>$|^(.*)$/, (_, bracketed, plain) =>
    plain ? `response-${plain}` : `<response-${bracketed}>`,
  );
  const capitalizeName = (name: string): string =>
    name === "etag" ? "ETag" : name.replace(/\b\w/g, (letter) => letter.toUpperCase());
  return [
    "Content-Type: application/http",
    ...(responseId ? [`Content-ID: ${responseId}`] : []),
    "",
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? "Error"}`,
    ...Object.entries(headers).map(([name, value]) => `${capitalizeName(name)}: ${value}`),
    `Content-Length: ${Buffer.byteLength(body)}`,
    "",
    body,
  ].join("\r\n");
}

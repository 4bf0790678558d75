import { combineRanges, parse as parseRange } from "range-parser";
import type { FileReference, Files } from "../../catalogue/files.ts";
import type { ServiceResponse } from "../../service-kit/service.ts";

/** Agents write these bytes, and the console shares their origin: no browser may run them. */
const SANDBOX_HEADERS = {
  "content-security-policy": "sandbox; default-src 'none'",
  "x-content-type-options": "nosniff",
};

/** The parser's code for a well-formed header with a range beyond the file. */
const UNSATISFIABLE = 2;

/** Streams a stored file as a service's response, or the one range of it that was requested. */
export async function createDownloadResponse(
  files: Files,
  file: FileReference,
  response: ServiceResponse,
  rangeHeader: string | null,
): Promise<Response> {
  const headers = new Headers({ "content-type": "application/octet-stream", "accept-ranges": "bytes" });
  for (const [name, value] of Object.entries({ ...response.headers, ...SANDBOX_HEADERS })) headers.set(name, value);

  const requested = rangeHeader?.startsWith("bytes=") ? parseRange(file.size, rangeHeader) : undefined;
  const ranges = combineRanges(requested?.ranges ?? []);
  if (requested?.code === UNSATISFIABLE && ranges.length === 0) {
    return new Response(null, { status: 416, headers: { "content-range": `bytes */${file.size}` } });
  }
  // HTTP lets a server answer a malformed header, or several ranges, with the whole file.
  const range = ranges.length === 1 ? ranges[0] : undefined;
  if (!range) return new Response(await files.read(file), { status: response.status, headers });

  headers.set("content-range", `bytes ${range.start}-${range.end}/${file.size}`);
  return new Response(await files.read(file, { offset: range.start, length: range.end - range.start + 1 }), {
    status: 206,
    headers,
  });
}

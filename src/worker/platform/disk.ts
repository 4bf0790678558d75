import type { Bindings } from "../../catalogue/bindings.ts";
import { NO_RETRY_HEADERS } from "../../protocol/error-response.ts";

/** With less than this, creating an environment may fail. */
const MIN_AVAILABLE_BYTES = 4 * 1024 * 1024;

/**
 * Returns a 507 response if the local server's disk is full. workerd reports that only as an internal error.
 *
 * @param requiredBytes The space that a failed request needed.
 */
export async function checkDiskSpace({ DISK }: Bindings, requiredBytes = 0): Promise<Response | undefined> {
  if (!DISK) return undefined;
  const { availableBytes } = await (await DISK.fetch("http://disk/")).json<{ availableBytes: number }>();
  if (availableBytes >= MIN_AVAILABLE_BYTES + requiredBytes) return undefined;
  const detail = `the disk of the server's data directory is full: ${availableBytes} bytes are available`;
  return Response.json({ detail }, { status: 507, headers: NO_RETRY_HEADERS });
}

/** Replaces a server error with a 507 if a full disk explains it. */
export async function explainServerError(response: Response, request: Request, bindings: Bindings): Promise<Response> {
  // An upload is on disk twice while its segments are concatenated.
  const diskError = await checkDiskSpace(bindings, 2 * Number(request.headers.get("content-length")));
  if (diskError) await response.body?.cancel();
  return diskError ?? response;
}

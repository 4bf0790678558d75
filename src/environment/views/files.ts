import type { Files } from "../../catalogue/files.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import type { EnvironmentStorage } from "../storage.ts";

const CHUNK_BYTES = 3 * 1024 * 1024;

/** Reads the chunk at `offset` of a file that the environment references. As JSON, no browser can run it. */
export async function readFileChunk(
  storage: EnvironmentStorage,
  files: Files,
  { sha256, offset }: { sha256: string; offset: number },
): Promise<ResponseOf<"readFile">> {
  const file = storage.files.get(sha256);
  if (!file) throw new HttpError(404, "file not found: no row references this sha256");
  const length = Math.min(CHUNK_BYTES, file.size - offset);
  if (length <= 0) return { base64: "", nextOffset: null };
  const bytes = await new Response(await files.read(file, { offset, length })).arrayBuffer();
  return {
    base64: Buffer.from(bytes).toString("base64"),
    nextOffset: offset + length < file.size ? offset + length : null,
  };
}

import { PassThrough, Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { MIMEType } from "node:util";
import { Busboy, Dicer } from "@fastify/busboy";
import { createTooLargeError, limitStreamSize, readText } from "../../protocol/body.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { BodyPart, FileAccess, ServiceRequest } from "../../service-kit/service.ts";

const MAX_PARTS = 100;

type FileStore = Pick<FileAccess, "store">;

/** Receives each part as the parser finds it. `stream` is the part's content, unless the parser has read it. */
type PartListener = (part: Promise<BodyPart>, stream?: Readable) => void;

/** @param files Given for an upload, whose files are streamed there and are never in memory whole. */
export async function readBody(request: Request, files?: FileStore): Promise<Pick<ServiceRequest, "body" | "parts">> {
  const contentType = request.headers.get("content-type") ?? "";
  if (files && Number(request.headers.get("content-length")) > LIMITS.fileBytes + LIMITS.serviceBodyBytes) {
    throw createTooLargeError("the file", LIMITS.fileBytes);
  }
  const limit = LIMITS.serviceBodyBytes + (files ? LIMITS.fileBytes : 0);
  if (/^multipart\/form-data/i.test(contentType)) {
    return {
      body: "",
      parts: await readParts(request, limit, (onPart) => createFormParser(contentType, onPart, files)),
    };
  }
  if (!files) return { body: await readText(request, limit) };
  if (/^multipart\/related/i.test(contentType)) {
    return {
      body: "",
      parts: await readParts(request, limit, (onPart) => createRelatedParser(contentType, onPart, files)),
    };
  }
  return { body: "", parts: [{ name: "body", contentType, file: await files.store(request.body ?? []) }] };
}

async function readParts(
  request: Request,
  limit: number,
  createParser: (onPart: PartListener) => Writable,
): Promise<BodyPart[]> {
  const parts: Promise<BodyPart>[] = [];
  const streams: Readable[] = [];
  try {
    const parser = createParser((part, stream) => {
      part.catch((error: Error) => parser.destroy(error));
      if (stream) streams.push(stream);
      if (parts.push(part) > MAX_PARTS) parser.destroy(new HttpError(413, `a form holds at most ${MAX_PARTS} parts`));
    });
    await pipeline(Readable.from(limitStreamSize(request.body ?? [], "the request body", limit)), parser);
    return await Promise.all(parts);
  } catch (error) {
    // Each file must be stored or have failed before the caller releases the request's files.
    for (const stream of streams) stream.destroy();
    await Promise.allSettled(parts);
    throw error instanceof HttpError
      ? error
      : new HttpError(400, `malformed multipart body: ${(error as Error).message}`);
  }
}

function createFormParser(formType: string, onPart: PartListener, files?: FileStore): Writable {
  const parser = new Busboy({
    headers: { "content-type": formType },
    limits: { parts: MAX_PARTS + 1, fieldSize: LIMITS.serviceBodyBytes + 1 },
    isPartAFile: (_name, _type, filename) => filename !== undefined,
    preservePath: true,
  });
  let fieldBytes = 0;
  parser.on("field", (name, text, _isNameTruncated, _isValueTruncated, _encoding, contentType) => {
    fieldBytes += Buffer.byteLength(text);
    if (fieldBytes > LIMITS.serviceBodyBytes)
      parser.destroy(createTooLargeError("the form's text", LIMITS.serviceBodyBytes));
    onPart(Promise.resolve({ name, contentType, text }));
  });
  parser.on("file", (name, stream, filename, _encoding, contentType) => {
    onPart(readPart({ name, filename, contentType }, stream, files), stream);
  });
  return parser;
}

/** RFC 2387, as Google's uploads use it: the first part is `metadata`, read as text, and any other is `media`. */
function createRelatedParser(relatedType: string, onPart: PartListener, files: FileStore): Writable {
  const parser = new Dicer({ boundary: new MIMEType(relatedType).params.get("boundary") ?? undefined });
  let partCount = 0;
  parser.on("part", (source) => {
    const isMetadata = partCount++ === 0;
    // The parser reports a part's headers only while its content is being read.
    const stream = source.pipe(new PassThrough());
    source.on("error", (error) => stream.destroy(error));
    let contentType = "";
    source.on("header", (headers) => {
      contentType = (headers as Record<string, string[]>)["content-type"]?.[0] ?? "";
    });
    const part = readPart(
      { name: isMetadata ? "metadata" : "media", contentType },
      stream,
      isMetadata ? undefined : files,
    );
    onPart(
      part.then((content) => ({ ...content, contentType })),
      stream,
    );
  });
  // Dicer emits `finish` at the closing delimiter, which may be before or after the input ends.
  const finished = new Promise((resolve) => parser.once("finish", resolve));
  const writable = new Writable({
    write: (chunk, _encoding, callback) => parser.write(chunk, callback),
    final(callback) {
      parser.end();
      void finished.then(() => callback());
    },
  });
  parser.on("error", (error) => writable.destroy(error));
  return writable;
}

async function readPart(part: BodyPart, stream: Readable, files?: FileStore): Promise<BodyPart> {
  if (files) return { ...part, file: await files.store(stream) };
  const chunks = await Array.fromAsync(limitStreamSize(stream, `the part "${part.name}"`, LIMITS.serviceBodyBytes));
  return { ...part, text: Buffer.concat(chunks).toString() };
}

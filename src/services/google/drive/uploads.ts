// The three kinds of upload: `media`, `multipart` and `resumable`.
import { z } from "zod";
import { checkDepth } from "../../../protocol/json.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { coerceArguments, parseJson } from "../../../service-kit/arguments.ts";
import { toInputIssues } from "../../../service-kit/http-api.ts";
import {
  type BodyPart,
  createJsonResponse,
  type FileAccess,
  type ServiceRequest,
} from "../../../service-kit/service.ts";
import { type GoogleResult, RawResponse } from "../common/api.ts";
import { createBadRequestError, createGoogleError, createInputError, createNotFoundError } from "../common/errors.ts";
import { getFile } from "./access.ts";
import { defineOperation, ID_ALPHABET, type RequestContext } from "./context.ts";
import { MAX_IMPORT_BYTES } from "./conversion.ts";
import {
  createFile,
  type Media,
  type Metadata,
  metadataSchema,
  patchFile,
  resolveParent,
  UNSUPPORTED_FILE_ARGUMENTS,
  type WriteRequest,
} from "./metadata.ts";
import { isGoogleType } from "./mime-types.ts";
import { Serializer } from "./resources.ts";
import { files, type UploadSession, uploadSessions } from "./tables.ts";

/** Every chunk of a resumable upload but the last is a multiple of this. */
const CHUNK_UNIT_BYTES = 256 * 1024;

export const writeQueryShape = { keepRevisionForever: z.boolean().optional() };
export const moveQueryShape = { addParents: z.string().optional(), removeParents: z.string().optional() };

const uploadQuery = z.object({
  ...writeQueryShape,
  uploadType: z.enum(["media", "multipart", "resumable"]).optional(),
});

const createTooLargeError = (subject: string, limit: number): Error =>
  createGoogleError(413, "uploadTooLarge", `${subject} is over the limit of ${limit} bytes.`);

const hasMedia = ({ query }: ServiceRequest): boolean => query.get("uploadType") !== "resumable";

export const readFileText = async (fileAccess: FileAccess, sha256: string): Promise<string> =>
  new TextDecoder().decode(await new Response(await fileAccess.read(sha256)).bytes());

function parseMetadata(text: string): Metadata {
  const json = text.trim() === "" ? {} : parseJson(text);
  if (json === undefined) throw createGoogleError(400, "parseError", "Parse Error");
  checkDepth(json);
  const unsupported = UNSUPPORTED_FILE_ARGUMENTS.find((name) => Object.hasOwn(json ?? {}, name));
  if (unsupported) throw createBadRequestError(`This replica does not support the field ${unsupported}.`);
  const input = coerceArguments(metadataSchema, json, {});
  const { data, error } = metadataSchema.safeParse(input);
  if (error) throw createInputError("body", toInputIssues(error, input));
  return data;
}

/** Adds `fullText` to `media` if it is converted to a Google type: that of `metadata`, or of the file `fileId`. */
async function addFullText(
  { store }: RequestContext,
  fileAccess: FileAccess,
  media: Media,
  { fileId, metadata }: { fileId?: string | null; metadata: Metadata },
): Promise<Media> {
  const mimeType = fileId ? store.get(files, { id: fileId })?.mime_type : metadata.mimeType;
  if (!isGoogleType(mimeType ?? "") || media.file.size > MAX_IMPORT_BYTES) return media;
  return { ...media, fullText: await readFileText(fileAccess, media.file.sha256) };
}

/** Reads the metadata and the media of an upload. The start of a resumable upload has no media. */
async function readUpload(
  context: RequestContext,
  fileAccess: FileAccess,
  fileId?: string,
): Promise<{ metadata: Metadata; media?: Media }> {
  const { request } = context;
  if (!hasMedia(request)) return { metadata: parseMetadata(request.body) };
  const parts = request.parts ?? [];
  const isMultipart = request.query.get("uploadType") === "multipart" || parts[0]?.name !== "body";
  if (parts.length !== (isMultipart ? 2 : 1)) {
    throw createGoogleError(400, "badContent", "A multipart upload has two parts: the JSON metadata, then the media.");
  }
  const [first, last] = [parts[0], parts.at(-1)] as [BodyPart, BodyPart];
  if (isMultipart && (first.file?.size ?? 0) > LIMITS.serviceBodyBytes) {
    throw createTooLargeError("The metadata", LIMITS.serviceBodyBytes);
  }
  const readPart = async ({ text, file }: BodyPart) => (file ? readFileText(fileAccess, file.sha256) : (text ?? ""));
  const metadata = isMultipart ? parseMetadata(await readPart(first)) : {};
  const file = last.file ?? (await fileAccess.store([Buffer.from(last.text ?? "")]));
  const media = await addFullText(context, fileAccess, { file, contentType: last.contentType }, { fileId, metadata });
  return { metadata, media };
}

function writeFile(context: RequestContext, fileId: string | null | undefined, request: WriteRequest, media: Media) {
  return fileId ? patchFile(context, fileId, request, media) : createFile(context, request, media);
}

function runUpload(
  context: RequestContext,
  fileId: string | undefined,
  request: WriteRequest,
  media?: Media,
): GoogleResult {
  if (media) {
    const file = writeFile(context, fileId, request, media);
    return new Serializer(context).serializeFile(file);
  }
  if (fileId) getFile(context, fileId, "writer");
  else resolveParent(context, request.metadata.parents ?? []);
  const { headers, query } = context.request;
  const length = headers.get("x-upload-content-length");
  if (length !== null && !/^\d+$/.test(length))
    throw createBadRequestError("X-Upload-Content-Length must be a number.");
  if (Number(length) > LIMITS.fileBytes) throw createTooLargeError("The file", LIMITS.fileBytes);
  const { id } = context.store.insert(uploadSessions, {
    id: context.ids.string(ID_ALPHABET, 40),
    file_id: fileId,
    request,
    content_type: headers.get("x-upload-content-type"),
    total_size: length === null ? null : Number(length),
  });
  const sessionQuery = new URLSearchParams({ uploadType: "resumable", upload_id: id });
  if (query.has("fields")) sessionQuery.set("fields", query.get("fields") as string);
  const location = `${context.baseUrl}/upload/drive/v3/files?${sessionQuery}`;
  return new RawResponse({ status: 200, headers: { location, "x-guploader-uploadid": id } });
}

function getSession({ store }: RequestContext, id: string): UploadSession {
  const session = store.get(uploadSessions, { id });
  if (!session) throw createNotFoundError(`Upload session not found: ${id}.`);
  return session;
}

/** Returns the columns of `session` after the request's chunk. A status query or a repeated chunk adds no bytes. */
function receiveChunk({ request }: RequestContext, session: UploadSession) {
  const chunk = request.parts?.[0]?.file;
  const size = chunk?.size ?? 0;
  const header = request.headers.get("content-range");
  const match = header === null ? [] : /^bytes (?:(\d+)-(\d+|\*)|\*)\/(\d+|\*)$/.exec(header);
  const [, first, last = "*", total = header === null ? String(size) : "*"] = match ?? [];
  const start = header === null ? 0 : Number(first ?? session.received_size);
  const total_size = total === "*" ? session.total_size : Number(total);
  const end = start + size;
  if (!match || (last !== "*" && Number(last) + 1 !== end) || (header !== null && first === undefined && size > 0)) {
    throw createBadRequestError(`Content-Range "${header}" does not describe the ${size} bytes of the body.`);
  }
  if (Math.max(end, total_size ?? 0) > LIMITS.fileBytes) throw createTooLargeError("The file", LIMITS.fileBytes);
  if (total_size !== null && (end > total_size || total_size !== (session.total_size ?? total_size))) {
    throw createBadRequestError(
      `The upload's size is ${session.total_size ?? total_size} bytes, not ${Math.max(end, total_size)}.`,
    );
  }
  const { chunks, received_size } = session;
  if (!chunk || end <= received_size) return { chunks, received_size, total_size };
  if (start !== received_size) {
    throw createBadRequestError(`The chunk starts at byte ${start}, but ${received_size} bytes have been received.`);
  }
  if (end !== total_size && size % CHUNK_UNIT_BYTES !== 0) {
    throw createBadRequestError(
      `A chunk before the last must be a multiple of ${CHUNK_UNIT_BYTES} bytes, not ${size}.`,
    );
  }
  return { chunks: [...chunks, chunk.sha256], received_size: end, total_size };
}

async function* readChunks(fileAccess: FileAccess, hashes: string[]): AsyncGenerator<Uint8Array> {
  for (const sha256 of hashes) yield* await fileAccess.read(sha256);
}

export const uploadOperations = [
  defineOperation({
    name: "files.create",
    description: "Sends a chunk of a resumable upload, or asks how many bytes have been received.",
    method: "PUT",
    path: "/upload/files",
    query: z.object({ upload_id: z.string() }),
    upload: true,
    async prepare(context, { query, request }, fileAccess) {
      const session = getSession(context, query.upload_id);
      if (session.is_complete) return undefined;
      const { chunks, received_size, total_size } = receiveChunk(context, session);
      if (received_size !== total_size) return undefined;
      const file = await fileAccess.store(readChunks(fileAccess, chunks));
      const media = { file, contentType: session.content_type ?? request.parts?.[0]?.contentType };
      const { metadata } = session.request as WriteRequest;
      return addFullText(context, fileAccess, media, { fileId: session.file_id, metadata });
    },
    run(context, { query }, media) {
      const session = getSession(context, query.upload_id);
      const key = { id: session.id };
      if (session.is_complete)
        return new Serializer(context).serializeFile(getFile(context, session.file_id as string));
      if (media) {
        const file = writeFile(context, session.file_id, session.request as WriteRequest, media);
        context.store.update(uploadSessions, key, { is_complete: true, file_id: file.id });
        return new Serializer(context).serializeFile(file);
      }
      const progress = receiveChunk(context, session);
      context.store.update(uploadSessions, key, progress);
      const headers = progress.received_size > 0 ? { range: `bytes=0-${progress.received_size - 1}` } : undefined;
      return new RawResponse({ status: 308, headers });
    },
  }),
  defineOperation({
    name: "files.create",
    description: "Uploads a new file.",
    method: "POST",
    path: "/upload/files",
    query: uploadQuery,
    unsupported: UNSUPPORTED_FILE_ARGUMENTS,
    upload: hasMedia,
    prepare: (context, _input, fileAccess) => readUpload(context, fileAccess),
    run: (context, { query }, { metadata, media }) => runUpload(context, undefined, { ...query, metadata }, media),
  }),
  defineOperation({
    name: "files.update",
    description: "Uploads a new revision of a file.",
    method: "PATCH",
    path: "/upload/files/:fileId",
    query: uploadQuery.extend(moveQueryShape),
    unsupported: UNSUPPORTED_FILE_ARGUMENTS,
    upload: hasMedia,
    prepare: (context, { params }, fileAccess) => readUpload(context, fileAccess, params.fileId),
    run: (context, { params, query }, { metadata, media }) =>
      runUpload(context, params.fileId, { ...query, metadata }, media),
  }),
  defineOperation({
    name: "files.update",
    description: "Replaces a file's content. gspread imports CSV with this one method of version 2.",
    method: "PUT",
    path: "/upload/drive/v2/files/:fileId",
    query: z.object({ uploadType: z.literal("media") }),
    upload: true,
    prepare: (context, { params }, fileAccess) => readUpload(context, fileAccess, params.fileId),
    run(context, { params }, { metadata, media }) {
      const { id, name, mime_type } = patchFile(context, params.fileId, { metadata }, media);
      return new RawResponse(createJsonResponse({ kind: "drive#file", id, title: name, mimeType: mime_type }));
    },
  }),
];

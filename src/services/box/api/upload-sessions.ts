import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { z } from "zod";
import { toJsonSchema } from "../../../protocol/json-schema.ts";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createJsonResponse, type ServiceResponse, type StoredFile } from "../../../service-kit/service.ts";
import { DAY, toTimestamp } from "../../../service-kit/time.ts";
import { addVersion } from "../content.ts";
import { type BoxContext, defineOperation, NO_CONTENT } from "../context.ts";
import { createMissingError, createNotFoundError } from "../errors.ts";
import { fieldsQuery, id, offsetQuery } from "../inputs.ts";
import { checkNameAvailable, matchesEtag, requireParent } from "../items.ts";
import { BOX_LIMITS } from "../limits.ts";
import { formatTime } from "../serializers/fields.ts";
import { type UploadPart, type UploadSession, uploadParts, uploadSessions } from "../tables/uploads.ts";
import { checkFileSize, createFile, createUploadResponse, fileAttributes, requireReplaceableFile } from "./uploads.ts";

const PART_SIZE = 8 * 1024 ** 2;
const SESSION_TTL = 7 * DAY;
const SESSION_PATH = "/files/upload_sessions/:upload_session_id";

const partReference = z.object({ offset: z.int().min(0), size: z.int().min(0) });

const commitBody = z.object({
  parts: z
    .array(partReference.extend({ part_id: id, sha1: z.string().nullish(), sha512: z.string().nullish() }))
    .max(BOX_LIMITS.pageSize),
  attributes: fileAttributes.pick({ description: true, content_created_at: true, content_modified_at: true }).nullish(),
});

const serializePart = ({ part_id, offset, size, sha1, sha512 }: UploadPart): object => ({
  part_id,
  offset,
  size,
  sha1: sha1 ?? undefined,
  sha512,
});

function listParts(context: BoxContext, session: UploadSession): UploadPart[] {
  return context.store.select(uploadParts, 'WHERE session_id = ? ORDER BY "offset"', session.id);
}

function createSessionResponse(context: BoxContext, session: UploadSession, status: number): ServiceResponse {
  const url = `${context.baseUrl}/api/2.0/files/upload_sessions/${encodeURIComponent(session.id)}`;
  const [list_parts, commit, plan] = ["parts", "commit", "plan"].map((path) => `${url}/${path}`);
  const body = {
    type: "upload_session",
    id: session.id,
    session_expires_at: formatTime(session.expires_at),
    part_size: PART_SIZE,
    total_parts: Math.ceil(session.file_size / PART_SIZE),
    num_parts_processed: context.store.count(uploadParts, { session_id: session.id }),
    session_endpoints: { upload_part: url, status: url, abort: url, list_parts, commit, plan },
  };
  return createJsonResponse(body, status);
}

function createSession(
  context: BoxContext,
  values: Pick<UploadSession, "file_size"> & Partial<UploadSession>,
): ServiceResponse {
  if (values.file_size < BOX_LIMITS.minSessionBytes) {
    const message = `File size ${values.file_size} is less than the minimum allowed for this API: ${BOX_LIMITS.minSessionBytes}`;
    throw new ServiceError(400, "file_size_too_small", message);
  }
  checkFileSize(values.file_size);
  const session = context.store.insert(uploadSessions, {
    ...values,
    id: context.ids.string("0123456789ABCDEF", 32),
    created_by_id: context.user.id,
    expires_at: toTimestamp(context.now + SESSION_TTL),
  });
  return createSessionResponse(context, session, 201);
}

function requireSession(context: BoxContext, { upload_session_id: id }: { upload_session_id: string }): UploadSession {
  const session = context.store.get(uploadSessions, { id, created_by_id: context.user.id });
  if (!session || session.expires_at <= context.timestamp) throw createNotFoundError("upload_session", id);
  return session;
}

function deleteSession(context: BoxContext, { id }: UploadSession): void {
  context.store.delete(uploadParts, { session_id: id });
  context.store.delete(uploadSessions, { id });
}

/**
 * Checks the `Digest` header (RFC 3230), and returns its algorithm.
 *
 * @param hashes The content's hash in hex, for each algorithm that the header may use.
 */
function checkDigest(context: BoxContext, hashes: Record<string, string>): string {
  const header = context.headers.get("digest");
  if (!header) throw new ServiceError(400, "missing_digest", "The digest header is required: sha=BASE64_ENCODED_SHA1");
  const [, name = "", digest = ""] = /^(sha|sha-512)=(.+)$/i.exec(header) ?? [];
  const algorithm = name.toLowerCase();
  if (!hashes[algorithm]) throw new ServiceError(400, "invalid_digest", "Expected the digest sha=BASE64_ENCODED_SHA1");
  if (Buffer.from(digest, "base64").toString("hex") === hashes[algorithm]) return algorithm;
  throw new ServiceError(412, "precondition_failed", "The digest header does not match the content");
}

/** Returns the offset in the `Content-Range` header, which must describe one whole part of `size` bytes. */
function readPartOffset(context: BoxContext, { file_size }: UploadSession, size: number): number {
  const range = /^bytes (\d+)-(\d+)\/(\d+)$/.exec(context.headers.get("content-range") ?? "");
  if (!range) throw new ServiceError(400, "invalid_range", "Expected the header content-range: bytes FIRST-LAST/TOTAL");
  const [first = 0, last, total] = range.slice(1).map(Number);
  const expectedSize = Math.min(PART_SIZE, file_size - first);
  if (
    total === file_size &&
    first % PART_SIZE === 0 &&
    size > 0 &&
    size === expectedSize &&
    last === first + size - 1
  ) {
    return first;
  }
  const message = `A part of this ${file_size}-byte file starts at a multiple of ${PART_SIZE} and has that size, unless it is the last. Received ${size} bytes for ${range[0]}`;
  throw new ServiceError(416, "range_not_satisfiable", message);
}

/** Returns the uploaded parts, which must be the whole file and equal to `declaredParts`. */
function requireAllParts(
  context: BoxContext,
  session: UploadSession,
  declaredParts: z.output<typeof commitBody>["parts"],
): UploadPart[] {
  const parts = listParts(context, session);
  const uploadedBytes = parts.reduce((sum, { size }) => sum + size, 0);
  const createPartsError = (message: string): ServiceError => new ServiceError(400, "invalid_parts_field", message);
  if (uploadedBytes !== session.file_size) {
    throw createPartsError(`Only ${uploadedBytes} of ${session.file_size} bytes have been uploaded`);
  }
  if (new Set(declaredParts.map(({ sha512 }) => !sha512)).size > 1) {
    throw createPartsError("Include sha512 on every entry of parts, or on none");
  }
  const isDeclared = (part: UploadPart, index: number): boolean =>
    Object.entries(declaredParts[index] ?? {}).every(
      ([name, value]) => value === null || value === part[name as keyof UploadPart],
    );
  if (declaredParts.length === parts.length && parts.every(isDeclared)) return parts;
  throw createPartsError("parts must list exactly the uploaded parts, in the order of their offsets");
}

const partToolInput = z.object({
  upload_session_id: z.string(),
  content_range: z.string().describe("bytes FIRST-LAST/TOTAL"),
  digest: z.string().describe("sha=BASE64_ENCODED_SHA1"),
  content: z.string().describe("The part's bytes, in base64"),
});

const buildToolPath = (sessionId: unknown): string =>
  `/2.0/files/upload_sessions/${encodeURIComponent(String(sessionId))}`;

/** A header is limited to Latin-1. */
const toHeaderValue = (value: unknown): string => String(value).replace(/[^ -~]/g, "");

export const uploadSessionOperations = [
  defineOperation({
    name: "upload_sessions.create",
    description: "Start a chunked upload of a new file of at least 20 MB",
    method: "POST",
    path: "/files/upload_sessions",
    body: z.object({ folder_id: id.optional(), file_size: z.int().optional(), file_name: z.string().optional() }),
    run(context, { body: { folder_id, file_size, file_name } }) {
      if (folder_id === undefined) throw new ServiceError(400, "missing_destination", "folder_id is required");
      if (file_size === undefined) throw new ServiceError(400, "missing_file_size", "file_size is required");
      if (file_name === undefined) throw new ServiceError(400, "missing_file_name", "file_name is required");
      checkNameAvailable(context, { type: "file" }, requireParent(context, folder_id).id, file_name);
      return createSession(context, { folder_id, file_size, file_name });
    },
  }),
  defineOperation({
    name: "upload_sessions.create_for_version",
    description: "Start a chunked upload of a new version of at least 20 MB",
    method: "POST",
    path: "/files/:file_id/upload_sessions",
    body: z.object({ file_size: z.int(), file_name: z.string().optional() }),
    run(context, { params, body }) {
      const file = requireReplaceableFile(context, params.file_id);
      if (body.file_name !== undefined) checkNameAvailable(context, file, file.parent_id ?? "", body.file_name);
      return createSession(context, { ...body, file_id: file.id });
    },
  }),
  defineOperation({
    name: "upload_sessions.get",
    description: "Get the state of a chunked upload",
    method: "GET",
    path: SESSION_PATH,
    run: (context, { params }) => createSessionResponse(context, requireSession(context, params), 200),
  }),
  defineOperation({
    name: "upload_sessions.upload_part",
    description: "Upload one part of a chunked upload",
    method: "PUT",
    path: SESSION_PATH,
    upload: true,
    tool: {
      inputSchema: () => toJsonSchema(partToolInput),
      toRequest: ({ upload_session_id, content_range, digest, content }) => ({
        method: "PUT",
        path: buildToolPath(upload_session_id),
        headers: { "content-range": toHeaderValue(content_range), digest: toHeaderValue(digest) },
        parts: [{ name: "body", filename: "part", content: Buffer.from(String(content), "base64") }],
      }),
    },
    async prepare(context, { params, request }, files): Promise<StoredFile & { sha512: string }> {
      const file = request.parts?.[0]?.file;
      if (!file) throw createMissingError("entity-body");
      readPartOffset(context, requireSession(context, params), file.size);
      const hash = createHash("sha512");
      for await (const chunk of await files.read(file.sha256)) hash.update(chunk);
      return { ...file, sha512: hash.digest("hex") };
    },
    run(context, { params }, { sha1, sha256, sha512, size }) {
      const session = requireSession(context, params);
      const key = { session_id: session.id, offset: readPartOffset(context, session, size) };
      const algorithm = checkDigest(context, { sha: sha1, "sha-512": sha512 });
      const existing = context.store.get(uploadParts, key);
      // The same bytes are accepted again, so that a client can retry a request whose response was lost.
      if (existing && existing.content !== sha256) {
        throw new ServiceError(409, "conflict", `Another part has been uploaded at offset ${key.offset}`);
      }
      const values = { ...key, size, sha1: algorithm === "sha" ? sha1 : null, sha512, content: sha256 };
      const part =
        existing ??
        context.store.insert(uploadParts, { ...values, part_id: context.ids.string("0123456789ABCDEF", 8) });
      return createJsonResponse({ part: serializePart(part) });
    },
  }),
  defineOperation({
    name: "upload_sessions.list_parts",
    description: "List the parts that have been uploaded",
    method: "GET",
    path: `${SESSION_PATH}/parts`,
    query: offsetQuery.omit({ fields: true }),
    run(context, { params, query: { offset = 0, limit = BOX_LIMITS.pageSize } }) {
      const parts = listParts(context, requireSession(context, params));
      const entries = parts.slice(offset, offset + limit).map(serializePart);
      return createJsonResponse({ total_count: parts.length, offset, limit, entries });
    },
  }),
  defineOperation({
    name: "upload_sessions.plan",
    description: "Find out which parts this upload already has",
    method: "POST",
    path: `${SESSION_PATH}/plan`,
    readOnly: true,
    body: z.object({ parts: z.array(partReference.extend({ sha512: z.string() })).max(BOX_LIMITS.pageSize) }),
    run(context, { params, body }) {
      const session_id = requireSession(context, params).id;
      const planned = body.parts.map((part) => ({
        ...part,
        part_id: context.store.get(uploadParts, { ...part, session_id })?.part_id,
      }));
      const { hits = [], misses = [] } = Object.groupBy(planned, ({ part_id }) => (part_id ? "hits" : "misses"));
      return createJsonResponse({ upload_session_id: session_id, hits, misses });
    },
  }),
  defineOperation({
    name: "upload_sessions.commit",
    description: "Finish a chunked upload, which creates the file or its new version",
    method: "POST",
    path: `${SESSION_PATH}/commit`,
    query: fieldsQuery,
    body: commitBody,
    tool: {
      inputSchema: () =>
        toJsonSchema(partToolInput.pick({ upload_session_id: true, digest: true }).extend({ body: commitBody })),
      toRequest: ({ upload_session_id, digest, body }) => ({
        method: "POST",
        path: `${buildToolPath(upload_session_id)}/commit`,
        headers: { digest: toHeaderValue(digest) },
        json: body,
      }),
    },
    prepare(context, { params, body }, files) {
      const parts = requireAllParts(context, requireSession(context, params), body.parts);
      async function* readChunks(): AsyncIterable<Uint8Array> {
        for (const { content } of parts) yield* await files.read(content);
      }
      return files.store(readChunks());
    },
    run(context, { params, body }, { sha256, sha1, size }) {
      const session = requireSession(context, params);
      checkDigest(context, { sha: sha1 });
      deleteSession(context, session);
      const content = { sha256, sha1, size, contentType: null };
      const name = session.file_name ?? undefined;
      if (session.file_id === null) {
        const attributes = { ...body.attributes, name: name ?? "", parent: { id: session.folder_id ?? "" } };
        return createUploadResponse(context, createFile(context, attributes, content), 201);
      }
      const file = requireReplaceableFile(context, session.file_id);
      if (matchesEtag(context.headers.get("if-none-match") ?? "", file)) {
        throw new ServiceError(412, "precondition_failed", "The file's etag matches if-none-match");
      }
      const { content_modified_at, description } = body.attributes ?? {};
      return createUploadResponse(
        context,
        addVersion(context, file, content, { name, content_modified_at, description }),
        201,
      );
    },
  }),
  defineOperation({
    name: "upload_sessions.abort",
    description: "Cancel a chunked upload, and discard its parts",
    method: "DELETE",
    path: SESSION_PATH,
    run(context, { params }) {
      deleteSession(context, requireSession(context, params));
      return NO_CONTENT;
    },
  }),
];

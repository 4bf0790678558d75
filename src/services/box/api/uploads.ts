import { Buffer } from "node:buffer";
import { z } from "zod";
import { toJsonSchema } from "../../../protocol/json-schema.ts";
import { formatBytes, LIMITS } from "../../../protocol/limits.ts";
import { parseJson } from "../../../service-kit/arguments.ts";
import { ServiceError } from "../../../service-kit/errors.ts";
import { toInputIssues } from "../../../service-kit/http-api.ts";
import type { Operation } from "../../../service-kit/operation.ts";
import { type BodyPart, createJsonResponse, type ServiceResponse } from "../../../service-kit/service.ts";
import type { Ability } from "../access.ts";
import { addVersion, type Content, insertFile } from "../content.ts";
import { type BoxContext, defineOperation } from "../context.ts";
import { createInputError, createInvalidError, createMissingError } from "../errors.ts";
import { recordEvent } from "../event-stream.ts";
import { description, fieldsQuery, reference, uploadInstant } from "../inputs.ts";
import { checkNameAvailable, checkPrecondition, requireItem, requireParent } from "../items.ts";
import { checkUnlocked } from "../locks.ts";
import { fileResource } from "../serializers/items.ts";
import { type File, ROOT_ID } from "../tables/items.ts";
import { addToAncestorSizes } from "../tree.ts";

const versionAttributes = z.object({ name: z.string().optional(), content_modified_at: uploadInstant.optional() });

export const fileAttributes = versionAttributes.extend({
  name: z.string(),
  parent: reference,
  description: description.optional(),
  content_created_at: uploadInstant.optional(),
});

const preflight = z.object({ name: z.string().optional(), size: z.int().min(0).optional() });

/** Reads Box's upload form: a JSON part named `attributes`, followed by the file. */
function readUpload<Schema extends z.ZodType>(
  context: BoxContext,
  parts: BodyPart[],
  schema: Schema,
): [z.output<Schema>, Content] {
  const attributes = parts.find((part) => part.name === "attributes");
  const upload = parts.find((part) => part.filename !== undefined && part !== attributes);
  if (!upload?.file) throw createInvalidError("file", "Send multipart/form-data, with a part that has a filename");
  if (attributes && parts.indexOf(attributes) > parts.indexOf(upload)) {
    throw new ServiceError(400, "metadata_after_file_contents", "The attributes must come before the file's contents");
  }
  const digest = context.headers.get("content-md5");
  if (digest && digest.toLowerCase() !== upload.file.sha1) {
    throw new ServiceError(400, "bad_digest", "The specified content-md5 did not match the SHA-1 of what we received");
  }
  const input = attributes ? parseAttributes(attributes) : readFormAttributes(parts, upload);
  const result = schema.safeParse(input);
  if (result.error)
    throw attributes ? createInputError(toInputIssues(result.error, input)) : createMissingError("attributes");
  const { sha256, sha1, size } = upload.file;
  return [result.data, { sha256, sha1, size, contentType: upload.contentType }];
}

function parseAttributes(part: BodyPart): unknown {
  const attributes = parseJson(part.text ?? part.file?.text ?? "");
  if (attributes === undefined) throw createInvalidError("attributes", "The attributes are not valid JSON");
  return attributes;
}

/** Reads the legacy form, which Box still accepts: `parent_id`, and `name` or the file part's filename. */
function readFormAttributes(parts: BodyPart[], upload: BodyPart): unknown {
  const [name, parentId] = ["name", "parent_id"].map((field) => parts.find((part) => part.name === field)?.text);
  return parentId === undefined ? { name } : { name: name ?? upload.filename, parent: { id: parentId } };
}

export function createUploadResponse(context: BoxContext, file: File, status: number): ServiceResponse {
  return createJsonResponse({ total_count: 1, entries: fileResource.serializeAsRequested(context, [file]) }, status);
}

export function createFile(
  context: BoxContext,
  { parent: parentReference, ...values }: z.output<typeof fileAttributes>,
  content: Content,
): File {
  const parent = requireParent(context, parentReference.id);
  checkNameAvailable(context, { type: "file" }, parent.id, values.name);
  const file = insertFile(context, parent, values, content);
  addToAncestorSizes(context, file, file.size);
  recordEvent(context, "upload", file);
  return file;
}

export function requireReplaceableFile(context: BoxContext, fileId: string, ability: Ability = "upload"): File {
  const file = requireItem(context, "file", fileId, ability);
  checkUnlocked(context, file);
  checkPrecondition(context, file);
  return file;
}

export function checkFileSize(size: number): void {
  if (size > LIMITS.fileBytes) {
    throw new ServiceError(
      403,
      "file_size_limit_exceeded",
      `size ${size} is over the limit of ${formatBytes(LIMITS.fileBytes)}`,
    );
  }
}

function createPreflightResponse(context: BoxContext, path: string, size = 0): ServiceResponse {
  checkFileSize(size);
  return createJsonResponse({ upload_url: `${context.baseUrl}/api/2.0${path}`, upload_token: null });
}

/** An MCP tool's input is JSON, so it takes the content as a string. */
function defineUploadTool(inputs: z.ZodRawShape, getPath: (fileId: unknown) => string): Operation<BoxContext>["tool"] {
  const schema = z.object({
    ...inputs,
    content: z.string(),
    encoding: z.enum(["utf8", "base64"]).default("utf8").describe("How `content` is written"),
  });
  return {
    inputSchema: () => toJsonSchema(schema),
    toRequest: ({ file_id, content, encoding, ...attributes }) => ({
      method: "POST",
      path: `/2.0${getPath(file_id)}`,
      parts: [
        { name: "attributes", content: JSON.stringify(attributes) },
        ...(typeof content === "string"
          ? [
              {
                name: "file",
                filename: "file",
                content: Buffer.from(content, encoding === "base64" ? encoding : "utf8"),
              },
            ]
          : []),
      ],
    }),
  };
}

const buildContentPath = (fileId: unknown): string => `/files/${encodeURIComponent(String(fileId))}/content`;

export const uploadOperations = [
  defineOperation({
    name: "files.upload",
    description: "Upload a new file",
    method: "POST",
    path: "/files/content",
    query: fieldsQuery,
    upload: true,
    tool: defineUploadTool(fileAttributes.shape, () => "/files/content"),
    run(context, { request }) {
      const [attributes, content] = readUpload(context, request.parts ?? [], fileAttributes);
      return createUploadResponse(context, createFile(context, attributes, content), 201);
    },
  }),
  defineOperation({
    name: "files.upload_version",
    description: "Replace a file's content with a new version",
    method: "POST",
    path: "/files/:file_id/content",
    query: fieldsQuery,
    upload: true,
    tool: defineUploadTool({ file_id: z.string(), ...versionAttributes.shape }, buildContentPath),
    run(context, { params, request }) {
      const file = requireReplaceableFile(context, params.file_id);
      const [attributes, content] = readUpload(context, request.parts ?? [], versionAttributes);
      return createUploadResponse(context, addVersion(context, file, content, attributes), 200);
    },
  }),
  defineOperation({
    name: "files.preflight",
    description: "Check that a new file would be accepted, before sending it",
    method: "OPTIONS",
    path: "/files/content",
    readOnly: true,
    body: preflight.extend({ parent: reference.optional() }),
    run(context, { body }) {
      const parent = requireParent(context, body.parent?.id ?? ROOT_ID);
      if (body.name !== undefined) checkNameAvailable(context, { type: "file" }, parent.id, body.name);
      return createPreflightResponse(context, "/files/content", body.size);
    },
  }),
  defineOperation({
    name: "files.preflight_version",
    description: "Check that a new version would be accepted, before sending it",
    method: "OPTIONS",
    path: "/files/:file_id/content",
    readOnly: true,
    body: preflight,
    run(context, { params, body }) {
      const file = requireReplaceableFile(context, params.file_id);
      if (body.name !== undefined) checkNameAvailable(context, file, file.parent_id ?? "", body.name);
      return createPreflightResponse(context, buildContentPath(file.id), body.size);
    },
  }),
];

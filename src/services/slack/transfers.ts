// The URLs that methods return for uploading and downloading bytes. They are not Slack methods, but they have
// operation names, so that fault rules and MCP clients can refer to them.

import { Buffer } from "node:buffer";
import { z } from "zod";
import { toJsonSchema } from "../../protocol/json-schema.ts";
import { createOperationFactory } from "../../service-kit/operation.ts";
import type { ServiceRequest, ServiceResponse, StoredFile, ToolRequest } from "../../service-kit/service.ts";
import { findCanvas } from "./canvases/access.ts";
import { renderHtml } from "./canvases/sections.ts";
import type { SlackContext } from "./context.ts";
import { throwSlackError } from "./errors.ts";
import { fileDetails, fileLinks } from "./tables/index.ts";
import { detectMimeType, findFile } from "./workspace/files.ts";
import { DEFAULT_IMAGE, DEFAULT_IMAGE_PATH } from "./workspace/images.ts";
import { findUser } from "./workspace/users.ts";

const defineOperation = createOperationFactory<SlackContext>();

export function getUploadedFile({ parts }: ServiceRequest): StoredFile | undefined {
  return parts?.find((part) => part.file)?.file;
}

/** The arguments in which an MCP tool, whose input is JSON, takes a file's bytes. */
export const contentShape = {
  content: z.string().describe("The file's content"),
  encoding: z.enum(["text", "base64"]).optional().describe("The encoding of `content`. Defaults to text"),
};

/** Converts a tool's `contentShape` arguments to the multipart field `name`. */
export function buildContentParts(name: string, input: Record<string, unknown>): ToolRequest["parts"] {
  const text = String(input.content ?? "");
  return [{ name, filename: name, content: input.encoding === "base64" ? Buffer.from(text, "base64") : text }];
}

function throwFileNotFound(): never {
  throwSlackError("file_not_found", undefined, 404);
}

/** The bytes come from an agent and share an origin with the console, so the headers stop browsers rendering them. */
function buildDownloadHeaders(type = "application/octet-stream"): Record<string, string> {
  return { "content-type": type, "content-disposition": "attachment", "x-content-type-options": "nosniff" };
}

function createDownloadResponse(sha256: string | null | undefined, type?: string): ServiceResponse {
  return { status: 200, headers: buildDownloadHeaders(type), file: sha256 ?? throwFileNotFound() };
}

const DOWNLOAD = {
  name: "files.download",
  description: "Returns a file's bytes.",
  method: "ALL",
  readOnly: true,
} as const;

const privateDownload = defineOperation({
  ...DOWNLOAD,
  path: "/files-pri/:file_id",
  run(context, { params }) {
    const prefix = `${context.caller.teamId}-`;
    const fileId = params.file_id.startsWith(prefix) ? params.file_id.slice(prefix.length) : params.file_id;
    const file = findFile(context, fileId);
    if (file) return createDownloadResponse(file.content, detectMimeType(context, file));
    const body = renderHtml(findCanvas(context, fileId) ?? throwFileNotFound());
    return { status: 200, headers: buildDownloadHeaders("text/html; charset=utf-8"), body };
  },
});

export const transferOperations = [
  defineOperation({
    name: "files.uploadContent",
    description: "Sends a file's bytes, between files.getUploadURLExternal and files.completeUploadExternal.",
    method: "ALL",
    path: "/upload/v1/:file_id",
    upload: true,
    tool: {
      inputSchema: () => toJsonSchema(z.object({ file_id: z.string(), ...contentShape })),
      toRequest: (input) => ({
        method: "POST",
        path: `/upload/v1/${encodeURIComponent(String(input.file_id))}`,
        parts: buildContentParts("file", input),
      }),
    },
    run({ store, caller }, { params: { file_id }, request }) {
      if (!store.get(fileDetails, { file_id, pending_user_id: caller.id })) throwFileNotFound();
      const { sha256, size } = getUploadedFile(request) ?? throwSlackError("no_file_data", undefined, 400);
      store.update(fileDetails, { file_id }, { content: sha256 });
      return { status: 200, headers: { "content-type": "text/plain" }, body: `OK - ${size}` };
    },
  }),
  privateDownload,
  { ...privateDownload, path: "/files-pri/:file_id/*" },
  defineOperation({
    ...DOWNLOAD,
    path: "/files-pub/:file_id/:secret",
    run: ({ store }, { params: { file_id, secret } }) =>
      createDownloadResponse(store.get(fileLinks, { file_id, secret }) && store.get(fileDetails, { file_id })?.content),
  }),
  defineOperation({
    ...DOWNLOAD,
    path: DEFAULT_IMAGE_PATH,
    run: () => ({ status: 200, headers: { "content-type": "image/svg+xml" }, body: DEFAULT_IMAGE }),
  }),
  defineOperation({
    ...DOWNLOAD,
    path: "/avatars/:user_id",
    run: (context, { params }) => createDownloadResponse(findUser(context, params.user_id)?.photo),
  }),
];

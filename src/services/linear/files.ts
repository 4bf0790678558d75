// File uploads. `fileUpload` returns a URL for the bytes, and an asset URL from which they can then be downloaded.
import { Buffer } from "node:buffer";
import { z } from "zod";
import { toJsonSchema } from "../../protocol/json-schema.ts";
import { LIMITS as PLATFORM_LIMITS } from "../../protocol/limits.ts";
import type {
  OperationInfo,
  RoutedCall,
  ServiceContext,
  ServiceRequest,
  ServiceResponse,
} from "../../service-kit/service.ts";
import { fromTimestamp } from "../../service-kit/time.ts";
import { createArgumentError, createBadRequestError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { type RowOf, Upload } from "./model/index.ts";
import { requireRange, requireText, toValues } from "./mutations/inputs.ts";
import { insertRow, type Mutation } from "./mutations/rows.ts";
import { uploads } from "./tables/index.ts";

type UploadRow = RowOf<typeof uploads>;

const UPLOAD_URL_LIFETIME_MS = 60_000;

/** An MCP tool sends its bytes as a form, to the path that ends in `/form`. */
const UPLOAD_PATH = /^\/uploads\/([\w-]+)(\/form)?$/;
const ASSET_PATH = /^\/assets\/([\w-]+)$/;

const RULES = {
  contentType: (value: string) => !/^[\w.+-]+\/[\w.+-]+(;[ -~]*)?$/.test(value) && "must be a MIME type",
  filename: requireText(LIMITS.nameLength),
  size: requireRange(0, PLATFORM_LIMITS.fileBytes),
};

/** The headers that an upload must have, besides `Content-Type`. */
function getUploadHeaders({ filename, size }: UploadRow): Record<string, string> {
  return {
    "Content-Disposition": `attachment; filename="${encodeURIComponent(filename.toWellFormed())}"`,
    "x-goog-content-length-range": `${size},${size}`,
  };
}

export const fileUpload: Mutation = (context, { makePublic, ...args }) => {
  const values = toValues(context, Upload, { ...args, isPublic: makePublic }, RULES);
  if (values.isPublic && !/^image\/(?!svg)/.test(values.contentType ?? ""))
    throw createArgumentError("makePublic", "is allowed only for an image that is not SVG");
  const upload = insertRow(context, Upload, values);
  const uploadFile = {
    ...upload,
    // Linear returns the storage path here.
    filename: upload.id,
    // It ends up in rows, so it must not contain the environment's URL.
    assetUrl: `https://uploads.linear.app/assets/${upload.id}`,
    uploadUrl: `${context.service.baseUrl}/uploads/${upload.id}`,
    headers: Object.entries(getUploadHeaders(upload)).map(([key, value]) => ({ key, value })),
  };
  return { uploadFile };
};

function rejectTransfer(status: number, message: string): never {
  throw createBadRequestError(status, "BAD_REQUEST", [{ message }]);
}

function storeContent(
  { store, now }: ServiceContext,
  id: string,
  request: ServiceRequest,
  isForm: boolean,
): ServiceResponse {
  const upload = store.get(uploads, { id }) ?? rejectTransfer(404, `No upload has the id ${id}.`);
  if (now > fromTimestamp(upload.createdAt) + UPLOAD_URL_LIFETIME_MS)
    rejectTransfer(400, "The upload URL has expired. It is valid for one minute.");
  const expectedHeaders = isForm ? {} : { "Content-Type": upload.contentType, ...getUploadHeaders(upload) };
  for (const [name, value] of Object.entries(expectedHeaders))
    if (request.headers.get(name) !== value) rejectTransfer(403, `The header ${name} must be ${value}.`);
  const file = request.parts?.find((part) => part.file)?.file;
  if (file?.size !== upload.size)
    rejectTransfer(400, `The body must have ${upload.size} bytes, not ${file?.size ?? 0}.`);
  store.update(uploads, { id }, { content: file.sha256 });
  return { status: 200 };
}

/** The bytes come from an agent and share an origin with the console, so the headers stop browsers rendering them. */
function downloadContent({ store }: ServiceContext, id: string): ServiceResponse {
  const upload = store.get(uploads, { id });
  if (!upload?.content) rejectTransfer(404, `No uploaded file has the id ${id}.`);
  const headers = {
    "content-type": RULES.contentType(upload.contentType) ? "application/octet-stream" : upload.contentType,
    "content-disposition": getUploadHeaders(upload)["Content-Disposition"] as string,
    "x-content-type-options": "nosniff",
  };
  return { status: 200, headers, file: upload.content };
}

export const isUpload = ({ method, path }: ServiceRequest): boolean => method === "PUT" && UPLOAD_PATH.test(path);

/** Returns the call for an upload or a download, or undefined for any other request. */
export function routeTransfer(request: ServiceRequest): RoutedCall | undefined {
  const [, uploadId, formSuffix] = UPLOAD_PATH.exec(request.path) ?? [];
  if (uploadId && isUpload(request))
    return {
      operation: "fileUploadContent",
      run: (context) => storeContent(context, uploadId, request, Boolean(formSuffix)),
    };
  const [, assetId] = ASSET_PATH.exec(request.path) ?? [];
  if (!assetId || request.method !== "GET") return undefined;
  return { operation: "fileDownload", run: (context) => downloadContent(context, assetId) };
}

const assetShape = { assetUrl: z.string().describe("The `assetUrl` that fileUpload returned") };
const getUploadId = (assetUrl: unknown): string => encodeURIComponent(String(assetUrl).split("/").at(-1) ?? "");

export const fileOperations: OperationInfo[] = [
  {
    name: "fileUploadContent",
    description: "Sends the bytes of a file, within one minute of fileUpload.",
    readOnly: false,
    inputSchema: () =>
      toJsonSchema(z.object({ ...assetShape, content: z.string(), encoding: z.enum(["text", "base64"]).optional() })),
    toRequest: ({ assetUrl, content, encoding }) => ({
      method: "PUT",
      path: `/uploads/${getUploadId(assetUrl)}/form`,
      parts: [
        {
          name: "file",
          filename: "file",
          content: Buffer.from(String(content), encoding === "base64" ? encoding : "utf8"),
        },
      ],
    }),
  },
  {
    name: "fileDownload",
    description: "Returns the bytes of an uploaded file.",
    readOnly: true,
    inputSchema: () => toJsonSchema(z.object(assetShape)),
    toRequest: ({ assetUrl }) => ({ method: "GET", path: `/assets/${getUploadId(assetUrl)}` }),
  },
];

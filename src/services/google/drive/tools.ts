// An MCP call has no media, so the tools of `files.create` and `files.update` take the content as an argument.
import { z } from "zod";
import { toJsonSchema } from "../../../protocol/json-schema.ts";
import type { OperationInfo } from "../../../service-kit/service.ts";
import { metadataSchema } from "./metadata.ts";
import { moveQueryShape } from "./uploads.ts";

const contentShape = {
  fields: z.string().optional(),
  body: metadataSchema.optional(),
  content: z.string().optional().describe("The file's text. To convert it, give a Google type as body.mimeType"),
};

/** @param method POST for `files.create`, and PATCH for `files.update`. */
export function createUploadTool(method: "POST" | "PATCH"): Pick<OperationInfo, "inputSchema" | "toRequest"> {
  const shape = method === "POST" ? contentShape : { fileId: z.string(), ...moveQueryShape, ...contentShape };
  return {
    inputSchema: () => toJsonSchema(z.object(shape)),
    toRequest({ fileId, body = {}, content, ...parameters }) {
      const query = new URLSearchParams(
        Object.entries(parameters).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]])),
      );
      const path = `/drive/v3/files${method === "POST" ? "" : `/${encodeURIComponent(String(fileId))}`}?${query}`;
      if (content == null) return { method, path, json: body };
      const parts = [
        { name: "metadata", content: JSON.stringify(body) },
        { name: "media", filename: "media", content: String(content) },
      ];
      return { method, path: `/upload${path}`, parts };
    },
  };
}

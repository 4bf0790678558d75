import { z } from "zod";
import { toJsonSchema } from "../../protocol/json-schema.ts";
import type { Operation } from "../../service-kit/operation.ts";
import { createJsonResponse, type StoredFile, type ToolRequest } from "../../service-kit/service.ts";
import { acceptsJson, listBodyWarnings, toFormFields } from "./content-types.ts";
import type { SlackContext } from "./context.ts";
import { addWarnings } from "./errors.ts";
import type { JsonObject } from "./tables/index.ts";
import { buildContentParts, contentShape, getUploadedFile } from "./transfers.ts";

export type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** A Web API method, as the kit's operation. */
export type Method = Operation<SlackContext>;

interface MethodDefinition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  /**
   * A failed check whose message is an error code, such as `.max(250, "too_long")`, is reported as that code. Any
   * other is reported as `invalid_arguments`.
   */
  args?: Shape;
  /** Slack's arguments that are not implemented. They are rejected unless they are empty or false. */
  unsupported?: string[];
  /** The multipart field that contains a file. */
  uploadField?: string;
  /** Whether arguments that are not in `args` are passed to `run`. By default they are dropped with a warning. */
  keepsUnknownArguments?: boolean;
  /** Returns the response's fields other than `ok`. */
  run(context: SlackContext, args: Arguments<Shape>, file?: StoredFile): JsonObject;
}

export function defineWriteMethod<Shape extends z.ZodRawShape>(definition: MethodDefinition<Shape>): Method {
  const { name, description, args = {}, unsupported, uploadField } = definition;
  const schema = definition.keepsUnknownArguments ? z.looseObject(args) : z.object(args);
  const path = `/${name}`;
  return {
    name,
    description,
    method: "ALL",
    path,
    body: schema,
    unsupported,
    upload: uploadField ? true : undefined,
    tool: {
      inputSchema: () => toJsonSchema(uploadField ? schema.extend(contentShape) : schema),
      toRequest(input): ToolRequest {
        if (uploadField) return { method: "POST", path, parts: buildContentParts(uploadField, input) };
        if (!acceptsJson(name)) return { method: "POST", path: `${path}?${new URLSearchParams(toFormFields(input))}` };
        return { method: "POST", path, json: input, headers: { "content-type": "application/json; charset=utf-8" } };
      },
    },
    run(context, { body, request }) {
      const result = definition.run(context, body as Arguments<Shape>, getUploadedFile(request));
      const warnings = [...context.warnings, ...listBodyWarnings(name, request)];
      return createJsonResponse({ ok: true, ...addWarnings(result, warnings) });
    },
  };
}

export function defineReadMethod<Shape extends z.ZodRawShape>(definition: MethodDefinition<Shape>): Method {
  return { ...defineWriteMethod(definition), readOnly: true };
}

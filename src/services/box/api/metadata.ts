import { applyPatch, type Operation as PatchOperation } from "rfc6902";
import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import type { Operation } from "../../../service-kit/operation.ts";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { isRoot } from "../access.ts";
import { type BoxContext, defineOperation, NO_CONTENT, updateRow } from "../context.ts";
import { createAccessDeniedError } from "../errors.ts";
import { recordEvent } from "../event-stream.ts";
import { requireItem } from "../items.ts";
import { listItemInstances, serializeInstance } from "../metadata/instances.ts";
import { parseInstanceData, requireTemplate } from "../metadata/templates.ts";
import type { File, Folder } from "../tables/items.ts";
import { type MetadataInstance, type MetadataTemplate, metadataInstances } from "../tables/metadata.ts";

type Params = Record<"file_id" | "folder_id" | "scope" | "template_key", string>;

const pointer = z.string().startsWith("/").describe("A JSON Pointer, such as /amount");
const value = z.union([z.string(), z.number(), z.array(z.string()), z.null()]);

const patchOperation = z.discriminatedUnion("op", [
  z.object({ op: z.enum(["add", "replace", "test"]), path: pointer, value }),
  z.object({ op: z.enum(["move", "copy"]), path: pointer, from: pointer }),
  z.object({ op: z.literal("remove"), path: pointer }),
]);

/** Applies a JSON Patch. Validating after each operation bounds the size that repeated copies can reach. */
function patchData(
  template: MetadataTemplate,
  instance: MetadataInstance,
  patch: PatchOperation[],
): MetadataInstance["data"] {
  return patch.reduce((data, operation) => {
    const [error] = applyPatch(data, [operation]);
    if (error) throw new ServiceError(409, "failed_json_patch_application", `${operation.path}: ${error.message}`);
    return parseInstanceData(template, data);
  }, instance.data);
}

function defineInstanceOperations(type: "file" | "folder"): Operation<BoxContext>[] {
  const listPath = `/${type}s/:${type}_id/metadata`;
  const path = `${listPath}/:scope/:template_key`;

  function requireTarget(context: BoxContext, params: unknown, ability: "preview" | "edit"): File | Folder {
    const item = requireItem(context, type, (params as Params)[`${type}_id`], ability);
    if (isRoot(item)) throw createAccessDeniedError();
    return item;
  }

  function requireInstance(
    context: BoxContext,
    params: unknown,
    ability: "preview" | "edit",
  ): { item: File | Folder; template: MetadataTemplate; instance: MetadataInstance } {
    const item = requireTarget(context, params, ability);
    const template = requireTemplate(context, params as Params);
    const { scope, template_key } = template;
    const instance = context.store.get(metadataInstances, { item_id: item.id, item_type: type, scope, template_key });
    if (instance) return { item, template, instance };
    throw new ServiceError(
      404,
      "instance_not_found",
      `Instance of '${template_key}' not found for '${type}_${item.id}'`,
    );
  }

  return [
    defineOperation({
      name: `${type}_metadata.list`,
      description: `List the metadata instances on a ${type}`,
      method: "GET",
      path: listPath,
      run(context, { params }) {
        const item = requireTarget(context, params, "preview");
        const entries = listItemInstances(context, item).map((instance) => serializeInstance(context, item, instance));
        return createJsonResponse({ entries, limit: 100 });
      },
    }),
    defineOperation({
      name: `${type}_metadata.get`,
      description: `Get a ${type}'s instance of a metadata template. The scope is \`enterprise\` or \`global\``,
      method: "GET",
      path,
      run(context, { params }) {
        const { item, instance } = requireInstance(context, params, "preview");
        return createJsonResponse(serializeInstance(context, item, instance));
      },
    }),
    defineOperation({
      name: `${type}_metadata.create`,
      description: `Apply a metadata template to a ${type}. The template global/properties takes any key`,
      method: "POST",
      path,
      body: z.record(z.string(), z.unknown()).describe("The fields' values, by key"),
      run(context, { params, body }) {
        const item = requireTarget(context, params, "edit");
        const template = requireTemplate(context, params as Params, "instance_tuple_not_found");
        const key = { item_id: item.id, item_type: type, scope: template.scope, template_key: template.template_key };
        if (context.store.get(metadataInstances, key)) {
          throw new ServiceError(409, "tuple_already_exists", `The ${type} already has an instance of this template`);
        }
        const data = parseInstanceData(template, body);
        const instance = context.store.insert(metadataInstances, { ...key, id: context.ids.uuid(), data });
        recordEvent(context, "add_metadata", item);
        return createJsonResponse(serializeInstance(context, item, instance), 201);
      },
    }),
    defineOperation({
      name: `${type}_metadata.update`,
      description: `Change a ${type}'s metadata instance by a JSON Patch`,
      method: "PUT",
      path,
      body: z.array(patchOperation).max(128),
      run(context, { params, body }) {
        const { item, template, instance } = requireInstance(context, params, "edit");
        const patch = { data: patchData(template, instance, body as PatchOperation[]), version: instance.version + 1 };
        recordEvent(context, "update_metadata", item);
        return createJsonResponse(
          serializeInstance(context, item, updateRow(context, metadataInstances, instance, patch)),
        );
      },
    }),
    defineOperation({
      name: `${type}_metadata.delete`,
      description: `Remove a metadata instance from a ${type}`,
      method: "DELETE",
      path,
      run(context, { params }) {
        const { item, instance } = requireInstance(context, params, "edit");
        context.store.delete(metadataInstances, { id: instance.id });
        recordEvent(context, "delete_metadata", item);
        return NO_CONTENT;
      },
    }),
  ];
}

export const metadataOperations = [...defineInstanceOperations("file"), ...defineInstanceOperations("folder")];

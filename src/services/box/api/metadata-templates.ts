import { v5 as uuidV5 } from "uuid";
import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createJsonResponse, type ServiceResponse } from "../../../service-kit/service.ts";
import { type BoxContext, defineOperation, NO_CONTENT, requireAdmin, requireRow } from "../context.ts";
import { createAccessDeniedError } from "../errors.ts";
import { markerQuery } from "../inputs.ts";
import { requireItem } from "../items.ts";
import { applyTemplateChange, templateChange, templateSettings } from "../metadata/template-changes.ts";
import {
  displayName,
  findTemplate,
  formatScope,
  PROPERTIES_TEMPLATE,
  parseScope,
  requireTemplate,
  templateFields,
  toTemplate,
} from "../metadata/templates.ts";
import { selectMarkerPage } from "../paging.ts";
import { type MetadataTemplate, metadataInstances, metadataTemplates } from "../tables/metadata.ts";

const SCHEMA_PATH = "/metadata_templates/:scope/:template_key/schema";
const listQuery = markerQuery.omit({ fields: true });

function serializeTemplate(context: BoxContext, template: MetadataTemplate): object {
  const deriveId = (...keys: string[]): string => uuidV5(JSON.stringify([template.id, ...keys]), uuidV5.URL);
  return {
    type: "metadata_template",
    id: template.id,
    scope: formatScope(context, template.scope),
    templateKey: template.template_key,
    displayName: template.display_name,
    hidden: template.hidden,
    copyInstanceOnItemCopy: template.copy_instance_on_item_copy,
    fields: template.fields.map((field) => ({
      id: deriveId(field.key),
      hidden: false,
      ...field,
      options: field.options?.map(({ key }) => ({ id: deriveId(field.key, key), key })),
    })),
  };
}

function createListResponse(
  context: BoxContext,
  templates: MetadataTemplate[],
  envelope: object = { limit: 100, next_marker: null },
): ServiceResponse {
  const entries = templates.map((template) => serializeTemplate(context, template));
  return createJsonResponse({ ...envelope, prev_marker: null, entries });
}

function requireEditableTemplate(context: BoxContext, params: Parameters<typeof requireTemplate>[1]): MetadataTemplate {
  requireAdmin(context);
  const template = requireTemplate(context, params);
  if (template.scope === "global") throw createAccessDeniedError();
  return template;
}

/** Converts "Contract Template" to `contractTemplate`. */
function deriveTemplateKey(name: string): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const key = words.map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join("");
  return key.replace(/^(?![a-z])/, "_").slice(0, 64);
}

export const metadataTemplateOperations = [
  defineOperation({
    name: "metadata_templates.list",
    description: "List the enterprise's metadata templates",
    method: "GET",
    path: "/metadata_templates/enterprise",
    query: listQuery,
    run(context, { query }) {
      const source = { table: metadataTemplates, where: "TRUE", values: [], sortKey: "template_key" };
      const { rows, envelope } = selectMarkerPage(context, [source], query);
      return createListResponse(context, rows.map(toTemplate), envelope);
    },
  }),
  defineOperation({
    name: "metadata_templates.list_global",
    description: "List the global metadata templates",
    method: "GET",
    path: "/metadata_templates/global",
    run: (context) => createListResponse(context, [PROPERTIES_TEMPLATE]),
  }),
  defineOperation({
    name: "metadata_templates.find",
    description: "Find the template of a metadata instance",
    method: "GET",
    path: "/metadata_templates",
    query: z.object({ metadata_instance_id: z.string() }),
    run(context, { query }) {
      const instance = requireRow(context, metadataInstances, "metadata_instance_id", query.metadata_instance_id);
      requireItem(context, instance.item_type, instance.item_id);
      return createListResponse(context, [requireTemplate(context, instance)]);
    },
  }),
  defineOperation({
    name: "metadata_templates.get_by_id",
    description: "Get a metadata template by its id",
    method: "GET",
    path: "/metadata_templates/:template_id",
    run(context, { params: { template_id } }) {
      const template =
        template_id === PROPERTIES_TEMPLATE.id
          ? PROPERTIES_TEMPLATE
          : toTemplate(requireRow(context, metadataTemplates, "template_id", template_id));
      return createJsonResponse(serializeTemplate(context, template));
    },
  }),
  defineOperation({
    name: "metadata_templates.get",
    description: "Get a metadata template by its scope (`enterprise` or `global`) and key",
    method: "GET",
    path: SCHEMA_PATH,
    run: (context, { params }) => createJsonResponse(serializeTemplate(context, requireTemplate(context, params))),
  }),
  defineOperation({
    name: "metadata_templates.create",
    description: "Create a metadata template, as an admin",
    method: "POST",
    path: "/metadata_templates/schema",
    body: templateSettings.extend({
      scope: z.string().describe("`enterprise`"),
      templateKey: z
        .string()
        .regex(/^[a-zA-Z_][-\w]*$/)
        .max(64)
        .optional(),
      displayName,
      fields: templateFields.optional(),
    }),
    run(context, { body }) {
      requireAdmin(context);
      if (parseScope(context, body.scope) !== "enterprise") throw createAccessDeniedError();
      const template_key = body.templateKey ?? deriveTemplateKey(body.displayName);
      if (findTemplate(context, { scope: "enterprise", template_key })) {
        throw new ServiceError(409, "conflict", `Template key '${template_key}' already exists in this scope`);
      }
      const row = context.store.insert(metadataTemplates, {
        id: context.ids.uuid(),
        template_key,
        display_name: body.displayName,
        hidden: body.hidden,
        copy_instance_on_item_copy: body.copyInstanceOnItemCopy,
        fields: body.fields,
      });
      return createJsonResponse(serializeTemplate(context, toTemplate(row)), 201);
    },
  }),
  defineOperation({
    name: "metadata_templates.update",
    description: "Change a metadata template and its instances by a list of operations, as an admin",
    method: "PUT",
    path: SCHEMA_PATH,
    body: z.array(templateChange).max(100),
    run(context, { params, body }) {
      const template = requireEditableTemplate(context, params);
      for (const change of body) applyTemplateChange(context, template, change);
      const { scope: _, id, ...columns } = template;
      context.store.update(metadataTemplates, { id }, { ...columns, version: template.version + 1 });
      return createJsonResponse(serializeTemplate(context, template));
    },
  }),
  defineOperation({
    name: "metadata_templates.delete",
    description: "Delete a metadata template and all of its instances, as an admin",
    method: "DELETE",
    path: SCHEMA_PATH,
    run(context, { params }) {
      const { id, scope, template_key } = requireEditableTemplate(context, params);
      context.store.delete(metadataInstances, { scope, template_key });
      context.store.delete(metadataTemplates, { id });
      return NO_CONTENT;
    },
  }),
];

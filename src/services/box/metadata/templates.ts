// Finds metadata templates, and validates values against them.
import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { type BoxContext, memoizePerRequest, requireUser } from "../context.ts";
import { unsupportedField } from "../inputs.ts";
import { BOX_LIMITS } from "../limits.ts";
import {
  FIELD_TYPES,
  type MetadataInstance,
  type MetadataTemplate,
  type MetadataValue,
  metadataTemplates,
  type TemplateField,
} from "../tables/metadata.ts";
import { DEFAULT_ENTERPRISE } from "../tables/people.ts";

type Scope = MetadataInstance["scope"];

/** Accepts any key with a string value. */
export const PROPERTIES_TEMPLATE: MetadataTemplate = {
  id: "00000000-0000-4000-8000-000000000000",
  scope: "global",
  template_key: "properties",
  display_name: "Properties",
  hidden: false,
  copy_instance_on_item_copy: false,
  fields: [],
  version: 0,
};

export const displayName = z.string().min(1).max(4096);
export const fieldOption = z.object({ key: z.string().min(1).max(4096) });

export const templateField = z.object({
  type: z.enum(FIELD_TYPES, `expected one of ${FIELD_TYPES.join(", ")}. This replica does not support taxonomy`),
  key: z
    .string()
    .regex(/^(?!\$|__proto__$)./, "a key cannot be empty or start with $")
    .max(256),
  displayName,
  description: z.string().max(4096).optional(),
  hidden: z.boolean().optional(),
  options: z.array(fieldOption).max(BOX_LIMITS.metadataFields).optional(),
  taxonomyKey: unsupportedField,
  taxonomyId: unsupportedField,
  namespace: unsupportedField,
  optionsRules: unsupportedField,
});

export const templateFields = z
  .array(templateField)
  .max(BOX_LIMITS.metadataFields)
  .refine(hasUniqueKeys, "the fields' keys must be unique")
  .refine((fields) => fields.every(({ options = [] }) => hasUniqueKeys(options)), "a field's options must be unique")
  .refine(
    (fields) => fields.every(({ type, options }) => !options?.length || type === "enum" || type === "multiSelect"),
    "only an enum or multiSelect field has options",
  );

function hasUniqueKeys(entries: { key: string }[]): boolean {
  return new Set(entries.map(({ key }) => key)).size === entries.length;
}

const getEnterpriseScope = memoizePerRequest((context) => {
  const enterprise = requireUser(context, context.user.id).enterprise as { id?: string } | null;
  return `enterprise_${enterprise?.id ?? DEFAULT_ENTERPRISE.id}`;
});

/** Returns the scope as responses show it, with the enterprise's id. */
export function formatScope(context: BoxContext, scope: Scope): string {
  return scope === "global" ? scope : getEnterpriseScope(context);
}

export function parseScope(context: BoxContext, scope: string): Scope | undefined {
  if (scope === "global") return scope;
  return scope === "enterprise" || scope === getEnterpriseScope(context) ? "enterprise" : undefined;
}

export function toTemplate(row: typeof metadataTemplates.$inferSelect): MetadataTemplate {
  return { ...row, scope: "enterprise" };
}

const getTemplateCache = memoizePerRequest(() => new Map<string, MetadataTemplate | undefined>());

export function findTemplate(
  context: BoxContext,
  { scope, template_key }: Pick<MetadataInstance, "scope" | "template_key">,
): MetadataTemplate | undefined {
  if (scope === "global") return template_key === PROPERTIES_TEMPLATE.template_key ? PROPERTIES_TEMPLATE : undefined;
  return getTemplateCache(context).getOrInsertComputed(template_key, () => {
    const row = context.store.get(metadataTemplates, { template_key });
    return row && toTemplate(row);
  });
}

/** @param notFoundCode Box's code for an unknown template differs between operations. */
export function requireTemplate(
  context: BoxContext,
  { scope: scopeName, template_key }: { scope: string; template_key: string },
  notFoundCode = "instance_not_found",
): MetadataTemplate {
  const scope = parseScope(context, scopeName);
  if (!scope) {
    const message = `Invalid scope '${scopeName}': expected global, enterprise or ${getEnterpriseScope(context)}`;
    throw new ServiceError(400, "bad_request", message);
  }
  const template = findTemplate(context, { scope, template_key });
  if (!template) throw new ServiceError(404, notFoundCode, `There is no template '${template_key}' in ${scopeName}`);
  return template;
}

const SCALAR_SCHEMAS = {
  string: z.string(),
  float: z.number(),
  date: z.iso.datetime({ offset: true }).transform((text) => new Date(text).toISOString()),
};

/** Returns the schema of a value that a field of `type` can be compared with. It gives a date in its stored form. */
export function getScalarSchema(type: TemplateField["type"]): z.ZodType<string | number> {
  return SCALAR_SCHEMAS[type === "enum" || type === "multiSelect" ? "string" : type];
}

function parseValue(template: MetadataTemplate, key: string, value: unknown): MetadataValue {
  const createValueError = (cause: string): ServiceError =>
    new ServiceError(400, "schema_validation_failed", `Invalid value for '${key}': ${cause}`);
  const isFreeForm = template.scope === "global" && templateField.shape.key.safeParse(key).success;
  const field = isFreeForm
    ? { type: "string" as const, options: [] }
    : template.fields.find((field) => field.key === key);
  if (!field) throw createValueError(`the template '${template.template_key}' has no such field`);
  const scalar = getScalarSchema(field.type);
  const { data, error } = (field.type === "multiSelect" ? z.array(z.string()) : scalar).safeParse(value);
  if (error) throw createValueError(error.issues[0]?.message ?? "");
  if (field.type !== "enum" && field.type !== "multiSelect") return data;
  const options = new Set<unknown>(field.options?.map((option) => option.key));
  const unknownOption = [data].flat().find((item) => !options.has(item));
  if (unknownOption !== undefined) throw createValueError(`'${unknownOption}' is not one of the field's options`);
  return Array.isArray(data) ? [...new Set(data)] : data;
}

/** Validates the values of an instance. A null value is omitted. */
export function parseInstanceData(template: MetadataTemplate, input: object): MetadataInstance["data"] {
  const entries = Object.entries(input)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => [key, parseValue(template, key, value)] as const);
  if (entries.flat(2).join("").length > BOX_LIMITS.metadataCharacters) {
    const message = `The keys and values have more than ${BOX_LIMITS.metadataCharacters} characters`;
    throw new ServiceError(400, "schema_validation_failed", message);
  }
  return Object.fromEntries(entries);
}

export function getFieldValue({ data }: MetadataInstance, key: string): MetadataValue | undefined {
  return Object.hasOwn(data, key) ? data[key] : undefined;
}

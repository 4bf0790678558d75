// The `mdfilters` parameter of search.
import { z } from "zod";
import { parseJson } from "../../../service-kit/arguments.ts";
import type { BoxContext } from "../context.ts";
import { createInvalidError } from "../errors.ts";
import { BOX_LIMITS } from "../limits.ts";
import type { MetadataTemplate, MetadataValue } from "../tables/metadata.ts";
import { listTemplateInstances } from "./instances.ts";
import { containsTerms } from "./query.ts";
import { getFieldValue, getScalarSchema, requireTemplate } from "./templates.ts";

const filterList = z.tuple([
  z.object({ scope: z.string(), templateKey: z.string(), filters: z.record(z.string(), z.unknown()).default({}) }),
]);

function compileFieldFilter(
  template: MetadataTemplate,
  key: string,
  input: unknown,
): (value: MetadataValue) => boolean {
  const type = template.scope === "global" ? "string" : template.fields.find((field) => field.key === key)?.type;
  if (!type) throw createInvalidError("mdfilters", `The template '${template.template_key}' has no field '${key}'`);
  const scalar = getScalarSchema(type);
  const values = scalar.array().max(BOX_LIMITS.metadataFields).safeParse([input].flat()).data;
  if (values && type === "string") return (value) => values.some((terms) => containsTerms(`${value}`, `${terms}`));
  if (values) return (value) => [value].flat().some((item) => values.includes(item));
  const range = z.strictObject({ gt: scalar, lt: scalar }).partial().safeParse(input).data;
  if (!range || (type !== "float" && type !== "date")) {
    throw createInvalidError("mdfilters", `Invalid filter for '${key}', which has the type ${type}`);
  }
  // Both bounds are inclusive, despite their names.
  return (value) => value >= (range.gt ?? value) && value <= (range.lt ?? value);
}

export function createMetadataFilter(
  context: BoxContext,
  parameter: string,
): (item: { type: string; id: string }) => boolean {
  const [filter] = filterList.safeParse(parseJson(parameter)).data ?? [];
  if (!filter) throw createInvalidError("mdfilters", "Expected a JSON list of one {scope, templateKey, filters}");
  const template = requireTemplate(context, { scope: filter.scope, template_key: filter.templateKey });
  let instances = listTemplateInstances(context, template);
  for (const [key, input] of Object.entries(filter.filters)) {
    const matches = compileFieldFilter(template, key, input);
    context.budget.spend(instances.length * [input].flat().length);
    instances = instances.filter((instance) => {
      const value = getFieldValue(instance, key);
      return value !== undefined && matches(value);
    });
  }
  const instancesByItemId = Map.groupBy(instances, ({ item_id }) => item_id);
  return ({ type, id }) => instancesByItemId.get(id)?.some(({ item_type }) => item_type === type) ?? false;
}
